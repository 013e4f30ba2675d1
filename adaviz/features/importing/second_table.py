"""A second table in the window: as the test set, or as rows to predict."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from adaviz.core.document import Document
from adaviz.core.edits import with_test, without_test
from adaviz.core.progress import Progress
from adaviz.core.run import Run
from adaviz.drawing.display import NO_ROWS
from adaviz.drawing.theme import Theme
from adaviz.features.export.overwriting import datasets_in_use, endangered
from adaviz.features.importing.applying import (
    GivenTest,
    NewRows,
    predicted_rows,
    prediction_notes,
    read_new_rows,
    read_test,
    write_predictions,
)
from adaviz.features.importing.requests import alike, choice_titles
from adaviz.features.projects.unsaved import UnsavedWork
from adaviz.files.tables import Ambiguous
from adaviz.files.tables.errors import quoted
from adaviz.files.tables.options import AUTOMATIC, TableSource
from adaviz.language import _, ngettext, sentences
from adaviz.workspace.controls.dialogs import Button, Dialog, ask_to_open, ask_to_replace, ask_to_save
from adaviz.workspace.controls.widgets import Choice, column, label
from adaviz.workspace.jobs import AnnouncedJob
from adaviz.workspace.preferences import usual_folder
from adaviz.workspace.state import Notice, Offer
from adaviz.workspace.transitions import undo
from adaviz.workspace.workspace import Workspace

_SUFFIX = ".csv"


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
        texts = choice_titles().get(error.option, {})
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


class SecondTable(QObject):
    def __init__(
        self, workspace: Workspace, unsaved_work: UnsavedWork, job: AnnouncedJob, window: QWidget
    ) -> None:
        super().__init__(window)
        self._workspace, self._unsaved_work, self._job, self._window = workspace, unsaved_work, job, window

    def read(self, table: TableSource) -> None:
        raise NotImplementedError

    def take(self, source: Path | str) -> None:
        training = self._unsaved_work.current.table
        self.read(TableSource(source, alike(AUTOMATIC, training.options) if training else AUTOMATIC))

    def _ask(self, title: str) -> None:
        ask_to_open(self._window, title, _("All files (*)"), self.take, usual_folder())

    def _resolve(self, table: TableSource, error: Exception) -> tuple[Offer, ...]:
        """Asks at once where a choice would settle the matter, and offers to ask again."""
        if not (isinstance(error, Ambiguous) and error.choices):
            return ()
        self._question(table, error)
        return (Offer(_("Choose…"), partial(self._question, table, error)),)

    def _question(self, table: TableSource, error: Ambiguous) -> None:
        AmbiguityDialog(table, error, self._workspace.state.theme, self.read, self._window).open()


class GivenTests(SecondTable):
    def __init__(
        self, workspace: Workspace, unsaved_work: UnsavedWork, job: AnnouncedJob, window: QWidget
    ) -> None:
        super().__init__(workspace, unsaved_work, job, window)
        self._document = workspace.document
        # By document, so that Undo also goes back to the earlier test table.
        self._tables: WeakKeyDictionary[Document, TableSource | None] = WeakKeyDictionary()
        self._tables[self._document] = None
        workspace.edited.connect(self._follow)

    @property
    def current(self) -> TableSource | None:
        """Where the test set of the user's own work is from."""
        document = self._workspace.own_work().document
        return self._tables.get(document) if document.dataset.has_given_test else None

    def ask(self) -> None:
        self._ask(_("Choose a table to test on"))

    def read(self, table: TableSource) -> None:
        self._workspace.return_to_own_work()
        before = self._workspace.document

        def done(test: GivenTest) -> None:
            document, work = self._workspace.document, self._unsaved_work.current
            if document.identity is not before.identity or document.dataset.classes != before.dataset.classes:
                self.announce(table, ValueError(_("The data changed while it was being read.")))
                return
            tested = with_test(document, test.points, test.targets)
            if not work.path and document in work.safe:  # it is all in the two tables
                work.safe.add(tested)
            untested = self._workspace.own_work()
            self._workspace.edit(tested, selection=NO_ROWS)
            self._workspace.keep_table_out_of_lecture(untested)
            self.announce(table, test, Offer(_("Undo"), partial(undo, self._workspace)))

        self._job.read(table, partial(read_test, before.dataset, *table), done, partial(self.announce, table))

    def announce(self, table: TableSource, outcome: GivenTest | Exception, *offers: Offer) -> None:
        notice = self.record(table, outcome)
        self._workspace.say(notice.text, *notice.offers, *offers, problem=notice.problem)

    def record(self, table: TableSource, outcome: GivenTest | Exception) -> Notice:
        """Records the table that the data on show has just taken, or asks about one that it has not."""
        name = quoted(table.name)
        if isinstance(outcome, Exception):
            text = _("{name} is not used as the test set. {reason}", name=name, reason=outcome)
            return Notice(text, self._resolve(table, outcome), problem=True)
        self._tables[self._workspace.document] = table._replace(options=outcome.options)
        lecture = self._workspace.lecture
        # A table given at launch only seems to be from the lecture's file.
        if lecture and lecture.table_allowed:
            own = self._workspace.own_work()
            untested = replace(own, document=without_test(own.document), selection=())
            self._workspace.keep_table_out_of_lecture(untested)
        text = ngettext(
            "Testing on {count} point from {name}.",
            "Testing on {count} points from {name}.",
            len(outcome.points),
            name=name,
        )
        return Notice(sentences(text, *outcome.notes))

    def _follow(self) -> None:
        before, self._document = self._document, self._workspace.document
        inherited = self._tables.get(before) if before.identity is self._document.identity else None
        self._tables.setdefault(self._document, inherited)


class Predictor(SecondTable):
    def ask(self) -> None:
        self._ask(_("Choose a table whose rows to predict"))

    def read(self, table: TableSource) -> None:
        """With all the rounds of the model as it is now, whichever round is on show."""
        self._workspace.return_to_own_work()
        run = self._workspace.display.run
        if self._workspace.trainer.busy:
            again = Offer(_("Try again"), partial(self.read, table))
            self._workspace.say(_("The model is still being trained."), again, problem=True)
        elif not run.rounds:
            self._workspace.say(
                _("The model has no rounds, so it has nothing to predict with."), problem=True
            )
        else:
            read = partial(read_new_rows, run.document, *table)
            self._job.read(table, read, partial(self._ask_where, table, run), partial(self._refuse, table))

    def _refuse(self, table: TableSource, error: Exception) -> None:
        text = _("The rows of {name} were not predicted. {reason}", name=quoted(table.name), reason=error)
        self._workspace.say(text, *self._resolve(table, error), problem=True)

    def _ask_where(self, table: TableSource, run: Run, new: NewRows) -> None:
        self._workspace.update(notice=None)
        beside = table.source if isinstance(table.source, Path) else usual_folder() / table.name
        path = beside.with_name(_("{name}-predicted", name=beside.stem) + _SUFFIX)
        chosen = partial(self._write, table, run, new)
        title, kinds = _("Save the predictions"), _("Tables (*.csv)")
        ask_to_save(self._window, title, kinds, chosen, path, _SUFFIX, confirm=False, one_kind=True)

    def _write(self, table: TableSource, run: Run, new: NewRows, path: Path) -> None:
        """A file that must never be replaced is refused first, so that the user is not asked in vain."""
        ask_again = partial(self._ask_where, table, run, new)
        elsewhere = Offer(_("Save as…"), ask_again)

        def refused(error: Exception) -> None:
            self._workspace.say(str(error), elsewhere, problem=True)

        def done(_nothing: None) -> None:
            saved = ngettext(
                "Saved {count} prediction, by the ensemble of round {t}, to {file}.",
                "Saved {count} predictions, by the ensemble of round {t}, to {file}.",
                len(new.table.points),
                t=len(run.rounds),
                file=path,
            )
            self._workspace.say(sentences(saved, *prediction_notes(run, new)))

        inputs = [each.source for each in (table, *self._unsaved_work.table_sources())]
        sources = [source for source in inputs if isinstance(source, Path)]
        datasets = datasets_in_use(run.document.dataset, self._workspace.scenes)

        def check(_progress: Progress) -> None:
            endangered([path], sources, datasets, predicted_rows(run, new))

        def write() -> None:
            self._job.save(path, partial(write_predictions, path, run, new), done, refused)

        def checked(_nothing: None) -> None:
            if path.exists():
                self._workspace.update(notice=None)
                ask_to_replace(self._window, path, replace=write, keep=ask_again)
            else:
                write()

        self._job.save(path, check, checked, refused)
