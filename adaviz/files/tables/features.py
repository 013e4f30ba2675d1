"""Reading again the columns that have become features: as dates, durations, ordered categories or words.

Until a column has that role its cells stay words, so a label of dates is still classes.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from adaviz.core.arrays import Bools, Floats, Indices
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.scale import Scale, ScaleKind
from adaviz.files.tables.cells import tidy
from adaviz.files.tables.column import NUMBER, SourceColumn
from adaviz.files.tables.dates import has_short_year, read_time
from adaviz.files.tables.errors import Ambiguous, TableError
from adaviz.files.tables.options import DATE_ORDERS
from adaviz.files.tables.parsing import word_code
from adaviz.files.tables.schema import Schema
from adaviz.files.tables.table import Table
from adaviz.language import N_, _

_PROGRESS_EVERY = 10_000  # cells
_HOLDS: dict[ScaleKind | None, str] = {
    "date": N_("dates"),
    "duration": N_("durations"),
    "ordered": N_("ordered categories"),
    None: N_("numbers"),
}


def as_features(
    table: Table, inputs: Sequence[SourceColumn], progress: Progress = ignore_progress
) -> tuple[Table, list[SourceColumn]]:
    """A training table with these columns as its features will have them, and those columns."""
    read = {}
    for column in inputs:
        if column.scale:
            read[column] = column
        elif column.kind:
            read[column] = _as_times(table, column, column.kind, None, progress)
        elif column.is_numeric and not column.has_few_values_and_words:
            read[column] = column
        else:
            words = replace(column, declared=column.declared._replace(numeric=False))
            read[column] = table.with_leading_zeros(words)
    notes = [*_order_notes(table, list(read.values())), *short_year_notes(table)]
    return table.replacing(read, notes), list(read.values())


def as_trained(
    table: Table, inputs: Sequence[SourceColumn], schema: Schema, progress: Progress = ignore_progress
) -> tuple[Table, list[SourceColumn]]:
    """Another table with its columns, one for each of the schema's inputs, read as those were."""
    read = {}
    for column, name, levels in zip(inputs, schema.inputs, schema.levels, strict=True):
        if levels:
            read[column] = table.with_leading_zeros(column).expecting(levels)
        else:
            read[column] = on_scale(table, column, schema.origin.scale(name), progress)
    return table.replacing(read, _order_notes(table, list(read.values()))), list(read.values())


def on_scale(
    table: Table, column: SourceColumn, scale: Scale | None, progress: Progress = ignore_progress
) -> SourceColumn:
    """The column's values on a known scale, or as plain numbers. Refuses a column of another kind."""
    if scale and scale.kind == "ordered":
        return _as_ordered(table, column, scale)
    if scale and not column.scale:
        column = _as_times(table, column, scale.kind, scale.day_first, progress)
    found = column.scale
    if not found or np.isnan(column.numbers).all():
        return column
    if not scale or found.kind != scale.kind:
        message = _("The training data has {wanted} in {column}, but this table has {found}.")
        kinds = {"wanted": _(_HOLDS[scale.kind if scale else None]), "found": _(_HOLDS[found.kind])}
        raise TableError(message.format(column=table.title(column), **kinds))
    if found.utc != scale.utc:
        message = _("The dates in {column} have a time zone, but the training dates have none. Remove it.")
        if scale.utc:
            message = _("The dates in {column} have no time zone, but the training dates have one. Add it.")
        raise TableError(message.format(column=table.title(column)))
    return column


def _as_ordered(table: Table, column: SourceColumn, scale: Scale) -> SourceColumn:
    """By name. Failing that another spelling will do, as for any word."""
    cells, rows = table.different_cells(column)
    named = {name: position for position, name in enumerate(scale.order)}
    positions = np.array([named.get(tidy(cell), -1) for cell in cells])
    if (positions < 0).any():
        _codes, examples = np.unique(rows, return_index=True)
        loose = column.expecting(scale.order).indices_in(scale.order)[examples]
        positions = np.where(positions < 0, loose, positions)
    return _with_values(column, scale, cells, np.where(positions < 0, np.nan, positions), rows)


def _as_times(
    table: Table, column: SourceColumn, kind: ScaleKind, trained_day_first: bool | None, progress: Progress
) -> SourceColumn:
    cells, rows = table.different_cells(column, progress)
    readings = np.full((len(cells), 4), np.nan)
    for index, cell in enumerate(cells):
        if index % _PROGRESS_EVERY == 0:
            progress(index / len(cells))
        time = read_time(cell, column.declared.date_pattern or "")
        if time and time.kind == kind:
            readings[index] = time[1:]
    day_first, month_first, utc, year_last = readings.T

    def first(which: Bools) -> dict[str, str]:
        row = int(which[rows].argmax())
        return table.cell(row, column, cells[rows[row]])

    if (utc == 0).any() and (utc == 1).any():
        message = _("{place}, {column} has {text} with no time zone, but other dates there have one.")
        raise TableError(message.format(**first(utc == 0)))

    only_day_first = np.isfinite(day_first) & np.isnan(month_first)
    only_month_first = np.isfinite(month_first) & np.isnan(day_first)
    doubtful = np.abs(day_first - month_first) > 0
    order = None
    if only_day_first.any() != only_month_first.any():
        order = bool(only_day_first.any())
    elif table.options.dates and (year_last == 1).any():
        order = table.options.dates == "day-first"
    elif only_day_first.any():
        message = _("{place}, {column} has {text} with the day first, but {other} has the month first.")
        other = first(only_month_first)["text"]
        raise Ambiguous(message.format(**first(only_day_first), other=other), "dates", DATE_ORDERS)
    elif doubtful.any() and trained_day_first is None:
        message = _(
            "{place}, {column} has {text}, which could have the day or the month first. "
            "No date there has a day above 12 to tell by."
        )
        raise Ambiguous(message.format(**first(doubtful)), "dates", DATE_ORDERS)
    elif doubtful.any():
        order = trained_day_first
    scale = Scale(column.name, kind, utc=bool((utc == 1).any()), day_first=order)
    return _with_values(column, scale, cells, day_first if order else month_first, rows)


def _with_values(
    column: SourceColumn, scale: Scale, cells: list[str], values: Floats, rows: Indices
) -> SourceColumn:
    """`values` has one for each of the different `cells`. Those with none stay words: missing or stray."""
    words: dict[str, int] = {}
    codes = np.full(len(cells), NUMBER)
    for index in np.flatnonzero(np.isnan(values)).tolist():
        codes[index] = word_code(cells[index], words)
    declared = column.declared._replace(numeric=True, words=())
    return SourceColumn(declared, values[rows], codes[rows], tuple(words), scale=scale)


def _order_notes(table: Table, columns: list[SourceColumn]) -> list[str]:
    notes = []
    for column in columns:
        if column.scale and column.scale.day_first is not None:
            message = _("Read the dates in {column} with the month first.")
            if column.scale.day_first:
                message = _("Read the dates in {column} with the day first.")
            notes.append(message.format(column=table.title(column)))
    return notes


def short_year_notes(table: Table) -> list[str]:
    """Such dates stay words, since their century and their order would be guesses."""
    message = _("To use {column} as dates, write its years with four digits.")
    notes = []
    for column in table.columns:
        words = column.word_counts
        if 2 * sum(map(has_short_year, words)) > len(words) and not (column.kind or column.is_numeric):
            notes.append(message.format(column=table.title(column)))
    return notes
