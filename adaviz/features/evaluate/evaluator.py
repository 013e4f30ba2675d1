"""Runs an evaluation off the window's thread, and keeps it while the widgets are rebuilt."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from adaviz.core.document import Document
from adaviz.core.evaluation.evaluation import Evaluation, evaluate
from adaviz.core.evaluation.splits import Splits
from adaviz.core.frame import Cursor
from adaviz.core.progress import Progress
from adaviz.core.settings import Settings
from adaviz.core.evaluation.candidates import same_model, usual_variants
from adaviz.language import _
from adaviz.workspace.jobs import Job
from adaviz.workspace.workspace import Workspace

LEAST_ROUNDS = 100  # or adopting an early round would leave the next question nothing to look at


class Effort(NamedTuple):
    """How many times to train and test."""

    folds: int | None = None  # None for the usual number
    repeats: int = 1


class Evaluator(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.setting: str | None = None  # the one that is varied
        self.effort = Effort()
        self.asked: Document | None = None
        self.evaluation: Evaluation | None = None
        self.fraction, self.problem = 0.0, ""
        self._workspace, self._job = workspace, Job(self)
        self._variants: list[Settings] = []
        self._latest: list[Evaluation] = []  # where the worker leaves its results
        self._job.advanced.connect(self._collect)
        workspace.edited.connect(self._drop_if_outdated)

    @property
    def busy(self) -> bool:
        return self._job.busy

    @property
    def current(self) -> bool:
        """Whether the results are about the document on show. Adopting one of them keeps them so."""
        asked, now = self.asked, self._workspace.document
        if (
            asked is None
            or asked.dataset is not now.dataset
            or asked.training_features != now.training_features
        ):
            return False
        return any(
            same_model(now.settings, each) and now.settings.rounds <= each.rounds
            for each in self._variants or [asked.settings]
        )

    def ask(self, setting: str | None) -> None:
        """Starts to compare the usual values of that setting, or with None only the rounds."""
        self._job.cancel()
        self.asked = document = self._workspace.document
        self.setting, self.evaluation, self.fraction, self.problem = setting, None, 0.0, ""
        latest: list[Evaluation] = []
        self._latest, self._variants = latest, []
        folds, repeats = self.effort
        settings = replace(document.settings, rounds=max(document.settings.rounds, LEAST_ROUNDS))
        try:
            self._variants = variants = usual_variants(replace(document, settings=settings), setting)
        except ValueError as error:
            self._refuse(error)
            return

        def task(progress: Progress) -> float:
            splits = Splits.of(document, folds, repeats)
            for evaluation in evaluate(splits, variants, document.columns, progress):
                latest[:] = [evaluation.precomputed()]
            return 1.0

        self._job.start(task, self._collect, self._refuse)

    def choose_effort(self, effort: Effort) -> None:
        self.effort = effort
        if self.asked:
            self.ask(self.setting)

    def cancel(self) -> None:
        """The splits that have finished stay on show."""
        self._job.cancel()
        self._collect(self.fraction)

    def adopt(self, index: int) -> None:
        """A variant's settings, up to the first of its good rounds, as one undo step."""
        if not (self.evaluation and self.evaluation.recommends and self.current):
            return
        workspace, curve = self._workspace, self.evaluation.curves[index]
        settings, cursor = replace(curve.settings, rounds=curve.chosen_round), Cursor(curve.chosen_round)
        if settings == workspace.document.settings:
            workspace.seek(cursor)
            return
        notice = workspace.undo_notice(_("Now using those settings, up to round {t}.", t=curve.chosen_round))
        document = replace(workspace.document, settings=settings)
        workspace.edit(document, cursor=cursor, playing=False, preview=False, notice=notice)

    def _collect(self, fraction: float) -> None:
        self.fraction = fraction
        self.evaluation = self._latest[0] if self._latest else None
        self.changed.emit()

    def _refuse(self, error: Exception) -> None:
        self.problem = str(error)
        self.changed.emit()

    def _drop_if_outdated(self) -> None:
        if self.busy and not self.current:
            self.cancel()
