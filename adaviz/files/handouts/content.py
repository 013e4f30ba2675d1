"""What a handout says, whatever its format. A blank sheet holds no answers, so no format can leak one."""

import re
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from adaviz.core.frame import Frame, Phase, phases_of
from adaviz.core.run import Run
from adaviz.explain.account import Explanation, explain_phase, phase_name
from adaviz.explain.definitions import Definition, definitions
from adaviz.explain.exact import MOST_POINTS
from adaviz.explain.formula import Equation, equations, formula_notes
from adaviz.explain.names import settings_name
from adaviz.explain.remarks import ending
from adaviz.explain.tables import Column, meaningful, point_columns, round_columns
from adaviz.language import _, ngettext, sentences

USUAL_ROUNDS, MOST_ROUNDS = 10, 50
FRACTION = re.compile(r"(\d+)/(\d+)")
_FOLLOWED_POINTS = 10  # of more than MOST_POINTS
_MOST_FEATURES = 8
_MOST_DEFINING_LINES = MOST_ROUNDS  # so stumps are always listed again
_MOST_ACROSS, _CELL_LETTERS = 12, 24
_PAGE_LETTERS, _BESIDE_LETTERS = 120, 80  # across the page, and beside a worksheet's picture


class Text(NamedTuple):
    text: str
    figures: bool = False  # our own numbers, whose fractions may be stacked; a user's 1/2 stays as typed
    wrong: bool = False


Table = list[list[Text]]  # the first row is the heading


class PhaseEntry(NamedTuple):
    name: str
    formula: str  # LaTeX
    values: tuple[Text, ...]
    sentence: str = ""
    details: tuple[str, ...] = ()  # a line each, such as a tree's leaves


class Section(NamedTuple):
    title: str
    picture: str  # whatever the format needs to show it
    steps: list[PhaseEntry]
    tables: list[Table]


class FinalModel(NamedTuple):
    title: str
    equations: list[Equation]
    note: str
    definitions: list[Definition]


class Sheet(NamedTuple):
    title: str
    blank: bool
    subtitle: str
    introduction: str
    data: list[Table]
    sections: Sequence[Section] = ()
    formulas: Sequence[PhaseEntry] = ()  # a worksheet gives them once, to leave room for writing
    summary: Table | None = None
    conclusion: str = ""
    model: FinalModel | None = None


def section(frame: Frame, picture: str, blank: bool, doubled: bool) -> Section:
    run = frame.run
    keys = ["row", "target", "before", "residual", "drawn", "output", "after", "next_residual", "score"]
    if run.document.dataset.is_regression:
        keys.append("margin")
    by_key = {column.key: column for column in meaningful(run, point_columns(frame, ()))}

    def cell(column: Column, row: int) -> Text:
        if blank and column.key not in ("row", "target", "drawn"):
            return Text("")
        missed = column.key == "output" and bool(run.classes) and bool(frame.learner_mistakes[row])
        return _cell(column, row)._replace(wrong=missed)

    tables = _strips(
        [by_key[key] for key in keys if key in by_key],
        followed_rows(run),
        cell,
        _BESIDE_LETTERS if blank else _PAGE_LETTERS,
    )
    steps = _questions(frame) if blank else _steps(frame, doubled)
    return Section(_("Round {t}", t=frame.t), picture, steps, tables)


def sheet(title: str, run: Run, sections: list[Section], blank: bool, doubled: bool) -> Sheet:
    features, count = run.document.training_features, len(sections)
    row, target, *rest = point_columns(Frame(run, 0), features[:_MOST_FEATURES])
    given = [row, *(column for column in rest if column.feature is not None), target]
    data = _strips(given, followed_rows(run), _cell, _PAGE_LETTERS)
    heading = title, blank, settings_name(run.document), _introduction(run, count, blank), data
    if blank:
        searched = next((past.number for past in run.rounds if not past.own), 1)
        formulas = [PhaseEntry(step.name, step.formula, ()) for step in _steps(Frame(run, searched), doubled)]
        return Sheet(*heading, sections, formulas)
    columns = round_columns(run, doubled)
    summary = [[Text(column.title) for column in columns]]
    for index in sorted({*range(count), len(run.rounds) - 1}):
        summary.append([_cell(column, index) for column in columns])
    model = _final_model(run, count, doubled)
    return Sheet(*heading, sections, summary=summary, conclusion=ending(run).text, model=model)


def followed_rows(run: Run) -> list[int]:
    """Evenly spread, not the heaviest: which those are is an answer, and a key must match its worksheet."""
    rows = run.document.dataset.training_rows
    if len(rows) > MOST_POINTS:
        rows = rows[np.linspace(0, len(rows) - 1, _FOLLOWED_POINTS).astype(int)]
    return [int(row) for row in rows]


def _introduction(run: Run, count: int, blank: bool) -> str:
    points, features = run.sample.training, len(run.document.training_features)
    unequal = (
        ""
        if run.sample.prior is None
        else _("The points start with unequal weights, as the data gives them.")
    )
    if run.document.settings.balance:
        unequal = _("The points start with weights that give each class the same total.")
    if blank:
        text = ngettext(
            "Work through {count} round. Draw the learner and fill in the blanks.",
            "Work through {count} rounds. Draw each learner and fill in the blanks.",
            count,
        )
        parts = [text, *([unequal or _("All weights start equal.")] if run.algorithm.weighted else [])]
    else:
        text = _("Each training point starts with the weight 1/{count}.", count=points)
        parts = [unequal or text] if run.algorithm.weighted else []
        if run.classes:
            parts.append(
                _(
                    "Each picture shows the ensemble after its round. The table underlines that round's mistakes."
                )
            )
        if count < len(run.rounds):
            parts.append(_("Rounds worked here: {count} of {all:,}.", count=count, all=len(run.rounds)))
    if points > MOST_POINTS:
        text = _(
            "The tables follow {count} of the {all:,} training points.", count=_FOLLOWED_POINTS, all=points
        )
        parts.append(text)
    if features > _MOST_FEATURES:
        parts.append(
            _("The first {count} of {all:,} features are listed.", count=_MOST_FEATURES, all=features)
        )
    return sentences(*parts)


def _final_model(run: Run, t: int, doubled: bool) -> FinalModel:
    notes, listed, lines = formula_notes(run, t, doubled), [], 0
    for definition in definitions(run, t):
        listed.append(definition)
        lines += len(definition.lines)
        if lines > _MOST_DEFINING_LINES:
            notes, listed = [*notes, _("Each G is the learner of its round, above.")], []
            break
    title = _("The ensemble after round {t}", t=t)
    return FinalModel(title, equations(run, t, doubled), sentences(*notes), listed)


def _steps(frame: Frame, doubled: bool) -> list[PhaseEntry]:
    steps = []
    for phase in phases_of(frame.run):
        work = explain_phase(frame, phase, doubled)
        values = list(work.values)
        if phase is Phase.MEASURE and len(values) == 2:
            values = [values[0] + values[1][1:]]  # on paper, one chain: ε = 1/10 + 1/10 = 1/5
        texts = tuple(Text(value, figures=phase is not Phase.FIT) for value in values)
        # Once said, a sentence is not repeated round after round.
        said = _sentences(explain_phase(Frame(frame.run, frame.t - 1), phase, doubled)) if frame.t > 1 else ()
        sentence = sentences(*(each for each in _sentences(work) if each not in said))
        steps.append(PhaseEntry(phase_name(frame.run, phase), work.formula, texts, sentence, work.details))
    return steps


def _sentences(work: Explanation) -> tuple[str, ...]:
    return work.lead, work.gloss, *work.events


def _questions(frame: Frame) -> list[PhaseEntry]:
    """A stump that the teacher chose cannot be worked out, so it is given."""
    own = frame.round is not None and frame.round.own
    given = (Text(explain_phase(frame, Phase.FIT).result),) if own else ()
    asked = [
        column.title for column in round_columns(frame.run) if column.key in ("error", "alpha", "normaliser")
    ]
    return [PhaseEntry("h", "", given), *(PhaseEntry(name, "", ()) for name in (*asked, _("training error")))]


def _cell(column: Column, row: int) -> Text:
    return Text(column.text(row), figures=not column.words)


def _strips(
    columns: Sequence[Column], rows: list[int], cell: Callable[[Column, int], Text], letters: int
) -> list[Table]:
    """Points run across, as in the textbooks, in as many equal strips as the page's width needs."""
    lines = [[Text(column.title), *(cell(column, row) for row in rows)] for column in columns]
    lines = [[_clipped(text) for text in line] for line in lines]
    longest = max(len(text.text) for line in lines for text in line[1:])
    across = ceil(len(rows) / ceil(len(rows) / min(letters // (longest + 2), _MOST_ACROSS)))
    return [
        [[line[0], *line[start : start + across]] for line in lines]
        for start in range(1, len(rows) + 1, across)
    ]


def _clipped(cell: Text) -> Text:
    """In the middle, since long names tend to differ at one end or the other."""
    text, half = cell.text, _CELL_LETTERS // 2
    return cell if len(text) <= _CELL_LETTERS else cell._replace(text=f"{text[:half]}…{text[1 - half :]}")
