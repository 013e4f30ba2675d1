"""Where the panels go: data, then the canvas, then the explanation, with time along the bottom."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QSplitter, QWidget

from adaviz.gui.actions.commands import Actions, Session
from adaviz.gui.actions.edit import EDIT
from adaviz.gui.actions.export import EXPORT
from adaviz.gui.actions.file import FILE
from adaviz.gui.actions.help import HELP
from adaviz.gui.actions.learn import LEARN
from adaviz.gui.actions.run import RUN
from adaviz.gui.actions.view import VIEW
from adaviz.gui.canvas.widget import Canvas
from adaviz.gui.followers import Follower
from adaviz.gui.guide.card import Card
from adaviz.gui.guide.pointers import Pointers, Timeline
from adaviz.gui.panels.data import DataPanel
from adaviz.gui.panels.details import Details
from adaviz.gui.panels.legend import Legend
from adaviz.gui.panels.messages import MessageBar
from adaviz.gui.panels.model import ModelPanel
from adaviz.gui.panels.phases import Banner, Phases
from adaviz.gui.panels.tiles import Tiles
from adaviz.gui.panels.toolbar import ICONS_ONLY_FROM, Toolbar
from adaviz.gui.panels.transport import Transport
from adaviz.gui.style import icon
from adaviz.gui.widgets import action_button, column, label, menu_button, row
from adaviz.language import _

MENUS = (FILE, EDIT, RUN, VIEW, HELP)
_SIDEBAR, _EXPLANATION, _TIMELINE, _CARD = 17.4, 25, 7.2, 21  # ems


class Stage(Follower):
    """What both layouts share."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        self.commands = Actions(session, MENUS, self)
        self.canvas, self.pinned_canvas = Canvas(session.workspace), Canvas(session.workspace, pinned=True)
        self.legend = Legend(session.workspace)
        self.timeline = Timeline(session.workspace, session.player, session.guide)
        self.messages = MessageBar(session)
        self._canvases = row(self.pinned_canvas, self.canvas, spacing=2)
        self.guide, self.card = session.guide, Card(session.workspace, session.guide)
        self.card.hide()
        self.panels: dict[str, QWidget] = {
            "canvas": self.canvas,
            "timeline": self.timeline,
            "messages": self.messages,
        }
        self.pointers = Pointers(self, self.canvas, self.guide, self.panels)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pointers.resize(self.size())

    def refresh(self) -> None:
        self.pinned_canvas.setVisible(self.workspace.scene.pinned is not None)
        for part in (self.card, self.pointers):
            part.setVisible(self.guide.activity is not None)


class Hall(Stage):
    """Full screen, for a projector."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = session.workspace.state.theme
        self.timeline.setFixedHeight(theme.px(6.2))
        banner, self.details = Banner(session.workspace), Details(session.workspace, session.player)
        self.panels |= {"phases": banner, "page": self.details}
        self.card.setFixedWidth(theme.px(_SIDEBAR))
        self.details.setFixedWidth(theme.px(_CARD))
        self.details.hide()
        picture = row(column(self._canvases, self.legend, spacing=2), self.details)
        work = row(self.card, column(banner, picture, self.timeline, spacing=2), spacing=8)
        column(work, parent=self).setContentsMargins(12, 10, 12, 4)
        self.messages.setParent(self)  # over the foot of the timeline, so that it takes no room while silent
        self.messages.hints = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.messages.setGeometry(12, self.height() - self.messages.height() - 2, self.width() - 24, 0)

    def refresh(self) -> None:
        super().refresh()
        activity = self.guide.activity
        detailed = bool(
            activity and activity.ready and (activity.numbered or activity.staging.panel == "page")
        )
        self.details.setVisible(detailed)
        self.legend.setVisible(not detailed)  # in so narrow a place it would take half the canvas's height


class Desk(Stage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        workspace, theme = session.workspace, session.workspace.state.theme
        self.toolbar = Toolbar(session)
        self.data, self.model = DataPanel(workspace), ModelPanel(workspace)
        self.tiles, self.transport = Tiles(workspace, session.player), Transport(session)
        self.phases, self.details = Phases(workspace, session.player), Details(workspace, session.player)

        settings = QWidget()
        column(
            label(_("Data"), "heading"),
            self.data,
            4,
            label(_("Model"), "heading"),
            self.model,
            None,
            parent=settings,
        )
        self.sidebar = QScrollArea(widgetResizable=True)
        self.sidebar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.sidebar.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sidebar.setWidget(settings)
        menus = self.commands.menu_bar()
        self.sidebar.setFixedWidth(theme.px(_SIDEBAR))
        self.card.setFixedWidth(theme.px(_CARD))
        self.panels |= {"tools": self.toolbar, "tiles": self.tiles, "transport": self.transport}
        self.panels |= {"phases": self.phases, "page": self.details}
        menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

        work = QWidget()
        stage = row(self.sidebar, self.card, column(self._canvases, self.legend, self.tiles, spacing=0))
        column(stage, row(self.transport, self.timeline), spacing=2, parent=work)
        self.explanation = QFrame()
        self.explanation.setObjectName("card")
        self.explanation.setMinimumWidth(theme.px(_EXPLANATION))
        column(self.phases, self.details, parent=self.explanation).setContentsMargins(5, 5, 5, 5)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=6)
        self.splitter.addWidget(work)
        self.splitter.addWidget(self.explanation)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.splitterMoved.connect(self._remember_width)

        extras = [action_button(session.actions[key], role="flat") for key in ("compare", "present")]
        for table, name in ((LEARN, "school-outline"), (EXPORT, "export-variant")):
            extras.append(menu_button(self.commands.menu(table, self), icon(name, theme.ink, theme)))
        for extra in extras if theme.scale >= ICONS_ONLY_FROM else ():
            extra.setToolTip(extra.toolTip() or extra.text())
            extra.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        top = row(menus, 6, self.toolbar, None, *extras, spacing=2)
        page = column(top, self.splitter, self.messages, spacing=3, parent=self)
        page.setStretchFactor(self.splitter, 1)
        page.setContentsMargins(6, 4, 6, 3)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The timeline grows with the window, and so does the explanation until the user sizes it."""
        super().resizeEvent(event)
        state = self.workspace.state
        for bottom in (self.timeline, self.transport):
            bottom.setFixedHeight(max(state.theme.px(_TIMELINE), self.height() // 4 - state.theme.px(8)))
        width = state.theme.px(state.preferences.explanation_ems) or self.width() // 5
        width = max(width, self.explanation.minimumWidth())
        self.splitter.setSizes([self.splitter.width() - width - self.splitter.handleWidth(), width])

    def _remember_width(self) -> None:
        self.workspace.prefer(explanation_ems=self.explanation.width() / self.workspace.state.theme.em)

    def refresh(self) -> None:
        super().refresh()
        preferences = self.workspace.state.preferences
        guided = self.guide.activity is not None
        self.sidebar.setVisible(preferences.sidebar and not guided)
        self.transport.setFixedWidth((self.card if guided else self.sidebar).maximumWidth())
        self.explanation.setVisible(preferences.explanation)
        self.tiles.setVisible(preferences.tiles)
