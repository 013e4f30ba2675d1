"""SAMME (Zhu, Zou, Rosset and Hastie, 2009): discrete AdaBoost with one score for each class."""

from math import exp

import numpy as np

from adaviz.core.algorithms.base import Algorithm, Verdict
from adaviz.core.algorithms.discrete import judge_mistakes
from adaviz.core.arrays import Array, Bools, Floats
from adaviz.core.learners.base import Asks, Task
from adaviz.core.sample import Sample


class Samme(Algorithm):
    """Scores are column-major: numpy is slow along rows of a few classes."""

    asks = Asks.CLASSES

    def __init__(self, sample: Sample, learning_rate: float) -> None:
        super().__init__(sample, learning_rate)
        self._classes = np.arange(sample.classes, dtype=sample.targets.dtype)[:, None]
        count = len(sample.targets)
        self._true_cells = sample.targets.astype(np.intp) * count + np.arange(count)

    def log_weights(self, sums: Floats) -> Floats:
        """w ∝ exp(−2F), with F the score of the point's own class."""
        return -2 * self._true_scores(sums)

    def judge(self, outputs: Array, task: Task, sums: Floats, first: bool) -> Verdict:
        classes = len(self._sample.present)
        verdict = judge_mistakes(outputs != task.targets, task.weights, classes, self._learning_rate)
        # SAMME multiplies by e^2α and 1: the same weights, from a Z that is e^α times as large.
        return verdict._replace(normaliser=verdict.normaliser * exp(verdict.alpha))

    def zeros(self, count: int) -> Floats:
        return np.zeros((count, len(self._classes)), order="F")

    def votes(self, outputs: Array, alpha: float) -> Floats:
        """α for the class that the learner names."""
        votes: Floats = (outputs == self._classes).astype(float)
        votes *= alpha
        return votes.T

    def margins(self, scores: Floats) -> Floats:
        """The true class's score minus the best other."""
        others = scores.T.copy()
        others.put(self._true_cells, -np.inf)
        margins: Floats = self._true_scores(scores) - others.max(axis=0)
        return margins

    def mistakes(self, scores: Floats, tie: float) -> Bools:
        return self._contested(self._true_scores(scores) - tie <= scores.T)

    def winners(self, scores: Floats, tie: float) -> Array:
        leaders = self._leaders(scores, tie)
        return np.where(self._contested(leaders), -1, leaders.argmax(axis=0))

    def choices(self, scores: Floats, tie: float) -> Array:
        choices: Array = self._leaders(scores, tie).argmax(axis=0)
        return choices

    def probabilities(self, scores: Floats) -> Floats:
        """P(k) ∝ exp(2Fₖ) over the classes that have training points."""
        odds: Floats = np.exp(2 * (scores - scores.max(axis=-1, keepdims=True)))
        if len(self._sample.present):
            odds *= np.isin(self._classes[:, 0], self._sample.present)
        odds /= odds.sum(axis=-1, keepdims=True)
        return odds

    def _true_scores(self, scores: Floats) -> Floats:
        return scores.T.take(self._true_cells)

    @staticmethod
    def _leaders(scores: Floats, tie: float) -> Bools:
        """Class first: which scores are the highest, to rounding."""
        by_class = np.moveaxis(scores, -1, 0)
        leaders: Bools = by_class >= by_class.max(axis=0) - tie
        return leaders

    @staticmethod
    def _contested(leaders: Bools) -> Bools:
        counts = np.add.reduce(leaders.view(np.uint8), axis=0, dtype=np.uint8 if len(leaders) < 256 else int)
        contested: Bools = counts > 1
        return contested
