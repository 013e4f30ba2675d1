"""The out-of-bag error: each training point is judged only by the learners whose sample left it out."""

import numpy as np

from adaviz.core.algorithms.base import Algorithm
from adaviz.core.arrays import Array, Bools


class OutOfBag:
    def __init__(self, algorithm: Algorithm) -> None:
        self._algorithm, count = algorithm, algorithm.sample.training
        self._scores, self._judged = algorithm.zeros(count), np.zeros(count, dtype=bool)
        self._targets = algorithm.sample.targets[:count]

    def error_with(self, h: Array, left_out: Bools) -> float | None:
        """Adds a learner. Points that every sample drew do not count; a tie is settled as `predict` does."""
        algorithm = self._algorithm
        self._scores += (algorithm.combine(algorithm.zeros(len(h)), 1.0, h).T * left_out).T
        self._judged |= left_out
        wrong = (algorithm.choices(self._scores, 0.0) != self._targets) & self._judged
        judged = int(np.count_nonzero(self._judged))
        return int(np.count_nonzero(wrong)) / judged if judged else None
