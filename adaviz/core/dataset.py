"""The points, and the edits that make a new set of points from them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats, Indices
from adaviz.core.labels import Label, encode_labels, label_name
from adaviz.core.scale import Scale
from adaviz.core.validation import checked_labels, checked_points, column_names


class Origin(NamedTuple):
    """How a table's columns became the features. It is kept through edits, so that new rows can be encoded alike."""

    columns: tuple[str, ...]  # every column of the table, in its order
    inputs: tuple[str, ...]  # those that became features, in feature order
    levels: tuple[tuple[str, ...], ...]  # each input's categories; none for a numeric column
    header: bool  # False where the names are made up, so that only positions can be matched
    scales: tuple[Scale, ...] = ()  # for the inputs that are dates, durations or ordered categories

    def sources(self) -> Iterator[tuple[str, str | None]]:
        """For each feature, its column and, if it is one-hot, the category that it marks."""
        for name, levels in zip(self.inputs, self.levels, strict=True):
            for word in levels or (None,):
                yield name, word

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(name if word is None else f"{name}={word}" for name, word in self.sources())

    def word(self, feature: int) -> tuple[str, str] | None:
        """A one-hot feature's column and category; None for a numeric feature."""
        name, word = next(islice(self.sources(), feature, None))
        return None if word is None else (name, word)

    def scale(self, column: str) -> Scale | None:
        return next((scale for scale in self.scales if scale.column == column), None)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points with their labels, and which of them are held out. An edit returns a new Dataset."""

    points: Floats  # rows by features
    targets: Array  # indices into `classes`, or the numbers to predict where there are no classes
    classes: tuple[Label, ...]
    features: tuple[str, ...]
    held_out: Bools
    by_hand: Bools  # placed by the user, so never regenerated or held out
    target_name: str = "y"
    origin: Origin | None = None
    test_given: bool = False  # the held-out rows came with the data, so no slider may choose others
    weights: Floats | None = None  # each row's starting weight, positive and on any scale; None for equal
    gaps: Bools | None = None  # the missing values; in `points` they hold their feature's `fill`

    @classmethod
    def from_arrays(
        cls,
        table: Any,
        labels: Any,
        *,
        features: Sequence[str] | None = None,
        target_name: str | None = None,
        regression: bool = False,
    ) -> Dataset:
        """Check arrays or a DataFrame; ValueError names the row and column of a bad value."""
        points = checked_points(table)
        rows, columns = points.shape
        column = checked_labels(labels, rows)
        targets: Array
        classes: tuple[Label, ...] = ()
        if regression:
            targets = checked_points(column, "y")[:, 0]
        else:
            targets, classes = encode_labels(column)
        names = tuple(features or column_names(table) or (f"x{j + 1}" for j in range(columns)))
        none = np.zeros(rows, dtype=bool)
        target_name = target_name or str(getattr(labels, "name", None) or "y")
        return cls(
            points=points,
            targets=targets,
            classes=classes,
            features=names,
            held_out=none,
            by_hand=none,
            target_name=target_name,
        )

    @classmethod
    def empty(cls) -> Dataset:
        return replace(cls.from_arrays(np.empty((0, 2)), np.empty(0)), classes=(-1, 1))

    def __len__(self) -> int:
        return len(self.points)

    @property
    def is_regression(self) -> bool:
        return not self.classes

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        return tuple(label_name(label) for label in self.classes)

    @cached_property
    def training_rows(self) -> Indices:
        return np.flatnonzero(~self.held_out)

    @property
    def has_given_test(self) -> bool:
        return self.test_given and bool(self.held_out.any())

    def scale(self, feature: int) -> Scale | None:
        """What the feature's numbers stand for, if they are dates, durations or ordered categories."""
        return self.origin.scale(self.features[feature]) if self.origin else None

    def fill(self, feature: int) -> float:
        """What is imputed for a missing value: the median of the training rows that have one."""
        known = ~self.held_out if self.gaps is None else ~(self.held_out | self.gaps[:, feature])
        if self.scale(feature) and known.any():  # there is nothing between two days, or two categories
            return float(np.quantile(self.points[known, feature], 0.5, method="lower"))
        # Halved, so that the mean of the middle two cannot overflow.
        return 2 * float(np.median(self.points[known, feature] / 2)) if known.any() else 0.0

    def filled(self, points: Floats) -> Floats:
        """Other rows of the same features, with each NaN replaced by its feature's fill."""
        return self._filling(points, np.isnan(points))

    def with_gaps_filled(self) -> Dataset:
        """Marks each NaN among the points as a missing value, and fills all those from the present training rows."""
        gaps = np.isnan(self.points) if self.gaps is None else np.isnan(self.points) | self.gaps
        if not gaps.any():
            return replace(self, gaps=None)
        marked = replace(self, gaps=gaps)
        return replace(marked, points=marked._filling(self.points, gaps))

    def rows(self, which: Indices | Bools) -> Dataset:
        """Only those rows."""
        chosen = replace(
            self,
            points=self.points[which],
            targets=self.targets[which],
            held_out=self.held_out[which],
            by_hand=self.by_hand[which],
            weights=None if self.weights is None else self.weights[which],
            gaps=None if self.gaps is None else self.gaps[which],
        )
        return chosen._refilled()

    def without(self, rows: Indices) -> Dataset:
        return self.rows(np.delete(np.arange(len(self)), rows))

    def holding_out(self, held_out: Bools) -> Dataset:
        return replace(self, held_out=held_out)._refilled()

    def extended(self, points: Floats, targets: Array, *, held_out: bool = False) -> Dataset:
        """With more rows: a given test set if held out, otherwise training points placed by hand. NaN is a gap."""
        count, weights = len(points), self.weights
        if weights is not None:  # a new point is as heavy as a typical one
            weights = np.append(weights, np.full(count, np.median(weights) if len(weights) else 1.0))
        longer = replace(
            self,
            points=np.concatenate([self.points, points]),
            targets=np.concatenate([self.targets, np.asarray(targets, dtype=self.targets.dtype)]),
            held_out=np.concatenate([self.held_out, np.full(count, held_out)]),
            by_hand=np.concatenate([self.by_hand, np.full(count, not held_out)]),
            test_given=self.test_given or held_out,
            weights=weights,
            gaps=None if self.gaps is None else np.pad(self.gaps, ((0, count), (0, 0))),
        )
        return longer.with_gaps_filled() if self.gaps is not None or np.isnan(points).any() else longer

    def with_values(self, rows: Indices, feature: int, values: Floats | float) -> Dataset:
        """With one feature of those rows set to `values`."""
        points, gaps = self.points.copy(order="F"), self.gaps
        if gaps is not None:  # a missing value that is given a new one is no longer missing
            gaps = gaps.copy()
            gaps[rows, feature] &= points[rows, feature] == values
        points[rows, feature] = values
        return replace(self, points=points, gaps=gaps)._refilled()

    def with_targets(self, rows: Indices, values: Array | float) -> Dataset:
        targets = self.targets.copy()
        targets[rows] = values
        return replace(self, targets=targets)

    def flipped(self, rows: Indices) -> Dataset:
        """With those rows in the other class, or with many in the next."""
        return self.with_targets(rows, (self.targets[rows] + 1) % len(self.classes))

    def _refilled(self) -> Dataset:
        """After an edit, since the medians that fill missing values may have moved."""
        if self.gaps is None:
            return self
        return self.with_gaps_filled()

    def _filling(self, points: Floats, gaps: Bools) -> Floats:
        if gaps.any():
            points = points.copy(order="F")
            for feature in np.flatnonzero(gaps.any(axis=0)).tolist():
                points[gaps[:, feature], feature] = self.fill(feature)
        return points
