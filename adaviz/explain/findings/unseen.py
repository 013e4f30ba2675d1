"""How a model does on points that it was not trained on, whether they were held out, new, or in the other folds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import LARGEST, Floats
from adaviz.core.evaluation.folds import Folds, is_affordable, is_table
from adaviz.core.evaluation.losses import guess_losses
from adaviz.core.frame import Frame
from adaviz.core.run import Run
from adaviz.explain.findings.finding import Finding, Kind
from adaviz.explain.findings.trials import is_clear_gain, own_losses, remedies_at_end, weighed
from adaviz.explain.names import class_name
from adaviz.explain.rules import error_text
from adaviz.language import N_, _, isolated, ngettext, sentences

_FEW_ROWS = 100  # on fewer, an error of 20% is not known to within 8 points


class Unseen(NamedTuple):
    name: str  # as the subject of a sentence
    errors: Floats  # by round
    tested: int  # how many points


def tested_error_name(run: Run) -> str:
    """The error on points that were not trained on, as the subject of a sentence."""
    if run.classes and run.sample.fresh:
        return _("the error on new points")
    if run.classes:
        return _("the held-out error")
    if run.sample.fresh:
        return _("the mean squared error on new points")
    return _("the held-out mean squared error")


def judging_folds(frame: Frame) -> Folds | None:
    """Its folds, if they are what its error is measured on. They count at F = 0, so not at a moved threshold."""
    if frame.run.sample.tested or frame.run.threshold:
        return None
    return frame.folds


def unseen_errors(frame: Frame) -> Unseen | None:
    run, folds = frame.run, judging_folds(frame)
    if run.test_errors is not None:
        return Unseen(tested_error_name(run), run.test_errors, run.sample.tested)
    if folds is None:
        return None
    name = _("the error on unseen rows")
    if not run.classes:
        name = _("the mean squared error on unseen rows")
    elif folds.evaluation.balanced:
        name = _("the balanced error on unseen rows")
    return Unseen(name, folds.evaluation.curves[0].mean[: len(run.rounds)], run.sample.training)


def guessing_error(frame: Frame) -> float | None:
    """On the rows of a table that `unseen_errors` is measured on, and by the same measure."""
    if folds := judging_folds(frame):
        return folds.evaluation.baseline
    if frame.run.sample.tested and is_table(frame.run):
        return _held_out_baseline(frame.run.trained)
    return None


@lru_cache(maxsize=2)
def _held_out_baseline(run: Run) -> float:
    return _mean(_held_out_guesses(run))


def _held_out_guesses(run: Run) -> Floats:
    known, tested = np.split(run.sample.targets, [run.sample.training])
    return guess_losses(known, tested, regression=not run.classes).astype(float)


def _mean(losses: Floats) -> float:
    return float((np.fmin(losses, LARGEST) / len(losses)).sum().round(14))


class Verdict(NamedTuple):
    error: float
    guessing: float
    is_clear: bool  # whether the lead over guessing is more than luck


@lru_cache(maxsize=2)
def _held_out_verdict(run: Run) -> Verdict:
    targets, balance = run.sample.targets[run.sample.training :], run.document.settings.balance
    losses = own_losses(run, tested=True)
    guesses = weighed(_held_out_guesses(run), targets, balance)
    is_clear = is_clear_gain(guesses, losses)
    if run.classes and guesses.sum() - losses.sum() <= 3:  # as in Evaluate: a few rows can all agree by luck
        is_clear = False
    return Verdict(_mean(losses), _mean(guesses), is_clear)


def _verdict(frame: Frame) -> Verdict | None:
    if folds := judging_folds(frame):
        evaluation = folds.evaluation
        error = float(evaluation.curves[0].mean[frame.t - 1])
        return Verdict(error, evaluation.baseline, evaluation.beats_guessing_at(frame.t))
    if frame.run.sample.tested and is_table(frame.run):
        return _held_out_verdict(frame.run)
    return None


def predicts(frame: Frame) -> Finding | None:
    """How well the finished model of a table does, against guessing."""
    if not (frame.t and frame.is_at_end):
        return None
    run, verdict, unseen = frame.run, _verdict(frame), unseen_errors(frame)
    if verdict is None or unseen is None:
        return None
    kind, caveat = Kind.BEATS_GUESSING, ""
    if verdict.error >= verdict.guessing:
        kind, caveat = Kind.LIKE_GUESSING, _("It does not beat guessing.")
    elif not verdict.is_clear:
        kind, caveat = Kind.LIKE_GUESSING, _("That lead could be luck.")
    rough = ""
    if unseen.tested < _FEW_ROWS:
        rough = ngettext(
            "With only {count} row to test on, these figures are rough.",
            "With only {count} rows to test on, these figures are rough.",
            unseen.tested,
        )
    text = sentences(_against_guessing(run, verdict), caveat, rough)
    figures = {"error": verdict.error, "guessing": verdict.guessing}
    return Finding(kind, text, figures, remedies=remedies_at_end(run))


def _against_guessing(run: Run, verdict: Verdict) -> str:
    name = ""
    if not run.classes:
        text = N_(
            "On rows that it has not seen, the model's mean squared error is {error}, "
            "against {guessing} for always guessing the mean."
        )
    elif run.document.settings.balance:
        text = N_(
            "On rows that it has not seen, the model gets {error} wrong with the classes balanced, "
            "against {guessing} for guessing."
        )
    else:
        commonest = int(np.bincount(run.sample.targets[: run.sample.training]).argmax())
        name = isolated(class_name(run.document.dataset, commonest))
        text = N_(
            "On rows that it has not seen, the model gets {error} wrong, "
            "against {guessing} for always guessing “{name}”."
        )
    error, guessing = error_text(run, verdict.error), error_text(run, verdict.guessing)
    return _(text, error=error, guessing=guessing, name=name)


def untested(frame: Frame) -> Finding | None:
    """Of a table that is too much work to cross-validate without being asked."""
    run = frame.run
    if not (frame.t and frame.is_at_end and is_table(run)) or is_affordable(run):
        return None
    if run.sample.tested or run.oob_errors is not None:
        return None
    text = _("Testing it on unseen rows would take long: hold some rows out, or choose Run › Evaluate.")
    return Finding(Kind.UNTESTED, text, {})
