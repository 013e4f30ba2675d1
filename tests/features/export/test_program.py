"""The exported module is run, and must answer exactly as the run does."""

import ast
import io
import shutil
import subprocess
import sys
import tokenize
from dataclasses import replace
from enum import StrEnum
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

import adaviz
from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.dataset import Dataset, Origin
from adaviz.core.document import Document
from adaviz.core.learners.learner import Task
from adaviz.core.learners.stump import Stump
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings, adapted
from adaviz.core.training import train
from adaviz.explain.formula import formula_text
from adaviz.features.export import program as module
from adaviz.features.export.program import FIRST_LINE, program_source, require_exportable
from adaviz.files.tables import Schema, read_matching, read_table
from adaviz.language import LANGUAGES, set_language
from tests.core.test_combinations import COMBINATIONS, VALUES, dataset_of, name
from tests.core.trees import depth_of

TREES = [each for each in COMBINATIONS if each.tree_depth]
TABLE = "sky,heat,windy,size,play\n" + "\n".join(
    f"{sky},{heat},{windy},{size},{'yes' if (len(sky) + len(windy) + len(size) + i) % 3 else 'no'}"
    for sky in ("sunny", "light rain", "grey", "")
    for i, heat in enumerate((10, 15.5, 20, ""))
    for windy, size in (("TRUE", "M"), ("FALSE", "3"), ("FALSE", "no"), ("TRUE", "XL"), ("TRUE", "no"))
)


def source_of(run, t=None):
    return program_source(run, len(run.rounds) if t is None else t)


def loaded(source):
    names = {}
    exec(compile(source.encode(), "model.py", "exec"), names)  # as bytes, so a coding line would count
    return names


def assert_same(run, points, t=None):
    predict = loaded(source_of(run, t))["predict"]
    found, expected = [*map(predict, np.asarray(points).tolist())], run.predict(points, t).tolist()
    assert found == expected
    assert [*map(type, found)] == [*map(type, expected)]


def probes(run, random):
    """The data, and rows mixed from its values, each threshold and the floats on either side of that."""
    points = run.document.dataset.points
    values = [list(column) for column in points.T]
    for past in run.rounds:
        for bounds, _output in past.learner.leaves():
            for feature, *ends in bounds:
                values[feature] += [np.nextafter(end, to) for end in ends for to in (-1e308, end, 1e308)]
    mixed = [random.choice([value for value in column if np.isfinite(value)], 150) for column in values]
    return np.concatenate([points, np.column_stack(mixed)])


def table_run(**chosen):
    return train(
        Document(read_table(TABLE).dataset, Settings(**{"algorithm": "gentle", "depth": 4} | chosen))
    )


@pytest.mark.parametrize("chosen", TREES, ids=name)
def test_it_predicts_exactly_as_the_run(chosen):
    entry = chosen.algorithm_type
    for seed, awkward in enumerate(VALUES):
        random = np.random.default_rng(seed)
        points = np.column_stack(
            [random.choice(awkward, 40), random.normal(size=40), random.integers(3, size=40)]
        )
        classes = 0 if entry.regression else (2, 3, 7)[seed % 3] if entry.for_more_classes else 2
        targets = random.integers(classes, size=40) if classes else random.choice(VALUES[seed - 1], 40)
        document = Document(
            dataset_of(points, targets, classes),
            adapted(chosen, {"learning_rate": (2, 1, 0.3)[seed // 2], "rounds": 4}),
            columns=(0, 2) if seed == 4 else None,
        )
        run = train(document)
        rows = probes(run, random)
        assert_same(run, rows)
        assert_same(run, rows[:20], min(seed % 3, len(run.rounds)))


@pytest.mark.parametrize("algorithm", ["r2", "gradient"])
def test_a_regression_agrees_to_the_last_bit_over_many_rounds(algorithm):
    document = PRESETS["wave"].document()
    run = train(replace(document, settings=Settings(algorithm=algorithm, rounds=200, learning_rate=0.1)))
    assert len(run.rounds) > 50 and "finite(score" not in source_of(run)
    assert_same(run, probes(run, np.random.default_rng(0)))


def test_sums_that_overflow_stop_at_the_largest_float():
    targets = [1.7e308, -1.7e308, 1.7e308, 1.6e308, -1.7e308]
    run = adaviz.boost(range(5), targets, algorithm="gradient", learner="stump", learning_rate=2, rounds=9)
    assert np.abs([run.predict(range(5), t) for t in range(10)]).max() == sys.float_info.max
    for t in range(10):
        assert_same(run, np.arange(5.0)[:, None], t)


def test_votes_that_cancel_but_for_rounding_are_a_tie():
    run = train(replace(PRESETS["ten-points"].document(), own_stumps={1: Stump(0, 2.5, 0, 1)}))
    everywhere = [Stump(None, None, side, side) for side in (1, 1, 0)]
    rounds = (
        past._replace(learner=stump, alpha=alpha, reach=alpha)
        for past, stump, alpha in zip(run.rounds, everywhere, (0.1, 0.2, 0.3), strict=False)
    )
    tied = replace(run, rounds=tuple(rounds))
    assert run.alphas[0] < 0 < tied.decision_function([[0]])[0]
    assert loaded(source_of(tied))["predict"]([0]) == -1
    assert_same(tied, [[0]])
    assert_same(run, run.document.dataset.points)


def test_a_tree_may_be_deeper_than_python_nests_or_recurses():
    points = np.arange(2400.0)[:, None]
    run = train(
        Document(Dataset.from_arrays(points, np.arange(2400) % 2), Settings(algorithm="bagging", rounds=1))
    )
    tree = run.fitter.fit(Task(np.arange(2400) % 2, np.full(2400, 1 / 2400)))
    assert depth_of(tree) > 2000
    assert_same(replace(run, rounds=(run.rounds[0]._replace(learner=tree),)), points[::7])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_whatever_is_on_the_canvas_has_a_program_and_a_formula(algorithm):
    for classes, count in product(range(4), (0, 1, 6)):
        dataset = dataset_of(
            np.arange(2.0 * count).reshape(-1, 2), np.arange(count) % (classes or 9), classes
        )
        run = train(Document(dataset, Settings(algorithm=algorithm, rounds=3)))
        assert_same(run, [[0.0, 1.0], [9.0, 9.0]])
        assert formula_text(run, len(run.rounds)).startswith(("f(x) = ", "fₖ(x) = "))


def test_ten_thousand_rounds():
    run = train(replace(PRESETS["moons"].document(), settings=Settings(rounds=10_000)))
    assert len(run.rounds) == 10_000
    assert_same(run, np.random.default_rng(0).normal(size=(30, 2)))


@pytest.mark.parametrize(
    "labels",
    [(False, True), (-1, 1), (0.5, 2.0), ("no", "yes"), (1, "two", 3.5), (True, "x", "y"), (0, 1, 2**70)],
)
def test_labels_keep_their_types(labels):
    points = np.arange(len(labels) * 2.0)[:, None]
    run = adaviz.boost(points, np.array(labels, dtype=object).repeat(2))
    predict = loaded(source_of(run))["predict"]
    assert [repr(predict(row)) for row in points[::2]] == [*map(repr, labels)]


def test_a_label_that_prints_as_something_else_is_its_text():
    side = StrEnum("Side", ["left", "right"])
    run = adaviz.boost([0, 1], np.array([*side], dtype=object))
    assert loaded(source_of(run))["CLASSES"] == ["left", "right"]


def test_raw_rows_are_read_as_the_table_reader_reads_them():
    run = table_run()
    program, dataset = loaded(source_of(run)), run.document.dataset
    rows = [
        [sky, heat, windy, size]
        for sky in ("sunny", " Sunny ", "Light  Rain", "grey.", "", "?", "N/A", "snow", "none")
        for heat in ("12.5", "", "NaN")
        for windy, size in (("TRUE", "M"), ("true", "m"), ("False", "3.0"), ("", "No"), ("TRUE", "xl"))
    ]
    text = "\n".join(",".join(row) for row in [["sky", "heat", "windy", "size"], *rows])
    points = read_matching(text, Schema.of(dataset), need_labels=False).points
    assert [[*program["features"](row).values()] for row in rows] == points.tolist()
    assert [*map(program["predict"], rows)] == run.predict(points).tolist()
    assert_same(run, dataset.points)


def test_a_row_may_be_a_programs_own_values():
    features = loaded(source_of(table_run()))["features"]
    expected = features(["?", "", "TRUE", "3"])
    assert expected["heat"] == 15.5 and expected["sky=?"] == expected["windy=TRUE"] == expected["size=3"] == 1
    for gap in (None, float("nan"), pd.NA, np.float32("nan")):
        row = {"size": 3.0, "windy": True, "heat": gap, "sky": gap, "play": "ignored"}
        ordered = pd.Series(row)[["sky", "heat", "windy", "size"]]
        assert features(row) == features(ordered) == features(tuple(ordered)) == expected


def test_columns_of_one_word_are_told_from_their_features_by_the_word():
    origin = Origin(("a", "b", "y"), ("a", "b"), (("only",), ()), header=True)
    dataset = Dataset.from_arrays([[1, 0], [1, 1]], [0, 1], features=origin.features)
    features = loaded(source_of(train(Document(replace(dataset, origin=origin)))))["features"]
    assert features(["only", 7]) == features([1, 7]) == {"a=only": 1, "b": 7}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([1], "length is 1, but must be 2"),
        ([1, 2, 3], "length is 3, but must be 2"),
        ([1, "tall"], "'x2' must be a finite number, not 'tall'"),
        ([float("inf"), 1], "'x1' must be a finite number, not inf"),
        ([[1, 2], [3, 4]], r"'x1' must be a finite number, not \[1, 2\]"),
        ([10**400, 1], "'x1' must be a finite number"),
    ],
)
def test_a_bad_row_gets_a_clear_error(row, message):
    with pytest.raises(ValueError, match=message):
        loaded(source_of(train(PRESETS["toy"].document())))["predict"](row)


@pytest.mark.parametrize("columns", [["a", "b"], ["a", "b", "town", "day"]])
@pytest.mark.parametrize("nullable", [False, True])
def test_a_row_with_names_is_read_by_them(columns, nullable):
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "a": random.choice([1, 2, 3, np.nan], 60),
            "b": random.normal(size=60),
            "town": random.choice(["Oslo", "Lima", None], 60),
            "day": pd.to_datetime(random.choice(["2020-01-01", "2021-06-30", None], 60)),
        }
    )[columns]
    X = X.convert_dtypes() if nullable else X
    run = adaviz.boost(X, random.integers(2, size=60), rounds=20)
    program, mixed = loaded(source_of(run)), X.iloc[:, ::-1].assign(extra="unused")
    for rows in (
        [row for _label, row in mixed.iterrows()],
        mixed.to_dict("records"),
        mixed.itertuples(),
        [pd.Series(row.tolist()) for _label, row in X.iterrows()],
        pd.DataFrame(run.X, columns=run.document.dataset.features).iloc[:, ::-1].to_dict("records"),
    ):
        assert [[*program["features"](row).values()] for row in rows] == run.X.tolist()
    misnamed = X.rename(columns={"b": "c"}).iloc[0]
    for row in (misnamed, dict(misnamed)):
        with pytest.raises(ValueError, match="no value named 'b'"):
            program["predict"](row)


def test_the_error_gives_both_lengths_where_there_are_words():
    with pytest.raises(ValueError, match="length is 5, but must be 4 for the COLUMNS or 11 for the FEATURES"):
        loaded(source_of(table_run(rounds=1)))["predict"](["sunny", 1, True, "M", "yes"])


PIECES = ['"', "'", '"""', "'''", "\\", "\n", "\r", "\0", "#", "{x}", "\u202e", "\u2028", "\ud800", "\x0c"]
PIECES += ["# coding: utf-7\n", "import os", "def", "predict", "王", " ", "\\N{", "\U0001f600"]
NAMES = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=4).map("".join)


def named_run(columns, words, labels):
    origin = Origin((*columns, "y"), tuple(columns), ((), (), tuple(words)), header=True)
    random = np.random.default_rng(0)
    points = np.column_stack([random.normal(size=(30, 2)), np.eye(2)[random.integers(2, size=30)]])
    dataset = Dataset.from_arrays(points, random.integers(3, size=30), features=origin.features)
    named = replace(dataset, origin=origin, classes=tuple(labels), target_name=labels[0])
    return train(Document(named, Settings(depth=3, rounds=3)))


def code_of(source):
    """Every token but the strings and the layout of lists, so comments too."""
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return [
        each.string
        for each in tokens
        if each.type not in (tokenize.STRING, tokenize.NL) and each.string != ","
    ]


@settings(max_examples=60)
@given(
    st.lists(NAMES, min_size=3, max_size=3) | NAMES.map(lambda name: [name] * 3),
    st.lists(NAMES, min_size=2, max_size=2, unique=True),
    st.lists(NAMES, min_size=3, max_size=3, unique=True),
)
def test_names_stay_text(columns, words, labels):
    run, plain = named_run(columns, words, labels), named_run("abc", "de", "fgh")
    source, points = source_of(run), run.document.dataset.points
    assert code_of(source) == code_of(source_of(plain))
    assert source.replace("\n", "").isprintable()
    predict = loaded(source)["predict"]
    expected = [labels["fgh".index(label)] for label in plain.predict(points)]
    assert [*map(predict, points)] == expected
    assert [predict([a, b, words[int(second)]]) for a, b, _first, second in points] == expected


def every_kind():
    for algorithm, entry in ALGORITHMS.items():
        for preset in (
            ("wave",) if entry.regression else ("rare", "iris") if entry.for_more_classes else ("rare",)
        ):
            run = train(replace(PRESETS[preset].document(), settings=Settings(algorithm=algorithm, rounds=3)))
            yield from (source_of(run), source_of(run, 0))
    yield source_of(table_run(rounds=2))
    yield source_of(adaviz.boost(range(3), [1.7e308, -1.7e308, 0], algorithm="gradient"))
    yield source_of(adaviz.boost(range(6), np.array([True, False, "x"] * 2, dtype=object), depth=3))
    yield source_of(named_run(PIECES[:3], PIECES[3:5], PIECES[10:13]))


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_is_tidy_and_imports_only_math(tmp_path, language):
    set_language(language)
    for number, source in enumerate(every_kind()):
        imports = [
            node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        assert [*map(ast.unparse, imports)] == ["import math"]
        assert source.splitlines()[0] == FIRST_LINE
        (tmp_path / f"model{number}.py").write_text(source, "utf-8")
    if not (ruff := shutil.which("ruff", path=Path(sys.executable).parent)):
        pytest.skip("ruff is not installed")
    check = subprocess.run([ruff, "check", "--isolated", "--no-cache", tmp_path], capture_output=True)
    assert check.returncode == 0, check.stdout.decode()


def test_it_runs_in_a_python_with_nothing_installed(tmp_path):
    (tmp_path / "model.py").write_text(source_of(train(PRESETS["iris"].document())), "utf-8")
    command = [sys.executable, "-ES", "-c", "import model; print(model.predict([5.1, 3.5, 1.4, 0.2]))"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "setosa\n"


@pytest.mark.parametrize(
    ("learner", "said"),
    [("naive-bayes", "Naive Bayes"), ("linear-svm", "Linear SVM"), (DecisionTreeClassifier(), "Classifier")],
)
def test_other_learners_are_refused_by_name(learner, said):
    run = adaviz.boost(range(4), [0, 0, 1, 1], learner=learner)
    for refusing in (require_exportable, source_of):
        with pytest.raises(ValueError, match=f"Only stumps and trees .*{said}"):
            refusing(run)


@pytest.mark.parametrize("algorithm", ["discrete", "real", "gradient-logistic", "forest"])
def test_a_model_that_is_too_large_is_told_how_many_rounds_fit(monkeypatch, algorithm):
    run = train(
        replace(PRESETS["iris"].document(), settings=Settings(algorithm=algorithm, learner="tree", rounds=4))
    )
    trees = [tree for past in run.rounds[:3] for tree in getattr(past.learner, "trees", [past.learner])]
    monkeypatch.setattr(
        module, "MOST_ANSWERS", sum(np.size(leaf.output) for tree in trees for leaf in tree.leaves())
    )
    with pytest.raises(ValueError, match=r"too large .* at most 3 of its rounds"):
        require_exportable(run)
    assert_same(run, run.document.dataset.points, 3)
