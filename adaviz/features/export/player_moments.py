"""The moments of one run, drawn for the player as numbered pieces of SVG that they share."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.frame import Cursor, Phase
from adaviz.core.project import ChartChoice, Scene
from adaviz.drawing import devices
from adaviz.drawing.chart import Chart, TableFigure
from adaviz.drawing.chart_layout import plot_of
from adaviz.drawing.devices import Compose, Drawing, Size
from adaviz.drawing.display import Display
from adaviz.drawing.fonts import font_advice
from adaviz.drawing.plot import Y_GUTTER
from adaviz.drawing.plotting import annotate
from adaviz.drawing.recorder import Pieces, Recorder, image_tag
from adaviz.drawing.table import height_used
from adaviz.drawing.theme import colour
from adaviz.explain.phases import phase_name
from adaviz.explain.rules import leaf_rules, threshold_note
from adaviz.features.canvas import legend, legend_entries, residuals
from adaviz.features.card.painting import CardLayout, paint_phases
from adaviz.features.charts import errors, pages
from adaviz.features.charts.catalogue import PAGES
from adaviz.features.figures import drawings
from adaviz.features.lectures import slides
from adaviz.features.lectures.words import has_words
from adaviz.language import _

LEAST_TYPE = 11  # pixels. The script chooses a layout that it need not shrink.
_MOST_VECTOR_POINTS = 3_000  # beyond them a browser steps sooner through pixels
_MOST_LEAVES = 32

# In the painters' pixels. A canvas's size includes its legend.
_CANVAS, _TWO_CANVASES, _EFFECTS = Size(490, 440), Size(784, 440), Size(784, 540)
_PAGE_BESIDE, _PAGE_ALONE = Size(440, 440), Size(720, 440)
_CARD, _TIMELINE = Size(330, 366), Size(330, 100)
_TALL_TIMELINE = Size(330, 130)  # for a table, whose key has two rows
# What the buttons leave of a phone of 360 × 640: upright, on its side, and either way.
_UPRIGHT, _SIDEWAYS, _SMALL = Size(348, 520), Size(628, 300), Size(300, 300)
_WORDS = 64  # of that height, for the start of a scene's words
_SIDEWAYS_EFFECTS = 570  # too narrow for the scores, which would take the room of half the plots
_LEAST_HEIGHT, _GAP = 150, 4


class PlayerPicture(NamedTuple):
    size: Size
    draw: Callable[[Display], list[int]]
    gives_away: bool = False  # whether it waits for a question's answer, as a chart of later rounds must


Layout = list[list[PlayerPicture]]  # in rows


class Moments:
    """A run has a layout for a desk, then those for phones. A picture that they share is drawn once."""

    def __init__(
        self, display: Display, pieces: Pieces, scene: Scene | None = None, phones: bool = True
    ) -> None:
        theme = replace(display.theme, least_type=LEAST_TYPE)
        # With no rounds the card would ask for points to be placed.
        self.display = display = replace(display, spot=None, theme=theme, guided=not display.run.rounds)
        self._pieces, self._parts = (
            pieces,
            slides.parts_of(display, scene.project.chart if scene else ChartChoice()),
        )
        self._drawn: dict[tuple[PlayerPicture, Cursor], list[int]] = {}
        self._cards: dict[Cursor, dict[str, Any]] = {}
        layouts = self._all_layouts(_WORDS if scene and has_words(scene) else 0)
        self._layouts = list(islice(layouts, None if phones else 1))
        self._pictures = list(dict.fromkeys(each for rows in self._layouts for row in rows for each in row))
        timeline = errors.error_curves(display)
        assert isinstance(timeline, Chart)
        self._threshold_note = threshold_note(display.run)
        if self._threshold_note:  # the title has no room for it, so it goes in the line under the player
            timeline = replace(timeline, title=_("Error by round"))
        self._timeline_size = _TALL_TIMELINE if display.frame.folds else _TIMELINE
        self._timeline = timeline
        self._plot = plot_of(timeline, QRectF(0, 0, *self._timeline_size), theme)

    def draw(self, cursors: Sequence[Cursor]) -> Iterator[float]:
        """Yields the share that is done. It takes a picture at a time, since painters cache one size."""
        tasks = [(picture, cursor) for picture in self._pictures for cursor in cursors]
        for count, (picture, cursor) in enumerate(tasks, start=1):
            self._picture_at(picture, cursor)
            self._card_at(cursor)
            yield count / len(tasks)

    def at(self, cursor: Cursor, revealed: bool = True) -> dict[str, Any]:
        """Its `links` lead to cursors: the phases on the card, each with its top and bottom."""
        name = _("Round {t}", t=cursor.t)
        if cursor.t:
            name += f" · {phase_name(self.display.run, cursor.phase)}"
        pictures = [
            self._picture_at(each, cursor) if revealed or not each.gives_away else []
            for each in self._pictures
        ]
        return {"round": cursor.t, "name": name, "pictures": pictures} | self._card_at(cursor)

    def bytes_added_by(self, t: int) -> int:
        """Draws that round for a desk, and measures what it did not share with those drawn before."""
        before = len(self._pieces.numbers)
        for phase in self.display.phases if t else ():
            self._card_at(Cursor(t, phase))
            for row in self._layouts[0]:
                self._picture_at(row[0], Cursor(t, phase))
        return len(zlib.compress(json.dumps(list(self._pieces.numbers)[before:]).encode()))

    def chapter(self) -> dict[str, Any]:
        """What all its moments share."""
        shared = {"note": self._threshold_note, "layouts": [self._placed(rows) for rows in self._layouts]}
        if self._parts.page:  # which takes the place of the card and the timeline
            return shared
        bare = replace(self._timeline, now=None, whole_x=True, fade=0.0)
        return shared | {
            "card": _CARD,
            "timeline": self._timeline_size,
            "curves": self._by_qt(partial(_paint_chart, bare), self._timeline_size, self.display),
            "leafy": any("leaves" in card for card in self._cards.values()),
        }

    def _all_layouts(self, words: int) -> Iterator[Layout]:
        """Those for phones leave this much of the height to the scene's words."""
        display = self.display
        upright, sideways = (Size(width, height - words) for width, height in (_UPRIGHT, _SIDEWAYS))
        half_width = (sideways.width - _GAP) // 2
        if not self._parts.canvas:
            for size in (_PAGE_ALONE, sideways, Size(upright.width, 400)):
                yield [[self._page(size)]]
        elif self._parts.page:
            yield [[self._canvas(_CANVAS), self._page(_PAGE_BESIDE)]]
            beside = Size(half_width, sideways.height)
            yield [[self._canvas(beside), self._page(beside)]]
            below = self._page(Size(upright.width, upright.height // 2))
            yield [[self._canvas(Size(upright.width, upright.height - below.size.height))], [below]]
        elif display.pinned:
            yield [[self._canvas(_TWO_CANVASES)]]
            key = self._legend(half_width, indent=0)
            height = min(sideways.height - key.size.height, (upright.height - key.size.height) // 2) - _GAP
            half = Size(half_width, max(height, _LEAST_HEIGHT))
            left = PlayerPicture(
                half, lambda shown: self._plots(half, drawings.paint_picture, shown.pinned_side())
            )
            right = PlayerPicture(half, partial(self._plots, half, drawings.paint_picture))
            yield [[left, right], [key]]
            yield [[left], [right], [key]]
        elif display.shows_effects:
            if display.selected_row is None:
                sideways = Size(_SIDEWAYS_EFFECTS, sideways.height)
            for size in (_EFFECTS, sideways, upright):
                yield [[self._canvas(size)]]
        else:
            for size in (_CANVAS, _SMALL):
                yield [[self._canvas(size)]]

    def _placed(self, rows: Layout) -> dict[str, Any]:
        places, top, width = [], 0, 0
        for row in rows:
            left = 0
            for picture in row:
                places.append((self._pictures.index(picture), left, top))
                left += picture.size.width + _GAP
            top += max(picture.size.height for picture in row) + _GAP
            width = max(width, left)
        return {"size": (width - _GAP, top - _GAP), "places": places}

    def _display_at(self, cursor: Cursor) -> Display:
        return replace(drawings.at(self.display, cursor), preview=self.display.preview and not cursor.t)

    def _picture_at(self, picture: PlayerPicture, cursor: Cursor) -> list[int]:
        if (picture, cursor) not in self._drawn:
            display = self._display_at(cursor)
            drawn = None
            if cursor.phase is Phase.VOTE and not (self._parts.page or residuals.shown(display)):
                drawn = self._drawn.get((picture, Cursor(cursor.t, Phase.MEASURE)))  # nothing has changed
            self._drawn[picture, cursor] = drawn or picture.draw(display)
        return self._drawn[picture, cursor]

    def _canvas(self, size: Size) -> PlayerPicture:
        """With its legend, which on a phone needs the whole width."""
        key = self._legend(size.width, Y_GUTTER * self.display.theme.em * (min(size) > _UPRIGHT.width))
        plots = Size(size.width, max(size.height - key.size.height, _LEAST_HEIGHT))
        below, end = map(self._pieces.number, (f'<g transform="translate(0 {plots.height})">', "</g>"))

        def draw(display: Display) -> list[int]:
            return [*self._plots(plots, slides.paint_canvases, display), below, *key.draw(display), end]

        return PlayerPicture(Size(size.width, plots.height + key.size.height), draw)

    def _legend(self, width: int, indent: float) -> PlayerPicture:
        rect = QRectF(indent, 0, width - indent, 0)
        rect.setHeight(legend.height(self.display, rect, only_on=True))
        known: dict[tuple[str, ...], list[int]] = {}

        def draw(display: Display) -> list[int]:
            texts = tuple(entry.text for entry in legend_entries.entries(display))
            if texts not in known:
                known[texts] = self._record(lambda painter: legend.paint_legend(painter, rect, display, True))
            return known[texts]

        return PlayerPicture(Size(width, round(rect.height())), draw)

    def _plots(self, size: Size, compose: Compose, display: Display) -> list[int]:
        rect, paint = QRectF(0, 0, *size), partial(_paint_on_ground, compose)
        few = len(display.dataset) <= _MOST_VECTOR_POINTS or display.shows_effects  # which samples the rows
        if few or font_advice(display.dataset):  # in pixels, the browser could not supply the font
            return self._record(lambda painter: paint(painter, rect, display))
        fine = Size(round(1.5 * size.width), round(1.5 * size.height))
        pixels = devices.image(Drawing(paint, display, fine, zoom=1.5))
        return [self._pieces.number(image_tag(rect, pixels, "jpeg"))]

    def _page(self, size: Size) -> PlayerPicture:
        assert self._parts.page is not None
        if kind := PAGES.get(self._parts.page):
            rect = QRectF(0, 0, *size)
            match pages.arrange(kind, self.display, rect):
                case [(TableFigure() as table, _box)]:
                    size = Size(size.width, ceil(height_used(table, rect, self.display.theme)))
        draw = partial(self._by_qt, partial(slides.paint_page, self._parts.page), size)
        return PlayerPicture(size, draw, gives_away=self._parts.canvas)

    def _by_qt(self, compose: Compose, size: Size, display: Display) -> list[int]:
        """By Qt's own SVG, since pyqtgraph needs a real painter. It goes inline, to take the page's colours."""
        svg = devices.svg(Drawing(compose, display, size, zoom=1)).decode()
        inside = svg[svg.index("<defs>") : svg.rindex("</svg>")]
        # Qt numbers each file's clip paths from 1, and several files are on show at once.
        inside = re.sub(r'(id="|="url\(#)(?=[^<>]*>)', rf"\1c{zlib.crc32(inside.encode())}", inside)
        return [self._pieces.number(f'<svg width="{size.width}" height="{size.height}">{inside}</svg>')]

    def _card_at(self, cursor: Cursor) -> dict[str, Any]:
        if self._parts.page:
            return {"links": []}
        if cursor not in self._cards:
            self._cards[cursor] = self._draw_card(self._display_at(cursor), cursor)
        return self._cards[cursor]

    def _draw_card(self, display: Display, cursor: Cursor) -> dict[str, Any]:
        rect, now = QRectF(0, 0, *_CARD).adjusted(3, 3, -3, -3), errors.position(cursor)
        marker = replace(self._timeline, now=now, fade=Chart.fade if cursor.t else 1.0)
        if display.layers.strips == "off":  # or the card would point at the curves of Fit's sweep
            display = replace(display, layers=replace(display.layers, strips="steps"))
        layouts: list[CardLayout] = []
        card = self._record(lambda painter: layouts.append(paint_phases(painter, rect, display, hints=False)))
        drawn = {
            "x": round(self._plot.point(now, 0).x() / _TIMELINE.width, 5),
            "card": card,
            "cursor": self._record(lambda painter: annotate(painter, marker, self._plot, display.theme)),
            "links": [
                (round(box.top()), round(box.bottom()), Cursor(max(display.frame.t, 1), phase))
                for phase, box in layouts[0].boxes.items()
                if phase is not None
            ],
        }
        if leaves := _leaves_html(display, layouts[0]):
            drawn["leaves"] = self._pieces.number(leaves)
        return drawn

    def _record(self, paint: Callable[[QPainter], object]) -> list[int]:
        return Recorder.record(self._pieces, paint)


def _leaves_html(display: Display, card: CardLayout) -> str:
    """Of this round's tree, unless the card has room for them all."""
    if display.frame.round is None:
        return ""
    leaves = list(islice(leaf_rules(display.run, display.frame.round.learner), _MOST_LEAVES + 1))
    if not leaves or any(part.passage.role == "leaf" for part in card.parts):
        return ""
    heading = _("This round's leaves")
    if len(leaves) > _MOST_LEAVES:
        heading = _("This round's first {count} leaves", count=_MOST_LEAVES)
    items = "".join(f"<li>{escape(leaf)}</li>" for leaf in leaves[:_MOST_LEAVES])
    return f"<b>{escape(heading)}</b><ul>{items}</ul>"


def _paint_on_ground(compose: Compose, painter: QPainter, rect: QRectF, display: Display) -> None:
    painter.fillRect(rect, colour(display.theme.window))
    compose(painter, rect, display)


def _paint_chart(chart: Chart, painter: QPainter, rect: QRectF, display: Display) -> None:
    pages.paint_page(painter, rect, [(chart, rect)], display.theme, QObject())
