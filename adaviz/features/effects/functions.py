"""What the model has learnt of each column: a step function with its band, or with trees a dot for each row."""

from math import sqrt

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from adaviz.core.arrays import Floats
from adaviz.core.frame import Phase
from adaviz.core.learners.stump import Stump
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import DOTTED, capped, draw_dot, draw_segments, pen
from adaviz.drawing.theme import colour
from adaviz.explain.rules import output_class
from adaviz.explain.why import of_class
from adaviz.features.canvas.learners import learner_pen
from adaviz.features.canvas.painting import Blend
from adaviz.features.effects.layout import ColumnPlot, PlotGrid, RoundSplit, round_split

_FAINT = 0.4  # the ensemble's opacity, while the picture is about the learner
_FILL, _DOUBTED_FILL, _BAND, _SIDES = 0.42, 0.16, 0.11, 0.16  # opacities


def direction_colours(display: Display) -> tuple[str, str]:
    """Of an effect above 0, and of one below."""
    theme = display.theme
    if len(display.dataset.classes) > 2:
        return theme.class_colour(display.shown_class), theme.muted
    return theme.class_colour(1), theme.class_colour(0)


def doubtful_columns(display: Display, grid: PlotGrid) -> frozenset[int]:
    """Those that the model uses, but that do not help on rows it has not seen."""
    folds = display.frame.folds
    return folds.doubtful & grid.used if folds else frozenset()


def effect_at(display: Display, plot: ColumnPlot, values: Floats, t: int) -> Floats:
    """With stumps, the column's effect at those values after t rounds."""
    return of_class(
        display.run.by_column.function(plot.axis.index, t).at(values), display.frame, display.shown_class
    )


def dot_heights(display: Display, grid: PlotGrid, plots: list[ColumnPlot], t: int) -> Floats:
    """With trees, by plot and dot."""
    parts = display.run.by_column.dots(t)[[plot.axis.index for plot in plots], grid.dots]
    return grid.heights(of_class(parts, display.frame, display.shown_class))


class Functions:
    """Draws the ensemble and this round's learner in the plots of one page."""

    def __init__(
        self,
        painter: QPainter,
        display: Display,
        grid: PlotGrid,
        plots: list[ColumnPlot],
        blend: Blend | None,
    ) -> None:
        self._painter, self._display, self._grid, self._plots = painter, display, grid, plots
        self._start, self._progress = blend or Blend(display.frame, 1.0)
        self._theme, self._t = display.theme, display.frame.combined
        was = 1.0 if self._start.phase is Phase.COMBINE else _FAINT
        now = 1.0 if display.learner is None else _FAINT
        self._strength = was + self._progress * (now - was)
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

    def _blended(self, before: Floats, now: Floats) -> Floats:
        return before + self._progress * (now - before)

    def _faded(self, ink: str, opacity: float) -> QColor:
        return colour(ink, round(opacity * self._strength, 2))

    def _heights(self, plot: ColumnPlot, t: int) -> Floats:
        return self._grid.heights(effect_at(self._display, plot, plot.axis.probes, t))

    def _draw_steps(self) -> None:
        display, theme, plots = self._display, self._theme, self._plots
        cells = _Cells(plots)
        heights = np.concatenate([self._heights(plot, self._t) for plot in plots])
        if self._start.combined != self._t:
            before = np.concatenate([self._heights(plot, self._start.combined) for plot in plots])
            heights = self._blended(before, heights)
        doubtful = doubtful_columns(display, self._grid)
        is_grey = cells.repeated([plot.axis.index in doubtful for plot in plots])
        is_learnt = cells.repeated(np.logical_or.reduceat(heights != 0, cells.firsts))
        if (reaches := self._band()) is not None:
            most, reaches = self._grid.reach + 3, reaches * is_learnt
            high, low = (heights + reaches).clip(-most, most), (heights - reaches).clip(-most, most)
            cells.fill(self._painter, high, low, self._faded(theme.muted, _BAND))
        for ink, side in zip(direction_colours(display), (heights > 0, heights < 0), strict=True):
            for opacity, which in ((_FILL, ~is_grey), (_DOUBTED_FILL, is_grey)):
                cells.fill(self._painter, heights * (side & which), 0 * heights, self._faded(ink, opacity))
        if display.preview:
            last = np.concatenate([self._heights(plot, len(display.run.rounds)) for plot in plots])
            draw_segments(self._painter, cells.outline(last), pen(theme.muted, self._width, style=DOTTED))
        for ink, which in ((theme.ink, is_learnt & ~is_grey), (theme.muted, is_learnt & is_grey)):
            stroke = capped(pen(ink, self._width, round(self._strength, 2)))
            draw_segments(self._painter, cells.outline(heights, which), stroke)

    def _band(self) -> Floats | None:
        """Half its height in each cell."""
        folds = self._display.frame.folds
        if folds is None or not self._t:
            return None
        reaches = []
        for plot in self._plots:
            reach = folds.reach(plot.axis.index, self._t, plot.axis.probes, self._grid.shown_class)
            if reach is None:
                return None
            reaches.append(reach)
        return self._grid.heights(np.concatenate(reaches))

    def _draw_dots(self) -> None:
        display, grid = self._display, self._grid
        columns = [plot.axis.index for plot in self._plots]

        heights = dot_heights(display, grid, self._plots, self._t)
        if self._start.combined != self._t:
            heights = self._blended(dot_heights(display, grid, self._plots, self._start.combined), heights)
        xs = np.array([plot.dot_xs for plot in self._plots])
        ys = np.array([[plot.zero] for plot in self._plots]) - heights
        doubtful = doubtful_columns(display, self._grid)
        is_grey = np.array([[index in doubtful] for index in columns])
        half = 1.25 * sqrt(self._theme.scale)
        for ink, which in ((self._theme.ink, ~is_grey), (self._theme.muted, is_grey)):
            shown = which & heights.any(axis=1, keepdims=True) & np.ones(xs.shape, dtype=bool)
            dots = np.column_stack([xs[shown] - half, ys[shown], xs[shown] + half, ys[shown]])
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
        t, cells = display.alone or frame.t, _Cells([plot])
        before, after = self._heights(plot, t - 1), self._heights(plot, t)
        if display.learner is None:
            trace = pen(self._theme.ink, 1, 0.45, DOTTED)
            draw_segments(self._painter, cells.outline(before, np.abs(after - before) >= 2), trace)
            if self._start.combined != t - 1:
                return
            heights, opacity = self._blended(after - before, after), min(4 * (1 - self._progress), 1)
        elif display.alone or frame.reached(Phase.VOTE):
            heights, opacity = after - before, 1.0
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
        now = marker_places(display, self._grid, self._plots, point, self._t)
        before = marker_places(display, self._grid, self._plots, point, self._start.combined)
        for plot, centre, earlier in zip(self._plots, now, before, strict=True):
            centre = earlier + self._progress * (centre - earlier)
            features = plot.axis.column.features
            draw_dot(self._painter, centre, 0.34 * theme.em, theme.panel, theme.ink)
            if (point[features] != real[features]).any():
                (ghost,) = marker_places(display, self._grid, [plot], real, self._t)
                draw_dot(self._painter, ghost, 0.2 * theme.em, theme.panel, theme.muted)
                dashed = QPen(pen(theme.ink, 1.2))
                dashed.setDashPattern([2, 2])
                self._painter.setPen(dashed)
                self._painter.setBrush(Qt.BrushStyle.NoBrush)
                self._painter.drawEllipse(centre, 0.65 * theme.em, 0.65 * theme.em)


def marker_places(
    display: Display, grid: PlotGrid, plots: list[ColumnPlot], point: Floats, t: int
) -> list[QPointF]:
    """Where one row's effect lies in each plot."""
    heights = grid.heights(row_effects(display, point, t)).clip(-grid.reach - 3, grid.reach + 3)
    places = []
    for plot in plots:
        x = plot.xs(plot.axis.places(plot.axis.column.values(point[None])))[0]
        places.append(QPointF(x, plot.zero - heights[plot.axis.index]))
    return places


def row_effects(display: Display, point: Floats, t: int) -> Floats:
    """By column."""
    return of_class(display.run.by_column.parts(point[None], t)[:, 0], display.frame, display.shown_class)


class _Cells:
    """The cells of several plots side by side, so that one call draws them all. Heights are pixels above 0."""

    def __init__(self, plots: list[ColumnPlot]) -> None:
        self._counts = [len(plot.lefts) for plot in plots]
        self.firsts = np.cumsum([0, *self._counts[:-1]])
        self._lefts = np.concatenate([plot.lefts for plot in plots]).round()
        self._rights = np.concatenate([plot.rights for plot in plots]).round()
        self._zeros = self.repeated([plot.zero for plot in plots])
        self._is_joined = self.repeated([not plot.axis.column.words for plot in plots])  # to the cell before
        self._is_joined[self.firsts] = False

    def repeated(self, by_plot: object) -> np.ndarray:
        return np.repeat(np.asarray(by_plot), self._counts)

    def _runs(self, *levels: Floats) -> tuple[np.ndarray, Floats, Floats]:
        """Neighbours at the same levels as one: the first cell of each run, its left and its right."""
        is_first = ~self._is_joined
        for level in levels:
            is_first[1:] |= level[1:] != level[:-1]
        firsts = np.flatnonzero(is_first)
        return firsts, self._lefts[firsts], self._rights[np.append(firsts[1:], len(is_first)) - 1]

    def fill(self, painter: QPainter, one: Floats, other: Floats, fill: QColor) -> None:
        tops, bottoms = np.maximum(one, other).round(), np.minimum(one, other).round()
        firsts, lefts, rights = self._runs(tops, bottoms)
        boxes = np.column_stack(
            [lefts, (self._zeros - tops)[firsts], rights - lefts, (tops - bottoms)[firsts]]
        )
        for box in boxes[boxes[:, 3] > 0].tolist():
            painter.fillRect(QRectF(*box), fill)

    def outline(self, heights: Floats, shown: np.ndarray | None = None) -> Floats:
        """The steps as segments: each level, and the rise to it from the one before."""
        if shown is None:
            shown = np.ones(len(heights), dtype=bool)
        ys = self._zeros - heights.round()
        firsts, lefts, rights = self._runs(ys, shown)
        ys, shown = ys[firsts], shown[firsts]
        levels = np.column_stack([lefts + 1, ys, np.maximum(rights - 1, lefts + 1), ys])
        levels[self._is_joined[firsts], 0] -= 1
        rises = np.column_stack([lefts, np.roll(ys, 1), lefts, ys])
        return np.vstack([levels[shown], rises[shown & self._is_joined[firsts]]])
