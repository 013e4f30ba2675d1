"""The same splits as the sweep's, found without trying every threshold: the quickest way on large data.

Each feature's sorted points are cut into blocks. One pass adds the points up by block and node, which
gives the score at the start of every block and a bound on the scores inside it. Only the few blocks whose
bound reaches the best score are then searched point by point.
"""

from collections.abc import Sequence
from math import isqrt

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats, largest
from adaviz.core.learners.search.criteria import Criterion, Cut, MixedNode
from adaviz.core.learners.search.sorted_feature import SortedFeature, midpoint


class BlockSearch:
    def __init__(self, columns: Sequence[SortedFeature]) -> None:
        self._columns = columns
        points, features = len(columns[0].order), len(columns)
        self._size = size = max(isqrt(points) // 3, 6)
        self._blocks = blocks = points // size + 1
        # A place holds a point, and stands for the split just below it. The last places are empty.
        self._filled = (np.arange(blocks * size) < points).reshape(blocks, size)
        rows = np.zeros((features, blocks * size), dtype=np.int32)
        allowed = np.zeros((features, blocks * size), dtype=bool)
        self._bins = np.empty((features, points), dtype=np.min_scalar_type(blocks))
        block_of = (np.arange(points) // size).astype(self._bins.dtype)
        for line, column in enumerate(columns):
            rows[line, :points], allowed[line, : points + 1] = column.order, column.allowed
            self._bins[line][column.order] = block_of
        self._rows, self._allowed = rows.reshape(-1, blocks, size), allowed.reshape(-1, blocks, size)
        self._open = self._allowed.any(axis=2)

    @np.errstate(all="ignore")  # an empty side has no score, and no bound
    def split(
        self, criterion: Criterion, nodes: Array, mixed: list[MixedNode], drawn: Bools | None = None
    ) -> tuple[list[Cut], Array]:
        """As `Sweep.split`."""
        numbers, slacks = np.array([node.number for node in mixed]), np.array([node.slack for node in mixed])
        sums: Floats = criterion.block_sums(nodes, self._bins, self._blocks)[:, numbers]
        outer = sums_beside(sums[: criterion.kinds])  # kind, side, node, feature, block
        usable = True if drawn is None else drawn[:, :, None]
        starts = scores_below(
            criterion, outer.copy(), sums[: criterion.kinds], self._allowed[:, :, 0] & usable
        )
        needed = starts.max(axis=(1, 2)) - 2 * slacks
        promising = self._open & usable & ~(criterion.bounds(outer, sums) < needed[:, None, None])
        if criterion.needs_weight:
            promising &= (criterion.weight(outer) + criterion.weight(sums) > 0).all(axis=0)
        owners, lines, blocks = promising.nonzero()

        rows = self._rows[lines, blocks].astype(np.intp)
        inside = self._filled[blocks] & (nodes.take(rows) == numbers[owners, None])
        amounts = criterion.amounts(rows) * inside
        sides = sums_beside(amounts, outer[:, :, owners, lines, blocks])
        scores = scores_below(criterion, sides, amounts, self._allowed[lines, blocks])

        cuts, above = [], np.zeros(len(nodes), dtype=bool)
        edges = owners.searchsorted(np.arange(len(mixed) + 1)).tolist()
        for node, first, last in zip(mixed, edges, edges[1:], strict=False):
            if first == last or (best := largest(scores[first:last])) == -np.inf:
                continue
            found, place = divmod(int((scores[first:last] >= best - node.slack).argmax()), self._size)
            column, count = self._columns[lines[first + found]], blocks[first + found] * self._size + place
            own = nodes == node.number
            threshold = _threshold(column, count, own, criterion)
            cuts.append(
                Cut(node, column.feature, threshold, best, sides[:, :, first + found, place].T.tolist())
            )
            above |= own & (column.values > threshold)
        return cuts, nodes + nodes + above


def _threshold(column: SortedFeature, count: int, own: Bools, criterion: Criterion) -> float:
    """Midway to the next point that is the node's own and has weight, which is usually near."""
    if not criterion.needs_weight:
        return column.threshold(count)
    later = column.order[count:]
    for rows in (later[:64], later[:2048], later):
        if len(found := rows[own.take(rows) & (criterion.weights.take(rows) > 0)]):
            break
    return midpoint(column.values.item(column.order[count - 1]), column.values.item(found[0]))


def sums_beside(amounts: Floats, ends: Floats | float = 0) -> Floats:
    """By kind and side, the sums before and after each place on the last axis, starting from `ends`."""
    sides = np.empty((len(amounts), 2, *amounts.shape[1:]))
    sides[..., 0], sides[:, 0, ..., 1:], sides[:, 1, ..., 1:] = ends, amounts[..., :-1], amounts[..., :0:-1]
    np.add.accumulate(sides, -1, out=sides)
    sides[:, 1] = sides[:, 1, ..., ::-1]
    return sides


@np.errstate(invalid="ignore")
def scores_below(criterion: Criterion, sides: Floats, amounts: Floats, allowed: Bools) -> Floats:
    """The score of a split just below each place, or −∞. Each place's amounts join its upper side."""
    sides[:, 1] += amounts
    if criterion.needs_weight:
        allowed = allowed & (criterion.weight(sides) > 0).all(axis=0)
    return np.where(allowed, criterion.scores(sides), -np.inf)
