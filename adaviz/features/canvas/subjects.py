"""A picture of classes has one subject, a learner or the ensemble: its shading and lines, on the plane or in the Scores view."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import draw_level
from adaviz.drawing.theme import colour
from adaviz.explain.rules import output_class
from adaviz.features.canvas.learners import draw_earlier, draw_learner
from adaviz.features.canvas.regions import (
    PLAIN_SHADE,
    SHADES,
    Regions,
    boundary_pens,
    palette,
    preview_pen,
    shade_learner,
    so_far_pen,
)


def draw_background(painter: QPainter, display: Display, plot: Plot) -> Regions | None:
    """The shading and the faint lines. Returns the ensemble's regions, if it is they that are shaded."""
    if display.view.scores:
        _draw_behind_scores(painter, display, plot)
    elif display.learner is not None:
        _draw_behind_learner(painter, display, plot, display.learner)
    elif shown := len(display.run.rounds) if display.preview else display.frame.t:
        regions = Regions(painter, display, plot, shown)
        _draw_behind_ensemble(painter, display, plot, regions)
        return regions
    return None


def draw_line(painter: QPainter, display: Display, plot: Plot, regions: Regions | None) -> None:
    """The strongest line: the learner's, or the ensemble's boundary. In the Scores view that is level."""
    layers, theme = display.layers, display.theme
    if display.learner is not None:
        if layers.learner or display.alone or display.draft:
            draw_learner(painter, display, plot, display.learner, strong=True)
    elif layers.boundary and regions:
        regions.outline(*([preview_pen(theme)] if display.preview else boundary_pens(theme)))
    elif layers.boundary and display.frame.t:
        for stroke in boundary_pens(theme):
            draw_level(painter, plot.rect, plot.point(0, display.cut).y(), stroke)


def _draw_behind_learner(painter: QPainter, display: Display, plot: Plot, learner: Learner) -> None:
    """Its answers, and a faint trace of the boundary so far."""
    # A stump on another feature would paint the slice one colour, and its right points would look wrong.
    off_axes = isinstance(learner, Stump) and learner.feature not in (None, *display.view.axes.features)
    if display.layers.regions != "off" and not off_axes:
        depth = PLAIN_SHADE
        if display.traced is not None and display.draft is not None:
            depth = 0.0  # a candidate's sides may swap several times a second, which must not flash
        shade_learner(painter, display, plot, learner, depth)
    if display.layers.boundary and display.frame.combined and not display.alone:
        Regions(painter, display, plot, display.frame.combined).outline(so_far_pen(display.theme))


def _draw_behind_ensemble(painter: QPainter, display: Display, plot: Plot, regions: Regions) -> None:
    """Its answers, and thin lines for its learners."""
    layers = display.layers
    if layers.regions != "off":
        depth = None if layers.regions == "confidence" else PLAIN_SHADE
        regions.fill(0.0 if display.preview else depth)
    if layers.earlier and display.frame.t > 1:
        draw_earlier(painter, display, plot, display.frame.t - 1)
    if layers.learner and display.frame.round and display.shows_newest:
        draw_learner(painter, display, plot, display.frame.round.learner, strong=False)


def _draw_behind_scores(painter: QPainter, display: Display, plot: Plot) -> None:
    """Of learners, only a stump is shaded here. Others depend on more than the one feature across."""
    layers, cut = display.layers, plot.point(0, display.cut).y()
    is_shaded = layers.regions != "off" and display.dataset.classes
    if display.learner is not None:
        if is_shaded and isinstance(display.learner, Stump):
            _shade_sides(painter, display, plot, display.learner)
        if layers.boundary and display.frame.combined:
            draw_level(painter, plot.rect, cut, so_far_pen(display.theme))
    elif display.frame.round:
        if is_shaded:
            _shade_halves(painter, display, plot.rect, cut)
        if layers.learner:
            draw_learner(painter, display, plot, display.frame.round.learner, strong=False)


def _shade_halves(painter: QPainter, display: Display, rect: QRectF, cut: float) -> None:
    """By class for a score. A margin's halves are right and wrong, whatever the class."""
    theme, upper, lower = display.theme, QRectF(rect), QRectF(rect)
    upper.setBottom(cut)
    lower.setTop(cut)
    if len(display.dataset.classes) > 2:
        painter.fillRect(lower, colour(theme.mistake, 0.1))
        return
    for half, shade in zip((lower, upper), palette(theme, 2)[:, int(PLAIN_SHADE * SHADES)], strict=False):
        painter.fillRect(half, QColor(int(shade)))


def _shade_sides(painter: QPainter, display: Display, plot: Plot, stump: Stump) -> None:
    rect = plot.rect
    shades = palette(display.theme, len(display.dataset.classes))[:, int(PLAIN_SHADE * (SHADES - 1))]
    x = rect.right() if stump.threshold is None else plot.point(stump.threshold, 0).x()
    edge = min(max(x, rect.left()), rect.right())
    for left, right, output in ((rect.left(), edge, stump.below), (edge, rect.right(), stump.above)):
        side = QRectF(QPointF(left, rect.top()), QPointF(right, rect.bottom()))
        painter.fillRect(side, QColor(int(shades[output_class(display.run, output)])))


def covers_plot(display: Display) -> bool:
    """Whether the ensemble's shading will leave no pixel of the plot bare."""
    if display.learner is not None or display.view.scores or display.layers.regions == "off":
        return False
    return bool(display.dataset.classes) and (display.frame.t > 0 or display.preview)
