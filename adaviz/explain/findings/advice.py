"""A remedy that a trial has shown to help, in words."""

from adaviz.core.run import Run
from adaviz.explain.findings.of_run import training_error_name
from adaviz.explain.findings.trials import Judge, Remedy, Trial
from adaviz.explain.findings.unseen import tested_error_name
from adaviz.explain.numbers import short
from adaviz.explain.rules import error_text
from adaviz.language import N_, _

# For each remedy, the label of its button and what a sentence calls it.
_WORDS = {
    Remedy.DEEPER_TREES: (N_("Use trees of depth 2"), N_("deeper trees")),
    Remedy.MORE_ROUNDS: (N_("Train {count} rounds"), N_("more rounds")),
    Remedy.FEWER_ROUNDS: (N_("Stop after round {t}"), N_("stopping early")),
    Remedy.RESAMPLE: (N_("Try resampling"), N_("resampling by weight")),
    Remedy.LOWER_RATE: (N_("Use a learning rate of {rate}"), N_("a lower rate")),
}


def offer_text(trial: Trial) -> str:
    """The label of the button that takes the advice."""
    label, _change = _WORDS[trial.remedy]
    rounds = f"{trial.settings.rounds:,}"
    return _(label, count=rounds, t=rounds, rate=short(trial.settings.learning_rate))


def evidence(run: Run, trial: Trial) -> str:
    """What the trial measured, in a sentence."""
    _label, change = _WORDS[trial.remedy]
    error = _error_name(run, trial.judge)
    if run.document.settings.balance:
        error = _("{error}, with the classes balanced,", error=error)
    return _(
        "In a trial run, {change} took {error} from {before} to {after}.",
        change=_(change),
        error=error,
        before=error_text(run, trial.before),
        after=error_text(run, trial.after),
    )


def _error_name(run: Run, judge: Judge) -> str:
    if judge is Judge.TEST_POINTS:
        return tested_error_name(run)
    if judge is Judge.TRAINING_POINTS:
        return training_error_name(run)
    if run.classes:
        return _("the error on unseen rows")
    return _("the mean squared error on unseen rows")
