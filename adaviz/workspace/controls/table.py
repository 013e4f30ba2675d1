"""A sortable table of Columns that follows the workspace."""

import itertools
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelection, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from adaviz.core.arrays import Indices
from adaviz.drawing.primitives import LEFT, RIGHT
from adaviz.drawing.theme import colour
from adaviz.explain.columns import Column, spreadsheet_text
from adaviz.language import _, ngettext
from adaviz.workspace.controls.style import TABLE_TEXT
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import column, plain_tip
from adaviz.workspace.editing import set_cell
from adaviz.workspace.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_SHOWN, _EDITED, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.ToolTipRole
_DESCRIBED = Qt.ItemDataRole.AccessibleDescriptionRole
_MOST_EXTRA_LINES = 4
_CELL_LETTERS, _RULE_LETTERS = 20, 30  # of a name
_MOST_COPIED = 10_000  # rows; more would hold the window up, and the export shows progress
_READABLE = 10  # ems: a wider column holds words, which read from the left
_WIDTHS = {"after": 4.4, "score": 4.9, "output": 2.4}  # ems, for columns that start out blank
_LINE, _SECOND_LINE, _BETWEEN = 1.75, 1.3, 0.9  # ems: a row, what a second line adds, and between columns


class TablePanel(WorkspaceView):
    second_line = False  # whether the last column, too wide to stand beside the others, goes under them
    gutter = 0.0  # ems at the start of each row, for `paint_mark`

    def __init__(self, workspace: Workspace, name: str, meaning: str) -> None:
        super().__init__(workspace)
        self.columns: list[Column] = []
        self.order: Indices = np.empty(0, dtype=np.intp)  # the source row on each line
        self.highlighted = np.empty(0, dtype=bool)
        self.model = _Model(self)
        self.view = _View(self)
        self.view.setModel(self.model)
        self._longest: list[int] = []
        self._source: object = None
        self._frame = workspace.display.frame
        self._sorted_by = ("", False)  # a column's key, and whether descending
        self._marked: Indices = self.order
        self.view.setAccessibleName(name)
        self.setAccessibleName(name)
        self.setToolTip(plain_tip(meaning))
        self.view.horizontalHeader().sectionClicked.connect(self._sort)
        self.box = column(self.view, parent=self)

    def source(self) -> object:
        """What the columns are made from: they are rebuilt only when it changes."""
        raise NotImplementedError

    def build(self) -> list[Column]:
        raise NotImplementedError

    def marked(self) -> Indices:
        raise NotImplementedError

    def choose(self, rows: Indices) -> None:
        raise NotImplementedError

    def is_dim(self, row: int) -> bool:
        raise NotImplementedError

    def paint_mark(self, painter: QPainter, row: int, line: QRectF) -> None:
        """Whatever goes behind a row's text."""

    def note(self, row: int) -> str:
        """In words, whatever about a row its cells may not say."""
        raise NotImplementedError

    def texts(self, shown: Column, rows: list[int]) -> list[str]:
        return shown.texts(rows)

    def shortened(self, texts: list[str], letters: int = _CELL_LETTERS) -> list[str]:
        names = self.workspace.display.theme.names
        return [names.within(text, letters) if len(text) > letters // 2 else text for text in texts]

    def refresh(self) -> None:
        if self._source != (source := (self.source(), self._sorted_by, self.workspace.display.doubled_alpha)):
            self._source = source
            self._load(self.build())
        elif np.array_equal(self.marked(), self._marked) and self._frame is self.workspace.display.frame:
            return
        marked, self._frame = self.marked(), self.workspace.display.frame
        if len(marked) == 1 and not np.array_equal(marked, self._marked):
            self.view.reveal(int((self.order == marked[0]).argmax()))
        self._marked = marked
        self.highlighted = np.zeros(len(self.order), dtype=bool)
        self.highlighted[marked] = True
        self.view.viewport().update()

    def copy(self) -> None:
        """The selected rows where there are several, or else all."""
        rows = self.order[self.highlighted[self.order]] if len(self._marked) > 1 else self.order
        if len(rows) > _MOST_COPIED:
            self.workspace.say(
                _(
                    "Up to {limit:,} rows can be copied. Select fewer, or write them all with Export › Table.",
                    limit=_MOST_COPIED,
                ),
                problem=True,
            )
            return
        QGuiApplication.clipboard().setText(spreadsheet_text(self.columns, rows.tolist()))
        self.workspace.say(ngettext("Copied {count} row.", "Copied {count} rows.", len(rows)))

    def _load(self, columns: list[Column]) -> None:
        order = np.arange(len(columns[0].values()))
        key, descending = self._sorted_by
        for by in (candidate for candidate in columns if candidate.key == key):
            order = np.argsort(by.values() * (-1.0 if descending else 1.0), kind="stable")
        reshaped = [c.title for c in columns] != [c.title for c in self.columns]
        if reshaped or len(order) != len(self.order):
            self.model.beginResetModel()
            self.columns, self.order = columns, order
            self.model.endResetModel()
            self._size_columns()
        self.columns, self.order = columns, order

    def _size_columns(self) -> None:
        self._longest = [-1] * len(self.columns)
        self.view.set_extra_lines(self.second_line)
        for index, shown in enumerate(self.columns):
            self.view.setColumnHidden(index, self.second_line and shown is self.columns[-1])
            self.view.setColumnWidth(index, self.workspace.state.theme.px(_WIDTHS.get(shown.key, 1.6)))

    def make_room(self, index: int, texts: list[str]) -> None:
        """A column grows to fit whatever comes into view: a clipped number would read as another number."""
        if (longest := max(map(len, texts), default=0)) > self._longest[index]:
            self._longest[index], theme = longest, self.workspace.state.theme
            widest = max(map(theme.metrics(TABLE_TEXT).horizontalAdvance, [*texts, self.heading(index)]))
            needed = widest + (_BETWEEN + (0 if index else self.gutter)) * theme.em
            self.view.setColumnWidth(
                index, max(round(min(needed, 22 * theme.em)), self.view.columnWidth(index))
            )

    def _sort(self, section: int) -> None:
        """Largest first, since the heaviest points are the interesting ones; a second click reverses it."""
        key = self.columns[section].key
        self._sorted_by = (key, self._sorted_by != (key, True))
        self._longest[section] = -1  # its heading gains an arrow
        self.view.clearSelection()
        self.refresh()
        self.view.scrollToTop()
        self.view.horizontalHeader().viewport().update()

    def heading(self, section: int) -> str:
        shown = self.columns[section]
        key, descending = self._sorted_by
        (title,) = self.shortened([shown.title])
        if shown.key != key:
            return title
        return title + ("↓" if descending else "↑")


class _Model(QAbstractTableModel):
    def __init__(self, table: TablePanel) -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._table.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._table.columns)

    def data(self, index: Index, role: int = _SHOWN) -> Any:
        shown, row = self._table.columns[index.column()], int(self._table.order[index.row()])
        if role == _SHOWN:
            return self._table.texts(shown, [row])[0]
        if role == _DESCRIBED:
            return self._table.note(row) or None
        if role == _TIP:
            table = self._table
            under = [shown, table.columns[-1]] if table.second_line else [shown]
            text = "\n".join(table.texts(each, [row])[0] for each in under)
            names = table.workspace.display.theme.names.key(text, _CELL_LETTERS).values()
            return plain_tip("\n".join(filter(None, (*names, table.note(row))))) or None
        return shown.in_full(row) if role == _EDITED else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _SHOWN) -> Any:
        if role == _SHOWN and orientation == Qt.Orientation.Horizontal:
            return self._table.heading(section) if self._table.view.shows(section) else ""
        return plain_tip(self._table.columns[section].meaning) if role == _TIP else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        shown = self._table.columns[index.column()]
        return _EDITABLE if shown.key == "target" or shown.feature is not None else _READ_ONLY

    def setData(self, index: Index, value: Any, role: int = _EDITED) -> bool:
        if value != self.data(index, _EDITED):
            table = self._table
            set_cell(
                table.workspace, int(table.order[index.row()]), table.columns[index.column()].feature, value
            )
        return True


_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class _WideEditor(QStyledItemDelegate):
    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        """A cell is edited in full precision, which needs more room than it is shown in."""
        super().updateEditorGeometry(editor, option, index)
        rect = editor.geometry()
        rect.setLeft(max(rect.right() - editor.fontMetrics().horizontalAdvance("0" * 21), 0))
        editor.setGeometry(rect.united(editor.geometry()))


class _View(QTableView):
    def __init__(self, table: TablePanel) -> None:
        super().__init__()
        self._table = table
        theme = table.workspace.state.theme
        self.setFont(theme.font(TABLE_TEXT))
        self.setItemDelegate(_WideEditor(self))
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerItem)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setDefaultAlignment(RIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(1)

    def shows(self, index: int) -> bool:
        """Part of a number would be a wrong number, so a column at the edge is left blank until it fits."""
        needed = min(self.columnWidth(index), _READABLE * self._table.workspace.state.theme.em)
        return 0 <= self.columnViewportPosition(index) <= self.viewport().width() - needed + 4

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self.viewport().update()
            self.horizontalHeader().viewport().update()

    def reveal(self, line: int) -> None:
        across = self.horizontalScrollBar().value()
        self.scrollTo(self.model().index(line, 0))
        self.horizontalScrollBar().setValue(across)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        selection = self.selectionModel().selection()
        spans = [
            np.arange(span.top(), span.bottom() + 1) for span in map(selection.at, range(selection.count()))
        ]
        if spans:
            self._table.choose(self._table.order[np.concatenate(spans)])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not event.modifiers():
            self.clearSelection()  # or a click on a row that Qt still thinks selected would do nothing
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks the model seven questions a cell, which alone would take half a frame."""
        table, theme = self._table, self._table.workspace.state.theme
        width, height = self.viewport().width(), self.verticalHeader().defaultSectionSize()
        first = max(self.rowAt(0), 0)
        rows = table.order[first : first + self.viewport().height() // height + 1].tolist()
        tops = itertools.count(self.rowViewportPosition(first), height)
        inks = colour(theme.ink), colour(theme.muted)
        lines = [(row, next(tops), inks[table.is_dim(row)]) for row in rows]
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), colour(theme.panel))
            painter.setFont(theme.font(TABLE_TEXT))  # the style sheet overrides the view's own
            for row, top, _ink in lines:
                if table.highlighted[row]:
                    painter.fillRect(0, top, width, height, colour(theme.ink, 0.11))
                table.paint_mark(painter, row, QRectF(self.columnViewportPosition(0), top, 1e4, height))
            if table.second_line:
                self._paint_second_lines(painter, lines)
            for index, shown in enumerate(table.columns):
                left = self.columnViewportPosition(index)
                if self.isColumnHidden(index) or not 0 <= left < width:
                    continue
                texts = table.shortened(table.texts(shown, rows))
                table.make_room(index, texts)
                size = self.columnWidth(index)
                if not self.shows(index):
                    continue
                inset, flags = (8, LEFT.value) if size > _READABLE * theme.em else (0, RIGHT.value)
                for (_row, top, ink), text in zip(lines, texts, strict=True):
                    painter.setPen(ink)
                    painter.drawText(left + inset, top, size - 4, theme.px(_LINE), flags, text)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(QColor(theme.muted))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def set_extra_lines(self, count: int) -> None:
        theme = self._table.workspace.state.theme
        self.verticalHeader().setDefaultSectionSize(theme.px(_LINE + _SECOND_LINE * count))

    def _paint_second_lines(self, painter: QPainter, lines: list[tuple[int, int, QColor]]) -> None:
        """Rows grow where the text has to wrap."""
        table, theme, width = self._table, self._table.workspace.state.theme, self.viewport().width()
        left, height = theme.px(0.65), self.verticalHeader().defaultSectionSize()
        room = QRectF(left, 0, width - left, height - theme.px(_LINE) + 1)
        flags = Qt.TextFlag.TextWordWrap.value
        texts = table.texts(table.columns[-1], [row for row, _top, _ink in lines])
        texts = table.shortened(texts, _RULE_LETTERS)
        needed = 0.0
        for (_row, top, ink), text in zip(lines, texts, strict=True):
            painter.setPen(ink)
            drawn = painter.boundingRect(room, flags, text)
            painter.drawText(room.translated(0, top + theme.px(_LINE) - 3), flags, text)
            painter.fillRect(0, top + height - 1, width, 1, colour(theme.line, 0.6))
            needed = max(needed, drawn.height())
        if needed > room.height() + 2:
            self.set_extra_lines(min(round(needed / painter.fontMetrics().height()), _MOST_EXTRA_LINES))
