"""Formulas as glyphs of ziamath's font, which a PDF stores once. As outlines, a class's would take 100 MB."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGlyphRun, QPainter, QRawFont

_PIXELS = 12.0


class SetFormula(NamedTuple):
    size: QSizeF
    runs: list[QGlyphRun]  # one for each size of type
    bars: list[QRectF]

    def paint(self, painter: QPainter, rect: QRectF, ink: str) -> None:
        painter.save()
        painter.translate(rect.topLeft())
        painter.scale(rect.width() / self.size.width(), rect.height() / self.size.height())
        painter.setPen(QColor(ink))
        for run in self.runs:
            painter.drawGlyphRun(QPointF(), run)
        for bar in self.bars:
            painter.fillRect(bar, QColor(ink))
        painter.restore()


@lru_cache(maxsize=64)
def set_formula(latex: str) -> SetFormula:
    import ziamath  # a fifth of a second, which start-up should not pay

    root = ziamath.Latex(latex, size=_PIXELS).node
    leaves = list(_leaves(root, -root.bbox.xmin, root.bbox.ymax))
    glyphs = [(leaf, place) for leaf, place in leaves if hasattr(leaf, "glyph")]
    runs = []
    for size in sorted({leaf.size for leaf, _place in glyphs}):
        run = QGlyphRun()
        run.setRawFont(_font(size))
        run.setGlyphIndexes([leaf.glyph.index for leaf, _place in glyphs if leaf.size == size])
        run.setPositions([place for leaf, place in glyphs if leaf.size == size])
        runs.append(run)
    bars = [QRectF(place, QSizeF(leaf.length, leaf.lw)) for leaf, place in leaves if hasattr(leaf, "length")]
    return SetFormula(QSizeF(root.bbox.xmax - root.bbox.xmin, root.bbox.ymax - root.bbox.ymin), runs, bars)


def _leaves(node: Any, x: float, y: float) -> Iterator[tuple[Any, QPointF]]:
    if not node.nodes:
        yield node, QPointF(x, y)
        return
    for (across, down), child in zip(node.nodexy, node.nodes, strict=True):
        yield from _leaves(child, x + across, y + down)


def _font(pixels: float) -> QRawFont:
    font = QRawFont.fromFont(_installed())
    font.setPixelSize(pixels)
    return font


@cache
def _installed() -> QFont:
    """Qt embeds only a font that is in its database."""
    number = QFontDatabase.addApplicationFont(str(files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"))
    font = QFont(QFontDatabase.applicationFontFamilies(number))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
