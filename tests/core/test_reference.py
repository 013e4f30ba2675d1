import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import adaviz
from tests.core.reference import exact_boost


@st.composite
def crowded_sets(draw):
    """Few distinct values, so that ties and duplicates are the rule."""
    row = st.tuples(*[st.integers(0, 3).map(float)] * draw(st.integers(1, 3)))
    pairs = draw(st.lists(st.tuples(row, st.sampled_from([-1, 1])), min_size=2, max_size=12))
    rows, labels = zip(*pairs, strict=True)
    assume(len(set(labels)) == 2)
    return rows, labels


@settings(max_examples=400)
@given(crowded_sets(), st.sampled_from([None, None, 1, 3, 10]))
def test_agrees_with_exact_fractions(data, grid):
    rows, labels = data
    history, stop = exact_boost(rows, labels, 6, grid)
    run = adaviz.boost(rows, labels, rounds=6, grid=grid)
    assert run.stop == stop
    for found, (stump, error, weights, mistakes) in zip(run.rounds, history, strict=True):
        feature, threshold, below, above = found.learner
        assert (feature, threshold, run.classes[below], run.classes[above]) == stump
        assert found.error == pytest.approx(float(error), abs=1e-13)
        assert run.weights(found.number - 1) == pytest.approx([float(w) for w in weights], abs=1e-13)
        assert found.train_error == mistakes / len(rows)


@given(crowded_sets(), st.randoms(use_true_random=False))
def test_row_order_changes_nothing(data, random):
    rows, labels = map(np.array, data)
    order = random.sample(range(len(rows)), len(rows))
    first, second = adaviz.boost(rows, labels, rounds=8), adaviz.boost(rows[order], labels[order], rounds=8)
    assert [r.learner for r in first.rounds] == [r.learner for r in second.rounds]


@given(crowded_sets(), st.sampled_from([0.3, 1.0, 1.7]))
def test_the_identities_of_the_theory(data, rate):
    rows, labels = map(np.array, data)
    run = adaviz.boost(rows, labels, rounds=10, learning_rate=rate)
    bound = 1.0
    for past in run.rounds:
        bound *= past.normaliser
        assert bound == pytest.approx(np.exp(-labels * run.decision_function(rows, past.number)).mean())
        assert past.train_error <= bound + 1e-12
        if rate == 1 and past.error > 0:
            wrong = past.learner.predict(rows) != (labels > 0)
            assert run.weights(past.number)[wrong].sum() == pytest.approx(0.5)


@pytest.mark.parametrize(("algorithm", "classes"), [("discrete", 2), ("discrete", 3), ("real", 2)])
def test_many_rows_are_scored_as_few_are(algorithm, classes):
    points = np.random.default_rng(0).normal(size=(40_000, 2))
    labels = (points[:200] ** 2).sum(axis=1).argsort().argsort() * classes // 200
    run = adaviz.boost(points[:200], labels, algorithm=algorithm, rounds=21)
    assert run.decision_function(points)[::400] == pytest.approx(run.decision_function(points[::400]))
