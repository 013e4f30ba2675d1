"""What an evaluation measures: the loss of each tested row after each round, summed by group."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import LARGEST, Array, Floats, Indices
from adaviz.core.dataset import Dataset
from adaviz.core.evaluation.splits import Splits, class_numbers
from adaviz.core.run import Run
from adaviz.core.score_cache import staged_scores


class SortedRows(NamedTuple):
    """One split's test rows, sorted into stretches of one group and one class."""

    points: Floats
    targets: Array
    starts: Indices  # of each stretch
    groups: Indices
    weights: Floats  # of a row of each stretch, in the error over all splits


class Scorer:
    """Adds up the losses, split after split. A group's is its part of the error over all splits."""

    def __init__(self, splits: Splits, variants: int, rounds: int, balanced: bool) -> None:
        self._splits, self._balanced = splits, balanced
        count, dataset = len(splits.groups.sizes), splits.dataset
        self.losses = np.zeros((variants, count, rounds))
        self.guess_losses: Array = np.zeros(count)
        self._group_weights = np.zeros(count)
        if not splits.recipe:
            weights = row_weights(dataset, balanced)
            self._group_weights[splits.group_numbers] = weights / splits.repeats
            guesses = guess_losses(dataset.targets, dataset.targets, dataset.is_regression)
            self.guess_losses = np.bincount(splits.group_numbers, weights * guesses)

    def begin_split(self, rows: Dataset, test: Dataset, groups: Indices) -> SortedRows:
        """Adds the split's part of the baseline, and sorts its test rows for `add`."""
        splits = self._splits
        if splits.recipe:
            keys, weights = class_numbers(test), row_weights(test, self._balanced) / len(splits)
            self.guess_losses[groups[0]] += weights @ guess_losses(
                rows.targets, test.targets, rows.is_regression
            )
        else:
            keys, weights = groups, self._group_weights[groups]
        order = keys.astype(np.uint8).argsort(kind="stable")  # numpy sorts bytes by counting
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        points = test.points.T.take(order, axis=1).T  # column by column, as the learners read them
        return SortedRows(points, test.targets[order], starts, groups[order[starts]], weights[order[starts]])

    @np.errstate(over="ignore", invalid="ignore")
    def add(self, variant: int, run: Run, tested: SortedRows) -> Floats:
        """Adds a run's losses, and gives its error after each round. One that stopped early keeps its last."""
        sums = np.empty((self.losses.shape[2], len(tested.starts)))
        for t, losses in enumerate(staged_losses(run, tested.points, tested.targets)):
            np.add.reduceat(losses, tested.starts, out=sums[t], dtype=float)
        sums[t + 1 :] = sums[t]
        np.fmin(sums, LARGEST, out=sums)
        for group, weight, column in zip(tested.groups, tested.weights, sums.T, strict=True):
            self.losses[variant, group] += weight * column
        if self._balanced:
            # A fold may lack a rare class, so rows keep the weight that they have in the whole.
            return sums @ tested.weights * len(self._splits)
        errors: Floats = np.minimum(sums.sum(axis=1) / len(tested.points), LARGEST)
        return errors


def row_weights(dataset: Dataset, balanced: bool) -> Floats:
    """They sum to 1. In the balanced error each class has the same share of that."""
    if not balanced:
        return np.full(len(dataset), 1 / len(dataset))
    counts = np.bincount(dataset.targets)
    weights: Floats = 1 / (np.count_nonzero(counts) * counts[dataset.targets])
    return weights


@np.errstate(over="ignore")
def guess_losses(known: Array, targets: Array, regression: bool) -> Array:
    """Each target's loss if the answer is always the commonest class of the known ones, or their mean."""
    if regression:
        mean = (known / len(known)).sum()
        return np.asarray(np.minimum((targets - mean) ** 2, LARGEST))
    return np.asarray(targets != np.bincount(known).argmax())


def staged_losses(run: Run, points: Floats, targets: Array) -> Iterator[Array]:
    """After each round, whether `run.predict` gets each row wrong, or its squared error. At least one is given."""
    algorithm = run.algorithm

    def losses(scores: Floats, t: int) -> Array:
        if algorithm.regression:
            return np.asarray((targets - scores) ** 2)
        return np.asarray(algorithm.choices(scores, run.tie(t)) != targets)

    if run.classes_present == 1:  # the only point of the other class is being tested on
        yield targets != run.sample.present[0]
    elif not run.rounds:
        yield losses(run.scores_at(points, 0), 0)
    for t, scores in enumerate(staged_scores(algorithm, run.rounds, points), 1):
        yield losses(scores, t)


@np.errstate(over="ignore", invalid="ignore")
def last_losses(run: Run, points: Floats, targets: Array) -> Array:
    """The last of `staged_losses`."""
    return deque(staged_losses(run, points, targets), maxlen=1)[0]
