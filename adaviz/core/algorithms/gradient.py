"""Gradient boosting with squared error: each learner is fitted to the residuals."""

import numpy as np

from adaviz.core.algorithms.base import CHANCE_TOLERANCE, Verdict
from adaviz.core.algorithms.regression import Regression
from adaviz.core.arrays import Array, Floats, dot, largest, saturating
from adaviz.core.learners.base import Task


class Gradient(Regression):
    def log_weights(self, sums: Floats) -> Floats:
        return np.zeros_like(sums)

    def task(self, sums: Floats, weights: Floats) -> Task:
        return Task(self.margins(sums)[: len(weights)], weights)

    def add(self, sums: Floats, outputs: Array, alpha: float) -> None:
        sums[:] = saturating(np.add, sums, self.votes(outputs, alpha))

    def judge(self, outputs: Array, task: Task, sums: Floats, first: bool) -> Verdict:
        """ε is the share of the squared residuals that the learner leaves unexplained."""
        # The first learner is the starting point, so it is not shrunk towards an arbitrary 0.
        alpha, weights = 1.0 if first else self._learning_rate, task.weights
        residuals, fitted = self._scaled - sums / self._unit, outputs / self._unit
        before, after = dot(weights, residuals**2), dot(weights, (residuals - fitted) ** 2)
        error = after / before if before else 0.0
        influence = dot(weights, (fitted - dot(weights, fitted)) ** 2)
        perfect = largest(np.abs(residuals - alpha * fitted)) <= self._rounding
        at_chance = not first and error >= 1 - CHANCE_TOLERANCE
        return Verdict(error, alpha, 1.0, alpha, influence, perfect, at_chance, weights)
