"""A sum of stumps as one step function a feature.

A stump that votes `below` up to θ and `above` beyond it, where a share p of the training rows lie, votes

    mean + jump · ([x > θ] − p),    with jump = above − below and mean = below + p · jump.

The means add up to the start. The rest averages 0, and depends on the stump's own feature alone.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from adaviz.core.algorithms.algorithm import Algorithm
from adaviz.core.arrays import Array, Floats, dot, finite
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import TreePerClass
from adaviz.core.round import Round

_MANY = 4000  # from this many values, comparing each with every threshold is quicker than a binary search
_KEPT = 4  # forms of a feature's function, at the rounds that were last asked for


class StepFunction(NamedTuple):
    """heights[i] where thresholds[i − 1] < x <= thresholds[i]."""

    thresholds: Floats
    heights: Floats

    def at(self, x: Array, out: Floats | None = None) -> Floats:
        return self.heights.take(self.steps(x), axis=0, out=out, mode="wrap")  # "wrap" skips the bounds check

    def steps(self, x: Array) -> Array:
        """How many thresholds each value is above."""
        if len(x) < _MANY or len(self.thresholds) > 255:
            return self.thresholds.searchsorted(x)
        x, steps = np.ascontiguousarray(x), np.zeros(len(x), dtype=np.uint8)
        for threshold in self.thresholds.tolist():
            steps += (x > threshold).view(np.uint8)
        return steps


class FeatureSteps:
    """The stumps on one feature, in the order of their rounds."""

    def __init__(self, rounds: list[int], thresholds: Floats, jumps: Floats, offsets: Floats) -> None:
        self.rounds, self.thresholds, self.jumps = rounds, thresholds, jumps
        self.offsets = offsets  # p · jump
        self._kept: dict[int, StepFunction] = {}

    def function(self, t: int) -> StepFunction:
        """Σ jump · ([x > θ] − p) over the first t rounds."""
        count = bisect_right(self.rounds, t)
        function = self._kept.get(count)
        if function is None:
            function = self._function_of_first(count)
            self._kept = dict([*self._kept.items(), (count, function)][-_KEPT:])
        return function

    @np.errstate(over="ignore")
    def _function_of_first(self, count: int) -> StepFunction:
        order = self.thresholds[:count].argsort(kind="stable")
        thresholds = self.thresholds[order]
        lowest = 0.0 - self.offsets[:count].sum(axis=0, keepdims=True)
        heights = finite(np.concatenate([lowest, self.jumps[order]]).cumsum(axis=0))
        # Stumps with the same threshold make one step.
        is_new = np.ones(count + 1, dtype=bool)
        is_new[1:-1] = thresholds[1:] != thresholds[:-1]
        return StepFunction(thresholds[is_new[:-1]], heights[is_new])


class StumpSum:
    """`points` are the training rows, and `shares` their starting weights, which add up to 1; None for equal."""

    @np.errstate(over="ignore")
    def __init__(
        self, algorithm: Algorithm, rounds: Sequence[Round], points: Floats, shares: Floats | None
    ) -> None:
        stumps = [(past, stump) for past in rounds for stump in _stumps(past.learner)]
        self._rounds = [past.number for past, _stump in stumps]
        alphas = np.array([past.alpha for past, _stump in stumps])
        p = np.array([_share_above(stump, points, shares) for _past, stump in stumps])
        votes = algorithm.zeros(0)
        if stumps:
            outputs = [stump.below for _past, stump in stumps] + [stump.above for _past, stump in stumps]
            votes = algorithm.votes(np.array(outputs))
        if votes.ndim == 2:
            alphas, p = alphas[:, None], p[:, None]
        below, above = finite(alphas * votes[: len(stumps)]), finite(alphas * votes[len(stumps) :])
        jumps = finite(above - below)
        offsets = p * jumps
        self._means = (1 - p) * below + p * above

        places = defaultdict(list)
        for place, (_past, stump) in enumerate(stumps):
            if stump.feature is not None:
                places[stump.feature].append(place)
        thresholds = np.array([stump.threshold or 0.0 for _past, stump in stumps])
        self.features: dict[int, FeatureSteps] = {}
        for feature, own in sorted(places.items()):
            numbers, chosen = [self._rounds[place] for place in own], np.array(own)
            self.features[feature] = FeatureSteps(numbers, thresholds[chosen], jumps[chosen], offsets[chosen])

    def mean(self, t: int) -> Floats:
        """The training rows' mean of the first t rounds' votes."""
        mean: Floats = self._means[: bisect_right(self._rounds, t)].sum(axis=0)
        return mean


def _stumps(learner: Learner) -> list[Stump]:
    """The stump itself, or each class's stump as one that gives the other classes 0."""
    if isinstance(learner, TreePerClass):
        own = np.eye(len(learner.trees))
        stumps = [stump for tree in learner.trees for stump in _stumps(tree)]
        return [stump.answering(np.outer(stump.outputs, own[k])) for k, stump in enumerate(stumps)]
    assert isinstance(learner, Stump)
    return [learner]


def _share_above(stump: Stump, points: Floats, shares: Floats | None) -> float:
    if stump.feature is None or stump.threshold is None:
        return 0.0
    above = points[:, stump.feature] > stump.threshold
    if shares is None:
        return np.count_nonzero(above) / len(above)
    return dot(shares, above)
