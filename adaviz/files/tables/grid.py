"""Lines of separated cells: the one form that every kind of source is brought to."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Literal, NamedTuple

from adaviz.files.tables.cells import is_number
from adaviz.files.tables.errors import Ambiguous, TableError, opening_place, places, quoted
from adaviz.files.tables.options import ReadOptions
from adaviz.language import _

SPACES = " "  # any run of spaces and tabs
WIDE_SPACES = "  "  # two or more, so that a cell may hold single ones
HEAD_ROWS = 100
HEAD_LINES = 10_000  # empty ones included
HEAD_CHARACTERS = 20_000
# In order of preference where they split the table equally well.
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "full-width comma": "，",
    "space": SPACES,
    "aligned": WIDE_SPACES,
}
_SEP_LINE = re.compile(r'"?sep=(.)"?\s*')  # Excel's convention for a first line
_UNSPLIT = re.compile(r"[\t;|,，]|\d\s+[-+.]?\d")
_WIDE_GAP = re.compile(r"\s{2,}")
_DECORATION = re.compile(r"```\w*\s*|(?=[-=:|+\s]*?[-=]{3})[-=:|+\s]*+")  # code fences and rules


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @property
    def reach(self) -> int:
        """The number of cells up to the last filled one."""
        return max(position + 1 for position, cell in enumerate(self.cells) if cell.strip())


class Declaration(NamedTuple):
    """What a file says about a column. Most give only the name."""

    name: str
    numeric: bool | None = None
    words: tuple[str, ...] = ()  # all that it may hold, where they are listed
    role: Literal["label", "weight", "ignored"] | None = None
    date_pattern: str | None = None  # of a declared date, in Java's notation; empty for the usual forms


@dataclass(frozen=True)
class Grid:
    lines: Callable[[], Iterator[str]]  # one for each line of the source, so that messages can number them
    line_count: int
    separator: str
    options: ReadOptions  # with what opening the source has settled
    notes: tuple[str, ...] = ()
    unit: str = "line"
    sheets: tuple[str, ...] = ()
    declared: tuple[Declaration, ...] = ()  # where the format has these in place of a header line
    sparse: bool = False  # a column that is never mentioned holds zeros
    may_have_footer: bool = True  # a total or remark below the data, as people add in a spreadsheet

    def split(self, lines: Iterable[str], after: int = 0) -> Iterator[Row]:
        """A row for each record, empty ones too, taking no more lines than the record needs."""
        delimiter = "\t" if self.separator == WIDE_SPACES else self.separator
        reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
        taken: list[str] = []

        def take() -> Iterator[str]:
            for text in lines:
                taken.append(self._prepared(text))
                yield taken[-1]

        line = after + 1
        try:
            for cells in reader(take()):
                if len(taken) > 1:  # either a line break in a cell, or a stray quote that swallowed rows
                    next(reader(taken, strict=True))
                yield Row(line, cells)
                line += len(taken)
                taken.clear()
        except csv.Error as error:
            message = _("{place} has a quotation mark that is never closed, or too long a cell.")
            raise TableError(message.format(place=opening_place(self.unit, line))) from error

    def without_first(self, count: int) -> "Grid":
        """Those lines become empty, so that the others keep their numbers."""
        return replace(self, lines=lambda: chain([""] * count, islice(self.lines(), count, None)))

    def noting_skipped(self, lines: list[int]) -> "Grid":
        """With a note on these titles and units, if there are any."""
        if not lines:
            return self
        note = _("Skipped {places}, above the data.", places=places(self.unit, lines))
        return replace(self, notes=(*self.notes, note))

    def head(self) -> list[Row]:
        """The first rows that are not empty."""
        rows: list[Row] = []
        size = 0
        for row in self.split(self.lines()):
            if row.filled:
                rows.append(row)
                size += sum(map(len, row.cells)) + len(row.cells)
            if (
                len(rows) == HEAD_ROWS
                or row.line >= HEAD_LINES
                or (len(rows) >= 4 and size > HEAD_CHARACTERS)
            ):
                break
        return rows

    def _prepared(self, text: str) -> str:
        if _DECORATION.fullmatch(text):
            return ""
        if self.separator == SPACES:
            return " ".join(text.split()) + "\n"
        if self.separator == WIDE_SPACES:
            return _WIDE_GAP.sub("\t", text.strip())
        return text


def escaped(cell: str) -> str:
    """As it is written in a line, so that splitting gives it back."""
    return cell and '"' + cell.replace('"', '""') + '"'


def usual_size(sizes: list[int]) -> int:
    """The commonest size in the later half of the head, which is clear of any titles."""
    counts = Counter(sizes[len(sizes) // 2 :])
    return max(counts, key=lambda size: (counts[size], size), default=0)


def separated(grid: Grid) -> Grid:
    """With the separator that was asked for, or else the one that fits best."""
    separator = grid.options.separator
    if declared := _SEP_LINE.fullmatch(next(grid.lines())):
        separator = separator or declared[1]
        grid = grid.without_first(1)
    if separator:
        separator = (SEPARATORS | {r"\t": "\t"}).get(separator, separator)
        if separator != WIDE_SPACES and (len(separator) > 1 or separator in '"\r\n'):
            raise Ambiguous(
                _("{text} cannot be the separator.", text=quoted(separator)), "separator", SEPARATORS
            )
    else:
        scores = {
            candidate: _separator_score(replace(grid, separator=candidate))
            for candidate in SEPARATORS.values()
        }
        separator = max(scores, key=scores.__getitem__)
    return replace(grid, separator=separator, options=replace(grid.options, separator=separator))


def _separator_score(grid: Grid) -> float:
    """High where rows come out equally long, with no cell that looks like several.

    csv.Sniffer is no help: titles, aligned columns and decimal commas all mislead it.
    """
    try:
        rows = [row.cells for row in grid.head()]
    except TableError:
        # Quotes may pair up only under the right separator. If none does better, reading reports this.
        return 0.1
    rows = [cells for cells in rows if not cells[0].startswith("#")] or rows  # comments may split in any way
    width = usual_size([len(cells) for cells in rows])
    if width < 2:
        return 0
    unsplit = [
        any(_UNSPLIT.search(cell) and not is_number(cell) for cell in cells)
        for cells in rows
        if len(cells) == width
    ]
    return (len(unsplit) - sum(unsplit) / 2) / len(rows)
