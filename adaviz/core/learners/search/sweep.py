"""Splitting a level of a tree by trying every threshold: the plain way, and the quickest on small data."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats
from adaviz.core.learners.search.criteria import Criterion, Cut, MixedNode
from adaviz.core.learners.search.sorted_feature import SortedFeature, midpoint


class Sweep:
    def __init__(self, columns: Sequence[SortedFeature]) -> None:
        self._columns = columns
        self._order = np.concatenate([column.order for column in columns])
        self._values = np.concatenate([column.values for column in columns])
        self._starts = np.arange(len(columns))[:, None] * len(columns[0].values)
        self._repeats = not all(column.all_midpoints for column in columns)

    def split(
        self, criterion: Criterion, nodes: Array, mixed: list[MixedNode], drawn: Bools | None = None
    ) -> tuple[list[Cut], Array]:
        """The best cut of each mixed node that has one, the first in a tie; and each point's next node.

        `drawn` has a row for each mixed node: the features that it may split.
        """
        order, children = self._order, nodes * np.intp(2)
        if criterion.skips_points:
            order = order.compress(criterion.weights.take(order) > 0)
        owners = nodes.take(order) if len(criterion.totals) > 1 else None
        pairs = list(criterion.pairs)
        cuts: list[Cut] = []
        for index, node in enumerate(mixed):
            rows = order if owners is None else order.compress(owners == node.number)
            rows, starts, columns = rows.reshape(len(self._columns), -1), self._starts, self._columns
            if drawn is not None:
                rows, starts, columns = (
                    rows[drawn[index]],
                    starts[drawn[index]],
                    [*compress(columns, drawn[index])],
                )
            sides = _running_sums(pairs, rows)[: criterion.kinds]
            scores = criterion.scores(sides)
            if self._repeats:
                values = self._values.take(rows + starts)
                np.putmask(scores, values[:, 1:] == values[:, :-1], -np.inf)
            if not len(scores) or (best := scores.item(top := scores.argmax())) == -np.inf:
                continue
            first = int((scores[: top + 1] >= best - node.slack).argmax())
            line, place = divmod(first, rows.shape[1] - 1)
            column, above = columns[line], rows[line, place + 1 :]
            low, high = column.values.item(rows.item(line, place)), column.values.item(above.item(0))
            sums = [[kind.item(0, first) for kind in sides], [kind.item(1, first) for kind in sides]]
            cuts.append(Cut(node, column.feature, midpoint(low, high), best, sums))
            children[above] = 2 * node.number + 1
        return cuts, children


def _running_sums(pairs: list[Array], rows: Array) -> list[Floats]:
    """For each kind, by side, the sums of a split after each point but the last, one feature after another."""
    sums: list[Floats] = []
    for pair in pairs:
        ordered, sides = pair.take(rows, mode="wrap"), np.empty((2, len(rows), rows.shape[1] - 1), complex)
        np.add.accumulate(ordered[:, :-1], 1, None, sides[0])
        np.add.accumulate(ordered[:, :0:-1], 1, None, sides[1, :, ::-1])
        flat = sides.reshape(2, -1)
        sums += flat.real, flat.imag
    return sums
