"""A plain majority vote of given stumps, for a lesson to set beside AdaBoost's weighted one."""

import numpy as np

from adaviz.core.algorithms.discrete import Discrete
from adaviz.core.arrays import Array, Floats


class EqualVote(Discrete):
    def vote(self, error: float, t: int) -> float:
        """α = 1, whatever the error."""
        return 1.0

    def reweight(self, weights: Floats, alpha: float, y: Array, h: Array, F: Floats) -> tuple[Floats, float]:
        """The weights stay."""
        return weights, 1.0

    def log_weights(self, sums: Floats, y: Array) -> Floats:
        return np.zeros(len(sums))
