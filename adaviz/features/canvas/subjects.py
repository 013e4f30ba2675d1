"""A picture of classes has one subject, a learner or the ensemble: its shading and lines, on the plane or in the Scores view."""

from typing import Protocol

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.scores_view import first_split
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.theme import colour
from adaviz.explain.rules import output_class
from adaviz.features.canvas.learners import draw_earlier, draw_learner, learner_pen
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


class Subject(Protocol):
    def draw_background(self) -> None:
        """The shading and the faint lines."""

    def draw_line(self) -> None:
        """The strongest line."""


class LearnerSubject:
    """One learner on the plane, over a faint trace of the boundary so far."""

    def __init__(self, painter: QPainter, display: Display, plot: Plot, learner: Learner) -> None:
        self._painter, self._display, self._plot, self._learner = painter, display, plot, learner

    def draw_background(self) -> None:
        painter, display, learner = self._painter, self._display, self._learner
        # A stump on another feature would paint the slice one colour, and its right points would look wrong.
        off_axes = isinstance(learner, Stump) and learner.feature not in (None, *display.view.axes.features)
        if display.layers.regions != "off" and not off_axes:
            depth = PLAIN_SHADE
            if display.traced is not None and display.draft is not None:
                depth = 0.0  # a candidate's sides may swap several times a second, which must not flash
            shade_learner(painter, display, self._plot, learner, depth)
        if display.layers.boundary and display.frame.combined and not display.alone:
            Regions(painter, display, self._plot, display.frame.combined).outline(so_far_pen(display.theme))

    def draw_line(self) -> None:
        if self._display.layers.learner or self._display.alone or self._display.draft:
            draw_learner(self._painter, self._display, self._plot, self._learner, strong=True)


class EnsembleSubject:
    """The ensemble on the plane, with thin lines for its learners."""

    def __init__(self, painter: QPainter, display: Display, plot: Plot) -> None:
        self._painter, self._display, self._plot = painter, display, plot
        shown = len(display.run.rounds) if display.preview else display.frame.t
        self._regions = Regions(painter, display, plot, shown) if shown else None

    def draw_background(self) -> None:
        painter, display, layers = self._painter, self._display, self._display.layers
        if self._regions and layers.regions != "off":
            if display.preview:
                self._regions.fill(depth=0.0)
            elif layers.regions == "confidence":
                self._regions.fill(depth=None)
            else:
                self._regions.fill(depth=PLAIN_SHADE)
        if layers.earlier and display.frame.t > 1:
            draw_earlier(painter, display, self._plot, display.frame.t - 1)
        if layers.learner and display.frame.round and display.shows_newest:
            draw_learner(painter, display, self._plot, display.frame.round.learner, strong=False)

    def draw_line(self) -> None:
        display = self._display
        if not (self._regions and display.layers.boundary):
            return
        if display.preview:
            self._regions.outline(preview_pen(display.theme))
        else:
            self._regions.outline(*boundary_pens(display.theme))


class ScoresSubject:
    """Either subject in the Scores view, where the boundary is a level line."""

    def __init__(self, painter: QPainter, display: Display, plot: Plot) -> None:
        self._painter, self._display, self._plot = painter, display, plot

    def draw_background(self) -> None:
        display, layers = self._display, self._display.layers
        if display.learner is not None:
            if layers.regions != "off":
                shade_sides(self._painter, display, self._plot, display.learner)
            if layers.boundary and display.frame.combined:
                self._draw_cut(so_far_pen(display.theme))
        elif display.frame.round:
            if layers.regions != "off" and display.dataset.classes:
                self._shade_halves()
            if layers.learner:
                self._draw_split(display.frame.round.learner, strong=False)

    def draw_line(self) -> None:
        display = self._display
        if display.learner is not None:
            if display.layers.learner or display.alone:
                self._draw_split(display.learner, strong=True)
        elif display.frame.t and display.layers.boundary:
            self._draw_cut(*boundary_pens(display.theme))

    def _shade_halves(self) -> None:
        """By class for a score. A margin's halves are right and wrong, whatever the class."""
        theme, rect, cut = self._display.theme, self._plot.rect, self._plot.point(0, self._display.cut).y()
        upper, lower = QRectF(rect), QRectF(rect)
        upper.setBottom(cut)
        lower.setTop(cut)
        if len(self._display.dataset.classes) > 2:
            self._painter.fillRect(lower, colour(theme.mistake, 0.1))
            return
        for half, shade in zip((lower, upper), palette(theme, 2)[:, int(PLAIN_SHADE * SHADES)], strict=False):
            self._painter.fillRect(half, QColor(int(shade)))

    def _draw_cut(self, *strokes: QPen) -> None:
        rect, cut = self._plot.rect, self._plot.point(0, self._display.cut).y()
        for stroke in strokes:
            self._painter.setPen(stroke)
            self._painter.drawLine(QLineF(rect.left(), cut, rect.right(), cut))

    def _draw_split(self, learner: Learner, strong: bool) -> None:
        if isinstance(learner, Stump) and learner.feature is None:
            draw_learner(self._painter, self._display, self._plot, learner, strong)
        else:
            draw_first_split(self._painter, self._plot, learner, learner_pen(self._display.theme, strong))


def draw_first_split(painter: QPainter, plot: Plot, learner: Learner, stroke: QPen) -> None:
    """An upright line at the learner's first threshold, if it has one."""
    if split := first_split(learner):
        x = plot.point(split[1], 0).x()
        painter.setPen(stroke)
        painter.drawLine(QLineF(x, plot.rect.top(), x, plot.rect.bottom()))


def shade_sides(painter: QPainter, display: Display, plot: Plot, learner: Learner) -> None:
    """Shades a stump's two sides in the Scores view. Other learners depend on more than the one feature across."""
    if not (isinstance(learner, Stump) and display.dataset.classes):
        return
    rect = plot.rect
    shades = palette(display.theme, len(display.dataset.classes))[:, int(PLAIN_SHADE * (SHADES - 1))]
    x = rect.right() if learner.threshold is None else plot.point(learner.threshold, 0).x()
    edge = min(max(x, rect.left()), rect.right())
    for left, right, output in ((rect.left(), edge, learner.below), (edge, rect.right(), learner.above)):
        side = QRectF(QPointF(left, rect.top()), QPointF(right, rect.bottom()))
        painter.fillRect(side, QColor(int(shades[output_class(display.run, output)])))


def covers_plot(display: Display) -> bool:
    """Whether the ensemble's shading will leave no pixel of the plot bare."""
    if display.learner is not None or display.view.scores or display.layers.regions == "off":
        return False
    return bool(display.dataset.classes) and (display.frame.t > 0 or display.preview)


def subject_of(painter: QPainter, display: Display, plot: Plot) -> Subject:
    if display.view.scores:
        return ScoresSubject(painter, display, plot)
    if display.learner is None:
        return EnsembleSubject(painter, display, plot)
    return LearnerSubject(painter, display, plot, display.learner)
