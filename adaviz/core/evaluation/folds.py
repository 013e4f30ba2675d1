"""The model on show, cross-validated: its error on rows that it has not seen, and how far to trust each column."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import log2
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import LARGEST, Floats
from adaviz.core.dataset import Dataset
from adaviz.core.effects import is_sum
from adaviz.core.evaluation.choosing import scale_of
from adaviz.core.evaluation.evaluation import Evaluation, evaluate
from adaviz.core.evaluation.noise import doubtful_columns
from adaviz.core.evaluation.splits import Splits
from adaviz.core.presets import preset_of
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.run import Run

FEW_POINTS = 12  # so few, as in a truth table, that cross-validation means nothing
_MOST_CELLS = 2_500_000  # each fold keeps a copy of the table
_MOST_WORK = 3e8  # cells that the rounds of one run pass over
_PASSES_OF_OTHER_LEARNERS = 50  # in a round, for one that is no tree
_MOST_PARTS = 200_000  # of one fold's test rows, to judge the columns by
_STANDARD_ERRORS = 2  # from a function to the edge of its band


class Fold(NamedTuple):
    run: Run  # trained on the other folds
    test: Dataset


@dataclass(frozen=True, eq=False)
class Folds:
    """It holds nothing of the run that it is about, so a cache can be keyed weakly by that."""

    evaluation: Evaluation
    each: tuple[Fold, ...]
    doubtful: frozenset[int]  # the columns that may be noise, judged at the last round

    @np.errstate(over="ignore")
    def reach(self, t: int, xs: Mapping[int, Floats], shown_class: int = 0) -> Floats | None:
        """Half the height of the band around each column's step function, at its xs, end to end. Trees have none."""
        effects = [fold.run.by_column for fold in self.each if is_sum(fold.run.document)]
        if not (effects and effects[0].has_steps):
            return None
        heights = np.array([np.concatenate([each.function(j, t).at(xs[j]) for j in xs]) for each in effects])
        if heights.ndim == 3:
            heights = heights[:, :, shown_class]
        # K folds share most of their rows, so their spread is too small by √(K − 1), as in the jackknife.
        unit = scale_of(heights)
        standard_error = np.sqrt(len(heights) - 1) * (heights / unit).std(axis=0) * unit
        reach: Floats = np.minimum(_STANDARD_ERRORS * standard_error, LARGEST)
        return reach


def is_table(run: Run) -> bool:
    """Whether its rows are a sample of something: not generated, drawn by hand, or a textbook's handful."""
    dataset, preset = run.document.dataset, preset_of(run.document.recipe)
    if (preset and preset.generated) or dataset.by_hand.all():
        return False
    return run.sample.training > FEW_POINTS


def is_affordable(run: Run) -> bool:
    """Whether its folds take seconds, not minutes. It is counted, not timed, so that every machine agrees."""
    document, rows = run.document, run.sample.training
    passes: float = _PASSES_OF_OTHER_LEARNERS
    if document.settings.tree_depth is not None:
        passes = min(document.settings.tree_depth, 2 * log2(rows))
    if run.algorithm.fits_residuals and len(run.classes) > 2:
        passes *= len(run.classes)
    work = rows * len(document.training_features) * passes * document.settings.rounds
    return document.dataset.points.size <= _MOST_CELLS and work <= _MOST_WORK


def wants_folds(run: Run) -> bool:
    """Whether it is cross-validated without being asked. A user's own stump was chosen with every row in view."""
    if not (run.rounds and run.stop and is_table(run) and is_affordable(run)):
        return False
    if run.sample.tested and not is_sum(run.document):  # it has its error already, and no columns to judge
        return False
    return not any(past.own for past in run.rounds)


def cross_validated(run: Run, progress: Progress = ignore_progress) -> Folds | None:
    """On the folds of `adaviz evaluate`; None unless `wants_folds`."""
    if not wants_folds(run):
        return None
    document, each = run.document, []

    def keep(trained: Run, test: Dataset) -> None:
        each.append(Fold(replace(trained, fitter=None), test))  # its sorted columns are large

    splits = Splits.of(document)
    *_unfinished, evaluation = evaluate(splits, [document.settings], document.columns, progress, keep)
    doubtful: frozenset[int] = frozenset()
    if is_sum(document):
        parts, labels = zip(*(_unseen_parts(fold, len(run.rounds), progress) for fold in each), strict=True)
        doubtful = doubtful_columns(np.concatenate(parts, axis=1), np.concatenate(labels))
    _curves = evaluation.curves  # so that a window's thread need not work them out
    return Folds(evaluation, tuple(each), doubtful)


def _unseen_parts(fold: Fold, t: int, progress: Progress) -> tuple[Floats, Floats]:
    """The parts of the fold's test rows, by column, row and class, and their labels, by row and class."""
    progress(1.0)
    effects, test = fold.run.by_column, fold.test
    step = 1 + len(test) * len(effects.columns) * max(len(test.classes), 1) // _MOST_PARTS
    points, targets = test.points[::step], test.targets[::step]
    parts = np.atleast_3d(effects.parts(points, t))
    parts = parts / (np.abs(parts).max() or 1)  # or a fold with one perfect stump would drown the others
    if len(test.classes) > 2:
        return parts, np.eye(len(test.classes))[targets]
    return parts, targets[:, None].astype(float)
