"""A look at a table, with the choices of how to read it and everything the reader has to say."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QFormLayout,
    QListWidget,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from adaviz.drawing.theme import Theme, colour
from adaviz.features.importing.requests import choice_titles, with_label
from adaviz.files.tables import SEPARATORS, Ambiguous, Preview, Reading, ReadOptions, preview, read_table
from adaviz.files.tables.errors import quoted
from adaviz.files.tables.options import TableSource
from adaviz.files.tables.sources import COMMON_ENCODINGS
from adaviz.language import N_, _, ngettext
from adaviz.locate import RESOURCES
from adaviz.workspace.controls.dialogs import Button, Dialog
from adaviz.workspace.controls.widgets import Choice, column, label, row, scrolling
from adaviz.workspace.jobs import Job

_TITLES = {
    "sheet": N_("Sheet"),
    "label": N_("Predict"),
    "regression": N_("Read it as"),
    "missing": N_("Missing values"),
    "merge_spellings": N_("Spellings"),
    "separator": N_("Separator"),
    "decimal": N_("Decimal mark"),
    "dates": N_("Dates"),
    "encoding": N_("Encoding"),
    "header": N_("First row"),
}
_RESHAPING = ("sheet", "separator", "encoding", "header")  # after these the columns may be others
_MOST_COLUMNS = 100  # whose cells are shown
_NOTHING = Preview((), ReadOptions(), (), ())
Ticked = Qt.CheckState


class PreviewDialog(Dialog):
    """Every change reads the whole table again, so what the notes say is what Open gives."""

    def __init__(
        self,
        table: TableSource,
        theme: Theme,
        opened: Callable[[TableSource, Reading], object],
        parent: QWidget,
    ) -> None:
        super().__init__(_("How to read {name}", name=quoted(table.name)), parent)
        self._source, self._options, self._theme, self._opened = table.source, table.options, theme, opened
        self._preview = _NOTHING
        self._reading: Reading | None = None
        self.job = Job(self)
        self.job.advanced.connect(self._show_progress)
        self.finished.connect(self.job.cancel)

        self._form = QFormLayout()
        self.choices = {option: Choice(partial(self._choose, option)) for option in _TITLES}
        for option, choice in self.choices.items():
            choice.setAccessibleName(_(_TITLES[option]))
            self._form.addRow(label(_(_TITLES[option])), choice)
        self.features = QListWidget()
        self.features.setUniformItemSizes(True)
        self.features.setSpacing(2)
        self.features.itemChanged.connect(self._choose_features)
        self.cells = QTableWidget()
        self.cells.setShowGrid(False)
        self.cells.setWordWrap(False)
        self.cells.setTabKeyNavigation(False)
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.cells.verticalHeader().hide()
        self.cells.verticalHeader().setDefaultSectionSize(theme.px(1.7))
        self.cells.horizontalHeader().setMinimumSectionSize(theme.px(4))
        self.cells.horizontalHeader().setMaximumSectionSize(theme.px(14))
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setFixedHeight(theme.px(8.5))
        for widget, title in (
            (self.features, _("Features")),
            (self.cells, _("First rows")),
            (self.notes, _("Notes")),
        ):
            widget.setAccessibleName(title)
            widget.setObjectName("card")
        tick = (RESOURCES / "images" / "tick.svg").as_posix()
        self.features.setStyleSheet(
            f"QListView {{ padding: 3px; }} ::indicator {{ border: 1px solid {theme.muted}; border-radius: 3px; }}"
            f'::indicator:checked {{ image: url("{tick}"); }}'
        )
        buttons = self.button_box(Button.Open)
        self.open_button = buttons.button(Button.Open)
        self.open_button.setDefault(True)

        options = QWidget()
        column(self._form, 4, label(_("Features"), "heading"), self.features, parent=options)
        side = scrolling(options)
        side.setFixedWidth(theme.px(23))
        rows = column(label(_("First rows"), "heading"), self.cells, 4, self.notes)
        column(row(side, rows, spacing=14), buttons, spacing=10, parent=self).setContentsMargins(
            14, 14, 14, 12
        )
        self.resize_to_fit(theme.px(79), theme.px(44))
        self._show()
        self._read_preview()

    def accept(self) -> None:
        if self._reading:
            super().accept()
            self._opened(TableSource(self._source, self._options), self._reading)

    def _choose(self, option: str, value: Any) -> None:
        options = self._options
        if option in _RESHAPING:
            options = replace(options, label=None, features=None, regression=None)
        elif option == "label":
            options = with_label(options, value)
        elif option == "regression":  # or the reader might take another column for the label
            options = replace(options, label=self.choices["label"].currentData())
        self._options = replace(options, **{option: value})
        (self._read_preview if option in _RESHAPING else self._read)()

    def _choose_features(self) -> None:
        items = map(self.features.item, range(self.features.count()))
        ticked = tuple(item.text() for item in items if item.checkState() == Ticked.Checked)
        self._options = replace(self._options, label=self.choices["label"].currentData(), features=ticked)
        self._read()

    def _read_preview(self) -> None:
        source, options = self._source, self._options
        # The sheets stay on offer: another may do where this one fails.
        self._preview = replace(_NOTHING, sheets=self._preview.sheets)
        self._set_reading(None)
        self.job.start(
            lambda _progress: preview(source, options), self._take_preview, lambda _error: self._read()
        )

    def _take_preview(self, seen: Preview) -> None:
        self._preview = seen
        self._show()
        self._read()

    def _read(self) -> None:
        self._set_reading(None)
        if self._options.features == ():
            self.job.cancel()
            self._refused(ValueError(_("Tick at least one feature.")))
        else:
            self.job.start(partial(read_table, self._source, self._options), self._succeeded, self._refused)

    def _succeeded(self, reading: Reading) -> None:
        self._set_reading(reading)
        self._show()
        points = ngettext("There is {count} point.", "There are {count} points.", len(reading.dataset))
        self._say("\n".join(dict.fromkeys([points, *reading.highlights, *reading.notes])))

    def _refused(self, error: Exception) -> None:
        unclear = error.option if isinstance(error, Ambiguous) else ""
        if isinstance(error, Ambiguous) and unclear == "sheet" and not self._preview.sheets:
            self._preview = replace(self._preview, sheets=error.choices)
        self._show(unclear)
        if unclear in self.choices:
            self.choices[unclear].setFocus()
            self._say(_("{problem} Choose under “{option}”.", problem=error, option=_(_TITLES[unclear])))
        else:
            self._say(str(error), problem=True)

    def _set_reading(self, reading: Reading | None) -> None:
        self._reading = reading
        self.open_button.setEnabled(reading is not None)

    def _show_progress(self, fraction: float) -> None:
        self._say(f"{_('Reading…')} {fraction:.0%}")

    def _say(self, text: str, problem: bool = False) -> None:
        self.notes.setPlainText(text)
        self.notes.setStyleSheet(
            f"padding: 3px; color: {self._theme.mistake if problem else self._theme.ink};"
        )

    def _show(self, unclear: str = "") -> None:
        """The reader's choices stand in the controls, except for the one it could not make."""
        seen = self._preview
        if self._reading:
            found = _found(self._reading)
        elif seen.columns:
            found = replace(self._options, **{option: getattr(seen.options, option) for option in _RESHAPING})
        else:
            found = self._options
        found = replace(found, missing=found.missing or "fill")
        is_text = not seen.sheets
        offered = choice_titles()
        offered |= {
            "sheet": {name: name for name in seen.sheets},
            "label": {name: name for name in seen.columns},
            "separator": {SEPARATORS[name]: title for name, title in offered["separator"].items() if is_text},
            "encoding": {
                name: name for name in COMMON_ENCODINGS if is_text and isinstance(self._source, Path)
            },
            "header": {name == "yes": title for name, title in offered["header"].items()},
        }
        if unclear != "dates" and found.dates is None:
            offered["dates"] = {}
        for option, choice in self.choices.items():
            texts, current = offered[option], None if option == unclear else getattr(found, option)
            if current is not None:
                texts.setdefault(current, str(current))
            choice.setPlaceholderText(_("Choose…") if option == unclear else _("Automatic"))
            choice.offer([(value, text, "") for value, text in texts.items()], current)
            self._form.setRowVisible(choice, bool(texts))
        features = set(seen.columns) - {found.label} if found.features is None else set(found.features)
        self._show_features(found.label, features)
        self._show_cells(found.label, features)

    def _show_features(self, chosen_label: str | None, features: set[str]) -> None:
        """In place where the columns are the same, so that the keyboard stays where it was."""
        names, view = [name for name in self._preview.columns if name != chosen_label], self.features
        with QSignalBlocker(view):
            if names != [view.item(index).text() for index in range(view.count())]:
                view.clear()
                view.addItems(names)
            for index, name in enumerate(names):
                view.item(index).setCheckState(Ticked.Checked if name in features else Ticked.Unchecked)

    def _show_cells(self, chosen_label: str | None, features: set[str]) -> None:
        names, rows, theme = self._preview.columns[:_MOST_COLUMNS], self._preview.rows, self._theme
        self.cells.setRowCount(len(rows))
        self.cells.setColumnCount(len(names))
        self.cells.setHorizontalHeaderLabels(names)
        for across, name in enumerate(names):
            for down, cells in enumerate(rows):
                item = QTableWidgetItem(cells[across][:100])
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if name == chosen_label:
                    item.setFont(theme.font(bold=True))
                    item.setBackground(QColor(theme.window))
                elif name not in features:
                    item.setForeground(colour(theme.muted, 0.55))
                self.cells.setItem(down, across, item)
        self.cells.resizeColumnsToContents()


def _found(reading: Reading) -> ReadOptions:
    """With the features that the reader took, named as the preview names them, and the label's kind."""
    numbers = {name: str(number) for number, name in enumerate(reading.options.aliases, 1)}
    features = tuple(numbers.get(name, name) for name in reading.schema.inputs)
    return replace(reading.options, features=features, regression=reading.dataset.is_regression)
