"""The rows above the canvas: the model, the class that a click places, and on request the other tools."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QLabel, QMenuBar, QSizePolicy, QToolButton, QWidget

from adaviz.core.edits import MOST_PAINTED_CLASSES
from adaviz.drawing.markers import draw_glyph
from adaviz.drawing.primitives import SMOOTH
from adaviz.drawing.theme import Theme
from adaviz.explain.names import class_name
from adaviz.explain.shortening import names_of
from adaviz.features.canvas.commands import choose_class
from adaviz.features.export.commands import EXPORT
from adaviz.features.lessons.commands import LEARN
from adaviz.features.model.choices import ModelButton
from adaviz.language import _
from adaviz.window.menus.run import COMPARE
from adaviz.workspace.commands import Session, menu_of
from adaviz.workspace.controls.style import icon
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import (
    action_button,
    button,
    button_text,
    column,
    label,
    menu_button,
    plain_tip,
    row,
)

_AROUND_ICON = 14  # pixels of a button's padding, border and spacing
_GAP = 3  # pixels
_CHIP_LETTERS = 18
_MODEL, _LEAST_MODEL = 21.5, 13  # ems: for the algorithm with its learner, and alone


class _ButtonRow(WorkspaceView):
    """Never widens the window: where room is short, one group of buttons after another shows only icons."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        self.groups: Sequence[Sequence[QToolButton | QLabel]] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_words()

    def fit_words(self) -> None:
        for group in self.groups:
            for each in group:
                _show_words(each, True)
        for group in self.groups:
            if self.sizeHint().width() > self.width():
                for each in group:
                    _show_words(each, False)


def _icon_width(theme: Theme) -> int:
    """Of a button without its words."""
    return theme.px(1.4) + _AROUND_ICON


def _show_words(part: QToolButton | QLabel, shown: bool) -> None:
    styles = Qt.ToolButtonStyle
    if isinstance(part, QLabel):
        part.setText(part.property("words") if shown else "")
    else:
        part.setToolButtonStyle(styles.ToolButtonTextBesideIcon if shown else styles.ToolButtonIconOnly)


class Toolbar(QWidget):
    """The model, Compare and the way to the other tools. Their places depend on the window's width alone."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        actions, self._theme = session.actions, session.workspace.state.theme
        self.model = ModelButton(session.workspace)
        self.compare = menu_button(menu_of(session, COMPARE, self), actions["compare"].icon(), "flat")
        self.more = action_button(actions["tools"], "flat")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row(self.model, self.compare, self.more, spacing=_GAP, parent=self)

    def fit(self, room: int) -> None:
        """Where room is short, the buttons give up their words before the model gives up its name."""
        px, buttons = self._theme.px, (self.more, self.compare)
        for each in buttons:
            _show_words(each, True)
        for each in buttons:
            if self._buttons_width() + px(_LEAST_MODEL) > room:
                _show_words(each, False)
        self.setMaximumWidth(max(min(room, self._buttons_width() + px(_MODEL)), self._buttons_width()))

    def _buttons_width(self) -> int:
        return self.compare.sizeHint().width() + self.more.sizeHint().width() + 2 * _GAP


class Classes(_ButtonRow):
    """The class that a click places."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._purpose = label(role="hint")
        self._purpose.setProperty("words", _("A click places"))
        self.chips = [
            button(clicked=partial(choose_class, session.workspace, n)) for n in range(MOST_PAINTED_CLASSES)
        ]
        for chip in self.chips:
            chip.setCheckable(True)
        self.groups = [self._purpose], self.chips
        row(None, self._purpose, 3, *self.chips, spacing=_GAP, parent=self)

    def refresh(self) -> None:
        dataset, state = self.workspace.document.dataset, self.workspace.state
        names = [class_name(dataset, index) for index in range(self._count())]
        if self.is_new(names):
            self._purpose.setVisible(bool(names))
            for position, chip in enumerate(self.chips):
                chip.setVisible(position < len(names))
            for index, chip in enumerate(self.chips[: len(names)]):
                chip.setText(button_text(names_of(dataset).within(names[index], _CHIP_LETTERS)))
                chip.setAccessibleName(names[index])
                chip.setIcon(_class_icon(state.theme, index))
                chip.setToolTip(
                    plain_tip(_("Click places class {name} (C for the next class)", name=names[index]))
                )
            self.fit_words()
        placing = state.tool in ("point", "brush")
        self._purpose.setEnabled(placing)
        for index, chip in enumerate(self.chips):
            chip.setChecked(placing and index == state.paint_class)

    def least_width(self) -> int:
        """The width with icons only."""
        return self._count() * _icon_width(self.workspace.state.theme) + _GAP

    def _count(self) -> int:
        if not self.workspace.display.takes_points:
            return 0
        return min(len(self.workspace.document.dataset.classes), len(self.chips))


class TopRow(WorkspaceView):
    """The menus, the toolbar and the classes, which go over the canvas when they find no room here.

    So the row keeps its height, and the presets and scenes under it keep their places.
    """

    def __init__(self, session: Session, menus: QMenuBar) -> None:
        super().__init__(session.workspace)
        theme = session.workspace.state.theme
        self._menus, self._gap = menus, theme.px(0.8)
        self.toolbar, self.classes = Toolbar(session), Classes(session)
        self.lessons = menu_button(menu_of(session, LEARN, self), icon("school-outline", theme.ink, theme))
        self.over_canvas = column()
        self._beside = row(None)
        parts = row(menus, self._gap, self.toolbar, self._beside, self.lessons, spacing=_GAP, parent=self)
        parts.setStretchFactor(self.toolbar, 1000)
        parts.setStretchFactor(self._beside, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def fit(self, width: int) -> None:
        """`width` is what this row can count on, whichever panels are open."""
        self.toolbar.fit(width - self._menus_width() - _icon_width(self.workspace.state.theme))
        self.refresh()

    def show_lessons(self, shown: bool) -> None:
        self.lessons.setVisible(shown)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        room = self.width() - self._menus_width() - self.toolbar.maximumWidth()
        least, has_lessons = self.classes.least_width(), not self.lessons.isHidden()
        if not self.is_new(room, least, has_lessons):
            return
        if has_lessons:
            _show_words(self.lessons, True)
            _show_words(self.lessons, self.lessons.sizeHint().width() + least <= room)
            room -= self.lessons.sizeHint().width()
        if least <= room:
            self._beside.addWidget(self.classes, 1000)
        else:
            self.over_canvas.addWidget(self.classes)
        self.classes.show()

    def _menus_width(self) -> int:
        return self._menus.sizeHint().width() + self._gap + 3 * _GAP


class Tools(_ButtonRow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        actions, theme = session.actions, session.workspace.state.theme
        tools = [action_button(actions[key]) for key in ("point", "brush", "erase", "inspect", "pan")]
        self._own_stump = action_button(actions["stump"])
        edits = [action_button(actions[key], "flat") for key in ("add-class", "undo", "redo", "clear", "fit")]
        self.strips, self.speed = (action_button(actions[key], "flat") for key in ("strips", "pacing"))
        extras = [
            self.strips,
            self.speed,
            action_button(actions["present"], "flat"),
            menu_button(menu_of(session, EXPORT, self), icon("export-variant", theme.ink, theme), "flat"),
        ]
        self.groups = edits, tools[:1], tools[1:], extras[2:], extras[:2], [self._own_stump]
        row(*tools, self._own_stump, 8, *edits, None, *extras, spacing=3, parent=self)

    def refresh(self) -> None:
        wanted = len(self.workspace.document.dataset.classes) == 2
        if wanted == self._own_stump.isHidden():
            self._own_stump.setVisible(wanted)
            self.fit_words()


def _class_icon(theme: Theme, index: int) -> QIcon:
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(SMOOTH)
        draw_glyph(painter, theme, QPointF(48, 48), 60, index)
    return QIcon(pixmap)
