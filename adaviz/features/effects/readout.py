"""What the pointer is over in a plot, and what is said of it."""

import numpy as np
from PySide6.QtCore import QPointF

from adaviz.drawing.display import Display
from adaviz.explain.numbers import short
from adaviz.explain.readout import point_lines
from adaviz.explain.rules import class_label
from adaviz.explain.why import Why, column_name
from adaviz.features.effects.functions import dot_heights, doubtful_columns, effect_at, row_effects
from adaviz.features.effects.layout import ColumnPlot, PlotGrid
from adaviz.features.effects.painting import plot_notes
from adaviz.language import _, isolated

_REACH = 7  # pixels from a row's marker or dot


def row_at(display: Display, grid: PlotGrid, plot: ColumnPlot, position: QPointF) -> int | None:
    """The nearest row in the lanes or, with trees, among the dots."""
    effects = display.run.by_column
    rows, xs, ys = grid.rows[plot.shown], plot.row_xs, plot.row_ys
    if not effects.has_steps and display.frame.combined:
        rows, xs = np.append(rows, effects.dot_rows[grid.dots]), np.append(xs, plot.dot_xs)
        ys = np.append(ys, plot.zero - dot_heights(display, grid, [plot], display.frame))
    distances = np.hypot(xs - position.x(), ys - position.y())
    if not display.layers.held_out:
        distances[display.dataset.held_out[rows]] = np.inf
    if distances.min(initial=np.inf) > _REACH:
        return None
    return int(rows[distances.argmin()])


def plot_readout(display: Display, grid: PlotGrid, plot: ColumnPlot, position: QPointF) -> list[str]:
    dataset, column, frame = display.dataset, plot.axis.column, display.frame
    name, notes = column_name(dataset, column), plot_notes(grid, plot, doubtful_columns(display, grid))
    if not plot.rect.contains(position):  # on its name, which may have been shortened
        return [name, *notes]
    row = row_at(display, grid, plot, position)
    if row is not None:
        point, why = dataset.points[row], Why(frame, row, display.shown_class)
        effect = row_effects(display, point, frame.combined)[plot.axis.index]
        lines = [why.fact(plot.axis.index), _effect_text(display, effect)]
        return [_("Row {n}", n=row + 1), *lines, why.truth(), *point_lines(frame, row, display.view)[1:]]
    value = plot.value_at(position)
    lines = [f"{name} = {plot.axis.text(value)}"]
    if display.run.by_column.has_steps:
        lines.append(_effect_text(display, effect_at(display, plot, np.array([value]), frame.combined)[0]))
    else:
        lines.append(_("In trees, a part depends on the other values too"))
    return [*lines, *notes]


def _effect_text(display: Display, effect: float) -> str:
    run, dataset = display.run, display.dataset
    if not effect:
        return _("No effect")
    amount = "+" * bool(effect > 0) + short(effect, 3)
    if dataset.is_regression:
        return _("Effect {amount} on {target}", amount=amount, target=isolated(dataset.target_name))
    towards = int(effect > 0)
    if len(dataset.classes) > 2:
        towards = display.shown_class
        if effect < 0:
            return _("Effect {amount}, away from {name}", amount=amount, name=class_label(run, towards))
    return _("Effect {amount}, towards {name}", amount=amount, name=class_label(run, towards))
