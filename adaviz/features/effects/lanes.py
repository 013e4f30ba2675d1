"""The rows in every plot: by class in two lanes, with area for weight."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPainter

from adaviz.core.arrays import Floats
from adaviz.drawing.display import Display
from adaviz.drawing.markers import MarkerStyle, draw_markers
from adaviz.features.canvas import residuals
from adaviz.features.canvas.painting import Blend
from adaviz.features.canvas.points import resample, row_styles, shown_weights
from adaviz.features.effects.layout import ColumnPlot, PlotGrid, round_split

_OPACITY = 0.75  # so that the rows stay behind the functions
_LIGHTEST, _HEAVIEST = 0.65, 2.6  # diameters, against that of the average weight


def _diameters(display: Display, grid: PlotGrid) -> Floats:
    """In regression the area is for the residual, which is what the next learner is fitted to."""
    dataset, rows = display.dataset, grid.rows
    if dataset.is_regression and display.layers.weights:
        targets = dataset.targets[rows]
        typical = (np.abs(targets / 2 - np.median(targets / 2)) / len(rows)).sum() or 1.0
        with np.errstate(over="ignore"):
            shares = np.abs(residuals.on_show(display)[rows]) / 2 / typical
    else:
        shares = shown_weights(display)[rows] * len(dataset.training_rows)
    shares[dataset.held_out[rows]] = 1.0
    diameters: Floats = np.minimum(
        np.sqrt(shares).clip(_LIGHTEST, _HEAVIEST) * grid.diameter, 0.65 * grid.lane
    )
    return diameters


def draw_rows(
    painter: QPainter, display: Display, grid: PlotGrid, plots: list[ColumnPlot], blend: Blend, crosses: bool
) -> None:
    """A learner's mistakes are ringed in its plot. The ensemble's belong to no column, so `crosses` go in all."""
    dataset, rows = display.dataset, grid.rows
    if not len(rows):
        return
    diameters = _diameters(display, grid)
    if blend.progress < 1:
        diameters = blend.between(_diameters(replace(display, frame=blend.start), grid), diameters)
    styles = row_styles(dataset, resample(display))[rows]

    shown = np.concatenate([plot.shown for plot in plots])
    xs = np.concatenate([plot.row_xs for plot in plots])
    ys = np.concatenate([plot.row_ys for plot in plots])
    visible = ~dataset.held_out[rows][shown] | display.layers.held_out
    layers = [(visible, diameters[shown], styles[shown])]
    wrong = visible & display.wrong[rows][shown] & display.layers.mistakes
    if display.learner is not None:
        split = round_split(display)
        slot = next((plot.slot for plot in plots if split and plot.axis.index == split.column), 0)
        slots = np.repeat(np.arange(len(plots)), [len(plot.shown) for plot in plots])
        layers.append((wrong & (slots == slot), diameters[shown] + 3, np.full(len(shown), MarkerStyle.RING)))
    elif crosses:
        layers.append((wrong, diameters[shown], np.full(len(shown), MarkerStyle.CROSS)))
    if len(display.selection):
        selected = visible & np.isin(rows, display.selection)[shown]
        layers.append((selected, 1.2 * diameters[shown] + 5, np.full(len(shown), MarkerStyle.SELECTED)))
    glyphs, opacity = grid.glyphs[shown], blend.progress
    painter.setOpacity(_OPACITY)
    for which, sizes, kinds in layers:
        draw_markers(
            painter, display.theme, xs[which], ys[which], sizes[which], glyphs[which], kinds[which], opacity
        )
        painter.setOpacity(1.0)
