"""Moving through time: single steps, and playing."""

from PySide6.QtCore import QObject, QTimer

from adaviz.core.frame import Cursor, Phase
from adaviz.explain.remarks import first_clean_round
from adaviz.gui.workspace.workspace import Offer, Workspace
from adaviz.language import _

STEP_SECONDS = 0.6
_SHORTEST_EASED = 0.14  # seconds; quicker easing would only be a blur
# The story: how long it stays on a phase of round 1 and on a whole round, how each round shortens that, and to what.
_PHASE_SECONDS, _ROUND_SECONDS, _SPEED_UP, _QUICKEST = 3.0, 1.4, 0.8, 0.16
_BY_PHASE = 2  # rounds: only the second shows a stump going after the heavy points
_ONE_BY_ONE = 50  # rounds; after them the story takes ever more at a step, so that any run ends soon


def story_step(cursor: Cursor) -> tuple[Cursor, float]:
    """Where the story goes next, and the seconds that it stays there."""
    if cursor < Cursor(_BY_PHASE) or cursor.phase is not Phase.COMBINE:
        target = cursor.by_phases(1)
        return target, max(_PHASE_SECONDS / target.t, 3 * _QUICKEST)
    stride = 1 if cursor.t < _ONE_BY_ONE else cursor.t // 10
    return Cursor(cursor.t + stride), max(_ROUND_SECONDS * _SPEED_UP ** (cursor.t - _BY_PHASE), _QUICKEST)


class Player(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def at_end(self) -> bool:
        scene = self._workspace.scene
        return scene.cursor == Cursor(scene.last_round)

    def go(self, cursor: Cursor, seconds: float = 0.0) -> None:
        """Any move by hand ends playing."""
        self._timer.stop()
        self._workspace.seek(cursor, seconds)

    def step_round(self, forward: bool) -> None:
        cursor = self._workspace.scene.cursor
        self.go(cursor.next_round() if forward else cursor.previous_round(), STEP_SECONDS)

    def step_phase(self, forward: bool) -> None:
        self.go(self._workspace.scene.cursor.by_phases(1 if forward else -1), STEP_SECONDS)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        elif self._workspace.scene.last_round:
            if self.at_end:
                self._workspace.seek(Cursor())
            self._timer.start()
            self._tick()

    def pause(self) -> None:
        self._timer.stop()
        self._workspace.update()

    def _tick(self) -> None:
        workspace = self._workspace
        preferences, cursor, trainer = workspace.state.preferences, workspace.scene.cursor, workspace.trainer
        if preferences.pace == "story":
            target, seconds = story_step(cursor)
        else:
            target = cursor.by_phases(1) if preferences.pace == "phases" else cursor.next_round()
            seconds = 1 / preferences.speed
        self._timer.setInterval(round(1000 * seconds))
        finished = target >= Cursor(workspace.scene.last_round) and not trainer.busy
        if finished:  # first, since any change after the step would cut its easing short
            self._timer.stop()
        workspace.seek(target, min(0.85 * seconds, 0.9) if seconds >= _SHORTEST_EASED else 0.0)
        clean = Cursor(first_clean_round(workspace.scene.run) or 0)
        if preferences.pace != "story" and target == clean and not finished:
            self._timer.stop()
            workspace.say(_("Paused: training error has reached zero."), Offer(_("Play on"), self.toggle))
