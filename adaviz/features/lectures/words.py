"""A scene's words on its slide. They are set for one width and then scaled, so every screen breaks them alike."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from adaviz.core.project import Scene
from adaviz.drawing.primitives import CENTRE, SMOOTH, draw_box, pen
from adaviz.drawing.prose import Prose, scalable_font, shrinking
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import Theme, colour

# All in the pixels of a 1280×720 slide.
WIDTH, SLIDE_HEIGHT = 1256, 720
_TITLE_TYPE, _UNDER_TITLE = 38, 48
_LEGIBLE = 18  # the least type for the back row


class _Style(NamedTuple):
    pixels: int  # of the type, where there is room
    width: int
    most_height: int


_CAPTION, _WHOLE_SLIDE = _Style(22, WIDTH, 200), _Style(31, 1060, 590)


class Words(NamedTuple):
    """The title of a scene of words, the caption, and the answer in a box."""

    title: Prose | None
    caption: Prose
    answer: Prose | None
    pixels: int

    @property
    def caption_top(self) -> float:
        if self.title is None:
            return 0
        return self.title.height + _UNDER_TITLE

    @property
    def answer_box(self) -> QRectF:
        top = self.caption_top + self.caption.height
        if self.answer is None:
            return QRectF(0, top, 0, 0)
        gap = self.pixels * (0.8 if self.title else 0.3)
        return QRectF(1, top + gap, self.caption.width - 2, self.answer.height + 0.8 * self.pixels)

    @property
    def height(self) -> float:
        return self.answer_box.bottom() + 0.2 * self.pixels

    @property
    def is_legible(self) -> bool:
        formulas = min(part.formula_share for part in (self.caption, self.answer) if part)
        return self.pixels * formulas >= _LEGIBLE


def has_words(scene: Scene) -> bool:
    return scene.words_only or bool(scene.caption.strip() or scene.answer.strip())


def words_of(scene: Scene) -> Words:
    return _arranged(scene.title if scene.words_only else None, scene.caption, scene.answer)


@lru_cache(maxsize=8)
def _arranged(title: str | None, caption: str, answer: str) -> Words:
    """Too many words come out too small, which the editor warns of. None are left out."""
    style = _CAPTION if title is None else _WHOLE_SLIDE

    def arrange(pixels: int) -> Words:
        font, heading, box = scalable_font(pixels), None, None
        if title is not None:
            heading = Prose(title, style.width, scalable_font(_TITLE_TYPE, bold=True), plain=True)
        if answer.strip():
            box = Prose(answer, style.width - 1.6 * pixels, font)
        return Words(heading, Prose(caption, style.width, font, airy=title is not None), box, pixels)

    return shrinking(arrange, style.pixels, style.most_height)


def caption_height(scene: Scene, width: float, slide_height: float) -> float:
    """Of the band over the picture. The answer's room is kept, so that nothing moves when it comes."""
    zoom = min(width / WIDTH, slide_height / SLIDE_HEIGHT)
    return zoom * min(words_of(scene).height, _CAPTION.most_height)


def fit_height(widget: QWidget, scene: Scene, width: float, slide_height: float) -> None:
    """The widget gets the caption's band, or for a scene of words all the room that there is."""
    if scene.words_only:
        widget.setMinimumHeight(0)
        widget.setMaximumHeight(widget.window().maximumHeight())
    else:
        widget.setFixedHeight(ceil(caption_height(scene, width, slide_height)))


def paint_words(painter: QPainter, rect: QRectF, theme: Theme, scene: Scene, revealed: bool) -> None:
    """`rect` is the caption's band, or for a scene of words the whole slide."""
    words, corner = words_of(scene), rect.topLeft()
    zoom = min(rect.width() / WIDTH, rect.height() / words.height)
    if scene.words_only:
        zoom = min(zoom, rect.height() / (_WHOLE_SLIDE.most_height + _UNDER_TITLE))
        spare = rect.width() - zoom * _WHOLE_SLIDE.width, rect.height() - zoom * words.height
        corner += QPointF(spare[0] / 2, 0.35 * spare[1])
    painter.save()
    painter.setRenderHint(SMOOTH)
    painter.translate(corner)
    painter.scale(zoom, zoom)
    if words.title:
        words.title.paint(painter, QPointF(), theme.ink)
        draw_box(painter, QRectF(0, words.title.height + 14, 72, 5), colour(theme.muted, 0.6), None, 2)
    words.caption.paint(painter, QPointF(0, words.caption_top), theme.ink)
    box, em = words.answer_box, words.pixels
    if words.answer and revealed:
        draw_box(painter, box, colour(theme.panel), pen(theme.ink, 1.5), 0.4 * em)
        words.answer.paint(painter, box.topLeft() + QPointF(0.8 * em, 0.4 * em), theme.ink)
    elif words.answer:
        edge = pen(theme.muted, 1.5, 0.6)
        edge.setStyle(Qt.PenStyle.DashLine)
        draw_box(painter, box, colour(theme.panel, 0), edge, 0.4 * em)
        Writer(painter, theme).line(box, "?", theme.muted, CENTRE, 1.2 * em / theme.em, bold=True)
    painter.restore()
