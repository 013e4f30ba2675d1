"""The way into the lessons, for those who have not finished them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from adaviz.gui.actions.commands import Session
from adaviz.gui.actions.learn import invitation
from adaviz.gui.controls.style import icon
from adaviz.gui.controls.widgets import button, button_text, label, row
from adaviz.gui.guide import progress
from adaviz.language import _


class Invitation(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, theme = session, session.workspace.state.theme
        self._question = label(_("New to AdaBoost?"), "hint")
        self.button = button(clicked=lambda: self.offer and self.offer.accept())
        self.button.setIcon(icon("school-outline", theme.ink, theme))
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row(None, self._question, self.button, spacing=8, parent=self)
        self._brief = False
        self.renew()

    def set_brief(self, brief: bool) -> None:
        """Only the button, for when it shares its row."""
        self._brief = brief
        self._question.setVisible(self.newcomer and not brief)

    def renew(self) -> None:
        """Only a lesson changes the progress, so this is needed only after one."""
        self.offer = invitation(self._session)
        self.newcomer = progress.next_lesson() == 1 and not progress.step_left(1)
        self._question.setVisible(self.newcomer and not self._brief)
        self.button.setText(button_text(self.offer.text) if self.offer else "")
