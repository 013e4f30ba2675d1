"""How often Evaluate's verdicts are right, by simulation: python -m tests.benchmarks.evaluation_verdicts [TRIALS]"""

import sys
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Recipe
from adaviz.core.evaluation.evaluation import evaluate
from adaviz.core.evaluation.splits import Splits
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings

ROUNDS = 50
TRUTH_SAMPLES = 200  # each tested on 2,000 new points


def rates(*values, **settings):
    return [Settings(ROUNDS, value, **settings) for value in values]


def seeds(count, trial):
    """They differ only by luck, so no lead among them is true."""
    return [
        Settings(
            ROUNDS, subsample=0.5, algorithm="gradient-logistic", learner="stump", seed=trial * count + n
        )
        for n in range(count)
    ]


def depths():
    return [Settings(ROUNDS), Settings(ROUNDS, learner="tree", depth=2)]


def noise(seed, share=0.5, regression=False):
    random = np.random.default_rng([seed, 99])
    X = random.normal(size=(60, 5))
    if regression:
        return Document(Dataset.from_arrays(X, random.normal(size=60), regression=True), Settings(seed=seed))
    y = random.random(60) < share
    y[:2] = True, False
    return Document(Dataset.from_arrays(X, y.astype(int)), Settings(seed=seed))


def preset(name, seed, flipped=0.0, as_table=False):
    document = PRESETS[name].document(Recipe(flipped=flipped, seed=seed))
    if as_table:
        return Document(document.dataset, Settings(seed=seed))
    return document


def evaluated(document, variants, *plan):
    *_earlier, last = evaluate(Splits.of(document, *plan), variants)
    return last


def true_errors(name, flipped, variants, as_table):
    """By variant and round, over many samples of the size that a split trains on."""
    recipe = Recipe(count=96 if as_table else 120, flipped=flipped, seed=10**6)
    return np.mean(evaluated(PRESETS[name].document(recipe), variants, TRUTH_SAMPLES).errors, axis=0)


class Figures(NamedTuple):
    least: float
    estimate: float
    truth: float
    beats_guessing: float
    false_lead: float
    true_lead: float


def figures(evaluations, truth):
    """A lead is false unless the winner's true error is below the other's, each at its chosen round."""
    rows = []
    for each in evaluations:
        errors = [truth[index, curve.chosen_round - 1] for index, curve in enumerate(each.curves)]
        right = [errors[each.best] < errors[index] for index in each.clearly_beaten]
        least = each.curves[each.best].least
        rows.append(
            (least, each.estimate, errors[each.best], each.beats_guessing, not all(right), any(right))
        )
    return Figures(*np.mean(rows, axis=0))


def on_noise(trials, variants, truth=0.5, **kind):
    evaluations = (evaluated(noise(seed, **kind), variants) for seed in range(trials))
    return figures(evaluations, np.full((len(variants), ROUNDS), truth))


def on_equals(trials, count, as_table):
    evaluations = (evaluated(preset("moons", n, 0.1, as_table), seeds(count, n)) for n in range(trials))
    return figures(evaluations, np.full((count, ROUNDS), np.nan))


def on_preset(trials, name, flipped, variants, as_table):
    evaluations = (evaluated(preset(name, seed, flipped, as_table), variants) for seed in range(trials))
    return figures(evaluations, true_errors(name, flipped, variants, as_table))


def cases(trials):
    usual = rates(0.1, 0.3, 1)
    balanced = [replace(each, balance=True) for each in usual]
    yield "Noise, 3 rates", lambda: on_noise(trials, usual)
    yield "Noise, a fifth in one class, balanced", lambda: on_noise(trials, balanced, share=0.2)
    yield (
        "Noise, numbers",
        lambda: on_noise(trials, rates(0.1, 1, algorithm="gradient"), np.nan, regression=True),
    )
    yield "Moons, half flipped, 3 rates, preset", lambda: on_preset(trials, "moons", 0.5, usual, False)
    for as_table, source in ((False, "preset"), (True, "table")):
        yield f"2 equal models, {source}", lambda t=as_table: on_equals(trials, 2, t)
        yield f"Blobs, 3 rates, {source}", lambda t=as_table: on_preset(trials, "blobs", 0, usual, t)
        yield (
            f"Moons, 15% flipped, 3 rates, {source}",
            lambda t=as_table: on_preset(trials, "moons", 0.15, usual, t),
        )
        yield f"Rings, 3 rates, {source}", lambda t=as_table: on_preset(trials, "rings", 0, usual, t)
        yield f"XOR, 2 depths, {source}", lambda t=as_table: on_preset(trials, "xor", 0, depths(), t)


def main(trials=200):
    print("| Data | Least error | Estimate | Truth | Beats guessing | False lead | True lead |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for name, measure in cases(trials):
        cells = [f"{value:.1%}".replace("nan%", "") for value in measure()]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
