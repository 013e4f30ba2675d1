"""A chart as a panel, and the timeline: the error curve that scrubs through the rounds."""

import sys
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy, QToolTip

from adaviz.core.frame import Cursor
from adaviz.core.interval import Interval
from adaviz.core.recount import cut_unit
from adaviz.drawing.chart import Chart, Matrix
from adaviz.drawing.chart_layout import plot_of
from adaviz.drawing.grids import matrix_readout
from adaviz.drawing.primitives import CENTRE, SMOOTH, draw_box, draw_upright, pen
from adaviz.drawing.scales import WHOLE, round_axis, within_whole
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import colour
from adaviz.features.charts import pages
from adaviz.features.charts.catalogue import PAGES
from adaviz.features.charts.errors import timeline
from adaviz.features.charts.results import Roc, movable_roc
from adaviz.language import _, labelled
from adaviz.workspace.controls.views import PictureView
from adaviz.workspace.controls.wheel import Scroll, read_scroll
from adaviz.workspace.controls.widgets import button, plain_tip
from adaviz.workspace.workspace import Workspace

_CLOSEST = 1e-4  # of an axis
_NOTCH = 0.8  # by which one notch of a wheel zooms
_SNAP = 3  # pixels by which the usual threshold attracts the handle


def _with_drag_hint(chart: Chart) -> Chart:
    """Only on the screen can the threshold be dragged."""
    marks = (m._replace(text=labelled(m.text, _("drag me"))) if m.text else m for m in chart.marks)
    return replace(chart, marks=tuple(marks))


class ChartView(PictureView):
    """Hovering reads a curve and the wheel zooms. Dragging scrubs the rounds, moves a handle, or else pans."""

    on_card = shows_all_rounds = True

    def __init__(self, workspace: Workspace, name: str) -> None:
        self._kind = kind = PAGES[name]
        super().__init__(workspace, _(kind.title))
        self._drags_alpha = kind.handle == "trial_alpha"
        self._drags_threshold = kind.handle == "threshold"
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if kind.handle else Qt.FocusPolicy.NoFocus)
        self._held: tuple[Chart, QRectF] | None = None
        self._panned_from: QPointF | None = None
        self._across = self._up = WHOLE
        self._followed, self._log_rounds = self.display.cursor, self.display.log_rounds
        self.show_all = button(_("Show all"), lambda: self._zoom_to(WHOLE, WHOLE))
        self.show_all.setParent(self)
        self.show_all.hide()
        how = _("Pinch or turn the wheel to zoom. Two fingers or Shift-drag pan.")
        self.setToolTip(plain_tip(f"{_(kind.meaning)}\n{how}"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def area(self) -> QRectF:
        """In a tall window a chart would otherwise be drawn out into a sliver."""
        return QRectF(0, 0, self.width(), min(self.height(), 1.35 * self.width()))

    def arranged(self) -> pages.Arranged:
        """With the charts cut down to what the zoom leaves in view."""
        whole = pages.arrange(self._kind, self.display, self.area)
        if isinstance(whole, str):
            return whole
        if self._drags_threshold and not self.display.cut:
            whole = [(_with_drag_hint(c) if isinstance(c, Chart) else c, box) for c, box in whole]
        return [(c.zoomed(self._across, self._up) if isinstance(c, Chart) else c, box) for c, box in whole]

    def chart_at(self, position: QPointF) -> tuple[Chart, QRectF] | None:
        arranged = self.arranged()
        if isinstance(arranged, str):
            return None
        for figure, box in arranged:
            if isinstance(figure, Chart) and box.contains(position):
                return figure, box
        return None

    def refresh(self) -> None:
        """A zoomed chart keeps up with the cursor, and keeps its rounds when their axis changes."""
        if self._log_rounds != self.display.log_rounds:
            self._log_rounds = log = self.display.log_rounds
            if (found := self.chart_at(QPointF(1, 1))) and found[0].now is not None:
                old, new = (round_axis(self.display.last_round, each) for each in (not log, log))
                self._zoom_to(Interval(*(new.fraction(old.at(end)) for end in self._across)), self._up)
        moved, self._followed = self._followed != self.display.cursor, self.display.cursor
        if moved and self._across != WHOLE and not self._held and (found := self.chart_at(QPointF(1, 1))):
            chart = found[0]
            if chart.now is not None and not 0 <= (place := chart.x.fraction(chart.now)) <= 1:
                self._zoom_to(self._across.shifted(place - 0.5), self._up)
        super().refresh()

    def paint(self, painter: QPainter) -> None:
        pages.paint_page(painter, self.area, self.arranged(), self.display.theme, self)
        if self.pointer is not None and self._held is None and (lines := self.readout(self.pointer)):
            painter.setRenderHint(SMOOTH)
            Writer(painter, self.display.theme).bubble(lines, self.pointer, self.area)

    def readout(self, position: QPointF) -> list[str]:
        arranged, theme = self.arranged(), self.display.theme
        for figure, box in () if isinstance(arranged, str) else arranged:
            if isinstance(figure, Matrix):
                return matrix_readout(figure, position, box, theme)
            if isinstance(figure, Chart) and (plot := plot_of(figure, box, theme)).rect.contains(position):
                return figure.readout(plot.values(position)[0])
        return []

    def event(self, event: QEvent) -> bool:
        """The tooltip keeps to the title and the margins, where it covers no read-out."""
        if isinstance(event, QHelpEvent) and self.readout(QPointF(event.pos())):
            return True
        if scroll := read_scroll(event, _NOTCH):
            self._scroll(scroll)
            return True
        if event.type() == QEvent.Type.Resize and self.show_all.isVisibleTo(self):
            self._zoom_to(self._across, self._up)
        return super().event(event)

    def _scroll(self, scroll: Scroll) -> None:
        """Over an axis, only that axis zooms. Over a plot by round, only the rounds."""
        if self._held or not (found := self.chart_at(scroll.position)):
            return
        chart, factor = found[0], scroll.factor
        plot = plot_of(*found, self.display.theme)
        x, y = plot.fractions(scroll.position)
        across = self._across.shifted(-scroll.shift.x() / plot.rect.width())
        up = self._up.shifted(scroll.shift.y() / plot.rect.height())
        zooms_out, has_cursor = factor > 1, chart.now is not None
        on_y_axis, on_x_axis = x < 0, y < 0
        few_rounds = has_cursor and chart.x.half * factor < 1.5
        if not on_y_axis and (zooms_out or (across.half > _CLOSEST and not few_rounds)):
            across = across.zoomed(factor, min(x, 1))
        if (on_y_axis or not (on_x_axis or has_cursor)) and (zooms_out or up.half > _CLOSEST):
            keeps_zero = has_cursor and chart.y.low == 0
            up = up.zoomed(factor, 0 if keeps_zero else min(max(y, 0), 1))
        self._zoom_to(across, up)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = held = self.chart_at(event.position())
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        points = plain and held and (self._drags_alpha or self._roc() or held[0].now is not None)
        self._panned_from = None if points else event.position()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if QToolTip.isVisible() and self.readout(event.position()):
            QToolTip.hideText()
        if not self._held:
            return
        plot = plot_of(*self._held, self.display.theme)
        x = plot.values(event.position())[0]
        if self._panned_from is not None:
            back, self._panned_from = self._panned_from - event.position(), event.position()
            across, up = back.x() / plot.rect.width(), -back.y() / plot.rect.height()
            self._zoom_to(self._across.shifted(across), self._up.shifted(up))
        elif self._drags_alpha:
            self.workspace.update(trial_alpha=x)
        elif self._drags_threshold:
            if curve := self._roc():
                at = event.position()
                distances = np.hypot(plot.xs(curve.false) - at.x(), plot.ys(curve.true) - at.y())
                distances[curve.corner(0.0)] -= _SNAP
                self._move_threshold(curve, int(distances.argmin()))
        elif Cursor(round(x)) != self.workspace.state.cursor:
            self.workspace.seek(Cursor(round(x)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = self.pointer = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down move the handle."""
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()), 0)
        if step and self._drags_alpha and (found := self.chart_at(self.area.center())):
            chart = found[0]
            self.workspace.update(
                trial_alpha=chart.x.tidy_at(chart.x.fraction(chart.marks[-1].x) + step / 50)
            )
        elif step and (curve := self._roc()):
            self._move_threshold(curve, curve.step(self.display.cut, step))
        else:
            super().keyPressEvent(event)

    def _roc(self) -> Roc | None:
        return movable_roc(self.display) if self._drags_threshold else None

    def _move_threshold(self, curve: Roc, corner: int) -> None:
        threshold = curve.cut(corner) / cut_unit(self.display.run.algorithm, self.display.frame.combined)
        if threshold != self.workspace.state.threshold:
            self.workspace.update(threshold=threshold, notice=None)

    def _zoom_to(self, across: Interval, up: Interval) -> None:
        self._across, self._up = within_whole(across), within_whole(up)
        self.show_all.setVisible((self._across, self._up) != (WHOLE, WHOLE))
        if found := self.chart_at(QPointF(1, 1)):
            corner = plot_of(*found, self.display.theme).rect.topRight().toPoint()
            self.show_all.adjustSize()
            self.show_all.move(corner.x() - self.show_all.width() - 3, corner.y() + 4)
        self.update()


class Timeline(ChartView):
    """In an activity the curves end at the round on show, since the rest would tell how it turns out."""

    on_card = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "errors")
        self._kind = replace(self._kind, build=timeline)
        self._waits = "pyqtgraph" not in sys.modules  # at launch the rest of the window need not wait for it

    def hidden(self) -> QRectF | None:
        """The part of the plot that is covered, if any."""
        if not self.workspace.mode.hides_later_rounds:
            return None
        display, found = self.display, self.chart_at(self.area.center())
        known = display.cursor.t  # the last round that has been combined
        if display.cursor != Cursor(known):
            known -= 1
        if not found or known >= display.last_round:
            return None
        plot = plot_of(*found, display.theme)
        covered = plot.rect.adjusted(0, 1, -1, -1)
        covered.setLeft(max(plot.point(known, 0).x(), plot.rect.left()) + 1)
        return covered if covered.width() > 0 else None  # zoomed, it may be out of view

    def paint(self, painter: QPainter) -> None:
        if self._waits:
            self._waits = False
            QTimer.singleShot(1, self, self.update)
            return
        if (covered := self.hidden()) is None:
            super().paint(painter)
            return
        self.pointer, theme = None, self.display.theme  # a read-out would see through it
        super().paint(painter)
        painter.fillRect(covered.adjusted(0, -3, 3, 3), QColor(theme.window))
        draw_box(painter, covered, colour(theme.line, 0.45), None, 0)
        if found := self.chart_at(self.area.center()):  # the cursor may lie in the covered part
            x = plot_of(*found, theme).point(found[0].now or 0, 0).x()
            if covered.left() - 2 <= x <= covered.right() + 2:
                draw_upright(painter, covered.adjusted(0, -1, 0, 0), x, pen(theme.learner, 2 * theme.scale))
                covered.setLeft(max(covered.left(), x))  # so that it does not strike out the words
        if covered.width() > 14 * theme.em:
            Writer(painter, theme).line(covered, _("Still to come"), theme.muted, CENTRE)
