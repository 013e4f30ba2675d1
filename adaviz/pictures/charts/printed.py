"""A chart as it is printed: nothing to drag, both axes named, and curves that differ without their colours."""

from dataclasses import replace

import numpy as np

from adaviz.core.interval import Interval
from adaviz.language import _
from adaviz.pictures.charts.figures import DASHES, Chart, Series, from_zero
from adaviz.pictures.charts.scales import Decades


def named_in_full(chart: Chart) -> Chart:
    return replace(
        chart, series=[each._replace(name=each.printed_name or each.name) for each in chart.series]
    )


def printed(chart: Chart) -> Chart:
    series = _with_own_dashes(named_in_full(chart).series)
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
    """With `bars`, here or on a chart that shares the axis, there is room for the first and the last."""
    series, y = chart.series, chart.y
    if last < chart.x.high:
        ends = [each.xs.searchsorted(last) + 1 for each in series]
        series = [s._replace(xs=s.xs[:n], ys=s.ys[..., :n]) for s, n in zip(series, ends, strict=True)]
        heights = np.concatenate([each.ys.ravel() for each in series])
        y = Interval.covering(np.append(heights, 0)) if y.low else from_zero(heights, least=y.high / 100)
    if log:
        x = Decades(0.85, 1.1 * last) if bars else Decades(1, max(last, 2))
        return replace(chart, series=series, x=x, y=y, x_name=_log_name(chart.x_name))
    return replace(chart, series=series, x=Interval(0, last + 0.5 * bars), y=y)


def with_log_height(chart: Chart) -> Chart:
    """0 has no place on the axis, so a curve that reaches it leaves by the foot."""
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
        result.append(each._replace(style=next(spare)) if taken else each)
    return result
