"""Numbered exercises. A level and a number always give the same one."""

import re
from random import Random
from typing import NamedTuple
from unicodedata import normalize

from adaviz.core.run import Run
from adaviz.explain.practice.generation import EASY, LEVELS, Draw, Level, tidy_run
from adaviz.explain.practice.questions import FurtherQuestion, questions
from adaviz.language import _

LAST_NUMBER = 999_999_999


class Exercise(NamedTuple):
    title: str
    run: Run
    questions: tuple[FurtherQuestion, ...]


def exercise(number: int, level: Level) -> Exercise:
    draw = numbered_draws(number, level)
    run = tidy_run(draw, level)
    return Exercise(numbered_title(number, level), run, questions(run, level, draw))


def numbered_draws(number: int, level: Level) -> Draw:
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
