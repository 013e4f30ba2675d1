"""Message boxes and file choosers. None blocks, and each deletes itself once closed."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QMessageBox, QWidget

from adaviz.language import _

Button = QDialogButtonBox.StandardButton

Chosen = Callable[[Path], object]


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
        buttons = QDialogButtonBox(accepting | Button.Cancel, self)  # unparented, it takes stock icons
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons


def message_box(title: str, text: str, buttons: QMessageBox.StandardButton, parent: QWidget) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask_to_open(parent: QWidget, title: str, kinds: str, chosen: Chosen, folder: Path | None = None) -> None:
    dialog = _dialog(parent, title, kinds, chosen, folder)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(
    parent: QWidget,
    title: str,
    kinds: str,
    chosen: Chosen,
    proposed: Path,
    suffix: str,
    *,
    confirm: bool = True,
    one_kind: bool = False,
) -> None:
    """A name typed without an ending gets `suffix`. Without `confirm`, the caller asks before replacing a file.

    With `one_kind` a name with another ending gets it as well, so that no file of another kind is replaced.
    """

    def check(typed: Path) -> None:
        path = Path(f"{typed}{suffix}") if one_kind and not typed.name.lower().endswith(suffix) else typed
        if path != typed and path.exists():  # the user has not seen this name yet
            ask_to_save(parent, title, kinds, chosen, path, suffix, confirm=confirm, one_kind=True)
        else:
            chosen(path)

    dialog = _dialog(parent, title, kinds, check, proposed)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirm)
    dialog.setDefaultSuffix(suffix)
    dialog.open()


def ask_to_replace(
    parent: QWidget, path: Path, replace: Callable[[], object], keep: Callable[[], object]
) -> None:
    """For a file that exists, once it is known that it may be replaced at all."""
    yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
    box = message_box(
        _("Replace it"), _("{name} already exists. Replace it?", name=path.name), yes | no, parent
    )
    box.setDefaultButton(no)
    box.finished.connect(lambda answer: replace() if answer == yes else keep())
    box.open()


def _dialog(parent: QWidget, title: str, kinds: str, chosen: Chosen, start: Path | None) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(start or ""), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt gave these two labels mnemonics, and its Chinese catalogue knows them only without.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("&Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of &type:"))
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    return dialog
