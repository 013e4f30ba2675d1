"""Gradient boosting with squared error (Friedman, 2001). The values y and the answers h are numbers."""

import numpy as np

from adaviz.core.algorithms.base import CHANCE_TOLERANCE, RoundResult, WeakLearner
from adaviz.core.algorithms.families import Regression
from adaviz.core.arrays import Array, Floats, dot, finite, largest, weighted_variance
from adaviz.core.learners.base import Learner
from adaviz.language import N_


class Gradient(Regression):
    title = N_("Gradient boosting")
    weighted = False
    fits_residuals = True

    def fit(self, weak_learner: WeakLearner, y: Array, weights: Floats, F: Floats, t: int) -> Learner:
        """h minimises Σ (r − h)², where r = y − F is what the ensemble leaves unexplained."""
        r = finite(y - F)
        return weak_learner(r, self.draws.subsample(weights, t))

    def measure(self, y: Array, h: Array, weights: Floats, F: Floats) -> float:
        """ε = Σ (r − h)² / Σ r²: the share of the squared residuals that h leaves."""
        scaled_r, scaled_h = y / self.unit - F / self.unit, h / self.unit  # so that no square overflows
        return dot(weights, (scaled_r - scaled_h) ** 2) / (dot(weights, scaled_r**2) or np.inf)

    def vote(self, error: float, t: int) -> float:
        """α = ν, but the first learner is the starting point, and is not shrunk towards an arbitrary 0."""
        return 1.0 if t == 1 else self.learning_rate

    def reweight(self, weights: Floats, alpha: float, y: Array, h: Array, F: Floats) -> tuple[Floats, float]:
        """The weights stay: a hard point gets attention by keeping a large residual."""
        return weights, 1.0

    def combine(self, F: Floats, alpha: float, h: Array) -> Floats:
        """F ← F + α h."""
        return finite(F + finite(alpha * h))

    def beats_chance(self, error: float, y: Array, h: Array, weights: Floats, F: Floats, t: int) -> bool:
        return t == 1 or self.draws.share < 1 or error < 1 - CHANCE_TOLERANCE

    def is_perfect(self, result: RoundResult, y: Array) -> bool:
        return largest(np.abs(y / self.unit - result.F / self.unit)) <= self.rounding

    def influence(self, result: RoundResult, weights: Floats) -> float:
        return weighted_variance(result.h / self.unit, weights)
