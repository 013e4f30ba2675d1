"""The kinds of figure, each able to paint itself."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from adaviz.core.arrays import Array, Floats
from adaviz.core.interval import Interval
from adaviz.explain.numbers import decimal, percent, short
from adaviz.pictures.drawing.plot import (
    X_GUTTER,
    Y_GUTTER,
    Plot,
    draw_border,
    draw_x_ticks,
    draw_y_ticks,
    whole_pixels,
)
from adaviz.pictures.drawing.primitives import (
    DASHED,
    DOTTED,
    SMOOTH,
    SOLID,
    draw_curve,
    draw_dot,
    draw_segments,
    pen,
    thinned,
)
from adaviz.pictures.drawing.sprites import draw_markers
from adaviz.pictures.drawing.text import Writer, text_width
from adaviz.pictures.theme import Theme, colour

HEADER = 1.6  # ems
_STYLES = {"dashed": DASHED, "dotted": DOTTED}


class Figure(Protocol):
    def paint(self, painter: QPainter, rect: QRectF, theme: Theme) -> None: ...


class Series(NamedTuple):
    name: str  # empty to stay out of the key and the read-out
    xs: Array  # rising
    ys: Array
    ink: str
    style: Literal["line", "dashed", "dotted", "bars"] = "line"


class Mark(NamedTuple):
    x: float
    y: float
    ink: str
    text: str = ""
    hollow: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    x_name: str
    x: Interval
    y: Interval
    series: list[Series]
    marks: tuple[Mark, ...] = ()
    points: tuple[Floats, Floats, Array] | None = None  # places and classes
    now: float | None = None  # the cursor, on a chart by round
    veil: float = 0.65  # how far the rounds after the cursor are faded
    percent: bool = False
    right_margin: float = 0.5  # ems

    def plot(self, rect: QRectF, theme: Theme) -> Plot:
        em = theme.em
        top = HEADER * em * (1 + self._key_wraps(rect, theme))
        inner = rect.adjusted(Y_GUTTER * em, top, -self.right_margin * em - 1, -X_GUTTER * em)
        return Plot(whole_pixels(inner), self.x, self.y)

    def paint(self, painter: QPainter, rect: QRectF, theme: Theme) -> None:
        plot = self.plot(rect, theme)
        painter.save()
        painter.fillRect(plot.rect, QColor(theme.panel))
        draw_border(painter, plot.rect, theme)
        draw_x_ticks(painter, plot, theme, least_step=0 if self.now is None else 1)
        draw_y_ticks(painter, plot, theme, max(1.5, plot.rect.height() / theme.em / 8), self.percent)
        painter.setRenderHint(SMOOTH)
        self._paint_header(painter, rect, plot, theme)
        painter.setClipRect(plot.rect.adjusted(0, 0, 1, 2))
        if self.y.low < 0 < self.y.high:
            painter.setPen(pen(theme.line))
            painter.drawLine(plot.point(self.x.low, 0), plot.point(self.x.high, 0))
        for series in self.series if self.veil < 1 else ():
            _draw_series(painter, plot, series, theme)
        if self.points is not None:
            xs, ys, classes = self.points
            plain = np.zeros(len(xs), dtype=np.intp)
            heights = plot.ys(ys) + (0.5 - classes) * 0.6 * theme.em  # or one class would hide the other
            draw_markers(
                painter, theme, plot.xs(xs), heights, np.full(len(xs), 0.55 * theme.em), classes, plain
            )
        painter.setClipRect(rect)
        if self.now is not None:
            x = plot.point(self.now, 0).x()
            future = QRectF(QPointF(x, plot.rect.top() + 1), plot.rect.bottomRight())
            painter.fillRect(future, colour(theme.panel, self.veil))
            painter.setPen(pen(theme.learner, 2))
            painter.drawLine(QLineF(x, plot.rect.top(), x, plot.rect.bottom()))
            draw_dot(painter, QPointF(x, plot.rect.top() + 1), 0.25 * theme.em, theme.learner, theme.learner)
        for mark in self.marks:
            at = plot.point(mark.x, mark.y)
            draw_dot(painter, at, 0.36 * theme.em, theme.panel if mark.hollow else mark.ink, mark.ink)
            if mark.text:
                anchor = at + QPointF(0, (-1.4 if mark.hollow else 1.5) * theme.em)
                writer = Writer(painter, theme)
                plate = writer.plate(
                    mark.text, anchor, plot.rect.adjusted(1, 1, 0, 0), 0.1 if mark.hollow else 0.5
                )
                writer.tag(mark.text, plate, mark.ink, theme.panel)
        painter.restore()

    def readout(self, x: float) -> list[str]:
        """Each curve's value nearest to x."""
        x = round(x) if self.now is not None else x
        lines = [f"{self.x_name} {short(x, 4 if self.now is None else 10)}"]
        for series in self.series:
            if series.name and len(series.xs) and (self.now is None or series.xs[0] <= x <= series.xs[-1]):
                value = float(series.ys[np.abs(series.xs - x).argmin()])
                lines.append(f"{series.name}: {percent(value) if self.percent else decimal(value)}")
        return lines

    def _key(self, theme: Theme) -> list[tuple[Series, float]]:
        named = [series for series in self.series if series.name]
        return [(s, text_width(theme, s.name, 0.88) + 2.1 * theme.em) for s in named if len(named) > 1]

    def _key_wraps(self, rect: QRectF, theme: Theme) -> bool:
        """On a narrow chart the key gets a line of its own."""
        return bool(self._key(theme)) and rect.width() < 40 * theme.em

    def _paint_header(self, painter: QPainter, rect: QRectF, plot: Plot, theme: Theme) -> None:
        writer, em, key = Writer(painter, theme), theme.em, self._key(theme)
        needed = sum(width for _series, width in key)
        row = QRectF(rect.left() + 0.3 * em, rect.top(), plot.rect.right() - rect.left(), HEADER * em)
        if self._key_wraps(rect, theme):
            writer.line(row, self.title, size=0.95, bold=True)
            row.translate(0, row.height())
        else:
            writer.line(row.adjusted(0, 0, -needed, 0), self.title, size=0.95, bold=True)
        squeeze = min(row.width() / (needed or 1), 1.0)
        left, middle = row.right() - needed * squeeze, row.center().y()
        for series, width in key:
            painter.setPen(pen(series.ink, 1.6, style=_STYLES.get(series.style, SOLID)))
            painter.drawLine(QLineF(left + 0.5 * em, middle, left + 1.6 * em, middle))
            box = QRectF(left + 1.9 * em, row.top(), width * squeeze - 1.9 * em, row.height())
            writer.line(box, series.name, theme.muted, size=0.88)
            left += width * squeeze


def _draw_series(painter: QPainter, plot: Plot, series: Series, theme: Theme) -> None:
    xs, ys = thinned(plot.xs(series.xs), plot.ys(series.ys), plot.rect)
    ys = ys.clip(plot.rect.top() - plot.rect.height() * 4, plot.rect.bottom() + plot.rect.height() * 4)
    if series.style == "bars":
        width = min(max(0.35 * plot.rect.width() / plot.x.half, 1), 1.5 * theme.em)
        floor = np.full(len(xs), plot.point(0, 0).y())
        draw_segments(painter, np.column_stack([xs, floor, xs, ys]), pen(series.ink, width, 0.75))
    elif len(xs) == 1:
        draw_dot(painter, QPointF(xs[0], ys[0]), 2, series.ink, series.ink)
    else:
        # A crowded curve reads better thin, and thin lines are far quicker to draw.
        width = 1.6 * theme.scale if len(xs) < plot.rect.width() / 2 or series.style == "dotted" else 1
        draw_curve(painter, xs, ys, pen(series.ink, width, style=_STYLES.get(series.style, SOLID)))


def from_zero(*columns: Array, least: float = 1e-9) -> Interval:
    finite = [column[np.isfinite(column)] for column in columns]
    top = max((float(column.max(initial=least)) for column in finite), default=least)
    return Interval(0, min(top, 1e308) * 1.1)
