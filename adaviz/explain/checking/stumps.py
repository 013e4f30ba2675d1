"""What every possible stump would cost under some weights, and which of them a student's learner is."""

from functools import cached_property

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats, Indices
from adaviz.core.dataset import Dataset
from adaviz.core.learners.base import Task
from adaviz.core.learners.search.blocks import sums_beside
from adaviz.core.learners.search.criteria import Gini, StumpError
from adaviz.core.learners.search.sorted_feature import SortedFeature, grid_thresholds


class Thresholds:
    """A threshold is named by its feature and by how many points lie below it, from 0 to N."""

    def __init__(self, dataset: Dataset) -> None:
        self.columns = columns = [
            SortedFeature(dataset.points, feature) for feature in range(len(dataset.features))
        ]
        self.order: Indices = np.array([column.order for column in columns])
        self.splits: Bools = np.array([column.allowed for column in columns])
        self._values = np.take_along_axis(dataset.points.T, self.order, axis=1)
        self._grids: dict[tuple[int, bool], Indices] = {}

    def giving(self, h: Array) -> tuple[Indices, Indices]:
        """The features and counts at which a stump would predict h."""
        ordered = h[self.order]
        changes = ordered[:, 1:] != ordered[:, :-1]
        features = np.flatnonzero(np.count_nonzero(changes, axis=1) == 1)
        counts = changes[features].argmax(axis=1) + 1
        possible = self.splits[features, counts]
        return features[possible], counts[possible]

    def on_grids(self, features: Indices, counts: Indices, steps: Indices) -> Bools:
        """For each number of steps, whether its grid has any of those thresholds."""
        values = self._values
        low, width = values[features, 0], values[features, -1] - values[features, 0]
        first, last = (np.outer(steps, (values[features, at] - low) / width) for at in (counts - 1, counts))
        return np.asarray((np.ceil(first - 1e-6) <= np.floor(last + 1e-6)).any(axis=1))

    def grid(self, steps: int, strict: bool) -> Indices:
        """By feature, the counts of a grid's inner thresholds, for x < t or x <= t. The ends are optional."""
        if (steps, strict) not in self._grids:
            self._grids[steps, strict] = np.array(
                [
                    line.searchsorted(
                        grid_thresholds(line[0], line[-1], steps)[2:-1], "left" if strict else "right"
                    )
                    for line in self._values
                ]
            )
        return self._grids[steps, strict]

    def spaced(self, spacing: float, from_least: bool, strict: bool) -> Bools:
        """The splits at multiples of the spacing, counted from 0 or from each feature's least value."""
        multiples = (self._values - self._values[:, :1] * from_least) / spacing
        whole = np.floor(multiples + 1e-6) if strict else np.ceil(multiples - 1e-6)
        return np.pad(whole[:, 1:] > whole[:, :-1], [(0, 0), (1, 1)])


class StumpCosts:
    """Each table is by feature and count, with infinity where no threshold can lie."""

    def __init__(self, thresholds: Thresholds, task: Task, classes: int) -> None:
        self._splits, self._task, self._classes = thresholds.splits, task, classes
        by_class = np.equal.outer(range(classes), task.targets) * task.weights
        amounts = np.pad(by_class[:, thresholds.order], [(0, 0), (0, 0), (0, 1)])
        self._sides = sums_beside(amounts)  # by class, side, feature and count
        self._sides[:, 1] += amounts

    @cached_property
    def errors(self) -> Floats:
        """Of the stumps that rise and of those that fall: a table for each. With more classes they are one."""
        if self._classes == 2:
            right = self._sides[:, 0] + self._sides[::-1, 1]
        else:
            right = np.array([StumpError(self._task, self._classes).scores(self._sides)] * 2)
        return self._at_splits(1 - right)

    @cached_property
    def majority_errors(self) -> Floats:
        """Where each side names its heaviest class, which may be the same."""
        return self._at_splits(1 - self._sides.max(axis=0).sum(axis=0))

    @cached_property
    def gini(self) -> Floats:
        return self._at_splits(-Gini(self._task, self._classes).scores(self._sides))

    @cached_property
    def entropy(self) -> Floats:
        return self._at_splits(
            -np.nansum(self._sides * np.log(self._sides / self._sides.sum(axis=0)), axis=(0, 1))
        )

    def _at_splits(self, costs: Floats) -> Floats:
        return np.where(self._splits & ~np.isnan(costs), costs, np.inf)
