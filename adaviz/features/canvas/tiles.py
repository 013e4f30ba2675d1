"""The ensemble as a sum: α₁h₁ + α₂h₂ + …, a tile for each learner."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QEasingCurve, QEvent, QPoint, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from adaviz.core.arrays import Array, Floats
from adaviz.core.dataset import Dataset
from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.core.interval import Interval
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.scores_view import first_split
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot, draw_border, whole_pixels
from adaviz.drawing.primitives import CENTRE, DOTTED, RIGHT, SMOOTH, draw_box, pen
from adaviz.drawing.text import Writer, text_width
from adaviz.drawing.theme import colour
from adaviz.explain.names import axis_name, feature_name, short_name
from adaviz.explain.numbers import short
from adaviz.explain.rules import shown_alpha
from adaviz.explain.shortening import FEWEST_LETTERS
from adaviz.features.canvas import residuals
from adaviz.features.canvas.learners import stump_line
from adaviz.features.canvas.regions import SHADES, palette, shade_learner
from adaviz.features.canvas.regression import draw_steps, fill_steps
from adaviz.features.canvas.widget import Canvas
from adaviz.language import _, labelled, ngettext
from adaviz.workspace.controls.views import PictureView
from adaviz.workspace.controls.widgets import plain_tip
from adaviz.workspace.workspace import Workspace

HEIGHT = 2.8  # ems
_LEAD, _FACTOR, _PICTURE = 2.9, 4.7, 3.2  # widths in ems: of "F =", of "+ 0.42 ×" and of a tile
_NAMED_PICTURE = 6.1  # of a tile that names its column
_NAME_SHARE = 0.6  # of its height
_CELLS = 24  # rows whose answers it shows
_SHARE_ROWS = 1000  # enough to find how often a learner gives each answer

_LEAST_SECONDS, _MOST_SECONDS = 0.15, 0.9
_LARGEST = 4.0  # times the size of a tile, at the start of a slow flight


def arrange(display: Display, rect: QRectF, shift: int = 0) -> dict[int, QRectF]:
    """The tiles of the latest rounds that fit, by round. A negative `shift` turns back that many pages."""
    em, rect = display.theme.em, rect.adjusted(_name_width(display), 0, 0, 0)
    latest = min(max(display.frame.t, 1), len(display.run.rounds))
    width = _NAMED_PICTURE if display.view.scores else _PICTURE
    per_page = max(int((rect.width() / em - _LEAD - 2) // (_FACTOR + width)), 1)
    first = max(latest - per_page + min(shift, 0) * per_page, 0) + 1
    last = min(first + per_page - 1, latest)
    step = (rect.width() - (_LEAD + 2) * em) / per_page
    tiles = {}
    for slot, t in enumerate(range(first, last + 1), start=1):
        left = rect.left() + (_LEAD + 1 - width) * em + step * slot
        tiles[t] = QRectF(left, rect.top() + 2, width * em, rect.height() - 4)
    return tiles


def paint_tiles(painter: QPainter, rect: QRectF, display: Display, shift: int = 0, awaited: int = 0) -> None:
    """The sum, term by term. `awaited` is the round whose tile is still flying in from the canvas."""
    tiles = arrange(display, rect, shift)
    if not tiles:
        return
    theme, frame, em = display.theme, display.frame, display.theme.em
    writer = Writer(painter, theme)
    painter.setRenderHint(SMOOTH)

    if display.pinned:
        box = QRectF(rect.left(), rect.top(), _name_width(display), rect.height())
        writer.line(box, _model_name(display), align=RIGHT, bold=True)
        rect = rect.adjusted(box.width(), 0, 0, 0)
    lead = QRectF(rect.left(), rect.top(), (_LEAD - 0.2) * em, rect.height())
    name = _sum_name(display)
    writer.line(lead, name, align=RIGHT, size=writer.fitting(name, lead.width(), bold=True), bold=True)
    if min(tiles) > 1:
        writer.line(lead.translated(1.1 * em, 0), "…", align=RIGHT)
    if max(tiles) < frame.t:
        writer.line(rect, "…", theme.muted, RIGHT)

    up = tile_scale(display)
    for t, place in tiles.items():
        tile = whole_pixels(place)
        box = QRectF(tile.left() - (_FACTOR + 0.1) * em, tile.top(), (_FACTOR - 0.15) * em, tile.height())
        if t == 1:  # there is no "…" before it
            box.setLeft(lead.right())
        ink = theme.learner if t == frame.t else theme.ink
        writer.line(box, _coefficient(display, t), ink, RIGHT, size=0.88)
        if t > frame.combined or t == awaited:
            _draw_empty_place(painter, display, tile)
        else:
            _draw_framed_tile(painter, display, Plot(tile, display.view.x, up), t)

    if frame.t <= 1:
        rest = QRectF(QPointF(tiles[1].right() + em, rect.top()), rect.bottomRight())
        writer.line(rest, _("Each round adds its rule to the ensemble here"), theme.muted, size=0.92)


def _model_name(display: Display) -> str:
    """In a comparison, whose sum this is."""
    if display.pinned is None:
        return ""
    return labelled(short_name(display.document, display.pinned.run.document), "")


def _name_width(display: Display) -> float:
    return min(text_width(display.theme, _model_name(display), bold=True), 16 * display.theme.em)


def _sum_name(display: Display) -> str:
    if not display.run.algorithm.additive:
        return _("med.")
    if shown_alpha(display.run, 1, display.doubled_alpha) == 2:
        return "2F ="
    return "F ="


def _coefficient(display: Display, t: int) -> str:
    """What stands before round t's tile, such as "+ 0.42 ×". Its α is left out until the Vote phase."""
    run, algorithm = display.run, display.run.algorithm
    alpha = shown_alpha(run, run.rounds[t - 1].alpha, display.doubled_alpha)
    voted = t < display.frame.t or display.frame.reached(Phase.VOTE)

    sign = ""
    if t == 1 and algorithm.baseline.any():
        sign = "F₀ +"
    elif voted and alpha < 0:
        sign = "−"
    elif t > 1 and algorithm.additive:
        sign = "+"

    factor = ""
    if voted and algorithm.earned_votes:
        decimals = 2 if abs(alpha) < 10 else 1
        factor = f"{abs(alpha):.{decimals}f} ×"
    elif voted and alpha != 1:
        factor = f"{short(alpha, 2)} ×"
    return f"{sign} {factor}".strip()


def _term(display: Display, t: int) -> tuple[str, object]:
    """What decides the picture of round t's term. An edit often leaves a stump as it was."""
    learner = display.run.rounds[t - 1].learner
    if isinstance(learner, Stump) and not display.view.scores:
        return _coefficient(display, t), learner
    return _coefficient(display, t), display.run


def _draw_empty_place(painter: QPainter, display: Display, tile: QRectF) -> None:
    """For a learner that has not joined the sum yet."""
    theme = display.theme
    ink = theme.learner if display.frame.t else theme.muted
    draw_box(painter, tile, colour(theme.panel, 0), pen(ink, 1, 0.8, DOTTED), radius=3)


def _draw_framed_tile(painter: QPainter, display: Display, plot: Plot, t: int) -> None:
    theme, tile = display.theme, plot.rect
    draw_tile(painter, display, plot, t)
    if t == (display.alone or display.frame.t):
        draw_box(painter, tile, colour(theme.panel, 0), pen(theme.learner, 2), radius=2)
    elif display.dataset.is_regression or display.view.scores:
        draw_border(painter, tile, theme)


def _heights(display: Display, t: int) -> Floats:
    return display.run.rounds[t - 1].learner.predict(display.plane.grid(display.view, 48, 1))


def tile_scale(display: Display) -> Interval:
    """The vertical axis of every tile of the run, so that a small correction looks small."""
    if display.view.scores or not display.dataset.is_regression:
        return display.view.y
    if display.plane.exact:
        heights = display.plane.leaves(len(display.run.rounds))[:, 4]
    else:  # too many leaves to list, but trees so deep repeat what they are fitted to
        heights = display.dataset.targets - display.run.algorithm.baseline
    if display.run.algorithm.fits_residuals:
        heights = np.append(heights, 0)
    return Interval.covering(heights, 0)


def draw_tile(painter: QPainter, display: Display, plot: Plot, t: int) -> None:
    """A small picture of round t's learner."""
    learner = display.run.rounds[t - 1].learner
    if display.view.scores:
        _draw_named_tile(painter, display, plot.rect, learner)
    elif display.dataset.is_regression:
        painter.fillRect(plot.rect, colour(display.theme.panel))
        inner = plot._replace(rect=plot.rect.adjusted(2, 4, -2, -4))
        ys = inner.ys(_heights(display, t))
        if display.run.algorithm.fits_residuals:
            fill_steps(painter, display, inner, inner.ys(np.zeros(len(ys))), ys)
        draw_steps(painter, inner, ys, pen(display.theme.ink, 1.2))
    else:
        shade_learner(painter, display, plot, learner, 0.8)


def tile_name(display: Display, learner: Learner) -> str:
    """The learner's column, or how many it has."""
    dataset, split = display.dataset, first_split(learner)
    if split is None:
        return _("all columns") if display.document.settings.tree_depth is None else _("no split")
    if isinstance(learner, Stump):
        return feature_name(dataset, split[0])
    columns = {axis_name(dataset, feature) for feature in learner.feature_shares() or ()}
    if len(columns) > 1:
        return ngettext("{count} column", "{count} columns", len(columns))
    return axis_name(dataset, split[0])


@lru_cache(maxsize=1)
def _spaced_points(dataset: Dataset) -> Callable[[int], Floats]:
    """For a feature, rows from its least value to its greatest. Even by rank, so a skewed column shows too."""

    @cache
    def along(feature: int) -> Floats:
        values = dataset.points[:, feature]
        rows = np.append(
            np.arange(0, len(values), 1 + len(values) // 200), [values.argmin(), values.argmax()]
        )
        rows = rows[values[rows].argsort(kind="stable")]
        points: Floats = dataset.points[rows[np.linspace(0, len(rows) - 1, _CELLS).astype(np.intp)]]
        return points

    return along


def tile_answers(display: Display, learner: Learner) -> Array:
    """Its answers along its one feature. With more features, each answer gets its share of the rows."""
    split, points = first_split(learner), display.dataset.points
    if split and len(learner.feature_shares() or ()) <= 1:
        answers = learner.predict(_spaced_points(display.dataset)(split[0]))
    else:
        split, answers = None, learner.predict(points[:: 1 + len(points) // _SHARE_ROWS])
    if display.dataset.classes:
        answers = display.run.algorithm.output_classes(answers)
    if split:
        return answers
    return np.sort(answers)[np.linspace(0, len(answers) - 1, _CELLS).astype(np.intp)]


def _draw_named_tile(painter: QPainter, display: Display, rect: QRectF, learner: Learner) -> None:
    """The name of the learner's column, over its `tile_answers`."""
    theme, writer = display.theme, Writer(painter, display.theme)
    band = rect.adjusted(0, round(_NAME_SHARE * rect.height()), 0, 0)
    line = rect.adjusted(3, 1, -3, -band.height())
    name, answers = tile_name(display, learner), tile_answers(display, learner)
    origin = display.dataset.origin
    word = (
        isinstance(learner, Stump) and learner.feature is not None and origin and origin.word(learner.feature)
    )
    if word and writer.width(theme.names.within(name, FEWEST_LETTERS), 0.76) > line.width():
        name = word[0]  # there is no room for the category too
    painter.fillRect(rect, colour(theme.panel))
    writer.line(line, name, align=CENTRE, size=max(writer.fitting(name, line.width(), 0.88), 0.76))
    if display.dataset.is_regression:
        plot = Plot(band.adjusted(3, 0, -3, -3), display.view.x, Interval.covering(answers, 0))
        draw_steps(painter, plot, plot.ys(answers), pen(theme.ink, 1.2))
        return
    shades = palette(theme, len(display.dataset.classes))[:, SHADES - 1]
    for cell in np.flatnonzero(np.diff(answers, prepend=-1)).tolist():  # where the answer changes
        left = round(cell / _CELLS * band.width())
        painter.fillRect(band.adjusted(left, 0, 0, 0), QColor(int(shades[int(answers[cell])])))


class Tiles(PictureView):
    """The row of tiles. Pointing at one shows its round on the canvas, and a click goes there."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("The ensemble as a sum"))
        self._shift, self._round = 0.0, 0
        self.awaited = 0  # the round whose learner is still flying here
        self.setFixedHeight(workspace.state.theme.px(HEIGHT))
        tip = _("Each learner times its vote α. Click to go to it; scroll for more.")
        self._tip = plain_tip(tip)

    def boxes(self) -> dict[int, QRectF]:
        return arrange(self.display, self.area, int(self._shift))

    def paint(self, painter: QPainter) -> None:
        paint_tiles(painter, self.area, self.display, int(self._shift), self.awaited)

    def refresh(self) -> None:
        if self._round != self.display.frame.t:
            self._round, self._shift = self.display.frame.t, 0.0
        display = self.display
        terms = [_term(display, t) for t in self.boxes()]
        kind = display.document.settings, display.dataset.classes, _sum_name(display), _model_name(display)
        view = display.view, tile_scale(display), display.anchor
        if self.is_new(terms, kind, display.frame.cursor, view, display.alone):
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        t = self._round_at(event.position())
        self.setToolTip("" if t else self._tip)  # over a tile, the canvas is the explanation
        self._show_alone(t)

    def leaveEvent(self, event: QEvent) -> None:
        self._show_alone(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if t := self._round_at(event.position()):
            self.workspace.step_to(Cursor(t))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.phase() == Qt.ScrollPhase.ScrollMomentum:  # or one flick would run through every page
            return
        before, shift = self.boxes().keys(), self._shift
        self._shift -= (event.angleDelta().y() + event.angleDelta().x()) / 120
        if int(shift) != int(self._shift) and self.boxes().keys() == before:  # past either end
            self._shift = shift
        self.update()

    def _show_alone(self, t: int | None) -> None:
        if t != self.workspace.state.alone:
            self.workspace.update(alone=t)

    def _round_at(self, position: QPointF) -> int | None:
        return next((t for t, box in self.boxes().items() if box.contains(position)), None)


class FlyingTile(QWidget):
    """A new learner's tile, moving from the canvas into the sum. It is a widget, so little else is repainted."""

    def __init__(self, parent: QWidget, canvas: Canvas, tiles: Tiles) -> None:
        super().__init__(parent)
        self._parent, self._canvas, self._tiles = parent, canvas, tiles
        self._animation = QVariantAnimation(self)
        self._animation.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._animation.valueChanged.connect(lambda box: self.setGeometry(box.toRect()))
        self._animation.finished.connect(self._stop)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        canvas.workspace.changed.connect(self._stop)
        canvas.workspace.stepped.connect(self._start)

    def paintEvent(self, event: QPaintEvent) -> None:
        display, box = self._canvas.display, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            up = tile_scale(display)
            draw_tile(painter, display, Plot(box, display.view.x, up), display.frame.t)
            painter.setRenderHint(SMOOTH)
            draw_box(painter, box, colour(display.theme.panel, 0), pen(display.theme.learner, 2), 2)

    def _start(self, frames: list[Frame], seconds: float) -> None:
        display, plot = self._canvas.display, self._canvas.plot
        past, tile = display.frame.round, self._tiles.boxes().get(display.frame.t)
        joining = display.frame.combined == display.frame.t == frames[0].combined + 1
        if not (joining and past and tile and self._tiles.isVisible()):
            return
        if residuals.shown(display) or display.shows_effects:
            return  # there the learner is seen to join the ensemble, and one motion is enough
        line = stump_line(display, plot, past.learner) if isinstance(past.learner, Stump) else None
        seconds = min(max(seconds, _LEAST_SECONDS), _MOST_SECONDS)
        # The quicker the rounds come, the smaller and nearer they start, so as not to hide the boundary.
        slowness = seconds / _MOST_SECONDS
        end = tile.translated(self._tiles.mapTo(self._parent, QPoint())).adjusted(-1, -1, 1, 1)
        start = QRectF(tile.topLeft(), tile.size() * (1 + (_LARGEST - 1) * slowness))
        origin = (line or plot.rect).center() + self._canvas.mapTo(self._parent, QPoint())
        reach = min(2 * slowness**2, 1.0)
        start.moveCenter(origin * reach + end.center() * (1 - reach))
        self._tiles.awaited = past.number
        self._animation.setStartValue(start)
        self._animation.setEndValue(end)
        self._animation.setDuration(round(1000 * seconds))
        self.setGeometry(start.toRect())
        self.raise_()
        self.show()
        self._animation.start()

    def _stop(self) -> None:
        if self._tiles.awaited:
            self._animation.stop()
            self.hide()
            self._tiles.awaited = 0
            self._tiles.update()
