"""The forms that X, y and the rounds may take."""

import subprocess
import sys
from copy import deepcopy
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaviz.library.api import check
from tests.features.check.students import TOY, textbook

X, Y = TOY
ROUNDS = textbook(X, Y, 3)


def spelt(signs, negative, positive):
    return [positive if sign > 0 else negative for sign in signs]


def with_predictions(convert, rounds=ROUNDS):
    return [entry | {"predictions": convert(entry["predictions"])} for entry in rounds]


@pytest.mark.parametrize(
    "labels", [(0, 1), (1, 0), (1, 2), (2, 1), (False, True), ("no", "yes"), ("是", "否"), (-1.0, 1.0)]
)
def test_labels_and_signs(labels):
    y, buggy = spelt(Y, *labels), textbook(X, Y, 3, bug="restarted")
    for convert in (list, lambda h: spelt(h, *labels)):
        assert check(X, y, with_predictions(convert)).ok
        assert labels == (1, 0) or check(X, y, with_predictions(convert, buggy)).causes == ("restarted",)


def test_it_says_which_class_was_positive():
    assert "The positive class is cat." in str(check(X, spelt(Y, "dog", "cat"), ROUNDS))


def test_class_numbers():
    y = spelt(Y, "no", "yes")
    assert check(X, y, with_predictions(lambda h: h > 0)).ok


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        lambda values: pd.Series(values, index=range(19, 9, -1)),
        pd.DataFrame,
        lambda values: values[:, None],
        lambda values: values[None].view(np.matrix),
        lambda values: values[:, None].view(np.matrix),
    ],
)
def test_containers(form):
    rounds = [entry | {key: form(entry[key]) for key in ("predictions", "weights")} for entry in ROUNDS]
    assert check(X.view(np.matrix), form(Y), iter(rounds)).conventions == check(X, Y, ROUNDS).conventions


def test_the_rounds_as_a_dataframe():
    assert check(X, Y, pd.DataFrame([ROUNDS[0] | {"weights": np.nan}, *ROUNDS[1:]])).ok
    assert check(X, Y, pd.DataFrame(textbook(X, Y, 3, bug="restarted"))).causes == ("restarted",)


def test_the_rounds_as_a_polars_frame():
    frame = pl.DataFrame({key: [np.asarray(entry[key]).tolist() for entry in ROUNDS] for key in ROUNDS[0]})
    assert check(pl.DataFrame(X), pl.Series(Y), frame).ok and check(X, Y, frame["alpha"]).ok
    assert check(X, Y, frame.with_columns(pl.Series("weights", [None, *frame["weights"].to_list()[1:]]))).ok
    assert check(X, Y, frame.with_columns(pl.col("alpha") * 3)).step == "vote"


@pytest.mark.parametrize("lazy", range(3))
def test_a_lazy_frame_is_refused_by_name(lazy):
    arguments = [pl.DataFrame(X), pl.DataFrame({"y": Y}), pl.DataFrame({"alpha": [0.4236]})]
    arguments[lazy] = arguments[lazy].lazy()
    with pytest.raises(ValueError, match=r"LazyFrame.*collect\(\)"):
        check(*arguments)


def test_fractions_and_none():
    weights = [Fraction(weight).limit_denominator(100) for weight in ROUNDS[0]["weights"]]
    assert check(X, Y, [ROUNDS[0] | {"error": Fraction(3, 10), "alpha": None, "weights": weights}]).ok


def test_a_dataframe_names_its_columns_and_may_hold_words():
    table = pd.DataFrame({"width": X[:, 0], "height": X[:, 1], "shade": ["dark", "light"] * 5})
    assert check(table, Y, textbook(np.column_stack([X, np.arange(10) % 2]), Y, 3)).ok
    assert "where width ≤" in str(check(table, Y, textbook(X, Y, 3, bug="ignores-weights")))


def test_the_rounds_are_left_as_they_were():
    rounds = textbook(X, Y, 3, bug="divided-in-loop")
    copy = deepcopy(rounds)
    check(X, Y, rounds)
    np.testing.assert_equal(rounds, copy)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ((Y, 0.3), "must be a dict"),
        ({"error": 0.3}, 'needs "predictions"'),
        ({"predictions": Y, "weight": Y}, "Did you mean 'weights'"),
        ({"predictions": Y, "Z": 1}, "The keys are predictions, error, alpha, weights"),
        ({"predictions": Y[:9]}, r"each of the 10 rows, but its shape is \(9,\)"),
        ({"predictions": [[1], [1, 1]]}, "differ in length"),
        ({"predictions": [{}] * 10}, "labels or ±1"),
        ({"predictions": [*Y[:9], np.nan]}, r"predictions\[9\] is nan"),
        ({"predictions": [*Y[:9], None]}, r"predictions\[9\] is None"),
        ({"predictions": Y * 0.7}, "not scores"),
        ({"predictions": Y, "error": [0.1, 0.2]}, "one number"),
        ({"predictions": Y, "alpha": "large"}, "real numbers"),
        ({"predictions": Y, "alpha": 1j}, "real numbers"),
        ({"predictions": Y, "weights": 0.1}, "each of the 10 rows"),
        ({"predictions": Y, "weights": np.ones((10, 10))}, "ravel"),
    ],
)
def test_a_malformed_round_is_named(second, message):
    with pytest.raises(ValueError, match=f"^Round 2.*{message}"):
        check(X, Y, [ROUNDS[0], second])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X, Y, []), "rounds is empty"),
        ((X, Y, ROUNDS[0]), "one dict for each round"),
        ((X, Y, {"alpha": [1, 2], "error": [1]}), "alpha: 2, error: 1"),
        ((X, Y, {"alphas": [1, 2]}), "Did you mean 'alpha'"),
        ((X, Y, [0.4, "large"]), "must be a dict"),
        ((X, Y, None), "one dict for each round"),
        ((X, Y[:9], ROUNDS), "each of the 10 rows"),
        ((X, [*Y[:9], np.nan], ROUNDS), "Row 10 of y"),
        ((X, [1] * 10, ROUNDS), "at least two classes"),
    ],
)
def test_other_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        check(*arguments)


def test_a_bad_learning_rate():
    with pytest.raises(ValueError, match="above 0 and at most 2"):
        check(X, Y, ROUNDS, learning_rate=0)


@st.composite
def anything(draw):
    rows, classes = draw(st.integers(2, 7)), draw(st.integers(2, 3))
    number = st.floats() | st.floats(0, 1) | st.sampled_from([0, 0.25, 0.5, 1])

    def column(cell):
        return st.lists(cell, min_size=rows, max_size=rows)

    y = [0, 1, *draw(column(st.integers(0, classes - 1)))[2:]]
    figures = {"error": number, "alpha": number, "weights": column(number)}
    required = draw(st.sampled_from([{"predictions": column(st.sampled_from(y))}, {"alpha": number}]))
    optional = {key: figures[key] for key in figures if key not in required}
    entry = st.fixed_dictionaries(required, optional=optional)
    X = draw(column(st.tuples(st.integers(0, 2), st.floats(allow_nan=False, allow_infinity=False))))
    grid, resample = (
        draw(st.sampled_from([None, 1, 3, [0.5]])),
        "predictions" in required and draw(st.booleans()),
    )
    return X, y, draw(st.lists(entry, min_size=1, max_size=4)), grid, resample


@settings(max_examples=100)
@given(anything())
def test_any_numbers_get_a_report(arguments):
    report = check(*arguments)
    assert report.ok == (report.step is None) == (not report.causes) == str(report).startswith("No mistake")
    assert report.ok or 1 <= report.round <= len(arguments[2])


def test_the_checker_loads_at_the_first_call_and_without_qt():
    script = """
import sys
from adaviz import check
assert "adaviz.features.check" not in sys.modules
assert check([1, 2], [0, 1], [{"predictions": [0, 1]}]).ok
assert not {"PySide6", "sklearn", "pandas"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
