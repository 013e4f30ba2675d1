"""Step functions as rectangles and segments."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from adaviz.core.arrays import Array, Bools, Floats, Indices
from adaviz.features.effects.layout import ColumnPlot


class PageCells:
    """The cells of several plots side by side, so that one call draws them all. Heights are pixels above 0."""

    def __init__(self, plots: list[ColumnPlot]) -> None:
        self._counts = [len(plot.lefts) for plot in plots]
        self.firsts = np.cumsum([0, *self._counts[:-1]])
        self._lefts = np.concatenate([plot.lefts for plot in plots]).round()
        self._rights = np.concatenate([plot.rights for plot in plots]).round()
        self._zeros = self.repeated([plot.zero for plot in plots])
        self._is_joined = self.repeated([not plot.axis.column.words for plot in plots])  # to the cell before
        self._is_joined[self.firsts] = False

    def repeated(self, by_plot: ArrayLike) -> Array:
        return np.repeat(by_plot, self._counts)

    def _runs(self, *levels: Array) -> tuple[Indices, Floats, Floats]:
        """Neighbours at the same levels as one: the first cell of each run, its left and its right."""
        is_first = ~self._is_joined
        for level in levels:
            is_first[1:] |= level[1:] != level[:-1]
        firsts = np.flatnonzero(is_first)
        return firsts, self._lefts[firsts], self._rights[np.append(firsts[1:], len(is_first)) - 1]

    def fill(self, painter: QPainter, one: Floats, other: Floats, fill: QColor) -> None:
        tops, bottoms = np.maximum(one, other).round(), np.minimum(one, other).round()
        firsts, lefts, rights = self._runs(tops, bottoms)
        boxes = np.column_stack(
            [lefts, (self._zeros - tops)[firsts], rights - lefts, (tops - bottoms)[firsts]]
        )
        for box in boxes[boxes[:, 3] > 0].tolist():
            painter.fillRect(QRectF(*box), fill)

    def outline(self, heights: Floats, shown: Bools | None = None) -> Floats:
        """The steps as segments: each level, and the rise to it from the one before."""
        if shown is None:
            shown = np.ones(len(heights), dtype=bool)
        ys = self._zeros - heights.round()
        firsts, lefts, rights = self._runs(ys, shown)
        ys, shown = ys[firsts], shown[firsts]
        levels = np.column_stack([lefts + 1, ys, np.maximum(rights - 1, lefts + 1), ys])
        levels[self._is_joined[firsts], 0] -= 1
        rises = np.column_stack([lefts, np.roll(ys, 1), lefts, ys])
        return np.vstack([levels[shown], rises[shown & self._is_joined[firsts]]])
