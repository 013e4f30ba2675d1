"""A run as it looks on the plane of two features: its cells of constant score, and its splits."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import count, groupby
from math import ceil, inf, sqrt
from typing import Any, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices
from adaviz.core.learners.learner import FULL_DEPTH, Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Tree, TreePerClass
from adaviz.core.median import medians_on_line
from adaviz.core.run import Run
from adaviz.core.score_cache import ScoreCache
from adaviz.core.view import Axes, View

MOST_EXACT_POINTS = 5_000  # beyond them, full trees have more leaves than a picture has room for
SAMPLE_BUDGET = 2_500_000  # predictions for one picture of smooth learners
_VAST_VOTE = 1e4  # only a diverging run casts a larger one

# The columns of a table of leaves. Where an output has a number for each class, those start at _BY_CLASS.
_LEFT, _RIGHT, _BOTTOM, _TOP, _OUTPUT, _ALPHA, _BY_CLASS = range(7)
_NO_FEATURE = -1  # of a constant stump
_OFF_PLANE = 4  # a box is left, right, bottom and top, then two spare columns for splits on other features


class Cells(NamedTuple):
    """Scores on a grid whose edges are whole pixels, counted from the left and from the bottom."""

    columns: Indices
    rows: Indices
    scores: Floats  # rows by columns, and by classes where there are many
    exact: bool


class Plane:
    """A run on two axes, with the other features fixed at `anchor`. Exact for stumps and trees, otherwise sampled."""

    def __init__(self, run: Run, axes: Axes, anchor: tuple[float, ...]) -> None:
        self.run, self.axes, self.anchor = run, axes, anchor
        depth = run.document.settings.tree_depth
        self.exact = depth is not None and (depth < FULL_DEPTH or run.sample.training <= MOST_EXACT_POINTS)
        self._starts = [0]  # where each round's leaves begin
        self._leaves = np.empty((0, _BY_CLASS + run.sample.classes * run.algorithm.answers_per_class))
        self._rounds: dict[int, int] = {}  # of the learners in `_leaves`, by their id
        self._sampled: tuple[object, ScoreCache] | None = None

    def cells(self, view: View, width: int, height: int, t: int) -> Cells:
        """The sum of the first `t` rounds, on a picture of that many pixels."""
        if not self.exact:
            return self._sampled_cells(view, width, height, t)
        cells = self.cells_of(self.leaves(t), view, width, height)
        return cells._replace(scores=cells.scores + self.run.algorithm.baseline)

    def cells_of(self, leaves: Floats, view: View, width: int, height: int) -> Cells:
        """The sum of those leaves' votes."""
        columns, (left, right) = _snapped(view.x.fractions(leaves[:, _LEFT : _RIGHT + 1]), width)
        rows, (bottom, top) = _snapped(view.y.fractions(leaves[:, _BOTTOM : _TOP + 1]), height)
        votes, vast = self.votes(leaves), []
        if self.run.total_vote(len(self.run.rounds)) > _VAST_VOTE:
            # In the running sums, such a vote's rounding would spread beyond its own box.
            is_vast = np.abs(np.atleast_2d(votes)).max(axis=0) > _VAST_VOTE
            vast = [(leaf, votes.T[leaf]) for leaf in np.flatnonzero(is_vast)]
            votes = np.where(is_vast, 0.0, votes)
        # Mark each box at its four corners; two running sums then fill it in.
        stride, size = len(columns), len(rows) * len(columns)
        corners = np.concatenate([row * stride + edge for row in (bottom, top) for edge in (left, right)])
        marks = [np.bincount(corners, np.concatenate([v, -v, -v, v]), size) for v in np.atleast_2d(votes)]
        grid = np.stack(marks, axis=-1, dtype=float).reshape(len(rows), stride, *votes.shape[:-1])
        scores = grid.cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
        for leaf, vote in vast:
            scores[bottom[leaf] : top[leaf], left[leaf] : right[leaf]] += vote
        return Cells(columns, rows, scores, True)

    def leaves(self, t: int, skip: int = 0) -> Floats:
        """Rows of left, right, bottom, top, output and α: the rounds after `skip`, up to `t`, on this plane.

        An output with a number for each class follows α, and the class that it favours takes its place.
        """
        if fresh := self.run.rounds[len(self._starts) - 1 : t]:
            learners = [past.learner for past in fresh]
            owners, leaves = self._table(learners, np.array([past.alpha for past in fresh]))
            self._rounds.update(zip(map(id, learners), count(len(self._starts))))
            self._starts += (len(self._leaves) + np.bincount(owners).cumsum()).tolist()
            self._leaves = np.concatenate([self._leaves, leaves])
        return self._leaves[self._starts[skip] : self._starts[t]]

    def leaves_of(self, learner: Learner) -> Floats:
        """As `leaves`, for one stump or tree, which need not be the run's. Its α is 1."""
        if t := self._rounds.get(id(learner)):
            leaves = self.leaves(t, skip=t - 1).copy()
            leaves[:, _ALPHA] = 1.0
            return leaves
        return self._table([learner], np.ones(1))[1]

    def votes(self, leaves: Floats) -> Floats:
        """What each leaf adds to the scores; a row for each class where there are many."""
        if self.run.algorithm.answers_per_class:
            return np.asarray(leaves[:, _BY_CLASS:].T * leaves[:, _ALPHA])
        discrete = self.run.algorithm.names_classes
        outputs = leaves[:, _OUTPUT].astype(np.intp) if discrete else leaves[:, _OUTPUT]
        return np.asarray(self.run.algorithm.votes(outputs).T * leaves[:, _ALPHA])

    def scores_at(self, point: Floats, t: int) -> Floats:
        """For a table of one row on this plane. Boxes are tested all at once, which suits a moving pointer."""
        if not (self.exact and self.run.algorithm.additive):
            return self.run.scores_at(point, t)
        leaves = self.leaves(t)
        x, y = point[0, self.axes.across], point[0, self.axes.up or 0]
        inside = (
            (leaves[:, _LEFT] < x)
            & (x <= leaves[:, _RIGHT])
            & (leaves[:, _BOTTOM] < y)
            & (y <= leaves[:, _TOP])
        )
        return np.array([self.votes(leaves[inside]).sum(axis=-1) + self.run.algorithm.baseline])

    def grid(self, view: View, columns: int, rows: int) -> Floats:
        """Whole rows for the middles of a grid over the view, bottom row first."""
        xs, ys = view.x.centres(columns), view.y.centres(rows)
        return self.axes.embed(np.tile(xs, rows), np.repeat(ys, columns), self.anchor)

    def heights(self, view: View, columns: int, t: int) -> Floats:
        """In regression, the prediction of `t` rounds at the middle of each of so many columns."""
        if self.run.algorithm.additive or not self.exact or self.run.total_vote(t) == 0:
            return self.score_cache(view, columns, 1).scores(self.run.rounds, t)
        leaves, order = self._by_output
        leaves = leaves[order < self._starts[t]]
        # Between two neighbouring edges, every column has the same median.
        edges, sides = _used(
            view.x.centres(columns).searchsorted(leaves[:, _LEFT : _RIGHT + 1].T, "right"), columns
        )
        return medians_on_line(
            sides[0], sides[1], leaves[:, _OUTPUT], leaves[:, _ALPHA], len(edges) - 1
        ).repeat(np.diff(edges))

    @cached_property
    def _by_output(self) -> tuple[Floats, Indices]:
        """All rounds' leaves in the order of their outputs, and where each was."""
        leaves = self.leaves(len(self.run.rounds))
        order = leaves[:, _OUTPUT].argsort()
        return np.asfortranarray(leaves[order]), order

    def score_cache(self, view: View, columns: int, rows: int) -> ScoreCache:
        """The scores on `grid`, kept so that stepping costs one round, not all of them."""
        if self._sampled is None or self._sampled[0] != (view, columns, rows):
            score_cache = ScoreCache(self.run.algorithm, self.grid(view, columns, rows), len(self.run.rounds))
            self._sampled = ((view, columns, rows), score_cache)
        return self._sampled[1]

    def _table(self, learners: list[Learner], alphas: Floats) -> tuple[Indices, Floats]:
        """Which of the learners each leaf belongs to, and the rows of `leaves`."""
        owners, sides, outputs = _boxes(learners, self.axes, self.anchor)
        if outputs.ndim == 2:
            return owners, np.column_stack([sides, outputs.argmax(axis=1), alphas[owners], outputs])
        return owners, np.column_stack([sides, outputs, alphas[owners]])

    def _sampled_cells(self, view: View, width: int, height: int, t: int) -> Cells:
        step = min(max(2.0, sqrt(width * height * len(self.run.rounds) / SAMPLE_BUDGET)), 16.0)
        columns, rows = max(ceil(width / step), 2), max(ceil(height / step), 2)
        scores = self.score_cache(view, columns, rows).scores(self.run.rounds, t)
        across, up = np.arange(columns + 1) * width // columns, np.arange(rows + 1) * height // rows
        return Cells(across, up, scores.reshape(rows, columns, *scores.shape[1:]), False)


def splits(leaves: Floats) -> Floats:
    """Rows of x0, y0, x1, y1 and |α|. Each stretch of a split is one leaf's right or top edge."""
    vertical, horizontal = leaves[leaves[:, _RIGHT] < inf], leaves[leaves[:, _TOP] < inf]
    segments = np.concatenate(
        [
            vertical[:, [_RIGHT, _BOTTOM, _RIGHT, _TOP, _ALPHA]],
            horizontal[:, [_LEFT, _TOP, _RIGHT, _TOP, _ALPHA]],
        ]
    )
    segments[:, 4] = np.abs(segments[:, 4])
    return segments


def _snapped(fractions: Floats, pixels: int) -> tuple[Indices, Indices]:
    """The distinct pixel edges, and the index among them of each box's two sides."""
    return _used(np.rint(fractions.T.clip(0, 1) * pixels).astype(np.intp), pixels)


def _used(sides: Indices, pixels: int) -> tuple[Indices, Indices]:
    used = np.zeros(pixels + 1, dtype=bool)
    used[sides] = used[0] = used[-1] = True
    return np.flatnonzero(used), (used.cumsum() - 1)[sides]


# The leaves of many stumps and trees as boxes, found together, a level at a time.


class _Boxes(NamedTuple):
    owners: Indices  # each box's learner, in rising order
    sides: Floats  # left, right, bottom and top
    outputs: Array


class _Nodes(NamedTuple):
    """Several trees end to end, in the form of a `Tree`."""

    roots: Indices
    features: Array
    thresholds: Floats
    below: Indices
    outputs: Array


def _boxes(learners: Sequence[Learner], axes: Axes, anchor: tuple[float, ...]) -> _Boxes:
    """The leaves that meet the plane on which the other features are held at `anchor`."""
    found, first = [], 0
    for kind, alike in groupby(learners, type):  # the user's own stumps may lie among trees
        group: list[Any] = list(alike)
        if kind is TreePerClass:
            boxes = _boxes_per_class(group, axes, anchor)
        elif kind is Stump:
            boxes = _descend(_nodes_of_stumps(group), axes, anchor)
        else:
            boxes = _descend(_nodes_of_trees(group), axes, anchor)
        found.append(boxes._replace(owners=boxes.owners + first))
        first += len(group)
    return _Boxes(*map(np.concatenate, zip(*found, strict=True)))


def _boxes_per_class(learners: list[TreePerClass], axes: Axes, anchor: tuple[float, ...]) -> _Boxes:
    """A tree adds to its own class alone. The boxes overlap, and the answer at a place is their sum."""
    classes = len(learners[0].trees)
    trees, sides, outputs = _boxes([tree for each in learners for tree in each.trees], axes, anchor)
    owners, own_classes = np.divmod(trees, classes)
    return _Boxes(owners, sides, outputs[:, None] * np.eye(classes)[own_classes])


def _nodes_of_stumps(stumps: list[Stump]) -> _Nodes:
    """Each is a root and two leaves. In a constant stump every place is below the threshold."""
    features, thresholds, below, above = zip(*stumps, strict=True)
    roots = 3 * np.arange(len(stumps))
    children = np.arange(3 * len(stumps))
    children[roots] += 1
    outputs = np.array([below, below, above], dtype=float)
    return _Nodes(
        roots,
        np.repeat([_NO_FEATURE if feature is None else feature for feature in features], 3),
        np.repeat([inf if threshold is None else threshold for threshold in thresholds], 3),
        children,
        outputs.swapaxes(0, 1).reshape(-1, *outputs.shape[2:]),
    )


def _nodes_of_trees(trees: list[Tree]) -> _Nodes:
    sizes = np.array([len(tree.below) for tree in trees])
    roots = sizes.cumsum() - sizes
    return _Nodes(
        roots,
        np.concatenate([tree.features for tree in trees]),
        np.concatenate([tree.thresholds for tree in trees]),
        np.concatenate([tree.below for tree in trees], dtype=np.intp) + roots.repeat(sizes),
        np.concatenate([tree.outputs for tree in trees]),
    )


def _descend(nodes: _Nodes, axes: Axes, anchor: tuple[float, ...]) -> _Boxes:
    """A root has the whole plane. A split on an axis divides its box, and any other hands it to one child."""
    low_sides = np.full(len(anchor) + 1, _OFF_PLANE)  # by feature; the last is for _NO_FEATURE
    low_sides[list(axes.features)] = (0, 2)[: len(axes.features)]
    held_at = np.append(anchor, 0.0)
    is_leaf = nodes.below == np.arange(len(nodes.below))
    reached = np.zeros(len(is_leaf), dtype=bool)
    sides = np.empty((len(is_leaf), _OFF_PLANE + 2))
    sides[nodes.roots] = (-inf, inf) * 3

    level = nodes.roots
    while len(level):
        reached[level] = True
        parents = level[~is_leaf[level]]
        features, thresholds, below = nodes.features[parents], nodes.thresholds[parents], nodes.below[parents]
        above, low_side = below + 1, low_sides[features]
        sides[below] = sides[above] = sides.take(parents, axis=0)
        sides[below, low_side + 1] = sides[above, low_side] = thresholds
        divides, held_above = low_side != _OFF_PLANE, held_at[features] > thresholds
        level = np.concatenate([below[divides | ~held_above], above[divides | held_above]])

    leaves = np.flatnonzero(reached & is_leaf)
    owners = nodes.roots.searchsorted(leaves, "right") - 1
    return _Boxes(owners, sides[leaves, :_OFF_PLANE], nodes.outputs[leaves])
