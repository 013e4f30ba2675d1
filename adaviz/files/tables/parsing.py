"""From lines of cells to columns of numbers and words, a block at a time, so that a read can be cancelled."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat

import numpy as np

from adaviz.core.arrays import Floats, Indices
from adaviz.core.labels import label_name
from adaviz.core.progress import Progress
from adaviz.files.tables.cells import number, tidy
from adaviz.files.tables.column import NUMBER, OTHER_WORDS, SourceColumn
from adaviz.files.tables.errors import check_size
from adaviz.files.tables.grid import SPACES, WIDE_SPACES, Declaration
from adaviz.files.tables.layout import Layout

BLOCK_CELLS = 30_000
MAX_WORDS = 1000  # far more than a feature or label may have, so the rest need not be told apart


def word_code(cell: str, words: dict[str, int]) -> int:
    """Its index in `words`, to which it is added if it is new."""
    word = tidy(cell)
    if word not in words and len(words) >= MAX_WORDS:
        word = OTHER_WORDS
    return words.setdefault(word, len(words))


def read_cells(
    cells: Sequence[str], declared: Declaration, decimal: str | None, words: dict[str, int]
) -> tuple[Floats, Indices | None]:
    """A column's numbers and, if there are words among them, its codes. New words are added to `words`."""
    values = {cell: number(cell, decimal) for cell in dict.fromkeys(cells)}
    if declared.words:  # among which 01 and 25% stay as they are written
        values |= {cell: math.nan for cell, value in values.items() if label_name(value) != cell.strip()}
    codes = {cell: word_code(cell, words) for cell, value in values.items() if not math.isfinite(value)}
    values |= dict.fromkeys(codes, math.nan)
    numbers = np.fromiter(map(values.__getitem__, cells), float, len(cells))
    if not codes:
        return numbers, None
    return numbers, np.fromiter(map(codes.get, cells, repeat(NUMBER)), np.intp, len(cells))


def _may_have_leading_zeros(lines: list[str]) -> bool:
    """Whether a 0 starts a run of digits that is no fraction or exponent. A regular expression is far slower."""
    text = np.frombuffer("\n".join(["", *lines]).encode(errors="replace"), np.uint8)
    is_digit = (text >= ord("0")) & (text <= ord("9"))
    in_number = is_digit | (text == ord(".")) | (text == ord("+")) | (text == ord("-"))
    return bool((~in_number[:-2] & (text[1:-1] == ord("0")) & is_digit[2:]).any())


class TableParser:
    """Fills one array of numbers for the whole table, and an array of word codes for each column with words."""

    def __init__(self, layout: Layout, decimal: str | None) -> None:
        self.layout = layout
        self.decimal = decimal
        self.capacity, self.width = layout.grid.line_count, len(layout.names)
        check_size(self.capacity, self.width)
        self.numbers = np.empty((self.capacity, self.width), order="F")
        self.line_numbers = np.empty(self.capacity, dtype=np.intp)
        self.codes: dict[int, Indices] = {}  # only for the columns that have shown a word
        self.words: list[dict[str, int]] = [{} for _ in layout.names]
        declared = layout.grid.declared or [Declaration("")] * self.width
        self.declared = [each._replace(name=name) for each, name in zip(declared, layout.names, strict=True)]
        for j, each in enumerate(declared):
            if each.numeric is False:
                self.codes[j] = np.full(self.capacity, NUMBER, dtype=np.intp)
        self.count = 0
        self.saw_leading_zeros = False
        self.lines_read = layout.first_line - 1

    def run(self, progress: Progress) -> tuple[list[SourceColumn], Indices]:
        """The columns, and each row's line number."""
        lines = self.layout.lines()
        while block := list(islice(lines, max(10, BLOCK_CELLS // self.width))):
            progress(self.lines_read / self.capacity)
            if not self.saw_leading_zeros:
                self.saw_leading_zeros = _may_have_leading_zeros(block)
            if not any(map(str.strip, block)):
                self.lines_read += len(block)
            elif not self._add_with_loadtxt(block):
                self._add_cell_by_cell(block, lines)
        no_words = np.broadcast_to(np.intp(NUMBER), self.capacity)
        merge = self.layout.grid.options.merge_spellings
        columns = [
            SourceColumn(
                declared,
                numbers=self.numbers[:, j],
                codes=self.codes.get(j, no_words),
                words=tuple(self.words[j]),
                merge_spellings=merge,
            )
            for j, declared in enumerate(self.declared)
        ]
        return [column.rows(slice(self.count)) for column in columns], self.line_numbers[: self.count]

    def _add_with_loadtxt(self, block: list[str]) -> bool:
        """The fast way. False unless every line is a full row, with words only in columns that had some before."""
        grid = self.layout.grid
        if self.decimal == "," or grid.separator == WIDE_SPACES or len(self.codes) == self.width:
            return False
        if not block[0].strip() or block[-1].count('"') % 2:
            return False
        try:
            records = np.loadtxt(
                block,
                dtype=[(str(j), object if j in self.codes else float) for j in range(self.width)],
                delimiter=None if grid.separator == SPACES else grid.separator,
                quotechar='"',
                comments=None,
                ndmin=1,
            )
        except ValueError:
            return False
        if len(records) != len(block):
            return False
        rows = slice(self.count, self.count + len(block))
        for j in range(self.width):
            self.numbers[rows, j] = 0 if j in self.codes else records[str(j)]
        if not np.isfinite(self.numbers[rows]).all():
            return False
        for j in self.codes:
            self._store(j, records[str(j)].tolist())
        self._advance(np.arange(len(block)) + self.lines_read + 1)
        self.lines_read += len(block)
        return True

    def _add_cell_by_cell(self, block: list[str], later: Iterator[str]) -> None:
        start, end = self.lines_read, self.lines_read + len(block)

        def lines() -> Iterator[str]:
            for text in chain(block, later):  # a quoted cell may run past the block
                self.lines_read += 1
                yield text

        rows = {}
        for row in self.layout.grid.split(lines(), start):
            if cells := self.layout.fitted(row):
                rows[row.line] = cells
            if self.lines_read >= end:
                break
        for j, column in enumerate(zip(*rows.values(), strict=True)):
            self._store(j, column)
        self._advance(np.fromiter(rows, dtype=np.intp))

    def _store(self, j: int, cells: Sequence[str]) -> None:
        rows = slice(self.count, self.count + len(cells))
        self.numbers[rows, j], codes = read_cells(cells, self.declared[j], self.decimal, self.words[j])
        if codes is not None:
            if j not in self.codes:
                self.codes[j] = np.full(self.capacity, NUMBER, dtype=np.intp)
            self.codes[j][rows] = codes

    def _advance(self, line_numbers: Indices) -> None:
        self.line_numbers[self.count : self.count + len(line_numbers)] = line_numbers
        self.count += len(line_numbers)
