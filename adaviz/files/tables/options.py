"""What the user may say about a table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from adaviz.files.tables.cells import key
from adaviz.files.tables.errors import Ambiguous, quoted, quoted_list
from adaviz.language import _

MISSING_CHOICES = ("fill", "drop")
DATE_ORDERS = ("day-first", "month-first")


@dataclass(frozen=True)
class ReadOptions:
    """None leaves the choice to the reader. A column or sheet is a name, or a number from 1 as text."""

    label: str | None = None
    features: tuple[str, ...] | None = None
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None
    header: bool | None = None
    decimal: str | None = None
    regression: bool | None = None
    missing: str | None = None  # "fill", as by default, or "drop"
    merge_spellings: bool | None = None
    dates: str | None = None  # one of DATE_ORDERS, for a column whose own dates do not show it
    # What the last reading called the columns of a table with no header, so that `label` can be one of those.
    aliases: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def choosing(self, option: str, choice: str) -> ReadOptions:
        """With the answer to an `Ambiguous`."""
        answer: Any = {"header": choice == "yes", "features": (choice,)}.get(option, choice)
        return replace(self, **{option: answer})


AUTOMATIC = ReadOptions()


def find_name(wanted: str, names: Sequence[str]) -> int | None:
    """An exact match first, so that `x` and `X` can be different columns."""
    if wanted in names:
        return names.index(wanted)
    return next((position for position, name in enumerate(names) if key(name) == key(wanted)), None)


def resolve(wanted: str, names: Sequence[str], option: str) -> int:
    """The position of the column or sheet that an option names or numbers."""
    position = find_name(wanted, names)
    if position is None:
        position = find_name(wanted, [str(number + 1) for number in range(len(names))])
    if position is None:
        if option == "sheet":
            message = _("There is no sheet {name}, only {names}.")
        else:
            message = _("There is no column {name}, only {names}.")
        raise Ambiguous(message.format(name=quoted(wanted), names=quoted_list(names)), option, names)
    return position


class LabelDoubt(NamedTuple):
    """What else could be predicted, where the reader chose without being sure."""

    label: str
    others: tuple[str, ...]  # named as the `label` option takes them; none unless the label is a guess
    regression: bool | None  # the other value of that option, where the label's numbers would suit it too


class TableSource(NamedTuple):
    source: Path | str  # a str is pasted text
    options: ReadOptions = AUTOMATIC  # the user's own

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else _("Pasted data")
