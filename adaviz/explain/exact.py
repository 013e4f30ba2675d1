"""The first rounds of a small run in exact fractions, as a student would work them."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from adaviz.core.frame import Frame
from adaviz.core.run import Run

MOST_POINTS = 30
LONGEST_DENOMINATOR = 9_999
_MOST_ROUNDS = 20

Weights = tuple[Fraction | None, ...]  # by row of the dataset; None for a held-out one


class ExactRound(NamedTuple):
    """None where a figure is no longer short."""

    before: Weights | None = None
    error: Fraction | None = None
    after: Weights | None = None


def is_textbook(run: Run) -> bool:
    """Two classes, discrete votes and no shrinkage: where weights are rational and the identities hold."""
    return run.algorithm.earned_votes and len(run.classes) == 2 and run.algorithm.learning_rate == 1


def exact_round(run: Run, t: int) -> ExactRound:
    rounds = _exact_rounds(run)
    return rounds[t] if t < len(rounds) else ExactRound()


@lru_cache(maxsize=2)
def _exact_rounds(run: Run) -> list[ExactRound]:
    dataset, count = run.document.dataset, run.sample.training
    if not (is_textbook(run) and 0 < count <= MOST_POINTS):
        return []
    given = np.ones(len(dataset)) if dataset.weights is None else dataset.weights
    starts = [
        None if held else Fraction(repr(w)) for w, held in zip(given.tolist(), dataset.held_out, strict=True)
    ]
    if run.document.settings.balance:
        classes = dataset.targets.tolist()
        totals = [sum(w for w, own in zip(starts, classes, strict=True) if w and own == k) for k in (0, 1)]
        starts = [w and w / totals[own] for w, own in zip(starts, classes, strict=True)]
    total = sum(filter(None, starts))
    weights: Weights = tuple(w and w / total for w in starts)
    if any(w.denominator > LONGEST_DENOMINATOR for w in weights if w):
        return []
    rounds = [ExactRound(weights, None, weights)]
    for past in run.rounds[:_MOST_ROUNDS]:
        wrong = Frame(run, past.number).learner_mistakes
        error = sum((w for w, missed in zip(weights, wrong, strict=True) if w and missed), Fraction(0))
        after = weights
        if 0 < error < 1:
            after = tuple(
                w and w / (2 * (error if missed else 1 - error))
                for w, missed in zip(weights, wrong, strict=True)
            )
        still_short = all(w.denominator <= LONGEST_DENOMINATOR for w in after if w)
        short_error = error if error.denominator <= LONGEST_DENOMINATOR else None
        rounds.append(ExactRound(weights, short_error, after if still_short else None))
        if not still_short:
            break
        weights = after
    return rounds
