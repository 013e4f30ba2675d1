"""Findings about one round: the reasons for what may surprise a student in each phase."""

from functools import lru_cache

import numpy as np

from adaviz.core.algorithms.algorithm import LEAST_ERROR
from adaviz.core.algorithms.families import LogLoss
from adaviz.core.arrays import Floats
from adaviz.core.frame import Frame, Phase
from adaviz.core.round import Stop
from adaviz.core.run import Run
from adaviz.explain.exact import is_textbook
from adaviz.explain.findings.finding import Finding, Kind
from adaviz.explain.findings.of_run import overfitting
from adaviz.explain.findings.trials import is_clear_gain, point_losses
from adaviz.explain.findings.unseen import tested_error_name
from adaviz.explain.numbers import amount, decimal, percent
from adaviz.language import N_, _, ngettext, sentences

_LEAST_CHANGE = 0.005  # of the test error, before it is said to have risen or fallen


def first_clean_round(run: Run) -> int | None:
    """Where training error first reaches zero."""
    clean = np.flatnonzero(run.train_errors == 0)
    return int(clean[0]) + 1 if len(clean) and run.classes else None


def _halves(run: Run, t: int) -> bool:
    """Whether that round's reweighting leaves exactly half the weight on its mistakes."""
    return is_textbook(run) and LEAST_ERROR <= run.rounds[t - 1].error <= 1 - LEAST_ERROR


def last_rule_at_half(frame: Frame) -> Finding | None:
    if frame.t < 2 or frame.run.rounds[frame.t - 1].own or not _halves(frame.run, frame.t - 1):
        return None
    text = _("On the new weights the last rule's error is ½, so a different one is needed.")
    return Finding(Kind.LAST_RULE_AT_HALF, text, {"error": 0.5}, Phase.FIT)


def half_the_weight(frame: Frame) -> Finding | None:
    if not (frame.reached(Phase.REWEIGHT) and _halves(frame.run, frame.t)):
        return None
    text = _("α is just what puts half the weight on the mistakes: this rule's error is now ½.")
    return Finding(Kind.HALF_THE_WEIGHT, text, {"error": 0.5}, Phase.REWEIGHT)


def unseen_mistakes(frame: Frame) -> Finding | None:
    if not (frame.run.algorithm.independent and frame.reached(Phase.MEASURE)):
        return None
    count = int(frame.learner_mistakes[frame.drawn == 0].sum())
    if not count:
        return None
    text = _("Of its mistakes, it never saw {count:,}: they were not in its sample.", count=count)
    return Finding(Kind.UNSEEN_MISTAKES, text, {"count": count}, Phase.MEASURE)


def log_loss_before(run: Run, t: int) -> float:
    """The log loss going into round t."""
    assert isinstance(run.algorithm, LogLoss)
    return run.rounds[t - 2].error if t > 1 else run.algorithm.starting_loss


def loss_rises(frame: Frame) -> Finding | None:
    run = frame.run
    if not (run.algorithm.log_loss and frame.reached(Phase.MEASURE)):
        return None
    before, after = log_loss_before(run, frame.t), run.rounds[frame.t - 1].error
    if after <= before * (1 + 1e-9):
        return None
    text = _("Its step points downhill, but goes too far.")
    if run.document.settings.subsample < 1:
        text = _("Its step was fitted to only some of the points, and the loss counts them all.")
    return Finding(Kind.LOSS_RISES, text, {"before": before, "after": after}, Phase.MEASURE)


def tied_votes(frame: Frame) -> Finding | None:
    """Boosting counts a tie as a mistake. Bagging gives it to the first class, so there it is no mistake as such."""
    run = frame.run
    if not run.classes or run.algorithm.independent or not frame.reached(Phase.COMBINE):
        return None
    tied = np.flatnonzero(run.tied(frame.scores, frame.t) & ~frame.dataset.held_out)
    if not len(tied):
        return None
    if len(run.classes) == 2:
        text = ngettext(
            "At {count} training point the votes cancel: F = 0. A tie counts as wrong.",
            "At {count} training points the votes cancel: F = 0. A tie counts as wrong.",
            len(tied),
        )
    else:
        text = ngettext(
            "At {count} training point the highest scores are equal. A tie counts as wrong.",
            "At {count} training points the highest scores are equal. A tie counts as wrong.",
            len(tied),
        )
    return Finding(Kind.TIED_VOTES, text, {"count": len(tied)}, Phase.COMBINE, rows=tied)


def _error_rose(frame: Frame) -> bool:
    errors, t = frame.run.train_errors, frame.t
    return t > 1 and frame.reached(Phase.COMBINE) and errors[t - 1] > errors[t - 2]


def mistakes_rose(frame: Frame) -> Finding | None:
    run = frame.run
    if not run.classes or run.algorithm.independent or not _error_rose(frame):
        return None
    earlier, rows = Frame(run, frame.t - 1), frame.dataset.training_rows
    was_wrong, is_wrong = earlier.ensemble_mistakes[rows], frame.ensemble_mistakes[rows]
    tipped = rows[is_wrong & ~was_wrong]
    if not len(tipped):
        return None
    before, mended = int(was_wrong.sum()), int((was_wrong & ~is_wrong).sum())
    lead = earlier.margins[tipped].max()
    text = ngettext(
        "Mistakes rose from {before:,}: this rule tipped {count} point where the right class led the vote by {lead}.",
        "Mistakes rose from {before:,}: this rule tipped {count} points where the right class led the vote by up to {lead}.",
        len(tipped),
        before=before,
        lead=decimal(lead, 2),
    )
    if mended:
        text = sentences(text, _("It put {count:,} right.", count=mended))
    kind = Kind.MISTAKES_ROSE
    if _loss_fell(run, frame.t):
        kind, text = Kind.MISTAKES_ROSE_LOSS_FELL, sentences(text, _("The loss still fell."))
    return Finding(kind, text, {"before": before, "mended": mended, "lead": lead}, Phase.COMBINE, rows=tipped)


def _loss_fell(run: Run, t: int) -> bool:
    """False too for an algorithm whose rounds record no loss."""
    past = run.rounds[t - 1]
    if run.algorithm.log_loss:
        return past.error < log_loss_before(run, t)
    # Z is the factor by which the exponential loss of two classes changes.
    return run.algorithm.exponential_loss and len(run.classes) == 2 and past.normaliser < 1 - 1e-12


def squared_error_rose(frame: Frame) -> Finding | None:
    run = frame.run
    if run.algorithm.additive or not _error_rose(frame):
        return None
    before, after = run.train_errors[frame.t - 2 : frame.t]
    if amount(before) == amount(after):
        return None
    rows = frame.dataset.training_rows
    misses, earlier = np.abs(frame.margins[rows]), np.abs(Frame(run, frame.t - 1).margins[rows])
    further, nearer = int((misses > earlier).sum()), int((misses < earlier).sum())
    text = _(
        "The mean squared error rose from {before}: the median moved away from {further:,} of the points, "
        "and towards {nearer:,}.",
        before=amount(before),
        further=further,
        nearer=nearer,
    )
    figures = {"before": before, "further": further, "nearer": nearer}
    return Finding(Kind.SQUARED_ERROR_ROSE, text, figures, Phase.COMBINE)


def outvoted(frame: Frame) -> Finding | None:
    """Of two discrete votes, the larger wins everywhere."""
    run = frame.run
    if not (frame.t == 2 and frame.reached(Phase.COMBINE) and run.algorithm.is_discrete):
        return None
    first, second = run.alphas[:2]
    if not 0 < second < first - run.tie(2):
        return None
    text = _(
        "The boundary has not moved: the first rule's larger vote wins everywhere. It takes a third rule."
    )
    return Finding(Kind.OUTVOTED, text, {"first": first, "second": second}, Phase.COMBINE)


def past_zero(frame: Frame) -> Finding | None:
    """What the rounds after the last mistake have done on this run, which may be good or harm."""
    run, t = frame.run, frame.t
    if not frame.reached(Phase.COMBINE) or run.algorithm.independent or run.train_errors[t - 1]:
        return None
    first = first_clean_round(run)
    if first is None:
        return None
    if first < t and run.test_errors is not None:
        return _tested_past_zero(frame, first, run.test_errors[first - 1], run.test_errors[t - 1])
    if first < t and run.algorithm.is_discrete and (wider := _wider_past_zero(frame, first)):
        return wider
    if t == len(run.rounds) and run.stop is not None and (first == t or run.stop is not Stop.ROUNDS):
        return None
    text = _("Why go on with no mistakes? Boosting aims at a loss, which even a point that is right adds to.")
    return Finding(Kind.GOES_ON_PAST_ZERO, text, {"first_clean": first}, Phase.COMBINE)


def _tested_past_zero(frame: Frame, first: int, then: float, now: float) -> Finding | None:
    if now < then and overfitting(frame):  # true of these two rounds, but it would read as praise
        return None
    if percent(now) == percent(then):
        kind = Kind.SAME_PAST_ZERO
        text = N_("Mistakes first reached 0 in round {t}. Then as now, {error} was {now}.")
    elif not _changed_clearly(frame.run, first, frame.t):
        kind = Kind.UNCLEAR_PAST_ZERO
        text = N_(
            "Mistakes first reached 0 in round {t}. Since then {error} shows no clear change: {then}, now {now}."
        )
    elif now < then:
        kind = Kind.BETTER_PAST_ZERO
        text = N_(
            "Mistakes first reached 0 in round {t}. Since then {error} has fallen from {then} to {now}."
        )
    else:
        kind = Kind.WORSE_PAST_ZERO
        text = N_("Mistakes first reached 0 in round {t}. Since then {error} has risen from {then} to {now}.")
    text = _(text, t=first, error=tested_error_name(frame.run), then=percent(then), now=percent(now))
    return Finding(kind, text, {"first_clean": first, "then": then, "now": now}, Phase.COMBINE)


def _changed_clearly(run: Run, first: int, t: int) -> bool:
    """Whether the test errors of two rounds differ by more than luck, and by enough to matter."""
    before, after = _test_mistakes(run, first), _test_mistakes(run, t)
    if abs(after.mean() - before.mean()) < _LEAST_CHANGE:
        return False
    return is_clear_gain(before, after) or is_clear_gain(after, before)


@lru_cache(maxsize=4)
def _test_mistakes(run: Run, t: int) -> Floats:
    """1 for each held-out or new point that is wrong after round t, and 0 for the others."""
    return point_losses(run, t, slice(run.sample.training, None))


def _wider_past_zero(frame: Frame, first: int) -> Finding | None:
    then, now = _least_margin(frame.run, first), _least_margin(frame.run, frame.t)
    if now <= then or percent(now) == percent(then):
        return None
    text = _(
        "Mistakes first reached 0 in round {t}. Since then the narrowest win has grown from {then} of the vote to {now}.",
        t=first,
        then=percent(then),
        now=percent(now),
    )
    return Finding(
        Kind.WIDER_PAST_ZERO, text, {"first_clean": first, "then": then, "now": now}, Phase.COMBINE
    )


@lru_cache(maxsize=2)
def _least_margin(run: Run, t: int) -> float:
    """Among the training points, as a share of the whole vote."""
    return float(Frame(run, t).margins[run.document.dataset.training_rows].min()) / run.total_vote(t)
