"""Small controls, and shorthand for laying them out."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from html import escape
from math import ceil
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPainter, QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QProgressBar,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QToolButton,
    QWidget,
)

from adaviz.drawing.text import fitted
from adaviz.drawing.theme import Theme
from adaviz.explain.numbers import parse_number, required_number, short
from adaviz.explain.shortening import Names
from adaviz.workspace.workspace import Workspace

Part = QWidget | QLayout | int | None  # of a row or column: a number is a gap, and None takes up the slack
_WIDEST_LIST = 45  # ems


class NumberField(QLineEdit):
    """Takes whatever is typed, so that a wrong value can be refused with its reason.

    `commit` gets the number, or None for an empty field, and may raise ValueError.
    """

    def __init__(self, workspace: Workspace, commit: Callable[[float | None], None], step: float) -> None:
        super().__init__()
        self._workspace, self._commit, self._step = workspace, commit, step
        self._shown = ""
        self.editingFinished.connect(self._apply)

    def show_value(self, value: float | None) -> None:
        text = "" if value is None else short(value)
        if text != self._shown:
            self._shown = text
            self.setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            change = self._step if event.key() == Qt.Key.Key_Up else -self._step
            self.setText(short((parse_number(self.text()) or 0) + change))
            self._apply()
            return
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.window().setFocus()  # so that the arrow keys step through rounds again

    def _apply(self) -> None:
        typed = self.text()
        if typed == self._shown:
            return
        self.setText(self._shown)
        try:
            self._commit(required_number(typed) if typed.strip() else None)
        except ValueError as error:
            self._workspace.say(str(error), problem=True)


class Choice(QComboBox):
    def __init__(self, chosen: Callable[[Any], object]) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.activated.connect(lambda index: chosen(self.itemData(index)))
        self._offered: list[tuple[object, str, str]] = []

    def offer(self, options: list[tuple[Any, str, str]], current: object) -> None:
        """Options are a value, its text, and the reason why it cannot be chosen, if there is one."""
        if options != self._offered:
            self._offered = options
            self.clear()
            model = self.model()
            assert isinstance(model, QStandardItemModel)
            for index, (value, text, reason) in enumerate(options):
                self.addItem(text, value)
                model.item(index).setEnabled(not reason)
                model.item(index).setToolTip(plain_tip(reason or text))
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        self.setCurrentIndex(self.findData(current))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the sidebar must not change the model


class NameChoice(Choice):
    """Of the user's names, which may be of any length."""

    def __init__(self, workspace: Workspace, chosen: Callable[[Any], object]) -> None:
        super().__init__(chosen)
        self._theme = workspace.state.theme
        self.currentTextChanged.connect(lambda: self.setToolTip(plain_tip(self._full_text())))

    def offer(self, options: list[tuple[Any, str, str]], current: object) -> None:
        if options != self._offered:
            self._theme = replace(self._theme, names=Names(text for _value, text, _reason in options))
            super().offer(options, current)
            room = self._theme.px(_WIDEST_LIST)
            if self.view().minimumWidth() > room:
                self.view().setMinimumWidth(room)
                for index, (_value, text, _reason) in enumerate(options):
                    self.setItemText(index, fitted(self._theme, text, room - 24))
        self.setCurrentIndex(self.findData(current))

    @property
    def shown_text(self) -> str:
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        return fitted(self._theme, self._full_text(), room - 3)

    def _full_text(self) -> str:
        return self._offered[self.currentIndex()][1] if self.currentIndex() >= 0 else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.shown_text
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)


class ProgressBar(QProgressBar):
    """Qt's repaints the window at once on a change, when other views may still be about the old data."""

    def show_progress(self, done: int, total: int) -> None:
        self.setUpdatesEnabled(False)
        self.setRange(0, total)
        self.setValue(done)
        self.setUpdatesEnabled(True)


def plain_tip(text: str) -> str:
    """Qt would read a user's <b> as markup."""
    return f"<qt>{escape(text)}</qt>".replace("\n", "<br>") if text else ""


def button_text(text: str) -> str:
    """Qt would read a user's & as a shortcut."""
    return text.replace("&", "&&")


def words_width(theme: Theme, *texts: str) -> int:
    """Of the widest."""
    return ceil(max(theme.metrics().horizontalAdvance(text) for text in texts))


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def set_role(widget: QWidget, role: str) -> None:
    """Qt does not notice by itself that other rules of the style sheet now apply."""
    if role != widget.property("role"):
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def button(text: str = "", clicked: Callable[[], object] | None = None, role: str = "") -> QToolButton:
    made = QToolButton()
    made.setText(button_text(text))
    made.setProperty("role", role)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the arrow keys with the timeline
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def action_button(action: QAction, role: str = "", words: bool = False) -> QToolButton:
    made = button(role=role)
    made.setDefaultAction(action)
    made.setAccessibleName(action.iconText())
    if words:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def menu_button(menu: QMenu, icon: QIcon, role: str = "") -> QToolButton:
    made = button(menu.menuAction().iconText(), role=role)
    made.setToolTip(made.text())  # for when there is room for the icon alone
    made.setIcon(icon)
    made.setMenu(menu)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def scrolling(content: QWidget) -> QScrollArea:
    """For controls that a short window has no room for. Where they fit, it cannot be seen."""
    made = QScrollArea(widgetResizable=True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setWidget(content)
    return made


def row(*parts: Part, spacing: int = 4, parent: QWidget | None = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, spacing, parent)


def column(*parts: Part, spacing: int = 4, parent: QWidget | None = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, spacing, parent)


def _box(
    direction: QBoxLayout.Direction, parts: Iterable[Part], spacing: int, parent: QWidget | None
) -> QBoxLayout:
    box = QBoxLayout(direction, parent)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box
