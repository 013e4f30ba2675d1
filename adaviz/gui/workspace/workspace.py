"""The only mutable state: the document, its run, playback, the lesson, and what the user is looking at."""

from dataclasses import fields, replace
from typing import Any, NamedTuple, Protocol

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Cursor, Frame
from adaviz.core.settings import adapted
from adaviz.core.training import takes_own_stumps
from adaviz.core.view import Project
from adaviz.explain.lessons.lesson import Staging
from adaviz.explain.playback import next_step
from adaviz.explain.remarks import first_clean_round
from adaviz.gui.workspace.history import History, UndoStep
from adaviz.gui.workspace.preferences import Preferences
from adaviz.gui.workspace.state import Notice, Offer, State
from adaviz.gui.workspace.trainer import Trainer
from adaviz.language import _
from adaviz.pictures.scene import NO_ROWS, Scene

_STEP_SECONDS = 0.6
_SHORTEST_EASED = 0.14  # seconds; quicker easing would only be a blur


class Guide(Protocol):
    """What the workspace and the panels know of a lesson or an exercise: see `guide.activity.Activity`."""

    staging: Staging
    editable: bool

    @property
    def guarded(self) -> bool: ...
    def permitted(self, wanted: State) -> State: ...
    def follow(self) -> None: ...
    def turn_page(self, forward: bool) -> None: ...


class _OwnWork(NamedTuple):
    """What the user gets back after a lesson."""

    project: Project
    history: History
    tool: str


class Workspace(QObject):
    changed = Signal()
    stepped = Signal(object, float)  # from which frames, and the seconds there are to ease from them
    edited = Signal()

    def __init__(self, project: Project, preferences: Preferences | None = None) -> None:
        super().__init__()
        self.history = History()
        self.trainer = Trainer(self)
        self.trainer.advanced.connect(lambda: self._show(self.state))
        self.document = project.document
        self.state: State = State(**_place(project), own_preferences=preferences or Preferences())
        self.activity: Guide | None = None
        self._own: _OwnWork | None = None
        self._play_timer = QTimer(self)
        self._play_timer.timeout.connect(self._play_step)
        self._frames: list[Frame] = []
        self._scene: Scene | None = None
        self._retrain(project.document)

    @property
    def scene(self) -> Scene:
        assert self._scene is not None
        return self._scene

    @property
    def at_end(self) -> bool:
        return self.scene.cursor == Cursor(self.scene.last_round)

    def update(self, **changes: Any) -> None:
        """Change fields of the state and tell every view."""
        self._show(replace(self.state, **changes))

    def _show(self, state: State) -> None:
        """Every change of state ends here, so a lesson can check it before any view sees it."""
        self.state = state = self.activity.permitted(state) if self.activity else state
        if not state.playing:
            self._play_timer.stop()
        runs = self.trainer.runs
        cursor = state.cursor.within(self.trainer.longest)
        wanted = [Frame(run, *cursor.within(run)) for run in runs]
        if [(new.run, new.cursor) for new in wanted] != [(old.run, old.cursor) for old in self._frames]:
            self._frames = wanted  # only then, since a frame remembers its arrays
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
            self.activity is not None,
            state.preferences.log_rounds,
            state.threshold,
        )
        # The same object while nothing in it has changed, so that views can tell.
        if self._scene is None or any(
            getattr(scene, f.name) is not getattr(self._scene, f.name) for f in fields(Scene)
        ):
            self._scene = scene
        if self.activity:
            self.activity.follow()
        self.changed.emit()

    def prefer(self, **changes: Any) -> None:
        """A preference that a lesson overrides is changed only for that lesson."""
        overrides = {name: changes.pop(name, value) for name, value in self.state.overrides.items()}
        self.update(own_preferences=replace(self.state.own_preferences, **changes), overrides=overrides)

    def show_layers(self, **changes: Any) -> None:
        self.update(layers=replace(self.state.layers, **changes))

    def say(self, text: str, *offers: Offer, problem: bool = False) -> None:
        """Shown until the next edit, step or selection."""
        self.update(notice=Notice(text, offers, problem))

    def undo_notice(self, text: str) -> Notice:
        """For an edit that may have done more than the user meant."""
        return Notice(text, (Offer(_("Undo"), self.undo),))

    def select(self, rows: Any) -> None:
        self.update(selection=np.unique(np.asarray(rows, dtype=np.intp)), spot=None, notice=None)

    def seek(self, cursor: Cursor, seconds: float = 0.0, **changes: Any) -> None:
        """Stop playing and go to a moment, easing there over `seconds` if animation is on."""
        before = self._frames
        tool = "point" if self.state.tool == "stump" else self.state.tool
        state = replace(
            self.state, notice=None, alone=None, draft=None, preview=False, playing=False, tool=tool
        )
        self._show(replace(state, cursor=cursor.within(self.trainer.longest), **changes))
        if seconds and self.state.preferences.animate and self._frames is not before:
            self.stepped.emit(before, seconds)

    def step_to(self, cursor: Cursor, **changes: Any) -> None:
        self.seek(cursor, _STEP_SECONDS, **changes)

    def toggle_play(self) -> None:
        if self.state.playing:
            self.pause()
        elif self.scene.last_round:
            if self.at_end:
                self.seek(Cursor())
            self._play_step()

    def pause(self) -> None:
        self.update(playing=False)

    def _play_step(self) -> None:
        preferences = self.state.preferences
        target, seconds = next_step(self.scene.cursor, self.scene.phases, preferences.pace, preferences.speed)
        playing, notice = target < Cursor(self.scene.last_round) or self.trainer.busy, None
        if (
            playing
            and preferences.pace != "story"
            and target == Cursor(first_clean_round(self.scene.run) or 0)
        ):
            play_on = Offer(_("Play on"), self.toggle_play)
            playing, notice = False, Notice(_("Paused: training error has reached zero."), (play_on,))
        self._play_timer.start(round(1000 * seconds))
        easing = min(0.85 * seconds, 0.9) if seconds >= _SHORTEST_EASED else 0.0
        self.seek(target, easing, playing=playing, notice=notice)

    def edit(self, document: Document, gesture: object = None, **changes: Any) -> None:
        """Make `document` current, as one undo step together with the gesture's earlier edits."""
        if self.activity and not self.activity.editable:
            self.say(_("An exercise's points and settings are fixed. Leave it to edit your own."))
            return
        self.history.record(UndoStep(self.document, self.state.view if "view" in changes else None, gesture))
        self._retrain(document, **changes)

    def edit_points(self, dataset: Dataset, gesture: object = None, **changes: Any) -> None:
        preview = self.activity is None  # in a lesson it would give answers away
        self.edit(replace(self.document, dataset=dataset), gesture, preview=preview, **changes)

    def configure(self, **settings: Any) -> None:
        """Change settings, resetting those that then no longer apply."""
        changed = adapted(self.document.settings, **settings)
        if changed != self.document.settings:
            self.edit(replace(self.document, settings=changed))

    def open(self, project: Project, **changes: Any) -> None:
        """Show other work. Like any edit, this can be undone."""
        self.edit(project.document, **_place(project), **changes)

    def project(self) -> Project:
        state = self.state
        return Project(self.document, state.view, state.cursor, state.layers, tuple(state.selection.tolist()))

    def own_work(self) -> Project:
        """What saving and recovery are about: never a lesson's data."""
        return self._own.project if self._own else self.project()

    def open_step(self, activity: Guide, **changes: Any) -> None:
        """Show a step of a lesson, keeping the user's own work and its undo steps for afterwards."""
        self._own = self._own or _OwnWork(self.project(), self.history, self.state.tool)
        self.activity, self.history = (
            activity,
            History(),
        )  # so that undo cannot bring back another step's data
        project = activity.staging.project
        self._retrain(project.document, **_place(project), playing=False, **changes)

    def leave_activity(self) -> None:
        if self._own:
            (project, self.history, tool), self._own, self.activity = self._own, None, None
            self._retrain(project.document, **_place(project), playing=False, tool=tool, overrides={})

    def undo(self) -> None:
        self._step_history(back=True)

    def redo(self) -> None:
        self._step_history(back=False)

    def _step_history(self, back: bool) -> None:
        if self.history.past if back else self.history.future:
            step = self.history.step(back, self.document, self.state.view)
            self._retrain(step.document, view=step.view or self.state.view)

    def _retrain(self, document: Document, **changes: Any) -> None:
        before, self.document = self.document, document
        state = replace(replace(self.state, notice=None, alone=None, threshold=0.0), **changes)
        if "selection" not in changes and len(before.dataset) != len(document.dataset):
            state = replace(state, selection=NO_ROWS)
        if state.paint_class >= len(document.dataset.classes):
            state = replace(state, paint_class=int(len(document.dataset.classes) != 1))
        if state.tool == "stump" and (
            state.draft is None or "view" in changes or not takes_own_stumps(document)
        ):
            state = replace(state, tool="point", draft=None)
        pinned = document.pinned_document()
        self.trainer.start([document, pinned] if pinned else [document])
        self._show(state)
        self.edited.emit()


def _place(project: Project) -> dict[str, Any]:
    selection = np.array(project.selection, dtype=np.intp)
    place = {"view": project.view, "cursor": project.cursor, "layers": project.layers, "selection": selection}
    return place | {"spot": None, "draft": None, "preview": False, "paint_class": 1}
