"""The Effects view as a picture: the plots, and beside them the scores."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from adaviz.drawing.display import Display
from adaviz.drawing.plot import draw_border
from adaviz.features.canvas.painting import Blend

_SIDE_SHARE = 0.3  # of the width
_SIDE_EMS = (18, 30)  # its least and greatest width


def divided(rect: QRectF, em: float) -> tuple[QRectF, QRectF]:
    """The room of the plots, and that of the scores on their right."""
    least, most = _SIDE_EMS
    width = round(min(max(_SIDE_SHARE * rect.width(), least * em), most * em, rect.width() / 2))
    return rect.adjusted(0, 0, -width, 0), rect.adjusted(rect.width() - width, 0, 0, 0)


def paint_effects(painter: QPainter, rect: QRectF, display: Display, blend: Blend | None = None) -> None:
    """The whole view, on a ground that the caller has painted."""
    for part in divided(rect, display.theme.em):
        draw_border(painter, part, display.theme)
