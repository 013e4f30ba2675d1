"""The model as start + Σ fⱼ, against the definition worked out by brute force."""

import pickle
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier

import adaviz
from adaviz.core import effects as module
from adaviz.core.catalogue import algorithm_for
from adaviz.core.dataset import Dataset, Origin
from adaviz.core.document import Document
from adaviz.core.effects import is_sum
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Branch, TreePerClass
from adaviz.core.settings import Settings
from adaviz.core.training import Training, train
from tests.core.test_combinations import COMBINATIONS, VALUES, dataset_of, name

COLUMN_OF = [0, 1, 1, 1, 2, 3]
ORIGIN = Origin(("a", "word", "b", "c", "y"), ("a", "word", "b", "c"), ((), ("p", "q", "r"), (), ()), True)
SUMS = [each for each in COMBINATIONS if each.algorithm != "r2" and each.tree_depth]


def close(found, expected):
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-10)


def table(seed, classes, rows=40):
    """With words, a row of none of them, tied and missing values, held-out rows and, in odd seeds, weights."""
    random = np.random.default_rng(seed)
    a, word, c = random.normal(size=rows), random.integers(4, size=rows), random.normal(size=rows)
    points = np.column_stack([a, np.eye(4)[word, :3], random.integers(4, size=rows), c])
    y = a + (word == 1) - (word == 2) + a * c + random.normal(size=rows) / 2
    if classes:
        y = y.argsort().argsort() * classes // rows
    dataset = Dataset.from_arrays(points, y, features=ORIGIN.features, regression=not classes)
    points[random.random(rows) < 0.1, 5] = np.nan
    weights = random.uniform(0.2, 3, rows) if seed % 2 else None
    held_out = random.random(rows) < 0.2
    return replace(
        dataset, points=points, origin=ORIGIN, weights=weights, held_out=held_out
    ).with_gaps_filled()


def by_definition(run, t):
    """Sends the rows down each tree. A round's vote is read off the scores before and after it."""
    dataset = run.document.dataset
    X, w = dataset.points, ~dataset.held_out * (1.0 if dataset.weights is None else dataset.weights)
    start, parts = run.scores_at(X, 0)[0], np.zeros((4, *run.scores_at(X, 0).shape))

    def descend(node, rows, votes):
        if isinstance(node, Branch):
            above = X[:, node.feature] > node.threshold
            for child, side in (node.below, rows & ~above), (node.above, rows & above):
                if side.any():
                    own = np.average(votes[side], 0, w[side] if w[side].any() else None)
                    parts[COLUMN_OF[node.feature], side] += own - np.average(votes[rows], 0, w[rows])
                    descend(child, side, votes)

    for past in run.rounds[:t]:
        votes = run.scores_at(X, past.number) - run.scores_at(X, past.number - 1)
        start = start + np.average(votes, 0, w)
        trees = [(past.learner, votes)]
        if isinstance(past.learner, TreePerClass):
            trees = [(tree, votes * np.eye(votes.shape[1])[k]) for k, tree in enumerate(past.learner.trees)]
        for tree, own in trees:
            if not isinstance(tree, Stump):
                descend(tree.root, np.ones(len(X), bool), own)
            elif tree.feature is not None:
                descend(Branch(tree.feature, tree.threshold, 0, 1, 0), np.ones(len(X), bool), own)
    return start, parts


def check(run):
    effects, dataset = run.by_column, run.document.dataset
    rows, last = dataset.training_rows, len(run.rounds)
    weights = None if dataset.weights is None else dataset.weights[rows]
    largest = np.zeros(np.shape(effects.limit))
    for t in (*range(last, -1, -1), last):
        start, parts = by_definition(run, t)
        close(effects.start(t), start)
        close(effects.parts(dataset.points, t), parts)
        close(start + parts.sum(axis=0), run.scores(t))
        close(np.average(parts[:, rows], 1, weights), np.zeros_like(parts[:, 0]))
        close(effects.dots(t), parts[:, rows])
        sizes = np.average(np.abs(parts[:, rows]), 1, weights)
        close(effects.sizes(t), sizes)
        largest = np.maximum(largest, np.abs(parts[:, rows]).max(axis=(0, 1)))
        for j, column in enumerate(effects.columns if effects.has_steps else ()):
            function = effects.function(j, t)
            assert (np.diff(function.thresholds) > 0).all()
            close(function.at(column.values(dataset.points)), parts[j])
    assert sorted(effects.order) == [0, 1, 2, 3]
    assert (np.diff(sizes.reshape(4, -1).sum(axis=1)[effects.order]) <= 1e-10).all()
    if run.document.settings.grid:  # a cell of the grid may have no row
        assert (effects.limit >= largest - 1e-10).all()
    else:
        close(effects.limit, largest)


@pytest.mark.parametrize("settings", SUMS, ids=name)
def test_every_sum_follows_the_definition(settings):
    checked = 0
    for seed, classes in enumerate((0, 2, 3), SUMS.index(settings)):
        dataset = table(seed, classes)
        if algorithm_for(settings.algorithm, dataset):
            check(train(Document(dataset, replace(settings, rounds=3))))
            checked += 1
    assert checked


def test_own_stumps_constant_reversed_and_outside_the_data():
    own = {
        1: Stump(None, None, 1, 1),
        2: Stump(0, 0.0, 1, 0),
        3: Stump(4, -50.0, 0, 1),
        4: Stump(0, 0.0, 0, 1),
    }
    run = train(Document(table(1, 2), Settings(rounds=14), own_stumps=own))
    assert run.alphas[1] < 0
    check(run)


@pytest.mark.parametrize("depth", [None, 3])
def test_columns_that_were_not_trained_on_have_no_part(depth):
    run = train(Document(table(2, 2), Settings(rounds=20, depth=depth), columns=(2, 5)))
    check(run)
    assert sorted(run.by_column.order[:2]) == [1, 3]
    assert not run.by_column.dots(20)[[0, 2]].any()


def test_trees_agree_with_saabas_on_scikit_learns():
    random = np.random.default_rng(0)
    X = random.normal(size=(400, 3)).astype(np.float32).astype(float)
    y = X[:, 0] * X[:, 1] + np.sin(2 * X[:, 2]) + X[:, 0]
    theirs = GradientBoostingRegressor(n_estimators=4, max_depth=2, learning_rate=0.5, random_state=0).fit(
        X, y
    )
    expected = np.zeros((3, len(X)))
    for (estimator,), (i, x) in product(theirs.estimators_, enumerate(X)):
        tree, node = estimator.tree_, 0
        while tree.children_left[node] >= 0:
            j = tree.feature[node]
            child = (tree.children_left if x[j] <= tree.threshold[node] else tree.children_right)[node]
            expected[j, i] += 0.5 * (tree.value[child, 0, 0] - tree.value[node, 0, 0])
            node = child
    start, parts = adaviz.boost(X, y, algorithm="gradient", rounds=4, depth=2, learning_rate=0.5).effects(X)
    close(start, y.mean())
    close(np.array(list(parts.values())), expected)


@pytest.mark.parametrize("depth", [None, 3])
@pytest.mark.parametrize("classes", [2, 3])
def test_many_rows_at_once_get_the_parts_of_a_few_at_a_time(depth, classes):
    effects = train(Document(table(4, classes), Settings(rounds=12, depth=depth))).by_column
    points = table(5, classes).points
    close(effects.parts(np.tile(points, (900, 1)), 12)[:, -len(points) :], effects.parts(points, 12))


@pytest.mark.parametrize("depth", [None, 3])
def test_a_weight_of_two_is_the_row_twice(depth):
    dataset = table(6, 2)
    X, y, counts = dataset.points, dataset.targets, np.arange(len(dataset)) % 3 + 1
    weighted = adaviz.boost(X, y, rounds=5, depth=depth, sample_weight=counts).effects(X)
    repeated = adaviz.boost(X.repeat(counts, 0), y.repeat(counts), rounds=5, depth=depth).effects(X)
    close(weighted[0], repeated[0])
    close(list(weighted[1].values()), list(repeated[1].values()))


def test_dots_are_a_fixed_sample_and_the_same_by_any_route(monkeypatch):
    monkeypatch.setattr(module, "MOST_DOTS", 10)
    dataset = table(8, 3)
    effects = train(Document(dataset, Settings(rounds=30, depth=2))).by_column
    assert len(effects.dot_rows) == 10
    assert not dataset.held_out[effects.dot_rows].any()
    for t in np.random.default_rng(0).integers(33, size=40).tolist():
        assert (effects.dots(t) == effects.parts(dataset.points[effects.dot_rows], t)).all()
        assert (np.abs(effects.dots(t)) <= effects.limit).all()


def test_a_round_changes_only_its_own_columns_function():
    run = train(Document(table(2, 2), Settings(rounds=20)))
    effects = run.by_column
    for past in run.rounds:
        same = [effects.function(j, past.number - 1) is effects.function(j, past.number) for j in range(4)]
        feature = past.learner.feature
        assert same == [feature is None or j != COLUMN_OF[feature] for j in range(4)]


@pytest.mark.parametrize("depth", [None, 2])
def test_runs_in_progress_moved_pickled_or_empty(depth):
    settings = Settings(rounds=4, depth=depth)
    training = Training(Document(table(3, 2), settings))
    for _ in range(3):
        check(training.snapshot())
        training.step()
    run = training.snapshot()
    assert run.at_threshold(0.5).by_column is run.by_column
    check(pickle.loads(pickle.dumps(run)))
    empty = train(Document(Dataset.empty(), settings)).by_column
    assert (empty.start(0), empty.limit, empty.order.tolist()) == (0, 0, [0, 1])


@pytest.mark.parametrize("depth", [None, 3])
@pytest.mark.parametrize("values", VALUES)
def test_extreme_values_give_finite_parts(values, depth):
    random = np.random.default_rng(0)
    points = random.choice(values, (30, 2))
    targets = random.choice([*values, *np.negative(values)], 30)
    settings = Settings(
        algorithm="gradient", rounds=20, learner="tree" if depth else "stump", learning_rate=1.5
    )
    effects = train(Document(dataset_of(points, targets, 0), settings)).by_column
    for numbers in effects.start(20), effects.parts(points, 20), effects.limit, effects.sizes(20):
        assert np.isfinite(numbers).all()


@pytest.mark.parametrize("classes", [2, 3])
def test_the_library_takes_what_predict_takes(classes):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"age": random.normal(size=60), "town": random.choice(["Ayr", "Ely", "Rye"], 60)})
    y = (frame.age + (frame.town == "Ely")).rank() * classes // 61
    run = adaviz.boost(frame, y, rounds=10)
    new = frame[["town", "age"]].head(5).assign(age=[np.nan, 1, 2, 3, -9])
    for X, t in product((new, run.X), (None, 0, 3)):
        start, parts = run.effects(X, t)
        assert list(parts) == ["age", "town"]
        assert isinstance(start, float if classes == 2 else np.ndarray)
        close(start + sum(parts.values()), run.decision_function(X, t))
    with pytest.raises(ValueError, match="from 0 to 10"):
        run.effects(frame, 11)
    with pytest.raises(ValueError, match="town"):
        run.effects(frame[["age"]])


@pytest.mark.parametrize(
    ("options", "way_on"),
    [
        ({"algorithm": "r2"}, 'algorithm="gradient"'),
        ({"learner": "naive-bayes"}, 'learner="stump"'),
        ({"learner": "linear-svm"}, 'learner="stump"'),
        ({"learner": DecisionTreeClassifier(max_depth=1)}, 'learner="stump"'),
    ],
)
def test_what_is_no_sum_is_refused(options, way_on):
    dataset = table(0, 2)
    run = adaviz.boost(dataset.points, dataset.targets, rounds=2, **options)
    assert not is_sum(run.document)
    with pytest.raises(ValueError, match=way_on):
        run.effects(dataset.points)
