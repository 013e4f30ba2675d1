"""Stumps and trees against brute force and scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import adaviz
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.settings import Settings
from adaviz.core.training import train
from tests.core.reference import exact_samme
from tests.core.trees import depth_of, splits_of


def table(seed, count=400):
    """Continuous, tied, two-valued and constant features, exact in scikit-learn's float32."""
    random = np.random.default_rng(seed)
    a, b, c = random.normal(size=(3, count))
    points = np.column_stack([a, (8 * b).round(), c > 0, np.ones(count)]).astype(np.float32).astype(float)
    return points, a * b + c + 0.5 * random.normal(size=count), random.exponential(size=count) ** 2


def first_learner(points, targets, weights, **chosen):
    chosen = Settings(rounds=1, **chosen)
    dataset = Dataset.from_arrays(points, targets, regression=chosen.algorithm_type.regression)
    return train(Document(replace(dataset, weights=weights), chosen)).rounds[0].learner


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2), st.integers(0, 4)), min_size=4, max_size=16),
    st.sampled_from([None, None, 3, 10]),
)
def test_samme_agrees_with_exact_fractions(cells, grid):
    rows = [(float(a), float(b)) for a, b, _ in cells]
    labels = np.unique([label for *_, label in cells], return_inverse=True)[1].tolist()
    assume(max(labels) >= 2)
    run, history = adaviz.boost(rows, labels, rounds=4, grid=grid), exact_samme(rows, labels, 4, grid)
    assert [past.learner for past in run.rounds] == [stump for stump, _ in history]
    assert [past.error for past in run.rounds] == approx([float(error) for _, error in history])


@pytest.mark.parametrize("classes", [2, 3, 7])
@pytest.mark.parametrize("grid", [None, 10])
def test_each_stump_has_the_least_error(classes, grid):
    points, values, _ = table(classes, 150)
    labels = values.argsort().argsort() * classes // len(values)
    run = adaviz.boost(points, labels, rounds=12, grid=grid)
    for past in run.rounds:
        by_class = np.eye(classes)[labels] * run.weights(past.number - 1)[:, None]
        least = 1 - by_class.sum(axis=0).max() if grid is None else 1
        for feature, (thresholds, costs) in run.candidate_errors(past.number).items():
            below = (points[:, feature] <= thresholds[:, None]) @ by_class
            right = below[:, :, None] + (by_class.sum(axis=0) - below)[:, None, :] - np.eye(classes)
            assert costs == approx(1 - right.max(axis=(1, 2)))
            least = costs.min(initial=least)
        assert past.error == approx(least)


@pytest.mark.parametrize("depth", [1, 2, 3, 6])
@pytest.mark.parametrize("classes", [0, 2, 5])
@pytest.mark.parametrize("seed", range(3))
def test_trees_equal_scikit_learns(seed, classes, depth):
    points, targets, weights = table(seed)
    chosen = {"learner": "stump"} if depth == 1 else {"depth": depth}
    if classes:
        targets = targets.argsort().argsort() * classes // len(targets)
        ours, kind = (
            first_learner(points, targets, weights, criterion="gini", **chosen),
            DecisionTreeClassifier,
        )
    else:
        ours, kind = (
            first_learner(points, targets, weights, algorithm="gradient", start="learner", **chosen),
            DecisionTreeRegressor,
        )
    theirs = kind(max_depth=depth, random_state=0).fit(points, targets, sample_weight=weights)
    assert ours.predict(points) == approx(theirs.predict(points))
    if depth < 6:  # deeper, several features split a small node equally well
        unseen = table(seed + 10)[0]
        assert np.isclose(ours.predict(unseen), theirs.predict(unseen)).mean() > (
            0.9 if depth == 3 else 0.999
        )


@pytest.mark.parametrize(("algorithm", "scale"), [("real", 2), ("gentle", 4)])
def test_the_costs_on_show_are_the_impurities(algorithm, scale):
    points, values, _ = table(0, 80)
    run = adaviz.boost(points, values > 0, algorithm=algorithm, rounds=3)
    weights, candidates = run.weights(2), run.candidate_errors(3)
    for feature, (thresholds, costs) in candidates.items():
        sides = [
            (side @ (weights * (values > 0)), side @ weights)
            for below in [points[:, feature] <= thresholds[:, None]]
            for side in (below, ~below)
        ]
        assert costs == approx(scale * sum(positive * (1 - positive / whole) for positive, whole in sides))
    thresholds, costs = candidates[run.rounds[2].learner.feature]
    assert thresholds[costs.argmin()] == run.rounds[2].learner.threshold


@pytest.mark.parametrize("criterion", ["gini", "error"])
def test_depth_two_solves_xor(criterion):
    run = adaviz.boost([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1], depth=2, criterion=criterion)
    assert (run.stop, len(run.rounds), depth_of(run.rounds[0].learner)) == ("perfect-learner", 1, 2)


def test_a_tree_by_error_starts_with_the_best_stump():
    points, values, weights = table(1)
    stump, tree = (
        first_learner(points, values > 0, weights, criterion="error", depth=depth) for depth in (None, 3)
    )
    assert splits_of(tree)[0] == ((), stump.feature, stump.threshold)


def test_leaves_tile_the_space_and_splits_lie_in_their_boxes():
    points, values, weights = table(2)
    tree = first_learner(points, values, weights, algorithm="r2", depth=5)
    covered = np.zeros(len(points))
    for bounds, output in tree.leaves():
        inside = np.all([(low < points[:, f]) & (points[:, f] <= high) for f, low, high in bounds], axis=0)
        assert set(tree.predict(points[inside])) == {output}
        covered += inside
    assert (covered == 1).all()
    assert len(splits_of(tree)) == len(tree.leaves()) - 1
    for bounds, feature, threshold in splits_of(tree):
        assert all(low < threshold < high for f, low, high in bounds if f == feature)


def test_an_offset_or_an_outlier_does_not_hide_the_structure():
    points = np.arange(40.0)
    targets = 1e9 + (points > 19) / 8
    targets[0] = 1e9 + 1e6
    found = first_learner(points, targets, None, algorithm="gradient", start="learner", depth=2)
    assert [threshold for *_, threshold in splits_of(found)] == [0.5, 19.5]
    assert found.predict(points[:, None]) == approx(targets, rel=1e-14)


@pytest.mark.parametrize("seed", range(10))
def test_rounding_beside_a_light_point_does_not_split_a_pure_node(seed):
    points, weights = np.arange(100.0), np.random.default_rng(seed).random(100)
    weights[[0, -1]] = 1e-9
    found = first_learner(points, points > 30, weights, algorithm="real", depth=3)
    assert splits_of(found) == [((), 0, 30.5)]


def test_a_tree_refuses_points_that_lack_its_features():
    points, values, weights = table(0)
    tree = first_learner(points, values, weights, algorithm="r2", depth=3)
    with pytest.raises(IndexError, match="fewer features"):
        tree.predict(points[:, :1])
