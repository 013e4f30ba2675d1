"""The canvas, layer by layer."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from adaviz.core.arrays import Bools, Floats
from adaviz.core.dataset import Dataset
from adaviz.core.frame import Frame, Phase
from adaviz.core.interval import Interval
from adaviz.core.round import Round
from adaviz.drawing.display import Display
from adaviz.drawing.plot import (
    X_GUTTER,
    Y_GUTTER,
    Plot,
    Ticks,
    draw_border,
    draw_x_ticks,
    draw_y_ticks,
    ticks_for,
    whole_pixels,
)
from adaviz.drawing.primitives import CENTRE, draw_box, draw_level, is_vector, pen, saved
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import colour
from adaviz.explain.exact import MOST_POINTS
from adaviz.explain.findings.unseen import unseen_errors
from adaviz.explain.names import differences
from adaviz.explain.rules import error_text, errors_text
from adaviz.explain.values import value_ticks
from adaviz.features.canvas import grid, residuals, strips
from adaviz.features.canvas.flipped import draw_flipped
from adaviz.features.canvas.labels import corner_captions, label_learner
from adaviz.features.canvas.points import (
    Markers,
    draw_labels,
    draw_line_and_points,
    draw_points,
    draw_selection,
    weight_labels,
)
from adaviz.features.canvas.regression import draw_regression, draw_with_points, learns_residuals
from adaviz.features.canvas.subjects import covers_plot, draw_background, draw_line
from adaviz.language import _, ngettext

_SWAP = 0.25  # how far through a change of subject the new one takes over
_WIDEST_ROUND = 16 / 9  # width to height; a wider canvas on a slide stretches the data


class Blend(NamedTuple):
    """Part of the way from an earlier frame to the display's own, from 0 to 1."""

    start: Frame
    progress: float

    def between(self, before: Floats, now: Floats) -> Floats:
        return before + self.progress * (now - before)


def canvas_plot(display: Display, rect: QRectF) -> Plot:
    """Where the points go."""
    inner = _inside_axes(display, rect)
    if residuals.shown(display):
        inner, _lower = residuals.divided(inner, display.theme.em)
    aspect = inner.width() / inner.height()
    if display.theme.projected:  # under a caption the canvas is a low band, which round data would barely use
        aspect = min(aspect, _WIDEST_ROUND)
    view = display.view.filling(aspect)
    return Plot(inner, view.x, Interval(-1, 1) if display.on_a_line else view.y)


def residual_plot(display: Display, rect: QRectF) -> Plot | None:
    """Where the residuals go, under the points, if they have a plot."""
    if not residuals.shown(display):
        return None
    _upper, lower = residuals.divided(_inside_axes(display, rect), display.theme.em)
    up, _zoom = residuals.scale(display)
    return Plot(lower, display.view.x, up)


def _inside_axes(display: Display, rect: QRectF) -> QRectF:
    """The room that the axes, the strips and a comparison's titles leave."""
    em = display.theme.em
    strip = strips.THICKNESS * em if strips.shown(display) else 0
    top = 3 * em if display.pinned else strip
    right = 0 if display.view.axes.up is None else strip
    return whole_pixels(rect.adjusted(Y_GUTTER * em, top + 1, -right - 1, -X_GUTTER * em))


def paint_canvas(
    painter: QPainter,
    rect: QRectF,
    display: Display,
    blend: Blend | None = None,
    *,
    tagged: bool = True,
    captioned: bool = True,
    numbered: Sequence[int] | None = None,
    framed: bool = True,
    lifted: bool = False,
) -> Markers:
    """Paints the data and the model, and returns where the markers went.

    `tagged` labels the learner's answers; exports leave that out, since the labels hide points.
    `captioned` names the axes in the corners, and `framed` adds the border, ticks and strips.
    `numbered` gives the rows to number; by default that is all of a small set.
    `lifted` leaves out the selected points, which `paint_moved` draws during a drag.
    """
    theme, plot, lower = display.theme, canvas_plot(display, rect), residual_plot(display, rect)
    markers = _blended_markers(display, rect, plot, blend) if blend else Markers.of(display, plot)
    if lifted:
        markers = markers.only(~_selected(display))
    display = replace(display, view=display.view._replace(x=plot.x, y=plot.y))

    with saved(painter, smooth=True):
        with saved(painter, plot.rect):
            if blend or not covers_plot(display):  # at a high pixel ratio, a needless fill is slow
                painter.fillRect(plot.rect, QColor(theme.panel))
            if display.dataset.is_regression and not display.view.scores:
                _draw_fit(painter, display, plot, markers, blend)
            else:
                _draw_subject(painter, display, plot, markers, blend)
            draw_flipped(painter, display, markers)
            draw_selection(painter, display, markers)
            if captioned:
                _draw_captions(painter, display, plot)
            if labels := _point_labels(display, numbered):
                draw_labels(painter, display, plot.rect, markers, labels)
            if tagged and not learns_residuals(display):
                label_learner(painter, display, plot, markers)
            if display.spot is not None:
                _draw_crosshair(painter, display, plot.point(*display.spot))
        if lower:
            with saved(painter, lower.rect):
                below = _draw_residuals(painter, display, rect, lower, blend)
                if captioned:
                    _write_captions(painter, display, corner_captions(display, lower)[:1])
                if tagged and learns_residuals(display):
                    label_learner(painter, display, lower, below)
            residuals.draw_name(painter, display, lower)
            if blend and blend.progress < residuals.LANDING and residuals.is_joining(display, blend.start):
                residuals.draw_joining(painter, display, plot, lower, blend.progress / residuals.LANDING)
        if framed:
            _draw_surround(painter, display, plot, lower, rect)
    return markers


def _draw_fit(painter: QPainter, display: Display, plot: Plot, markers: Markers, blend: Blend | None) -> None:
    """A regression's points and curves. The ensemble waits for the step that is coming up to it."""
    start, share = blend or Blend(display.frame, 1.0)
    if residuals.is_joining(display, start):
        share = max(share - residuals.LANDING, 0) / (1 - residuals.LANDING)
    draw_with_points(
        painter, display, markers, lambda: draw_regression(painter, display, plot, markers, start, share)
    )


def _draw_residuals(
    painter: QPainter, display: Display, rect: QRectF, lower: Plot, blend: Blend | None
) -> Markers:
    markers = residuals.residual_markers(display, lower)
    start, progress = blend or Blend(display.frame, 1.0)
    if blend:
        earlier = replace(display, frame=start)
        ys = (residual_plot(earlier, rect) or lower).ys(residuals.on_show(earlier))
        markers = markers._replace(ys=blend.between(ys, markers.ys))
    residuals.draw_residuals(painter, display, lower, markers, start, progress)
    return markers


def _point_labels(display: Display, numbered: Sequence[int] | None) -> dict[int, str]:
    """The text beside each row's marker: its weight, or its number."""
    if display.layers.weight_values:
        return weight_labels(display)
    if numbered is None:
        if len(display.dataset) > MOST_POINTS:
            return {}
        numbered = range(len(display.dataset))
    return {row: str(row + 1) for row in numbered}


def moved_markers(display: Display, plot: Plot, markers: Markers, moved: Dataset) -> Markers:
    """Only the selected points, where `moved` has them."""
    old_xs, old_ys = display.view.axes.coordinates(display.dataset)
    xs, ys = display.view.axes.coordinates(moved)
    across, up = plot.xs(xs) - plot.xs(old_xs), plot.ys(ys) - plot.ys(old_ys)
    return Markers(markers.xs + across, markers.ys + up, markers.diameters, _selected(display))


def paint_moved(painter: QPainter, display: Display, plot: Plot, markers: Markers) -> None:
    """Draws the points being dragged, over a canvas that was painted without them."""
    with saved(painter):
        painter.setClipRect(plot.rect, Qt.ClipOperation.IntersectClip)
        draw_points(painter, display, markers, subject=display)
        draw_selection(painter, display, markers)


def _selected(display: Display) -> Bools:
    selected = np.zeros(len(display.dataset), dtype=bool)
    selected[display.selection] = True
    return selected


def _draw_surround(painter: QPainter, display: Display, plot: Plot, lower: Plot | None, rect: QRectF) -> None:
    """The axes, the strips and a comparison's title."""
    theme, (across, up) = display.theme, display.view.axes
    # Beside a strip, an axis's numbers would pass for the strip's own.
    inner = strips.uncovered(display, plot)

    def named(feature: int | None, axis: Interval, length: float) -> Ticks:
        if feature is None:
            return ()
        ticks = value_ticks(display.dataset, feature, axis, int(length / theme.em / 8))
        return ticks or grid.ticks(display, plot, feature)

    draw_border(painter, plot.rect, theme)
    draw_x_ticks(painter, lower or plot, theme, named(across, plot.x, plot.rect.width()), end=inner.right())
    if lower:
        draw_border(painter, lower.rect, theme)
        for each in (plot, lower):
            draw_y_ticks(painter, each, theme, low_plot_ticks(each, theme.em))
    elif display.view.scores and display.dataset.classes and not display.frame.combined:
        draw_y_ticks(painter, plot, theme, named=((0, "0"),))
    elif not display.on_a_line:
        draw_y_ticks(painter, plot, theme, named(up, plot.y, plot.rect.height()), end=inner.top())
    strips.draw_strips(painter, display, plot)
    if display.pinned:
        _draw_title(painter, display, QRectF(plot.rect.left(), rect.top(), plot.rect.width(), 1.4 * theme.em))


def low_plot_ticks(plot: Plot, em: float) -> Ticks:
    """Closer than usual, and never one number alone, which gives no scale."""
    ticks = ticks_for(plot.y, plot.rect.height() / em, 2.4)
    if len(ticks) > 1:
        return ticks
    finer = ticks_for(plot.y, 8, 1, along=False)
    zero = [tick for tick in finer[1:-1] if tick[0] == 0 and 0.3 < plot.y.fraction(0) < 0.7]
    return (*finer[:1], *zero, *finer[1:][-1:])


def _blended_markers(display: Display, rect: QRectF, plot: Plot, blend: Blend) -> Markers:
    """Markers change size, and in the Scores view they move too."""
    end, earlier = Markers.of(display, plot), replace(display, frame=blend.start)
    start = Markers.of(earlier, canvas_plot(earlier, rect) if display.view.scores else plot)
    xs, ys, sizes = map(blend.between, start[:3], end[:3])
    return Markers(xs, ys, sizes, end.shown)


def _draw_subject(
    painter: QPainter, display: Display, plot: Plot, markers: Markers, blend: Blend | None
) -> None:
    """The learner or the ensemble, with the points and its mistakes."""
    shown, opacity = _fading(display, blend)
    painter.setOpacity(opacity)
    regions = draw_background(painter, shown, plot)
    grid.draw_lines(painter, display, plot)
    painter.setOpacity(1.0)
    if display.on_a_line:
        draw_level(painter, plot.rect, plot.point(0, 0).y(), pen(display.theme.muted, 1, 0.6))
    line = partial(draw_line, painter, shown, plot, regions)
    draw_line_and_points(painter, display, markers, line, shown, opacity)


def _fading(display: Display, blend: Blend | None) -> tuple[Display, float]:
    """The display whose subject is drawn at this point of an animation, and its opacity.

    The old subject fades out before the new one fades in, so two are never on show at once.
    From one ensemble to the next nothing fades, so the picture is never behind the card.
    """
    if blend is None:
        return display, 1.0
    earlier = replace(display, frame=blend.start)
    if earlier.learner is display.learner:
        return display, 1.0
    if earlier.view.axes != display.view.axes:  # the old subject has no place on the new axis
        return display, blend.progress**2
    if blend.progress < _SWAP:
        return earlier, 1 - blend.progress / _SWAP
    return display, (blend.progress - _SWAP) / (1 - _SWAP)


def _draw_captions(painter: QPainter, display: Display, plot: Plot) -> None:
    captions = corner_captions(display, plot)
    if residuals.shown(display):  # the lower plot names the axis across
        captions = captions[1:]
    _write_captions(painter, display, captions)
    if not len(display.dataset) and not is_vector(painter):  # a page cannot be clicked
        text = _("Click anywhere to place a point")
        Writer(painter, display.theme).line(plot.rect, text, display.theme.muted, CENTRE, 1.4)


def _write_captions(painter: QPainter, display: Display, captions: list[tuple[str, QRectF]]) -> None:
    writer = Writer(painter, display.theme)
    for text, box in captions:
        if display.view.scores:  # its captions are long, and the threshold would strike them out
            draw_box(painter, box.adjusted(-2, 0, 2, 0), colour(display.theme.panel, 0.7), None, 3)
        writer.line(box, text)


def _draw_title(painter: QPainter, display: Display, rect: QRectF) -> None:
    """One side of a comparison: how it differs from the other, and how its subject is doing."""
    assert display.pinned is not None
    writer, frame = Writer(painter, display.theme), display.frame
    parts = [_("Round {t}", t=frame.t)]
    if frame.t < display.pinned.t:
        parts = [_("Ended at round {t}", t=frame.t)]
    if display.learner is None and frame.round:
        parts.append(_errors_of_side(frame, frame.round))
    elif frame.reached(Phase.MEASURE) and display.dataset.classes:
        wrong = int(display.wrong.sum())
        parts.append(
            ngettext("This learner gets {count} point wrong", "This learner gets {count} points wrong", wrong)
        )
    name, result = differences(display.document, display.pinned.run.document), " · ".join(parts)
    writer.line(rect, name, size=writer.fitting(name, rect.width(), 1.05, bold=True), bold=True)
    size = writer.fitting(result, rect.width(), 0.92)
    writer.line(rect.translated(0, rect.height()), result, display.theme.muted, size=size)


def _errors_of_side(frame: Frame, past: Round) -> str:
    """The training error alone would flatter the more flexible model."""
    run, unseen = frame.run, unseen_errors(frame)
    if unseen is None or run.sample.tested:
        return errors_text(run, past)
    text = _("Error: {unseen} on unseen rows, {train} training")
    if not run.classes:
        text = _("Mean squared error: {unseen} on unseen rows, {train} training")
    elif run.document.settings.balance:
        text = _("Error: {unseen} on unseen rows (balanced), {train} training")
    return text.format(
        unseen=error_text(run, unseen.errors[frame.t - 1]), train=error_text(run, past.train_error)
    )


def _draw_crosshair(painter: QPainter, display: Display, centre: QPointF) -> None:
    for stroke in (pen(display.theme.panel, 4.5), pen(display.theme.ink, 2)):  # a halo, to show on any colour
        painter.setPen(stroke)
        for direction in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
            painter.drawLine(centre + direction * 3, centre + direction * 1.1 * display.theme.em)
