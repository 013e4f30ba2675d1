"""Save, Save as, and the question before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from adaviz.features.projects.own_table import own_table_notice
from adaviz.features.projects.unsaved import UnsavedWork, Work
from adaviz.files.project import SUFFIX, ProjectError, require_savable, write_project
from adaviz.files.tables.errors import quoted, quoted_list
from adaviz.language import _, sentences
from adaviz.workspace.controls.dialogs import ask_to_save, message_box
from adaviz.workspace.jobs import AnnouncedJob
from adaviz.workspace.preferences import remember_file, usual_folder
from adaviz.workspace.state import Offer
from adaviz.workspace.transitions import change_lecture
from adaviz.workspace.workspace import Workspace

Button = QMessageBox.StandardButton
AfterSaving = Callable[[], object] | None  # what to do once the work is safely on disk


class Saver(QObject):
    def __init__(self, workspace: Workspace, unsaved_work: UnsavedWork, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._unsaved_work, self._window = workspace, unsaved_work, window
        self._discarding = False
        self.job = AnnouncedJob(workspace, self)

    def save(self, work: Work | None = None, then: AfterSaving = None) -> None:
        work = work or self._unsaved_work.file
        if work.path is None or self._is_anothers(work.path, work):
            self.save_as(work, then)
        elif work.file_was_overwritten:
            text = _(
                "Not saved: something else has been written to {name} in the meantime.",
                name=quoted(work.name),
            )
            replace = Offer(_("Replace it"), partial(self._write, work, then, work.path))
            self._workspace.say(text, self._elsewhere(work, then), replace, problem=True)
        else:
            self._write(work, then, work.path)

    def save_as(self, work: Work | None = None, then: AfterSaving = None) -> None:
        work = work or self._unsaved_work.file
        project = self._unsaved_work.project_of(work)
        if project is None:
            return
        try:
            require_savable(project.document)
        except ProjectError as error:
            self._workspace.say(str(error), problem=True)
            return
        path = work.path or usual_folder() / f"{Path(work.name).stem}{SUFFIX}"
        if self._is_anothers(path, work):
            path = path.with_name(_("Untitled") + SUFFIX)
        title, kinds = _("Save the project"), _("Projects (*.adaviz)")
        ask_to_save(self._window, title, kinds, partial(self._write, work, then), path, SUFFIX, one_kind=True)

    def may_close(self) -> bool:
        """If not, the user is asked, and the window is closed again once they have saved or discarded."""
        unsaved = self._unsaved_work.lost_by_closing()
        if self._discarding or not unsaved:
            return True
        others = [work.name for work in unsaved if work is not self._unsaved_work.file]
        lines = []
        if self._unsaved_work.file in unsaved:
            lines.append(
                _("Save your changes to {name} before closing?", name=quoted(self._unsaved_work.file.name))
            )
        if others:
            text = _(
                "Your earlier work on {names} was never saved. Closing will lose it.",
                names=quoted_list(others),
            )
            lines.append(text)
        buttons = Button.Save | Button.Discard | Button.Cancel
        box = message_box(_("Unsaved work"), "\n\n".join(lines), buttons, self._window)
        box.setDefaultButton(Button.Save)
        box.finished.connect(self._answered, Qt.ConnectionType.QueuedConnection)
        box.open()
        return False

    def _answered(self, answer: int) -> None:
        if answer == Button.Save and (unsaved := self._unsaved_work.lost_by_closing()):
            self.save(next(iter(unsaved)), self._window.close)
        elif answer in (Button.Save, Button.Discard):
            self._discarding = True
            self._window.close()

    def _write(self, work: Work, then: AfterSaving, path: Path) -> None:
        project = self._unsaved_work.project_of(work)
        if project is None:
            return

        def done(_nothing: None) -> None:
            self._unsaved_work.stored(work, path, project)
            remember_file(path)
            self._say_saved(work, path)
            if then:
                then()

        def refused(error: Exception) -> None:
            self._workspace.say(str(error), self._elsewhere(work, then), problem=True)

        self.job.save(path, partial(write_project, path, project), done, refused)

    def _say_saved(self, work: Work, path: Path) -> None:
        """Also says what the file has, or lacks, that the user might not expect."""
        workspace, unsaved_work = self._workspace, self._unsaved_work
        text, offers = _("Saved {file}.", file=path), []
        lecture = workspace.lecture if work is unsaved_work.file else None
        shown = unsaved_work.work_of(workspace.document)
        if shown is not unsaved_work.current and shown in unsaved_work.unsaved():
            text = sentences(text, _("What you changed in class is not in it. Add scene would put it there."))
        elif lecture and lecture.leaves_out(workspace.own_work()):
            text = sentences(text, _("The table in your own work is left out of the lecture's file."))
            offers.append(Offer(_("Save it separately…"), partial(self.save_as, unsaved_work.current)))
            offers.append(Offer(_("Put it in the file"), self._save_with_table))
        elif workspace.mode.presented_scene is not None:
            text = sentences(text, _("Its scenes are as you prepared them."))
        if lecture:
            table = own_table_notice(workspace)
            text = sentences(text, table.text)
            offers.extend(table.offers)
        workspace.say(text, *offers)

    def _save_with_table(self) -> None:
        if lecture := self._workspace.lecture:
            change_lecture(self._workspace, lecture.with_own_table())
        self.save()

    def _is_anothers(self, path: Path, work: Work) -> bool:
        """A project that gained scenes has passed its file on to the lecture."""
        return work is not self._unsaved_work.file and path == self._unsaved_work.file.path

    def _elsewhere(self, work: Work, then: AfterSaving) -> Offer:
        return Offer(_("Save as…"), partial(self.save_as, work, then))
