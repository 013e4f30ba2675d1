"""The row above the canvas for a table: the column that it predicts, and which of its features are in play."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QSizePolicy, QToolButton

from adaviz.core import edits
from adaviz.core.view import Axes, ViewKind
from adaviz.explain.names import class_name, feature_name, numbered_column
from adaviz.features.importing.opening import Opener
from adaviz.features.projects.unsaved import UnsavedWork
from adaviz.files.tables.errors import quoted
from adaviz.language import _
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import NameChoice, button, label, plain_tip, row
from adaviz.workspace.editing import (
    can_show_effects,
    choose_axes,
    choose_shown_class,
    show_view,
    why_no_effects,
)

_LEAST_EMS, _MOST_EMS = 5, 11  # of the drop-down
_ARROW_EMS = 2.8  # with the padding

_OPEN = "\n"  # no column has this name
_LEAST_CHOICE = 9  # ems


class LabelChoice(WorkspaceView):
    """Hidden unless the data is from a table."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        self._opener, self._unsaved_work = session.service(Opener), session.service(UnsavedWork)
        self.choice = NameChoice(session.workspace, self._choose)
        self.choice.setAccessibleName(_("The column to predict"))
        self.choice.setMaxVisibleItems(20)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        row(label(_("Predict"), "hint"), self.choice, spacing=6, parent=self)
        self.workspace.changed.connect(self._show_or_hide)
        if not self._wanted:
            self.hide()

    def refresh(self) -> None:
        dataset, theme = self.workspace.document.dataset, self.workspace.state.theme
        origin, name = dataset.origin, dataset.target_name
        if origin is None:
            return
        table = self._unsaved_work.work_of(self.workspace.document).table
        columns = (table and table.options.aliases) or origin.columns  # aliases count empty columns too
        if not self.is_new(columns, origin.header, name, dataset.features, table is None):
            return
        # Made-up names would call every label y, and hide a wrong guess.
        texts = {
            column: column if origin.header else numbered_column(dataset, number, column)
            for number, column in enumerate(columns, 1)
            if column
        }
        text = texts.setdefault(name, name)
        if table is None:  # a project holds the points, and not the table that they came from
            texts = {name: text, _OPEN: _("Open the table to predict another column…")}
        self.choice.offer([(column, shown, "") for column, shown in texts.items()], name)
        self.choice.setToolTip(
            plain_tip(_("The model predicts {name}. Choose another column here.", name=quoted(text)))
        )
        wanted = theme.metrics().horizontalAdvance(text) + theme.px(_ARROW_EMS)
        self.choice.setFixedWidth(round(min(max(wanted, theme.px(_LEAST_EMS)), theme.px(_MOST_EMS))))

    @property
    def _wanted(self) -> bool:
        return self.workspace.document.dataset.origin is not None and self.workspace.mode.takes_tables

    def _show_or_hide(self) -> None:
        if self._wanted == self.isHidden():
            self.setVisible(self._wanted)

    def _choose(self, name: str) -> None:
        """The drop-down goes on showing the data's own label until the new one has been read."""
        dataset = self.workspace.document.dataset
        self.choice.setCurrentIndex(self.choice.findData(dataset.target_name))
        if name == _OPEN:
            self._opener.ask()
        elif name != dataset.target_name:
            self._opener.relabel(name)


class FeatureBar(WorkspaceView):
    def __init__(self, session: Session) -> None:
        super().__init__(workspace := session.workspace)
        self.label = LabelChoice(session)
        self.effects = button(_("Effects"), partial(show_view, workspace, "effects"))
        self.scores = button(_("Scores"), partial(show_view, workspace, "scores"))
        self.two = button(clicked=partial(show_view, workspace, "plane"))
        self._kinds: dict[ViewKind, QToolButton] = {
            "effects": self.effects,
            "scores": self.scores,
            "plane": self.two,
        }
        self.count = label(role="hint")
        self.shown_class = NameChoice(session.workspace, partial(choose_shown_class, workspace))
        self.shown_class.setAccessibleName(_("The class whose score is shown"))
        self._class_caption = label(_("Score of"), "hint")
        self.scores.setToolTip(plain_tip(_("Train on every feature, and show each point's score")))
        self.two.setToolTip(
            plain_tip(_("Train on only the features on the axes, and show the whole boundary"))
        )
        self.axes = [NameChoice(workspace, partial(self._choose_axis, axis)) for axis in (0, 1)]
        self._captions = [label(_("Across"), "hint"), label(_("Up"), "hint")]
        self.slice = QCheckBox(_("Train on all features"))
        self.slice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slice.clicked.connect(self._train_on_all)
        for each in self._kinds.values():
            each.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        gap, (across, up) = workspace.state.theme.px(1), zip(self._captions, self.axes, strict=True)
        self._choosing = row(gap // 2, self.label, gap, *self._kinds.values(), gap, None)
        of_class = self._class_caption, self.shown_class
        self._plane = row(gap // 2, *of_class, *across, *up, 6, self.count, self.slice, None)
        self._halves = row(self._choosing, self._plane, parent=self)
        for caption, choice in (across, up):
            choice.setAccessibleName(caption.text())
        for choice in (*self.axes, self.shown_class):
            choice.setMaximumWidth(15 * gap)
            choice.setMinimumWidth(_LEAST_CHOICE * gap)
            self._plane.setStretchFactor(choice, 100)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def refresh(self) -> None:
        document, view, display = self.workspace.document, self.workspace.state.view, self.workspace.display
        dataset, axes, kind = document.dataset, view.axes, display.view_kind
        for name, each in self._kinds.items():
            each.setChecked(name == kind)
        refusal = why_no_effects(display)
        data = dataset.features, dataset.classes, document.columns
        if not self.is_new(axes, kind, refusal, display.shown_class, data):
            return
        count = len(dataset.features)
        many = count > len(axes.features) or view.scores
        for each in self._kinds.values():
            each.setVisible(many)
        self.effects.setEnabled(can_show_effects(display))
        about = _("Train on every feature, and show what each adds to the score")
        self.effects.setToolTip(plain_tip(refusal or about))
        self.two.setText(_("One feature") if axes.up is None else _("Two features"))
        self._show_axes(many and not view.scores)
        self._show_classes(kind == "effects" and len(dataset.classes) > 2)

        used = len(document.training_features)
        self.count.setText(_("{used:,} of {count:,} features", used=used, count=count))
        self.count.setVisible(view.scores and used < count)
        self.slice.setVisible(many and (not view.scores or used < count))
        self.slice.setChecked(document.columns is None)
        self.slice.setToolTip("")
        if not view.scores:
            self.slice.setToolTip(plain_tip(_("The picture is then a slice through the other features")))
        self._wrap()

    def _show_axes(self, shown: bool) -> None:
        dataset, axes = self.workspace.document.dataset, self.workspace.state.view.axes
        for caption, choice, feature in zip(self._captions, self.axes, axes, strict=True):
            for part in (caption, choice):
                part.setVisible(shown and feature is not None)
            if shown:
                features = range(len(dataset.features))
                choice.offer([(each, feature_name(dataset, each), "") for each in features], feature)

    def _show_classes(self, shown: bool) -> None:
        for part in (self._class_caption, self.shown_class):
            part.setVisible(shown)
        if shown:
            display = self.workspace.display
            classes = range(len(display.dataset.classes))
            options = [(each, class_name(display.dataset, each), "") for each in classes]
            self.shown_class.offer(options, display.shown_class)

    def _wrap(self) -> None:
        """The axes take a row of their own where one row would cut them."""
        needed = self._choosing.sizeHint().width() + self._plane.minimumSize().width()
        has_second_half = not (self.slice.isHidden() and self.shown_class.isHidden())
        two_rows, ways = needed > self.width() and has_second_half, QBoxLayout.Direction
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
