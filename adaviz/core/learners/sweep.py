"""Growing a tree node by node, trying every threshold: the quickest way on small data.

Gini impurity is the squared error of the classes placed at the corners of a simplex, so one sweep
serves both criteria. Arrays are flat, one feature after another: a call on them costs numpy half as much.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, sqrt

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices, dot, largest
from adaviz.core.learners.column import SortedFeature, midpoint
from adaviz.core.learners.criteria import TINY, Impurity
from adaviz.core.learners.tree import Levels


class Sweep:
    def __init__(self, columns: Sequence[SortedFeature], depth: int) -> None:
        self._columns = columns
        self._depth = depth
        self._order = np.concatenate([column.order for column in columns])
        self._values = np.concatenate([column.values for column in columns])
        self._starts = np.arange(len(columns))[:, None] * len(columns[0].values)
        self._repeats = not all(column.all_midpoints for column in columns)

    def grow(self, criterion: Impurity) -> tuple[Levels, Indices]:
        """The splits, and each point's node below the last level."""
        weights, depth, features = criterion.weights, self._depth, len(self._columns)
        sums = _RunningSums(criterion)
        levels: Levels = [[None] * 2**level for level in range(depth)]
        nodes = np.zeros(len(weights), dtype=np.intp)
        rows = self._order  # a node's points, in the order of each feature
        if weights.item(weights.argmin()) == 0:
            rows = rows.compress(weights.take(rows) > 0)
        waiting = [(0, 0, rows)]
        while waiting:
            level, node, rows = waiting.pop()
            size = len(rows) // features
            found = self._best(rows.reshape(features, size), sums) if size > 1 else None
            if found is None:
                continue
            place, gain = found
            line = place // size
            column = self._columns[line]
            values = column.values
            threshold = midpoint(values.item(rows.item(place)), values.item(rows.item(place + 1)))
            levels[level][node] = column.feature, threshold, gain
            nodes[rows[place + 1 : (line + 1) * size]] = (2 * node + 1) << (depth - level - 1)
            if level + 1 < depth:
                above = (values > threshold).take(rows)
                waiting.append((level + 1, 2 * node, rows.compress(~above)))
                waiting.append((level + 1, 2 * node + 1, rows.compress(above)))
        return levels, nodes

    def _best(self, rows: Indices, sums: _RunningSums) -> tuple[int, float] | None:
        """The flat place in `rows` after which to split, and the fall in cost."""
        size, noise = rows.shape[1], sums.noise
        gains, whole = sums.gains(rows)
        if self._repeats:
            values = self._values.take(rows + self._starts).ravel()
            np.putmask(gains[:-1], values[1:] == values[:-1], -inf)
        gains[size - 1 :: size] = -inf  # nothing lies above the last point
        best = largest(gains)
        # Beside a very light point, rounding alone gives a pure node a small gain.
        if best == -inf or (best * sums.tolerance <= noise * noise and sums.is_pure(rows[0])):
            return None
        return int((gains >= best - noise * (sqrt(best) + noise)).argmax()), best * whole


class _RunningSums:
    """Of w and of each w·r, paired up: a complex number carries two sums for the price of one."""

    def __init__(self, criterion: Impurity) -> None:
        self._weights, self._responses = criterion.weights, criterion.responses()
        self.tolerance = criterion.tolerance
        self.noise = criterion.tolerance * largest(np.abs(self._responses))  # of a mean response
        count = len(self._weights)
        self._pairs: list[Array] = [np.zeros(count, complex) for _ in range(len(self._responses) // 2 + 1)]
        self._pairs[0].real = self._weights
        for index in range(1, len(self._responses) + 1):
            pair = self._pairs[index // 2]
            np.multiply(self._responses[index - 1], self._weights, pair.imag if index % 2 else pair.real)

    def gains(self, rows: Indices) -> tuple[Floats, float]:
        """D²/(W₁W₂) after each of the rows, as in `Impurity`, and the node's weight."""
        parts: list[Floats] = []
        for pair in self._pairs:
            sums = np.add.accumulate(pair.take(rows), 1).ravel()
            parts += sums.real, sums.imag
        below = parts[0]
        whole = below.item(-1)
        squares = _squared_excess(parts[1], below, whole)
        for moment in parts[2 : len(self._responses) + 1]:
            squares += _squared_excess(moment, below, whole)
        balance = whole - below
        balance *= below
        squares /= np.maximum(balance, self.tolerance * whole * whole + TINY, out=balance)
        return squares, whole

    def is_pure(self, rows: Indices) -> bool:
        responses, weights = self._responses.take(rows, axis=1), self._weights.take(rows)
        shares = weights / np.add.reduce(weights)
        responses -= responses.dot(shares)[:, None]
        return dot(np.add.reduce(responses * responses), shares) <= self.noise**2


def _squared_excess(moment: Floats, below: Floats, whole: float) -> Floats:
    excess = below * (moment.item(-1) / whole)
    excess -= moment
    excess *= excess
    return excess
