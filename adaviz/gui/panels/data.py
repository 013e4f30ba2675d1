"""The sliders that vary the data."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from adaviz.core import edits
from adaviz.core.presets import FRESH_POINTS, preset_of
from adaviz.core.view import View
from adaviz.explain.numbers import percent
from adaviz.gui.followers import Follower
from adaviz.gui.panels.form import Form, Stops
from adaviz.gui.widgets import column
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
        column(form, parent=self)
        self._shown: object = None

    def refresh(self) -> None:
        document = self.workspace.document
        dataset, recipe = document.dataset, document.recipe
        splittable = not dataset.by_hand.all()
        if self._shown == (shown := (recipe, splittable)):
            return
        self._shown = shown
        for field, slider in self.sliders.items():
            slider.show_value(getattr(recipe, field))
        preset = preset_of(recipe)
        made = bool(preset and preset.generated)
        rows = {
            "count": made,
            "noise": made,
            "flipped": made and not dataset.is_regression,
            "held_out": splittable,
        }
        self.form.show_rows(rows)

    def _add(self, field: str, title: str, meaning: str, values: Sequence[float], text: Any) -> None:
        def vary(value: Any, gesture: object) -> None:
            document = self.workspace.document
            changed = edits.with_recipe(document, replace(document.recipe, **{field: value}))
            view = self.workspace.state.view
            fitted = view == View.fitting(document, view.axes)  # a view that the user chose stays
            self.workspace.edit(changed, gesture, view=View.fitting(changed, view.axes) if fitted else view)

        self.sliders[field] = Stops(self.workspace.state.theme, values, text, vary)
        self.form.add(field, title, meaning, self.sliders[field])
