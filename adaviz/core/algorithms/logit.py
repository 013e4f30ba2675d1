"""LogitBoost (Friedman, Hastie and Tibshirani, 2000): Newton steps on the logistic loss."""

from math import log

import numpy as np

from adaviz.core.algorithms.two_class import RealValued
from adaviz.core.arrays import Array, Floats
from adaviz.core.learners.base import Asks, Task

MAX_RESPONSE = 4.0  # z grows without bound at a badly wrong point


class Logit(RealValued):
    asks = Asks.NUMBERS
    step = 0.5

    def log_weights(self, sums: Floats) -> Floats:
        """w ∝ p(1 − p), with p = 1/(1 + exp(−2F))."""
        exponent = -2 * np.abs(sums)
        logarithms: Floats = exponent - 2 * np.log(1 + np.exp(exponent))
        return logarithms

    def task(self, sums: Floats, weights: Floats) -> Task:
        """Fit z = (y* − p)/(p(1 − p)) = y(1 + exp(−2yF)), clipped."""
        odds = np.exp(np.minimum(-2 * self._signs * sums[: len(weights)], log(MAX_RESPONSE - 1)))
        return Task(self._signs * (1 + odds), weights)

    def responses(self, task: Task) -> Floats:
        return task.targets

    def reweigh(self, weights: Floats, outputs: Array, alpha: float, reach: float) -> tuple[float, None]:
        """The weights are worked out afresh from F, not multiplied and renormalised."""
        return 1.0, None
