"""With no row selected: the columns by how far they move a score, and an invitation to pick a row."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from adaviz.core.frame import Frame
from adaviz.core.run import Run
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import RIGHT, draw_box, pen
from adaviz.drawing.text import Writer, wrapped
from adaviz.drawing.theme import colour
from adaviz.explain.rules import class_label
from adaviz.explain.why import column_name, of_class, places_for, rounded
from adaviz.features.effects.row_waterfall import LINE, PADDING, PROSE, TEXT, write_lines
from adaviz.features.effects.scores import TITLE, write_title
from adaviz.language import _, ngettext, sentences

_LEAST_BARS = 4


@lru_cache(maxsize=1)
def _ranked(run: Run, shown_class: int) -> tuple[list[int], float]:
    """The columns in use at the last round, so that none moves during a step; and the largest size there."""
    last = Frame(run, len(run.rounds))
    sizes = of_class(run.by_column.sizes(last.t), last, shown_class)
    order = np.argsort(-sizes, kind="stable")
    return order[sizes[order] > 0].tolist(), float(sizes.max(initial=0))


def _meaning(display: Display, has_doubt: bool) -> str:
    text = _("How far each column moves a score, on average.")
    if display.dataset.is_regression:
        text = _("How far each column moves a prediction, on average.")
    elif len(display.dataset.classes) > 2:
        name = class_label(display.run, display.shown_class)
        text = _("How far each column moves the score for {name}, on average.", name=name)
    if has_doubt:
        return sentences(text, _("A pale bar may be noise."))
    return text


def _doubtful(display: Display) -> frozenset[int]:
    return display.frame.folds.doubtful if display.frame.folds else frozenset()


def paint_ranking(painter: QPainter, rect: QRectF, display: Display, hints: bool) -> None:
    theme, em, columns = display.theme, display.theme.em, len(display.run.by_column.columns)
    writer, box = Writer(painter, theme), rect.adjusted(0, TITLE * em, 0, 0)
    room = box.adjusted(PADDING * em, PADDING * em, -PADDING * em, -PADDING * em)
    ranked = _ranked(display.run, display.shown_class)[0]
    has_doubt = not _doubtful(display).isdisjoint(ranked)
    meaning = wrapped(theme, _meaning(display, has_doubt), room.width(), TEXT)
    invitation = []
    if hints:
        invitation = wrapped(
            theme, _("Click a row in any plot to see why it gets its answer."), room.width(), TEXT
        )
    # Bars come first: one bar ranks nothing.
    spare = (room.height() / em - min(len(ranked) + 1, columns, _LEAST_BARS) * LINE - 0.8) / PROSE
    if len(meaning) + len(invitation) > spare:
        invitation = []
    if len(meaning) > spare:
        meaning = [_("A pale bar may be noise.")] if has_doubt else []
    bars = room.adjusted(0, (len(meaning) * PROSE + 0.3) * em, 0, -(len(invitation) * PROSE + 0.5) * em)
    lines = min(int(bars.height() / (LINE * em)), len(ranked) + 1, columns)
    bars.setHeight(max(lines, 0) * LINE * em)
    box.setBottom(round(bars.bottom() + (len(invitation) * PROSE + 0.5 + PADDING) * em))

    write_title(writer, rect, _("What the model relies on"), em)
    draw_box(painter, box.intersected(rect), colour(theme.panel), pen(theme.line), 4)
    write_lines(writer, room, room.top(), meaning, theme.muted, em)
    if lines > 0:  # the last is for the other columns, if there are any
        _draw_bars(painter, bars, display, ranked[: lines - (lines < columns)])
        write_lines(writer, room, bars.bottom() + 0.5 * em, invitation, theme.ink, em)


def _draw_bars(painter: QPainter, room: QRectF, display: Display, shown: list[int]) -> None:
    theme, em, effects = display.theme, display.theme.em, display.run.by_column
    writer, doubtful = Writer(painter, theme), _doubtful(display)
    ranked, largest = _ranked(display.run, display.shown_class)
    sizes = of_class(effects.sizes(display.frame.combined), display.frame, display.shown_class)
    names = [column_name(display.dataset, effects.columns[j]) for j in shown]
    # Two digits of the smallest, up to three of the largest, so that the small ones can be ranked too.
    smallest = min((float(sizes[j]) for j in shown if sizes[j]), default=largest)
    places = min(places_for(10 * smallest), places_for(largest))
    largest = max(largest, float(sizes.max(initial=0)))
    left = min(max((writer.width(name, TEXT) for name in names), default=0) + 0.5 * em, 0.6 * room.width())
    right = writer.width(rounded(largest, places), TEXT) + 0.6 * em
    line = QRectF(room.left(), room.top(), room.width(), LINE * em)
    for j, name in zip(shown, names, strict=True):
        writer.line(QRectF(line.left(), line.top(), left - 0.4 * em, line.height()), name, size=TEXT)
        if sizes[j]:
            bar = line.adjusted(left, 0.38 * em, -right, -0.38 * em)
            bar.setWidth(max(bar.width() * (sizes[j] / largest), 1))
            painter.fillRect(bar, colour(theme.ink, 0.18 if j in doubtful else 0.55))
        writer.line(line, rounded(sizes[j], places) if sizes[j] else "0", theme.muted, RIGHT, TEXT)
        line.translate(0, line.height())
    others = len(sizes) - len(shown)
    if others:
        text = ngettext("{count} other column", "{count} other columns", others)
        if len(shown) == len(ranked):
            if ranked and len(display.dataset.classes) > 2:
                text = _("{count:,} not used for this class", count=others)
            writer.line(line, "0", theme.muted, RIGHT, TEXT)
        writer.line(line, text, theme.muted, size=TEXT)
