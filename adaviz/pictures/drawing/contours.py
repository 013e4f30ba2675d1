"""Curves between classes, for learners that are not made of boxes."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from adaviz.core.arrays import Floats
from adaviz.pictures.drawing.primitives import draw_curve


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
