"""The export dialog's rows for a figure's rounds, axes, title and legend."""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from adaviz.gui.controls.form import Form
from adaviz.gui.controls.widgets import row
from adaviz.language import _
from adaviz.pictures.export.options import FigureOptions, parse_rounds


class FigureRows:
    def __init__(self, log_rounds: bool, changed: Callable[[], None]) -> None:
        self.at = QLineEdit(placeholderText=_("such as 1, 5, 50"))
        self.at.textChanged.connect(lambda: changed())
        self.boxes = {
            "log_rounds": QCheckBox(_("Rounds")),
            "log_error": QCheckBox(_("Error")),
            "title": QCheckBox(_("Title")),
            "legend": QCheckBox(_("Legend")),
        }
        for name, box in self.boxes.items():
            box.setChecked(getattr(FigureOptions(log_rounds=log_rounds), name))
            box.toggled.connect(lambda: changed())
        self._offered: Collection[str] = ()

    def add_to(self, form: Form) -> None:
        form.add("at", _("Rounds"), _("The rounds to show. Leave it empty for the usual ones."), self.at)
        for key, title, names in (
            ("log", _("Log axis"), ("log_rounds", "log_error")),
            ("words", _("Include"), ("title", "legend")),
        ):
            pair = QWidget()
            row(*(self.boxes[name] for name in names), None, spacing=12, parent=pair)
            form.add(key, title, "", pair)

    def offer(self, form: Form, names: Collection[str]) -> None:
        """Shows only these fields of FigureOptions."""
        self._offered = names
        for name, box in self.boxes.items():
            box.setVisible(name in names)
        form.show_rows({"at": "at" in names, "log": "log_rounds" in names, "words": "title" in names})

    @property
    def chooses_rounds(self) -> bool:
        return "at" in self._offered and bool(self.at.text().strip())

    def options(self) -> FigureOptions:
        """Raises ValueError if the rounds are not numbers."""
        ticked = {name: box.isChecked() for name, box in self.boxes.items() if name in self._offered}
        return FigureOptions(at=parse_rounds(self.at.text()) if self.chooses_rounds else (), **ticked)
