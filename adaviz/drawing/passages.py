"""A column of wrapped text and formulas that leaves out the least important, and never shrinks text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTextOption

from adaviz.drawing.fonts import broken
from adaviz.drawing.primitives import CENTRE, draw_dot
from adaviz.drawing.text import Writer, text_width
from adaviz.drawing.theme import Theme
from adaviz.language import sentences

_LEADING = 1.34  # a line's height, in its own type size
# Good places to break a line: after a clause, or before the result of a calculation.
_CLAUSE_END = re.compile(r"(?<=[,:.]) |(?<=[，：。；])(?=.)| (?== \S+$)")
_RELATION = re.compile(" ([=≤<>≠×]) ")


class Passage(NamedTuple):
    """Text; or with a `height`, room for something that the caller draws."""

    role: str
    text: str = ""
    ink: str | None = None
    size: float = 1.0
    bold: bool = False
    gap: float = 0.5  # ems above it
    height: float = 0.0  # ems
    optional: int = 0  # where room is short, the highest is left out first; 0 never is
    most_lines: int | None = None  # for a user's names, which have no limit


class Placed(NamedTuple):
    passage: Passage
    box: QRectF
    lines: tuple[str, ...]

    def write(self, writer: Writer) -> None:
        passage, first = self.passage, QRectF(self.box)
        first.setHeight(self.box.height() / max(len(self.lines), 1))
        writer.lines(first, self.lines, passage.ink, size=passage.size, bold=passage.bold)


def draw_badge(
    painter: QPainter, theme: Theme, box: QRectF, radius: float, number: int, ink: str | None
) -> None:
    """A phase's number in a dot of that colour, or in a hollow one until the phase is reached."""
    draw_dot(painter, box.center(), radius * theme.em, ink or theme.panel, ink or theme.line)
    Writer(painter, theme).line(box, str(number), theme.panel if ink else theme.muted, CENTRE, 0.8, bold=True)


def stack(passages: Iterable[Passage], rect: QRectF, theme: Theme) -> list[Placed]:
    """Places the passages from the top of `rect` down, leaving out optional ones that do not fit."""
    measured = [_measured(passage, rect, theme) for passage in passages if passage.height or passage.text]
    if not measured:
        return []

    # Passages of one rank are kept or left out together.
    needed: dict[int, float] = defaultdict(float)
    for passage, box, _lines in measured:
        needed[passage.optional] += box.height() + passage.gap * theme.em
    room = rect.height() + measured[0].passage.gap * theme.em  # the first has no gap above it
    kept = set()
    for rank in sorted(needed):
        if rank == 0 or needed[rank] <= room:
            room -= needed[rank]
            kept.add(rank)

    placed = [part for part in measured if part.passage.optional in kept]
    for above, part in pairwise(placed):
        part.box.moveTop(above.box.bottom() + part.passage.gap * theme.em)
    return placed


def _measured(passage: Passage, rect: QRectF, theme: Theme) -> Placed:
    """At the top of `rect`."""
    box = QRectF(rect.left(), rect.top(), rect.width(), passage.height * theme.em)
    if passage.height:
        return Placed(passage, box, ())
    lines, most = wrapped(passage.text, rect.width(), theme, passage.size, passage.bold), passage.most_lines
    if most is not None and len(lines) > most:  # the last line takes the rest, and is cut short when written
        lines = (*lines[: most - 1], sentences(*lines[most - 1 :]))
    box.setHeight(len(lines) * round(_LEADING * theme.px(passage.size)))
    return Placed(passage, box, lines)


def wrapped(text: str, width: float, theme: Theme, size: float = 1.0, bold: bool = False) -> tuple[str, ...]:
    """The text in lines of at most `width` pixels."""
    if text_width(theme, text, size, bold) <= width:
        return (text,)
    return _broken(text, width, theme, size, bold)


@lru_cache(maxsize=256)
def _broken(text: str, width: float, theme: Theme, size: float, bold: bool) -> tuple[str, ...]:
    for gap in reversed([*_CLAUSE_END.finditer(text)]):
        halves = text[: gap.start()], text[gap.end() :]
        if all(text_width(theme, half, size, bold) <= width for half in halves):
            return halves
    text = _RELATION.sub("\u00a0\\1\u00a0", text.replace("\n", " "))
    return broken(text, theme.font(size, bold), width, QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
