"""Moving through time: single steps, and playing."""

from PySide6.QtCore import QObject, QTimer

from adaviz.core.frame import Cursor
from adaviz.explain.remarks import first_clean_round
from adaviz.gui.workspace import Offer, Workspace
from adaviz.language import _

STEP_SECONDS = 0.5
_FASTEST_EASED = 6  # steps a second; quicker easing would only be a blur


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
        speed, cursor = workspace.state.preferences.speed, workspace.scene.cursor
        self._timer.setInterval(round(1000 / speed))
        target = cursor.by_phases(1) if workspace.state.preferences.pace == "phases" else cursor.next_round()
        workspace.seek(target, min(0.85 / speed, 2 * STEP_SECONDS) if speed <= _FASTEST_EASED else 0.0)
        if self.at_end:
            if not workspace.trainer.busy:
                self.pause()
        elif target == Cursor(first_clean_round(workspace.scene.run) or 0):
            self._timer.stop()
            text = _("Paused: training error has reached zero. Boosting can go on, and margins tend to grow.")
            workspace.say(text, Offer(_("Play on"), self.toggle))
