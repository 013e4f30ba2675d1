"""What Evaluate concludes, against independent sums and a small seeded simulation."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import balanced_accuracy_score

from adaviz.cli.evaluate import evaluation_json
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.choosing import good_rounds, out_of_bag_losses
from adaviz.core.evaluation.splits import MAX_GROUPS, Groups
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.explain.numbers import percent
from adaviz.explain.verdict import verdict, verdict_parts
from tests.benchmarks.evaluation_verdicts import depths, evaluated, noise, on_equals, on_noise, preset, rates


def test_on_noise_it_expects_half_wrong_and_finds_no_lead():
    found = on_noise(40, rates(0.1, 0.3, 1))
    assert found.least < 0.43 and found.estimate == pytest.approx(0.5, abs=0.04)
    assert found.beats_guessing <= 0.05 and found.false_lead <= 0.05


@pytest.mark.parametrize("as_table", [False, True])
def test_equal_models_seldom_have_a_clear_lead_and_a_better_one_does(as_table):
    found = on_equals(20, 2, as_table)
    assert found.beats_guessing > 0.8 and found.false_lead <= 0.05
    for seed in range(3):
        evaluation = evaluated(preset("xor", seed, as_table=as_table), depths())
        assert (evaluation.best, evaluation.clearly_beaten) == (1, [0])


def test_in_regression_the_guess_is_the_mean():
    document = noise(0, regression=True)
    evaluation = evaluated(document, rates(0.1, 1, algorithm="gradient"), 5, 2)
    assert evaluation.baseline == pytest.approx(document.dataset.targets.var())
    assert verdict(evaluation, "learning_rate").startswith("Nothing beats guessing")
    assert evaluated(preset("wave", 0), rates(1, algorithm="gradient")).beats_guessing


@pytest.mark.parametrize("rare", [3, 40])
def test_balanced_error_agrees_with_scikit_learn(rare):
    y = np.repeat([0, 1, 2], [200, 61, rare])
    X = np.random.default_rng(0).normal(size=(len(y), 2)) + y[:, None]
    variants = [Settings(5), Settings(5, balance=True)]
    evaluation = evaluated(Document(Dataset.from_arrays(X, y)), variants)
    folds = evaluation.splits.fold_numbers(0)
    for settings, curve, losses in zip(variants, evaluation.curves, evaluation.losses, strict=True):
        answers = np.empty_like(y)
        for fold, (rows, test) in enumerate(evaluation.splits):
            answers[folds == fold] = train(Document(rows, settings)).predict(test.points)
        assert curve.mean[-1] == pytest.approx(1 - balanced_accuracy_score(y, answers))
        assert losses.sum(axis=0) == pytest.approx(curve.mean) and len(losses) <= MAX_GROUPS
    assert evaluation.baseline == pytest.approx(2 / 3)
    assert "balanced error" in verdict(evaluation, "balance")


def test_a_lucky_dip_is_not_among_the_good_rounds():
    errors = np.array([30, 11, 20, 12, 11, 12, 10, 10, 11, 12, 15, 10.0])
    assert good_rounds(errors, 1) == (5, 9)
    assert good_rounds(errors, 0) == (7, 8)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=30), st.integers(0, 3))
def test_good_rounds_surround_the_best_and_stay_near_it(errors, tolerance):
    first, last = good_rounds(np.array(errors, dtype=float), tolerance)
    assert first <= errors.index(min(errors)) + 1 <= last
    assert max(errors[first - 1], errors[last - 1]) <= min(errors) + tolerance
    assert max(errors[first - 1 : last]) <= min(errors) + 2 * tolerance


def test_a_group_is_scored_by_choices_made_without_it():
    losses = np.random.default_rng(0).random((3, 8, 6))
    groups = Groups(np.zeros(8, dtype=int), np.ones(8, dtype=int))
    counts, scores = groups.bootstrap_counts(0), [[] for _group in range(8)]
    for drawn in counts:
        totals = losses[:, np.repeat(np.arange(8), drawn.astype(int))].sum(axis=1)
        variant, t = np.unravel_index(totals.argmin(), totals.shape)
        for group in np.flatnonzero(drawn == 0):
            scores[group].append(losses[variant, group, t])
    assert out_of_bag_losses(losses, [0, 0, 0], counts).of_winner == pytest.approx([*map(np.mean, scores)])
    assert groups.standard_error(losses[0] / 8) == pytest.approx(stats.sem(losses[0]))


def test_identical_models_are_listed_as_a_sentence_does():
    variants = [replace(Settings(10), seed=seed) for seed in range(4)]
    evaluation = evaluated(preset("blobs", 0), variants)
    assert "seed=0, seed=1, seed=2 and seed=3 tie" in verdict(evaluation, "seed")
    figures = json.loads(json.dumps(evaluation_json(evaluation), allow_nan=False))
    assert figures["estimate"] < 0.2 and figures["baseline"] == 0.5 and figures["clear_lead_over"] == []


@pytest.mark.parametrize("document", [noise(0), preset("moons", 0, as_table=True)], ids=["noise", "moons"])
def test_the_error_to_expect_comes_with_the_reason_why_the_curve_goes_lower(document):
    evaluation = evaluated(document, rates(0.1, 0.3, 1))
    least = min(curve.mean.min() for curve in evaluation.curves)
    assert evaluation.estimate > least + 0.001
    (part,) = (each for each in verdict_parts(evaluation, "learning_rate") if "expect" in each)
    assert part.endswith(f"The least measured, {percent(least)}, is partly luck.")
