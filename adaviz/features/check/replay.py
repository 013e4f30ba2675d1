"""Repeats a student's rounds by one method, until a figure disagrees with it."""

from collections.abc import Sequence
from dataclasses import replace
from math import log, remainder
from typing import NamedTuple

import numpy as np

from adaviz.core.algorithms.samme import Samme
from adaviz.core.arrays import Floats, dot
from adaviz.core.frame import Phase
from adaviz.features.check.bugs import NO_BUG, Bug, RoundState, measure
from adaviz.features.check.figures import Figure
from adaviz.features.check.transcripts import NO_CLASS, RecordedRound, Transcript

NOISE = 2e-6  # relative: what float32 loses in a round
GUARD, ROUGH_GUARD = 1e-8, 1e-4  # the most that a program may add to ε, to keep its logarithm finite
NEGLIGIBLE = 1e-9  # a share of the weight
FEW_ROWS = 12  # on more, nobody works by hand
END = (np.inf, 0)  # how far a replay gets that explains everything


class Method(NamedTuple):
    """A way to do the sums. With L = ln((1 − ε)/ε), the α that it reports is factor · L, and its step is rate · L."""

    rate: float = 1.0
    factor: float = 0.5
    m1: bool = False  # AdaBoost.M1, which adds no ln(K − 1)
    balanced: bool = False  # each class starts with the same total weight, as in Viola and Jones
    rough: bool = False  # it calculates on with its rounded figures, as by hand
    bug: Bug = NO_BUG

    @property
    def doubled(self) -> bool:
        """Whether its α has no ½."""
        return self.factor == self.rate or self.factor == 1

    @property
    def late_rate(self) -> bool:
        """Whether its α is reported before the learning rate is applied."""
        return self.factor not in (self.rate, self.rate / 2)


class Mismatch(NamedTuple):
    t: int
    phase: Phase
    expected: Floats | float  # the figure
    state: RoundState


class Replay(NamedTuple):
    method: Method
    states: list[RoundState]  # at each Fit that it reached
    mismatch: Mismatch | None = None

    @property
    def reach(self) -> tuple[float, int]:
        """How far it got."""
        return END if self.mismatch is None else self.mismatch[:2]

    def failing_fit(self, t: int) -> "Replay":
        return self._replace(mismatch=Mismatch(t, Phase.FIT, np.nan, self.states[t - 1]))


class Replayer:
    def __init__(self, samme: Samme, transcript: Transcript, rate: float) -> None:
        rounds = transcript.rounds
        self.samme, self.rounds, self._rate, self._assumed = samme, rounds, rate, transcript.assumed
        self.has_alphas = any(entry.alpha for entry in rounds)
        self.has_figures = any(entry.error or entry.alpha or entry.weights for entry in rounds)
        self.hidden_unit = _hidden_unit(rounds)

    def right_replays(self) -> list[Replay]:
        """By each method of the books that these figures can tell apart, the plainest first."""
        replays = [self.replay(method) for method in self._methods()]
        # The slack of rough work would let a poor stump pass, so it is granted only where it may be needed.
        by_hand = len(self.samme.y) <= FEW_ROWS or all(replay.mismatch for replay in replays)
        if self.has_figures and by_hand:
            replays += [self.replay(method._replace(rough=True)) for method in self._methods()]
        return replays

    def _methods(self) -> list[Method]:
        factors = [self._rate / 2]
        if self.has_alphas:
            factors = list(dict.fromkeys([self._rate / 2, self._rate, 0.5, 1.0]))
        methods = [Method(self._rate, factor) for factor in factors]
        if self.samme.K > 2:
            methods += [method._replace(m1=True) for method in methods]
        if self.has_figures and not self._assumed and np.ptp(np.bincount(self.samme.y)):
            methods += [method._replace(balanced=True) for method in methods]
        return methods

    def replay(self, method: Method) -> Replay:
        samme, start = self.samme, self.samme.starting_weights
        if method.balanced:
            start = 1 / (samme.K * np.bincount(samme.y)[samme.y])
        state = RoundState(samme, start, 1.0, start, samme.zeros(len(start)), samme.y, error=np.inf)
        sums = _Sums(method, self.hidden_unit * method.rough, len(start))
        states: list[RoundState] = []
        for t, entry in enumerate(self.rounds, 1):
            state = replace(state, h=entry.h, last_error=state.error, slack=NOISE + sums.weight_doubt.sum())
            if entry.h.min() == NO_CLASS:
                return Replay(method, states, Mismatch(t, Phase.FIT, np.nan, state))
            states.append(replace(state))
            if wrong := sums.measure(state, entry) or sums.vote(state, entry) or sums.reweight(state, entry):
                return Replay(method, states, Mismatch(t, *wrong, state))
        return Replay(method, states)


def _hidden_unit(rounds: Sequence[RecordedRound]) -> float:
    """Rough work may round what it does not show as coarsely as what it does, unless α shows that nothing was."""
    _predictions, *columns = zip(*rounds, strict=True)
    errors, alphas, weights = ([figure.unit.max() for figure in column if figure] for column in columns)
    if alphas and not any(alphas):
        return 0.0
    return float(max(min(filter(None, units), default=0.0) for units in (errors, alphas, weights)))


_Wrong = tuple[Phase, Floats | float] | None  # with what was expected


class _Sums:
    """Measure, Vote and Reweight. Each moves the state on, or says what it expected.

    A doubt is how far the student's number may be from ours without a mistake. It passes from the weights to ε,
    to the step and to the next weights. A figure that agrees takes the place of ours, which clears the doubt.
    """

    def __init__(self, method: Method, unit: float, rows: int) -> None:
        self._method, self._bug, self._unit = method, method.bug, unit
        self._guard = unit / 2 + (ROUGH_GUARD if method.rough else GUARD)
        self._last_digit = 1.0 if method.rough else 0.5  # by hand, digits are also cut off
        self._weight_unit = min(unit, 4 / rows**2)  # together, no more than two points weigh
        start_rounding = abs(remainder(1 / rows, unit)) if unit else 0.0
        self.weight_doubt = np.full(rows, min(start_rounding, self._weight_unit))
        self._error_doubt = self._step_doubt = 0.0

    def measure(self, state: RoundState, entry: RecordedRound) -> _Wrong:
        state.error = self._bug.measure(state)
        self._error_doubt = self._rounding(state) + dot(self.weight_doubt, state.wrong)
        if entry.error and not self._agrees(entry.error, state.error, self._error_doubt):
            return Phase.MEASURE, state.error
        if entry.error and self._was_used(entry.error):
            state.error = float(entry.error.value)
            self._error_doubt = self._rounding(state)
        return None

    def vote(self, state: RoundState, entry: RecordedRound) -> _Wrong:
        method, given = self._method, entry.alpha
        odds = self._log_odds(state, state.error)
        state.step = method.rate * odds
        least, most = self._odds_range(state, self._rounding(state))
        self._step_doubt = method.rate * (most - least) / 2 + self._unit
        if given is None:
            return None
        if not state.wrong.any():  # the formula gives infinity, so every program picks a number of its own
            return None if 0 < given.value < np.inf else (Phase.VOTE, method.factor * odds)
        if given.value == 0 and measure(state) > 0.5:  # no vote for a learner worse than guessing
            state.step = 0.0
            return None
        nearest = np.clip(given.value / method.factor, *self._odds_range(state, self._error_doubt))
        if not self._agrees(given, method.factor * float(nearest), NOISE):
            return Phase.VOTE, method.factor * odds
        if self._was_used(given):
            step = float(given.value) * method.rate / method.factor
            self._step_doubt = abs(step - state.step) + 2 * self._unit  # the update may use α, or ε itself
            state.step = step
        return None

    def reweight(self, state: RoundState, entry: RecordedRound) -> _Wrong:
        given, before, weights = entry.weights, state.weights, self._bug.reweight(state)
        weights = weights / weights.sum()
        growth = np.divide(weights, before, out=np.zeros(len(before)), where=before > 0)
        doubt = self.weight_doubt * growth + weights * (NOISE + min(self._step_doubt / 2, 1.0))
        self.weight_doubt = doubt + self._weight_unit / 2
        # The total of weights that are never normalised.
        total = state.total * dot(before, np.exp(state.step * state.wrong))
        total *= 1.0 if self._method.doubled else np.exp(-state.step / 2)
        if given:
            if not self._same_shares(given, weights, state):
                return Phase.REWEIGHT, weights
            total = float(given.value.sum())
            if 0 < total < np.inf and self._was_used(given):
                weights = given.value / total
                # Rounded weights miss a sum of 1, and are seldom divided again.
                self.weight_doubt = np.minimum(given.unit / total, self._weight_unit) / 2 + NOISE * weights
        state.F, state.earlier, state.weights, state.total = state.scores(), before, weights, total
        return None

    def _was_used(self, given: Figure) -> bool:
        """Whether the student calculated on with this very number, and did not only print it."""
        return self._method.rough or not given.is_rounded

    def _rounding(self, state: RoundState) -> float:
        """The doubt in ε that arises in this round."""
        return self._guard + NOISE * abs(state.error)

    def _log_odds(self, state: RoundState, error: float) -> float:
        odds = self._bug.vote(state, np.float64(max(error, 0.0)))
        return odds - log(state.samme.K - 1) if self._method.m1 and state.error <= 0.5 else odds

    def _odds_range(self, state: RoundState, doubt: float) -> tuple[float, float]:
        """The least and the most that the log-odds may be, with that doubt in ε."""
        errors = state.error - doubt, min(state.error + doubt, 1.0)
        least, most = sorted(self._log_odds(state, error) for error in errors)
        return least, most if errors[0] > 0 else np.inf

    def _agrees(self, given: Figure, expected: float, doubt: float) -> bool:
        gap = abs(float(given.value) - expected)
        return gap < np.inf and gap <= doubt + self._last_digit * float(given.unit)

    def _same_shares(self, given: Figure, weights: Floats, state: RoundState) -> bool:
        """Whether on some scale every weight agrees."""
        values, slack, doubt = given.value, self._last_digit * given.unit, 2 * self.weight_doubt + NEGLIGIBLE
        if not values.any():
            return not state.wrong.any() or bool(weights.max() < slack.max())  # β = 0, or all rounded to 0
        least = ((values - slack) / (weights + doubt)).max()
        most = ((values + slack) / np.maximum(weights - doubt, 0.0))[weights > doubt].min(initial=np.inf)
        return bool(np.isfinite(values).all() and values.min() >= 0 and least <= most)
