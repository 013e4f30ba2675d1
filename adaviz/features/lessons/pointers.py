"""What an activity draws on the rest of the window to point things out."""

from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QWidget

from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import CENTRE, SMOOTH, draw_box, draw_dot, pen
from adaviz.drawing.text import Writer, text_width
from adaviz.drawing.theme import colour
from adaviz.explain.exact import MOST_POINTS
from adaviz.features.canvas.points import Markers
from adaviz.features.canvas.widget import Canvas
from adaviz.language import _
from adaviz.workspace.controls.views import PictureView

_DOWN_LEFT = QPointF(-0.7, 0.7)  # the first choice, as a number on the canvas is usually up and to the right
_SIDES = [QTransform().rotate(degrees).map(_DOWN_LEFT) for degrees in range(0, 360, 15)]
_LENGTHS = (4.5, 7)  # of an arrow, in ems, best first


class Pointers(PictureView):
    """A transparent overlay on the window: frames the panel to watch, and points at points."""

    def __init__(self, parent: QWidget, canvas: Canvas, panels: Mapping[str, QWidget]) -> None:
        super().__init__(canvas.workspace, "")
        self._canvas, self._panels, self._parent = canvas, panels, parent
        self.setParent(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)
        self.hide()

    def paint_ground(self, painter: QPainter) -> None:
        """The window shows through."""

    def refresh(self) -> None:
        self.raise_()
        self.setGeometry(self._parent.rect())
        self.update()

    def paint(self, painter: QPainter) -> None:
        activity, theme = self.workspace.mode.guide, self.display.theme
        if activity is None:
            return
        painter.setRenderHint(SMOOTH)
        panel = self._panels.get(activity.staging.panel or "")
        if panel and panel.isVisible():
            box = QRectF(panel.rect().translated(panel.mapTo(self._parent, QPoint()))).adjusted(-1, -1, 1, 1)
            for width, opacity in ((7, 0.2), (2, 1.0)):
                draw_box(painter, box, colour(theme.ink, 0), pen(theme.ink, width, opacity), 7)
        markers, writer = Markers.of(self.display, self._canvas.plot), Writer(painter, theme)
        painter.translate(self._canvas.mapTo(self._parent, QPoint()))
        if activity.staging.new_point:
            _draw_new_point(painter, self.display, self._canvas.plot, activity.staging.new_point)
        shown = np.flatnonzero(markers.shown)
        for row in shown[np.isin(shown, activity.staging.points)].tolist():
            tip, tail = self.arrow(markers, row)
            barb = (tail - tip) * (0.7 * theme.em / QLineF(tip, tail).length())
            painter.setPen(pen(theme.ink, 2))
            for end in (tail, *(tip + QTransform().rotate(turn).map(barb) for turn in (-30, 30))):
                painter.drawLine(QLineF(tip, end))
            if len(self.display.dataset) <= MOST_POINTS:  # the canvas has numbered it
                continue
            text, box = self.label(row, tail)
            draw_box(painter, box, colour(theme.panel), pen(theme.ink), 2)
            writer.line(box, text, align=CENTRE, bold=True)

    def label(self, row: int, tail: QPointF) -> tuple[str, QRectF]:
        """In words and in an open box on the arrow's tail, since a filled shape would pass for a point."""
        theme, text = self.display.theme, _("point {n}", n=row + 1)
        box = QRectF(0, 0, text_width(theme, text, bold=True) + theme.em, 1.6 * theme.em)
        box.moveCenter(tail)
        return text, box

    def arrow(self, markers: Markers, row: int) -> tuple[QPointF, QPointF]:
        """Its tip and its tail: where the label hides no point, and then where others are furthest from it."""
        em, centre = self.display.theme.em, QPointF(markers.xs[row], markers.ys[row])
        inside = self._canvas.plot.rect.adjusted(0, 1.5 * em, 0, 0)
        gap, others = 0.62 * markers.diameters[row] + 4, markers.shown.copy()
        others[row] = False
        xs, ys, radii = markers.xs[others], markers.ys[others], 0.6 * markers.diameters[others]

        def clearance(at: QPointF) -> float:
            return float(np.hypot(xs - at.x(), ys - at.y()).min(initial=1e6))

        def merit(ends: tuple[QPointF, QPointF]) -> tuple[bool, int, int, int]:
            tip, tail = ends
            _text, box = self.label(row, tail)
            hidden = np.abs(xs - tail.x()) < box.width() / 2 + radii
            hidden &= np.abs(ys - tail.y()) < box.height() / 2 + radii
            at_tip, midway = min(clearance(tip), 2 * gap), min(clearance((tip + tail) / 2), em)
            return inside.contains(box), -int(hidden.sum()), round(at_tip), round(midway)

        arrows = [
            (centre + away * gap, centre + away * (gap + ems * em)) for ems in _LENGTHS for away in _SIDES
        ]
        return max(arrows, key=merit)


def _draw_new_point(painter: QPainter, display: Display, plot: Plot, point: tuple[float, ...]) -> None:
    """A question mark, which cannot be taken for a point of either class."""
    theme, em, (across, up) = display.theme, display.theme.em, display.view.axes
    if up is None or display.view.scores:
        return
    centre = plot.point(point[across], point[up])
    if not plot.rect.contains(centre):
        return
    draw_dot(painter, centre, 0.7 * em, theme.ink, theme.panel)
    box = QRectF(centre.x() - em, centre.y() - em, 2 * em, 2 * em)
    Writer(painter, theme).line(box, "?", theme.panel, CENTRE, bold=True)
