"""Slips in AdaBoost as a beginner writes it: the report neither guesses nor reassures."""

import numpy as np
import pytest
from sklearn.datasets import make_moons

from adaviz.library.api import check
from tests.features.check import students
from tests.features.check.students import LEARNERS, TEN, only, textbook

X, Y = make_moons(100, noise=0.3, random_state=0)
Y = 2 * Y - 1


@np.errstate(all="ignore")
def with_polarity(slip, X=X, y=Y, T=6):
    """Tries one direction, and turns a stump round if its error is above ½."""
    w, rounds, error = np.full(len(y), 1 / len(y)), [], np.inf
    for _ in range(T):
        error = error if slip == "best not reset" else np.inf
        for stump in (np.where(x < threshold, -1, 1) for x in X.T for threshold in np.unique(x)):
            e = w[stump != y].sum()
            if min(e, 1 - e) < error:
                error, h = min(e, 1 - e), -stump if e > 0.5 and slip != "no polarity" else stump
        alpha = np.log(1 - error / error + 1e-10 if slip == "brackets" else (1 - error) / (error + 1e-10)) / 2
        factors = np.exp(-alpha * y * h)
        w = w + factors if slip == "plus" else w * factors ** (error if slip == "power" else 1)
        w = w / (w.max() if slip == "max" else w.sum())
        rounds.append({"predictions": h, "error": error, "alpha": alpha, "weights": w})
    return rounds


def with_gini(slip, T=6):
    """α has no ½."""
    w, F, rounds = np.full(len(Y), 1 / len(Y)), 0, []
    for _ in range(T):
        h = LEARNERS["gini"](X, Y, w)
        error = w[h != Y].sum()
        alpha = np.log((1 - error) / error)
        w = w * np.exp({"ε for α": error, "ε² for α": error**2}.get(slip, alpha) * (h != Y))
        w, F = w / w.sum(), F + alpha * h
        said = np.sign(F) if slip == "ensemble" else h
        rounds.append({"predictions": said, "error": error, "alpha": alpha, "weights": w})
    return rounds


@pytest.mark.parametrize(
    ("program", "slip", "outcome"),
    [
        (with_polarity, "plus", (1, "reweight", "added")),
        (with_polarity, "no polarity", (1, "measure", "not-turned")),
        (with_polarity, "best not reset", (2, "fit", "not-reset")),
        (with_polarity, "brackets", (1, "vote", "brackets")),
        (with_polarity, "max", (1, "reweight", "not-normalised")),
        (with_gini, "ε for α", (1, "reweight", "no-alpha")),
        (with_gini, "ε² for α", (1, "reweight", "other-weights")),
        (with_gini, "ensemble", (2, "fit", "ensemble-recorded")),
    ],
)
def test_the_place_and_the_cause_with_no_invented_convention(program, slip, outcome):
    report = check(X, Y, program(slip))
    assert (report.round, report.step, report.causes[0]) == outcome


def test_a_slip_is_not_taken_for_a_learning_rate():
    report = check(*TEN, with_polarity("power", *TEN, 3))
    assert report.round == 1  # though ε = 0.3 is a rate that somebody would type
    report = check(X, Y, only(with_gini("ε² for α"), ["error"]))
    assert report.round == 2


@pytest.mark.parametrize("T", [1, 6])
def test_an_unknown_bug_is_called_so_and_the_advice_fits_the_students_alpha(T):
    text = str(check(X, Y, with_gini("ε² for α", T)))
    assert "No bug that adaviz knows" in text and "Likely cause" not in text
    assert "w · exp(α · (h != y))" in text and "y h" not in text


def test_the_first_line_reassures_only_as_far_as_it_can():
    assert str(check(X, Y, textbook(X, Y, 4))).startswith("No mistake found in 4 rounds.")
    bayes = textbook(X, Y, 3, students.OTHER_LEARNERS["naive Bayes"])
    assert "what could be checked" in str(check(X, Y, bayes)).splitlines()[0]
    rounds = textbook(X, Y, 4)
    report = check(X, Y, [entry | {"weights": rounds[-1]["weights"]} for entry in rounds])
    assert "what could be checked" in str(report) and report.conventions == ("best",)
