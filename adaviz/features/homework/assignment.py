"""A sheet for each student of a class: homework, an exam, or variants of one table."""

import secrets
from collections.abc import Hashable, Iterator
from hashlib import sha256
from itertools import count
from random import Random
from typing import NamedTuple

from adaviz.core.run import Run
from adaviz.features.homework.equal_work import equal_runs
from adaviz.features.homework.variants import variant
from adaviz.features.lessons.exercises import Exercise, numbered_draws, numbered_title, questions
from adaviz.features.lessons.generation import EASY, Level, tidy_run
from adaviz.language import _

EXAM_SEEDS = range(10**23, 10**24)  # too many to try
UNEQUAL_EXAM_SEEDS = range(10**19, 10**20)  # in the keys of 0.2.0, whose sheets were drawn as homework is
# Repeats in a row after which the different answers, and then the different tables, are taken to be used up.
_PATIENCE, _VARIANT_PATIENCE, _MOST_REPEATS = 50, 10, 1_000
_LETTERS = "BCDFGJKLMPQRSTVW"  # they spell no word, and none is a level's


class Assignment(NamedTuple):
    level: Level
    seed: int
    exam: bool = False
    original: Run | None = None  # the table to make variants of
    course: str = ""

    @property
    def code(self) -> str:
        """Printed on an exam's sheets and its key, to tell one exam from another. The seed cannot be had from it."""
        return "".join(_LETTERS[byte % 16] for byte in sha256(f"code {self.seed}".encode()).digest()[:4])

    def exam_title(self, number: int) -> str:
        return _("Exam {code}, sheet {number}", code=self.code, number=number)


def secret_seed() -> int:
    return EXAM_SEEDS.start + secrets.randbelow(EXAM_SEEDS.stop - EXAM_SEEDS.start)


def exercises(assignment: Assignment) -> Iterator[Exercise]:
    """No table comes twice, and no answers do until few new ones are left."""
    if assignment.seed in EXAM_SEEDS and not assignment.original:
        return _equal_exercises(assignment)
    return _drawn_exercises(assignment)


def _equal_exercises(assignment: Assignment) -> Iterator[Exercise]:
    level, seed = assignment.level, assignment.seed
    for number, run in enumerate(equal_runs(Random(f"{seed} tables").random, level), 1):
        asked = questions(run, level, Random(f"{seed} {number}").random)
        yield Exercise(assignment.exam_title(number), run, asked)


def _drawn_exercises(assignment: Assignment) -> Iterator[Exercise]:
    level, seed, exam, original, _course = assignment
    tables: set[Hashable] = set()
    answers: set[Hashable] = set()
    repeats, numbered = 0, not (exam or original)
    for attempt in count():
        # A stream for each sheet, so that one sheet says nothing about the next.
        draw = numbered_draws(seed + attempt, level) if numbered else Random(f"{seed} {attempt}").random
        run = variant(original, draw) if original else tidy_run(draw, level)
        table = run.document.dataset.points.tobytes(), run.document.dataset.targets.tobytes()
        answer = _answers(assignment, run) or table
        if table in tables or answer in answers:
            repeats += 1
            if repeats == (_VARIANT_PATIENCE if original else _PATIENCE):
                answers.clear()
            if repeats > _MOST_REPEATS:
                raise ValueError(
                    _("This table has only about {count} different variants.", count=len(tables))
                )
            continue
        repeats = 0
        tables.add(table)
        answers.add(answer)
        if numbered:
            title = numbered_title(seed + attempt, level)
        elif exam:
            title = assignment.exam_title(len(tables))
        else:
            title = _("Variant {number}", number=len(tables))
        yield Exercise(title, run, questions(run, level, draw))


def _answers(assignment: Assignment, run: Run) -> Hashable:
    """What should differ between neighbours. Variants share their α, and the easy level has only a few."""
    if assignment.original:
        return repr([past.learner for past in run.rounds])
    if assignment.level is EASY:
        return None
    return tuple(run.alphas.round(9))
