"""Gentle AdaBoost (Friedman, Hastie and Tibshirani, 2000): Newton steps on the exponential loss."""

from adaviz.core.algorithms.two_class import RealValued
from adaviz.core.arrays import Floats
from adaviz.core.learners.base import Asks, Task


class Gentle(RealValued):
    asks = Asks.NUMBERS

    def task(self, sums: Floats, weights: Floats) -> Task:
        """Fit y = ±1 by weighted least squares."""
        return Task(self._signs, weights)
