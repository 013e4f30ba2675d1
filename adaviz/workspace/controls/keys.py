"""Keys that every keyboard has, under this platform's names, and the keys that a focused control keeps for itself."""

import sys
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QTableView,
    QWidget,
)

Keys = QKeySequence.StandardKey
ON_MAC = sys.platform == "darwin"  # where Qt reads Ctrl as ⌘ and Alt as ⌥

# A second shortcut for each that a laptop lacks or keeps behind Fn, or that macOS has another use for.
_ALTERNATIVES = {
    "F1": "?",
    "F5": "Ctrl+Return",
    "Shift+F5": "Ctrl+Shift+Return",
    "F8": "Ctrl+3",
    "F9": "Ctrl+1",
    "F10": "Ctrl+2",
    "F11": "Ctrl+Shift+F",
    "Home": "Ctrl+Left",
    "Ctrl+Home": "Ctrl+Shift+Left",
    "End": "Ctrl+Right",
    "PgUp": "Ctrl+Up",
    "PgDown": "Ctrl+Down",
    "Ctrl+PgUp": "Ctrl+Shift+Up",
    "Ctrl+PgDown": "Ctrl+Shift+Down",
    "Del": "Backspace",
    "Alt+L": "Ctrl+Shift+L",
    "Alt+P": "Ctrl+Shift+P",
}
_TAKEN_ON_MAC = ("F11", "Alt+L", "Alt+P")  # shows the desktop; Option with a letter types a character

Key = Qt.Key
_SIDEWAYS = (Key.Key_Left, Key.Key_Right)
_OWN_KEYS: dict[type[QWidget], tuple[Qt.Key, ...]] = {
    QAbstractButton: (Key.Key_Space, Key.Key_Return, Key.Key_Enter),
    QComboBox: (Key.Key_Space, Key.Key_Return, Key.Key_Enter),
    QSlider: (*_SIDEWAYS, Key.Key_Home, Key.Key_End),
    QTableView: (*_SIDEWAYS, Key.Key_Return, Key.Key_Enter),
    QLineEdit: (Key.Key_Return, Key.Key_Enter, Key.Key_Escape),
}


def bindings(shortcuts: Iterable[str | Keys]) -> list[QKeySequence]:
    """The shortcuts with their alternatives. The first is the one that menus and messages name, so on a Mac those lead."""
    found: list[QKeySequence] = []
    for shortcut in shortcuts:
        if isinstance(shortcut, Keys):
            found += QKeySequence.keyBindings(shortcut)
            continue
        keys = [shortcut, *filter(None, [_ALTERNATIVES.get(shortcut)])]
        if ON_MAC:
            keys = [key for key in reversed(keys) if key not in _TAKEN_ON_MAC]
        found += map(QKeySequence, keys)
    return list(dict.fromkeys(found))


def worth_listing(keys: list[QKeySequence]) -> list[QKeySequence]:
    """The first, and any that it is paired with. The rest are Qt's, for keys that few keyboards have."""
    pairs = [{QKeySequence(key) for key in pair} for pair in _ALTERNATIVES.items()]
    return [key for key in keys if key == keys[0] or {key, keys[0]} in pairs]


def key_name(shortcut: str | Keys | QKeySequence) -> str:
    """For a message: Ctrl+C, or on a Mac ⌘C."""
    key = shortcut if isinstance(shortcut, QKeySequence) else bindings([shortcut])[0]
    name = key.toString(QKeySequence.SequenceFormat.NativeText)
    return name if ON_MAC else name.replace("Return", "Enter")  # as it is printed on the key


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
