"""Where the panels go: data, then the canvas, then the explanation over the buttons that play it."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QSplitter, QWidget

from adaviz.core.view import is_spread
from adaviz.explain.code.faces import CODE_PAGES
from adaviz.gui.actions.commands import Session
from adaviz.gui.actions.lecture import is_cramped
from adaviz.gui.actions.view import explains
from adaviz.gui.controls.widgets import action_button, column, row
from adaviz.gui.layout.base import CARD, MENUS, WindowLayout
from adaviz.gui.panels.details import Details
from adaviz.gui.panels.evaluate import EVALUATE_PAGE
from adaviz.gui.panels.features import FeatureBar
from adaviz.gui.panels.flying_tile import FlyingTile
from adaviz.gui.panels.invitation import Invitation
from adaviz.gui.panels.phases import Phases
from adaviz.gui.panels.presets import PresetBar
from adaviz.gui.panels.scenes import ScenesPanel
from adaviz.gui.panels.sidebar import Sidebar
from adaviz.gui.panels.tiles import Tiles
from adaviz.gui.panels.toolbar import Toolbar, Tools
from adaviz.gui.panels.transport import Pacing, Transport

_EXPLANATION, _TIMELINE = 26.8, 7.2  # ems
_SIDE_ROOM, _PACING = 17, 5  # ems that the right column needs beyond the phases, and more with the pace
_WIDE, _WIDE_SHARE = 46, 0.42  # the ems that a wide page would like, and the most of the window that it gets
_GAP = 6  # pixels


class _Shown(NamedTuple):
    """All that the arrangement of the panels depends on."""

    guided: bool
    comparing: bool
    sidebar: bool
    scenes: bool
    tools: bool
    features: bool
    tiles: bool
    explanation: bool
    details: bool
    details_needed: bool
    wide_page: bool  # Code or Evaluate, which take the room of the phases too
    pacing: bool
    timeline_at_side: bool


class MainLayout(WindowLayout):
    """Starts with little on show. Each other panel has a labelled button, and stays as the user left it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, MENUS)
        workspace, theme = session.workspace, session.workspace.state.theme
        self.toolbar, self.tools = Toolbar(session), Tools(session)
        self.features = FeatureBar(session)
        self.preset_bar, self.sidebar = PresetBar(session), Sidebar(session)
        self.scenes = ScenesPanel(session)
        self.data, self.model = self.sidebar.data, self.sidebar.model
        self.tiles, self.transport = Tiles(workspace), Transport(session)
        self.phases, self.details = Phases(workspace), Details(session)
        self.invitation, self.pacing = Invitation(session), Pacing(session)
        self.open_details = action_button(session.actions["details"], "opener", words=True)
        self.open_details.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.panels |= {"tools": self.tools, "tiles": self.tiles, "transport": self.transport}
        self.panels |= {"phases": self.phases, "page": self.details}
        self.card.setFixedWidth(theme.px(CARD))
        self._shown: _Shown | None = None

        menus = self.commands.menu_bar()
        menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._under_canvas, self._beside_messages = column(), row(self.messages, spacing=_GAP)
        self._beside_messages.setStretchFactor(self.messages, 1)
        picture = column(self.canvases, self.legend, self.tiles, self._under_canvas, spacing=0)
        picture.setStretchFactor(self.canvases, 1)
        middle, work = row(self.scenes, self.preset_bar, self.sidebar, self.card, picture), QWidget()
        top = row(menus, self.toolbar, spacing=theme.px(2))
        column(top, self.tools, self.features, middle, self._beside_messages, parent=work).setStretchFactor(
            middle, 1
        )

        card = QFrame()
        card.setObjectName("card")
        column(self.phases, self.open_details, self.details, parent=card).setContentsMargins(5, 5, 5, 5)
        self.explanation = QWidget()
        self.explanation.setMinimumWidth(theme.px(_EXPLANATION))
        self._under_card = column()
        self._right = column(self.invitation, card, self._under_card, spacing=_GAP, parent=self.explanation)
        self.transport.setMinimumWidth(self.explanation.minimumWidth())
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=_GAP + 2)
        self.splitter.addWidget(work)
        self.splitter.addWidget(self.explanation)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.splitterMoved.connect(self._remember_width)
        column(self.splitter, parent=self).setContentsMargins(_GAP, _GAP, _GAP, _GAP)
        self.flying_tile = FlyingTile(self, self.canvas, self.tiles)
        self._arrange(self._wanted())  # before the window takes its least size from the panels
        for box in self.findChildren(QLayout):  # until it is shown, a layout does not notice what is hidden
            box.invalidate()
        self.splitter.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The timeline grows with the window, and so does the explanation until the user sizes it."""
        super().resizeEvent(event)
        self._size_explanation()
        self._size_timeline()
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        if (wanted := self._wanted()) != self._shown:
            self._arrange(wanted)

    def _wanted(self) -> _Shown:
        """What the user has opened, and whatever else the step of a lesson is about."""
        workspace, activity = self.workspace, self.workspace.activity
        preferences, staging = workspace.state.preferences, activity.staging if activity else None
        page = self.step_needs_page or bool(staging and staging.page != "points")
        tools = bool(staging and (staging.panel == "tools" or staging.tool in ("brush", "erase", "pan")))
        explanation = explains(workspace) or page or bool(staging and staging.panel == "phases")
        details, dataset = preferences.details or page, workspace.document.dataset
        room = (self.height() - self.phases.height()) / workspace.state.theme.em
        return _Shown(
            guided=activity is not None,
            comparing=workspace.document.pinned is not None,
            sidebar=preferences.sidebar and not activity,
            scenes=preferences.scenes
            and not activity
            and not (preferences.sidebar and is_cramped(workspace, self)),
            tools=preferences.tools or tools,
            features=bool(dataset.origin or is_spread(dataset)) and not activity,
            tiles=preferences.tiles,
            explanation=explanation,
            details=details,
            details_needed=page,
            wide_page=details and preferences.page in (*CODE_PAGES, EVALUATE_PAGE),
            pacing=preferences.pacing,
            timeline_at_side=explanation
            and not details
            and room >= _SIDE_ROOM + _PACING * preferences.pacing,
        )

    def _arrange(self, shown: _Shown) -> None:
        before, self._shown = self._shown, shown
        if before and before.guided and not shown.guided:
            self.invitation.renew()
        inviting = bool(self.invitation.offer) and shown.explanation and not (shown.guided or shown.details)
        visible = {
            self.preset_bar: not (shown.sidebar or shown.guided),
            self.sidebar: shown.sidebar,
            self.scenes: shown.scenes,
            self.tools: shown.tools,
            self.features: shown.features,
            self.tiles: shown.tiles,
            self.pacing: shown.pacing,
            self.explanation: shown.explanation,
            self.phases: not shown.wide_page,
            self.details: shown.details,
            self.details.fold: not shown.details_needed,
            self.open_details: not shown.details,
            self.invitation: inviting,
        }
        for part in sorted(visible, key=visible.__getitem__):  # hiding first, or the window would grow
            part.setVisible(visible[part])
        self.toolbar.show_lessons(not (inviting and self.invitation.newcomer) or shown.tools)
        self._place_time(shown)
        if before and before.wide_page != shown.wide_page:
            self._size_explanation()
        if shown.comparing and not (before and before.comparing):
            self.sidebar.reveal(self.model)
        self.pointers.update()

    def _place_time(self, shown: _Shown) -> None:
        """The timeline has the room under the phases until the tables need it. Play keeps its corner."""
        for place in (self._under_card, self._under_canvas, self._beside_messages):
            for part in (self.timeline, self.pacing, self.transport):
                place.removeWidget(part)
        home = self._under_card if shown.timeline_at_side else self._under_canvas
        home.addWidget(self.timeline, 1)
        home.addWidget(self.pacing)
        self.pacing.set_narrow(shown.timeline_at_side)
        corner = self._under_card if shown.explanation else self._beside_messages
        corner.addWidget(self.transport, alignment=Qt.AlignmentFlag.AlignBottom)
        self._right.setStretch(1, shown.details)
        self._right.setStretch(2, not shown.details)
        self._size_timeline()

    def _size_explanation(self) -> None:
        state = self.workspace.state
        width = state.theme.px(state.preferences.explanation_ems) or self.width() // 5
        if self._shown and self._shown.wide_page:
            width = max(width, min(state.theme.px(_WIDE), round(_WIDE_SHARE * self.width())))
        width = max(width, self.explanation.minimumWidth())
        self.splitter.setSizes([self.splitter.width() - width - self.splitter.handleWidth(), width])

    def _size_timeline(self) -> None:
        theme = self.workspace.state.theme
        if self._shown and self._shown.timeline_at_side:
            self.timeline.setMinimumHeight(theme.px(_TIMELINE) // 2)
            self.timeline.setMaximumHeight(self.maximumHeight())
        else:
            self.timeline.setFixedHeight(max(theme.px(_TIMELINE), self.height() // 4 - theme.px(8)))

    def _remember_width(self) -> None:
        """A wide page's width would be too much for the phases."""
        if not (self._shown and self._shown.wide_page):
            self.workspace.prefer(explanation_ems=self.explanation.width() / self.workspace.state.theme.em)
