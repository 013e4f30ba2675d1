"""Placing and painting a chart's figures, and what changes when they are printed."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

import numpy as np
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.interval import Interval
from adaviz.drawing.chart import DASHES, Chart, Figure, Matrix, Series, TableFigure, from_zero
from adaviz.drawing.display import Display
from adaviz.drawing.grids import paint_matrix, paint_ranking
from adaviz.drawing.scales import Decades
from adaviz.drawing.table import paint_table
from adaviz.drawing.text import Writer, sized_for_notes, wrapped
from adaviz.drawing.theme import Theme
from adaviz.features.charts.kind import ChartKind
from adaviz.language import _

Arranged = list[tuple[Figure, QRectF]] | str  # or the reason why there is nothing to show

_MOST_TAKEAWAY = 0.4  # of the height; with less room, the chart matters more than its sentence
_TAKEAWAY_SIZE, _TAKEAWAY_LINE = 0.95, 1.3  # ems
_USUAL_TAKEAWAY = 70  # ems of length


def printed(chart: Chart) -> Chart:
    """For paper: no cursor or handle, and curves that can be told apart without colour."""
    series = _with_own_dashes([each._replace(name=each.printed_name or each.name) for each in chart.series])
    return replace(
        chart,
        series=series,
        marks=tuple(mark for mark in chart.marks if not mark.hollow),  # hollow ones are for dragging
        now=None,
        fade=Chart.fade,
        whole_x=chart.by_round,
        printed=True,
    )


def up_to_round(chart: Chart, last: int, log: bool, bars: bool) -> Chart:
    """Cut off after round `last`. `bars` leaves room for half a bar at each end of the axis."""
    if last < chart.x.high:
        series = []
        for each in chart.series:
            end = each.xs.searchsorted(last) + 1
            series.append(each._replace(xs=each.xs[:end], ys=each.ys[..., :end]))
        heights = np.concatenate([each.ys.ravel() for each in series])
        y = from_zero(heights, least=chart.y.high / 100)
        if chart.y.low:  # the axis does not start at 0
            y = Interval.covering(np.append(heights, 0))
        chart = replace(chart, series=series, y=y)
    if log:
        x = Decades(0.85, 1.1 * last) if bars else Decades(1, max(last, 2))
        return replace(chart, x=x, x_name=_log_name(chart.x_name))
    return replace(chart, x=Interval(0, last + 0.5 * bars))


def with_log_height(chart: Chart) -> Chart:
    """With a logarithmic y axis. A curve that reaches 0 leaves at the bottom."""
    heights = np.concatenate([each.ys for each in chart.series if each.style != "band"])
    return replace(chart, y=Decades.holding(heights), y_name=_log_name(chart.y_name))


def _log_name(name: str) -> str:
    return _("{axis} (log scale)", axis=name)


def _with_own_dashes(series: list[Series]) -> list[Series]:
    """A named curve whose dashes are taken gets the first that no curve has."""
    spare = (style for style in DASHES if all(style != each.style for each in series if each.name))
    result: list[Series] = []
    for each in series:
        taken = each.name and each.style in DASHES and any(e.name and e.style == each.style for e in result)
        result.append(each._replace(style=next(spare, each.style)) if taken else each)
    return result


def arrange(kind: ChartKind, display: Display, rect: QRectF, takeaway: bool = True) -> Arranged:
    """The chart's figures, one above another in `rect`, over the room for its takeaway."""
    if not kind.applies(display.run):
        return _("This chart does not apply to the chosen data and algorithm.")
    if kind.needs_rounds and not display.run.rounds:
        return _("There are no rounds to show yet.")
    figures = kind.build(display)
    if isinstance(figures, str):
        return figures
    whole = _takeaway_of(figures)
    briefer = [text for figure in figures if isinstance(figure, Chart) for text in figure.briefer]
    for text in (whole, *briefer, "") if takeaway else ("",):
        if (foot := _takeaway_height(text, rect, display.theme)) <= _MOST_TAKEAWAY * rect.height():
            break
    if text != whole:
        figures = [replace(figure, takeaway=figure.takeaway and text) for figure in figures]
    figures[:-1] = [replace(f, above_another=True) if isinstance(f, Chart) else f for f in figures[:-1]]
    height = (rect.height() - foot) / len(figures)
    return [
        (figure, QRectF(rect.left(), rect.top() + n * height, rect.width(), height))
        for n, figure in enumerate(figures)
    ]


def _takeaway_of(figures: Iterable[Figure]) -> str:
    return next((figure.takeaway for figure in figures if figure.takeaway), "")


def _takeaway_lines(text: str, width: float, theme: Theme) -> list[str]:
    return wrapped(theme, text, width - 0.8 * theme.em, _TAKEAWAY_SIZE)


def _takeaway_height(text: str, rect: QRectF, theme: Theme) -> float:
    """At least that of a usual sentence, so that the chart stays put while the numbers change."""
    if not text:
        return 0
    theme = sized_for_notes(theme, rect.width())
    usual = min(ceil(_USUAL_TAKEAWAY * theme.em / max(rect.width(), 1)), 3)
    return (max(len(_takeaway_lines(text, rect.width(), theme)), usual) * _TAKEAWAY_LINE + 0.4) * theme.em


def _paint_takeaway(painter: QPainter, text: str, above: QRectF, theme: Theme) -> None:
    theme = sized_for_notes(theme, above.width())
    em, writer = theme.em, Writer(painter, theme)
    box = QRectF(above.left() + 0.3 * em, above.bottom() + 0.2 * em, above.width(), _TAKEAWAY_LINE * em)
    writer.lines(box, _takeaway_lines(text, above.width(), theme), size=_TAKEAWAY_SIZE)


def paint_page(painter: QPainter, rect: QRectF, arranged: Arranged, theme: Theme, owner: QObject) -> None:
    """Paints the figures, or the reason why there are none. `owner` keeps the plots for the next call."""
    if isinstance(arranged, str):
        margin = 1.5 * theme.em
        Writer(painter, theme).paragraph(rect.adjusted(margin, 0, -margin, 0), arranged, theme.muted)
        return
    from adaviz.drawing.plotting import ChartPlot  # pyqtgraph takes as long to load as all of adaviz

    plots = iter(owner.findChildren(ChartPlot))
    for figure, box in arranged:
        if isinstance(figure, Chart):
            (next(plots, None) or ChartPlot(owner)).paint(painter, box, figure, theme)
        elif isinstance(figure, Matrix):
            paint_matrix(figure, painter, box, theme)
        elif isinstance(figure, TableFigure):
            paint_table(figure, painter, box, theme)
        else:
            paint_ranking(figure, painter, box, theme)
    if text := _takeaway_of(figure for figure, _box in arranged):
        _paint_takeaway(painter, text, arranged[-1][1], theme)
