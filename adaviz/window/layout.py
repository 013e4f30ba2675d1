"""The panels that the window and Present both have."""

from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from adaviz.features.canvas.commands import EDIT
from adaviz.features.canvas.legend import Legend
from adaviz.features.canvas.widget import Canvas
from adaviz.features.charts.panel import Timeline
from adaviz.features.effects.widget import EffectsView
from adaviz.features.lessons.card import LessonCard
from adaviz.features.lessons.pointers import Pointers
from adaviz.features.lessons.practice import Practice
from adaviz.window.menus.file import FILE
from adaviz.window.menus.help import HELP
from adaviz.window.menus.run import RUN
from adaviz.window.menus.view import VIEW
from adaviz.window.messages import MessageBar
from adaviz.workspace.commands import Actions, Menu, Session
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import row

MENUS = (FILE, EDIT, RUN, VIEW, HELP)
CARD, _LEAST_CANVAS = 21, 8  # ems


class WindowLayout(WorkspaceView):
    """What both layouts share."""

    def __init__(self, session: Session, menus: Sequence[Menu]) -> None:
        super().__init__(session.workspace)
        self.commands = Actions(session, menus, self)
        self.canvas, self.pinned_canvas = Canvas(session.workspace), Canvas(session.workspace, pinned=True)
        self.effects = EffectsView(session.workspace)
        for each in (self.canvas, self.pinned_canvas, self.effects):
            each.setMinimumSize(*[session.workspace.state.theme.px(_LEAST_CANVAS)] * 2)
        self.legend = Legend(session.workspace)
        self.timeline = Timeline(session.workspace)
        self.messages = MessageBar(session)
        self.canvases = row(self.pinned_canvas, self.canvas, self.effects, spacing=2)
        self._show_picture()
        self.card = LessonCard(session.workspace)
        self.card.hide()
        self.panels: dict[str, QWidget] = {
            "canvas": self.canvas,
            "timeline": self.timeline,
            "messages": self.messages,
        }
        self.pointers = Pointers(self, self.canvas, self.panels)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pointers.resize(self.size())

    def refresh(self) -> None:
        self._show_picture()
        self.pinned_canvas.setVisible(self.workspace.display.pinned is not None)
        for part in (self.card, self.pointers):
            part.setVisible(self.workspace.mode.guide is not None)

    @property
    def picture(self) -> QWidget:
        """The canvas, or the Effects view in its place."""
        if self.workspace.display.shows_effects:
            return self.effects
        return self.canvas

    def _show_picture(self) -> None:
        """The keyboard's focus passes from the one to the other, or a drop-down would get the arrow keys."""
        wanted = self.picture
        (other,) = {self.canvas, self.effects} - {wanted}
        had_focus = other.hasFocus()
        other.hide()
        if wanted.parentWidget():
            wanted.show()
        self.setFocusProxy(wanted)
        if had_focus:
            wanted.setFocus()

    @property
    def step_needs_page(self) -> bool:
        activity = self.workspace.mode.guide
        return bool(activity and (isinstance(activity, Practice) or activity.staging.panel == "page"))
