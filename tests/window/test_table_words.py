"""What is said of a table is true of the view on show."""

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier

from adaviz.core.frame import Cursor, Phase
from adaviz.explain.numbers import amount, decimal, percent
from adaviz.features.canvas.painting import _errors_of_side
from adaviz.features.card.painting import current_explanation
from tests.benchmarks import noise_columns
from tests.window.test_cross_validation import at_end
from tests.window.test_effects_view import on_show, table


@pytest.mark.parametrize("algorithm", ["discrete", "logit", "real", "gentle", "gradient-logistic", "bagging"])
def test_effects_points_at_nothing_that_only_the_canvas_draws(show, algorithm):
    ui = show(table(algorithm=algorithm))
    for phase in Phase:
        ui.workspace.seek(Cursor(1, phase))
        ui.settle()
        said = ui.message + " ".join(each.text for each in current_explanation(ui.display).pointers)
        assert on_show(ui) == "Effects"
        assert not any(words in said for words in ("violet", "thick line"))


def test_effects_of_a_number_are_one_click_and_one_undo(show):
    ui = show(table(0, algorithm="r2"))
    ui.content.features.effects.click()
    ui.settle()
    assert on_show(ui) == "Effects"
    assert "Changed to gradient boosting" in ui.message
    ui.keys("Ctrl+Z")
    assert (on_show(ui), ui.workspace.document.settings.algorithm) == ("Scores", "r2")


def test_guessing_is_averaged_over_the_same_folds_as_the_model(show):
    frame = at_end(show, noise_columns.table(17, 0)).display.frame
    evaluation, dataset = frame.folds.evaluation, frame.dataset
    guess = DummyClassifier().fit(dataset.points, dataset.targets)
    errors = [1 - guess.score(test.points, test.targets) for _, test in evaluation.splits]
    assert evaluation.baseline == pytest.approx(np.mean(errors))
    assert f"{percent(evaluation.curves[0].mean[frame.t - 1])} on unseen" in _errors_of_side(
        frame, frame.round
    )


def test_an_error_does_not_stay_in_the_old_language(show):
    ui = show()
    ui.workspace.say("Refused.", problem=True)
    ui.workspace.prefer(language="zh")
    ui.settle()
    said = ui.message
    ui.workspace.prefer(language="en")
    ui.settle()
    assert "Refused" not in said


def test_numbers_in_prose():
    assert (amount(427.8667), amount(1.93), decimal(0.074, 2)) == ("427.9", "1.9300", "0.074")
