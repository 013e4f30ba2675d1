"""The model panel: a control for each of SETTINGS, which appears only where that setting applies."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from adaviz.core.options import OneOf, OnOrOff, RealNumber, WholeNumber
from adaviz.core.settings import SETTINGS, Setting, Settings, adapted, applies
from adaviz.features.model.choices import algorithm_options, choose_algorithm, choose_learner, learner_options
from adaviz.features.presets.sliders import vary
from adaviz.language import _
from adaviz.workspace.controls.form import Form
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import Choice, NumberField, button, column
from adaviz.workspace.editing import change_settings
from adaviz.workspace.workspace import Workspace

# These have two wide menus at the top, whose entries depend on the data and on each other.
_IN_MENUS = ("algorithm", "learner", "depth")
_ROWS = [setting for setting in SETTINGS.values() if setting.name not in _IN_MENUS]


class ModelPanel(WorkspaceView):
    unfolded = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.form = Form(workspace.state.theme)
        self.choices: dict[str, Choice] = {}
        self.numbers: dict[str, NumberField] = {}
        self.switches: dict[str, QCheckBox] = {}
        self._add_menu(SETTINGS["algorithm"], Choice(partial(choose_algorithm, workspace)))
        self._add_menu(SETTINGS["learner"], Choice(partial(choose_learner, workspace)))
        for setting in _ROWS:
            if not setting.advanced:
                self._add_row(setting)
        self.advanced = button(clicked=self._fold, role="flat")
        self.form.add("advanced", "", _("Settings that textbooks vary"), self.advanced)
        for setting in _ROWS:
            if setting.advanced:
                self._add_row(setting)
        column(self.form, parent=self)

    def refresh(self) -> None:
        document, unfolded = self.workspace.document, self.workspace.state.preferences.advanced
        settings, dataset = document.settings, document.dataset
        if not self.is_new(settings, dataset.classes, unfolded):
            return
        self.choices["algorithm"].offer(*algorithm_options(document))
        self.choices["learner"].offer(*learner_options(settings))
        visible = {}
        for setting in _ROWS:
            self._show_value(setting, settings)
            visible[setting.name] = applies(settings, setting.name) and (unfolded or not setting.advanced)
        self.form.show_rows(visible)
        self.advanced.setText(_fold_title(settings, unfolded))

    def _add_menu(self, setting: Setting, menu: Choice) -> None:
        self.choices[setting.name] = menu
        menu.setAccessibleName(_(setting.label))
        self.form.add(setting.name, "", _(setting.tip), menu)

    def _add_row(self, setting: Setting) -> None:
        name, label = setting.name, _(setting.label)
        control: QWidget
        match setting.kind:
            case OnOrOff():
                control = self.switches[name] = QCheckBox(label)
                control.clicked.connect(lambda checked: self._set(name, checked))
                label = ""  # a check box carries its own
            case OneOf():
                control = self.choices[name] = Choice(partial(self._set, name))
            case WholeNumber(step=step) | RealNumber(step=step):
                control = self.numbers[name] = NumberField(self.workspace, partial(self._type, setting), step)
                if setting.can_be_empty:
                    control.setPlaceholderText(_("none"))
        self.form.add(name, label, _(setting.tip), control)

    def _show_value(self, setting: Setting, settings: Settings) -> None:
        value: Any = getattr(settings, setting.name)
        if value is None and setting.usual:
            value = setting.usual(settings)
        match setting.kind:
            case OnOrOff():
                self.switches[setting.name].setChecked(value)
            case OneOf(labels):
                entries = [(key, _(label), "") for key, label in labels.items()]
                self.choices[setting.name].offer(entries, value)
            case WholeNumber() | RealNumber():
                self.numbers[setting.name].show_value(value)

    def _fold(self) -> None:
        self.workspace.prefer(advanced=not self.workspace.state.preferences.advanced)
        self.unfolded.emit()

    def _type(self, setting: Setting, value: float | None) -> None:
        if value is not None:
            self._set(setting.name, int(value) if value.is_integer() else value)
        elif setting.can_be_empty:
            self._set(setting.name, None)

    def _set(self, name: str, value: Any) -> None:
        if name != "seed":
            change_settings(self.workspace, adapted(self.workspace.document.settings, {name: value}))
            return
        document = self.workspace.document  # the seed also makes generated data again
        document = replace(document, settings=replace(document.settings, seed=value))
        vary(self.workspace, document, replace(document.recipe, seed=value))


def _fold_title(settings: Settings, unfolded: bool) -> str:
    """While the advanced settings are hidden, it says whether any but the seed is in use."""
    if unfolded:
        return "▾ " + _("Advanced")
    if any(row.advanced and row.name != "seed" and settings.is_set(row.name) for row in _ROWS):
        return "▸ " + _("Advanced (in use)")
    return "▸ " + _("Advanced")
