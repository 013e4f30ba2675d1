"""A finding: a condition measured on this run, with its sentence, and which of two models it is about."""

from collections.abc import Mapping
from enum import Enum, auto
from math import nan
from typing import NamedTuple

from adaviz.core.arrays import Indices
from adaviz.core.document import Document
from adaviz.core.frame import Phase
from adaviz.explain.findings.trials import Remedy
from adaviz.explain.names import short_name
from adaviz.language import labelled


class Kind(Enum):
    # Of the run so far.
    STOPPED = auto()
    DIVERGED = auto()
    OWN_STUMP_AT_CHANCE = auto()
    OWN_STUMP_BELOW_CHANCE = auto()
    STALLED = auto()
    OVERFITTING = auto()
    HEAVY_POINTS = auto()
    NEAR_CHANCE = auto()
    FINISHED = auto()
    AVERAGED = auto()
    BEATS_GUESSING = auto()
    LIKE_GUESSING = auto()
    UNTESTED = auto()
    # Of one phase of a round.
    LAST_RULE_AT_HALF = auto()
    UNSEEN_MISTAKES = auto()
    LOSS_RISES = auto()
    HALF_THE_WEIGHT = auto()
    TIED_VOTES = auto()
    MISTAKES_ROSE = auto()
    MISTAKES_ROSE_LOSS_FELL = auto()
    SQUARED_ERROR_ROSE = auto()
    OUTVOTED = auto()
    GOES_ON_PAST_ZERO = auto()
    BETTER_PAST_ZERO = auto()
    WORSE_PAST_ZERO = auto()
    SAME_PAST_ZERO = auto()
    UNCLEAR_PAST_ZERO = auto()
    WIDER_PAST_ZERO = auto()


class Finding(NamedTuple):
    kind: Kind
    text: str
    figures: Mapping[str, float]  # what was measured, unrounded
    phase: Phase | None = None  # whose card tells it; None if it is about the run so far
    remedies: tuple[Remedy, ...] = ()  # worth a trial. None is advised without one
    rows: Indices | None = None  # the points that it is about


class ChartFinding(NamedTuple):
    """What to see in a chart, and where on its axes, if that is one place."""

    text: str
    x: float = nan
    y: float = nan


def about_model(text: str, document: Document, other: Document) -> str:
    """In a comparison, the text after the name of the model that it is about."""
    return labelled(short_name(document, other), text)
