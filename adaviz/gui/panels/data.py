"""The sliders that vary the data, and which features are on the axes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox

from adaviz.core import edits
from adaviz.core.presets import FRESH_POINTS, preset_of
from adaviz.core.view import Axes, View
from adaviz.explain.names import feature_name
from adaviz.explain.numbers import percent
from adaviz.gui.editing import choose_axes
from adaviz.gui.followers import Follower
from adaviz.gui.panels.form import Form, Stops
from adaviz.gui.widgets import Choice, column
from adaviz.gui.workspace import Workspace
from adaviz.language import _

_COUNTS = (10, 15, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000)


class DataPanel(Follower):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.form = form = Form(workspace.state.theme)
        self.sliders: dict[str, Stops] = {}
        shares = [n / 100 for n in range(51)]
        self._add("count", _("Points"), _("How many points to generate"), _COUNTS, "{:,}".format)
        self._add("noise", _("Noise"), _("How far the points scatter"), shares, "{:.2f}".format)
        self._add(
            "flipped", _("Flipped"), _("The share of labels flipped to the wrong class"), shares, percent
        )
        meaning = _(
            "The share kept out of training, to test on. At 0%, generated data is tested on {count:,} new points"
            " from the same source instead.",
            count=FRESH_POINTS,
        )
        self._add("held_out", _("Held out"), meaning, shares[::5], percent)
        self.axes = [Choice(partial(self._choose_axis, axis)) for axis in (0, 1)]
        form.add("across", _("Across"), _("The feature on the horizontal axis"), self.axes[0])
        form.add("up", _("Up"), _("The feature on the vertical axis"), self.axes[1])
        self.all_features = QCheckBox(_("Train on all features"))
        self.all_features.clicked.connect(self._train_on_all)
        form.add("all", "", _("Otherwise only the features on the axes are used"), self.all_features)
        column(form, parent=self)
        self._shown: object = None

    def refresh(self) -> None:
        document, axes = self.workspace.document, self.workspace.state.view.axes
        dataset, recipe = document.dataset, document.recipe
        splittable = not dataset.by_hand.all()
        if self._shown == (shown := (recipe, axes, dataset.features, document.columns, splittable)):
            return
        self._shown = shown
        for field, slider in self.sliders.items():
            slider.show_value(getattr(recipe, field))
        preset = preset_of(recipe)
        made, many = bool(preset and preset.generated), len(dataset.features) > len(axes.features)
        rows = {
            "count": made,
            "noise": made,
            "flipped": made and not dataset.is_regression,
            "held_out": splittable,
        }
        self.form.show_rows({**rows, "across": many, "up": many and axes.up is not None, "all": many})
        options = [(feature, feature_name(dataset, feature), "") for feature in range(len(dataset.features))]
        for choice, feature in zip(self.axes, axes, strict=True):
            choice.offer(options, feature)
        self.all_features.setChecked(document.columns is None)

    def _add(self, field: str, title: str, meaning: str, values: Sequence[float], text: Any) -> None:
        def vary(value: Any, gesture: object) -> None:
            document = self.workspace.document
            changed = edits.with_recipe(document, replace(document.recipe, **{field: value}))
            view = self.workspace.state.view
            fitted = view == View.fitting(document, view.axes)  # a view that the user chose stays
            self.workspace.edit(changed, gesture, view=View.fitting(changed, view.axes) if fitted else view)

        self.sliders[field] = Stops(self.workspace.state.theme, values, text, vary)
        self.form.add(field, title, meaning, self.sliders[field])

    def _choose_axis(self, axis: int, feature: int) -> None:
        """Choosing the other axis's feature swaps the two."""
        features = list(self.workspace.state.view.axes.features)
        features = [features[axis] if other == feature else other for other in features]
        features[axis] = feature
        choose_axes(self.workspace, Axes(*features))

    def _train_on_all(self, everything: bool) -> None:
        columns = None if everything else self.workspace.state.view.axes.features
        self.workspace.edit(edits.with_columns(self.workspace.document, columns))
