"""The points: area for weight, hollow for held out, rings and crosses for mistakes."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from math import sqrt
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.arrays import Array, Bools, Floats, Indices
from adaviz.core.dataset import Dataset
from adaviz.core.frame import Frame, Phase
from adaviz.drawing.display import Display
from adaviz.drawing.markers import MarkerStyle, draw_markers
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import CENTRE, draw_box
from adaviz.drawing.text import Writer, kept_inside
from adaviz.drawing.theme import colour
from adaviz.explain.exact import MOST_POINTS, exact_round
from adaviz.explain.numbers import either

_COUNTED = 150  # points up to which a resample's counts are written out
_ROOMY = 200  # points, beyond which crosses get shorter arms
_CROWD = 600  # points, from which they would bury a line drawn under them
_LIGHT = 14  # pixels across: a marker that is one of the crowd
_OVER_CROWD = 0.65  # the line's opacity there
_MOST_PRINTED = 10  # weights, where there are too many points to print them all
_SAMPLE = 300  # points: enough to tell a crowded place from a clear one
_CORNERS = np.array([[1, -1], [1, 1], [-1, -1], [-1, 1]]) / sqrt(2)  # where a label may go, best first
_AROUND = np.array([[1, -1], [1, 0], [0, -1], [-1, -1], [-1, 0], [1, 1], [0, 1], [-1, 1]])


class Markers(NamedTuple):
    """Where each row is drawn and how large."""

    xs: Floats
    ys: Floats
    diameters: Floats
    shown: Bools

    @classmethod
    def of(cls, display: Display, plot: Plot) -> "Markers":
        dataset, rect = display.dataset, plot.rect.adjusted(-20, -20, 20, 20)
        across, up = display.places
        xs, ys = plot.xs(across), plot.ys(up)
        shown = (xs > rect.left()) & (xs < rect.right()) & (ys > rect.top()) & (ys < rect.bottom())
        if not display.layers.held_out:
            shown &= ~dataset.held_out
        return cls(xs, ys, _diameters(display, plot.rect), shown)

    def only(self, rows: Bools) -> "Markers":
        return self._replace(shown=self.shown & rows)

    def under(self, position: QPointF) -> int | None:
        """The row whose marker is at this position; of several, the nearest."""
        distances = np.hypot(self.xs - position.x(), self.ys - position.y())
        hits = np.flatnonzero((distances <= self.diameters * 0.55 + 1.5) & self.shown)
        return int(hits[distances[hits].argmin()]) if len(hits) else None

    def near(self, start: QPointF, end: QPointF, radius: float) -> Indices:
        """The rows within reach of a stroke, however fast it was made."""
        dx, dy = end.x() - start.x(), end.y() - start.y()
        xs, ys = self.xs - start.x(), self.ys - start.y()
        along = ((xs * dx + ys * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
        return np.flatnonzero((np.hypot(xs - along * dx, ys - along * dy) <= radius) & self.shown)

    def bounds(self) -> QRect:
        """Around all that are shown, with any rings."""
        xs, ys, reach = self.xs[self.shown], self.ys[self.shown], self.diameters.max(initial=0) + 10
        if not len(xs):
            return QRect()
        return QRectF(
            QPointF(xs.min() - reach, ys.min() - reach), QPointF(xs.max() + reach, ys.max() + reach)
        ).toAlignedRect()

    def inside(self, rect: QRectF) -> Indices:
        across = (self.xs >= rect.left()) & (self.xs <= rect.right())
        return np.flatnonzero(across & (self.ys >= rect.top()) & (self.ys <= rect.bottom()) & self.shown)

    def obstacles(self) -> Floats:
        """Rows of x, y, half width and half height, for a label to keep clear of."""
        xs, ys, sizes = (values[:: 1 + len(values) // _SAMPLE] for values in self[:3])
        return np.array([xs, ys, 0.6 * sizes, 0.6 * sizes])


def clearest(obstacles: Floats, places: Iterable[QRectF]) -> QRectF:
    """The first of the places that hide least."""
    xs, ys, across, up = obstacles
    tried = []
    for place in places:
        hidden = np.abs(xs - place.center().x()) < across + place.width() / 2
        hidden &= np.abs(ys - place.center().y()) < up + place.height() / 2
        tried.append((across @ hidden, place))
        if not tried[-1][0]:
            break
    return min(tried, key=itemgetter(0))[1]


def shown_frame(display: Display) -> Frame:
    """A learner shown alone is shown as it was fitted, with the weights and residuals of that moment."""
    if display.alone:
        return Frame(display.run, display.alone, Phase.FIT)
    return display.frame


def shown_weights(display: Display) -> Floats:
    """What each marker's area stands for; NaN for a row that has no weight."""
    count, frame = max(len(display.dataset.training_rows), 1), shown_frame(display)
    if display.tried_weights is not None:
        return display.tried_weights
    if not display.layers.weights:
        return np.where(display.dataset.held_out, np.nan, 1 / count)
    if display.run.algorithm.log_loss:
        return np.abs(frame.residuals) * (2.5 / count)
    return frame.weights


def _diameters(display: Display, rect: QRectF) -> Floats:
    """One scale for a whole run: it depends on how many points there are, never on their weights."""
    count = max(len(display.dataset.training_rows), 1)
    room = min(max(sqrt(rect.width() * rect.height()) / 560, 0.55), 1.7)
    even = min(max(38 * count**-0.28, 3.5), 22.0) * room  # the diameter of the weight 1/N
    floor = max(min(0.8 * even, 6.0 * sqrt(max(display.theme.scale, 1))), 0.4 * even)
    cap = min(3.3 * even, 40 + even)
    weights = shown_weights(display)
    diameters: Floats = np.minimum(np.maximum(np.sqrt(weights * (count * even**2)), floor), cap)
    diameters[np.isnan(weights)] = max(floor, 0.7 * even)
    return diameters


def glyph_classes(dataset: Dataset) -> Array:
    """The class whose marker each row has. In regression all are circles."""
    return np.ones(len(dataset), dtype=np.intp) if dataset.is_regression else dataset.targets


def resample(display: Display) -> Array | None:
    """How often this round drew each training row, for as long as that is on show."""
    frame = display.frame
    return display.run.drawn(frame.t) if frame.t and frame.phase < Phase.REWEIGHT else None


def row_styles(dataset: Dataset, drawn: Array | None) -> Array:
    styles = dataset.held_out.astype(np.int8) * np.int8(MarkerStyle.HOLLOW)
    if drawn is not None:
        styles[dataset.training_rows[drawn == 0]] = MarkerStyle.FADED
    return styles


def draw_line_and_points(
    painter: QPainter,
    display: Display,
    markers: Markers,
    draw_line: Callable[[], None],
    subject: Display,
    opacity: float,
) -> None:
    """The line lies under the points. A crowd would bury it, so there it is translucent and over the light ones."""
    line_opacity = opacity
    if np.count_nonzero(markers.shown) > _CROWD:
        light = markers.diameters <= _LIGHT
        draw_points(painter, display, markers.only(light), subject, opacity)
        markers = markers.only(~light)
        line_opacity *= _OVER_CROWD
    painter.setOpacity(line_opacity)
    draw_line()
    painter.setOpacity(1.0)
    draw_points(painter, display, markers, subject, opacity)


def draw_points(
    painter: QPainter,
    display: Display,
    markers: Markers,
    subject: Display | None = None,
    opacity: float = 1.0,
) -> None:
    """The markers, and at that opacity the mistakes of `subject`: rings for a learner, crosses for the ensemble."""
    rows, drawn = np.flatnonzero(markers.shown), resample(display)
    sizes, classes = markers.diameters[rows], glyph_classes(display.dataset)[rows]
    styles = row_styles(display.dataset, drawn)[rows]
    if subject is not None and display.layers.mistakes:
        # In one call, largest first: a mark then lies under its own marker, and over any that could hide it.
        style = MarkerStyle.CROSS if subject.learner is None else MarkerStyle.RING
        wrong = rows[subject.wrong[rows]]
        rows = np.append(rows, wrong)
        sizes = np.append(sizes, _mark_sizes(display, markers.diameters[wrong], style))
        classes = np.append(classes, np.zeros_like(wrong))
        styles = np.append(styles, np.full(len(wrong), style))
    draw_markers(painter, display.theme, markers.xs[rows], markers.ys[rows], sizes, classes, styles, opacity)
    if drawn is not None and len(drawn) <= _COUNTED:
        _draw_sample_counts(painter, display, markers, drawn)


def _mark_sizes(display: Display, diameters: Floats, style: MarkerStyle) -> Floats:
    """How large a ring or a cross is, to reach past markers of these diameters. The smallest have less to spare."""
    spare: Floats = np.minimum(diameters / 9, 1) * display.theme.scale
    if style is MarkerStyle.RING:
        return 1.2 * diameters + 5 * spare
    if style is MarkerStyle.SELECTED:
        return 1.2 * diameters + 11 * spare
    crowding = max(sqrt(len(display.dataset) / _ROOMY), 1)
    return 1.3 * diameters + 11 * spare / crowding


def _draw_sample_counts(painter: QPainter, display: Display, markers: Markers, drawn: Array) -> None:
    """Writes ×2, ×3, … beside the points that this round's resample drew more than once."""
    theme, writer = display.theme, Writer(painter, display.theme)
    size = 0.85 / theme.scale**0.25  # the markers do not grow with the type, and must not drown in it
    rows, counts = display.dataset.training_rows[drawn > 1], drawn[drawn > 1]
    width, height = writer.width("×2", size, bold=True), 0.8 * theme.px(size)
    centres = _clear_places(np.array(markers[:3]).tobytes(), tuple(rows.tolist()), width, height)
    for row, times, (x, y) in zip(rows.tolist(), counts.tolist(), centres, strict=True):
        if markers.shown[row]:
            box = QRectF(x - width, y - height, 2 * width, 2 * height)
            writer.line(box, f"×{times}", theme.learner, CENTRE, size, bold=True)


@lru_cache(maxsize=2)  # the same in every frame of a round
def _clear_places(markers: bytes, rows: tuple[int, ...], width: float, height: float) -> list[list[float]]:
    """For each row, the centre of a label beside its marker that covers least of the markers and earlier labels."""
    xs, ys, diameters = np.frombuffer(markers).reshape(3, -1)
    points, radii = np.column_stack([xs, ys]), 0.55 * diameters
    half = np.array([width, height]) / 2
    reach = radii[list(rows), None, None] * _AROUND / np.hypot(*_AROUND.T)[:, None] + _AROUND * half
    places = points[list(rows), None] + reach  # by row, side and axis

    def overlaps(centres: Floats, halves: Floats) -> Floats:
        across = (halves[0] + half[0] - np.abs(places[..., :1] - centres[:, 0])).clip(0)
        up = (halves[1] + half[1] - np.abs(places[..., 1:] - centres[:, 1])).clip(0)
        areas: Floats = across * up
        return areas

    step = 1 + len(points) // _SAMPLE
    covered = overlaps(points[::step], np.array([radii[::step], radii[::step]]) / sqrt(2)).sum(axis=-1)
    chosen = []
    for index in range(len(rows)):
        chosen.append(places[index, covered[index].argmin()])
        covered += overlaps(chosen[-1][None], half)[..., 0]
    return [place.tolist() for place in chosen]


def draw_selection(painter: QPainter, display: Display, markers: Markers) -> None:
    rows, style = display.selection[markers.shown[display.selection]], MarkerStyle.SELECTED
    sizes, plain = _mark_sizes(display, markers.diameters[rows], style), np.zeros(len(rows), dtype=np.intp)
    draw_markers(painter, display.theme, markers.xs[rows], markers.ys[rows], sizes, plain, plain + style)


def weight_labels(display: Display) -> dict[int, str]:
    """By row: the weights on show, as fractions while those are short. Of many points, the heaviest."""
    frame = shown_frame(display)
    weights = frame.residuals if display.run.algorithm.log_loss else frame.weights
    exact = exact_round(display.run, frame.t)
    fractions = exact.after if frame.phase >= Phase.REWEIGHT else exact.before
    if display.tried_weights is not None:
        weights, fractions = display.tried_weights, None
    rows = display.dataset.training_rows
    if len(rows) > MOST_POINTS:
        rows = rows[np.argsort(-np.abs(weights[rows]), kind="stable")[:_MOST_PRINTED]]
    return {row: either(fractions[row] if fractions else None, weights[row], 3) for row in rows.tolist()}


def draw_labels(
    painter: QPainter, display: Display, rect: QRectF, markers: Markers, labels: Mapping[int, str]
) -> None:
    """Writes each row's label at a free corner of its marker. The corner ignores weights, so it never jumps."""
    writer, em = Writer(painter, display.theme), display.theme.em
    places = np.column_stack(markers[:2])
    taken, ranks = places[markers.shown], markers.xs.argsort().argsort()
    reaches = 0.6 * markers.diameters
    if display.learner is None and display.layers.mistakes:  # a cross's arms point at the corners too
        reaches[display.wrong] = 0.57 * _mark_sizes(
            display, markers.diameters[display.wrong], MarkerStyle.CROSS
        )
    for row in (row for row in labels if markers.shown[row]):
        # Take the first corner that is clear of markers and of earlier labels, or else the clearest.
        spots = places[row] + 1.7 * em * _CORNERS
        room = np.hypot(*(spots[:, None] - taken).T).min(axis=0)
        room *= [rect.contains(*spot) for spot in spots.tolist()]
        side = np.minimum(room, 1.6 * em).argmax()
        taken = np.vstack([taken, spots[side]])
        x, y = places[row] + _CORNERS[side] * (reaches[row] + 0.85 * em)
        width = writer.width(labels[row], 0.88) + 2
        if display.on_a_line and width > 1.6 * em:  # a neighbour is at each side, so above and below in turn
            x, y = places[row] + [0, (0.6 * markers.diameters[row] + em) * (1 if ranks[row] % 2 else -1)]
        else:
            x += np.sign(_CORNERS[side, 0]) * max(width / 2 - 0.4 * em, 0)
        box = QRectF(x - width / 2, y - em / 2, width, em)
        if rect.contains(*places[row]):
            box = kept_inside(box, rect)
        draw_box(painter, box, colour(display.theme.panel, 0.6), None, 3)  # for where a line runs behind it
        writer.line(box, labels[row], align=CENTRE, size=0.88)
