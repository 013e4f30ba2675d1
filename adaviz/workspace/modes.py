"""The workspace is in one mode at a time, which says what is on show, where an edit goes and what is allowed.

| Mode | Shows | An edit goes to | Entered by |
| --- | --- | --- | --- |
| `OwnWork` | the user's own work | that | `Workspace.return_to_own_work` |
| `Presenting` | the same, full screen | that | `presenting.start_presenting` |
| `EditingScene` | a scene of the lecture | that scene | `transitions.edit_scene` |
| `Lecturing` | a scene, full screen | a copy of it | `presenting.present_scene` |
| `TakingLesson` | a step of a lesson or an exercise | that step, until the next | `Activity.show_step` |
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Protocol

from adaviz.core.document import Document
from adaviz.core.project import ChartChoice, Project, Scene, Staging
from adaviz.core.run import Run
from adaviz.workspace.history import History, UndoStep
from adaviz.workspace.lecture import Lecture, same_picture
from adaviz.workspace.preferences import OF_CHART, OF_LESSONS, OF_PANELS, Preferences
from adaviz.workspace.state import State

PageTest = Callable[[str, Run], bool]  # whether the page of that key can be part of a scene of that run


class Guide(Protocol):
    """What the workspace and the panels know of a lesson or an exercise: see `features.lessons.activity`."""

    staging: Staging
    editable: bool

    @property
    def title(self) -> str: ...
    @property
    def open(self) -> bool: ...
    @property
    def guarded(self) -> bool: ...
    def permitted(self, wanted: State) -> State: ...
    def follow(self) -> None: ...
    def turn_page(self, forward: bool) -> None: ...


class PutAside(NamedTuple):
    """The user's own work, while something else is on show."""

    project: Project
    tool: str


class Mode:
    # What is on show
    put_aside: PutAside | None = None
    guide: Guide | None = None
    edited_scene: int | None = None
    presented_scene: int | None = None
    full_screen = False
    borrowed: frozenset[str] = frozenset()  # preferences that go back to the user's when the mode ends
    hides_later_rounds = False
    revealed = True  # False while a presented scene's question awaits its answer
    trying = False  # whether Present shows the settings that the room may ask about

    # What is allowed
    editable = True
    mouse_points = False  # instead of editing, until the user switches editing on
    takes_tables = False  # to test on, to predict, or to read again
    chooses_data = True  # and the model, and the chart
    reaches_lecture = True
    offers_detours = True  # such as opening a panel, from the message bar

    def __init__(self, history: History) -> None:
        self.history = history

    def chart_on_show(self, preferences: Preferences, run: Run, is_slide_page: PageTest) -> ChartChoice:
        page = preferences.page
        has_panel = preferences.compared_explanation if run.document.pinned else preferences.explanation
        is_open = preferences.details and (has_panel or self.full_screen)
        if not (is_open and is_slide_page(page, run)):
            return ChartChoice(log_rounds=preferences.log_rounds)
        alone = preferences.page_alone and "page_alone" in self.borrowed
        chart = ChartChoice(page, alone, preferences.log_rounds)
        if page == "evaluate":
            return chart._replace(varied=preferences.varied, effort=preferences.effort)
        return chart

    def before_edit(self, lecture: Lecture, shown: Project, document: Document) -> Lecture | None:
        """The lecture, once `document` has taken the place of the one on show."""
        return lecture

    def after_change(self, lecture: Lecture, shown: Project) -> Lecture:
        """The lecture, now that this is on show."""
        return lecture


class OwnWork(Mode):
    takes_tables = True

    def before_edit(self, lecture: Lecture, shown: Project, document: Document) -> Lecture | None:
        return lecture.after_own_edit(shown, document)


class Presenting(OwnWork):
    full_screen = True
    borrowed = OF_PANELS
    mouse_points = True
    offers_detours = False


class EditingScene(Mode):
    """The scene is whatever is on show: its round, view, layers, chart and threshold as well as its data."""

    edited_scene: int
    borrowed = OF_CHART

    def __init__(self, history: History, put_aside: PutAside, index: int) -> None:
        super().__init__(history)
        self.put_aside, self.edited_scene = put_aside, index
        self._seen: Project | None = None
        self._changed = False
        self._looking = object()  # all the looking around between two edits is one undo step

    def after_change(self, lecture: Lecture, shown: Project) -> Lecture:
        before, self._seen = self._seen, shown
        if before is None or same_picture(before, shown):
            return lecture
        index = self.edited_scene
        # A drag may select a point or widen the view, and is still one step.
        only_framed = same_picture(replace(before, view=shown.view, selection=shown.selection), shown)
        if before.document is shown.document and not (only_framed and self._changed):
            step = UndoStep(
                before.document, lecture=lecture, scene=index, scene_after=index, gesture=self._looking
            )
            self.history.record(step)
        self._changed = True
        return lecture.with_scene(index, replace(lecture.scenes[index], project=shown))


class Lecturing(Mode):
    """The scenes stay as they were prepared, for the next class."""

    presented_scene: int
    full_screen = True
    borrowed = OF_PANELS
    mouse_points = True
    offers_detours = False

    def __init__(self, put_aside: PutAside, index: int, back_to_scene: bool) -> None:
        super().__init__(History())
        self.put_aside, self.presented_scene = put_aside, index
        self.back_to_scene = back_to_scene  # whether a scene was being edited, as it is again afterwards


class LeftOff(NamedTuple):
    """Where a lecture was when Present ended."""

    mode: Lecturing
    scene: Scene
    shown: Project


class TakingLesson(Mode):
    """Each step has a history of its own, so that undo cannot bring back another step's data."""

    guide: Guide
    hides_later_rounds = True
    chooses_data = False
    reaches_lecture = False
    offers_detours = False

    def __init__(self, history: History, put_aside: PutAside, guide: Guide, full_screen: bool) -> None:
        super().__init__(history)
        self.put_aside, self.guide, self.full_screen = put_aside, guide, full_screen
        self.editable = guide.editable
        self.borrowed = OF_LESSONS
        if full_screen:
            self.borrowed |= OF_PANELS
