"""What the boosting loop and the views ask of a variant."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats, normalised_exp
from adaviz.core.learners.base import Asks, Confidence, Task
from adaviz.core.sample import Sample

LEAST_ERROR = 1e-16
CHANCE_TOLERANCE = 1e-12


class Verdict(NamedTuple):
    """A learner, weighed. The first five are as in `Round`."""

    error: float
    alpha: float
    normaliser: float
    reach: float
    influence: float
    perfect: bool
    at_chance: bool
    weights: Floats | None = None  # the next round's, where updating is quicker than deriving them


class Algorithm(ABC):
    """Holds nothing that changes, so the views may use it while training goes on.

    `sums` are what `add` has accumulated on the sample: the scores, if the variant is additive.
    """

    asks: ClassVar[Asks]
    additive: ClassVar[bool] = True
    confidence: Confidence | None = None

    def __init__(self, sample: Sample, learning_rate: float) -> None:
        self._sample = sample
        self._targets = sample.targets[: sample.training]
        self._learning_rate = learning_rate

    @abstractmethod
    def log_weights(self, sums: Floats) -> Floats:
        """ln w for each row of the sample, give or take a constant."""

    @abstractmethod
    def judge(self, outputs: Array, task: Task, sums: Floats, first: bool) -> Verdict:
        """Weigh a learner by its outputs on the training rows. The task is as before any resampling."""

    @abstractmethod
    def margins(self, scores: Floats) -> Floats:
        """How right the ensemble is at each row of the sample."""

    @abstractmethod
    def winners(self, scores: Floats, tie: float) -> Array:
        """The class each score votes for, or −1 where the vote is tied."""

    @abstractmethod
    def probabilities(self, scores: Floats) -> Floats:
        """One column a class."""

    def weights(self, sums: Floats) -> Floats:
        logarithms, prior = self.log_weights(sums)[: self._sample.training], self._sample.prior
        return normalised_exp(logarithms if prior is None else logarithms + np.log(prior))

    def task(self, sums: Floats, weights: Floats) -> Task:
        """What the next learner is fitted to."""
        return Task(self._targets, weights)

    def zeros(self, count: int) -> Floats:
        """The scores of that many points before any round."""
        return np.zeros(count)

    def votes(self, outputs: Array, alpha: float) -> Floats:
        """αh, the round's addition to F."""
        return outputs * alpha

    def add(self, sums: Floats, outputs: Array, alpha: float) -> None:
        sums += self.votes(outputs, alpha)

    def output_classes(self, outputs: Array) -> Array:
        """The class that each of a learner's outputs stands for."""
        return outputs

    def choices(self, scores: Floats, tie: float) -> Array:
        """As `winners`, but a tie goes to the first class in it."""
        return np.maximum(self.winners(scores, tie), 0)

    def mistakes(self, scores: Floats, tie: float) -> Bools:
        """A tied vote is a mistake whatever the label."""
        return self.margins(scores) <= tie

    def errors(self, scores: Floats, tie: float) -> tuple[float, float | None]:
        """The ensemble's error on the training rows, and on the held-out rows if there are any."""
        wrong, count = self.mistakes(scores, tie), self._sample.training
        held_out = len(wrong) - count
        test_error = int(np.count_nonzero(wrong[count:])) / held_out if held_out else None
        return int(np.count_nonzero(wrong[:count])) / count, test_error
