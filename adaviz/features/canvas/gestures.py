"""One small class for each thing a press, drag and release can do. A gesture is one undo step."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from adaviz.core.arrays import Floats
from adaviz.core.dataset import Dataset
from adaviz.core.view import View
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import DASHED, draw_box, pen
from adaviz.drawing.theme import colour
from adaviz.features.canvas.points import Markers
from adaviz.features.canvas.strips import strip_rects
from adaviz.features.canvas.sweep import Sweep
from adaviz.language import _
from adaviz.workspace.own_stump import move_draft
from adaviz.workspace.workspace import Workspace

DRAG_PIXELS = 6  # less than this is a shaky click
BRUSH_RADIUS, ERASER_RADIUS = 26, 15
_SPRAY_SPACING = 9


class Press(NamedTuple):
    workspace: Workspace
    plot: Plot
    markers: Markers
    sweep: Sweep
    position: QPointF
    button: Qt.MouseButton
    modifiers: Qt.KeyboardModifier
    on_residuals: bool

    @property
    def takes_points(self) -> bool:
        """A residual follows from the model, so in their plot points are selected but never placed or moved."""
        return self.workspace.display.takes_points and not self.on_residuals

    @property
    def label(self) -> int:
        """The chosen class, or with the right button the other one."""
        chosen, count = self.workspace.state.paint_class, len(self.workspace.document.dataset.classes)
        return (chosen + 1) % max(count, 1) if self.button == Qt.MouseButton.RightButton else chosen


class Gesture:
    def __init__(self, press: Press) -> None:
        self.press, self.workspace = press, press.workspace
        self._document = press.workspace.document
        self._step = object()  # names this gesture's undo step without keeping its arrays alive
        self.waiting: Dataset | None = None  # moved points that training has not been given yet
        self.lagged = False  # whether training fell behind its last move, as it will behind the next
        self.start()

    @property
    def stale(self) -> bool:
        """Whether something else, such as undo, has changed the points during the gesture."""
        return self.workspace.document is not self._document

    def start(self) -> None:
        pass

    def move(self, position: QPointF) -> None:
        pass

    def release(self, position: QPointF) -> None:
        pass

    def paint(self, painter: QPainter) -> None:
        pass

    def catch_up(self) -> None:
        """Trains on the dragged points, but only once the last run has reached the round on show.

        Restarting at every move would mean that a long drag never shows a result.
        """
        if self.waiting is not None and not (self.stale or self.workspace.trainer.behind):
            self._edit(self.waiting, dragged=True)

    def _edit(self, dataset: Dataset, dragged: bool = False) -> None:
        self.waiting = None
        self.workspace.edit_points(dataset, self._step, dragged)
        self.lagged = self.workspace.trainer.behind
        self._document = self.workspace.document

    def _keep_in_view(self, xs: Floats, ys: Floats) -> None:
        """A point put in the plot's margins would be lost when the canvas changes shape, so the view takes them in."""
        view, plot = self.workspace.state.view, self.press.plot
        outside = any(
            ((values < axis.low) | (values > axis.high)).any()
            for values, axis in ((xs, view.x), (ys, view.y))
        )
        if outside and view.axes.up is not None:
            self.workspace.update(view=view._replace(x=plot.x, y=plot.y))

    def _add(self, positions: list[QPointF]) -> None:
        display, plot = self.workspace.display, self.press.plot
        inside = [plot.values(position) for position in positions if plot.rect.contains(position)]
        if inside:
            xs, ys = np.array(inside).T
            self._keep_in_view(xs, ys)
            dataset = self.workspace.document.dataset
            self._edit(display.view.axes.added(dataset, xs, ys, display.anchor, self.press.label))

    def _is_drag(self, position: QPointF) -> bool:
        return QLineF(self.press.position, position).length() > DRAG_PIXELS


class Place(Gesture):
    """Adds a point on the press itself, so that neither a wobble nor a long hold can lose the click."""

    def start(self) -> None:
        self._add([self.press.position])
        display = self.workspace.display
        if len(display.dataset.features) > len(display.view.axes.features):
            text = _("The new point's other features are made up, from typical values.")
            self.workspace.update(notice=self.workspace.undo_notice(text))


class Drag(Gesture):
    """Selects a point, and moves the selected ones where they can be moved."""

    def start(self) -> None:
        display = self.workspace.display
        row = self.press.markers.under(self.press.position)
        assert row is not None  # a drag starts only on a marker
        self._row = row
        self._toggling = bool(self.press.modifiers & Qt.KeyboardModifier.ControlModifier)
        if self._toggling:
            self.workspace.select(np.setxor1d(display.selection, np.array([self._row])))
        elif self._row not in display.selection:
            self.workspace.select([self._row])
        self._dataset, self._rows = self.workspace.document.dataset, self.workspace.state.selection
        self._dragging = False

    def move(self, position: QPointF) -> None:
        self._dragging = self._dragging or (self.press.takes_points and self._is_drag(position))
        if self._dragging and len(self._rows):
            plot, axes = self.press.plot, self.workspace.state.view.axes
            across, up = np.clip(plot.fractions(position), 0, 1) - plot.fractions(self.press.position)
            xs, ys = (values[self._rows] for values in axes.coordinates(self._dataset))
            xs, ys = plot.x.nudged(xs, float(across)), plot.y.nudged(ys, float(up))
            self._keep_in_view(xs, ys)
            self.waiting = axes.moved(self._dataset, self._rows, xs, ys)
            self.catch_up()

    def release(self, position: QPointF) -> None:
        if self.waiting is not None:
            self._edit(self.waiting, dragged=True)
        elif not (self._dragging or self._toggling):
            self.workspace.select([self._row])


class Spray(Gesture):
    """The brush: adds points around the pointer as it moves."""

    def start(self) -> None:
        self._random = np.random.default_rng(len(self._document.dataset))
        self._last = self.press.position
        self._spray([self._last] * 5)

    def move(self, position: QPointF) -> None:
        stroke = QLineF(self._last, position)
        if count := int(stroke.length() // _SPRAY_SPACING):
            self._last = position
            self._spray([stroke.pointAt((n + 1) / count) for n in range(count)])

    def _spray(self, centres: list[QPointF]) -> None:
        offsets = self._random.normal(0, BRUSH_RADIUS / 2.2, (len(centres), 2)).tolist()
        self._add([centre + QPointF(*offset) for centre, offset in zip(centres, offsets, strict=True)])


class Erase(Gesture):
    def start(self) -> None:
        self._last = self.press.position
        self.move(self._last)

    def move(self, position: QPointF) -> None:
        display = self.workspace.display
        rows = Markers.of(display, self.press.plot).near(self._last, position, ERASER_RADIUS)
        self._last = position
        if len(rows):
            self._edit(self.workspace.document.dataset.without(rows))


class Inspect(Gesture):
    """A click picks an empty spot; a drag selects everything in a box."""

    def start(self) -> None:
        self._box: QRectF | None = None

    def move(self, position: QPointF) -> None:
        if self._box is not None or self._is_drag(position):
            self._box = QRectF(self.press.position, position).normalized()

    def release(self, position: QPointF) -> None:
        if self._box is None:
            self.workspace.select([])
            if self.press.takes_points:
                self.workspace.update(spot=self.press.plot.values(self.press.position))
                self.workspace.prefer(page="story", details=True)
        else:
            self.workspace.select(self.press.markers.inside(self._box))

    def paint(self, painter: QPainter) -> None:
        if self._box is not None:
            ink = self.workspace.state.theme.ink
            draw_box(painter, self._box, colour(ink, 0.07), pen(ink, 1, style=DASHED), 0)


class Pan(Gesture):
    def start(self) -> None:
        self._view = self.workspace.state.view

    def move(self, position: QPointF) -> None:
        shift = position - self.press.position
        only_across = self.workspace.display.on_a_line or self.press.on_residuals
        self.workspace.update(view=panned(self._view, self.press.plot, shift, only_across))


def panned(view: View, plot: Plot, shift: QPointF, only_across: bool) -> View:
    """With the picture moved by that many pixels. The plot may show more than the view."""
    if shift.isNull():
        return view
    across = -shift.x() / plot.rect.width() * (plot.x.half / view.x.half)
    if only_across:
        return view.shifted(across, 0)
    return view.shifted(across, shift.y() / plot.rect.height() * (plot.y.half / view.y.half))


class Threshold(Gesture):
    """Moves the user's stump. A press in a strip turns it to that strip's feature."""

    def start(self) -> None:
        strips = strip_rects(self.press.sweep.display, self.press.plot)
        self._feature = next((f for f, rect in strips.items() if rect.contains(self.press.position)), None)
        self.move(self.press.position)

    def move(self, position: QPointF) -> None:
        move_draft(self.workspace, self.press.plot.values(position), self._feature)


class TryCut(Gesture):
    """Sweeps Fit's candidate by hand. When it is let go, the winner is back."""

    def __init__(self, press: Press, feature: int) -> None:
        super().__init__(press)
        self._feature = feature
        if self.workspace.state.playing:
            self.workspace.pause()
        self.move(press.position)

    def move(self, position: QPointF) -> None:
        self.press.sweep.try_at(self._feature, self.press.plot.values(position))

    def release(self, position: QPointF) -> None:
        self.press.sweep.leave()


def gesture_for(press: Press) -> Gesture | None:
    """The gesture that a press starts, by the tool, the button and what lies under it."""
    tool, left = press.workspace.state.tool, press.button == Qt.MouseButton.LeftButton
    feature = press.sweep.feature_at(press.plot, press.markers, press.position)
    if left and feature is not None and not press.on_residuals:
        return TryCut(press, feature)
    if press.workspace.only_points and press.button != Qt.MouseButton.MiddleButton:
        return None
    if tool == "stump" and left:
        return Threshold(press)
    if not press.plot.rect.contains(press.position):
        return None
    panning = tool == "pan" or press.button == Qt.MouseButton.MiddleButton
    if panning and not press.workspace.state.view.scores:
        return Pan(press)
    if not press.takes_points:
        if left and press.markers.under(press.position) is not None:
            return Drag(press)
        return Inspect(press) if left else None
    if not left and press.button != Qt.MouseButton.RightButton:
        return None
    if tool in ("brush", "erase"):
        return Spray(press) if tool == "brush" else Erase(press)
    if not left or press.modifiers & Qt.KeyboardModifier.ShiftModifier:
        return Place(press)
    if press.markers.under(press.position) is not None:
        return Drag(press)
    return Inspect(press) if tool == "inspect" else Place(press)
