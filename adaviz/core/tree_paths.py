"""A sum of trees, shared among the columns that they split (Saabas's attribution).

Each node has the mean vote of the training rows that reach it, so along a row's path

    vote = mean(root) + Σ (mean(node) − mean(its parent)).

The roots' means add up to the start, and each change goes to the column that the parent splits.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from adaviz.core.algorithms.algorithm import Algorithm
from adaviz.core.arrays import Array, Floats, Indices, finite
from adaviz.core.compiled import loader
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.tree import Tree, TreePerClass
from adaviz.core.round import Round

_BATCH = 4096  # rows at a time, so that their parts stay in cache from one tree to the next


class Paths(NamedTuple):
    """Of one tree, by node. A vote has a number for each class, or else one number."""

    mean: Floats  # at the root
    parents: Array
    columns: Indices  # which the parent splits
    changes: Floats  # from the parent's mean


# A run that is still training is shown many times over, each time with the same first trees.
_paths: WeakKeyDictionary[Tree, Paths] = WeakKeyDictionary()


class TreeSum:
    """`points` are the training rows, and `shares` their starting weights, which add up to 1."""

    @np.errstate(over="ignore")
    def __init__(
        self,
        algorithm: Algorithm,
        rounds: Sequence[Round],
        points: Floats,
        shares: Floats,
        column_of: Indices,
    ) -> None:
        self._rounds: list[list[tuple[Tree, Paths]]] = []
        for past in rounds:
            own = []
            for tree in _trees(past.learner):
                paths = _paths.get(tree)
                if paths is None:
                    votes = algorithm.votes(tree.outputs) if tree is past.learner else tree.outputs
                    paths = _paths[tree] = _paths_of(tree, past.alpha * votes, points, shares, column_of)
                own.append((tree, paths))
            self._rounds.append(own)
        means = [paths.mean for trees in self._rounds for _tree, paths in trees]
        self._means = np.array(means).reshape(len(rounds), *algorithm.zeros(0).shape[1:])

    def mean(self, t: int) -> Floats:
        """The training rows' mean of the first t rounds' votes."""
        mean: Floats = self._means[:t].sum(axis=0)
        return mean

    def add(self, parts: Floats, points: Floats, since: int, t: int) -> None:
        """Adds to parts[column, row] what the rounds after `since` and up to t credit it with."""
        search = loader.tree_search()
        if parts.ndim == 2:
            parts = parts[:, :, None]
        for first in range(0, len(points), _BATCH):
            batch = points[first : first + _BATCH]
            for trees in self._rounds[since:t]:
                for k, (tree, paths) in enumerate(trees):
                    leaves = tree.leaf_numbers(batch)
                    search.add_paths(parts, first, leaves, paths.parents, paths.columns, paths.changes, k)

    def columns_split(self, t: int) -> Indices:
        """Those whose parts round t may change."""
        return np.flatnonzero(
            np.bincount(np.concatenate([paths.columns for _, paths in self._rounds[t - 1]]))
        )


def _trees(learner: Learner) -> Iterator[Tree]:
    for tree in learner.trees if isinstance(learner, TreePerClass) else (learner,):
        assert isinstance(tree, Tree)
        yield tree


def _paths_of(tree: Tree, votes: Floats, points: Floats, shares: Floats, column_of: Indices) -> Paths:
    means = np.ascontiguousarray(finite(votes).reshape(len(votes), -1))
    parents, changes = loader.tree_search().node_means(tree.below, tree.leaf_numbers(points), shares, means)
    return Paths(means[0].copy(), parents, column_of.take(tree.features.take(parents)), changes)
