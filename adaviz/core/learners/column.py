"""One feature, sorted once, and the thresholds at which it can be split."""

from functools import cached_property
from typing import TypeVar

import numpy as np

from adaviz.core.arrays import LARGEST, Array, Bools, Floats, Indices

_Values = TypeVar("_Values", float, Floats)


def midpoint(low: _Values, high: _Values) -> _Values:
    """Halving first cannot overflow; between neighbouring floats the lower one has to serve."""
    middle = low / 2 + high / 2
    between = (low <= middle) & (middle < high)
    return middle * between + low * (1 - between)  # a choice that works on floats and arrays alike


def grid_thresholds(low: float, high: float, steps: int) -> Floats:
    """Harrington's evenly spaced thresholds, from one step below the least value to the greatest."""
    scale = 4.0 if max(-low, high) > LARGEST / 4 else 1.0
    scaled = low / scale + np.arange(-1, steps + 1) * ((high / scale - low / scale) / steps)
    return np.asarray(np.clip(scaled, -LARGEST / scale, LARGEST / scale) * scale)


class SortedFeature:
    """A split is named by its count: how many points lie at or below it."""

    def __init__(self, points: Floats, feature: int, grid: int | None = None) -> None:
        self.feature = feature
        self.values = points[:, feature]
        ordered = np.sort(self.values)
        self.allowed: Bools = np.zeros(len(ordered) + 1, dtype=bool)  # by count
        self._listed: Floats | None = None  # the thresholds, unless they are many and found as needed
        if grid is None:
            np.greater(ordered[1:], ordered[:-1], out=self.allowed[1:-1])
            self.size = int(np.count_nonzero(self.allowed))
        else:
            self._listed = grid_thresholds(ordered.item(0), ordered.item(-1), grid)
            self.counts = ordered.searchsorted(self._listed, side="right")
            self.allowed[self.counts] = True
            self.size = len(self._listed)
        self.all_midpoints = grid is None and self.size == len(ordered) - 1
        self.few_thresholds = 8 * self.size < len(ordered)
        if grid is None and self.few_thresholds:
            self._listed = midpoint(ordered[self.counts - 1], ordered[self.counts])

    @cached_property
    def order(self) -> Indices:
        return self.values.argsort()

    @cached_property
    def counts(self) -> Indices:
        """The count of each candidate threshold."""
        return self.allowed.nonzero()[0]

    def thresholds(self) -> Floats:
        if self._listed is not None:
            return self._listed.copy()
        return midpoint(self.values[self.order[self.counts - 1]], self.values[self.order[self.counts]])

    def nth_threshold(self, index: int) -> float:
        if self._listed is not None:
            return self._listed.item(index)
        return self.threshold(index + 1 if self.all_midpoints else self.counts.item(index))

    def threshold(self, count: int) -> float:
        """The lowest threshold with that count."""
        if self._listed is not None:
            return self._listed.item(self.counts.searchsorted(count))
        return self.between(count, self.order.item(count))

    def between(self, count: int, row: int) -> float:
        """Midway from the last of `count` points to a later row."""
        return float(midpoint(self.values.item(self.order.item(count - 1)), self.values.item(row)))

    def bins(self) -> Array:
        """For each point, how many thresholds lie below it."""
        if 100 * self.size > min(len(self.values), 3200):
            return self.thresholds().searchsorted(self.values)
        bins = np.zeros(len(self.values), dtype=np.uint8)
        for threshold in self.thresholds().tolist():  # a few comparisons beat a binary search
            bins += (self.values > threshold).view(np.uint8)
        return bins
