"""Why a table is refused: the errors, the limits, and the short names of places and lists in their messages."""

from collections.abc import Iterable, Sequence

from adaviz.core.arrays import Indices
from adaviz.language import N_, _, isolated, ngettext

MAX_BYTES = 1_000_000_000
MAX_LINE_LENGTH = 1_000_000
MAX_LINES = 2_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 25_000_000
MAX_CATEGORIES = 100  # in a categorical feature

LISTED = 10
LONGEST_QUOTE = 120  # a survey's question stays whole, or two could read alike


class TableError(ValueError):
    """The table cannot be read; the message says why and where."""


class NotATable(TableError):
    """No way of reading the source could help."""


class Ambiguous(TableError):
    """Setting the `ReadOptions` field named `option` to one of `choices` settles it."""

    def __init__(self, message: str, option: str, choices: Iterable[str]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = tuple(choices)


def check_size(lines: int, columns: int = 1) -> None:
    for size, limit, message in (
        (lines, MAX_LINES, N_("The table has more than the limit of {limit:,} lines.")),
        (columns, MAX_COLUMNS, N_("The table has more than the limit of {limit:,} columns.")),
        (lines * columns, MAX_CELLS, N_("The table has more than the limit of {limit:,} cells.")),
    ):
        if size > limit:
            raise TableError(_(message, limit=limit))


def most_unpacked(size: int) -> int:
    """The bytes that a packed file of this size may grow to: room for any real table, but not for a zip bomb."""
    return 250_000_000 + 100 * size


def quoted(text: str) -> str:
    return f"“{isolated(text[:LONGEST_QUOTE])}{'…' * (len(text) > LONGEST_QUOTE)}”"


def quoted_list(texts: Sequence[str]) -> str:
    return _listed([quoted(text) for text in texts[:LISTED]], len(texts))


def places(unit: str, numbers: Sequence[int] | Indices) -> str:
    """Such as "line 3" or "rows 3, 4 and 9"."""
    listed = _listed([*map(str, numbers[:LISTED])], len(numbers))
    if unit == "row":
        return ngettext("row {numbers}", "rows {numbers}", len(numbers), numbers=listed)
    return ngettext("line {numbers}", "lines {numbers}", len(numbers), numbers=listed)


def opening_place(unit: str, number: int) -> str:
    """One line or row, to begin a sentence."""
    return places(unit, [number]).capitalize()


def _listed(shown: list[str], total: int) -> str:
    if total > len(shown):
        return _("{items} and {count:,} more", items=_(", ").join(shown), count=total - len(shown))
    *most, last = shown or [""]
    return _("{items} and {last}", items=_(", ").join(most), last=last) if most else last
