"""Every number that an account prints, against the formulas of docs/algorithms.md worked out here."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from adaviz.core.algorithms.gentle import Gentle
from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.frame import Frame, Phase
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.explain.findings import of_phase
from adaviz.explain.phases import card_writer_of, explain_phase

NUMBER = re.compile(r"(?<![\w.])(\d[\d,]*(?:\.\d+)?(?:e−?\d+)?)(?:/(\d+))?(%)?")
# Numbers of the prose itself.
WORDING = re.compile(r"±[14]|gets 0|is 1 for|reached 0|as 0 or 1|is 1 or 0|class \d|[+−]1\b(?![.\d])")


def cases():
    for name, algorithm in ALGORITHMS.items():
        presets = (
            ["wave"]
            if algorithm.regression
            else ["toy", "moons", *["iris"] * bool(algorithm.for_more_classes)]
        )
        for preset in presets:
            for rate, weighted in ((1, False), (0.4, False), (1, True)):
                if rate != 1 and algorithm.independent:
                    continue
                yield pytest.param(name, preset, rate, weighted, id=f"{name}-{preset}-{rate}-{weighted}")


def printed(text):
    """Each number, and half a unit of its last place."""
    for digits, denominator, percent in NUMBER.findall(WORDING.sub("", text)):
        mantissa, _e, exponent = digits.replace(",", "").replace("−", "-").partition("e")
        scale = 10.0 ** int(exponent or 0) / (100 if percent else 1)
        places = len(mantissa.partition(".")[2]) or (1 if percent else 9)
        value = float(Fraction(mantissa) / int(denominator or 1)) * scale
        yield value, 0.51 * 10.0**-places * scale


def expected(name, run, t):
    """By phase: the numbers that it must print, and the others that it may."""
    dataset, rate, past = run.document.dataset, run.document.settings.learning_rate, run.rounds[t - 1]
    rows, K = dataset.training_rows, len(dataset.classes)
    X, targets, w, after = dataset.points[rows], dataset.targets[rows], run.weights(t - 1), run.weights(t)
    h, leaves = past.learner.predict(X), past.learner.leaves()
    fit = [
        len(leaves),
        *(number for leaf in leaves for number in np.ravel(leaf.output)),
        K,
        *(x for leaf in leaves for _f, *xs in leaf.bounds for x in xs),
    ]
    if K:
        said = h.argmax(axis=1) if h.ndim == 2 else h if name in ("discrete", "bagging", "forest") else h > 0
        wrong = said != targets
        error = w[wrong].sum()
        measure = [error, wrong.sum(), len(rows)], list(w[wrong]) if wrong.sum() <= 4 else []
    else:
        residuals = targets - (run.predict(X, t - 1) if name == "gradient" else 0)
        losses = np.abs(residuals - h) / np.abs(residuals - h).max()
        error = w @ losses if name == "r2" else w @ (residuals - h) ** 2 / (w @ residuals**2)
        measure = [error], [1 - error]
    odds = (1 - error) / error if error else np.inf
    if name == "discrete":
        alpha = rate * 0.5 * np.log(odds * (K - 1))
        Z = (1 - error + error * np.exp(2 * alpha)) * (1 if K > 2 else np.exp(-alpha))
        vote = [alpha, 2 * alpha], [error, 1 - error, odds, rate, K - 1]
        reweight = [(after / w)[wrong][0], (after / w)[~wrong][0], Z], []
    elif name == "r2":
        alpha = rate * np.log(odds)
        vote, reweight = ([alpha], []), ([(after / w).max(), (after / w).max() * np.exp(-alpha)], [])
    elif name == "gradient":
        alpha = rate
        fit.append(np.average(targets, weights=run.weights(0)))
        vote, reweight = ([alpha], []), ([w @ np.abs(residuals), w @ np.abs(residuals - alpha * h)], [])
    else:
        alpha = rate / 2 if name == "logit" else rate
        vote = [alpha], []
        margins = 2 * h[np.arange(len(h)), targets] if h.ndim == 2 else (2 * targets - 1) * h
        reweight = [after.max() if name == "logit" else w @ np.exp(-alpha * margins)], []
    if name == "gradient-logistic":
        own = [run.predict_proba(X, each)[np.arange(len(X)), targets] for each in (t - 1, t)]
        measure, reweight = ([-w @ np.log(p) for p in own], []), ([w @ (1 - p) for p in own], [])

    def loss(t, which):
        scores, truth = run.decision_function(dataset.points[which], t), dataset.targets[which]
        if not K:
            return (scores - truth) ** 2
        if name in ("bagging", "forest"):  # a tie goes to the first class
            return (scores > 0 if K == 2 else scores.argmax(axis=1)) != truth
        if K == 2:
            return (2 * truth - 1) * scores <= 1e-9
        return (scores >= scores[np.arange(len(truth)), truth][:, None] - 1e-9).sum(axis=1) > 1

    summed = np.sum if K else np.mean
    held = [summed(loss(t, dataset.held_out)), dataset.held_out.sum()] if dataset.held_out.any() else []
    share = [held[0] / held[1]] if K and held else []
    combine = (
        [summed(loss(t, rows))],
        [alpha, len(rows), loss(t, rows).sum(), summed(loss(t - 1, rows)), *held, *share],
    )
    if name == "logit":
        own = [run.predict_proba(X, each)[np.arange(len(X)), targets] for each in (t - 1, t)]
        combine[0].extend(-run.weights(0) @ np.log(p) for p in own)
        fit.append((1 / own[0] > 4).sum())
    if name in ("bagging", "forest"):
        unseen = sum(
            np.eye(K)[each.learner.predict(X)] * (run.drawn(each.number) == 0)[:, None]
            for each in run.rounds[:t]
        )
        combine[0].append((unseen.argmax(axis=1) != targets)[unseen.any(axis=1)].mean())
        features = X.shape[1]
        drawn = [np.count_nonzero(run.drawn(t)), len(X), *[features, int(features**0.5)] * (name == "forest")]
        measure = measure[0][: 3 if error else 1], [(wrong & (run.drawn(t) == 0)).sum()]
        return {Phase.FIT: (drawn, fit), Phase.MEASURE: measure, Phase.COMBINE: combine}
    return dict(zip(Phase, [([], fit), measure, vote, reweight, combine], strict=True))


@pytest.mark.parametrize(("name", "preset", "rate", "weighted"), list(cases()))
def test_every_printed_number_is_the_runs(name, preset, rate, weighted):
    document = PRESETS[preset].document()
    weights = 1.0 + np.arange(len(document.dataset)) % 3 if weighted else None
    settings = Settings(algorithm=name, learning_rate=rate, rounds=6)
    run = train(replace(document, dataset=replace(document.dataset, weights=weights), settings=settings))
    for t in range(1, 5):
        for phase, (needed, allowed) in expected(name, run, t).items():
            told = explain_phase(Frame(run, t, phase), phase)
            events = set(told.events)
            if phase is Phase.COMBINE:  # test_findings.py checks these
                events -= set(of_phase(Frame(run, t, phase), phase))
            text = " ".join([told.sentence, *told.values, *events, told.aside, *told.details])
            numbers = list(printed(text))
            for value, slack in numbers:
                assert any(abs(value - abs(true)) <= slack for true in [*needed, *allowed]), (
                    t,
                    phase,
                    value,
                    text,
                )
            for true in needed:
                assert any(abs(value - abs(true)) <= slack for value, slack in numbers), (
                    t,
                    phase,
                    true,
                    text,
                )
            if told.wrong_weight:
                wrong = Frame(run, t).learner_mistakes[run.document.dataset.training_rows]
                assert told.wrong_weight[1] == pytest.approx(
                    run.weights(t - (phase < Phase.REWEIGHT))[wrong].sum()
                )


def test_an_algorithm_without_an_account_borrows_no_other(monkeypatch):
    monkeypatch.setitem(ALGORITHMS, "gentle", type("Novel", (Gentle,), {"__module__": "novel"}))
    run = train(replace(PRESETS["toy"].document(), settings=Settings(algorithm="gentle", rounds=2)))
    with pytest.raises(ModuleNotFoundError, match=r"explain\.algorithms\.novel"):
        card_writer_of(run)
