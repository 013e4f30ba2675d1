"""From the workspace's state and runs to the `Display` that every painter takes."""

from collections.abc import Mapping

from adaviz.core.evaluation.folds import Folds
from adaviz.core.frame import Frame, Phase
from adaviz.core.run import Run, at_threshold
from adaviz.drawing.display import Display
from adaviz.workspace.modes import Mode
from adaviz.workspace.state import State
from adaviz.workspace.trainer import Trainer


class DisplayBuilder:
    """Gives the same objects for as long as nothing in them changes, so that views can skip a repaint."""

    def __init__(self, trainer: Trainer, folds: Mapping[Run, Folds | None]) -> None:
        self._trainer, self._folds = trainer, folds
        self._last: Display | None = None
        self.frames: list[Frame] = []  # the user's run, then any that it is compared with

    def build(self, state: State, mode: Mode) -> Display:
        guide, guided = mode.guide, mode.guide is not None
        cursor = state.cursor.within(self._trainer.longest)
        runs = at_threshold(self._trainer.runs, state.threshold)
        frames = [Frame(run, *cursor.within(run), self._folds.get(run.trained)) for run in runs]
        if _contents(frames) != _contents(self.frames):
            self.frames = frames  # only then, since a frame caches its arrays
        frame, *compared = self.frames

        alone = state.alone
        if not alone or alone > frame.t:
            alone = None
        can_preview = cursor.t == 0 and not state.view.scores and bool(frame.run.rounds)
        has_vote = frame.run.algorithm.is_discrete and frame.reached(Phase.MEASURE)
        has_chart = state.preferences.page == "alpha" and (state.preferences.details or guided)
        display = Display(
            frame=frame,
            view=state.view,
            layers=state.layers,
            theme=state.theme,
            selection=state.selection,
            what_if=state.what_if,
            pinned=next(iter(compared), None),
            spot=state.spot,
            draft=state.draft,
            alone=alone,
            doubled_alpha=state.preferences.doubled_alpha,
            trial_alpha=state.trial_alpha,
            tries_alpha=bool(state.trial_alpha) and has_vote and has_chart and not alone,
            preview=state.preview and can_preview and not mode.full_screen,
            guided=guided,
            in_scene=mode.edited_scene is not None or mode.presented_scene is not None,
            formulas=guide is None or guide.staging.formulas,
            answering=state.draft is not None and guide is not None and not guide.editable,
            log_rounds=state.preferences.log_rounds,
            answer=state.answer,
            training=self._trainer.busy,
        )
        if self._last is None or display.changes_since(self._last):
            self._last = display
        return self._last


def _contents(frames: list[Frame]) -> list[object]:
    return [(frame.run, frame.cursor, frame.folds) for frame in frames]
