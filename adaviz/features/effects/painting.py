"""The Effects view as a picture: the plots under their heading, and beside them the scores."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.learners.stump import Stump
from adaviz.drawing.display import Display
from adaviz.drawing.markers import draw_glyph
from adaviz.drawing.primitives import CENTRE, RIGHT, draw_segments, pen, saved
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import colour
from adaviz.explain.rules import class_label
from adaviz.features.canvas.painting import Blend
from adaviz.features.effects.functions import Functions, doubtful_columns
from adaviz.features.effects.lanes import draw_rows
from adaviz.features.effects.layout import (
    TICK_SIZE,
    TITLE,
    ColumnPlot,
    PlotGrid,
    newest_learner,
    page_of,
    round_split,
)
from adaviz.features.effects.row_side import histogram_in, paint_side
from adaviz.language import _, isolated, ngettext

_SIDE_SHARE = 0.3  # of the width
_SIDE_EMS = (20, 27)  # its least and greatest width
_LEAST_WITH_SIDE = 48  # ems across
_NOTE_SIZE = 0.88
LINE = 1.7  # ems, of each of the heading's two lines
PAGER = 2 * LINE  # ems, for the window's two buttons


def divided(rect: QRectF, em: float) -> tuple[QRectF, QRectF | None]:
    """The room of the plots, and that of the scores on their right if there is enough for both."""
    if rect.width() < _LEAST_WITH_SIDE * em:
        return rect.adjusted(0, 0, -1, 0), None
    least, most = _SIDE_EMS
    width = round(min(max(_SIDE_SHARE * rect.width(), least * em), most * em))
    return rect.adjusted(0, 0, -width - em, 0), rect.adjusted(rect.width() - width, 0, 0, 0)


def paint_effects(
    painter: QPainter, rect: QRectF, display: Display, blend: Blend | None = None, page: int | None = None
) -> None:
    """The whole view, on a ground that the caller has painted. Only the window has a `page`, and buttons to turn it."""
    room, side = divided(rect, display.theme.em)
    grid, plots = page_of(display, room, page or 0)
    blend = blend or Blend(display.frame, 1.0)
    functions = Functions(painter, display, grid, plots, blend)
    with saved(painter, smooth=False):  # all is level or upright, and on whole pixels
        _draw_frames(painter, display, grid, plots)
        functions.draw()
    with saved(painter, smooth=True):
        draw_rows(painter, display, grid, plots, blend, crosses=not (side and histogram_in(side, display)))
        functions.draw_selected()
        _draw_heading(painter, display, room, grid, page)
    if side:
        paint_side(painter, side, display, hints=page is not None)


def _draw_frames(painter: QPainter, display: Display, grid: PlotGrid, plots: list[ColumnPlot]) -> None:
    """Each plot's ground, name and ticks. The columns that this round splits are named in violet."""
    theme, writer, em = display.theme, Writer(painter, display.theme), display.theme.em
    learner, split = newest_learner(display), round_split(display)
    features = list(learner.feature_shares() or ()) if learner else []
    newest, doubtful = display.run.by_column.column_of[features].tolist(), doubtful_columns(display, grid)
    for plot in plots:
        rect, index = plot.rect, plot.axis.index
        painter.fillRect(rect.adjusted(-1, -1, 1, 1), colour(theme.line))
        if split and index == split.column and display.learner is not None:
            painter.fillRect(rect.adjusted(-2, -2, 2, 2), colour(theme.learner))
        painter.fillRect(rect, colour(theme.panel))
        ink = theme.ink
        if index in newest:
            ink = theme.learner
        elif index in doubtful | grid.for_other_classes or (grid.used and index not in grid.used):
            ink = theme.muted
        title = QRectF(rect.left(), rect.top() - TITLE * em - 1, rect.width(), TITLE * em)
        writer.line(title, plot.name, ink, bold=True)
        title.setLeft(title.left() + writer.width(plot.name, bold=True) + 0.5 * em)
        notes = plot_notes(grid, plot, doubtful)
        beside = len(notes)
        while beside and writer.width(" · ".join(notes[:beside]), TICK_SIZE) > title.width():
            beside -= 1
        writer.line(title, " · ".join(notes[:beside]), theme.muted, RIGHT, TICK_SIZE)
        for line, note in enumerate(notes[beside:]):  # under the upper rows
            box = QRectF(rect.left(), rect.top() + grid.lane + line * em, rect.width() - 0.3 * em, em)
            writer.line(box, note, theme.muted, RIGHT, writer.fitting(note, box.width(), TICK_SIZE))
        for box, label in plot.ticks:
            writer.line(box, label, theme.muted, CENTRE, TICK_SIZE)
        if plot.slot % grid.across == 0 and grid.used:
            for share, label in grid.scale.ticks(display.frame.t):
                y = plot.zero - share * grid.reach
                if not share or abs(y - plot.zero) > 0.8 * em:
                    box = QRectF(rect.left() - grid.gutter, y - em, grid.gutter - 0.4 * em, 2 * em)
                    writer.line(box, label, theme.muted, RIGHT, TICK_SIZE)
    zeros = [(plot.left, plot.zero, plot.left + plot.width, plot.zero) for plot in plots]
    draw_segments(painter, np.array(zeros), pen(theme.muted, 1, 0.45))


def plot_notes(grid: PlotGrid, plot: ColumnPlot, doubtful: frozenset[int]) -> list[str]:
    """What to know before reading a plot."""
    notes, axis = [], plot.axis
    if axis.index in doubtful:
        notes.append(_("may be noise"))
    if grid.used and axis.index not in grid.used:
        notes.append(_("never used"))
    if axis.index in grid.for_other_classes:
        notes.append(_("not used for this class"))
    if axis.gaps is not None:
        notes.append(_("{count:,} missing", count=int(axis.gaps.sum())))
    if axis.is_uneven:
        notes.append(_("uneven axis"))
    if axis.index in grid.scale.cut_off:
        notes.append(_("peaks cut off"))
    return notes


def title_text(display: Display) -> str:
    dataset, learner = display.dataset, display.learner
    if not display.run.rounds:
        return _("The model has no rounds")
    if not display.frame.t and display.run.by_column.has_steps:
        return _("Each round will add a step to one plot")
    if not display.frame.t:
        return _("Each round will move a dot for each row")
    if isinstance(learner, Stump) and learner.feature is None:
        return _("This stump gives one answer everywhere")
    if dataset.is_regression:
        return _("What each column adds to {target}", target=isolated(dataset.target_name))
    return _("What each column adds to the score")


def directions(display: Display) -> list[tuple[int | None, str]]:
    """What up and down mean, each with the class whose rows sit on that side."""
    run, dataset = display.run, display.dataset
    if dataset.is_regression:
        target = isolated(dataset.target_name)
        return [(1, _("Up: higher {target}, in its units", target=target)), (0, _("Down: lower"))]
    if len(dataset.classes) > 2:
        name = class_label(run, display.shown_class)
        return [(display.shown_class, _("Up: towards {name}", name=name)), (None, _("Down: away from it"))]
    up, down = class_label(run, len(dataset.classes) - 1), class_label(run, 0)
    return [(1, _("Up: towards {name}", name=up)), (0, _("Down: towards {name}", name=down))]


def _counts(grid: PlotGrid, page: int) -> list[str]:
    """How many columns there are, where not all are on show or in use: the fullest wording first."""
    count, parts, brief = len(grid.order), [], ""
    if grid.pages > 1:
        first = grid.first_on(page)
        last = min(first + grid.slots, count)
        parts.append(_("{first}–{last} of {count:,} columns", first=first + 1, last=last, count=count))
        brief = _("{first}–{last} of {count:,}", first=first + 1, last=last, count=count)
    if grid.used and (unused := count - len(grid.used - grid.for_other_classes)):
        if grid.for_other_classes:
            parts.append(_("{count:,} not used for this class", count=unused))
        elif parts:
            parts.append(_("{count:,} never used", count=unused))
        else:
            parts.append(ngettext("{count} column never used", "{count} columns never used", unused))
    return [" · ".join(parts), *parts[:1], brief]


def _draw_heading(
    painter: QPainter, display: Display, room: QRectF, grid: PlotGrid, page: int | None
) -> None:
    theme, writer, em = display.theme, Writer(painter, display.theme), display.theme.em
    first = QRectF(room.left() + grid.gutter, room.top(), room.width() - grid.gutter, LINE * em)
    second = first.translated(0, 0.9 * LINE * em)
    if page is not None and grid.pages > 1:
        first.setRight(first.right() - (PAGER + 0.3) * em)
    title = title_text(display)
    spare = first.width() - writer.width(title, 0.9, bold=True) - 0.6 * em
    *fuller, brief = _counts(grid, page or 0)
    counts = next((text for text in fuller if writer.width(text, _NOTE_SIZE) <= spare), brief)
    writer.line(first, counts, theme.muted, RIGHT, _NOTE_SIZE)
    first.setRight(first.right() - writer.width(counts, _NOTE_SIZE) - 0.6 * em)
    writer.line(first, title, size=writer.fitting(title, first.width(), 1.1, bold=True), bold=True)

    key = directions(display)
    for index, (glyph, text) in enumerate(key):
        if glyph is not None:
            draw_glyph(
                painter, theme, QPointF(second.left() + 0.4 * em, second.center().y()), 0.7 * em, glyph
            )
            second.setLeft(second.left() + 1.1 * em)
        width = writer.width(text)
        if index == 0:  # a long name leaves room for the other direction
            width = min(width, max(second.width() / 2, second.width() - writer.width(key[1][1]) - 2.5 * em))
        writer.line(QRectF(second.left(), second.top(), min(width, second.width()), second.height()), text)
        second.setLeft(second.left() + width + 1.2 * em)
    if len(grid.rows) < len(display.dataset):
        sample = _("dots: a sample of {shown:,}", shown=len(grid.rows))
        if writer.width(sample, _NOTE_SIZE) <= second.width():
            writer.line(second, sample, theme.muted, RIGHT, _NOTE_SIZE)
