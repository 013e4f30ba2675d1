"""The row that offers other labels, through the window."""

import pytest

from adaviz.features.importing.doubt import DoubtBar
from tests.features.projects.test_opening_and_saving import finish, paste
from tests.files.tables.test_guessed_label import table


def opened(show, *kinds, names=None):
    ui = show()
    assert not ui.window.findChild(DoubtBar).isVisible()
    paste(ui, table(*kinds, names=names))
    return ui, ui.window.findChild(DoubtBar)


def offers(bar):
    return [other.text() for other in bar.others if other.isVisible()]


def test_another_label_is_one_click_and_undo_brings_the_question_back(show):
    ui, bar = opened(show, "fraction", "answer", "flag")
    assert (offers(bar), bar.other_kind.isVisible()) == (["a", "b"], False)
    ui.press(bar.others[1])
    finish(ui)
    assert (ui.dataset.class_names, bar.isVisible()) == (("no", "yes"), False)
    ui.keys("Ctrl+Z")
    assert (ui.dataset.target_name, offers(bar)) == ("c", ["a", "b"])


def test_it_outlasts_steps_and_messages_until_the_label_is_kept(show):
    ui, bar = opened(show, "fraction", "fraction", "flag")
    ui.keys("Home", "Right")
    ui.workspace.say("Something else")
    ui.workspace.select([0])
    assert bar.isVisible()
    document = ui.workspace.document
    ui.press(bar.keep)
    ui.keys("Right")
    assert not bar.isVisible() and ui.workspace.document is document


@pytest.mark.parametrize("names", ["abc", ""])
def test_classes_become_a_number_in_one_click(show, names):
    ui, bar = opened(show, "fraction", "amount", "count", names=names)
    assert offers(bar) == ["a" if names else "Column 1 (x₁)"]
    ui.press(bar.other_kind)
    finish(ui)
    assert ui.dataset.is_regression and set(ui.dataset.targets) == {1, 2, 3, 4}
    assert not bar.isVisible()


def test_long_names_fit_and_stay_apart(show):
    names = [f"是否曾经因为同一种疾病而再次住院治疗{number}" for number in range(7)]
    ui, bar = opened(show, "fraction", *["flag"] * 5, "count", names=names)
    ui.window.resize(1280, 720)
    ui.settle()
    assert len(set(offers(bar))) == 5
    assert bar.layout().sizeHint().width() <= bar.width()
