"""Li Hang's ten points, which students try first. On so few, many a mistake is right by some convention."""

import numpy as np
import pytest

from adaviz.library.api import check
from tests.features.check.rates import KEY_SETS
from tests.features.check.students import TEN, only, stump, textbook

X, Y = TEN
BEST = [(2.5, 1), (8.5, 1)]
STUMPS = [(threshold, sign) for threshold in np.arange(0.5, 9).tolist() for sign in (1, -1)]
WRONG = [each for each in STUMPS if each not in BEST]


def starting_with(threshold, sign, rounds):
    """All is right after the first stump."""
    first = [np.where(X[:, 0] <= threshold, sign, -sign)]
    return textbook(X, Y, rounds, lambda *task: first.pop() if first else stump(*task))


@pytest.mark.parametrize(("threshold", "sign"), [*WRONG, (9.5, 1), (9.5, -1)])
@pytest.mark.parametrize("rounds", [1, 3])
def test_each_wrong_first_stump_and_both_constant_ones(threshold, sign, rounds):
    assert len(WRONG) == 16
    for keys in KEY_SETS:
        report = check(X, Y, only(starting_with(threshold, sign, rounds), keys))
        assert (report.round, report.step, report.expected) == (1, "fit", pytest.approx(0.3))
        assert "grid=" in str(report) and "resample=True" in str(report)
        assert threshold < 9 or "one-direction" not in report.causes  # a constant stump has no direction


@pytest.mark.parametrize(("threshold", "sign"), BEST)
def test_both_right_first_stumps(threshold, sign):
    assert all(check(X, Y, only(starting_with(threshold, sign, 3), keys)).ok for keys in KEY_SETS)


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_vote_of_zero(rounds):
    report = check(X, Y, textbook(X, Y, rounds, bug="zero-alpha"))
    assert (report.round, report.step, report.causes) == (1, "vote", ("zero-alpha",))
    for keys in KEY_SETS if rounds > 1 else ():
        assert not check(X, Y, only(textbook(X, Y, rounds, bug="zero-alpha"), keys))


def test_weights_that_all_become_one():
    (first,) = textbook(X, Y, 1)
    second = first | {"error": 3.0, "alpha": np.nan, "weights": np.full(10, np.nan)}
    report = check(X, Y, [first | {"weights": np.ones(10)}, second])
    assert (report.round, report.step, report.causes) == (1, "reweight", ("not-updated",))


@pytest.mark.parametrize("seed", range(10))
def test_stumps_fitted_to_shuffled_labels(seed):
    random = np.random.default_rng(seed)
    rounds = textbook(X, Y, 3, lambda X, y, w: stump(X, random.permutation(y), w))
    first_is_right = rounds[0]["error"] == pytest.approx(0.3)
    report = check(X, Y, rounds)
    assert report.step == "fit" and (report.round > 1) == first_is_right
