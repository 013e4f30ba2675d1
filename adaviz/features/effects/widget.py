"""The Effects view as a widget: pages, the read-out, selecting a row and dragging its values."""

from functools import partial
from math import copysign

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton

from adaviz.drawing.primitives import SMOOTH
from adaviz.drawing.text import Writer
from adaviz.features.canvas.painting import Blend
from adaviz.features.effects.functions import marker_places
from adaviz.features.effects.layout import TITLE, ColumnPlot, PlotGrid, page_of
from adaviz.features.effects.painting import LINE, PAGER, divided, paint_effects
from adaviz.features.effects.readout import plot_readout, row_at
from adaviz.features.effects.what_if import SideInput, try_value
from adaviz.language import _
from adaviz.workspace.controls.views import Easing, PictureView
from adaviz.workspace.controls.widgets import button
from adaviz.workspace.workspace import Workspace

_NOTCH = 120  # of a wheel's angle
_GRIP = 0.7  # ems from the selected row's marker
_PAGE_KEYS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class EffectsView(PictureView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("Effects"))
        self.page = 0
        self._dataset = workspace.document.dataset
        self._easing, self._side = Easing(self), SideInput(self)
        self._side_lines: list[str] = []
        self._dragged: int | None = None  # the column whose value is being changed
        self._turned = 0  # by the wheel, since the last page
        self.back = self._pager("‹", _("Previous columns"), -1)
        self.onward = self._pager("›", _("More columns"), 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 160)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def _pager(self, text: str, name: str, pages: int) -> QToolButton:
        pager = button(text, partial(self.turn, pages))
        pager.setParent(self)
        pager.hide()
        pager.setAccessibleName(name)
        pager.setToolTip(name)
        pager.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # ↑ and ↓ do the same
        pager.setStyleSheet("QToolButton { padding: 0; }")
        return pager

    @property
    def rooms(self) -> tuple[QRectF, QRectF | None]:
        return divided(self.area, self.display.theme.em)

    @property
    def shown(self) -> tuple[PlotGrid, list[ColumnPlot]]:
        return page_of(self.display, self.rooms[0], self.page)

    def turn(self, pages: int) -> None:
        self.page = max(self.page + pages, 0)
        self.refresh()

    def refresh(self) -> None:
        self._side_lines = []
        if self.display.shows_effects:
            self._place_pagers()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _place_pagers(self) -> None:
        if self.display.dataset.features != self._dataset.features:
            self.page = 0
        self._dataset = self.display.dataset
        pages, room, em = self.shown[0].pages, self.rooms[0], self.display.theme.em
        self.page = min(self.page, pages - 1)
        if self.is_new(self.page, pages, room):
            place = QRectF(room.right() - PAGER * em, room.top(), LINE * em, LINE * em)
            for pager, is_enabled in ((self.back, self.page > 0), (self.onward, self.page < pages - 1)):
                pager.setGeometry(place.toRect().adjusted(1, 0, 0, 0))
                pager.setVisible(pages > 1)
                pager.setEnabled(is_enabled)
                place.translate(LINE * em, 0)

    def paint(self, painter: QPainter) -> None:
        display, progress = self.display, self._easing.progress
        if not display.shows_effects:  # the canvas is about to take its place
            return
        blend = Blend(self._easing.frames[0], progress) if progress < 1 else None
        paint_effects(painter, self.area, display, blend, self.page)
        if self.pointer is not None and (lines := self.readout(self.pointer)):
            painter.setRenderHint(SMOOTH)
            Writer(painter, display.theme).bubble(lines, self.pointer, self.area)

    def readout(self, position: QPointF) -> list[str]:
        if self.workspace.only_points or self._dragged is not None:
            return []  # it would cover what is being pointed at
        if plot := self._plot_at(position):
            return plot_readout(self.display, self.shown[0], plot, position)
        return self._side_lines

    def _plot_at(self, position: QPointF) -> ColumnPlot | None:
        """With its name."""
        title = TITLE * self.display.theme.em
        return next(
            (plot for plot in self.shown[1] if plot.rect.adjusted(0, -title, 0, 0).contains(position)), None
        )

    def _is_on_marker(self, plot: ColumnPlot, position: QPointF) -> bool:
        display, point = self.display, self.display.selected_point
        if point is None:
            return False
        (marker,) = marker_places(display, self.shown[0], [plot], point, display.frame).tolist()
        return (QPointF(*marker) - position).manhattanLength() <= _GRIP * display.theme.em

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self.workspace.only_points:
            return
        position, side = event.position(), self.rooms[1]
        plot = self._plot_at(position)
        if side and side.contains(position):
            if target := self._side.target_at(position, side):
                target.press()
        elif plot and self._is_on_marker(plot, position):
            self._dragged = plot.axis.index
        elif plot and (row := row_at(self.display, self.shown[0], plot, position)) is not None:
            self.workspace.select([row])
        elif len(self.display.selection):
            self.workspace.select([])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if dragged := next((plot for plot in self.shown[1] if plot.axis.index == self._dragged), None):
            try_value(self.workspace, dragged.axis.index, dragged.value_at(position))
        elif not self.workspace.only_points:
            self._hover(position)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged = self.pointer = None  # a read-out would cover what was just done
        self.update()

    def _hover(self, position: QPointF) -> None:
        plot, side = self._plot_at(position), self.rooms[1]
        target = self._side.target_at(position, side) if side else None
        self._side_lines = list(target.lines) if target else []
        if plot and self._is_on_marker(plot, position):
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        elif target or (plot and row_at(self.display, self.shown[0], plot, position) is not None):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.unsetCursor()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A trackpad sends small parts of a notch, and goes on after the fingers have left it."""
        if event.phase() != Qt.ScrollPhase.ScrollMomentum:
            self._turned += event.angleDelta().y()
        if abs(self._turned) >= _NOTCH:
            self.turn(-int(copysign(1, self._turned)))
            self._turned = 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        side = self.rooms[1]
        if event.key() in _PAGE_KEYS:
            self.turn(_PAGE_KEYS[event.key()])
        elif not (side and self._side.key(event, side)):
            super().keyPressEvent(event)
