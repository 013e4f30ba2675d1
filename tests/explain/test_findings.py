"""Each finding is a claim. Here every kind is worked out again from `predict`, the scores and the weights."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import adaviz
from adaviz.cli import main
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.folds import cross_validated
from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.stump import Stump
from adaviz.core.presets import PRESETS, fresh_points
from adaviz.core.round import Stop
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.explain.findings import Kind, findings
from adaviz.explain.phases import explain_phase

approx = pytest.approx


def opened(preset, recipe=None, **settings):
    document = PRESETS[preset].document()
    document = PRESETS[preset].document(replace(document.recipe, **recipe or {}))
    document = replace(document, settings=Settings(**settings))
    return train(document, fresh=fresh_points(document))


def tied_run():
    """Its first two stumps have equal votes, which cancel at five of the eight points."""
    return adaviz.boost([-2, -1.7, -1.3, -0.9, -0.2, 0.6, 1.3, 1.3], [-1, 1, 1, 1, -1, -1, -1, 1], rounds=3)


def runs():
    for seed, preset in enumerate(("moons", "rare", "xor", "outlier")):
        for algorithm in ("discrete", "real", "gentle", "logit", "gradient-logistic", "bagging", "forest"):
            for flipped in (0, 0.15):
                recipe = {"seed": seed, "flipped": flipped, "count": 60, "held_out": 0.3 * (seed == 1)}
                yield opened(preset, recipe, algorithm=algorithm, rounds=20)
    for algorithm in ("discrete", "real", "gradient-logistic", "forest"):
        yield opened("iris", algorithm=algorithm, rounds=12)
    for algorithm in ("r2", "gradient"):
        yield opened("wave", {"noise": 0.5, "count": 60}, algorithm=algorithm, rounds=30, learning_rate=1)
    yield opened("blobs", {"flipped": 0.2}, depth=3, rounds=30)
    yield opened("xor", {"count": 2000}, rounds=12)
    yield opened("rare", balance=True, rounds=10)
    yield opened("moons", resample=True, learning_rate=0.5, rounds=10)
    yield opened(
        "wine", algorithm="gradient-logistic", learner="stump", learning_rate=2, subsample=0.3, rounds=12
    )
    yield opened(
        "iris", {"held_out": 0}, algorithm="gradient-logistic", learner="stump", learning_rate=2, rounds=12
    )
    yield tied_run()
    yield opened("iris", {"held_out": 0.02}, rounds=2)  # too few to tell from guessing
    wide = Dataset.from_arrays(np.tile(np.arange(200)[:, None], 200), np.arange(200) < 80)
    yield train(Document(wide, Settings(rounds=10_000)))  # it stops at once, but its folds might not
    yield adaviz.boost(range(6), [0, 0, 1, 1, 2, 2], algorithm="real", rounds=2)
    yield opened("xor4")
    yield opened("toy", rounds=20)
    yield opened("toy", target_error=0)
    yield adaviz.boost([1, 2], [0, 1])
    yield opened("wave", {"held_out": 0.25}, algorithm="r2")
    yield adaviz.boost([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1], algorithm="real", rounds=8)
    line = Dataset.from_arrays([1, 2, 3, 4], [0, 0, 1, 1])
    for stump in (Stump(0, 1.5, 1, 0), Stump(None, None, 1, 1)):
        yield train(Document(line, Settings(rounds=3), own_stumps={1: stump}))


class Measured:
    """A run as a user of the library could measure it."""

    def __init__(self, run):
        self.run, dataset = run, run.document.dataset
        self.rows = np.flatnonzero(~dataset.held_out)
        self.training = dataset.points[self.rows], dataset.targets[self.rows]
        self.test = dataset.points[dataset.held_out], dataset.targets[dataset.held_out]
        if run.sample.fresh:
            fresh = fresh_points(run.document)
            self.test = fresh.points, fresh.targets
        self.error = cache(self._error)

    def leads(self, t, tested=False):
        points, targets = self.test if tested else self.training
        scores = self.run.decision_function(points, t)
        if scores.ndim == 1:
            return scores * (2 * targets - 1)
        own = np.eye(scores.shape[1], dtype=bool)[targets]
        return scores[own] - np.where(own, -np.inf, scores).max(axis=1)

    def wrong(self, t, tested=False):
        points, targets = self.test if tested else self.training
        if self.run.algorithm.independent:
            return self.run.predict(points, t) != np.array(self.run.classes)[targets]
        return self.leads(t, tested) < 1e-10

    def misses(self, t, tested=False):
        points, targets = self.test if tested else self.training
        return np.abs(self.run.predict(points, t) - targets)

    def _error(self, t, tested=False):
        if self.run.classes:
            return self.wrong(t, tested).mean()
        return (self.misses(t, tested) ** 2).mean()

    def learner_wrong(self, t):
        points, targets = self.training
        return self.run.rounds[t - 1].learner.predict(points) != targets

    def epsilon(self, t, weights_after):
        return self.run.weights(weights_after)[self.learner_wrong(t)].sum()

    def loss(self, t):
        if self.run.algorithm.log_loss:
            return self.log_loss(self.run.decision_function(self.training[0], t))
        return np.exp(-self.leads(t)) @ self.run.weights(0)

    def log_loss(self, scores):
        if scores.ndim == 1:
            scores = np.column_stack([0 * scores, scores])
        own = scores[np.arange(len(scores)), self.training[1]]
        return (np.logaddexp.reduce(scores, axis=1) - own) @ self.run.weights(0)

    def first_clean(self):
        return next(t for t in range(1, len(self.run.rounds) + 1) if not self.error(t))


def says(found, *shares):
    """That the sentence has these percentages, in this order."""
    printed = [float(number) for number in re.findall(r"([\d.]+)%", found.text)]
    assert printed == approx([100 * share for share in shares], abs=0.1), found.text


def says_errors(m, found, *errors):
    if m.run.classes:
        says(found, *errors)
    else:
        assert "mean squared error" in found.text
        assert [float(number) for number in re.findall(r"\d+\.\d+", found.text)] == approx(errors, abs=1e-3)


def stopped(m, t, found):
    assert t == len(m.run.rounds)
    if "every training point right" in found.text:
        assert not m.learner_wrong(t).any() if m.run.algorithm.is_discrete else not m.error(t)
    elif "target error" in found.text:
        assert m.error(t) <= m.run.document.settings.target_error
    elif "No stump" not in found.text:
        longer = train(replace(m.run.document, settings=replace(m.run.document.settings, rounds=t + 1)))
        assert len(longer.rounds) == t and f"ound {t + 1} " in found.text
    else:
        assert f"No stump beats chance in round {t + 1}" in found.text
        (points, targets), weights = m.training, m.run.weights(t)
        for column in points.T:
            assert [weights[(column > cut) != targets].sum() for cut in column] == approx([0.5] * len(column))


def diverged(m, t, found):
    assert m.loss(t) > np.log(len(m.run.classes)) == found.figures["guessing"]


def own_stump_at_chance(m, t, found):
    assert m.epsilon(t, t - 1) == approx(0.5)
    assert m.run.weights(t) == approx(m.run.weights(t - 1))


def own_stump_below_chance(m, t, found):
    assert f"ε = {m.epsilon(t, t - 1):.4f}" in found.text
    assert m.epsilon(t, t - 1) > 0.5
    assert (m.wrong(t) == ~m.learner_wrong(t)).all()


def stalled(m, t, found):
    last = int(re.search(r"round (\d+)", found.text)[1])
    assert last < t
    assert m.error(len(m.run.rounds)) == approx(m.error(last), abs=1e-3 * m.error(1))
    assert ("no training error is left" in found.text) == (m.error(t) == 0)


def overfitting(m, t, found):
    best = int(re.search(r"in round (\d+)", found.text)[1])
    assert m.error(best, True) == approx(min(m.error(each, True) for each in range(1, t + 1)))
    assert m.error(t, True) > m.error(best, True) and m.error(t) <= m.error(best)
    says_errors(m, found, m.error(best, True), m.error(t, True))


def heavy_points(m, t, found):
    named = np.isin(m.rows, found.rows)
    weights = m.run.weights(t)
    assert weights[named].sum() > 0.5 and weights[named].min() >= weights[~named].max()
    assert found.text.startswith(f"{named.sum()} point")
    says(found, weights[named].sum(), m.run.weights(0)[named].sum())


def near_chance(m, t, found):
    count = int(re.search(r"last (\d+)", found.text)[1])
    chance = 1 - 1 / len(m.run.classes)
    assert all(0 < chance - m.epsilon(each, each - 1) < 0.05 for each in range(t - count + 1, t + 1))


def finished(m, t, found):
    assert t == m.run.document.settings.rounds
    says_errors(m, found, m.error(1), m.error(t))


def averaged(m, t, found):
    says(found, m.error(1, True), m.error(t, True))


def last_rule_at_half(m, t, found):
    assert m.epsilon(t - 1, t - 1) == approx(0.5)
    assert (m.learner_wrong(t) != m.learner_wrong(t - 1)).any()


def unseen_mistakes(m, t, found):
    assert f"never saw {(m.learner_wrong(t) & (m.run.drawn(t) == 0)).sum()}:" in found.text


def loss_rises(m, t, found):
    assert m.loss(t) > m.loss(t - 1)
    if "too far" in found.text:  # then a shorter step would have lowered it
        before, after = (m.run.decision_function(m.training[0], each) for each in (t - 1, t))
        shares = np.logspace(-150, -1, 150)  # a leaf with no curvature takes a vast step
        assert min(m.log_loss(before + share * (after - before)) for share in shares) < m.loss(t - 1)
    else:
        assert (m.run.drawn(t) == 0).any()


def half_the_weight(m, t, found):
    assert m.epsilon(t, t) == approx(0.5)


def tied_votes(m, t, found):
    scores = m.run.decision_function(m.training[0], t)
    lead = scores if scores.ndim == 1 else np.diff(np.sort(scores)[:, -2:]).ravel()
    tied = np.abs(lead) < 1e-10
    assert f"At {tied.sum()} training point" in found.text and m.wrong(t)[tied].all()
    assert ("F = 0" in found.text) == (scores.ndim == 1) and list(found.rows) == list(m.rows[tied])


def mistakes_rose(m, t, found):
    before, after = m.wrong(t - 1), m.wrong(t)
    numbers = re.findall(r"\d+(?:\.\d+)?(?:e−\d+)?", found.text)
    was, tipped, lead, mended = [*(float(number.replace("−", "-")) for number in numbers), 0][:4]
    assert (was, mended, tipped) == (before.sum(), (before & ~after).sum(), (after & ~before).sum())
    assert was < was - mended + tipped == after.sum()
    assert lead == approx(m.leads(t - 1)[after & ~before].max(), abs=0.0051)
    assert list(found.rows) == list(m.rows[after & ~before])


def mistakes_rose_loss_fell(m, t, found):
    mistakes_rose(m, t, found)
    assert m.loss(t) < m.loss(t - 1)


def squared_error_rose(m, t, found):
    assert m.error(t) > m.error(t - 1)
    says_errors(m, found, m.error(t - 1))
    change = m.misses(t) - m.misses(t - 1)
    assert f"away from {(change > 0).sum()} of the points, and towards {(change < 0).sum()}." in found.text


def outvoted(m, t, found):
    anywhere = np.random.default_rng(0).normal(size=(300, m.training[0].shape[1])) * 3
    assert (m.run.predict(anywhere, t) == m.run.predict(anywhere, t - 1)).all()


def goes_on_past_zero(m, t, found):
    assert not m.error(t)
    assert t < len(m.run.rounds) or m.first_clean() < t


def errors_past_zero(m, t, found):
    first = m.first_clean()
    assert f"in round {first}." in found.text and first < t and not m.error(t)
    return m.error(first, True), m.error(t, True)


def is_clear_change(m, t):
    """By a sign test on the points whose answer changed, loosely."""
    before, after = m.wrong(m.first_clean(), True), m.wrong(t, True)
    return abs(int(after.sum()) - int(before.sum())) > 2 * np.sqrt((before != after).sum())


def unclear_past_zero(m, t, found):
    then, now = errors_past_zero(m, t, found)
    changed = (m.wrong(m.first_clean(), True) != m.wrong(t, True)).sum()
    assert abs(now - then) <= max(0.00501, 0.0501 * max(now, then), 2.33 * np.sqrt(changed) / len(m.test[1]))
    assert "risen" not in found.text and "fallen" not in found.text
    says(found, then, now)


def better_past_zero(m, t, found):
    then, now = errors_past_zero(m, t, found)
    assert now < then and "fallen" in found.text and is_clear_change(m, t)
    says(found, then, now)


def worse_past_zero(m, t, found):
    then, now = errors_past_zero(m, t, found)
    assert now > then and "risen" in found.text and is_clear_change(m, t)
    says(found, then, now)


def same_past_zero(m, t, found):
    for error in errors_past_zero(m, t, found):
        says(found, error)


def wider_past_zero(m, t, found):
    then, now = (m.leads(each).min() / m.run.alphas[:each].sum() for each in (m.first_clean(), t))
    assert now > then > 0
    says(found, then, now)


def against_guessing(m, t, found):
    commonest = np.bincount(m.training[1]).argmax()
    guesses = m.test[1] != commonest
    assert t == len(m.run.rounds) and f"“{m.run.classes[commonest]}”" in found.text
    assert (f"only {len(guesses)} rows" in found.text) == (len(guesses) < 100)
    says(found, m.error(t, True), guesses.mean())
    return guesses.astype(float) - m.wrong(t, True)


def beats_guessing(m, t, found):
    gains = against_guessing(m, t, found)
    assert gains.mean() > 2 * gains.std() / np.sqrt(len(gains)) and "luck" not in found.text


def like_guessing(m, t, found):
    gains = against_guessing(m, t, found)
    assert gains.sum() <= max(3, 2.5 * gains.std() * np.sqrt(len(gains)))
    assert ("could be luck" if gains.mean() > 0 else "does not beat guessing") in found.text


def untested(m, t, found):
    assert not len(m.test[1]) and cross_validated(m.run) is None


def test_every_kind_of_finding_is_made_and_every_one_made_is_true():
    checks = {kind: globals()[kind.name.lower()] for kind in Kind}
    made = set()
    for run in runs():
        measured = Measured(run)
        for t in range(len(run.rounds) + 1):
            for found in findings(Frame(run, t)):
                checks[found.kind](measured, t, found)
                made.add(found.kind)
    assert made == set(Kind)


def test_no_finding_tells_of_a_phase_that_is_still_to_come():
    run = opened("moons", rounds=8)
    for t in range(1, 9):
        for phase in Phase:
            told = [found.phase for found in findings(Frame(run, t, phase)) if found.phase is not None]
            assert all(each <= phase for each in told)


def test_more_rounds_are_not_praised_beside_a_rising_error():
    run = opened("moons", {"flipped": 0.15}, rounds=400)
    card = " ".join(explain_phase(Frame(run, 400), Phase.COMBINE).events)
    assert run.train_errors[-1] == 0 and run.stop is Stop.ROUNDS
    assert "Mistakes first reached 0" in card and "fallen" not in card and "help" not in card
    assert findings(Frame(run, 400))[0].kind is Kind.OVERFITTING


def test_the_card_says_when_its_mistakes_are_ties():
    card = explain_phase(Frame(tied_run(), 2), Phase.COMBINE)
    assert card.outcome == "5 of 8 points wrong"
    assert card.events[0] == "At 5 training points the votes cancel: F = 0. A tie counts as wrong."


@pytest.mark.parametrize(
    ("t", "said"), [(20, "no clear change"), (50, "no clear change"), (500, "fallen from 2.5% to 1.8%")]
)
def test_a_tenth_of_a_point_is_neither_a_rise_nor_a_fall(t, said):
    assert said in " ".join(explain_phase(Frame(opened("moons", rounds=t), t), Phase.COMBINE).events)


def test_points_that_the_data_made_heavy_are_not_called_hard():
    document = PRESETS["moons"].document()
    weights = np.ones(len(document.dataset))
    weights[0] = 1e6
    run = train(Document(replace(document.dataset, weights=weights), Settings(rounds=4, learning_rate=0.01)))
    assert run.weights(4)[0] > 0.9
    assert Kind.HEAVY_POINTS not in [found.kind for found in findings(Frame(run, 4))]


def test_at_a_moved_threshold_nothing_is_said_of_the_errors_at_zero():
    run = opened("moons", {"flipped": 0.15}).at_threshold(0.7)
    assert all(found.phase < Phase.COMBINE for t in range(51) for found in findings(Frame(run, t)))
    work = explain_phase(Frame(run, 50), Phase.COMBINE)
    assert "sign" not in work.formula + work.gloss and "0.7" in work.gloss


def test_the_terminal_gives_the_same_finding(capsys):
    main(["train", "blobs", "--flipped", "0.2", "--points", "1000", "--held-out", "0.5", "--depth", "4"])
    found = findings(Frame(opened("blobs", {"flipped": 0.2, "count": 1000, "held_out": 0.5}, depth=4), 50))[0]
    assert found.kind is Kind.OVERFITTING and found.text in capsys.readouterr().out
