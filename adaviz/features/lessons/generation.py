"""Points whose rounds have short fractions and no ties.

Sheets already handed out depend on every draw here, so a change to one is a new level, not a fix.
"""

from collections.abc import Callable
from hashlib import shake_256
from itertools import product
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Bools
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.run import Run
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.explain.exact import exact_round
from adaviz.features.lessons.quantities import stump_errors
from adaviz.language import N_

# A Random's `random`: of all random streams, only it is promised never to change between versions.
Draw = Callable[[], float]

CLEAR_SCORE = 0.02  # no rounding of α to three decimals can change the sign of such an F
_EASY_GRID = list(product(range(1, 7), repeat=2))
_SIDE = 8  # of the grid that the points lie on, above the easy level
_BATCH = 800  # tables tried at once
_SHARE_IMPROVED = 0.75  # these teach more, but alone they have barely 200 sequences of α at the normal level


class Level(NamedTuple):
    name: str
    title: str
    letter: str  # before the printed number
    sizes: range
    rounds: int
    longest_denominator: int


EASY = Level("easy", N_("&Easy"), "", range(7, 10), 3, 60)
NORMAL = Level("normal", N_("&Normal"), "N", range(11, 15), 3, 200)
HARD = Level("hard", N_("&Hard"), "H", range(12, 15), 4, 500)
LEVELS = {level.name: level for level in (EASY, NORMAL, HARD)}


class Batch(NamedTuple):
    """Random tables, and how boosting goes on them. Each field has a row for each table."""

    points: Array
    positive: Bools
    tidy: Bools
    errors: Array  # ε by round
    first_wrong: Array  # points that the ensemble gets wrong after the first round
    last_wrong: Array
    thresholds: Array  # how many there are to try
    mistakes: Array  # of all the rounds' stumps together
    weights: Array  # how many different ones the last round leaves
    denominator: Array  # the largest of any weight

    def table(self, index: int) -> tuple[Array, Array]:
        """Its points and labels."""
        return self.points[index].copy(), np.where(self.positive[index], 1, -1)


def below(draw: Draw, count: int) -> int:
    """A random whole number from 0 to count − 1."""
    return int(draw() * count)


def shuffled(draw: Draw, count: int) -> list[int]:
    """The numbers from 0 to count − 1, in a random order."""
    return sorted(range(count), key=lambda _index: draw())


def tidy_run(draw: Draw, level: Level) -> Run:
    """A run on random points that can be worked by hand: short fractions, and one best stump a round."""
    while True:
        size = level.sizes[below(draw, len(level.sizes))]
        run = _easy_run(draw, size) if level is EASY else _screened_run(draw, size, level)
        if run:
            return run


def trained(points: Array, labels: Array, level: Level) -> Run:
    """Plain AdaBoost, for the level's rounds."""
    return train(Document(Dataset.from_arrays(points, labels), Settings(rounds=level.rounds)))


def _easy_run(draw: Draw, size: int) -> Run | None:
    """One whose vote gets every point right. About one draw in thirty gives one."""
    points = sorted(sorted(_EASY_GRID, key=lambda _cell: draw())[:size])
    labels = sorted([1, -1] * 5, key=lambda _label: draw())[:size]
    run = trained(np.array(points), np.array(labels), EASY)
    if len(run.rounds) < EASY.rounds or run.train_errors[-1] > 0:
        return None
    for past in run.rounds:
        errors, weights = stump_errors(run, past.number), exact_round(run, past.number).after
        assert errors is not None
        if errors[1] - errors[0] < 1e-9 or not past.learner.feature_shares():
            return None
        if not weights or max(weight.denominator for weight in weights if weight) > EASY.longest_denominator:
            return None
    # Equal votes could tie on a point.
    return run if len(set(run.alphas.round(9))) == EASY.rounds else None


def _screened_run(draw: Draw, size: int, level: Level) -> Run | None:
    """Most tables share a few sequences of ε, so this draws many tables and chooses among their sequences."""
    batch = screened_batch(draw, size, level)
    tidy = batch.tidy
    if draw() < _SHARE_IMPROVED:
        tidy = tidy & (batch.last_wrong < batch.first_wrong)
    if not tidy.any():
        return None
    _sequences, firsts = np.unique(batch.errors[tidy], axis=0, return_index=True)
    chosen = np.flatnonzero(tidy)[firsts[below(draw, len(firsts))]]
    return trained(*batch.table(chosen), level)


def screened_batch(draw: Draw, size: int, level: Level) -> Batch:
    """Many tables of `size` points, from one draw."""
    stream = shake_256(repr(draw()).encode()).digest(_BATCH * (2 * _SIDE**2 + size))
    noise = np.frombuffer(stream, np.uint8).reshape(_BATCH, -1)
    ranks = noise[:, size:].copy().view("<u2")
    cells = np.sort(ranks.argsort(axis=1, kind="stable")[:, :size])
    points, positive = np.stack(np.divmod(cells, _SIDE), axis=2) + 1, noise[:, :size] > 127
    return _screen(points, positive, level)


def _screen(points: Array, positive: Bools, level: Level) -> Batch:
    """Boosts a stack of tables at once, with whole numbers as weights."""
    count, size = positive.shape
    tables = np.arange(count)
    values = points.transpose(0, 2, 1)[:, :, None]  # by table, feature, threshold and point
    thresholds = np.arange(1, _SIDE + 1)[:, None]
    left = (values <= thresholds).reshape(count, -1, size)  # by table, stump and point
    # One stump for each gap between values. The last has every point on its left: the constant stump.
    distinct = (values == thresholds).any(axis=3).reshape(count, -1) & ~left.all(axis=2)
    distinct[:, -1] = True
    constant_stump = distinct.shape[1] - 1
    misses = left != positive[:, None]  # of the stumps that say +1 on the left

    weights = np.ones((count, size), np.int64)
    margins = np.zeros((count, size))
    tidy = np.ones(count, bool)
    errors, stump_mistakes, ensemble_mistakes, denominators = [], [], [], []
    for _round in range(level.rounds):
        # Fit: the least wrong weight, with the classes either way round.
        total = weights.sum(axis=1, keepdims=True)
        missed_weight = np.einsum("tsp,tp->ts", misses, weights)
        costs = np.where(distinct, np.minimum(missed_weight, total - missed_weight), total)
        best = costs.argmin(axis=1)
        least = costs.min(axis=1, keepdims=True)
        is_unique = (costs == least).sum(axis=1) == 1
        tidy &= is_unique & (least[:, 0] > 0) & (best != constant_stump)
        is_swapped = missed_weight[tables, best, None] != least
        wrong = misses[tables, best] ^ is_swapped
        stump_mistakes.append(wrong.sum(axis=1))

        # Measure and vote: ε, then α = ½ ln((1 − ε)/ε).
        least = np.maximum(least, 1)  # keeps α finite for a perfect stump, whose table is already refused
        errors.append(least / total)
        margins += np.where(wrong, -0.5, 0.5) * np.log((total - least) / least)
        tidy &= np.abs(margins).min(axis=1) > CLEAR_SCORE
        ensemble_mistakes.append((margins < 0).sum(axis=1))

        # Reweight: wrong points by 1 − ε and right ones by ε, in lowest terms.
        weights *= np.where(wrong, total - least, least)
        weights //= np.gcd.reduce(weights, axis=1, keepdims=True)
        total = weights.sum(axis=1, keepdims=True)
        denominators.append(total // np.gcd(weights, total))

    denominator = np.hstack(denominators).max(axis=1)
    tidy &= (denominator <= level.longest_denominator) & (ensemble_mistakes[-1] <= ensemble_mistakes[0])
    return Batch(
        points,
        positive,
        tidy,
        errors=np.hstack(errors),
        first_wrong=ensemble_mistakes[0],
        last_wrong=ensemble_mistakes[-1],
        thresholds=distinct.sum(axis=1) - 1,
        mistakes=np.sum(stump_mistakes, axis=0),
        weights=1 + np.count_nonzero(np.diff(np.sort(weights)), axis=1),
        denominator=denominator,
    )
