"""What a lecture's scene shows, and the scenes as pages, laid out as Present shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.frame import Cursor
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.core.project import ChartChoice, Scene
from adaviz.core.run import Run
from adaviz.drawing import devices
from adaviz.drawing.chart import Chart, Figure
from adaviz.drawing.devices import Drawing, Size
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
from adaviz.language import _
from adaviz.workspace.playback import clicker_stops

HEADING = 2.2  # ems
# The title of each page that can stand beside the canvas, or in its place.
SLIDE_PAGES = {key: page.title for key, page in PAGES.items()}
SLIDE_PAGES |= {key: FACES[face].title for key, face in CODE_PAGES.items()}

MOST_STOPS = 1_000  # of one scene
_AREA = 960 * 540
_MOST_VECTOR_POINTS = 5_000


class SlideParts(NamedTuple):
    page: str | None
    canvas: bool
    banner: bool


def is_slide_page(page: str, run: Run) -> bool:
    return page in CODE_PAGES or (page in PAGES and PAGES[page].applies(run))


def parts_of(display: Display, chart: ChartChoice) -> SlideParts:
    """A page has no room beside a comparison. The Code page tells the phase itself."""
    page = chart.page if chart.page in SLIDE_PAGES else None
    alone = bool(page and (chart.alone or display.pinned))
    return SlideParts(page, not alone, not alone and page not in CODE_PAGES)


def paint_heading(painter: QPainter, rect: QRectF, theme: Theme, scenes: Sequence[Scene], index: int) -> None:
    writer, title, room = Writer(painter, theme), scenes[index].title, rect.adjusted(0, 0, -4 * theme.em, 0)
    writer.line(room, title, size=max(writer.fitting(title, room.width(), 1.45, True), 1.0), bold=True)
    writer.line(rect, f"{index + 1} / {len(scenes)}", theme.muted, RIGHT, 0.88)


def trained(
    scenes: Sequence[Scene], theme: Theme, progress: Progress = ignore_progress
) -> Iterator[tuple[Scene, Display, list[Cursor]]]:
    """Each scene with its run, and where the clicker stops in it."""
    for index, scene in enumerate(scenes):
        display = replace(drawings.display_of(scene.project), theme=theme)
        part = part_of(progress, index / len(scenes), index / len(scenes))  # so that it can be stopped
        display = drawings.ready_for(PAGES.get(scene.project.chart.page or ""), display, part)
        yield scene, display, clicker_stops(scene, display.last_round, display.phases)


def require_few_stops(scene: Scene, stops: Sequence[Cursor]) -> None:
    if len(stops) > MOST_STOPS:
        message = _("The scene “{title}” takes more than {most:,} clicks. Give it a shorter walk.")
        raise ValueError(message.format(title=scene.title, most=MOST_STOPS))


def slide_drawing(scenes: Sequence[Scene], index: int, display: Display, size: Size) -> Drawing:
    drawing = Drawing(partial(_paint_slide, scenes, index), display, size, _AREA)
    if len(display.dataset) <= _MOST_VECTOR_POINTS:
        return drawing
    pixels = devices.image(drawing)
    return Drawing(lambda painter, rect, _display: painter.drawImage(rect, pixels), display, size, zoom=1)


def slides_pdf(
    scenes: Sequence[Scene], theme: Theme, size: Size, every_click: bool, progress: Progress
) -> bytes:
    """A PDF with a page for each click, or for each scene where its walk ends."""
    with devices.pdf_pages(size) as (buffer, add):
        for index, (scene, display, stops) in enumerate(trained(scenes, theme, progress)):
            if not every_click:
                stops = stops[-1:]
            require_few_stops(scene, stops)
            for count, stop in enumerate(stops, start=1):
                add(slide_drawing(scenes, index, drawings.at(display, stop), size))
                progress((index + count / len(stops)) / len(scenes))
    return devices.contents(buffer)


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
    scenes: Sequence[Scene], index: int, painter: QPainter, rect: QRectF, display: Display
) -> None:
    scene, theme, em, rect = scenes[index], display.theme, display.theme.em, QRectF(rect)
    parts = parts_of(display, scene.project.chart)

    def cut(height: float, from_top: bool) -> QRectF:
        band = QRectF(rect.left(), rect.top() if from_top else rect.bottom() - height, rect.width(), height)
        taken = height + 0.3 * em
        rect.adjust(0, taken * from_top, 0, -taken * (not from_top))
        return band

    paint_heading(painter, cut(HEADING * em, True), theme, scenes, index)
    if parts.banner and not display.pinned:
        paint_banner(painter, cut(BANNER_HEIGHT * em, True), display)
    if parts.canvas:
        height = legend.height(display, rect.adjusted(Y_GUTTER * em, 0, 0, 0), only_on=True)
        legend.paint_legend(
            painter, cut(height, False).adjusted(Y_GUTTER * em, 0, 0, 0), display, only_on=True
        )
    half = (rect.width() + em) / 2 if parts.page and parts.canvas else 0
    if parts.canvas:
        paint_canvases(painter, rect.adjusted(0, 0, -half, 0), display)
    if parts.page:
        paint_page(parts.page, painter, rect.adjusted(half, 0, 0, 0), display)
