"""An exam's tables, which all take about the same work by hand.

An exam is made again from its seed, so a change here needs a new length of seed.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from math import inf
from operator import eq
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Bools
from adaviz.core.run import Run
from adaviz.features.lessons.generation import EASY, HARD, NORMAL, Batch, Draw, Level, screened_batch, trained

Band = tuple[int, int]  # the least and the most
Errors = tuple[float, ...]  # ε by round, which settles α

_BATCHES = 3  # for each sheet, so that rare sequences turn up too


class SheetWork(NamedTuple):
    """What a student meets on a sheet. A narrower band leaves fewer sequences of α."""

    points: int
    thresholds: int  # to try in each round
    mistakes: Band  # of all the rounds' stumps together: the terms added up for the ε's
    weights: Band  # different ones, after the last round
    denominator: Band  # the largest of any weight
    apart: int  # so many sheets in a row all differ in α


WORK = {
    EASY: SheetWork(9, thresholds=9, mistakes=(6, 9), weights=(3, 4), denominator=(44, 50), apart=4),
    NORMAL: SheetWork(13, thresholds=12, mistakes=(11, 15), weights=(4, 6), denominator=(100, 200), apart=20),
    HARD: SheetWork(12, thresholds=12, mistakes=(14, 18), weights=(5, 7), denominator=(150, 300), apart=20),
}


def equal_runs(draw: Draw, level: Level) -> Iterator[Run]:
    """Each shares as few α as it can with the one before. Then a new sequence wins, or the one used longest ago."""
    work = WORK[level]
    waiting: dict[Errors, tuple[Array, Array]] = {}  # a table for each sequence
    last_sheet: dict[Errors, float] = defaultdict(lambda: -inf)
    previous: Errors = ()
    for sheet in count():
        for tries in count(1):
            batch = screened_batch(draw, work.points, level)
            for index in np.flatnonzero(_takes(batch, work, level)).tolist():
                waiting[tuple(batch.errors[index])] = batch.table(index)
            allowed = [errors for errors in waiting if sheet - last_sheet[errors] >= work.apart]
            if allowed and tries >= _BATCHES:
                break
        previous = min(allowed, key=lambda errors: (sum(map(eq, errors, previous)), last_sheet[errors]))
        last_sheet[previous] = sheet
        yield trained(*waiting.pop(previous), level)


def _takes(batch: Batch, work: SheetWork, level: Level) -> Bools:
    """Which of the tables are tidy and take that work."""
    fits: Bools = batch.tidy & (batch.thresholds == work.thresholds)
    for figures, (least, most) in (
        (batch.mistakes, work.mistakes),
        (batch.weights, work.weights),
        (batch.denominator, work.denominator),
    ):
        fits &= (least <= figures) & (figures <= most)
    if level is EASY:
        fits &= batch.last_wrong == 0
    return fits
