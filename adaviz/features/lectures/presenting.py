"""Giving a lecture: starting and ending Present, the clicker, and the page beside the canvas."""

from copy import copy
from dataclasses import replace

import numpy as np

from adaviz.core.document import Document, WorkIdentity
from adaviz.core.frame import Cursor
from adaviz.core.project import Project, Scene
from adaviz.core.settings import SETTINGS
from adaviz.features.model.what_if import differences
from adaviz.language import _
from adaviz.workspace.controls.keys import key_name
from adaviz.workspace.lecture import same_picture
from adaviz.workspace.modes import Lecturing, LeftOff, TakingLesson
from adaviz.workspace.playback import Click, clicker_stops, clicks_of
from adaviz.workspace.preferences import OF_LESSONS, with_chart, with_values_of
from adaviz.workspace.trainer import preload_search
from adaviz.workspace.transitions import edit_scene, present_own_work
from adaviz.workspace.workspace import Workspace

_MOST_IN_TITLE = 2  # changes; more would not fit, and go in the caption


def start_presenting(workspace: Workspace, first_scene: int | None) -> None:
    """At `first_scene`; without one, or a lecture, with what is on show."""
    mode = workspace.mode
    if mode.full_screen:  # a start key pressed in doubt, or sent by a clicker, must not show the editor
        return
    if first_scene is None:
        first_scene = mode.edited_scene
    if isinstance(mode, TakingLesson):
        _show_lesson(workspace, mode, full_screen=True)
    elif first_scene is not None and workspace.scenes:
        present_scene(workspace, first_scene)
    else:
        present_own_work(workspace)


def resume_presenting(workspace: Workspace) -> None:
    """As `start_presenting`, but a lecture goes on where it was left. A scene changed since starts afresh."""
    left, index = workspace.left_off, scene_left_off(workspace)
    if left is None or index is None or workspace.mode.full_screen or workspace.mode.guide:
        start_presenting(workspace, 0)
    elif same_picture(left.scene.project, workspace.scenes[index].project):
        mode = copy(left.mode)
        mode.put_aside, mode.presented_scene = workspace.put_aside(), index
        mode.back_to_scene = workspace.mode.edited_scene is not None
        _enter(workspace, mode, left.shown)
    else:
        present_scene(workspace, index)


def first_keys(workspace: Workspace) -> str:
    """What Present says as it starts."""
    keys = _("↓: next  ·  ? or right-click: charts and other keys  ·  Esc: leave")
    index = workspace.mode.presented_scene
    if index is None or (index, workspace.state.cursor) == (0, workspace.scenes[0].project.cursor):
        return keys
    return _("{key}: start from the beginning", key=key_name("Ctrl+Home")) + "  ·  " + keys


def scene_left_off(workspace: Workspace) -> int | None:
    """It may have been moved or edited since. None if it is gone, or was another lecture's."""
    if left := workspace.left_off:
        for index, scene in enumerate(workspace.scenes):
            if scene.project.document.identity is left.scene.project.document.identity:
                return index
    return None


def stop_presenting(workspace: Workspace) -> None:
    mode = workspace.mode
    if not mode.full_screen:
        return
    if isinstance(mode, Lecturing):
        workspace.left_off = LeftOff(mode, workspace.scenes[mode.presented_scene], workspace.project())
    if isinstance(mode, TakingLesson):
        _show_lesson(workspace, mode, full_screen=False)
    elif isinstance(mode, Lecturing) and mode.back_to_scene:
        edit_scene(workspace, mode.presented_scene)
    else:
        workspace.return_to_own_work(leave_full_screen=True)


def present_scene(workspace: Workspace, index: int, at_end: bool = False) -> None:
    """Always as it was prepared. It is a copy, so that what is drawn on it in class is work of its own."""
    before, scene = workspace.mode, workspace.scenes[index]
    back_to_scene = before.edited_scene is not None or (
        isinstance(before, Lecturing) and before.back_to_scene
    )
    shown = _copy_for_class(scene)
    if at_end and scene.walk != "none" and not scene.words_only:
        shown = replace(shown, cursor=max(shown.cursor, scene.end))
    mode = Lecturing(workspace.put_aside(), index, back_to_scene)
    mode.revealed = at_end or not scene.answer.strip()
    _enter(workspace, mode, shown)


def _copy_for_class(scene: Scene) -> Project:
    return replace(scene.project, document=replace(scene.project.document, identity=WorkIdentity()))


def _enter(workspace: Workspace, mode: Lecturing, shown: Project) -> None:
    preferences = replace(workspace.user_preferences, explanation=True, compared_explanation=False)
    starting = workspace.mode.presented_scene is None
    workspace.choose_scene(mode.presented_scene)
    workspace.enter(mode, shown, preferences=with_chart(preferences, shown.chart), tool="point")
    if starting:
        preload_search(workspace.scenes)  # so that the class need not wait for it later


def can_try(workspace: Workspace) -> bool:
    scene = scene_on_show(workspace)
    return workspace.mode.chooses_data and not (scene and scene.words_only)


def switch_trying(workspace: Workspace) -> None:
    workspace.mode.trying = not workspace.mode.trying
    workspace.update(notice=None)


def put_scene_back(workspace: Workspace) -> None:
    """As it was prepared, but at the round on show, and beside the chart on show."""
    prepared = _copy_for_class(workspace.scenes[workspace.mode.presented_scene or 0])
    workspace.mode.trying = False
    workspace.show(replace(prepared, cursor=workspace.state.cursor))


def scene_on_show(workspace: Workspace) -> Scene | None:
    """The presented scene. Once it is changed in class its words may be untrue, so the change takes their place."""
    if workspace.mode.presented_scene is None:
        return None
    scene, shown = workspace.scenes[workspace.mode.presented_scene], workspace.document
    changes = differences(scene.project.document, shown)
    if not changes and _is_as_prepared(scene, shown):
        return scene
    listed, changed = "  ·  ".join(changes), replace(scene, caption="", answer="")
    if 0 < len(changes) <= _MOST_IN_TITLE:
        return replace(changed, title=_("What if: {changes}", changes=listed))
    return replace(changed, title=_("Changed in class"), caption=listed)


def _is_as_prepared(scene: Scene, shown: Document) -> bool:
    """Given no `differences`. A control that is back in its place leaves equal points, and names the learner."""
    prepared, settings = scene.project.document.dataset, scene.project.document.settings
    others = (name for name in SETTINGS if name not in ("learner", "depth"))
    if any(getattr(settings, name) != getattr(shown.settings, name) for name in others):
        return False
    parts = "points", "targets", "held_out", "weights"
    same = prepared is shown.dataset or all(
        np.array_equal(getattr(prepared, part), getattr(shown.dataset, part)) for part in parts
    )
    return same and scene.holds(replace(shown, dataset=prepared, settings=settings))


def _show_lesson(workspace: Workspace, lesson: TakingLesson, full_screen: bool) -> None:
    preferences = with_values_of(workspace.user_preferences, workspace.state.preferences, OF_LESSONS)
    mode = TakingLesson(lesson.history, workspace.put_aside(), lesson.guide, full_screen)
    workspace.enter(mode, preferences=preferences)


def turn_scene(workspace: Workspace, forward: bool, at_end: bool = False) -> None:
    index = (workspace.mode.presented_scene or 0) + (1 if forward else -1)
    if 0 <= index < len(workspace.scenes):
        present_scene(workspace, index, at_end)
    elif forward:
        workspace.say(_("That was the last scene."))


def click(workspace: Workspace, forward: bool) -> None:
    """To the scene's next stop, and from its last to the next scene; backwards by the same way."""
    display, mode, scene = workspace.display, workspace.mode, scene_on_show(workspace)
    assert scene is not None
    training = workspace.trainer.busy
    last_round = display.last_round
    if training:  # the rounds still to come count too
        last_round = max(run.document.settings.rounds for run in workspace.trainer.runs)
    asking = bool(scene.answer.strip()) and not mode.revealed
    now = Click(min(workspace.state.cursor, Cursor(last_round)), not asking)
    stops = clicks_of(scene, clicker_stops(scene, last_round, display.phases))
    ahead = [stop for stop in stops if stop > now]
    if not forward:
        ahead = [stop for stop in reversed(stops) if stop < now]
    elif asking:
        ahead = [Click(now.cursor)]
    if not ahead:
        turn_scene(workspace, forward, at_end=not forward)
        return
    cursor, mode.revealed = ahead[0]
    if training or cursor == now.cursor:
        workspace.update(cursor=cursor, notice=None)
    else:
        workspace.step_to(cursor)


def cycle_page(workspace: Workspace, page: str) -> None:
    """A chart's key puts it beside the canvas, then in its place, then away. Beside a comparison there is no room."""
    chart = workspace.project().chart
    if chart.page != page:
        workspace.prefer(details=True, page=page, page_alone=chart.alone)
    elif chart.alone or workspace.display.pinned:
        workspace.prefer(details=False, page_alone=False)
    else:
        workspace.prefer(page_alone=True)
