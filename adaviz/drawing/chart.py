"""What a chart shows: curves, a confusion matrix, a ranking or a table. Plain data, which loads no Qt."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.interval import Interval
from adaviz.drawing.scales import in_view
from adaviz.explain.numbers import amount, percent, short
from adaviz.language import labelled

Dash = Literal["line", "dashed", "dotted", "dash-dot", "long dashes", "dash-dot-dot"]
DASHES: dict[Dash, tuple[int, ...]] = {  # ink and gap in turn, in widths of the line
    "line": (),
    "dashed": (4, 2),
    "dotted": (1, 2),
    "dash-dot": (6, 2, 1, 2),
    "long dashes": (8, 3),
    "dash-dot-dot": (5, 2, 1, 2, 1, 2),
}


class Series(NamedTuple):
    """One curve, band or set of bars."""

    name: str  # empty to stay out of the key and the read-out
    xs: Array  # rising
    ys: Array  # of a band, two rows: its lower and upper edge
    ink: str
    style: Dash | Literal["bars", "band"] = "line"
    printed_name: str = ""  # on paper, where no read-out or hint explains it


class Mark(NamedTuple):
    """A dot on a chart. A hollow one is a handle that can be dragged."""

    x: float
    y: float
    ink: str
    text: str = ""
    hollow: bool = False
    towards: tuple[float, float] | None = None  # ems right and down to its text, which a line then leads to


@dataclass(frozen=True)
class Chart:
    """Series on two axes."""

    title: str
    x_name: str
    y_name: str
    x: Interval
    y: Interval
    series: list[Series]
    marks: tuple[Mark, ...] = ()
    points: tuple[Floats, Floats, Array] | None = None  # places and classes
    now: float | None = None  # the cursor, on a chart by round
    fade: float = 0.65  # how far the rounds after the cursor are faded
    percent: bool = False
    reading: str = ""  # what a read-out puts before x, if not the axis's name
    above_another: bool = False  # which then names the x axis for both
    whole_x: bool = False  # by round, though it has no cursor
    has_key: bool = True  # False where the curves are named beside the chart
    printed: bool = False  # then both axes are named, however little room there is
    takeaway: str = ""  # what to see, in a sentence at the foot of its page
    briefer: tuple[str, ...] = ()  # ever shorter ones, for where it has no room

    @property
    def by_round(self) -> bool:
        return self.whole_x or self.now is not None

    @property
    def keyed(self) -> list[Series]:
        """The series that the key lists."""
        named = [series for series in self.series if series.name]
        if self.has_key and len(named) > 1:
            return named
        return []

    def zoomed(self, across: Interval, up: Interval) -> "Chart":
        """A chart by round fits its height to the rounds in view."""
        x, y = in_view(self.x, across), self.y
        if self.now is not None and x != self.x and y.low == 0:
            seen = (each.ys[..., (x.low - 1 < each.xs) & (each.xs < x.high + 1)] for each in self.series)
            y = from_zero(*seen, least=y.high / 100)
        return replace(self, x=x, y=in_view(y, up))

    def readout(self, x: float) -> list[str]:
        """Each curve's value nearest to x."""
        digits = 4
        if self.by_round:
            x, digits = round(x), 10
        written = percent if self.percent else amount
        lines = [f"{self.reading or self.x_name} {short(x, digits)}"]
        for series in self.series:
            if not series.name or not len(series.xs):
                continue
            if self.by_round and not series.xs[0] <= x <= series.xs[-1]:
                continue
            nearest = np.abs(series.xs - x).argmin()
            values = np.ravel(series.ys[..., nearest]).tolist()  # a band has two
            lines.append(labelled(series.name, " – ".join(map(written, values))))
        return lines


@dataclass(frozen=True)
class Matrix:
    """A confusion matrix."""

    title: str
    names: list[str]
    counts: Array  # true class by voted class; a further column counts tied votes
    note: str = ""
    printed: bool = False  # then it fills its room, and nothing waits for the pointer
    marked: tuple[float, float] | None = None  # the column and row of the cell that the takeaway means
    takeaway: str = ""

    @cached_property
    def measures(self) -> Floats:
        """Each class's precision, recall and F1; NaN where one is 0/0."""
        right, true = self.counts.diagonal(), self.counts.sum(axis=1)
        voted = self.counts.sum(axis=0)[: len(true)]
        with np.errstate(invalid="ignore"):
            return np.column_stack([right / voted, right / true, 2 * right / (voted + true)])


@dataclass(frozen=True)
class Ranking:
    """Named shares, drawn as horizontal bars."""

    title: str
    shares: list[tuple[str, float]]  # largest first
    doubtful: frozenset[str] = frozenset()  # the names of those that may be noise
    printed: bool = False  # then it fills its room, and has named axes
    takeaway: str = ""


class TableColumn(NamedTuple):
    title: str
    texts: list[str]  # for each of the table's rows
    later: list[str]  # those that it is yet to show, and keeps room for
    rank: int  # the lowest get room first
    is_extra: bool = False  # then larger type matters more than it does
    is_prose: bool = False  # then it is set to the left, and its names may be shortened


@dataclass(frozen=True)
class TableFigure:
    """The rows of a table that matter most, of which as many are shown as have room."""

    title: str
    rows: list[int]  # the most important first
    columns: list[TableColumn]
    count: int  # of all its rows
    excerpt: Callable[[list[int]], str]  # says which rows these are, where they are not all
    lit: frozenset[int] = frozenset()
    dim: frozenset[int] = frozenset()
    wrong: frozenset[int] = frozenset()
    of_learner: bool = False  # whose mistakes those are; otherwise the ensemble's
    key: str | None = None  # what its marks mean; None if it never has any
    printed: bool = False
    takeaway: str = ""


Figure = Chart | Matrix | Ranking | TableFigure


def from_zero(*columns: Array, least: float = 1e-9) -> Interval:
    """An axis from 0 to a little above the greatest finite value, or above `least`."""
    finite = [column[np.isfinite(column)] for column in columns]
    top = max((float(column.max(initial=least)) for column in finite), default=least)
    return Interval(0, min(top, 1e308) * 1.1)
