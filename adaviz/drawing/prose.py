"""Text in the markup of `explain/markup.py`, laid out for a painter or written as HTML."""

from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby
from math import sqrt
from typing import Protocol, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from adaviz.drawing.formulas import Fault, TypedFormula, typed_formula
from adaviz.drawing.primitives import SMOOTH
from adaviz.drawing.theme import colour, sized_font
from adaviz.explain.markup import Block, Span, blocks, keep_formulas_whole
from adaviz.language import _

_ABOVE, _BELOW = 1.0, 0.3  # ems of a line, from its baseline
_INDENT = 1.5  # ems
_HOLDER = "\N{NO-BREAK SPACE}"  # widened to keep a formula's place in its line
_LEAST_TYPE = 6  # pixels


class Prose:
    """Wrapped to a width. `airy` leaves more room between its parts, and `plain` takes it as having no markup."""

    def __init__(self, text: str, width: float, font: QFont, airy: bool = False, plain: bool = False) -> None:
        self.width, self.height = width, 0.0
        self.formula_share = 1.0  # of its size, to which the widest formula had to shrink
        self._font, self._em = font, QFontInfo(font).pixelSize()
        self._layouts: list[QTextLayout] = []
        self._formulas: list[tuple[TypedFormula, QRectF]] = []
        before = None
        for block in [Block((Span(text),))] if plain else blocks(text):
            if before:
                apart = block.apart or block.displayed or before.displayed
                self.height += self._em * (0.5 * apart + 0.3 * airy)
            self._add(block)
            before = block

    @property
    def texts(self) -> list[str]:
        """Of each marker and block, with a no-break space for each formula."""
        return [layout.text() for layout in self._layouts]

    def paint(self, painter: QPainter, corner: QPointF, ink: str) -> None:
        painter.setRenderHint(SMOOTH)
        painter.setPen(colour(ink))
        for layout in self._layouts:
            layout.draw(painter, corner)
        for formula, box in self._formulas:
            formula.draw(painter, box.translated(corner), ink)

    def _add(self, block: Block) -> None:
        em = self._em
        indent = (_INDENT + 0.5 * (len(block.marker) > 2)) * em * bool(block.marker)
        layout, formulas = self._styled(block, max(self.width - indent, em))
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.width - indent)
            here = [place for place in formulas if 0 <= place - line.textStart() < line.textLength()]
            boxes = [formulas[place][1] for place in here]
            baseline = round(self.height + max([_ABOVE * em, *(-box.top() for box in boxes)]))
            self.height = baseline + max([_BELOW * em, *(box.bottom() for box in boxes)])
            left = (self.width - boxes[0].width()) / 2 if block.displayed and boxes else indent
            line.setPosition(QPointF(left, baseline - line.ascent()))
            for place in here:
                formula, box = formulas[place]
                across = min(line.cursorToX(side)[0] for side in (place, place + 1))  # type: ignore[index]
                self._formulas.append((formula, box.translated(across, baseline)))
        layout.endLayout()
        self._layouts.append(layout)
        if block.marker:
            marker, first = QTextLayout(block.marker, self._font), layout.lineAt(0)
            marker.beginLayout()
            line = marker.createLine()
            line.setLineWidth(self.width)
            left = indent - line.naturalTextWidth() - 0.45 * em
            line.setPosition(QPointF(left, first.y() + first.ascent() - line.ascent()))
            marker.endLayout()
            self._layouts.insert(-1, marker)

    def _styled(
        self, block: Block, room: float
    ) -> tuple[QTextLayout, dict[int, tuple[TypedFormula, QRectF]]]:
        """The block's text, and its formulas by their places in that text."""
        metrics, text, ranges, formulas = QFontMetricsF(self._font), "", [], {}
        for span in block.spans:
            shown, style, start = _shown(span, block), QTextCharFormat(), _units(text)
            if isinstance(shown, TypedFormula):
                share = min(room / shown.box(self._em).width(), 1)
                self.formula_share = min(self.formula_share, share)
                formulas[start] = shown, shown.box(share * self._em)
                style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                style.setFontLetterSpacing(formulas[start][1].width() - metrics.horizontalAdvance(_HOLDER))
                text += _HOLDER
            else:
                text += keep_formulas_whole(shown, lambda piece: metrics.horizontalAdvance(piece) <= room)
            if span.kind == "bold":
                style.setFontWeight(QFont.Weight.DemiBold)
            ranges.append(QTextLayout.FormatRange())
            ranges[-1].start, ranges[-1].length, ranges[-1].format = start, _units(text) - start, style
        layout, option = QTextLayout(text, self._font), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        layout.setTextOption(option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        return layout, formulas


def _units(text: str) -> int:
    """Its length as Qt counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def scalable_font(pixels: int, bold: bool = False) -> QFont:
    """Hinted letters would be unevenly spaced once the painter is scaled."""
    font = QFont(sized_font(pixels, bold)[0])
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


class _HasHeight(Protocol):
    @property
    def height(self) -> float: ...


_Arranged = TypeVar("_Arranged", bound=_HasHeight)


def shrinking(arrange: Callable[[int], _Arranged], pixels: int, height: float) -> _Arranged:
    """Arranged in the largest type, up to `pixels`, in which it fits the height; or else in the least."""
    while (arranged := arrange(pixels)).height > height and pixels > _LEAST_TYPE:
        guess = int(1.2 * pixels * sqrt(max(height, 0) / arranged.height))  # saves steps for a long text
        pixels = max(min(pixels - 1, guess), _LEAST_TYPE)
    return arranged


def faults(text: str) -> Iterator[str]:
    """What is wrong with each formula that cannot be set."""
    for block in blocks(text):
        for span in block.spans:
            if span.kind == "formula" and isinstance(
                fault := typed_formula(span.text, block.displayed), Fault
            ):
                formula = span.text if len(span.text) < 40 else span.text[:36] + "…"
                yield _(fault.message, formula=f"${formula}$", part=fault.part[:20])


def prose_html(text: str) -> str:
    """Safe in any page. Formulas are SVG of class `formula`, sized in ems and in the text's colour."""
    parts = []
    for is_list, group in groupby(blocks(text), lambda block: bool(block.marker)):
        html = "".join(map(_block_html, group))
        if is_list:
            html = f"<ul>{html}</ul>"
        parts.append(html)
    return "".join(parts)


def _block_html(block: Block) -> str:
    inside = "".join(_span_html(span, block) for span in block.spans)
    if block.marker:
        return f"<li style=\"list-style-type:'{block.marker} '\">{inside}</li>"
    if block.displayed:
        return f'<p class="displayed">{inside}</p>'
    return f"<p>{inside}</p>"


def _span_html(span: Span, block: Block) -> str:
    shown = _shown(span, block)
    if isinstance(shown, TypedFormula):
        return shown.html()
    if span.kind == "bold":
        return f"<b>{escape(shown)}</b>"
    return escape(shown)


def _shown(span: Span, block: Block) -> str | TypedFormula:
    """A formula that cannot be set is shown as it was typed."""
    if span.kind != "formula":
        return span.text
    formula = typed_formula(span.text, block.displayed)
    if isinstance(formula, TypedFormula):
        return formula
    dollars = "$" * (1 + block.displayed)
    return dollars + span.text + dollars
