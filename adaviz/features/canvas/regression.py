"""Regression on the canvas: the ensemble's curve among the data, and what joins it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter, QPen

from adaviz.core.arrays import Floats, saturating
from adaviz.core.frame import Frame, Phase
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import draw_curve, draw_segments, path_through, pen, pixel_scale, saved
from adaviz.drawing.theme import Theme, colour
from adaviz.features.canvas.learners import learner_pen
from adaviz.features.canvas.points import Markers, draw_points, shown_frame
from adaviz.features.canvas.regions import boundary_pens, preview_pen

STEP_OPACITY = 0.35  # of the band that stands for α h
_RESIDUALS = 2_000  # more lines than this would be a solid smear, and slow
_CROWD = 150  # points, from which they would bury a curve drawn under them


def curve_so_far_pen(theme: Theme) -> QPen:
    """The ensemble while the picture is about the learner. It must stand out from the grey residuals."""
    return pen(theme.ink, 2 * theme.scale, 0.7)


def learns_residuals(display: Display) -> bool:
    """Whether the learner is drawn in the plot of residuals."""
    return display.dataset.is_regression and display.run.algorithm.fits_residuals and not display.view.scores


def _columns(painter: QPainter, plot: Plot) -> int:
    return round(plot.rect.width() * pixel_scale(painter))


def ensemble_heights(painter: QPainter, display: Display, plot: Plot, t: int) -> Floats:
    """The prediction of t rounds at each pixel across."""
    return display.plane.heights(display.view, _columns(painter, plot), t)


def learner_heights(painter: QPainter, display: Display, plot: Plot, t: int) -> Floats:
    """The answer of round t's learner, or of a stump being tried in its place, at each pixel across."""
    learner = display.draft or display.run.rounds[t - 1].learner
    return learner.predict(display.plane.grid(display.view, _columns(painter, plot), 1))


def step_heights(painter: QPainter, display: Display, plot: Plot) -> tuple[Floats, Floats]:
    """In Combine: the ensemble before this round, and the step α h that has been added to it."""
    t = display.frame.t
    step = saturating(np.multiply, learner_heights(painter, display, plot, t), display.run.alphas[t - 1])
    return saturating(np.subtract, ensemble_heights(painter, display, plot, t), step), step


def draw_with_points(
    painter: QPainter, display: Display, markers: Markers, draw_curves: Callable[[], None]
) -> None:
    if len(display.dataset) > _CROWD:
        draw_points(painter, display, markers)
        draw_curves()
    else:
        draw_curves()
        draw_points(painter, display, markers)


def draw_regression(
    painter: QPainter, display: Display, plot: Plot, markers: Markers, start: Frame, share: float
) -> None:
    """The curves and residuals. In an animation the ensemble is `share` of the way from that of `start`."""
    layers, theme, frame = display.layers, display.theme, shown_frame(display)
    fits_residuals = display.run.algorithm.fits_residuals
    if display.preview and layers.boundary:
        heights = ensemble_heights(painter, display, plot, len(display.run.rounds))
        draw_steps(painter, plot, plot.ys(heights), preview_pen(theme))
    if frame.t and layers.mistakes and (share == 1 or start.combined == frame.combined):
        _draw_errors(painter, display, plot, markers, frame)
    if frame.t and layers.learner and display.learner is None:
        if not fits_residuals:
            heights = learner_heights(painter, display, plot, frame.t)
            draw_steps(painter, plot, plot.ys(heights), learner_pen(theme, strong=False))
        elif share > 0:  # until then it is on its way from the plot of residuals
            before, step = step_heights(painter, display, plot)
            fill_steps(painter, display, plot, plot.ys(before), plot.ys(saturating(np.add, before, step)))
    if layers.boundary and (fits_residuals or not display.alone):
        _draw_ensemble(painter, display, plot, start.combined, share)
    if display.learner is not None and not fits_residuals and (layers.learner or display.alone):
        heights = learner_heights(painter, display, plot, frame.t)
        draw_steps(painter, plot, plot.ys(heights), learner_pen(theme, strong=True))


def _draw_ensemble(painter: QPainter, display: Display, plot: Plot, start: int, share: float) -> None:
    combined = shown_frame(display).combined
    starts_at_mean = display.run.algorithm.baseline.any()  # then there is a curve before any round
    if not (combined or starts_at_mean):
        return
    ys = plot.ys(ensemble_heights(painter, display, plot, combined))
    if share < 1 and (start or display.run.algorithm.fits_residuals):
        ys = plot.ys(ensemble_heights(painter, display, plot, start)) * (1 - share) + ys * share
    if display.learner is not None or not combined:
        draw_steps(painter, plot, ys, curve_so_far_pen(display.theme))
        return
    edge, line = boundary_pens(display.theme)
    if not display.run.algorithm.fits_residuals:  # the pale edge would hide a small step
        draw_steps(painter, plot, ys, edge)
    draw_steps(painter, plot, ys, line)


def _draw_errors(painter: QPainter, display: Display, plot: Plot, markers: Markers, frame: Frame) -> None:
    """Red lines end on the strongest curve. Those that a learner is being fitted to are grey."""
    theme = display.theme
    if frame.phase is Phase.COMBINE:
        draw_residual_lines(painter, display, plot, markers, plot.ys(frame.scores), theme.mistake)
    elif display.run.algorithm.fits_residuals:
        if frame.phase is Phase.FIT:
            draw_residual_lines(painter, display, plot, markers, plot.ys(frame.scores), theme.muted)
    elif frame.phase is not Phase.FIT:
        draw_residual_lines(painter, display, plot, markers, plot.ys(frame.outputs), theme.mistake)


def draw_residual_lines(
    painter: QPainter, display: Display, plot: Plot, markers: Markers, ends: Floats, ink: str
) -> None:
    """From each training point up or down to its end, in pixels."""
    rows = np.flatnonzero(markers.shown & ~display.dataset.held_out)
    rows = rows[:: 1 + len(rows) // _RESIDUALS]
    ends = ends[rows].clip(plot.rect.top(), plot.rect.bottom())
    lines = np.column_stack([markers.xs[rows], markers.ys[rows], markers.xs[rows], ends])
    stroke = pen(ink, 1, 0.3)
    if len(rows) < 400:
        stroke = pen(ink, max(round(display.theme.scale), 1), 0.7)
    draw_segments(painter, lines, stroke)


def _corners(plot: Plot, ys: Floats) -> tuple[Floats, Floats]:
    """Of a step function through heights, in pixels, that are evenly spaced across the plot."""
    rect = plot.rect
    starts = np.flatnonzero(np.diff(ys, prepend=np.inf))
    edges = rect.left() + np.append(starts, len(ys)) * rect.width() / len(ys)
    levels = ys[starts].clip(rect.top() - 9, rect.bottom() + 9)
    return edges.repeat(2)[1:-1], levels.repeat(2)


def draw_steps(painter: QPainter, plot: Plot, ys: Floats, stroke: QPen) -> None:
    draw_curve(painter, *_corners(plot, ys), stroke)


def fill_steps(painter: QPainter, display: Display, plot: Plot, base: Floats, ys: Floats) -> None:
    """A violet band between two step functions."""
    outline = np.hstack([_corners(plot, base), np.fliplr(_corners(plot, ys))])
    with saved(painter, smooth=False):  # its edges are level or upright, and smoothing is slow
        painter.fillPath(path_through(*outline), colour(display.theme.learner, STEP_OPACITY))
