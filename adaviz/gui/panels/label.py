"""The column that a table's model predicts, as a drop-down."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QStyle, QStyleOptionComboBox, QStylePainter

from adaviz.gui.actions.commands import Session
from adaviz.gui.followers import Follower
from adaviz.gui.widgets import Choice, label, plain_tip, row
from adaviz.language import _

_LEAST_EMS, _MOST_EMS = 5, 11  # of the drop-down
_ARROW_EMS = 2.8  # with the padding


class _ElidedChoice(Choice):
    def paintEvent(self, event: QPaintEvent) -> None:
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        with QStylePainter(self) as painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


class LabelChoice(Follower):
    """Hidden unless the data is from a table."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        self._keeper = session.keeper
        self._shown: object = None
        self.choice = _ElidedChoice(self._choose)
        self.choice.setAccessibleName(_("The column to predict"))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        row(label(_("Predict"), "hint"), self.choice, spacing=6, parent=self)
        self.workspace.changed.connect(self._show_or_hide)
        if not self._wanted:
            self.hide()

    def refresh(self) -> None:
        dataset, theme = self.workspace.document.dataset, self.workspace.state.theme
        name = dataset.target_name
        if dataset.origin and self._shown != (dataset.origin, name):
            self._shown = dataset.origin, name
            self.choice.offer(
                [(each, each, "") for each in dict.fromkeys([*dataset.origin.columns, name])], name
            )
            self.choice.setToolTip(
                plain_tip(_("The model predicts {name}. Choose another column here.", name=name))
            )
            wanted = theme.metrics().horizontalAdvance(name) + theme.px(_ARROW_EMS)
            self.choice.setFixedWidth(round(min(max(wanted, theme.px(_LEAST_EMS)), theme.px(_MOST_EMS))))

    @property
    def _wanted(self) -> bool:
        return self.workspace.document.dataset.origin is not None and self.workspace.aside is None

    def _show_or_hide(self) -> None:
        if self._wanted == self.isHidden():
            self.setVisible(self._wanted)

    def _choose(self, name: str) -> None:
        """The drop-down goes on showing the data's own label until the new one has been read."""
        position, dataset = self.choice.currentIndex(), self.workspace.document.dataset
        self.choice.setCurrentIndex(self.choice.findData(dataset.target_name))
        if name != dataset.target_name:
            self._keeper.opener.relabel(position)
