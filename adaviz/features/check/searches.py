"""The ways in which a program may search for a stump, and the stumps that each would choose.

Every stump has a place in one table: [class below, class above, feature, how many points lie below].
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats, Indices
from adaviz.core.dataset import Dataset
from adaviz.core.learners.sorted_feature import SortedFeature, grid_thresholds
from adaviz.core.learners.stump import Stump
from adaviz.core.settings import Settings
from adaviz.language import _

BOOK_GRID = 10  # the steps in Machine Learning in Action
IMPURITIES = ("gini", "entropy")


class Search(NamedTuple):
    name: str  # a key of CONVENTIONS; all but the IMPURITIES go by error
    tried: Bools  # the stumps that it compares
    possible: Bools  # those and any that it may have besides: constant stumps, and a grid's ends


class Places(NamedTuple):
    """Indices into the table."""

    below: Indices
    above: Indices
    features: Indices
    counts: Indices


class Stumps:
    """All the stumps of a data set."""

    def __init__(self, dataset: Dataset, grid: Any) -> None:
        self.points, self.y, self.K = dataset.points, dataset.targets, len(dataset.classes)
        self.columns = [SortedFeature(self.points, feature) for feature in range(len(dataset.features))]
        self._order = np.array([column.order for column in self.columns])
        self._values = np.take_along_axis(self.points.T, self._order, axis=1)
        self._splits = np.pad(self._values[:, 1:] > self._values[:, :-1], [(0, 0), (1, 1)])
        below, above = np.indices((self.K, self.K, 1, 1))[:2]
        self.rising, self.falling, self._constant = below < above, below > above, below == above

        # Those of the books and scikit-learn, with the student's grid in place of the book's.
        every = self._splits & ~self._constant
        self.searches = [Search(name, every, every | self._constant) for name in ("best", *IMPURITIES)]
        self.searches += self._grid_searches(grid)
        self.main_searches = self.searches[:4]  # the other grids differ only in points on a threshold
        self.standard = self.searches[0 if grid is None else 3]  # what a poor stump is shown beside

    def chosen(self, search: Search, weights: Floats, slack: float) -> Bools:
        """The stumps that the search may choose: its best, and any within `slack` of that."""
        sides = self._sides(weights)
        errors = 1 - sides[0][:, None] - sides[1][None, :]
        if search.name not in IMPURITIES:
            return np.asarray(search.possible & (errors <= errors.min(where=search.tried, initial=1) + slack))
        impurities = np.where(search.tried.any(axis=(0, 1)), _impurity(sides, search.name), np.inf)
        by_majority = errors <= errors.min(axis=(0, 1)) + slack
        return np.asarray(search.possible & by_majority & (impurities <= impurities.min() + slack))

    def best(self, search: Search, weights: Floats, most: int) -> list[Stump]:
        """The search's best stump and those tied with it, up to `most`, and then any constant one as good."""
        chosen = self.chosen(search, weights, 1e-9)
        splits = [self.at(*place) for place in np.argwhere(chosen & ~self._constant)[:most]]
        return splits + [self.at(k, k, 0, 0) for k in range(self.K) if chosen[k, k].any()]

    def resampled_errors(self, weights: Floats) -> Floats:
        """The weighted errors of the stumps found in rows drawn by weight: [search, resample]."""
        random, resamples = np.random.default_rng(0), int(np.clip(30_000 // self.points.size, 10, 300))
        drawn = self._sides(random.multinomial(len(weights), weights / weights.sum(), resamples))
        whole, errors = self._sides(weights), []
        for search in self.main_searches:
            costs = (
                _impurity(drawn, search.name) if search.name in IMPURITIES else -drawn.max(axis=1).sum(axis=0)
            )
            costs = np.where(search.tried.any(axis=(0, 1)), costs, np.inf)
            costs += 1e-9 * random.random(costs.shape)  # ties fall any way
            features, counts = np.unravel_index(costs.reshape(resamples, -1).argmin(axis=1), costs.shape[1:])
            below, above = drawn[:, :, np.arange(resamples), features, counts].argmax(axis=1)
            errors.append(1 - whole[0, below, features, counts] - whole[1, above, features, counts])
        return np.array(errors)

    def places(self, h: Array) -> Places:
        """Where in the table the stumps are that predict h."""
        if h.min() == h.max():
            features, counts = np.nonzero(np.ones_like(self._splits))
        else:
            changes = np.pad(np.diff(h[self._order]) != 0, [(0, 0), (1, 1)])
            features, counts = np.nonzero(changes & self._splits & (changes.sum(axis=1, keepdims=True) == 1))
        return Places(h[self._order[features, 0]], h[self._order[features, -1]], features, counts)

    def at(self, below: int, above: int, feature: int, count: int) -> Stump:
        if below == above:
            return Stump(None, None, int(below), int(above))
        return Stump(int(feature), self.columns[feature].threshold(count), int(below), int(above))

    def beside_threshold(self, h: Array) -> list[Bools]:
        """Each set of rows that would change sides if the stump that predicts h had <= for <, or the reverse."""
        if h.min() == h.max():
            edges = list(product(range(len(self.columns)), (0, -1)))
        else:
            features, counts = self.places(h)[2:]
            edges = [*zip(features, counts - 1, strict=True), *zip(features, counts, strict=True)]
        return [self.points[:, feature] == self._values[feature, rank] for feature, rank in edges]

    def _sides(self, weights: Array) -> Floats:
        """The weight on each side of each threshold: [side, class, any resample, feature, count]."""
        ordered = np.array([weights * (self.y == k) for k in range(self.K)])[..., self._order]
        sides = np.zeros((2, *ordered.shape[:-1], len(self.y) + 1))
        np.cumsum(ordered, axis=-1, out=sides[0, ..., 1:])
        np.subtract(sides[0, ..., -1:], sides[0], out=sides[1])
        return sides

    def _grid_searches(self, grid: Any) -> Iterator[Search]:
        """A point on a threshold goes below it for x <= t and above it for x < t, in either direction."""
        thresholds = self._thresholds(BOOK_GRID if grid is None else grid)
        extremes = [line[[0, -1]] for line in self._values]
        ends = self._on_grid(extremes, "left") | self._on_grid(extremes, "right")
        for up, down in product(("right", "left"), repeat=2):
            tried = self.rising & self._on_grid(thresholds, up) | self.falling & self._on_grid(
                thresholds, down
            )
            if grid is None:
                yield Search("book-grid", tried, tried | ends | self._constant)
            else:  # any stump will do that is as good as the grid's best
                yield Search("grid", tried, self._splits | self._constant)

    def _thresholds(self, grid: Any) -> list[Floats]:
        """For each feature, without the ends of an even grid, which a program may leave out."""
        if not np.iterable(grid):
            Settings(grid=grid)  # refuses what is no number of steps
            return [grid_thresholds(line[0], line[-1], grid)[2:-1] for line in self._values]
        try:
            lines = list(grid)
            if not np.iterable(lines[0]):
                lines = [lines] * len(self.columns)
            if len(lines) == len(self.columns) and not isinstance(grid, str):
                return [np.array(line, dtype=float) for line in lines]
        except (TypeError, ValueError, IndexError):
            pass
        raise ValueError(
            _("grid must be a number of steps, a list of thresholds, or a list for each feature.")
        )

    def _on_grid(self, thresholds: list[Floats], side: Any) -> Bools:
        on_grid = np.zeros_like(self._splits)
        for feature, values in enumerate(self._values):
            on_grid[feature, values.searchsorted(thresholds[feature], side)] = True
        return np.asarray(on_grid & self._splits)


def _impurity(sides: Floats, name: str) -> Floats:
    shares = sides / np.maximum(sides.sum(axis=1, keepdims=True), 1e-300)
    if name == "gini":
        return np.asarray((sides * (1 - shares)).sum(axis=(0, 1)))
    return np.asarray(-(sides * np.log(np.maximum(shares, 1e-300))).sum(axis=(0, 1)))
