"""What testing on a table and predicting its rows have in common."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from adaviz.files.tables import Ambiguous
from adaviz.files.tables.options import AUTOMATIC
from adaviz.gui.documents.ambiguity import AmbiguityDialog
from adaviz.gui.documents.choosers import ask_to_open
from adaviz.gui.documents.jobs import AnnouncedJob
from adaviz.gui.documents.recent import usual_folder
from adaviz.gui.documents.requests import alike
from adaviz.gui.documents.unsaved import TableSource, UnsavedWork
from adaviz.gui.workspace.state import Offer
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import _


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
