"""One home for state: what changes it, and what must leave it alone."""

from pathlib import Path

import pytest

from adaviz import drawing
from adaviz.core.frame import Cursor, Phase
from adaviz.features.lessons.commands import start_practice
from adaviz.workspace.preferences import load_preferences
from tests.features.lessons.test_lesson import begin


@pytest.mark.parametrize(
    ("key", "stays"), [("theme-dark", True), ("smaller", True), ("language-zh", False), ("present", False)]
)
def test_an_error_outlasts_a_change_of_look_but_not_of_language_or_audience(show, qtbot, key, stays):
    ui = show(sidebar=True)
    ui.type(ui.content.model.numbers["learning_rate"], "7")
    error, bar = ui.message, ui.content.messages
    assert bar.notice.problem
    ui.command(key)
    qtbot.waitUntil(lambda: ui.content.messages is not bar)
    assert (ui.message == error) is stays


def test_no_view_ever_sees_a_change_that_a_lesson_refuses(show):
    ui, _card = begin(show, 1, step=4)
    seen = set()
    ui.workspace.changed.connect(
        lambda: seen.add((ui.display.cursor, ui.display.draft, ui.display.doubled_alpha))
    )
    ui.keys("Right", "End", "Space", "M")
    ui.command("doubled_alpha")
    assert seen == {(Cursor(3, Phase.MEASURE), None, False)} and not ui.workspace.state.playing


def test_an_exercise_refuses_an_edit_before_it_is_made(show):
    ui = show()
    start_practice(ui.window.session, 7)
    edits = []
    ui.workspace.edited.connect(lambda: edits.append(ui.workspace.document))
    ui.command("clear")
    assert edits == [] and "fixed" in ui.message


def test_a_lesson_never_overwrites_a_preference(show):
    ui, _card = begin(show, 1, page="rounds", tiles=False, explanation=False)
    assert ui.content.tiles.isVisible()
    ui.command("details")
    ui.workspace.prefer(pace="rounds")
    ui.window.close()
    saved = load_preferences()
    assert (saved.page, saved.tiles, saved.explanation, saved.details) == ("rounds", False, False, False)
    assert saved.pace == "rounds"


@pytest.mark.parametrize("keys", [["N", "F"], ["N", "Del"], ["N", "Alt+Up"], ["M", "Return"]])
def test_other_data_offers_undo_for_any_edit_that_it_replaces(show, keys):
    ui = show()
    ui.keys(*keys)
    edited = ui.workspace.document
    ui.press(ui.content.preset_bar.thumbnails["rings"])
    ui.accept("Undo")
    assert ui.workspace.document is edited


def test_sliders_and_settings_are_no_edits_to_offer_back(show):
    ui = show(sidebar=True)
    ui.content.data.sliders["noise"].slider.setValue(30)
    ui.type(ui.content.model.numbers["rounds"], "7")
    ui.press(ui.content.sidebar.presets.thumbnails["rings"])
    assert ui.workspace.document.recipe.preset == "rings" and ui.workspace.state.notice is None


def test_drawing_uses_no_widgets():
    """Only the start-up without a window does, since pyqtgraph needs a QApplication."""
    files = Path(drawing.__file__).parent.rglob("*.py")
    assert [path.name for path in files if "QtWidgets" in path.read_text("utf-8")] == ["application.py"]
