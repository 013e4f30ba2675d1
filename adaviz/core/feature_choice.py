"""Which features show the most about the label, for a picture that has room for only two."""

from functools import lru_cache

import numpy as np

from adaviz.core.arrays import Array, Floats, unit_of
from adaviz.core.dataset import Dataset

_MOST_CELLS = 400_000
_BINS = 4


@lru_cache(maxsize=2)
def telling_pair(dataset: Dataset, features: tuple[int, ...]) -> tuple[int, int]:
    """The best single feature, and the one that adds most to it. Two words of one column are no pair."""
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
