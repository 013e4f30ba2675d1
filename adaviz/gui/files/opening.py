"""Tables and projects from the Open dialog, a drop or the clipboard."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QWidget

from adaviz.core.edits import with_dataset
from adaviz.core.view import Project
from adaviz.files.progress import Progress
from adaviz.files.project import is_project, read_project
from adaviz.files.tables import Ambiguous, NotATable, Reading, ReadOptions, TableError, read_table
from adaviz.files.tables.options import AUTOMATIC
from adaviz.files.tables.wording import quoted
from adaviz.gui.editing import replace_data
from adaviz.gui.files.choosers import ask_to_open
from adaviz.gui.files.jobs import AnnouncedJob
from adaviz.gui.files.ledger import Ledger, TableSource
from adaviz.gui.files.recent import remember, usual_folder
from adaviz.gui.workspace import Offer, Workspace
from adaviz.language import _, ngettext, sentences

_TAKEN_EMS = 46  # of the window's width, by the message's offers and the buttons beside it
_MOST_NOTES = 6


class Opener(QObject):
    def __init__(self, workspace: Workspace, ledger: Ledger, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._ledger, self._window = workspace, ledger, window
        self.job = AnnouncedJob(workspace, self)

    def ask(self) -> None:
        kinds = ";;".join([_("All files (*)"), _("Projects (*.adaviz)")])  # a table may have any name
        ask_to_open(self._window, _("Open a table or a project"), kinds, self.open, usual_folder())

    def receive(self, data: QMimeData | None) -> None:
        """What was dropped or pasted."""
        urls, text = (data.urls(), data.text()) if data else ([], "")
        paths = [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]
        if len(paths) > 1:
            self._workspace.say(
                _("Those are {count} files. Open one at a time.", count=len(paths)), problem=True
            )
        elif paths:
            self.open(paths[0])
        elif urls and len(text.split()) <= len(urls):
            self._workspace.say(_("That is a link. Download the file, then open it."), problem=True)
        elif text.strip():
            self.open(text)
        else:
            self._workspace.say(
                _("There is no table to paste. Copy some cells or a file first."), problem=True
            )

    def open(self, source: Path | str, options: ReadOptions = AUTOMATIC) -> None:
        """A str is the content itself. Until the read has succeeded, nothing changes."""
        table = TableSource(source, options)

        def read(progress: Progress) -> Project | Reading:
            return (
                read_project(source, progress)
                if is_project(source)
                else read_table(source, options, progress)
            )

        def done(result: Project | Reading) -> None:
            if isinstance(result, Project):
                self._show_project(source, result)
            else:
                self._show_table(table, result)

        self.job.activity = _("Reading {name}…", name=quoted(name_of(source)))
        self.job.start(read, done, partial(self._refuse, table))

    def preview(self, table: TableSource) -> None:
        from adaviz.gui.files.preview import PreviewDialog  # most launches never need it

        theme = self._workspace.state.theme
        PreviewDialog(table, name_of(table.source), theme, self._show_table, self._window).open()

    def came_from_project(self, path: Path, as_saved: bool) -> None:
        """Says where the work now showing belongs."""
        self._ledger.stored(self._workspace.document, path, as_saved)
        remember(path)

    def came_from_table(
        self, source: Path | str, options: ReadOptions, reading: Reading, undo: bool = False
    ) -> None:
        """Says where the data now showing is from, and as many notes as the bar holds. The preview has them all."""
        workspace, work, count = self._workspace, self._ledger.current, len(reading.dataset)
        table = TableSource(source, options)
        work.name, work.table = name_of(source), table
        self._ledger.changed.emit()
        if isinstance(source, Path):
            remember(source)
        hint = ""
        opened = ngettext(
            "Read {count} point from {name}.",
            "Read {count} points from {name}.",
            count,
            name=quoted(work.name),
        )
        notes = list(filter(None, dict.fromkeys([*reading.highlights[::-1], hint, *reading.notes])))
        for shown in range(min(len(notes), _MOST_NOTES), -1, -1):
            parts = [opened, *notes[:shown], _more_notes(len(set(notes[shown:]) - {hint}))]
            if self._fits(parts):
                break
        details = Offer(_("Details and options…"), partial(self.preview, table))
        workspace.say(sentences(*parts), details, *self._way_back(undo))

    def _show_table(self, table: TableSource, reading: Reading) -> None:
        self._workspace.take_back()
        undo, document = self._ledger.modified, with_dataset(self._workspace.document, reading.dataset)
        replace_data(self._workspace, document)
        self.came_from_table(*table, reading, undo)

    def _show_project(self, source: Path | str, project: Project) -> None:
        self._workspace.take_back()
        undo = self._ledger.modified
        self._workspace.open(project)
        if isinstance(source, Path):
            self.came_from_project(source, as_saved=True)
        self._workspace.say(_("Opened {name}.", name=quoted(name_of(source))), *self._way_back(undo))

    def _refuse(self, table: TableSource, error: Exception) -> None:
        if isinstance(error, Ambiguous):
            self._workspace.update(notice=None)
            self.preview(table)
            return
        text = _("{name} was not opened. {reason}", name=quoted(name_of(table.source)), reason=error)
        curable = isinstance(error, TableError) and not isinstance(error, NotATable)
        offers = [Offer(_("Details and options…"), partial(self.preview, table))] if curable else []
        self._workspace.say(text, *offers, problem=True)

    def _way_back(self, wanted: bool) -> list[Offer]:
        return (
            [Offer(_("Back to my unsaved work"), partial(self._workspace.travel, back=True))]
            if wanted
            else []
        )

    def _fits(self, parts: Sequence[str]) -> bool:
        theme = self._workspace.state.theme
        room = 1.9 * (self._window.width() - theme.px(_TAKEN_EMS))  # two lines, less what wrapping wastes
        return theme.metrics().horizontalAdvance(sentences(*parts)[:1000]) <= room


def name_of(source: Path | str) -> str:
    return source.name if isinstance(source, Path) else _("Pasted data")


def _more_notes(count: int) -> str:
    return (
        ngettext("The details have {count} more note.", "The details have {count} more notes.", count)
        if count
        else ""
    )
