"""Supplies the stumps for a student who recorded figures but no predictions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from adaviz.core.algorithms.samme import Samme
from adaviz.core.arrays import Floats, dot
from adaviz.features.check.rounds import KEYS, GivenRound
from adaviz.features.check.searches import Search, Stumps
from adaviz.features.check.transcripts import RecordedRound, Transcript
from adaviz.language import _

MOST_PATHS = 32  # that are followed at once, where stumps are tied


class _Path(NamedTuple):
    """One choice of stump for each round so far."""

    gap: float  # between its figures and the student's
    weights: Floats
    rounds: tuple[RecordedRound, ...]


def assumed_transcript(
    stumps: Stumps, search: Search, samme: Samme, given: Sequence[GivenRound]
) -> Transcript:
    """Boosts with the search. Of tied stumps, it takes those whose figures are nearest the student's."""
    paths = [_Path(0.0, samme.starting_weights, ())]
    for entry in given:
        longer = [each for path in paths for each in _continued(path, stumps, search, samme, entry)]
        longer.sort(key=lambda path: path.gap)
        nearest = [path for path in longer if path.gap <= longer[0].gap + 1e-3]
        distinct = {path.weights.round(12).tobytes(): path for path in nearest}
        paths = list(distinct.values())[:MOST_PATHS]
    missing = [f'"{key}"' for key in KEYS if not getattr(given[0], key, None)]
    caveat = _(
        "With no predictions recorded, adaviz used its own stumps. To learn more, record {keys} for each round.",
        keys=", ".join(missing),
    )
    return Transcript(min(paths, key=lambda path: path.gap).rounds, caveats=(caveat,), assumed=True)


def _continued(
    path: _Path, stumps: Stumps, search: Search, samme: Samme, entry: GivenRound
) -> Iterator[_Path]:
    for stump in stumps.best(search, path.weights, MOST_PATHS):
        h = stump.predict(stumps.points)
        error = dot(path.weights, h != samme.y)
        alpha = samme.vote(error, 1)
        weights = samme.reweight(path.weights, alpha, samme.y, h, path.weights)[0]
        recorded = RecordedRound(h, entry.error, entry.alpha, entry.weights)
        yield _Path(path.gap + _gap(entry, error, alpha, weights), weights, (*path.rounds, recorded))


def _gap(entry: GivenRound, error: float, alpha: float, weights: Floats) -> float:
    gaps = []
    if entry.error:
        gaps.append(abs(entry.error.value - error))
    if entry.alpha:
        gaps.append(min(abs(entry.alpha.value - alpha), abs(entry.alpha.value - 2 * alpha)))
    if entry.weights:
        gaps.append(np.abs(entry.weights.value / entry.weights.value.sum() - weights).max())
    return float(np.nansum(gaps))
