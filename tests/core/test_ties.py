"""The tie rule in stumps and trees, against exact fractions, at any scale of weights."""

from fractions import Fraction
from itertools import pairwise, permutations

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_wine

import adaviz
from adaviz.core.learners import fitters
from adaviz.core.learners.learner import Problem, Task
from tests.core.trees import splits_of

TIE = Fraction(1, 10**12)


def weight(rows, label=None):
    return sum(w for _, y, w in rows if label is None or y == label)


def mean(rows):
    return sum(w * y for _, y, w in rows) / weight(rows)


def cost(rows, criterion):
    if criterion == "squared":
        return sum(w * y * y for _, y, w in rows) - weight(rows) * mean(rows) ** 2
    return weight(rows) - sum(weight(rows, k) ** 2 for k in {y for _, y, _ in rows}) / weight(rows)


def exact_tree(rows, depth, criterion, classes, spread):
    """A leaf's output, or (feature, threshold, below, above). A row is (x, y, w)."""
    whole = weight(rows)
    if criterion == "squared":
        slack = TIE * spread * whole * Fraction(float(cost(rows, criterion) / whole) ** 0.5)
        leaf, mixed = mean(rows), cost(rows, criterion) > slack
    else:
        slack, heaviest = TIE * whole, max(weight(rows, k) for k in range(classes))
        leaf = next(k for k in range(classes) if weight(rows, k) >= heaviest - slack)
        mixed = whole - heaviest > slack
    splits = []
    for feature in range(len(rows[0][0]) if depth and mixed else 0):
        for low, high in pairwise(sorted({x[feature] for x, _, _ in rows})):
            sides = [[row for row in rows if (row[0][feature] > low) == above] for above in (False, True)]
            if criterion == "error":
                below, above = ([weight(side, k) for k in range(classes)] for side in sides)
                after = whole - max(below[a] + above[b] for a, b in permutations(range(classes), 2))
            else:
                after = sum(cost(side, criterion) for side in sides)
            splits.append((after, feature, (low + high) / 2, sides))
    if not splits:
        return leaf
    least = min(after for after, *_ in splits)
    _, feature, threshold, sides = next(split for split in splits if split[0] <= least + slack)
    below, above = (exact_tree(side, depth - 1, criterion, classes, spread) for side in sides)
    if not isinstance(below, tuple) and not isinstance(above, tuple) and abs(below - above) <= TIE * spread:
        return below
    return feature, threshold, below, above


def assert_same(tree, node, exact):
    if isinstance(exact, tuple):
        assert node[:2] == exact[:2]
        assert_same(tree, node.below, exact[2])
        assert_same(tree, node.above, exact[3])
    else:
        assert tree.outputs[node] == approx(float(exact), abs=1e-11)


def fit(fitter, points, targets, weights, classes, depth, criterion, confidence=None, grid=None):
    problem = Problem(
        points=points,
        features=tuple(range(points.shape[1])),
        classes=classes,
        depth=depth,
        criterion=criterion,
        grid=grid,
        confidence=confidence,
    )
    return fitter(problem).fit(Task(targets, weights))


def disturbed(random, points, targets, weights):
    """As another table or processor might give them: shuffled, and the weights off in the last bit."""
    order = random.permutation(len(points))
    return points[order], targets[order], weights[order] * (1 + random.integers(-1, 2, len(order)) * 2.0**-52)


@pytest.mark.parametrize(
    ("criterion", "classes"), [("gini", 2), ("gini", 3), ("error", 2), ("error", 4), ("squared", 0)]
)
@pytest.mark.parametrize("step", [1.0, 1e-5, 1e-17, 1e-90])
def test_trees_follow_the_tie_rule(criterion, classes, step):
    for seed in range(12):
        random = np.random.default_rng(seed)
        points = random.integers(0, 4, (18, 3)).astype(float)
        points[:, 2] = -points[:, seed % 2]  # the same splits, added up from the other end
        targets = random.integers(0, classes or 3, 18)
        # Whole regions are light, or single points; some have no weight at all.
        weights = random.choice([0, 1, 1, 1, 2, 3], 18) * step ** (
            points[:, 0] if seed % 3 else random.integers(0, 4, 18)
        )
        weights /= weights.sum()
        rows = [
            (x, y, Fraction(w))
            for x, y, w in zip(points.tolist(), targets.tolist(), weights, strict=True)
            if w
        ]
        spread = max(abs(y - mean(rows)) for y in targets.tolist()) if criterion == "squared" else 0
        exact = exact_tree(rows, 3, criterion, classes, spread)
        for _ in range(3):
            table = disturbed(random, points, targets if classes else targets.astype(float), weights)
            tree = fit(fitters.TreeFitter, *table, classes, 3, criterion)
            assert_same(tree, tree.root, exact)


@pytest.mark.parametrize("criterion", ["gini", "squared"])
def test_a_balanced_leaf_says_exactly_zero(criterion):
    """Otherwise rounding would decide which of its points count as mistakes."""
    random = np.random.default_rng(0)
    points, labels = np.repeat([[0.0], [1.0]], 20, axis=0), np.array([0, 1] * 10 + [1] * 20)
    targets, classes = (labels, 2) if criterion == "gini" else (2.0 * labels - 1, 0)
    for _ in range(20):
        weights = random.random(20).repeat(2)
        table = disturbed(random, points, targets, weights / weights.sum())
        stump = fit(
            fitters.stump_fitter, *table, classes, 1, criterion, lambda a, b: np.log((b + 0.01) / (a + 0.01))
        )
        assert (stump.threshold, stump.below) == (0.5, 0.0)


@pytest.mark.parametrize("depth", [3, 5])
@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {"criterion": "error"},
        *({"algorithm": name} for name in ("real", "gentle", "logit", "r2", "gradient")),
    ],
    ids=str,
)
def test_the_order_of_the_rows_changes_no_tree(chosen, depth):
    points, labels = load_wine(return_X_y=True)
    if chosen.get("algorithm") in ("real", "gentle", "logit"):
        labels = labels == 1
    if chosen.get("algorithm") == "gradient":  # full steps soon leave residuals that are mostly rounding
        chosen = chosen | {"learning_rate": 0.3}
    order = np.random.default_rng(0).permutation(len(points))
    first, second = (
        adaviz.boost(points[rows], labels[rows], rounds=40, depth=depth, **chosen) for rows in (..., order)
    )
    assert [splits_of(past.learner) for past in first.rounds] == [
        splits_of(past.learner) for past in second.rounds
    ]


@pytest.mark.parametrize("count", [2, 50, 2999, 33_000])
@pytest.mark.parametrize("grid", [None, 7])
def test_the_two_class_search_agrees_with_the_general_one(count, grid):
    random = np.random.default_rng(count)
    smooth = random.normal(size=(4, count))
    few = [np.ones(count), *smooth.round()]
    for columns in (smooth, few, [*few, smooth[0].round(3), smooth[1]]):
        points = np.column_stack(columns)
        for signal in smooth:
            labels, weights = (signal + random.normal(size=count) > 0).astype(np.int8), random.random(count)
            table = points, labels, weights / weights.sum()
            two, general = (fit(fitters.stump_fitter, *table, k, 1, "error", grid=grid) for k in (2, 3))
            assert (
                two == general or 2 in general[2:]
            )  # a third class, with no points, may tie on an empty side
