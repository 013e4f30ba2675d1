"""Which columns are on show, and where. All of it holds from round to round, so it is worked out once."""

from functools import cached_property, lru_cache
from math import ceil, sqrt
from typing import NamedTuple, cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from adaviz.core.arrays import Bools, Floats, Indices
from adaviz.core.frame import Frame
from adaviz.core.learners.learner import Learner
from adaviz.core.run import Run
from adaviz.core.scores_view import first_split
from adaviz.drawing.display import Display
from adaviz.drawing.plot import whole_pixels
from adaviz.drawing.text import fitted, text_width
from adaviz.drawing.theme import Theme
from adaviz.explain.why import column_name
from adaviz.features.effects.axis import ColumnAxis, column_axis
from adaviz.features.effects.scale import SharedScale

# In ems.
HEADING, TITLE, TICKS = 3.4, 1.6, 1.35
TICK_SIZE = 0.82
_GAP = 0.9  # between plots
_SMALLEST = (10.2, 9.0)  # a plot with its title and ticks, if that lets all of them fit
_USUAL = (13.0, 9.6)  # where they take several pages
_ASPECT = 1.35
_FEWEST_PLOTS = 4  # on a page, however few columns are in use
_CRAMPED = 0.85  # of the size that the plots in use could have
_MOST_MARKERS = 4_000  # in all the plots together
_AREA_PER_ROW = 9  # square pixels of a plot's two lanes


class ColumnPlot:
    """One column's plot. The rows have a lane at the top and one at the bottom, and the function lies between."""

    def __init__(self, grid: "PlotGrid", axis: ColumnAxis, slot: int) -> None:
        self.axis, self.slot = axis, slot
        name = column_name(grid.run.document.dataset, axis.column)
        self.name = fitted(grid.theme, name, grid.rect_of(slot).width(), bold=True)
        self.rect = rect = grid.rect_of(slot)
        self.left, self.width, self.zero = rect.left(), rect.width(), round(rect.center().y())
        self.lefts, self.rights = self.xs(axis.lefts), self.xs(axis.rights)
        dataset, rows = grid.run.document.dataset, grid.rows
        known = np.ones(len(rows), dtype=bool) if axis.gaps is None else ~axis.gaps[rows]
        self.shown = np.flatnonzero(known)  # places in the grid's rows
        self.row_xs = self.xs(axis.row_places(dataset.points[rows]))[known]
        self.row_ys = (rect.center().y() + grid.row_offsets)[known]
        self.ticks = self._placed_ticks(grid.theme)
        self._grid = grid

    def xs(self, places: Floats) -> Floats:
        return self.left + places * self.width

    def value_at(self, position: QPointF) -> float:
        return self.axis.nearest((position.x() - self.left) / self.width)

    @cached_property
    def dot_xs(self) -> Floats:
        run = self._grid.run
        rows = run.by_column.dot_rows[self._grid.dots]
        return self.xs(self.axis.row_places(run.document.dataset.points[rows]))

    def _placed_ticks(self, theme: Theme) -> list[tuple[QRectF, str]]:
        """Words are shortened to their slots. Where those are too narrow, any label that would collide is left out."""
        ticks, em = self.axis.ticks(self.width / theme.em), theme.em
        room = self.width / max(len(ticks), 1) - 0.25 * em
        if not self.axis.column.words or room < 2 * em:
            room = self.width / 2 - 0.25 * em
        labels = [fitted(theme, label, room, TICK_SIZE) for _place, label in ticks]
        placed: list[tuple[QRectF, str]] = []
        for index in sorted(range(len(ticks)), key=lambda index: index not in (0, len(ticks) - 1)):
            width = text_width(theme, labels[index], TICK_SIZE)
            left = min(max(ticks[index][0] * self.width - width / 2, 0), self.width - width)
            box = QRectF(self.left + left, self.rect.bottom(), width, TICKS * em)
            if not any(box.adjusted(-0.2 * em, 0, 0.2 * em, 0).intersects(other) for other, _label in placed):
                placed.append((box, labels[index]))
        return placed


class PlotGrid:
    """The plots of one run in one rectangle, a page at a time."""

    def __init__(self, run: Run, theme: Theme, shown_class: int, box: tuple[float, ...]) -> None:
        self.run, self.theme, self.shown_class = run, theme, shown_class
        effects, em = run.by_column, theme.em
        sizes = np.atleast_2d(effects.sizes(effects.last).T)[shown_class]
        self.order = sorted(range(len(sizes)), key=lambda j: (-sizes[j], j not in self.used))
        self.for_other_classes: frozenset[int] = frozenset()
        if len(run.document.dataset.classes) > 2:
            self.for_other_classes = frozenset(j for j in self.used if not sizes[j])
        self.scale = SharedScale(effects, self.used, shown_class)
        self.gutter = max(text_width(theme, label, TICK_SIZE) for label in self.scale.all_labels()) + 0.6 * em
        self._room = QRectF(*box).adjusted(self.gutter, HEADING * em, _GAP * em, 0)
        # The columns of other classes need one place between them, for when a round splits one.
        needed = len(self.used - self.for_other_classes) + bool(self.for_other_classes)
        unit = em / sqrt(max(theme.scale, 1))  # large type leaves a plot legible in fewer ems
        self.across, down = _shape(
            len(self.order), needed or len(self.order), self._room.width() / unit, self._room.height() / unit
        )
        self.slots = self.across * down
        self._step = self._room.width() / self.across, self._room.height() / down
        size = self.rect_of(0).size()
        self.lane = min(0.17 * size.height(), 4 * em)
        self.reach = max(size.height() / 2 - self.lane - 3, 1)  # pixels from 0 to the limit
        most = int(min(_MOST_MARKERS / self.slots, 2 * self.lane * size.width() / _AREA_PER_ROW))
        self._lay_out_rows(max(most, 30), size.height())
        self.dots = slice(None, None, 1 + len(effects.dot_rows) // max(most, 30))
        self._plots: dict[tuple[int, int], ColumnPlot] = {}

    def _lay_out_rows(self, most: int, height: float) -> None:
        dataset, random = self.run.document.dataset, np.random.default_rng(0)
        if dataset.is_regression:
            mean = (dataset.targets[dataset.training_rows] / max(len(dataset.training_rows), 1)).sum()
            glyphs = (dataset.targets > mean).astype(np.intp)
        else:
            glyphs = dataset.targets
        is_up = glyphs == (self.shown_class if len(dataset.classes) > 2 else 1)
        self.rows = rows = _sample(is_up, most, random)
        self.glyphs = glyphs[rows]
        offsets = height / 2 - self.lane * random.uniform(0.3, 0.85, len(rows))
        self.row_offsets = np.where(is_up[rows], -offsets, offsets)
        # Of a row of average weight.
        self.diameter = min(
            max(0.7 * sqrt(self.lane * self._step[0] / max(len(rows), 1)), 3), 0.33 * self.lane
        )

    def rect_of(self, slot: int) -> QRectF:
        (width, height), em = self._step, self.theme.em
        row, place = divmod(slot, self.across)
        left, top = self._room.left() + place * width, self._room.top() + row * height + TITLE * em
        return whole_pixels(QRectF(left, top, width - _GAP * em, height - (TITLE + TICKS + 0.2) * em))

    @cached_property
    def used(self) -> frozenset[int]:
        """The columns that some round splits."""
        return self.used_by(len(self.run.rounds))

    def used_by(self, t: int) -> frozenset[int]:
        importances = self.run.importances(t)
        assert importances is not None
        return frozenset(self.run.by_column.column_of[importances > 0].tolist())

    @property
    def pages(self) -> int:
        """A page's last plot may give way to this round's column, so it is the next page's first too."""
        if len(self.order) <= self.slots:
            return 1
        return ceil(len(self.order) / (self.slots - 1))

    def first_on(self, page: int) -> int:
        return min(page, self.pages - 1) * (self.slots - 1)

    def plots(self, page: int, wanted: int | None) -> list[ColumnPlot]:
        """That page's plots, always with the column that is `wanted`."""
        first = self.first_on(page)
        columns = self.order[first : first + self.slots]
        if wanted is not None and wanted not in columns:
            columns[self.slots - 1 :] = [wanted]
        for slot, index in enumerate(columns):
            if (slot, index) not in self._plots:
                axis = column_axis(self.run, index, self.shown_class)
                self._plots[slot, index] = ColumnPlot(self, axis, slot)
        return [self._plots[key] for key in enumerate(columns)]

    def heights(self, effects: Floats, frame: Frame) -> Floats:
        """Effects as pixels above a plot's zero line, on that frame's scale. They stop short of the lanes."""
        return (effects / self.scale.limit(frame.t) * self.reach).clip(-self.reach - 3, self.reach + 3)


def _shape(count: int, used: int, width: float, height: float) -> tuple[int, int]:
    """Plots across and down. The columns in use share one page if they can, and the others may not cramp them."""

    def size(shape: tuple[int, int]) -> float:
        return min(width / shape[0] / _ASPECT, height / shape[1])

    def best(plots: int) -> tuple[int, int] | None:
        shapes = [(each, ceil(plots / each)) for each in range(1, plots + 1)]
        fitting = [
            each for each in shapes if width / each[0] >= _SMALLEST[0] and height / each[1] >= _SMALLEST[1]
        ]
        return max(fitting, key=size, default=None)

    of_all, of_used = best(count), best(min(max(used, _FEWEST_PLOTS), count))
    if of_all and of_used and size(of_all) >= _CRAMPED * size(of_used):
        return of_all
    if of_used:
        return of_used
    across, down = max(int(width / _USUAL[0]), 1), max(int(height / _USUAL[1]), 1)
    if across * down == 1:
        across = 2  # one may give way to this round's column
    return min(across, count), down


def _sample(is_up: Bools, most: int, random: np.random.Generator) -> Indices:
    """All rows, or a random sample in which a rare class is not lost."""
    if len(is_up) <= 1.3 * most:
        return np.arange(len(is_up))
    chosen = []
    for rows in (np.flatnonzero(is_up), np.flatnonzero(~is_up)):
        count = max(most * len(rows) // len(is_up), min(len(rows), most // 10))
        chosen.append(random.choice(rows, count, replace=False))
    return np.sort(np.concatenate(chosen))


class RoundSplit(NamedTuple):
    """The first split of the learner on show."""

    column: int
    feature: int
    threshold: float


def newest_learner(display: Display) -> Learner | None:
    if display.learner is not None:
        return display.learner
    return display.frame.round.learner if display.frame.round else None


def round_split(display: Display) -> RoundSplit | None:
    learner = newest_learner(display)
    split = None if learner is None else first_split(learner)
    if split is None:
        return None
    return RoundSplit(int(display.run.by_column.column_of[split[0]]), *split)


def page_of(display: Display, rect: QRectF, page: int) -> tuple[PlotGrid, list[ColumnPlot]]:
    shown_class = display.shown_class if len(display.dataset.classes) > 2 else 0
    grid = _grid(display.run.trained, display.theme, shown_class, cast("tuple[float, ...]", rect.getRect()))
    split = round_split(display)
    return grid, grid.plots(page, split.column if split else None)


_grid = lru_cache(maxsize=1)(PlotGrid)
