"""The menu for preparing a lecture."""

from dataclasses import replace

from adaviz.files.project import read_project
from adaviz.gui.actions.commands import Command, Menu, Session
from adaviz.gui.actions.export import open_export
from adaviz.gui.actions.room import open_scenes, shows_scenes
from adaviz.gui.controls.keys import key_name
from adaviz.gui.workspace import scenes
from adaviz.gui.workspace.presenting import switch_presenting
from adaviz.language import N_, _
from adaviz.locate import EXAMPLE_LECTURE


def _open_example(session: Session) -> None:
    """As new work, so that saving asks for a name and leaves the example as it is."""
    workspace, project = session.workspace, read_project(EXAMPLE_LECTURE)
    translated = tuple(replace(scene, title=_(scene.title)) for scene in project.scenes)
    workspace.leave_activity()
    session.documents.unsaved_work.work_of(project.document).name = _("Example lecture")
    workspace.open(replace(project, scenes=translated))
    workspace.update(scene_index=0)
    _show_list(session)
    workspace.say(_("Click a scene to see it, or press {key} to give the lecture.", key=key_name("F5")))


def _is_listed(session: Session) -> bool:
    return shows_scenes(session.workspace, session.window)


def _show_list(session: Session, shown: bool = True) -> None:
    if shown:
        open_scenes(session.workspace, session.window)
    else:
        session.workspace.prefer(scenes=False)


def _add(session: Session) -> None:
    _show_list(session)
    scenes.add_scene(session.workspace)


def _resume(session: Session) -> None:
    state = session.workspace.state
    switch_presenting(
        session.workspace, (state.left_scene if state.scene_index is None else state.scene_index) or 0
    )


def _has_scenes(session: Session) -> bool:
    return bool(session.workspace.scenes) and not session.workspace.activity


def _has_chosen(session: Session) -> bool:
    return _has_scenes(session) and session.workspace.state.scene_index is not None


def _preparing(session: Session) -> bool:
    return not (session.workspace.activity or session.workspace.state.lecturing)


LECTURE = Menu(
    N_("Lect&ure"),
    [
        Command(
            "add-scene",
            N_("Add scene"),
            _add,
            ["Ctrl+L"],
            "plus",
            N_("keep what is on show: data, model, comparison, moment, layers and chart"),
            enabled=lambda s: not s.workspace.activity,
        ),
        Command(
            "update-scene",
            N_("Update scene"),
            lambda s: scenes.update_scene(s.workspace),
            ["Ctrl+U"],
            "refresh",
            N_("make the chosen scene hold what is on show"),
            enabled=_has_chosen,
        ),
        Command(
            "delete-scene",
            N_("Delete scene"),
            lambda s: scenes.delete_scene(s.workspace),
            icon="trash-can-outline",
            enabled=lambda s: _has_chosen(s) and _preparing(s),
        ),
        Command(
            "scenes",
            N_("List of scenes"),
            lambda s: _show_list(s, not _is_listed(s)),
            ["F8"],
            checked=_is_listed,
        ),
        None,
        Command(
            "present-from",
            N_("Present from this scene"),
            _resume,
            ["Shift+F5"],
        ),
        Command(
            "present-canvas",
            N_("Present only what is on show"),
            lambda s: switch_presenting(s.workspace, None),
            ["F11"],
        ),
        Command(
            "export-lecture",
            N_("Export the scenes…"),
            lambda s: open_export("lecture", s),
            icon="export-variant",
            enabled=_has_scenes,
        ),
        None,
        Command(
            "new-lecture",
            N_("Start a new lecture"),
            lambda s: scenes.new_lecture(s.workspace),
            enabled=lambda s: _has_scenes(s) and _preparing(s),
        ),
        Command("example-lecture", N_("Open the example lecture"), _open_example),
    ],
)
