"""Figures that are tables at heart: the confusion matrix and a ranking."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.arrays import Array
from adaviz.explain.numbers import percent
from adaviz.language import _
from adaviz.pictures.drawing.glyphs import draw_glyph
from adaviz.pictures.drawing.primitives import CENTRE, RIGHT, SMOOTH, draw_box
from adaviz.pictures.drawing.text import Writer
from adaviz.pictures.theme import Theme, colour

HEADER = 1.6  # ems


def draw_title(painter: QPainter, line: QRectF, title: str, theme: Theme) -> None:
    painter.setRenderHint(SMOOTH)
    Writer(painter, theme).line(line, title, size=0.95, bold=True)


def _titled(painter: QPainter, rect: QRectF, theme: Theme, title: str) -> QRectF:
    """Writes the title and returns the room under it."""
    inner = rect.adjusted(0.3 * theme.em, 0, -0.3 * theme.em, -0.3 * theme.em)
    header = QRectF(inner.left(), inner.top(), inner.width(), HEADER * theme.em)
    draw_title(painter, header, title, theme)
    return inner.adjusted(0, header.height(), 0, 0)


@dataclass(frozen=True)
class Matrix:
    title: str
    names: list[str]
    counts: Array  # true class by voted class; a further column counts tied votes

    def paint(self, painter: QPainter, rect: QRectF, theme: Theme) -> None:
        room, writer, em = _titled(painter, rect, theme, self.title), Writer(painter, theme), theme.em
        rows, columns = self.counts.shape
        margin = min(max(writer.width(name, 0.9) for name in self.names) + 2 * em, room.width() / 3)
        margin = max(margin, 4 * em)
        grid = room.adjusted(margin, 3 * em, 0, 0)
        width, height = grid.width() / columns, min(grid.height() / rows, 5 * em)
        writer.line(
            QRectF(grid.left(), room.top(), grid.width(), 1.5 * em), _("voted"), theme.muted, CENTRE, 0.9
        )
        writer.line(
            QRectF(room.left(), grid.top() - 1.5 * em, margin, 1.5 * em), _("true"), theme.muted, size=0.9
        )
        glyph = min(0.8 * em, 0.7 * height, 0.7 * width)
        for column in range(columns):
            head = QRectF(grid.left() + column * width, grid.top() - 1.5 * em, width, 1.5 * em)
            if column < rows:
                draw_glyph(painter, theme, head.center(), glyph, column)
            else:
                writer.line(head, _("tied"), theme.muted, CENTRE, 0.9)
        for row, name in enumerate(self.names):
            side = QRectF(room.left(), grid.top() + row * height, margin, height)
            draw_glyph(painter, theme, QPointF(side.left() + 0.6 * em, side.center().y()), glyph, row)
            if height > 0.9 * em:
                writer.line(side.adjusted(1.4 * em, 0, -2, 0), name, size=0.9)
            for column, count in enumerate(self.counts[row].tolist()):
                cell = QRectF(grid.left() + column * width, side.top(), width, height).adjusted(1, 1, -1, -1)
                ink = theme.ink if row == column or not count else theme.mistake
                share = count / max(self.counts[row].sum(), 1)
                draw_box(painter, cell, colour(ink, 0.03 + 0.08 * bool(count) + 0.16 * share), None, 3)
                if height > 0.9 * em:
                    writer.line(
                        cell, f"{count:,}", None if count else theme.muted, CENTRE, 0.95, row == column
                    )


@dataclass(frozen=True)
class Ranking:
    title: str
    shares: list[tuple[str, float]]  # largest first

    def paint(self, painter: QPainter, rect: QRectF, theme: Theme) -> None:
        room, writer, em = _titled(painter, rect, theme, self.title), Writer(painter, theme), theme.em
        shown = self.shares[: max(int(room.height() / (1.6 * em)), 1)]
        margin = min(max(writer.width(name, 0.9) for name, _share in shown) + 0.8 * em, room.width() / 2)
        for index, (name, share) in enumerate(shown):
            row = QRectF(room.left(), room.top() + index * 1.6 * em, room.width(), 1.6 * em)
            writer.line(QRectF(row.left(), row.top(), margin - 4, row.height()), name, size=0.9)
            writer.line(row, percent(share), theme.muted, RIGHT, 0.9)
            bar = row.adjusted(margin, 0.35 * em, -3.8 * em, -0.35 * em)
            bar.setWidth(bar.width() * share / (shown[0][1] or 1))
            draw_box(painter, bar, colour(theme.ink, 0.75), None, 2)
