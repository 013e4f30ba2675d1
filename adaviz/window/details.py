"""The tabs under the phases: one table or chart at a time, the code, or an evaluation."""

from functools import partial

from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QToolButton, QWidget

from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.charts.evaluation import EVALUATE
from adaviz.features.charts.panel import ChartView
from adaviz.features.charts.tables import PointsTable, RoundsTable
from adaviz.features.code.panel import CodePage
from adaviz.features.code.source import CODE_PAGES
from adaviz.features.evaluate.evaluator import Evaluator
from adaviz.features.evaluate.panel import EvaluatePage
from adaviz.language import _
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.style import icon
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import button, column, plain_tip, row, scrolling, words_width

TIMELINE_PAGE = "errors"  # not in the menu, since the timeline is this chart; a scene or a lesson may open it
_TABS = ("points", "rounds", *(chart.name for chart in CHARTS.values() if chart.has_tab))


class Details(WorkspaceView):
    def __init__(self, session: Session) -> None:
        workspace = session.workspace
        super().__init__(workspace)
        self.pages: dict[str, QWidget] = {
            "points": PointsTable(workspace),
            "rounds": RoundsTable(workspace),
        }
        self.pages |= {key: ChartView(workspace, key) for key in CHARTS}
        self.code, self._stack = CodePage(workspace), QStackedWidget()
        self._stack.addWidget(self.code)
        self.evaluate = EvaluatePage(
            workspace, session.service(Evaluator), lambda: session.actions["export-picture"].trigger()
        )
        self._evaluation = scrolling(self.evaluate)
        self._stack.addWidget(self._evaluation)
        self.tabs: dict[str, QToolButton] = {}
        self.more, self._menu = button(_("More ▾"), role="tab"), QMenu(self)
        self._menu.setToolTipsVisible(True)
        self._menu.aboutToShow.connect(self._list_charts)
        self._menu.aboutToHide.connect(self.refresh)
        self.more.setMenu(self._menu)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        for key, page in self.pages.items():
            self._stack.addWidget(page)
            if key in _TABS:
                self.tabs[key] = button(page.accessibleName(), partial(workspace.prefer, page=key), "tab")
                self.tabs[key].setToolTip(page.toolTip())
        self.tabs["code"] = button(self.code.accessibleName(), self._open_code, "tab")
        self.tabs["code"].setToolTip(_("The algorithm as pseudocode, as Python, and derived step by step."))
        for tab in (*self.tabs.values(), self.more):
            tab.setCheckable(True)
            tab.setMinimumWidth(words_width(workspace.state.theme, tab.text()) + 2)
            tab.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.fold = button(clicked=partial(workspace.prefer, details=False), role="tab")
        self.fold.setIcon(icon("close", workspace.state.theme.muted, workspace.state.theme))
        self.fold.setAccessibleName(_("Hide the tables and charts"))
        self.fold.setToolTip(self.fold.accessibleName())
        column(row(*self.tabs.values(), self.more, self.fold, spacing=0), self._stack, parent=self)

    def refresh(self) -> None:
        chosen = self.workspace.state.preferences.page
        if chosen in CODE_PAGES:
            chosen = "code"
        elif not self._applies(chosen):
            chosen = "points"
        others = {"code": self.code, EVALUATE.name: self._evaluation}
        self._stack.setCurrentWidget(self.pages.get(chosen) or others[chosen])
        for key, tab in self.tabs.items():
            tab.setChecked(key == chosen)
            tab.setVisible(key == "code" or self._applies(key))
        self.more.setChecked(chosen not in self.tabs)

    def _open_code(self) -> None:
        if self._stack.isAncestorOf(self.window().focusWidget()):
            self.window().setFocus()  # or Qt hands it to a button, which would keep Space from Play
        self.workspace.prefer(page=self.code.page)

    def _applies(self, key: str) -> bool:
        if key not in CHARTS:
            return key in self.pages or key == EVALUATE.name
        if self.workspace.mode.hides_later_rounds and not CHARTS[key].in_lessons:
            return False
        return CHARTS[key].applies(self.workspace.display.run)

    def _list_charts(self) -> None:
        self._menu.clear()
        for page in (*CHARTS.values(), EVALUATE):
            if page is EVALUATE:
                self._menu.addSeparator()
            if page.name not in (*_TABS, TIMELINE_PAGE) and self._applies(page.name):
                action = self._menu.addAction(_(page.title), partial(self.workspace.prefer, page=page.name))
                action.setToolTip(plain_tip(_(page.meaning)))
