"""The system's dialogs for choosing a file. They return at once, and call `chosen` unless cancelled."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from adaviz.language import _

Chosen = Callable[[Path], object]


def ask_to_open(parent: QWidget, title: str, kinds: str, chosen: Chosen, folder: Path | None = None) -> None:
    dialog = _dialog(parent, title, kinds, chosen, folder)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(parent: QWidget, title: str, kinds: str, chosen: Chosen, proposed: Path, suffix: str) -> None:
    """A name typed without an ending gets `suffix`."""
    dialog = _dialog(parent, title, kinds, chosen, proposed)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.open()


def ask_to_save_as(
    parent: QWidget, title: str, kinds: str, chosen: Chosen, proposed: Path, suffix: str
) -> None:
    """A name with another ending gets `suffix` as well, so that no file of another kind is replaced."""

    def check(typed: Path) -> None:
        path = typed if typed.name.lower().endswith(suffix) else Path(f"{typed}{suffix}")
        if path != typed and path.exists():  # the dialog has not asked about replacing this one
            ask_to_save(parent, title, kinds, check, path, suffix)
        else:
            chosen(path)

    ask_to_save(parent, title, kinds, check, proposed, suffix)


def _dialog(parent: QWidget, title: str, kinds: str, chosen: Chosen, start: Path | None) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(start or ""), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt gave these two labels mnemonics, and its Chinese catalogue knows them only without.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of &type:"))
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    return dialog
