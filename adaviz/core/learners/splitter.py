"""The best split of every node on one level of a tree, found exactly without trying every threshold.

Each feature's sorted points are cut into blocks. One pass adds the points up by block and node, which
gives the gain at the end of every block and a bound on the gains inside it. Only the few blocks whose
bound reaches the best gain are then searched point by point.
"""

from collections.abc import Container, Sequence
from math import isqrt
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices, largest
from adaviz.core.learners.column import SortedFeature
from adaviz.core.learners.criteria import Criterion

_BATCH = 2**15  # values counted by one call: short features go together


class Cut(NamedTuple):
    column: SortedFeature
    below: int  # how many of the column's points lie at or below it
    gain: float
    left: Floats  # the criterion's sums at or below it


class Splitter:
    def __init__(self, columns: Sequence[SortedFeature]) -> None:
        self._columns = columns
        points, features = len(columns[0].order), len(columns)
        self._size = size = max(isqrt(points) // 3, 6)
        self._blocks = blocks = points // size + 1
        self._batch = min(max(_BATCH // points, 1), features)
        # Place k holds the k-th point, so that sums up to it belong to the split with count k.
        places = np.arange(blocks * size)
        self._filled = ((places > 0) & (places <= points)).reshape(blocks, size)
        rows = np.zeros((features, blocks * size), dtype=np.int32)
        allowed = np.zeros((features, blocks * size), dtype=bool)
        self._cells = np.empty((features, points), dtype=np.min_scalar_type(self._batch * blocks))
        block_of = (places[1 : points + 1] // size).astype(self._cells.dtype)
        for index, column in enumerate(columns):
            rows[index, 1 : points + 1], allowed[index, : points + 1] = column.order, column.allowed
            self._cells[index][column.order] = block_of + index % self._batch * blocks
        self._rows, self._allowed = rows.reshape(-1, blocks, size), allowed.reshape(-1, blocks, size)
        self._barred_ends = np.where(self._allowed[:, :, -1], 0.0, -np.inf)
        self._open = self._allowed.any(axis=2)

    def cuts(self, criterion: Criterion, nodes: Array | None, count: int) -> tuple[list[Cut | None], Floats]:
        """Each node's best cut, the first in a tie, and its total sums. `nodes` is None at the root."""
        sums = self._block_sums(criterion, nodes, count)  # kind, node, feature, block
        left = sums.cumsum(axis=3)
        total = left[:, :, :1, -1:]
        slack = criterion.slack(total)
        gains = criterion.gains(left, total)
        gains += self._barred_ends
        start = left - sums
        needed = gains.max(axis=(1, 2), keepdims=True) - 2 * slack
        owners, features, blocks = np.nonzero((criterion.bounds(start, left, total) >= needed) & self._open)
        rows = self._rows[features, blocks].astype(np.intp)
        inside = self._filled[blocks]
        if nodes is not None:
            inside &= nodes.take(rows) == owners[:, None]
        amounts = criterion.of_rows(rows)
        amounts *= inside
        amounts[:, :, 0] += start[:, owners, features, blocks]
        left = amounts.cumsum(axis=2)
        gains = np.where(self._allowed[features, blocks], criterion.gains(left, total[:, owners, 0]), -np.inf)
        cuts: list[Cut | None] = [None] * count
        edges = owners.searchsorted(np.arange(count + 1)).tolist()
        for node in range(count):
            if found := first_best(gains[edges[node] : edges[node + 1]], slack.item(node)):
                line, place, gain = edges[node] + found[0], *found[1:]
                column = self._columns[features.item(line)]
                cuts[node] = Cut(column, blocks.item(line) * self._size + place, gain, left[:, line, place])
        return cuts, total[:, :, 0, 0]

    def _block_sums(self, criterion: Criterion, nodes: Array | None, count: int) -> Floats:
        batch, width = self._batch, self._batch * self._blocks
        offsets = np.zeros(self._cells.shape[1], dtype=np.intp) if nodes is None else nodes * np.intp(width)
        if criterion.labels is not None:
            offsets += criterion.labels * np.intp(count * width)
        amounts = [np.concatenate([amount] * batch) if batch > 1 else amount for amount in criterion.amounts]
        length = criterion.kinds // len(amounts) * count * width
        parts: list[Floats] = []
        for first in range(0, len(self._cells), batch):
            keys: Indices = (self._cells[first : first + batch] + offsets).ravel()
            sums = np.array([np.bincount(keys, amount[: len(keys)], length) for amount in amounts], float)
            parts.append(sums.reshape(criterion.kinds, count, batch, self._blocks))
        return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=2)[:, :, : len(self._cells)]


def first_best(gains: Array, slack: float) -> tuple[int, int, float] | None:
    """The row and column of the first gain that ties with the best, and the best."""
    if not gains.size:
        return None
    best = largest(gains)
    if not best - slack > -np.inf:  # also where the slack is NaN
        return None
    row, column = divmod(int((gains >= best - slack).argmax()), gains.shape[1])
    return row, column, best


def split_costs(
    columns: Sequence[SortedFeature], features: Container[int], criterion: Criterion
) -> dict[int, tuple[Floats, Floats]]:
    """By feature, every threshold and the cost of splitting the root there."""
    costs = {}
    for column in (column for column in columns if column.feature in features):
        sums = np.zeros((criterion.kinds, len(column.order) + 1))
        criterion.of_rows(column.order).cumsum(axis=1, out=sums[:, 1:])
        left = sums.take(column.counts, axis=1)
        costs[column.feature] = column.thresholds(), criterion.costs(left, sums[:, -1:])
    return costs
