"""A run or a lecture as one piece of HTML. Every moment is drawn beforehand; the script only chooses among them."""

import json
import zlib
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from pathlib import Path
from string import Template
from typing import Any, ClassVar

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QImage, QPainter

from adaviz.core.frame import Cursor, Phase
from adaviz.core.learners.learner import FULL_DEPTH
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.project import ChartChoice, Scene
from adaviz.drawing import devices
from adaviz.drawing.chart import Chart
from adaviz.drawing.chart_layout import plot_of
from adaviz.drawing.devices import AREA, TYPE_SCALE, Drawing, Size
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Y_GUTTER
from adaviz.drawing.plotting import annotate
from adaviz.drawing.recorder import Pieces, Recorder, image_tag
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.phases import phase_name
from adaviz.explain.rules import threshold_note
from adaviz.explain.stopping import why_stopped
from adaviz.features.canvas import legend, legend_entries, residuals
from adaviz.features.card.painting import paint_phases
from adaviz.features.charts import errors, pages
from adaviz.features.export.export import Export, ExportView, Format, write_sealed
from adaviz.features.export.handout import page_title
from adaviz.features.figures import drawings
from adaviz.features.lectures import slides
from adaviz.features.lectures.slides import parts_of
from adaviz.language import N_, _, current_language, sentences
from adaviz.locate import RESOURCES
from adaviz.workspace.playback import story_step

_MOST_VECTOR_POINTS = 3_000  # beyond them a browser steps sooner through pixels

# In the painters' pixels. The canvas is small enough that its type can be read on a phone.
_CANVAS, _CARD, _TIMELINE = Size(490, 440), Size(330, 360), Size(330, 100)
_TWO_CANVASES, _EFFECTS = Size(784, 440), Size(784, 540)
_TALL_TIMELINE = Size(330, 130)  # for a table, whose key has two rows
_PAGE = Size(330, 468)  # in place of the card and the timeline

_LEAST_ROUNDS, _MOST_ROUNDS = 6, 200
_MOST_IN_A_CELL, _MOST_SLOW_IN_A_CELL = 50, 10  # a notebook's user is waiting
_BYTES = 560_000  # of compressed moments: under 1 MB as text, with the still picture
_LECTURE_SECONDS = 3.0  # that Play stays at each of a lecture's stops
_STILL = Size(880, 550)
_FILES = RESOURCES / "player"


@dataclass(frozen=True)
class PlayerView(ExportView):
    options: tuple[str, ...] = ("round", "point")
    spans_rounds: bool = True

    def uses_folds(self, display: Display) -> bool:
        return True  # on its timeline


class PlayerExport(Export):
    title = N_("Player")
    formats: ClassVar = {
        ".html": Format(
            "HTML",
            N_(
                "One page that steps and plays through the run, offline and on a phone. The preview is its last round."
            ),
        )
    }
    views: ClassVar = {
        "player": PlayerView(N_("Canvas"), ("round", "axes", "point")),
        "effects": PlayerView(N_("Effects view"), kind="effects"),
        "scores": PlayerView(N_("Scores view"), kind="scores"),
    }
    themed = True

    @classmethod
    def has_choice_of_view(cls, suffix: str) -> bool:
        return False  # the window exports the view that is on show

    def preview(self, room: Size) -> QImage:
        return devices.fitted_image(_still(self.themed_display()), room)

    def write_files(self, path: Path, progress: Progress) -> None:
        player = run_player(self.themed_display(), progress=progress)
        title = page_title(self.display.run, blank=False)
        write_sealed(path, player_page(player, title, self.theme.window).encode())


class Moments:
    """Draws the moments of one run, each once, as numbered pieces of SVG that they share."""

    def __init__(self, display: Display, pieces: Pieces, chart: ChartChoice | None = None) -> None:
        self.display, self._pieces = replace(display, spot=None), pieces
        self._drawn: dict[Cursor, dict[str, Any]] = {}
        self._legends: dict[tuple[str, ...], list[int]] = {}
        self._parts = parts_of(display, chart or ChartChoice())
        self._beside = self._parts.page if self._parts.canvas else None
        size = _CANVAS
        if self._parts.canvas and display.pinned:
            size = _TWO_CANVASES
        elif self._parts.canvas and display.shows_effects:
            size = _EFFECTS
        self._canvas = QRectF(0, 0, *size)
        self._legend = self._canvas.adjusted(Y_GUTTER * display.theme.em, 0, 0, 0)
        self._legend.setTop(self._canvas.bottom() - legend.height(display, self._legend, only_on=True))
        timeline = errors.error_curves(display)
        assert isinstance(timeline, Chart)
        self._threshold_note = threshold_note(display.run)
        if self._threshold_note:  # the title has no room for it, so it goes in the line under the player
            timeline = replace(timeline, title=_("Error by round"))
        self._timeline_size = _TALL_TIMELINE if display.frame.folds else _TIMELINE
        self._timeline = timeline
        self._plot = plot_of(timeline, QRectF(0, 0, *self._timeline_size), display.theme)

    def at(self, cursor: Cursor) -> dict[str, Any]:
        """Its `links` lead to cursors: the phases on the card, each with its top and bottom."""
        if cursor not in self._drawn:
            self._drawn[cursor] = self._draw(cursor)
        return self._drawn[cursor]

    def bytes_added_by(self, t: int) -> int:
        """Draws that round, and measures what it did not share with those drawn before."""
        before = len(self._pieces.numbers)
        for phase in self.display.phases if t else ():
            self.at(Cursor(t, phase))
        return len(zlib.compress(json.dumps(list(self._pieces.numbers)[before:]).encode()))

    def chapter(self, title: str) -> dict[str, Any]:
        """What all its moments share."""
        bare = replace(self._timeline, now=None, whole_x=True, fade=0.0)
        timeline = Drawing(partial(_paint_chart, bare), self.display, self._timeline_size, zoom=1)
        card = _PAGE if self._beside else _CARD
        return {
            "title": title,
            "note": self._threshold_note,
            "sizes": {"canvas": self._canvas.size().toTuple(), "card": card, "cursor": self._timeline_size},
            "timeline": "" if self._beside else _svg_url(timeline),
        }

    def _draw(self, cursor: Cursor) -> dict[str, Any]:
        display, card = drawings.at(self.display, cursor), QRectF(0, 0, *_CARD)
        display = replace(display, preview=display.preview and not cursor.t)
        boxes: dict[Phase | None, QRectF] = {}
        if self._beside:
            side = self._page(display, _PAGE)
        else:
            side = self._record(lambda painter: boxes.update(paint_phases(painter, card, display).boxes))
        now, name = errors.position(cursor), phase_name(display.run, cursor.phase)
        marker = replace(self._timeline, now=now, fade=Chart.fade if cursor.t else 1.0)
        return {
            "round": cursor.t,
            "name": _("Round {t}", t=cursor.t) + (f" · {name}" if cursor.t else ""),
            "x": round(self._plot.point(now, 0).x() / _TIMELINE.width, 5),
            "canvas": self._canvas_of(display) if self._parts.canvas else self._page(display, _CANVAS),
            "card": side,
            "cursor": self._record(lambda painter: annotate(painter, marker, self._plot, display.theme)),
            "links": [
                (round(box.top()), round(box.bottom()), Cursor(max(display.frame.t, 1), phase))
                for phase, box in boxes.items()
                if phase is not None
            ],
        }

    def _canvas_of(self, display: Display) -> list[int]:
        t, phase = display.cursor
        measured = self._drawn.get(Cursor(t, Phase.MEASURE))
        if phase is Phase.VOTE and measured and not residuals.shown(display):
            return list(measured["canvas"])  # nothing on it has changed
        rect = self._canvas.adjusted(0, 0, 0, -self._legend.height())
        key = tuple(entry.text for entry in legend_entries.entries(display))
        if key not in self._legends:
            self._legends[key] = self._record(
                lambda painter: legend.paint_legend(painter, self._legend, display, True)
            )
        if len(display.dataset) <= _MOST_VECTOR_POINTS or display.shows_effects:  # which samples the rows
            return self._record(lambda painter: _paint_canvases(painter, rect, display)) + self._legends[key]
        size = Size(round(1.5 * rect.width()), round(1.5 * rect.height()))
        pixels = devices.image(Drawing(_paint_canvases, display, size, zoom=1.5))
        return [self._pieces.number(image_tag(rect, pixels, "jpeg")), *self._legends[key]]

    def _page(self, display: Display, size: Size) -> list[int]:
        """By Qt's own SVG, since pyqtgraph needs a real painter."""
        assert self._parts.page is not None
        url = _svg_url(Drawing(partial(slides.paint_page, self._parts.page), display, size, zoom=1))
        return [self._pieces.number(f'<image width="{size.width}" height="{size.height}" href="{url}"/>')]

    def _record(self, paint: Callable[[QPainter], object]) -> list[int]:
        return Recorder.record(self._pieces, paint)


def _svg_url(drawing: Drawing) -> str:
    return f"data:image/svg+xml;base64,{b64encode(devices.svg(drawing)).decode()}"


def _paint_canvases(painter: QPainter, rect: QRectF, display: Display) -> None:
    painter.fillRect(rect, colour(display.theme.window))
    slides.paint_canvases(painter, rect, display)


def _paint_chart(chart: Chart, painter: QPainter, rect: QRectF, display: Display) -> None:
    pages.paint_page(painter, rect, [(chart, rect)], display.theme, QObject())


def run_player(display: Display, in_cell: bool = False, progress: Progress = ignore_progress) -> str:
    """From round 0 to the display's own round, as a fragment that can share a page with others.

    In a notebook's cell it opens on the result, and elsewhere at the start.
    """
    last, pieces, phases = display.cursor.t, Pieces(), display.phases
    drawn = Moments(replace(display, preview=bool(last) and not display.view.scores), pieces)
    rounds = _rounds_that_fit(drawn, last, in_cell)
    cursors = [Cursor(), *(Cursor(t, phase) for t in rounds if t for phase in phases)]
    places = {cursor: index for index, cursor in enumerate(cursors)}
    moments = []
    for cursor in cursors:
        # Where rounds are left out, Play goes to the next that is kept, at the phase it was bound for.
        target, seconds = story_step(cursor, phases)
        t = cursors[min(bisect_left(cursors, target), len(cursors) - 1)].t
        stepping = {
            "play": bisect_left(cursors, Cursor(t, target.phase)),
            "seconds": round(seconds, 2),
            "rests": cursor.phase is Phase.COMBINE,
            "next": _next_words(display, cursor, cursor.by_phases(1, phases)),
            "chapter": 0,
        }
        moments.append(_linked(drawn.at(cursor), places) | stepping)
        progress(len(moments) / len(cursors))
    data = {
        "moments": moments,
        "chapters": [drawn.chapter("")],
        "start": len(moments) - 1 if in_cell else 0,
        "note": _note_on_rounds(display, len(rounds)),
        "words": _words(),
    }
    return _fragment(data, pieces, _still(display), sentences(*drawings.caption(display)))


def _rounds_that_fit(drawn: Moments, last: int, in_cell: bool) -> list[int]:
    """As many as keep the page small, and a notebook quick."""
    display = drawn.display
    slow_to_shade = display.document.settings.tree_depth in (None, FULL_DEPTH) and not display.view.scores
    if not in_cell:
        most = _MOST_ROUNDS
    elif slow_to_shade:
        most = _MOST_SLOW_IN_A_CELL
    else:
        most = _MOST_IN_A_CELL
    # Round 1 brings what all rounds share. The last has the most regions, so no other adds more than it does.
    drawn.bytes_added_by(min(last, 1))
    affordable = _BYTES // drawn.bytes_added_by(last)
    return drawings.sheet_rounds(last, min(max(affordable, _LEAST_ROUNDS), most))


def _note_on_rounds(display: Display, shown: int) -> str:
    last = display.cursor.t
    if not last:
        return why_stopped(display.run)
    if shown < last:
        return _(
            "To keep this page small, it shows {shown} of the {count:,} rounds.", shown=shown, count=last
        )
    return ""


def _still(display: Display) -> Drawing:
    """The picture that the page shows where scripts are off."""
    large = replace(display, theme=replace(display.theme, scale=TYPE_SCALE))
    return Drawing(
        drawings.canvas, large, _STILL, AREA * (2 if display.pinned or display.shows_effects else 1)
    )


def lecture_player(scenes: Sequence[Scene], theme: Theme, progress: Progress) -> str:
    """The same player, with a chapter for each scene and a moment for each click."""
    pieces, chapters, stills = Pieces(), [], list[Drawing]()
    moments: list[dict[str, Any]] = []
    for index, (scene, display, stops) in enumerate(slides.trained(scenes, theme)):
        slides.require_few_stops(scene, stops)
        drawn = Moments(display, pieces, scene.project.chart)
        places = {stop: len(moments) + count for count, stop in enumerate(stops)}
        chapters.append(drawn.chapter(f"{index + 1}. {scene.title}"))
        stills = stills or [slides.slide_drawing(scenes, index, display, _STILL)]
        for count, (stop, following) in enumerate(zip(stops, [*stops[1:], None], strict=True), start=1):
            pace = {"play": len(moments) + 1, "seconds": _LECTURE_SECONDS, "rests": True, "chapter": index}
            moments.append(
                _linked(drawn.at(stop), places) | pace | {"next": _next_words(display, stop, following)}
            )
            progress((index + count / len(stops)) / len(scenes))
    words = _words() | {
        "next": _("Next step"),
        "previous": _("Previous step"),
        "keys": _("Arrow keys: step · Space: play"),
    }
    data = {"moments": moments, "chapters": chapters, "start": 0, "note": "", "words": words}
    return _fragment(data, pieces, stills[0], scenes[0].title)


def player_page(fragment: str, title: str, background: str) -> str:
    """A whole HTML file around one player."""
    page = Template((_FILES / "page.html").read_text("utf-8"))
    return page.substitute(
        language=current_language(), title=escape(title), player=fragment, background=background
    )


def _linked(moment: dict[str, Any], places: dict[Cursor, int]) -> dict[str, Any]:
    return moment | {"links": [[*box, places[to]] for *box, to in moment["links"] if to in places]}


def _next_words(display: Display, cursor: Cursor, following: Cursor | None) -> str:
    if following is None:
        return _("Next scene")
    if following.t == cursor.t or following.phase is not Phase.COMBINE:
        return _("Next: {phase}", phase=phase_name(display.run, following.phase))
    return _("Next: {phase}", phase=_("Round {t}", t=following.t))


def _fragment(data: dict[str, Any], pieces: Pieces, still: Drawing, description: str) -> str:
    theme = still.display.theme
    text = json.dumps(data | {"pieces": list(pieces.numbers)}, separators=(",", ":"))
    colours = (
        f"--{name}:{getattr(theme, name)}" for name in ("window", "panel", "line", "ink", "muted", "learner")
    )
    return Template((_FILES / "player.html").read_text("utf-8")).substitute(
        language=current_language(),
        colours=";".join(colours),
        data=b64encode(zlib.compress(text.encode())).decode(),
        still=b64encode(devices.png(still)).decode(),
        description=escape(description),
        style=(_FILES / "player.css").read_text("utf-8"),
        script=(_FILES / "player.js").read_text("utf-8"),
    )


def _words() -> dict[str, str]:
    return {
        "play": _("Play"),
        "pause": _("Pause"),
        "next": _("Next phase"),
        "previous": _("Previous phase"),
        "forward": _("Next round"),
        "back": _("Previous round"),
        "timeline": _("Error by round"),
        "chapters": _("Scenes"),
        "keys": _("Arrow keys: rounds · with Shift: phases · Space: play"),
    }
