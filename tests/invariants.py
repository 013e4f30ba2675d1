"""What the monkey checks of the user's work, from the files on disk and not from the window's own accounts."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from adaviz.files.project import read_project
from adaviz.language import _
from adaviz.locate import EXAMPLE_LECTURE
from adaviz.workspace.preferences import recovery_folder
from adaviz.workspace.transitions import redo, undo


def drawing(document):
    """The points placed by hand, as a value that survives a file."""
    dataset = document.dataset
    rows = dataset.by_hand
    return tuple(zip(map(tuple, dataset.points[rows].tolist()), dataset.targets[rows].tolist(), strict=True))


def tables(document):
    dataset, found = document.dataset, set()
    if dataset.origin:
        found.add(tuple(dataset.origin.columns))
    if dataset.has_given_test:
        found.add("a test table")
    return found


def documents(project):
    return [project.document, *(scene.project.document for scene in project.scenes)]


@lru_cache(maxsize=500)
def drawings_in(path, _version):
    return {drawing(document) for document in documents(read_project(path))}


def check_effects(ui):
    """One picture is on show, the right one, and the parts of a row add up to its score."""
    display, content = ui.display, ui.content
    if content.isVisible():
        assert content.effects.isHidden() != display.shows_effects
        assert content.canvas.isHidden() == display.shows_effects
    if display.what_if is not None:
        assert display.shows_effects and display.selected_row is not None, "a what-if has outlived its row"
        assert len(display.what_if) == len(display.dataset.features)
    if display.shows_effects and display.frame.combined:
        effects, t = display.run.by_column, display.frame.combined
        parts = effects.parts(display.dataset.points, t)
        rounding = 1e-9 * max(np.abs(parts).max(), np.abs(effects.start(t)).max())
        added = effects.start(t) + parts.sum(axis=0)
        assert np.allclose(added, display.frame.scores, atol=rounding), "the parts do not add up"


class WorkLedger:
    """Follows one window, action by action."""

    def __init__(self, window, folder):
        self.window, self.workspace, self.folder = window, window.workspace, folder
        self.drawn = {}  # the last state of each piece of work
        self.added = defaultdict(set)  # the tables that the user added to each lecture as scenes
        self.put_in = defaultdict(set)  # and those put into its file besides
        self.scenes = None, set()  # the lecture, and its scenes' identities, at the last check
        self.threshold = None
        self.scene_counts = {}
        self.drawings_checked = 0

    def check_drawings(self):
        """Whatever the user drew is in a saved file or a recovery copy, even while it is on show."""
        workspace = self.workspace
        present = [workspace.own_work().document, *(scene.project.document for scene in workspace.scenes)]
        if not workspace.mode.guide:  # a lesson's points are the lesson's
            present.append(workspace.document)
        now = {document.identity: drawing(document) for document in present}
        # A drawing that lives on elsewhere, as in a scene, is followed there.
        self.drawn = {key: old for key, old in self.drawn.items() if old not in now.values()} | now
        self._forget_deleted_scenes(now)
        wanted = set(self.drawn.values()) - {()}
        if not wanted or self.window.documents.busy:
            return
        self.window.documents.recovery.copy_now()
        recovery = recovery_folder()
        for path in (EXAMPLE_LECTURE, *self.folder.glob("out*.adaviz"), *recovery.glob("*/[!.]*.adaviz")):
            status = path.stat()
            wanted -= drawings_in(path, (status.st_ino, status.st_mtime_ns, status.st_size))
        assert not wanted, f"drawings of {sorted(map(len, wanted))} points are in no file"
        self.drawings_checked += 1

    def _forget_deleted_scenes(self, present):
        """Their drawings are given up at the user's word."""
        lecture = self.workspace.lecture
        identity, before = self.scenes
        scenes = {scene.project.document.identity for scene in self.workspace.scenes}
        if lecture and lecture.identity is identity and len(scenes) < len(before):
            for key in before - scenes - present.keys():
                self.drawn.pop(key, None)
        self.scenes = lecture and lecture.identity, scenes

    def check_tables(self, pressed):
        """A table is in what Save would write of a lecture only as a scene, or at the user's word."""
        lecture = self.workspace.lecture
        if lecture is None:
            return
        own, *scenes = documents(self.workspace.file_contents())
        in_scenes = set().union(*map(tables, scenes))
        count, before = len(scenes), self.scene_counts.get(lecture.identity)
        opened = before is None and lecture.chosen is None
        if opened or pressed == _("Put it in the file"):
            self.put_in[lecture.identity] |= tables(own)
        if before is None or count > before:
            self.added[lecture.identity] |= in_scenes
        self.scene_counts[lecture.identity] = count
        assert in_scenes <= self.added[lecture.identity], "a scene has gained a table unasked"
        assert tables(own) <= in_scenes | self.put_in[lecture.identity], (
            "a table is in the lecture's file unasked"
        )
        if pressed == _("Take it out"):
            assert tables(own) <= in_scenes, "a table that was taken out is still in the file"

    def check_threshold(self):
        """Undo, or Redo, after an edit that reset the threshold brings it back."""
        workspace, last = self.workspace, self.threshold
        self.threshold = workspace.mode, workspace.document, workspace.state.threshold
        if last is None:
            return
        mode, document, threshold = last
        edited = workspace.mode is mode and workspace.document is not document
        if not (edited and threshold and not workspace.state.threshold) or mode.edited_scene is not None:
            return
        history = workspace.history
        was_undone = history.future and history.future[-1].document is document
        if not was_undone and not (history.past and history.past[-1].document is document):
            return  # several edits came in one action
        there, back = (redo, undo) if was_undone else (undo, redo)
        there(workspace)
        assert workspace.state.threshold == threshold, "a moved threshold cannot be brought back"
        back(workspace)
