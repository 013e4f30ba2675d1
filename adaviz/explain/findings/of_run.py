"""Findings about the run so far: how it ended, or what is going wrong."""

from functools import lru_cache
from math import log, sqrt

import numpy as np

from adaviz.core.evaluation.losses import row_weights
from adaviz.core.frame import Frame, Phase
from adaviz.core.round import Stop
from adaviz.core.run import Run
from adaviz.explain.findings.finding import Finding, Kind
from adaviz.explain.findings.trials import Remedy, remedies_at_end
from adaviz.explain.findings.unseen import unseen_errors
from adaviz.explain.numbers import decimal, percent
from adaviz.explain.rules import error_text
from adaviz.explain.stopping import why_stopped
from adaviz.language import N_, _, ngettext

_NEGLIGIBLE = 1e-3  # a vote or a change of error under this share of the largest is negligible
_IDLE_ROUNDS = 3  # in a row, before a run is said to have stalled
_LEAST_RISE = 0.02  # of the share of points wrong, before it is called overfitting
_HEAVY_SHARE = 0.55  # clear of ½, which any last learner's mistakes hold
_WEAK_ROUNDS, _WEAK_EDGE = 8, 0.04  # so many learners in a row, each with an ε this near to chance


def training_error_name(run: Run) -> str:
    if run.classes:
        return _("the training error")
    return _("the mean squared error in training")


def stopped_early(frame: Frame) -> Finding | None:
    run = frame.run
    if not frame.is_at_end or run.stop is Stop.ROUNDS:
        return None
    remedies: tuple[Remedy, ...] = ()
    if run.stop is Stop.NO_BETTER_THAN_CHANCE:
        remedies = (Remedy.DEEPER_TREES, Remedy.RESAMPLE)
    return Finding(Kind.STOPPED, why_stopped(run), {"rounds": frame.t}, remedies=remedies)


def diverged(frame: Frame) -> Finding | None:
    run = frame.run
    if not (run.algorithm.log_loss and frame.combined):
        return None
    loss, guessing = run.rounds[frame.combined - 1].error, log(len(run.classes))
    if loss < 2 * guessing:
        return None
    text = _(
        "The steps overshoot: the log loss is now {loss}, where guessing has {guessing}.",
        loss=decimal(loss),
        guessing=decimal(guessing),
    )
    return Finding(Kind.DIVERGED, text, {"loss": loss, "guessing": guessing}, remedies=(Remedy.LOWER_RATE,))


def own_stump(frame: Frame) -> Finding | None:
    past = frame.round
    if not (past and past.own and past.alpha <= 0 and frame.reached(Phase.MEASURE)):
        return None
    figures = {"error": past.error, "alpha": past.alpha}
    if past.alpha == 0:
        text = _("This stump has ε = ½, exactly chance, so α = 0: it gets no vote and no weight changes.")
        return Finding(Kind.OWN_STUMP_AT_CHANCE, text, figures)
    text = _(
        "This stump is worse than chance (ε = {error}), so α is negative: the ensemble does the opposite of it.",
        error=decimal(past.error),
    )
    return Finding(Kind.OWN_STUMP_BELOW_CHANCE, text, figures)


def overfitting(frame: Frame) -> Finding | None:
    run, t, unseen = frame.run, frame.combined, unseen_errors(frame)
    # More trees do not fit the points more closely: there an early low is only a lucky sample.
    if unseen is None or t < 10 or run.algorithm.independent:
        return None
    errors = unseen.errors[:t]
    best = int(errors.argmin())
    # A rise within the noise of a small held-out set means nothing, and a slight one on a large set little.
    noise = 0.25 * errors[best]
    count: float = unseen.tested
    if run.classes and run.document.settings.balance and not run.sample.tested:
        count = 1 / (row_weights(frame.dataset, True) ** 2).sum()  # a rare class's few rows decide its error
    if run.classes:
        noise = max(1.5 * np.sqrt(errors[-1] / count), _LEAST_RISE)
    if errors[-5:].min() <= errors[best] + noise or run.train_errors[t - 1] > run.train_errors[best]:
        return None
    text = _(
        "This is overfitting: {error} has risen from {best} in round {t} to {now}, while training error has not.",
        error=unseen.name,
        best=error_text(run, errors[best]),
        t=best + 1,
        now=error_text(run, errors[-1]),
    )
    figures = {"best_round": best + 1, "best": errors[best], "now": errors[-1]}
    remedies = (Remedy.FEWER_ROUNDS, Remedy.LOWER_RATE, Remedy.DEEPER_TREES)
    return Finding(Kind.OVERFITTING, text, figures, remedies=remedies)


@lru_cache(maxsize=2)
def _last_useful_round(run: Run) -> int:
    """The last round whose vote was not negligible beside the largest."""
    moves = np.array([past.reach for past in run.rounds])
    if run.algorithm.fits_residuals:  # its step is fixed, so the spread of a learner's outputs is what counts
        moves = np.array([sqrt(past.influence) for past in run.rounds])
    return int(np.flatnonzero(moves >= _NEGLIGIBLE * moves.max())[-1]) + 1


def stalled(frame: Frame) -> Finding | None:
    run = frame.run
    if run.stop is None or frame.combined <= _IDLE_ROUNDS:
        return None
    last = _last_useful_round(run)
    if frame.combined < last + _IDLE_ROUNDS:
        return None
    if np.ptp(run.train_errors[last - 1 :]) > _NEGLIGIBLE * run.train_errors.max():  # small steps can add up
        return None
    text = _("Boosting has stalled: after round {t} the training error stays where it is.", t=last)
    if not run.train_errors[-1]:
        text = _("After round {t} the learners add almost nothing: no training error is left.", t=last)
    return Finding(Kind.STALLED, text, {"last_useful": last}, remedies=(Remedy.DEEPER_TREES,))


def heavy_points(frame: Frame) -> Finding | None:
    algorithm, rows = frame.run.algorithm, frame.dataset.training_rows
    # LogitBoost's weight marks the points in doubt, not those that it keeps getting wrong.
    follows_mistakes = algorithm.weighted and (algorithm.exponential_loss or algorithm.regression)
    few = min(len(rows) // 20, 3)  # a handful hold that much in many a healthy run
    if not few or frame.t < 3 or not follows_mistakes or few * frame.weights.max() < _HEAVY_SHARE:
        return None
    weights = frame.weights[rows]
    heaviest = np.argpartition(weights, -few)[-few:]
    heaviest = heaviest[np.argsort(-weights[heaviest])]
    count = int(weights[heaviest].cumsum().searchsorted(_HEAVY_SHARE)) + 1
    if count > few:
        return None
    heaviest = heaviest[:count]
    share, at_first = weights[heaviest].sum(), algorithm.starting_weights[heaviest].sum()
    if share < 2 * at_first:  # the data made them heavy, not boosting
        return None
    text = ngettext(
        "{count} point holds {share} of the weight, up from {first}. Is it hard, or mislabelled?",
        "{count} points hold {share} of the weight, up from {first}. Are they hard, or mislabelled?",
        count,
        share=percent(share),
        first=percent(at_first),
    )
    return Finding(Kind.HEAVY_POINTS, text, {"share": share, "at_first": at_first}, rows=rows[heaviest])


def near_chance(frame: Frame) -> Finding | None:
    run, t = frame.run, frame.combined
    if not run.algorithm.is_discrete or t < _WEAK_ROUNDS:
        return None
    chance = 1 - 1 / run.classes_present
    edge = max(abs(chance - past.error) for past in run.rounds[t - _WEAK_ROUNDS : t])
    if edge > _WEAK_EDGE:
        return None
    text = _("The last {count} learners barely beat chance, so their votes are small.", count=_WEAK_ROUNDS)
    figures = {"learners": _WEAK_ROUNDS, "edge": edge}
    return Finding(Kind.NEAR_CHANCE, text, figures, remedies=(Remedy.DEEPER_TREES,))


def finished(frame: Frame) -> Finding | None:
    """Of a run that used all its rounds."""
    run = frame.run
    if not frame.is_at_end or run.stop is not Stop.ROUNDS:
        return None
    remedies = remedies_at_end(run)
    kind, name, errors = Kind.FINISHED, training_error_name(run), run.train_errors
    text = N_("Finished. From round 1 to round {count:,}, {error} went from {first} to {last}.")
    if run.oob_errors is not None:  # deep trees learn their points by heart, so training error says nothing
        kind = Kind.AVERAGED
        errors = run.oob_errors if run.test_errors is None else run.test_errors
        text = N_(
            "Finished. On points that it never saw, one tree got {first} wrong; all {count:,} together get {last}."
        )
    first, last = errors[0], errors[-1]
    if frame.t == 1 or np.isnan(first):
        return Finding(Kind.STOPPED, why_stopped(run), {"rounds": frame.t}, remedies=remedies)
    text = _(text, error=name, count=frame.t, first=error_text(run, first), last=error_text(run, last))
    return Finding(kind, text, {"first": first, "last": last}, remedies=remedies)
