"""Where a Chart's title, key, axes and plot go in a rectangle."""

from functools import lru_cache
from math import log10
from typing import NamedTuple

from PySide6.QtCore import QRectF

from adaviz.core.interval import Interval
from adaviz.drawing.chart import Chart
from adaviz.drawing.grids import HEADER
from adaviz.drawing.plot import TICK_SIZE, X_GUTTER, Y_GUTTER, Plot, Ticks, ticks_for, whole_pixels
from adaviz.drawing.scales import Decades
from adaviz.drawing.text import text_width
from adaviz.drawing.theme import Theme
from adaviz.explain.numbers import amount

_AXIS_NAME = 1.3  # ems
_SAMPLE = 20  # pixels of line beside each name in the key
_PRINTED_SAMPLE = 34  # long enough to show a pattern of dashes twice
_LABEL_MARGINS = 11  # pixels around each name
_LEAST_NAMED = 9  # ems of height; a lower chart leaves it to the title to name the axes
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class ChartLayout(NamedTuple):
    plot: Plot
    title: QRectF
    key: list[QRectF]  # for each of `Chart.keyed`
    x_name: str  # empty where there is no room
    y_name: str
    y_ticks: Ticks


def plot_of(chart: Chart, rect: QRectF, theme: Theme) -> Plot:
    """The part of `rect` inside the axes, which converts between values and pixels."""
    return layout_of(chart, rect, theme).plot


def layout_of(chart: Chart, rect: QRectF, theme: Theme) -> ChartLayout:
    em = theme.em
    title = QRectF(rect.left() + 0.3 * em, rect.top(), rect.width() - 0.8 * em - 1, HEADER * em)
    if not chart.title:
        title.setHeight(0.4 * em)  # for the upper half of the highest number
    key = _place_key(chart, title, theme)
    x_name, y_name = _axis_names(chart, rect, em)

    inner = rect.adjusted(0, 0, -0.5 * em - 1, -(X_GUTTER + _AXIS_NAME * bool(x_name)) * em)
    inner.setTop(max(box.bottom() for box in (title, *key)))
    ticks = _y_ticks(chart.y, inner.height() / em, chart.percent)
    widest_tick = max((text_width(theme, label, TICK_SIZE) for _value, label in ticks), default=0)
    gutter = max(Y_GUTTER * em, widest_tick + 0.6 * em) + _AXIS_NAME * em * bool(y_name)
    inner.adjust(gutter, 0, 0, 0)
    plot = Plot(whole_pixels(inner), chart.x, chart.y)
    return ChartLayout(plot, title, key, x_name, y_name, ticks)


def _place_key(chart: Chart, title: QRectF, theme: Theme) -> list[QRectF]:
    """A table of as many columns as fit. It shares the title's line if both do."""
    em, top = theme.em, title.top()
    around = sample_length(chart, theme) + _LABEL_MARGINS + 0.5 * em * chart.printed + em * theme.projected
    widths = [around + text_width(theme, each.name, TICK_SIZE) for each in chart.keyed]
    if not widths:
        return []
    for count in range(len(widths), 0, -1):
        columns = [max(widths[column::count]) for column in range(count)]
        if sum(columns) <= title.width():
            break
    left = max(title.right() - sum(columns), title.left())
    if chart.title and left < title.left() + text_width(theme, chart.title, 0.95, bold=True) + em:
        top = title.bottom()
    places = (divmod(index, count) for index in range(len(widths)))
    return [
        QRectF(left + sum(columns[:n]), top + row * HEADER * em, min(columns[n], title.width()), HEADER * em)
        for row, n in places
    ]


def _axis_names(chart: Chart, rect: QRectF, em: float) -> tuple[str, str]:
    """Each is empty where there is no room for it."""
    if chart.printed:
        return chart.x_name, chart.y_name
    if rect.height() < _LEAST_NAMED * em:
        return "", ""
    x_name = "" if chart.above_another else chart.x_name
    y_name = chart.y_name if rect.width() < 4 * rect.height() else ""
    return x_name, y_name


def sample_length(chart: Chart, theme: Theme) -> int:
    """Of the piece of line beside each name in the key, in pixels."""
    if chart.printed:
        return _PRINTED_SAMPLE
    return round(_SAMPLE * theme.stroke)


@lru_cache(maxsize=16, typed=True)
def _y_ticks(axis: Interval, ems: float, as_percent: bool) -> Ticks:
    ticks = ticks_for(axis, ems, max(1.5, ems / 8), along=False)
    if isinstance(axis, Decades) and not as_percent and axis.low < 1e-3:
        powers = ((value, round(log10(value))) for value, _label in ticks)
        return tuple((v, "10" + str(n).translate(_RAISED)) for v, n in powers if v == float(f"1e{n}"))
    if as_percent:
        return tuple((value, f"{100 * value:g}%") for value, _label in ticks)
    if axis.high >= 1e6 and all(value == 0 or 1e4 <= abs(value) < 1e12 for value, _label in ticks):
        return tuple((value, amount(value) if value else label) for value, label in ticks)
    return ticks
