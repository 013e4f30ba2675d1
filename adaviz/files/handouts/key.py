"""An exercise's further questions as a sheet prints them, and a key to mark from, with no pictures."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from adaviz.core.frame import Frame
from adaviz.core.run import Run
from adaviz.explain.exact import exact_round
from adaviz.explain.names import subscript
from adaviz.explain.numbers import decimal
from adaviz.explain.practice.assignment import Assignment
from adaviz.explain.practice.exercise import Exercise
from adaviz.explain.practice.questions import FurtherQuestion
from adaviz.explain.practice.ties import tie_note
from adaviz.explain.rules import rule, training_mistakes
from adaviz.explain.tables import Column, point_columns
from adaviz.files.handouts.content import cell_of, followed_rows, strips
from adaviz.files.handouts.parts import KeyEntry, SetQuestion, Sheet, Table, Term, Text
from adaviz.files.handouts.terms import signs
from adaviz.language import _, sentences

_ROWS = (("output", "h"), ("after", "w"), ("score", "F"))


def set_question(question: FurtherQuestion, blank: bool, exam: bool) -> SetQuestion:
    text = sentences(question.text, "" if exam else question.help)
    answers = [(each.label, "" if blank else each.text) for each in question.wanted]
    return SetQuestion(question.title, text, answers, "" if blank else question.working)


def key_sheet(assignment: Assignment, exercises: Sequence[Exercise]) -> Sheet:
    notes = [
        signs(exercises[0].run),
        _("Any threshold in the same gap splits the points alike."),
        _("A student who leaves out the ½ gets 2α and twice each F, with the same weights."),
        _("Each round's “w before” is the row of weights above it."),
    ]
    title, subtitle = _("Answer key"), ""
    if assignment.original:
        notes.append(_("All the variants have the same ε, α, Z and bound."))
    if assignment.exam:
        title = _("Answer key to exam {code}", code=assignment.code)
        subtitle = _(
            "Keep this secret. To make the same exam again, add to the same command: {option}",
            option=f"--seed {assignment.seed}",
        )
    return Sheet(title, False, subtitle, sentences(*notes), [], entries=[*map(_entry, exercises)])


def _entry(exercise: Exercise) -> KeyEntry:
    run = exercise.run
    ties = [Term(_("Round {t}", t=past.number), tie_note(run, past.number)) for past in run.rounds]
    answers = [Term(question.title, question.answer) for question in exercise.questions]
    return KeyEntry(
        exercise.title, [_rounds(run), *_points(run)], [*(tie for tie in ties if tie.meaning), *answers]
    )


def _rounds(run: Run) -> Table:
    table = [[Text(title) for title in ("t", "h", "ε", "α", "2α", "Z", _("training error"))]]
    for past in run.rounds:
        figures = (
            exact_round(run, past.number).error,
            *map(decimal, (past.alpha, 2 * past.alpha, past.normaliser)),
            Fraction(training_mistakes(run, past), run.sample.training),
        )
        words = str(past.number), rule(run, past.learner)
        table.append([Text(str(each)) for each in (*words, *figures)])
    return table


def _points(run: Run) -> list[Table]:
    def columns(t: int) -> dict[str, Column]:
        return {column.key: column for column in point_columns(Frame(run, t), ())}

    start = columns(0)
    rows = [start["row"], replace(start["before"], title="w₀")]
    for past in run.rounds:
        of_round = columns(past.number)
        rows += [replace(of_round[key], title=name + subscript(past.number)) for key, name in _ROWS]
    # Unstacked fractions, so that more sheets fit on a page.
    return strips(rows, followed_rows(run), lambda column, row: cell_of(column, row)._replace(figures=False))
