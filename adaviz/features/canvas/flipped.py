"""The flipped labels of generated data: a square around each, and their share of the weight."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from adaviz.core.flipped import flipped_rows
from adaviz.core.frame import Frame
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import draw_box, pen
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.findings.of_charts import flipped_weight
from adaviz.features.canvas.points import Markers
from adaviz.language import _


def draw_square(painter: QPainter, theme: Theme, x: float, y: float, side: float) -> None:
    box = QRectF(x - side / 2, y - side / 2, side, side)
    draw_box(painter, box, colour(theme.panel, 0), pen(theme.ink, 1.3 * theme.scale), 2)


def draw_flipped(painter: QPainter, display: Display, markers: Markers) -> None:
    if not display.layers.flipped:
        return
    rows = flipped_rows(display.document)
    for row in rows[markers.shown[rows]].tolist():
        draw_square(painter, display.theme, markers.xs[row], markers.ys[row], markers.diameters[row] + 9)


def legend_text(display: Display, frame: Frame) -> str:
    """Empty where there is nothing to show. A lesson's student is not offered the answer."""
    if display.guided and not display.layers.flipped:
        return ""
    if not len(flipped_rows(display.document)):
        return ""
    if not display.layers.flipped:
        return _("show flipped labels")
    if not display.alone and (found := flipped_weight(frame)):
        return found.text
    return _("flipped labels")
