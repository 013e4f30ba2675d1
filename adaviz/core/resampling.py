"""Drawing the training rows at random."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from adaviz.core.arrays import Bools, Floats, Indices
from adaviz.core.learners.base import Task
from adaviz.core.sample import Sample


class Resampler:
    """A draw depends only on the seed, the round, the attempt and the weights, so it can be replayed."""

    def __init__(self, sample: Sample, features: Sequence[int], seed: int, share: float = 1.0) -> None:
        self._sample = sample
        self._features = features
        self._seed = seed
        self.share = share  # of the rows that a subsample has

    def bootstrap(self, weights: Floats, t: int, attempt: int = 1) -> Indices:
        """How often each row comes up among N, drawn by weight with replacement."""
        darts = np.random.default_rng([self._seed, t, attempt]).random(len(weights))
        darts.sort()
        edges: Floats = weights[self._order].cumsum()
        drawn = np.empty_like(self._order)
        drawn[self._order] = np.diff(darts.searchsorted(edges / edges[-1]), prepend=0)
        return drawn

    def draw(self, task: Task, t: int, attempt: int) -> Task:
        """The task on a bootstrap sample."""
        drawn = self.bootstrap(task.weights, t, attempt)
        return Task(task.targets, drawn / len(drawn), drawn)

    def chosen(self, t: int) -> Bools:
        """The rows of round t's subsample, which is drawn without replacement."""
        count = self._sample.training
        places = np.random.default_rng([self._seed, t]).permutation(count)[: max(int(self.share * count), 1)]
        chosen = np.zeros(count, dtype=bool)
        chosen[self._order[places]] = True
        return chosen

    def subsample(self, weights: Floats, t: int) -> Floats:
        """The weights with all of their total on round t's subsample."""
        if self.share == 1:
            return weights
        kept = weights * self.chosen(t)
        return kept / kept.sum() if kept.any() else weights  # those drawn may all have underflowed

    @cached_property
    def _order(self) -> Indices:
        """Rows sorted by their contents, so that shuffling the table changes nothing."""
        sample = self._sample
        keys = [sample.targets, *(sample.points[:, feature] for feature in self._features)]
        return np.lexsort([key[: sample.training] for key in keys])
