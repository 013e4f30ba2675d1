"""The weak learners on the canvas: this round's in violet, earlier ones as faint lines."""

from collections.abc import Iterator
from math import sqrt

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPen

from adaviz.core.arrays import Floats
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.plane import splits
from adaviz.core.scores_view import first_split
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import (
    capped,
    compact,
    draw_box,
    draw_curve,
    draw_segments,
    draw_upright,
    pen,
    saved,
)
from adaviz.drawing.theme import Theme, colour

_LEVELS = 5
_MOST_LINES = 5_000  # that an SVG keeps as lines
_CURVES = 12  # earlier smooth learners drawn: the strongest


def draw_boundaries(painter: QPainter, rect: QRectF, scores: Floats, stroke: QPen) -> None:
    """Where the highest of `scores` (rows from the bottom, columns, classes) changes."""
    from contourpy import contour_generator  # only smooth learners need it

    rows, columns, classes = scores.shape
    # The samples are at the middles of cells; the outermost are stretched to reach the frame.
    xs = rect.left() + (np.arange(columns) + 0.5) * rect.width() / columns
    ys = rect.bottom() - (np.arange(rows) + 0.5) * rect.height() / rows
    xs[[0, -1]], ys[[0, -1]] = (rect.left(), rect.right()), (rect.bottom(), rect.top())
    scores = np.nan_to_num(scores).clip(-1e150, 1e150)
    for k in range(classes - 1):
        lead = scores[..., k] - scores[..., k + 1 :].max(axis=-1)
        if k:  # each boundary once: those with earlier classes are already drawn
            lead = np.ma.masked_where(scores[..., :k].max(axis=-1) > scores[..., k:].max(axis=-1), lead)
        for line in contour_generator(xs, ys, lead).lines(0.0):
            points = np.asarray(line)
            draw_curve(painter, points[:, 0], points[:, 1], stroke)


def learner_pen(theme: Theme, strong: bool) -> QPen:
    """Strong while the picture is about the learner; once it has joined the ensemble, thin and dashed."""
    if strong:
        return pen(theme.learner, 3.6 * theme.scale)
    stroke = QPen(pen(theme.learner, 1.4 * theme.scale))
    stroke.setDashPattern([4.5, 3])
    return stroke


def draw_earlier(painter: QPainter, display: Display, plot: Plot, t: int) -> None:
    """The first `t` learners, darker for a larger α. The more lines, the lighter each."""
    ink = display.theme.ink
    if not display.plane.exact:
        alphas = np.abs(display.run.alphas[:t])
        for index in np.argsort(-alphas)[:_CURVES]:
            stroke = pen(ink, 1, 0.08 + 0.22 * alphas[index] / (alphas.max() or 1))
            _draw_smooth(painter, display, plot, display.run.rounds[index].learner, stroke, side=32)
        return
    lines = splits(display.plane.leaves(t))
    if not len(lines):
        return
    # Rounds often share a split: one line stands for all of them, with their α added up.
    pixels = np.rint(_on_screen(plot, lines)).astype(np.int64)
    keys = pixels @ (1 << 15 * np.arange(4))  # a line's four coordinates as one number, which sorts quickly
    _keys, first, which = np.unique(keys, return_index=True, return_inverse=True)
    votes = np.bincount(which, lines[:, 4])
    levels = (votes / (votes.max() or 1) * (_LEVELS - 0.01)).astype(int)
    crowding = min(1.0, sqrt(6 / len(first)))
    with saved(painter, smooth=False), compact(painter, plot.rect, len(first) > _MOST_LINES) as onto:
        for level in range(_LEVELS):
            opacity = crowding * (0.16 + 0.16 * level / (_LEVELS - 1))
            draw_segments(onto, pixels[first[levels == level]], pen(ink, 1, opacity))


def draw_learner(painter: QPainter, display: Display, plot: Plot, learner: Learner, strong: bool) -> None:
    """Where its answer changes. A constant stump, whose answer never does, frames the canvas."""
    theme = display.theme
    stroke = learner_pen(theme, strong)
    if isinstance(learner, Stump) and learner.feature is None:
        draw_box(painter, plot.rect.adjusted(2, 2, -2, -2), colour(theme.panel, 0), stroke, 0)
    elif display.view.scores:  # only its first split has a place there
        if split := first_split(learner):
            draw_upright(painter, plot.rect, plot.point(split[1], 0).x(), stroke)
    elif display.plane.exact:
        lines = _on_screen(plot, splits(display.plane.leaves_of(learner)))
        draw_segments(painter, lines, capped(stroke) if strong else stroke)
    else:
        _draw_smooth(painter, display, plot, learner, stroke, side=96)


def leaf_rects(display: Display, plot: Plot, learner: Learner) -> Iterator[tuple[QRectF, float]]:
    """The part in view of each of its leaves, with its output."""
    leaves, rect = display.plane.leaves_of(learner), plot.rect
    xs = plot.xs(leaves[:, 0:2]).clip(rect.left(), rect.right())
    ys = plot.ys(leaves[:, 2:4]).clip(rect.top(), rect.bottom())
    for (left, right), (bottom, top), output in zip(
        xs.tolist(), ys.tolist(), leaves[:, 4].tolist(), strict=True
    ):
        yield QRectF(left, top, right - left, bottom - top), output


def stump_line(display: Display, plot: Plot, stump: Stump) -> QLineF | None:
    """The stump's threshold in pixels, from the top or the right; None if it is not in view."""
    if stump.threshold is None or stump.feature not in display.view.axes.features:
        return None
    rect, at = plot.rect, plot.point(stump.threshold, stump.threshold)
    if stump.feature == display.view.axes.across:
        if rect.left() <= at.x() <= rect.right():
            return QLineF(at.x(), rect.top(), at.x(), rect.bottom())
    elif rect.top() <= at.y() <= rect.bottom():
        return QLineF(rect.right(), at.y(), rect.left(), at.y())
    return None


def _on_screen(plot: Plot, lines: Floats) -> Floats:
    rect = plot.rect.adjusted(-6, -6, 6, 6)
    segments = np.empty((len(lines), 4))
    segments[:, ::2] = plot.xs(lines[:, [0, 2]]).clip(rect.left(), rect.right())
    segments[:, 1::2] = plot.ys(lines[:, [1, 3]]).clip(rect.top(), rect.bottom())
    return segments


def _draw_smooth(
    painter: QPainter, display: Display, plot: Plot, learner: Learner, stroke: QPen, side: int
) -> None:
    grid = display.plane.grid(display.view, side, side)
    if hasattr(learner, "class_scores"):
        scores = learner.class_scores(grid)
    else:  # an estimator passed to `explore` tells only its classes
        classes = display.run.algorithm.output_classes(learner.predict(grid))
        scores = np.eye(len(display.dataset.classes))[classes]  # one-hot
    draw_boundaries(painter, plot.rect, scores.reshape(side, side, -1), stroke)
