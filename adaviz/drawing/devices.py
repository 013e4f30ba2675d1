"""A drawing, and its pixels, SVG and PDF. Qt writes to memory, because it does not report a full disk."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import sqrt
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontInfo, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from adaviz.drawing.display import Display
from adaviz.drawing.fonts import font_advice
from adaviz.drawing.primitives import saved
from adaviz.drawing.text import Writer, wrapped
from adaviz.drawing.theme import CHINESE_FONTS
from adaviz.files.authorship import CREATOR, sealed

TYPE_SCALE = 1.2  # a slide is read from further away than a window
AREA, _LEAST_WIDTH, _LEAST_HEIGHT = 800 * 500, 440, 300  # in the painters' own pixels

_ADVICE_SIZE = 0.85  # ems
_DPI = 96  # a pixel is a CSS pixel
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
# Qt opens a group at each change of pen or brush, whether or not anything is drawn in it.
_EMPTY_GROUP = re.compile(r"<g [^>]*>\s*(<g [^>]*>\s*</g>\s*)?</g>\s*")
_GROUP_FONT = re.compile(r'(<g [^>]*?)\s*font-family="[^>]*>')
# Qt places each script of a line separately, which would leave gaps or overlaps in a viewer's other font.
_SPLIT_LINE = re.compile(r'(<text [^>]* y="([^"]*)"[^>]*>[^<]*)</text>\s*<text [^>]* y="\2"[^>]*>')


class Size(NamedTuple):
    width: int
    height: int


Compose = Callable[[QPainter, QRectF, Display], object]


class Drawing(NamedTuple):
    """A picture that is not yet painted, so that it can go to pixels, SVG or PDF."""

    compose: Compose
    display: Display
    size: Size
    area: float = AREA  # in which it is laid out, before it is magnified to `size`
    zoom: float | None = None  # a fixed magnification, for a part of a larger picture; it then has no margin

    def paint(self, painter: QPainter) -> None:
        """Laid out at one size and magnified, so that type, lines and markers keep their proportions."""
        (width, height), theme = self.size, self.display.theme
        zoom = self.zoom or min(
            sqrt(width * height / self.area), width / _LEAST_WIDTH, height / _LEAST_HEIGHT
        )
        margin = 0 if self.zoom else 0.6 * theme.em
        page = QRectF(0, 0, width / zoom, height / zoom).adjusted(margin, margin, -margin, -margin)
        painter.fillRect(0, 0, width, height, QColor(theme.panel))
        with saved(painter, smooth=True):
            painter.scale(zoom, zoom)
            self._advise(painter, page)
            self.compose(painter, page, self.display)

    def _advise(self, painter: QPainter, page: QRectF) -> None:
        """Takes the foot of the page to name a missing font. An SVG leaves its text to the viewer's fonts."""
        theme, advice = self.display.theme, font_advice(self.display.dataset)
        if not advice or self.zoom or isinstance(painter.device(), QSvgGenerator):
            return
        lines = wrapped(theme, advice, page.width(), _ADVICE_SIZE)
        page.setHeight(page.height() - 1.3 * theme.em * len(lines))
        first = QRectF(page.left(), page.bottom(), page.width(), 1.3 * theme.em)
        Writer(painter, theme).lines(first, lines, theme.mistake, _ADVICE_SIZE)


def image(drawing: Drawing) -> QImage:
    pixels = QImage(*drawing.size, QImage.Format.Format_RGB32)
    if pixels.isNull():  # Qt's way of saying so
        raise MemoryError
    with QPainter(pixels) as painter:
        drawing.paint(painter)
    return pixels


def fitted_image(drawing: Drawing, room: Size) -> QImage:
    """The same picture, as large as fits in `room`."""
    size = QSizeF(*drawing.size).scaled(QSizeF(*room), Qt.AspectRatioMode.KeepAspectRatio).toSize()
    return image(drawing._replace(size=Size(max(size.width(), 1), max(size.height(), 1))))


def png(drawing: Drawing) -> bytes:
    buffer, pixels = _buffer(), image(drawing)
    QImageWriter(buffer, b"png").write(pixels)
    return sealed(contents(buffer), ".png")


def svg(drawing: Drawing) -> bytes:
    buffer, generator = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # SVG Tiny cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(_DPI)
    generator.setSize(QSize(*drawing.size))
    generator.setViewBox(QRect(0, 0, *drawing.size))
    generator.setTitle(CREATOR)
    with QPainter(generator) as painter:
        drawing.paint(painter)
    text = _GROUP_FONT.sub(r"\1>", _EMPTY_GROUP.sub("", _NOT_XML.sub(" ", contents(buffer).decode())))
    while _SPLIT_LINE.search(text):
        text = _SPLIT_LINE.sub(r"\1", text)
    # Qt names the font it asked for, such as "Sans Serif", which a browser would replace with Times.
    family, chinese = QFontInfo(drawing.display.theme.font()).family(), "', '".join(CHINESE_FONTS)
    fonts = f"font-family=\"'{family}', system-ui, '{chinese}', sans-serif\""
    return sealed(re.sub(r'font-family="[^"]*"', lambda _match: fonts, text).encode(), ".svg")


def pdf(drawing: Drawing) -> bytes:
    with pdf_pages(drawing.size) as (buffer, add):
        add(drawing)
    return sealed(contents(buffer), ".pdf")


@contextmanager
def pdf_pages(size: Size) -> Iterator[tuple[QBuffer, Callable[[Drawing], int]]]:
    """A buffer that is complete on leaving, and a function that adds a page and returns its number."""
    buffer, count = _buffer(), 0
    writer = QPdfWriter(buffer)
    writer.setCreator(CREATOR)
    writer.setResolution(_DPI)
    points = QSizeF(*size) * (72 / _DPI)
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())

    def add(drawing: Drawing) -> int:
        nonlocal count
        if count:
            writer.newPage()
        drawing.paint(painter)
        count += 1
        return count

    with QPainter(writer) as painter:
        yield buffer, add


def contents(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


ENCODERS = {".png": png, ".svg": svg, ".pdf": pdf}
