"""What to see in each chart. These are measured only while their chart is on show, so they have no rank."""

from collections.abc import Collection, Sequence

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.flipped import flipped_rows
from adaviz.core.frame import Frame
from adaviz.core.run import Run
from adaviz.explain.findings.finding import ChartFinding
from adaviz.explain.findings.of_round import first_clean_round
from adaviz.explain.findings.of_run import training_error_name
from adaviz.explain.findings.unseen import unseen_errors
from adaviz.explain.names import class_name, short_name
from adaviz.explain.numbers import decimal, percent, short, signed
from adaviz.explain.rules import error_text
from adaviz.language import N_, _, isolated, ngettext, sentences

_TIE = 1e-12  # of a margin, as a share of the vote
_LOSS_MEANING = N_(
    "Boosting aims to lower the loss: a cost on every point, less the more surely it is right."
)


def _told_apart(first: float, second: float, least_places: int = 3) -> tuple[str, str]:
    """To as few places as show that they differ."""
    for places in range(least_places, 13):
        if decimal(first, places) != decimal(second, places):
            break
    return decimal(first, places), decimal(second, places)


def _errors(frame: Frame, tested: bool) -> tuple[str, Floats]:
    if tested and (unseen := unseen_errors(frame)):
        return unseen.name, unseen.errors
    return training_error_name(frame.run), frame.run.train_errors


def lowest_error(frame: Frame) -> ChartFinding | None:
    run, t = frame.run, frame.combined
    if not t:
        return None
    name, errors = _errors(frame, tested=True)
    best = int(errors[:t].argmin()) + 1
    least, now = error_text(run, errors[best - 1]), error_text(run, errors[t - 1])
    if least == now:
        best, text = t, N_("After round {t}, {error} is {now}, as low as it has been.")
    else:
        text = N_("After round {t}, {error} is {now}; it was lowest in round {best}, at {least}.")
    text = _(text, t=t, error=name, now=now, best=best, least=least)
    return ChartFinding(text, best, errors[best - 1])


def compared_errors(first: Frame, second: Frame) -> ChartFinding | None:
    """It names no winner, since one sample can mislead."""
    if not (first.combined and second.combined):
        return None
    names = [unseen and unseen.name for unseen in map(unseen_errors, (first, second))]
    tested = names[0] == names[1]  # a balanced error is not to be held against a plain one
    name = _errors(first, tested)[0]
    one, two = (error_text(f.run, _errors(f, tested)[1][f.combined - 1]) for f in (first, second))
    text = _(
        "At this round, {error} is {one} ({first}) against {two} ({second}).",
        error=name,
        one=one,
        two=two,
        first=short_name(first.run.document, second.run.document),
        second=short_name(second.run.document, first.run.document),
    )
    return ChartFinding(text)


def error_rose_as_loss_fell(frame: Frame, losses: Floats) -> ChartFinding | None:
    """The round on show if that happened in it, as its card says; otherwise the steepest such rise so far."""
    t = frame.combined
    errors = frame.run.trained.train_errors[:t]
    rises = np.diff(errors) * (losses[1:t] < losses[:t][:-1] * (1 - 1e-9))
    if not (rises > 0).any():
        return None
    if rises[-1] <= 0:
        t = int(rises.argmax()) + 2
    error_before, error = _told_apart(errors[t - 2], errors[t - 1])
    loss_before, loss = _told_apart(losses[t - 2], losses[t - 1])
    factor = _told_apart(1, frame.run.rounds[t - 1].normaliser, least_places=4)[1]  # as "Why α" prints it
    text = _(
        "In round {t} the error rose from {error_before} to {error}, yet the loss fell from {loss_before} "
        "to {loss} (× {factor}).",
        t=t,
        error_before=error_before,
        error=error,
        loss_before=loss_before,
        loss=loss,
        factor=factor,
    )
    return ChartFinding(sentences(_(_LOSS_MEANING), text), t, errors[t - 1])


def error_under_loss(frame: Frame, losses: Floats) -> ChartFinding | None:
    t = frame.combined
    if not t:
        return None
    text = _(
        "After round {t} the loss is {loss} and the error {error}: the error can never be above the loss.",
        t=t,
        loss=decimal(losses[t - 1], 3),
        error=decimal(frame.run.trained.train_errors[t - 1], 3),
    )
    return ChartFinding(sentences(_(_LOSS_MEANING), text), t, losses[t - 1])


def least_weighted_error(frame: Frame) -> ChartFinding | None:
    run, t = frame.run, frame.combined
    if not t:
        return None
    errors, alphas = np.array([past.error for past in run.rounds[:t]]), run.alphas[:t]
    best = int(errors.argmin())
    text = N_("Round {t} had the least ε so far, {error}.")
    if run.algorithm.earned_votes and alphas[best] == alphas.max() > alphas.min():
        text = N_("Round {t} had the least ε so far, {error}, and so it got the largest vote α.")
    return ChartFinding(_(text, t=best + 1, error=decimal(errors[best])), best + 1, errors[best])


def normalised_margins(frame: Frame) -> Floats:
    """Of the training points, as shares of the whole vote, least first."""
    return np.sort(frame.margins[frame.dataset.training_rows]) / (frame.run.total_vote(frame.combined) or 1)


def votes_not_won(margins: Floats) -> ChartFinding | None:
    count = int(margins.searchsorted(_TIE, "right"))
    if not count:
        return None
    text = ngettext(
        "{count} training point ({share}) has a margin of 0 or less: its own class does not win the vote.",
        "{count} training points ({share}) have a margin of 0 or less: their own class does not win the vote.",
        count,
        share=percent(count / len(margins)),
    )
    return ChartFinding(text, 0, count / len(margins))


def narrowest_win(run: Run, now: Floats, then: Floats | None) -> ChartFinding:
    """`then` are the margins of the first round with no error. Most of them may shrink while the least grows."""
    place = now[0], 1 / len(now)
    if then is None or percent(then[0]) == percent(now[0]):
        text = _("Every training point wins its vote, the narrowest by {now} of it.", now=percent(now[0]))
        return ChartFinding(text, *place)
    if now[0] < then[0]:
        text = N_("Since round {t} the narrowest win has shrunk from {then} of the vote to {now}.")
    elif np.median(now) < np.median(then):
        text = N_(
            "Since round {t} the narrowest win has grown from {then} of the vote to {now}, "
            "though the median win has shrunk."
        )
    else:
        text = N_("Since round {t} the narrowest win has grown from {then} of the vote to {now}.")
    text = _(text, t=first_clean_round(run.trained), then=percent(then[0]), now=percent(now[0]))
    return ChartFinding(text, *place)


def costliest_point(margin: float, loss: float) -> ChartFinding:
    """The training point with the least margin, on the loss that is minimised."""
    if margin > _TIE:
        text = N_(
            "No training point is wrong, yet each still has a loss, up to {loss}: there is more to lower."
        )
    else:
        text = N_("The worst point has a loss of {loss}, where a count of mistakes would charge it 1.")
    return ChartFinding(_(text, loss=decimal(loss, 3)), margin, loss)


def commonest_confusion(counts: Array, names: Sequence[str]) -> ChartFinding:
    """Its place is a cell: the column, then the row."""
    mistakes = counts.copy()
    np.fill_diagonal(mistakes, 0)
    if not mistakes.any():
        return ChartFinding(_("Every point is on the diagonal: each is voted into its own class."))
    row, column = map(int, np.unravel_index(mistakes.argmax(), mistakes.shape))
    text = _(
        "No cell has more mistakes than the outlined one: class “{true}” is voted “{voted}” in {count:,} of {total:,}.",
        true=isolated(names[row]),
        voted=isolated([*names, _("tied")][column]),
        count=int(counts[row, column]),
        total=int(counts[row].sum()),
    )
    return ChartFinding(text, column, row)


def rates_at_threshold(frame: Frame, false: float, true: float) -> ChartFinding:
    text = _(
        "At the dot, {true} of class “{positive}” is found, and {false} of class “{negative}” is taken for it.",
        true=percent(true),
        false=percent(false),
        positive=isolated(class_name(frame.dataset, 1)),
        negative=isolated(class_name(frame.dataset, 0)),
    )
    return ChartFinding(text, false, true)


def leading_feature(ranked: Sequence[tuple[str, float]], doubtful: Collection[str]) -> ChartFinding:
    name, share = ranked[0]
    text = N_("The ensemble leans most on {feature}, which has a share of {share}.")
    if len(ranked) > 1 and percent(ranked[1][1]) == percent(share):
        text = N_("No one feature leads: the largest share is {share}.")
    caveat = ""
    if doubtful:
        caveat = _("“May be noise” marks those that did not clearly help on rows that it had not seen.")
    return ChartFinding(sentences(_(text, feature=name, share=percent(share)), caveat))


def weight_of_point(frame: Frame, row: int, votes: Floats) -> ChartFinding | None:
    """`votes` are what each round adds to its scores."""
    run, t = frame.run, frame.combined
    if not t:
        return None
    position, target = frame.dataset.training_rows.searchsorted(row), frame.dataset.targets[row]
    weight = run.weights(t)[position]
    times = short(weight / run.weights(0)[position], 3)
    text = _("After round {t} its weight is {times} times what it began with.", t=t, times=times)
    if run.algorithm.is_discrete and votes.ndim == 1 and (run.alphas[:t] > 0).all():
        text = _(
            "Up to round {t}, {count:,} of the learners got it wrong, which left it {times} times its starting weight.",
            count=int(((votes[:t] > 0) != target).sum()),
            t=t,
            times=times,
        )
    return ChartFinding(text, t, weight)


def largest_vote(frame: Frame, votes: Floats) -> ChartFinding | None:
    t = frame.combined
    if not t:
        return None
    if not frame.run.algorithm.additive:
        low, high = (decimal(each) for each in (votes[:t].min(), votes[:t].max()))
        return ChartFinding(_("The learners' answers here range from {low} to {high}.", low=low, high=high))
    if votes.ndim == 2:
        totals = votes[:t].sum(axis=0) + frame.run.algorithm.baseline
        second, first = totals.argsort()[-2:]
        lead = totals[first] - totals[second]
        if lead <= frame.run.tie(t):
            return ChartFinding(_("After round {t} the highest scores here are equal.", t=t))
        name = isolated(class_name(frame.dataset, first))
        text = _("After round {t}, “{name}” leads here by {lead}.", t=t, name=name, lead=decimal(lead))
        return ChartFinding(text, t, totals[first])
    best = int(np.abs(votes[:t]).argmax())
    text = _(
        "No round has moved its score more than round {t}, by {vote}.", t=best + 1, vote=signed(votes[best])
    )
    return ChartFinding(text, best + 1, votes[best])


def flipped_weight(frame: Frame) -> ChartFinding | None:
    """For the legend: the flipped labels' share of the training points, and of the weight on show."""
    rows, dataset = flipped_rows(frame.run.document), frame.dataset
    rows = rows[~dataset.held_out[rows]]
    if not (len(rows) and frame.run.rounds and frame.run.algorithm.weighted):
        return None
    share, weight = len(rows) / len(dataset.training_rows), frame.weights[rows].sum()
    return ChartFinding(
        _("{share} flipped, with {weight} of the weight", share=percent(share), weight=percent(weight))
    )
