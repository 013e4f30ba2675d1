"""The sum of an amount over the points at or below every candidate threshold."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby

import numpy as np

from adaviz.core.arrays import Integers
from adaviz.core.learners.column import SortedFeature

_GROUP = 2**15  # values that go through numpy together: enough to repay a call, few enough for the cache
_LONG = 2000  # points from which counting by bins pays off
_JOINT_BINS = 1024


class Thresholds:
    """The candidates of all features in one flat list, in the order that breaks ties."""

    def __init__(self, columns: Sequence[SortedFeature]) -> None:
        self._columns = columns
        points = len(columns[0].values)
        long, together = points >= _LONG, max(_GROUP // points, 1)
        self._starts = [0, *accumulate(column.size for column in columns)]
        self._sums = np.empty(self._starts[-1], dtype=np.int64)
        self._summers: list[_Binned | _Sorted] = []
        first = 0
        for binned, run in groupby(columns, key=lambda column: long and column.few_thresholds):
            alike = list(run)
            step = len(alike) if binned else together
            for group in (alike[i : i + step] for i in range(0, len(alike), step)):
                out = self._sums[self._starts[first] : self._starts[first + len(group)]]
                self._summers.append(_Binned(group, out) if binned else _Sorted(group, out))
                first += len(group)

    def candidate(self, index: int) -> tuple[int, float]:
        """Its feature and threshold."""
        place = bisect_right(self._starts, index) - 1
        column = self._columns[place]
        return column.feature, column.nth_threshold(index - self._starts[place])

    def sums_below(self, amounts: Integers) -> Integers:
        """For each candidate, the total amount of the points at or below it; good until the next call."""
        for summer in self._summers:
            summer.fill(amounts)
        return self._sums


class _Binned:
    """Few thresholds: add the points up by bin, then run along the bins.

    Where the bins are very few, one pass over the points fills the joint bins of several features.
    """

    def __init__(self, columns: list[SortedFeature], out: Integers) -> None:
        self._out = out
        points, sizes = len(columns[0].values), [column.size for column in columns]
        self._bins = bins = max(*sizes, 1) + 1
        joined = 1  # features on a line: a point's cell there has their bins as its digits
        while joined < len(columns) and bins ** (joined + 1) <= min(points // 8, _JOINT_BINS):
            joined += 1
        cells, lines = bins**joined, -(-len(columns) // joined)
        together = min(max(_GROUP // points, 1), lines)  # lines that one call adds up
        keys = np.zeros((lines, points), dtype=np.intp)
        keys += np.arange(lines)[:, None] % together * cells
        for index, column in enumerate(columns):
            keys[index // joined] += column.bins() * np.min_scalar_type(cells).type(bins ** (index % joined))
        self._keys = [keys[first : first + together].ravel() for first in range(0, lines, together)]
        self._cells, self._together = cells, together
        digits = np.arange(cells)[:, None] // bins ** np.arange(joined) % bins
        # From the sums of a line's cells to those of each of its features' bins.
        self._margins = np.eye(bins)[digits].reshape(cells, -1) if joined > 1 else None
        self._slots = np.concatenate([index * bins + np.arange(size) for index, size in enumerate(sizes)])

    def fill(self, amounts: Integers) -> None:
        if self._together > 1:
            amounts = np.concatenate([amounts] * self._together)
        sums = np.zeros((len(self._keys), self._together * self._cells), dtype=np.int64)
        for line, keys in zip(sums, self._keys, strict=True):
            np.add.at(line, keys, amounts[: len(keys)])
        if self._margins is not None:  # in floats, for BLAS; a line at a time, or it starts threads
            sums = (sums.reshape(-1, 1, self._cells) @ self._margins).astype(np.int64)
        np.add.accumulate(sums.reshape(-1, self._bins), 1).take(self._slots, out=self._out, mode="wrap")


class _Sorted:
    """Many thresholds: put the points in order, then run along them."""

    def __init__(self, columns: list[SortedFeature], out: Integers) -> None:
        self._out = out
        self._order = np.array([column.order for column in columns])
        self._slots = None
        if all(column.all_midpoints for column in columns):
            # The running sums of all points but the last are themselves the answer.
            self._order = self._order[:, :-1].copy()
            self._out = out.reshape(self._order.shape)
        else:
            width = self._order.shape[1] + 1
            self._slots = np.concatenate([row * width + column.counts for row, column in enumerate(columns)])

    def fill(self, amounts: Integers) -> None:
        ordered = amounts.take(self._order, mode="wrap")  # "wrap" skips the bounds check
        if self._slots is None:
            np.add.accumulate(ordered, 1, out=self._out)
        else:
            by_count = np.empty((len(ordered), len(amounts) + 1), dtype=np.int64)
            by_count[:, 0] = 0
            np.add.accumulate(ordered, 1, out=by_count[:, 1:])
            by_count.take(self._slots, out=self._out, mode="wrap")
