"""The marker of each class, and many markers in one call. Shape repeats colour, so that pictures work in grey too."""

from enum import IntEnum
from functools import cache, lru_cache
from math import ceil, cos, pi, sin, sqrt

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from adaviz.core.arrays import Array, Floats, Indices
from adaviz.drawing.primitives import SMOOTH, as_structs, compact, is_vector, pen, pixel_scale, saved
from adaviz.drawing.recorder import Recorder
from adaviz.drawing.theme import Theme, colour

Corners = list[tuple[float, float]]

_SIZES = 400  # half-pixel steps
_ATLAS_WIDTH = 2048
_MOST_SHAPES = 1_500  # markers that an SVG keeps as shapes
_CROWD = 20_000  # markers from which those hidden under others are left out


class MarkerStyle(IntEnum):
    SOLID = 0
    HOLLOW = 1  # held out
    FADED = 2  # not drawn in this round's resample
    RING = 3  # around a mistake of the learner
    CROSS = 4  # behind a mistake of the ensemble
    SELECTED = 5


def _star(corners: int, inner: float = 1.0) -> Corners:
    """A corner at the top, and every second one pulled in to the radius `inner`."""
    polar = [(inner if k % 2 else 1, 2 * pi * k / corners) for k in range(corners)]
    return [(radius * sin(angle), -radius * cos(angle)) for radius, angle in polar]


_DOME = [(cos(pi * k / 12), 0.45 - 1.2 * sin(pi * k / 12)) for k in range(13)]
_BAR: Corners = [(-2, -1), (2, -1), (2, 1), (-2, 1)]
_KITE: Corners = [(0, -1.8), (1, 0), (0, 1.8), (-1, 0)]
_BOW: Corners = [(-1, -1), (0, -0.3), (1, -1), (1, 1), (0, 0.3), (-1, 1)]
_ARROW: Corners = [(0, -1.1), (1, 0.9), (0, 0.35), (-1, 0.9)]
_WEDGE: Corners = [(-1, -2), (2, 1), (-1, 1)]
_PLUS: Corners = [
    (x * a - y * b, x * b + y * a)
    for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1))
    for x, y in ((2.6, -1), (2.6, 1), (1, 1))
]

# Each class's corners, and their turn in degrees. No corners is the circle.
_SHAPES: list[tuple[Corners, int]] = [
    *((_star(4), 0), ([], 0), (_star(3), 0), (_star(4), 45), (_star(3), 180)),
    *((_star(10, 0.55), 0), (_star(6, 0.33), 180), (_PLUS, 0), (_star(3), 90), (_star(8, 0.5), 0)),
    *((_star(3), 270), (_BAR, 0), (_BAR, 90), (_BOW, 0), (_BOW, 90), (_star(12, 0.6), 0)),
    *((_KITE, 0), (_KITE, 90), (_BAR, 45), (_BAR, 135)),
    *((corners, turn) for turn in (0, 180, 90, 270) for corners in (_DOME, _ARROW, _WEDGE)),
]


@cache
def _outline(class_index: int) -> QPainterPath:
    """With the area of a circle one unit across, so that equal weights look equal."""
    corners, turn = _SHAPES[class_index % len(_SHAPES)]
    path = QPainterPath()
    if not corners:
        path.addEllipse(QPointF(), 0.5, 0.5)
        return path
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    scale = sqrt(pi / 2 / abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides)))
    path.addPolygon(QPolygonF([QPointF(*corner) * scale for corner in corners]))
    path.closeSubpath()
    return QTransform().rotate(turn).map(path)


def reach(class_index: int) -> float:
    """How many diameters the shape extends from its centre, across or up."""
    box = _outline(class_index).boundingRect()
    return max(-box.left(), box.right(), -box.top(), box.bottom())


def draw_glyph(
    painter: QPainter,
    theme: Theme,
    centre: QPointF,
    diameter: float,
    class_index: int,
    style: MarkerStyle = MarkerStyle.SOLID,
) -> None:
    """Draws one marker, ring or cross."""
    if style is MarkerStyle.CROSS:
        _draw_cross(painter, theme, centre, diameter)
        return
    if style >= MarkerStyle.RING:
        ink = theme.mistake if style is MarkerStyle.RING else theme.ink
        painter.setPen(pen(ink, min(1.9, diameter / 8) * theme.scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, diameter / 2, diameter / 2)
        return
    path = QTransform(diameter, 0, 0, diameter, centre.x(), centre.y()).map(_outline(class_index))
    ink = theme.class_colour(class_index)
    if style is MarkerStyle.HOLLOW:
        painter.fillPath(path, colour(theme.panel, 0.75))
        painter.strokePath(path, pen(ink, min(1.4, diameter / 4)))
    elif style is MarkerStyle.FADED:
        painter.fillPath(path, colour(ink, 0.28))
    else:  # a pale rim keeps overlapping markers apart
        painter.strokePath(path, pen(theme.panel, min(2.0, diameter / 4), 0.9))
        painter.fillPath(path, colour(ink))


def _draw_cross(painter: QPainter, theme: Theme, centre: QPointF, size: float) -> None:
    """Edged in the background's colour, since red alone is lost on orange."""
    width = min(size / 6, (2.4 + size / 16) * max(theme.scale, 1))
    for stroke in (QPen(pen(theme.panel, width + min(size / 14, 1.4))), QPen(pen(theme.mistake, width))):
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(stroke)
        for arm in (QPointF(0.4, 0.4) * size, QPointF(0.4, -0.4) * size):
            painter.drawLine(QLineF(centre - arm, centre + arm))


def draw_markers(
    painter: QPainter,
    theme: Theme,
    xs: Floats,
    ys: Floats,
    diameters: Floats,
    classes: Array,
    styles: Array,
    mark_opacity: float = 1.0,
) -> None:
    """Draws many markers, the largest first. A held-out point goes under a training point at the same place.

    `mark_opacity` fades the rings and crosses in an animation, which is always made of pixels.
    """
    if not len(xs):
        return
    sizes = np.minimum(diameters * 2 + 0.5, _SIZES - 1).astype(np.int16)
    order = np.argsort(-_depths(sizes, styles), kind="stable")
    if len(xs) > _CROWD:
        order = _uncovered(order, xs, ys)
    xs, ys, sizes = xs[order], ys[order], sizes[order]
    kinds = classes[order].astype(np.intp) * len(MarkerStyle) + styles[order]
    sprites = kinds * _SIZES + sizes  # class, style and size as one number
    spare = float(diameters.max()) + 2
    box = QRectF(QPointF(xs.min() - spare, ys.min() - spare), QPointF(xs.max() + spare, ys.max() + spare))
    with compact(painter, box, len(xs) > _MOST_SHAPES) as onto:
        _draw_sprites(onto, theme, xs, ys, sprites, mark_opacity)


def _depths(sizes: Array, styles: Array) -> Array:
    """Deeper markers are drawn first: the larger ones, and a cross stays under a hollow one."""
    lowered = (styles == MarkerStyle.HOLLOW) | (styles == MarkerStyle.CROSS)
    depths: Array = sizes + lowered * (sizes // 2)
    return depths


def _draw_sprites(
    painter: QPainter, theme: Theme, xs: Floats, ys: Floats, sprites: Indices, mark_opacity: float
) -> None:
    if isinstance(painter, Recorder):
        depths = _depths(sprites % _SIZES, sprites // _SIZES % len(MarkerStyle))
        painter.stamp(xs, ys, sprites, depths, lambda onto, sprite: _draw(onto, theme, QPointF(), sprite))
        return
    if is_vector(painter):
        for x, y, sprite in zip(xs.tolist(), ys.tolist(), sprites.tolist(), strict=True):
            _draw(painter, theme, QPointF(x, y), sprite)
        return
    scale = pixel_scale(painter)
    atlas = _atlas(theme, scale)
    fragments = atlas.fragments(sprites)
    fragments[:, 0], fragments[:, 1] = np.rint(xs * scale) / scale, np.rint(ys * scale) / scale
    if mark_opacity < 1:
        fragments[sprites // _SIZES % len(MarkerStyle) >= MarkerStyle.RING, -1] = mark_opacity
    with saved(painter, smooth=False):
        painter.drawPixmapFragments(*as_structs(QPainter.PixmapFragment, fragments), atlas.pixmap)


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
    class_index, style = divmod(kind, len(MarkerStyle))
    draw_glyph(painter, theme, centre, size / 2, class_index, MarkerStyle(style))


class _Atlas:
    """One pixmap with every marker drawn so far, so that a single call can stamp thousands."""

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
