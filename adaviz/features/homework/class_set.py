"""A class's worksheets, the key to mark them from, and their worked solutions."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

from adaviz.core.frame import Frame
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.core.run import Run
from adaviz.core.view import View
from adaviz.drawing.display import Display
from adaviz.explain.columns import Column, point_columns
from adaviz.explain.exact import exact_round
from adaviz.explain.names import subscript
from adaviz.explain.numbers import decimal
from adaviz.explain.rules import rule, training_mistakes
from adaviz.features.homework.assignment import Assignment
from adaviz.features.homework.content import followed_rows, line_of, shortened, signs, split_to_fit
from adaviz.features.homework.handouts import MakeSheets, Place, handout_files, make_sheet, write_together
from adaviz.features.homework.marks import Marks, fullest, marks_table, with_marks
from adaviz.features.homework.parts import KeyEntry, PrintedQuestion, Sheet, Table, Term, Text
from adaviz.features.homework.ties import tie_note
from adaviz.features.lessons.exercises import Exercise, FurtherQuestion
from adaviz.language import _, sentences

_ROWS = (("output", "h"), ("after", "w"), ("score", "F"))


def _printed_question(
    run: Run, question: FurtherQuestion, marks: Marks, blank: bool, exam: bool
) -> PrintedQuestion:
    title, text = with_marks(question.title, marks), shortened(run, question.text)
    if not exam:
        text = sentences(text, question.help)
    if blank:
        return PrintedQuestion(title, text, [(each.label, "") for each in question.wanted])
    answers = [(each.label, each.text) for each in question.wanted]
    return PrintedQuestion(title, text, answers, question.working)


def key_sheet(assignment: Assignment, exercises: Sequence[Exercise], marks: Marks) -> Sheet:
    """The answers to every sheet, set closely, for marking."""
    notes = [
        signs(exercises[0].run),
        _("Any threshold in the same gap splits the points alike."),
        _("A student who leaves out the ½ gets 2α and twice each F, with the same weights."),
        _("Each round's “w before” is the row of weights above it."),
    ]
    if marks:
        notes.append(
            _(
                "Give a fifth of a round's marks for each of: h; ε; α and Z; the new weights; F and the training error. "
                "Share a further question's marks equally among its answers."
            )
        )
    title, subtitle = _("Answer key"), ""
    if assignment.original:
        notes.append(_("All the variants have the same ε, α, Z and bound."))
    if assignment.exam:
        title = _("Answer key to exam {code}", code=assignment.code)
        subtitle = _(
            "Keep this secret. To make the same exam again, add to the same command: {option}",
            option=f"--seed {assignment.seed}",
        )
    entries = [_entry(exercise, marks) for exercise in exercises]
    return Sheet(
        title,
        blank=False,
        subtitle=subtitle,
        introduction=sentences(*notes),
        data=[],
        entries=entries,
        course=assignment.course,
        marks=marks_table(marks, fullest(exercises), blank=False),
    )


def _entry(exercise: Exercise, marks: Marks) -> KeyEntry:
    run = exercise.run
    ties = [
        Term(_("Round {t}", t=past.number), shortened(run, tie_note(run, past.number))) for past in run.rounds
    ]
    answers = [Term(with_marks(question.title, marks), question.answer) for question in exercise.questions]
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
        words = str(past.number), shortened(run, rule(run, past.learner))
        table.append([Text(str(each)) for each in (*words, *figures)])
    return table


def _points(run: Run) -> list[Table]:
    def columns(t: int) -> dict[str, Column]:
        return {column.key: column for column in point_columns(Frame(run, t), ())}

    start = columns(0)
    shown = [start["row"], replace(start["before"], title="w₀")]
    for past in run.rounds:
        of_round = columns(past.number)
        shown += [replace(of_round[key], title=name + subscript(past.number)) for key, name in _ROWS]
    rows = followed_rows(run)
    return split_to_fit([line_of(run, column, rows) for column in shown])


def companions(path: Path) -> tuple[Path, Path]:
    """The key and the solutions."""
    return path.with_stem(f"{path.stem}-key"), path.with_stem(f"{path.stem}-solutions")


def homework_files(path: Path) -> list[Path]:
    """All that `write_homework` writes."""
    sheets = handout_files(path)
    key, solutions = companions(path)
    return [*sheets, key, *handout_files(solutions)]


def write_homework(
    path: Path,
    assignment: Assignment,
    exercises: Sequence[Exercise],
    marks: Marks,
    progress: Progress = ignore_progress,
) -> None:
    """No file is replaced until all are ready, so sheets never lie beside the key of others."""
    key, solutions = companions(path)
    sheets = partial(_sheets, assignment, exercises, marks)

    def answers(_place: Place, _progress: Progress) -> list[Sheet]:
        return [key_sheet(assignment, exercises, marks)]

    handouts: list[tuple[Path, MakeSheets, Progress]] = [
        (path, partial(sheets, blank=True), part_of(progress, 0, 0.3)),
        (key, answers, part_of(progress, 0.3, 0.4)),
        (solutions, partial(sheets, blank=False), part_of(progress, 0.4, 1)),
    ]
    write_together(homework_files(path), handouts, seal=not assignment.exam)


def _sheets(
    assignment: Assignment,
    exercises: Sequence[Exercise],
    marks: Marks,
    place: Place,
    progress: Progress,
    *,
    blank: bool,
) -> list[Sheet]:
    sheets, exam = [], assignment.exam and blank
    for index, exercise in enumerate(exercises):
        title, run, questions = exercise
        if not blank:
            title = _("{title}: answers", title=title)
        display = Display(Frame(run, 0), View.fitting(run.document))
        part = part_of(progress, index / len(exercises), (index + 1) / len(exercises))
        sheet = make_sheet(title, display, place, blank=blank, last=len(run.rounds), progress=part)
        if exam:
            sheet = sheet._replace(formulas=())
        sheet = sheet._replace(
            course=assignment.course,
            marks=marks_table(marks, exercise, blank),
            sections=[each._replace(title=with_marks(each.title, marks)) for each in sheet.sections],
            questions=[_printed_question(run, each, marks, blank, exam) for each in questions],
        )
        sheets.append(sheet)
    return sheets
