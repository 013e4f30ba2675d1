"""A program's own columns as a table, whose labels come separately. Each cell says what it would say in a CSV file."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats, Indices
from adaviz.core.dataset import Origin
from adaviz.core.progress import Progress
from adaviz.core.scale import Scale, to_days
from adaviz.core.validation import checked_cells, column_names, is_missing, require_width
from adaviz.files.tables.cells import decimal_mark, tidy
from adaviz.files.tables.column import NUMBER, SourceColumn
from adaviz.files.tables.errors import Ambiguous, TableError, places, quoted
from adaviz.files.tables.features import as_features, as_trained, on_scale, short_year_notes
from adaviz.files.tables.grid import HEAD_ROWS, Declaration, Grid
from adaviz.files.tables.layout import Layout
from adaviz.files.tables.matching import match_names, unseen_category_notes
from adaviz.files.tables.names import distinct_names
from adaviz.files.tables.options import AUTOMATIC
from adaviz.files.tables.parsing import read_cells
from adaviz.files.tables.roles import choose_features
from adaviz.files.tables.schema import Schema, encode_points, origin_of
from adaviz.files.tables.table import Table
from adaviz.language import _, sentences


def named_columns(table: Any) -> tuple[dict[str, Any], bool]:
    """The columns of a DataFrame or of rows, and whether they came with names. If not, they are "1", "2" …"""
    names = column_names(table)
    if hasattr(table, "iter_columns"):  # polars; column by column, so that each keeps its type
        columns = list(table.iter_columns())
    elif hasattr(table, "items") and len(getattr(table, "columns", ())):
        columns = [column for _name, column in table.items()]
    elif hasattr(table, "to_frame"):  # a Series
        columns = [table]
    else:
        cells = checked_cells(table)
        if cells.dtype.kind == "U" and not isinstance(table, np.ndarray):  # numpy has spelt out every cell
            cells = np.array(table, dtype=object).reshape(cells.shape)
        columns = list(cells.T)
    titles = [tidy(name) for name in names] if names else [str(j + 1) for j in range(len(columns))]
    return dict(zip(distinct_names(titles), columns, strict=True)), bool(names)


def row_names(table: Any, rows: Indices) -> str:
    """Such as "rows 3 and 9": by the index of a DataFrame or Series, and otherwise counted from 1."""
    if not hasattr(table, "iloc"):
        return places("row", rows + 1)
    labels: Any = [label if isinstance(label, int) else quoted(str(label)) for label in table.index[rows]]
    return places("row", labels)


def opening_row(table: Any, row: int) -> str:
    """One row, to begin a sentence. Its label keeps its own capitals."""
    name = row_names(table, np.array([row]))
    return name[0].upper() + name[1:]


@dataclass(frozen=True)
class GivenTable(Table):
    """Its messages name the rows as the caller does."""

    given: Any
    arrays: dict[str, Any]  # the caller's columns, by name

    @classmethod
    def of(
        cls, given: Any, arrays: dict[str, Any], columns: list[SourceColumn], header: bool
    ) -> "GivenTable":
        names, rows = tuple(column.name for column in columns), len(columns[0])
        grid = Grid(lambda: iter(()), rows, ",", AUTOMATIC, unit="row")
        layout = Layout(grid, names, header=names if header else (), first_line=1, fewest_cells=len(names))
        lines = np.arange(1, rows + 1)
        return cls(layout, columns, lines, AUTOMATIC, (), given=given, arrays=arrays, has_leading_zeros=True)

    def cell(self, row: int, column: SourceColumn, text: str = "") -> dict[str, str]:
        return super().cell(row, column, text) | {"place": opening_row(self.given, row)}

    def where(self, rows: Bools) -> str:
        return row_names(self.given, np.flatnonzero(rows))

    def _read_again(self, column: SourceColumn, progress: Progress) -> tuple[list[str], Indices]:
        different, positions = _different(column.name, np.asarray(self.arrays[column.name]))
        return [_text(cell, booleans_as_numbers=False) for cell in different], positions


def source_column(
    name: str, given: Any, *, booleans_as_numbers: bool = False, times_as_words: bool = False
) -> SourceColumn:
    """`given` is an array, or a pandas or polars Series."""
    if not times_as_words and (times := _of_times(name, given)) is not None:
        return times
    cells = np.asarray(given)
    if cells.dtype.kind in ("biuf" if booleans_as_numbers else "iuf"):
        return _of_numbers(name, np.asarray(cells, dtype=np.float64))
    different, positions = _different(name, cells)
    texts = [_text(cell, booleans_as_numbers) for cell in different]
    words: dict[str, int] = {}
    numbers, codes = read_cells(texts, Declaration(name), decimal_mark(texts[:HEAD_ROWS]) or ".", words)
    codes = np.full(len(texts), NUMBER) if codes is None else codes
    return SourceColumn(Declaration(name), numbers[positions], codes[positions], tuple(words))


def _of_times(name: str, given: Any) -> SourceColumn | None:
    """The column in days, if its type is one of dates, periods or durations. A period counts as its start."""
    dtype = given.dtype
    utc = bool(getattr(dtype, "time_zone", None))  # polars hands such times to numpy in UTC
    if getattr(dtype, "tz", None):
        given, utc = given.dt.tz_convert(None), True
    elif str(dtype).startswith("period["):
        given = given.dt.start_time
    cells = np.asarray(given)
    if cells.dtype.kind not in "Mm":
        return None
    scale = Scale(name, "date" if cells.dtype.kind == "M" else "duration", utc=utc)
    return replace(_of_numbers(name, to_days(cells)), scale=scale)


def _ordered_scale(name: str, given: Any) -> Scale | None:
    """Of a pandas categorical that is ordered, or a polars Enum. Rising numbers and dates keep their own values."""
    dtype = given.dtype
    if not (getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum"):
        return None
    categories = np.asarray(dtype.categories)
    if not len(categories) or (categories.dtype.kind in "iufMm" and (categories[1:] > categories[:-1]).all()):
        return None
    different, positions = _different(name, categories)
    names = [tidy(_text(different[position], booleans_as_numbers=False)) for position in positions]
    return Scale(name, "ordered", tuple(dict.fromkeys(names)))


def _with_orders(table: GivenTable) -> GivenTable:
    ordered = {}
    for column in table.columns:
        if column.name in table.arrays and (scale := _ordered_scale(column.name, table.arrays[column.name])):
            ordered[column] = on_scale(table, column, scale)
    return table.replacing(ordered)


def _of_numbers(name: str, numbers: Floats) -> SourceColumn:
    declared, finite = Declaration(name, numeric=True), np.isfinite(numbers)
    if finite.all():
        return SourceColumn(declared, numbers, np.broadcast_to(np.intp(NUMBER), len(numbers)), ())
    codes = np.where(finite, NUMBER, np.isinf(numbers))
    return SourceColumn(declared, np.where(finite, numbers, np.nan), codes, ("", "inf"))


def _different(name: str, cells: Array) -> tuple[list[Any], Indices]:
    """The different cells, so that each is read only once, and each row's position among them."""
    if cells.dtype.kind in "bMm":
        values, positions = np.unique(cells, return_inverse=True)
        unit = {"M": "datetime64[us]", "m": "timedelta64[us]"}.get(cells.dtype.kind, "bool")
        return values.astype(unit).tolist(), positions
    listed = cells.tolist()
    index: dict[Any, int] = defaultdict(count().__next__)
    with suppress(TypeError):  # from a cell that cannot be a key
        positions = np.fromiter(map(index.__getitem__, listed), np.intp, len(listed))
        if not any(isinstance(cell, tuple | complex) for cell in index):
            return list(index), positions
    odd = next(cell for cell in listed if isinstance(cell, tuple | complex) or not isinstance(cell, Hashable))
    message = _("Column {name} has cells of type {kind}, but a cell must be one number or word.")
    raise TableError(message.format(name=quoted(name), kind=type(odd).__name__))


def _text(cell: Any, booleans_as_numbers: bool) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):  # as scipy reads the words of an ARFF file
        return cell.decode(errors="replace")
    if is_missing(cell):
        return ""
    if booleans_as_numbers and isinstance(cell, bool | np.bool_):
        return str(int(cell))
    if isinstance(cell, timedelta):  # as pandas spells it, which Python does not
        cell = f"{cell.days} days {(datetime.min + timedelta(0, cell.seconds, cell.microseconds)).time()}"
    return str(cell).removesuffix(" 00:00:00")


class GivenFeatures(NamedTuple):
    points: Floats  # of the usable rows, with NaN for missing values
    origin: Origin  # its last column is the label
    notes: list[str]


def read_features(rows: Any, label_name: str | None, usable: Bools) -> GivenFeatures:
    """The caller's X as a feature matrix, with its columns chosen and encoded as a file's would be."""
    given, header = named_columns(rows)
    # Where there are no words, True and False are most likely words that the caller has encoded already.
    encoded = all(np.asarray(column).dtype.kind in "biufMm" for column in given.values())
    columns = [source_column(name, column, booleans_as_numbers=encoded) for name, column in given.items()]
    titles = [name if header else f"x{name}" for name in given]
    if not label_name:
        label_name = "label" if "y" in titles else "y"
    label_name = distinct_names([*titles, label_name])[-1]
    label = source_column(label_name, np.zeros(len(usable)))  # a placeholder, since a table has a label
    table = _with_orders(GivenTable.of(rows, given, [*columns, label], header))

    # With no name to go by, no column of numbers is taken for an identifier.
    always_kept = {
        column for column in table.columns if not header and (column.is_numeric or not column.present)
    }
    chosen, notes = choose_features(table, label, taken=[], always_kept=always_kept)
    if notes:
        advice = _(
            "If that is right, drop such a column from X and this warning goes. "
            "To train on one, make numbers of it and pass X.to_numpy()."
        )
        notes = [sentences(*notes, advice)]
    with _settled_by_conversion():
        read, chosen = as_features(table, chosen)
    notes += [
        *short_year_notes(read),
        *_stray_notes(read, [column for column in chosen if column.is_numeric], usable),
    ]
    origin = origin_of(dict(zip(read.columns, [*titles, label_name], strict=True)), chosen, usable, header)
    return GivenFeatures(encode_points([column.rows(usable) for column in chosen], origin), origin, notes)


def match_features(rows: Any, schema: Schema) -> tuple[Floats, list[str]]:
    """New rows in the training features, with NaN for missing values, and what to tell the caller of them."""
    given, header = named_columns(rows)
    names = _input_names(list(given), header, schema)
    columns = [
        source_column(name, given[name], booleans_as_numbers=not levels, times_as_words=bool(levels))
        for name, levels in zip(names, schema.levels, strict=True)
    ]
    with _settled_by_conversion():
        table, columns = as_trained(GivenTable.of(rows, given, columns, header), columns, schema)
    every = np.ones(len(table), dtype=bool)
    numeric = [column for column, levels in zip(columns, schema.levels, strict=True) if not levels]
    notes = [*_stray_notes(table, numeric, every), *unseen_category_notes(table, columns, schema, every)]
    return encode_points(columns, schema.origin), notes


def scaled_columns(frame: Any, known: Mapping[int, Scale] | None) -> dict[int, SourceColumn]:
    """A DataFrame's dates, durations and ordered categories as numbers, by position; no other column is read.

    `known` has their scales in training. An entry with no place on its scale is refused.
    """
    given, header = named_columns(frame)
    columns = {
        position: source_column(name, column)
        for position, (name, column) in enumerate(given.items())
        if position in (known or ())
        or np.asarray(column).dtype.kind not in "biuf"
        or _ordered_scale(name, column)
    }
    if not columns:
        return {}
    table: Table = GivenTable.of(frame, given, list(columns.values()), header)
    with _settled_by_conversion():
        if known is None:
            table = _with_orders(GivenTable.of(frame, given, table.columns, header))
            table, _read = as_features(table, [column for column in table.columns if column.kind])
            read = table.columns
        else:
            read = [on_scale(table, column, known.get(position)) for position, column in columns.items()]
    scaled = {position: column for position, column in zip(columns, read, strict=True) if column.scale}
    for column in scaled.values():
        if (strays := column.strays()).any():
            raise TableError(table.stray_problem(int(strays.argmax()), column))
    return scaled


@contextmanager
def _settled_by_conversion() -> Iterator[None]:
    """A program has no option for the order of day and month, so it is told what it can do."""
    try:
        yield
    except Ambiguous as doubt:
        advice = _("Convert the column first, as with pd.to_datetime(column, dayfirst=True).")
        raise TableError(sentences(str(doubt), advice)) from None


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


def _stray_notes(table: Table, columns: list[SourceColumn], usable: Bools) -> list[str]:
    with_words = [column for column in columns if column.words]
    return [note for column in with_words for note in table.stray_notes(column, usable, refuse_infinity=True)]
