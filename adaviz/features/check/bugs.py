"""A round's three formulas, and students' common bugs. Each replaces a formula or two, so that it can be replayed.

A round's `step` is the logarithm of how much its mistakes gain on the other points: 2α, or ESL's α.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np

from adaviz.core.algorithms.samme import Samme
from adaviz.core.arrays import Array, Bools, Floats, dot


@dataclass
class RoundState:
    """What a program knows during a round."""

    samme: Samme
    weights: Floats  # going in, as shares
    total: float  # of the program's own weights, if it never normalises
    earlier: Floats  # the weights that went into the round before
    F: Floats  # before the round
    h: Array
    last_error: float = np.inf  # ε of the round before
    slack: float = 0.0  # how far rounding may have moved any stump's error
    error: float = 0.0
    step: float = 0.0

    @property
    def y(self) -> Array:
        return self.samme.y

    @cached_property
    def wrong(self) -> Bools:
        return np.asarray(self.h != self.y)

    def scores(self) -> Floats:
        """F with this round's vote."""
        return self.samme.combine(self.F, self.step / 2, self.h)


def measure(state: RoundState) -> float:
    return state.samme.measure(state.y, state.h, state.weights, state.F)


def vote(state: RoundState, error: float) -> float:
    """The step at a learning rate of 1."""
    return 2 * state.samme.vote(error, 1) if error <= 1 + 1e-3 else np.nan


def reweight(state: RoundState) -> Floats:
    return state.samme.reweight(state.weights, state.step / 2, state.y, state.h, state.F)[0]


class Bug(NamedTuple):
    cause: str  # a key of CAUSES
    measure: Callable[[RoundState], float] = measure
    vote: Callable[[RoundState, float], float] = vote
    reweight: Callable[[RoundState], Floats] = reweight
    two_classes: bool = False  # whether it can only be written for two


NO_BUG = Bug("")


def _signs(classes: Array) -> Array:
    return 2.0 * classes - 1


def _log_odds(state: RoundState, error: float) -> float:
    return vote(state, error) - log(state.samme.K - 1)


def _stepping(step: Callable[[RoundState], float]) -> Callable[[RoundState], Floats]:
    return lambda state: reweight(replace(state, step=step(state)))


def _exponent(exponent: Callable[[RoundState], Array]) -> Callable[[RoundState], Floats]:
    """w · exp(−α · exponent), where y h belongs."""
    return lambda state: state.weights * np.exp(-state.step / 2 * exponent(state))


def _mistaking(cause: str, wrong: Callable[[RoundState], Bools], two_classes: bool = False) -> Bug:
    """Takes other points for the mistakes, in ε and in the update alike."""
    return Bug(
        cause,
        measure=lambda state: dot(state.weights, wrong(state)),
        reweight=lambda state: state.weights * np.exp(state.step * wrong(state)),
        two_classes=two_classes,
    )


def _first_error(state: RoundState) -> float:
    return measure(state) if state.last_error == np.inf else state.last_error


def _restarted(state: RoundState) -> Floats:
    return reweight(replace(state, weights=state.samme.starting_weights))


def _ensemble_wrong(state: RoundState) -> Bools:
    return np.asarray(state.scores().argmax(axis=1) != state.y)


def _margins(state: RoundState) -> Floats:
    return state.samme.margins(state.scores(), state.y)


def _divided_one_by_one(state: RoundState) -> Floats:
    """`w[i] /= sum(w)` in a loop, where each division changes the sum."""
    weights = _exponent(lambda state: 1.0 - 2 * state.wrong)(state) * state.total
    total = weights.sum()
    for row, weight in enumerate(weights):
        weights[row] = weight / total
        total += weights[row] - weight
    return weights


# With the labels as 0 and 1: what y h becomes, and which rows `h != y` takes for mistakes.
_ZERO_ONE_PRODUCTS: tuple[Callable[[RoundState], Array], ...] = (
    lambda state: state.y * state.h,
    lambda state: state.y * _signs(state.h),
    lambda state: _signs(state.y) * state.h,
)
_ZERO_ONE_MISTAKES = _mistaking("zero-one", lambda state: state.wrong | (state.y == 0), two_classes=True)

UNDIVIDED = Bug("not-normalised", measure=lambda state: measure(state) * state.total)

# Commonest first: of two bugs that explain as much, the earlier is named.
BUGS = (
    UNDIVIDED,
    # A search that turns a stump round takes 1 − ε, as if the weights summed to 1.
    UNDIVIDED._replace(measure=lambda s: 1 - (1 - measure(s)) * s.total, two_classes=True),
    Bug("unweighted-error", measure=lambda state: float(state.wrong.mean())),
    Bug("reset", measure=_first_error, reweight=_restarted),
    Bug("counted", measure=lambda state: float(state.wrong.sum())),
    Bug("divided-by-n", measure=lambda state: measure(state) / len(state.y)),
    Bug("stale-error", measure=lambda state: dot(state.earlier, state.wrong)),
    Bug("doubled-error", measure=lambda state: 2 * measure(state), two_classes=True),
    Bug("broadcast", measure=lambda s: dot(s.weights, len(s.y) - np.bincount(s.h, minlength=s.samme.K)[s.y])),
    Bug("broadcast", measure=lambda s: dot(s.weights, len(s.y) - np.bincount(s.y)[s.h])),
    Bug("not-turned", measure=lambda s: 0.5 - abs(0.5 - measure(s)), two_classes=True),
    Bug("inverted-ratio", vote=lambda state, error: vote(state, 1 - error)),
    Bug("inverted-ratio", vote=lambda state, error: -vote(state, error)),
    Bug("accuracy", measure=lambda state: 1 - measure(state)),
    Bug("log10", vote=lambda state, error: vote(state, error) / log(10)),
    Bug("log2", vote=lambda state, error: vote(state, error) / log(2)),
    Bug("no-logarithm", vote=lambda state, error: np.exp(_log_odds(state, error))),
    Bug("one-over-error", vote=lambda state, error: -np.log(error)),
    Bug("brackets", vote=lambda state, error: np.log1p(-error) / error),
    Bug("no-class-term", vote=_log_odds),
    Bug("half-class-term", vote=lambda state, error: vote(state, error) + log(state.samme.K - 1)),
    Bug("not-updated", reweight=lambda state: state.weights),
    Bug("flipped-exponent", reweight=_stepping(lambda state: -state.step)),
    Bug("zero-alpha", vote=lambda state, error: 0.0),
    Bug("not-reset", measure=lambda state: min(measure(state), state.last_error)),
    Bug("double-step", reweight=_stepping(lambda state: 2 * state.step)),
    Bug("half-step", reweight=_stepping(lambda state: state.step / 2)),
    Bug("restarted", reweight=_restarted),
    Bug("ensemble", reweight=lambda state: state.weights * np.exp(state.step * _ensemble_wrong(state))),
    Bug("ensemble", reweight=_exponent(_margins), two_classes=True),
    Bug("ensemble", reweight=lambda state: state.weights * np.exp(-_margins(state)), two_classes=True),
    Bug("no-alpha", reweight=_stepping(lambda state: 2.0)),
    Bug("no-alpha", reweight=_stepping(lambda state: 1.0)),
    Bug("no-alpha", reweight=_stepping(lambda state: 2 * state.error)),
    Bug("no-alpha", reweight=_stepping(lambda state: state.error)),
    Bug("added", reweight=lambda state: state.weights + np.exp(state.step * (state.wrong - 0.5))),
    Bug("added", reweight=lambda state: state.weights + np.exp(state.step * state.wrong)),
    Bug("no-product", reweight=_exponent(lambda state: _signs(state.h)), two_classes=True),
    Bug("no-product", reweight=_exponent(lambda state: _signs(state.y)), two_classes=True),
    Bug("divided-in-loop", reweight=_divided_one_by_one),
    *(Bug("zero-one", reweight=_exponent(product), two_classes=True) for product in _ZERO_ONE_PRODUCTS),
    *(_ZERO_ONE_MISTAKES._replace(reweight=_exponent(product)) for product in _ZERO_ONE_PRODUCTS[1:]),
    _ZERO_ONE_MISTAKES,
    Bug("zero-one", measure=lambda state: dot(state.weights, state.y * state.h != 1), two_classes=True),
)
