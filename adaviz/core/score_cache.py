"""The ensemble's scores on a fixed set of points after any round, without a rounds × points matrix."""

from collections.abc import Iterator, Sequence

import numpy as np

from adaviz.core.algorithms.algorithm import Algorithm
from adaviz.core.arrays import Floats
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.median import weighted_median
from adaviz.core.round import Round

CHECKPOINT_BYTES, MEDIAN_BYTES = 64 * 2**20, 200 * 2**20
_LATEST = 3  # rounds kept beside the checkpoints, since a picture needs the one before its own too
_MANY = 20_000  # from this many points, `_add_stumps` is the quicker way
_BATCH = 2**15  # points scored at a time, so that they stay in cache from one round to the next


@np.errstate(over="ignore")
def ensemble_scores(algorithm: Algorithm, rounds: Sequence[Round], points: Floats) -> Floats:
    """The scores after the given rounds, worked out from the start."""
    if not algorithm.additive:
        return weighted_median([(past.learner, past.alpha) for past in rounds], points)
    scores = algorithm.first_sums(len(points))
    stumps = [past.learner for past in rounds if isinstance(past.learner, Stump)]
    # Not in regression, whose sums may have to saturate.
    if len(points) >= _MANY and len(stumps) == len(rounds) and not algorithm.regression:
        _add_stumps(
            algorithm, list(zip(stumps, [past.alpha for past in rounds], strict=True)), points, scores
        )
    else:
        for past in rounds:
            scores = algorithm.added(scores, past.learner.predict(points), past.alpha)
    return scores


def staged_scores(algorithm: Algorithm, rounds: Sequence[Round], points: Floats) -> Iterator[Floats]:
    """The scores after each round in turn."""
    F = algorithm.start(points)
    voters: list[tuple[Learner, float]] = []
    for past in rounds:
        F = algorithm.combine(F, past.alpha, algorithm.answers(past.learner.predict(points)))
        voters.append((past.learner, past.alpha))
        yield algorithm.scores(F, voters)


def _add_stumps(
    algorithm: Algorithm, stumps: list[tuple[Stump, float]], points: Floats, scores: Floats
) -> None:
    """Eight stumps at a time: their answers make a byte, which looks up the sum of their votes."""
    groups = []
    for first in range(0, len(stumps), 8):
        table, sides = algorithm.zeros(256), []
        for bit, (stump, alpha) in enumerate(stumps[first : first + 8]):
            table = algorithm.added(table, stump.outputs[np.arange(256) >> bit & 1], alpha)
            sides.append(stump._replace(below=0, above=1) if stump.feature is not None else None)
        groups.append((table.T, sides[::-1]))
    for start in range(0, len(points), _BATCH):
        batch, sums = np.asfortranarray(points[start : start + _BATCH]), scores[start : start + _BATCH].T
        for table, sides in groups:
            answers = np.zeros(len(batch), dtype=np.uint8)
            for side in sides:
                answers += answers
                if side is not None:
                    answers += side.predict(batch).view(np.uint8)
            sums += table.take(answers, axis=-1, mode="wrap")


class ScoreCache:
    """Replays rounds from the nearest checkpoint, always in one order, so a round's scores never vary.

    The arrays that it returns are shared, and not to be changed.
    """

    def __init__(self, algorithm: Algorithm, points: Floats, rounds: int) -> None:
        self._algorithm = algorithm
        self._points = points
        start = algorithm.first_sums(len(points))
        self._stride = max(8, rounds * start.nbytes // CHECKPOINT_BYTES)
        self._checkpoints = {0: start}
        self._latest: dict[int, Floats] = {}
        # A median cannot be carried on from a checkpoint, so training's own are kept, if there is room for all.
        self._medians, self._keeps_medians = {0: start}, rounds * start.nbytes <= MEDIAN_BYTES

    def scores(self, rounds: Sequence[Round], t: int) -> Floats:
        """F at each point after t rounds."""
        if self._algorithm.additive:
            return self.sums(rounds, t)
        medians = self._medians.get(t)
        if medians is None:
            medians = ensemble_scores(self._algorithm, rounds[:t], self._points)
            self._keep(t, medians)
        return medians

    @np.errstate(over="ignore")
    def sums(self, rounds: Sequence[Round], t: int) -> Floats:
        """What the algorithm has added up, from which the weights follow: the scores, if it is additive."""
        start = min(t // self._stride, len(self._checkpoints) - 1) * self._stride
        sums, latest = self._checkpoints[start], dict(self._latest)
        for number, kept in latest.items():
            if start < number <= t:  # a step forward costs one round
                start, sums = number, kept
        for past in rounds[start:t]:
            sums = self._algorithm.added(sums, past.learner.predict(self._points), past.alpha)
            if past.number % self._stride == 0:
                self._checkpoints[past.number] = sums
        latest.pop(t, None)
        self._latest = dict([*latest.items(), (t, sums)][-_LATEST:])
        return sums

    def remember(self, t: int, parts: Sequence[Floats]) -> None:
        """Keeps the scores that training has just computed: those of the training rows, then of any test rows."""
        if not self._algorithm.additive:
            self._keep(t, np.concatenate(parts))
        elif t % self._stride == 0:
            self._checkpoints[t] = np.concatenate([part.T for part in parts], axis=-1).T

    def _keep(self, t: int, medians: Floats) -> None:
        if self._keeps_medians:
            self._medians[t] = medians
        else:
            self._medians = {t: medians}
