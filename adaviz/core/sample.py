"""A dataset laid out for the boosting loop."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices
from adaviz.core.dataset import Dataset


class Sample(NamedTuple):
    """Training rows come first, so that one prediction serves all rows."""

    points: Floats
    targets: Array
    training: int
    positions: Indices | slice  # where each row of the dataset went
    classes: int  # how many the dataset lists; 0 in regression
    present: Indices  # the classes that have training points
    prior: Floats | None  # the training rows' first weights, all positive; None for equal
    fresh: int = 0  # how many rows at the end are not the dataset's, but new points from its source

    @classmethod
    def of(cls, dataset: Dataset, fresh: Dataset | None = None, balance: bool = False) -> Sample:
        """`balance` gives each class the same total weight."""
        points, targets, classes = dataset.points, dataset.targets, len(dataset.classes)
        training = len(dataset) - int(np.count_nonzero(dataset.held_out))
        positions: Indices | slice = slice(len(dataset))
        if training < len(dataset):
            order = dataset.held_out.argsort(kind="stable")
            positions = np.empty_like(order)
            positions[order] = np.arange(len(order))
            points, targets = points[order], targets[order]
        if fresh is not None:
            points, targets = np.concatenate([points, fresh.points]), np.concatenate([targets, fresh.targets])
        targets = targets.astype(np.min_scalar_type(-classes) if classes else np.float64)
        present = np.flatnonzero(np.bincount(targets[:training]) if classes else ())
        prior = None if dataset.weights is None else dataset.weights[dataset.training_rows]
        if balance and classes and training:
            own = np.ones(training) if prior is None else prior / prior.max()  # so that no sum overflows
            prior = own / np.bincount(targets[:training], own)[targets[:training]]
        extra = len(points) - len(dataset)
        return cls(np.asfortranarray(points), targets, training, positions, classes, present, prior, extra)

    @property
    def tested(self) -> int:
        """How many rows are never trained on: the held-out ones, or else the fresh ones."""
        return len(self.points) - self.training
