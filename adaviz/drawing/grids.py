"""Painting the figures that are tables: the confusion matrix and a ranking."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.interval import Interval
from adaviz.drawing.chart import Matrix, Ranking
from adaviz.drawing.markers import draw_glyph
from adaviz.drawing.plot import TICK_SIZE, X_GUTTER, Plot, draw_x_ticks
from adaviz.drawing.primitives import CENTRE, RIGHT, SMOOTH, draw_box, pen
from adaviz.drawing.text import Writer, text_width
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.numbers import percent
from adaviz.language import _, isolated, labelled

HEADER = 1.6  # ems
_LINE = 1.3  # ems
_UNDEFINED = "—"


def draw_title(painter: QPainter, line: QRectF, title: str, theme: Theme) -> None:
    painter.setRenderHint(SMOOTH)
    Writer(painter, theme).line(line, title, size=0.95, bold=True)


def titled(painter: QPainter, rect: QRectF, theme: Theme, title: str) -> QRectF:
    """Writes the title and returns the room under it."""
    inner = rect.adjusted(0.3 * theme.em, 0, -0.3 * theme.em, -0.3 * theme.em)
    header = QRectF(inner.left(), inner.top(), inner.width(), HEADER * theme.em * bool(title))
    draw_title(painter, header, title, theme)
    return inner.adjusted(0, header.height(), 0, 0)


def paint_matrix(matrix: Matrix, painter: QPainter, rect: QRectF, theme: Theme) -> None:
    room, writer, em = titled(painter, rect, theme, matrix.title), Writer(painter, theme), theme.em
    grid, table = _matrix_layout(matrix, rect, theme)
    if matrix.note:
        size = writer.fitting(matrix.note, room.width(), 0.9)
        writer.line(QRectF(room.left(), room.top(), room.width(), _LINE * em), matrix.note, size=size)
    _paint_counts(matrix, painter, room.left(), grid, theme)
    _paint_measures(matrix, writer, table, theme)
    if np.isnan(matrix.measures).any():
        foot = QRectF(room.left(), grid.bottom(), room.width(), _LINE * em)
        writer.line(foot, _("{dash} is undefined: 0 out of 0", dash=_UNDEFINED), theme.muted, RIGHT, 0.85)


def matrix_readout(matrix: Matrix, position: QPointF, rect: QRectF, theme: Theme) -> list[str]:
    """The row under the pointer in full, however little room it has in the picture."""
    grid, _table = _matrix_layout(matrix, rect, theme)
    if not grid.top() <= position.y() < grid.bottom():
        return []
    rows, columns = matrix.counts.shape
    row = int(rows * (position.y() - grid.top()) / grid.height())
    lines = [isolated(matrix.names[row])]
    if grid.left() <= position.x() < grid.right():
        column = int(columns * (position.x() - grid.left()) / grid.width())
        voted = _("voted {name}", name=isolated(matrix.names[column])) if column < rows else _("tied")
        lines.append(labelled(voted, f"{matrix.counts[row, column]:,}"))
    for name, value in zip(_measure_names(), matrix.measures[row].tolist(), strict=True):
        lines.append(labelled(name, _("undefined") if np.isnan(value) else percent(value)))
    return lines


def _matrix_layout(matrix: Matrix, rect: QRectF, theme: Theme) -> tuple[QRectF, QRectF]:
    """The counts, and the measures beside them. Many classes take room from the headings, then the names."""
    em, (rows, columns) = theme.em, matrix.counts.shape
    top = (HEADER * bool(matrix.title) + _LINE * (2 + bool(matrix.note))) * em
    foot = (0.3 + _LINE * bool(np.isnan(matrix.measures).any())) * em
    room = rect.adjusted(0.3 * em, top, -0.3 * em, -foot)
    room.setHeight(min(max(room.height(), 1), (8 if matrix.printed else 4) * em * rows))
    counts = columns * (text_width(theme, f"{matrix.counts.max():,}", 0.8) + 0.5 * em)
    names = max(max(text_width(theme, name, 0.9) for name in matrix.names) + 2 * em, 3 * em)
    names = min(names, room.width() / 3)
    measures = 3 * (max(text_width(theme, name, 0.85) for name in _measure_names()) + 0.3 * em)
    measures = max(min(measures, room.width() - names - counts), 7.5 * em)
    names = max(min(names, room.width() - measures - counts), 1.3 * em)
    return room.adjusted(names, 0, -measures, 0), room.adjusted(room.width() - measures, 0, 0, 0)


def _paint_counts(matrix: Matrix, painter: QPainter, left: float, grid: QRectF, theme: Theme) -> None:
    writer, em, (rows, columns) = Writer(painter, theme), theme.em, matrix.counts.shape
    width, height, margin = grid.width() / columns, grid.height() / rows, grid.left() - left
    line, named = _LINE * em, margin > 2.5 * em
    heading = QRectF(grid.left(), grid.top() - 2 * line, grid.width(), line)
    writer.line(heading, _("voted"), theme.muted, CENTRE, size=0.9)
    corner = QRectF(left, grid.top() - line * (1 if named else 2), max(margin, 3 * em), line)
    writer.line(corner, _("true"), theme.muted, size=0.9)
    glyph = min(0.8 * em, 0.7 * height, 0.7 * width)
    for column in range(columns):
        head = QRectF(grid.left() + column * width, grid.top() - line, width, line)
        if column < rows:
            draw_glyph(painter, theme, head.center(), glyph, column)
        else:
            _write_fitted(writer, head, [_("tied"), "="], theme.muted, 0.9)
    for row, name in enumerate(matrix.names):
        side = QRectF(left, grid.top() + row * height, margin, height)
        draw_glyph(painter, theme, QPointF(side.left() + 0.6 * em, side.center().y()), glyph, row)
        if named and height > 0.75 * em:
            writer.line(side.adjusted(1.4 * em, 0, -2, 0), name, size=min(0.9, height / em))
        for column, count in enumerate(matrix.counts[row].tolist()):
            cell = QRectF(grid.left() + column * width, side.top(), width, height)
            ink = theme.ink if row == column or not count else theme.mistake
            share = count / max(matrix.counts[row].sum(), 1)
            fill = colour(ink, 0.03 + 0.08 * bool(count) + 0.16 * share)
            edge = None
            if matrix.marked == (column, row):
                edge = pen(theme.mistake, 2 * theme.scale)
            draw_box(painter, cell.adjusted(1, 1, -1, -1), fill, edge, 3)
            if height > 0.75 * em:
                ink_or_plain, size = None if count else theme.muted, min(0.95, height / em)
                _write_fitted(writer, cell, [f"{count:,}"], ink_or_plain, size, bold=row == column)


def _paint_measures(matrix: Matrix, writer: Writer, table: QRectF, theme: Theme) -> None:
    width, height, em = table.width() / 3, table.height() / len(matrix.names), theme.em
    if height <= 0.75 * em:
        if not (matrix.printed or theme.projected):
            _write_fitted(writer, table, [_("Hover over a row")], theme.muted, 0.85)
        return
    written = percent if writer.width("88.8%", 0.9) + 0.3 * em < width else _whole_percent
    for column, names in enumerate(zip(_measure_names(), (_("prec."), _("rec."), "F1"), strict=True)):
        left = table.left() + column * width
        head = QRectF(left, table.top() - _LINE * em, width, _LINE * em)
        _write_fitted(writer, head, list(names), theme.muted, 0.85)
        for row, value in enumerate(matrix.measures[:, column].tolist()):
            cell = QRectF(left, table.top() + row * height, width, height)
            text = _UNDEFINED if np.isnan(value) else written(value)
            _write_fitted(writer, cell, [text], None, min(0.9, height / em))


def _measure_names() -> tuple[str, str, str]:
    return _("precision"), _("recall"), "F1"


def _whole_percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly that."""
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.0%}"


def _write_fitted(
    writer: Writer, box: QRectF, texts: list[str], ink: str | None, size: float, bold: bool = False
) -> None:
    """The first that fits, in smaller type if need be. A number cut short would be a wrong one."""
    for text in texts:
        fitted = writer.fitting(text, box.width() - 2, size, bold)
        if writer.width(text, fitted, bold) <= box.width():
            writer.line(box, text, ink, CENTRE, fitted, bold)
            return


def paint_ranking(ranking: Ranking, painter: QPainter, rect: QRectF, theme: Theme) -> None:
    room, writer, em = titled(painter, rect, theme, ranking.title), Writer(painter, theme), theme.em
    if ranking.printed:
        room.adjust(_LINE * em, 0.3 * em, 0, -(X_GUTTER + _LINE) * em)
    least = (1.15 if ranking.printed else 1.6) * em
    shown = ranking.shares[: max(int(room.height() / least), 1)]
    height, top = room.height() / len(shown) if ranking.printed else least, shown[0][1] or 1
    margin = min(max(writer.width(name, 0.9) for name, _share in shown) + 0.8 * em, room.width() / 2)
    for index, (name, share) in enumerate(shown):
        row = QRectF(room.left(), room.top() + index * height, room.width(), height)
        writer.line(QRectF(row.left(), row.top(), margin - 4, row.height()), name, size=0.9)
        writer.line(row, percent(share), theme.muted, RIGHT, 0.9)
        bar = row.adjusted(margin, 0.22 * height, -3.8 * em, -0.22 * height)
        bar.setWidth(bar.width() * share / top)
        opacity = 0.4
        if name in ranking.doubtful:
            opacity = 0.12
        elif percent(share) == percent(top):
            opacity = 0.85
        draw_box(painter, bar, colour(theme.ink, opacity), None, 2)
        if name in ranking.doubtful:
            note = row.adjusted(margin + 0.3 * em, 0, -3.8 * em, 0)
            if bar.right() + writer.width(_("may be noise"), 0.85) + 0.4 * em < note.right():
                note.setLeft(bar.right() + 0.4 * em)
            writer.line(note, _("may be noise"), theme.muted, size=0.85)
    if ranking.printed:
        plot = Plot(room.adjusted(margin, 0, -3.8 * em, 0), Interval(0, top), Interval(0, 1))
        _paint_axes(ranking, painter, plot, room.left(), len(shown), theme)


def _paint_axes(
    ranking: Ranking, painter: QPainter, plot: Plot, left: float, shown: int, theme: Theme
) -> None:
    writer, rect, line = Writer(painter, theme), plot.rect, _LINE * theme.em
    painter.setPen(pen(theme.line))
    painter.drawPolyline([rect.topLeft(), rect.bottomLeft(), rect.bottomRight()])
    ticks = plot.x.ticks(int(rect.width() / theme.em / 4))
    draw_x_ticks(painter, plot, theme, tuple((value, f"{100 * value:g}%") for value in ticks))
    foot = QRectF(rect.left(), rect.bottom() + X_GUTTER * theme.em, rect.width(), line)
    writer.line(foot, _("share"), theme.muted, CENTRE, TICK_SIZE)
    name = _("feature")
    if shown < len(ranking.shares):
        name = _("feature (top {shown} of {count:,})", shown=shown, count=len(ranking.shares))
    corner = QPointF(left - 1.2 * line, rect.bottom())
    writer.sideways(corner, QRectF(0, 0, rect.height(), line), name, theme.muted, TICK_SIZE)
