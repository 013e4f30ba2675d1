"""The ensemble's answer at one place, written out from what each of its learners says there."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from adaviz.core.arrays import Floats
from adaviz.core.run import TIE_PER_VOTE, Run
from adaviz.explain.numbers import decimal, short
from adaviz.explain.rules import class_label
from adaviz.language import _, labelled

_MOST_TERMS, _FIRST_TERMS = 5, 3
_MOST_CLASSES = 3
_PLACES = range(2, 17)  # the fewest are used with which the printed numbers give the true answer


def cut_text(cut: float) -> str:
    """A threshold on F, written the same way everywhere."""
    return short(cut, 6)


def written_vote(run: Run, votes: Floats, winner: int, cut: float = 0.0) -> list[str]:
    """`votes` has an entry for each round, in a row for each of many classes. `winner` is −1 for a tie."""
    return [_two_classes(run, votes, winner, cut)] if votes.ndim == 1 else _many_classes(run, votes, winner)


def written_sum(terms: Floats) -> list[str]:
    total = _("Prediction {value}", value=decimal(sum(terms.tolist())))
    shown = [short(term, 4) for term in _abridged(terms)]
    return [total, f"≈ {_joined(shown, len(terms))}"] if len(terms) > 1 else [total]


def _two_classes(run: Run, votes: Floats, winner: int, cut: float) -> str:
    terms, sign = _abridged(votes), 0 if winner < 0 else 2 * winner - 1
    bar = Decimal(cut_text(cut).replace("−", "-"))
    places = next((p for p in _PLACES if _printed_sum(terms, p).compare(bar) == sign), None)
    total = "F" if places is None else _joined(_printed(terms, places), len(votes))
    if winner < 0 and cut:
        return _("{best} = {second}, so a tie", best=total, second=cut_text(cut))
    if winner < 0:
        return _("{sum} = 0, so a tie", sum=total)
    return _verdict(f"{total} {'<>'[winner]} {cut_text(cut)}", run, winner)


def _many_classes(run: Run, votes: Floats, winner: int) -> list[str]:
    totals = votes.sum(axis=1)
    ranked = [int(k) for k in np.argsort(-totals, kind="stable")[:_MOST_CLASSES]]
    cast = [votes[k][votes[k] != 0] for k in ranked]
    terms, leaders = [_abridged(each) for each in cast], totals[ranked[:2]]

    def agrees(places: int) -> bool:
        first, *others = (_printed_sum(each, places) for each in terms)
        best, second = (_printed_sum([total], places) for total in leaders)
        return first.compare(max(others)) == best.compare(second) == (winner >= 0)

    places = next(filter(agrees, _PLACES), _PLACES[-1])
    best, second = _printed(leaders.tolist(), places)
    tie = _("{best} = {second}, so a tie", best=best, second=second)
    return [
        tie if winner < 0 else _verdict(f"{best} > {second}", run, winner),
        *(
            labelled(class_label(run, k), _joined(_printed(shown, places), len(each)))
            for k, shown, each in zip(ranked, terms, cast, strict=True)
            if shown
        ),
    ]


def written_median(outputs: Floats, alphas: Floats) -> list[str]:
    order = outputs.argsort()
    middle = np.argmax(alphas[order].cumsum() >= (0.5 - TIE_PER_VOTE) * alphas.sum())
    total = _("Prediction {value}", value=decimal(outputs[order[middle]]))
    if len(outputs) == 1:
        return [total]
    if len(outputs) <= _MOST_TERMS:
        listed = ", ".join(map(decimal, outputs[order]))
        return [total, _("The weighted median of {outputs}", outputs=listed)]
    text = _(
        "The weighted median of {count:,} answers, from {least} to {most}",
        count=len(outputs),
        least=decimal(outputs.min()),
        most=decimal(outputs.max()),
    )
    return [total, text]


def _verdict(comparison: str, run: Run, winner: int) -> str:
    return _("{comparison}, so {answer}", comparison=comparison, answer=class_label(run, winner))


def _abridged(votes: Floats) -> list[float]:
    """All of a few votes; of many, the first ones and the sum of the rest."""
    if len(votes) <= _MOST_TERMS:
        return [float(vote) for vote in votes]
    return [*votes[:_FIRST_TERMS].tolist(), sum(votes[_FIRST_TERMS:].tolist())]


def _printed(terms: Sequence[float], places: int) -> list[str]:
    return [f"{term + 0.0:.{places}f}".replace("-", "−") for term in terms]


def _printed_sum(terms: Sequence[float], places: int) -> Decimal:
    """What a reader gets who adds up the rounded terms."""
    return sum((Decimal(f"{term:.{places}f}") for term in terms), Decimal(0))


def _joined(terms: list[str], count: int) -> str:
    text = " + ".join(terms).replace("+ −", "− ")
    if count == len(terms):
        return text
    return _("{sum} (the other {count:,})", sum=text, count=count - _FIRST_TERMS)
