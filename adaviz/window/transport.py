"""The buttons that move through time: restart, back, Play and next, and on request the pace and whole rounds."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QPushButton, QSizePolicy

from adaviz.explain.numbers import short
from adaviz.explain.phases import phase_name
from adaviz.language import _
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.form import ListSlider
from adaviz.workspace.controls.style import icon
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import (
    Choice,
    action_button,
    button,
    column,
    plain_tip,
    row,
    words_width,
)
from adaviz.workspace.preferences import SPEEDS

_PADDING = 10  # pixels


class Transport(WorkspaceView):
    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        actions, theme = session.actions, session.workspace.state.theme
        # These two change their words, which a menu's action must not.
        self.play = QPushButton()  # which, unlike a tool button, centres its icon and text
        self.play.setObjectName("play")
        self.play.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.play.clicked.connect(actions["play"].trigger)
        self.next_phase = button(clicked=actions["next-phase"].trigger)
        self.restart = action_button(actions["first"])
        self.back = button(_("‹ Back"), actions["previous-phase"].trigger)
        main = row(self.restart, self.back, self.play, self.next_phase, parent=self)
        self.back.setToolTip(actions["previous-phase"].toolTip())
        self.play.setToolTip(actions["play"].toolTip())
        self.next_phase.setToolTip(actions["next-phase"].toolTip())
        for each in (self.restart, self.back, self.play, self.next_phase):
            each.setFixedHeight(theme.px(2.8))
        self.restart.setFixedWidth(theme.px(2.6))
        self.back.setFixedWidth(words_width(theme, self.back.text()) + theme.px(1.6))
        for wide, share in ((self.play, 2), (self.next_phase, 3)):
            wide.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            main.setStretchFactor(wide, share)

    def refresh(self) -> None:
        display, playing = self.workspace.display, self.workspace.state.playing
        if self.is_new(playing, type(display.run.algorithm)):
            self.play.setText(_("Pause") if playing else _("Play"))
            self.play.setIcon(icon("pause" if playing else "play", display.theme.panel, display.theme))
            texts = [_("Next: {phase}", phase=phase_name(display.run, phase)) for phase in display.phases]
            self.next_phase.setMinimumWidth(words_width(display.theme, *texts) + _PADDING)
        activity = self.workspace.mode.guide
        held_back = activity and activity.guarded and display.cursor >= activity.staging.project.cursor
        self.play.setEnabled(display.last_round > 0 and not held_back)
        self.back.setEnabled(display.cursor.t > 0)
        self.next_phase.setEnabled(not self.workspace.at_end)
        following = phase_name(display.run, display.cursor.by_phases(1, display.phases).phase)
        self.next_phase.setText(
            _("Next phase") if self.workspace.at_end else _("Next: {phase}", phase=following)
        )


class Pacing(WorkspaceView):
    """How Play moves, and steps of a whole round. It goes under the timeline, wherever that is."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.workspace)
        theme = session.workspace.state.theme
        self.pace = Choice(lambda pace: self.workspace.prefer(pace=pace))
        self.pace.setAccessibleName(_("Pace"))
        self._paces = [
            ("story", _("Slow, then fast"), ""),
            ("rounds", _("Round by round"), ""),
            ("phases", _("Phase by phase"), ""),
        ]
        self.speed = ListSlider(theme, SPEEDS, lambda v: f"{short(v)}/s", self._set_speed)
        self.speed.slider.setAccessibleName(_("Speed"))
        self.speed.setToolTip(plain_tip(_("Steps a second, when playing round by round or phase by phase")))
        steps = [action_button(session.actions[key]) for key in ("back", "forward", "last")]
        for step in steps[:2]:
            step.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        for part in (self.pace, self.speed, *steps):
            part.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        pacing, stepping = row(self.pace, self.speed, spacing=8), row(*steps)
        for half in (self.pace, self.speed):
            pacing.setStretchFactor(half, 1)
        self._halves = column(stepping, pacing, parent=self)

    def _set_speed(self, speed: float, _gesture: object) -> None:
        """Choosing a speed means wanting a constant one."""
        pace = self.workspace.state.preferences.pace
        self.workspace.prefer(speed=speed, pace="rounds" if pace == "story" else pace)

    def set_narrow(self, narrow: bool) -> None:
        """Two rows, or else one."""
        ways = QBoxLayout.Direction
        self._halves.setDirection(ways.TopToBottom if narrow else ways.LeftToRight)
        self._halves.setSpacing(4 if narrow else 16)

    def refresh(self) -> None:
        preferences = self.workspace.state.preferences
        self.pace.offer(self._paces, preferences.pace)
        self.speed.show_value(preferences.speed)
