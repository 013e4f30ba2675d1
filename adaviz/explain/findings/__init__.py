"""Everything that is said about how a run went, as one ranked list. Every view takes from it, so none can disagree.

To add a finding, name its `Kind`, write the function that measures it, give that a place in `_RANKED`,
and add an independent check to tests/explain/test_findings.py. What a chart says is in `of_charts`.
"""

from collections.abc import Callable
from functools import lru_cache

from adaviz.core.frame import Frame, Phase
from adaviz.core.run import Run
from adaviz.explain.findings import of_round, of_run, unseen
from adaviz.explain.findings.finding import Finding, Kind
from adaviz.explain.findings.of_round import first_clean_round
from adaviz.language import current_language, sentences

__all__ = ["Finding", "Kind", "cautions", "findings", "first_clean_round", "of_phase", "top_finding"]

_RANKED: tuple[Callable[[Frame], Finding | None], ...] = (
    of_run.diverged,
    of_run.stopped_early,
    of_run.own_stump,
    of_run.overfitting,
    of_run.stalled,
    of_run.heavy_points,
    unseen.predicts,
    of_run.near_chance,
    of_run.finished,
    unseen.untested,
    of_round.last_rule_at_half,
    of_round.unseen_mistakes,
    of_round.loss_rises,
    of_round.half_the_weight,
    of_round.tied_votes,
    of_round.mistakes_rose,
    of_round.squared_error_rose,
    of_round.outvoted,
    of_round.past_zero,
)
_VERDICTS = (Kind.BEATS_GUESSING, Kind.LIKE_GUESSING, Kind.UNTESTED)
_ENDINGS = (Kind.STOPPED, Kind.FINISHED, Kind.AVERAGED, *_VERDICTS)


def findings(frame: Frame) -> tuple[Finding, ...]:
    """All that holds at this moment, the most important first. None tells of a phase that is still to come."""
    return _findings(frame, current_language())


@lru_cache(maxsize=2)  # one for each side of a comparison
def _findings(frame: Frame, _language: str) -> tuple[Finding, ...]:
    every = [found for measure in _RANKED if (found := measure(frame))]
    if frame.run.threshold:  # training explains the errors at F = 0, and those are not the ones on show
        return tuple(found for found in every if found.phase not in (None, Phase.COMBINE))
    return tuple(every)


def of_phase(frame: Frame, phase: Phase) -> tuple[str, ...]:
    """The sentences for that phase's card."""
    return tuple(found.text for found in findings(frame) if found.phase is phase)


def top_finding(frame: Frame) -> Finding | None:
    """The most important finding about the run so far, for the message bar. None hides how well it predicts."""
    of_the_run = [found for found in findings(frame) if found.phase is None]
    if not of_the_run:
        return None
    top, *others = of_the_run
    verdicts = [found.text for found in others if found.kind in _VERDICTS]
    return top._replace(text=sentences(top.text, *verdicts))


def cautions(run: Run, t: int) -> tuple[str, ...]:
    """What is going wrong after round t, for a report that gives the errors and the reason for stopping itself."""
    found = findings(Frame(run, t))
    return tuple(each.text for each in found if each.phase is None and each.kind not in _ENDINGS)
