"""Where the panels go: the sidebar of data and model, then the canvas, then the explanation over the buttons."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QSizePolicy, QSplitter, QToolButton, QWidget

from adaviz.drawing.plot import Y_GUTTER
from adaviz.features.canvas import legend
from adaviz.features.canvas.legend import Legend
from adaviz.features.canvas.tiles import FlyingTile, Tiles
from adaviz.features.card.panel import Phases
from adaviz.features.importing.doubt import DoubtBar
from adaviz.features.importing.panel import FeatureBar
from adaviz.features.lectures.editor import WordsEditor, WordsPreview
from adaviz.features.lectures.panel import SceneBar, ScenesPanel
from adaviz.features.lessons.commands import Invitation
from adaviz.features.model.panel import ModelPanel
from adaviz.features.presets.gallery import AllPresets, PresetBar
from adaviz.features.presets.sliders import DataPanel
from adaviz.language import _
from adaviz.window.details import Details
from adaviz.window.layout import CARD, MENUS, WindowLayout
from adaviz.window.plan import LOW_TIMELINE, TIMELINE, Plan, plan_for
from adaviz.window.toolbar import Tools, TopRow
from adaviz.window.transport import Pacing, Transport
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.style import icon
from adaviz.workspace.controls.widgets import action_button, button, column, label, row, set_role
from adaviz.workspace.room import least_size, open_sidebar

WIDTH = 19  # ems

_USEFUL_CANVAS, _ROOMY_CANVAS = 14, 18  # ems of height that the legend, and the tiles, must leave it

_EXPLANATION = 26.8  # ems
_NARROW_EXPLANATION, _NARROW_CARD = 25, 19.5  # ems, in a narrow window
_WIDE, _WIDE_SHARE = 46, 0.42  # the ems that a wide page would like, and the most of the window that it gets
_CROWDED_TIMELINE, _LEAST_PICTURE = 7.2, 10  # ems, with every row open in the smallest window
_LEAST_WIDE = 33  # ems
_GAP = 6  # pixels


class Sidebar(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        workspace, theme = session.workspace, session.workspace.state.theme
        self.presets, self.data, self.model = AllPresets(session), DataPanel(workspace), ModelPanel(workspace)
        self.model.unfolded.connect(partial(self.reveal, self.model))
        self.fold = button(_("Hide"), session.actions["sidebar"].trigger, "quiet")
        self.fold.setIcon(icon("chevron-double-left", theme.muted, theme))
        self.fold.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        top, self._settings = row(label(_("Data"), "heading"), None, self.fold), QWidget()
        column(
            top,
            self.presets,
            self.data,
            4,
            label(_("Model"), "heading"),
            self.model,
            None,
            parent=self._settings,
        )
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(self._settings)
        self.setFixedWidth(theme.px(WIDTH))

    def showEvent(self, event: QShowEvent) -> None:
        """Wider only where a wide font needs it."""
        needed = self._settings.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        self.setFixedWidth(max(self.minimumWidth(), needed))

    def reveal(self, part: QWidget) -> None:
        """Scrolls to it, once the layout has made room."""
        QTimer.singleShot(30, self, partial(self.ensureWidgetVisible, part, 0, 0))


class PictureColumn(QWidget):
    """Where the canvas would get too low, the tiles and then the legend fold away."""

    def __init__(self, canvases: QLayout, key: Legend, tiles: Tiles) -> None:
        super().__init__()
        self._legend, self._tiles = key, tiles
        self._has_tiles = self._needs_tiles = False
        self.tile_place = column()
        self._box = column(canvases, key, self.tile_place, spacing=0, parent=self)
        self._box.setStretchFactor(canvases, 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def keep_tiles(self, wanted: bool, needed: bool) -> None:
        """Tiles that are `needed` stay however short the room is."""
        self._has_tiles, self._needs_tiles = wanted, needed
        self._box.invalidate()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._box.invalidate()  # folding waits, as a resize can come while Qt is showing the same widget
        elif event.type() == QEvent.Type.LayoutRequest:
            self._fold()
        return super().event(event)

    def _fold(self) -> None:
        display = self._legend.display
        room = self.height() - legend.height(
            display, QRectF(self.rect()).adjusted(Y_GUTTER * display.theme.em, 0, 0, 0)
        )
        if self._has_tiles:
            self._tiles.setVisible(
                self._needs_tiles or room - self._tiles.height() >= display.theme.px(_ROOMY_CANVAS)
            )
        self._legend.setVisible(room >= display.theme.px(_USEFUL_CANVAS))


class MainLayout(WindowLayout):
    """Starts with little on show. Each other panel has a labelled button, and stays as the user left it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, MENUS)
        workspace = session.workspace
        menus = self.commands.menu_bar()
        menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.top, self.tools = TopRow(session, menus), Tools(session)
        self.toolbar = self.top.toolbar
        self.toolbar.model.settings_wanted.connect(self._show_model)
        self.features, self.doubt = FeatureBar(session), DoubtBar(session)
        self.preset_bar, self.sidebar = PresetBar(session), Sidebar(session)
        self.scenes, self.scene_bar = ScenesPanel(session), SceneBar(session)
        self.words, self.words_preview = WordsEditor(workspace), WordsPreview(workspace)
        self.scenes.words_wanted.connect(partial(self.words.open, "caption"))
        self.data, self.model = self.sidebar.data, self.sidebar.model
        self.tiles, self.transport = Tiles(workspace), Transport(session)
        self.phases, self.details = Phases(workspace), Details(session)
        self.invitation, self.pacing = Invitation(session), Pacing(session)
        self.invitation.button.setMenu(self.top.lessons.menu())  # so it can stand in for Lessons
        self.invitation.button.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        set_role(self.invitation.button, "split")
        self.open_details = action_button(session.actions["details"], "opener", words=True)
        self.open_details.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.panels |= {"tools": self.tools, "tiles": self.tiles, "transport": self.transport}
        self.panels |= {"phases": self.phases, "page": self.details}
        self._shown: Plan | None = None

        self._under_canvas, self._beside_messages = column(), row(self.messages, spacing=_GAP)
        self._beside_messages.setStretchFactor(self.messages, 1)
        self._picture = PictureColumn(self.canvases, self.legend, self.tiles)
        self._picture.setMinimumHeight(workspace.state.theme.px(_LEAST_PICTURE))
        self._shown_run = picture = QWidget()
        self._picture_and_time = column(self._picture, self._under_canvas, spacing=0, parent=picture)
        self._picture_and_time.setStretchFactor(self._picture, 1)
        # Whatever comes and goes with the data is over the canvas, so the presets and the scenes stay put.
        self._over_canvas, self._under_panels = column(), column()
        data = column(
            self.scene_bar,
            self._over_canvas,
            self.doubt,
            self.top.over_canvas,
            self.words_preview,
            picture,
            self.words,
        )
        data.setStretchFactor(self.words_preview, 1)
        data.setStretchFactor(picture, 1)
        middle, work = row(self.preset_bar, self.sidebar, self.card), QWidget()
        middle.addLayout(data, 1)
        beside_scenes = column(middle, self._under_panels)
        beside_scenes.setStretchFactor(middle, 1)
        body = row(self.scenes, beside_scenes)
        whole = column(self.top, self.tools, body, self._beside_messages, parent=work)
        whole.setStretchFactor(body, 1)

        card = QFrame()
        card.setObjectName("card")
        self._in_card = column(self.phases, self.details, parent=card)
        self._in_card.setContentsMargins(5, 5, 5, 5)
        self.explanation = QWidget()
        self._above_card, self._under_card = row(self.invitation), column()
        self._above_card.setStretchFactor(self.invitation, 1)
        self._right = column(self._above_card, card, self._under_card, spacing=_GAP, parent=self.explanation)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=_GAP + 2)
        self.splitter.addWidget(work)
        self.splitter.addWidget(self.explanation)
        self.splitter.setStretchFactor(0, 1)
        self.splitter.splitterMoved.connect(self._remember_width)
        column(self.splitter, parent=self).setContentsMargins(_GAP, _GAP, _GAP, _GAP)
        self.flying_tile = FlyingTile(self, self.canvas, self.tiles)
        # Before the window takes its least size from the panels.
        self._arrange(plan_for(workspace, self, self.step_needs_page))
        for box in self.findChildren(QLayout):  # until it is shown, a layout does not notice what is hidden
            box.invalidate()
        self.splitter.refresh()

    def minimumSizeHint(self) -> QSize:
        """Panels fold to fit a small window, so it need never grow to hold them unfolded."""
        return super().minimumSizeHint().boundedTo(least_size(self.workspace.state.theme.scale))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The timeline grows with the window, and so does the explanation until the user sizes it."""
        super().resizeEvent(event)
        self.refresh()
        self._size_explanation()
        self._size_timeline()
        self.top.fit(self.width() - self._wide_page_width() - 2 * _GAP - self.splitter.handleWidth())

    def refresh(self) -> None:
        super().refresh()
        if (wanted := plan_for(self.workspace, self, self.step_needs_page)) != self._shown:
            self._arrange(wanted)

    def _arrange(self, shown: Plan) -> None:
        """Adding a widget to a layout takes it out of its old place."""
        before, self._shown, px = self._shown, shown, self.workspace.state.theme.px
        if before and before.guided and not shown.guided:
            self.invitation.renew()
        inviting = bool(self.invitation.offer) and shown.explanation and not (shown.guided or shown.details)
        self.card.setFixedWidth(px(_NARROW_CARD if shown.narrow else CARD))
        least = _NARROW_EXPLANATION if shown.narrow and not shown.details else _EXPLANATION
        self.explanation.setMinimumWidth(px(_LEAST_WIDE if shown.wide_page else least))
        self.transport.setMinimumWidth(px(least))
        self.phases.set_height(shown.phases_height)
        self._place_opener(shown)
        self._place_time(shown)
        self._place_features(shown)
        visible = {
            self.preset_bar: not (shown.sidebar or shown.guided or (shown.scenes and shown.narrow)),
            self.sidebar: shown.sidebar,
            self.scenes: shown.scenes,
            self.scene_bar: shown.scene_bar,
            self.words: shown.scene_bar and shown.scenes,
            self.words_preview: shown.words,
            self._shown_run: not shown.words_only,
            self.tools: shown.tools,
            self.features: shown.features,
            self.tiles: shown.tiles,
            self.timeline: shown.timeline,
            self.pacing: shown.pacing,
            self.explanation: shown.explanation,
            self.phases: not shown.wide_page,
            self.details: shown.details,
            self.details.fold: not shown.details_needed,
            self.open_details: not shown.details,
            self.invitation: inviting,
        }
        for each in sorted(visible, key=visible.__getitem__):  # hiding first, or the window would grow
            each.setVisible(visible[each])
        self._picture.keep_tiles(shown.tiles and not shown.tiles_at_side, shown.tiles_needed)
        self.top.show_lessons(not inviting)
        if before and (
            before.wide_page != shown.wide_page or (shown.narrow and before.details != shown.details)
        ):
            self._size_explanation()
        self.pointers.update()

    def _place_opener(self, shown: Plan) -> None:
        """In a short window the way to the tables shares a row with the way to the lessons."""
        if shown.short:
            self._above_card.insertWidget(0, self.open_details)
        else:
            self._in_card.insertWidget(1, self.open_details)
        set_role(self.open_details, "flat" if shown.short else "opener")
        self.invitation.set_brief(shown.short)
        styles = Qt.ToolButtonStyle
        style = styles.ToolButtonTextOnly if shown.short else styles.ToolButtonTextBesideIcon
        self.invitation.button.setToolButtonStyle(style)

    def _place_features(self, shown: Plan) -> None:
        """Beside the sidebar of a narrow window their row would be cut, so it goes under both."""
        if shown.narrow and shown.sidebar:
            self._under_panels.addWidget(self.features)
        else:
            self._over_canvas.addWidget(self.features)

    def _place_time(self, shown: Plan) -> None:
        """The timeline has the room under the phases until the tables need it. Play keeps its corner."""
        side, under = self._under_card, self._under_canvas
        (side if shown.tiles_at_side else self._picture.tile_place).addWidget(self.tiles)
        (side if shown.timeline_at_side else under).addWidget(self.timeline, 1)
        (side if shown.pacing_at_side else under).addWidget(self.pacing)
        self.pacing.set_narrow(shown.pacing_at_side)
        corner = side if shown.explanation else self._beside_messages
        corner.addWidget(self.transport, alignment=Qt.AlignmentFlag.AlignBottom)
        shares_height = shown.short and shown.timeline and not shown.timeline_at_side
        self._picture_and_time.setStretchFactor(under, shares_height)
        self._right.setStretch(1, shown.details)
        self._right.setStretch(2, not shown.details)
        self._size_timeline()

    def _show_model(self) -> None:
        open_sidebar(self.workspace, self.window())
        self.sidebar.reveal(self.model)

    def _wide_page_width(self) -> int:
        px = self.workspace.state.theme.px
        return max(min(px(_WIDE), round(_WIDE_SHARE * self.width())), px(_LEAST_WIDE))

    def _size_explanation(self) -> None:
        state = self.workspace.state
        width = state.theme.px(state.preferences.explanation_ems) or self.width() // 5
        if self._shown and self._shown.wide_page:
            width = max(width, self._wide_page_width())
        if self._shown and self._shown.narrow:  # a width dragged out on a larger screen
            width = min(width, round(_WIDE_SHARE * self.width()))
        width = max(width, self.explanation.minimumWidth())
        self.splitter.setSizes([self.splitter.width() - width - self.splitter.handleWidth(), width])

    def _size_timeline(self) -> None:
        px = self.workspace.state.theme.px
        if self._shown and self._shown.timeline_at_side:
            self.timeline.setMinimumHeight(px(LOW_TIMELINE))
            self.timeline.setMaximumHeight(self.maximumHeight())
        elif self._shown and self._shown.short:
            self.timeline.setMinimumHeight(px(_CROWDED_TIMELINE))
            self.timeline.setMaximumHeight(px(TIMELINE if self._shown.comparing else LOW_TIMELINE))
        else:
            self.timeline.setFixedHeight(max(px(TIMELINE), self.height() // 5))

    def _remember_width(self) -> None:
        """A wide page's width would be too much for the phases."""
        if not (self._shown and self._shown.wide_page):
            self.workspace.prefer(explanation_ems=self.explanation.width() / self.workspace.state.theme.em)
