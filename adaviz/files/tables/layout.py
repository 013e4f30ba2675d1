"""Where in a grid the table lies: its column names and its rows of data."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from adaviz.files.tables.cells import is_missing, is_number, key, number, tidy
from adaviz.files.tables.errors import Ambiguous, TableError, check_size, opening_place
from adaviz.files.tables.grid import HEAD_LINES, SPACES, Grid, Row, usual_size
from adaviz.files.tables.names import distinct_names, find_export, is_label_name, is_unit
from adaviz.language import _, ngettext


@dataclass(frozen=True)
class Layout:
    grid: Grid
    names: tuple[str, ...]  # "1", "2" … where there is no header
    header: tuple[str, ...]  # as written; empty where there is none
    first_line: int
    fewest_cells: int  # columns past this are mostly empty, so a row may stop short of them

    def __iter__(self) -> Iterator[list[str]]:
        """Each row's cells as they were written."""
        rows = self.grid.split(self.lines(), self.first_line - 1)
        return (cells for cells in map(self.fitted, rows) if cells)

    def lines(self) -> Iterator[str]:
        return islice(self.grid.lines(), self.first_line - 1, None)

    def fitted(self, row: Row) -> list[str] | None:
        """A cell for each column, or None for an empty row or a comment."""
        cells, width = row.cells, len(self.names)
        if not "".join(cells).strip():
            return None
        if len(cells) == width:
            return cells
        if cells[0].startswith("#"):
            return None
        if row.reach > width or 1 < len(cells) < self.fewest_cells:
            raise TableError(
                ngettext(
                    "{place} has {cells:,} cells, but the table has {count} column.",
                    "{place} has {cells:,} cells, but the table has {count} columns.",
                    width,
                    place=opening_place(self.grid.unit, row.line),
                    cells=len(cells),
                )
            )
        return (cells + [""] * width)[:width]


def find_layout(grid: Grid, known: Collection[str] = ()) -> Layout:
    """Finds the header, if any, and the first row of data. `known` holds the keys of the expected column names."""
    if grid.declared:
        names = distinct_names([tidy(column.name) for column in grid.declared])
        return Layout(grid, names, header=names, first_line=1, fewest_cells=len(names))
    head = _first_rows(grid)
    header = head.header(grid.options.header, known)
    if header:
        below = (row for row in head.rows if row.line > header.line and not head.is_units(row))
        first = next(below, None)
        if first is None:
            raise TableError(_("The table has no rows of data below its column names."))
        written = _header_cells(header, head, grid)
        names = _names(written)
    else:
        first, written = head.top, []
        names = tuple(str(column + 1) for column in range(head.width))

    skipped = [row for row in head.rows if row.line < first.line and row is not header]
    if not header and grid.separator == "," and any(key(",".join(row.cells)) in known for row in skipped):
        message = _("One column is named above rows with commas, which could be separators or decimal marks.")
        raise Ambiguous(message, "separator", ["semicolon"])
    grid = grid.noting_skipped([row.line for row in skipped])
    return Layout(grid, names, tuple(written), first.line, fewest_cells=min(head.reach, len(names)))


def _first_rows(grid: Grid) -> FirstRows:
    """Refuses a table that is empty, transposed or too wide."""
    rows = grid.head()
    if not rows and grid.line_count > HEAD_LINES:
        raise TableError(_("The table is empty in its first {count:,} lines.", count=HEAD_LINES))
    if not rows:
        raise TableError(_("The table is empty."))
    if grid.options.header is None and _is_transposed(rows):
        raise TableError(
            _("The table seems to have a column for each point. Transpose it: a point is a row.")
        )
    check_size(1, max(len(row.cells) for row in rows))
    return FirstRows([_uncommented(row, len(rows[-1].cells)) for row in rows], grid.unit)


def _names(written: list[str]) -> tuple[str, ...]:
    names = [tidy(cell) for cell in written]
    if names[0] == "#" and "#" in names[1:] and find_export(names):
        names[0] = ""  # the data's own column keeps the name
    return distinct_names(names)


def _is_transposed(rows: list[Row]) -> bool:
    """As textbooks print small ones, with the names down the first column and the label last."""
    names = [key(row.cells[0]) for row in rows]
    is_wide = 1 < len(set(names)) == len(rows) < len(rows[-1].filled)
    ends_in_label = names[-1] == "y" or is_label_name(names[-1])
    return is_wide and ends_in_label and all(map(is_number, rows[0].filled[1:]))


def _uncommented(row: Row, width: int) -> Row:
    """numpy.savetxt writes its header as a comment."""
    first, *rest = row.cells
    if first == "#" and len(rest) == width and not any(map(is_number, rest)):
        return Row(row.line, rest)
    if first.startswith("# ") and 1 < len(row.cells) == width:
        return Row(row.line, [first[2:], *rest])
    return row


def _header_cells(header: Row, head: FirstRows, grid: Grid) -> list[str]:
    """The header's cells, one above each column."""
    if len(header.cells) == head.reach - 1 and _starts_with_row_names(head):
        return ["", *header.cells]
    if grid.separator == SPACES and len(header.cells) > head.width:
        raise TableError(
            ngettext(
                "Line {line} has {names} names for {count} column. Put quotes around names that hold spaces.",
                "Line {line} has {names} names for {count} columns. Put quotes around names that hold spaces.",
                head.width,
                line=header.line,
                names=len(header.cells),
            )
        )
    return header.cells


def _starts_with_row_names(head: FirstRows) -> bool:
    """R, pandas and some UCI files have no name above a first column of words or row numbers."""
    cells = [row.cells[0].strip() for row in head.body]
    return 0 not in head.numeric or (all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells))


class FirstRows:
    """A table's first rows. Their later half is taken for data, and shows which earlier ones are titles or a header."""

    def __init__(self, rows: list[Row], unit: str) -> None:
        self.rows = rows
        self.unit = unit
        self.width = usual_size([len(row.cells) for row in rows])  # in cells
        self.reach = usual_size([row.reach for row in rows])  # the same, without empty cells at the end
        self.filled = usual_size([len(row.filled) for row in rows])
        self.body = [row for row in rows[len(rows) // 2 :] if len(row.cells) == self.width]
        self.numeric = {column for column in range(self.width) if self._holds_numbers(column)}

    @cached_property
    def top(self) -> Row:
        """The first row that is not a title."""
        rows = (row for row in self.rows if len(row.cells) >= self.reach and not self._is_comment(row))
        return next((row for row in rows if self._is_full(row) or self._numbers(row)), self.rows[0])

    def header(self, wanted: bool | None, known: Collection[str]) -> Row | None:
        """The row of column names, if any. `wanted` is the user's option, and `known` the keys of expected names."""
        if wanted is False:
            return None
        if named := max(self._rows_of_words(), key=self._likeness_to_names, default=None):
            return named
        expected = sum(key(cell) in known for cell in self.top.filled if not is_number(cell))
        if wanted or expected > self._repeats(self.top):
            return self.top
        if known and not self.numeric:  # all words, and none of the expected names
            return None
        if self._top_is_header():
            return self.top
        return None

    def is_units(self, row: Row) -> bool:
        """Whether the row gives units, such as `kg` and `(cm)`, under the names."""
        units = all(map(is_unit, row.filled))
        return units and bool(self._words(row)) and not self._repeats(row)

    def _rows_of_words(self) -> list[Row]:
        """Those above the first flawless row of data that have no number where the data has."""
        if not self.numeric:
            return []
        found = []
        for row in self.rows:
            words, numbers = self._words(row), self._numbers(row)
            if numbers and not words and len(row.filled) >= self.filled:
                break
            unnamed_index = not "".join(self._in_numeric_columns(row)) and not self._repeats(row)
            if (words or unnamed_index) and not numbers and self._is_full(row) and not self._is_comment(row):
                found.append(row)
        return found

    def _likeness_to_names(self, row: Row) -> tuple[bool, bool, int, int]:
        different = min(len(set(row.filled)), self.filled) - self._repeats(row)
        return not self.is_units(row), len(row.cells) == self.width, different, row.line

    def _top_is_header(self) -> bool:
        """For a first row that the numeric columns do not show to be a header. Asks where it could be either."""
        top = self.top
        repeats = self._repeats(top)
        if self.numeric:
            if repeats:
                return False
            if is_label_name(top.filled[-1]):
                return True
            if not (self._words(top) or self._counts_columns(top)):
                return False
        else:
            if not repeats:
                return True
            if 2 * repeats >= len(top.filled):
                return False
        raise Ambiguous(
            _(
                "{place} could be the column names or the first row of data.",
                place=opening_place(self.unit, top.line),
            ),
            "header",
            ("yes", "no"),
        )

    def _counts_columns(self, row: Row) -> bool:
        """Like the 0, 1, 2 that pandas writes for want of names, or years, above fractions."""
        values = [number(cell, ".") for cell in self._numbers(row)]
        if len(values) < 2 or len(row.cells) < 3 or len(self.body) < 4 or 0 < values[0] < 1900:
            return False
        column = row.cells.index(self._numbers(row)[0])
        counts_up = values == [values[0] + step for step in range(len(values))]
        if not counts_up or values[0] % 1 != 0:
            return False
        return all(number(row.cells[column], ".") % 1 != 0 for row in self.body)

    def _holds_numbers(self, column: int) -> bool:
        cells = [row.cells[column] for row in self.body]
        numbers = sum(map(is_number, cells))
        return 2 * numbers >= max(1, sum(not is_missing(cell, among_numbers=True) for cell in cells))

    def _in_numeric_columns(self, row: Row) -> list[str]:
        return [cell for column, cell in enumerate(row.cells) if column in self.numeric]

    def _numbers(self, row: Row) -> list[str]:
        return [cell for cell in self._in_numeric_columns(row) if is_number(cell)]

    def _words(self, row: Row) -> list[str]:
        """Those that stand where the data has numbers."""
        cells = self._in_numeric_columns(row)
        return [cell for cell in cells if not is_number(cell) and not is_missing(cell, among_numbers=True)]

    def _repeats(self, row: Row) -> int:
        """How many of its cells come again further down a column of words."""
        below = [cells for line, cells in self.rows if line > row.line]
        return sum(
            key(cell) in {key(cells[column]) for cells in below if column < len(cells)}
            for column, cell in enumerate(row.cells)
            if column not in self.numeric and cell.strip()
        )

    def _is_full(self, row: Row) -> bool:
        return 2 * len(row.filled) > self.filled

    def _is_comment(self, row: Row) -> bool:
        return row.cells[0].startswith("#") and len(row.cells) != self.width
