"""The menu for preparing a lecture."""

from collections.abc import Callable
from dataclasses import replace

from adaviz.core.project import Scene
from adaviz.features.lectures import scenes
from adaviz.features.lectures.presenting import (
    present_scene,
    resume_presenting,
    scene_left_off,
    start_presenting,
)
from adaviz.features.projects.own_table import file_has_own_table, take_table_out
from adaviz.features.projects.unsaved import UnsavedWork
from adaviz.files.project import read_project
from adaviz.language import N_, _
from adaviz.locate import EXAMPLE_LECTURE
from adaviz.workspace.commands import Command, Menu, Session
from adaviz.workspace.controls.keys import key_name
from adaviz.workspace.room import open_scenes, shows_scenes
from adaviz.workspace.transitions import open_project


def translated(scene: Scene) -> Scene:
    """A scene of the example lecture, whose words are in the catalogue of messages."""
    title, caption, answer, notes = (
        text and _(text) for text in (scene.title, scene.caption, scene.answer, scene.notes)
    )
    return replace(scene, title=title, caption=caption, answer=answer, notes=notes)


def _open_example(session: Session) -> None:
    """As new work, so that saving asks for a name and leaves the example as it is."""
    workspace, project = session.workspace, read_project(EXAMPLE_LECTURE)
    session.service(UnsavedWork).work_of(project.document).name = _("Example lecture")
    open_project(workspace, replace(project, scenes=tuple(map(translated, project.scenes))))
    _show_list(session)
    workspace.say(
        _("Click a scene to see and edit it, or press {key} to give the lecture.", key=key_name("F5"))
    )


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


def _present_chosen(session: Session) -> None:
    """A scene being edited is tried from its first click."""
    workspace, lecture = session.workspace, session.workspace.lecture
    if lecture and lecture.chosen == scene_left_off(workspace) and workspace.mode.edited_scene is None:
        resume_presenting(workspace)
    else:
        start_presenting(workspace, (lecture and lecture.chosen) or 0)


def _has_scenes(session: Session) -> bool:
    return bool(session.workspace.scenes) and session.workspace.mode.reaches_lecture


def _can_rearrange(session: Session) -> bool:
    return _has_scenes(session) and session.workspace.mode.presented_scene is None


def lecture_menu(export: Callable[[Session], object]) -> Menu:
    """`export` opens the dialog that exports the scenes."""
    return Menu(
        N_("Lect&ure"),
        [
            Command(
                "add-scene",
                N_("Add scene"),
                _add,
                ["Ctrl+L"],
                "plus",
                N_("keep what is on show: data, model, comparison, moment, layers and chart"),
                enabled=lambda s: s.workspace.mode.reaches_lecture,
            ),
            Command(
                "own-work",
                N_("Back to my own work"),
                lambda s: s.workspace.return_to_own_work(),
                tip=N_("the scene keeps your changes"),
                enabled=lambda s: s.workspace.mode.edited_scene is not None,
            ),
            Command(
                "delete-scene",
                N_("Delete scene"),
                lambda s: scenes.delete_scene(s.workspace),
                icon="trash-can-outline",
                enabled=lambda s: _can_rearrange(s) and scenes.chosen_scene(s.workspace),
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
                "present-start",
                N_("Present from the beginning"),
                lambda s: present_scene(s.workspace, 0),
                ["Ctrl+Home"],
                enabled=_has_scenes,
            ),
            Command("present-from", N_("Present from this scene"), _present_chosen, ["Shift+F5"]),
            Command(
                "present-canvas",
                N_("Present only what is on show"),
                lambda s: start_presenting(s.workspace, None),
                ["F11"],
            ),
            Command(
                "export-lecture",
                N_("Export the scenes…"),
                export,
                icon="export-variant",
                enabled=_has_scenes,
            ),
            Command(
                "take-table-out",
                N_("Take my table out of the file"),
                lambda s: take_table_out(s.workspace),
                tip=N_("the table of your own work, which no scene shows"),
                enabled=lambda s: s.workspace.mode.reaches_lecture and file_has_own_table(s.workspace),
            ),
            None,
            Command(
                "new-lecture",
                N_("Start a new lecture"),
                lambda s: scenes.new_lecture(s.workspace),
                enabled=_can_rearrange,
            ),
            Command("example-lecture", N_("Open the example lecture"), _open_example),
        ],
    )
