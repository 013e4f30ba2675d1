"""The shape of each class. Shape repeats colour, so that pictures work in grey too."""

from enum import IntEnum
from functools import cache
from math import cos, pi, sin, sqrt

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF, QTransform

from adaviz.pictures.drawing.primitives import pen
from adaviz.pictures.theme import Theme, colour

Corners = list[tuple[float, float]]


class MarkerStyle(IntEnum):
    SOLID = 0
    HOLLOW = 1  # held out
    FADED = 2  # not drawn in this round's resample
    RING = 3  # around a mistake of the learner
    CROSS = 4  # on a mistake of the ensemble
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
    if style is MarkerStyle.CROSS:
        _draw_cross(painter, theme, centre, diameter)
        return
    if style >= MarkerStyle.RING:
        ink = theme.mistake if style is MarkerStyle.RING else theme.ink
        painter.setPen(pen(ink, min(1.9, diameter / 8) * sqrt(theme.scale)))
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
    """Edged in the background's colour, since red alone is lost on an orange marker."""
    width = min(size / 6.5, 3.0)
    for stroke in (QPen(pen(theme.panel, width + min(size / 14, 1.4))), QPen(pen(theme.mistake, width))):
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(stroke)
        for arm in (QPointF(0.38, 0.38) * size, QPointF(0.38, -0.38) * size):
            painter.drawLine(QLineF(centre - arm, centre + arm))
