"""A picture of classes has one subject, a learner or the ensemble: its shading and its lines."""

from typing import Protocol

from PySide6.QtGui import QPainter

from adaviz.core.learners.base import Learner
from adaviz.core.learners.stump import Stump
from adaviz.pictures.canvas.learners import draw_earlier, draw_learner
from adaviz.pictures.canvas.regions import (
    PLAIN_SHADE,
    Regions,
    boundary_pens,
    preview_pen,
    shade_learner,
    so_far_pen,
)
from adaviz.pictures.canvas.scores import ScoresSubject
from adaviz.pictures.drawing.plot import Plot
from adaviz.pictures.scene import Scene


class Subject(Protocol):
    def draw_background(self) -> None:
        """The shading and the faint lines."""

    def draw_line(self) -> None:
        """The strongest line."""


class LearnerSubject:
    def __init__(self, painter: QPainter, scene: Scene, plot: Plot, learner: Learner) -> None:
        self._painter, self._scene, self._plot, self._learner = painter, scene, plot, learner

    def draw_background(self) -> None:
        painter, scene, learner = self._painter, self._scene, self._learner
        # A stump on another feature would paint the slice one colour, and its right points would look wrong.
        off_axes = isinstance(learner, Stump) and learner.feature not in (None, *scene.view.axes.features)
        if scene.layers.regions != "off" and not off_axes:
            shade_learner(painter, scene, self._plot, learner)
        if scene.layers.boundary and scene.frame.combined and not scene.alone:
            Regions(painter, scene, self._plot, scene.frame.combined).outline(so_far_pen(scene.theme))

    def draw_line(self) -> None:
        if self._scene.layers.learner or self._scene.alone or self._scene.draft:
            draw_learner(self._painter, self._scene, self._plot, self._learner, strong=True)


class EnsembleSubject:
    def __init__(self, painter: QPainter, scene: Scene, plot: Plot) -> None:
        self._painter, self._scene, self._plot = painter, scene, plot
        shown = len(scene.run.rounds) if scene.preview else scene.frame.t
        self._regions = Regions(painter, scene, plot, shown) if shown else None

    def draw_background(self) -> None:
        painter, scene, layers = self._painter, self._scene, self._scene.layers
        if self._regions and layers.regions != "off":
            self._regions.fill(
                0.0 if scene.preview else None if layers.regions == "confidence" else PLAIN_SHADE
            )
        if layers.earlier and scene.frame.t > 1:
            draw_earlier(painter, scene, self._plot, scene.frame.t - 1)
        if layers.learner and scene.frame.round and scene.shows_newest:
            draw_learner(painter, scene, self._plot, scene.frame.round.learner, strong=False)

    def draw_line(self) -> None:
        scene = self._scene
        if self._regions and scene.layers.boundary:
            self._regions.outline(
                *[preview_pen(scene.theme)] if scene.preview else boundary_pens(scene.theme)
            )


def covers_plot(scene: Scene) -> bool:
    """Whether the ensemble's shading will leave no pixel of the plot bare."""
    ensemble = scene.learner is None and (scene.frame.t > 0 or scene.preview) and not scene.view.scores
    return ensemble and bool(scene.dataset.classes) and scene.layers.regions != "off"


def subject_of(painter: QPainter, scene: Scene, plot: Plot) -> Subject:
    if scene.view.scores:
        return ScoresSubject(painter, scene, plot)
    if scene.learner is None:
        return EnsembleSubject(painter, scene, plot)
    return LearnerSubject(painter, scene, plot, scene.learner)
