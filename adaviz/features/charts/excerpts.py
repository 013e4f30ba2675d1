"""The tables of points and rounds for a slide, which cannot scroll: the rows and columns that matter most."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import TYPE_CHECKING

import numpy as np

from adaviz.core.arrays import Indices
from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.drawing.chart import Figure, TableColumn, TableFigure
from adaviz.explain.columns import (
    Column,
    meaningful,
    point_columns,
    residuals_around,
    round_columns,
    with_both_residuals,
)
from adaviz.explain.findings.finding import about_model
from adaviz.explain.phases import phase_name
from adaviz.features.charts.kind import ChartKind
from adaviz.language import N_, _

if TYPE_CHECKING:
    from adaviz.drawing.display import Display

_MOST_FEATURES, _MOST_ROWS = 50, 20
_KNOWN_FROM = {"rule": Phase.FIT, "error": Phase.MEASURE, "alpha": Phase.VOTE, "normaliser": Phase.REWEIGHT}
# In the order in which columns get room. Those that are not named come last.
_OF_POINTS = ("row", "target", "before", "after", "drawn", "residual", "next_residual", "output", "score")
_OF_ROUNDS = ("round", "error", "squares", "alpha", "rule", "train", "test", "oob", "normaliser")


def columns_of_points(display: Display) -> list[Column]:
    features = dict.fromkeys(
        [*display.view.axes.features, *display.document.training_features[:_MOST_FEATURES]]
    )
    columns = meaningful(display.run, point_columns(display.frame, features, display.draft))
    if display.dataset.is_regression and display.run.algorithm.fits_residuals:
        return with_both_residuals(display.frame, columns)
    return columns


def point_texts(frame: Frame, column: Column, rows: list[int]) -> list[str]:
    """Weights that grew get an arrow, since at rest the red rows are the ensemble's mistakes and not those."""
    texts = column.texts(rows)
    if column.key != "after" or not frame.reached(Phase.REWEIGHT):
        return texts
    grown = frame.weights_after[rows] > frame.weights_before[rows] * (1 + 1e-9)
    return [f"▲ {text}" if up else text for text, up in zip(texts, grown, strict=True)]


def points_key(display: Display) -> str:
    """What the red rows and the arrows mean."""
    parts = []
    if display.wrong.any() and display.learner is None:
        parts.append(_("Red: the ensemble's mistakes"))
    elif display.wrong.any():
        parts.append(_("Red: this rule's mistakes"))
    if display.frame.reached(Phase.REWEIGHT) and display.run.algorithm.weighted:
        parts.append(_("▲ weight grew"))
    return "    ".join(parts)


def round_texts(cursor: Cursor, column: Column, rows: list[int]) -> list[str]:
    """Figures still to come are not given away."""
    if column.key == "round":
        return column.texts(rows)
    known_from = _KNOWN_FROM.get(column.key, Phase.COMBINE)
    return ["" if cursor < Cursor(row + 1, known_from) else column.text(row) for row in rows]


def points(display: Display) -> list[Figure]:
    frame, count = display.frame, len(display.dataset)
    telling, which = _telling_rows(frame)
    chosen = display.selection[:_MOST_ROWS].tolist()
    held_out = np.flatnonzero(display.dataset.held_out)[:_MOST_ROWS].tolist()
    rows = list(dict.fromkeys([*chosen, *telling, *held_out]))[:_MOST_ROWS]
    if chosen:
        which = _("those selected, then {others}", others=which)
    # Each column is as wide as it will be at the end of the round, so that none moves during it.
    columns = columns_of_points(display)
    at_end = Frame(frame.run, frame.t)
    final = {each.key: each for each in point_columns(at_end, ())}
    table = TableFigure(
        title=_title(display, _("Points")),
        rows=rows,
        columns=[
            _column(
                each,
                point_texts(frame, each, rows),
                point_texts(at_end, final.get(each.key, each), rows),
                _OF_POINTS,
            )
            for each in columns
        ],
        count=count,
        excerpt=lambda shown: _(
            "{shown} of {count:,} points: {which}.", shown=len(shown), count=count, which=which
        ),
        lit=frozenset(chosen),
        dim=frozenset(held_out),
        wrong=frozenset(row for row in rows if display.wrong[row]),
        of_learner=display.learner is not None,
        key=points_key(display),
    )
    return [table]


def _telling_rows(frame: Frame) -> tuple[list[int], str]:
    """The training rows that tell most about this round, the same in all its phases, and words for them."""
    rows, algorithm = frame.dataset.training_rows, frame.run.algorithm

    def largest(among: Indices, sizes: np.ndarray) -> list[int]:
        found: list[int] = among[np.argsort(-np.abs(sizes[among]), kind="stable")[:_MOST_ROWS]].tolist()
        return found

    if not frame.t or algorithm.independent:
        return rows[:_MOST_ROWS].tolist(), _("the first")
    if algorithm.log_loss and not algorithm.weighted:
        return largest(rows, frame.residuals_before), _("those with the largest residuals")
    if not algorithm.weighted and frame.dataset.is_regression:
        before = residuals_around(Frame(frame.run, frame.t, Phase.FIT))[0]
        return largest(rows, before), _("those with the largest residuals")
    if frame.dataset.is_regression:
        return largest(rows, frame.weights_before), _("the heaviest")
    wrong = frame.learner_mistakes[rows]
    pairs = zip_longest(*(largest(rows[side], frame.weights_before) for side in (wrong, ~wrong)))
    in_turn = [row for row in chain.from_iterable(pairs) if row is not None]
    return in_turn, _("the heaviest that this round's rule gets right, and wrong")


def rounds(display: Display) -> list[Figure]:
    """The latest rounds up to the one on show, and then empty rows for those to come."""
    cursor, count = display.frame.cursor, len(display.run.rounds)
    rows = list(chain(range(cursor.t - 1, -1, -1)[:_MOST_ROWS], range(cursor.t, count)[:_MOST_ROWS]))
    rows = rows[:_MOST_ROWS]
    table = TableFigure(
        title=_title(display, _("Rounds")),
        rows=rows,
        columns=[
            _column(each, round_texts(cursor, each, rows), each.texts(rows), _OF_ROUNDS)
            for each in round_columns(display.run, display.doubled_alpha)
        ],
        count=count,
        excerpt=lambda shown: _(
            "Rounds {first:,} to {last:,} of {count:,}.", first=shown[0] + 1, last=shown[-1] + 1, count=count
        ),
        lit=frozenset({cursor.t - 1}),
        dim=frozenset(row for row in rows if row >= cursor.t),
    )
    return [table]


def _column(column: Column, texts: list[str], later: list[str], order: Sequence[str]) -> TableColumn:
    rank = len(order)
    if column.key in order:
        rank = order.index(column.key)
    return TableColumn(
        column.title, texts, later, rank, is_extra=column.key not in order, is_prose=column.key == "rule"
    )


def _title(display: Display, name: str) -> str:
    frame = display.frame
    title = f"{name} · {_('Round {t}', t=frame.t)}"
    if frame.t:
        title += f" · {phase_name(frame.run, frame.phase)}"
    if display.pinned:
        return about_model(title, display.document, display.pinned.run.document)
    return title


TABLES = [
    ChartKind(
        name="points",
        title=N_("Points"),
        meaning=N_("The points that matter most in this round."),
        build=points,
        needs_rounds=False,
    ),
    ChartKind(name="rounds", title=N_("Rounds"), meaning=N_("The rounds up to this one."), build=rounds),
]
