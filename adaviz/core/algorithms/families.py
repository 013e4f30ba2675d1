"""What families of algorithms share besides the five phases: how their scores are read, and when they stop."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from adaviz.core.algorithms.base import CHANCE_TOLERANCE, Algorithm, RoundResult
from adaviz.core.arrays import (
    LARGEST,
    Array,
    Bools,
    Floats,
    dot,
    largest,
    saturating,
    unit_of,
    weighted_variance,
)
from adaviz.core.learners.base import Asks
from adaviz.core.learners.stump import tie_tolerance


class TwoClasses(Algorithm):
    """One score F, whose sign is the answer. Class 0 is −1."""

    def encoded(self, targets: Array) -> Array:
        return targets * 2.0 - 1.0

    def answers(self, outputs: Array) -> Array:
        return self.encoded(outputs) if self.names_classes else outputs

    def output_classes(self, outputs: Array) -> Array:
        return (outputs > 0).view(np.int8)

    def log_weights(self, sums: Floats, y: Array) -> Floats:
        """w ∝ exp(−yF)."""
        return -self.margins(sums, y)

    def margins(self, scores: Floats, y: Array) -> Floats:
        return y * scores

    def winners(self, scores: Floats, tie: float) -> Array:
        return np.where(np.abs(scores) <= tie, -1, scores > 0)

    def probabilities(self, scores: Floats) -> Floats:
        """1/(1 + exp(∓2F)), through logarithms so that neither tail overflows or loses digits."""
        both: Floats = np.exp(-np.logaddexp(0, np.stack([2 * scores, -2 * scores], axis=-1)))
        return both


class ManyClasses(Algorithm):
    """A score for each class. They are kept column by column: numpy is slow along rows of a few classes."""

    def zeros(self, count: int) -> Floats:
        return np.zeros((count, self.sample.classes), order="F")

    def one_hot(self, classes: Array) -> Bools:
        named: Bools = classes == np.arange(self.sample.classes, dtype=classes.dtype)[:, None]
        return named.T

    def log_weights(self, sums: Floats, y: Array) -> Floats:
        """w ∝ exp(−2F), with F the score of the point's own class."""
        return -2 * _own_scores(sums, y)

    def margins(self, scores: Floats, y: Array) -> Floats:
        """The true class's score minus the best other."""
        others = np.where(self.one_hot(y).T, -np.inf, scores.T)
        margins: Floats = _own_scores(scores, y) - others.max(axis=0)
        return margins

    def mistakes(self, scores: Floats, y: Array, tie: float) -> Bools:
        return _contested(_own_scores(scores, y) - tie <= scores.T)

    def winners(self, scores: Floats, tie: float) -> Array:
        leaders = _leaders(scores, tie)
        return np.where(_contested(leaders), -1, leaders.argmax(axis=0))

    def choices(self, scores: Floats, tie: float) -> Array:
        choices: Array = _leaders(scores, tie).argmax(axis=0)
        return choices

    def probabilities(self, scores: Floats) -> Floats:
        """P(k) ∝ exp(2Fₖ) over the classes that have training points."""
        odds: Floats = np.exp(2 * (scores - scores.max(axis=-1, keepdims=True)))
        if len(self.sample.present):
            odds *= np.isin(np.arange(self.sample.classes), self.sample.present)
        odds /= odds.sum(axis=-1, keepdims=True)
        return odds


class NamesClasses(Algorithm):
    """The learner answers with a class, and earns its vote by its error."""

    asks = Asks.CLASSES
    learners: ClassVar[tuple[str, ...]] = ("stump", "tree", "naive-bayes", "linear-svm")
    criterion = None
    earned_votes = True
    exponential_loss = True

    @property
    def K(self) -> int:
        return len(self.sample.present)

    def without_rounding(self, error: float) -> float:
        """A stump chosen by hand may be exactly at chance or wrong everywhere, which a sum of weights just misses."""
        return next((exact for exact in (0.5, 1.0) if abs(error - exact) <= CHANCE_TOLERANCE), error)

    def beats_chance(self, error: float, y: Array, h: Array, weights: Floats, F: Floats, t: int) -> bool:
        return error < 1 - 1 / self.K - CHANCE_TOLERANCE

    def is_perfect(self, result: RoundResult, y: Array) -> bool:
        return result.error == 0 and bool((result.h == y).all())  # ε alone can underflow to 0


class RealValued(TwoClasses):
    """The learner's answer carries its own confidence, so α is only a step size."""

    def responses(self, y: Array, F: Floats) -> Array:
        """The values that the learner should follow."""
        return y

    def beats_chance(self, error: float, y: Array, h: Array, weights: Floats, F: Floats, t: int) -> bool:
        """Whether some step along h lowers the loss."""
        return dot(weights * h, self.responses(y, F)) > CHANCE_TOLERANCE

    def is_perfect(self, result: RoundResult, y: Array) -> bool:
        """Its vote is bounded, so a faultless learner may need more rounds to win the ensemble over."""
        return result.error == 0 and bool((((result.h > 0) == (y > 0)) & (y * result.F > 0)).all())

    def reach(self, result: RoundResult) -> float:
        return result.alpha * largest(np.abs(result.h))

    def influence(self, result: RoundResult, weights: Floats) -> float:
        return weighted_variance(result.h, weights)


class Regression(Algorithm):
    """The score is the prediction, and there are no classes."""

    asks = Asks.NUMBERS
    regression = True
    depth = 3

    @cached_property
    def unit(self) -> float:
        """Dividing by it makes differences and squares safe, however large or small the values."""
        return unit_of(self.y[: self.sample.training])

    @cached_property
    def rounding(self) -> float:
        """A residual that is as good as 0, in that unit."""
        count = self.sample.training
        return tie_tolerance(count) * float(np.ptp(self.y[:count] / self.unit)) + 2.0**-50

    def margins(self, scores: Floats, y: Array) -> Floats:
        """The residual, y − prediction."""
        return saturating(np.subtract, y, scores)

    def ensemble_error(self, scores: Floats, y: Array, tie: float) -> float:
        """The mean squared error; the largest float stands for any that is larger."""
        residuals = y - scores
        return min(dot(residuals, residuals) / len(y), LARGEST)

    def winners(self, scores: Floats, tie: float) -> Array:
        return np.full(scores.shape, -1)

    def probabilities(self, scores: Floats) -> Floats:
        return np.empty((*scores.shape, 0))


def _own_scores(scores: Floats, y: Array) -> Floats:
    return np.asfortranarray(scores).T.take(np.arange(len(y)) + len(y) * y.astype(np.intp))


def _leaders(scores: Floats, tie: float) -> Bools:
    """Class first: which scores are the highest, to rounding."""
    by_class = np.moveaxis(scores, -1, 0)
    leaders: Bools = by_class >= by_class.max(axis=0) - tie
    return leaders


def _contested(leaders: Bools) -> Bools:
    counts = np.add.reduce(leaders.view(np.uint8), axis=0, dtype=np.uint8 if len(leaders) < 256 else int)
    contested: Bools = counts > 1
    return contested
