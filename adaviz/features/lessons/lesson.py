"""A lesson, and how each of its steps reads against the live run."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from adaviz.core.project import Staging
from adaviz.explain.markup import FORMULAS
from adaviz.explain.numbers import percent, short
from adaviz.features.lessons.expressions import (
    Expression,
    Number,
    Unavailable,
    Value,
    agrees,
    lacks_percent_sign,
    percent_hint,
    rough_hint,
    too_rough,
)
from adaviz.features.lessons.quantities import NAMES, Live
from adaviz.language import _

FIELD = re.compile(r"\{([^{}:]*)(:%)?\}|" + FORMULAS)  # the braces between dollars are LaTeX's
UNKNOWN = "…"


class Reply(NamedTuple):
    """A choice and when it is right, or a number that learners often give and what to tell them."""

    text: str
    formula: Expression
    hint: str


@dataclass(frozen=True)
class Step:
    """One card of a lesson: its words, what the window shows with them, and its question or goal."""

    title: str
    text: str
    staging: Staging
    outcome: Staging  # shown with the answer; for a task, one way to do it
    claims: tuple[Expression, ...] = ()
    ask: str = ""
    answers: tuple[Expression, ...] = ()  # any is accepted, and the first is shown
    percent: bool = False  # whether the question is put in percent
    also: tuple[Reply, ...] = ()  # right by another convention
    slips: tuple[Reply, ...] = ()
    choices: tuple[Reply, ...] = ()
    goal: Expression | None = None
    hint: str = ""
    explain: str = ""
    texts: tuple[str, ...] = ()  # all that the learner may read in this step

    def solution(self, live: Live) -> str | None:
        """The right number or choice in words; None if this run has none."""
        if self.answers:
            value = _value(self.answers[0], live)
            return _written(value, self.percent) if isinstance(value, Number) else None
        for choice in self.choices:
            if holds(choice.formula, live):
                return filled(choice.text, live)
        return None

    def fault_in_choice(self, index: int, live: Live) -> str | None:
        """The hint for a wrong choice; None for a right one."""
        choice = self.choices[index]
        if holds(choice.formula, live):
            return None
        return filled(choice.hint or self.hint, live)

    def fault_in_number(self, given: Number, live: Live) -> str | None:
        """The hint for a wrong number; None for a right one."""
        right = (*self.answers, *_formulas(self.also))
        if any(self._gives(given, answer, live) for answer in right):
            return None
        if any(self._gives(given, answer, live, too_rough) for answer in right):
            return rough_hint()
        if (slip := self.comment(self.slips, given, live)) is not None:
            return slip
        if any(self._gives(given, answer, live, lacks_percent_sign) for answer in right):
            return percent_hint()
        return filled(self.hint, live)

    def comment(self, replies: Iterable[Reply], given: Number, live: Live) -> str | None:
        """The hint of the first reply that comes to this number."""
        return next(
            (filled(each.hint, live) for each in replies if self._gives(given, each.formula, live)), None
        )

    def _gives(
        self, given: Number, formula: Expression, live: Live, test: Callable[[Number, Number], bool] = agrees
    ) -> bool:
        value = _value(formula, live)
        if not isinstance(value, Number):
            return False
        return test(given, value) or (self.percent and test(given / 100, value))

    def untrue(self, live: Live) -> list[str]:
        """The claims that fail on this run, and the figures that it does not have."""
        quoted = [each for text in self.texts for each in figures_in(text)]
        untrue = [claim.source for claim in self.claims if not holds(claim, live)]
        untrue += [each.source for each in quoted if _value(each, live) is None]
        if (self.answers or self.choices) and self.solution(live) is None:
            untrue.append(" or ".join(each.source for each in (*self.answers, *_formulas(self.choices))))
        return untrue


class Lesson(NamedTuple):
    title: str
    about: str
    steps: tuple[Step, ...]


@lru_cache(maxsize=256)
def formula(source: str) -> Expression:
    """A lesson's formula, parsed. Raises ValueError if it cannot be read."""
    return Expression.parse(source, NAMES)


def holds(claim: Expression, live: Live) -> bool:
    """Whether it is true of the run on show. One about a round or point that the run lacks is false."""
    return bool(_value(claim, live))


def filled(text: str, live: Live) -> str:
    """Translated, then with each {field} worked out."""

    def figure(field: re.Match[str]) -> str:
        if field[1] is None:
            return field[0]
        value = _value(formula(field[1]), live)
        if isinstance(value, Number):
            return _written(value, in_percent=bool(field[2]))
        return value or UNKNOWN

    if not text:  # gettext gives its header for an empty text
        return ""
    return FIELD.sub(figure, _(text))


def figures_in(text: str) -> list[Expression]:
    return [formula(field[1]) for field in FIELD.finditer(text) if field[1] is not None]


def _formulas(replies: Iterable[Reply]) -> list[Expression]:
    return [reply.formula for reply in replies]


def _value(expression: Expression, live: Live) -> Value | None:
    try:
        return expression.value(live.look_up)
    except Unavailable:
        return None


def _written(value: Number, in_percent: bool) -> str:
    if in_percent:
        return percent(float(value))
    if isinstance(value, Fraction):
        return str(value).replace("-", "−")
    if abs(value) <= 1e-12:  # only rounding error
        return short(0.0, 2)
    if abs(value) < 0.001:  # three decimals may round it to 0
        return short(round(value, 3) or value, 2)
    return short(round(value, 3), 7)
