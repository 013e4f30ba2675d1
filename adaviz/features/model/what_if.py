"""Questions from the room: the few controls that Present offers, and what they have changed, in words."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from adaviz.core.document import SLIDERS, Document
from adaviz.core.presets import why_no_slider
from adaviz.core.settings import SETTINGS, adapted, applies
from adaviz.drawing.primitives import LEFT
from adaviz.explain.names import algorithm_name, learner_name
from adaviz.explain.numbers import short
from adaviz.features.model.choices import algorithm_options, choose_algorithm, choose_learner, learner_options
from adaviz.features.presets.sliders import recipe_slider, value_text
from adaviz.language import _
from adaviz.workspace.controls.form import ListSlider
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import Choice, button, column, label, row
from adaviz.workspace.editing import change_settings
from adaviz.workspace.workspace import Workspace

_RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0)
_OF_DATA = ("noise", "flipped")
# The arrows belong to the clicker, so these keys stand in for them.
_FORWARD: dict[int, bool] = {Qt.Key.Key_Plus: True, Qt.Key.Key_Equal: True, Qt.Key.Key_Minus: False}


def differences(prepared: Document, shown: Document) -> list[str]:
    """Each thing that the bar can change, and has: "Learning rate 1 → 0.3"."""
    before, after = _readings(prepared), _readings(shown)
    return [
        f"{name} {before[name, key]} → {value}".strip()
        for (name, key), value in after.items()
        if before.get((name, key), value) != value
    ]


def _readings(document: Document) -> dict[tuple[str, str], str]:
    """By label and key. An algorithm and a learner need no label."""
    settings = document.settings
    readings = {
        ("", "algorithm"): algorithm_name(settings.algorithm, document.dataset),
        ("", "learner"): learner_name(settings),
    }
    if applies(settings, "learning_rate"):
        readings[_(SETTINGS["learning_rate"].label), "learning_rate"] = short(settings.learning_rate)
    for key in _OF_DATA:
        readings[_(SLIDERS[key].label), key] = value_text(SLIDERS[key], getattr(document.recipe, key))
    return readings


class WhatIfBar(WorkspaceView):
    def __init__(self, workspace: Workspace, put_back: Callable[[], object]) -> None:
        super().__init__(workspace)
        theme = workspace.state.theme
        self.algorithm = Choice(partial(choose_algorithm, workspace))
        self.learner = Choice(partial(choose_learner, workspace))
        self.rate = ListSlider(theme, _RATES, short, self._set_rate)
        self.sliders = {key: recipe_slider(workspace, SLIDERS[key]) for key in _OF_DATA}
        self.put_back = button(_("Put the scene back") + " (R)", put_back)
        self.put_back.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._controls: dict[str, QWidget] = {
            "algorithm": self.algorithm,
            "learner": self.learner,
            "learning_rate": self.rate,
            **self.sliders,
        }
        self._cells, cells = {key: QWidget() for key in self._controls}, row(spacing=theme.px(0.8))
        for key, control in self._controls.items():
            title, focused = _((SETTINGS.get(key) or SLIDERS[key]).label), control.focusProxy() or control
            focused.setAccessibleName(title)
            focused.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            focused.installEventFilter(self)
            heading = row(label(title, "hint"), None, spacing=theme.px(0.4))
            if isinstance(control, ListSlider):  # after the slider, its value would seem to be the next one's
                control.reading.setAlignment(LEFT)
                heading.insertWidget(1, control.reading)
            column(heading, control, spacing=0, parent=self._cells[key])
            cells.addWidget(self._cells[key], 1)
        self._keys = label(_("Tab chooses a setting, + and − change it, and Q hides them."), "hint")
        card = QWidget()
        card.setObjectName("card")
        inside = column(cells, row(self._keys, None, self.put_back), parent=card)
        inside.setContentsMargins(*[theme.px(0.6), theme.px(0.3)] * 2)
        column(card, parent=self)
        self.hide()

    def refresh(self) -> None:
        document = self.workspace.document
        self.put_back.setVisible(self.workspace.mode.presented_scene is not None)
        self.algorithm.offer(*algorithm_options(document))
        self.learner.offer(*learner_options(document.settings))
        self.rate.show_value(document.settings.learning_rate)
        self._cells["learning_rate"].setVisible(applies(document.settings, "learning_rate"))
        for key, slider in self.sliders.items():
            slider.show_value(getattr(document.recipe, key))
            self._cells[key].setVisible(not why_no_slider(document, key))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.rate.isVisibleTo(self):
            self.rate.setFocus()
        else:
            self.learner.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if (layout := self.parentWidget()) and not event.spontaneous():
            layout.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round the controls, and stays among them."""
        shown = [control for control in self._controls.values() if control.isVisible()]
        place = next((n for n, control in enumerate(shown) if control.hasFocus()), 0)
        shown[(place + (1 if forward else -1)) % len(shown)].setFocus()
        return True

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        """A control takes + and − from the zoom, as its arrows, and leaves every other shortcut to Present."""
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.key() in _FORWARD)
            return True
        if event.type() == QEvent.Type.KeyPress and event.key() in _FORWARD:
            up = _FORWARD[event.key()] != isinstance(control, Choice)  # a list runs downwards
            arrow = Qt.Key.Key_Up if up else Qt.Key.Key_Down
            control.event(QKeyEvent(event.type(), arrow, Qt.KeyboardModifier.NoModifier))
            return True
        return False

    def _set_rate(self, rate: float, gesture: object) -> None:
        settings = adapted(self.workspace.document.settings, {"learning_rate": rate})
        change_settings(self.workspace, settings, gesture)
