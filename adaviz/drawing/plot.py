"""A rectangle that stands for two intervals of values, and its axes."""

from functools import lru_cache
from math import inf
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.arrays import Array, Floats
from adaviz.core.interval import Interval
from adaviz.drawing.primitives import CENTRE, RIGHT, pen, saved
from adaviz.drawing.text import Writer, text_width
from adaviz.drawing.theme import Theme
from adaviz.explain.numbers import tick_labels

Y_GUTTER, X_GUTTER = 2.9, 1.5  # ems; fixed, so that the plot never shifts as its numbers change
TICK_SIZE = 0.88
Ticks = tuple[tuple[float, str], ...]


class Plot(NamedTuple):
    rect: QRectF
    x: Interval
    y: Interval

    def xs(self, values: Array) -> Floats:
        return self.rect.left() + self.x.fractions(values) * self.rect.width()

    def ys(self, values: Array) -> Floats:
        return self.rect.bottom() - self.y.fractions(values) * self.rect.height()

    def point(self, x: float, y: float) -> QPointF:
        left, top, width, height = cast("tuple[float, ...]", self.rect.getRect())
        return QPointF(left + self.x.fraction(x) * width, top + (1 - self.y.fraction(y)) * height)

    def fractions(self, position: QPointF) -> tuple[float, float]:
        rect = self.rect
        return (position.x() - rect.left()) / rect.width(), (rect.bottom() - position.y()) / rect.height()

    def values(self, position: QPointF) -> tuple[float, float]:
        """The values under the pointer, or at the edge nearest to it."""
        across, up = (min(max(fraction, 0.0), 1.0) for fraction in self.fractions(position))
        return self.x.tidy_at(across), self.y.tidy_at(up)


def whole_pixels(rect: QRectF) -> QRectF:
    """Rounded, and never empty however small the widget is."""
    return QRectF(
        round(rect.left()), round(rect.top()), max(round(rect.width()), 8), max(round(rect.height()), 8)
    )


def draw_border(painter: QPainter, rect: QRectF, theme: Theme) -> None:
    corners = [rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft()]
    with saved(painter, smooth=False):
        painter.setPen(pen(theme.line))
        painter.drawPolyline([*corners, corners[0]])


def draw_x_ticks(painter: QPainter, plot: Plot, theme: Theme, named: Ticks, end: float = inf) -> None:
    """None is written right of the pixel `end`."""
    writer, rect, em = Writer(painter, theme), plot.rect, theme.em
    left, width, top = rect.left(), rect.width(), rect.bottom() + 1
    for value, label in _within(plot.x, named) if named else ticks_for(plot.x, width / em, 5.0):
        label = _short_tick(theme, label, width / max(len(named), 1))
        half = writer.width(label, TICK_SIZE) / 2
        x = left + min(max(plot.x.fraction(value) * width, half - Y_GUTTER * em), width - half)
        if x <= end:
            writer.line(
                QRectF(x - half, top, 2 * half, X_GUTTER * em - 1), label, theme.muted, CENTRE, TICK_SIZE
            )


def draw_y_ticks(painter: QPainter, plot: Plot, theme: Theme, named: Ticks, end: float = -inf) -> None:
    """Numbers too long for the gutter are turned on their side. None is written above the pixel `end`."""
    writer, rect, em = Writer(painter, theme), plot.rect, theme.em
    right, height, bottom = rect.left() - 0.3 * em, rect.height(), rect.bottom()
    ticks = _within(plot.y, named) if named else ticks_for(plot.y, height / em, 4.0, along=False)
    room = (Y_GUTTER - 0.25) * em
    sideways = any(writer.width(label, TICK_SIZE) > room for _value, label in ticks)
    for value, label in ticks_for(plot.y, height / em, 4.0) if sideways and not named else ticks:
        y = bottom - min(max(plot.y.fraction(value) * height, 0.2 * em), height - 0.3 * em)
        if y < end:
            continue
        if sideways:
            label = _short_tick(theme, label, min(height / max(len(named), 1), 20 * em))
            half = writer.width(label, TICK_SIZE) / 2
            y = max(min(y, bottom - half), rect.top() + half)
            box = QRectF(-10 * em, -1.4 * em, 20 * em, 1.4 * em)
            writer.sideways(QPointF(right, y), box, label, theme.muted, TICK_SIZE)
        else:
            writer.line(QRectF(right - 5 * em, y - em, 5 * em, 2 * em), label, theme.muted, RIGHT, TICK_SIZE)


def _short_tick(theme: Theme, label: str, slot: float) -> str:
    """A category keeps to its share of the axis. A number or a date is never cut."""
    return theme.names.fitted(label, lambda form: text_width(theme, form, TICK_SIZE) <= 0.7 * slot)


def _within(axis: Interval, ticks: Ticks) -> Ticks:
    return tuple(tick for tick in ticks if axis.low <= tick[0] <= axis.high)


@lru_cache(maxsize=64, typed=True)  # a logarithmic interval equals the plain one with its ends
def ticks_for(
    axis: Interval, ems: float, spacing: float, least_step: float = 0.0, along: bool = True
) -> Ticks:
    """Fewer of them where long labels lie along the axis."""
    values = axis.ticks(int(ems / spacing), least_step)
    if len(values) < 2:  # one tick is no scale
        values = axis.ticks(int(1.6 * ems / spacing), least_step)
    longest = max(map(len, tick_labels(values)), default=0) * 0.65 + 1
    if along and longest > spacing:
        values = axis.ticks(int(ems / longest), least_step)
    return tuple(zip(values, tick_labels(values), strict=True))
