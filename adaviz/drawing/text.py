"""Writing plain text: lines, paragraphs, tags and read-outs."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from string import printable
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QStaticText, QTextOption

from adaviz.drawing.fonts import broken, measurable, missing_letters
from adaviz.drawing.primitives import CENTRE, LEFT, RIGHT, draw_box, is_vector, pen, saved
from adaviz.drawing.recorder import Recorder
from adaviz.drawing.theme import Theme, colour, sized_font
from adaviz.explain.shortening import FEWEST_LETTERS

_WRAP = Qt.TextFlag.TextWordWrap.value
_NOTE_WIDTH = 28  # ems, which hold a long sentence in three lines
_READABLE_NAME = 16  # letters
_OFTEN = 4  # uses after which laying a line out for good has paid for itself
# Other characters may come from a taller font, which would move the baseline of laid-out text.
_IN_ANY_FONT = frozenset(printable + "−×·…")
_COMPARISON = re.compile(" [≤>] ")
_listeners: list[list[tuple[QRectF, str]]] = []


class _Line:
    """A cached line of text. Most lines recur from frame to frame, and QStaticText draws three times as fast."""

    def __init__(self, text: str, pixels: int, bold: bool) -> None:
        self._font, self._metrics = sized_font(pixels, bold)
        self.text, self._uses = text.replace("\n", " "), 0
        self._laid_out: QStaticText | None = None
        self.width = self._metrics.horizontalAdvance(measurable(self.text))
        self._ascent = self._metrics.ascent()
        self.drop = self._ascent - self._metrics.height() / 2  # from its middle to its baseline

    def draw(self, painter: QPainter, left: float, baseline: float, on_screen: bool) -> None:
        painter.setFont(self._font)
        if self._laid_out is not None and on_screen:
            painter.drawStaticText(QPointF(left, baseline - self._ascent), self._laid_out)
            return
        painter.drawText(QPointF(left, baseline), self.text)
        self._uses += 1
        if self._uses == _OFTEN and _IN_ANY_FONT.issuperset(self.text):
            self._laid_out = QStaticText(self.text)
            self._laid_out.setTextFormat(Qt.TextFormat.PlainText)


_line = lru_cache(maxsize=4096)(_Line)


def text_width(theme: Theme, text: str, size: float = 1.0, bold: bool = False) -> float:
    return _line(text, theme.px(size), bold).width


@lru_cache(maxsize=1024)
def fitted(theme: Theme, text: str, room: float, size: float = 1.0, bold: bool = False) -> str:
    """The text in `room` pixels. The user's names give way first, and only then is its end cut off."""
    metrics = theme.metrics(size, bold)
    text = theme.names.fitted(text, lambda form: metrics.horizontalAdvance(measurable(form)) <= room + 1)
    elided = metrics.elidedText(measurable(text), Qt.TextElideMode.ElideRight, room + 1)
    if not missing_letters(text):
        return elided
    if elided == measurable(text):
        return text
    kept, ellipsis, _controls = elided.rpartition("…")
    return text[: len(kept)] + ellipsis


@lru_cache(maxsize=256)
def _squeezed(theme: Theme, text: str, room: float, size: float, bold: bool) -> tuple[str, int]:
    """The fitted text and its pixels. A rule is set smaller rather than lose its threshold."""
    least = theme.names.within(text, FEWEST_LETTERS)
    if _COMPARISON.search(text) and (width := text_width(theme, least, size, bold)) > room + 1:
        size *= max(0.95 * room / width, 0.7)
    return fitted(theme, text, room, size, bold), theme.px(size)


@contextmanager
def shortened_lines() -> Iterator[list[tuple[QRectF, str]]]:
    """Collects each line with an ellipsis that is written meanwhile, and where it went."""
    _listeners.append([])
    try:
        yield _listeners[-1]
    finally:
        _listeners.pop()


def sized_for_notes(theme: Theme, width: float) -> Theme:
    """Present's large type would leave a narrow chart no room, so there its notes are set smaller."""
    fitting = theme.scale * width / theme.em / _NOTE_WIDTH
    return replace(theme, scale=min(max(fitting, 1.0), theme.scale))


@lru_cache(maxsize=16)
def wrapped(theme: Theme, text: str, width: float, size: float = 1.0) -> list[str]:
    """The text in lines no wider than `width`, broken where its language allows."""
    return list(filter(None, broken(text, theme.font(size), width, QTextOption.WrapMode.WordWrap)))


class Writer:
    """Writes plain text in a theme's type. Sizes are in ems."""

    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self._painter, self._theme, self._on_screen = painter, theme, not is_vector(painter)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # even if a line starts with a Hebrew name

    def width(self, text: str, size: float = 1.0, bold: bool = False) -> float:
        return text_width(self._theme, text, size, bold)

    def fitting(self, text: str, room: float, size: float = 1.0, bold: bool = False) -> float:
        """The size, or a smaller but still legible one at which the text fits. Long names give way first."""
        text = self._theme.names.within(text, _READABLE_NAME)
        return max(min(size, 0.95 * room / max(self.width(text, bold=bold), 1)), 0.7)

    def line(
        self,
        rect: QRectF,
        text: str,
        ink: str | None = None,
        align: Qt.AlignmentFlag = LEFT,
        size: float = 1.0,
        bold: bool = False,
    ) -> None:
        """One line, `fitted` to the rectangle."""
        pixels, (left, top, room, height) = self._theme.px(size), cast("tuple[float, ...]", rect.getRect())
        line = _line(text, pixels, bold)
        if line.width > room + 1:
            text, pixels = _squeezed(self._theme, text, room, size, bold)
            line = _line(text, pixels, bold)
        if _listeners and "…" in text:
            _listeners[-1].append((self._painter.transform().mapRect(rect), text))
        painter, ink, baseline = self._painter, ink or self._theme.ink, round(top + height / 2 + line.drop)
        share = 0.5  # of the spare room that lies left of the text
        if align is LEFT:
            share = 0
        elif align is RIGHT:
            share = 1
        if isinstance(painter, Recorder):
            painter.write(left + share * room, baseline, line.text, share, pixels, bold, ink)
        else:
            painter.setPen(colour(ink))
            line.draw(painter, left + share * (room - line.width), baseline, self._on_screen)

    def lines(
        self,
        first: QRectF,
        texts: Iterable[str],
        ink: str | None = None,
        size: float = 1.0,
        bold: bool = False,
    ) -> None:
        """One under another, each as high as the first."""
        for index, text in enumerate(texts):
            self.line(first.translated(0, index * first.height()), text, ink, size=size, bold=bold)

    def sideways(self, corner: QPointF, rect: QRectF, text: str, ink: str, size: float) -> None:
        """Read upwards, and centred in a rectangle that is turned about `corner`."""
        with saved(self._painter):
            self._painter.translate(corner)
            self._painter.rotate(-90)
            self.line(rect, text, ink, CENTRE, size)

    def paragraph(self, rect: QRectF, text: str, ink: str) -> None:
        """Wrapped and centred."""
        self._painter.setFont(self._theme.font())
        self._painter.setPen(colour(ink))
        self._painter.drawText(rect, CENTRE.value | _WRAP, text)

    def tag_box(self, text: str, anchor: QPointF, within: QRectF, align: float) -> QRectF:
        """Where a tag goes, kept inside `within`. `align` is the share of it left of the anchor."""
        em = self._theme.em
        width, height = min(self.width(text, 0.95, True) + 1.2 * em, within.width()), 1.7 * em
        return kept_inside(QRectF(anchor.x() - align * width, anchor.y() - height / 2, width, height), within)

    def tag(self, text: str, box: QRectF, ink: str, fill: str) -> None:
        em = self._theme.em
        draw_box(self._painter, box, colour(fill, 0.94), None, 0.4 * em)
        self.line(box.adjusted(0.5 * em, 0, -0.5 * em, 0), text, ink, CENTRE, size=0.95, bold=True)

    def bubble(self, lines: list[str], pointer: QPointF, within: QRectF) -> None:
        """A read-out beside the pointer, on whichever side has room."""
        theme, em = self._theme, self._theme.em
        widest = max(self.width(line, bold=not index) for index, line in enumerate(lines))
        width = min(widest + 1.4 * em, within.width())
        box = QRectF(pointer.x() + 1.2 * em, pointer.y() + em, width, (1.4 * len(lines) + 0.7) * em)
        if box.right() > within.right():
            box.moveRight(pointer.x() - em)
        if box.bottom() > within.bottom():
            box.moveBottom(pointer.y() - em)
        box = kept_inside(box, within)
        draw_box(self._painter, box, colour(theme.panel, 0.95), pen(theme.line))
        first = QRectF(box.left() + 0.7 * em, box.top() + 0.35 * em, width - 1.3 * em, 1.4 * em)
        self.line(first, lines[0], bold=True)
        self.lines(first.translated(0, first.height()), lines[1:])


def kept_inside(rect: QRectF, within: QRectF) -> QRectF:
    left = max(min(rect.left(), within.right() - rect.width()), within.left())
    top = max(min(rect.top(), within.bottom() - rect.height()), within.top())
    return QRectF(left, top, rect.width(), rect.height())
