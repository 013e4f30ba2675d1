"""The question for a test or prediction table that could be read in several ways."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from adaviz.files.tables import Ambiguous
from adaviz.files.tables.wording import quoted
from adaviz.gui.controls.dialogs import Button, Dialog
from adaviz.gui.controls.widgets import Choice, column, label
from adaviz.gui.documents.unsaved import TableSource
from adaviz.language import N_, _
from adaviz.pictures.theme import Theme

SEPARATOR_TITLES = {
    "tab": N_("Tab"),
    "semicolon": N_("Semicolon"),
    "bar": N_("Bar"),
    "comma": N_("Comma"),
    "full-width comma": N_("Full-width comma"),
    "space": N_("Spaces"),
    "aligned": N_("Two or more spaces"),
}


class AmbiguityDialog(Dialog):
    def __init__(
        self,
        table: TableSource,
        error: Ambiguous,
        theme: Theme,
        chosen: Callable[[TableSource], object],
        parent: QWidget,
    ) -> None:
        super().__init__(_("How to read {name}", name=quoted(table.name)), parent)
        self._table, self._option, self._chosen = table, error.option, chosen
        problem = label(str(error), wrap=True)
        problem.setFixedWidth(theme.px(28))
        texts = {
            "header": {"yes": _("Column names"), "no": _("Data")},
            "decimal": {".": _("Point: 1.5"), ",": _("Comma: 1,5")},
            "separator": {name: _(title) for name, title in SEPARATOR_TITLES.items()},
        }.get(error.option, {})
        buttons = self.button_box()
        self.ok_button = buttons.button(Button.Ok)
        self.ok_button.setEnabled(False)
        self.choice = Choice(lambda _choice: self.ok_button.setEnabled(True))
        self.choice.setAccessibleName(self.windowTitle())
        self.choice.setPlaceholderText(_("Choose…"))
        self.choice.offer([(each, texts.get(each, each), "") for each in error.choices], None)
        column(problem, self.choice, 4, buttons, spacing=10, parent=self).setContentsMargins(16, 16, 16, 12)

    def accept(self) -> None:
        super().accept()
        source, options = self._table
        self._chosen(TableSource(source, options.choosing(self._option, self.choice.currentData())))
