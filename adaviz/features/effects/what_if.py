"""Trying other values for the selected row, and the mouse and keys of the view's right-hand side."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu

from adaviz.explain.values import parse_value
from adaviz.explain.why import Why, cell_text
from adaviz.features.effects.row_side import histogram_in, waterfall_in
from adaviz.features.effects.row_waterfall import Waterfall, WaterfallStep
from adaviz.language import _, labelled, unmarked
from adaviz.workspace.controls.views import PictureView
from adaviz.workspace.controls.widgets import button_text, label, row
from adaviz.workspace.editing import choose_shown_class
from adaviz.workspace.workspace import Workspace

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def try_value(workspace: Workspace, column: int, value: float) -> None:
    """Shows the selected row with another number, or word by its index, in that column. The data stay as they are."""
    display = workspace.display
    if display.selected_point is None:
        return
    point, chosen = display.selected_point.copy(), display.run.by_column.columns[column]
    if chosen.words:
        point[chosen.features] = [index == value for index in range(len(chosen.words))]
    else:
        point[chosen.features] = value
    is_real = (point == display.dataset.points[display.selected_row]).all()
    workspace.update(what_if=None if is_real else tuple(point.tolist()), notice=None)


class _ValueField(QLineEdit):
    """Lies over a line of the waterfall until Enter, Escape, a click elsewhere or a change of row."""

    def __init__(self, view: PictureView, why: Why, column: int) -> None:
        super().__init__(view)
        self._view, self._column, self._display = view, column, view.display
        self._first = unmarked(cell_text(why.dataset, why.columns[column], why.value(column)))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(_("Another value for {column}", column=why.name(column)))
        self.setText(self._first)
        self.selectAll()
        name = label(f"{why.name(column)} =")
        row(name, None, parent=self).setContentsMargins(4, 0, 0, 0)
        name.setMaximumWidth(round(8 * view.display.theme.em))
        self.setTextMargins(min(name.sizeHint().width(), name.maximumWidth()) + 2, 0, 0, 0)
        view.workspace.changed.connect(self._follow)

    def _follow(self) -> None:
        now, before = self._view.display, self._display
        if now.dataset is not before.dataset or now.selected_row != before.selected_row:
            self._finish()

    def _finish(self) -> None:
        if self.hasFocus():
            self._view.setFocus()
        self.close()

    def _apply(self) -> None:
        workspace, display = self._view.workspace, self._view.display
        feature = display.run.by_column.columns[self._column].features.start
        if self.text() != self._first:  # which is rounded, and may not be the value itself
            try:
                try_value(workspace, self._column, parse_value(display.dataset, feature, self.text()))
            except ValueError as error:
                workspace.say(str(error), problem=True)
                return
        self._finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self._apply()
        elif event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.close()


class Target(NamedTuple):
    """What lies under the pointer."""

    press: Callable[[], object]
    lines: Sequence[str] = ()  # of the read-out


class SideInput:
    """Its methods take the rectangle that the side is painted in."""

    def __init__(self, view: PictureView) -> None:
        self._view, self._workspace = view, view.workspace

    def target_at(self, position: QPointF, rect: QRectF) -> Target | None:
        display = self._view.display
        histogram, waterfall = histogram_in(rect, display), waterfall_in(rect, display)
        if histogram and (row := histogram.row_at(position)) is not None:
            why = Why(display.frame, row, display.shown_class)
            lines = [labelled(_("Row {n}", n=row + 1), why.outcome()), why.truth(), _height_text(why)]
            return Target(partial(self._workspace.select, [row]), lines)
        if waterfall and waterfall.foot.contains(position):
            return Target(partial(self._press_foot, waterfall))
        if waterfall and (step := waterfall.step_at(position)):
            change = partial(self._change, waterfall, step.column, step.rect)
            return Target(change, _step_lines(waterfall.why, step))
        return None

    def key(self, event: QKeyEvent, rect: QRectF) -> bool:
        """Enter asks which value to change. Returns whether the key was used."""
        waterfall = waterfall_in(rect, self._view.display)
        if not (waterfall and waterfall.steps) or event.key() not in _ENTER:
            return False
        self._change(waterfall, None, waterfall.foot)
        return True

    def _press_foot(self, waterfall: Waterfall) -> None:
        if waterfall.why.is_what_if:
            self._workspace.update(what_if=None)
        elif waterfall.other_class is not None:
            choose_shown_class(self._workspace, waterfall.other_class)
        else:
            self._change(waterfall, None, waterfall.foot)

    def _change(self, waterfall: Waterfall, column: int | None, place: QRectF) -> None:
        """Offers the column's words, or a field to type in. With no column, it first asks which."""
        why = waterfall.why
        if column is None:
            facts = map(why.fact, range(len(why.columns)))
            self._offer(facts, None, place, partial(self._change, waterfall, place=place))
            return
        chosen = why.columns[column]
        scale = why.dataset.scale(chosen.features.start)
        words = chosen.words or (scale.order if scale else ())
        if words:
            self._offer(words, int(why.value(column)), place, partial(try_value, self._workspace, column))
            return
        line = next((step.rect for step in waterfall.steps if step.column == column), place)
        field = _ValueField(self._view, why, column)
        field.setGeometry(line.adjusted(0, -3, 0, 3).toRect())
        field.show()
        field.setFocus()

    def _offer(
        self, texts: Iterable[str], current: int | None, place: QRectF, chosen: Callable[[int], None]
    ) -> None:
        menu = QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for index, text in enumerate(texts):
            action = menu.addAction(button_text(text).replace("\t", " "), partial(chosen, index))
            action.setCheckable(current is not None)
            action.setChecked(index == current)
        menu.popup(self._view.mapToGlobal(place.bottomLeft().toPoint()))


def _height_text(why: Why) -> str:
    """Says what the histogram measures."""
    height = why.signed(why.height)
    if why.dataset.is_regression:
        return _("Residual {value}: the true value minus the prediction", value=height)
    if len(why.dataset.classes) > 2:
        return _("Margin {value}: its own class's score minus the best other", value=height)
    return labelled(_("Score"), height)


def _step_lines(why: Why, step: WaterfallStep) -> list[str]:
    j = step.column
    if j is None:
        return [_("Click to choose any column")]
    lines = [labelled(why.fact(j), why.signed(step.part))]
    if why.is_missing(j):
        median = cell_text(why.dataset, why.columns[j], why.value(j))
        lines.append(_("The median, {value}, stands in for it", value=median))
    if not why.run.by_column.has_steps:
        lines.append(_("In trees, a part depends on the other values too"))
    return [*lines, _("Click to try another value")]
