"""Real AdaBoost (Friedman, Hastie and Tibshirani, 2000)."""

import numpy as np

from adaviz.core.algorithms.two_class import RealValued
from adaviz.core.arrays import Floats
from adaviz.core.learners.base import Asks
from adaviz.core.sample import Sample


class Real(RealValued):
    asks = Asks.PROBABILITIES

    def __init__(self, sample: Sample, learning_rate: float) -> None:
        super().__init__(sample, learning_rate)
        self.confidence = self._half_log_odds

    def _half_log_odds(self, negative: Floats, positive: Floats) -> Floats:
        """h = ½ ln((W₊ + δ)/(W₋ + δ)). Half an average point's weight, δ, keeps a pure leaf finite."""
        smoothing = 0.5 / self._sample.training
        return 0.5 * np.log((positive + smoothing) / (negative + smoothing))
