"""Choosing a round and a variant by held-out error, and the bootstrap that corrects for the bias of choosing."""

from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Floats, Indices

BOOTSTRAP_DRAWS = 200  # of the bootstrap


class OutOfBagLosses(NamedTuple):
    """Each group's loss under choices that were made without it."""

    of_variants: Floats  # variants by groups: only the round is chosen
    of_winner: Floats  # the variant is chosen too


@np.errstate(over="ignore")
def out_of_bag_losses(losses: Floats, tolerances: list[float], counts: Floats) -> OutOfBagLosses:
    """Choose on the groups that a draw takes, and score on those that it leaves out.

    `losses` is variants by groups by rounds, and `counts` draws by groups.
    """
    least, scored = [], []
    for variant, tolerance in zip(losses, tolerances, strict=True):
        errors = counts @ variant
        least.append(errors.min(axis=1))
        scored.append(variant.T[first_good_round(errors, tolerance)])
    by_draw = np.array(scored)
    left_out = counts == 0
    left_out[:, ~left_out.any(axis=0)] = True  # a class's only row is in every draw
    shares = left_out / left_out.sum(axis=0)
    winners = by_draw[np.argmin(least, axis=0), np.arange(len(counts))]
    return OutOfBagLosses((by_draw * shares).sum(axis=1), (winners * shares).sum(axis=0))


@np.errstate(over="ignore")
def first_good_round(errors: Floats, tolerance: float) -> Indices:
    """The index of the first error within `tolerance` of the least, along the last axis.

    A lucky dip does not count: from there to the least, the error must stay within twice the tolerance.
    """
    rounds = np.arange(errors.shape[-1])
    least, best = errors.min(axis=-1, keepdims=True), errors.argmin(axis=-1, keepdims=True)
    bad = (errors > least + 2 * tolerance) & (rounds < best)
    last_bad = np.where(bad, rounds, -1).max(axis=-1, keepdims=True)
    first: Indices = ((errors <= least + tolerance) & (rounds > last_bad)).argmax(axis=-1)
    return first


def good_rounds(errors: Floats, tolerance: float) -> tuple[int, int]:
    """The first and last of the rounds around the best that are about as good, counted from 1."""
    best, least = int(errors.argmin()), float(errors.min())
    later = errors[best:]
    unbroken = np.logical_and.accumulate(later <= least + 2 * tolerance)
    last = best + np.flatnonzero(unbroken & (later <= least + tolerance))[-1]
    return int(first_good_round(errors, tolerance)) + 1, int(last) + 1


def scale_of(values: Floats) -> Floats:
    """For each column, a power of two to divide by, so that squares cannot overflow."""
    unit: Floats = np.ldexp(0.5, np.frexp(np.abs(values).max(axis=0))[1])
    return unit
