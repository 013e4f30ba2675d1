"""The row above the canvas for a table: its label, and whether all its features are in play or two."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QSizePolicy

from adaviz.core import edits
from adaviz.core.view import Axes
from adaviz.explain.names import feature_name
from adaviz.gui.actions.commands import Session
from adaviz.gui.controls.views import WorkspaceView
from adaviz.gui.controls.widgets import Choice, button, label, plain_tip, row
from adaviz.gui.panels.label import LabelChoice
from adaviz.gui.workspace.editing import choose_axes, show_all_features, show_two_features
from adaviz.language import _

_LEAST_CHOICE = 9  # ems


class FeatureBar(WorkspaceView):
    def __init__(self, session: Session) -> None:
        super().__init__(workspace := session.workspace)
        self.label = LabelChoice(session)
        self.all = button(clicked=partial(show_all_features, workspace))
        self.two = button(clicked=partial(show_two_features, workspace))
        self.all.setToolTip(plain_tip(_("Train on every feature, and show each point's score")))
        self.two.setToolTip(
            plain_tip(_("Train on only the features on the axes, and show the whole boundary"))
        )
        self.axes = [Choice(partial(self._choose_axis, axis)) for axis in (0, 1)]
        self._captions = [label(_("Across"), "hint"), label(_("Up"), "hint")]
        self.slice = QCheckBox(_("Train on all features"))
        self.slice.setToolTip(plain_tip(_("The picture is then a slice through the other features")))
        self.slice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slice.clicked.connect(self._train_on_all)
        for each in (self.all, self.two):
            each.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        gap, (across, up) = workspace.state.theme.px(1), zip(self._captions, self.axes, strict=True)
        self._choosing = row(gap // 2, self.label, gap, self.all, self.two, gap, None)
        self._plane = row(gap // 2, *across, *up, 6, self.slice, None)
        self._halves = row(self._choosing, self._plane, parent=self)
        for caption, choice in (across, up):
            choice.setAccessibleName(caption.text())
            choice.setMaximumWidth(13 * gap)
            choice.setMinimumWidth(_LEAST_CHOICE * gap)
            self._plane.setStretchFactor(choice, 100)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def refresh(self) -> None:
        document, view = self.workspace.document, self.workspace.state.view
        dataset, axes = document.dataset, view.axes
        self.all.setChecked(view.scores)
        self.two.setChecked(not view.scores)
        if not self.is_new(axes, view.scores, dataset.features, document.columns):
            return
        count = len(dataset.features)
        many = count > len(axes.features) or view.scores
        used = len(document.training_features) if view.scores else count
        self.all.setText(
            _("All {count:,} features", count=count)
            if used == count
            else _("{used:,} of {count:,} features", used=used, count=count)
        )
        self.two.setText(_("One feature") if axes.up is None else _("Two features"))
        options = [(feature, feature_name(dataset, feature), "") for feature in range(count)]
        for caption, choice, feature in zip(self._captions, self.axes, axes, strict=True):
            for part in (caption, choice):
                part.setVisible(many and not view.scores and feature is not None)
            if not view.scores:
                choice.offer(options, feature)
        for each in (self.all, self.two):
            each.setVisible(many)
        self.slice.setVisible(many and not view.scores)
        self.slice.setChecked(document.columns is None)
        self._wrap()

    def _wrap(self) -> None:
        """The axes take a row of their own where one row would cut them."""
        needed = self._choosing.sizeHint().width() + self._plane.minimumSize().width()
        two_rows, ways = needed > self.width() and not self.slice.isHidden(), QBoxLayout.Direction
        self._halves.setDirection(ways.TopToBottom if two_rows else ways.LeftToRight)
        self._halves.setStretchFactor(self._plane, 0 if two_rows else 1)

    def _choose_axis(self, axis: int, feature: int) -> None:
        """Choosing the other axis's feature swaps the two."""
        features = list(self.workspace.state.view.axes.features)
        features = [features[axis] if other == feature else other for other in features]
        features[axis] = feature
        choose_axes(self.workspace, Axes(*features))

    def _train_on_all(self, everything: bool) -> None:
        columns = None if everything else self.workspace.state.view.axes.features
        self.workspace.edit(edits.with_columns(self.workspace.document, columns))
