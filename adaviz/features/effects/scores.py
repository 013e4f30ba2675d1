"""All rows by score: a histogram with one class above its line and one below, either side of the boundary.

With more classes it is of the margin, and in regression of the residual.
"""

from functools import lru_cache
from math import ceil, log
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.arrays import Bools, Floats, Indices
from adaviz.core.frame import Frame
from adaviz.core.interval import Interval
from adaviz.core.run import Run
from adaviz.core.scores_view import heights
from adaviz.drawing.display import Display
from adaviz.drawing.plot import TICK_SIZE, X_GUTTER, Plot, Ticks, draw_x_ticks, ticks_for
from adaviz.drawing.primitives import (
    DASHED,
    LEFT,
    RIGHT,
    SMOOTH,
    draw_box,
    draw_dot,
    draw_segments,
    pen,
    saved,
)
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.numbers import tick_labels
from adaviz.explain.rules import class_label
from adaviz.explain.why import places_for, rounded
from adaviz.features.effects.functions import direction_colours
from adaviz.language import _

TITLE = 1.6  # ems
_LINE = 1.2  # ems, of a corner's text
_RING = 0.36  # ems of radius
_BARS = 16  # on each side of the boundary
_ZOOM_STEP = 1.5  # the axis changes in steps, so that it mostly stays still from round to round
_LEAST_BAR = 2  # pixels, so that one row among thousands still shows


def write_title(writer: Writer, card: QRectF, title: str, em: float) -> None:
    line = QRectF(card.left(), card.top(), card.width(), TITLE * em)
    writer.line(line, title, size=writer.fitting(title, line.width() / 0.97, bold=True), bold=True)


def mark_score(painter: QPainter, theme: Theme, real: QPointF, what_if: float | None) -> None:
    """The selected row's ring. If its values are changed it moves across to `what_if`, and leaves a small one."""
    centre, radius = QPointF(real), _RING * theme.em
    if what_if is not None:
        centre.setX(what_if)
        painter.setPen(pen(theme.ink, 1.4, style=DASHED))
        painter.drawLine(real, centre)
        draw_dot(painter, real, 0.7 * radius, theme.panel, theme.muted)
    draw_dot(painter, centre, radius, theme.panel, theme.ink)


class Tally(NamedTuple):
    """The rows, sorted into bars. The upper rows are the second of two classes, or of more the one on show."""

    values: Floats
    is_lower: Bools
    is_right: Bools  # of the boundary; a tied row is on its class's wrong side
    axis: Interval  # with the boundary in the middle
    counts: Indices  # by upper and lower, training and held out, and bar from left to right
    misses: tuple[float, ...]  # in regression, the mean |residual| of the training and any held-out rows


@lru_cache(maxsize=2)
def tally_of(run: Run, t: int, shown_class: int) -> Tally:
    frame, dataset = Frame(run, t), run.document.dataset
    values, boundary = heights(frame), frame.cut
    if dataset.is_regression:
        is_lower, is_right = dataset.held_out, values >= 0
    elif len(dataset.classes) == 2:
        is_lower = dataset.targets == 0
        is_right = frame.ensemble_mistakes == is_lower
    else:
        is_lower, is_right = dataset.targets != shown_class, ~frame.ensemble_mistakes
    distances = np.abs(values - boundary)
    furthest = min(max(float(distances.max(initial=0)), 1e-290), 1e300)
    if furthest <= max(run.tie(t), 1e-290):
        furthest = 1.0
    half = _ZOOM_STEP ** ceil(log(1.02 * furthest, _ZOOM_STEP))
    misses: tuple[float, ...] = ()
    if dataset.is_regression:
        misses = tuple(
            float(np.mean(distances / half, where=rows)) * half
            for rows in (~is_lower, is_lower)
            if rows.any()
        )
    # Counted outwards from the boundary, so that no bar straddles it.
    bars = np.minimum(distances, furthest, out=distances)
    bars *= _BARS / half
    kinds = 4 * is_lower.view(np.uint8) + 2 * dataset.held_out.view(np.uint8) + is_right.view(np.uint8)
    counts = np.bincount(kinds * _BARS + bars.astype(np.uint8), minlength=8 * _BARS).reshape(2, 2, 2, _BARS)
    counts = np.concatenate([counts[:, :, 0, ::-1], counts[:, :, 1]], axis=-1)
    return Tally(values, is_lower, is_right, Interval.around(boundary, half), counts, misses)


class Histogram:
    def __init__(self, rect: QRectF, display: Display) -> None:
        self._rect, self._display, self._theme = rect, display, display.theme
        self._dataset, em = display.dataset, display.theme.em
        self._tally = tally_of(display.run, display.frame.combined, display.shown_class)
        self.box = rect.adjusted(0, TITLE * em, 0, -X_GUTTER * em)
        self._inks = direction_colours(display) if self._dataset.classes else (self._theme.muted,) * 2
        self._has_held_out = bool(self._tally.counts[:, 1].any())
        self._plot = Plot(self.box, self._tally.axis, Interval(0, 1))
        margin = min((_LINE + 0.4) * em, self.box.height() / 4)
        self._top, self._bottom = self.box.top() + margin, self.box.bottom() - margin
        self._middle = round(self.box.center().y())
        if self._dataset.is_regression and not self._has_held_out:
            self._middle = self._bottom = round(self.box.bottom() - 0.6 * em)

    def row_at(self, position: QPointF) -> int | None:
        """The nearest row in the quarter that is pointed at, or failing that in its half."""
        tally = self._tally
        if not (self.box.contains(position) and len(tally.values)):
            return None
        rows = np.arange(len(tally.values))
        for flags, wanted in (
            (tally.is_lower, position.y() > self._middle),
            (tally.is_right, position.x() > self.box.center().x()),
        ):
            matching = rows[flags[rows] == wanted]
            if len(matching):
                rows = matching
        return int(rows[np.abs(self._plot.xs(tally.values[rows]) - position.x()).argmin()])

    def paint(self, painter: QPainter, what_if: float | None) -> None:
        """`what_if` is where the selected row would be with its changed values."""
        theme, box = self._theme, self.box
        writer = Writer(painter, theme)
        self._write_title(writer)
        painter.setRenderHint(SMOOTH)
        draw_box(painter, box, colour(theme.panel), pen(theme.line), 4)
        painter.setRenderHint(SMOOTH, False)
        self._draw_bars(painter)
        x = round(box.center().x())
        painter.fillRect(QRectF(box.left(), self._middle, box.width(), 1), colour(theme.line))
        painter.fillRect(QRectF(x - 1, box.top(), 2, box.height()), colour(theme.ink))
        painter.setRenderHint(SMOOTH)
        draw_x_ticks(painter, self._plot, theme, self._ticks())
        if self._dataset.is_regression:
            self._write_misses(writer)
        else:
            self._write_counts(writer, lower=False)
            self._write_counts(writer, lower=True)
        self._mark_row(painter, what_if)

    def _write_title(self, writer: Writer) -> None:
        measure, frame = _("Scores"), self._display.frame
        if self._dataset.is_regression:
            measure = _("Residuals")
        elif len(self._dataset.classes) > 2:
            measure = _("Margins")
        if frame.combined < frame.t:
            title = _("{measure} before this round", measure=measure)
        elif self._has_held_out:
            title = _("{measure} of all rows", measure=measure)
        else:
            title = _("{measure} of the training rows", measure=measure)
        write_title(writer, self._rect, title, self._theme.em)

    def _ticks(self) -> Ticks:
        """Where the numbers are long, one on each side of the middle still gives the scale."""
        axis = self._plot.x
        ticks = ticks_for(axis, self.box.width() / self._theme.em, 2.6)
        if len(ticks) >= 3:
            return ticks
        values = axis.zoomed(0.8).ticks(6)
        values = [values[0], values[len(values) // 2], values[-1]]
        return tuple(zip(values, tick_labels(values), strict=True))

    def _draw_bars(self, painter: QPainter) -> None:
        """Held-out rows are hollow, on the outer end of each bar."""
        counts, box = self._tally.counts, self.box
        # A gap on each side of the boundary, or the two bars there would read as one across it.
        offsets = np.linspace(3, box.width() / 2, _BARS + 1).round()
        middle = round(box.center().x())
        lefts = np.append(middle - offsets[:0:-1] + 1, middle + offsets[:-1])
        rights = np.append(middle - offsets[-2::-1] + 1, middle + offsets[1:])
        if not self._display.frame.combined and self._dataset.classes:
            return  # no row is on either side yet
        per_row = (self._middle - self._top) / max(int(counts.sum(axis=1).max()), 1)
        if self._has_held_out and self._dataset.classes:  # the wrong sides have a second line of text
            upper, lower_half = counts.sum(axis=1).reshape(2, 2, _BARS)
            tallest = max(upper[0].max(), lower_half[int(len(self._dataset.classes) == 2)].max(), 1)
            per_row = min(per_row, max(self._middle - self._top - _LINE * self._theme.em, 1) / tallest)
        lengths = np.where(counts > 0, np.maximum(counts * per_row, _LEAST_BAR), 0).round()
        for lower in (False, True):
            ink, outlines = self._inks[lower], []
            fill = colour(ink, 0.8)
            for left, right, solid, hollow in zip(
                lefts.tolist(), rights.tolist(), *lengths[int(lower)].tolist(), strict=True
            ):
                top, end, tip = self._middle - solid, self._middle - solid, self._middle - solid - hollow
                if lower:
                    top, end, tip = self._middle + 1, self._middle + solid, self._middle + solid + hollow
                if solid:
                    painter.fillRect(QRectF(left, top, right - left - 1, solid), fill)
                if hollow:
                    right -= 2
                    outlines += [(left, end, left, tip), (left, tip, right, tip), (right, tip, right, end)]
            draw_segments(painter, np.array(outlines), pen(ink))
        if self._dataset.classes and self._display.learner is None and self._display.layers.mistakes:
            self._cross_wrong_bars(painter, (lefts + rights - 1) / 2, lengths.sum(axis=1))

    def _cross_wrong_bars(self, painter: QPainter, middles: Floats, lengths: Floats) -> None:
        """A cross on the end of each bar of mistakes. `lengths` are by half and bar."""
        is_left = np.arange(2 * _BARS) < _BARS
        is_wrong = np.array([is_left, is_left != (len(self._dataset.classes) == 2)])
        halves, bars = np.nonzero(is_wrong & (lengths > 0))
        arm = min(0.35 * self.box.width() / (2 * _BARS), 0.25 * self._theme.em)
        xs, ys = middles[bars], self._middle + (2 * halves - 1) * (lengths[halves, bars] + arm + 3)
        strokes = [np.column_stack([xs - arm, ys - rise, xs + arm, ys + rise]) for rise in (arm, -arm)]
        with saved(painter, smooth=True):
            draw_segments(painter, np.concatenate(strokes), pen(self._theme.mistake, 0.6 * arm))

    def _corner(self, lower: bool, right: bool) -> QRectF:
        em, box = self._theme.em, self.box
        corner = QRectF(box.left() + 0.4 * em, box.top() + 0.2 * em, box.width() / 2 - 0.7 * em, _LINE * em)
        if right:
            corner.moveRight(box.right() - 0.4 * em)
        if lower:
            corner.moveBottom(box.bottom() - 0.2 * em)
        return corner

    def _write_counts(self, writer: Writer, lower: bool) -> None:
        """Each half has its class's name on the side where it belongs, and its mistakes on the other."""
        dataset, theme = self._dataset, self._theme
        belongs_right = not (lower and len(dataset.classes) == 2)
        if len(dataset.classes) == 2:
            name = class_label(self._display.run, int(not lower))
        elif lower:
            name = _("other classes")
        else:
            name = class_label(self._display.run, self._display.shown_class)
        own, other = (RIGHT, LEFT) if belongs_right else (LEFT, RIGHT)
        writer.line(self._corner(lower, belongs_right), name, self._inks[lower], own, TICK_SIZE, bold=True)
        if not self._display.frame.combined:
            return
        counts = self._tally.counts[int(lower)].reshape(2, 2, _BARS).sum(axis=-1)
        wrong, missed = counts[:, int(not belongs_right)].tolist()
        trained, held = counts.sum(axis=1).tolist()
        # Red is for the mistakes of the picture's subject, which is the ensemble only in Combine.
        is_subject = self._display.learner is None
        corner = self._corner(lower, not belongs_right)
        text = _("{wrong:,} of {count:,} wrong", wrong=wrong, count=trained)
        ink = theme.mistake if wrong and is_subject else theme.muted
        writer.line(corner, text, ink, other, writer.fitting(text, corner.width(), TICK_SIZE))
        if held:
            corner.translate(0, -corner.height() if lower else corner.height())
            text = _("held out: {wrong:,} of {count:,}", wrong=missed, count=held)
            writer.line(corner, text, theme.held_out, other, writer.fitting(text, corner.width(), TICK_SIZE))

    def _write_misses(self, writer: Writer) -> None:
        theme, misses = self._theme, self._tally.misses
        for lower, miss in zip((False, True), misses, strict=False):
            corner, ink = self._corner(lower, True), theme.held_out if lower else theme.muted
            text = _("mean miss {amount}", amount=rounded(miss, places_for(misses[0])))
            writer.line(corner, text, ink, RIGHT, writer.fitting(text, corner.width(), TICK_SIZE))
            if self._has_held_out:
                name = _("held-out rows") if lower else _("training rows")
                writer.line(self._corner(lower, False), name, ink, LEFT, TICK_SIZE, bold=True)

    def _mark_row(self, painter: QPainter, what_if: float | None) -> None:
        row, theme = self._display.selected_row, self._theme
        if row is None:
            return
        radius = _RING * theme.em
        y = self._middle + (radius + 1) * (1 if self._tally.is_lower[row] else -1)
        if what_if is not None:
            x = self._plot.point(what_if, 0).x()
            what_if = min(max(x, self.box.left() + radius), self.box.right() - radius)
        mark_score(painter, theme, QPointF(self._plot.point(self._tally.values[row], 0).x(), y), what_if)
