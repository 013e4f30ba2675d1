"""Squared paper under a lesson's or an exercise's points, from which to read coordinates and thresholds."""

from math import ceil

import numpy as np
from PySide6.QtGui import QPainter

from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot, Ticks
from adaviz.drawing.primitives import draw_level, draw_upright, pen
from adaviz.explain.exact import MOST_POINTS
from adaviz.explain.numbers import short

_MOST_SQUARES = 12  # along an axis
_LEAST_SPACING = 0.9  # ems between the ticks' numbers


def _whole_numbers(display: Display, feature: int | None) -> range:
    """Those that the feature's values span, if it has no other values and the points are few."""
    if feature is None or not display.guided or display.view.scores:
        return range(0)
    values = display.dataset.points[:, feature]
    if not 0 < len(values) <= MOST_POINTS or (values != np.round(values)).any():
        return range(0)
    if np.abs(values).max() > _MOST_SQUARES:
        return range(0)
    return range(int(values.min()), int(values.max()) + 1)


def ticks(display: Display, plot: Plot, feature: int | None) -> Ticks:
    """A number for each line, or for as many as have room. None where the axis has no lines."""
    square = plot.point(1, 0).x() - plot.point(0, 0).x()
    if feature == display.view.axes.up:
        square = plot.point(0, 0).y() - plot.point(0, 1).y()
    numbers = _whole_numbers(display, feature)
    if not numbers:
        return ()
    step = ceil(_LEAST_SPACING * display.theme.em / square)
    return tuple((number, short(number)) for number in numbers[::step])


def draw_lines(painter: QPainter, display: Display, plot: Plot) -> None:
    across, up = (_whole_numbers(display, feature) for feature in display.view.axes)
    if not across or not up:
        return
    stroke = pen(display.theme.ink, 1, 0.1)
    for number in across:
        draw_upright(painter, plot.rect, plot.point(number, 0).x(), stroke)
    for number in up:
        draw_level(painter, plot.rect, plot.point(0, number).y(), stroke)
