"""The card's paragraphs."""

from PySide6.QtWidgets import QLabel

from adaviz.explain.lessons.wrapping import keep_formulas_whole
from adaviz.gui.controls.widgets import label


def paragraph(role: str = "") -> QLabel:
    made = label(role=role, wrap=True)
    made.setMinimumWidth(1)  # or one long word would widen the card
    return made


def write(into: QLabel, text: str, room: int) -> None:
    """`room` is the width of a line."""
    into.ensurePolished()
    metrics = into.fontMetrics()
    into.setText(keep_formulas_whole(text, lambda piece: metrics.horizontalAdvance(piece) <= room))
