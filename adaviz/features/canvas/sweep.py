"""Fit shows its search: a candidate stump sweeps across each feature, by itself or under the pointer."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QVariantAnimation

from adaviz.core.learners.stump import Stump
from adaviz.core.run import Run
from adaviz.core.search import candidate_stump
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.features.canvas.learners import stump_line
from adaviz.features.canvas.points import Markers
from adaviz.features.canvas.strips import candidates, nearest_candidate, strip_rects
from adaviz.language import _
from adaviz.workspace.controls.views import PictureView
from adaviz.workspace.playback import SETTLING, sweep_seconds
from adaviz.workspace.workspace import Workspace

_GRIP = 6  # pixels to each side of the line
_INPUTS = (
    QEvent.Type.ShortcutOverride,
    QEvent.Type.KeyPress,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.Wheel,
)
_task = lru_cache(maxsize=2)(Run.task)  # one for each side of a comparison


def shows_search(workspace: Workspace, display: Display) -> bool:
    """Not while a question waits, since the curve may hold its answer."""
    guide = workspace.mode.guide
    return display.has_search and not (guide and guide.guarded)


def hint(workspace: Workspace) -> str | None:
    """For the message bar."""
    if not shows_search(workspace, workspace.display):
        return None
    if workspace.state.playing:
        if not sweep_seconds(workspace.display, workspace.state):
            return None  # it would come and go too quickly to read
        return _("Fit tries one cut after another, and keeps the one where the curve is lowest.")
    if workspace.display.dataset.is_regression:
        return _("Could another cut do better? Move the pointer along the curve at the top.")
    return _("Could another cut do better? Drag the violet line, or move the pointer along a curve.")


class Sweep(QVariantAnimation):
    """One canvas's candidate. Trying it changes nothing, so the workspace never hears of it."""

    def __init__(self, canvas: PictureView) -> None:
        super().__init__(canvas)
        self._canvas, self._workspace = canvas, canvas.workspace
        self._by_hand: Stump | None = None
        self._last: tuple[object, Display] | None = None
        self.setStartValue(0.0)
        self.valueChanged.connect(canvas.refresh)
        self.stateChanged.connect(self._watch_input)
        self._workspace.changed.connect(self.end)
        self._workspace.stepped.connect(self._begin)

    @property
    def running(self) -> bool:
        return self.state() == self.State.Running

    @property
    def display(self) -> Display:
        """The canvas's display with the search on it, where there is one to show."""
        display = self._canvas.display
        if not shows_search(self._workspace, display):
            return display
        traced, candidate = float(len(display.view.axes.features)), display.draft or self._by_hand
        if self.running:
            traced = float(self.currentValue())
            candidate = _on_the_way(display, traced)
        key = self._workspace.display, traced, candidate
        if self._last is None or self._last[0] != key:  # the same object again spares a repaint
            self._last = key, replace(display, traced=traced, draft=candidate)
        return self._last[1]

    def end(self) -> None:
        """Back to the stump that won."""
        self.stop()
        self._by_hand = None

    def feature_at(self, plot: Plot, markers: Markers, position: QPointF, or_line: bool = True) -> int | None:
        """The feature that can be swept from there: on its strip, or on the winner's line. A point comes first."""
        display, state = self.display, self._workspace.state
        if display.traced is None or state.draft is not None or markers.under(position) is not None:
            return None
        for feature, rect in strip_rects(display, plot).items():
            if rect.contains(position):
                return feature
        winner = self._canvas.display.learner
        if not (or_line and state.tool in ("point", "inspect") and isinstance(winner, Stump)):
            return None
        line = stump_line(display, plot, winner)
        if line is None or display.dataset.is_regression:  # there the stump is a step, with no such line
            return None
        grip = QRectF(line.p1(), line.p2()).normalized().adjusted(-_GRIP, -_GRIP, _GRIP, _GRIP)
        return winner.feature if grip.contains(position) else None

    def try_at(self, feature: int, place: tuple[float, float]) -> None:
        """Shows the candidate on that feature that is nearest to a place on the canvas."""
        display = self._canvas.display
        self.stop()
        self._by_hand = _nearest(display, feature, place[feature != display.view.axes.across])

    def leave(self) -> None:
        self._by_hand = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUTS:
            self.stop()
        return False

    def _begin(self) -> None:
        display = self._canvas.display
        seconds = sweep_seconds(display, self._workspace.state)
        if seconds and self._canvas.isVisible() and shows_search(self._workspace, display):
            self.setEndValue(len(display.view.axes.features) + SETTLING)
            self.setDuration(round(1000 * seconds))
            self.start()

    def _watch_input(self) -> None:
        """Even a key or a click that changes nothing ends the sweep."""
        if window := self._canvas.window().windowHandle():
            if self.running:
                window.installEventFilter(self)
            else:
                window.removeEventFilter(self)
        self._canvas.update()


def _on_the_way(display: Display, traced: float) -> Stump | None:
    """Across each feature in view from its lowest threshold to its highest, and then back to the winner."""
    features, winner = display.view.axes.features, display.learner
    assert isinstance(winner, Stump)
    if traced < len(features):
        feature = features[int(traced)]
        low, high = _ends(display, feature)
        share = traced % 1
        return _nearest(display, feature, (1 - share) * low + share * high)
    if winner.feature is None or winner.threshold is None or winner.feature not in features:
        return None
    left = (1 - (traced - len(features)) / SETTLING) ** 3  # of the way back: it slows as it arrives
    high = _ends(display, winner.feature)[1]
    return _nearest(display, winner.feature, (1 - left) * winner.threshold + left * high)


def _ends(display: Display, feature: int) -> tuple[float, float]:
    """The lowest and the highest threshold, kept within the view."""
    axis = display.view.x if feature == display.view.axes.across else display.view.y
    thresholds, _costs = candidates(display).get(feature, (np.array(axis), None))
    low, high = thresholds[[0, -1]].clip(axis.low, axis.high).tolist()
    return low, high


def _nearest(display: Display, feature: int, value: float) -> Stump | None:
    """Only a threshold that the search does try. None for a feature that has none."""
    if feature not in candidates(display):
        return None
    threshold, _cost = nearest_candidate(display, feature, value)
    return candidate_stump(display.run, _task(display.run.trained, display.frame.t), feature, threshold)
