"""What the boosting loop and the views ask of a weak learner, and of whatever fits one."""

from __future__ import annotations

from collections.abc import Callable, Container
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, runtime_checkable

from adaviz.core.arrays import Array, Floats, Indices

FULL_DEPTH = 2**31 - 1  # of a tree that grows until its leaves are pure

Bounds = tuple[tuple[int, float, float], ...]
Confidence = Callable[..., Floats]  # a real output, from the weight of each class
Output = Any  # a class index, a number, or a list with a number for each class


class Learner(Protocol):
    def predict(self, points: Floats) -> Array:
        """One output a row: a class index, a real number, or a number for each class."""

    def feature_shares(self) -> dict[int, float] | None:
        """How it divides its work among the features, if it can say."""


class Leaf(NamedTuple):
    """A box on which a learner is constant: low < x[feature] <= high for each (feature, low, high)."""

    bounds: Bounds
    output: Output


class Asks(Enum):
    """What an algorithm needs its learner to estimate."""

    CLASSES = auto()
    PROBABILITIES = auto()
    NUMBERS = auto()


class Problem(NamedTuple):
    """What stays the same from round to round."""

    points: Floats  # the training rows, with every column
    features: tuple[int, ...]  # the columns that may be used
    classes: int
    depth: int | None  # of a tree; 1 for a stump
    criterion: str | None
    grid: int | None = None  # the number of steps, where thresholds lie on an even grid
    estimator: Any = None  # the user's own, where that is the learner
    seed: int = 0
    confidence: Confidence | None = None  # where the algorithm asks for probabilities
    features_per_split: int | None = None  # drawn at random; None for all


class Task(NamedTuple):
    """What one round's learner is fitted to."""

    targets: Array
    weights: Floats  # sum to 1
    drawn: Indices | None = None  # after resampling, each row's count; the weights are then their shares


class Fitter(Protocol):
    def fit(self, task: Task) -> Learner: ...


@runtime_checkable
class ThresholdSearch(Protocol):
    def costs(self, task: Task, features: Container[int]) -> dict[int, tuple[Floats, Floats]]:
        """By feature, the candidate thresholds and the cost of each. Safe to call during a `fit`."""
