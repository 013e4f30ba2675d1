"""A label for prose with formulas."""

from math import ceil

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from adaviz.drawing.prose import Prose


class Paragraph(QLabel):
    """Shows the markup of `explain/markup.py`, in the font and colour that the style sheet gives it."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setProperty("role", role)
        self.setMinimumWidth(1)  # or one long word would widen the card
        self._key: object = None

    def prose(self, width: int) -> Prose:
        self.ensurePolished()
        if self._key != (key := (self.text(), width, self.font().key())):
            self._key, self._prose = key, Prose(self.text(), width, self.font())
        return self._prose

    def heightForWidth(self, width: int) -> int:
        return ceil(self.prose(width).height)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        prose = self.prose(self.width())
        with QPainter(self) as painter:
            top = QPointF(0, (self.height() - prose.height) // 2)
            prose.paint(painter, top, self.palette().color(self.foregroundRole()).name())
