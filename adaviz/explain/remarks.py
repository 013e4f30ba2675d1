"""What is worth saying about a run at one moment: why it stopped, or what is going wrong."""

from enum import Enum, auto
from functools import lru_cache
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Indices
from adaviz.core.frame import Frame, Phase
from adaviz.core.round import Stop
from adaviz.core.run import Run
from adaviz.explain.numbers import decimal, percent
from adaviz.explain.rules import error_text
from adaviz.language import N_, _, ngettext

_TRACE = 1e-3  # as a share of the largest of its kind
_IDLE_ROUNDS = 3  # in a row, before a run is said to have stalled
_LEAST_RISE = 0.02  # of the share of points wrong, before overfitting is worth a remark


class Remedy(Enum):
    DEEPER_TREES = auto()
    RESAMPLE = auto()
    SHOW_POINTS = auto()
    GO_PAST_TARGET = auto()
    MORE_ROUNDS = auto()


class Remark(NamedTuple):
    text: str
    remedy: Remedy | None = None
    rows: Indices | None = None


def ending(run: Run) -> Remark:
    """Why the run stopped where it did."""
    dataset, count = run.document.dataset, len(run.rounds)
    stumps = run.document.settings.uses_stumps
    match run.stop:
        case Stop.NO_POINTS if len(dataset):
            return Remark(_("Every point is held out, so there is nothing to train on. Hold out fewer."))
        case Stop.NO_POINTS if dataset.is_regression:
            return Remark(_("No points yet. Click to place some, or choose a data set."))
        case Stop.NO_POINTS:
            return Remark(_("No points yet. Click to place one class and right-click for the other."))
        case Stop.ONE_CLASS:
            return Remark(_("All training points are of one class. Right-click to place another class."))
        case Stop.UNSUITED:
            return Remark(_("This algorithm does not suit this data. Choose another under Model."))
        case Stop.PERFECT_LEARNER if (
            count == 1 and run.classes and run.algorithm.weighted and len(dataset.features) <= 2
        ):
            return Remark(
                _(
                    "The first rule gets every point right, so there is nothing to boost. "
                    "Mix the classes: place a few points among the other colour."
                )
            )
        case Stop.PERFECT_LEARNER if not run.algorithm.weighted:
            return Remark(
                _("After round {t} no residual is left, so there is nothing more to boost.", t=count)
            )
        case Stop.PERFECT_LEARNER:
            return Remark(
                _(
                    "The learner of round {t} gets every point right, so there is nothing left to boost.",
                    t=count,
                )
            )
        case Stop.TARGET_ERROR:
            return Remark(
                _(
                    "Training stops after round {t}, because training error is down to the target error in the settings.",
                    t=count,
                ),
                Remedy.GO_PAST_TARGET,
            )
        case Stop.NO_BETTER_THAN_CHANCE if not run.algorithm.weighted:
            return Remark(
                _("Round {t} found no learner that shortens the residuals, so boosting stops.", t=count + 1)
            )
        case Stop.NO_BETTER_THAN_CHANCE if dataset.is_regression:
            text = _(
                "Round {t} found no learner with an average loss below ½, so boosting stops.", t=count + 1
            )
            return Remark(text, Remedy.DEEPER_TREES if stumps else None)
        case Stop.NO_BETTER_THAN_CHANCE if _contradictory(run):
            return Remark(
                _("Equal points have different labels, so no rule beats chance here. Move or flip one.")
            )
        case Stop.NO_BETTER_THAN_CHANCE if stumps:
            text = _(
                "No stump beats chance in round {t}, so boosting stops: one threshold cannot help here.",
                t=count + 1,
            )
            return Remark(text, Remedy.DEEPER_TREES)
        case Stop.NO_BETTER_THAN_CHANCE:
            text = _("The learner of round {t} is no better than chance, so boosting stops.", t=count + 1)
            return Remark(text, None if run.document.settings.resample else Remedy.RESAMPLE)
        case Stop.ROUNDS:
            return _stalled(run, count) or Remark(
                ngettext("Finished: {count} round, as set.", "Finished: {count} rounds, as set.", count),
                Remedy.MORE_ROUNDS,
            )
    return Remark(_("Training was stopped after round {t}.", t=count))


def first_clean_round(run: Run) -> int | None:
    """Where training error first reaches zero."""
    clean = np.flatnonzero(run.train_errors == 0)
    return int(clean[0]) + 1 if len(clean) and run.classes else None


def remark(frame: Frame) -> Remark | None:
    """The one most notable thing at this moment, if anything is."""
    run = frame.run
    at_end = frame.t == len(run.rounds) and frame.phase is Phase.COMBINE and run.stop is not None
    if at_end and run.stop is not Stop.ROUNDS:
        return ending(run)
    if not frame.t:
        return None
    found = _own_stump(frame) or _stalled(run, frame.combined) or _overfitting(frame)
    return (
        _diverged(frame)
        or found
        or _heavy_points(frame)
        or _near_chance(frame)
        or (_result(run) if at_end else None)
    )


def _result(run: Run) -> Remark:
    """Of a run that used all its rounds."""
    if len(run.rounds) == 1:
        return ending(run)
    if run.algorithm.independent:
        return _averaged(run)
    text = _(
        "Finished. The first rule alone had a training error of {first}; all {count:,} together have {last}.",
        first=error_text(run, run.rounds[0].train_error),
        count=len(run.rounds),
        last=error_text(run, run.rounds[-1].train_error),
    )
    return Remark(text, Remedy.MORE_ROUNDS)


def _averaged(run: Run) -> Remark:
    """Deep trees learn their own points by heart, so training error says nothing of them."""
    first, last = (
        past.oob_error if past.test_error is None else past.test_error
        for past in (run.rounds[0], run.rounds[-1])
    )
    if first is None or last is None:
        return ending(run)
    text = _(
        "Finished. On points that it never saw, one tree got {first} wrong; all {count:,} together get {last}.",
        first=percent(first),
        count=len(run.rounds),
        last=percent(last),
    )
    return Remark(text, Remedy.MORE_ROUNDS)


@lru_cache(maxsize=2)
def _last_useful_round(run: Run) -> int:
    """The last that moved the ensemble by more than a trace of what the strongest did."""
    # Gradient boosting's step is fixed, so there the spread of a learner's outputs is what counts.
    moves = np.array(
        [sqrt(past.influence) if run.algorithm.fits_residuals else past.reach for past in run.rounds]
    )
    return int(np.flatnonzero(moves >= _TRACE * moves.max())[-1]) + 1


def _stalled(run: Run, t: int) -> Remark | None:
    last, settings = _last_useful_round(run), run.document.settings
    if t < last + _IDLE_ROUNDS or run.stop is None:
        return None
    errors = run.train_errors[last - 1 :]
    if np.ptp(errors) > _TRACE * run.train_errors.max():  # many small steps can still add up
        return None
    text = _(
        "Boosting has stalled: after round {t} the learners add almost nothing, so more rounds are unlikely to help.",
        t=last,
    )
    unfinished = errors[-1] > _TRACE * run.train_errors.max()
    return Remark(text, Remedy.DEEPER_TREES if unfinished and settings.uses_stumps else None)


def _contradictory(run: Run) -> bool:
    """Whether every place holds each of its classes equally often."""
    sample = run.sample
    if sample.training > 1_000:  # not the cause on a set this large, and slow to check
        return False
    points = sample.points[: sample.training, run.document.training_features]
    places = np.unique(points, axis=0, return_inverse=True)[1].ravel()
    counts = np.zeros((places.max() + 1, len(run.classes)))
    np.add.at(counts, (places, sample.targets[: sample.training]), 1)
    return bool((np.sort(counts)[:, -1] == np.sort(counts)[:, -2]).all())


def _own_stump(frame: Frame) -> Remark | None:
    past = frame.round
    if not (past and past.own and past.alpha <= 0 and frame.reached(Phase.MEASURE)):
        return None
    if past.alpha == 0:
        return Remark(
            _("This stump has ε = ½, exactly chance, so α = 0: it gets no vote and no weight changes.")
        )
    text = _(
        "This stump is worse than chance (ε = {error}), so α is negative: the ensemble does the opposite of it.",
        error=decimal(past.error),
    )
    return Remark(text)


def _overfitting(frame: Frame) -> Remark | None:
    run, t = frame.run, frame.combined
    if run.test_errors is None or t < 10:
        return None
    errors = run.test_errors[:t]
    best = int(errors.argmin())
    # A rise within the noise of a small held-out set means nothing, and a slight one on a large set little.
    noise = 0.25 * errors[best]
    if run.classes:
        noise = max(1.5 * np.sqrt(errors[-1] / run.sample.tested), _LEAST_RISE)
    if errors[-5:].min() <= errors[best] + noise or run.train_errors[t - 1] > run.train_errors[best]:
        return None
    text = N_(
        "Held-out error has risen from {best} in round {t} to {now} while training error has not: overfitting."
    )
    if run.sample.fresh:
        text = N_(
            "The error on new points has risen from {best} in round {t} to {now} while training error has not: overfitting."
        )
    return Remark(_(text, best=error_text(run, errors[best]), t=best + 1, now=error_text(run, errors[-1])))


def _diverged(frame: Frame) -> Remark | None:
    run = frame.run
    if not (run.algorithm.log_loss and frame.combined):
        return None
    if run.rounds[frame.combined - 1].error < 2 * log(len(run.classes)):  # twice the loss of knowing nothing
        return None
    return Remark(_("The steps overshoot, and the loss is now worse than guessing. Lower the learning rate."))


def _heavy_points(frame: Frame) -> Remark | None:
    rows = frame.dataset.training_rows
    few = min(len(rows) // 20, 3)  # a handful hold that much in many a healthy run
    if not few or frame.t < 3 or not frame.run.algorithm.weighted:
        return None
    weights = frame.weights[rows]
    heaviest = np.argpartition(weights, -few)[-few:]
    heaviest = heaviest[np.argsort(-weights[heaviest])]
    shares = weights[heaviest].cumsum()
    count = int(shares.searchsorted(0.55)) + 1  # clear of ½, which any last learner's mistakes hold
    if count > few:
        return None
    text = ngettext(
        "{count} point holds {share} of the weight. Boosting keeps coming back to it: is it hard, or mislabelled?",
        "{count} points hold {share} of the weight. Boosting keeps coming back to them: are they hard, or mislabelled?",
        count,
        share=percent(shares[count - 1]),
    )
    return Remark(text, Remedy.SHOW_POINTS, rows[heaviest[:count]])


def _near_chance(frame: Frame) -> Remark | None:
    run = frame.run
    recent = run.rounds[max(frame.combined - 8, 0) : frame.combined]
    if not run.algorithm.is_discrete or len(recent) < 8:
        return None
    if min(past.error for past in recent) < 1 - 1 / run.classes_present - 0.04:
        return None
    remedy = Remedy.DEEPER_TREES if run.document.settings.uses_stumps else None
    return Remark(
        _("The last learners barely beat chance, so their votes are small and little changes."), remedy
    )
