"""Judges a student's weak learners by the weights that went into each round."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array
from adaviz.features.check.bugs import RoundState, measure
from adaviz.features.check.searches import Search, Stumps

# Resampled learners may err more than is usual by so many standard deviations, and this much besides.
UNLUCKY, MARGIN = 4.0, 0.05
SELDOM = 0.01  # a chance that is too small to believe in


class LearnerVerdict(NamedTuple):
    poor: int | None = None  # the first round whose learner is not good enough
    convention: str | None = None  # how the learners were chosen, if that is known


class Learners:
    def __init__(self, stumps: Stumps, predictions: Sequence[Array], resample: bool) -> None:
        self.stumps, self.resample = stumps, resample
        self._places = [stumps.places(h) for h in predictions]
        self.all_stumps = all(len(place.features) for place in self._places)
        self.vary = any((h != predictions[0]).any() for h in predictions)
        self._splits = [place for place, h in zip(self._places, predictions, strict=True) if np.ptp(h)]
        self._directions = [  # that all of them go in
            direction
            for direction in (stumps.rising, stumps.falling)
            if stumps.K == 2 and all(direction[place.below, place.above].any() for place in self._splits)
        ]

    def judge(self, states: Sequence[RoundState]) -> LearnerVerdict:
        if not self.all_stumps:
            return self._judge_others(states)
        if self.resample:
            poor = 2 if self._stuck(states) else self._first_unlikely(states)
            return LearnerVerdict(poor) if poor else LearnerVerdict(convention="resampled")
        furthest = 1
        for search in self.stumps.searches:
            poor = self._first_not_chosen(search, states)
            if poor is None:
                return LearnerVerdict(convention=search.name)
            furthest = max(furthest, poor)
        return LearnerVerdict(furthest)

    def _first_not_chosen(self, search: Search, states: Sequence[RoundState]) -> int | None:
        # A program that tries one direction only may count on a negative α to turn a stump round.
        may_turn = len(self._splits) > 1 and self._directions
        for t, (state, place) in enumerate(zip(states, self._places, strict=False), 1):
            chosen = self.stumps.chosen(search, state.weights, state.slack)
            if not (chosen[place].any() or (may_turn and chosen[::-1, ::-1][place].any())):
                return t
        return None

    def narrower_searches(self, states: Sequence[RoundState]) -> Iterator[str]:
        """The bugs that leave stumps out of a search, so that these are the best of the rest."""
        used = np.zeros(len(self.stumps.columns), dtype=bool)
        used[[place.features[0] for place in self._splits]] = True
        limits = [("some-features", used[:, None])] if 0 < used.mean() <= 0.5 else []
        limits += [("one-direction", direction) for direction in self._directions if self._splits]
        for (cause, limit), search in product(limits, self.stumps.main_searches):
            if not self._first_not_chosen(search._replace(tried=search.tried & limit), states):
                yield cause

    def _stuck(self, states: Sequence[RoundState]) -> bool:
        """Whether round 1's stump comes back in every round, where fresh resamples seldom give one so poor."""
        if self.vary or len(states) < 2:
            return False
        as_poor = self.stumps.resampled_errors(states[1].weights) >= measure(states[1]) - 1e-9
        return bool(as_poor.mean() ** (len(states) - 1) < SELDOM)

    def _first_unlikely(self, states: Sequence[RoundState]) -> int | None:
        """The first round to stand out, if the errors add up to far more than in resamples of our own."""
        excesses, variances = [], []
        for state in states:
            errors = self.stumps.resampled_errors(state.weights)
            excesses.append(measure(state) - errors.mean(axis=1).max() - state.slack)
            variances.append(errors.var(axis=1).max() + 0.01**2)
            if sum(excesses) > UNLUCKY * np.sqrt(sum(variances)) + MARGIN:
                deviations = excesses / np.sqrt(variances)
                return int(np.argmax(deviations >= min(2, deviations.max()))) + 1
        return None

    def _judge_others(self, states: Sequence[RoundState]) -> LearnerVerdict:
        """A learner that is no stump must beat guessing, and respond to the weights."""
        errors = np.array([measure(state) for state in states])
        # Only in round 1: later on, a right learner of another kind may fall far behind the stumps.
        if errors[0] > 1 - 1 / self.stumps.K - 1e-9 or (self.resample and self._first_unlikely(states[:1])):
            return LearnerVerdict(1)
        repeats = [t for t in range(1, len(states)) if np.array_equal(states[t].h, states[0].h)]
        if 2 * len(repeats) >= len(states) and 0 < errors[0] < 0.45 and errors[repeats].max() > 0.49:
            return LearnerVerdict(repeats[0] + 1)
        return LearnerVerdict()
