"""Preparing scenes and giving them, with a mouse, a keyboard and a clicker."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMenu

from adaviz.cli import main
from adaviz.core.frame import Cursor, Phase
from adaviz.core.project import ChartChoice, Scene
from adaviz.drawing.devices import Drawing, Size
from adaviz.features.canvas.points import weight_labels
from adaviz.features.lectures.slides import SLIDE_PAGES
from adaviz.files.project import ProjectError, read_project, write_project
from adaviz.locate import EXAMPLE_LECTURE
from adaviz.workspace.editing import load_preset
from adaviz.workspace.playback import clicker_stops
from tests.driver import LEFT, PLAIN, RIGHT

EXAMPLE = read_project(EXAMPLE_LECTURE)


def titles(driver):
    return [scene.title for scene in driver.workspace.scenes]


def add(driver, title):
    driver.keys("Ctrl+L")
    QTest.keyClicks(QApplication.focusWidget(), title)
    driver.keys("Return")


def choose(driver, index):
    scenes = driver.content.scenes.list
    driver.click(scenes.visualItemRect(scenes.item(index)).center(), widget=scenes.viewport())


def present(driver, key="F5"):
    driver.keys(key)
    driver.refocus()


def place(driver):
    return driver.workspace.mode.presented_scene, *driver.display.cursor


@pytest.fixture
def lecture(show):
    """The textbook's first round by phase; the moons' bound at round 50; the toy's round 2."""
    driver = show("ten-points")
    add(driver, "Ten")
    load_preset(driver.workspace, "moons")
    driver.keys("End")
    driver.workspace.prefer(details=True, page="bound", log_rounds=True)
    add(driver, "<b>Moons & more")
    load_preset(driver.workspace, "toy")
    driver.workspace.prefer(details=False, log_rounds=False)
    driver.keys("Right", "Right")
    add(driver, "Toy")
    return driver


def test_a_scene_keeps_what_was_on_show_through_other_data_and_the_file(lecture, tmp_path, show):
    write_project(tmp_path / "talk.adaviz", lecture.workspace.file_contents())
    driver = show(read_project(tmp_path / "talk.adaviz"))
    assert titles(driver) == ["Ten", "<b>Moons & more", "Toy"]
    choose(driver, 1)
    assert len(driver.dataset) == 120 and driver.display.cursor == Cursor(50) and driver.display.log_rounds
    assert driver.content.details.pages["bound"].isVisible()
    choose(driver, 2)
    assert (
        len(driver.dataset) == 10
        and driver.display.cursor == Cursor(2)
        and not driver.content.details.isVisible()
    )
    assert (
        len(json.loads((tmp_path / "talk.adaviz").read_text())["more-data"]) == 2
    )  # the toy's is written once


def test_each_change_to_the_list_is_one_undo_step(lecture):
    panel, seen = lecture.content.scenes, []

    def did():
        seen.append([(s.title, s.walk, s.end, s.project) for s in lecture.workspace.scenes])

    did()
    for act in (
        lambda: lecture.press(panel.up),
        lambda: lecture.type(panel.title, "Renamed"),
        lambda: lecture.choose(panel.walk, "rounds"),
        lambda: lecture.type(panel.last, "4"),
        lambda: lecture.choose(panel.page, "code-python"),
        lambda: lecture.press(panel.delete),
    ):
        act()
        did()
        assert seen[-1] != seen[-2]
    assert [each[:3] for each in seen[-2]][1] == ("Renamed", "rounds", Cursor(4))
    while len(seen) > 1:
        lecture.keys("Ctrl+Z")
        seen.pop()
        assert [(s.title, s.walk, s.end, s.project) for s in lecture.workspace.scenes] == seen[-1]


def test_a_walk_in_strides_goes_to_the_last_round_and_a_broken_off_lecture_resumes(show):
    driver = show("moons")
    add(driver, "One")
    add(driver, "Two")
    driver.choose(driver.content.scenes.walk, "strides")
    present(driver)
    driver.keys("Ctrl+PgDown", *["PgDown"] * 6)
    assert place(driver) == (1, 50, Phase.COMBINE)
    present(driver, "Esc")
    present(driver, "Shift+F5")
    assert place(driver) == (1, 50, Phase.COMBINE)


def test_a_scene_is_dragged_to_its_place(lecture):
    scenes = lecture.content.scenes.list
    choose(lecture, 0)
    data = scenes.mimeData([scenes.item(0)])
    scenes.dropEvent(
        QDropEvent(QPointF(20, scenes.height() - 10), Qt.DropAction.MoveAction, data, LEFT, PLAIN)
    )
    assert titles(lecture)[2] == "Ten" == scenes.currentItem().text()


@pytest.mark.parametrize(("on", "back"), [("PgDown", "PgUp"), ("Right", "Left"), ("Down", "Up")])
def test_the_clicker_walks_each_scene_and_comes_back_the_same_way(lecture, on, back):
    present(lecture)
    walked = [place(lecture)]
    for _click in range(7):
        lecture.keys(on)
        walked.append(place(lecture))
    assert walked == [(0, 0, 4), *((0, 1, phase) for phase in Phase), (1, 50, 4), (2, 2, 4)]
    lecture.keys(on)
    assert place(lecture) == walked[-1] and "last scene" in lecture.message
    for expected in [*walked[-2::-1], walked[0]]:
        lecture.keys(back)
        assert place(lecture) == expected
    assert not lecture.window.findChildren(QDialog)


def test_the_mouse_and_a_clickers_other_keys_change_no_point_until_editing_is_on(show):
    driver = show("ten-points")
    before = driver.workspace.document
    present(driver)
    driver.click(driver.at(4.5))
    driver.drag(driver.at_row(0), driver.at(6.5))
    driver.keys("Return", "Return", "N", "F", "Backspace", "T", "Ctrl+A", "Del")
    assert driver.workspace.document is before and not driver.window.findChildren(QDialog)
    driver.keys("E")
    driver.click(driver.at(4.5))
    assert len(driver.dataset) == 11 and "Editing is on" in driver.message


def test_the_spotlight_dims_all_but_where_the_button_is_held(show):
    driver = show("toy")
    present(driver)
    spot, far = driver.at(7, 3), driver.at(3, 9)

    def lightness():
        picture = driver.picture(driver.content)
        return [picture.pixelColor(driver.canvas.mapTo(driver.content, at)).lightness() for at in (spot, far)]

    QTest.mousePress(driver.canvas, LEFT, PLAIN, spot)
    assert lightness()[0] == 255 > 2 * lightness()[1]
    QTest.mouseRelease(driver.canvas, LEFT, PLAIN, spot)
    assert lightness() == [255, 255]
    driver.click(spot, RIGHT)
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu) and "Blank the screen" in [action.text() for action in menu.actions()]
    menu.close()


@pytest.mark.parametrize(("blank", "back"), [("B", "B"), (".", "PgDown"), ("B", "Esc")])
def test_a_blank_screen_comes_back_where_it_was(lecture, blank, back):
    present(lecture)
    lecture.keys("PgDown", blank)
    picture = lecture.picture(lecture.content)
    assert {picture.pixelColor(QPoint(x, x // 2)).name() for x in range(0, picture.width(), 37)} == {
        "#000000"
    }
    lecture.keys(back)
    assert place(lecture) == (0, 1, Phase.FIT) and not lecture.workspace.state.blank
    assert lecture.workspace.mode.full_screen


def test_one_key_shows_a_page_beside_the_canvas_then_alone_then_not_and_none_of_it_lasts(show):
    driver = show("moons")
    driver.keys("Right", "Right")
    before = driver.workspace.user_preferences
    present(driver)
    keyed = [*list(SLIDE_PAGES)[:10], *list(SLIDE_PAGES)[-3:]]  # charts without a digit lie between
    for key, page in zip("1234567890CPD", keyed, strict=True):
        shown = []
        for _press in range(3):
            driver.keys(key)
            shown.append(
                (
                    driver.workspace.project().chart.page,
                    driver.content.page.isVisible(),
                    driver.canvas.isVisible(),
                )
            )
        assert shown == [(page, True, True), (page, True, False), (None, False, True)]
    driver.keys("F10", "4", "L")
    assert not driver.content.banner.isVisible()
    driver.keys("Esc")
    assert driver.workspace.state.preferences == before and driver.content.phases.isVisible()


def test_weights_are_printed_as_the_book_has_them(show):
    driver = show("ten-points")
    present(driver)
    driver.keys("Right")
    plain = driver.picture()
    driver.keys("W")
    assert driver.picture() != plain
    assert list(weight_labels(driver.display).values()) == [*["1/14"] * 6, *["1/6"] * 3, "1/14"]
    many = show("moons")
    many.keys("End")
    heaviest = np.sort(many.display.frame.weights)[::-1][:10]
    np.testing.assert_allclose(
        [float(text) for text in weight_labels(many.display).values()], heaviest, atol=5e-4
    )


def test_the_example_lecture_runs_to_its_end_with_no_offer_to_edit(show):
    driver = show("moons")
    driver.command("example-lecture")
    present(driver)
    assert len(titles(driver)) >= 8 and not driver.window.isWindowModified()
    for _click in range(100):
        driver.keys("PgDown")
        assert not driver.content.card.isVisible() and not any(
            b.isVisible() for b in driver.content.messages.buttons
        )
        assert not any("Pinned" in each.text() for each in driver.content.findChildren(QLabel))
        if driver.content.messages.isVisible():
            break
    assert "last scene" in driver.message and place(driver)[0] == len(EXAMPLE.scenes) - 1


def test_a_project_remembers_its_chart(show, tmp_path):
    driver = show("moons", details=True, page="margins", log_rounds=True)
    write_project(tmp_path / "a.adaviz", driver.workspace.own_work())
    again = show(read_project(tmp_path / "a.adaviz"))
    assert again.content.details.pages["margins"].isVisible() and again.display.log_rounds


def test_a_page_that_this_version_lacks_is_only_left_out(show):
    scene = EXAMPLE.scenes[1]
    odd = replace(scene, project=replace(scene.project, chart=ChartChoice("future", True)))
    driver = show(replace(EXAMPLE, scenes=(odd,)), scenes=True)
    choose(driver, 0)
    present(driver)
    assert driver.canvas.isVisible()


@pytest.mark.parametrize(("key", "value"), [("data", 99), ("walk", "dance"), ("title", 5), ("end", None)])
def test_a_damaged_scene_is_refused_by_its_place(tmp_path, key, value):
    contents = json.loads(EXAMPLE_LECTURE.read_text("utf-8"))
    contents["scenes"][1][key] = value
    (tmp_path / "a.adaviz").write_text(json.dumps(contents))
    with pytest.raises(ProjectError, match=rf"scenes\[1\]\.{key}"):
        read_project(tmp_path / "a.adaviz")


def test_the_command_line_does_not_save_over_scenes(tmp_path, capsys):
    path = str(tmp_path / "talk.adaviz")
    write_project(tmp_path / "talk.adaviz", EXAMPLE)
    assert main(["train", "toy", "--save", path]) == 1 and "scenes" in capsys.readouterr().err
    assert main(["train", path, "--rounds", "2", "--save", path]) == 0
    assert len(read_project(tmp_path / "talk.adaviz").scenes) == len(EXAMPLE.scenes)


CURSORS = st.builds(Cursor, st.integers(1, 30), st.sampled_from(Phase)) | st.just(Cursor())


@given(CURSORS, CURSORS, st.sampled_from(["phases", "rounds", "strides"]), st.integers(0, 30), st.booleans())
def test_a_walk_only_goes_forward_and_ends_where_its_author_or_the_run_does(start, end, walk, last, bagging):
    phases = (Phase.FIT, Phase.MEASURE, Phase.COMBINE) if bagging else tuple(Phase)
    stops = clicker_stops(Scene("", replace(EXAMPLE, cursor=start), walk, end), last, phases)
    assert stops == sorted(set(stops)) and stops[0] == min(start, Cursor(last))
    assert stops[-1] == min(max(start, end), Cursor(last))
    assert all(stop.phase in (phases if walk == "phases" else [Phase.COMBINE]) for stop in stops[1:-1])


@pytest.mark.parametrize(("view", "pages"), [([], 21), (["--view", "clicks"], 36)])
def test_the_scenes_export_as_pages(qapp, tmp_path, view, pages):
    assert main(["export", str(EXAMPLE_LECTURE), str(tmp_path / "slides.pdf"), *view]) == 0
    assert (tmp_path / "slides.pdf").read_bytes().count(b"/Type /Page\n") == pages


def test_the_window_exports_the_scenes_and_a_preset_has_none(lecture, tmp_path, qtbot, capsys):
    lecture.command("export-lecture")
    dialog = lecture.window.findChild(QDialog)
    assert not dialog.preview.picture.isNull() and not dialog.round.isVisible()
    dialog.export_to(tmp_path / "slides.pdf")
    qtbot.waitUntil(lambda: "slides.pdf" in lecture.message)
    assert main(["export", "toy", str(tmp_path / "x.pdf"), "--view", "scenes"]) == 1
    assert "no scenes" in capsys.readouterr().err


def test_a_formula_on_a_slide_has_no_outline(qapp):
    from adaviz.drawing import devices
    from adaviz.drawing.formulas import draw_formula
    from adaviz.features.figures import drawings

    display = drawings.display_of(EXAMPLE)
    drawing = Drawing(lambda p, rect, s: draw_formula(p, rect, "1/2", s.theme), display, Size(200, 200))
    assert devices.svg(drawing).count(b"<path") == 3


def test_a_change_just_after_leaving_does_not_trouble_the_layout_that_is_going(show):
    driver = show("toy")
    present(driver)
    going = driver.content
    driver.window.session.actions["leave"].trigger()
    while driver.content is going:
        QApplication.processEvents()
    driver.workspace.select([0])
    assert driver.window.session.actions["flip"].isEnabled()


def test_the_window_is_never_empty_on_the_way_in_or_out_and_keeps_its_size(show):
    ui = show("moons")
    ui.window.resize(900, 460)
    ui.settle()
    size = ui.window.size()
    for _ in range(2):
        before = ui.window.content
        QTest.keyClick(ui.canvas, Qt.Key.Key_Escape if ui.workspace.mode.full_screen else Qt.Key.Key_F5)
        QApplication.processEvents()
        assert ui.window.content is not before and ui.canvas.isVisible()
        ui.refocus()
    assert ui.window.size() == size
