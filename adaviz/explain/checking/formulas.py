"""The three formulas of a round, as the core has them. They are SAMME's, which for two classes are AdaBoost's.

A round's `step` is the logarithm of how much its mistakes gain on the other points: 2α, or ESL's α.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from adaviz.core.algorithms.samme import Samme
from adaviz.core.arrays import Array, Bools, Floats


@dataclass
class RoundState:
    """What a program knows during a round."""

    samme: Samme
    weights: Floats  # going in, as shares
    total: float  # of the program's own weights, if it never normalises
    earlier: Floats  # the weights that went into the round before
    F: Floats  # before the round
    h: Array
    last_error: float = np.inf  # ε of the round before
    error: float = 0.0
    step: float = 0.0

    @property
    def y(self) -> Array:
        return self.samme.y

    @cached_property
    def wrong(self) -> Bools:
        return np.asarray(self.h != self.y)

    def scores(self) -> Floats:
        """F with this round's vote."""
        return self.samme.combine(self.F, self.step / 2, self.h)


def measure(state: RoundState) -> float:
    return state.samme.measure(state.y, state.h, state.weights, state.F)


def vote(state: RoundState, error: float) -> float:
    """The step at a learning rate of 1."""
    return 2 * state.samme.vote(error, 1) if error <= 1 + 1e-3 else np.nan


def reweight(state: RoundState) -> Floats:
    return state.samme.reweight(state.weights, state.step / 2, state.y, state.h, state.F)[0]
