"""Checks a student's rounds, and says what was found."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from adaviz.core.algorithms.samme import Samme
from adaviz.core.arrays import Floats
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Phase
from adaviz.core.sample import Resampler, Sample
from adaviz.core.training import Training
from adaviz.explain.phases import phase_name
from adaviz.features.check.assumed import assumed_transcript
from adaviz.features.check.causes import CAUSES
from adaviz.features.check.conventions import conventions
from adaviz.features.check.diagnosis import Examiner
from adaviz.features.check.figures import COARSEST_UNIT
from adaviz.features.check.learners import Learners
from adaviz.features.check.mismatches import describe, update_formula
from adaviz.features.check.replay import END, Mismatch, Replayer
from adaviz.features.check.rounds import read_rounds
from adaviz.features.check.searches import Stumps
from adaviz.features.check.transcripts import Transcript, transcripts
from adaviz.language import _, ngettext

MOST_CAUSES = 3
OF_THE_SEARCH = ("not-best", "ignores-weights", "worst-learner", "one-direction", "some-features", "unlikely")
LIKE_A_RATE = ("log10", "log2", "half-step", "double-step")  # they give some learning rate's very numbers


class Declared(NamedTuple):
    """What the student says that their program does on purpose."""

    learning_rate: float | None
    grid: Any
    resample: bool


@dataclass(frozen=True, eq=False, repr=False)
class CheckReport:
    """Prints as a few sentences, and is true if nothing is wrong."""

    round: int | None = None  # of the first mistake, from 1
    step: str | None = None  # "fit", "measure", "vote" or "reweight"
    expected: Floats | float | None = None  # ε for Fit and Measure, α for Vote, the weights for Reweight
    found: Floats | float | None = None
    causes: tuple[str, ...] = ()  # short names, the likeliest first
    conventions: tuple[str, ...] = ()  # of a right program
    text: str = field(default="", kw_only=True)

    @property
    def ok(self) -> bool:
        return self.round is None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.text


@np.errstate(all="ignore")  # a bug's sums may overflow, and then simply fail to agree
def check_rounds(dataset: Dataset, rounds: Any, declared: Declared) -> CheckReport:
    given, stumps = read_rounds(rounds, len(dataset)), Stumps(dataset, declared.grid)
    rate = declared.learning_rate or 1.0
    readings: Iterable[Transcript]
    if given[0].answers:
        readings = transcripts(dataset, given)
    elif declared.resample:
        raise ValueError(_('Resampled learners are random, so record each round\'s "predictions".'))
    else:
        readings = (
            assumed_transcript(stumps, each, _samme(dataset, rate), given) for each in stumps.searches
        )

    failures = []
    for transcript in readings:
        learners = Learners(stumps, [entry.h for entry in transcript.rounds], declared.resample)
        examiner = Examiner(Replayer(_samme(dataset, 1.0), transcript, rate), learners)
        if examiner.reach == END:
            return _approval(transcript, examiner)
        if transcript.names_bugs:
            failures.append((transcript, examiner))
    transcript, examiner = max(failures, key=lambda failure: failure[1].reach)
    return _mistake(dataset, transcript, examiner, declared)


def _samme(dataset: Dataset, rate: float) -> Samme:
    sample = Sample.of(dataset)
    return Samme(sample, rate, Resampler(sample, (), 0))


def _approval(transcript: Transcript, examiner: Examiner) -> CheckReport:
    count, caveats = len(transcript.rounds), list(transcript.caveats)
    if examiner.verdict.convention is None:
        caveats.append(_("The learners are not all stumps, so adaviz cannot tell whether each is the best."))
    if not examiner.replayer.has_figures:
        caveats.append(
            _('Only the predictions were checked. Add "error", "alpha" and "weights" to check the sums.')
        )
    if examiner.replay.method.rough and examiner.replayer.hidden_unit == COARSEST_UNIT:
        caveats.append(
            _(
                "Your figures pass only if you rounded to two decimals on the way, which can also hide a mistake. "
                "Keep more digits to be sure."
            )
        )
    verdict = ngettext("No mistake found in {count} round.", "No mistake found in {count} rounds.", count)
    if caveats:
        verdict = ngettext(
            "No mistake found in what could be checked of {count} round.",
            "No mistake found in what could be checked of {count} rounds.",
            count,
        )
    recognised = dict(transcript.conventions) | conventions(examiner)
    lines = [verdict, *caveats, *_listed(_("Conventions recognised:"), list(recognised.values()))]
    return CheckReport(conventions=tuple(recognised), text="\n".join(lines))


def _mistake(dataset: Dataset, transcript: Transcript, examiner: Examiner, declared: Declared) -> CheckReport:
    run = Training(Document(dataset)).snapshot()  # with no rounds: it only names things
    diagnosis, replayer = examiner.diagnose(), examiner.replayer
    method, mismatch = diagnosis.replay.method, diagnosis.replay.mismatch
    assert mismatch is not None
    finding = describe(run, replayer, examiner.learners.stumps, method, mismatch)
    causes = diagnosis.causes[:MOST_CAUSES] or (finding.cause,)
    verdict = _("The first mistake is in round {t}, at {phase}.")
    if transcript.assumed:
        verdict = _("Round {t} differs from AdaBoost with the best stumps, at {phase}.")
        if mismatch.t > 1 or causes[0].startswith("other-"):
            causes = ("unrecorded",)
    lines = [
        verdict.format(t=mismatch.t, phase=phase_name(run, mismatch.phase)),
        *(f"  {line}" for line in finding.lines),
        *_explanation(causes, update_formula(method, len(dataset.classes))),
        *_excuses(transcript, mismatch, causes[0], declared),
        *transcript.caveats,
    ]
    step = mismatch.phase.name.lower()
    return CheckReport(mismatch.t, step, finding.expected, finding.found, causes, text="\n".join(lines))


def _explanation(causes: tuple[str, ...], update: str) -> list[str]:
    sentences = [_(CAUSES[cause], update=update) for cause in causes]
    if causes == ("unrecorded",):
        return sentences
    if causes[0].startswith("other-"):
        return [_("No bug that adaviz knows gives these numbers. {advice}", advice=sentences[0])]
    if len(causes) == 1:
        return [_("Likely cause: {cause}", cause=sentences[0])]
    return _listed(_("Any of these would explain it:"), sentences)


def _excuses(transcript: Transcript, mismatch: Mismatch, cause: str, declared: Declared) -> Iterator[str]:
    """The arguments with which this might be no mistake."""
    error_agrees = mismatch.phase > Phase.MEASURE and transcript.rounds[mismatch.t - 1].error
    of_the_search = cause in OF_THE_SEARCH or (transcript.assumed and not error_agrees)
    if isinstance(declared.grid, Integral) and of_the_search:
        yield _(
            "grid= counts steps, so np.linspace(low, high, 21) has 20. It also takes a list of your thresholds."
        )
    if declared.grid is None and of_the_search:
        yield _(
            "If you try only some thresholds on purpose, pass grid= with their number of steps, or a list of them."
        )
    if not declared.resample and cause in OF_THE_SEARCH:
        yield _("If you fit each learner to rows drawn by weight, pass resample=True.")
    # A rate has no effect before the first α, and right weights after round 1 rule one out.
    too_soon = (mismatch.t, mismatch.phase) < (1, Phase.VOTE)
    ruled_out = mismatch.t > 1 and transcript.rounds[0].weights
    fits = cause in OF_THE_SEARCH + LIKE_A_RATE or cause.startswith("other-") or transcript.assumed
    if declared.learning_rate is None and fits and not (too_soon or ruled_out):
        yield _("If you use a learning rate, pass it as learning_rate=.")


def _listed(heading: str, sentences: list[str]) -> list[str]:
    return [heading, *(f"  - {sentence}" for sentence in sentences)] if sentences else []
