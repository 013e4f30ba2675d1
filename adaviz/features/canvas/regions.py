"""Regions shaded by class: the ensemble's, with its boundary, or one learner's."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from adaviz.core.arrays import Array, Floats, Indices
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.tree import TreePerClass
from adaviz.core.plane import Cells
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import (
    DOTTED,
    capped,
    draw_segments,
    is_vector,
    pen,
    pixel_scale,
    saved,
)
from adaviz.drawing.recorder import Recorder
from adaviz.drawing.theme import Theme
from adaviz.explain.rules import output_class, shows_classes
from adaviz.features.canvas.learners import draw_boundaries, leaf_rects

SHADES = 48
PLAIN_SHADE = 0.4  # of the deepest, where there is no confidence to show
_HALF_SURE = 2.0  # the lead shaded half way, until the votes add up to so much that all would be dark
_THIN = 3.0  # widths of the boundary's pen, below which a region is thin
_HAIRLINE = 0.8  # the opacity of a thin region's border, at most
_MOST_BANDS = 120  # rows of cells; more are quicker as one image
_MOST_RECTANGLES = 3_000  # in a file; more take less room as pixels


class Regions:
    """The ensemble of `t` rounds, worked out at the painter's own resolution."""

    def __init__(self, painter: QPainter, display: Display, plot: Plot, t: int) -> None:
        self._painter, self._theme, self._rect = painter, display.theme, plot.rect
        self._scale = scale = pixel_scale(painter) if display.plane.exact else 1.0
        width, height = round(plot.rect.width() * scale), round(plot.rect.height() * scale)
        self._cells = display.plane.cells(display.view, width, height, t)
        scores = self._cells.scores
        winners = display.run.verdicts(scores.reshape(-1, *scores.shape[2:]), t)
        self._winners = winners.reshape(scores.shape[:2])
        self._cut = display.run.cut(t)
        self._half_sure = max(_HALF_SURE, display.run.total_vote(t) / 5)
        self._classes = len(display.dataset.classes)

    def fill(self, depth: float | None) -> None:
        """Shades each region in its class's colour, at a `depth` from 0 to 1, or by confidence if that is None."""
        painter, cells = self._painter, self._cells
        shade = _confidence(cells.scores - self._cut, self._half_sure) if depth is None else depth
        levels = np.asarray(shade * (SHADES - 1), dtype=np.intp)
        colours = palette(self._theme, self._classes)[self._winners, levels]
        with saved(painter, smooth=False):
            if not cells.exact:
                _draw_smoothed(painter, self._rect, colours)
            elif is_vector(painter):
                self._fill_rectangles(colours)
            elif len(colours) <= _MOST_BANDS and self._scale.is_integer():
                self._fill_bands(colours)
            else:
                _draw_pixels(painter, self._rect, _stretched(colours, cells))

    def outline(self, *strokes: QPen) -> None:
        """The boundary, in each pen in turn.

        Given an edge and a line, it is bold enough to turn a thin region into a dark bar. So there it is
        a hairline, which fades as the region narrows to nothing.
        """
        painter, winners = self._painter, self._winners
        if not self._cells.exact:
            shares = np.stack([_blurred(winners == k) for k in range(self._classes)], axis=-1)
            for stroke in strokes:
                draw_boundaries(painter, self._rect, shares, stroke)
            return
        xs, ys = self._edges()
        thin = round(_THIN * strokes[-1].widthF()) if len(strokes) > 1 else 0
        upright, upright_widths = _borders(winners, xs, ys, thin)
        level, level_widths = _borders(winners.T, ys, xs, thin)
        segments = np.concatenate([upright, level[:, [1, 0, 3, 2]]])
        widths = np.concatenate([upright_widths, level_widths])
        for width in sorted(set(widths.tolist()) - {thin}):
            hairline = pen(self._theme.ink, 1, _HAIRLINE * width / thin)
            draw_segments(painter, segments[widths == width], hairline)
        for stroke in strokes:
            draw_segments(painter, segments[widths == thin], capped(stroke))

    def _edges(self) -> tuple[Floats, Floats]:
        cells, rect = self._cells, self._rect
        return rect.left() + cells.columns / self._scale, rect.bottom() - cells.rows / self._scale

    def _fill_bands(self, colours: Array) -> None:
        """A row of cells is one line of pixels, repeated: there is no whole image to make and then copy."""
        lines = colours.repeat(np.diff(self._cells.columns), axis=1)
        painter, rect, rows = self._painter, self._rect, self._cells.rows.tolist()
        painter.translate(rect.topLeft())
        painter.scale(1 / self._scale, 1 / self._scale)
        for line, low, high in zip(lines, rows, rows[1:], strict=False):
            brush = QBrush(QImage(line.data, len(line), 1, QImage.Format.Format_RGB32))
            painter.fillRect(0, rows[-1] - high, len(line), high - low, brush)

    def _fill_rectangles(self, colours: Array) -> None:
        """Each reaches under its neighbours to the right and above, so that viewers show no seams."""
        xs, ys = self._edges()
        rows, starts = np.nonzero(np.diff(colours, prepend=0, axis=1))
        ends = np.append(starts[1:], 0)
        ends[ends == 0] = colours.shape[1]
        lefts = xs[starts]
        rights = np.minimum(xs[ends] + 1, xs[-1])
        tops = np.maximum(ys[rows + 1] - 1, ys[-1])
        boxes = np.column_stack([lefts, tops, rights - lefts, ys[rows] - tops, colours[rows, starts]])
        if len(boxes) > _MOST_RECTANGLES:
            self._painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # a PDF would use JPEG
            _draw_pixels(self._painter, self._rect, _stretched(colours, self._cells))
        elif isinstance(self._painter, Recorder):
            self._painter.fill_boxes(boxes)
        else:
            for *box, shade in boxes.tolist():
                self._painter.fillRect(QRectF(*box), QColor(int(shade)))


def boundary_pens(theme: Theme) -> tuple[QPen, QPen]:
    """For the ensemble's boundary: a pale edge that sets it off from the shading, then the line itself."""
    width = round(3 * theme.scale)
    return pen(theme.panel, width + 2), pen(theme.ink, width)


def so_far_pen(theme: Theme) -> QPen:
    """The boundary so far, while the picture is about the new learner."""
    return pen(theme.ink, 1.5 * theme.scale, 0.3)


def preview_pen(theme: Theme) -> QPen:
    return pen(theme.muted, 2 * theme.scale, style=DOTTED)


def shade_learner(
    painter: QPainter, display: Display, plot: Plot, learner: Learner, depth: float = PLAIN_SHADE
) -> None:
    """What one learner says, by itself. Real-valued outputs are deeper where they are larger."""
    plane, run, rect = display.plane, display.run, plot.rect
    shades, level = palette(display.theme, len(display.dataset.classes)), int(depth * (SHADES - 1))
    with saved(painter, smooth=False):
        if isinstance(learner, TreePerClass):  # its leaves overlap
            width, height = max(round(rect.width()), 1), max(round(rect.height()), 1)
            cells = plane.cells_of(plane.leaves_of(learner), display.view, width, height)
            _draw_pixels(painter, rect, _stretched(shades[cells.scores.argmax(axis=-1), level], cells))
        elif plane.exact:
            leaves = list(leaf_rects(display, plot, learner))
            largest = max(abs(output) for _leaf, output in leaves) or 1.0
            for leaf, output in leaves:
                sureness = 1.0 if shows_classes(run) else 0.4 + 0.6 * abs(output) / largest
                painter.fillRect(leaf, QColor(int(shades[output_class(run, output), int(level * sureness)])))
        else:
            columns, rows = int(rect.width() ** 0.8) + 8, int(rect.height() ** 0.8) + 8
            classes = run.algorithm.output_classes(learner.predict(plane.grid(display.view, columns, rows)))
            _draw_smoothed(painter, rect, shades[classes, level].reshape(rows, columns))


def _draw_smoothed(painter: QPainter, rect: QRectF, colours: Array) -> None:
    """Evenly spaced samples, bottom row first."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    _draw_pixels(painter, rect, colours[::-1].copy())


def _stretched(colours: Array, cells: Cells) -> Array:
    """A colour for each cell as one for each pixel, top row first."""
    return colours[::-1].repeat(np.diff(cells.columns), axis=1).repeat(np.diff(cells.rows)[::-1], axis=0)


def _draw_pixels(painter: QPainter, rect: QRectF, pixels: Array) -> None:
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, QImage.Format.Format_RGB32)
    painter.drawImage(rect, image.copy() if is_vector(painter) else image)  # a file may be written later


@lru_cache(maxsize=8)
def palette(theme: Theme, classes: int) -> Array:
    """Pixel values by class and shade. The last row, which the winner −1 picks, is for a tied vote."""
    shares = np.linspace(0, 1, SHADES).tolist()
    rows = [[_shade(theme, theme.class_colour(k), share) for share in shares] for k in range(classes)]
    rows.append([_mixed(theme.panel, theme.muted, 0.12)] * SHADES)
    return np.array([[shade.rgb() for shade in row] for row in rows], dtype=np.uint32)


def _shade(theme: Theme, ink: str, share: float) -> QColor:
    if not theme.is_dark:
        return _mixed(theme.panel, ink, 0.1 + 0.36 * share)
    # Dark enough for every marker, and the red of the mistakes, to stand out.
    marker = QColor(ink)
    saturation = min(1.2 * marker.hsvSaturationF(), 0.95)
    return QColor.fromHsvF(marker.hsvHueF(), saturation, marker.valueF() * (0.23 + 0.16 * share))


def _mixed(background: str, ink: str, share: float) -> QColor:
    channels = zip(*(np.array(QColor(name).getRgb())[:3] for name in (background, ink)), strict=True)
    return QColor(*(round(under + share * (over - under)) for under, over in channels))


def _confidence(scores: Floats, half_sure: float) -> Floats:
    """From 0 to 1, by the winning class's lead over the next."""
    if scores.ndim == 2:  # two classes: one score a cell
        lead = np.abs(scores)
    else:
        ranked = np.sort(scores)
        lead = ranked[..., -1] - ranked[..., -2]
    return np.asarray(lead / (lead + half_sure))


def _borders(winners: Array, xs: Floats, ys: Floats, thin: int) -> tuple[Floats, Indices]:
    """The borders between columns as rows of x, y0, x, y1, and the width of the thinner side of each, up to `thin`."""
    columns, rows = np.nonzero((winners[:, 1:] != winners[:, :-1]).T)
    widths = np.full(len(rows), thin)
    if thin:
        sides = np.stack([columns, columns + 1])
        narrowest = np.minimum(_spans(winners, xs, rows, sides), _spans(winners.T, ys, sides, rows))
        widths = np.ceil(narrowest.min(axis=0).clip(max=thin)).astype(np.intp)

    # Pieces in one column and of one width join end to end.
    starts = np.ones(len(rows), dtype=bool)
    starts[1:] = (np.diff(columns) != 0) | (np.diff(rows) != 1) | (np.diff(widths) != 0)
    x, first, last = xs[columns[starts] + 1], ys[rows[starts]], ys[rows[np.roll(starts, -1)] + 1]
    return np.column_stack([x, first, x, last]), widths[starts]


def _spans(winners: Array, edges: Floats, rows: Indices, columns: Indices) -> Floats:
    """How far the class of each of those cells stretches along its row. At the frame it may go on for ever."""
    stride = len(edges)
    changes = np.ones((len(winners), stride), dtype=bool)
    changes[:, 1:-1] = winners[:, 1:] != winners[:, :-1]
    cuts = np.flatnonzero(changes)
    following = cuts.searchsorted(rows * stride + columns, "right")
    first, last = cuts[following - 1] % stride, cuts[following] % stride
    return np.where((first == 0) | (last == stride - 1), np.inf, np.abs(edges[last] - edges[first]))


def _blurred(mask: Array) -> Floats:
    """Softened by a cell, so that its contour is a curve and not a staircase."""
    padded = np.pad(mask.astype(float), 1, mode="edge")
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return np.asarray(across[:-2] + across[1:-1] + across[2:])
