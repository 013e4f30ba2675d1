"""A remedy that a trial has shown to help, in words."""

from adaviz.core.run import Run
from adaviz.explain.findings.of_run import training_error_name
from adaviz.explain.findings.trials import Judge, Remedy, Trial
from adaviz.explain.findings.unseen import tested_error_name
from adaviz.explain.numbers import short
from adaviz.explain.rules import error_text
from adaviz.language import _


def offer_text(trial: Trial) -> str:
    """The label of the button that takes the advice."""
    match trial.remedy:
        case Remedy.DEEPER_TREES:
            return _("Use trees of depth 2")
        case Remedy.MORE_ROUNDS:
            return _("Train {count} rounds", count=f"{trial.settings.rounds:,}")
        case Remedy.FEWER_ROUNDS:
            return _("Stop after round {t}", t=f"{trial.settings.rounds:,}")
        case Remedy.RESAMPLE:
            return _("Try resampling")
        case Remedy.LOWER_RATE:
            return _("Use a learning rate of {rate}", rate=short(trial.settings.learning_rate))


def evidence(run: Run, trial: Trial) -> str:
    """What the trial measured, in a sentence."""
    error = _error_name(run, trial.judge)
    if run.document.settings.balance:
        error = _("{error}, with the classes balanced,", error=error)
    return _(
        "In a trial run, {change} took {error} from {before} to {after}.",
        change=_change(trial),
        error=error,
        before=error_text(run, trial.before),
        after=error_text(run, trial.after),
    )


def _change(trial: Trial) -> str:
    match trial.remedy:
        case Remedy.DEEPER_TREES:
            return _("deeper trees")
        case Remedy.MORE_ROUNDS:
            return _("more rounds")
        case Remedy.FEWER_ROUNDS:
            return _("stopping early")
        case Remedy.RESAMPLE:
            return _("resampling by weight")
        case Remedy.LOWER_RATE:
            return _("a lower rate")


def _error_name(run: Run, judge: Judge) -> str:
    if judge is Judge.TEST_POINTS:
        return tested_error_name(run)
    if judge is Judge.TRAINING_POINTS:
        return training_error_name(run)
    if run.classes:
        return _("the error on unseen rows")
    return _("the mean squared error on unseen rows")
