"""A chart as a panel."""

from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolTip

from adaviz.core.frame import Cursor
from adaviz.gui.controls.views import PictureView
from adaviz.gui.controls.widgets import plain_tip
from adaviz.gui.workspace.player import Player
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import _
from adaviz.pictures.charts import pages
from adaviz.pictures.charts.figures import Chart
from adaviz.pictures.drawing.primitives import SMOOTH
from adaviz.pictures.drawing.text import Writer


class ChartView(PictureView):
    """Hovering reads a curve. Dragging scrubs a chart by round, and moves the handle of the α chart."""

    def __init__(self, workspace: Workspace, player: Player, key: str) -> None:
        self._page = page = pages.PAGES[key]
        super().__init__(workspace, _(page.title))
        self._player, self._has_handle = player, key == "alpha"
        self.on_card = key != "errors"
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self._has_handle else Qt.FocusPolicy.NoFocus)
        self._held: tuple[Chart, QRectF] | None = None
        self.setToolTip(plain_tip(_(page.meaning)))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def area(self) -> QRectF:
        """In a tall window a chart would otherwise be drawn out into a sliver."""
        return QRectF(0, 0, self.width(), min(self.height(), 1.35 * self.width()))

    def paint(self, painter: QPainter) -> None:
        pages.paint_page(painter, self.area, self.scene, self._page)
        if self.pointer is not None and self._held is None and (lines := self.readout(self.pointer)):
            painter.setRenderHint(SMOOTH)
            Writer(painter, self.scene.theme).bubble(lines, self.pointer, self.area)

    def readout(self, position: QPointF) -> list[str]:
        if found := self.chart_at(position):
            plot = found[0].plot(found[1], self.scene.theme)
            if plot.rect.contains(position):
                return found[0].readout(plot.values(position)[0])
        return []

    def event(self, event: QEvent) -> bool:
        """The tooltip keeps to the title and the margins, where it covers no read-out."""
        if isinstance(event, QHelpEvent) and self.readout(QPointF(event.pos())):
            return True
        return super().event(event)

    def chart_at(self, position: QPointF) -> tuple[Chart, QRectF] | None:
        arranged: Any = pages.arrange(self._page, self.scene, self.area)
        figures = [] if isinstance(arranged, str) else arranged
        return next(((c, box) for c, box in figures if isinstance(c, Chart) and box.contains(position)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self.chart_at(event.position())
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if QToolTip.isVisible() and self.readout(event.position()):
            QToolTip.hideText()
        if self._held:
            chart, box = self._held
            x = chart.plot(box, self.scene.theme).values(event.position())[0]
            if self._has_handle:
                self.workspace.update(trial_alpha=x)
            elif chart.now is not None and Cursor(round(x)) != self.workspace.state.cursor:
                self._player.go(Cursor(round(x)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down move the handle."""
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()), 0)
        if step and (found := self.chart_at(self.area.center())):
            chart = found[0]
            self.workspace.update(
                trial_alpha=chart.x.tidy_at(chart.x.fraction(chart.marks[-1].x) + step / 50)
            )
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = self.pointer = None
