"""The buttons that move through time."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from adaviz.explain.account import PHASE_NAMES
from adaviz.explain.numbers import short
from adaviz.gui.actions.commands import Session
from adaviz.gui.followers import Follower
from adaviz.gui.panels.form import Form, Stops
from adaviz.gui.preferences import SPEEDS
from adaviz.gui.style import icon
from adaviz.gui.widgets import action_button, button, column, row
from adaviz.language import _


class Transport(Follower):
    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        actions, theme = session.actions, session.workspace.state.theme
        self._player = session.player
        first, back, forward, last, previous = (
            action_button(actions[key]) for key in ("first", "back", "forward", "last", "previous-phase")
        )
        # These two change their words, which a menu's action must not.
        self.play = QPushButton()  # which, unlike a tool button, centres its icon and text
        self.play.setObjectName("play")
        self.play.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.play.clicked.connect(actions["play"].trigger)
        self.next_phase = button(clicked=actions["next-phase"].trigger)
        self._icons = {
            playing: icon(name, theme.panel, theme) for playing, name in enumerate(("play", "pause"))
        }
        self._playing: bool | None = None
        for wide, key in ((self.play, "play"), (self.next_phase, "next-phase")):
            wide.setToolTip(actions[key].toolTip())
            wide.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.speed = Stops(
            theme, SPEEDS, lambda v: f"{short(v)}/s", lambda v, _gesture: self.workspace.prefer(speed=v)
        )
        form = Form(theme)
        form.add("speed", _("Speed"), _("Steps a second while playing"), self.speed)
        rounds = row(first, back, self.play, forward, last, spacing=3)
        phases = row(previous, self.next_phase, spacing=3)
        rounds.setStretchFactor(self.play, 1)
        phases.setStretchFactor(self.next_phase, 1)
        column(None, rounds, phases, form, parent=self)

    def refresh(self) -> None:
        scene, playing = self.workspace.scene, self._player.playing
        if playing is not self._playing:
            self._playing = playing
            self.play.setText(_("Pause") if playing else _("Play"))
            self.play.setIcon(self._icons[playing])
        self.play.setEnabled(scene.last_round > 0)
        self.next_phase.setEnabled(not self._player.at_end)
        following = _(PHASE_NAMES[scene.cursor.by_phases(1).phase])
        self.next_phase.setText(
            _("Next phase") if self._player.at_end else _("Next: {phase}", phase=following)
        )
        self.speed.show_value(self.workspace.state.preferences.speed)
