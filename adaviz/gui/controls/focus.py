"""Lets a control reached by Tab keep the keys that it needs, which are otherwise the window's shortcuts."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QTableView,
    QWidget,
)

Key = Qt.Key
_SIDEWAYS = (Key.Key_Left, Key.Key_Right)
_OWN_KEYS: dict[type[QWidget], tuple[Qt.Key, ...]] = {
    QAbstractButton: (Key.Key_Space, Key.Key_Return, Key.Key_Enter),
    QComboBox: (Key.Key_Space, Key.Key_Return, Key.Key_Enter),
    QSlider: (*_SIDEWAYS, Key.Key_Home, Key.Key_End),
    QTableView: (*_SIDEWAYS, Key.Key_Return, Key.Key_Enter),
    QLineEdit: (Key.Key_Return, Key.Key_Enter, Key.Key_Escape),
}


class KeepOwnKeys(QObject):
    """Watches only the focused widget: a filter on the whole application would slow every repaint."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._clicked = False
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = next((keys for kind, keys in _OWN_KEYS.items() if isinstance(watched, kind)), ())
            # After a click in a table, the arrows should still step through the rounds.
            stepping = self._clicked and event.key() in _SIDEWAYS
            if (
                event.key() in keys
                and not stepping
                and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            ):
                event.accept()
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new:
            self._clicked = bool(QApplication.mouseButtons())
            new.installEventFilter(self)
