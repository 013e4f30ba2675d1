"""The list of a lecture's scenes, what can be set of the chosen one, and the bar over one being edited."""

from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QIcon, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from adaviz.core.frame import Cursor, Phase
from adaviz.core.project import Scene
from adaviz.core.settings import MAX_ROUNDS
from adaviz.drawing.primitives import CENTRE, SMOOTH
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.phases import phase_name
from adaviz.features.charts.catalogue import PAGES
from adaviz.features.lectures import scenes
from adaviz.features.lectures.slides import SLIDE_PAGES
from adaviz.language import N_, _
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.form import Form
from adaviz.workspace.controls.style import icon
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import (
    Choice,
    NumberField,
    action_button,
    button,
    column,
    label,
    plain_tip,
    row,
    scrolling,
    set_role,
)
from adaviz.workspace.editing import why_no_effects
from adaviz.workspace.transitions import edit_scene
from adaviz.workspace.workspace import Workspace

WIDTH, _NUMERAL, _BAR_GAPS = 18.5, 1.5, 3.5  # ems
_WALKS = {
    "none": N_("Straight on"),
    "phases": N_("Phase by phase"),
    "rounds": N_("Round by round"),
    "strides": N_("Rounds 1, 2, 5, 10…"),
}


class _SceneList(QListWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setWordWrap(True)
        self._workspace = workspace
        self.setObjectName("scenes")
        self.setIconSize(QSize(*[workspace.state.theme.px(_NUMERAL)] * 2))
        self.setAccessibleName(_("Scenes"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(self.DragDropMode.InternalMove)
        self.currentRowChanged.connect(self._show)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A scene that was just added is chosen, but not yet being edited."""
        if self.indexAt(event.position().toPoint()).row() == self.currentRow():
            self._show(self.currentRow())
        super().mousePressEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """The workspace does the moving, so that it can be undone."""
        index, target = self.currentRow(), self.indexAt(event.position().toPoint()).row()
        place = target + (self.dropIndicatorPosition() == self.DropIndicatorPosition.BelowItem)
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.setState(self.State.NoState)
        scenes.move_scene(self._workspace, index, self.count() - 1 if target < 0 else place - (place > index))

    def _show(self, index: int) -> None:
        if index >= 0 and index != self._workspace.mode.edited_scene:
            edit_scene(self._workspace, index)


class SceneBar(WorkspaceView):
    """Over the picture for as long as a scene is being edited, with the way back."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.heading, self.text = label(role="heading"), label()
        self._action, theme = session.actions["own-work"], session.workspace.state.theme
        self.back = button(clicked=self._action.trigger)
        self.back.setIcon(icon("arrow-left", theme.ink, theme))
        self.back.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.back.setToolTip(self._action.toolTip())
        parts = row(self.heading, self.text, None, self.back, spacing=10, parent=self)
        parts.setContentsMargins(8, 3, 3, 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        index, t = self.workspace.mode.edited_scene, self.workspace.display.cursor.t
        if self.workspace.trainer.busy:  # the scene's round may be still to come
            t = self.workspace.state.cursor.t
        if index is None:
            return
        words_only = self.workspace.scenes[index].words_only
        if not self.is_new(index, t, words_only, self.width()):
            return
        self.heading.setText(_("Editing scene {number}", number=index + 1))
        self.text.setText(_("The class will see this, from round {t}.", t=t))
        if words_only:
            self.text.setText(_("The class will see only these words."))
        self.back.setText(self._action.text())
        room = self.width() - self.workspace.state.theme.px(_BAR_GAPS) - self.heading.sizeHint().width()
        self.text.setVisible(self.text.sizeHint().width() + self.back.sizeHint().width() <= room)
        if self.back.sizeHint().width() > room:
            self.back.setText(_("Back"))


class ScenesPanel(WorkspaceView):
    words_wanted = Signal()

    def __init__(self, session: Session) -> None:
        workspace, actions, theme = session.workspace, session.actions, session.workspace.state.theme
        super().__init__(workspace)
        self.setFixedWidth(theme.px(WIDTH))
        self.list = _SceneList(workspace)
        self._empty = label(_("Set up what you want to show, then press Add scene."), "hint", wrap=True)
        self._typing = object()  # a title is one undo step
        self._settings = QWidget()
        self._form = self._controls()
        self._settings.setLayout(self._form)
        self.fold = button(_("Hide"), actions["scenes"].trigger, "quiet")
        self.add, self.present = (action_button(actions[key], words=True) for key in ("add-scene", "present"))
        self.up, self.down = self._mover("up", _("Move up"), -1), self._mover("down", _("Move down"), 1)
        self.delete, export = (
            action_button(actions[key], "flat") for key in ("delete-scene", "export-lecture")
        )
        for wide in (self.add, self.present):
            wide.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        top = row(label(_("Scenes"), "heading"), None, self.fold)
        foot = row(self.up, self.down, self.delete, export, self.present, spacing=2)
        body = QWidget()
        column(self._empty, self.list, self._settings, parent=body)
        box = column(top, self.add, scrolling(body), foot, parent=self)
        box.setContentsMargins(0, 0, theme.px(0.4), 0)

    def refresh(self) -> None:
        saved, index = self.workspace.scenes, scenes.chosen_index(self.workspace)
        editing = self.workspace.mode.edited_scene is not None
        scene = scenes.chosen_scene(self.workspace)
        titles, algorithm = [each.title for each in saved], type(self.workspace.display.run.algorithm)
        settings = scene and (scene.walk, scene.end, scene.project.chart, scene.words_only)
        effects = self.workspace.display.has_effects, self.workspace.display.shows_effects
        if not self.is_new(titles, index, editing, settings, algorithm, effects):
            return
        added = len(saved) == self.list.count() + 1
        with QSignalBlocker(self.list):
            self._show_titles(titles, editing)
            self.list.setCurrentRow(-1 if index is None else index)
        self._empty.setVisible(not saved)
        self._settings.setVisible(scene is not None)
        self.up.setEnabled(bool(index))
        self.down.setEnabled(index is not None and index < len(saved) - 1)
        if scene:
            self._show_settings(scene)
            if added and not self.workspace.history.future:  # ready to be named, unless Undo brought it back
                self.title.setFocus()
                self.title.selectAll()

    def _show_titles(self, titles: list[str], editing: bool) -> None:
        """The rows are kept where they can be, since one of them may be under a press of the mouse."""
        theme = self.workspace.state.theme
        while self.list.count() > len(titles):
            self.list.takeItem(self.list.count() - 1)
        for index, title in enumerate(titles):
            if index == self.list.count():
                self.list.addItem(QListWidgetItem(_numeral(index + 1, theme), title))
            self.list.item(index).setText(title)
        set_role(self.list, "editing" if editing else "")

    def _mover(self, way: str, name: str, step: int) -> QToolButton:
        workspace, theme = self.workspace, self.workspace.state.theme
        made = button(
            role="flat",
            clicked=lambda: scenes.move_scene(workspace, (at := self.list.currentRow()), at + step),
        )
        made.setIcon(icon(f"arrow-{way}", theme.ink, theme))
        made.setAccessibleName(name)
        made.setToolTip(plain_tip(name))
        return made

    def _controls(self) -> Form:
        form = Form(self.workspace.state.theme)
        self.title = QLineEdit(maxLength=200)
        self.title.textEdited.connect(self._rename)  # at each key, so that Save never misses a title
        self.title.editingFinished.connect(self._finish_title)
        self.title.returnPressed.connect(lambda: self.window().setFocus())
        self.walk = Choice(partial(scenes.choose_walk, self.workspace))
        self.last = NumberField(self.workspace, self._end_at, 1)
        self.phase = Choice(self._end_in)
        self.page = Choice(partial(scenes.choose_page, self.workspace))
        self.alone = QCheckBox(_("In place of the canvas"))
        self.alone.clicked.connect(self._show_chart_alone)
        self.words_only = QCheckBox(_("Words only"))
        self.words_only.clicked.connect(lambda only: scenes.change_scene(self.workspace, words_only=only))
        form.add("title", _("Title"), "", self.title)
        form.add("words_only", "", _("A slide of words and equations, with no picture."), self.words_only)
        form.add(
            "walk", _("Clicker"), _("What each click does, before it moves to the next scene."), self.walk
        )
        form.add("last", _("To round"), _("Where the clicker's walk ends."), self.last)
        form.add("phase", _("To phase"), _("Where in that round it ends."), self.phase)
        form.add("page", _("Chart"), _("Shown large, beside the canvas."), self.page)
        form.add("alone", "", "", self.alone)
        self.words = button(_("Caption and notes…"), self._write_words)
        self.words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        form.add("words", "", _("Edit the scene, and type what the class reads."), self.words)
        return form

    def _show_settings(self, scene: Scene) -> None:
        run, chart = self.workspace.display.run, scene.project.chart
        if self.title.text().strip() != scene.title:
            self.title.setText(scene.title)
            self.title.setCursorPosition(0)
        self.walk.offer([(walk, _(text), "") for walk, text in _WALKS.items()], scene.walk)
        self.last.show_value(scene.end.t)
        self.phase.offer([(int(each), phase_name(run, each), "") for each in Phase], int(scene.end.phase))
        keys = [
            key for key in SLIDE_PAGES if key == chart.page or key not in PAGES or PAGES[key].applies(run)
        ]
        display = self.workspace.display
        effects = "effects", _("Effects view"), "" if display.has_effects else why_no_effects(display)
        pages = [("", _("None"), ""), effects, *((key, _(SLIDE_PAGES[key]), "") for key in keys)]
        self.page.offer(pages, chart.page or ("effects" if display.shows_effects else ""))
        self.alone.setChecked(chart.alone)
        self.words_only.setChecked(scene.words_only)
        picture = not scene.words_only
        self._form.show_rows(
            {
                "walk": picture,
                "last": picture and scene.walk != "none",
                "phase": picture and scene.walk == "phases",
                "page": picture,
                "alone": picture and bool(chart.page),
                "words": self.workspace.mode.edited_scene is None,
            }
        )
        # It never shrinks, or a list scrolled to its end would move under the pointer.
        self._settings.setMinimumHeight(max(self._settings.minimumHeight(), self._form.sizeHint().height()))

    def _write_words(self) -> None:
        edit_scene(self.workspace, self.list.currentRow())
        self.words_wanted.emit()

    def _rename(self, typed: str) -> None:
        scenes.rename_scene(self.workspace, typed.strip(), self._typing)

    def _finish_title(self) -> None:
        self._typing = object()
        if scene := scenes.chosen_scene(self.workspace):
            self.title.setText(scene.title)

    def _end_at(self, t: float | None) -> None:
        scene = scenes.chosen_scene(self.workspace)
        assert scene is not None
        first = max(scene.project.cursor.t, 1)
        if t is None or t != int(t) or not first <= t <= MAX_ROUNDS:
            message = _(
                "This scene starts at round {first}, so its walk ends at a whole round from there to {most:,}."
            )
            raise ValueError(message.format(first=first, most=MAX_ROUNDS))
        scenes.change_scene(self.workspace, end=Cursor(int(t), scene.end.phase))

    def _end_in(self, phase: int) -> None:
        if scene := scenes.chosen_scene(self.workspace):
            scenes.change_scene(self.workspace, end=Cursor(scene.end.t, Phase(phase)))

    def _show_chart_alone(self, alone: bool) -> None:
        if scene := scenes.chosen_scene(self.workspace):
            scenes.choose_chart(self.workspace, scene.project.chart._replace(alone=alone))


def _numeral(number: int, theme: Theme) -> QIcon:
    """As an icon, so that a long title wraps beside it. The chosen scene's is on a dark disc."""
    side, made = theme.px(_NUMERAL), QIcon()
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
        picture, area, ink = QPixmap(3 * side, 3 * side), QRectF(0, 0, side, side), theme.muted
        picture.setDevicePixelRatio(3)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            if mode == QIcon.Mode.Selected:
                painter.setRenderHint(SMOOTH)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(theme.ink))
                painter.drawEllipse(area)
                ink = theme.panel
            writer = Writer(painter, theme)
            writer.line(area, str(number), ink, CENTRE, writer.fitting(str(number), side, 0.92))
        made.addPixmap(picture, mode)
    return made
