"""The right-hand side of the Effects view: all rows by score, and under them why the selected row gets its answer."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from adaviz.core.frame import Frame
from adaviz.drawing.display import Display
from adaviz.drawing.plot import whole_pixels
from adaviz.drawing.primitives import saved
from adaviz.explain.why import Why
from adaviz.features.effects.row_ranking import paint_ranking
from adaviz.features.effects.row_waterfall import Waterfall
from adaviz.features.effects.scores import Histogram

_HISTOGRAM_SHARE = 0.29  # of the height
_HISTOGRAM_EMS = (10, 20)  # its least and greatest height
_LEAST_RANKING, _LEAST_WATERFALL = 9, 20  # ems under the histogram


def _divided(rect: QRectF, display: Display) -> tuple[QRectF | None, QRectF | None]:
    """The histogram's room, and that under it. Where both do not fit, a selected row has it all."""
    em = display.theme.em
    inner = whole_pixels(rect.adjusted(0.6 * em, 0.2 * em, -0.3 * em, -0.3 * em))
    least, most = _HISTOGRAM_EMS
    height = round(min(max(_HISTOGRAM_SHARE * inner.height(), least * em), most * em))
    below = (inner.height() - height) / em
    if display.selected_row is not None and below < _LEAST_WATERFALL:
        return None, inner
    if below < _LEAST_RANKING:
        return inner, None
    return inner.adjusted(0, 0, 0, height - inner.height()), inner.adjusted(0, height, 0, 0)


@lru_cache(maxsize=2)  # the row and its what-if, which every move of the mouse asks for
def _why(frame: Frame, row: int, shown_class: int, what_if: tuple[float, ...] | None) -> Why:
    return Why(frame, row, shown_class, None if what_if is None else np.array(what_if))


def histogram_in(rect: QRectF, display: Display) -> Histogram | None:
    room = _divided(rect, display)[0]
    if room is None:
        return None
    return Histogram(room, display)


def waterfall_in(rect: QRectF, display: Display) -> Waterfall | None:
    """None unless one row is selected."""
    row, room = display.selected_row, _divided(rect, display)[1]
    if row is None or room is None:
        return None
    real, why = (_why(display.frame, row, display.shown_class, each) for each in (None, display.what_if))
    return Waterfall(room, display, real, why)


def paint_side(painter: QPainter, rect: QRectF, display: Display, hints: bool = False) -> None:
    """`hints` say what can be clicked, so they are for the screen."""
    waterfall, room = waterfall_in(rect, display), _divided(rect, display)[1]
    with saved(painter):
        if histogram := histogram_in(rect, display):
            histogram.paint(painter, waterfall.why.height if waterfall and waterfall.why.is_what_if else None)
        if waterfall:
            waterfall.paint(painter, hints)
        elif room is not None:
            paint_ranking(painter, room, display, hints)
