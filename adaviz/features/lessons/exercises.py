"""Numbered exercises, with the questions that follow their rounds. A level and a number always give the same one."""

import re
from fractions import Fraction
from math import log, prod
from random import Random
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from adaviz.core.arrays import Floats
from adaviz.core.dataset import Dataset
from adaviz.core.effects import columns_of
from adaviz.core.run import Run
from adaviz.explain.exact import exact_round
from adaviz.explain.names import class_name, feature_name
from adaviz.explain.numbers import decimal, short, signed
from adaviz.explain.rules import training_mistakes
from adaviz.explain.values import value_text
from adaviz.features.lessons.expressions import Number
from adaviz.features.lessons.generation import CLEAR_SCORE, EASY, HARD, LEVELS, Draw, Level, below, tidy_run
from adaviz.language import _, isolated, sentences

_TRIES = 40

LAST_NUMBER = 999_999_999


class Wanted(NamedTuple):
    """One blank of a question."""

    label: str
    value: Number  # with options, the index of the right one
    text: str
    options: tuple[str, ...] = ()


class FurtherQuestion(NamedTuple):
    title: str
    text: str
    help: str  # the formula in words, which an exam leaves out
    wanted: tuple[Wanted, ...]
    working: str
    point: tuple[float, ...] | None = None  # the features of the new point that it asks about

    @property
    def answer(self) -> str:
        if len(self.wanted) == 1:
            return self.wanted[0].text
        return ",  ".join(f"{each.label} = {each.text}" for each in self.wanted)


def questions(run: Run, level: Level, draw: Draw) -> tuple[FurtherQuestion, ...]:
    """Those that follow the rounds of an exercise at this level."""
    if level is EASY:
        return ()
    asked = [_new_point(run, draw), _bound(run)]
    if level is HARD:
        asked.append(_backwards(run, draw))
    return tuple(filter(None, asked))


def column_groups(dataset: Dataset) -> list[list[int]]:
    """The features of each column of the table: one if it is numeric, its one-hot features if categorical."""
    return [list(column.features) for column in columns_of(dataset)]


def _new_point(run: Run, draw: Draw) -> FurtherQuestion | None:
    """None for a table so small that every possible point is in it or ties the vote."""
    dataset, alphas = run.document.dataset, run.alphas
    points = np.array([_drawn_point(run, draw) for _try in range(_TRIES)])
    votes = np.array([2 * past.learner.predict(points) - 1 for past in run.rounds]).T
    scores, known = votes @ alphas, (points[:, None] == dataset.points).all(axis=2).any(axis=1)
    usable = np.flatnonzero(~known & (np.abs(scores) > CLEAR_SCORE))
    if not len(usable):
        return None
    index = min(usable, key=lambda each: len(set(votes[each])) == 1)  # better where the stumps disagree
    score, names = float(scores[index]), (class_name(dataset, 0), class_name(dataset, 1))
    place = ", ".join(
        f"{isolated(feature_name(dataset, feature))} = {_value(dataset, feature, value)}"
        for feature, value in enumerate(points[index])
    )
    terms = " ".join(
        f"{'+' if vote > 0 else '−'} {decimal(a)}" for vote, a in zip(votes[index], alphas, strict=True)
    )
    return FurtherQuestion(
        _("A new point"),
        _(
            "For a point with {place}, find F after the last round, and the class that the ensemble gives it.",
            place=place,
        ),
        _("Add up each stump's answer times its α, and take the sign."),
        (Wanted("F", score, signed(score)), Wanted(_("Class"), Fraction(score > 0), names[score > 0], names)),
        f"F = {terms[0]}{terms[2:]} = {signed(score)}",
        tuple(points[index].tolist()),
    )


def _drawn_point(run: Run, draw: Draw) -> Floats:
    """Never inside a gap that a stump cuts, so that any threshold in that gap gives the same answer."""
    dataset = run.document.dataset
    point = np.empty(len(dataset.features))
    for group in column_groups(dataset):
        point[group] = dataset.points[below(draw, len(dataset)), group]
    if (point == dataset.points).all(axis=1).any():  # as it always is with one feature
        feature = below(draw, len(point))
        values = dataset.points[:, feature]
        later = values[values > point[feature]]
        is_number = not (dataset.scale(feature) or (dataset.origin and dataset.origin.word(feature)))
        if len(later) and is_number:
            moved = point.copy()
            moved[feature] = (point[feature] + later.min()) / 2
            beyond = np.where(np.arange(len(point)) == feature, later.min(), point)
            if all(len(set(past.learner.predict(np.array([point, beyond])))) == 1 for past in run.rounds):
                return moved
    return point


def _bound(run: Run) -> FurtherQuestion:
    normalisers = [past.normaliser for past in run.rounds]
    bound, error = prod(normalisers), Fraction(training_mistakes(run, run.rounds[-1]), run.sample.training)
    return FurtherQuestion(
        _("The bound"),
        _(
            "Find the upper bound that the rounds' Z put on the final training error. "
            "It equals the ensemble's mean exponential loss."
        ),
        _("Multiply the Z of all the rounds, where Z = 2√(ε(1 − ε))."),
        (Wanted(_("Bound"), bound, decimal(bound)),),
        sentences(
            f"{' × '.join(map(decimal, normalisers))} = {decimal(bound)}.",
            _("The training error, {error}, is within it.", error=error),
        ),
    )


def _backwards(run: Run, draw: Draw) -> FurtherQuestion:
    """Of another run, since the table and its picture would give away any value of this one."""
    rounds = [exact_round(run, t) for t in range(len(run.rounds) + 1)]
    taken = {figure for each in rounds for figure in (each.error, *(each.after or ()))}
    while True:
        whole = 12 + below(draw, 29)
        missed = 3 + below(draw, (whole - 1) // 2 - 2)
        error = Fraction(missed, whole)
        wrong, right = Fraction(1 + below(draw, missed - 1), whole), Fraction(1 + below(draw, 5), whole)
        grown, shrunk = wrong / (2 * error), right / (2 * (1 - error))
        if len({error, wrong, right, grown, shrunk}) == 5 and not {error, right} & taken:
            break
    alpha = log((1 - error) / error) / 2
    figures = {"wrong": wrong, "grown": grown, "shrunk": shrunk, "error": error, "right": right}
    return FurtherQuestion(
        _("Backwards"),
        _(
            "In one round on other data, the stump got point A wrong, and its weight went from {wrong} to {grown}. "
            "It got point B right, which came out with {shrunk}. Find that round's ε and α, and B's weight before it.",
            **figures,
        ),
        _("A round divides a wrong point's weight by 2ε, and a right one's by 2(1 − ε)."),
        (
            Wanted("ε", error, str(error)),
            Wanted("α", alpha, decimal(alpha)),
            Wanted(_("B's weight"), right, str(right)),
        ),
        _(
            "A's weight was divided by 2ε, so ε = ({wrong}) ÷ (2 × {grown}) = {error}, and α = ½ ln({odds}). "
            "B's was divided by 2(1 − ε), so it was {shrunk} × 2 × {rest} = {right}.",
            odds=(1 - error) / error,
            rest=1 - error,
            **figures,
        ),
    )


class Exercise(NamedTuple):
    title: str
    run: Run
    questions: tuple[FurtherQuestion, ...]


def exercise(number: int, level: Level) -> Exercise:
    """The exercise that a sheet with this number and level has."""
    draw = numbered_draws(number, level)
    run = tidy_run(draw, level)
    return Exercise(numbered_title(number, level), run, questions(run, level, draw))


def numbered_draws(number: int, level: Level) -> Draw:
    """The random stream from which that exercise is made."""
    if not 0 <= number <= LAST_NUMBER:
        raise ValueError(_("An exercise's number is from 0 to {last}.", last=LAST_NUMBER))
    return Random(number if level is EASY else f"{level.letter}{number}").random


def numbered_title(number: int, level: Level) -> str:
    return _("Exercise {number}", number=f"{level.letter}{number}")


def read_number(typed: str) -> tuple[int, Level]:
    """As it is printed on a worksheet: 7, N7 or H7."""
    found = re.fullmatch(r"\s*([A-Z]?)[\s-]*([0-9]{1,9})\s*", normalize("NFKC", typed).upper())
    for level in LEVELS.values():
        if found and found[1] == level.letter:
            return int(found[2]), level
    raise ValueError(
        _("Type an exercise's number, such as 7, N7 or H7. Exams and variants cannot be opened.")
    )


def _value(dataset: Dataset, feature: int, value: float) -> str:
    return value_text(dataset, feature, value) if dataset.scale(feature) else short(value)
