import numpy as np
import pandas as pd
import pytest

import adaviz

XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]


@pytest.mark.parametrize(("points", "labels"), [XOR, ([[1, 1], [1, 1]], [1, -1])])
def test_nothing_beats_chance(points, labels):
    run = adaviz.boost(points, labels)
    assert (run.stop, run.rounds) == ("no-better-than-chance", ())
    assert set(run.predict(points)) == {-1}
    assert (run.predict_proba(points) == 0.5).all()


@pytest.mark.parametrize("grid", [None, 10])
@pytest.mark.parametrize(
    "values", [(1.0, np.nextafter(1.0, 2)), (-1.7e308, 1.7e308), (1.6e308, 1.7e308), (0.0, 5e-324)]
)
def test_extreme_values_are_separated(values, grid):
    run = adaviz.boost(values, ["a", "b"], grid=grid)
    assert run.stop == "perfect-learner"
    assert run.rounds[0].alpha == pytest.approx(0.5 * np.log(1e16))
    assert run.predict(values).tolist() == ["a", "b"]


def test_a_constant_feature_is_passed_over():
    assert adaviz.boost([[7, 0], [7, 1]], [0, 1]).rounds[0].learner.feature == 1


@pytest.mark.parametrize("rate", [1, 2])
def test_ten_thousand_rounds_stay_finite(rate):
    points = np.random.default_rng(0).normal(size=(40, 2))
    labels = np.where(points.sum(axis=1) > 0, 1, -1)
    run = adaviz.boost(points, labels, rounds=10_000, learning_rate=rate)
    assert len(run.rounds) == 10_000
    assert np.isfinite(run.predict_proba(points)).all()
    for t in (7, 5_003, 9_999):
        wrong = run.rounds[t].learner.predict(points) != (labels > 0)
        assert run.rounds[t].error == pytest.approx(run.weights(t)[wrong].sum(), rel=1e-6, abs=1e-20)


@pytest.mark.parametrize(
    ("points", "labels", "settings", "message"),
    [
        (np.empty((0, 2)), [], {}, "no points"),
        ([1, 2], [1, 1], {}, "class 1"),
        ([[np.inf, 2], [3, 4]], [0, 1], {}, "Row 1, column 1"),
        ([[1, 2], [3]], [0, 1], {}, "differ in length"),
        ([1, 2], ["a", np.inf], {}, "Row 2 of y"),
        ([1, 2], [0, 1, 1], {}, "each of the 2 rows"),
        (*XOR, {"learning_rate": 2.01}, "at most 2"),
        (*XOR, {"learning_rate": np.nan}, "at most 2"),
        (*XOR, {"rounds": 10_001}, "1 to 10,000"),
        (*XOR, {"rounds": 2.5}, "whole number"),
        (*XOR, {"grid": 0}, "grid"),
        (*XOR, {"target_error": 5}, "0 to 1"),
        (*XOR, {"round": 5}, "no setting 'round'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(points, labels, settings, message):
    with pytest.raises(ValueError, match=message):
        adaviz.boost(points, labels, **settings)


def test_numbers_spelt_as_text_sort_numerically():
    assert adaviz.boost([1, 2], ["10", "9"]).classes == ("9", "10")


def test_a_dataframe_is_matched_by_column_name():
    table = pd.DataFrame({"a": [0, 1, 0, 1], "b": [9, 8, 7, 6]})
    run = adaviz.boost(table, pd.Series(["no", "yes", "no", "yes"]))
    assert run.predict(table[["b", "a"]]).tolist() == ["no", "yes", "no", "yes"]
    with pytest.raises(ValueError, match="no column named 'b'"):
        run.predict(table[["a"]])


def test_changing_the_input_later_leaves_the_run_alone():
    points = np.arange(10.0)
    run = adaviz.boost(points, [1, 1, 1, 0, 0, 0, 1, 1, 1, 0], rounds=3)
    before = run.weights(3)
    points[:] = 0
    assert (run.weights(3) == before).all()
