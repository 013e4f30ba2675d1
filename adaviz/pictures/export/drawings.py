"""What an exported picture is made of: the screen's own painters, with a caption and a legend."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.core.presets import fresh_points
from adaviz.core.run import Run
from adaviz.core.training import train
from adaviz.core.view import Project
from adaviz.explain.account import explain_phase, phase_name, purpose
from adaviz.explain.rules import error_text, errors_text, headline
from adaviz.language import _, ngettext
from adaviz.pictures.canvas import legend
from adaviz.pictures.canvas.labels import corner_captions
from adaviz.pictures.canvas.painting import canvas_plot, paint_canvas
from adaviz.pictures.charts import pages
from adaviz.pictures.charts.figures import Chart
from adaviz.pictures.drawing.plot import Y_GUTTER
from adaviz.pictures.drawing.primitives import CENTRE, SMOOTH
from adaviz.pictures.drawing.text import Writer
from adaviz.pictures.scene import Scene

MOST_TILES = 12
TYPE_SCALE = 1.2  # a slide is read from further away than a window
AREA, _LEAST_WIDTH, _LEAST_HEIGHT = 800 * 500, 440, 300  # in the painters' own pixels
_TILE_AREA = 400 * 280


class Size(NamedTuple):
    width: int
    height: int


Compose = Callable[[QPainter, QRectF, Scene], object]


class Drawing(NamedTuple):
    compose: Compose
    scene: Scene
    size: Size
    area: float = AREA
    zoom: float | None = None  # given, it is a part of something else, and has no margin

    def paint(self, painter: QPainter) -> None:
        """Laid out at one size and magnified, so that type, lines and markers keep their proportions."""
        (width, height), theme = self.size, self.scene.theme
        zoom = self.zoom or min(
            sqrt(width * height / self.area), width / _LEAST_WIDTH, height / _LEAST_HEIGHT
        )
        painter.save()
        painter.fillRect(0, 0, width, height, QColor(theme.panel))
        painter.scale(zoom, zoom)
        painter.setRenderHint(SMOOTH)
        margin = 0 if self.zoom else 0.6 * theme.em
        page = QRectF(0, 0, width / zoom, height / zoom)
        try:
            self.compose(painter, page.adjusted(margin, margin, -margin, -margin), self.scene)
        finally:
            painter.restore()


def scene_of(project: Project, train: Callable[..., Run] = train) -> Scene:
    """Trains, as the window would."""
    pinned, fresh = project.document.pinned_document(), fresh_points(project.document)
    scene = Scene(
        Frame(train(project.document, fresh=fresh), 0),
        project.view,
        project.layers,
        selection=np.array(project.selection, dtype=np.intp),
        pinned=Frame(train(pinned, fresh=fresh), 0) if pinned else None,
    )
    return at(scene, project.cursor)


def at(scene: Scene, cursor: Cursor) -> Scene:
    def frame(run: Run) -> Frame:
        return Frame(run, *cursor.within(run))

    return replace(scene, frame=frame(scene.run), pinned=scene.pinned and frame(scene.pinned.run))


def canvas(painter: QPainter, rect: QRectF, scene: Scene) -> None:
    em, writer = scene.theme.em, Writer(painter, scene.theme)
    for side, box in sides(scene, _above_legend(painter, rect, scene)):
        line = QRectF(box.left() + Y_GUTTER * em, box.top(), box.width() - Y_GUTTER * em, 1.5 * em)
        for index, text in enumerate(caption(side)):
            size, bold = (0.95, False) if index else (1.1, True)
            size = writer.fitting(text, line.width(), size, bold)
            ink = scene.theme.muted if index else None
            writer.line(line.translated(0, index * line.height()), text, ink, size=size, bold=bold)
        paint_canvas(painter, box.adjusted(0, 3.3 * em, 0, 0), side, tagged=False)


def numbered_canvas(rows: Sequence[int], painter: QPainter, rect: QRectF, scene: Scene) -> None:
    """For a handout, whose tables name these rows by number."""
    paint_canvas(painter, _above_legend(painter, rect, scene), scene, tagged=False, numbered=rows)


def contact_sheet(painter: QPainter, rect: QRectF, scene: Scene) -> None:
    """Rounds up to the scene's own, in whichever grid gives the largest pictures."""
    rect, em, across = _above_legend(painter, rect, scene), scene.theme.em, 2 if scene.pinned else 1
    rounds = sheet_rounds(scene.cursor.t, MOST_TILES // across)
    if not scene.view.scores:  # there each round has its own axis
        foot = rect.adjusted(0, rect.height() - 1.4 * em, 0, 0)
        Writer(painter, scene.theme).line(foot, _axes_caption(scene, rect), align=CENTRE, size=0.85)
        rect.setBottom(foot.top())

    def tile(columns: int) -> tuple[float, float]:
        return rect.width() / columns, rect.height() / ceil(len(rounds) / columns)

    columns = max(range(1, len(rounds) + 1), key=lambda n: min(tile(n)[0] / (1.2 * across), tile(n)[1]))
    width, height = tile(columns)
    zoom = min(sqrt(width * height / across / _TILE_AREA), 1.0)
    plain = replace(scene, layers=replace(scene.layers, strips="off"))
    for index, t in enumerate(rounds):
        painter.save()
        painter.translate(rect.topLeft() + QPointF(index % columns * width, index // columns * height))
        painter.scale(zoom, zoom)
        for side, box in sides(at(plain, Cursor(t)), QRectF(0, 0, width / zoom - em / 2, height / zoom)):
            title = QRectF(box.left() + Y_GUTTER * em, 0, box.width() - Y_GUTTER * em, 1.9 * em)
            Writer(painter, scene.theme).line(title, _tile_title(side.frame), size=1.15, bold=True)
            paint_canvas(
                painter,
                box.adjusted(0, title.height(), 0, -em / 3),
                side,
                tagged=False,
                captioned=scene.view.scores,
                numbered=(),
            )
        painter.restore()


def chart(page: pages.Page, painter: QPainter, rect: QRectF, scene: Scene) -> None:
    """Raises ValueError if there is nothing to show."""
    arranged = pages.arrange(page, scene, rect)
    if isinstance(arranged, str):
        raise ValueError(arranged)
    for index, (figure, box) in enumerate(arranged):
        if isinstance(figure, Chart):
            marks = tuple(mark for mark in figure.marks if not mark.hollow)  # hollow ones are for dragging
            arranged[index] = replace(figure, fade=Chart.fade, marks=marks), box
    pages.paint_page(painter, rect, arranged, scene.theme, QObject())


def sheet_rounds(last: int, count: int) -> list[int]:
    """Every round if they fit; otherwise closest together at the start, where most changes."""
    if last <= count:
        return list(range(1, last + 1)) or [0]
    rounds = [1]
    for left in range(count - 1, 0, -1):
        rounds.append(max(round(rounds[-1] * (last / rounds[-1]) ** (1 / left)), rounds[-1] + 1))
    return rounds


def sides(scene: Scene, rect: QRectF) -> list[tuple[Scene, QRectF]]:
    if not scene.pinned:
        return [(scene, rect)]
    half = rect.adjusted(0, 0, -(rect.width() + scene.theme.em) / 2, 0)
    return [(scene.pinned_side(), half), (scene, half.translated(rect.width() - half.width(), 0))]


def _above_legend(painter: QPainter, rect: QRectF, scene: Scene) -> QRectF:
    """Paints the legend at the foot of `rect`, and returns what is left."""
    room, theme = rect.adjusted(Y_GUTTER * scene.theme.em, 0, 0, 0), scene.theme

    def needed(sized: Scene) -> float:
        return legend.height(sized, room, only_on=True)

    # Slightly smaller type is better than a second row for one entry.
    sizes = [replace(scene, theme=replace(theme, scale=theme.scale * share)) for share in (1, 0.92, 0.84)]
    fitted = min(sizes, key=lambda sized: round(needed(sized) / sized.theme.em))
    height = needed(fitted)
    legend.paint_legend(painter, room.translated(0, room.height() - height), fitted, only_on=True)
    return rect.adjusted(0, 0, 0, -height)


def caption(scene: Scene) -> tuple[str, str]:
    """The bold line is about the picture's subject."""
    frame = scene.frame
    work, line = explain_phase(frame, frame.phase, scene.doubled_alpha), headline(frame, scene.doubled_alpha)
    if frame.round is None:
        return line, work.values[-1]
    if frame.phase is Phase.COMBINE:
        title = ngettext("The ensemble after {count} round", "The ensemble after {count} rounds", frame.t)
        return title if scene.pinned else f"{title} · {errors_text(frame.run, frame.round)}", line
    result = work.values[0] if frame.phase is Phase.REWEIGHT else purpose(frame.run, frame.phase)
    return line, _("{phase}: {result}", phase=phase_name(frame.run, frame.phase), result=result)


def _axes_caption(scene: Scene, rect: QRectF) -> str:
    fullest = max((side for side, _box in sides(scene, rect)), key=lambda side: side.is_slice)
    across, up, *sliced = (text for text, _box in corner_captions(fullest, canvas_plot(fullest, rect)))
    names = [_("Across: {name}", name=across), *([_("Up: {name}", name=up)] if up else [])]
    return "  ·  ".join([*names, *sliced])


def _tile_title(frame: Frame) -> str:
    if frame.round is None:
        return _("Round {t}", t=0)
    return _("Round {t} · error {error}", t=frame.t, error=error_text(frame.run, frame.round.train_error))
