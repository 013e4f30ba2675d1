"""The only mutable state: the document, its run, the mode, and what the user is looking at.

Beside it, `transitions` changes the mode and undoes, `playback` plays, and `editing` has shared edits.
"""

from dataclasses import replace
from typing import Unpack
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.folds import Folds
from adaviz.core.frame import Cursor, Phase
from adaviz.core.project import Project, Scene
from adaviz.core.run import Run
from adaviz.core.settings import MAX_ROUNDS
from adaviz.drawing.display import NO_ROWS, Display
from adaviz.language import _
from adaviz.workspace.display_builder import DisplayBuilder
from adaviz.workspace.history import History, UndoStep
from adaviz.workspace.lecture import Lecture
from adaviz.workspace.modes import LeftOff, Mode, OwnWork, PageTest, Presenting, PutAside
from adaviz.workspace.preferences import PreferenceChanges, Preferences, with_panels_of, with_values_of
from adaviz.workspace.state import Changes, Notice, Offer, State, after_edit, keeps_threshold, picture_of
from adaviz.workspace.trainer import Trainer

_STEP_SECONDS = 0.6


class Workspace(QObject):
    display: Display  # what is on show, for the painters

    changed = Signal()
    stepped = Signal(object, float)  # from which frames, and the seconds there are to ease from them
    edited = Signal()  # another document is on show
    lecture_changed = Signal()  # in a way that may have left the document as it was
    undo_wanted = Signal()  # by a message's button; the window connects it to `transitions.undo`

    def __init__(self, project: Project, preferences: Preferences, is_slide_page: PageTest) -> None:
        super().__init__()
        self._is_slide_page = is_slide_page
        self.own_history = History()  # of the own work and the lecture together
        self.mode: Mode = OwnWork(self.own_history)
        self.trainer = Trainer(self)
        self.trainer.advanced.connect(lambda: self._show(self.state))
        self.document = project.document
        self.lecture = Lecture.of(project)
        self.left_off: LeftOff | None = None
        self._before_mode = with_panels_of(preferences, project)  # the user's preferences as the mode began
        self.state: State = State(
            view=project.view,
            cursor=project.cursor,
            layers=project.layers,
            selection=NO_ROWS,
            preferences=self._before_mode,
        )
        # Kept by run, so that those of an earlier document cannot be shown. None where they failed.
        self.folds: WeakKeyDictionary[Run, Folds | None] = WeakKeyDictionary()
        self._builder = DisplayBuilder(self.trainer, self.folds)
        self.retrain(project.document, picture_of(project))

    @property
    def at_end(self) -> bool:
        return self.display.cursor == Cursor(self.display.last_round) and not self.trainer.busy

    @property
    def scenes(self) -> tuple[Scene, ...]:
        return self.lecture.scenes if self.lecture else ()

    @property
    def history(self) -> History:
        return self.mode.history

    @property
    def user_preferences(self) -> Preferences:
        """The preferences to remember: without what was chosen only for the current mode."""
        return with_values_of(self.state.preferences, self._before_mode, self.mode.borrowed)

    @property
    def only_points(self) -> bool:
        """Whether the mouse is a pointer, which changes nothing."""
        return self.mode.mouse_points and not self.state.editing

    def update(self, **changes: Unpack[Changes]) -> None:
        """Change fields of the state and tell every view."""
        self._show(replace(self.state, **changes))

    def _show(self, state: State) -> None:
        """Every change of state ends here, so the mode can check it and keep it before any view sees it."""
        guide = self.mode.guide
        if guide:
            state = replace(guide.permitted(state), threshold=0.0)  # a lesson's numbers are for F = 0
        display = self._builder.build(state, self.mode)
        if state.what_if is not None:
            same_row = np.array_equal(state.selection, self.state.selection)
            still_wanted = same_row or state.what_if is not self.state.what_if
            if not (still_wanted and display.shows_effects and display.selected_row is not None):
                state = replace(state, what_if=None)
                display = self._builder.build(state, self.mode)
        self.state, self.display = state, display
        if guide:
            guide.follow()
        if self.lecture:
            self._keep_in_lecture(self.lecture)
        self.changed.emit()

    def _keep_in_lecture(self, before: Lecture) -> None:
        """Copies what is on show into the scene being edited, and says so if that has lost its chart."""
        lecture, index = self.mode.after_change(before, self.project()), self.mode.edited_scene
        self.set_lecture(lecture)
        if index is None or lecture.scenes[index].project.chart.page:
            return
        if before.scenes[index].project.chart.page:
            text = _("Its chart is no longer on show, so scene {number} now has none.", number=index + 1)
            self.state = replace(self.state, notice=self.undo_notice(text))

    def prefer(self, **changes: Unpack[PreferenceChanges]) -> None:
        """Change preferences and tell every view."""
        self.update(preferences=replace(self.state.preferences, **changes))

    def say(self, text: str, *offers: Offer, problem: bool = False) -> None:
        """Shown until the next edit, step or selection."""
        self.update(notice=Notice(text, offers, problem))

    def undo_notice(self, text: str) -> Notice:
        """For an edit that may have done more than the user meant."""
        return Notice(text, (Offer(_("Undo"), self.undo_wanted.emit),))

    def select(self, rows: ArrayLike) -> None:
        self.update(selection=np.unique(np.asarray(rows, dtype=np.intp)), spot=None, notice=None)

    def seek(self, cursor: Cursor, /, seconds: float = 0.0, **changes: Unpack[Changes]) -> None:
        """Stop playing and go to a moment, easing there over `seconds` if animation is on."""
        before = self._builder.frames
        changes["cursor"] = cursor.within(self.trainer.longest)
        state = replace(self.state, notice=None, alone=None, draft=None, preview=False, playing=False)
        if cursor != Cursor(state.cursor.t, Phase.VOTE):  # in Vote a tried α can be held against the real one
            state = replace(state, trial_alpha=0.0)
        if state.tool == "stump":
            state = replace(state, tool="point")
        self._show(replace(state, **changes))
        if seconds and self.state.preferences.animate and self._builder.frames is not before:
            self.stepped.emit(before, seconds)

    def step_to(self, cursor: Cursor, /, **changes: Unpack[Changes]) -> None:
        self.seek(cursor, _STEP_SECONDS, **changes)

    def pause(self) -> None:
        self.update(playing=False)

    def edit(self, document: Document, gesture: object = None, **changes: Unpack[Changes]) -> None:
        """Make `document` current, as one undo step together with the gesture's earlier edits."""
        loses_threshold = self.state.threshold and not keeps_threshold(self.document, document)
        if loses_threshold and "threshold" not in changes and not changes.get("notice"):
            changes["notice"] = self.undo_notice(_("The model has changed, so the threshold is reset."))
        if self._begin_edit(document, gesture, "view" in changes):
            self.retrain(document, changes)

    def edit_points(
        self, dataset: Dataset, gesture: object = None, dragged: bool = False, **changes: Unpack[Changes]
    ) -> None:
        """Waits only for the round on show. Where points are `dragged`, the display may lag behind them."""
        document = replace(self.document, dataset=dataset)
        previews = not self.mode.hides_later_rounds  # or it would give a lesson's answers away
        changes["preview"] = previews
        if self._begin_edit(document, gesture, "view" in changes):
            self.retrain(document, changes, hurried=previews, may_lag=previews and dragged)

    def _begin_edit(self, document: Document, gesture: object, moves_view: bool) -> bool:
        """Records the undo step, and returns True, if the mode allows editing."""
        if not self.mode.editable:
            self.say(_("An exercise's points and settings are fixed. Leave it to edit your own."))
            return False
        step = UndoStep(
            self.document,
            view=self.state.view if moves_view else None,
            threshold=self.state.threshold,
            lecture=self.lecture,
            scene=self.mode.edited_scene,
            scene_after=self.mode.edited_scene,
            gesture=gesture,
        )
        self.history.record(step)
        if self.lecture:
            self.lecture = self.mode.before_edit(self.lecture, self.project(), document)
        return True

    def show(self, project: Project, notice: Notice | None = None) -> None:
        """Other data in place of what is on show, as an edit. The lecture stays."""
        self.edit(project.document, **picture_of(project) | {"notice": notice})

    def project(self) -> Project:
        """What is on show."""
        state, selection = self.state, tuple(self.state.selection.tolist())
        chart = self.mode.chart_on_show(state.preferences, self.display.run, self._is_slide_page)
        return Project(
            document=self.document,
            view=state.view,
            cursor=state.cursor,
            layers=state.layers,
            selection=selection,
            chart=chart,
            threshold=state.threshold,
        )

    def put_aside(self) -> PutAside:
        """The own work, for a mode that shows something else."""
        return self.mode.put_aside or PutAside(self.project(), self.state.tool)

    def own_work(self) -> Project:
        return self.put_aside().project

    def file_contents(self) -> Project:
        """What Save writes."""
        if self.lecture:
            return self.lecture.file_contents(self.own_work())
        return self.own_work()

    def choose_scene(self, index: int | None) -> None:
        """In the list only. The transition that follows tells the views."""
        if self.lecture:
            self.lecture = replace(self.lecture, chosen=index)

    def keep_table_out_of_lecture(self, before: Project) -> None:
        """Call when a test table has joined the own work, which was `before` until then."""
        if self.lecture:
            self.set_lecture(self.lecture.keeping_out_table(before))

    def set_lecture(self, lecture: Lecture | None) -> None:
        """With no undo step: see `transitions.change_lecture`."""
        if lecture is not self.lecture:
            self.lecture = lecture
            self.lecture_changed.emit()

    def enter(self, mode: Mode, project: Project | None = None, **changes: Unpack[Changes]) -> None:
        """Every transition ends here. With no project, what is on show stays."""
        self._before_mode, self.mode = self.user_preferences, mode
        afresh: Changes = {"preferences": self._before_mode, "editing": False, "blank": False}
        if project is None:
            self.update(**afresh | changes)
        else:
            afresh |= {"playing": False, "trial_alpha": 0.0}
            self.retrain(project.document, picture_of(project) | afresh | changes)

    def return_to_own_work(self, leave_full_screen: bool = False) -> None:
        mode = OwnWork(self.own_history)
        if self.mode.full_screen and not leave_full_screen:
            mode = Presenting(self.own_history)
        if self.mode.edited_scene is not None:
            self.choose_scene(None)
        if own := self.mode.put_aside:
            self.enter(mode, own.project, tool=own.tool)
        elif mode.full_screen != self.mode.full_screen:
            self.enter(mode)

    def retrain(
        self, document: Document, changes: Changes, hurried: bool = False, may_lag: bool = False
    ) -> None:
        """Makes `document` current, with no undo step. See `edit_points` for `hurried` and `may_lag`."""
        before, self.document = self.document, document
        state = after_edit(self.state, before, document, changes)
        pinned = document.pinned_document()
        rounds_needed = None
        if hurried:
            rounds_needed = state.cursor.t or MAX_ROUNDS  # round 0 previews the last round
        self.trainer.start([document, pinned] if pinned else [document], rounds_needed, may_lag)
        self._show(state)
        self.edited.emit()
