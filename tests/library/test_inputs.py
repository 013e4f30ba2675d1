"""DataFrames and rows as they come. The reference is the same table, read from its CSV text."""

import pickle
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import adaviz
from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.document import Document
from adaviz.core.edits import with_test
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.files.project import read_project, write_project
from adaviz.files.tables import ReadOptions, read_matching, read_table
from adaviz.workspace.editing import first_picture

WORDS = ["red", "Red ", "green", "N/A", "", "蓝", 'a,"b"', "7", None]
COLUMNS = {
    "float": lambda pick: pick([0.5, -1.25, 3e9, 7, np.nan]).astype(float),
    "int": lambda pick: pick([1, 2, 5]).astype(int),
    "Int64": lambda pick: pd.array(pick([1, 2, 9, None]), dtype="Int64"),
    "Float64": lambda pick: pd.array(pick([0.1, 2, 9, None]), dtype="Float64"),
    "object": lambda pick: pd.Series(pick([*WORDS, np.nan, pd.NA, pd.NaT]), dtype=object),
    "string": lambda pick: pd.array(pick(WORDS), dtype="string"),
    "category": lambda pick: pd.Categorical(pick(WORDS)),
    "numbered": lambda pick: pd.Categorical(pick([1, 2, 3, None]).tolist()),
    "bool": lambda pick: pick([True, False]).astype(bool),
    "boolean": lambda pick: pd.array(pick([True, False, None]), dtype="boolean"),
    "spelt": lambda pick: pick(["1.5", "$3", "25%", "−2", "?"]),
    "date": lambda pick: pd.to_datetime(pick(["2020-01-01", "2021-06-30", None])),
    "wait": lambda pick: pd.to_timedelta(pick([1, 2]).astype(int), unit="D"),
    "sparse": lambda pick: pick([1, 2, *[None] * 4]).astype(float),
    "id": lambda pick: np.arange(len(pick([0]))) + 1,
    "name": lambda pick: [f"person {row}" for row in range(len(pick([0])))],
}


def random_table(names, rows, seed):
    random = np.random.default_rng(seed)

    def pick(values):
        return random.choice(np.array(values, dtype=object), rows)

    columns = {name: COLUMNS[name](pick) for name in names}
    labels = ["no", "yes", *pick(["no", "yes"] * 4 + [None])[2:]]
    return pd.DataFrame(columns | {"town": pick(["Oslo", "Lima", "Pune"])}), pd.Series(labels, name="label")


@pytest.fixture
def people():
    table = {"age": [20, None, 40, 50, 60, 70], "town": ["Oslo", "Lima", None, "Lima", "Oslo", "Lima"]}
    return pd.DataFrame(table), pd.Series(["no", "yes", "no", "yes", "no", "no"], name="buys")


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(list(COLUMNS)), min_size=1, unique=True), st.integers(20, 40), st.integers(0, 99)
)
def test_a_dataframe_and_its_csv_give_the_same_run(names, rows, seed):
    (X, y), (X_test, y_test) = random_table(names, rows, seed), random_table(names, 12, seed + 100)
    reading = read_table(X.assign(label=y).to_csv(index=False), ReadOptions(label="label"))
    test = read_matching(X_test.assign(label=y_test).to_csv(index=False), reading.schema, need_labels=True)
    document = with_test(Document(reading.dataset, Settings(rounds=5)), test.points_with_gaps, test.targets)
    run = adaviz.boost(X, y, test=(X_test.iloc[:, ::-1], y_test), rounds=5)
    assert run.document.dataset.features == reading.dataset.features
    assert run.document.dataset.points.tolist() == document.dataset.points.tolist()
    assert run.rounds == train(document).rounds
    for new in (X_test, X_test.to_numpy()):
        assert (
            run.decision_function(new[y_test.notna()]).tolist()
            == run.scores_at(test.points, len(run.rounds)).tolist()
        )


def test_a_gap_gets_the_median_of_the_rows_that_are_trained_on(people):
    X, y = people
    run = adaviz.boost(X, y, test=(X.assign(age=[900, None] * 3), y), sample_weight=[1, 1, 0, 1, 2, 1])
    assert run.document.dataset.features == ("age", "town=Lima", "town=Oslo")
    assert run.X.tolist() == [[20, 0, 1], [55, 1, 0], [50, 1, 0], [60, 0, 1], [70, 1, 0]]
    assert run.document.dataset.points[5:, 0].tolist() == [900, 55] * 3
    assert run.weights(0) == pytest.approx(np.array([1, 1, 1, 2, 1]) / 6)


def test_rows_and_arrays_take_words_and_gaps_and_lose_no_column_of_numbers():
    run = adaviz.boost([[1, "red", None], [2.5, None, 4], [np.nan, "blue", 6]], [0, 1, 0])
    assert run.document.dataset.features == ("x1", "x2=blue", "x2=red", "x2=?", "x3")
    assert run.X.tolist() == [[1, 0, 1, 0, 5], [2.5, 0, 0, 1, 4], [1.75, 1, 0, 0, 6]]
    assert adaviz.boost(["red", "blue", "red"], [0, 1, 0]).predict(["blue", "RED"]).tolist() == [1, 0]
    counting = np.column_stack([np.arange(20), np.ones((20, 2)), [3] + [np.nan] * 19])
    assert adaviz.boost(counting, np.arange(20) > 9).X[5].tolist() == [5, 1, 1, 3]


def test_columns_that_are_encoded_already_stay_one_feature_each(people):
    X, y = pd.get_dummies(people[0]), people[1]
    run = adaviz.boost(X, y)
    assert run.document.dataset.features == tuple(X.columns)
    assert run.predict(X).tolist() == run.predict(X.to_numpy()).tolist() == y.tolist()


def test_whatever_is_left_out_or_unknown_is_told_at_the_callers_line(people):
    X, y = people
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        run = adaviz.boost(X.assign(id=range(6)), y.where(y.index != 4), sample_weight=[1, 2, 3, 4, 5, 6])
        scores = run.decision_function(pd.DataFrame({"age": [30], "town": ["Rome"]}))
    parts = "column “id”", "no label in y: row 4 of the training set", "column “town”, such as “Rome”"
    assert [part in str(each.message) for part, each in zip(parts, told, strict=True)] == [True] * 3
    assert {each.filename for each in told} == {__file__}
    assert run.weights(0) == pytest.approx(np.array([1, 2, 3, 4, 6]) / 16)
    assert scores == run.decision_function([[30, 0, 0, 0]])


def test_warnings_name_the_set_and_the_frames_own_index(people):
    X, y = (part.set_axis(range(90, 96)) for part in people)
    with pytest.warns(UserWarning, match="row") as told:
        adaviz.boost(X, y, test=(X.replace({"town": {"Oslo": "Rome"}}), [*y[:5], None]))
    new_words, unlabelled = (str(each.message) for each in told)
    assert new_words.startswith("In the test set") and new_words.endswith("rows 90 and 94.")
    assert unlabelled.endswith("row 95 of the test set.")


def test_the_label_left_in_x_is_warned_of(people):
    X, y = people
    for labels in (y.tolist(), y == "yes"):  # known by its values, and by its name
        with pytest.warns(UserWarning, match=r"seems to be the label.*X.drop\(columns='buys'\)"):
            adaviz.boost(X.assign(buys=y), labels)
    with pytest.warns(UserWarning, match=r"seems to be the label.*X.drop\('buys'\)"):
        adaviz.boost(pl.DataFrame({"age": [30, 50, 40, 60], "buys": [0, 1, 1, 0]}), [0, 1, 1, 0])


@pytest.mark.parametrize(("word", "keyword"), [("errors", "view"), ("vote", "phase")])
def test_a_name_in_place_of_a_pictures_round(people, word, keyword):
    with pytest.raises(ValueError, match=rf"Write picture\({keyword}='{word}'\)"):
        adaviz.boost(*people).picture(word)


def test_no_column_of_x_becomes_the_label_or_marks_a_test_set(tmp_path):
    X = pd.DataFrame({"y": [1, 2, 3, 4], "label": [0, 0, 1, 1], "part": ["train", "test"] * 2})
    run = adaviz.boost(X, ["Cat", "cat", "NA", "Cat"])
    assert run.document.dataset.features == ("y", "label", "part=test", "part=train")
    assert (run.y.tolist(), run.test_errors) == (["Cat", "cat", "NA", "Cat"], None)
    write_project(tmp_path / "kept.adaviz", first_picture(run.document))
    saved = read_project(tmp_path / "kept.adaviz")
    assert saved.document.dataset.origin == run.document.dataset.origin


def test_new_rows_are_matched_by_name_and_other_columns_are_not_read(people):
    X, y = people
    run = adaviz.boost(X, y)
    other = X.assign(tags=[[]] * 6, buys=y)[["tags", "town", "buys", "age"]].rename(columns={"age": "Age "})
    named_features = pd.DataFrame(run.X, columns=run.document.dataset.features)
    for rows in (other, X.to_numpy().tolist(), run.X, named_features):
        assert run.predict_proba(rows).tolist() == run.predict_proba(X).tolist()
    assert run.predict(X[:0]).tolist() == []


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (pd.DataFrame({"age": [1]}), "no column named 'town'"),
        (pd.DataFrame({"a": [1], "b": ["Oslo"]}), "no column named 'age'"),
        (pd.DataFrame({"town": ["Oslo"] * 2, "age": ["old", "young"]}), "Row 0, column “age” has “old”"),
        (pd.DataFrame({"town": ["Oslo"], "age": [np.inf]}), "column “age” has “inf”"),
        (pd.DataFrame({"town": [["Oslo"]], "age": [1]}), "“town” has cells of type list"),
        (pd.DataFrame({"town": ["Oslo"], "age": [np.inf]}, ["McKay"]), "Row “McKay”, column “age”"),
        ({"age": 20, "town": "Oslo"}, r"not a dict. Give pd.DataFrame\(\[X\]\)"),
        ([20, "Oslo"], "must have 2 columns.*a table of one row"),
    ],
)
def test_bad_rows_are_refused_by_their_column(people, rows, problem):
    with pytest.raises(ValueError, match=problem):
        adaviz.boost(*people).predict(rows)
    with pytest.raises(ValueError, match=f"The test set.*{problem}"):
        adaviz.boost(*people, test=(rows, ["no"] * len(rows)))


@pytest.mark.parametrize(
    ("X", "y", "keywords", "problem"),
    [
        (
            pd.DataFrame({"age": [1, 2, "inf", 4]}),
            [0, 1, 0, 1],
            {},
            "training set.*Row 2, column “age” has “inf”",
        ),
        (pd.DataFrame({"z": [1j, 2j]}), [0, 1], {}, "“z” has cells of type complex"),
        (pd.DataFrame({"who": [f"p{i}" for i in range(200)]}), [0, 1] * 100, {}, "“who” is free text"),
        (pd.DataFrame({"age": []}), [], {}, "no points"),
        ([[1, "a"], [2]], [0, 1], {}, "differ in length"),
        (pd.DataFrame({"a": [1, 2], "b": [0, 1]}), "b", {}, r"df.drop\(columns='b'\), df\['b'\]"),
        ({"a": [1, 2]}, [0, 1], {}, r"not a dict.*pd.DataFrame\(X\)"),
        ([1, 2], pd.Series([1, "x"], [7, 8]), {"algorithm": "gradient"}, "Row 8 of y is “x”"),
        ([1, 2], [0, 1], {"test": ([1], pd.Series([5], ["Al"]))}, "test set.*Row “Al” of y is “5”"),
        ([1, 2], [None, None], {}, "No row has a label"),
        ([1, 2], [0, np.inf], {}, "Row 2 of y"),
        ([1, 2], [None, 1], {"sample_weight": [1, 0]}, "no points"),
        (["a", "b"], [None, 1], {"sample_weight": [1, 0]}, "no points"),
        ([1, 2, 3], [None, 1, "many"], {"algorithm": "gradient"}, "Row 3 of y is “many”"),
        ([1, 2], [0, 1], {"test": [[1], [2], [3]]}, "a pair"),
        ([1, 2], [0, 1], {"test": ([1, 2], [0])}, "test set.*each of the 2 rows"),
        ([1, 2], [0, 1], {"test": ([1, 2], [1, -1])}, "Row 2 of y is “-1”, but the training classes are “0”"),
    ],
)
@pytest.mark.filterwarnings("ignore:Left out")
def test_bad_training_data_is_refused_with_its_place(X, y, keywords, problem):
    with pytest.raises(ValueError, match=problem):
        adaviz.boost(X, y, **keywords)


def test_a_test_set_is_measured_and_never_trained_on():
    random = np.random.default_rng(0)
    X, X_test = random.normal(size=(2, 50, 3))
    y, y_test = X.sum(axis=1), X_test.sum(axis=1)
    run = adaviz.boost(X, y > 0, test=(X_test, (y_test > 0).astype(int)), rounds=6)
    assert run.alphas.tolist() == adaviz.boost(X, y > 0, rounds=6).alphas.tolist()
    assert run.test_errors.tolist() == [np.mean(run.predict(X_test, t) != (y_test > 0)) for t in range(1, 7)]
    run = adaviz.boost(X, y, test=(X_test, y_test), algorithm="gradient")
    assert run.test_errors[-1] == pytest.approx(np.mean((run.predict(X_test) - y_test) ** 2))
    assert adaviz.boost([1, 2], ["<5K", ">5K"], test=([1, 2], ["<5K.", ">5K."])).test_errors == [0]


def test_the_training_rows_give_the_same_run_and_are_copies(people):
    run = adaviz.boost(*people, rounds=4)
    assert adaviz.boost(run.X, run.y, rounds=4).rounds == run.rounds
    run.X[:], run.y[:] = 0, "no"
    assert run.predict(run.X).tolist() == run.y.tolist() == people[1].tolist()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_run_pickles(people, algorithm):
    X, y = people[0], people[1] == "yes"
    run = adaviz.boost(X, y * 1, algorithm=algorithm, rounds=3)
    back = pickle.loads(pickle.dumps(run))
    assert (type(back), back.weights(1).tolist()) == (type(run), run.weights(1).tolist())
    assert back.decision_function(X).tolist() == run.decision_function(X).tolist()


def test_numbers_do_not_load_the_reader_and_nothing_loads_pandas():
    code = """
import sys, adaviz
adaviz.boost([1, 2], ["a", "b"]).predict([3])
assert not {"adaviz.files", "subprocess", "cloudpickle"} & set(sys.modules)
adaviz.boost([[1, "a"], [None, "b"]], [0, 1])
assert "pandas" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
