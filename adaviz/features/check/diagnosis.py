"""Finds the first mistake in a transcript, and the bugs that would explain it.

The sums are replayed in each book's way, and the learners are judged by the weights of the replay that gets
furthest. If either fails, each known bug is replayed in turn.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Floats, dot
from adaviz.core.frame import Phase
from adaviz.features.check.bugs import BUGS, NO_BUG, UNDIVIDED, RoundState, measure, vote
from adaviz.features.check.learners import Learners
from adaviz.features.check.replay import END, Mismatch, Replay, Replayer

ENOUGH_ROUNDS = 3  # on fewer, a bug may explain a wrong figure by chance
MOST_TIED = 8  # stumps that are tried in place of the recorded one


class Diagnosis(NamedTuple):
    replay: Replay  # by a right method; its mismatch is the student's mistake
    causes: tuple[str, ...] = ()  # the bugs that would explain it


class Examiner:
    def __init__(self, replayer: Replayer, learners: Learners) -> None:
        self.replayer, self.learners = replayer, learners
        replays = replayer.right_replays()
        self._methods = [replay.method for replay in replays if not replay.method.late_rate]
        sums_reach = max(replay.reach for replay in replays)
        judged = [(replay, learners.judge(replay.states)) for replay in replays if replay.reach == sums_reach]
        self.replay, self.verdict = max(judged, key=lambda pair: pair[1].poor or np.inf)

    @property
    def reach(self) -> tuple[float, int]:
        """The round and step up to which both the sums and the learners are right."""
        return (self.verdict.poor, Phase.FIT) if self.verdict.poor else self.replay.reach

    def diagnose(self) -> Diagnosis:
        sums = self._explain_sums(self.replay.mismatch) if self.replay.mismatch else Diagnosis(self.replay)
        poor = self.learners.judge(sums.replay.states).poor
        if poor is None:
            return sums
        t, phase = sums.replay.reach
        if sums.causes and t == poor and (t > 1 or phase == Phase.MEASURE):
            # A bug in ε or in the weights misleads the search too.
            return Diagnosis(sums.replay.failing_fit(poor), sums.causes)
        return Diagnosis(sums.replay.failing_fit(poor), _distinct(self._search_bugs(sums.replay)))

    def _explain_sums(self, mismatch: Mismatch) -> Diagnosis:
        """No right method gives these figures. The likeliest bugs are those that give the most of them."""
        bugs = [bug for bug in BUGS if self.replayer.samme.K == 2 or not bug.two_classes]
        faulty = [method._replace(bug=bug) for bug in bugs for method in self._methods]
        if not self.replayer.has_alphas:  # α with and without the ½ differ in their weights' total
            faulty += [method._replace(factor=method.rate, bug=UNDIVIDED) for method in self._methods]
        suspects = [replay for replay in map(self.replayer.replay, faulty) if _explains(replay, mismatch)]
        reach = max((suspect.reach for suspect in suspects), default=None)
        if reach != END and (cause := self._other_predictions(mismatch)):
            return Diagnosis(self.replay, (cause,))
        if not suspects:
            return Diagnosis(self.replay)
        likeliest = [suspect.method for suspect in suspects if suspect.reach == reach]
        likeliest = [
            method for method in likeliest if not method.rough
        ] or likeliest  # rough work fits more bugs
        mended = self.replayer.replay(likeliest[0]._replace(bug=NO_BUG))
        if likeliest[0].bug.cause == UNDIVIDED.cause and not mended.method.doubled:
            mended = self._dated_back(mended)
        return Diagnosis(mended, _distinct(method.bug.cause for method in likeliest))

    def _other_predictions(self, mismatch: Mismatch) -> str | None:
        """How the recorded predictions may differ from those that the figures were worked out from."""
        state, error = mismatch.state, self.replayer.rounds[mismatch.t - 1].error
        if mismatch.phase is Phase.FIT or (error and mismatch.phase is not Phase.MEASURE):
            return None  # a right ε shows that the predictions are the learner's
        if error and state.samme.K == 2:
            moved = self.learners.stumps.beside_threshold(state.h)
            if np.isclose(
                [dot(state.weights, state.wrong ^ rows) for rows in moved], error.value, atol=0
            ).any():
                return "threshold-side"
        ensembles = (F.argmax(axis=1) for F in self._possible_scores(state))
        if mismatch.t > 1 and self.learners.vary and any((state.h == H).all() for H in ensembles):
            return "ensemble-recorded"
        return None

    def _possible_scores(self, state: RoundState) -> Iterator[Floats]:
        """F if this round's learner changed no answer, and if it was a best stump other than the one recorded."""
        yield state.F
        stumps = self.learners.stumps
        for search in stumps.main_searches:
            for stump in stumps.best(search, state.weights, MOST_TIED):
                best = replace(state, h=stump.predict(stumps.points))
                if (best.h != state.h).any():
                    yield replace(best, step=self.replay.method.rate * vote(best, measure(best))).scores()

    def _dated_back(self, replay: Replay) -> Replay:
        """Weights that were not normalised show at Measure, but the books with a ½ in α divide in Reweight."""
        t = len(replay.states) - 1
        if t == 0 or not (weights := self.replayer.rounds[t - 1].weights):
            return replay
        mismatch = Mismatch(t, Phase.REWEIGHT, weights.value / weights.value.sum(), replay.states[t - 1])
        return Replay(replay.method, replay.states[:t], mismatch)

    def _search_bugs(self, replay: Replay) -> Iterator[str]:
        """A learner is poor. These are the bugs with which none would be."""
        learners, states = self.learners, replay.states
        if all(measure(state) > 1 - 1 / state.samme.K + state.slack for state in states):
            yield "worst-learner"
            return
        unweighted = not learners.judge([replace(state, weights=states[0].weights) for state in states]).poor
        # A search that ignores the weights changes its answer only if it breaks ties at random.
        if learners.all_stumps and not learners.resample and (learners.vary or not unweighted):
            yield from learners.narrower_searches(states)
        if unweighted:
            yield "ignores-weights"
        elif learners.resample:
            yield "unlikely"


def _explains(suspect: Replay, mismatch: Mismatch) -> bool:
    """A second mistake may stop a bug short of the end, but one that soon fails at the same step is wrong."""
    if suspect.reach == END or suspect.method.rough:  # with rough figures, less would prove nothing
        return suspect.reach == END
    t, phase = suspect.reach
    # One ε or α may fit by chance, but a whole round's weights do not.
    fails_again = phase == mismatch.phase != Phase.REWEIGHT and t < mismatch.t + ENOUGH_ROUNDS
    return suspect.reach > (mismatch.t, mismatch.phase) and not fails_again


def _distinct(causes: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(causes))
