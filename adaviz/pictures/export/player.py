"""A run as one piece of HTML that steps, plays and scrubs. Every moment is drawn here; the script only shows them."""

import json
import zlib
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from html import escape
from string import Template
from typing import Any

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.algorithms.base import FULL_DEPTH
from adaviz.core.frame import Cursor, Phase
from adaviz.explain.account import phase_name
from adaviz.explain.playback import story_step
from adaviz.explain.remarks import ending
from adaviz.language import _, current_language
from adaviz.locate import RESOURCES
from adaviz.pictures import phases
from adaviz.pictures.canvas import legend
from adaviz.pictures.canvas.painting import paint_canvas
from adaviz.pictures.charts import pages, progress
from adaviz.pictures.charts.figures import Chart
from adaviz.pictures.charts.plotting import annotate
from adaviz.pictures.drawing.plot import Y_GUTTER
from adaviz.pictures.drawing.recorder import Pieces, Recorder, image_tag
from adaviz.pictures.export import devices, drawings
from adaviz.pictures.export.drawings import Drawing, Size
from adaviz.pictures.scene import Scene
from adaviz.pictures.theme import colour

_LEAST_ROUNDS, _MOST_ROUNDS = 6, 200
_MOST_IN_A_CELL, _MOST_SLOW_IN_A_CELL = 50, 10  # a notebook's user is waiting
_BYTES = 560_000  # of compressed moments: under 1 MB as text, with the still picture
_MOST_VECTOR_POINTS = 3_000  # beyond them a browser steps sooner through pixels

# In the painters' pixels. The canvas is small enough that its type can be read on a phone.
_CANVAS, _CARD, _TIMELINE = Size(490, 440), Size(330, 360), Size(330, 100)
_STILL = Size(880, 550)
_FILES = RESOURCES / "player"


def player_steps(scene: Scene, in_cell: bool = False) -> Generator[float, None, str]:
    """From round 0 to the scene's own round, as a fragment that can share a page with others.

    In a notebook's cell it opens on the result, and elsewhere at the start.
    """
    last, moments = scene.cursor.t, _Moments(scene)
    slow = scene.document.settings.tree_depth in (None, FULL_DEPTH) and not scene.view.scores  # to shade
    most = _MOST_ROUNDS if not in_cell else _MOST_SLOW_IN_A_CELL if slow else _MOST_IN_A_CELL
    rounds = drawings.sheet_rounds(last, min(moments.affordable_rounds(), most))
    for index, t in enumerate(rounds, start=1):
        moments.add_round(t)
        yield index / len(rounds)
    note = ending(scene.run).text if not last else ""
    if len(rounds) < last:
        note = _(
            "To keep this page small, it shows {shown} of the {count:,} rounds.",
            shown=len(rounds),
            count=last,
        )
    data = moments.data() | {"start": -1 if in_cell else 0, "note": note, "words": _words()}
    still = Drawing(
        drawings.canvas,
        replace(scene, theme=replace(scene.theme, scale=drawings.TYPE_SCALE)),
        _STILL,
        drawings.AREA * (2 if scene.pinned else 1),
    )
    theme = scene.theme
    colours = {name: getattr(theme, name) for name in ("window", "panel", "line", "ink", "muted", "learner")}
    return Template((_FILES / "player.html").read_text("utf-8")).substitute(
        language=current_language(),
        colours=";".join(f"--{name}:{value}" for name, value in colours.items()),
        data=b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode(),
        still=b64encode(devices.png(still)).decode(),
        description=escape(" ".join(drawings.caption(scene))),
        style=(_FILES / "player.css").read_text("utf-8"),
        script=(_FILES / "player.js").read_text("utf-8"),
    )


def player_page(fragment: str, title: str, background: str) -> str:
    page = Template((_FILES / "page.html").read_text("utf-8"))
    return page.substitute(
        language=current_language(), title=escape(title), player=fragment, background=background
    )


class _Moments:
    """Each is the pieces of the canvas, the card and the timeline's cursor, with what the controls need."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._pieces = replace(scene, spot=None), Pieces()
        self._drawn: dict[Cursor, dict[str, Any]] = {}
        self._legends: dict[tuple[str, ...], list[int]] = {}
        sides = 2 if scene.pinned else 1
        self._canvas = QRectF(0, 0, _CANVAS.width * (1 + 0.6 * (sides - 1)), _CANVAS.height)
        self._legend = self._canvas.adjusted(Y_GUTTER * scene.theme.em, 0, 0, 0)
        self._legend.setTop(self._canvas.bottom() - legend.height(scene, self._legend, only_on=True))
        [chart] = progress.errors(scene)
        assert isinstance(chart, Chart)
        self._chart, self._plot = chart, chart.plot(QRectF(0, 0, *_TIMELINE), scene.theme)
        self._add(Cursor())

    def affordable_rounds(self) -> int:
        """Judged by the last round, which has the most regions, once the first has drawn what all share."""
        self.add_round(min(self._scene.cursor.t, 1))
        before = len(self._pieces.numbers)
        self.add_round(self._scene.cursor.t)
        cost = len(zlib.compress(json.dumps(list(self._pieces.numbers)[before:]).encode()))
        return max(_BYTES // cost, _LEAST_ROUNDS)

    def add_round(self, t: int) -> None:
        for phase in self._scene.phases if t else ():
            if Cursor(t, phase) not in self._drawn:
                self._add(Cursor(t, phase))

    def data(self) -> dict[str, Any]:
        scene, cursors, moments = self._scene, sorted(self._drawn), []
        for cursor in cursors:
            target, seconds = story_step(cursor, scene.phases)
            # Where rounds are left out, Play goes to the next that is kept, at the phase it was bound for.
            t = cursors[min(bisect_left(cursors, target), len(cursors) - 1)].t
            following = phase_name(scene.run, cursor.by_phases(1, scene.phases).phase)
            moment = self._drawn[cursor]
            moments.append(
                moment
                | {
                    "play": bisect_left(cursors, Cursor(t, target.phase)),
                    "seconds": round(seconds, 2),
                    "next": _("Next: {phase}", phase=following),
                    "links": [[*box, bisect_left(cursors, to)] for *box, to in moment["links"]],
                }
            )
        bare = replace(self._chart, now=None, whole_x=True, fade=0.0)
        timeline = Drawing(partial(_paint_chart, bare), scene, _TIMELINE, zoom=1)
        return {
            "pieces": list(self._pieces.numbers),
            "moments": moments,
            "sizes": {"canvas": self._canvas.size().toTuple(), "card": _CARD, "cursor": _TIMELINE},
            "timeline": b64encode(devices.svg(timeline)).decode(),
        }

    def _add(self, cursor: Cursor) -> None:
        scene, card = drawings.at(self._scene, cursor), QRectF(0, 0, *_CARD)
        scene = (
            scene if cursor.t else replace(scene, preview=bool(scene.run.rounds) and not scene.view.scores)
        )
        # The canvas does not change from Measure to Vote.
        measured = self._drawn.get(Cursor(cursor.t, Phase.MEASURE)) if cursor.phase is Phase.VOTE else None
        boxes: dict[Phase | None, QRectF] = {}
        now = progress.position(cursor)
        marker = replace(self._chart, now=now, fade=Chart.fade if cursor.t else 1.0)
        name = phase_name(scene.run, cursor.phase)
        self._drawn[cursor] = {
            "round": cursor.t,
            "rests": cursor.phase is Phase.COMBINE,
            "name": _("Round {t}", t=cursor.t) + (f" · {name}" if cursor.t else ""),
            "x": round(self._plot.point(now, 0).x() / _TIMELINE.width, 5),
            "canvas": measured["canvas"] if measured else self._canvas_of(scene),
            "card": self._record(
                lambda painter: boxes.update(phases.paint_phases(painter, card, scene).boxes)
            ),
            "cursor": self._record(lambda painter: annotate(painter, marker, self._plot, scene.theme)),
            "links": [
                (round(box.top()), round(box.bottom()), Cursor(max(scene.frame.t, 1), phase))
                for phase, box in boxes.items()
                if phase is not None and scene.run.rounds
            ],
        }

    def _canvas_of(self, scene: Scene) -> list[int]:
        rect = self._canvas.adjusted(0, 0, 0, -self._legend.height())
        key = tuple(entry.text for entry in legend.entries(scene))
        if key not in self._legends:
            self._legends[key] = self._record(
                lambda painter: legend.paint_legend(painter, self._legend, scene, True)
            )
        if len(scene.dataset) <= _MOST_VECTOR_POINTS:
            return self._record(lambda painter: _paint_canvases(painter, rect, scene)) + self._legends[key]
        size = Size(round(1.5 * rect.width()), round(1.5 * rect.height()))
        pixels = devices.image(Drawing(_paint_canvases, scene, size, zoom=1.5))
        return [self._pieces.number(image_tag(rect, pixels, "jpeg")), *self._legends[key]]

    def _record(self, paint: Callable[[QPainter], object]) -> list[int]:
        return Recorder.record(self._pieces, paint)


def _paint_canvases(painter: QPainter, rect: QRectF, scene: Scene) -> None:
    painter.fillRect(rect, colour(scene.theme.window))
    for side, box in drawings.sides(scene, rect):
        paint_canvas(painter, box, side)


def _paint_chart(chart: Chart, painter: QPainter, rect: QRectF, scene: Scene) -> None:
    pages.paint_page(painter, rect, [(chart, rect)], scene.theme, QObject())


def _words() -> dict[str, str]:
    return {
        "play": _("Play"),
        "pause": _("Pause"),
        "next": _("Next phase"),
        "previous": _("Previous phase"),
        "forward": _("Next round"),
        "back": _("Previous round"),
        "timeline": _("Error by round"),
        "keys": _("Arrow keys: rounds · with Shift: phases · Space: play"),
    }
