"""A right program is never told that it is wrong, however it is written."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import adaviz
from adaviz.library.api import check
from tests.features.check import students
from tests.features.check.rates import KEY_SETS
from tests.features.check.students import (
    BOOKS,
    LEARNERS,
    OTHER_LEARNERS,
    PROGRAMS,
    TEN,
    TOY,
    esl,
    only,
    textbook,
)

X, Y = students.data(4, rows=60)


@pytest.mark.parametrize("book", BOOKS)
def test_each_style_on_the_books_examples(book):
    for name, program in PROGRAMS.items():
        rate = getattr(program, "keywords", {}).get("rate")
        report = check(*BOOKS[book], program(*BOOKS[book], 3), learning_rate=rate)
        assert report.ok and report.round is None and report.step is None, (name, report)


@pytest.mark.parametrize(
    ("program", "learner", "recognised"),
    [
        ("textbook", "midpoints", {"best"}),
        ("textbook", "grid 10", {"book-grid"}),
        ("textbook", "gini", {"gini"}),
        ("textbook", "entropy", {"entropy"}),
        ("textbook", "one way, negative α", {"negative"}),
        ("ESL from 1", "midpoints", {"doubled", "unnormalised"}),
        ("β, balanced", "midpoints", {"doubled", "unnormalised"}),
        ("by hand, 4 places", "midpoints", {"rounded"}),
    ],
)
def test_it_says_what_it_recognised(program, learner, recognised):
    report = check(X, Y, PROGRAMS[program](X, Y, 15, LEARNERS[learner]))
    assert report.ok and recognised <= set(report.conventions)


def test_a_plain_program_has_no_conventions_but_its_stumps():
    assert check(*TEN, textbook(*TEN, 3)).conventions == ("best",)


def test_ties_and_the_constant_stump():
    assert check(*TOY, textbook(*TOY, 3, LEARNERS["last of the tied"])).conventions == ("best",)
    assert check(*BOOKS["five"], textbook(*BOOKS["five"], 3)).conventions == ("best",)


@pytest.mark.parametrize("keys", KEY_SETS)
@pytest.mark.parametrize("second", [(0.07143, 0.07143, 0.16667), (0.0715, 0.0715, 0.1666)])
def test_the_figures_that_li_hang_prints(second, keys):
    groups = [0, 0, 0, 1, 1, 1, 2, 2, 2, 0]
    figures = zip(
        (0.3, 0.2143, 0.1820),
        (0.4236, 0.6496, 0.7514),
        (second, (0.0455, 0.1667, 0.1060), (0.125, 0.102, 0.065)),
        strict=True,
    )
    rounds = [
        entry | {"error": error, "alpha": alpha, "weights": np.take(weights, groups)}
        for entry, (error, alpha, weights) in zip(textbook(*TEN, 3), figures, strict=True)
    ]
    assert check(*TEN, only(rounds, keys)).ok


@pytest.mark.parametrize("keys", KEY_SETS)
@pytest.mark.parametrize("places", [2, 3])
def test_rough_work_by_hand(places, keys):
    for book in BOOKS.values():
        report = check(*book, only(students.by_hand(*book, 3, places=places), keys))
        assert report.ok and "learning-rate" not in report.conventions


@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize(("rate", "depth"), [(1, 1), (0.5, 1), (0.37, 1), (1, 2)])
def test_scikit_learn_itself(classes, rate, depth):
    X, y = students.data(6, rows=90, classes=classes)
    report = check(X, y, students.scikit_learn(X, y, 12, rate, depth), learning_rate=rate)
    assert report.ok and "doubled" in report.conventions
    assert ("samme" in report.conventions, "learning-rate" in report.conventions) == (classes > 2, rate != 1)


def test_adaboost_m1():
    X, y = students.data(6, rows=90, classes=3)
    assert "m1" in check(X, y, students.beta_form(X, y, 5, students.tree(3))).conventions


def test_balanced_starting_weights():
    X, y = TEN
    assert "balanced" in check(X, y, students.beta_form(X, y, 5, balanced=True)).conventions


def test_alpha_recorded_before_the_learning_rate():
    rounds = [entry | {"alpha": entry["alpha"] / 0.1} for entry in textbook(X, Y, 4, rate=0.1)]
    assert {"learning-rate", "late-rate"} <= set(check(X, Y, rounds, learning_rate=0.1).conventions)


def test_beta_in_place_of_alpha():
    rounds = [entry | {"alpha": np.exp(-entry["alpha"])} for entry in students.beta_form(X, Y, 4)]
    report = check(X, Y, rounds)
    assert report.ok and "beta" in report.conventions


@pytest.mark.parametrize("learner", OTHER_LEARNERS)
def test_learners_that_adaviz_cannot_repeat(learner):
    report = check(X, Y, textbook(X, Y, 8, OTHER_LEARNERS[learner]))
    assert report.ok and "cannot tell whether each is the best" in str(report)


@pytest.mark.parametrize("alpha", [1.0, 11.5129, 18.42])
def test_a_perfect_learner_may_have_any_vote(alpha):
    report = check(
        [1, 2, 3, 4], [0, 0, 1, 1], [{"predictions": [0, 0, 1, 1], "error": 1e-10, "alpha": alpha}]
    )
    assert report.ok and "perfect" in report.conventions


def test_a_learner_below_chance_may_be_given_no_vote():
    rounds = textbook(X, Y, 3, LEARNERS["tree"])
    rounds[2] = {"predictions": -rounds[2]["predictions"], "alpha": 0, "weights": rounds[1]["weights"]}
    assert "negative" in check(X, Y, rounds).conventions


def test_weights_recorded_before_the_round():
    rounds = textbook(X, Y, 4)
    before = [np.full(len(Y), 1 / len(Y)), *(entry["weights"] for entry in rounds)]
    report = check(X, Y, [entry | {"weights": w} for entry, w in zip(rounds, before, strict=False)])
    assert report.ok and "weights-before" in report.conventions


@pytest.mark.parametrize("divides_in_place", [True, False])
def test_weights_that_later_rounds_overwrote(divides_in_place):
    rounds, w = textbook(X, Y, 4), np.full(len(Y), 1 / len(Y))
    for entry in rounds:
        w *= np.exp(-entry["alpha"] * Y * entry["predictions"])
        entry["weights"] = w = np.divide(w, w.sum(), out=w if divides_in_place else None)
    report = check(X, Y, rounds)
    assert report.ok and "w.copy()" in str(report)


def test_hundreds_of_rounds_do_not_drift():
    for rounds in (esl(X, Y, 300), only(textbook(X, Y, 300, dtype=np.float32), ["error"])):
        assert check(X, Y, rounds).ok


@settings(max_examples=40)
@given(
    rows=st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 3), st.integers(0, 2)), min_size=2, max_size=14
    ),
    options=st.sampled_from([{}, {"grid": 4}, {"criterion": "gini"}, {"depth": 2}, {"learning_rate": 0.3}]),
    keys=st.lists(st.sampled_from(KEY_SETS), min_size=6, max_size=6),
)
def test_adaviz_passes_its_own_check_with_any_figures_in_each_round(rows, options, keys):
    table = np.array([*rows, (0, 0, 0), (5, 3, 1)])
    X, y = table[:, :2], table[:, 2]
    run = adaviz.boost(X, y, rounds=6, **options)
    rounds = [
        {
            "predictions": past.learner.predict(X),
            "error": past.error,
            "alpha": past.alpha,
            "weights": run.weights(past.number),
        }
        for past in run.rounds
    ]
    rounds = [only([entry], chosen)[0] for entry, chosen in zip(rounds, keys, strict=False)]
    assert (
        not rounds or check(X, y, rounds, options.get("grid"), learning_rate=options.get("learning_rate")).ok
    )
