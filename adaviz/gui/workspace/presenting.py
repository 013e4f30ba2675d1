"""Giving a lecture: starting and ending Present, the clicker, and the page beside the canvas."""

from importlib import import_module
from threading import Thread

from adaviz.core.algorithms.base import FULL_DEPTH
from adaviz.core.frame import Cursor
from adaviz.explain.playback import clicker_stops
from adaviz.gui.workspace.preferences import showing
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import _


def switch_presenting(workspace: Workspace, scene_index: int | None) -> None:
    """From that scene, if there is a lecture; otherwise, or with none, what is on show."""
    if workspace.state.presenting:
        stop_presenting(workspace)
    elif scene_index is not None and workspace.scenes and not workspace.activity:
        present_scene(workspace, min(scene_index, len(workspace.scenes) - 1))
        documents = [scene.project.document for scene in workspace.scenes]
        models = [each.settings for document in documents for each in (document, document.pinned) if each]
        if any(settings.tree_depth in (None, FULL_DEPTH) for settings in models):
            # Loading it takes a second, for which the class should not wait later.
            Thread(target=import_module, args=["sklearn.tree"]).start()
    else:
        tool = workspace.state.tool if workspace.activity else "point"
        workspace.update(presenting=True, tool=tool, presented={"explanation": True})


def stop_presenting(workspace: Workspace) -> None:
    if workspace.state.lecturing:
        workspace.leave_activity()
        # The scene is no longer on show, so Update must not find it chosen.
        workspace.update(scene_index=None, left_scene=workspace.state.scene_index)
    workspace.update(presenting=False, presented={}, editing=False, blank=False)


def present_scene(workspace: Workspace, index: int, at_end: bool = False) -> None:
    """Always as it was saved."""
    scene = workspace.scenes[index]
    cursor = max(scene.project.cursor, scene.end) if at_end and scene.walk != "none" else scene.project.cursor
    workspace.show_instead(
        scene.project,
        cursor=cursor,
        scene_index=index,
        presenting=True,
        lecturing=True,
        presented={"explanation": True, "compared_explanation": False, **showing(scene.project.chart)},
        editing=False,
        blank=False,
        tool="point",
        trial_alpha=0.0,
    )


def turn_scene(workspace: Workspace, forward: bool, at_end: bool = False) -> None:
    index = (workspace.state.scene_index or 0) + (1 if forward else -1)
    if 0 <= index < len(workspace.scenes):
        present_scene(workspace, index, at_end)
    elif forward:
        workspace.say(_("That was the last scene."))


def click(workspace: Workspace, forward: bool) -> None:
    """To the scene's next stop, and from its last to the next scene; backwards by the same way."""
    shown, saved = workspace.scene, workspace.scenes[workspace.state.scene_index or 0]
    training = workspace.trainer.busy  # then the rounds still to come count too
    last = (
        max(run.document.settings.rounds for run in workspace.trainer.runs) if training else shown.last_round
    )
    now = min(workspace.state.cursor, Cursor(last))
    stops = clicker_stops(saved, last, shown.phases)
    ahead = (
        [stop for stop in stops if stop > now] if forward else [stop for stop in stops[::-1] if stop < now]
    )
    if not ahead:
        turn_scene(workspace, forward, at_end=not forward)
    elif training:
        workspace.update(cursor=ahead[0], notice=None)
    else:
        workspace.step_to(ahead[0])


def cycle_page(workspace: Workspace, page: str) -> None:
    """Beside the canvas, then in its place, then gone. Beside a comparison there is no room."""
    chart = workspace.project().chart
    if chart.page != page:
        workspace.prefer(details=True, page=page, page_alone=chart.alone)
    elif chart.alone or workspace.scene.pinned:
        workspace.prefer(details=False, page_alone=False)
    else:
        workspace.prefer(page_alone=True)
