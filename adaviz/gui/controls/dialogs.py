"""What all dialogs share. None blocks, and each deletes itself once closed."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QWidget

Button = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)

    def resize_to_fit(self, width: int, height: int) -> None:
        """No larger than its window, which is known to fit the screen with a title bar."""
        owner = self.parentWidget()
        assert owner is not None
        self.resize(QSize(width, height).boundedTo(owner.window().size()))

    def button_box(self, accepting: Button = Button.Ok) -> QDialogButtonBox:
        buttons = QDialogButtonBox(accepting | Button.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons


def message_box(title: str, text: str, buttons: QMessageBox.StandardButton, parent: QWidget) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box
