"""What the loop, the training around it and the views ask of an algorithm."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats, normalised_exp
from adaviz.core.learners.base import Asks, Confidence, Learner, Task
from adaviz.core.median import Voters
from adaviz.core.sample import Sample

LEAST_ERROR = 1e-16  # keeps α finite for a learner with no mistakes
CHANCE_TOLERANCE = 1e-12

WeakLearner = Callable[[Array, Floats], Learner]  # fits a learner to targets under weights
Ensemble = Any  # F as the loop carries it: an array of scores, unless the algorithm is not additive


class RoundResult(NamedTuple):
    learner: Learner
    h: Array
    error: float
    alpha: float
    normaliser: float
    weights: Floats  # after the round, as is F
    F: Ensemble


class Algorithm(ABC):
    """Holds nothing that changes, so the views may use it while training goes on."""

    title: ClassVar[str]
    asks: ClassVar[Asks]  # what its learners estimate
    learners: ClassVar[tuple[str, ...]] = ("stump", "tree")  # the default first
    criterion: ClassVar[str | None] = "squared"  # what its stumps and trees minimise; None leaves it open
    depth: ClassVar[int] = 2  # of its trees, unless one is set
    for_more_classes: ClassVar[type[Algorithm] | None] = None
    regression: ClassVar[bool] = False
    additive: ClassVar[bool] = True  # whether F is the sum of the votes
    weighted: ClassVar[bool] = True  # whether the points have weights, to show and to resample by
    earned_votes: ClassVar[bool] = False  # whether α is worked out from ε, not a fixed step
    exponential_loss: ClassVar[bool] = False
    takes_own_stumps: ClassVar[bool] = False
    confidence: Confidence | None = None  # a leaf's output, where it asks for probabilities

    def __init__(self, sample: Sample, learning_rate: float) -> None:
        self.sample, self.learning_rate = sample, learning_rate
        self.y = self.encoded(sample.targets)

    # The five phases.

    @abstractmethod
    def fit(self, weak_learner: WeakLearner, y: Array, weights: Floats, F: Ensemble) -> Learner: ...

    @abstractmethod
    def measure(self, y: Array, h: Array, weights: Floats, F: Ensemble) -> float: ...

    @abstractmethod
    def vote(self, error: float, t: int) -> float: ...

    @abstractmethod
    def reweight(
        self, weights: Floats, alpha: float, y: Array, h: Array, F: Ensemble
    ) -> tuple[Floats, float]: ...

    @abstractmethod
    def combine(self, F: Ensemble, alpha: float, h: Array) -> Ensemble: ...

    # How the loop starts, and when it stops. `weights` and `F` are those that went into the round.

    def encoded(self, targets: Array) -> Array:
        """The formulas' y, from the data's class indices or numbers."""
        return targets

    def answers(self, outputs: Array) -> Array:
        """The formulas' h, from a learner's outputs."""
        return outputs

    def first_weights(self) -> Floats:
        return self.weights(self.zeros(len(self.y)))

    def start(self, points: Floats) -> Ensemble:
        return self.zeros(len(points))

    def scores(self, F: Ensemble, voters: Voters) -> Floats:
        return np.asarray(F)

    @abstractmethod
    def beats_chance(
        self, error: float, y: Array, h: Array, weights: Floats, F: Ensemble, t: int
    ) -> bool: ...

    @abstractmethod
    def is_perfect(self, result: RoundResult, y: Array) -> bool: ...

    def reach(self, result: RoundResult) -> float:
        """The largest vote that the round casts."""
        return abs(result.alpha)

    def influence(self, result: RoundResult, weights: Floats) -> float:
        """The round's weight in the features' importances."""
        return abs(result.alpha)

    # Any round again, from `sums` over the sample: its scores, if the algorithm is additive.

    def zeros(self, count: int) -> Floats:
        return np.zeros(count)

    def added(self, sums: Floats, outputs: Array, alpha: float) -> Floats:
        return np.asarray(self.combine(sums, alpha, self.answers(outputs)))

    def votes(self, outputs: Array) -> Floats:
        """What each output adds to the scores when α = 1."""
        return self.added(self.zeros(len(outputs)), outputs, 1.0)

    @abstractmethod
    def log_weights(self, sums: Floats, y: Array) -> Floats:
        """ln w, give or take a constant. A weight that has rounded to 0 comes back through this."""

    def weights(self, sums: Floats) -> Floats:
        count, prior = self.sample.training, self.sample.prior
        logarithms = self.log_weights(sums[:count], self.y[:count])
        return normalised_exp(logarithms if prior is None else logarithms + np.log(prior))

    # Reading the scores.

    @abstractmethod
    def margins(self, scores: Floats, y: Array) -> Floats:
        """How right the ensemble is at each row."""

    @abstractmethod
    def winners(self, scores: Floats, tie: float) -> Array:
        """The class each score votes for, or −1 where the vote is tied."""

    @abstractmethod
    def probabilities(self, scores: Floats) -> Floats:
        """One column a class."""

    def output_classes(self, outputs: Array) -> Array:
        """The class that each of a learner's outputs stands for."""
        return outputs

    def choices(self, scores: Floats, tie: float) -> Array:
        """As `winners`, but a tie goes to the first class in it."""
        return np.maximum(self.winners(scores, tie), 0)

    def mistakes(self, scores: Floats, y: Array, tie: float) -> Bools:
        """A tied vote is a mistake whatever the label."""
        return self.margins(scores, y) <= tie

    def ensemble_error(self, scores: Floats, y: Array, tie: float) -> float:
        return int(np.count_nonzero(self.mistakes(scores, y, tie))) / len(y)

    @property
    def names_classes(self) -> bool:
        """Whether its learners output a class; the others output a number."""
        return self.asks is Asks.CLASSES


def task_for(algorithm: Algorithm, targets: Array, weights: Floats) -> Task:
    """The learners take classes as indices."""
    return Task(targets if algorithm.asks is Asks.NUMBERS else algorithm.output_classes(targets), weights)
