"""Many markers in one call: each kind and size is drawn once into an atlas, then stamped."""

from functools import lru_cache
from math import ceil

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from adaviz.core.arrays import Array, Floats, Indices
from adaviz.pictures.drawing.glyphs import MarkerStyle, draw_glyph, reach
from adaviz.pictures.drawing.primitives import SMOOTH, as_structs, is_vector, pixel_scale
from adaviz.pictures.drawing.recorder import Recorder
from adaviz.pictures.theme import Theme

_SIZES = 400  # half-pixel steps
_ATLAS_WIDTH = 2048
_CROWD = 20_000  # markers from which those hidden under others are left out


def draw_markers(
    painter: QPainter, theme: Theme, xs: Floats, ys: Floats, diameters: Floats, classes: Array, styles: Array
) -> None:
    """Largest first, so that small markers lie on top; but a held-out one goes under a training point of its place."""
    if not len(xs):
        return
    sizes = np.minimum(diameters * 2 + 0.5, _SIZES - 1).astype(np.int16)
    order = np.argsort(-sizes - (styles == MarkerStyle.HOLLOW) * (sizes // 2), kind="stable")
    if len(xs) > _CROWD:
        order = _uncovered(order, xs, ys)
    xs, ys, sizes = xs[order], ys[order], sizes[order]
    kinds = classes[order].astype(np.intp) * len(MarkerStyle) + styles[order]
    if isinstance(painter, Recorder):
        painter.stamp(
            xs, ys, kinds * _SIZES + sizes, lambda onto, sprite: _draw(onto, theme, QPointF(), sprite)
        )
        return
    if is_vector(painter):
        for x, y, size, kind in zip(xs.tolist(), ys.tolist(), sizes.tolist(), kinds.tolist(), strict=True):
            _draw(painter, theme, QPointF(x, y), kind * _SIZES + size)
        return
    scale = pixel_scale(painter)
    atlas = _atlas(theme, scale)
    fragments = atlas.fragments(kinds * _SIZES + sizes)
    fragments[:, 0], fragments[:, 1] = np.rint(xs * scale) / scale, np.rint(ys * scale) / scale
    painter.save()
    painter.setRenderHint(SMOOTH, False)
    painter.drawPixmapFragments(*as_structs(QPainter.PixmapFragment, fragments), atlas.pixmap)
    painter.restore()


def _uncovered(order: Indices, xs: Floats, ys: Floats) -> Indices:
    """The largest and the topmost marker in each three-pixel square: the rest lie between those two."""
    columns, rows = ((values - values.min()).astype(np.intp)[order] // 3 for values in (xs, ys))
    squares = rows * (columns.max() + 1) + columns
    ranks, keep = np.arange(len(order)), np.zeros(len(order) + 1, dtype=bool)
    for direction in (1, -1):
        latest = np.full(squares.max() + 1, len(order))
        latest[squares[::direction]] = ranks[::direction]
        keep[latest] = True
    return order[keep[:-1]]


def _draw(painter: QPainter, theme: Theme, centre: QPointF, sprite: int) -> None:
    kind, size = divmod(sprite, _SIZES)
    draw_glyph(
        painter, theme, centre, size / 2, kind // len(MarkerStyle), MarkerStyle(kind % len(MarkerStyle))
    )


class _Atlas:
    def __init__(self, theme: Theme, scale: float) -> None:
        self._theme, self._scale = theme, scale
        self.pixmap = _blank(256)
        self._slots = np.zeros(0, dtype=np.intp)  # each sprite's row of _fragments; 0 until drawn
        self._fragments = np.zeros((1, 10))
        self._left = self._top = self._row_height = 0

    def fragments(self, sprites: Indices) -> Floats:
        if (needed := int(sprites.max()) + 1 - len(self._slots)) > 0:
            self._slots = np.pad(self._slots, (0, needed))
        if not (slots := self._slots.take(sprites)).all():
            for sprite in set(sprites[slots == 0].tolist()):
                self._add(sprite)
            slots = self._slots.take(sprites)
        return self._fragments.take(slots, axis=0)

    def _add(self, sprite: int) -> None:
        kind, size = divmod(sprite, _SIZES)
        side = 2 * ceil((size / 2 * reach(kind // len(MarkerStyle)) + 2) * self._scale)
        if self._left + side > _ATLAS_WIDTH:
            self._left, self._top, self._row_height = 0, self._top + self._row_height, 0
        if self._top + side > self.pixmap.height():
            smaller, self.pixmap = self.pixmap, _blank(2 * (self._top + side))
            with QPainter(self.pixmap) as painter:
                painter.drawPixmap(0, 0, smaller)
        with QPainter(self.pixmap) as painter:
            painter.setRenderHint(SMOOTH)
            painter.translate(self._left + side / 2, self._top + side / 2)
            painter.scale(self._scale, self._scale)
            _draw(painter, self._theme, QPointF(), sprite)
        self._slots[sprite] = len(self._fragments)
        # The fields of QPainter.PixmapFragment: place, source rectangle, scale, rotation, opacity.
        fragment = [0, 0, self._left, self._top, side, side, 1 / self._scale, 1 / self._scale, 0, 1]
        self._fragments = np.vstack([self._fragments, fragment])
        self._left, self._row_height = self._left + side, max(self._row_height, side)


def _blank(height: int) -> QPixmap:
    pixmap = QPixmap(_ATLAS_WIDTH, height)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


_atlas = lru_cache(maxsize=3)(_Atlas)
