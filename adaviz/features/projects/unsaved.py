"""Which file each piece of work belongs to, and which work is saved nowhere.

Opening other data can be undone, so a window holds several pieces of work, one for each `WorkIdentity`.
A lecture is one more, with an identity of its own. Other work needs no saving while a lecture holds it.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakKeyDictionary, WeakSet

from PySide6.QtCore import QObject, Signal

from adaviz.core.document import Document, WorkIdentity
from adaviz.core.presets import preset_of
from adaviz.core.project import Project, Scene
from adaviz.files.tables.options import LabelDoubt, TableSource
from adaviz.language import _
from adaviz.workspace.lecture import has_table, same_scenes
from adaviz.workspace.workspace import Workspace


@dataclass(eq=False)
class Work:
    """A drawing, a table, a project or a lecture, through all its edits."""

    name: str = ""
    table: TableSource | None = None
    doubt: LabelDoubt | None = None  # about the table's label, until the user settles it
    path: Path | None = None  # of its project file
    stamp: object = None  # how that file was when last read or written
    safe: WeakSet[Document] = field(default_factory=WeakSet)  # versions that need no saving
    lecture: WorkIdentity | None = None  # set if this work is a lecture
    saved: Project | None = None  # a lecture, as its file has it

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
        # Each as it last was, the most recent last.
        self._edited: dict[Work, Project] = {}
        self._lectures: dict[Work, Project] = {}
        self._document, self._shown = workspace.document, workspace.document
        self._lecture: Work | None = None
        self._scenes: tuple[Scene, ...] = ()
        self._deleted_from: dict[Work, Work] = {}  # each deleted scene's drawing, and its lecture
        # The copies of scenes presented, until the user has been told of them.
        self.from_class: list[Work] = []
        self.handed_back = False  # whether closing gives the current work to a program
        workspace.edited.connect(self._follow)
        workspace.lecture_changed.connect(self._follow)
        self._follow()

    @property
    def current(self) -> Work:
        """The user's own."""
        return self.work_of(self._document)

    @property
    def file(self) -> Work:
        """What Save writes, and the window is named after."""
        return self._lecture or self.current

    @property
    def modified(self) -> bool:
        unsaved = self.unsaved()
        return self.file in unsaved or self.current in unsaved

    def table_sources(self) -> list[TableSource]:
        """Of all the work that this window still holds."""
        return [work.table for work in self._works.values() if work.table]

    def work_of(self, document: Document) -> Work:
        if document.identity not in self._works:
            preset = preset_of(document.recipe)
            work = self._works[document.identity] = Work(_(preset.title) if preset else _("Untitled"))
            if not document.dataset.by_hand.any():
                work.safe.add(document)
        return self._works[document.identity]

    def project_of(self, work: Work) -> Project | None:
        """What saving it would write. None for earlier work with nothing to save."""
        if work is self.file:
            return self._workspace.file_contents()
        if work is self.current:
            return self._workspace.own_work()
        return self._lectures.get(work) or self._edited.get(work)

    def keep(self, project: Project, work: Work) -> None:
        """Unsaved work that is not being shown."""
        if project.scenes:
            work.lecture = WorkIdentity()
            self._works[work.lecture], self._lectures[work] = work, project
        else:
            self._works[project.document.identity], self._edited[work] = work, project
        self.changed.emit()

    def stored(self, work: Work, path: Path, project: Project | None) -> None:
        """It belongs to this file, which has just been read or written. None if that holds something else."""
        work.name, work.path, work.stamp = path.name, path.absolute(), _stamp(path)
        if work.lecture:
            work.saved = project
            self._after_saving_lecture(work)
        else:
            work.safe = WeakSet([project.document] if project else [])
        if work in self._edited and self._edited[work].document in work.safe:
            del self._edited[work]
        self._follow()

    def unsaved(self) -> dict[Work, Project]:
        """The work on show first, and then the most recent."""
        found = {work: last for work, last in reversed(self._lectures.items()) if _differs(last, work.saved)}
        files = [*self._lectures.values(), *(work.saved for work in self._lectures if work.saved)]
        held = [*files, *(scene.project for file in files for scene in file.scenes)]
        for work, last in reversed(self._edited.items()):
            if not any(_same_drawing(last, other) for other in held):
                found[work] = last
        shown = {
            work: self.project_of(work) or found[work] for work in (self.file, self.current) if work in found
        }
        return shown | found | shown

    def lost_by_closing(self) -> dict[Work, Project]:
        kept = self.current if self.handed_back else None
        return {work: project for work, project in self.unsaved().items() if work is not kept}

    def _after_saving_lecture(self, lecture: Work) -> None:
        """Saving confirms that scenes are deleted. It may also have left out the table that the file began with."""
        for work, source in list(self._deleted_from.items()):
            if source is lecture:
                del self._deleted_from[work]
                self._edited.pop(work, None)
        if self.current.path == lecture.path and has_table(self._document):
            self.current.safe.clear()

    def _follow(self) -> None:
        """Brings the records up to date after an edit or a change of the lecture."""
        workspace, own = self._workspace, self._workspace.own_work()
        before, self._document = self._document, own.document
        self._record_edit(before, own)
        if (index := workspace.mode.presented_scene) is not None:
            if workspace.document.identity not in self._works:
                work = self.work_of(workspace.document)
                work.name = _("{title}, in class", title=workspace.scenes[index].title)
                work.safe.add(workspace.document)  # the lecture holds it
                self.from_class.append(work)
            self._record_edit(self._shown, workspace.project())
        self._shown = workspace.document
        self._follow_lecture(own, same_own_work=before.identity is own.document.identity)
        self.changed.emit()

    def _record_edit(self, before: Document, project: Project) -> None:
        """Records whether the work, which was `before`, now needs saving."""
        document, work = project.document, self.work_of(project.document)
        if before in work.safe and not work.path and _only_settings_differ(before, document):
            work.safe.add(document)
        self._edited.pop(work, None)
        self._deleted_from.pop(work, None)
        if document not in work.safe and (work.path or len(document.dataset)):
            self._edited[work] = project

    def _follow_lecture(self, own: Project, same_own_work: bool) -> None:
        lecture, earlier = self._workspace.lecture, self._lecture
        scenes_before, self._scenes = self._scenes, self._workspace.scenes
        if lecture is None:
            self._lecture = None
            abandoned = same_own_work or not scenes_before  # its first scene was undone, or its last deleted
            if earlier and abandoned and not earlier.saved:
                del self._lectures[earlier]
            return
        contents = lecture.file_contents(own)
        if lecture.identity not in self._works:
            source = self.current  # a project that gains scenes keeps its file
            work = Work(source.name, path=source.path, stamp=source.stamp, lecture=lecture.identity)
            if lecture.chosen is None:  # it was opened whole, and not begun by Add scene
                work.saved = contents
            self._works[lecture.identity] = work
        self._lecture = self._works[lecture.identity]
        self._lectures.pop(self._lecture, None)
        self._lectures[self._lecture] = contents
        if self._lecture is earlier:
            self._keep_dropped_drawings(self._lecture, scenes_before, own)
        self._hand_over_to_scenes()

    def _keep_dropped_drawings(self, lecture: Work, scenes_before: tuple[Scene, ...], own: Project) -> None:
        """The points of a scene that was given other data are unsaved work; of a deleted one, until the next save."""
        staying = {scene.project.document.identity for scene in self._scenes}
        for scene in scenes_before:
            document = scene.project.document
            dropped = document.identity not in staying and not _same_drawing(scene.project, own)
            if dropped and document.dataset.by_hand.any():
                work = self.work_of(document)
                work.name, self._edited[work] = scene.title, scene.project
                self._deleted_from.pop(work, None)
                if len(self._scenes) < len(scenes_before):
                    self._deleted_from[work] = lecture

    def _hand_over_to_scenes(self) -> None:
        """Earlier work that became a scene lives on there, so editing the scene leaves no old copy to ask about."""
        for work, last in list(self._edited.items()):
            if work is not self.current and any(_same_drawing(last, scene.project) for scene in self._scenes):
                del self._edited[work]


def _differs(lecture: Project, saved: Project | None) -> bool:
    if saved is None:
        return True
    return lecture.document is not saved.document or not same_scenes(lecture.scenes, saved.scenes)


def _same_drawing(one: Project, other: Project) -> bool:
    first, second = one.document, other.document
    return first.dataset is second.dataset and first.own_stumps == second.own_stumps


def _only_settings_differ(before: Document, after: Document) -> bool:
    """Trying sliders and settings on a preset or a table is play, and not worth a question at closing."""
    no_new_stump = after.own_stumps.items() <= before.own_stumps.items()
    return (after.dataset is before.dataset or after.recipe != before.recipe) and no_new_stump


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
