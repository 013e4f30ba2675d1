"""Present: full screen for a projector, with keys that take the place of the window's own."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QHideEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from adaviz.core.project import ChartChoice
from adaviz.features.canvas.commands import EDIT, deselect
from adaviz.features.card.panel import Banner
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.charts.panel import ChartView
from adaviz.features.code.panel import CodePage
from adaviz.features.code.source import CODE_PAGES
from adaviz.features.lectures import presenting
from adaviz.features.lectures.notes import NotesScreen
from adaviz.features.lectures.slides import SLIDE_PAGES, is_slide_page, parts_of
from adaviz.features.lectures.spotlight import SceneHeading, SceneWords, Spotlight
from adaviz.features.lectures.words import fit_height, has_words
from adaviz.features.model.what_if import WhatIfBar
from adaviz.language import N_
from adaviz.window.details import Details
from adaviz.window.layout import CARD, MENUS, WindowLayout
from adaviz.window.notices import current_notice
from adaviz.workspace.commands import Command, Menu, Session, menu_of
from adaviz.workspace.controls.widgets import column, row
from adaviz.workspace.room import explains

_PAGE_KEYS = {chart.name: chart.present_key for chart in CHARTS.values()}
_PAGE_KEYS |= {"code-pseudocode": "C", "code-python": "P", "code-derivation": "D"}

_LESSON_CARD, _TIMELINE = 17.4, 6.2  # ems
_SIDE = 12  # pixels of margin
_WIDE = 1.5  # width to height, from which two canvases leave room for the timeline


def _has_scene(session: Session) -> bool:
    return session.workspace.mode.presented_scene is not None


def _clicker(key: str, text: str, forward: bool, otherwise: str, *shortcuts: str) -> Command:
    """Clickers send Page Down, Right or Down. On a blank screen, any of them only brings the picture back."""

    def click(session: Session) -> None:
        if session.workspace.state.blank:
            session.workspace.update(blank=False)
        elif _has_scene(session):
            presenting.click(session.workspace, forward)
        else:
            session.actions[otherwise].trigger()

    return Command(key, text, click, shortcuts)


def _scene(key: str, text: str, shortcut: str, forward: bool) -> Command:
    return Command(
        key,
        text,
        lambda s: presenting.turn_scene(s.workspace, forward),
        [shortcut],
        enabled=_has_scene,
    )


def _page(key: str) -> Command:
    shortcut = _PAGE_KEYS.get(key)
    return Command(
        f"page-{key}",
        SLIDE_PAGES[key],
        lambda s: presenting.cycle_page(s.workspace, key),
        [shortcut] if shortcut else [],
        enabled=lambda s: s.workspace.mode.chooses_data and is_slide_page(key, s.workspace.display.run),
        checked=lambda s: s.workspace.state.preferences.details and s.workspace.state.preferences.page == key,
    )


def _borrowed(key: str, text: str, shortcut: str) -> Command:
    """One of the window's commands, on a key of Present's."""
    return Command(f"present-{key}", text, lambda s: s.actions[key].trigger(), [shortcut])


def _switch_editing(session: Session) -> None:
    workspace = session.workspace
    workspace.update(editing=not workspace.state.editing, notice=None, spot=None, draft=None, tool="point")


def _switch_notes(session: Session) -> None:
    layout = session.window.focusProxy()
    assert isinstance(layout, PresentationLayout)
    layout.notes.switch()


def _escape(session: Session) -> None:
    """One thing at a time. A scene's own selection is part of its picture."""
    workspace, state = session.workspace, session.workspace.state
    if state.blank:
        workspace.update(blank=False)
    elif workspace.mode.trying:
        presenting.switch_trying(workspace)
    elif state.what_if is not None:
        workspace.update(what_if=None)
    elif not workspace.only_points and (len(state.selection) or state.spot or state.draft):
        deselect(session)
    else:
        presenting.stop_presenting(workspace)


_LISTED = Menu(
    N_("Present"),
    [
        _clicker("click-on", N_("Next step"), True, "page-down", "PgDown", "Down"),
        _clicker("click-back", N_("Previous step"), False, "page-up", "PgUp", "Up"),
        _borrowed("play", N_("Play or pause"), "Space"),
        _scene("next-scene", N_("Next scene"), "Ctrl+PgDown", True),
        _scene("previous-scene", N_("Previous scene"), "Ctrl+PgUp", False),
        _borrowed("present-start", N_("First scene"), "Ctrl+Home")._replace(enabled=_has_scene),
        None,
        Command(
            "try-settings",
            N_("Try other settings"),
            lambda s: presenting.switch_trying(s.workspace),
            ["Q"],
            enabled=lambda s: presenting.can_try(s.workspace),
            checked=lambda s: s.workspace.mode.trying,
        ),
        Command(
            "scene-back",
            N_("Put the scene back"),
            lambda s: presenting.put_scene_back(s.workspace),
            ["R"],
            enabled=_has_scene,
        ),
        None,
        Menu(N_("Chart or code"), [*map(_page, SLIDE_PAGES)]),
        _borrowed("weight_values-layer", N_("Weights as numbers"), "W"),
        _borrowed("log_rounds", N_("Rounds on a log axis"), "L"),
        _borrowed("explanation", N_("This phase in words"), "F10"),
        None,
        Command(
            "editing",
            N_("Edit the points"),
            _switch_editing,
            ["E"],
            enabled=lambda s: s.workspace.mode.mouse_points,
            checked=lambda s: s.workspace.state.editing,
        ),
        _borrowed("add-scene", N_("Keep this as a new scene"), "Ctrl+L")._replace(
            enabled=lambda s: s.workspace.mode.reaches_lecture
        ),
        Command("notes", N_("Notes on the other screen"), _switch_notes, ["S"], enabled=_has_scene),
        Command(
            "blank",
            N_("Blank the screen"),
            lambda s: s.workspace.update(blank=not s.workspace.state.blank),
            ["B", "."],
        ),
        Command("leave", N_("Leave full screen"), _escape, ["Esc"]),
    ],
)


def pop_up(session: Session, at: QPoint | None = None) -> None:
    menu = menu_of(session, _LISTED, session.window)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at or QCursor.pos())


PRESENT = Menu(
    N_("Present"),
    [
        _clicker("click-right", N_("Next step"), True, "forward", "Right"),
        _clicker("click-left", N_("Previous step"), False, "back", "Left"),
        _LISTED,
        Command("present-keys", N_("Keyboard shortcuts"), pop_up, ["F1", "?", "Menu"]),
    ],
)


class PresentationLayout(WindowLayout):
    def __init__(self, session: Session) -> None:
        guarded = EDIT.only_when(lambda s: not s.workspace.only_points)
        super().__init__(session, [*(guarded if menu is EDIT else menu for menu in MENUS), PRESENT])
        workspace, theme = session.workspace, session.workspace.state.theme
        self.heading, self.banner, self.details = SceneHeading(workspace), Banner(workspace), Details(session)
        self.what_if = WhatIfBar(workspace, partial(presenting.put_scene_back, workspace))
        self.words, self.notes = SceneWords(workspace), NotesScreen(workspace, self)
        self.panels |= {"phases": self.banner, "page": self.details}
        self.timeline.setFixedHeight(theme.px(_TIMELINE))
        self.card.setFixedWidth(theme.px(_LESSON_CARD))
        tabs = sum(tab.minimumWidth() for tab in (*self.details.tabs.values(), self.details.more))
        self.details.setFixedWidth(max(theme.px(CARD), tabs))
        self.details.hide()
        self.details.fold.hide()
        self._pages: dict[str, QWidget] = {}
        self.page, self._page_card, self._picture = QStackedWidget(), QFrame(), QWidget()
        self._page_card.setObjectName("card")
        column(self.page, parent=self._page_card).setContentsMargins(*[theme.px(0.4)] * 4)
        column(self.canvases, parent=self._picture)
        self._middle = QWidget()
        middle = row(self._picture, self._page_card, self.details, spacing=theme.px(0.6), parent=self._middle)
        for half in (self._picture, self._page_card):
            middle.setStretchFactor(half, 1)
        shown = column(
            self.heading,
            self.words,
            self.banner,
            self._middle,
            self.legend,
            self.timeline,
            self.what_if,
            self.messages,
            spacing=theme.px(0.2),
        )
        shown.setStretchFactor(self._middle, 1)
        shown.setStretchFactor(self.words, 1)
        self._whole = row(self.card, shown, spacing=8, parent=self)
        self._whole.setContentsMargins(_SIDE, 8, _SIDE, 6)
        self.spotlight = Spotlight(workspace, self, partial(pop_up, session))
        self.spotlight.follow(self)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._session = session

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.spotlight.resize(self.size())
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        workspace, guided = self.workspace, self.workspace.mode.guide is not None
        scene = presenting.scene_on_show(workspace)
        has_scene, chart = scene is not None, ChartChoice() if guided else workspace.project().chart
        parts = parts_of(workspace.display, chart, scene, workspace.mode.revealed)
        if scene:
            fit_height(self.words, scene, self.width() - 2 * _SIDE, self.height())
        # A lecture has the errors as a chart where it wants them, and gives their room to the canvas.
        cramped = workspace.display.pinned and self.window().width() < _WIDE * self.window().height()
        timeline = guided or not (parts.page or has_scene or cramped)
        if parts.page:
            self.page.setCurrentWidget(self._page_for(parts.page))
        visible = {
            self.heading: has_scene,
            self.words: scene is not None and has_words(scene),
            self.banner: (explains(workspace) and parts.banner) or guided,
            self._middle: parts.canvas or bool(parts.page),
            self._picture: parts.canvas,
            self.legend: parts.canvas,
            self._page_card: bool(parts.page),
            self.what_if: workspace.mode.trying,
            self.timeline: timeline,
            self.details: self.step_needs_page,
            self.messages: not workspace.only_points or current_notice(self._session) is not None,
        }
        self._whole.setEnabled(False)  # or Qt lays the pictures out again for each part that it shows
        for part, shown in visible.items():
            part.setVisible(shown)
        self._whole.setEnabled(True)
        self._whole.activate()
        self.notes.place()

    def hideEvent(self, event: QHideEvent) -> None:
        self.notes.hide()

    def _page_for(self, key: str) -> QWidget:
        """Made when first asked for."""
        key = "code" if key in CODE_PAGES else key
        if key not in self._pages:
            self._pages[key] = CodePage(self.workspace) if key == "code" else ChartView(self.workspace, key)
            self.page.addWidget(self._pages[key])
            self.spotlight.follow(self._pages[key])
        return self._pages[key]
