"""What the regression variants share. The score is the prediction, and there are no classes."""

import numpy as np

from adaviz.core.algorithms.base import Algorithm
from adaviz.core.arrays import LARGEST, Array, Bools, Floats, dot, saturating, unit_of
from adaviz.core.learners.base import Asks
from adaviz.core.learners.stump import tie_tolerance
from adaviz.core.sample import Sample


class Regression(Algorithm):
    asks = Asks.NUMBERS

    def __init__(self, sample: Sample, learning_rate: float) -> None:
        super().__init__(sample, learning_rate)
        self._unit = unit_of(self._targets)
        self._scaled = self._targets / self._unit
        spread = float(np.ptp(self._scaled)) if sample.training else 0.0
        self._rounding = tie_tolerance(sample.training) * spread + 2.0**-50  # a scaled residual that is 0

    def votes(self, outputs: Array, alpha: float) -> Floats:
        return outputs * alpha if alpha <= 1 else saturating(np.multiply, outputs, alpha)

    def margins(self, scores: Floats) -> Floats:
        """The residual, y − prediction."""
        return saturating(np.subtract, self._sample.targets, scores)

    @np.errstate(over="ignore")
    def errors(self, scores: Floats, tie: float) -> tuple[float, float | None]:
        """Mean squared errors; the largest float stands for any that is larger."""
        residuals, count = self._sample.targets - scores, self._sample.training
        training, held_out = residuals[:count], residuals[count:]
        return _mean_square(training), _mean_square(held_out) if len(held_out) else None

    def mistakes(self, scores: Floats, tie: float) -> Bools:
        return np.zeros(len(scores), dtype=bool)

    def winners(self, scores: Floats, tie: float) -> Array:
        return np.full(scores.shape, -1)

    def probabilities(self, scores: Floats) -> Floats:
        return np.empty((*scores.shape, 0))


def _mean_square(values: Floats) -> float:
    return min(dot(values, values) / len(values), LARGEST)
