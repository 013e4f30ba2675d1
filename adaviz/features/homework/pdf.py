"""Sheets as an A4 PDF. Qt lays the text out, and pictures and formulas are painted into it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from math import ceil
from typing import Any, NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGlyphRun,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPyTextObject,
    QRawFont,
    QTextDocument,
    QTextFormat,
)

from adaviz.core.progress import Progress, ignore_progress
from adaviz.drawing.devices import Drawing, Size, contents
from adaviz.drawing.theme import LIGHT
from adaviz.features.homework.parts import Section, Sheet
from adaviz.features.homework.templates import new_environment
from adaviz.files.authorship import CREATOR
from adaviz.language import _
from adaviz.locate import RESOURCES

_DPI, _MARGINS = 96, QMarginsF(14, 14, 14, 11)
_TYPE, _FORMULA_TYPE, _FOOTER_TYPE = 11, 12.0, 9  # font sizes, in pixels
_FOOTER = 18  # its height in pixels
_GAP = 5  # pixels between blocks
# Where one number follows another with only such a mark between, Qt would break the second at its slash or sign.
_BETWEEN_NUMBERS = re.compile(r"(?<=[\d%)）][，。、；：])")

_environment = cache(new_environment)


class TypesetFormula(NamedTuple):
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
def typeset_formula(latex: str) -> TypesetFormula:
    """As glyphs of a font, which a PDF stores once, and the bars of fractions."""
    import ziamath  # a fifth of a second, which start-up should not pay

    root = ziamath.Latex(latex, size=_FORMULA_TYPE).node
    leaves = list(_leaves(root, -root.bbox.xmin, root.bbox.ymax))
    glyphs = [(leaf, place) for leaf, place in leaves if hasattr(leaf, "glyph")]
    runs = []
    for size in sorted({leaf.size for leaf, _place in glyphs}):
        run = QGlyphRun()
        run.setRawFont(_formula_font(size))
        run.setGlyphIndexes([leaf.glyph.index for leaf, _place in glyphs if leaf.size == size])
        run.setPositions([place for leaf, place in glyphs if leaf.size == size])
        runs.append(run)
    bars = [QRectF(place, QSizeF(leaf.length, leaf.lw)) for leaf, place in leaves if hasattr(leaf, "length")]
    return TypesetFormula(
        QSizeF(root.bbox.xmax - root.bbox.xmin, root.bbox.ymax - root.bbox.ymin), runs, bars
    )


def _leaves(node: Any, x: float, y: float) -> Iterator[tuple[Any, QPointF]]:
    if not node.nodes:
        yield node, QPointF(x, y)
        return
    for (across, down), child in zip(node.nodexy, node.nodes, strict=True):
        yield from _leaves(child, x + across, y + down)


def _formula_font(pixels: float) -> QRawFont:
    font = QRawFont.fromFont(_maths_font())
    font.setPixelSize(pixels)
    return font


@cache
def _maths_font() -> QFont:
    """Qt embeds only a font that is in its database."""
    # As data, since on Windows FreeType cannot open a file in a folder with a Chinese name.
    data = (files("ziamath.fonts") / "STIXTwoMath-Regular.ttf").read_bytes()
    number = QFontDatabase.addApplicationFontFromData(data)
    font = QFont(QFontDatabase.applicationFontFamilies(number))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


class _Vectors(QPyTextObject):
    """Stands in for Qt's handler of images, which would turn them into pixels."""

    def __init__(self, drawings: Sequence[Drawing]) -> None:
        super().__init__()
        self._drawings = drawings

    def intrinsicSize(self, _document: QTextDocument, _position: int, format: QTextFormat) -> QSizeF:
        image = format.toImageFormat()
        kind, _colon, name = image.name().partition(":")
        if kind == "picture":
            width, height = self._drawings[int(name)].size
            return QSizeF(image.width(), image.width() * height / width)
        return QSizeF(typeset_formula(bytes.fromhex(name).decode()).size)

    def drawObject(
        self,
        painter: QPainter,
        rect: QRectF | QRect,
        _document: QTextDocument,
        _position: int,
        format: QTextFormat,
    ) -> None:
        kind, _colon, name = format.toImageFormat().name().partition(":")
        if kind == "formula":
            typeset_formula(bytes.fromhex(name).decode()).paint(painter, QRectF(rect), LIGHT.ink)
            return
        drawing = self._drawings[int(name)]
        painter.save()
        painter.translate(rect.topLeft())
        painter.scale(rect.width() / drawing.size.width, rect.height() / drawing.size.height)
        drawing.paint(painter)
        painter.restore()


class _Placed(NamedTuple):
    """A block on a page. One that continues from the page before starts above the top."""

    document: QTextDocument
    top: float


class _Typesetter:
    """Lays sheets out on A4, in the same way for the file and for a preview."""

    def __init__(self, drawings: Sequence[Drawing]) -> None:
        self.buffer = QBuffer()
        self.buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self.writer = QPdfWriter(self.buffer)
        self.writer.setCreator(CREATOR)
        self.writer.setResolution(_DPI)
        self.writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        self.writer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
        self._room = QSizeF(self.writer.width(), self.writer.height() - _FOOTER)
        self._style = (RESOURCES / "handouts" / "pdf.css").read_text("utf-8")
        self._vectors = _Vectors(drawings)

    def pages(self, blocks: Iterable[str]) -> Iterator[list[_Placed]]:
        """Each page as soon as it is full. Only a block that is taller than a page is split."""
        page: list[_Placed] = []
        top, page_height = 0.0, self._room.height()
        parts = (part for block in blocks for part in block.split("<hr>") if part)
        for document in map(self._document, parts):
            height = document.size().height()
            if top and top + height > page_height:
                yield page
                page, top = [], 0.0
            page.append(_Placed(document, top))
            if height > page_height:
                document.setPageSize(self._room)
                height = document.documentLayout().frameBoundingRect(document.rootFrame()).height()
                for part in range(1, ceil(height / page_height)):
                    yield page
                    page = [_Placed(document, -part * page_height)]
                height = height % page_height or page_height
            top += height + _GAP
        yield page

    def paint(self, painter: QPainter, page: Sequence[_Placed], footer: str) -> None:
        width, height = self._room.width(), self._room.height()
        for document, top in page:
            painter.save()
            painter.translate(0, top)
            # No cell wraps, so in a very wide font a table can be too wide. It is then narrowed to fit.
            needed = max(document.size().width(), width)
            painter.scale(width / needed, 1)
            document.drawContents(painter, QRectF(-1, max(-top, 0), needed + 2, height))
            painter.restore()
        painter.setFont(_font(_FOOTER_TYPE))
        painter.setPen(QColor(LIGHT.muted))
        corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        painter.drawText(QRectF(0, height, width, _FOOTER), corner, footer)

    def _document(self, block: str) -> QTextDocument:
        document = QTextDocument()
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(_font(_TYPE))
        document.setDefaultStyleSheet(self._style)
        document.setDocumentMargin(0)
        document.setUseDesignMetrics(True)
        layout = document.documentLayout()
        layout.setPaintDevice(self.writer)
        layout.registerHandler(QTextFormat.ObjectTypes.ImageObject.value, self._vectors)
        document.setTextWidth(self._room.width())
        block = _BETWEEN_NUMBERS.sub("\N{ZERO WIDTH SPACE}", block)
        document.setHtml(f"<body>{block}</body>")  # last, since each of the others would lay it out again
        return document


def pdf_bytes(
    sheets: Sequence[Sheet], drawings: Sequence[Drawing], progress: Progress = ignore_progress
) -> bytes:
    """The file's contents. Each section's picture is an index of `drawings`."""
    typesetter = _Typesetter(drawings)
    typesetter.writer.setTitle(sheets[0].title)
    with QPainter(typesetter.writer) as painter:
        for index, sheet in enumerate(sheets):
            pages = list(typesetter.pages(_blocks(sheet, sheet.sections)))
            if len(sheets) > 1 and len(pages) % 2:
                pages.append([])  # or, printed on both sides, two students would share a leaf
            for number, page in enumerate(pages, start=1):
                if index > 0 or number > 1:
                    typesetter.writer.newPage()
                footer = _(
                    "{title} · page {number} of {count}", title=sheet.title, number=number, count=len(pages)
                )
                typesetter.paint(painter, page, footer)
                progress((index + number / len(pages)) / len(sheets))
    return contents(typesetter.buffer)


def first_page_image(
    sheet: Sheet, sections: Iterable[Section], drawings: Sequence[Drawing], room: Size
) -> QImage:
    """As large as fits in `room`. It takes sections only until the page is full, so its footer counts no pages."""
    typesetter = _Typesetter(drawings)
    page = next(typesetter.pages(_blocks(sheet, sections)))
    layout = typesetter.writer.pageLayout()
    paper = layout.fullRectPixels(_DPI)
    zoom = min(room.width / paper.width(), room.height / paper.height())
    image = QImage((paper.size() * zoom).expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(zoom, zoom)
        painter.translate(layout.paintRectPixels(_DPI).topLeft())
        typesetter.paint(painter, page, sheet.title)
    return image


def _blocks(sheet: Sheet, sections: Iterable[Section]) -> Iterator[str]:
    """The rich text of each part that should stay on one page."""
    macros: Any = _environment().get_template("pdf.html").module
    yield macros.opening(sheet)
    for section in sections:
        if sheet.blank:
            yield macros.blank_round(section, sheet.roomy)
        else:
            yield macros.worked_round(section)
    if sheet.summary:
        yield macros.summary(sheet)
    if sheet.model:
        yield macros.final_model(sheet.model)
    if sheet.questions:
        yield macros.questions(sheet)
    for entry in sheet.entries:
        yield macros.key_entry(entry)


def _font(pixels: int) -> QFont:
    font = QFont(LIGHT.font())
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # which would space letters unevenly
    return font
