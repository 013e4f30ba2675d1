"""Features from a program's own table, whose labels come separately, so that no column's role is guessed."""

from typing import Any, NamedTuple

import numpy as np

from adaviz.core.arrays import Bools, Floats
from adaviz.core.dataset import Origin
from adaviz.core.validation import require_width
from adaviz.files.tables.arrays import GivenTable, named_columns, source_column
from adaviz.files.tables.column import NUMBER, SourceColumn
from adaviz.files.tables.matching import match_names, new_word_notes
from adaviz.files.tables.names import distinct_names
from adaviz.files.tables.roles import choose_features
from adaviz.files.tables.schema import Schema, encode_points, origin_of
from adaviz.files.tables.table import Table
from adaviz.language import _, sentences


class GivenFeatures(NamedTuple):
    points: Floats  # of the usable rows, with NaN in the gaps
    origin: Origin  # its last column is the label
    notes: list[str]


def read_features(rows: Any, label_name: str | None, usable: Bools) -> GivenFeatures:
    given, header = named_columns(rows)
    arrays = {name: np.asarray(column) for name, column in given.items()}
    # Where there are no words, True and False are most likely words that the caller has encoded already.
    encoded = all(cells.dtype.kind in "biuf" for cells in arrays.values())
    columns = [source_column(name, cells, truths_as_numbers=encoded) for name, cells in arrays.items()]
    titles = [name if header else f"x{name}" for name in given]
    *_titles, label_name = distinct_names([*titles, label_name or ("label" if "y" in titles else "y")])
    label = source_column(label_name, np.zeros(len(usable)))
    table = GivenTable.of(rows, [*columns, label], header)

    # With no name to go by, a column of numbers is always meant.
    meant = {column for column in columns if not header and (column.is_numeric or not column.present)}
    chosen, notes = choose_features(table, label, [], meant)
    _require_numbers(table, [column for column in chosen if column.is_numeric], usable)
    origin = origin_of(dict(zip(table.columns, [*titles, label_name], strict=True)), chosen, usable, header)
    if notes:
        advice = _(
            "If that is right, drop such a column from X and this warning goes. "
            "To train on one, make numbers of it, such as a date's month, and pass X.to_numpy()."
        )
        notes = [sentences(*notes, advice)]
    return GivenFeatures(encode_points([column.rows(usable) for column in chosen], origin), origin, notes)


def match_features(rows: Any, schema: Schema) -> tuple[Floats, list[str]]:
    """New rows in the training features, with NaN in the gaps, and what to tell the caller of them."""
    given, header = named_columns(rows)
    names = _input_names(list(given), header, schema)
    columns = [
        source_column(name, np.asarray(given[name]), truths_as_numbers=not levels).expecting(levels)
        for name, levels in zip(names, schema.levels, strict=True)
    ]
    table, every = GivenTable.of(rows, columns, header), np.ones(len(columns[0]), dtype=bool)
    numeric = [column for column, levels in zip(columns, schema.levels, strict=True) if not levels]
    _require_numbers(table, numeric, every)
    return encode_points(columns, schema.origin), new_word_notes(table, columns, schema, every)


def _input_names(names: list[str], header: bool, schema: Schema) -> list[str]:
    """Which of `names` holds each input: by name, or by position where either table has no names to match."""
    found = match_names(names if header else (), schema)
    if not (found.keys() & set(schema.inputs) or (header and schema.header)):
        everything = [name for name in schema.columns if name != schema.label]
        layout = everything if len(names) == len(everything) else schema.inputs
        require_width(len(names), len(layout))
        found = dict(zip(layout, names, strict=True))
    if absent := [name for name in schema.inputs if name not in found]:
        raise ValueError(_("X has no column named {name!r}, which the run was trained on.", name=absent[0]))
    return [found[name] for name in schema.inputs]


def _require_numbers(table: Table, columns: list[SourceColumn], usable: Bools) -> None:
    for column in columns:
        if (
            column.words
            and (strays := usable & (column.codes != NUMBER) & ~column.missing(numeric=True)).any()
        ):
            table.refuse(int(strays.argmax()), column)
