"""Play and the clicker: where each goes next and how long it stays, and the Play button's timer."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from adaviz.core.frame import Cursor, Phase
from adaviz.core.project import Scene
from adaviz.core.run import Run
from adaviz.drawing.display import Display
from adaviz.explain.findings import first_clean_round
from adaviz.language import _
from adaviz.workspace.state import Notice, Offer, State
from adaviz.workspace.workspace import Workspace

# The pace "story" starts slowly, phase by phase, and speeds up.
_PHASE_SECONDS = 3.0  # on each phase of round 1
_ROUND_SECONDS = 1.4  # on the first round that is played whole
_SPEED_UP = 0.8  # each later round takes this share of the time of the one before
_QUICKEST = 0.16  # seconds
_BY_PHASE = 2  # rounds: the second is the first to show what reweighting does
_ONE_BY_ONE = 50  # rounds; after them the story takes ever more at a step, so that any run ends soon
_STRIDES = [digit * 10**power for power in range(4) for digit in (1, 2, 5)]

_SHORTEST_EASED = 0.14  # seconds; quicker easing would only be a blur
_LONGEST_EASED = 0.9  # seconds
_EASED_SHARE = 0.85  # of a step, so that the picture rests before the next

_FEATURE_SECONDS = 1.2  # in which Fit's search sweeps across one feature
SETTLING = 0.5  # its way back to the winner, as a share of that
_QUICKEST_SWEEP = 1.0  # seconds; quicker, it would only flicker


def sweep_seconds(display: Display, state: State) -> float:
    """How long Fit takes to show its search; 0 for not at all. Play at a constant speed does not wait for it."""
    preferences = state.preferences
    if not (preferences.animate and display.has_search):
        return 0.0
    seconds = _FEATURE_SECONDS * (len(display.view.axes.features) + SETTLING)
    if state.playing and preferences.pace != "story":
        seconds = min(seconds, _EASED_SHARE / preferences.speed)
    return seconds if seconds >= _QUICKEST_SWEEP else 0.0


def story_step(cursor: Cursor, phases: tuple[Phase, ...] = tuple(Phase)) -> tuple[Cursor, float]:
    """Where the story goes next, and the seconds that it stays there."""
    if cursor < Cursor(_BY_PHASE) or cursor.phase is not Phase.COMBINE:
        target = cursor.by_phases(1, phases)
        return target, max(_PHASE_SECONDS / target.t, 3 * _QUICKEST)
    stride = 1 if cursor.t < _ONE_BY_ONE else cursor.t // 10
    return Cursor(cursor.t + stride), max(_ROUND_SECONDS * _SPEED_UP ** (cursor.t - _BY_PHASE), _QUICKEST)


def next_step(cursor: Cursor, phases: tuple[Phase, ...], pace: str, speed: float) -> tuple[Cursor, float]:
    if pace == "story":
        return story_step(cursor, phases)
    target = cursor.by_phases(1, phases) if pace == "phases" else cursor.next_round()
    return target, 1 / speed


def clicker_stops(scene: Scene, last_round: int, phases: tuple[Phase, ...]) -> list[Cursor]:
    """From the scene's own moment to the end of its walk, as far as the run goes."""
    stops = [min(scene.project.cursor, Cursor(last_round))]
    end = min(scene.end, Cursor(last_round))
    while scene.walk != "none" and not scene.words_only and stops[-1] < end:
        cursor = stops[-1]
        if scene.walk == "phases":
            later = (Cursor(cursor.t, phase) for phase in phases if phase > cursor.phase)
            following = next(later, Cursor(cursor.t + 1, phases[0]))
        elif scene.walk == "rounds":
            following = cursor.next_round()
        else:
            following = next((Cursor(t) for t in _STRIDES if Cursor(t) > cursor), end)
        stops.append(min(following, end))
    return stops


class Click(NamedTuple):
    """Where a click leaves a scene. Later clicks compare greater."""

    cursor: Cursor
    revealed: bool = True  # False only while a question awaits its answer


def clicks_of(scene: Scene, stops: Sequence[Cursor]) -> list[Click]:
    """A question is answered before the walk starts, since the walk would give the answer away."""
    clicks = [Click(stop) for stop in stops]
    if scene.answer.strip():
        clicks.insert(0, Click(stops[0], revealed=False))
    return clicks


class PlayTimer(QObject):
    """Steps on for as long as `State.playing` is set. Anything that clears it stops the timer."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        workspace.changed.connect(self._stop_if_paused)

    def toggle(self) -> None:
        """Play or pause. At the end of the run, play from its start."""
        workspace = self._workspace
        if workspace.state.playing:
            workspace.pause()
        elif workspace.display.last_round:
            if workspace.at_end:
                workspace.seek(Cursor())
            self._step()

    def _stop_if_paused(self) -> None:
        if not self._workspace.state.playing:
            self._timer.stop()

    def _step(self) -> None:
        workspace = self._workspace
        display, preferences = workspace.display, workspace.state.preferences
        target, seconds = next_step(display.cursor, display.phases, preferences.pace, preferences.speed)
        playing = target < Cursor(display.last_round) or workspace.trainer.busy
        notice = None
        if playing and preferences.pace != "story" and _first_reaches_zero(display.run, target):
            playing = False
            notice = Notice(
                _("Paused: training error has reached zero."), (Offer(_("Play on"), self.toggle),)
            )
        self._timer.start(round(1000 * seconds))
        workspace.seek(target, _easing_seconds(seconds), playing=playing, notice=notice)
        sweep = sweep_seconds(workspace.display, workspace.state)
        if sweep and workspace.state.playing and preferences.pace == "story":
            self._timer.start(round(1000 * (sweep + seconds / 2)))  # and then time to see the winner


def _first_reaches_zero(run: Run, cursor: Cursor) -> bool:
    """Whether this is the end of the first round with no training error."""
    first = first_clean_round(run)
    return first is not None and cursor == Cursor(first)


def _easing_seconds(step_seconds: float) -> float:
    if step_seconds < _SHORTEST_EASED:
        return 0.0
    return min(_EASED_SHARE * step_seconds, _LONGEST_EASED)
