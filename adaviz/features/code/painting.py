"""Lays out and paints a listing of the Code page, with the current phase's lines lit."""

import keyword
import re
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontDatabase, QPainter, QTextCharFormat, QTextLayout

from adaviz.core.frame import Phase
from adaviz.drawing.formulas import draw_formula, formula_box
from adaviz.drawing.passages import Passage, Placed, draw_badge, stack
from adaviz.drawing.primitives import SMOOTH, draw_box, pen
from adaviz.drawing.text import Writer, text_width
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.algorithms.listing import Listing, ListingBlock, ListingLine
from adaviz.language import _

_GUTTER, _INDENT = 2.4, 1.2  # ems
_VALUE_ROOM = 9.5  # ems that must be free beside a line for its value to go there
_GAPS = {"python": 0.0, "formula": 0.2, "figures": 0.2}  # ems above a line
_CODE_SIZE, _CODE_LEADING = 0.92, 1.3
_TOKENS = re.compile(
    rf'(?P<comment>""".*|#.*)|(?P<keyword>\b(?:{"|".join(keyword.kwlist)})\b)'
    r"|(?P<number>\b\d[\d.]*)|(?P<name>(?<=def )\w+)"
)


class PlacedBlock(NamedTuple):
    block: ListingBlock
    box: QRectF
    parts: list[Placed]


def arrange_listing(listing: Listing, width: float, theme: Theme) -> list[PlacedBlock]:
    """Places each block and line, one below the other, in that width."""
    em, placed, top = theme.em, [], 1.0
    for block in listing:
        pad = _padding(block) * em
        edge = _INDENT * em * block.indented
        badged = block.phase is not None or block.joined
        left = edge + (_GUTTER if badged else 0.6) * em
        parts: list[Placed] = []
        bottom = top + pad
        for line in block.lines:
            bottom += _GAPS.get(line.kind, 0.45) * em if parts else 0
            new = _place(line, QRectF(left, bottom, width - left - 0.6 * em, 1e6), theme)
            parts += new
            bottom = max(part.box.bottom() for part in new)
        placed.append(PlacedBlock(block, QRectF(edge + 1, top, width - edge - 2, bottom + pad - top), parts))
        top = bottom + pad
    return placed


def paint_listing(
    painter: QPainter,
    visible: QRectF,
    blocks: list[PlacedBlock],
    theme: Theme,
    current: Phase | None,
    hovered: Phase | None,
) -> None:
    """Paints the blocks that are `visible`, with the current phase's lit."""
    painter.setRenderHint(SMOOTH)
    writer, em = Writer(painter, theme), theme.em
    phases = sorted({placed.block.phase for placed in blocks if placed.block.phase is not None})
    for block, box, parts in blocks:
        if not box.adjusted(0, -em, 0, em).intersects(visible):
            continue
        if block.phase is not None:
            radius = (0.3 if block.joined else 0.6) * em
            if block.phase is current:
                draw_box(painter, box, colour(theme.learner_soft), pen(theme.learner, 1, 0.55), radius)
            elif block.phase is hovered:
                draw_box(painter, box, colour(theme.window), None, radius)
            badge = QRectF(box.left() + 0.45 * em, parts[0].box.top(), 1.3 * em, _CODE_LEADING * em)
            ink = None
            if current is not None and block.phase <= current:
                ink = theme.learner if block.phase is current else theme.ink
            draw_badge(painter, theme, badge, 0.55, phases.index(block.phase) + 1, ink)
        for part in parts:
            if not part.box.intersects(visible):
                continue
            if part.passage.role == "formula":
                draw_formula(painter, part.box, part.passage.text, theme)
            elif part.passage.role == "python":
                painter.setPen(colour(theme.ink))
                _code(part.passage.text, part.box.width(), theme).draw(painter, part.box.topLeft())
            else:
                part.write(writer)


def _padding(block: ListingBlock) -> float:
    """Above and below it, in ems."""
    if block.joined:
        return 0.05
    if block.lines[0].kind == "python":
        return 0.35
    return 0.6


def _place(line: ListingLine, room: QRectF, theme: Theme) -> list[Placed]:
    """The line, then its value. The value's place is kept while it is empty, so that stepping moves nothing."""
    em = theme.em
    if line.kind == "figures":
        waiting = Passage("waiting", _("The numbers come later in the round."), theme.muted, 0.92)
        return stack(
            [_value(line.value, theme) if line.value else waiting], room.adjusted(em, 0, 0, 0), theme
        )
    if line.kind == "python":
        code = _code(line.text, room.width(), theme)
        height: float = code.lineCount() * theme.px(_CODE_LEADING)
        box = QRectF(room.left(), room.top(), room.width(), height)
        part = Placed(Passage("python", line.text), box, ())
        used = code.lineAt(0).naturalTextWidth() if code.lineCount() == 1 else room.width()
    elif line.kind == "formula":
        height = _formula_ems(line.text) * em
        box = QRectF(room.left() + em, room.top(), room.width() - em, height)
        part = Placed(Passage("formula", line.text), box, ())
        used = 0 if line.value is None else em + formula_box(box, line.text, theme).width()
    else:
        passage = _prose(line, theme)
        part = stack([passage], room, theme)[0]
        used = text_width(theme, line.text, passage.size, passage.bold)
    if line.value is None:
        return [part]
    value, spare = _value(line.value or " ", theme), room.width() - used - em
    needed = min(text_width(theme, value.text, value.size, value.bold) + 1, room.width())
    placed = stack([value], QRectF(room.right() - needed, part.box.bottom(), needed, 1e6), theme)[0]
    if spare >= max(needed, _VALUE_ROOM * em):
        placed.box.moveTop(part.box.center().y() - placed.box.height() / 2)
    return [part, placed]


def _prose(line: ListingLine, theme: Theme) -> Passage:
    if line.kind == "heading":
        return Passage(line.kind, line.text, size=1.08, bold=True)
    if line.kind == "remark":
        return Passage(line.kind, line.text, theme.muted, size=0.92)
    return Passage(line.kind, line.text)


def _formula_ems(latex: str) -> float:
    """A formula's height, guessed from the LaTeX, so that a formula need not be typeset until it scrolls into view."""
    if r"\frac" in latex or r"\sum" in latex:
        return 3.3
    if r"\underset" in latex:
        return 2.4
    return 2.0


def _value(text: str, theme: Theme) -> Passage:
    return Passage("value", text, theme.learner, 0.92, bold=True)


@lru_cache(maxsize=256)
def _code(text: str, width: float, theme: Theme) -> QTextLayout:
    """A line of Python, coloured, and wrapped under its own indent where it is too long."""
    layout = QTextLayout(text, _code_font(theme.px(_CODE_SIZE)))
    # Navy and brown, which keep clear of the colours that mean a label, the learner or a mistake.
    inks = {
        "comment": theme.muted,
        "name": theme.ink,
        "keyword": theme.classes[8],
        "number": theme.classes[3],
    }
    spans = []
    for token in _TOKENS.finditer(text):
        span, style = QTextLayout.FormatRange(), QTextCharFormat()
        style.setForeground(colour(inks[str(token.lastgroup)]))
        if token.lastgroup == "name":
            style.setFontWeight(QFont.Weight.Bold)
        span.start, span.length, span.format = token.start(), len(token[0]), style
        spans.append(span)
    layout.setFormats(spans)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    step = theme.px(_CODE_LEADING)
    hanging = (len(text) - len(text.lstrip()) + 3) * 0.6 * theme.px(_CODE_SIZE)
    while (line := layout.createLine()).isValid():
        left = hanging if line.lineNumber() else 0
        line.setLineWidth(width - left)
        line.setPosition(QPointF(left, line.lineNumber() * step + round((step - line.height()) / 2)))
    layout.endLayout()
    return layout


@cache
def _code_font(pixels: int) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setFamilies(["Menlo", "Consolas", "DejaVu Sans Mono", font.family()])
    font.setPixelSize(pixels)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font
