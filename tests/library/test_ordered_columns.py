"""Dates, durations and ordered categories in pandas and polars frames, the estimators and exported programs."""

import pickle
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

import adaviz
from adaviz.estimators import AdaBoostClassifier, AdaBoostRegressor
from adaviz.explain.rules import rule
from adaviz.features.export.program import program_source

DAYS = pd.Series(pd.date_range("2024-01-01", periods=60))
LATE = ["early"] * 34 + ["late"] * 26
SIZES = ["small", "None", "large", "huge"]
TAKEN = SIZES * 6
BIG = ["no", "no", "yes", "yes"] * 6
KINDS_OF_DATES = {
    **{unit: DAYS.astype(f"datetime64[{unit}]") for unit in ("s", "ms", "us", "ns")},
    "objects": DAYS.dt.date,
    "text": DAYS.dt.strftime("%d/%m/%Y"),
    "periods": DAYS.dt.to_period("D"),
    "categories": DAYS.astype("category"),
    "polars dates": pl.Series(DAYS.dt.date.tolist()),
    "polars times": pl.Series(DAYS.to_numpy().astype("M8[ms]")),
}


def frame(column):
    library = pl if isinstance(column, pl.Series) else pd
    return library.DataFrame({"x": column, "same": np.ones(len(column))})


def first_rule(run):
    return rule(run, run.rounds[0].learner)


def exported(run):
    names = {}
    exec(program_source(run, len(run.rounds)), names)
    return names["predict"]


@pytest.mark.parametrize("kind", KINDS_OF_DATES)
def test_dates_of_any_kind_train_and_predict_alike(kind):
    X = frame(KINDS_OF_DATES[kind])
    run, estimator = adaviz.boost(X, LATE), AdaBoostClassifier().fit(X, LATE)
    assert first_rule(run) == "early where x ≤ 2024-02-03, else late"
    assert "x ≤ 2024-02-03," in first_rule(estimator.run_)
    assert run.predict(run.X).tolist() == LATE
    for other in KINDS_OF_DATES.values():
        assert run.predict(frame(other)).tolist() == estimator.predict(frame(other)).tolist() == LATE


def test_time_zones_are_instants_and_never_mixed_with_none():
    tokyo = DAYS.dt.tz_localize("Asia/Tokyo")
    run = adaviz.boost(frame(tokyo), LATE)
    assert first_rule(run) == "early where x ≤ 2024-02-03 03:00 UTC, else late"
    in_polars = pl.Series(DAYS.to_numpy()).dt.replace_time_zone("Asia/Tokyo")
    for same in (tokyo.dt.tz_convert("America/Lima"), tokyo.astype(object), tokyo.astype(str), in_polars):
        assert (adaviz.boost(frame(same), LATE).X == run.X).all()
        assert run.predict(frame(same)).tolist() == LATE
    with pytest.raises(ValueError, match="have no time zone, but the training dates have one"):
        run.predict(frame(DAYS))


def test_dates_and_numbers_are_not_taken_for_each_other():
    with pytest.raises(ValueError, match="which is not a date"):
        adaviz.boost(frame(DAYS), LATE).predict(frame(DAYS.astype("int64")))
    numbers = frame(pd.Series(np.arange(60.0)))
    for model in (adaviz.boost(numbers, LATE), AdaBoostClassifier().fit(numbers, LATE)):
        with pytest.raises(ValueError, match="has numbers in column “x”, but this table has dates"):
            model.predict(frame(KINDS_OF_DATES["polars dates"]))
    with pytest.raises(ValueError, match=r"day or the month first.*pd.to_datetime"):
        adaviz.boost(frame(pd.Series(["01/02/2024", "03/04/2024"])), [0, 1])


@pytest.mark.parametrize("column", [pd.Series([DAYS[0], pd.NaT]), pl.Series([date(2024, 1, 1), None])])
def test_a_missing_date_is_the_middle_one(column):
    assert adaviz.boost(frame(DAYS), LATE).predict(frame(column)).tolist() == ["early", "early"]
    assert adaviz.boost(frame(column), [0, 1]).X[:, 0].tolist() == [19723, 19723]
    with pytest.raises(ValueError, match="NaN"):
        AdaBoostClassifier().fit(frame(column), [0, 1])


def test_durations():
    spans = pd.Series(pd.to_timedelta(np.arange(60) * 5 - 40, unit="h"))
    run = adaviz.boost(frame(spans), LATE)
    assert first_rule(run) == "early where x ≤ 5 days 7:30:00, else late"
    for same in (
        spans.astype("m8[ns]"),
        spans.astype(str),
        spans.astype(object),
        pl.Series(spans.to_numpy().astype("m8[ms]")),
    ):
        assert run.predict(frame(same)).tolist() == LATE
    assert [exported(run)([span, 1]) for span in [*spans, *spans.to_numpy()]] == LATE * 2


@pytest.mark.parametrize(
    "column", [pd.Series(pd.Categorical(TAKEN, SIZES, ordered=True)), pl.Series(TAKEN, dtype=pl.Enum(SIZES))]
)
def test_ordered_categories_keep_their_order_and_match_by_name(column):
    run = adaviz.boost(frame(column), BIG)
    estimator = pickle.loads(pickle.dumps(AdaBoostClassifier().fit(frame(column), BIG)))
    assert run.X[:4].tolist() == [[0, 1], [1, 1], [2, 1], [3, 1]]
    assert first_rule(run) == "no where x ≤ None, else yes"
    assert "x ≤ None," in first_rule(estimator.run_)
    reordered = pd.Series(pd.Categorical(TAKEN, sorted(SIZES), ordered=True))
    for other in (pd.Series(TAKEN), reordered, pl.Series(TAKEN, dtype=pl.Enum(SIZES[::-1]))):
        assert run.predict(frame(other)).tolist() == estimator.predict(frame(other)).tolist() == BIG
    assert [exported(run)([size, 1]) for size in TAKEN] == BIG
    new = frame(pd.Series(["huge", "tiny", None]))
    with pytest.warns(
        UserWarning, match="“tiny” in column “x” as missing, since it is not one of its categories"
    ):
        assert run.predict(new).tolist() == ["yes", "no", "no"]
    with pytest.raises(ValueError, match="“tiny”, which is not one of its categories"):
        estimator.predict(new)


def test_ordered_numbers():
    falling = pd.Series(pd.Categorical([30, 20, 10] * 4, [30, 20, 10], ordered=True))
    run = adaviz.boost(frame(falling), [0, 1, 1] * 4)
    assert run.predict(frame(pd.Series([10, 30]))).tolist() == [1, 0]
    rising = falling.cat.reorder_categories([10, 20, 30])
    assert adaviz.boost(frame(rising), [0, 1, 1] * 4).X[:3, 0].tolist() == [30, 20, 10]


def test_an_exported_program_takes_dates_and_names_its_thresholds():
    run = adaviz.boost(frame(DAYS), LATE)
    assert '<= 19756.5 else +1  # "2024-02-03"' in program_source(run, 1)
    predict = exported(run)
    for column in (DAYS, DAYS.dt.date, DAYS.astype(str), DAYS.to_numpy().astype("M8[ns]"), run.X[:, 0]):
        assert [predict([day, 1]) for day in column] == LATE
    assert predict([pd.NaT, 1]) == "early"
    with pytest.raises(ValueError, match="cannot be '03/04/2024'"):
        predict(["03/04/2024", 1])


def test_the_regressor_leaves_its_frame_alone_and_checks_the_names():
    X = frame(DAYS)
    model = AdaBoostRegressor(n_estimators=3, random_state=0).fit(X, np.arange(60.0))
    assert X.equals(frame(DAYS)) and model.score(X, np.arange(60.0)) > 0.9
    with pytest.raises(ValueError, match="same order as they were in fit"):
        model.predict(X[["same", "x"]])


def test_a_stray_in_a_frame_is_a_gap_with_a_warning():
    with pytest.warns(UserWarning, match="“old” in column “x” as missing, since it is not a number: row 1"):
        run = adaviz.boost(frame(pd.Series([1, "old", 3, 8])), [0, 0, 0, 1])
    assert run.X[:, 0].tolist() == [1, 3, 3, 8]
    with pytest.warns(UserWarning, match="“9-10”"):
        assert run.predict(frame(pd.Series(["9", "9-10"]))).tolist() == [1, 0]
