"""Painting a TableFigure: as many of its rows and columns as can be read, and a note on the rest."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.drawing.chart import TableColumn, TableFigure
from adaviz.drawing.grids import HEADER, titled
from adaviz.drawing.markers import MarkerStyle, draw_glyph
from adaviz.drawing.primitives import LEFT, RIGHT, pen
from adaviz.drawing.text import Writer, sized_for_notes, text_width, wrapped
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.names import listed
from adaviz.language import _, ngettext, sentences

_ROW, _GAP, _MOST_GAP, _GUTTER = 1.55, 1.0, 3.0, 1.2  # ems
_LEAST_NAME = 14  # letters, in a rule
_NOTE_SIZE, _NOTE_LINE = 0.9, 1.25  # ems
_ENLARGED = (1.5, 1.35, 1.2, 1.1)
_ENOUGH_ROWS = 10
_MOST_NAMED = 4  # of the columns that are left out


class Excerpt(NamedTuple):
    """The part of a table that has room."""

    places: list[int]  # in `TableFigure.rows`, from the top down
    columns: list[tuple[TableColumn, float]]  # each with its width
    note: str  # on what is left out
    theme: Theme


def excerpt_of(table: TableFigure, room: QRectF, theme: Theme) -> Excerpt:
    """In the largest type that leaves enough rows, and the columns that matter whole."""
    needed = [column for column in table.columns if not column.is_extra]
    for factor in _ENLARGED:
        larger = _excerpt_in(table, room, replace(theme, scale=factor * theme.scale), theme)
        whole = all((column, _width(column, larger.theme)) in larger.columns for column in needed)
        if whole and len(larger.places) >= min(table.count, _ENOUGH_ROWS):
            return larger
    return _excerpt_in(table, room, theme, theme)


def height_used(table: TableFigure, rect: QRectF, theme: Theme) -> float:
    """All of the height, unless the table has too few rows to fill it."""
    room = rect.adjusted(0.3 * theme.em, HEADER * theme.em, -0.3 * theme.em, -0.3 * theme.em)
    places, _columns, note, sized = excerpt_of(table, room, theme)
    if len(places) < table.count:
        return rect.height()
    return (
        rect.height() - room.height() + (len(places) + 1) * _ROW * sized.em + _foot(table, note, room, theme)
    )


def _excerpt_in(table: TableFigure, room: QRectF, theme: Theme, of_notes: Theme) -> Excerpt:
    columns = _fitting_columns(table, room.width(), theme)
    kept = [column for column, _width in columns]
    hidden = [column.title for column in sorted(table.columns, key=lambda c: c.rank) if column not in kept]
    for shown in range(len(table.rows), 0, -1):
        note = _note(table, shown, hidden)
        if shown == 1 or (shown + 1) * _ROW * theme.em <= room.height() - _foot(table, note, room, of_notes):
            return Excerpt(sorted(range(shown), key=table.rows.__getitem__), columns, note, theme)
    return Excerpt([], columns, "", theme)


def _note(table: TableFigure, shown: int, hidden: list[str]) -> str:
    parts = []
    if shown < table.count:
        parts.append(table.excerpt(sorted(table.rows[:shown])))
    if hidden:
        names = listed(hidden[:_MOST_NAMED])
        if len(hidden) > _MOST_NAMED:
            names = _("{items} and {count:,} more", items=names, count=len(hidden) - _MOST_NAMED)
        parts.append(
            ngettext("Column left out: {names}.", "Columns left out: {names}.", len(hidden), names=names)
        )
    return sentences(*parts)


def _foot(table: TableFigure, note: str, room: QRectF, theme: Theme) -> float:
    """The key keeps its line while it is empty, so that no row comes and goes with the phase."""
    theme = sized_for_notes(theme, room.width())
    lines = len(wrapped(theme, note, room.width(), _NOTE_SIZE)) + (table.key is not None)
    return (lines * _NOTE_LINE + 0.3) * theme.em


def _width(column: TableColumn, theme: Theme) -> float:
    widths = (text_width(theme, text) for text in (*column.texts, *column.later))
    return max([text_width(theme, column.title, bold=True), *widths])


def _fitting_columns(table: TableFigure, width: float, theme: Theme) -> list[tuple[TableColumn, float]]:
    """No number is ever cut. A rule may have its names shortened, and is left out if that is not enough."""
    spare, kept = width - _GUTTER * theme.em, {}
    for index, column in sorted(enumerate(table.columns), key=lambda each: each[1].rank):
        needed, room = _width(column, theme), spare - _GAP * theme.em
        if column.is_prose and needed > room:
            shortened = (theme.names.within(text, _LEAST_NAME) for text in column.later)
            if max(text_width(theme, text) for text in shortened) > room:
                continue
            needed = room
        if needed > room:
            break
        kept[index], spare = needed, room - needed
    return [(table.columns[index], kept[index]) for index in sorted(kept)]


def paint_table(table: TableFigure, painter: QPainter, rect: QRectF, theme: Theme) -> None:
    room = titled(painter, rect, theme, table.title)
    places, columns, note, sized = excerpt_of(table, room, theme)
    em, writer = sized.em, Writer(painter, sized)
    used = _GUTTER * em + sum(width for _column, width in columns)
    gap = min((room.width() - used) / max(len(columns), 1), _MOST_GAP * em)
    line = QRectF(room.left(), room.top(), used + gap * len(columns), _ROW * em)

    def write(texts: list[str], ink: str, bold: bool = False) -> None:
        left = line.left() + _GUTTER * em + gap / 2
        for text, (column, width) in zip(texts, columns, strict=True):
            align = LEFT if column.is_prose else RIGHT
            writer.line(QRectF(left, line.top(), width, line.height()), text, ink, align, bold=bold)
            left += width + gap
        painter.setPen(pen(theme.muted if bold else theme.line, theme.scale / 2 + 0.5))
        painter.drawLine(QLineF(line.bottomLeft(), line.bottomRight()))
        line.translate(0, line.height())

    write([column.title for column, _width in columns], theme.ink, bold=True)
    for place in places:
        row = table.rows[place]
        _paint_marks(table, row, painter, line, sized)
        write(
            [column.texts[place] for column, _width in columns],
            theme.muted if row in table.dim else theme.ink,
        )
    small = sized_for_notes(theme, room.width())
    foot = QRectF(room.left(), line.top() + 0.3 * small.em, room.width(), _NOTE_LINE * small.em)
    for text in (*wrapped(small, note, room.width(), _NOTE_SIZE), table.key or ""):
        Writer(painter, small).line(foot, text, theme.muted, size=_NOTE_SIZE)
        foot.translate(0, foot.height())


def _paint_marks(table: TableFigure, row: int, painter: QPainter, line: QRectF, theme: Theme) -> None:
    """As on the canvas: a ring for the learner's mistake, a cross for the ensemble's."""
    inside = line.adjusted(0, theme.scale / 2, 0, 0)
    if row in table.lit:
        painter.fillRect(inside, colour(theme.learner, 0.14))
    elif row in table.wrong:
        painter.fillRect(inside, colour(theme.mistake, 0.12))
    if row in table.wrong:
        centre = QPointF(line.left() + 0.7 * theme.em, line.center().y())
        style = MarkerStyle.RING if table.of_learner else MarkerStyle.CROSS
        draw_glyph(painter, theme, centre, 0.85 * theme.em, 0, style)
