"""A student who recorded little gets an answer, and is told what more to record."""

import numpy as np
import pandas as pd
import pytest

from adaviz.library.api import check
from tests.features.check import students
from tests.features.check.rates import KEY_SETS
from tests.features.check.students import BOOKS, LEARNERS, TEN, TOY, textbook

X, Y = students.data(4, rows=60)


def alphas(rounds):
    return [entry["alpha"] for entry in rounds]


def columns(rounds, keys):
    return {key: [entry[key] for entry in rounds] for key in keys}


@pytest.mark.parametrize("form", [list, np.array, pd.Series, lambda each: np.array([each]).view(np.matrix)])
def test_the_alphas_that_li_hang_prints(form):
    report = check(*TEN, form([0.4236, 0.6496, 0.7514]))
    assert report.ok and "what could be checked of 3 rounds" in str(report)
    assert 'record "predictions"' in str(report)


@pytest.mark.parametrize("learner", ["midpoints", "last of the tied", "grid 10", "gini"])
@pytest.mark.parametrize("program", [textbook, students.esl, students.in_action])
def test_right_alphas_however_ties_fell(program, learner):
    for X, y in (*BOOKS.values(), students.data(1, rows=20), students.data(2, rows=60)):
        assert check(X, y, alphas(program(X, y, 6, LEARNERS[learner]))).ok


@pytest.mark.parametrize("bug", ["log10", "inverted-ratio", "zero-alpha", "one-over-error"])
def test_a_wrong_first_alpha_is_named(bug):
    report = check(*TEN, alphas(textbook(*TEN, 3, bug=bug)))
    assert (report.round, report.step, report.causes[0]) == (1, "vote", bug)
    assert 'record "predictions"' in str(report)


@pytest.mark.parametrize("bug", ["flipped-exponent", "not-updated", "not-normalised", "ignores-weights"])
def test_a_later_alpha_is_not_blamed_on_any_one_step(bug):
    report = check(*TEN, alphas(textbook(*TEN, 3, bug=bug)))
    assert (report.round, report.causes) == (2, ("unrecorded",))
    assert str(report).startswith("Round 2 differs") and 'record "predictions"' in str(report)


def test_short_alphas_are_not_explained_by_any_bug_at_all():
    assert "divided-by-n" not in check(*TEN, [0.2, 0.3]).causes and not check(*TEN, [0.42, 0.42])


def test_alphas_with_what_was_declared():
    rounds = alphas(textbook(X, Y, 6, students.GRIDS["grid 7, <"][0], rate=0.3))
    assert "grid=" in str(check(X, Y, rounds)) and "learning_rate=" in str(check(X, Y, rounds))
    assert check(X, Y, rounds, grid=7, learning_rate=0.3).ok
    with pytest.raises(ValueError, match="record each round's"):
        check(X, Y, rounds, resample=True)


@pytest.mark.parametrize("keys", KEY_SETS[1:])
@pytest.mark.parametrize("predictions", [(), ("predictions",)])
def test_a_dict_of_lists(predictions, keys):
    assert check(*TOY, columns(textbook(*TOY, 3), predictions + keys)).ok
    assert not check(*TOY, columns(textbook(*TOY, 3, bug="flipped-exponent"), predictions + keys))


def test_a_list_of_weights_that_begins_with_the_starting_ones():
    lists = columns(textbook(*TEN, 3), ["alpha", "weights"])
    lists["weights"].insert(0, np.full(10, 0.1))
    assert check(*TEN, lists).ok and len(lists["weights"]) == 4
