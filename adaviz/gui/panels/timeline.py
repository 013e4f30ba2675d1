"""The error curve that scrubs through the rounds."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from adaviz.core.frame import Cursor
from adaviz.gui.panels.chart import ChartView
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import _
from adaviz.pictures.drawing.primitives import CENTRE, draw_box, pen
from adaviz.pictures.drawing.text import Writer
from adaviz.pictures.theme import colour


class Timeline(ChartView):
    """In an activity the curves end at the round on show, since the rest would tell how it turns out."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "errors")

    def hidden(self) -> QRectF | None:
        scene, found = self.scene, self.workspace.activity and self.chart_at(self.area.center())
        known = scene.cursor.t - (scene.cursor != Cursor(scene.cursor.t))
        if not found or known >= scene.last_round:
            return None
        plot = found[0].plot(found[1], scene.theme)
        curtain = plot.rect.adjusted(0, 1, -1, -1)
        curtain.setLeft(max(plot.point(known, 0).x(), plot.rect.left()) + 1)
        return curtain if curtain.width() > 0 else None  # zoomed, it may be out of view

    def paint(self, painter: QPainter) -> None:
        if (curtain := self.hidden()) is None:
            super().paint(painter)
            return
        self.pointer, theme = None, self.scene.theme  # a read-out would see through it
        super().paint(painter)
        painter.fillRect(curtain.adjusted(0, -3, 3, 3), QColor(theme.window))
        draw_box(painter, curtain, colour(theme.line, 0.45), None, 0)
        if found := self.chart_at(self.area.center()):  # the cursor may lie behind the curtain
            x = found[0].plot(found[1], theme).point(found[0].now or 0, 0).x()
            if curtain.left() - 2 <= x <= curtain.right() + 2:
                painter.setPen(pen(theme.learner, 2))
                painter.drawLine(QLineF(x, curtain.top() - 1, x, curtain.bottom()))
                curtain.setLeft(max(curtain.left(), x))  # so that it does not strike out the words
        if curtain.width() > 14 * theme.em:
            Writer(painter, theme).line(curtain, _("Still to come"), theme.muted, CENTRE)
