"""Opening, saving and recovery, gathered in one object that outlasts the window's widgets."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from adaviz.gui.documents.opening import Opener
from adaviz.gui.documents.recovery import Recovery
from adaviz.gui.documents.restoring import Restorer
from adaviz.gui.documents.saving import Saver
from adaviz.gui.documents.unsaved import UnsavedWork
from adaviz.gui.workspace.workspace import Workspace


class Documents(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.unsaved_work = UnsavedWork(workspace, self)
        self.recovery = Recovery(workspace, self.unsaved_work, self)
        self.restorer = Restorer(workspace, self.unsaved_work, self.recovery, self)
        self.opener = Opener(workspace, self.unsaved_work, window)
        self.saver = Saver(workspace, self.unsaved_work, window)
        self.unsaved_work.changed.connect(self._show_title)
        self._show_title()

    @property
    def busy(self) -> bool:
        return self.opener.job.busy or self.restorer.job.busy or self.saver.job.busy

    def close(self) -> bool:
        """False while there is work to lose. A save that is under way goes on to its end."""
        if not self.saver.may_close():
            return False
        self.opener.job.cancel()
        self.restorer.job.cancel()
        self.recovery.close()
        return True

    def _show_title(self) -> None:
        name = self.unsaved_work.current.name.replace("[*]", "[*][*]")  # [*] is Qt's modified mark
        self._window.setWindowTitle(f"{name}[*] — adaviz")
        self._window.setWindowModified(self.unsaved_work.modified)
