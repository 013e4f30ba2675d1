"""The sliders that make the data again from another recipe, and a given test set."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from adaviz.core import edits
from adaviz.core.document import SLIDERS, Document, Recipe, Slider
from adaviz.core.options import WholeNumber
from adaviz.core.presets import FRESH_POINTS, why_no_slider
from adaviz.core.view import View
from adaviz.drawing.display import NO_ROWS
from adaviz.explain.numbers import percent
from adaviz.language import _, ngettext
from adaviz.workspace.controls.form import Form, ListSlider
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import button, column, label, row
from adaviz.workspace.state import Changes
from adaviz.workspace.workspace import Workspace


def vary(workspace: Workspace, start: Document, recipe: Recipe, gesture: object = None) -> None:
    """Make the data again. `start` is the document before the drag, so that no value on the way loses an edit."""
    shown, changed, view = workspace.document, edits.with_recipe(start, recipe), workspace.state.view
    changes: Changes = {}
    if view == View.fitting(shown, view.axes)._replace(scores=view.scores):  # a user's own view stays
        changes["view"] = View.fitting(changed, view.axes)._replace(scores=view.scores)
    if not np.array_equal(shown.dataset.by_hand, changed.dataset.by_hand):  # the rows are in another order
        changes["selection"] = NO_ROWS
    if recipe.flipped != shown.recipe.flipped:
        changes["layers"] = replace(workspace.state.layers, flipped=True)
    if forgotten := edits.forgotten_edits(start, recipe):
        text = ngettext(
            "{count} point that you deleted or changed will be generated again if Points goes back up.",
            "{count} points that you deleted or changed will be generated again if Points goes back up.",
            forgotten,
        )
        changes["notice"] = workspace.undo_notice(text)
    workspace.edit(changed, gesture, **changes)


def recipe_slider(workspace: Workspace, slider: Slider) -> ListSlider:
    def chosen(value: Any, gesture: object) -> None:
        start = workspace.document
        if gesture is not None and (past := workspace.history.past) and past[-1].gesture is gesture:
            start = past[-1].document
        vary(workspace, start, replace(start.recipe, **{slider.name: value}), gesture)

    return ListSlider(workspace.state.theme, slider.stops, partial(value_text, slider), chosen)


class DataPanel(WorkspaceView):
    """A slider for each of SLIDERS that can vary this data."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.form = form = Form(workspace.state.theme)
        self.sliders: dict[str, ListSlider] = {}
        for slider in SLIDERS.values():
            self._add(slider)
        self.test_size = label()
        self.remove_test = button("×", self._remove_test, "flat")
        self.remove_test.setToolTip(_("Remove the test set"))
        self.remove_test.setAccessibleName(self.remove_test.toolTip())
        self.remove_test.setStyleSheet("min-height: 0; padding: 0 4px")  # no higher than a slider's row
        test = QWidget()
        row(self.test_size, None, self.remove_test, spacing=0, parent=test)
        meaning = _("These points came with the data. They are never trained on, and no slider changes them.")
        form.add("test", _("Test set"), meaning, test)
        column(form, parent=self)

    def refresh(self) -> None:
        document = self.workspace.document
        dataset, recipe = document.dataset, document.recipe
        given = int(dataset.held_out.sum()) if dataset.test_given else 0
        rows = {slider: not why_no_slider(document, slider) for slider in SLIDERS}
        if not self.is_new(recipe, tuple(rows.values()), given):
            return
        for field, slider in self.sliders.items():
            slider.show_value(getattr(recipe, field))
        self.form.show_rows(rows | {"test": given > 0})
        self.test_size.setText(ngettext("{count} given point", "{count} given points", given))

    def _add(self, slider: Slider) -> None:
        control = self.sliders[slider.name] = recipe_slider(self.workspace, slider)
        tip = _(slider.tip, count=FRESH_POINTS)  # the tip of Held out gives this number
        self.form.add(slider.name, _(slider.label), tip, control)

    def _remove_test(self) -> None:
        workspace = self.workspace
        count = int(workspace.document.dataset.held_out.sum())
        text = ngettext(
            "Removed the test set of {count} point.", "Removed the test set of {count} points.", count
        )
        workspace.edit(edits.without_test(workspace.document), notice=workspace.undo_notice(text))


def value_text(slider: Slider, value: float) -> str:
    if slider.is_share:
        return percent(value)
    if isinstance(slider.kind, WholeNumber):
        return f"{value:,}"
    return f"{value:.2f}"
