"""What each part of a sheet is worth. The parts are its rounds, then its further questions."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from adaviz.features.homework.parts import Table, Text
from adaviz.features.lessons.exercises import Exercise
from adaviz.language import _

Marks = dict[str, float]  # by the part's title

_ROUND_MARKS, _ANSWER_MARKS = 10, 2


def fullest(exercises: Sequence[Exercise]) -> Exercise:
    """One with every part. A variant of a tiny table may have no new point to ask about."""
    return max(exercises, key=lambda exercise: len(exercise.questions))


def usual_marks(exercise: Exercise) -> Marks:
    """Each answer has the same, and a round counts as five."""
    marks: Marks = {_("Round {t}", t=past.number): _ROUND_MARKS for past in exercise.run.rounds}
    for question in exercise.questions:
        marks[question.title] = _ANSWER_MARKS * len(question.wanted)
    return marks


def read_marks(typed: str, exercise: Exercise) -> Marks:
    """From a list such as 5,5,5,2.5,2.5."""
    usual = usual_marks(exercise)
    given = [each.strip() for each in normalize("NFKC", typed).split(",")]
    are_numbers = all(re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", each) and float(each) for each in given)
    if len(given) != len(usual) or not are_numbers:
        raise ValueError(
            _(
                "--marks needs a number from 0.01 to 999 for each part ({parts}), such as {example}.",
                parts=", ".join(usual),
                example=",".join(map(str, usual.values())),
            )
        )
    return dict(zip(usual, map(float, given), strict=True))


def with_marks(title: str, marks: Marks) -> str:
    """A part's title, and what it is worth if it is marked."""
    if title not in marks:
        return title
    if marks[title] == 1:
        return _("{title} (1 mark)", title=title)
    return _("{title} ({marks} marks)", title=title, marks=f"{marks[title]:g}")


def marks_table(marks: Marks, exercise: Exercise, blank: bool) -> Table | None:
    """A blank sheet's has a row for the marker to fill in."""
    if not marks:
        return None
    parts = list(usual_marks(exercise))
    worth = [marks[part] for part in parts]
    rows = [[_("Part"), *parts, _("Total")], [_("Marks"), *(f"{each:g}" for each in (*worth, sum(worth)))]]
    if blank:
        rows.append([_("Awarded"), *[""] * (len(parts) + 1)])
    return [[Text(text) for text in row] for row in rows]
