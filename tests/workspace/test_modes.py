"""A lecture neither loses the user's work nor leaks it, and a scene is edited where it lies."""

from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMessageBox

from adaviz.core.frame import Cursor
from adaviz.core.project import ChartChoice
from adaviz.features.lessons.commands import start_shipped_lesson
from adaviz.files.project import read_project
from adaviz.locate import EXAMPLE_LECTURE
from adaviz.workspace.editing import load_preset
from tests.features.lectures.test_lecture import add, choose, present, titles
from tests.features.projects.test_opening_and_saving import (
    Button,
    answer,
    dialog,
    drop,
    finish,
    name_file,
    paste,
    recent,
)
from tests.features.projects.test_recovery import copies, folder, relaunch
from tests.invariants import documents

GRADES = "x1,x2,passed\n71.125,2,yes\n12.375,1,no\n66.625,4,yes\n23.875,3,no\n"


def draw(ui, count=6):
    ui.keys("Ctrl+N")
    for number in range(count):
        ui.click(ui.canvas.plot.rect.center().toPoint() + QPoint(30 * number - 90, 20))


def click_preset(ui, title):
    buttons = ui.content.preset_bar.findChildren(QAbstractButton)
    ui.press(next(each for each in buttons if title in (each.text(), each.accessibleName())))


def drawn(project):
    return [int(document.dataset.by_hand.sum()) for document in documents(project)]


def recoverable(ui):
    ui.window.documents.recovery.copy_now()
    return [count for path in copies() for count in drawn(read_project(path))]


def save(ui):
    ui.keys("Ctrl+S")
    finish(ui)
    assert ui.message.startswith("Saved")
    return read_project(ui.window.documents.unsaved_work.file.path)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.adaviz"


@pytest.fixture
def ui(show, path):
    """The example lecture, opened from a file of the user's."""
    path.write_bytes(EXAMPLE_LECTURE.read_bytes())
    ui = show("toy", size=(1440, 900))
    drop(ui, path)
    return ui


def test_a_drawing_that_a_preset_replaces_in_a_lecture_is_recovered_and_asked_about(show, path):
    ui = show("moons", size=(1440, 900))
    add(ui, "Moons")
    draw(ui)
    click_preset(ui, "Rings")
    assert not ui.dataset.by_hand.any() and 6 in recoverable(ui)
    ui.keys("Ctrl+S")
    name_file(ui, path)
    ui.window.close()
    assert "earlier work on “Untitled”" in dialog(ui, QMessageBox).text()
    answer(ui, Button.Save)
    name_file(ui, path.with_name("drawing"))
    assert drawn(read_project(path.with_name("drawing.adaviz"))) == [6]
    assert len(read_project(path).scenes) == 1 and not ui.window.isVisible()


def test_the_own_work_stays_in_the_file_while_a_scene_is_edited_and_comes_back_as_it_was(ui):
    draw(ui)
    own, preferences = ui.workspace.document, ui.workspace.state.preferences
    save(ui)
    for index in range(len(titles(ui))):
        choose(ui, index)
        assert ui.content.scene_bar.heading.text() == f"Editing scene {index + 1}"
        assert not ui.window.isWindowModified()
    assert drawn(save(ui))[0] == 6
    ui.press(ui.content.scene_bar.back)
    assert ui.workspace.document is own and ui.workspace.state.preferences == preferences
    assert not ui.content.scene_bar.isVisible()


def test_a_saved_drawing_is_unsaved_again_once_the_file_has_other_own_work(ui):
    draw(ui)
    save(ui)
    click_preset(ui, "Rings")
    assert 6 not in drawn(save(ui)) and 6 in recoverable(ui)


@pytest.mark.parametrize("way", ["open", "paste", "drop", "test"])
def test_a_table_joins_the_lectures_file_only_when_the_user_says_so(ui, path, way):
    grades, count = path.with_name("grades.csv"), len(titles(ui))
    grades.write_text(GRADES)
    draw(ui)
    if way == "open":
        ui.keys("Ctrl+O")
        name_file(ui, grades)
    elif way == "paste":
        paste(ui, GRADES)
    elif way == "drop":
        choose(ui, 2)
        drop(ui, grades)
    else:
        features, classes = ui.dataset.features, ui.dataset.classes
        grades.write_text(f"{features[0]},{features[1]},{ui.dataset.target_name}\n71.125,2,{classes[1]}\n")
        ui.command("open_test")
        name_file(ui, grades)
    assert 71.125 in ui.dataset.points
    assert drawn(save(ui))[0] == 6 and "left out" in ui.message
    assert b"71.125" not in path.read_bytes() and b"passed" not in path.read_bytes()
    choose(ui, 0)
    add(ui, "A copy of another scene")
    save(ui)
    assert b"71.125" not in path.read_bytes()
    ui.press(ui.content.scene_bar.back)
    ui.keys("Ctrl+L")
    assert len(save(ui).scenes) == count + 2 and b"71.125" in path.read_bytes()
    ui.window.setFocus()
    ui.keys("Ctrl+Z")
    save(ui)
    assert b"71.125" not in path.read_bytes()
    ui.accept("Put it in the file")
    finish(ui)
    assert b"71.125" in path.read_bytes()


def test_edits_to_a_table_that_is_left_out_are_protected_and_saved_apart(ui, path):
    paste(ui, GRADES)
    ui.click(ui.at(40, 2.5))
    save(ui)
    assert ui.window.isWindowModified() and 1 in recoverable(ui)
    ui.accept("Save it separately")
    name_file(ui, path.with_name("grades"))
    apart = read_project(path.with_name("grades.adaviz"))
    assert (len(apart.document.dataset), apart.scenes) == (5, ())
    assert not ui.window.isWindowModified() and b"71.125" not in path.read_bytes()


def test_a_change_to_a_scene_is_saved_with_no_further_step_and_undone_where_it_was_made(ui):
    before, own = ui.workspace.scenes, ui.workspace.document
    ui.window.resize(1600, 900)
    choose(ui, 2)
    ui.keys("F9")
    ui.type(ui.content.model.numbers["rounds"], "7")
    assert ui.window.isWindowModified()
    rounds = [scene.project.document.settings.rounds for scene in before]
    rounds[2] = 7
    assert [scene.project.document.settings.rounds for scene in save(ui).scenes] == rounds
    ui.press(ui.content.scene_bar.back)
    assert ui.workspace.document is own
    ui.keys("Ctrl+Z")
    assert ui.workspace.scenes == before and ui.workspace.mode.edited_scene == 2
    ui.keys("Ctrl+Y")
    assert ui.workspace.document.settings.rounds == 7 and not ui.window.isWindowModified()


def test_after_a_move_is_undone_an_edit_still_goes_to_the_scene_on_show(ui):
    before = ui.workspace.scenes
    choose(ui, 5)
    ui.press(ui.content.scenes.up)
    assert ui.workspace.mode.edited_scene == 4
    ui.keys("Ctrl+Z", "Ctrl+U")
    assert ui.workspace.scenes == before and ui.content.scenes.list.currentRow() == 5
    ui.keys("+")
    assert [index for index, scene in enumerate(before) if scene is not ui.workspace.scenes[index]] == [5]


def test_the_class_sees_the_round_view_layers_chart_and_threshold_that_were_on_show(show, path):
    ui = show("moons", size=(1440, 900))
    add(ui, "Moons")
    choose(ui, 0)
    ui.keys("Right", "Right", "Right", "+")
    ui.command("boundary-layer")
    ui.workspace.prefer(details=True, page="roc")
    ui.content.details.pages["roc"].setFocus()
    ui.keys("Up")
    state = ui.workspace.state
    assert state.threshold
    ui.keys("Ctrl+S")
    name_file(ui, path)
    again = show(read_project(path))
    assert again.display.cursor == Cursor() and not again.workspace.state.threshold
    present(again)
    seen = again.workspace.project()
    assert (seen.cursor, seen.view, seen.layers) == (Cursor(3), state.view, state.layers)
    assert (seen.chart, seen.threshold) == (ChartChoice("roc"), state.threshold)


def test_looking_around_in_a_scene_is_one_undo_step_and_coming_back_changes_nothing(ui):
    choose(ui, 1)
    start = ui.display.cursor
    ui.keys("Right", "Left")
    assert not ui.window.isWindowModified()
    ui.keys("Space", "Space", "End")
    assert (
        ui.window.isWindowModified() and f"round {ui.display.last_round}" in ui.content.scene_bar.text.text()
    )
    ui.keys("Ctrl+Z")
    assert ui.display.cursor == start and not ui.window.isWindowModified()


def test_a_drag_in_a_scene_is_one_undo_step(ui):
    choose(ui, 0)
    before, start = ui.dataset, ui.at_row(3)
    ui.drag(start, ui.at(3.3), ui.at(3.6))
    assert ui.workspace.scenes[0].project.document.dataset is ui.dataset is not before
    ui.keys("Ctrl+Z")
    assert ui.workspace.scenes[0].project.document.dataset is before


@pytest.mark.parametrize("hidden_by", ["a scene", "F10", "Ctrl+K", "other data"])
def test_add_scene_takes_no_chart_that_is_not_on_show_and_stays_on_the_own_work(ui, hidden_by):
    if hidden_by == "a scene":
        choose(ui, next(index for index, each in enumerate(ui.workspace.scenes) if each.project.chart.page))
        ui.press(ui.content.scene_bar.back)
    else:
        ui.workspace.prefer(details=True, page="roc")
        if hidden_by == "other data":
            load_preset(ui.workspace, "wave")
        else:
            ui.keys(hidden_by)
    assert not ui.content.details.pages["roc"].isVisible()
    own = ui.workspace.document
    add(ui, "New")
    assert ui.workspace.scenes[-1].project.chart == ChartChoice()
    assert ui.workspace.document is own and not ui.content.scene_bar.isVisible()


def test_a_scene_that_loses_its_chart_with_the_panel_says_so(ui):
    choose(ui, 10)
    before = ui.workspace.scenes
    ui.keys("F10")
    assert ui.workspace.scenes[10].project.chart.page is None and "scene 11 now has none" in ui.message
    ui.accept("Undo")
    assert ui.workspace.scenes == before and ui.content.details.pages["alpha"].isVisible()


def test_a_scene_edited_before_a_crash_comes_back_in_its_lecture(ui, show):
    choose(ui, 0)
    ui.click(ui.at(4.5))
    ui.window.documents.recovery.copy_now()
    (copy,) = copies()
    (folder() / "dead").mkdir()
    copy.rename(folder() / "dead" / copy.name)
    again = relaunch(show)
    assert titles(again) == titles(ui) and drawn(again.workspace.file_contents())[1] == 1
    assert again.window.isWindowModified() and len(again.window.documents.unsaved_work.unsaved()) == 1


def test_a_title_is_saved_while_it_is_still_being_typed(ui):
    ui.keys("Ctrl+L")
    QTest.keyClicks(QApplication.focusWidget(), "Half a title")
    assert save(ui).scenes[-1].title == "Half a title"


def test_the_drawing_of_a_scene_that_gets_other_data_is_recoverable_but_an_edited_one_leaves_no_copy(ui):
    draw(ui)
    add(ui, "Mine")
    click_preset(ui, "Rings")
    choose(ui, len(titles(ui)) - 1)
    ui.click(ui.canvas.plot.rect.center().toPoint() - QPoint(0, 60))
    assert drawn(save(ui))[-1] == 7 and not recoverable(ui)
    click_preset(ui, "Moons")
    assert "7 points of yours" in ui.message
    assert 7 not in drawn(save(ui)) and recoverable(ui) == [7]


def test_what_is_drawn_in_class_leaves_the_scene_alone_and_is_kept(ui):
    before = ui.workspace.scenes
    present(ui)
    ui.keys("E")
    ui.click(ui.at(4.5))
    assert not any(drawn(save(ui))) and "in class is not in it" in ui.message
    ui.keys("Ctrl+PgDown", "Ctrl+PgUp")
    assert len(ui.dataset) == 10 and recoverable(ui) == [1]
    present(ui, "Esc")
    assert ui.workspace.scenes == before and f"{before[0].title}, in class (not saved)" in recent(ui)
    ui.accept("Show it")
    assert len(ui.dataset) == 11


def test_in_class_add_scene_keeps_what_is_on_show_and_leaving_returns_to_the_scene_being_edited(ui):
    count = len(titles(ui))
    choose(ui, 0)
    present(ui, "Shift+F5")
    ui.keys("E")
    ui.click(ui.at(4.5))
    ui.keys("Ctrl+L")
    present(ui, "Esc")
    assert ui.workspace.mode.edited_scene == 1 and len(titles(ui)) == count + 1
    assert drawn(save(ui))[1:3] == [0, 1] and not recoverable(ui)


def test_a_lesson_begun_in_a_scene_changes_neither_the_scene_nor_the_own_work(ui):
    before, own = ui.workspace.scenes, ui.workspace.document
    choose(ui, 2)
    start_shipped_lesson(ui.window.session, 1)
    ui.settle()
    ui.press(ui.content.card.leave)
    assert ui.workspace.scenes == before and ui.workspace.document is own
    assert not ui.window.isWindowModified()


def test_a_lecture_keeps_its_file_until_a_new_one_is_started(ui, path):
    ui.keys("Ctrl+N")
    assert ui.window.windowTitle().startswith(path.name) and titles(ui)
    ui.command("new-lecture")
    assert ui.window.documents.unsaved_work.file.path is None and not titles(ui)
    ui.accept("Undo")
    assert ui.window.documents.unsaved_work.file.path == path and titles(ui)


def test_undoing_the_first_scene_leaves_nothing_to_ask_about(show):
    ui = show("toy")
    ui.keys("Ctrl+L")
    ui.window.setFocus()
    ui.keys("Ctrl+Z")
    assert not titles(ui) and not ui.window.documents.unsaved_work.unsaved()
    add(ui, "Deleted")
    ui.command("delete-scene")
    click_preset(ui, "Rings")
    assert ui.window.close()


def test_a_lecture_of_format_2_opens_whole(show, path):
    path.write_bytes((Path(__file__).parents[1] / "fixtures" / "lecture2.adaviz").read_bytes())
    original = read_project(path)
    assert [scene.project.chart.page for scene in original.scenes] == [None, None, "alpha"]
    ui = show("toy")
    drop(ui, path)
    for index in range(len(original.scenes)):
        choose(ui, index)
    for old, new in zip(original.scenes, save(ui).scenes, strict=True):
        assert (old.title, old.walk, old.end) == (new.title, new.walk, new.end)
        for part in ("cursor", "view", "layers", "chart", "selection"):
            assert getattr(old.project, part) == getattr(new.project, part)
        assert (old.project.document.dataset.points == new.project.document.dataset.points).all()
