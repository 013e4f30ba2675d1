"""The export dialog's preview."""

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from adaviz.language import _
from adaviz.pictures.drawing.primitives import pen
from adaviz.pictures.export import devices
from adaviz.pictures.export.drawings import Size
from adaviz.pictures.export.preview import preview_drawing
from adaviz.pictures.export.requests import ExportRequest
from adaviz.pictures.theme import LIGHT


class ExportPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = QPixmap()
        self.setAccessibleName(_("Preview"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_request(self, request: ExportRequest | None) -> None:
        """Raises ValueError if the request has nothing to show."""
        self.picture = QPixmap()
        self.update()
        if request is not None:
            drawing = preview_drawing(request)
            room = QSizeF(self.size() * self.devicePixelRatioF())
            size = QSizeF(*drawing.size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toSize()
            fitted = Size(max(size.width(), 1), max(size.height(), 1))
            self.picture = QPixmap.fromImage(devices.image(drawing._replace(size=fitted)))
            self.picture.setDevicePixelRatio(self.devicePixelRatioF())

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.picture.deviceIndependentSize().toSize()
        left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
        if not self.picture.isNull():
            with QPainter(self) as painter:
                painter.drawPixmap(left, top, self.picture)
                painter.setPen(pen(LIGHT.muted, opacity=0.4))
                painter.drawRect(left, top, size.width() - 1, size.height() - 1)
