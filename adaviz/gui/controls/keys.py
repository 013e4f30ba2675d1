"""Keys that every keyboard has, under the names that this platform gives them."""

import sys
from collections.abc import Iterable

from PySide6.QtGui import QKeySequence

Keys = QKeySequence.StandardKey
ON_MAC = sys.platform == "darwin"  # where Qt reads Ctrl as ⌘ and Alt as ⌥

# A second shortcut for each that a laptop lacks or keeps behind Fn, or that macOS has another use for.
_STAND_INS = {
    "F1": "?",
    "F5": "Ctrl+Return",
    "Shift+F5": "Ctrl+Shift+Return",
    "F8": "Ctrl+3",
    "F9": "Ctrl+1",
    "F10": "Ctrl+2",
    "F11": "Ctrl+Shift+F",
    "Home": "Ctrl+Left",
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


def bindings(shortcuts: Iterable[str | Keys]) -> list[QKeySequence]:
    """With their stand-ins. The first is the one that menus and messages name, so on a Mac those lead."""
    found: list[QKeySequence] = []
    for shortcut in shortcuts:
        if isinstance(shortcut, Keys):
            found += QKeySequence.keyBindings(shortcut)
            continue
        keys = [shortcut, *filter(None, [_STAND_INS.get(shortcut)])]
        if ON_MAC:
            keys = [key for key in reversed(keys) if key not in _TAKEN_ON_MAC]
        found += map(QKeySequence, keys)
    return list(dict.fromkeys(found))


def worth_listing(keys: list[QKeySequence]) -> list[QKeySequence]:
    """The first, and any that it is paired with. The rest are Qt's, for keys that few keyboards have."""
    pairs = [{QKeySequence(key) for key in pair} for pair in _STAND_INS.items()]
    return [key for key in keys if key == keys[0] or {key, keys[0]} in pairs]


def key_name(shortcut: str | Keys | QKeySequence) -> str:
    """For a message: Ctrl+C, or on a Mac ⌘C."""
    key = shortcut if isinstance(shortcut, QKeySequence) else bindings([shortcut])[0]
    name = key.toString(QKeySequence.SequenceFormat.NativeText)
    return name if ON_MAC else name.replace("Return", "Enter")  # as it is printed on the key
