"""Gradient boosting's second plot: the residuals, and the learner that is fitted to them."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.arrays import Floats, saturating
from adaviz.core.frame import Frame, Phase
from adaviz.core.interval import Interval
from adaviz.core.run import Run
from adaviz.core.view import View
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot, whole_pixels
from adaviz.drawing.primitives import CENTRE, draw_box, draw_curve, draw_level, pen, saved
from adaviz.drawing.text import Writer, kept_inside
from adaviz.drawing.theme import colour
from adaviz.explain.columns import residuals_around
from adaviz.explain.numbers import short, signed
from adaviz.explain.readout import point_lines
from adaviz.features.canvas.learners import learner_pen
from adaviz.features.canvas.points import Markers, draw_selection, shown_frame
from adaviz.features.canvas.regression import (
    draw_residual_lines,
    draw_steps,
    draw_with_points,
    fill_steps,
    learner_heights,
    step_heights,
)
from adaviz.language import _, isolated

LANDING = 0.8  # how far through Combine's animation the step reaches the ensemble
_SHARE = 0.42  # of the height
_GAP = 1.7  # ems between the plots, where the lower is named
_MARGIN = 1.2
_MOST_ZOOM = 16  # beyond it, a fit that is all but perfect would look poor
_RISE = 0.65  # of the step's way up, for which it keeps its shape


def shown(display: Display) -> bool:
    """In a comparison both sides have the plot if either needs it, so that their curves are on one scale."""
    if display.view.scores or not display.dataset.is_regression:
        return False
    return any(side.run.algorithm.fits_residuals for side in (display.frame, display.pinned) if side)


def divided(rect: QRectF, em: float) -> tuple[QRectF, QRectF]:
    """The room for the data, and under it that for the residuals."""
    lower = whole_pixels(rect.adjusted(0, (1 - _SHARE) * rect.height(), 0, 0))
    lower.moveBottom(rect.bottom())
    return whole_pixels(rect.adjusted(0, 0, 0, -lower.height() - _GAP * em)), lower


@lru_cache(maxsize=2)  # asked several times a frame
def _scale_and_zoom(frames: tuple[Frame, ...], view: View) -> tuple[Interval, int]:
    dataset = frames[0].dataset
    xs = dataset.points[:, view.axes.across]
    in_view = (view.x.low <= xs) & (xs <= view.x.high) & ~dataset.held_out
    held = np.concatenate([each[in_view] for frame in frames for each in residuals_around(frame)])
    first = max(_first_reach(frame.run.trained) for frame in frames)
    reach, zoom = np.abs(held).max(initial=0), 1
    while 0 < reach <= first / (2 * zoom) and zoom < _MOST_ZOOM:
        zoom *= 2
    ends = np.append(held, [-first / zoom, first / zoom])
    return Interval.covering(ends, 0).zoomed(_MARGIN), zoom


def scale(display: Display) -> tuple[Interval, int]:
    """The vertical axis, and how far it is zoomed in from that of the first residuals.

    It stays until those in view have halved, so they are seen to shrink and yet a late learner shows.
    """
    sides = (shown_frame(display), display.pinned)
    frames = tuple(frame for frame in sides if frame and frame.run.algorithm.fits_residuals)
    return _scale_and_zoom(frames, display.view)


@lru_cache(maxsize=2)
def _first_reach(run: Run) -> float:
    """A run that takes its first learner whole begins with y itself, which would dwarf all later residuals."""
    dataset, rows = run.document.dataset, run.document.dataset.training_rows
    t = int(run.document.settings.start == "learner" and bool(run.rounds))
    residuals = saturating(np.subtract, dataset.targets[rows], run.scores_at(dataset.points[rows], t))
    return float(np.abs(residuals).max(initial=0))


def on_show(display: Display) -> Floats:
    """Each row's residual."""
    frame = shown_frame(display)
    before, after = residuals_around(frame)
    if frame.reached(Phase.REWEIGHT):
        return after
    return before


def residual_markers(display: Display, plot: Plot) -> Markers:
    """Of the training points, which are all that the learner sees."""
    markers = Markers.of(display, plot)
    across = (markers.xs > plot.rect.left() - 20) & (markers.xs < plot.rect.right() + 20)
    predicts = display.run.algorithm.fits_residuals or display.frame.combined > 0
    return markers._replace(ys=plot.ys(on_show(display)), shown=across & ~display.dataset.held_out & predicts)


def residual_readout(display: Display, plot: Plot, position: QPointF) -> list[str]:
    """The lines beside the pointer: a point's residual, and what the learner answers there."""
    frame, row = shown_frame(display), residual_markers(display, plot).under(position)
    lines = []
    if row is None:
        point = display.point_at(*plot.values(position))
    else:
        point = display.dataset.points[row : row + 1]
        lines.append(_("Residual {value}", value=signed(on_show(display)[row])))
        lines.append(point_lines(frame, row, display.view)[0])
    if frame.round and frame.run.algorithm.fits_residuals:
        answer = float(frame.round.learner.predict(point)[0])
        lines.append(f"h = {signed(answer)}")
        if frame.reached(Phase.VOTE) and frame.round.alpha != 1:
            lines.append(f"{short(frame.round.alpha)} × h = {signed(frame.round.alpha * answer)}")
    return lines


def draw_residuals(
    painter: QPainter, display: Display, plot: Plot, markers: Markers, start: Frame, progress: float
) -> None:
    """In an animation the picture is `progress` of the way from that of `start`."""
    theme, frame = display.theme, shown_frame(display)
    has_learner = frame.t and frame.run.algorithm.fits_residuals and (display.layers.learner or display.alone)
    painter.fillRect(plot.rect, colour(theme.panel))
    draw_level(painter, plot.rect, plot.point(0, 0).y(), pen(theme.ink, 1, 0.5))

    def draw_curves() -> None:
        if frame.t and display.layers.mistakes:
            _draw_lines(painter, display, plot, markers, frame)
        if has_learner:
            _draw_learner(painter, display, plot, start, progress)

    draw_with_points(painter, display, markers, draw_curves)
    if has_learner and frame.phase is Phase.VOTE and _factor(frame) != 1:
        _draw_rate(painter, display, plot)
    draw_selection(painter, display, markers)


def draw_name(painter: QPainter, display: Display, plot: Plot) -> None:
    """Above the plot, where it hides no point."""
    writer, em = Writer(painter, display.theme), display.theme.em
    line = QRectF(
        plot.rect.left() + 0.5 * em, plot.rect.top() - 1.4 * em, plot.rect.width() - 0.5 * em, 1.4 * em
    )
    name = _("residual: {label} minus the prediction", label=isolated(display.dataset.target_name))
    _axis, zoom = scale(display)
    if zoom > 1:
        name = _("{name}, zoomed in {times} times", name=name, times=zoom)
    writer.line(line, name, size=writer.fitting(name, line.width()))


def _draw_lines(painter: QPainter, display: Display, plot: Plot, markers: Markers, frame: Frame) -> None:
    """Grey for what is to be fitted; red for what the learner, or in Combine the ensemble, gets wrong."""
    theme, ends = display.theme, plot.ys(np.zeros(len(display.dataset)))
    if frame.phase is Phase.COMBINE:
        draw_residual_lines(painter, display, plot, markers, ends, theme.mistake)
    elif not frame.run.algorithm.fits_residuals:
        return
    elif frame.phase is Phase.MEASURE:
        draw_residual_lines(painter, display, plot, markers, plot.ys(frame.outputs), theme.mistake)
    elif frame.phase is not Phase.VOTE:
        draw_residual_lines(painter, display, plot, markers, ends, theme.muted)


def _factor(frame: Frame) -> float:
    """What the learner on show is multiplied by."""
    if frame.round and frame.reached(Phase.VOTE):
        return frame.round.alpha
    return 1.0


def _draw_learner(painter: QPainter, display: Display, plot: Plot, start: Frame, progress: float) -> None:
    """Whole until Vote shrinks it to the step α h, a band that Combine carries up to the ensemble."""
    theme, frame = display.theme, shown_frame(display)
    heights, factor = learner_heights(painter, display, plot, frame.t), _factor(frame)
    zero, whole = plot.ys(np.zeros(len(heights))), plot.ys(heights)
    if frame.phase is Phase.COMBINE:
        if display.shows_newest:
            draw_steps(painter, plot, whole, learner_pen(theme, strong=False))
        return
    if start.t == frame.t:
        factor += (1 - progress) * (_factor(start) - factor)
    else:
        painter.setOpacity(progress)
    shrunk = zero + factor * (whole - zero)
    if frame.phase >= Phase.VOTE:
        fill_steps(painter, display, plot, zero, shrunk)
    if frame.phase is Phase.VOTE and factor != 1:
        draw_steps(painter, plot, whole, learner_pen(theme, strong=False))
    if frame.phase is not Phase.REWEIGHT:  # there the subject is the points, which move by the step
        draw_steps(painter, plot, shrunk, learner_pen(theme, strong=True))
    painter.setOpacity(1.0)


def _draw_rate(painter: QPainter, display: Display, plot: Plot) -> None:
    """The rate, and an arrow from the learner to its step, on the level where they differ most."""
    theme, em = display.theme, display.theme.em
    heights, rate = learner_heights(painter, display, plot, display.frame.t), _factor(display.frame)
    whole, shrunk = plot.ys(heights), plot.ys(saturating(np.multiply, heights, rate))
    gaps = np.abs(whole - shrunk)
    widest = np.flatnonzero(gaps == gaps.max())
    column = widest[len(widest) // 2]
    x = plot.rect.left() + (column + 0.5) / len(gaps) * plot.rect.width()
    tail, tip = np.clip([whole[column], shrunk[column]], plot.rect.top(), plot.rect.bottom())
    if abs(tip - tail) > em:
        back, stroke = np.sign(tail - tip) * 0.45 * em, pen(theme.learner, 2)
        tip += back / 2  # clear of the line that it points at
        draw_curve(painter, np.array([x, x]), np.array([tail, tip]), stroke)
        draw_curve(painter, x + back * np.array([-0.7, 0, 0.7]), tip + back * np.array([1, 0, 1]), stroke)
    writer, text = Writer(painter, theme), f"× {short(rate)}"
    box, zero = QRectF(0, 0, writer.width(text, bold=True) + 0.6 * em, 1.4 * em), plot.point(0, 0).y()
    box.moveCenter(QPointF(x, zero + np.copysign(em, zero - tail)))  # across zero, where few points are
    box = kept_inside(box, plot.rect)
    draw_box(painter, box, colour(theme.panel, 0.9), None, 3)
    writer.line(box, text, theme.learner, CENTRE, bold=True)


def is_joining(display: Display, start: Frame) -> bool:
    """Whether a step from `start` is this round's Combine. Whole rounds come too quickly to show the way up."""
    frame = display.frame
    adds = frame.run.algorithm.fits_residuals and display.layers.learner and display.learner is None
    return adds and start.t == frame.t and start.combined < frame.combined


def draw_joining(painter: QPainter, display: Display, upper: Plot, lower: Plot, share: float) -> None:
    """The step α h, `share` of the way from the residuals' zero to the curve that it is added to."""
    before, step = step_heights(painter, display, upper)
    curve, zero = upper.ys(before), lower.point(0, 0).y()
    # It rises in one piece to the curve's mean height, and only then bends to lie along the curve.
    risen, bent = min(share / _RISE, 1.0), max(share - _RISE, 0) / (1 - _RISE)
    level = curve.clip(upper.rect.top(), upper.rect.bottom()).mean()
    base = zero + risen * (level - zero) + bent * (curve - level)
    below, above = lower.ys(step) - zero, upper.ys(saturating(np.add, before, step)) - curve
    ys = base + below + risen * (above - below)
    both = upper._replace(rect=upper.rect.united(lower.rect))
    with saved(painter, both.rect):
        fill_steps(painter, display, both, base, ys)
        draw_steps(painter, both, ys, learner_pen(display.theme, strong=True))
