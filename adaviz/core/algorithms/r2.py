"""AdaBoost.R2 (Drucker, 1997) with the linear loss. It predicts by weighted median."""

from math import log

import numpy as np

from adaviz.core.algorithms.base import CHANCE_TOLERANCE, LEAST_ERROR, Verdict
from adaviz.core.algorithms.regression import Regression
from adaviz.core.arrays import Array, Floats, dot, largest
from adaviz.core.learners.base import Task


class R2(Regression):
    additive = False

    def log_weights(self, sums: Floats) -> Floats:
        """w ∝ exp(Σ αL)."""
        return sums

    def add(self, sums: Floats, outputs: Array, alpha: float) -> None:
        """The sums are Σ αL, on the training rows only."""
        count = self._sample.training
        sums[:count] += alpha * self.losses(outputs[:count])

    def losses(self, outputs: Array) -> Floats:
        """L = |y − h| / max|y − h| on the training rows."""
        distances: Floats = np.abs(self._scaled - outputs / self._unit)
        worst = largest(distances)
        return distances / worst if worst > self._rounding else np.zeros_like(distances)

    def judge(self, outputs: Array, task: Task, sums: Floats, first: bool) -> Verdict:
        """β = ε/(1 − ε) and α = ν ln(1/β); each weight is multiplied by β^(ν(1 − L))."""
        losses, weights = self.losses(outputs), task.weights
        error = dot(weights, losses)
        weak = error >= 0.5 - CHANCE_TOLERANCE
        alpha = 0.0 if weak else self._learning_rate * log((1 - error) / max(error, LEAST_ERROR))
        updated = weights * np.exp(alpha * (losses - 1))
        normaliser = float(np.add.reduce(updated))
        perfect = error == 0 and not losses.any()
        # A weak first learner is kept, with no vote: without it there would be no prediction at all.
        influence = alpha or LEAST_ERROR
        return Verdict(
            error, alpha, normaliser, alpha, influence, perfect, weak and not first, updated / normaliser
        )
