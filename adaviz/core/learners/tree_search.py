"""Growing a tree greedily. A mixed node is split even for no gain: the next level may repay it, as in XOR."""

from functools import cached_property

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.learners.base import Problem, Task
from adaviz.core.learners.column import SortedFeature
from adaviz.core.learners.criteria import Criterion, Error, Gini, Impurity, Squared
from adaviz.core.learners.splitter import Cut, Splitter
from adaviz.core.learners.sweep import Sweep
from adaviz.core.learners.tree import Levels, Tree, assembled

_FEW_SUMS = 110_000  # values × running sums: up to here, trying every threshold is quicker than blocks


class TreeSearch:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._depth = problem.depth or 1
        self._criterion_name = problem.criterion
        self.columns = [SortedFeature(problem.points, feature) for feature in problem.features]
        small = len(problem.points) * len(self.columns) * max(problem.classes, 2) <= _FEW_SUMS
        self._sweep = Sweep(self.columns, self._depth) if small else None

    def criterion(self, task: Task) -> Criterion:
        if self._criterion_name == "squared":
            return Squared(task)
        kind = Gini if self._criterion_name == "gini" else Error
        return kind(task, self._problem.classes, self._problem.confidence)

    def fit(self, task: Task) -> Tree:
        return assembled(*self.grow(task))

    def grow(self, task: Task) -> tuple[Levels, Array]:
        """The splits, and the output of each node below the last level."""
        criterion = self.criterion(task)
        if self._sweep and isinstance(criterion, Impurity):
            levels, nodes = self._sweep.grow(criterion)
        else:
            levels, nodes = self._grow_by_blocks(criterion)
        return levels, criterion.outputs(nodes, 2 ** len(levels))

    @cached_property
    def _splitter(self) -> Splitter:
        return Splitter(self.columns)

    def _grow_by_blocks(self, criterion: Criterion) -> tuple[Levels, Array]:
        """A level at a time. Gives the splits, and each point's node below the last level."""
        nodes = np.zeros(len(criterion.weights), dtype=np.int8)
        levels: Levels = []
        for level in range(self._depth):
            cuts, totals = self._splitter.cuts(criterion, nodes if level else None, 2**level)
            if not any(cuts):
                break
            levels.append([None] * len(cuts))
            weights = criterion.weight(totals).tolist()
            above = np.zeros(len(nodes), dtype=bool)
            child_totals = np.zeros((len(totals), 2 * len(cuts)))
            child_totals[:, ::2] = totals
            for node, cut in enumerate(cuts):
                if cut is not None:
                    threshold = _threshold(cut, nodes, node, criterion.weights)
                    levels[level][node] = cut.column.feature, threshold, cut.gain * weights[node]
                    above |= (nodes == node) & (cut.column.values > threshold)
                    child_totals[:, 2 * node] = cut.left
            nodes += nodes + above
            if level + 1 < self._depth:
                child_totals[:, 1::2] = totals - child_totals[:, ::2]
                criterion.descend(nodes, child_totals)
        return levels, nodes


def _threshold(cut: Cut, nodes: Array, node: int, weights: Floats) -> float:
    """Midway to the next point that is in this node and has any weight."""
    later = cut.column.order[cut.below :]
    row = next((row for row in later if nodes[row] == node and weights[row] > 0), later[0])
    return cut.column.between(cut.below, row)
