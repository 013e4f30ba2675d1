"""The row under Predict while the label is in doubt: each other reading of the table is one click."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from adaviz.features.importing.opening import Opener
from adaviz.features.projects.unsaved import UnsavedWork, Work
from adaviz.files.tables.errors import quoted
from adaviz.files.tables.options import LabelDoubt
from adaviz.files.tables.roles import MOST_OTHER_LABELS
from adaviz.language import _
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import button, button_text, label, plain_tip, row

_LEAST_EMS, _MOST_EMS = 3, 12  # of a column's name


class DoubtBar(WorkspaceView):
    """Unlike a message, it stays through steps and findings, until the user chooses or keeps the label."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        self._opener, self._unsaved_work = session.service(Opener), session.service(UnsavedWork)
        self._doubt: LabelDoubt | None = None
        self._names: list[str] = []
        self.caption = label(role="hint")
        self.others = [
            button(clicked=partial(self._choose, index), role="offer") for index in range(MOST_OTHER_LABELS)
        ]
        self.other_kind = button(clicked=self._change_kind, role="offer")
        self.keep = button(_("Keep it"), self._keep, "quiet")
        self.keep.setToolTip(plain_tip(_("The label is right as it is")))
        self._row = row(self.caption, *self.others, self.other_kind, self.keep, None, parent=self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.workspace.changed.connect(self._follow_work)
        self.hide()
        self._follow_work()

    def refresh(self) -> None:
        """Only another doubt changes it."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_names()

    @property
    def _work(self) -> Work:
        return self._unsaved_work.work_of(self.workspace.document)

    def _follow_work(self) -> None:
        doubt = self._work.doubt if self.workspace.mode.takes_tables else None
        if doubt is self._doubt:
            return
        self._doubt = doubt
        if doubt:
            self._show(doubt)
        self.setVisible(doubt is not None)

    def _show(self, doubt: LabelDoubt) -> None:
        self._names = list(doubt.others)
        origin = self.workspace.document.dataset.origin
        if origin and not origin.header:
            self._names = [_("Column {number}", number=number) for number in doubt.others]
        if doubt.others:
            self.caption.setText(_("That is a guess. Or predict"))
        elif doubt.regression:
            self.caption.setText(_("Its numbers are read as classes."))
        else:
            self.caption.setText(_("It is read as a number, but has few values."))
        for index, other in enumerate(self.others):
            other.setVisible(index < len(self._names))
        for other, name in zip(self.others, self._names, strict=False):
            other.setAccessibleName(_("Predict {name} instead", name=quoted(name)))
            other.setToolTip(plain_tip(other.accessibleName()))
        self.other_kind.setVisible(doubt.regression is not None)
        self.other_kind.setText(_("The same, as a number") if doubt.regression else _("The same, as classes"))
        if not doubt.others:
            self.other_kind.setText(_("Read it as a number") if doubt.regression else _("Read it as classes"))
        self._fit_names()

    def _fit_names(self) -> None:
        """Long names are shortened alike until the row fits. Their ends often tell them apart, so the middle goes."""
        theme = self.workspace.state.theme
        metrics = theme.metrics()
        for ems in range(_MOST_EMS, _LEAST_EMS - 1, -1):
            for other, name in zip(self.others, self._names, strict=False):
                other.setText(
                    button_text(metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, theme.px(ems)))
                )
            self._row.invalidate()
            if self._row.sizeHint().width() <= self.width():
                break

    def _choose(self, index: int) -> None:
        if self._doubt:
            self._opener.relabel(self._doubt.others[index])

    def _change_kind(self) -> None:
        if self._doubt:
            self._opener.relabel(self._doubt.label, self._doubt.regression)

    def _keep(self) -> None:
        self._work.doubt = None
        self._follow_work()
