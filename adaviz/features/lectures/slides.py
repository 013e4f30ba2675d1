"""What a lecture's scene shows, and the scenes as pages, laid out as Present shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.frame import Cursor
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.core.project import ChartChoice, Scene
from adaviz.core.run import Run
from adaviz.drawing import devices
from adaviz.drawing.chart import Chart, Figure
from adaviz.drawing.devices import Compose, Drawing, Size
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Y_GUTTER
from adaviz.drawing.primitives import RIGHT
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import Theme
from adaviz.explain.algorithms.listing import ShownRound
from adaviz.features.canvas import legend
from adaviz.features.card.painting import BANNER_HEIGHT, paint_banner
from adaviz.features.charts import pages
from adaviz.features.charts.catalogue import PAGES
from adaviz.features.code.painting import arrange_listing, paint_listing
from adaviz.features.code.source import CODE_PAGES, FACES
from adaviz.features.figures import drawings
from adaviz.features.lectures.words import caption_height, has_words, paint_words
from adaviz.language import _
from adaviz.workspace.playback import clicker_stops

HEADING = 2.2  # ems
# The title of each page that can stand beside the canvas, or in its place.
SLIDE_PAGES = {key: page.title for key, page in PAGES.items()}
SLIDE_PAGES |= {key: FACES[face].title for key, face in CODE_PAGES.items()}

MOST_STOPS = 1_000  # of one scene
_AREA = 960 * 540
_MOST_VECTOR_POINTS = 5_000
_PIXELS = 2  # to each of the slide's own, in a picture of more points than that


class SlideParts(NamedTuple):
    page: str | None
    canvas: bool
    banner: bool


def is_slide_page(page: str, run: Run) -> bool:
    return page in CODE_PAGES or (page in PAGES and PAGES[page].applies(run))


def parts_of(
    display: Display, chart: ChartChoice, scene: Scene | None = None, revealed: bool = True
) -> SlideParts:
    """A page has no room beside a comparison. The Code page tells the phase itself."""
    page = chart.page if chart.page in SLIDE_PAGES else None
    alone = bool(page and (chart.alone or display.pinned))
    banner = not alone and page not in CODE_PAGES
    if scene and scene.words_only:
        return SlideParts(None, canvas=False, banner=False)
    if scene and scene.answer.strip():
        # The banner's numbers and a chart's later rounds would give the answer away.
        banner = banner and revealed and display.cursor > scene.project.cursor
        if not (revealed or alone) and page == scene.project.chart.page:
            page = None
    return SlideParts(page, not alone, banner)


def paint_heading(
    painter: QPainter, rect: QRectF, theme: Theme, scene: Scene, index: int, count: int
) -> None:
    writer, title, room = Writer(painter, theme), scene.title, rect.adjusted(0, 0, -4 * theme.em, 0)
    if not scene.words_only:  # which has its title with its words
        writer.line(room, title, size=max(writer.fitting(title, room.width(), 1.45, True), 1.0), bold=True)
    writer.line(rect, f"{index + 1} / {count}", theme.muted, RIGHT, 0.88)


def trained(
    scenes: Sequence[Scene], theme: Theme, progress: Progress = ignore_progress
) -> Iterator[tuple[Scene, Display, list[Cursor]]]:
    """Each scene with its run, and where the clicker stops in it."""
    for index, scene in enumerate(scenes):
        display = replace(drawings.display_of(scene.project), theme=theme, in_scene=True)
        part = part_of(progress, index / len(scenes), index / len(scenes))  # so that it can be stopped
        display = drawings.ready_for(PAGES.get(scene.project.chart.page or ""), display, part)
        yield scene, display, clicker_stops(scene, display.last_round, display.phases)


def require_few_stops(scene: Scene, stops: Sequence[Cursor]) -> None:
    if len(stops) > MOST_STOPS:
        message = _("The scene “{title}” takes more than {most:,} clicks. Give it a shorter walk.")
        raise ValueError(message.format(title=scene.title, most=MOST_STOPS))


def slide_drawing(
    scenes: Sequence[Scene], index: int, display: Display, size: Size, revealed: bool = False
) -> Drawing:
    return Drawing(partial(_paint_slide, scenes, index, revealed), display, size, _AREA)


def paint_canvases(painter: QPainter, rect: QRectF, display: Display) -> None:
    for side, box in drawings.sides(display, rect):
        drawings.paint_picture(painter, box, side)


def paint_page(key: str, painter: QPainter, rect: QRectF, display: Display) -> None:
    """A chart with nothing to drag, or as much of the Code page as fits around its lit lines."""
    if key in CODE_PAGES:
        _paint_code(key, painter, rect, display)
        return
    arranged = pages.arrange(PAGES[key], display, rect)
    if not isinstance(arranged, str):
        arranged = [(_without_handles(figure), box) for figure, box in arranged]
    pages.paint_page(painter, rect, arranged, display.theme, QObject())


def _paint_code(key: str, painter: QPainter, rect: QRectF, display: Display) -> None:
    # A slide cannot be clicked, so it follows the first point unless one is selected.
    shown = ShownRound(display.frame, display.doubled_alpha, display.selected_row or 0, False)
    listing = FACES[CODE_PAGES[key]].listing(shown)
    theme = display.theme
    for scale in (theme.scale, 1, 0.9, 0.8, 0.75):  # smaller type, if that shows all of it
        smaller = replace(theme, scale=scale)
        if arrange_listing(listing, rect.width(), smaller)[-1].box.bottom() <= rect.height():
            theme = smaller
            break
    blocks = arrange_listing(listing, rect.width(), theme)
    boxes = [each.box for each in blocks]
    lit = next((each.box for each in blocks if each.block.phase is shown.phase), boxes[0])
    # Scrolled as little as brings the lit block into view, and cut between blocks.
    top = next(box.top() for box in boxes if box is lit or lit.bottom() - box.top() <= rect.height())
    whole = [box for box in boxes if box is lit or 0 <= box.top() - top <= rect.height() - box.height()]
    painter.save()
    painter.setClipRect(rect)
    painter.translate(rect.left(), rect.top() - top + 1)
    inset = theme.em + 1  # `paint_listing` also paints what lies within an em of its rectangle
    visible = whole[0].united(whole[-1]).adjusted(0, inset, 0, -inset)
    paint_listing(painter, visible, blocks, theme, shown.phase, None)
    painter.restore()


def _without_handles(figure: Figure) -> Figure:
    if not isinstance(figure, Chart):
        return figure
    return replace(figure, marks=tuple(mark for mark in figure.marks if not mark.hollow))


def _paint_slide(
    scenes: Sequence[Scene], index: int, revealed: bool, painter: QPainter, rect: QRectF, display: Display
) -> None:
    scene, theme, em, rect = scenes[index], display.theme, display.theme.em, QRectF(rect)
    parts = parts_of(display, scene.project.chart, scene, revealed)
    slide_height = rect.height() + 2 * rect.top()  # with its margins

    def cut(height: float, from_top: bool) -> QRectF:
        band = QRectF(rect.left(), rect.top() if from_top else rect.bottom() - height, rect.width(), height)
        taken = height + 0.3 * em
        rect.adjust(0, taken * from_top, 0, -taken * (not from_top))
        return band

    paint_heading(painter, cut(HEADING * em, True), theme, scene, index, len(scenes))
    if scene.words_only:
        paint_words(painter, rect, theme, scene, revealed)
    elif has_words(scene):
        paint_words(
            painter, cut(caption_height(scene, rect.width(), slide_height), True), theme, scene, revealed
        )
    if parts.banner and not display.pinned:
        paint_banner(painter, cut(BANNER_HEIGHT * em, True), display)
    if parts.canvas:
        height = legend.height(display, rect.adjusted(Y_GUTTER * em, 0, 0, 0), only_on=True)
        legend.paint_legend(
            painter, cut(height, False).adjusted(Y_GUTTER * em, 0, 0, 0), display, only_on=True
        )
    half = (rect.width() + em) / 2 if parts.page and parts.canvas else 0
    if parts.canvas:
        _paint_picture(paint_canvases, painter, rect.adjusted(0, 0, -half, 0), display)
    if parts.page:
        _paint_picture(partial(paint_page, parts.page), painter, rect.adjusted(half, 0, 0, 0), display)


def _paint_picture(compose: Compose, painter: QPainter, rect: QRectF, display: Display) -> None:
    """Many points go in as pixels, while the words around them stay text."""
    if len(display.dataset) <= _MOST_VECTOR_POINTS or rect.isEmpty():
        compose(painter, rect, display)
        return
    size = Size(ceil(_PIXELS * rect.width()), ceil(_PIXELS * rect.height()))
    painter.drawImage(rect, devices.image(Drawing(compose, display, size, zoom=_PIXELS)))
