"""Small drawing helpers, and the bridge from numpy arrays to QPainter."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from typing import Any, cast

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen
from shiboken6 import wrapInstance

from adaviz.core.arrays import Floats
from adaviz.drawing.recorder import Recorder
from adaviz.drawing.theme import colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
SOLID, DASHED, DOTTED = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
SMOOTH = QPainter.RenderHint.Antialiasing
_MOST_SEPARATE = 200  # segments in a file; as one path they take a third of the room


@lru_cache(maxsize=256)
def pen(name: str, width: float = 1.0, opacity: float = 1.0, style: Qt.PenStyle = SOLID) -> QPen:
    """Shared, so copy one before changing it."""
    return QPen(colour(name, opacity), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def capped(stroke: QPen) -> QPen:
    """With ends that close the corners between separate segments."""
    stroke = QPen(stroke)
    stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
    return stroke


@lru_cache(maxsize=1)  # asked dozens of times a frame
def is_vector(painter: QPainter) -> bool:
    return isinstance(painter, Recorder) or painter.paintEngine().type() != QPaintEngine.Type.Raster


def pixel_scale(painter: QPainter) -> float:
    """Device pixels to a logical one. A vector picture counts as finely drawn."""
    if isinstance(painter, Recorder):
        return 2.0
    return 4.0 if is_vector(painter) else painter.deviceTransform().m11()


@contextmanager
def saved(painter: QPainter, clip: QRectF | None = None, smooth: bool | None = None) -> Iterator[None]:
    """The painter's state is put back on leaving."""
    painter.save()
    if clip is not None:
        painter.setClipRect(clip)
    if smooth is not None:
        painter.setRenderHint(SMOOTH, smooth)
    try:
        yield
    finally:
        painter.restore()


@contextmanager
def compact(painter: QPainter, box: QRectF, is_crowd: bool) -> Iterator[QPainter]:
    """The painter to use inside `box`. In an SVG a crowd of shapes takes megabytes, so it goes in as one image."""
    if not is_crowd or isinstance(painter, Recorder) or painter.paintEngine().type() != QPaintEngine.Type.SVG:
        yield painter
        return
    whole, scale = box.toAlignedRect(), max(ceil(painter.transform().m11()), 2)
    layer = QImage(whole.size() * scale, QImage.Format.Format_ARGB32_Premultiplied)
    layer.fill(0)
    with QPainter(layer) as onto:
        onto.scale(scale, scale)
        onto.translate(-whole.topLeft())
        yield onto
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(whole), layer)


def as_structs(kind: type, rows: Floats) -> tuple[Any, int]:
    """Rows of doubles as a C array of Qt structs and its length, which one call can draw. Keep `rows` alive."""
    assert rows.flags.c_contiguous and rows.dtype == np.float64
    return wrapInstance(rows.ctypes.data, kind), len(rows)


def path_through(xs: Floats, ys: Floats, connect: str = "all") -> QPainterPath:
    from pyqtgraph import arrayToQPath  # slow to load, and most canvases need no path

    return cast("QPainterPath", arrayToQPath(xs, ys, connect, finiteCheck=False))


def draw_upright(painter: QPainter, rect: QRectF, x: float, stroke: QPen) -> None:
    painter.setPen(stroke)
    painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()))


def draw_level(painter: QPainter, rect: QRectF, y: float, stroke: QPen) -> None:
    painter.setPen(stroke)
    painter.drawLine(QLineF(rect.left(), y, rect.right(), y))


def draw_segments(painter: QPainter, segments: Floats, stroke: QPen) -> None:
    """Rows of x0, y0, x1, y1."""
    if len(segments):
        painter.setPen(stroke)
        rows = np.ascontiguousarray(segments, dtype=np.float64)
        if isinstance(painter, Recorder):
            painter.segments(rows)
        elif is_vector(painter) and len(rows) > _MOST_SEPARATE and stroke.color().alpha() == 255:
            xs, ys = rows.reshape(-1, 2).T  # a translucent path would not darken where it crosses itself
            painter.strokePath(path_through(xs, ys, "pairs"), stroke)
        else:
            painter.drawLines(*as_structs(QLineF, rows))


def draw_curve(painter: QPainter, xs: Floats, ys: Floats, stroke: QPen) -> None:
    if len(xs) < 2:
        return
    if isinstance(painter, Recorder):
        painter.curve(xs, ys, stroke)
    elif is_vector(painter) or stroke.style() != SOLID:
        painter.strokePath(path_through(xs, ys), stroke)
    else:  # Qt fills a wide, wiggly path very slowly; separate segments are quick
        draw_segments(painter, np.array([xs[:-1], ys[:-1], xs[1:], ys[1:]]).T, capped(stroke))


def thinned(xs: Floats, ys: Floats, rect: QRectF) -> tuple[Floats, Floats]:
    """A left-to-right curve cut down to what shows: its extremes in each pair of pixels."""
    first, last = xs.searchsorted([rect.left(), rect.right()])
    xs, ys = xs[max(first - 1, 0) : last + 1], ys[max(first - 1, 0) : last + 1]
    if len(xs) <= rect.width() / 2:
        return xs, ys
    pairs = xs.astype(np.intp) >> 1
    starts = np.append(0, np.flatnonzero(pairs[1:] != pairs[:-1]) + 1)
    extremes = np.column_stack([np.minimum.reduceat(ys, starts), np.maximum.reduceat(ys, starts)])
    falling = ys[starts] > ys[np.append(starts[1:], len(ys)) - 1]
    extremes[falling] = extremes[falling, ::-1]  # or a curve that only goes one way would zigzag
    # One point will do where the two are within a pixel.
    needed = np.ones(extremes.shape, dtype=bool)
    needed[:, 1] = np.abs(extremes[:, 1] - extremes[:, 0]) > 1
    return xs[starts].repeat(2)[needed.ravel()], extremes[needed]


def draw_dot(
    painter: QPainter, centre: QPointF, radius: float, fill: str, edge: str, scale: float = 1.0
) -> None:
    painter.setPen(pen(edge, 1.4 * scale))
    painter.setBrush(QColor(fill))
    painter.drawEllipse(centre, radius, radius)


def draw_box(painter: QPainter, rect: QRectF, fill: QColor, edge: QPen | None, radius: float = 5) -> None:
    painter.setPen(edge or Qt.PenStyle.NoPen)
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, radius, radius)
