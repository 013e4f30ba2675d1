"""The only mutable state: the document, its run, and what the user is looking at."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from adaviz.core.arrays import Indices
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Cursor, Frame
from adaviz.core.learners.stump import Stump
from adaviz.core.settings import adapted
from adaviz.core.training import takes_own_stumps
from adaviz.core.view import Layers, Project, View
from adaviz.gui.workspace.history import History, UndoStep
from adaviz.gui.workspace.preferences import Preferences
from adaviz.gui.workspace.trainer import Trainer
from adaviz.pictures.scene import NO_ROWS, Scene
from adaviz.pictures.theme import LIGHT, Theme


class Offer(NamedTuple):
    text: str
    accept: Callable[[], object]


class Notice(NamedTuple):
    """A sentence for the message bar, with the next things to try."""

    text: str
    offers: tuple[Offer, ...] = ()
    problem: bool = False


@dataclass(frozen=True, eq=False)
class State:
    """Everything besides the document. None of it is undone."""

    view: View
    cursor: Cursor  # where the user asked to be; a shorter run shows its last round meanwhile
    layers: Layers
    selection: Indices
    preferences: Preferences
    theme: Theme = LIGHT
    tool: str = "point"
    paint_class: int = 1
    spot: tuple[float, float] | None = None
    draft: Stump | None = None
    alone: int | None = None
    trial_alpha: float = 0.0
    preview: bool = False  # once a point is edited, round 0 hints at what will be learnt
    notice: Notice | None = None
    presenting: bool = False


class Workspace(QObject):
    changed = Signal()
    stepped = Signal(object, float)  # from which frames, and the seconds there are to ease from them
    edited = Signal()

    def __init__(self, project: Project, preferences: Preferences | None = None) -> None:
        super().__init__()
        self.history = History()
        self.trainer = Trainer(self)
        self.trainer.advanced.connect(self.update)
        self.document = project.document
        self.state = State(**_place(project), preferences=preferences or Preferences())
        self.aside: tuple[Project, History] | None = None  # the user's own work, during a lesson
        self._frames: list[Frame] = []
        self._scene: Scene | None = None
        self._retrain(project.document)

    @property
    def scene(self) -> Scene:
        assert self._scene is not None
        return self._scene

    def update(self, **changes: Any) -> None:
        """Change fields of the state and tell every view."""
        self.state = state = replace(self.state, **changes)
        runs = self.trainer.runs
        cursor = state.cursor.within(self.trainer.longest)
        wanted = [(run, *cursor.within(run)) for run in runs]
        if wanted != [(frame.run, *frame.cursor) for frame in self._frames]:  # a frame remembers its arrays
            self._frames = [Frame(*moment) for moment in wanted]
        frame, *pinned = self._frames
        scene = Scene(
            frame,
            state.view,
            state.layers,
            state.theme,
            state.selection,
            pinned[0] if pinned else None,
            state.spot,
            state.draft,
            state.alone if state.alone and state.alone <= frame.t else None,
            state.preferences.doubled_alpha,
            state.trial_alpha,
            state.preview and not (cursor.t or state.view.scores) and bool(frame.run.rounds),
            self.aside is not None,
        )
        # The same object while nothing in it has changed, so that views can tell.
        if self._scene is None or any(
            getattr(scene, f.name) is not getattr(self._scene, f.name) for f in fields(Scene)
        ):
            self._scene = scene
        self.changed.emit()

    def prefer(self, **changes: Any) -> None:
        self.update(preferences=replace(self.state.preferences, **changes))

    def show_layers(self, **changes: Any) -> None:
        self.update(layers=replace(self.state.layers, **changes))

    def say(self, text: str, *offers: Offer, problem: bool = False) -> None:
        """Shown until the next edit, step or selection."""
        self.update(notice=Notice(text, offers, problem))

    def select(self, rows: Any) -> None:
        self.update(selection=np.unique(np.asarray(rows, dtype=np.intp)), spot=None, notice=None)

    def seek(self, cursor: Cursor, seconds: float = 0.0) -> None:
        """Go to a moment, easing there over `seconds` if animation is on."""
        before = self._frames
        tool = "point" if self.state.tool == "stump" else self.state.tool
        cursor = cursor.within(self.trainer.longest)
        self.update(cursor=cursor, notice=None, alone=None, draft=None, preview=False, tool=tool)
        if seconds and self.state.preferences.animate and self._frames is not before:
            self.stepped.emit(before, seconds)

    def edit(self, document: Document, gesture: object = None, **changes: Any) -> None:
        """Make `document` current, as one undo step together with the gesture's earlier edits."""
        self.history.record(UndoStep(self.document, self.state.view if "view" in changes else None, gesture))
        self._retrain(document, **changes)

    def edit_points(self, dataset: Dataset, gesture: object = None, **changes: Any) -> None:
        preview = self.aside is None  # in a lesson it would give answers away
        self.edit(replace(self.document, dataset=dataset), gesture, preview=preview, **changes)

    def configure(self, **settings: Any) -> None:
        """Change settings, resetting those that then no longer apply."""
        changed = adapted(self.document.settings, **settings)
        if changed != self.document.settings:
            self.edit(replace(self.document, settings=changed))

    def open(self, project: Project) -> None:
        """Show other work. Like any edit, this can be undone."""
        self.edit(project.document, **_place(project))

    def keep_training(self, going: bool) -> None:
        (self.trainer.resume if going else self.trainer.halt)()
        self.update()

    def project(self) -> Project:
        state = self.state
        return Project(self.document, state.view, state.cursor, state.layers, tuple(state.selection.tolist()))

    def own_work(self) -> Project:
        """What saving and recovery are about: never a lesson's data."""
        return self.aside[0] if self.aside else self.project()

    def set_aside(self) -> None:
        """Keep the user's work and its undo steps safe while something else is shown."""
        self.aside = self.aside or (self.project(), self.history)
        self.history = History()

    def take_back(self) -> None:
        if self.aside:
            (project, self.history), self.aside = self.aside, None
            self._retrain(project.document, **_place(project))

    def travel(self, back: bool) -> None:
        """Undo, or redo."""
        if self.history.past if back else self.history.future:
            step = self.history.travel(back, self.document, self.state.view)
            self._retrain(step.document, view=step.view or self.state.view)

    def _retrain(self, document: Document, **changes: Any) -> None:
        before, self.document = self.document, document
        state = replace(replace(self.state, notice=None, alone=None), **changes)
        if "selection" not in changes and len(before.dataset) != len(document.dataset):
            state = replace(state, selection=NO_ROWS)
        if state.paint_class >= len(document.dataset.classes):
            state = replace(state, paint_class=1)
        if state.tool == "stump" and (
            state.draft is None or "view" in changes or not takes_own_stumps(document)
        ):
            state = replace(state, tool="point", draft=None)
        self.state = state
        pinned = document.pinned_document()
        self.trainer.start([document, pinned] if pinned else [document])
        self.update()
        self.edited.emit()


def _place(project: Project) -> dict[str, Any]:
    selection = np.array(project.selection, dtype=np.intp)
    place = {"view": project.view, "cursor": project.cursor, "layers": project.layers, "selection": selection}
    return place | {"spot": None, "draft": None, "preview": False, "paint_class": 1}
