"""The model as a sum over the table's columns: F(x) = start + Σⱼ fⱼ(x), where each fⱼ averages 0.

With stumps fⱼ is a step function of its own column (`step_functions.py`). With deeper trees it depends on the other
columns too (`tree_paths.py`). Means are over the training rows, counted by any weights that came with the data.
With more than two classes, every number here is one a class, along a last axis.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adaviz.core.algorithms.algorithm import Algorithm
from adaviz.core.arrays import Floats, Indices, finite
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.round import Round
from adaviz.core.step_functions import FeatureSteps, StepFunction, StumpSum
from adaviz.core.tree_paths import TreeSum
from adaviz.language import _

# Rows whose parts are followed from round to round; fewer where those would take over DOT_BYTES.
MOST_DOTS = 2000
DOT_BYTES, CHECKPOINT_BYTES = 8 * 2**20, 32 * 2**20
_FEWEST_DOTS = 100


def is_sum(document: Document) -> bool:
    """Whether its score adds up the votes of stumps or trees."""
    settings = document.settings
    return settings.algorithm_type.additive and settings.tree_depth is not None


def no_sum_reason(document: Document) -> str:
    """Why `is_sum` does not hold, and the way on."""
    if document.settings.algorithm_type.additive:
        return _(
            'Only stumps and trees can be split into a part for each column. Use learner="stump" or "tree".'
        )
    return _(
        "AdaBoost.R2 takes a median of its learners, not a sum, so it cannot be split into a part for each column. "
        'Use algorithm="gradient".'
    )


class InputColumn(NamedTuple):
    """A column of the table: one feature, or a one-hot feature for each of its words."""

    name: str
    features: range
    words: tuple[str, ...] = ()

    def values(self, points: Floats) -> Floats:
        """Each row's number, or its word's place in `words`. A row with none of them comes after the last."""
        if not self.words:
            return points[:, self.features.start]
        marks = points[:, self.features.start : self.features.stop] > 0.5
        return np.where(marks.any(axis=1), marks.argmax(axis=1), float(len(self.words)))


def columns_of(dataset: Dataset) -> tuple[InputColumn, ...]:
    if dataset.origin is None:
        return tuple(InputColumn(name, range(j, j + 1)) for j, name in enumerate(dataset.features))
    columns, first = [], 0
    for name, words in zip(dataset.origin.inputs, dataset.origin.levels, strict=True):
        columns.append(InputColumn(name, range(first, first + max(len(words), 1)), words))
        first = columns[-1].features.stop
    return tuple(columns)


class Effects(ABC):
    """A t beyond the last round is the last. Only `parts` returns an array that the caller may change."""

    has_steps: bool  # whether each fⱼ has a `function`; otherwise there are only `dots`
    _sum: StumpSum | TreeSum

    def __init__(self, dataset: Dataset, algorithm: Algorithm, rounds: Sequence[Round]) -> None:
        self.columns = columns_of(dataset)
        self.names = [column.name for column in self.columns]
        widths = [len(column.features) for column in self.columns]
        self.column_of = np.arange(len(widths)).repeat(widths)  # by feature
        self.last = len(rounds)
        self._dataset, self._algorithm = dataset, algorithm
        self._points = algorithm.sample.points[: algorithm.sample.training]
        self._shape = algorithm.zeros(0).shape[1:]  # of one score
        self._shares = _shares(dataset, dataset.training_rows)

    @np.errstate(over="ignore")
    def start(self, t: int) -> Floats:
        """The mean score of the training rows."""
        return finite(self._algorithm.baseline + self._sum.mean(t))

    @abstractmethod
    def parts(self, points: Floats, t: int) -> Floats:
        """fⱼ(x), by column and row."""

    def function(self, j: int, t: int) -> StepFunction:
        """fⱼ as a function of `columns[j].values`. It stays the same object until a round changes it."""
        raise TypeError("A deeper tree's part is not a function of one column.")

    @abstractmethod
    def sizes(self, t: int) -> Floats:
        """By column, the mean |fⱼ|."""

    @cached_property
    @np.errstate(over="ignore")
    def order(self) -> Indices:
        """The columns by their size at the last round, over all classes, largest first."""
        sizes = self.sizes(self.last).reshape(len(self.columns), -1).sum(axis=1)
        return np.argsort(-sizes, kind="stable")

    @property
    @abstractmethod
    def limit(self) -> Floats:
        """The largest |fⱼ| of any column at any round: one vertical scale that holds throughout."""

    @cached_property
    def dot_rows(self) -> Indices:
        """The dataset's training rows, or a fixed sample of them if there are many."""
        rows = self._dataset.training_rows
        most = min(max(DOT_BYTES // self._zeros(1).nbytes, _FEWEST_DOTS), MOST_DOTS)
        if len(rows) > most:
            return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
        return rows

    def dots(self, t: int) -> Floats:
        """The parts of `dot_rows`."""
        return self.parts(self._dot_points, t)

    @cached_property
    def _dot_points(self) -> Floats:
        return np.asfortranarray(self._dataset.points[self.dot_rows])

    def _zeros(self, rows: int) -> Floats:
        return np.zeros((len(self.columns), rows, *self._shape))


class StumpEffects(Effects):
    has_steps = True
    _sum: StumpSum

    def __init__(self, dataset: Dataset, algorithm: Algorithm, rounds: Sequence[Round]) -> None:
        super().__init__(dataset, algorithm, rounds)
        self._sum = StumpSum(algorithm, rounds, self._points, self._shares)
        self._steps: dict[int, dict[int, FeatureSteps]] = {}  # by column and feature, where there are stumps
        for feature, steps in self._sum.features.items():
            self._steps.setdefault(self.column_of.item(feature), {})[feature] = steps
        self._flat = StepFunction(np.empty(0), np.zeros((1, *self._shape)))
        self._of_words: dict[tuple[int, int], StepFunction] = {}  # by column and number of stumps

    @np.errstate(over="ignore")
    def parts(self, points: Floats, t: int) -> Floats:
        parts = self._zeros(len(points))
        for j, features in self._steps.items():
            for feature, steps in features.items():
                if len(features) == 1:
                    steps.function(t).at(points[:, feature], out=parts[j])
                else:
                    parts[j] = finite(parts[j] + steps.function(t).at(points[:, feature]))
        return parts

    @np.errstate(over="ignore")
    def function(self, j: int, t: int) -> StepFunction:
        column, features = self.columns[j], self._steps.get(j, {})
        if not column.words:
            return features[column.features.start].function(t) if features else self._flat
        key = j, sum(bisect_right(steps.rounds, t) for steps in features.values())
        if key not in self._of_words:
            places = np.arange(len(column.words) + 1)
            heights = np.zeros((len(places), *self._shape))
            for feature, steps in features.items():
                heights += steps.function(t).at(places == column.features.index(feature))
            self._of_words[key] = StepFunction(
                np.arange(0.5, len(column.words), dtype=float), finite(heights)
            )
        return self._of_words[key]

    def sizes(self, t: int) -> Floats:
        sizes = np.zeros((len(self.columns), *self._shape))
        for j, (x, shares) in self._cells.items():
            sizes[j] = shares @ np.abs(self.function(j, t).at(x))
        return sizes

    @cached_property
    @np.errstate(over="ignore")
    def limit(self) -> Floats:
        limit = np.zeros(self._shape)
        for j, (x, _shares) in self._cells.items():
            column, features = self.columns[j], self._steps[j]
            stumps = [(t, feature, i) for feature, own in features.items() for i, t in enumerate(own.rounds)]
            heights = np.zeros((len(x), *self._shape))
            for _t, feature, i in sorted(stumps):
                steps = features[feature]
                values = x == column.features.index(feature) if column.words else x
                heights += np.multiply.outer(values > steps.thresholds[i], steps.jumps[i]) - steps.offsets[i]
                limit = np.maximum(limit, np.abs(heights).max(axis=0))
        return finite(limit)

    @cached_property
    def _cells(self) -> dict[int, tuple[Floats, Floats]]:
        """By column, a value from each of the last round's steps within the data, and its share of the rows."""
        cells = {}
        for j in self._steps:
            function = self.function(j, self.last)
            counts = np.bincount(function.steps(self.columns[j].values(self._points)), self._shares)
            if self.columns[j].words:
                cells[j] = np.arange(len(counts), dtype=float), counts / counts.sum()
            else:
                x, first = np.append(function.thresholds, np.inf), np.flatnonzero(counts)[0]
                cells[j] = x[first : len(counts)], counts[first:] / counts.sum()
        return cells


class TreeEffects(Effects):
    """Its sizes, order and limit are those of `dot_rows`."""

    has_steps = False
    _sum: TreeSum

    def __init__(self, dataset: Dataset, algorithm: Algorithm, rounds: Sequence[Round]) -> None:
        super().__init__(dataset, algorithm, rounds)
        self._sum = TreeSum(
            algorithm, rounds, self._points, _or_equal(self._shares, len(self._points)), self.column_of
        )
        self._checkpoints: dict[int, Floats] = {}
        self._latest: dict[int, Floats] = {}

    def parts(self, points: Floats, t: int) -> Floats:
        parts = self._zeros(len(points))
        self._sum.add(parts, points, 0, t)
        return finite(parts) if self._algorithm.regression else parts

    def dots(self, t: int) -> Floats:
        """Carried on from the nearest earlier round that is kept, so that a step costs one round."""
        t = min(t, self.last)
        kept = (self._checkpoints or {0: self._zeros(len(self.dot_rows))}) | self._latest
        since = max(number for number in kept if number <= t)
        if since == t:
            return kept[t]
        dots = kept[since].copy()
        self._sum.add(dots, self._dot_points, since, t)
        dots = finite(dots) if self._algorithm.regression else dots
        self._latest = dict([*self._latest.items(), (t, dots)][-2:])  # an animation has two rounds
        return dots

    def sizes(self, t: int) -> Floats:
        shares = _or_equal(_shares(self._dataset, self.dot_rows), len(self.dot_rows))
        sizes: Floats = np.einsum("i,ji...->j...", shares, np.abs(self.dots(t)))
        return sizes

    @cached_property
    def limit(self) -> Floats:
        dots = self._zeros(len(self.dot_rows))
        largest = np.zeros_like(dots[0])  # by row
        stride = max(8, self.last * dots.nbytes // CHECKPOINT_BYTES)
        checkpoints = {0: dots.copy()}
        for t in range(1, self.last + 1):
            self._sum.add(dots, self._dot_points, t - 1, t)
            for j in self._sum.columns_split(t):
                np.maximum(largest, np.abs(dots[j]), out=largest)
            if t % stride == 0 or t == self.last:
                checkpoints[t] = finite(dots.copy())
        self._checkpoints = checkpoints
        return finite(largest.max(axis=0, initial=0))


def _shares(dataset: Dataset, rows: Indices) -> Floats | None:
    """Those rows' weights as they came with the data, adding up to 1; None for equal."""
    if dataset.weights is None or not len(rows):
        return None
    weights = dataset.weights[rows] / dataset.weights[rows].max()  # so that the sum cannot overflow
    shares: Floats = weights / weights.sum()
    return shares


def _or_equal(shares: Floats | None, rows: int) -> Floats:
    if shares is None:
        return np.full(rows, 1 / max(rows, 1))
    return shares
