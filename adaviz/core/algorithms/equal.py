"""A plain majority vote of given stumps, for a lesson to set beside AdaBoost's weighted one."""

import numpy as np

from adaviz.core.algorithms.base import Verdict
from adaviz.core.algorithms.discrete import Discrete
from adaviz.core.arrays import Array, Floats
from adaviz.core.learners.base import Task


class EqualVote(Discrete):
    def log_weights(self, sums: Floats) -> Floats:
        """Nothing is reweighted."""
        return np.zeros(len(sums))

    def judge(self, outputs: Array, task: Task, sums: Floats, first: bool) -> Verdict:
        earned = super().judge(outputs, task, sums, first)
        return earned._replace(alpha=1.0, normaliser=1.0, reach=1.0, influence=1.0, weights=None)
