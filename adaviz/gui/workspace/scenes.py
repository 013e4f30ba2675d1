"""Preparing a lecture: adding, showing, changing and ordering its scenes. Each is one undo step."""

from dataclasses import replace
from typing import Any

from adaviz.core.document import WorkIdentity
from adaviz.core.frame import Cursor, Phase
from adaviz.core.presets import preset_of
from adaviz.core.view import MOST_SCENES, Project, SavedScene, Walk
from adaviz.explain.names import settings_name
from adaviz.files.project import ProjectError, require_savable
from adaviz.gui.workspace.editing import replacing_notice
from adaviz.gui.workspace.preferences import showing
from adaviz.gui.workspace.state import Notice
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import _

_FEW_ROUNDS = 3
_BROWSING = object()  # going from scene to scene is one undo step


def add_scene(workspace: Workspace) -> None:
    """After the chosen one. Where a round is about to start or under way, the clicker finishes it."""
    scenes, index = workspace.scenes, workspace.state.scene_index
    if len(scenes) >= MOST_SCENES:
        workspace.say(_("A lecture holds at most {most} scenes.", most=MOST_SCENES), problem=True)
    elif shown := _on_show(workspace):
        preset, (t, phase) = preset_of(shown.document.recipe), shown.cursor
        title = _(preset.title) if preset else settings_name(shown.document)
        walks = not t or phase is not Phase.COMBINE
        scene = SavedScene(title, shown, "phases" if walks else "none", Cursor(max(t, 1)))
        place = len(scenes) if index is None else index + 1
        workspace.set_scenes((*scenes[:place], scene, *scenes[place:]), scene_index=place)


def show_scene(workspace: Workspace, index: int) -> None:
    project = workspace.scenes[index].project
    preferences = replace(workspace.state.own_preferences, **showing(project.chart))
    if project.chart.page:
        preferences = replace(
            preferences, explanation=True, compared_explanation=bool(project.document.pinned)
        )
    changes = {"scene_index": index, "own_preferences": preferences, "playing": False}
    workspace.show(project, gesture=_BROWSING, notice=replacing_notice(workspace), **changes)


def change_scene(workspace: Workspace, **changes: Any) -> None:
    """The chosen one."""
    scenes, index = list(workspace.scenes), workspace.state.scene_index
    if index is not None and any(getattr(scenes[index], name) != value for name, value in changes.items()):
        scenes[index] = replace(scenes[index], **changes)
        workspace.set_scenes(tuple(scenes))


def choose_walk(workspace: Workspace, walk: Walk) -> None:
    """One that would end at its first click goes further: a few rounds, or in strides all of them."""
    scene = workspace.scenes[workspace.state.scene_index or 0]
    start, last = scene.project.cursor.t, scene.project.document.settings.rounds
    further = {"phases": start + 1, "rounds": start + _FEW_ROUNDS, "strides": last}.get(walk, start)
    too_short = scene.end <= scene.project.cursor or (walk != "phases" and scene.end.t <= start + 1)
    change_scene(workspace, walk=walk, end=Cursor(min(further, last)) if too_short else scene.end)


def update_scene(workspace: Workspace) -> None:
    """To what is on show. During the lecture the moment is only how far the clicker has got, so that stays."""
    index, shown = workspace.state.scene_index, _on_show(workspace)
    if index is not None and shown:
        scene = workspace.scenes[index]
        if workspace.state.lecturing and scene.walk != "none":
            shown = replace(shown, cursor=scene.project.cursor)
        change_scene(workspace, project=shown, end=max(scene.end, Cursor(shown.cursor.t)))
        text = _("The scene “{title}” now holds what is on show.", title=scene.title)
        workspace.update(notice=Notice(text) if workspace.state.presenting else workspace.undo_notice(text))


def move_scene(workspace: Workspace, index: int, place: int) -> None:
    scenes = list(workspace.scenes)
    if place != index and 0 <= place < len(scenes):
        scenes.insert(place, scenes.pop(index))
        workspace.set_scenes(tuple(scenes), scene_index=place)


def delete_scene(workspace: Workspace) -> None:
    scenes, index = list(workspace.scenes), workspace.state.scene_index
    if index is not None:
        notice = workspace.undo_notice(_("Deleted the scene “{title}”.", title=scenes.pop(index).title))
        workspace.set_scenes(tuple(scenes), scene_index=None, notice=notice)


def new_lecture(workspace: Workspace) -> None:
    """What is on show stays, as new work with no scenes."""
    document = replace(workspace.document, identity=WorkIdentity())
    workspace.edit(document, scenes=(), notice=workspace.undo_notice(_("The scenes are put away.")))


def _on_show(workspace: Workspace) -> Project | None:
    try:
        require_savable(workspace.document)
    except ProjectError as error:
        workspace.say(str(error), problem=True)
        return None
    project = workspace.project()
    cursor = project.cursor if workspace.trainer.busy else workspace.scene.cursor
    return replace(project, cursor=cursor, scenes=())
