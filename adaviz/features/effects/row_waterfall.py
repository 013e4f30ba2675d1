"""Why this row: its parts as a waterfall from the start to its score, and the same in words."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.interval import Interval
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import (
    CENTRE,
    DASHED,
    DOTTED,
    RIGHT,
    SMOOTH,
    draw_box,
    draw_segments,
    pen,
    saved,
)
from adaviz.drawing.text import Writer, fitted, text_width, wrapped
from adaviz.drawing.theme import colour
from adaviz.explain.rules import class_label
from adaviz.explain.why import Why
from adaviz.features.effects.functions import direction_colours
from adaviz.features.effects.scores import TITLE, mark_score, write_title
from adaviz.language import _, labelled, ngettext

TEXT = 0.92  # the size of its type
_NAME_LETTERS = 30  # in the closing sentence
LINE, PROSE, PADDING = 1.5, 1.25, 0.55  # ems: a line of the waterfall, one of a sentence, and the margin
_LEAST_LINES, _ROOMY_LINES = 5, 6  # of the waterfall: for it to be drawn, and to leave room for the sentence
_MOST_NAMED = 14
_TALLEST_LINE = 2.0  # ems
_LABEL_SHARES = (0.52, 0.64)  # of the width: the least, and the most for long names and values


def write_lines(writer: Writer, room: QRectF, top: float, lines: list[str], ink: str, em: float) -> None:
    writer.lines(QRectF(room.left(), top, room.width() + 2, PROSE * em), lines, ink, TEXT)


class WaterfallStep(NamedTuple):
    """One bar of the waterfall."""

    column: int | None  # None for all the other columns together
    part: float
    rect: QRectF


class Waterfall:
    """`why` is what is on show: `real` itself, or a what-if of it."""

    def __init__(self, rect: QRectF, display: Display, real: Why, why: Why) -> None:
        theme, em = display.theme, display.theme.em
        self._rect, self._theme, self._real, self.why = rect, theme, real, why
        self._inks = direction_colours(display)
        self._box = rect.adjusted(0, TITLE * em, 0, 0)
        room = self._room = self._box.adjusted(PADDING * em, PADDING * em, -PADDING * em, -PADDING * em)
        self.foot = QRectF(room.left(), room.bottom() - LINE * em, room.width(), LINE * em)
        self._opening = wrapped(
            theme, real.as_it_is() if why.is_what_if else real.truth(), room.width(), TEXT
        )
        self._sentence = wrapped(theme, theme.names.within(why.sentence(), _NAME_LETTERS), room.width(), TEXT)
        # Room is kept for a what-if's longer words, so that the bars stay put as one is dragged.
        top = room.top() + (max(len(self._opening), 2) * PROSE + 0.3) * em
        height = self.foot.top() - top - 0.6 * em
        prose = max(len(self._sentence), min(round(85 * em / room.width()), 5)) * PROSE * em
        self._first = self._last = QRectF(room.left(), top, room.width(), LINE * em)
        self.steps: list[WaterfallStep] = []
        self._others = 0
        if height < _LEAST_LINES * LINE * em:  # the sentence alone says more than so few bars
            self._sentence = self._sentence[: max(int((room.bottom() - top) / (PROSE * em)), 0)]
            self._sentence_top, self.foot = top, QRectF()
            return
        if height - prose >= _ROOMY_LINES * LINE * em:
            height -= prose
        else:
            self._sentence, prose = [], 0
        self._first.setHeight(round(min(max(height / (_MOST_NAMED + 3), LINE * em), _TALLEST_LINE * em)))
        self._place_steps(self._named(int(height / self._first.height()) - 2))
        self._sentence_top = self._last.bottom() + 0.4 * em
        self.foot.moveTop(min(self._sentence_top + prose + 0.2 * em, self.foot.top()))
        self._box.setBottom(round(self.foot.bottom() + PADDING * em))

    def _place_steps(self, named: list[int]) -> None:
        why, line = self.why, self._first
        for j in named:
            line = line.translated(0, line.height())
            self.steps.append(WaterfallStep(j, float(why.parts[j]), line))
            if j in why.changed:  # its real value goes underneath
                line = line.translated(0, line.height())
        self._others = len(why.columns) - len(named)
        if self._others:
            line = line.translated(0, line.height())
            self.steps.append(WaterfallStep(None, why.rest(named), line))
        self._last = line.translated(0, line.height())

    def _named(self, lines: int) -> list[int]:
        """The columns that get a bar of their own: the changed ones and the largest, in the real row's order."""
        why, real = self.why, self._real
        wanted = list(dict.fromkeys([*why.changed, *real.ranked, *why.ranked]))
        if len(wanted) == len(why.columns) - 1:  # one column is not worth folding
            wanted += [j for j in range(len(why.columns)) if j not in set(wanted)]
        if len(wanted) < len(why.columns) or len(wanted) + len(why.changed) > min(lines, _MOST_NAMED):
            lines = min(lines - 1, _MOST_NAMED)
        count = max(lines - len(why.changed), lines // 2, 0)
        return sorted(wanted[:count], key=lambda j: (-abs(real.parts[j]), j))

    @property
    def other_class(self) -> int | None:
        """Of more than two classes, the row's answer if another is on show."""
        why = self.why
        if len(why.dataset.classes) > 2 and why.frame.combined and why.answer not in (-1, why.shown_class):
            return why.answer
        return None

    def step_at(self, position: QPointF) -> WaterfallStep | None:
        return next((step for step in self.steps if step.rect.contains(position)), None)

    def paint(self, painter: QPainter, hints: bool) -> None:
        theme, em, why, room = self._theme, self._theme.em, self.why, self._room
        writer = Writer(painter, theme)
        title, edge = _("Row {n}", n=why.row + 1), pen(theme.line)
        if why.is_what_if:
            title, edge = _("What if"), pen(theme.ink, 1.5, style=DASHED)
        write_title(writer, self._rect, labelled(title, why.outcome()), em)
        painter.setRenderHint(SMOOTH)
        draw_box(painter, self._box, colour(theme.panel), edge, 4)
        ink = theme.mistake if why.is_wrong else theme.ink
        write_lines(writer, room, room.top(), self._opening, ink, em)
        write_lines(writer, room, self._sentence_top, self._sentence, theme.muted, em)
        if self.steps:
            self._paint_sum(painter, writer, hints)
        if self.steps and hints:
            self._paint_foot(painter, writer)

    def _paint_foot(self, painter: QPainter, writer: Writer) -> None:
        theme = self._theme
        if self.why.is_what_if:
            text = _("Put the real values back (Esc)")
        elif self.other_class is not None:
            text = _("Show the score for {name}", name=class_label(self.why.run, self.other_class))
        else:
            text = _("What if? Click a value or drag a ○")
        draw_box(painter, self.foot, colour(theme.window), pen(theme.line), 4)
        writer.line(self.foot, text, theme.ink, CENTRE, writer.fitting(text, self.foot.width(), TEXT))

    def _paint_sum(self, painter: QPainter, writer: Writer, hints: bool) -> None:
        theme, em, why, room = self._theme, self._theme.em, self.why, self._room
        parts = [step.part for step in self.steps]
        numbers = [why.total(why.start), *map(why.signed, parts)]
        score = why.total(why.score)
        if not why.adds_up(parts):
            score = f"≈ {score}"
        number_width = max(
            writer.width("≈ " + why.total(why.score), TEXT, True), writer.width(max(numbers, key=len), TEXT)
        )
        facts = [self._real.fact(step.column) for step in self.steps if step.column is not None]
        longest = max((writer.width(fact, TEXT) for fact in facts), default=0) + 0.6 * em
        least, most = _LABEL_SHARES
        label_width = min(max(longest, least * room.width()), most * room.width())
        bars = room.adjusted(label_width + 0.5 * em, 0, -number_width - 0.5 * em, 0)
        if bars.width() > em:
            self._draw_bars(painter, bars.left(), bars.width())

        writer.line(self._first, _("Start, the mean"), theme.muted, size=TEXT)
        for line, number in zip([self._first, *(step.rect for step in self.steps)], numbers, strict=True):
            writer.line(line, number, theme.ink, RIGHT, TEXT)
        underlines = self._write_labels(writer, label_width)
        if hints:
            with saved(painter, smooth=False):
                draw_segments(painter, np.array(underlines), pen(theme.muted, style=DOTTED))
        name = _("Score")
        if why.dataset.is_regression:
            name = _("Prediction")
        elif len(why.dataset.classes) > 2:
            name = _("Score for {name}", name=class_label(why.run, why.shown_class))
        last = self._last
        writer.line(QRectF(last.left(), last.top(), label_width, last.height()), name, size=TEXT, bold=True)
        writer.line(last, score, theme.ink, RIGHT, TEXT, bold=True)

    def _write_labels(self, writer: Writer, width: float) -> list[tuple[float, float, float, float]]:
        """Returns the lines to draw under what can be clicked."""
        theme, why = self._theme, self.why
        named = [step.column for step in self.steps if step.column is not None]
        labels = [self._label(j, width) for j in named]
        labels.append(("", ngettext("{count} other column", "{count} other columns", self._others)))
        underlines: list[tuple[float, float, float, float]] = []
        for step, (name, value) in zip(self.steps, labels, strict=False):
            label = QRectF(step.rect.left(), step.rect.top(), width, step.rect.height())
            is_changed = step.column in why.changed
            if step.column is not None and is_changed:
                self._write_real(writer, step.column, label.translated(0, 0.9 * label.height()))
            writer.line(label, name, theme.muted, size=TEXT)
            label.setLeft(label.left() + writer.width(name, TEXT))
            writer.line(label, value, theme.ink if name else theme.muted, size=TEXT, bold=is_changed)
            right = min(label.left() + writer.width(value, TEXT, is_changed), label.right())
            y = round(label.center().y() + 0.58 * theme.em)
            underlines.append((label.left(), y, right, y))
        return underlines

    def _label(self, j: int, width: float) -> tuple[str, str]:
        """A column's name and its value. Where both are long words, each has half the room."""
        theme, why, bold = self._theme, self.why, j in self.why.changed
        name, cell = why.name(j), why.cell(j)
        room = width - text_width(theme, " = ", TEXT) - 1
        least = 0.5 * room if why.columns[j].words else 3 * theme.em  # a number or a date is not cut
        name = fitted(theme, name, max(room - text_width(theme, cell, TEXT, bold), least), TEXT)
        return f"{name} = ", cell

    def _write_real(self, writer: Writer, j: int, label: QRectF) -> None:
        """Under a changed value: the row's own, and the part that it gives."""
        theme, really = self._theme, _("really {value}", value=self._real.cell(j))
        writer.line(label.adjusted(0.8 * theme.em, 0, 0, 0), really, theme.muted, size=TEXT)
        label.setRight(self._room.right())
        writer.line(label, f"({self.why.signed(self._real.parts[j])})", theme.muted, RIGHT, TEXT)

    def _draw_bars(self, painter: QPainter, left: float, width: float) -> None:
        theme, why, em = self._theme, self.why, self._theme.em
        sums = list(accumulate((step.part for step in self.steps), initial=why.start))
        marks = [why.score, self._real.score, why.score if why.to_beat is None else why.to_beat]
        axis = Interval.covering(np.nan_to_num([*sums, *marks]), 0)
        *xs, score, real_score, to_beat = (
            (left + axis.fractions(np.nan_to_num([*sums, *marks])) * width).round().tolist()
        )
        half, top, end = 0.36 * em, self._first.bottom(), self._last.center().y()
        painter.setRenderHint(SMOOTH, False)
        joins, y = [], top
        for step, before, after in zip(self.steps, xs, xs[1:], strict=False):
            middle = step.rect.center().y()
            joins.append((before, y, before, middle - half))
            if step.part:
                bar = QRectF(
                    min(before, after), round(middle - half), abs(after - before) + 1, round(2 * half)
                )
                painter.fillRect(bar, colour(self._inks[step.part < 0], 0.85))
            y = middle + half if step.part else middle - half
        draw_segments(painter, np.array([*joins, (score, y, score, end)]), pen(theme.muted, opacity=0.6))
        if why.to_beat is not None:
            ink = theme.class_colour(why.rival) if len(why.dataset.classes) > 2 else theme.ink
            painter.fillRect(QRectF(to_beat, top, 1, self._last.bottom() - top), colour(ink))
        painter.setRenderHint(SMOOTH)
        mark_score(painter, theme, QPointF(real_score, end), score if why.is_what_if else None)
