"""Which columns may be noise: those whose part of the score says nothing about the labels of unseen rows.

The size of a part cannot tell, since boosting goes on fitting a column of noise for as long as it runs.
"""

from math import erfc, sqrt

import numpy as np

from adaviz.core.arrays import Floats

FALSE_DISCOVERIES = 0.05  # the share of the trusted columns that may be trusted by luck


@np.errstate(over="ignore", invalid="ignore")
def doubtful_columns(parts: Floats, labels: Floats) -> frozenset[int]:
    """`parts` are by column, row and class, from models that had not seen the row. `labels` are by row and class."""
    y = labels / (np.abs(labels).max() or 1)
    y = y - y.mean(axis=0)
    parts = parts - parts.mean(axis=1, keepdims=True)
    F = parts.sum(axis=0)
    p_values = []
    for f in parts:
        # Either will do: a copy of another column helps only by itself, and a correction only beside the others.
        by_itself = _agreement(f, y)
        beside_others = _agreement(_without(f, F - f), _without(y, F - f))
        p_values.append(erfc(max(by_itself, beside_others) / sqrt(2)) / 2)
    return _not_discovered(np.array(p_values))


def _agreement(f: Floats, y: Floats) -> float:
    """Their covariance, in standard errors."""
    products = (f * y).sum(axis=1)
    return float(products.sum() / (np.sqrt((products**2).sum()) or 1))


def _without(values: Floats, others: Floats) -> Floats:
    """What is left after a least-squares fit to `others`."""
    slope = (values * others).sum() / ((others**2).sum() or 1)
    residuals: Floats = values - slope * others
    return residuals


def _not_discovered(p_values: Floats) -> frozenset[int]:
    """By the rule of Benjamini and Hochberg, since among many columns some noise will agree by luck."""
    order, count = p_values.argsort(kind="stable"), len(p_values)
    ranks = np.arange(1, count + 1)
    discovered = ranks[p_values[order] <= FALSE_DISCOVERIES * ranks / count].max(initial=0)
    return frozenset(order[discovered:].tolist())
