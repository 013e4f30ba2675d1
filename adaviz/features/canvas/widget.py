"""The canvas as a widget: mouse events in, a picture and the read-out beside the pointer out."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QRegion
from PySide6.QtWidgets import QSizePolicy

from adaviz.core.arrays import Floats
from adaviz.core.dataset import Dataset
from adaviz.core.learners.stump import Stump
from adaviz.core.run import Run
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import SMOOTH, draw_box, pen
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import colour
from adaviz.explain.readout import learner_answer, point_lines, spot_name, vote_lines
from adaviz.features.canvas.gestures import BRUSH_RADIUS, ERASER_RADIUS, Gesture, Press, gesture_for, panned
from adaviz.features.canvas.painting import (
    Blend,
    canvas_plot,
    moved_markers,
    paint_canvas,
    paint_moved,
    residual_plot,
)
from adaviz.features.canvas.points import Markers
from adaviz.features.canvas.residuals import residual_markers, residual_readout
from adaviz.features.canvas.strips import headroom, strip_readout, strip_rects
from adaviz.features.canvas.sweep import Sweep
from adaviz.features.canvas.weight_share import draw_weight_share
from adaviz.language import _
from adaviz.workspace.controls.views import Easing, PictureView
from adaviz.workspace.controls.wheel import Scroll, read_scroll
from adaviz.workspace.workspace import Workspace

_CURSORS = {"pan": Qt.CursorShape.OpenHandCursor, "inspect": Qt.CursorShape.ArrowCursor}
_SLOW_TO_PAINT = 10_000  # points, from which painting a display twice would be felt
_UNSEEN = {"training", "log_rounds"}  # the fields of a Display that the canvas does not draw
_NOTCH = 0.85  # by which one notch of a wheel zooms
_RADII = {"brush": BRUSH_RADIUS, "erase": ERASER_RADIUS}


def readout(display: Display, place: tuple[float, float], row: int | None) -> list[str]:
    """The lines of the read-out at a place. `row` is the point under the pointer, if there is one."""
    frame, learner = display.frame, display.learner
    if row is None and display.view.scores:  # a place here is not a whole point
        return []
    if row is None:
        point = display.point_at(*place)
        about = [spot_name(display.dataset, display.view, display.place(*place))]
    else:
        point, about = display.dataset.points[row : row + 1], point_lines(frame, row, display.view)
    off_plane = row is not None and display.is_slice
    if off_plane and frame.t:
        about.append(_("Judged on all its features, not on this slice"))
    vote = []
    if frame.combined:
        vote = vote_lines(frame, _outputs(display, point, off_plane or display.view.scores), display.cut)
    if learner is None:
        return [*vote, *about] if vote or row is not None else []
    answer = learner_answer(display.run, learner, point, wrong=row is not None and bool(display.wrong[row]))
    if display.draft is not None or display.alone or not vote:
        return [answer, *about]
    return [answer, *about, _("Before this round: {vote}", vote=vote[0])]


def _outputs(display: Display, point: Floats, off_plane: bool) -> Floats:
    """What each learner of the ensemble says there, in the order of the rounds."""
    t, axes = display.frame.combined, display.view.axes
    if off_plane or not display.plane.exact or display.run.algorithm.answers_per_class:
        return _predictions(display.run, t, tuple(point[0].tolist()))
    left, right, bottom, top, outputs, _alphas = display.plane.leaves(t).T
    x, y = point[0, axes.across], point[0, axes.up or 0]
    found: Floats = outputs[(left < x) & (x <= right) & (bottom < y) & (y <= top)]
    return found


@lru_cache(maxsize=1)  # the pointer moves many times over one point
def _predictions(run: Run, t: int, features: tuple[float, ...]) -> Floats:
    point = np.array([features])
    return np.array([past.learner.predict(point)[0] for past in run.rounds[:t]], dtype=float)


class Canvas(PictureView):
    """The main picture. In a comparison there are two, and the left one is `pinned`."""

    def __init__(self, workspace: Workspace, pinned: bool = False) -> None:
        super().__init__(workspace, _("Left canvas") if pinned else _("Canvas"))
        self._pinned = pinned
        self._gesture: Gesture | None = None
        self._easing = Easing(self)
        self.sweep = Sweep(self)
        self._image: QImage | None = None
        self._markers: Markers | None = None
        self._drawn: tuple[Display, float, QSize, bool, tuple[float | None, Stump | None]] | None = None
        self._catching_up = QTimer(self, singleShot=True)  # not from inside a change
        self._catching_up.timeout.connect(lambda: self._gesture and self._gesture.catch_up())
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 160)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus if pinned else Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    @property
    def display(self) -> Display:
        display = self.workspace.display
        return display.pinned_side() if self._pinned and display.pinned else display

    @property
    def area(self) -> QRectF:
        return super().area.adjusted(0, headroom(self.display), 0, 0)

    @property
    def plot(self) -> Plot:
        return canvas_plot(self.display, self.area)

    @property
    def moved(self) -> Dataset | None:
        """The dataset with the dragged points at their latest places, while training lags behind the drag."""
        gesture = self._gesture if self._gesture and not self._gesture.stale else None
        if gesture and gesture.waiting is not None:
            return gesture.waiting
        lagging = self.workspace.trainer.behind or (gesture and gesture.lagged)
        return self.workspace.document.dataset if lagging else None

    def refresh(self) -> None:
        self.update()
        if self._gesture and self._gesture.waiting is not None:
            self._catching_up.start()

    def forget_picture(self) -> None:
        self._drawn = None

    def paint_ground(self, painter: QPainter) -> None:
        """Nothing to do: the picture fills the widget."""

    def paint(self, painter: QPainter) -> None:
        self.paint_display(painter)
        if lifted := self._lifted():
            paint_moved(painter, self.display, self.plot, lifted)
        painter.setRenderHint(SMOOTH)
        if self.display.tries_alpha:
            draw_weight_share(painter, self.display, self.plot)
        if self._gesture:
            self._gesture.paint(painter)
        if self.pointer is not None and self._markers is not None:
            self._paint_pointer(painter, self.pointer, self._markers)

    def paint_display(self, painter: QPainter) -> None:
        """A display that is painted again, as under a moving pointer, is kept as an image."""
        ratio = self.devicePixelRatioF()
        lagging = self.moved is not None
        swept = self.sweep.display
        search = swept.traced, swept.draft
        wanted = self.workspace.display, self._easing.progress, self.size() * ratio, lagging, search
        drawn, self._drawn = self._drawn, wanted
        fresh = not drawn or drawn[1:] != wanted[1:] or bool(wanted[0].changes_since(drawn[0]) - _UNSEEN)
        if fresh:
            self._image = None
        # At a fractional scale the two ways could round differently, and the picture would shiver.
        if fresh and not lagging and ratio.is_integer() and len(self.display.dataset) < _SLOW_TO_PAINT:
            self._markers = self._render(painter)
        else:
            if self._image is None:
                self._image = QImage(wanted[2], QImage.Format.Format_RGB32)
                self._image.setDevicePixelRatio(ratio)
                with QPainter(self._image) as image_painter:
                    self._markers = self._render(image_painter)
            painter.drawImage(0, 0, self._image)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Qt sends the second press of a double click here too."""
        self._easing.stop()
        self.sweep.stop()
        self._finish(event.position())
        plot, lower = self.plot, self._residuals_at(event.position())
        markers = residual_markers(self.display, lower) if lower else Markers.of(self.display, plot)
        mouse = event.position(), event.button(), event.modifiers()
        press = Press(self.workspace, lower or plot, markers, self.sweep, *mouse, on_residuals=bool(lower))
        self._gesture = gesture_for(press)
        self.refresh()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before = self._lifted()
        if self._gesture is None:
            self._hover(event.position())
        elif not self._gesture.stale:
            self._gesture.move(event.position())
        if self._gesture and before and (after := self._lifted()):  # the rest of the picture stays
            self.update(before.bounds().united(after.bounds()))
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._gesture and event.button() == self._gesture.press.button:
            self._finish(event.position())
            self.pointer = None  # a read-out would cover what was just done

    def leaveEvent(self, event: QEvent) -> None:
        self.sweep.leave()
        super().leaveEvent(event)

    def _hover(self, position: QPointF) -> None:
        """Along a strip the candidate follows the pointer, with no need to press."""
        plot, feature = self.plot, None
        if self._markers is not None:
            feature = self.sweep.feature_at(plot, self._markers, position, or_line=False)
        if feature is None:
            self.sweep.leave()
        else:
            self.sweep.try_at(feature, plot.values(position))
        self.setCursor(self._cursor_at(position))

    def event(self, event: QEvent) -> bool:
        if scroll := read_scroll(event, _NOTCH):
            self._scroll(scroll)
            return True
        return super().event(event)

    def _scroll(self, scroll: Scroll) -> None:
        if self._gesture is None and not self.display.view.scores:  # the view never moves under a drag
            view, plot = self.display.view, self.plot
            across, up = plot.fractions(scroll.position)
            if not self.display.on_a_line:  # the plot may show more than the view
                across, up = view.x.fraction(plot.x.at(across)), view.y.fraction(plot.y.at(up))
            if self._residuals_at(scroll.position):
                up = 0.5
            view = view.zoomed(scroll.factor, across, up) if scroll.factor != 1 else view
            self.workspace.update(view=panned(view, plot, scroll.shift, self.display.on_a_line))

    def _residuals_at(self, position: QPointF) -> Plot | None:
        lower = residual_plot(self.display, self.area)
        if lower and lower.rect.contains(position):
            return lower
        return None

    def _lifted(self) -> Markers | None:
        """The markers being dragged, if they are drawn apart from the rest."""
        if (moved := self.moved) is None or self._markers is None or len(self._markers.xs) != len(moved):
            return None
        return moved_markers(self.display, self.plot, self._markers, moved)

    def _finish(self, position: QPointF) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and not gesture.stale:
            gesture.release(position)
        self.update()

    def _render(self, painter: QPainter) -> Markers:
        display, progress = self.sweep.display, self._easing.progress
        has_candidate = display.draft is not self.display.draft
        blend = None
        if progress < 1 and not has_candidate:
            blend = Blend(self._easing.frames[self._pinned], progress)
        painter.setClipRegion(QRegion(self.rect()) - QRegion(self.plot.rect.toRect().adjusted(1, 1, -1, -1)))
        painter.fillRect(self.rect(), colour(display.theme.window))
        painter.setClipping(False)
        return paint_canvas(
            painter, self.area, display, blend, tagged=not has_candidate, lifted=self.moved is not None
        )

    def _cursor_at(self, position: QPointF) -> Qt.CursorShape:
        tool, display = self.workspace.state.tool, self.display
        feature = None
        if tool == "stump" and display.draft is not None:
            feature = display.draft.feature
        elif self._markers is not None:
            feature = self.sweep.feature_at(self.plot, self._markers, position)
        if feature is not None:
            across = feature == display.view.axes.across
            return Qt.CursorShape.SplitHCursor if across else Qt.CursorShape.SplitVCursor
        if not self.plot.rect.contains(position) or not display.takes_points or self.workspace.only_points:
            return Qt.CursorShape.ArrowCursor
        if tool in ("point", "inspect") and self._markers and self._markers.under(position) is not None:
            return Qt.CursorShape.SizeAllCursor
        return _CURSORS.get(tool, Qt.CursorShape.CrossCursor)

    def _paint_pointer(self, painter: QPainter, position: QPointF, markers: Markers) -> None:
        theme, radius = self.display.theme, _RADII.get(self.workspace.state.tool)
        if self.workspace.only_points:
            return  # a read-out would cover what is being pointed at
        if radius and self.display.takes_points and self.plot.rect.contains(position):
            reach = QPointF(radius, radius)
            ring = QRectF(position - reach, position + reach)
            draw_box(painter, ring, colour(theme.ink, 0.06), pen(theme.ink, 1, 0.6), radius)
        elif self._gesture is None and (lines := self.readout(position, markers)):
            Writer(painter, theme).bubble(lines, position, self.area)

    def readout(self, position: QPointF, markers: Markers) -> list[str]:
        display, plot = self.sweep.display, self.plot
        if display.traced is not None and display.draft is not None:
            return []  # its tag has the numbers
        if lower := self._residuals_at(position):
            return residual_readout(display, lower, position)
        axes, place = display.view.axes, plot.values(position)
        for feature, rect in strip_rects(display, plot).items():
            if rect.contains(position) and markers.under(position) is None:
                return strip_readout(display, feature, place[feature != axes.across])
        if not plot.rect.contains(position) or display.draft is not None:
            return []
        guide = self.workspace.mode.guide
        if guide and guide.open and guide.staging.new_point:
            return []  # it would tell the F that is asked for
        return readout(display, place, markers.under(position))
