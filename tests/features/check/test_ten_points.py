"""Li Hang's ten points, which students try first. On so few, many a mistake is right by some convention."""

from functools import partial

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


def test_two_decimals_that_are_far_off_pass_with_a_warning():
    assert "Keep more digits" in str(check(X, Y, [0.42, 0.65, 0.70]))
    for close in ([0.42, 0.65, 0.75], [0.4236, 0.6496, 0.7514]):
        assert check(X, Y, close).ok and "Keep more digits" not in str(check(X, Y, close))


def test_a_search_in_one_direction_is_not_first_blamed_on_the_weights():
    rounds = textbook(X, Y, 3, partial(stump, signs=(-1,)))
    assert check(X, Y, rounds).causes[0] == "one-direction"


@pytest.mark.parametrize("rounds", [4, 5, 20])
def test_resampling_does_not_excuse_the_same_stump_in_every_round(rounds):
    report = check(X, Y, textbook(X, Y, rounds, bug="ignores-weights"), resample=True)
    assert (report.round, report.causes) == (2, ("ignores-weights",)) and "overwrote" not in str(report)


def test_weights_that_are_set_inside_the_loop():
    rounds = [textbook(X, Y, 1)[0] for _ in range(3)]
    assert check(X, Y, rounds).causes[0] == "reset"
    assert "reset" in check(X, Y, only(rounds, ("error", "alpha"))).causes


def test_one_dict_for_all_rounds():
    with pytest.raises(ValueError, match="Make a new dict in each round"):
        check(X, Y, textbook(X, Y, 3)[-1:] * 3)


def test_the_ensembles_predictions_after_it_has_changed_its_mind():
    rounds = textbook(X, Y, 3)
    scores = np.cumsum([entry["alpha"] * entry["predictions"] for entry in rounds], axis=0)
    recorded = [entry | {"predictions": np.sign(F)} for entry, F in zip(rounds, scores, strict=True)]
    assert check(X, Y, recorded).causes == ("ensemble-recorded",)


def test_it_asks_only_for_what_is_missing():
    text = str(check(X, Y, {"error": [0.3], "alpha": [0.184]}))
    assert 'record "predictions", "weights" for' in text and "grid=" not in text


def test_a_number_of_thresholds_given_for_a_number_of_steps():
    rounds = textbook(X, Y, 3, partial(stump, thresholds=lambda x: np.linspace(0, 9, 3)))
    assert "grid= counts steps" in str(check(X, Y, rounds, grid=3))
