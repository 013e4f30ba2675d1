"""The tables of points and of rounds, linked to the canvas and the timeline."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QTableView

from adaviz.core.arrays import Indices
from adaviz.core.frame import Cursor, Phase
from adaviz.drawing.markers import MarkerStyle, draw_glyph
from adaviz.drawing.primitives import SMOOTH
from adaviz.drawing.theme import colour
from adaviz.explain.columns import Column, round_columns
from adaviz.features.charts.excerpts import columns_of_points, point_texts, points_key, round_texts
from adaviz.language import _
from adaviz.workspace.controls.keys import Keys, key_name
from adaviz.workspace.controls.table import TablePanel
from adaviz.workspace.controls.widgets import label
from adaviz.workspace.workspace import Workspace


class PointsTable(TablePanel):
    gutter = 1.0

    def __init__(self, workspace: Workspace) -> None:
        meaning = _(
            "Click a heading to sort. Double-click a label or a coordinate to change it. {key} copies.",
            key=key_name(Keys.Copy),
        )
        super().__init__(workspace, _("Points"), meaning)
        self.setObjectName("points")
        self._wrong = workspace.display.wrong
        self.key = label(role="hint", wrap=True)
        self.box.addWidget(self.key)

    def refresh(self) -> None:
        super().refresh()
        display = self.workspace.display
        self.key.setText(points_key(display))
        if self._wrong is not display.wrong:  # a user's stump changes them within one frame
            self._wrong = display.wrong
            self.view.viewport().update()

    def source(self) -> object:
        display = self.workspace.display
        return display.frame, display.view.axes, display.draft

    def build(self) -> list[Column]:
        return columns_of_points(self.workspace.display)

    def marked(self) -> Indices:
        return self.workspace.state.selection

    def choose(self, rows: Indices) -> None:
        self.workspace.select(rows)

    def is_dim(self, row: int) -> bool:
        return bool(self.workspace.display.dataset.held_out[row])

    def texts(self, shown: Column, rows: list[int]) -> list[str]:
        return point_texts(self.workspace.display.frame, shown, rows)

    def paint_mark(self, painter: QPainter, row: int, line: QRectF) -> None:
        """As on the canvas: a ring for the learner's mistake, a cross for the ensemble's."""
        display, theme = self.workspace.display, self.workspace.state.theme
        if display.wrong[row]:
            painter.fillRect(line, colour(theme.mistake, 0.09))
            centre = QPointF(line.left() + 0.8 * theme.em, line.center().y())
            painter.setRenderHint(SMOOTH)
            style = MarkerStyle.CROSS if display.learner is None else MarkerStyle.RING
            draw_glyph(painter, theme, centre, 0.85 * theme.em, 0, style)
            painter.setRenderHint(SMOOTH, False)

    def note(self, row: int) -> str:
        display = self.workspace.display
        if not display.wrong[row]:
            return ""
        if display.learner is None:
            return _("The ensemble gets this point wrong.")
        return _("This learner gets this point wrong.")


class RoundsTable(TablePanel):
    shows_all_rounds = True

    second_line = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            _("Rounds"),
            _("Click a round to go there, or a heading to sort. {key} copies.", key=key_name(Keys.Copy)),
        )
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)

    def source(self) -> object:
        return self.workspace.display.run

    def build(self) -> list[Column]:
        return round_columns(self.workspace.display.run, self.workspace.display.doubled_alpha)

    def marked(self) -> Indices:
        t = self.workspace.display.frame.t
        return np.arange(max(t - 1, 0), t)

    def choose(self, rows: Indices) -> None:
        self.workspace.step_to(Cursor(int(rows[0]) + 1))

    def is_dim(self, row: int) -> bool:
        return row >= self.workspace.display.frame.t

    def note(self, row: int) -> str:
        return self.texts(self.columns[-1], [row])[0]

    def texts(self, shown: Column, rows: list[int]) -> list[str]:
        """While a round is followed phase by phase, figures still to come are not given away."""
        cursor = self.workspace.display.frame.cursor
        if cursor.phase is Phase.COMBINE:
            return shown.texts(rows)
        return round_texts(cursor, shown, rows)
