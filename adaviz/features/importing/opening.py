"""Reading a table or a project into the window, and reading a table again in another way."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from adaviz.core.catalogue import ALGORITHMS, only_classifies
from adaviz.core.edits import with_dataset, with_recipe, with_test
from adaviz.core.presets import suited
from adaviz.core.progress import Progress
from adaviz.core.project import Project
from adaviz.core.settings import Settings, adapted
from adaviz.drawing.theme import Theme
from adaviz.features.importing.applying import GivenTest, read_test
from adaviz.features.importing.requests import OpenRequest, alike, with_label
from adaviz.features.importing.second_table import GivenTests, Predictor
from adaviz.features.lectures.scenes import add_scene
from adaviz.features.projects.own_table import own_table_notice
from adaviz.features.projects.unsaved import UnsavedWork
from adaviz.files.project import is_project, read_project
from adaviz.files.tables import Ambiguous, NotATable, Reading, ReadOptions, TableError, read_table
from adaviz.files.tables.errors import quoted
from adaviz.files.tables.options import AUTOMATIC, TableSource
from adaviz.language import _, ngettext, sentences
from adaviz.workspace.controls.dialogs import ask_to_open
from adaviz.workspace.editing import replace_data
from adaviz.workspace.jobs import AnnouncedJob
from adaviz.workspace.preferences import remember_file, usual_folder
from adaviz.workspace.state import Notice, Offer
from adaviz.workspace.transitions import open_project, undo
from adaviz.workspace.workspace import Workspace

_TAKEN_EMS = 46  # of the window's width, by the message's offers and the buttons beside it
_MOST_NOTES = 6

Outcome = GivenTest | Exception | None  # of reading a request's test table


def summary(name: str, reading: Reading, added: str, theme: Theme, width: int) -> str:
    """The highlights and `added` always, then as many other notes as two lines hold. The preview has them all."""
    count = len(reading.dataset)
    opened = ngettext(
        "Read {count} point from {name}.", "Read {count} points from {name}.", count, name=quoted(name)
    )
    notes = [note for note in dict.fromkeys(reading.notes) if note not in reading.highlights]
    room = 1.9 * (width - theme.px(_TAKEN_EMS))  # less what wrapping wastes
    for shown in range(min(len(notes), _MOST_NOTES), -1, -1):
        left = len(notes) - shown
        more = ngettext("The details have {count} more note.", "The details have {count} more notes.", left)
        text = sentences(opened, *reading.highlights[::-1], *notes[:shown], more if left else "", added)
        if theme.metrics().horizontalAdvance(text[:1000]) <= room:
            break
    return text


class Opener(QObject):
    def __init__(self, workspace: Workspace, unsaved_work: UnsavedWork, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._unsaved_work, self._window = workspace, unsaved_work, window
        self.job = AnnouncedJob(workspace, self)
        self.tests = GivenTests(workspace, unsaved_work, self.job, window)
        self.predictor = Predictor(workspace, unsaved_work, self.job, window)

    def ask(self) -> None:
        kinds = ";;".join([_("All files (*)"), _("Projects (*.adaviz)")])  # a table may have any name
        ask_to_open(self._window, _("Open a table or a project"), kinds, self.open, usual_folder())

    def open(self, source: Path | str, options: ReadOptions = AUTOMATIC) -> None:
        """Opens a table or a project. A str is the content itself, as when it is pasted."""
        self.read(OpenRequest(TableSource(source, options)))

    def read(self, request: OpenRequest) -> None:
        """Until the read has succeeded, nothing changes."""
        source, options = request.table

        def read(progress: Progress) -> Project | Reading:
            if is_project(source):
                return read_project(source, progress)
            return read_table(source, options, progress)

        def done(result: Project | Reading) -> None:
            if isinstance(result, Project):
                self._show_project(request, result)
            else:
                self._read_test(request, result)

        self.job.read(request.table, read, done, partial(self.refuse, request))

    def review(self) -> None:
        """The details and options of the table on show."""
        if request := self._again():
            self._preview(request)

    def relabel(self, column: str, regression: bool | None = None) -> None:
        """Reads the table on show again, to predict another column, or the same as classes or as a number."""
        request = self._again()
        if request is None:
            return
        source, options = request.table
        # Made-up names shift with the label, but a position stays.
        label = str(options.aliases.index(column) + 1) if column in options.aliases else column
        options = replace(with_label(options, label), regression=regression)
        self.read(request._replace(table=TableSource(source, options)))

    def refuse(self, request: OpenRequest, error: Exception) -> None:
        asking = isinstance(error, Ambiguous) and not request.again
        if asking:
            message = _("{name} can be opened once you choose how to read it.")
        elif request.again:
            message = _("{name} was not read again, so nothing has changed. {reason}")
        else:
            message = _("{name} was not opened. {reason}")
        text = message.format(name=quoted(request.table.name), reason=error)
        options_may_help = isinstance(error, TableError) and not isinstance(error, NotATable)
        details = Offer(_("Details and options…"), partial(self._preview, request))
        self._workspace.say(text, *([details] if options_may_help else []), problem=not asking)
        if asking:
            self._preview(request)

    def came_from_project(self, path: Path, as_saved: bool) -> None:
        """Records that the work on show belongs to this project file."""
        contents = self._workspace.file_contents() if as_saved else None
        self._unsaved_work.stored(self._unsaved_work.file, path, contents)
        remember_file(path)
        own_table = own_table_notice(self._workspace)
        if own_table.text:
            self._workspace.update(notice=own_table)

    def came_from_table(
        self,
        request: OpenRequest,
        reading: Reading,
        outcome: Outcome,
        was_unsaved: bool = False,
        lost: str = "",
    ) -> None:
        """Says where the data now showing is from, and what the reader made of it."""
        workspace, work, table = self._workspace, self._unsaved_work.current, request.table
        work.name = table.name
        work.table = TableSource(table.source, replace(table.options, aliases=reading.options.aliases))
        work.doubt = reading.doubt
        self._unsaved_work.changed.emit()
        if isinstance(table.source, Path):
            remember_file(table.source)
        test = self.tests.record(request.test, outcome) if request.test and outcome else Notice("")
        text = summary(
            table.name, reading, sentences(test.text, lost), workspace.state.theme, self._window.width()
        )
        details = Offer(_("Details and options…"), self.review)
        workspace.say(text, *test.offers, details, *self._undo_offers(was_unsaved), problem=test.problem)

    def _again(self) -> OpenRequest | None:
        table, test = self._unsaved_work.current.table, self.tests.current
        # The test table's label was chosen for the old reading.
        test = test and test._replace(options=replace(test.options, label=None))
        return table and OpenRequest(table, test, again=True)

    def _preview(self, request: OpenRequest) -> None:
        from adaviz.features.importing.dialog import PreviewDialog  # most launches never need it

        def opened(table: TableSource, reading: Reading) -> None:
            test = request.test
            test = test and test._replace(options=alike(test.options, table.options))
            self._read_test(request._replace(table=table, test=test), reading)

        PreviewDialog(request.table, self._workspace.state.theme, opened, self._window).open()

    def _read_test(self, request: OpenRequest, reading: Reading) -> None:
        """Before anything is shown, so that both tables are one undo step."""
        show = partial(self._show_table, request, reading)
        if request.test is None:
            show(None)
        else:
            self.job.read(request.test, partial(read_test, reading.dataset, *request.test), show, show)

    def _show_table(self, request: OpenRequest, reading: Reading, outcome: Outcome) -> None:
        self._workspace.return_to_own_work()
        before = self._workspace.document
        was_unsaved = self._unsaved_work.current in self._unsaved_work.unsaved()
        same_points = any(safe.dataset is before.dataset for safe in self._unsaved_work.current.safe)
        lost = ""
        if request.again and was_unsaved and (before.own_stumps or not same_points):
            lost = _("Your own edits are not carried over.")
        document = with_dataset(before, reading.dataset)
        if request.settings:
            settings = suited(adapted(document.settings, request.settings), reading.dataset)
            document = replace(document, settings=settings)
        if isinstance(outcome, GivenTest):
            document = with_test(document, outcome.points, outcome.targets)
        elif request.again and before.recipe.held_out and not document.dataset.has_given_test:
            document = with_recipe(document, before.recipe)
        wanted = request.settings.get("algorithm", before.settings.algorithm)
        chosen_classifier = wanted != Settings().algorithm and not ALGORITHMS[wanted].regression
        if chosen_classifier and reading.dataset.is_regression:
            reading = replace(reading, highlights=(*reading.highlights, only_classifies(ALGORITHMS[wanted])))
        replace_data(self._workspace, document)
        self.came_from_table(request, reading, outcome, was_unsaved, lost)

    def _show_project(self, request: OpenRequest, project: Project) -> None:
        self._workspace.return_to_own_work()
        was_unsaved, table = self._unsaved_work.modified, request.table
        offers = self._undo_offers(was_unsaved)
        if self._workspace.scenes and not project.scenes:
            offers.append(Offer(_("Add it to the lecture instead"), partial(self._add_to_lecture, project)))
        open_project(self._workspace, project)
        if isinstance(table.source, Path):
            self.came_from_project(table.source, as_saved=True)
        own_table = own_table_notice(self._workspace)
        text = sentences(_("Opened {name}.", name=quoted(table.name)), own_table.text)
        self._workspace.say(text, *own_table.offers, *offers)
        if request.test:
            self.tests.read(request.test)

    def _add_to_lecture(self, project: Project) -> None:
        undo(self._workspace)
        self._workspace.return_to_own_work()
        self._workspace.show(project)
        self._workspace.prefer(scenes=True)
        add_scene(self._workspace)

    def _undo_offers(self, wanted: bool) -> list[Offer]:
        if not wanted:
            return []
        return [Offer(_("Back to my unsaved work"), partial(undo, self._workspace))]
