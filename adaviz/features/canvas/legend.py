"""The legend, laid out and painted. `legend_entries` decides what it says."""

import re

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QResizeEvent

from adaviz.drawing.display import Display
from adaviz.drawing.markers import MarkerStyle, draw_glyph
from adaviz.drawing.plot import Y_GUTTER
from adaviz.drawing.primitives import draw_dot, draw_level, saved
from adaviz.drawing.text import Writer, fitted, text_width
from adaviz.features.canvas import flipped
from adaviz.features.canvas.legend_entries import Entry, entries, is_on, longest_moments, point_entries
from adaviz.features.canvas.regions import PLAIN_SHADE, SHADES, palette
from adaviz.language import _, sentences
from adaviz.workspace.controls.views import PictureView
from adaviz.workspace.controls.widgets import plain_tip
from adaviz.workspace.editing import switch_layer
from adaviz.workspace.workspace import Workspace

ROW = 1.7  # ems
_SIZE, _MARK, _GAP = 0.92, 1.6, 0.8


def arrange(
    display: Display, rect: QRectF, only_on: bool = False, shown: list[Entry] | None = None
) -> list[tuple[Entry, QRectF]]:
    """In as many rows as it takes, from the top of `rect`."""
    em, placed = display.theme.em, []
    left, top = rect.left(), rect.top()
    for entry in entries(display) if shown is None else shown:
        if only_on and not is_on(display, entry):
            continue
        most = (14 if isinstance(entry.mark, int) else 34) * em  # a class's name may be of any length
        if (width := text_width(display.theme, entry.text, _SIZE)) > most:
            width = text_width(display.theme, fitted(display.theme, entry.text, most, _SIZE), _SIZE)
        if entry.layer == "flipped" and display.layers.flipped:  # its share changes, and must move nothing
            width = text_width(display.theme, re.sub(r"[<>\d.]+%", "88.8%", entry.text), _SIZE)
        width += (_MARK + 0.3) * em
        if left + width > rect.right() and left > rect.left():
            left, top = rect.left(), top + ROW * em
        placed.append((entry, QRectF(left, top, width, ROW * em)))
        left += width + _GAP * em
    return placed


def height(display: Display, rect: QRectF, only_on: bool = False) -> float:
    """Enough for any moment of the run, so that the canvas above never moves."""
    points = list(point_entries(display))
    moments = (arrange(display, rect, only_on, [*points, *moment]) for moment in longest_moments(display))
    return max((box.bottom() - rect.top() for placed in moments for _entry, box in placed), default=0)


def paint_legend(
    painter: QPainter, rect: QRectF, display: Display, only_on: bool = False, shown: list[Entry] | None = None
) -> None:
    theme, em, writer = display.theme, display.theme.em, Writer(painter, display.theme)
    with saved(painter, smooth=True):
        for entry, box in arrange(display, rect, only_on, shown):
            is_offer = entry.layer == "flipped"  # it starts off, and dimmed it would look unavailable
            painter.setOpacity(1.0 if is_on(display, entry) or is_offer else 0.45)
            _draw_mark(painter, display, entry.mark, QRectF(box.left(), box.top(), _MARK * em, box.height()))
            writer.line(box.adjusted((_MARK + 0.3) * em, 0, 0, 0), entry.text, theme.muted, size=_SIZE)


def _draw_mark(painter: QPainter, display: Display, mark: QPen | str | int, box: QRectF) -> None:
    theme, em, centre = display.theme, display.theme.em, box.center()
    if isinstance(mark, QPen):
        draw_level(painter, box, centre.y(), mark)
    elif isinstance(mark, int):
        draw_glyph(painter, theme, centre + QPointF(0.25 * em, 0), 0.85 * em, mark)
    elif mark == "sizes":
        draw_dot(painter, centre - QPointF(0.55 * em, 0), 0.14 * em, theme.muted, theme.muted)
        draw_dot(painter, centre + QPointF(0.3 * em, 0), 0.4 * em, theme.muted, theme.muted)
    elif mark == "square":
        flipped.draw_square(painter, theme, centre.x() + 0.2 * em, centre.y(), 0.9 * em)
    elif mark == "dot":
        draw_dot(painter, centre, 0.15 * em, theme.ink, theme.ink)
    elif mark == "hollow":
        draw_dot(painter, centre, 0.3 * em, theme.panel, theme.muted)
    elif mark in ("ring", "cross", "faded"):
        draw_glyph(painter, theme, centre + QPointF(0.2 * em, 0), em, 0, MarkerStyle[mark.upper()])
    else:
        swatches = _swatches(display, mark)
        width = box.width() / len(swatches)
        for index, shade in enumerate(swatches):
            painter.fillRect(
                QRectF(box.left() + index * width, centre.y() - em / 2, width + 0.5, em), QColor(int(shade))
            )


def _swatches(display: Display, mark: str) -> list[int]:
    """The pixel values that stand for the shading."""
    count = len(display.dataset.classes)
    shades = palette(display.theme, count)
    strong = weak = int(PLAIN_SHADE * SHADES)
    if mark == "tie":
        return [shades[0, strong], shades[-1, 0], shades[-1, 0], shades[1, strong]]
    if mark == "confidence":
        strong, weak = SHADES - 1, SHADES // 4
    if count == 2:
        return [shades[0, strong], shades[0, weak], shades[1, weak], shades[1, strong]]
    return list(shades[:-1, strong][:4])


class Legend(PictureView):
    """The legend under the canvas. A click on an entry switches its layer."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("Legend"))
        self.setFixedHeight(workspace.state.theme.px(ROW))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def entries(self) -> list[tuple[Entry, QRectF]]:
        return arrange(self.display, self._room())

    def paint(self, painter: QPainter) -> None:
        paint_legend(painter, self._room(), self.display)

    def refresh(self) -> None:
        display = self.display
        if self.is_new(display.layers, display.document.settings, entries(display)):
            self._fit()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        entry, tip = self._entry_at(event.position()), ""
        if entry and entry.layer:
            tip = sentences(entry.meaning, _("Click to switch it on or off."))
        elif entry:
            tip = entry.meaning
        self.setToolTip(tip and plain_tip(tip))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (entry := self._entry_at(event.position())) and entry.layer:
            switch_layer(self.workspace, entry.layer)

    def _fit(self) -> None:
        self.setFixedHeight(round(height(self.display, self._room())))

    def _room(self) -> QRectF:
        return self.area.adjusted(Y_GUTTER * self.display.theme.em, 0, 0, 0)

    def _entry_at(self, position: QPointF) -> Entry | None:
        return next((e for e, box in self.entries() if box.contains(position)), None)
