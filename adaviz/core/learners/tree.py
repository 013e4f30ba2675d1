"""The decision tree, and a tree for each class as one learner."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.compiled import loader
from adaviz.core.learners.learner import Bounds, Leaf
from adaviz.core.learners.stump import Stump


class Branch(NamedTuple):
    """Each side is another branch, or a leaf's place in the tree's outputs."""

    feature: int
    threshold: float
    below: Branch | int
    above: Branch | int
    gain: float  # how far it lowered the cost


@dataclass(frozen=True, eq=False)
class Tree:
    """Arrays by node. The root is node 0, and a node's children are `below` and the one after that.

    A leaf is its own `below`, and its threshold is infinite.
    """

    features: Array
    thresholds: Floats
    below: Array
    gains: Floats
    outputs: Array

    def predict(self, points: Floats) -> Array:
        """Column by column, as the scores are, if there is a number for each class."""
        leaves = self.leaf_numbers(points)
        return self.outputs.T.take(leaves, -1, mode="wrap").T  # "wrap" skips the bounds check

    def leaf_numbers(self, points: Floats) -> Array:
        """Each point's place in `outputs`."""
        search, points = loader.tree_search(), np.asarray(points, float)
        leaves: Array = search.leaf_numbers(points, self.features, self.thresholds, self.below)
        return leaves

    def answering(self, outputs: Array) -> Tree:
        """The same splits with other outputs at the leaves."""
        return Tree(self.features, self.thresholds, self.below, self.gains, outputs)

    @cached_property
    def root(self) -> Branch | int:
        """The same tree as nested branches, which are easier to read out."""
        nodes: list[Branch | int] = list(range(len(self.below)))
        arrays = self.features, self.thresholds, self.below, self.gains
        rows = list(zip(*(array.tolist() for array in arrays), strict=True))
        for number in reversed(range(len(nodes))):  # children come after their parent
            feature, threshold, below, gain = rows[number]
            if below != number:
                nodes[number] = Branch(feature, threshold, nodes[below], nodes[below + 1], gain)
        return nodes[0]

    def leaves(self) -> list[Leaf]:
        """Each bounds a feature at most once. A loop, since a full tree may be deeper than Python recurses."""
        leaves, outputs = [], self.outputs.tolist()
        waiting: list[tuple[Branch | int, Bounds]] = [(self.root, ())]
        while waiting:
            node, bounds = waiting.pop()
            if isinstance(node, int):
                leaves.append(Leaf(bounds, outputs[node]))
                continue
            others = tuple(bound for bound in bounds if bound[0] != node.feature)
            low, high = next((bound[1:] for bound in bounds if bound[0] == node.feature), (-inf, inf))
            waiting.append((node.above, (*others, (node.feature, node.threshold, high))))
            waiting.append((node.below, (*others, (node.feature, low, node.threshold))))
        return leaves

    def feature_shares(self) -> dict[int, float]:
        gains = np.bincount(self.features, self.gains).tolist()
        total = sum(gains)
        return {feature: gain / total for feature, gain in enumerate(gains) if gain > 0}


class TreePerClass:
    def __init__(self, trees: Iterable[Stump | Tree]) -> None:
        self.trees = tuple(trees)

    def predict(self, points: Floats) -> Floats:
        """A column for each class."""
        return np.array([tree.predict(points) for tree in self.trees], dtype=float).T

    def leaves(self) -> list[Leaf]:
        """Those of all the trees. They overlap, and the answer at a place is their sum."""
        classes = range(len(self.trees))
        return [
            Leaf(bounds, [output * (k == own) for k in classes])
            for own, tree in enumerate(self.trees)
            for bounds, output in tree.leaves()
        ]

    def feature_shares(self) -> dict[int, float]:
        each = [shares for tree in self.trees if (shares := tree.feature_shares())]
        means: dict[int, float] = defaultdict(float)
        for shares in each:
            for feature, share in shares.items():
                means[feature] += share / len(each)
        return means
