"""What the variants for two classes share: one score F, whose sign is the vote. Class 0 is −1."""

import numpy as np

from adaviz.core.algorithms.base import CHANCE_TOLERANCE, Algorithm, Verdict
from adaviz.core.arrays import Array, Floats, dot, largest
from adaviz.core.learners.base import Task
from adaviz.core.sample import Sample

_SAFE_REACH = 20.0  # an estimator's vote has no bound, and a larger one could wipe out weights


class TwoClass(Algorithm):
    def __init__(self, sample: Sample, learning_rate: float) -> None:
        super().__init__(sample, learning_rate)
        self._sample_signs = sample.targets * 2.0 - 1.0
        self._signs = self._sample_signs[: sample.training]

    def log_weights(self, sums: Floats) -> Floats:
        """w ∝ exp(−yF)."""
        return -self.margins(sums)

    def margins(self, scores: Floats) -> Floats:
        """yF."""
        return scores * self._sample_signs

    def winners(self, scores: Floats, tie: float) -> Array:
        return np.where(np.abs(scores) <= tie, -1, scores > 0)

    def probabilities(self, scores: Floats) -> Floats:
        """1/(1 + exp(∓2F)), through logarithms so that neither tail overflows or loses digits."""
        both: Floats = np.exp(-np.logaddexp(0, np.stack([2 * scores, -2 * scores], axis=-1)))
        return both


class RealValued(TwoClass):
    """The learner's output carries its own confidence, so α is only the step size."""

    step = 1.0  # α at a learning rate of 1

    def judge(self, outputs: Array, task: Task, sums: Floats, first: bool) -> Verdict:
        alpha, weights = self._learning_rate * self.step, task.weights
        wrong = self.output_classes(outputs) != self._targets
        error, reach = dot(weights, wrong), alpha * largest(np.abs(outputs))
        normaliser, updated = self.reweigh(weights, outputs, alpha, reach)
        weighted = weights * outputs
        influence = max(dot(weighted, outputs) - dot(weights, outputs) ** 2, 0.0)
        # Its vote is bounded, so a faultless learner may need more rounds to win the ensemble over.
        faultless = error == 0 and not wrong.any()
        perfect = faultless and bool((self._signs * (sums + alpha * outputs)).min() > 0)
        at_chance = dot(weighted, self.responses(task)) <= CHANCE_TOLERANCE  # no step along h lowers the loss
        return Verdict(error, alpha, normaliser, reach, influence, perfect, at_chance, updated)

    def responses(self, task: Task) -> Floats:
        """The values that the learner should follow on the training rows."""
        return self._signs

    def reweigh(
        self, weights: Floats, outputs: Array, alpha: float, reach: float
    ) -> tuple[float, Floats | None]:
        """Z = Σ w exp(−αyh), and the next weights unless they have to be derived from F."""
        exponents = -alpha * self._signs * outputs
        if reach > _SAFE_REACH:
            return dot(weights, np.exp(np.minimum(exponents, 700))), None
        updated = weights * np.exp(exponents)
        normaliser = float(np.add.reduce(updated))
        return normaliser, updated / normaliser

    def output_classes(self, outputs: Array) -> Array:
        return (outputs > 0).view(np.int8)
