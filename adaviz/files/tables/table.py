"""A parsed table, before any column has a role, and what becomes of its missing values."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from adaviz.core.arrays import Bools, Indices
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.scale import ScaleKind
from adaviz.files.tables.cells import decimal_mark, is_number, key, needs_decimal_mark, tidy
from adaviz.files.tables.column import MISSING_WORD, NUMBER, STRAY_SHARE, SourceColumn
from adaviz.files.tables.errors import (
    Ambiguous,
    TableError,
    opening_place,
    places,
    quoted,
    quoted_list,
)
from adaviz.files.tables.layout import Layout, find_layout
from adaviz.files.tables.names import ExportedColumns, find_export
from adaviz.files.tables.options import ReadOptions
from adaviz.files.tables.parsing import BLOCK_CELLS, MAX_WORDS, TableParser
from adaviz.files.tables.sources import open_grid
from adaviz.language import N_, _, ngettext, sentences

MAX_FOOTER_ROWS = 10
_WANTED: dict[ScaleKind, str] = {
    "date": N_("a date"),
    "duration": N_("a duration"),
    "ordered": N_("one of its categories"),
}
_ZERO_LED = re.compile(r"0[0-9]+")
_SUMMARY = re.compile(r"((grand)?totals?|sum|summe|gesamt|mean|average|合计|总计|平均值?):?")


@dataclass(frozen=True)
class Table:
    layout: Layout
    columns: list[SourceColumn]  # without any footer
    lines: Indices  # each row's line number, those of the footer too
    options: ReadOptions
    notes: tuple[str, ...]
    has_leading_zeros: bool = field(default=False, kw_only=True)  # in any cell, as in 007

    @classmethod
    def load(
        cls, source: Path | str, options: ReadOptions, progress: Progress, known: Collection[str] = ()
    ) -> Table:
        """`known` holds the keys of the column names that are expected, which help to find the header."""
        grid = open_grid(source, options, progress)
        layout = find_layout(grid, known)
        decimal = grid.options.decimal or _find_decimal_mark(layout)
        parser = TableParser(layout, decimal)
        columns, lines = parser.run(progress)
        if not len(lines):
            raise TableError(_("The table has no rows of data."))
        end = _end_of_data(columns) if grid.may_have_footer else len(lines)
        notes = [*layout.grid.notes]
        if decimal == ",":
            notes.append(_("Read commas in numbers as decimal marks."))
        if end < len(lines):
            notes.append(
                _(
                    "Skipped {places}, a total or remark below the data.",
                    places=places(grid.unit, lines[end:]),
                )
            )
        options = replace(grid.options, header=bool(layout.header), decimal=decimal)
        columns = [column.rows(slice(end)) for column in columns]
        table = cls(layout, columns, lines, options, tuple(notes), has_leading_zeros=parser.saw_leading_zeros)
        table._check_declared_words()
        return table

    def __len__(self) -> int:
        return len(self.columns[0])

    @cached_property
    def export(self) -> ExportedColumns | None:
        """Where things are, if this is a table of points that adaviz exported."""
        return find_export([tidy(cell) for cell in self.layout.header])

    def title(self, column: SourceColumn) -> str:
        """The column as a message names it."""
        return _("column {name}", name=quoted(column.name) if self.layout.header else column.name)

    def cell(self, row: int, column: SourceColumn, text: str = "") -> dict[str, str]:
        """The fields of a sentence about one cell."""
        place = opening_place(self.layout.grid.unit, self.lines[row])
        return {"place": place, "column": self.title(column), "text": quoted(text or column.word(row))}

    def where(self, rows: Bools) -> str:
        """The rows as a message names them, such as "lines 3 and 9"."""
        return places(self.layout.grid.unit, self.lines[: len(rows)][rows])

    def replacing(self, read: Mapping[SourceColumn, SourceColumn], notes: Sequence[str] = ()) -> Self:
        """With some of its columns read another way."""
        columns = [read.get(column, column) for column in self.columns]
        return replace(self, columns=columns, notes=(*self.notes, *notes))

    def different_cells(
        self, column: SourceColumn, progress: Progress = ignore_progress
    ) -> tuple[list[str], Indices]:
        """A column's different cells, and each row's position among them.

        Parsing keeps only the value of a number, and only so many words, so this may read the cells again.
        """
        if len(column.word_counts) == len(column.words) <= MAX_WORDS and (column.codes != NUMBER).all():
            return list(column.words), column.codes
        return self._read_again(column, progress)

    def _read_again(self, column: SourceColumn, progress: Progress) -> tuple[list[str], Indices]:
        position = self.layout.names.index(column.name)
        cells: dict[str, int] = {}
        rows = np.empty(len(self), dtype=np.intp)
        for index, row in enumerate(islice(self.layout, len(self))):
            if index % BLOCK_CELLS == 0:
                progress(index / len(self))
            rows[index] = cells.setdefault(row[position], len(cells))
        return list(cells), rows

    def with_leading_zeros(self, column: SourceColumn) -> SourceColumn:
        """With a code such as 007 as a word."""
        if not (self.has_leading_zeros and len(column.distinct_numbers)):
            return column
        cells, rows = self.different_cells(column)
        words = {word: code for code, word in enumerate(column.words)}
        codes = np.full(len(cells), NUMBER)
        for index, cell in enumerate(map(tidy, cells)):
            if _ZERO_LED.fullmatch(cell):
                codes[index] = words.setdefault(cell, len(words))
        codes = codes[rows]
        return replace(
            column,
            numbers=np.where(codes == NUMBER, column.numbers, np.nan),
            codes=np.where(codes == NUMBER, column.codes, codes),
            words=tuple(words),
        )

    def usable_rows(
        self, numeric: Mapping[SourceColumn, bool], label: SourceColumn | None
    ) -> tuple[Bools, list[str]]:
        """The rows to keep, and notes on strays and on rows left out. `numeric` says which columns hold numbers."""
        missing = _missing_values(numeric)
        left_out = {}  # for a column, the rows that are left out because of it
        for column, rows in missing.items():
            if column is label or self.options.missing == "drop":
                left_out[column] = rows
        if label and label.words and len(missing) == len(numeric):
            left_out[label] = missing[label] | _subheadings(label, numeric)
        usable = np.ones(len(self), dtype=bool)
        for rows in left_out.values():
            usable &= ~rows

        notes = []
        for column in missing:
            if numeric[column]:  # a stray is of no account in a row that goes for another reason
                among = usable | left_out.get(column, False)
                notes += self.stray_notes(column, among, refuse_infinity=label is not None)
        if usable.all():
            return usable, notes
        columns = _named([column for column, rows in left_out.items() if rows.any()])
        if not usable.any():
            raise TableError(_("Every row has a missing value, in {columns}.", columns=columns))
        return usable, [*notes, self._left_out_note(~usable, columns, to_predict=label is None)]

    def stray_notes(self, column: SourceColumn, among: Bools, *, refuse_infinity: bool) -> list[str]:
        """Says which entries of a numeric column are read as missing. Refuses those that are too many to be slips."""
        strays = among & column.strays()
        if not strays.any():
            return []
        words = [column.words[code] for code in dict.fromkeys(column.codes[strays].tolist())]
        doubtful = strays & column.rows_with(set(filter(needs_decimal_mark, words)))
        if doubtful.any() and not column.scale:
            message = _(
                "{place}, {column} has {text}, whose value depends on whether the decimal mark is a point or a comma."
            )
            raise Ambiguous(message.format(**self.cell(int(doubtful.argmax()), column)), "decimal", ".,")
        infinite = strays & column.rows_with(set(filter(is_number, words)))
        if refuse_infinity and infinite.any() and not column.scale:  # the median is no stand-in for it
            raise TableError(self.stray_problem(int(infinite.argmax()), column))

        # Many with digits are values in a form that is not read, such as 12 kg, and the median would lose them.
        values = int(np.count_nonzero(column.codes == NUMBER))
        unread = strays
        if values:
            unread = strays & column.rows_with({word for word in words if re.search(r"\d|…", word)})
        if unread.sum() > max(2 if values else 1, values * STRAY_SHARE):
            advice = _(
                "There are {count:,} such entries, too many to count as missing: rewrite them, or leave the column out.",
                count=unread.sum(),
            )
            raise TableError(sentences(self.stray_problem(int(unread.argmax()), column), advice))
        return [
            ngettext(
                "Read {words} in {column} as missing, since it is not {wanted}: {places}.",
                "Read {words} in {column} as missing, since none is {wanted}: {places}.",
                len(words),
                words=quoted_list(words),
                column=self.title(column),
                wanted=_wanted(column),
                places=self.where(strays),
            )
        ]

    def stray_problem(self, row: int, column: SourceColumn) -> str:
        message = _("{place}, {column} has {text}, which is not {wanted}.")
        return message.format(**self.cell(row, column), wanted=_wanted(column))

    def _left_out_note(self, rows: Bools, columns: str, *, to_predict: bool) -> str:
        if to_predict:
            return ngettext(
                "No prediction for {count} row with a missing or unreadable value in {columns}: {places}.",
                "No prediction for {count} rows with a missing or unreadable value in {columns}: {places}.",
                int(rows.sum()),
                columns=columns,
                places=self.where(rows),
            )
        return ngettext(
            "Left out {count} row with a missing value in {columns}: {places}.",
            "Left out {count} rows with a missing value in {columns}: {places}.",
            int(rows.sum()),
            columns=columns,
            places=self.where(rows),
        )

    def missing_value_notes(self, numeric: Mapping[SourceColumn, bool], usable: Bools) -> list[str]:
        """In the rows that are kept, a missing number is imputed, and a missing word is a category of its own."""
        missing = {column: usable & rows for column, rows in _missing_values(numeric).items()}
        incomplete = [column for column, rows in missing.items() if rows.any()]
        notes = []
        if imputed := [column for column in incomplete if numeric[column]]:
            notes.append(
                ngettext(
                    "Filled {count} missing number in {columns} with the median of the training rows: {places}.",
                    "Filled {count} missing numbers in {columns} with the median of the training rows: {places}.",
                    sum(int(missing[column].sum()) for column in imputed),
                    columns=_named(imputed),
                    places=self.where(np.any([missing[column] for column in imputed], axis=0)),
                )
            )
        if categorical := [column for column in incomplete if not numeric[column]]:
            message = _("A missing word in {columns} counts as a word of its own, {word}.")
            notes.append(message.format(columns=_named(categorical), word=quoted(MISSING_WORD)))
        return notes

    def _check_declared_words(self) -> None:
        for column in self.columns:
            if words := column.declared.words:
                strays = (column.indices_in(words) < 0) & ~column.missing(numeric=False)
                if strays.any() and len(words) < MAX_WORDS:
                    message = _("{place}, {column} has {text}, but the file declares only {words}.")
                    cell = self.cell(int(strays.argmax()), column)
                    raise TableError(message.format(**cell, words=quoted_list(words)))


def _wanted(column: SourceColumn) -> str:
    if column.scale:
        return _(_WANTED[column.scale.kind])
    return _("a finite number") if any(map(is_number, column.words)) else _("a number")


def _missing_values(numeric: Mapping[SourceColumn, bool]) -> dict[SourceColumn, Bools]:
    """The rows that each column lacks, strays among them. An empty cell is a word, so with no words none is lacking."""
    return {
        column: column.codes != NUMBER if numeric[column] else column.missing(numeric=False)
        for column in numeric
        if column.words
    }


def _subheadings(label: SourceColumn, numeric: Mapping[SourceColumn, bool]) -> Bools:
    """Headings between rows: a label that comes only once, with no feature beside it, or the header again."""
    comes_once = label.rows_with({word for word, count in label.word_counts.items() if count == 1})
    empty = [column.missing(numeric=numeric[column]) for column in numeric if column is not label]
    names = [column.rows_with({column.name}) for column in numeric]
    headings: Bools = (comes_once & np.all(empty, axis=0)) | np.all(names, axis=0)
    return headings


def _named(columns: list[SourceColumn]) -> str:
    names = quoted_list([column.name for column in columns])
    return ngettext("column {names}", "columns {names}", len(columns), names=names)


def _find_decimal_mark(layout: Layout) -> str | None:
    cells = [cell for row in layout.grid.head() if row.line >= layout.first_line for cell in row.cells]
    mark = decimal_mark(cells)
    # Semicolons come from countries where 1.234 is usually over a thousand.
    if (
        not mark
        and layout.grid.separator == ";"
        and (doubtful := next(filter(needs_decimal_mark, cells), None))
    ):
        message = _(
            "The table has {text}, whose value depends on whether the decimal mark is a point or a comma."
        )
        raise Ambiguous(message.format(text=quoted(doubtful)), "decimal", ".,")
    return mark


def _end_of_data(columns: list[SourceColumn]) -> int:
    """The number of rows above any totals and footnotes."""
    end = len(columns[0])
    for row in reversed(range(max(1, end - MAX_FOOTER_ROWS), end)):
        filled = [column for column in columns if column.word(row)]
        if not filled:
            break
        word = filled[0].word(row)
        is_unique = filled[0].word_counts.get(word) == 1 and not is_number(word)
        if not is_unique or not (_SUMMARY.fullmatch(key(word)) or len(filled) == 1 < len(columns)):
            break
        end = row
    return end
