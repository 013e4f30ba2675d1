"""Discrete AdaBoost (Freund and Schapire, 1997). Labels and outputs are class indices."""

from math import exp, log

import numpy as np

from adaviz.core.algorithms.base import CHANCE_TOLERANCE, LEAST_ERROR, Verdict
from adaviz.core.algorithms.two_class import TwoClass
from adaviz.core.arrays import Array, Bools, Floats
from adaviz.core.learners.base import Asks, Task


class Discrete(TwoClass):
    asks = Asks.CLASSES

    def judge(self, outputs: Array, task: Task, sums: Floats, first: bool) -> Verdict:
        return judge_mistakes(outputs != task.targets, task.weights, 2, self._learning_rate)

    def votes(self, outputs: Array, alpha: float) -> Floats:
        votes: Floats = outputs.astype(float)
        votes *= 2 * alpha
        votes -= alpha
        return votes


def judge_mistakes(wrong: Bools, weights: Floats, classes: int, learning_rate: float) -> Verdict:
    """α = ν · ½ (ln((1 − ε)/ε) + ln(K − 1)); wrong points are multiplied by e^α and the rest by e^−α."""
    updated = wrong.astype(float)  # quicker than a product of mixed types
    updated *= weights
    error = float(np.add.reduce(updated))
    right = 1 - error if error < 0.5 else float(np.add.reduce(weights - updated))
    chance = 1 - 1 / classes
    alpha = learning_rate * 0.5 * log(max(right, LEAST_ERROR) / max(error, LEAST_ERROR) * (classes - 1))
    if abs(error - chance) <= CHANCE_TOLERANCE:
        alpha = 0.0
    shrink, grow = exp(-alpha), exp(alpha)
    normaliser = right * shrink + error * grow
    updated *= (grow - shrink) / shrink
    updated += weights
    updated *= shrink / normaliser
    perfect = error == 0 and not wrong.any()  # ε alone can underflow to 0
    at_chance = error >= chance - CHANCE_TOLERANCE
    return Verdict(error, alpha, normaliser, abs(alpha), abs(alpha), perfect, at_chance, updated)
