"""The ready questions of the Compare menu."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMenu, QToolButton

from adaviz.core.catalogue import ALGORITHMS, algorithm_for
from adaviz.core.evaluation.candidates import same_model
from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.features.model.comparisons import QUESTIONS, with_rival
from adaviz.workspace.editing import load_preset, new_canvas


def entry(ui, words):
    menu = next(each for each in ui.window.findChildren(QMenu) if each.title() == "&Compare")
    menu.aboutToShow.emit()
    return next(each for each in menu.actions() if words in each.text().replace("&", "").split("\t")[0])


def ask(ui, words):
    entry(ui, words).trigger()
    ui.settle()
    return ui.workspace.document.pinned


def test_one_click_shows_the_answer_and_one_undo_takes_it_back(show):
    ui = show()
    before = ui.workspace.document
    assert ask(ui, "bagging").settings == Settings(algorithm="bagging")
    assert ui.content.pinned_canvas.isVisible() and ui.display.pinned.t == ui.display.frame.t == 50
    ui.keys("Ctrl+Z")
    assert ui.workspace.document is before


def test_questions_leave_the_users_model_and_round_alone(show):
    ui = show()
    ui.configure(depth=2, learning_rate=0.5, rounds=20, seed=3, balance=True)
    ui.settle()
    ui.workspace.seek(Cursor(7))
    own = ui.workspace.document.settings
    shared = Settings(algorithm="gradient-logistic", rounds=20, seed=3, balance=True)
    assert ask(ui, "gradient").settings == shared
    assert ask(ui, "deeper").settings.depth == 4
    assert ask(ui, "slower").settings == replace(own, learning_rate=0.1)
    assert ask(ui, "Stop") is None and not entry(ui, "Stop").isEnabled()
    assert (ui.workspace.document.settings, ui.display.cursor) == (own, Cursor(7))
    assert ask(ui, "Pin").settings == own
    ui.keys("Ctrl+K")
    assert ui.workspace.document.pinned is None


def test_a_question_that_does_not_apply_says_why(show):
    ui = show()
    ui.configure(algorithm="forest")
    for words, reason in (("forest", "in use"), ("deeper", "no deeper"), ("slower", "no learning rate")):
        assert not entry(ui, words).isEnabled() and reason in entry(ui, words).text()
    load_preset(ui.workspace, "wave")
    ui.configure(algorithm="r2")
    assert "only for classes" in entry(ui, "bagging").text()
    assert ask(ui, "gradient").settings.algorithm == "gradient"
    new_canvas(ui.workspace)
    assert not entry(ui, "deeper").isEnabled()


def test_training_errors_alone_come_with_a_caution(show):
    ui = show()
    load_preset(ui.workspace, "toy")
    ask(ui, "forest")
    assert "training errors" in ui.message


def test_the_button_has_the_menu_and_is_on_the_first_screen(show):
    (button,) = [each for each in show().window.findChildren(QToolButton) if each.text() == "Compare"]
    assert button.menu() and button.isVisible()


@pytest.mark.parametrize("preset", ["toy", "iris", "wave"])
def test_every_rival_differs_and_can_be_trained(preset):
    start = PRESETS[preset].document()
    for name in (name for name in ALGORITHMS if algorithm_for(name, start.dataset)):
        document = replace(start, settings=Settings(algorithm=name, rounds=2))
        for question in QUESTIONS:
            try:
                rival = with_rival(document, question).pinned_document()
            except ValueError:
                continue
            assert not same_model(rival.settings, document.settings) and train(rival).rounds
