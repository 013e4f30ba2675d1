"""What the books do not do is a mistake, until the argument that the report names declares it."""

import numpy as np
import pytest

from adaviz.library.api import check
from tests.features.check import students
from tests.features.check.rates import KEY_SETS, random_stump, resampled_run
from tests.features.check.students import GRIDS, LEARNERS, only, resampling, stump, textbook

X, Y = students.data(4, rows=60)


@pytest.mark.parametrize("keys", KEY_SETS)
@pytest.mark.parametrize("rate", [0.01, 1 / 3, 0.5, 1.5])
def test_a_learning_rate(rate, keys):
    rounds = only(textbook(X, Y, 8, rate=rate), keys)
    report = check(X, Y, rounds)
    assert not report and "learning_rate=" in str(report)
    assert "learning-rate" in check(X, Y, rounds, learning_rate=rate).conventions


def test_a_rate_is_not_offered_where_it_could_not_help():
    for bug in ("flipped-exponent", "zero-alpha", "accuracy", "ignores-weights"):
        assert "learning_rate=" not in str(check(X, Y, textbook(X, Y, 3, bug=bug)))
    assert "learning_rate=" not in str(check(X, Y, textbook(X, Y, 3, rate=0.2), learning_rate=0.1))


@pytest.mark.parametrize("name", GRIDS)
def test_a_grid(name):
    learner, grid = GRIDS[name]
    rounds = textbook(X, Y, 12, learner)
    report = check(X, Y, rounds)
    assert report.step == "fit" and "grid=" in str(report)
    assert check(X, Y, rounds, grid=grid(X)).conventions == ("grid",)


def test_a_stump_must_be_as_good_as_the_best_on_its_grid():
    X, y = students.TEN
    report = check(X, y, [{"predictions": np.where(X[:, 0] <= 4.5, 1, -1)}], grid=[3.5, 4.5])
    assert (report.round, report.step, report.expected) == (1, "fit", pytest.approx(0.4))
    assert "grid=" not in str(report)


@pytest.mark.parametrize("grid", [0, 2.5, True, "10", [], [[1.0]] * 9, ["low"]])
def test_a_bad_grid(grid):
    with pytest.raises(ValueError, match="grid"):
        check(X, Y, textbook(X, Y, 1), grid=grid)


@pytest.mark.parametrize("rows", [12, 100])
def test_right_resampling(rows):
    assert [seed for seed in range(30) if not resampled_run(seed, rows)] == []
    X, y = students.data(1, rows)
    assert "resample=True" in str(check(X, y, textbook(X, y, 8, resampling(0))))


@pytest.mark.parametrize("rows", [12, 100])
@pytest.mark.parametrize("seed", range(5))
def test_learners_far_worse_than_a_resample_gives(rows, seed):
    assert resampled_run(seed, rows, random_stump(seed)).step == "fit"
    assert resampled_run(seed, rows, lambda *task: -stump(*task)).causes == ("worst-learner",)


def test_resampling_that_ignores_the_weights():
    report = check(X, Y, textbook(X, Y, 12, resampling(0, by_weight=False)), resample=True)
    assert report.causes == ("ignores-weights",) and "p=w" in str(report)


def test_predictions_for_the_drawn_rows_in_place_of_all():
    X, y = students.data(4, rows=200)
    drawn = np.random.default_rng(0).choice(len(y), len(y))
    report = check(X, y, textbook(X, y, 3, lambda X, y, w: stump(X[drawn], y[drawn], w)), resample=True)
    assert (report.round, report.step) == (1, "fit")
    assert check(X, y, textbook(X, y, 5, resampling(0, LEARNERS["tree"])), resample=True).ok
