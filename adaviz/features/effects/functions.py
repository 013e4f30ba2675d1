"""What the model has learnt of each column: a step function with its band, or with trees a dot for each row."""

from collections.abc import Callable
from functools import partial
from math import sqrt

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from adaviz.core.arrays import Floats
from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.stump import Stump
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import CENTRE, DOTTED, capped, draw_dot, draw_segments, pen
from adaviz.drawing.text import Writer, kept_inside
from adaviz.drawing.theme import colour
from adaviz.explain.rules import output_class
from adaviz.explain.why import of_class
from adaviz.features.canvas.learners import learner_pen
from adaviz.features.canvas.painting import Blend
from adaviz.features.effects.cells import PageCells
from adaviz.features.effects.layout import TICK_SIZE, ColumnPlot, PlotGrid, RoundSplit, round_split
from adaviz.language import _

_FAINT = 0.4  # the ensemble's opacity, while the picture is about the learner
_FILL, _DOUBTED_FILL, _BAND, _SIDES = 0.42, 0.16, 0.11, 0.16  # opacities


def direction_colours(display: Display) -> tuple[str, str]:
    """Of an effect above 0, and of one below."""
    theme = display.theme
    if display.dataset.is_regression or len(display.dataset.classes) == 2:
        return theme.class_colour(1), theme.class_colour(0)
    return theme.class_colour(display.shown_class), theme.muted


def doubtful_columns(display: Display, grid: PlotGrid) -> frozenset[int]:
    """Those that the model uses so far, but that do not help on rows it has not seen."""
    folds = display.frame.folds
    return folds.doubtful & grid.used_by(display.frame.combined) if folds else frozenset()


def effect_at(display: Display, plot: ColumnPlot, values: Floats, t: int) -> Floats:
    """With stumps, the column's effect at those values after t rounds."""
    function = display.run.by_column.function(plot.axis.index, t)
    return of_class(function.at(values), display.frame, display.shown_class)


def dot_heights(display: Display, grid: PlotGrid, plots: list[ColumnPlot], frame: Frame) -> Floats:
    """With trees, by plot and dot."""
    parts = display.run.by_column.dots(frame.combined)[[plot.axis.index for plot in plots], grid.dots]
    return grid.heights(of_class(parts, frame, display.shown_class), frame)


class Functions:
    """Draws the ensemble and this round's learner in the plots of one page."""

    def __init__(
        self, painter: QPainter, display: Display, grid: PlotGrid, plots: list[ColumnPlot], blend: Blend
    ) -> None:
        self._painter, self._display, self._grid, self._plots = painter, display, grid, plots
        self._blend, self._start, self._progress = blend, blend.start, blend.progress
        self._theme, self._frame = display.theme, display.frame
        was = 1.0 if self._start.phase is Phase.COMBINE else _FAINT
        now = 1.0 if display.learner is None else _FAINT
        self._strength = was + self._progress * (now - was)
        self._is_grey = np.isin([plot.axis.index for plot in plots], list(doubtful_columns(display, grid)))
        self._width = round(2 * sqrt(display.theme.scale))

    def draw(self) -> None:
        display, split = self._display, round_split(self._display)
        own = next((plot for plot in self._plots if split and plot.axis.index == split.column), None)
        if own and split:
            self._shade_sides(own, split)
        if display.run.by_column.has_steps:
            self._draw_steps()
        else:
            self._draw_dots()
        if own and split and (display.layers.learner or display.alone):
            self._draw_threshold(own, split)
            if display.run.by_column.has_steps and display.draft is None:
                self._draw_own_step(own)

    def _eased(self, heights_in: Callable[[Frame], Floats]) -> Floats:
        """On their way from the earlier frame's."""
        now = heights_in(self._frame)
        if self._progress == 1:
            return now
        return self._blend.between(heights_in(self._start), now)

    def _faded(self, ink: str, opacity: float) -> QColor:
        return colour(ink, round(opacity * self._strength, 2))

    def _heights(self, frame: Frame) -> Floats:
        effects = [effect_at(self._display, plot, plot.axis.probes, frame.combined) for plot in self._plots]
        return self._grid.heights(np.concatenate(effects), frame)

    def _draw_steps(self) -> None:
        display, theme, plots = self._display, self._theme, self._plots
        cells, heights = PageCells(plots), self._eased(self._heights)
        is_grey = cells.repeated(self._is_grey)
        is_learnt = cells.repeated(np.logical_or.reduceat(heights != 0, cells.firsts))
        if (reaches := self._band()) is not None:
            most, reaches = self._grid.reach + 3, reaches * is_learnt
            high, low = (heights + reaches).clip(-most, most), (heights - reaches).clip(-most, most)
            cells.fill(self._painter, high, low, self._faded(theme.muted, _BAND))
        for ink, side in zip(direction_colours(display), (heights > 0, heights < 0), strict=True):
            for opacity, which in ((_FILL, ~is_grey), (_DOUBTED_FILL, is_grey)):
                cells.fill(self._painter, heights * (side & which), 0 * heights, self._faded(ink, opacity))
        if display.preview:
            last = self._heights(Frame(display.run, len(display.run.rounds)))
            draw_segments(self._painter, cells.outline(last), pen(theme.muted, self._width, style=DOTTED))
        for ink, which in ((theme.ink, is_learnt & ~is_grey), (theme.muted, is_learnt & is_grey)):
            stroke = capped(pen(ink, self._width, round(self._strength, 2)))
            draw_segments(self._painter, cells.outline(heights, which), stroke)

    def _band(self) -> Floats | None:
        """Half its height in each cell."""
        folds, t = self._frame.folds, self._frame.combined
        if folds is None or not t:
            return None
        probes = {plot.axis.index: plot.axis.probes for plot in self._plots}
        reaches = folds.reach(t, probes, self._grid.shown_class)
        if reaches is None:
            return None
        return reaches / self._grid.scale.limit(self._frame.t) * self._grid.reach

    def _draw_dots(self) -> None:
        display, grid = self._display, self._grid
        heights = self._eased(partial(dot_heights, display, grid, self._plots))
        xs = np.array([plot.dot_xs for plot in self._plots])
        ys = np.array([[plot.zero] for plot in self._plots]) - heights
        half = 1.25 * sqrt(self._theme.scale)
        for ink, which in ((self._theme.ink, ~self._is_grey), (self._theme.muted, self._is_grey)):
            dots = np.dstack([xs - half, ys, xs + half, ys])[which & heights.any(axis=1)].reshape(-1, 4)
            draw_segments(self._painter, dots, pen(ink, 2 * half, round(0.55 * self._strength, 2)))

    def _shade_sides(self, plot: ColumnPlot, split: RoundSplit) -> None:
        """What the stump says on each side, while the picture is about it."""
        display, stump = self._display, self._display.learner
        if not isinstance(stump, Stump) or display.layers.regions == "off":
            return
        for low, high, is_below in plot.axis.below(split.feature, split.threshold):
            output = stump.below if is_below else stump.above
            if display.dataset.classes:
                glyph = output_class(display.run, output)
            else:
                glyph = int(np.sum(output) > 0)
            side = QRectF(
                plot.left + low * plot.width, plot.rect.top(), (high - low) * plot.width, plot.rect.height()
            )
            self._painter.fillRect(side, colour(self._theme.class_colour(glyph), _SIDES))

    def _draw_threshold(self, plot: ColumnPlot, split: RoundSplit) -> None:
        """A word's slot has a line on each side."""
        stretches = plot.axis.below(split.feature, split.threshold)
        places = [low for low, _high, _is_below in stretches[1:]]
        xs = plot.xs(np.array([place for place in places if 1e-9 < place < 1 - 1e-9] or places[:1])).round()
        stroke = learner_pen(self._theme, strong=False)
        if self._display.learner is not None:
            stroke = pen(self._theme.learner, self._width + 1)
        lines = [(x, plot.rect.top(), x, plot.rect.bottom()) for x in xs.tolist()]
        draw_segments(self._painter, np.array(lines), stroke)

    def _draw_own_step(self, plot: ColumnPlot) -> None:
        """From Vote, which sets its height, it stands on the zero line. In Combine it climbs onto the function."""
        display, frame = self._display, self._display.frame
        t, cells = display.alone or frame.t, PageCells([plot])
        was, now = (effect_at(display, plot, plot.axis.probes, each) for each in (t - 1, t))
        before, after, step = (self._grid.heights(each, frame) for each in (was, now, now - was))
        if display.learner is None:
            trace = pen(self._theme.ink, 1, 0.45, DOTTED)
            draw_segments(self._painter, cells.outline(before, np.abs(step) >= 3), trace)
            if self._start.combined != t - 1:
                return
            heights, opacity = self._blend.between(step, after), min(4 * (1 - self._progress), 1)
        elif display.alone or frame.reached(Phase.VOTE):
            heights, opacity = step, 1.0
            if not (display.alone or self._start.reached(Phase.VOTE)):
                heights = heights * self._progress
        else:
            return
        stroke = capped(pen(self._theme.learner, self._width + 1, round(opacity, 2)))
        draw_segments(self._painter, cells.outline(heights), stroke)

    def draw_selected(self) -> None:
        """The selected row on each function. Where a value has been changed, the real one stays as a small dot."""
        display, theme = self._display, self._theme
        point = display.selected_point
        if point is None:
            return
        real = display.dataset.points[display.selected_row]
        centres = self._eased(partial(marker_places, display, self._grid, self._plots, point))
        for plot, (x, y) in zip(self._plots, centres.tolist(), strict=True):
            centre = QPointF(x, y)
            features = plot.axis.column.features
            draw_dot(self._painter, centre, 0.34 * theme.em, theme.panel, theme.ink)
            if (point[features] != real[features]).any():
                (ghost,) = marker_places(display, self._grid, [plot], real, self._frame).tolist()
                draw_dot(self._painter, QPointF(*ghost), 0.2 * theme.em, theme.panel, theme.muted)
                dashed = QPen(pen(theme.ink, 1.2))
                dashed.setDashPattern([2, 2])
                self._painter.setPen(dashed)
                self._painter.setBrush(Qt.BrushStyle.NoBrush)
                self._painter.drawEllipse(centre, 0.65 * theme.em, 0.65 * theme.em)
            elif plot.axis.gaps is not None and plot.axis.gaps[display.selected_row]:
                self._say_missing(plot, centre)

    def _say_missing(self, plot: ColumnPlot, centre: QPointF) -> None:
        """Beside the marker, which would otherwise pass for the row's own value."""
        theme, writer, text = self._theme, Writer(self._painter, self._theme), _("missing: median used")
        size = writer.fitting(text, plot.width - 6, TICK_SIZE)
        box = QRectF(0, 0, min(writer.width(text, size) + 4, plot.width), 1.1 * theme.em)
        box.moveCenter(centre + QPointF(0, theme.em if centre.y() <= plot.zero + theme.em else -theme.em))
        box.moveLeft(kept_inside(box, plot.rect).left())
        self._painter.fillRect(box, colour(theme.panel, 0.85))
        writer.line(box, text, theme.ink, CENTRE, size)


def marker_places(
    display: Display, grid: PlotGrid, plots: list[ColumnPlot], point: Floats, frame: Frame
) -> Floats:
    """Where one row's effect lies in each plot, as rows of x and y."""
    heights = grid.heights(row_effects(display, point, frame.combined), frame)
    xs = [plot.xs(plot.axis.places(plot.axis.column.values(point[None])))[0] for plot in plots]
    return np.column_stack([xs, [plot.zero - heights[plot.axis.index] for plot in plots]])


def row_effects(display: Display, point: Floats, t: int) -> Floats:
    """By column."""
    return of_class(display.run.by_column.parts(point[None], t)[:, 0], display.frame, display.shown_class)
