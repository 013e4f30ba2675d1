"""What families of algorithms share besides the five phases: how their scores are read, and when they stop."""

from abc import abstractmethod
from functools import cached_property
from typing import ClassVar

import numpy as np

from adaviz.core.algorithms.algorithm import CHANCE_TOLERANCE, LEAST_ERROR, Algorithm, RoundResult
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
from adaviz.core.learners.learner import Asks, Learner
from adaviz.core.learners.stump import Stump, tie_tolerance
from adaviz.core.learners.tree import Tree
from adaviz.language import N_

_SIGNS = np.array([-1.0, 1.0])
LEAST_CURVATURE = 1e-150  # a leaf that is flatter takes no step, as in scikit-learn


class TwoClasses(Algorithm):
    """One score F, whose sign is the answer. Class 0 is −1."""

    def encoded(self, targets: Array) -> Array:
        return _SIGNS.take(targets, mode="wrap")  # "wrap" skips the bounds check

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

    def choices(self, scores: Floats, tie: float) -> Array:
        return (scores > tie).astype(np.intp)

    def probabilities(self, scores: Floats) -> Floats:
        """1/(1 + exp(∓ log-odds)). Where that overflows, it gives the 0 that it should."""
        log_odds = self.log_odds_per_score * scores
        with np.errstate(over="ignore"):
            both: Floats = 1 / (1 + np.exp(np.array([log_odds, -log_odds])))
        return both.T


class ManyClasses(Algorithm):
    """A score for each class. They are kept column by column: numpy is slow along rows of a few classes."""

    def zeros(self, count: int) -> Floats:
        return np.zeros((count, self.sample.classes), order="F")

    def one_hot(self, classes: Array) -> Bools:
        named: Bools = classes == np.arange(self.sample.classes, dtype=classes.dtype)[:, None]
        return named.T

    def own(self, scores: Floats, y: Array) -> Floats:
        """Each row's entry for its own class."""
        return np.asfortranarray(scores).T.take(np.arange(len(y)) + len(y) * y.astype(np.intp))

    def log_weights(self, sums: Floats, y: Array) -> Floats:
        """w ∝ exp(−2F), with F the score of the point's own class."""
        return -2 * self.own(sums, y)

    def margins(self, scores: Floats, y: Array) -> Floats:
        """The true class's score minus the best other."""
        others = np.where(self.one_hot(y).T, -np.inf, scores.T)
        margins: Floats = self.own(scores, y) - others.max(axis=0)
        return margins

    def mistakes(self, scores: Floats, y: Array, tie: float) -> Bools:
        return _contested(self.own(scores, y) - tie <= scores.T)

    def winners(self, scores: Floats, tie: float) -> Array:
        leaders = _leaders(scores, tie)
        return np.where(_contested(leaders), -1, _first(leaders))

    def choices(self, scores: Floats, tie: float) -> Array:
        return _first(_leaders(scores, tie))

    def probabilities(self, scores: Floats) -> Floats:
        """P(k) ∝ exp(2Fₖ), or exp(Fₖ) for whole log-odds, over the classes that have training points."""
        odds: Floats = np.exp(self.log_odds_per_score * (scores - scores.max(axis=-1, keepdims=True)))
        if 0 < self.K < self.sample.classes:
            odds *= np.isin(np.arange(self.sample.classes), self.sample.present)
        odds /= odds.sum(axis=-1, keepdims=True)
        return odds


class ScoresEachClass(ManyClasses):
    """The learner answers with a number for each class."""

    answers_per_class = True

    def output_classes(self, outputs: Array) -> Array:
        """The class that each answer favours. A single number is a class already."""
        return outputs.argmax(axis=1) if outputs.ndim == 2 else outputs


class NamesClasses(Algorithm):
    """The learner answers with a class, and earns its vote by its error."""

    asks = Asks.CLASSES
    learners: ClassVar[tuple[str, ...]] = ("stump", "tree", "naive-bayes", "linear-svm")
    criterion = None
    earned_votes = True
    exponential_loss = True

    def without_rounding(self, error: float) -> float:
        """ε, snapped to exactly ½ or 1 where a sum of weights just misses those, as it may for a stump chosen by hand."""
        for exact in (0.5, 1.0):
            if abs(error - exact) <= CHANCE_TOLERANCE:
                return exact
        return error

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

    def influence(self, result: RoundResult, weights: Floats, last_error: float | None) -> float:
        return weighted_variance(result.h, weights)


class LogLoss(Algorithm):
    """Gradient boosting for classes. Only Fit and the loss depend on how many classes there are."""

    title = N_("Gradient boosting for classes")
    asks = Asks.NUMBERS
    learners = ("tree", "stump")
    depth = 3
    usual_rate = 0.1  # whole Newton steps overshoot, and with many classes they diverge
    weighted = False
    fits_residuals = True
    log_loss = True
    log_odds_per_score = 1.0
    takes_estimators = False

    def newton_steps(self, tree: Learner, slopes: Floats, curvatures: Floats) -> Stump | Tree:
        """Each leaf's answer becomes the sum of its points' slopes over the sum of their curvatures."""
        assert isinstance(tree, Stump | Tree)
        leaves = tree.leaf_numbers(self.sample.points[: self.sample.training])
        slope, curvature = (np.bincount(leaves, each, len(tree.outputs)) for each in (slopes, curvatures))
        return tree.answering(slope / np.where(curvature > LEAST_CURVATURE, curvature, np.inf))

    def measure(self, y: Array, h: Array, weights: Floats, F: Floats) -> float:
        """ε = the `loss` that is left once h is added. It is only reported."""
        return self.loss(y, weights, F + self.learning_rate * h)

    def vote(self, error: float, t: int) -> float:
        """α = ν: each leaf has found its own step, and the learning rate takes a share of it."""
        return self.learning_rate

    def reweight(self, weights: Floats, alpha: float, y: Array, h: Array, F: Floats) -> tuple[Floats, float]:
        """The weights stay: a hard point gets attention by keeping a large residual."""
        return weights, 1.0

    def combine(self, F: Floats, alpha: float, h: Array) -> Floats:
        """F ← F + α h."""
        return F + alpha * h

    @abstractmethod
    def loss(self, y: Array, weights: Floats, F: Floats) -> float: ...

    @cached_property
    def starting_loss(self) -> float:
        count = self.sample.training
        return self.loss(self.y[:count], self.starting_weights, self.first_sums(count))

    @cached_property
    def log_shares(self) -> Floats:
        """Of the classes among the training points, by their starting weights."""
        sample = self.sample
        totals = np.bincount(sample.targets[: sample.training], sample.prior, max(sample.classes, 2))
        return np.log(np.maximum(totals / (totals.sum() or 1), LEAST_ERROR))

    def beats_chance(self, error: float, y: Array, h: Array, weights: Floats, F: Floats, t: int) -> bool:
        return self.draws.share < 1 or largest(np.abs(h)) > CHANCE_TOLERANCE

    def is_perfect(self, result: RoundResult, y: Array) -> bool:
        return result.error < LEAST_ERROR

    def influence(self, result: RoundResult, weights: Floats, last_error: float | None) -> float:
        """How far it lowered the loss."""
        before = self.starting_loss if last_error is None else last_error
        return max(before - result.error, 0.0)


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

    def choices(self, scores: Floats, tie: float) -> Array:
        return np.zeros(scores.shape, dtype=np.intp)

    def probabilities(self, scores: Floats) -> Floats:
        return np.empty((*scores.shape, 0))


def _leaders(scores: Floats, tie: float) -> Bools:
    """A row for each class: where its score is the highest, to rounding."""
    by_class = scores.transpose(-1, *range(scores.ndim - 1))
    leaders: Bools = by_class >= by_class.max(axis=0) - tie
    return leaders


def _first(leaders: Bools) -> Array:
    """The lowest class that leads. `argmax` is several times slower across so few rows."""
    classes = len(leaders)
    countdown = np.arange(classes, 0, -1, dtype=np.min_scalar_type(classes))
    first: Array = classes - np.maximum.reduce((leaders.T * countdown).T).astype(np.intp)
    return first


def _contested(leaders: Bools) -> Bools:
    """Where more than one class leads."""
    counts = np.add.reduce(leaders.view(np.uint8), axis=0, dtype=np.uint8 if len(leaders) < 256 else int)
    contested: Bools = counts > 1
    return contested
