"""What part of the data is being looked at, and which layers are drawn over it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices, unit_of
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.interval import Interval
from adaviz.core.jitter import room

_ALIKE = (0.6, 2.2)  # ratios of width to height at which two features are taken to share a unit

ViewKind = Literal["plane", "scores", "effects"]

_MOST_CELLS = 400_000
_BINS = 4


class Axes(NamedTuple):
    """The features across and up. With none up, the height is the target, or nothing for classes."""

    across: int
    up: int | None = None

    @classmethod
    def first_of(cls, document: Document) -> Axes:
        """The axes that a document opens on."""
        features = document.training_features
        if len(features) > (1 if document.dataset.is_regression else 2):
            features = most_informative_pair(document.dataset, features)
        flat = document.dataset.is_regression or len(features) == 1
        return cls(features[0], None if flat else features[1])

    @property
    def features(self) -> tuple[int, ...]:
        return (self.across,) if self.up is None else (self.across, self.up)

    def coordinates(self, dataset: Dataset) -> tuple[Floats, Floats]:
        xs = dataset.points[:, self.across]
        if self.up is not None:
            return xs, dataset.points[:, self.up]
        return xs, dataset.targets if dataset.is_regression else np.zeros(len(xs))

    def moved(self, dataset: Dataset, rows: Indices, xs: Floats, ys: Floats) -> Dataset:
        """The dataset with those rows dragged to new places."""
        dataset = dataset.with_values(rows, self.across, xs)
        if self.up is not None:
            return dataset.with_values(rows, self.up, ys)
        return dataset.with_targets(rows, ys) if dataset.is_regression else dataset

    def added(
        self, dataset: Dataset, xs: Floats, ys: Floats, anchor: tuple[float, ...], label: int
    ) -> Dataset:
        """The dataset with new points at those places."""
        return dataset.extended(
            self.embed(xs, ys, anchor), ys if dataset.is_regression else np.full(len(xs), label)
        )

    def embed(self, xs: Array, ys: Array | float, anchor: tuple[float, ...]) -> Floats:
        """Full rows of features for places on the canvas. The features that are not on the axes come from `anchor`."""
        points = np.empty((len(xs), len(anchor)), order="F")
        points[:] = anchor
        points[:, self.across] = xs
        if self.up is not None:
            points[:, self.up] = ys
        return points


def is_spread(dataset: Dataset) -> bool:
    """Whether equal values are jittered. They are not where the plane shows every feature, since places there are exact."""
    return len(dataset.features) > (1 if dataset.is_regression else 2)


def feature_interval(dataset: Dataset, feature: int, margin: float) -> Interval:
    """An axis that holds all of a feature's values, with room for their jitter."""
    values = dataset.points[:, feature]
    axis = Interval.covering(values, margin)
    return Interval.around(axis.at(0.5), axis.half + room(values)) if is_spread(dataset) else axis


class View(NamedTuple):
    """The axes, and the range on show of each."""

    axes: Axes
    x: Interval
    y: Interval
    scores: bool = False  # whether all features are on show, in place of this plane
    most_widening: float = np.inf  # the factor by which `filling` may widen an axis
    effects: bool = False  # with `scores`: the Effects view if the model is a sum, and else the Scores view
    shown_class: int = 0  # of more than two, the class whose score the Effects view shows

    @classmethod
    def fitting(cls, document: Document, axes: Axes | None = None) -> View:
        """The view that just holds all the points."""
        axes = axes or Axes.first_of(document)
        dataset = document.dataset
        up = (
            Interval.covering(axes.coordinates(dataset)[1])
            if axes.up is None
            else feature_interval(dataset, axes.up, 0.14)
        )
        return cls(axes, feature_interval(dataset, axes.across, 0.1), up)

    @classmethod
    def whole(cls, document: Document, axes: Axes | None = None) -> View:
        """The plane if it holds all that is trained on, and otherwise the Effects view."""
        view = cls.fitting(document, axes)
        if set(document.training_features) <= set(view.axes.features):
            return view
        return view.showing("effects")

    def showing(self, kind: ViewKind) -> View:
        """Another kind of picture. The plane's axes are kept for the way back."""
        return self._replace(scores=kind != "plane", effects=kind == "effects")

    def filling(self, aspect: float) -> View:
        """Widened so that circles stay round on a picture of this width to height, if the axes are alike."""
        x, y = self.x, self.y
        ratio = x.half / y.half
        if self.axes.up is None or not _ALIKE[0] <= ratio <= _ALIKE[1]:
            return self
        if ratio < aspect:
            return self._replace(x=x.zoomed(min(aspect / ratio, self.most_widening)))
        return self._replace(y=y.zoomed(min(ratio / aspect, self.most_widening)))

    def zoomed(self, factor: float, across: float = 0.5, up: float = 0.5) -> View:
        return self._replace(x=self.x.zoomed(factor, across), y=self.y.zoomed(factor, up))

    def shifted(self, across: float, up: float) -> View:
        return self._replace(x=self.x.shifted(across), y=self.y.shifted(up))


@dataclass(frozen=True)
class Layers:
    """What is drawn on the canvas."""

    regions: Literal["confidence", "sign", "off"] = "confidence"
    boundary: bool = True
    learner: bool = True
    mistakes: bool = True
    earlier: bool = True
    weights: bool = True
    held_out: bool = True
    strips: Literal["errors", "steps", "off"] = "errors"
    weight_values: bool = False  # printed beside the points
    flipped: bool = False  # marks on the wrong labels of generated data


@lru_cache(maxsize=2)
def most_informative_pair(dataset: Dataset, features: tuple[int, ...]) -> tuple[int, int]:
    """The best single feature, and the one that adds most to it. Two categories of one column are no pair."""
    rows = dataset.training_rows
    rows = rows[:: 1 + len(rows) // max(_MOST_CELLS // len(features), 200)]
    if not len(rows):
        return features[0], features[1]
    points, targets = dataset.points[np.ix_(rows, np.array(features))], dataset.targets[rows]
    low, middle, high = np.sort(points, axis=0)[[len(rows) * k // _BINS for k in range(1, _BINS)]]
    bins = (points > low).astype(np.intp) + (points > middle) + (points >= high)
    first = int(_explained(bins, targets, len(dataset.classes)).argmax())
    together = _explained(bins * _BINS + bins[:, [first]], targets, len(dataset.classes))
    columns = [name for name, _word in dataset.origin.sources()] if dataset.origin else dataset.features
    together[[columns[feature] == columns[features[first]] for feature in features]] = -1
    together[first] = -2
    return features[first], features[int(together.argmax())]


def _explained(cells: Array, targets: Array, classes: int) -> Floats:
    """For each column of `cells`, Σ (sum in a cell)² / count: it grows as the cells get purer."""
    count, size = cells.shape[1], _BINS**2
    keys = cells + size * np.arange(count)
    members = np.bincount(keys.ravel(), minlength=size * count)
    if classes:
        by_class = np.bincount((keys * classes + targets[:, None]).ravel(), minlength=size * count * classes)
        squares = (by_class.reshape(-1, classes) ** 2.0).sum(axis=1)
    else:
        scaled = targets / unit_of(targets)
        squares = np.bincount(keys.ravel(), (scaled - scaled.mean()).repeat(count), size * count) ** 2
    explained: Floats = (squares / np.maximum(members, 1)).reshape(count, size).sum(axis=1)
    return explained
