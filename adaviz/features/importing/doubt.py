"""The row under Predict while the label is in doubt: each other reading of the table is one click."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from adaviz.drawing.text import fitted
from adaviz.explain.names import numbered_column
from adaviz.explain.shortening import NO_NAMES, Names
from adaviz.features.importing.opening import Opener
from adaviz.features.projects.unsaved import UnsavedWork, Work
from adaviz.files.tables.errors import quoted
from adaviz.files.tables.options import LabelDoubt
from adaviz.files.tables.roles import MOST_OTHER_LABELS
from adaviz.language import _
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import button, button_text, label, plain_tip, row

_LEAST_EMS, _MOST_EMS = 6, 12  # of a column's name


class DoubtBar(WorkspaceView):
    """Unlike a message, it stays through steps and findings, until the user chooses or keeps the label."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        self._opener, self._unsaved_work = session.service(Opener), session.service(UnsavedWork)
        self._doubt: LabelDoubt | None = None
        self._names: list[str] = []
        self._rivals = NO_NAMES
        self.caption = label(role="hint")
        self.others = [
            button(clicked=partial(self._choose, index), role="offer") for index in range(MOST_OTHER_LABELS)
        ]
        self.other_kind = button(clicked=self._change_kind, role="offer")
        self.keep = button(_("Keep it"), self._keep, "quiet")
        self.keep.setToolTip(plain_tip(_("The label is right as it is")))
        self._columns, self._rest = row(self.caption, *self.others), row(self.other_kind, self.keep, None)
        self._columns.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self._row = row(self._columns, self._rest, parent=self)
        self._row.setContentsMargins(6, 0, 0, 0)  # in line with Predict
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.workspace.changed.connect(self._follow_work)
        self.hide()
        self._follow_work()

    def refresh(self) -> None:
        """Only another doubt changes it."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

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
        dataset, table = self.workspace.document.dataset, self._work.table
        if table and (aliases := table.options.aliases):
            self._names = [numbered_column(dataset, n, aliases[n - 1]) for n in map(int, doubt.others)]
        self._rivals = Names([*self._names, *(dataset.origin.columns if dataset.origin else ())])
        if doubt.others:
            caption = _("Wrong label? Predict")
            kind = _("This label as a number") if doubt.regression else _("The same, as classes")
        elif doubt.regression:
            caption, kind = _("The label's numbers are read as classes."), _("Read it as a number")
        else:
            caption, kind = _("The label is read as a number, but has few values."), _("Read it as classes")
        self.caption.setText(caption)
        self.other_kind.setText(kind)
        for index, other in enumerate(self.others):
            other.setVisible(index < len(self._names))
        for other, name in zip(self.others, self._names, strict=False):
            other.setAccessibleName(_("Predict {name} instead", name=quoted(name)))
            other.setToolTip(plain_tip(other.accessibleName()))
        self.other_kind.setVisible(doubt.regression is not None)
        self._fit()

    def _fit(self) -> None:
        """One row while the names stay readable, and otherwise two."""
        for direction in (QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom):
            self._row.setDirection(direction)
            for ems in range(_MOST_EMS, _LEAST_EMS - 1, -1):
                self._shorten_names(ems)
                if self._row.sizeHint().width() <= self.width():
                    return

    def _shorten_names(self, ems: int) -> None:
        theme = replace(self.workspace.state.theme, names=self._rivals)
        for other, name in zip(self.others, self._names, strict=False):
            other.setText(button_text(fitted(theme, name, theme.px(ems))))
        for box in (self._columns, self._rest, self._row):
            box.invalidate()

    def _choose(self, index: int) -> None:
        if self._doubt:
            self._opener.relabel(self._doubt.others[index])

    def _change_kind(self) -> None:
        if self._doubt:
            self._opener.relabel(self._doubt.label, self._doubt.regression)

    def _keep(self) -> None:
        self._work.doubt = None
        self._follow_work()
