"""The subject of the Scores view: a threshold across, and the line where the score changes the answer."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from adaviz.core.learners.base import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.scores_view import first_split
from adaviz.explain.rules import output_class
from adaviz.pictures.canvas.learners import draw_learner, learner_pen
from adaviz.pictures.canvas.regions import PLAIN_SHADE, SHADES, boundary_pens, palette, so_far_pen
from adaviz.pictures.drawing.plot import Plot
from adaviz.pictures.scene import Scene
from adaviz.pictures.theme import colour


class ScoresSubject:
    def __init__(self, painter: QPainter, scene: Scene, plot: Plot) -> None:
        self._painter, self._scene, self._plot = painter, scene, plot

    def draw_background(self) -> None:
        scene, layers = self._scene, self._scene.layers
        if scene.learner is not None:
            if layers.regions != "off":
                shade_sides(self._painter, scene, self._plot, scene.learner)
            if layers.boundary and scene.frame.combined:
                self._draw_cut(so_far_pen(scene.theme))
        elif scene.frame.round:
            if layers.regions != "off" and scene.dataset.classes:
                self._shade_halves()
            if layers.learner:
                self._draw_split(scene.frame.round.learner, strong=False)

    def draw_line(self) -> None:
        scene = self._scene
        if scene.learner is not None:
            if scene.layers.learner or scene.alone:
                self._draw_split(scene.learner, strong=True)
        elif scene.frame.t and scene.layers.boundary:
            self._draw_cut(*boundary_pens(scene.theme))

    def _shade_halves(self) -> None:
        """By class for a score. A margin's halves are right and wrong, whatever the class."""
        theme, rect, cut = self._scene.theme, self._plot.rect, self._plot.point(0, self._scene.cut).y()
        upper, lower = QRectF(rect), QRectF(rect)
        upper.setBottom(cut)
        lower.setTop(cut)
        if len(self._scene.dataset.classes) > 2:
            self._painter.fillRect(lower, colour(theme.mistake, 0.1))
            return
        for half, shade in zip((lower, upper), palette(theme, 2)[:, int(PLAIN_SHADE * SHADES)], strict=False):
            self._painter.fillRect(half, QColor(int(shade)))

    def _draw_cut(self, *strokes: QPen) -> None:
        rect, cut = self._plot.rect, self._plot.point(0, self._scene.cut).y()
        for stroke in strokes:
            self._painter.setPen(stroke)
            self._painter.drawLine(QLineF(rect.left(), cut, rect.right(), cut))

    def _draw_split(self, learner: Learner, strong: bool) -> None:
        if isinstance(learner, Stump) and learner.feature is None:
            draw_learner(self._painter, self._scene, self._plot, learner, strong)
        else:
            draw_first_split(self._painter, self._plot, learner, learner_pen(self._scene.theme, strong))


def draw_first_split(painter: QPainter, plot: Plot, learner: Learner, stroke: QPen) -> None:
    if split := first_split(learner):
        x = plot.point(split[1], 0).x()
        painter.setPen(stroke)
        painter.drawLine(QLineF(x, plot.rect.top(), x, plot.rect.bottom()))


def shade_sides(
    painter: QPainter, scene: Scene, plot: Plot, learner: Learner, depth: float = PLAIN_SHADE
) -> None:
    """Only a stump's answer follows from the one feature across."""
    if not (isinstance(learner, Stump) and scene.dataset.classes):
        return
    shades, rect = palette(scene.theme, len(scene.dataset.classes))[:, int(depth * (SHADES - 1))], plot.rect
    x = rect.right() if learner.threshold is None else plot.point(learner.threshold, 0).x()
    edge = min(max(x, rect.left()), rect.right())
    for left, right, output in ((rect.left(), edge, learner.below), (edge, rect.right(), learner.above)):
        side = QRectF(QPointF(left, rect.top()), QPointF(right, rect.bottom()))
        painter.fillRect(side, QColor(int(shades[output_class(scene.run, output)])))
