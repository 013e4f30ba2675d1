"""Finding the best stump."""

from collections.abc import Container
from functools import cached_property
from math import inf

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices, Integers
from adaviz.core.learners.base import Fitter, Problem, Task
from adaviz.core.learners.column import SortedFeature
from adaviz.core.learners.criteria import StumpError
from adaviz.core.learners.splitter import Cut, Splitter, first_best, split_costs
from adaviz.core.learners.stump import Stump, tie_tolerance
from adaviz.core.learners.thresholds import Thresholds
from adaviz.core.learners.tree_search import TreeSearch

# Weights are counted in parts of this whole: a running sum of integers is several times as quick as one
# of floats, and what the counting drops is far below the tolerance for a tie.
_WHOLE = 2**60

# From these sizes, ruling out blocks of thresholds is quicker than trying them all.
_MANY_THRESHOLDS = 80_000  # on one feature, with two classes
_MANY_VALUES = 4_000  # in all, for each of more classes


def stump_search(problem: Problem) -> Fitter:
    if problem.criterion != "error":
        return ImpuritySearch(problem)
    columns = [SortedFeature(problem.points, feature, problem.grid) for feature in problem.features]
    if problem.classes == 2 and max(column.size for column in columns) < _MANY_THRESHOLDS:
        return TwoClassSearch(problem, columns)
    if problem.classes > 2 and len(problem.points) * len(columns) < _MANY_VALUES * problem.classes:
        return ManyClassSearch(problem, columns)
    return BlockSearch(problem, columns)


class ImpuritySearch:
    """By Gini impurity or squared error: a tree of one level."""

    def __init__(self, problem: Problem) -> None:
        self._trees = TreeSearch(problem)

    def fit(self, task: Task) -> Stump:
        levels, outputs = self._trees.grow(task)
        below, above = outputs.item(0), outputs.item(-1)
        if levels and (split := levels[0][0]) and below != above:
            return Stump(split[0], split[1], below, above)
        return Stump(None, None, below, below)

    def costs(self, task: Task, features: Container[int]) -> dict[int, tuple[Floats, Floats]]:
        return split_costs(self._trees.columns, features, self._trees.criterion(task))


class ErrorSearch:
    """By weighted error. A tie goes to the lowest feature, threshold and classes, and to a split."""

    def __init__(self, problem: Problem, columns: list[SortedFeature]) -> None:
        self._columns = columns
        self._classes = problem.classes
        self._allow_constant = problem.grid is None
        self._tolerance = tie_tolerance(len(problem.points))

    def costs(self, task: Task, features: Container[int]) -> dict[int, tuple[Floats, Floats]]:
        return split_costs(self._columns, features, StumpError(task, self._classes))


class BlockSearch(ErrorSearch):
    """For any number of classes."""

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self._columns)

    def _best_cut(self, task: Task) -> tuple[Cut | None, Floats]:
        """With the weight of each class."""
        (cut,), sums = self._splitter.cuts(StumpError(task, self._classes), None, 1)
        return cut, sums[:, 0]

    def fit(self, task: Task) -> Stump:
        cut, sums = self._best_cut(task)
        totals = sums.tolist()
        constant = max(totals) if self._allow_constant else -inf
        if cut is None or cut.gain < constant - self._tolerance:
            everywhere = next(k for k, total in enumerate(totals) if total >= constant - self._tolerance)
            return Stump(None, None, everywhere, everywhere)
        right = np.add.outer(cut.left, sums - cut.left).ravel()
        right[:: self._classes + 1] = -inf
        below, above = divmod(int((right >= cut.gain - self._tolerance).argmax()), self._classes)
        return Stump(cut.column.feature, cut.column.threshold(cut.below), below, above)


class ManyClassSearch(BlockSearch):
    """The same stumps in a time that does not grow with the number of classes.

    A class's weight below a threshold rises only at its own points, so the heaviest class there is the
    running maximum of each point's own class's weight so far. Likewise from above.
    """

    def __init__(self, problem: Problem, columns: list[SortedFeature]) -> None:
        super().__init__(problem, columns)
        self._barred = np.where([column.allowed[1:-1] for column in columns], 0, -2 * _WHOLE)
        self._layout: tuple[Indices, Indices, Indices, Indices] | None = None

    def _lay_out(self, labels: Array) -> tuple[Indices, Indices, Indices, Indices]:
        """Each feature's rows class by class, the way back to plain order, and the classes' extents."""
        order = np.array([column.order for column in self._columns])
        grouping = labels.take(order).argsort(axis=1, kind="stable")
        back = grouping.argsort(axis=1) + np.arange(len(order))[:, None] * len(labels)
        sizes = np.bincount(labels, minlength=self._classes)
        return np.take_along_axis(order, grouping, 1), back, sizes, labels.astype(np.intp)

    def _best_cut(self, task: Task) -> tuple[Cut | None, Floats]:
        self._layout = rows, back, sizes, labels = self._layout or self._lay_out(task.targets)
        totals = np.bincount(labels, task.weights, self._classes).astype(float)
        counted = _counted(totals)
        ends = np.add.accumulate(counted)
        weights = _counted(task.weights).take(rows)
        running = np.add.accumulate(weights, 1)
        from_below = running - (ends - counted).repeat(sizes)
        from_above = weights - running
        from_above += ends.repeat(sizes)
        right = np.maximum.accumulate(from_below.take(back), 1)[:, :-1] + self._barred
        right += np.maximum.accumulate(from_above.take(back)[:, :0:-1], 1)[:, ::-1]
        found = first_best(right, self._tolerance * _WHOLE)
        # No better than a constant, the two sides may have named the same class, which is no stump.
        if found is None or found[2] / _WHOLE <= max(totals.tolist()) + 3 * self._tolerance:
            return super()._best_cut(task)
        column, count = self._columns[found[0]], found[1] + 1
        lower = column.order[:count]
        left = np.bincount(labels.take(lower), task.weights.take(lower), self._classes).astype(float)
        return Cut(column, count, found[2] / _WHOLE, left), totals


def _counted(weights: Floats) -> Integers:
    return (weights * float(_WHOLE)).astype(np.int64)


class TwoClassSearch(ErrorSearch):
    """The same stumps from a single running sum, which two classes allow."""

    def __init__(self, problem: Problem, columns: list[SortedFeature]) -> None:
        super().__init__(problem, columns)
        self._thresholds = Thresholds(columns)
        self._slack = int(self._tolerance * _WHOLE)
        self._signs: Floats | None = None  # ±_WHOLE

    def fit(self, task: Task) -> Stump:
        """A lead is how far +1 outweighs −1 below a threshold.

        Saying −1 below errs by `negative + lead`, and saying +1 below by `positive − lead`.
        """
        if self._signs is None:
            self._signs = (task.targets * 2.0 - 1.0) * _WHOLE
        signed = (task.weights * self._signs).astype(np.int64)
        positive = (_WHOLE + int(np.add.reduce(signed))) // 2
        negative = _WHOLE - positive
        leads = self._thresholds.sums_below(signed)
        least_constant = min(negative, positive) if self._allow_constant else _WHOLE
        if len(leads):
            lowest, highest = int(leads.argmin()), int(leads.argmax())
            rising, falling = negative + leads.item(lowest), positive - leads.item(highest)
            limit = min(rising, falling, least_constant) + self._slack
            # Only a candidate before the extreme can take its place in a tie.
            first = []
            if rising <= limit:
                first.append((int((leads[: lowest + 1] <= limit - negative).argmax()), 0))
            if falling <= limit:
                first.append((int((leads[: highest + 1] >= positive - limit).argmax()), 1))
            if first:
                index, below = min(first)
                return Stump(*self._thresholds.candidate(index), below, 1 - below)
        everywhere = int(positive > negative + self._slack)
        return Stump(None, None, everywhere, everywhere)
