"""While an α is being tried: a bar of all the weight, with the part that the learner's mistakes would hold."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from adaviz.core.alpha_loss import AlphaLoss
from adaviz.drawing.display import Display
from adaviz.drawing.plot import X_GUTTER, Y_GUTTER, Plot
from adaviz.drawing.primitives import CENTRE, draw_box, draw_upright, pen
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import colour
from adaviz.explain.numbers import decimal, percent
from adaviz.explain.rules import shown_alpha
from adaviz.language import _


def draw_weight_share(painter: QPainter, display: Display, plot: Plot) -> None:
    """In place of the numbers under the plot, where it can hide no point."""
    theme, em, writer = display.theme, display.theme.em, Writer(painter, display.theme)
    curve = AlphaLoss.of(display.frame)
    share = curve.wrong_share(display.tried_alpha)
    alpha = decimal(shown_alpha(display.run, display.tried_alpha, display.doubled_alpha), 2)
    text = _("If α = {alpha}, mistakes get {share} of the weight", alpha=alpha, share=percent(share))

    box = QRectF(plot.rect.left(), plot.rect.bottom() + 1, plot.rect.width(), X_GUTTER * em - 1.5)
    painter.fillRect(box.adjusted(-Y_GUTTER * em, 0.3 * em, em, 1), colour(theme.window))
    draw_box(painter, box, colour(theme.panel), pen(theme.line))
    words = box.adjusted(0.6 * em, 0, -0.3 * box.width(), 0)
    writer.line(words, text, size=writer.fitting(text, words.width(), 0.95, bold=True), bold=True)

    bar = QRectF(words.right(), box.bottom() - 0.6 * em, box.right() - words.right() - 0.6 * em, 0.4 * em)
    painter.fillRect(bar, colour(theme.line))
    painter.fillRect(bar.adjusted(0, 0, (share - 1) * bar.width(), 0), colour(theme.mistake))
    x = bar.left() + curve.balance * bar.width()
    draw_upright(painter, bar.adjusted(0, -0.1 * em, 0, 0.15 * em), x, pen(theme.ink, 2))
    label = QRectF(x - 2 * em, box.top(), 4 * em, bar.top() - box.top())
    writer.line(label, f"{curve.K - 1}/{curve.K}", align=CENTRE, size=0.8, bold=True)
