"""Questions from the room, and coming back to a lecture."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project, Scene
from adaviz.drawing.theme import LIGHT
from adaviz.features.card.painting import current_explanation
from adaviz.features.lectures import scenes
from adaviz.features.lectures.presenting import scene_on_show
from adaviz.features.lectures.slides import trained
from adaviz.features.projects.unsaved import UnsavedWork
from adaviz.workspace.lecture import same_scenes
from tests.features.lectures.test_lecture import choose, place, present


def scene(preset, t, **words):
    project = replace(Project.of(PRESETS[preset].document()), cursor=Cursor(t))
    return Scene(preset, project, "rounds", Cursor(t + 2), **words)


def lecture_of(show, *parts):
    driver = show(replace(Project.of(PRESETS["toy"].document()), scenes=parts), scenes=True)
    present(driver)
    return driver


@pytest.fixture
def room(show):
    return lecture_of(show, scene("moons", 5, caption="At rate 1"), scene("toy", 1, answer="Half"))


def said(driver):
    shown = scene_on_show(driver.workspace)
    return shown.title, shown.caption


def unsaved(driver):
    return driver.window.session.service(UnsavedWork).unsaved()


def test_a_lower_rate_retrains_at_the_round_on_show_and_replaces_the_words_until_put_back(room):
    prepared, alpha = room.workspace.scenes, room.display.run.alphas[0]
    room.keys("Right", "Q", "-", "-")
    assert room.display.run.alphas[0] == pytest.approx(alpha / 2) and room.display.cursor == Cursor(6)
    assert said(room) == ("What if: Learning rate 1 → 0.5", "") and not unsaved(room)
    assert not room.content.what_if.geometry().intersects(room.content.canvas.parentWidget().geometry())
    room.keys("Right", "R")
    assert room.display.run.alphas[0] == alpha and room.display.cursor == Cursor(7)
    assert said(room) == ("moons", "At rate 1") and not room.content.what_if.isVisible()
    assert same_scenes(prepared, room.workspace.scenes) and not unsaved(room)


def test_tab_reaches_each_setting_and_none_takes_the_clickers_keys(room):
    room.keys("Q")
    seen = []
    for _ in range(5):
        seen.append(QApplication.focusWidget().accessibleName())
        document = room.workspace.document
        for on, back in (("Right", "Left"), ("Down", "Up"), ("PgDown", "PgUp")):
            room.keys(on)
            assert room.display.cursor == Cursor(6)
            room.keys(back)
        assert room.workspace.document is document and room.display.cursor == Cursor(5)
        room.keys("+")
        assert room.workspace.document is not document
        room.keys("-", "Tab")
        assert said(room) == ("moons", "At rate 1")
    assert seen == ["Learning rate", "Noise", "Flipped", "Algorithm", "Weak learner"]


def test_the_mouse_works_the_settings_and_only_those_that_apply_are_there(room):
    room.keys("Q")
    bar = room.content.what_if
    noise = bar.sliders["noise"].slider
    room.click(QPoint(noise.width() - 3, noise.height() // 2), widget=noise)
    assert "Noise 0.15 → 0." in said(room)[0]
    room.choose(bar.algorithm, "bagging")  # which brings its own trees, so three changes go in the caption
    assert said(room)[0] == "Changed in class" and said(room)[1].count("→") == 3
    assert "→ Bagging" in said(room)[1] and not bar.rate.isVisible()
    room.press(bar.put_back)
    room.keys("Ctrl+PgDown", "Q")
    assert bar.rate.isVisible() and not noise.isVisible()
    room.keys("Esc")
    assert room.workspace.mode.full_screen and not bar.isVisible()


def test_noise_tried_on_a_scene_with_a_point_of_ones_own_is_not_unsaved_work(show):
    moons = scene("moons", 5)
    document = moons.project.document
    document = replace(document, dataset=document.dataset.flipped([0]))
    room = lecture_of(show, replace(moons, project=replace(moons.project, document=document)))
    room.keys("Q", "Tab", "+")
    assert said(room)[0] == "What if: Noise 0.15 → 0.16" and not unsaved(room)


def test_points_edited_in_class_take_the_words_away_and_outlast_putting_back(room):
    room.keys("E")
    room.click(room.at(0.0, 1.0))
    assert said(room) == ("Changed in class", "")
    room.keys("R")
    assert len(room.dataset) == 120 and [len(kept.document.dataset) for kept in unsaved(room).values()] == [
        121
    ]


@pytest.mark.parametrize("key", ["F5", "Shift+F5"])
def test_returning_resumes_the_scene_the_click_and_the_trial(room, key):
    room.keys("Ctrl+PgDown", "Right", "Right", "Q", "-", "Q")
    before = place(room), said(room), room.workspace.document
    present(room, "Esc")
    assert not room.workspace.mode.full_screen and room.workspace.document.settings.learning_rate == 1
    present(room, key)
    assert (place(room), said(room), room.workspace.document) == before
    assert "Ctrl+Home" in room.workspace.state.notice.text
    room.keys("R")
    assert room.workspace.mode.revealed
    room.keys("Ctrl+Home")
    assert place(room) == (0, *Cursor(5))


def test_a_scene_that_was_moved_is_found_one_edited_starts_afresh_and_one_deleted_is_forgotten(room):
    room.keys("Right")
    present(room, "Esc")
    scenes.move_scene(room.workspace, 0, 1)
    present(room)
    assert place(room) == (1, *Cursor(6))
    present(room, "Esc")
    choose(room, 1)
    room.configure(learning_rate=0.3)
    present(room)
    assert place(room) == (1, *Cursor(5)) and room.workspace.document.settings.learning_rate == 0.3
    present(room, "Esc")
    scenes.delete_scene(room.workspace)
    present(room)
    assert place(room) == (0, *Cursor(1))


@pytest.mark.parametrize("key", ["F5", "Shift+F5", "F11", "Ctrl+Return"])
def test_a_start_key_changes_nothing_while_presenting(room, key):
    room.keys("Ctrl+PgDown", "Right", "Q", "Esc")
    before = room.workspace.mode, room.workspace.state
    present(room, key)
    assert (room.workspace.mode, room.workspace.state) == before and room.workspace.mode.full_screen
    present(room, "Esc")
    present(room, "F11")
    present(room, key)
    assert room.workspace.mode.full_screen and room.workspace.mode.presented_scene is None


def test_the_data_fills_most_of_a_canvas_that_the_words_and_the_settings_leave_low(room):
    room.window.resize(1280, 720)
    room.keys("Q")
    plot = room.canvas.plot
    assert plot.rect.width() > 2.5 * plot.rect.height()
    assert np.ptp(plot.xs(room.dataset.points[:, 0])) > 0.7 * plot.rect.width()


def test_no_scene_asks_for_play(show):
    driver = lecture_of(show, scene("toy", 0))
    driver.keys("E")
    driver.click(driver.at(5.0, 8.0))
    assert len(driver.dataset) == 11 and not driver.display.preview  # whose legend asks for it too
    present(driver, "Esc")
    assert "Press Play" in driver.content.phases.accessibleDescription()
    choose(driver, 0)
    assert "Press Play" not in driver.content.phases.accessibleDescription()
    ((_scene, exported, _stops),) = trained(driver.workspace.scenes, LIGHT)
    assert not current_explanation(exported).pointers
