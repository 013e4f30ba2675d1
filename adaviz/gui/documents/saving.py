"""Save, Save as, and the question before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from adaviz.core.view import Project
from adaviz.files.project import SUFFIX, ProjectError, require_savable, write_project
from adaviz.files.tables.wording import quoted, quoted_list
from adaviz.gui.controls.dialogs import message_box
from adaviz.gui.documents.choosers import ask_to_save_as
from adaviz.gui.documents.jobs import AnnouncedJob
from adaviz.gui.documents.recent import remember, usual_folder
from adaviz.gui.documents.unsaved import UnsavedWork
from adaviz.gui.workspace.state import Offer
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import _, ngettext

Button = QMessageBox.StandardButton
AfterSaving = Callable[[], object] | None  # what to do once the work is safely on disk


class Saver(QObject):
    def __init__(self, workspace: Workspace, unsaved_work: UnsavedWork, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._unsaved_work, self._window = workspace, unsaved_work, window
        self._discarding = False
        self.job = AnnouncedJob(workspace, self)

    def save(self, project: Project | None = None, then: AfterSaving = None) -> None:
        project = project or self._workspace.own_work()
        work = self._unsaved_work.work_of(project.document)
        if work.path is None:
            self.save_as(project, then)
        elif work.file_was_overwritten:
            text = _(
                "Not saved: something else has been written to {name} in the meantime.",
                name=quoted(work.name),
            )
            replace = Offer(_("Replace it"), partial(self._write, project, then, work.path))
            self._workspace.say(text, self._elsewhere(project, then), replace, problem=True)
        else:
            self._write(project, then, work.path)

    def save_as(self, project: Project | None = None, then: AfterSaving = None) -> None:
        project = project or self._workspace.own_work()
        try:
            require_savable(project.document)
        except ProjectError as error:
            self._workspace.say(str(error), problem=True)
            return
        work = self._unsaved_work.work_of(project.document)
        path = work.path or usual_folder() / f"{Path(work.name).stem}{SUFFIX}"
        chosen = partial(self._write, project, then)
        ask_to_save_as(self._window, _("Save the project"), _("Projects (*.adaviz)"), chosen, path, SUFFIX)

    def may_close(self) -> bool:
        """If not, the user is asked, and the window is closed again once they have saved or discarded."""
        unsaved = self._unsaved_work.lost_by_closing()
        if self._discarding or not unsaved:
            return True
        others = [work.name for work in unsaved if work is not self._unsaved_work.current]
        lines = []
        if self._unsaved_work.current in unsaved:
            lines.append(
                _("Save your changes to {name} before closing?", name=quoted(self._unsaved_work.current.name))
            )
        if others:
            lines.append(
                ngettext(
                    "Your earlier work on {names} was never saved. Closing will lose it.",
                    "Your earlier work on {names} was never saved. Closing will lose all {count}.",
                    len(others),
                    names=quoted_list(others),
                )
            )
        buttons = Button.Save | Button.Discard | Button.Cancel
        box = message_box(_("Unsaved work"), "\n\n".join(lines), buttons, self._window)
        box.setDefaultButton(Button.Save)
        box.finished.connect(self._answered, Qt.ConnectionType.QueuedConnection)
        box.open()
        return False

    def _answered(self, answer: int) -> None:
        if answer == Button.Save and (unsaved := self._unsaved_work.lost_by_closing()):
            self.save(next(iter(unsaved.values())), self._window.close)
        elif answer in (Button.Save, Button.Discard):
            self._discarding = True
            self._window.close()

    def _write(self, project: Project, then: AfterSaving, path: Path) -> None:
        def done(_nothing: None) -> None:
            self._unsaved_work.stored(project.document, path)
            remember(path)
            self._workspace.say(_("Saved {file}.", file=path))
            if then:
                then()

        def refused(error: Exception) -> None:
            self._workspace.say(str(error), self._elsewhere(project, then), problem=True)

        self.job.save(path, partial(write_project, path, project), done, refused)

    def _elsewhere(self, project: Project, then: AfterSaving) -> Offer:
        return Offer(_("Save as…"), partial(self.save_as, project, then))
