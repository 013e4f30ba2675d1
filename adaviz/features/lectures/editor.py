"""Typing a scene's caption, answer and notes, and seeing them as the class will."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, QSizeF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from adaviz.core.project import Scene
from adaviz.drawing.primitives import SMOOTH, draw_box, pen
from adaviz.drawing.prose import faults
from adaviz.drawing.theme import colour
from adaviz.features.lectures.scenes import change_scene
from adaviz.features.lectures.words import SLIDE_HEIGHT, WIDTH, fit_height, paint_words, words_of
from adaviz.language import N_, _
from adaviz.workspace.controls.keys import Keys
from adaviz.workspace.controls.views import PictureView, WorkspaceView
from adaviz.workspace.controls.widgets import button, column, label, plain_tip, row
from adaviz.workspace.lecture import has_table
from adaviz.workspace.workspace import Workspace

_LEAST_FIELD, _FIELD, _TALL_FIELD = 2.2, 5.0, 13.0  # ems
MARKUP_HINT = N_(
    "$x^2$ is a formula, and $$x^2$$ one on its own line. **This** is bold, and “- ” starts a list."
)
_PARTS = {
    "caption": (N_("Caption"), N_("What the class reads.")),
    "answer": (N_("Answer"), N_("If the caption asks a question, its answer. The next click reveals it.")),
    "notes": (N_("My notes"), N_("For you, not the class. They are saved in the project's file.")),
}


def edited_scene(workspace: Workspace) -> Scene | None:
    if workspace.mode.edited_scene is None:
        return None
    return workspace.scenes[workspace.mode.edited_scene]


class _Field(QPlainTextEdit):
    """Each key goes straight into the scene, so nothing typed can be missed, and Undo is the window's."""

    def __init__(self, typed: Callable[[str, object], None]) -> None:
        super().__init__(undoRedoEnabled=False, tabChangesFocus=True)
        self._typed, self._gesture = typed, object()
        self._shown: tuple[object, str] = None, ""
        self.textChanged.connect(self._pass_on)

    def show_text(self, source: object, text: str) -> None:
        """Typing is one undo step until the focus or the text's source changes."""
        if (source, text) != self._shown:
            self._shown, self._gesture = (source, text), object()
            with QSignalBlocker(self):
                self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if event.matches(Keys.Undo) or event.matches(Keys.Redo):
                return False
            if event.key() == Qt.Key.Key_Escape:
                self.window().setFocus()
                event.accept()
                return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._gesture = object()
        super().focusInEvent(event)

    def _pass_on(self) -> None:
        self._shown = self._shown[0], self.toPlainText()
        self._typed(self._shown[1], self._gesture)


class WordsEditor(WorkspaceView):
    """Under the picture of the scene being edited."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._part = "caption"
        self.field = _Field(lambda text, gesture: change_scene(workspace, gesture, **{self._part: text}))
        self.tabs = {key: button(clicked=partial(self.open, key), role="tab") for key in _PARTS}
        for key, tab in self.tabs.items():
            tab.setCheckable(True)
            tab.setToolTip(plain_tip(_(_PARTS[key][1])))
            tab.setMinimumWidth(workspace.state.theme.px(6))
        self.problem = label(role="problem", wrap=True)
        self.problem.setMinimumWidth(1)
        top = row(*self.tabs.values(), None, spacing=0)
        # A problem goes above, so that it does not move the field.
        column(self.problem, top, self.field, spacing=2, parent=self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)

    def open(self, part: str) -> None:
        self._part, self._last_values = part, None
        self.refresh()
        self.field.setFocus()

    def refresh(self) -> None:
        scene, theme = edited_scene(self.workspace), self.workspace.state.theme
        if scene is None:
            return
        texts = {key: getattr(scene, key) for key in _PARTS}
        index, table = self.workspace.mode.edited_scene, has_table(scene.project.document)
        if not self.is_new(index, texts, scene.title, scene.words_only, table):
            return
        for key, tab in self.tabs.items():
            tab.setText(_(_PARTS[key][0]) + " •" * bool(texts[key].strip()))
            tab.setChecked(key == self._part)
        name, hint = _PARTS[self._part]
        self.field.setAccessibleName(_(name))
        self.field.setPlaceholderText(f"{_(hint)}\n{_(MARKUP_HINT)}")
        self.field.setMinimumHeight(theme.px(_LEAST_FIELD))
        self.field.setMaximumHeight(theme.px(_TALL_FIELD if scene.words_only else _FIELD))
        self.field.show_text((index, self._part), texts[self._part])
        self.problem.setText(_problem(scene))
        self.problem.setVisible(bool(self.problem.text()))


def _problem(scene: Scene) -> str:
    for text in (scene.caption, scene.answer, scene.notes):
        for fault in faults(text):
            return fault
    if not words_of(scene).is_legible:
        return _("This fits only in type too small for the back row. Shorten it, or make two scenes.")
    if scene.words_only and has_table(scene.project.document):
        return _("The table is out of sight, but this scene still puts its rows in the file.")
    return ""


class WordsPreview(PictureView):
    """The caption over the canvas, or a scene of words in its place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("The words, as the class will see them"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        scene = edited_scene(self.workspace)
        if scene and self.is_new(words_of(scene), self.width()):
            fit_height(self, scene, self.width(), SLIDE_HEIGHT)
            self.update()

    def paint(self, painter: QPainter) -> None:
        scene, theme, area = edited_scene(self.workspace), self.display.theme, self.area
        if scene is None:
            return
        if scene.words_only:
            middle = area.center()
            area.setSize(QSizeF(WIDTH, SLIDE_HEIGHT).scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
            area.moveCenter(middle)
            painter.setRenderHint(SMOOTH)
            draw_box(painter, area.adjusted(1, 1, -1, -1), colour(theme.panel), pen(theme.line))
        paint_words(painter, area, theme, scene, revealed=True)
