"""Typeset formulas. They hold symbols only, so each is set once and kept."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple
from unicodedata import normalize
from xml.etree.ElementTree import tostring

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform
from PySide6.QtSvg import QSvgRenderer

from adaviz.drawing.primitives import SMOOTH, is_vector, pixel_scale
from adaviz.drawing.recorder import Recorder
from adaviz.drawing.theme import Theme
from adaviz.language import N_

_SET_AT = 16.0
_EMS = 1.3
_IN_TEXT = 1.12  # the size at which its small letters are as tall as those of the text around it
_LARGEST = 200 * _SET_AT


@lru_cache(maxsize=256)
def formula_svg(latex: str, ink: str) -> str:
    return str(_typeset(latex, ink).svg())


def formula_ems(latex: str, theme: Theme) -> float:
    """The formula's height at full size."""
    return _renderer(latex, theme.ink).viewBoxF().height() * _EMS / _SET_AT


def formula_box(rect: QRectF, latex: str, theme: Theme) -> QRectF:
    """Where the formula goes: at the left of `rect`, shrunk if it would not fit."""
    natural = _renderer(latex, theme.ink).viewBoxF().size()
    size = natural * min(
        _EMS * theme.em / _SET_AT, rect.width() / natural.width(), rect.height() / natural.height()
    )
    return QRectF(
        round(rect.left()), round(rect.center().y() - size.height() / 2), size.width(), size.height()
    )


def formula_symbols(rect: QRectF, latex: str, theme: Theme) -> list[tuple[str, QRectF]]:
    """Each letter, sign, number and function name, with the place where `draw_formula` puts it."""
    natural, box = _renderer(latex, theme.ink).viewBoxF(), formula_box(rect, latex, theme)
    scale = box.width() / natural.width()
    onto = QTransform(scale, 0, 0, scale, box.x() - scale * natural.x(), box.y() - scale * natural.y())
    return [(text, onto.mapRect(place)) for text, place in _symbols(_typeset(latex, theme.ink).node, 0, 0)]


def draw_formula(painter: QPainter, rect: QRectF, latex: str, theme: Theme) -> None:
    renderer, target = _renderer(latex, theme.ink), formula_box(rect, latex, theme)
    size = target.size()
    if isinstance(painter, Recorder):
        painter.embed(target, formula_svg(latex, theme.ink))
    elif is_vector(painter):
        renderer.render(painter, target)
    elif not size.isEmpty():
        picture = _picture(latex, theme.ink, size.width(), size.height(), pixel_scale(painter))
        painter.drawPixmap(target.topLeft(), picture)


class TypedFormula(NamedTuple):
    """A formula from a user's text."""

    latex: str
    shapes: str  # SVG elements, in `currentColor`
    view_box: tuple[float, ...]  # the baseline is at 0

    def box(self, em: float) -> QRectF:
        """Its place in text of this size, from a point on the baseline."""
        _left, top, width, height = (each * em * _IN_TEXT / _SET_AT for each in self.view_box)
        return QRectF(0, top, width, height)

    def html(self) -> str:
        box = self.box(1)
        style = f"width:{box.width():.2f}em;max-width:100%;vertical-align:{-box.bottom():.2f}em"
        return self._svg(f'class="formula" role="img" aria-label="{escape(self.latex)}" style="{style}"')

    def draw(self, painter: QPainter, target: QRectF, ink: str) -> None:
        svg = self._svg('stroke-width="0"').replace("currentColor", ink)
        QSvgRenderer(svg.encode()).render(painter, target)

    def _svg(self, attributes: str) -> str:
        return f'<svg {attributes} viewBox="{" ".join(map(str, self.view_box))}">{self.shapes}</svg>'


class Fault(NamedTuple):
    """Why a formula cannot be set."""

    message: str  # untranslated
    part: str = ""


@lru_cache(maxsize=512)
def typed_formula(latex: str, displayed: bool) -> TypedFormula | Fault:
    braces = re.sub(r"\\.", "", latex)
    if braces.count("{") != braces.count("}"):
        return Fault(N_("The braces in {formula} do not match."))
    try:
        typeset = _typeset(latex, "currentColor", not displayed)
        root, glyphs = typeset.svgxml(), list(_glyphs(typeset.node))
    except Exception:  # the parser has no error of its own, and raises anything from AssertionError on
        return Fault(N_("{formula} is incomplete, or is not LaTeX."))
    letters = "".join(glyph.char for glyph in glyphs)
    for command in re.findall(r"\\[A-Za-z]+", latex):
        if command in letters:  # it was spelled out
            return Fault(N_("{formula} has the unknown command {part}."), command)
    if missing := "".join(glyph.char for glyph in glyphs if not glyph.glyph.index):
        return Fault(N_("{formula} cannot show “{part}”. Write that outside the dollar signs."), missing)
    view_box = tuple(map(float, root.get("viewBox").split()))
    if not (glyphs and all(0 < side < _LARGEST for side in view_box[2:])):
        return Fault(N_("{formula} is incomplete, or is not LaTeX."))
    return TypedFormula(latex, "".join(tostring(shape, "unicode") for shape in root), view_box)


def _glyphs(node: Any) -> Iterator[Any]:
    if hasattr(node, "char"):
        yield node
    for child in node.nodes:
        yield from _glyphs(child)


@lru_cache(maxsize=64)
def _typeset(latex: str, ink: str, inline: bool = False) -> Any:
    import ziamath  # a fifth of a second, which start-up should not pay

    ziamath.config.svg2 = False  # Qt reads only SVG Tiny
    return ziamath.Latex(latex, size=_SET_AT, color=ink, inline=inline)


def _symbols(node: Any, x: float, y: float) -> Iterator[tuple[str, QRectF]]:
    """A node whose children are all glyphs is one symbol. Offsets run down, and bounding boxes up."""
    if node.nodes and all(hasattr(child, "char") for child in node.nodes):
        text, box = "".join(glyph.char for glyph in node.nodes), node.bbox
        place = QRectF(x + box.xmin, y - box.ymax, box.xmax - box.xmin, box.ymax - box.ymin)
        yield normalize("NFKC", text).strip(), place  # an italic letter has a code point of its own
    elif node.nodes:
        for (across, down), child in zip(node.nodexy, node.nodes, strict=True):
            yield from _symbols(child, x + across, y + down)


@lru_cache(maxsize=64)
def _renderer(latex: str, ink: str) -> QSvgRenderer:
    """With an outline of no width, since Qt's SVG and PDF writers draw an absent one in black."""
    return QSvgRenderer(formula_svg(latex, ink).replace("<svg ", '<svg stroke-width="0" ').encode())


@lru_cache(maxsize=32)
def _picture(latex: str, ink: str, width: float, height: float, scale: float) -> QPixmap:
    picture = QPixmap((QSizeF(max(width, 0) + 2, max(height, 0) + 2) * scale).toSize())
    picture.setDevicePixelRatio(scale)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(SMOOTH)
        _renderer(latex, ink).render(painter, QRectF(0, 0, width, height))
    return picture
