"""Names of places and lists of words, to fill the fields of messages. They stay short whatever the table holds."""

from collections.abc import Sequence

from adaviz.core.arrays import Indices
from adaviz.explain.direction import isolated
from adaviz.language import _, ngettext

LISTED = 10
LONGEST_QUOTE = 50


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
