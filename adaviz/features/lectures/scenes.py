"""Preparing a lecture: adding, changing and ordering its scenes. Each is one undo step."""

from dataclasses import replace
from typing import Any

from adaviz.core.document import WorkIdentity
from adaviz.core.frame import Cursor, Phase
from adaviz.core.presets import preset_of
from adaviz.core.project import MOST_SCENES, ChartChoice, Scene, Walk
from adaviz.explain.names import settings_name
from adaviz.features.lectures.presenting import present_scene
from adaviz.files.project import ProjectError, require_savable
from adaviz.language import _, ngettext
from adaviz.workspace.lecture import Lecture, has_table, same_scenes
from adaviz.workspace.transitions import change_lecture, open_project
from adaviz.workspace.workspace import Workspace

_FEW_ROUNDS = 3


def add_scene(workspace: Workspace) -> None:
    """A copy of what is on show, after the chosen scene. From the own work, that stays on show."""
    lecture, mode = workspace.lecture or Lecture(), workspace.mode
    if len(lecture.scenes) >= MOST_SCENES:
        workspace.say(_("A lecture holds at most {most} scenes.", most=MOST_SCENES), problem=True)
        return
    try:
        require_savable(workspace.document)
    except ProjectError as error:
        workspace.say(str(error), problem=True)
        return
    place = len(lecture.scenes)
    if (chosen := chosen_index(workspace)) is not None:
        place = chosen + 1
    scenes = (*lecture.scenes[:place], _scene_on_show(workspace), *lecture.scenes[place:])
    change_lecture(workspace, replace(lecture, scenes=scenes, chosen=place))
    if mode.presented_scene is not None:
        present_scene(workspace, place)
    elif has_table(workspace.document):
        text = ngettext(
            "This scene puts the table's {count} row in the lecture's file, for anyone who gets it.",
            "This scene puts the table's {count} rows in the lecture's file, for anyone who gets it.",
            len(workspace.document.dataset),
        )
        workspace.say(text)


def _scene_on_show(workspace: Workspace) -> Scene:
    """Where a round is about to start or under way, the clicker finishes it."""
    shown = workspace.project()
    shown = replace(shown, document=replace(shown.document, identity=WorkIdentity()))
    if not workspace.trainer.busy:
        shown = replace(shown, cursor=workspace.display.cursor)
    preset, (t, phase) = preset_of(shown.document.recipe), shown.cursor
    title = _(preset.title) if preset else settings_name(shown.document)
    walks = not t or phase is not Phase.COMBINE
    edited = workspace.mode.edited_scene
    words_only = edited is not None and workspace.scenes[edited].words_only
    return Scene(title, shown, "phases" if walks else "none", Cursor(max(t, 1)), words_only=words_only)


def chosen_index(workspace: Workspace) -> int | None:
    """The scene that the list highlights and its controls change. None once other work is on show."""
    lecture = workspace.lecture
    if lecture is None or lecture.chosen is None:
        return None
    if lecture.chosen in (workspace.mode.edited_scene, workspace.mode.presented_scene):
        return lecture.chosen
    scene = lecture.scenes[lecture.chosen]
    # The two differ where the run is shorter than the round asked for.
    same_moment = scene.project.cursor in (workspace.state.cursor, workspace.display.cursor)
    if same_moment and scene.holds(workspace.document):
        return lecture.chosen
    return None


def chosen_scene(workspace: Workspace) -> Scene | None:
    index = chosen_index(workspace)
    if index is None:
        return None
    return workspace.scenes[index]


def change_scene(workspace: Workspace, gesture: object = None, **changes: Any) -> None:
    """Sets fields of the chosen scene. Changes with the same `gesture` are one undo step."""
    lecture, index = workspace.lecture, chosen_index(workspace)
    if lecture and index is not None:
        changed = lecture.with_scene(index, replace(lecture.scenes[index], **changes))
        if not same_scenes(changed.scenes, lecture.scenes):
            change_lecture(workspace, changed, gesture)


def rename_scene(workspace: Workspace, title: str, gesture: object) -> None:
    if title:
        notice = workspace.state.notice
        change_scene(workspace, gesture, title=title)
        if notice and not notice.offers:  # what Add scene said stays while the title is typed
            workspace.update(notice=notice)


def choose_chart(workspace: Workspace, chart: ChartChoice) -> None:
    if scene := chosen_scene(workspace):
        change_scene(workspace, project=replace(scene.project, chart=chart))


def choose_page(workspace: Workspace, page: str) -> None:
    """Effects is listed with the charts, but is a view: it takes the canvas's place, until None is chosen."""
    scene = chosen_scene(workspace)
    if scene is None:
        return
    view, before = scene.project.view, scene.project.chart
    chart = ChartChoice(page or None, before.alone, before.log_rounds)
    if page == "effects":
        view, chart = view.showing("effects"), chart._replace(page=None)
    elif page == "evaluate":
        preferences = workspace.state.preferences
        chart = chart._replace(varied=preferences.varied, effort=preferences.effort)
    elif not (page or before.page) and workspace.display.shows_effects:
        view = view.showing("plane")
    change_scene(workspace, project=replace(scene.project, view=view, chart=chart))


def choose_walk(workspace: Workspace, walk: Walk) -> None:
    """A walk that would end at its first click is made longer: a few rounds, or in strides all of them."""
    scene = chosen_scene(workspace)
    if scene is None:
        return
    start, last, end = scene.project.cursor.t, scene.project.document.settings.rounds, scene.end
    if end <= scene.project.cursor or (walk != "phases" and end.t <= start + 1):
        further = {"phases": start + 1, "rounds": start + _FEW_ROUNDS, "strides": last}.get(walk, start)
        end = Cursor(min(further, last))
    change_scene(workspace, walk=walk, end=end)


def move_scene(workspace: Workspace, index: int, place: int) -> None:
    scenes = list(workspace.scenes)
    if workspace.lecture and place != index and 0 <= place < len(scenes):
        scenes.insert(place, scenes.pop(index))
        change_lecture(workspace, replace(workspace.lecture, scenes=tuple(scenes), chosen=place))


def delete_scene(workspace: Workspace) -> None:
    lecture, scenes = workspace.lecture, list(workspace.scenes)
    if lecture and lecture.chosen is not None:
        title = scenes.pop(lecture.chosen).title
        change_lecture(workspace, replace(lecture, scenes=tuple(scenes), chosen=None))
        workspace.update(notice=workspace.undo_notice(_("Deleted the scene “{title}”.", title=title)))


def new_lecture(workspace: Workspace) -> None:
    """The own work stays, as new work with no scenes."""
    own = workspace.own_work()
    open_project(workspace, replace(own, document=replace(own.document, identity=WorkIdentity())))
    workspace.update(notice=workspace.undo_notice(_("The scenes are put away.")))
