"""The most that is read."""

from adaviz.files.tables.errors import TableError
from adaviz.language import N_, _

MAX_BYTES = 1_000_000_000
MAX_LINE_LENGTH = 1_000_000
MAX_LINES = 2_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 25_000_000
MAX_LEVELS = 100  # different words in a text feature


def check_size(lines: int, columns: int = 1) -> None:
    for size, limit, message in (
        (lines, MAX_LINES, N_("The table has more than the limit of {limit:,} lines.")),
        (columns, MAX_COLUMNS, N_("The table has more than the limit of {limit:,} columns.")),
        (lines * columns, MAX_CELLS, N_("The table has more than the limit of {limit:,} cells.")),
    ):
        if size > limit:
            raise TableError(_(message, limit=limit))


def most_unpacked(size: int) -> int:
    """The bytes that a packed file of this size may grow to: room for any real table, and none for a bomb."""
    return 250_000_000 + 100 * size
