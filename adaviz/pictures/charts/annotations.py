"""What is drawn over a chart's curves."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from adaviz.pictures.charts.figures import Chart
from adaviz.pictures.drawing.plot import Plot, draw_border
from adaviz.pictures.drawing.primitives import (
    SMOOTH,
    draw_dot,
    pen,
)
from adaviz.pictures.drawing.sprites import draw_markers
from adaviz.pictures.drawing.text import Writer
from adaviz.pictures.theme import Theme, colour


def annotate(painter: QPainter, chart: Chart, plot: Plot, theme: Theme) -> None:
    """What the canvas draws too, and so in its way: the points, the violet cursor, and tagged dots."""
    rect, em, writer = plot.rect, theme.em, Writer(painter, theme)
    near = rect.adjusted(-1, -1, 1, 1)
    painter.setRenderHint(SMOOTH)
    if chart.points is not None:
        xs, ys, classes = chart.points
        heights = plot.ys(ys) + (0.5 - classes) * 0.6 * em  # or one class would hide the other
        painter.setClipRect(near)
        sizes, plain = np.full(len(xs), 0.55 * em), np.zeros(len(xs), dtype=np.intp)
        draw_markers(painter, theme, plot.xs(xs), heights, sizes, classes, plain)
        painter.setClipping(False)
    if chart.now is not None:
        x = plot.point(chart.now, 0).x()
        future = near.adjusted(max(x - near.left(), 0), 0, 0, 0)
        if future.width() > 1:
            painter.save()
            painter.setClipRect(future)
            painter.fillRect(rect.adjusted(0, 0, 1, 1), colour(theme.panel, chart.fade))
            painter.setOpacity(chart.fade)  # gives the border back what the fading took
            draw_border(painter, rect, theme)
            painter.restore()
        if near.left() <= x <= near.right():
            painter.setPen(pen(theme.learner, 2))
            painter.drawLine(QLineF(x, rect.top(), x, rect.bottom()))
            draw_dot(painter, QPointF(x, rect.top() + 1), 0.25 * em, theme.learner, theme.learner)
    for mark in chart.marks:
        if near.contains(at := plot.point(mark.x, mark.y)):
            draw_dot(painter, at, 0.36 * em, theme.panel if mark.hollow else mark.ink, mark.ink)
            if mark.text:
                rise, align = (-1.4, 0.1) if mark.hollow else (1.5, 0.5)
                if chart.printed and at.y() > rect.top() + 2.5 * em:
                    rise = -1.5  # clear of the curves, where on screen the handle's tag would be
                box = writer.tag_box(mark.text, at + QPointF(0, rise * em), rect.adjusted(1, 1, 0, 0), align)
                writer.tag(mark.text, box, mark.ink, theme.panel)
