"""A program with one bug is told where it first shows, and what it is."""

import numpy as np
import pytest
from pytest import approx

from adaviz.features.check.bugs import BUGS as KNOWN
from adaviz.features.check.causes import CAUSES
from adaviz.library.api import check
from tests.features.check import students
from tests.features.check.students import BUGS, FIGURES, LEARNERS, TEN, TOY, esl, only, textbook

X, Y = students.data(4, rows=60)


@pytest.fixture(autouse=True)
def careless_arithmetic():
    with np.errstate(all="ignore"):
        yield


def outcome(report):
    return report.round, report.step, *report.causes[:1]


def changed(rounds, t, **figures):
    return [entry | figures if number == t else entry for number, entry in enumerate(rounds, 1)]


@pytest.mark.parametrize("bug", BUGS)
def test_each_bug_on_the_toy_example(bug):
    assert bug.split(",")[0] in check(*TOY, textbook(*TOY, 3, bug=bug)).causes


@pytest.mark.parametrize(
    "bug",
    [
        "ignores-weights",
        "not-updated",
        "flipped-exponent",
        "restarted",
        "ensemble",
        "zero-one",
        "double-step",
    ],
)
def test_predictions_alone_give_wrong_weights_away(bug):
    rounds, right = (only(textbook(X, Y, 10, bug=each), ()) for each in (bug, None))
    report = check(X, Y, rounds)
    # The first stump that differs may still be right, by Gini impurity or in a tie.
    assert report.step == "fit" and report.round - students.first_difference(rounds, right)[0] in (0, 1)
    assert report.found > report.expected and 'Add "error", "alpha" and "weights"' in str(report)


@pytest.mark.parametrize(
    "learner",
    [LEARNERS["tree"], *(students.OTHER_LEARNERS[name] for name in ("naive Bayes", "entropy tree"))],
)
def test_any_learner_that_ignores_the_weights(learner):
    assert outcome(check(X, Y, textbook(X, Y, 4, learner, "ignores-weights"))) == (
        2,
        "fit",
        "ignores-weights",
    )


@pytest.mark.parametrize("bug", ["not-updated", "unweighted-error"])
def test_hundredths_from_a_hundred_rows_are_not_rounding(bug):
    X, y = students.data(4, rows=100)
    assert bug in check(X, y, only(textbook(X, y, 4, bug=bug), ["error"])).causes
    assert bug in check(X, y, textbook(X, y, 4, bug=bug)).causes


def test_unnormalised_weights_are_wrong_only_once_the_error_is_not_divided():
    assert check(X, Y, textbook(X, Y, 1, bug="not-normalised")).ok
    assert outcome(check(X, Y, textbook(X, Y, 2, bug="not-normalised"))) == (1, "reweight", "not-normalised")
    assert outcome(check(X, Y, esl(X, Y, 3, bug="not-normalised"))) == (2, "measure", "not-normalised")
    assert outcome(check(X, Y, only(esl(X, Y, 3, bug="not-normalised"), ["error"]))) == (
        2,
        "measure",
        "not-normalised",
    )
    assert outcome(check(X, Y, esl(X, Y, 1, bug="counted", start=1.0))) == (1, "measure", "counted")


@pytest.mark.parametrize(
    ("rate", "cause"), [(1 / np.log(2), "log2"), (1 / np.log(10), "log10"), (2, "double-step")]
)
def test_a_bug_that_is_exactly_a_learning_rate(rate, cause):
    rounds = textbook(X, Y, 4, rate=rate)
    assert check(X, Y, rounds).causes[0] == cause
    assert check(X, Y, rounds, learning_rate=rate).ok
    assert "learning_rate=" in str(check(X, Y, rounds))


def test_half_an_update_is_scikit_learns_learning_rate_of_a_half():
    slip, theirs = textbook(X, Y, 5, LEARNERS["gini"], "half-step"), students.scikit_learn(X, Y, 5, 0.5)
    assert students.first_difference(theirs, slip) is None
    report = check(X, Y, slip)
    assert outcome(report) == (1, "reweight", "half-step") and "learning_rate=" in str(report)
    assert check(X, Y, slip, learning_rate=0.5).ok


def test_a_bug_beside_a_convention():
    assert outcome(check(X, Y, textbook(X, Y, 4, bug="flipped-exponent", rate=0.1), learning_rate=0.1)) == (
        1,
        "reweight",
        "flipped-exponent",
    )
    report = check(X, Y, esl(X, Y, 4, LEARNERS["gini"], "flipped-exponent", start=1.0))
    assert outcome(report) == (1, "reweight", "flipped-exponent")
    assert outcome(check(*TEN, students.printed(*TEN, 3, form=".2f", bug="log10"))) == (1, "vote", "log10")


def test_the_first_of_two_bugs():
    rounds = textbook(X, Y, 4, bug="flipped-exponent", rate=1 / np.log(10))
    assert outcome(check(X, Y, rounds)) == (1, "vote", "log10")
    rounds = changed(textbook(*TEN, 3, bug="one-direction"), 3, alpha=9.0)
    assert outcome(check(*TEN, rounds)) == (1, "fit", "one-direction")


def test_more_classes():
    X, y = students.data(6, rows=90, classes=4)
    assert outcome(check(X, y, esl(X, y, 4, LEARNERS["gini"], "no-class-term"))) == (
        1,
        "vote",
        "no-class-term",
    )
    rounds = esl(X, y, 4, LEARNERS["gini"], "flipped-exponent")
    assert outcome(check(X, y, rounds)) == (1, "reweight", "flipped-exponent")
    error = rounds[0]["error"]
    rounds = changed(rounds[:1], 1, alpha=np.log((1 - error) / error) / 2 + np.log(3), weights=None)
    assert outcome(check(X, y, rounds)) == (1, "vote", "half-class-term")


def test_other_slips_in_the_error_and_the_vote():
    rounds = textbook(X, Y, 3)
    h, error, w = rounds[0]["predictions"], rounds[0]["error"], np.full(len(Y), 1 / len(Y))
    for cause, figures in {
        "doubled-error": {"error": w @ np.abs(Y - h)},
        "broadcast": {"error": np.sum(w * (h[:, None] != Y))},
        "brackets": {"alpha": 0.5 * np.log(1 - error) / error},
    }.items():
        assert check(X, Y, [{"predictions": h} | figures]).causes[0] == cause


@pytest.mark.parametrize("t", [1, 2, 3])
@pytest.mark.parametrize("program", [textbook, students.by_hand])
def test_one_slip_of_the_pen(program, t):
    rounds = program(*TEN, 3)
    right = rounds[t - 1]
    report = check(*TEN, changed(rounds, t, error=right["error"] + 0.03))
    assert outcome(report) == (t, "measure", "other-error")
    assert (report.expected, report.found) == approx((right["error"], right["error"] + 0.03), abs=1e-3)
    assert outcome(check(*TEN, changed(rounds, t, alpha=right["alpha"] + 0.07))) == (t, "vote", "other-alpha")
    report = check(*TEN, changed(rounds, t, weights=np.add(right["weights"], 0.01 * (np.arange(10) == 4))))
    assert outcome(report) == (t, "reweight", "other-weights") and "weights[4]" in str(report)


def test_a_learning_rate_must_not_change():
    rounds = only(textbook(X, Y, 4, rate=0.3), ["error", "alpha"])
    assert outcome(check(X, Y, changed(rounds, 4, alpha=rounds[3]["alpha"] / 0.3), learning_rate=0.3)) == (
        4,
        "vote",
        "other-alpha",
    )


def test_a_poor_stump_in_a_small_example():
    rounds = [*textbook(*TOY, 2), {"predictions": np.where(TOY[0][:, 1] <= 5.5, -1, 1)}]
    report = check(*TOY, rounds)
    assert outcome(report) == (3, "fit", "not-best") and report.expected == approx(3 / 22)


@pytest.mark.parametrize("shift", [-1, 1])
def test_a_search_and_a_prediction_that_disagree_about_the_point_on_the_threshold(shift):
    first, second = textbook(*TEN, 2)
    predictions = np.where(TEN[0][:, 0] <= 8.5 + shift, 1, -1)
    report = check(*TEN, [first, second | {"predictions": predictions}])
    assert outcome(report) == (2, "fit", "threshold-side") and "grid=" not in str(report)


def test_the_sign_of_a_point_on_the_threshold():
    rounds = [*textbook(*TEN, 1), {"predictions": np.sign(8 - TEN[0][:, 0])}]
    assert outcome(check(*TEN, rounds)) == (2, "fit", "no-class")


@pytest.mark.parametrize("value", [np.nan, np.inf])
@pytest.mark.parametrize("key", FIGURES)
def test_a_figure_that_is_not_finite_is_a_finding(key, value):
    rounds = textbook(X, Y, 2)
    rounds = [*changed(rounds, 2, **{key: rounds[1][key] * value}), {"predictions": None}]
    assert outcome(check(X, Y, rounds)) == (2, students.STEPS[key], "not-finite")


def test_an_unguarded_perfect_learner():
    rounds = [{"predictions": [0, 0, 1, 1], "error": 0, "alpha": np.inf}]
    assert outcome(check([1, 2, 3, 4], [0, 0, 1, 1], rounds)) == (1, "vote", "unguarded")


def test_the_report_reads_as_a_cells_value():
    report = check(*TEN, textbook(*TEN, 3, bug="log10"))
    assert repr(report) == str(report)
    assert str(report).splitlines()[:4] == [
        "The first mistake is in round 1, at Vote.",
        "  Expected: α = ½ ln((1 − ε)/ε) = 0.4236, for ε = 0.3",
        "  Found:    α = 0.184",
        "Likely cause: α uses the logarithm to base 10. Use the natural one, np.log.",
    ]
    assert "+1 where x₁ ≤ 8.5, else −1, with ε = 0.2143" in str(
        check(*TEN, textbook(*TEN, 3, bug="ignores-weights"))
    )
    assert "expected 0.1667, found 0.1528" in str(check(*TEN, textbook(*TEN, 3, bug="not-normalised")))


def test_every_bug_has_its_words():
    assert {bug.cause for bug in KNOWN} <= CAUSES.keys()
