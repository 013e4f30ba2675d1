"""Which file each piece of work belongs to, and which work is saved nowhere.

Opening other data can be undone, so a window holds several pieces of work, one for each `WorkIdentity`.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from PySide6.QtCore import QObject, Signal

from adaviz.core.dataset import Origin
from adaviz.core.document import Document, WorkIdentity
from adaviz.core.presets import preset_of
from adaviz.core.view import Project
from adaviz.files.tables.options import AUTOMATIC, ReadOptions
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import _


class TableSource(NamedTuple):
    source: Path | str  # a str is pasted text
    options: ReadOptions = AUTOMATIC  # the user's own

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else _("Pasted data")


@dataclass(eq=False)
class Work:
    name: str = ""
    table: TableSource | None = None
    tables: dict[Origin | None, TableSource] = field(default_factory=dict)  # a lecture may draw on several
    path: Path | None = None  # of its project file
    stamp: object = None  # how that file was when last read or written
    safe: WeakSet[Document] = field(default_factory=WeakSet)  # the states that nobody would miss

    @property
    def file_was_overwritten(self) -> bool:
        """Whether something else has been written there since: by other work, another window or program."""
        return self.path is not None and _stamp(self.path) not in (None, self.stamp)


class UnsavedWork(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._works: WeakKeyDictionary[WorkIdentity, Work] = WeakKeyDictionary()
        self._unsaved: dict[Work, Project] = {}  # each as it last was, the most recent last
        self._document, self._scenes = workspace.document, workspace.scenes
        self.handed_back = False  # whether closing gives the current work to a program
        workspace.edited.connect(self._follow)
        self._follow()

    @property
    def current(self) -> Work:
        return self.work_of(self._document)

    @property
    def modified(self) -> bool:
        return self.current in self._unsaved

    def work_of(self, document: Document) -> Work:
        if document.identity not in self._works:
            preset = preset_of(document.recipe)
            work = self._works[document.identity] = Work(_(preset.title) if preset else _("Untitled"))
            if not document.dataset.by_hand.any():
                work.safe.add(document)
        return self._works[document.identity]

    def keep(self, project: Project, work: Work) -> None:
        """Unsaved work that is not being shown."""
        self._works[project.document.identity] = work
        self._unsaved[work] = project
        self.changed.emit()

    def stored(self, document: Document, path: Path, identical: bool = True) -> None:
        """The document's work belongs to this file, which has just been read or written."""
        work = self.work_of(document)
        work.name, work.path, work.stamp = path.name, path.absolute(), _stamp(path)
        work.safe = WeakSet([document] if identical else [])
        if work in self._unsaved and self._unsaved[work].document is document:
            del self._unsaved[work]
        self._follow()

    def unsaved(self) -> dict[Work, Project]:
        """The most recent first."""
        shown = {self.current: self._workspace.own_work()} if self.modified else {}
        return shown | dict(reversed(self._unsaved.items())) | shown

    def lost_by_closing(self) -> dict[Work, Project]:
        kept = self.current if self.handed_back else None
        return {work: project for work, project in self.unsaved().items() if work is not kept}

    def _follow(self) -> None:
        project = self._workspace.own_work()
        before, self._document = self._document, project.document
        work, document = self.current, project.document
        same_scenes, self._scenes = project.scenes == self._scenes, project.scenes
        if project.scenes:
            work.table = work.tables.get(document.dataset.origin)
        play = not work.path and _only_settings_differ(before, document)
        if before in work.safe and same_scenes and (play or any(s.holds(document) for s in project.scenes)):
            work.safe.add(document)
        self._unsaved.pop(work, None)
        if document not in work.safe and (work.path or len(document.dataset) or project.scenes):
            self._unsaved[work] = project
        self.changed.emit()


def _only_settings_differ(before: Document, after: Document) -> bool:
    """Trying sliders and settings on a preset or a table is play, and not worth a question at closing."""
    return (after.dataset is before.dataset or after.recipe != before.recipe) and not after.own_stumps


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
