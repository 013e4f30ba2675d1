"""A Chart as a pyqtgraph plot, which renders onto any painter: a widget's, an image's or a file's.

The items are given pixels, not values. Then 1e308 cannot overflow a transform, and no pen need be cosmetic:
a cosmetic pen keeps its width when an export is magnified, and floods an SVG in librsvg.
"""

from dataclasses import replace
from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from adaviz.drawing.chart import DASHES, Chart, Mark, Series
from adaviz.drawing.chart_layout import ChartLayout, layout_of, sample_length
from adaviz.drawing.grids import draw_title
from adaviz.drawing.markers import draw_markers
from adaviz.drawing.plot import TICK_SIZE, Plot, Ticks, draw_border, ticks_for
from adaviz.drawing.primitives import (
    SMOOTH,
    capped,
    draw_dot,
    draw_level,
    draw_upright,
    is_vector,
    pen,
    pixel_scale,
    saved,
    thinned,
)
from adaviz.drawing.text import Writer, fitted, kept_inside, sized_for_notes, text_width
from adaviz.drawing.theme import Theme, colour

_BAND_OPACITY, _BAR_OPACITY = 0.16, 0.75
_WIDTH = 1.6  # of a curve, in pixels at the usual size of type
_DARK_FADE = 0.7  # of the usual fade, since thin lines are lost sooner on a dark ground


def annotate(painter: QPainter, chart: Chart, plot: Plot, theme: Theme) -> None:
    """Draws the points, the cursor and the marks over the curves, in the canvas's style."""
    painter.setRenderHint(SMOOTH)
    near = plot.rect.adjusted(-1, -1, 1, 1)
    if chart.points is not None:
        xs, ys, classes = chart.points
        heights = plot.ys(ys) + (0.5 - classes) * 0.6 * theme.em  # or one class would hide the other
        painter.setClipRect(near)
        sizes, plain = np.full(len(xs), 0.55 * theme.em), np.zeros(len(xs), dtype=np.intp)
        draw_markers(painter, theme, plot.xs(xs), heights, sizes, classes, plain)
        painter.setClipping(False)
    if chart.now is not None:
        _draw_cursor(painter, plot.rect, plot.point(chart.now, 0).x(), chart.fade, theme)
    marks = [mark for mark in chart.marks if near.contains(plot.point(mark.x, mark.y))]
    _draw_callouts(painter, marks, chart, plot, sized_for_notes(theme, plot.rect.width()))
    for mark in marks:
        _draw_mark(painter, mark, plot, theme, printed=chart.printed)


def _draw_cursor(painter: QPainter, rect: QRectF, x: float, fade: float, theme: Theme) -> None:
    """The violet line at the round on show, with the later rounds faded."""
    near = rect.adjusted(-1, -1, 1, 1)
    future = near.adjusted(max(x - near.left(), 0), 0, 0, 0)
    if theme.is_dark and fade < 1:
        fade *= _DARK_FADE
    if future.width() > 1:
        with saved(painter, future):
            painter.fillRect(rect.adjusted(0, 0, 1, 1), colour(theme.panel, fade))
            painter.setOpacity(fade)  # the border was faded too, so it is drawn again
            draw_border(painter, rect, theme)
    if near.left() <= x <= near.right():
        draw_upright(painter, rect, x, pen(theme.learner, 2 * theme.scale))
        draw_dot(painter, QPointF(x, rect.top() + 1), 0.25 * theme.em, theme.learner, theme.learner)


def _draw_mark(painter: QPainter, mark: Mark, plot: Plot, theme: Theme, printed: bool) -> None:
    """A dot with its tag: above it for a handle, otherwise below."""
    at, em = plot.point(mark.x, mark.y), theme.em
    draw_dot(painter, at, 0.36 * em, theme.panel if mark.hollow else mark.ink, mark.ink, theme.stroke)
    if not mark.text or mark.towards:
        return
    down, align = (-1.4, 0.1) if mark.hollow else (1.5, 0.5)
    if printed and at.y() > plot.rect.top() + 2.5 * em:
        down = -1.5  # clear of the curves, where on screen the handle's tag would be
    writer = Writer(painter, theme)
    box = writer.tag_box(mark.text, at + QPointF(0, down * em), plot.rect.adjusted(1, 1, 0, 0), align)
    writer.tag(mark.text, box, mark.ink, theme.panel)


def _draw_callouts(painter: QPainter, marks: list[Mark], chart: Chart, plot: Plot, theme: Theme) -> None:
    """Each text at the end of a line from its dot: where the mark asks, or at a height where it hides less."""
    writer, taken = Writer(painter, theme), list[QRectF]()

    def hidden(box: QRectF) -> int:
        dots = sum(box.contains(plot.point(mark.x, mark.y)) for mark in marks)
        return 9 * (dots + sum(map(box.intersects, taken))) + _curves_through(box, chart, plot)

    for mark in marks:
        if mark.towards is None or not mark.text:
            continue
        at, (right, down) = plot.point(mark.x, mark.y), mark.towards
        anchors = [at + QPointF(right, down + shift) * theme.em for shift in (0, 1, -1, 2, -2)]
        within = plot.rect.adjusted(1, 1, 0, 0)
        box = min((writer.tag_box(mark.text, each, within, float(right < 0)) for each in anchors), key=hidden)
        taken.append(box)
        painter.setPen(pen(mark.ink, theme.scale))
        painter.drawLine(QLineF(at, kept_inside(QRectF(at, at), box.adjusted(3, 3, -3, -3)).topLeft()))
        writer.tag(mark.text, box, mark.ink, theme.panel)


def _curves_through(box: QRectF, chart: Chart, plot: Plot) -> int:
    xs = np.linspace(plot.values(box.topLeft())[0], plot.values(box.topRight())[0], 12)
    curves = (plot.ys(np.interp(xs, each.xs, each.ys)) for each in chart.series if each.name)
    return sum(bool(ys.min() < box.bottom() and ys.max() > box.top()) for ys in curves)


class ChartPlot(pg.GraphicsScene):  # type: ignore[misc]
    """Items are hidden and used again, since making one costs more than drawing it."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(parent=owner)
        self.setItemIndexMethod(self.ItemIndexMethod.NoIndex)
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, invertY=True)
        self.across, self.up = _Axis("bottom"), _Axis("left")
        self._items: dict[object, Any] = {}  # by a series' place and style
        self._painted: object = None
        self._image: QImage | None = None
        for item in (self.across, self.up, self.box):
            self.addItem(item)
        self.box.setZValue(1)  # over the grid

    def paint(self, painter: QPainter, rect: QRectF, chart: Chart, theme: Theme) -> None:
        layout, ratio = layout_of(chart, rect, theme), pixel_scale(painter)
        circumstances = rect, layout.key, layout.plot.rect, theme, ratio
        if is_vector(painter) or not (self._is_repeat(chart, circumstances) and ratio.is_integer()):
            self._image = None
            self._paint_plot(painter, rect, chart, layout, theme)
        else:  # a step moves only the cursor, so the rest is kept as an image
            box = rect.toAlignedRect()
            if self._image is None:
                self._image = QImage(box.size() * ratio, QImage.Format.Format_ARGB32_Premultiplied)
                self._image.setDevicePixelRatio(ratio)
                self._image.fill(0)
                with QPainter(self._image) as onto:
                    onto.translate(-box.topLeft())
                    self._paint_plot(onto, rect, chart, layout, theme)
            painter.drawImage(box.topLeft(), self._image)
        with saved(painter):
            draw_title(painter, layout.title, chart.title, theme)
            annotate(painter, chart, layout.plot, theme)

    def _is_repeat(self, chart: Chart, circumstances: object) -> bool:
        """Whether all but the title and the annotations is as at the last call."""
        curves = [
            [part.tobytes() if isinstance(part, np.ndarray) else part for part in each]
            for each in chart.series
        ]
        bare = replace(chart, title="", series=[], marks=(), takeaway="", briefer=(), points=None)
        bare = replace(bare, now=chart.now and 0, fade=chart.fade // 1)
        last, self._painted = self._painted, (bare, curves, type(chart.x), type(chart.y), circumstances)
        return last == self._painted

    def _paint_plot(
        self, painter: QPainter, rect: QRectF, chart: Chart, layout: ChartLayout, theme: Theme
    ) -> None:
        plot, inner = layout.plot, layout.plot.rect
        # A curve along the foot keeps its width.
        clip = inner.adjusted(0, 0, 0.5, max(2, _WIDTH * theme.stroke / 2))
        self.box.setGeometry(clip)
        self.box.setRange(clip, padding=0)
        x_ticks = ticks_for(plot.x, inner.width() / theme.em, 4.0, least_step=float(chart.by_round))
        below = QRectF(inner.bottomLeft(), QPointF(inner.right(), rect.bottom() - 2 * bool(layout.x_name)))
        beside = QRectF(QPointF(layout.title.left(), inner.top()), inner.bottomLeft())
        self.across.arrange(below, plot, x_ticks, layout.x_name, theme)
        self.up.arrange(beside, plot, layout.y_ticks, layout.y_name, theme)
        self._show_series(chart, plot, theme, vector=is_vector(painter))
        with saved(painter):
            painter.setBrush(Qt.BrushStyle.NoBrush)  # or the items would be filled with an earlier picture's
            painter.fillRect(inner, colour(theme.panel))
            draw_border(painter, inner, theme)
            self.render(painter, rect, rect, Qt.AspectRatioMode.IgnoreAspectRatio)
        with saved(painter, smooth=True):
            _draw_key(painter, chart, layout.key, theme)

    def _show_series(self, chart: Chart, plot: Plot, theme: Theme, vector: bool) -> None:
        shown = chart.series if chart.fade < 1 else []
        crowded = chart.by_round and 2 * plot.x.half > plot.rect.width() / 2
        wanted = {(index, series.style): series for index, series in enumerate(shown) if len(series.xs)}
        for place, series in wanted.items():
            if place not in self._items:
                self._items[place] = _item_for(series)
                self._items[place].setZValue(-1 if series.style == "band" else place[0])
                self.box.addItem(self._items[place], ignoreBounds=True)
            _set_data(self._items[place], series, plot, theme, crowded=crowded, vector=vector)
        for made_for, item in self._items.items():
            item.setVisible(made_for in wanted)


def _draw_key(painter: QPainter, chart: Chart, boxes: list[QRectF], theme: Theme) -> None:
    """Not pyqtgraph's legend, whose grid layout can crash Qt when it is deleted."""
    writer, length = Writer(painter, theme), sample_length(chart, theme)
    for series, box in zip(chart.keyed, boxes, strict=True):
        line = box.translated(0, -1)
        draw_level(
            painter, line.adjusted(0, 0, length - box.width(), 0), line.center().y(), _stroke(series, theme)
        )
        line.setLeft(line.left() + length + 4 + 0.2 * theme.em * theme.projected)
        writer.line(line, series.name, theme.muted, size=TICK_SIZE)


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.enableAutoSIPrefix(False)
        self.setPen(None)
        self.setStyle(hideOverlappingLabels=100, autoExpandTextSpace=False, tickAlpha=110)
        self._styled_for: object = None
        self._ticks: object = None

    def arrange(self, rect: QRectF, plot: Plot, ticks: Ticks, name: str, theme: Theme) -> None:
        upright = self.orientation == "left"
        if self._styled_for != (wanted := (rect, plot.rect, name, theme)):
            self._styled_for = wanted
            grid = -round(plot.rect.width()) if upright else -3
            self.setStyle(tickFont=theme.font(TICK_SIZE), tickLength=grid, tickTextOffset=theme.px(0.3))
            self.setTickPen(pen(theme.line))
            self.setTextPen(pen(theme.muted))
            room = rect.height() + 0.5 * theme.em if upright else rect.width()
            size = max(min(TICK_SIZE, 0.95 * room / max(text_width(theme, name), 1)), 0.7)
            self.label.setFont(theme.font(size))
            self.setLabel(_html(name, room, theme, size), color=theme.muted)
            if upright:
                self.setWidth(rect.width())
            else:
                self.setHeight(rect.height())
            self.setGeometry(rect)
            self.resizeEvent()  # centres the name
        axis = plot.y if upright else plot.x
        placed = [(min(max(axis.fraction(value), 0.0), 1.0), label) for value, label in ticks]
        if placed != self._ticks:
            self._ticks = placed
            self.setTicks([placed])

    def mapToDevice(self, point: QPointF) -> QPointF:
        """pyqtgraph would ask the scene's view for this, and draw nothing without one."""
        return point

    def generateDrawSpecs(self, painter: QPainter) -> tuple[Any, Any, Any]:
        """The numbers at the ends move inwards, where they would be cut off or meet the other axis's."""
        line, ticks, labels = super().generateDrawSpecs(painter)
        room = self.rect().adjusted(*((-20, -3, 0, 3) if self.orientation == "left" else (-4, 0, 4, 0)))
        return line, ticks, [(kept_inside(box, room), flags, text) for box, flags, text in labels]

    def paint(self, painter: QPainter, *rest: object) -> None:
        if is_vector(painter):  # pyqtgraph's recording would be rescaled from the screen's resolution
            line, ticks, labels = self.generateDrawSpecs(painter)
            painter.setClipping(False)  # QSvgGenerator would keep the clip of the item before it
            self.drawPicture(painter, line, ticks, [])
            for box, flags, text in labels:
                painter.setFont(painter.font())  # a group each, or the SVG's numbers are joined as one line
                painter.drawText(box, flags, text)
        else:
            super().paint(painter, *rest)


def _html(text: str, room: float, theme: Theme, size: float) -> str:
    """pyqtgraph's labels take HTML, and a column may be called <b>."""
    text, advance = fitted(theme, text, room, size), theme.metrics(size).horizontalAdvance
    # A label is clipped to its own width, which is too little for letters that only the viewer's font has.
    spaces = round((text_width(theme, text, size) - advance(text)) / advance(" "))
    return escape(text) + "&nbsp;" * spaces


def _stroke(series: Series, theme: Theme) -> QPen:
    if series.style == "band":
        return pen(series.ink, 0.75 * theme.em, 1.5 * _BAND_OPACITY)
    if series.style == "bars":
        return pen(series.ink, 0.6 * theme.em, _BAR_OPACITY)
    stroke = QPen(pen(series.ink, _WIDTH * theme.stroke))
    stroke.setDashPattern(DASHES[series.style])
    return stroke


def _item_for(series: Series) -> Any:
    if series.style == "band":
        return pg.FillBetweenItem(pg.PlotCurveItem(), pg.PlotCurveItem())
    if series.style == "bars":
        return pg.BarGraphItem(x=[0], height=[0], width=1, pen=pg.mkPen(None))
    return pg.PlotCurveItem(antialias=True)


def _set_data(item: Any, series: Series, plot: Plot, theme: Theme, crowded: bool, vector: bool) -> None:
    rect, places = plot.rect, plot.xs(series.xs)
    heights = plot.ys(series.ys)
    if series.style == "band":
        for edge, ys in zip(item.curves, heights, strict=True):
            edge.setData(*thinned(places, ys, rect))
        item.setBrush(colour(series.ink, _BAND_OPACITY))
        return
    xs, ys = thinned(places, heights, rect)
    if series.style == "bars":
        steps = np.interp(xs, places, plot.xs(series.xs + 0.5) - plot.xs(series.xs - 0.5))
        floor = plot.point(0, 0).y()
        widths = (0.7 * steps).clip(1, 1.5 * theme.em)
        item.setOpts(x=xs, width=widths, y0=floor, height=ys - floor, brush=colour(series.ink, _BAR_OPACITY))
        return
    stroke = _stroke(series, theme)
    if len(places) == 1:  # one round is a dot
        xs, ys, stroke = xs + np.array([-0.1, 0.1]), ys.repeat(2), QPen(pen(series.ink, 5 * theme.stroke))
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
    elif crowded and series.style != "dotted":
        # A crowded curve reads better thin, and at one pixel is far quicker to draw.
        stroke.setWidthF(theme.stroke if theme.projected else 1)
    # Qt fills a wide, wiggly path very slowly; separate segments are quick.
    segments = series.style == "line" and len(places) > 1 and not vector
    item.setSegmentedLineMode("on" if segments else "off")
    item.setData(xs, ys, pen=capped(stroke) if segments else stroke)
