"""The model as a sum over the table's columns: F(x) = start + Σⱼ fⱼ(x).

Each node of a tree has the mean vote of the training rows that reach it. The root's goes to `start`, and each change
along a row's path to the column that was split there, so every fⱼ averages 0. A stump has one change, which depends
on its own column alone: with stumps fⱼ is a step function. With more than two classes, every number here is one a
class, along a last axis.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices, distinct
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Tree, TreePerClass

if TYPE_CHECKING:
    from adaviz.core.run import Run

MOST_DOTS = 2000  # rows whose parts are followed from round to round, where the learners are trees


def is_sum(document: Document) -> bool:
    """Whether its score adds up the votes of stumps or trees."""
    settings = document.settings
    return settings.algorithm_type.additive and settings.tree_depth is not None


class Column(NamedTuple):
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


def columns_of(dataset: Dataset) -> tuple[Column, ...]:
    if dataset.origin is None:
        return tuple(Column(name, range(j, j + 1)) for j, name in enumerate(dataset.features))
    columns, first = [], 0
    for name, words in zip(dataset.origin.inputs, dataset.origin.levels, strict=True):
        columns.append(Column(name, range(first, first + max(len(words), 1)), words))
        first = columns[-1].features.stop
    return tuple(columns)


class StepFunction(NamedTuple):
    """heights[i] where thresholds[i − 1] < x <= thresholds[i]."""

    thresholds: Floats
    heights: Floats

    def at(self, x: Floats) -> Floats:
        return self.heights[self.thresholds.searchsorted(x)]


class Term(NamedTuple):
    """One stump or tree of round t."""

    t: int
    tree: Stump | Tree
    means: Floats  # by node, the mean vote; a stump's nodes are its root, below and above


class Effects:
    """Get it as `run.by_column`. A t beyond the last round is the last. The arrays are shared: do not change them."""

    def __init__(self, run: Run) -> None:
        dataset = run.document.dataset
        self.columns = columns_of(dataset)
        self.column_of = np.repeat(
            np.arange(len(self.columns)), [len(each.features) for each in self.columns]
        )
        self.has_steps = run.document.settings.uses_stumps
        self.last = len(run.rounds)
        self._dataset, self._algorithm = dataset, run.algorithm
        self._points = run.sample.points[: run.sample.training]
        self._shape = run.algorithm.zeros(0).shape[1:]
        self._weights = np.ones(len(self._points))
        if dataset.weights is not None:
            self._weights = dataset.weights[dataset.training_rows]
        self._terms = [
            term for past in run.rounds for term in self._terms_of(past.number, past.learner, past.alpha)
        ]

    def _terms_of(self, t: int, learner: Learner, alpha: float) -> Iterator[Term]:
        trees = learner.trees if isinstance(learner, TreePerClass) else (learner,)
        for k, tree in enumerate(trees):
            assert isinstance(tree, Stump | Tree)
            if isinstance(learner, TreePerClass):
                votes = alpha * np.outer(tree.outputs, np.arange(len(trees)) == k)
            else:
                votes = alpha * self._algorithm.votes(tree.outputs)
            W = np.bincount(tree.leaf_numbers(self._points), self._weights, len(votes))
            if isinstance(tree, Stump):
                means = np.array([W @ votes / W.sum(), *votes])
            else:
                means = votes.copy()
                for node in reversed(range(len(votes))):
                    low = tree.below[node]
                    if low != node:
                        W[node] = W[low] + W[low + 1]
                        means[node] = (W[low] * means[low] + W[low + 1] * means[low + 1]) / W[node]
            yield Term(t, tree, means)

    def _until(self, t: int) -> list[Term]:
        return self._terms[: bisect_right(self._terms, t, key=lambda term: term.t)]

    def start(self, t: int) -> Floats:
        """The mean score of the training rows."""
        return (
            np.zeros(self._shape) + self._algorithm.baseline + sum(term.means[0] for term in self._until(t))
        )

    def parts(self, points: Floats, t: int) -> Floats:
        """fⱼ(x), by column and row."""
        parts = np.zeros((len(self.columns), len(points), *self._shape))
        for term in self._until(t):
            self._add(parts, points, term)
        return parts

    def _add(self, parts: Floats, points: Floats, term: Term) -> None:
        tree, means = term.tree, term.means
        if isinstance(tree, Stump):
            if tree.feature is not None:
                parts[self.column_of[tree.feature]] += means[1 + tree.leaf_numbers(points)] - means[0]
            return
        rows, nodes = np.arange(len(points)), np.zeros(len(points), dtype=np.intp)
        while True:
            features = tree.features[nodes]
            children = tree.below[nodes] + (points[rows, features] > tree.thresholds[nodes])
            if (children == nodes).all():
                return
            parts[self.column_of[features], rows] += means[children] - means[nodes]
            nodes = children

    def function(self, j: int, t: int) -> StepFunction:
        """With stumps, fⱼ as a function of `columns[j].values`."""
        column = self.columns[j]
        terms = [e for e in self._until(t) if isinstance(e.tree, Stump) and e.tree.feature in column.features]
        if column.words:
            thresholds = np.arange(len(column.words)) + 0.5
            probes = np.eye(len(column.words) + 1)
        else:
            thresholds = distinct(np.array([term.tree.threshold for term in terms], dtype=float))
            probes = np.append(thresholds, np.inf)[:, None]
        heights = np.zeros((len(probes), *self._shape))
        for _t, stump, means in terms:
            heights += (
                means[1 + (probes[:, stump.feature - column.features.start] > stump.threshold)] - means[0]
            )
        return StepFunction(thresholds, heights)

    @cached_property
    def dot_rows(self) -> Indices:
        """The dataset's training rows, or a fixed sample of them if there are many."""
        rows = self._dataset.training_rows
        if len(rows) > MOST_DOTS:
            return np.sort(np.random.default_rng(0).choice(rows, MOST_DOTS, replace=False))
        return rows

    def dots(self, t: int) -> Floats:
        """The parts of `dot_rows`."""
        return self.parts(self._dataset.points[self.dot_rows], t)

    def sizes(self, t: int) -> Floats:
        """By column, the mean |fⱼ| over the training rows."""
        return np.abs(self.dots(t)).sum(axis=1) / max(len(self.dot_rows), 1)

    @cached_property
    def order(self) -> Indices:
        """The columns by their size at the last round, over all classes, largest first."""
        sizes = self.sizes(self.last).reshape(len(self.columns), -1).sum(axis=1)
        return np.argsort(-sizes, kind="stable")

    @cached_property
    def limit(self) -> Array:
        """The largest |fⱼ| of any column at any round: one vertical scale that holds throughout."""
        points = self._dataset.points[self.dot_rows]
        parts, limit = self.parts(points, 0), np.zeros(self._shape)
        for term in self._terms:
            self._add(parts, points, term)
            limit = np.maximum(limit, np.abs(parts).max(axis=(0, 1)))
        return limit
