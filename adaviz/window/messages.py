"""The message bar: shows the current notice, and its offers as buttons."""

from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from adaviz.explain.findings import Finding
from adaviz.language import _
from adaviz.window.adviser import Adviser
from adaviz.window.notices import current_notice, finding_to_try, idle_hint
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import button, button_text, label, plain_tip, row, set_role
from adaviz.workspace.state import Notice
from adaviz.workspace.trainer import compiler

_MOST_OFFERS = 5
_NAME_LETTERS = 36
_MOST_GROWTH = 4  # times its usual height


class _Holder(QWidget):
    """Keeps a label out of the layouts, which would otherwise all be redone each time its text changes."""

    def __init__(self, held: QWidget) -> None:
        super().__init__()
        self._held = held
        held.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._held.resize(event.size())


class MessageBar(WorkspaceView):
    shows_all_rounds = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        self._session, self._hints = session, not session.workspace.mode.full_screen
        self.notice = Notice("")
        self.text = label(role="hint", wrap=True)
        self.text.setAccessibleName(_("Message"))
        room = _Holder(self.text)
        self.buttons = [button(clicked=partial(self._accept, n), role="offer") for n in range(_MOST_OFFERS)]
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        # Room for two lines, or in Present for one, so that few messages move the canvas.
        self._least_height = session.workspace.state.theme.px(2.8 if self._hints else 1.9)
        self.setFixedHeight(self._least_height)
        self._offers = row(None, *self.buttons)
        self._halves = row(room, self._offers, parent=self)
        self._halves.setContentsMargins(8, 0, 2, 0)
        self._halves.setStretchFactor(room, 1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for offer in self.buttons:
            offer.hide()
        self.adviser = Adviser(session.workspace, self._finding_to_try, self)
        self.adviser.advised.connect(self.refresh)
        compiler.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.adviser.wait_for_rest()

    def hideEvent(self, event: QHideEvent) -> None:
        self.adviser.stop()

    def _finding_to_try(self) -> Finding | None:
        if not self.isVisible():
            return None
        return finding_to_try(self.workspace)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def refresh(self) -> None:
        notice = current_notice(self._session)
        if notice is None:
            tone = "hint"
        elif notice.problem:
            tone = "problem"
        else:
            tone = "notice"
        self.notice = notice or Notice(idle_hint(self.workspace) if self._hints else "")
        changed = self.is_new(self.notice.text, [offer.text for offer in self.notice.offers])
        names = self.workspace.display.theme.names
        self.text.setText(names.within(self.notice.text, _NAME_LETTERS))
        self.text.setToolTip(plain_tip("\n".join(names.key(self.notice.text, _NAME_LETTERS).values())))
        if tone != self.property("tone"):
            self.setProperty("tone", tone)
            self.style().unpolish(self)
            self.style().polish(self)
            set_role(self.text, tone)
            self.update()
        for shown, offer in zip_longest(self.buttons, self.notice.offers):
            shown.setVisible(offer is not None)
            if offer:
                shown.setText(button_text(names.within(offer.text, _NAME_LETTERS)))
        if changed:
            self._fit()

    def _fit(self) -> None:
        """A long message makes the bar taller instead of being cut, and wide offers go under it."""
        self._offers.invalidate()  # it has not yet noticed their new words
        offers, width, ways = self._offers.sizeHint(), self.width() - 10, QBoxLayout.Direction
        beside = self._height_in(width - offers.width() - self._halves.spacing())
        above = self._height_in(width) + self._halves.spacing() + offers.height() + 2
        stacked = bool(self.notice.offers) and above < beside
        self._halves.setDirection(ways.TopToBottom if stacked else ways.LeftToRight)
        needed = above if stacked else beside
        self.setFixedHeight(min(max(needed, self._least_height), _MOST_GROWTH * self._least_height))

    def _height_in(self, width: int) -> int:
        return self.text.heightForWidth(max(width, 1)) + 2 if self.notice.text else 0

    def _accept(self, index: int) -> None:
        self.notice.offers[index].accept()
