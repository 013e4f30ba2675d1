"""Runs an evaluation off the window's thread, and keeps it while the widgets are rebuilt."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from adaviz.core.document import Document
from adaviz.core.evaluation.candidates import same_model
from adaviz.core.evaluation.evaluation import Evaluation
from adaviz.core.evaluation.question import Answer, Query
from adaviz.core.frame import Cursor
from adaviz.core.progress import Progress
from adaviz.core.project import Scene
from adaviz.core.settings import Settings
from adaviz.features.charts.evaluation import EVALUATE, kept_question
from adaviz.language import _
from adaviz.workspace.jobs import WAIT_SECONDS, Job
from adaviz.workspace.workspace import Workspace


class Evaluator(QObject):
    """Of the own work it answers when asked. In a scene, or before a class, it answers by itself."""

    changed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.question = Query()
        self.asked: Document | None = None
        self.evaluation: Evaluation | None = None
        self.fraction, self.problem = 0.0, ""
        self._workspace, self._job = workspace, Job(self)
        self._asked_in = workspace.mode
        self._variants: tuple[Settings, ...] = ()
        self._latest: list[Evaluation] = []  # where the worker leaves its results
        self._ahead = Job(self)  # works out the answers of a lecture's later scenes
        self._prepared: tuple[Scene, ...] = ()
        self._job.advanced.connect(self._collect)
        workspace.changed.connect(self._follow)

    @property
    def setting(self) -> str | None:
        """The one that is varied."""
        return self.question.setting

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
        self.asked = None
        self._workspace.prefer(varied=setting or "rounds")
        if self.asked is None:  # in a scene that has started it
            self._start(WAIT_SECONDS)

    def choose_effort(self, effort: str) -> None:
        self._workspace.prefer(effort=effort)
        if self.asked and self.question != self._wanted:
            self._start(WAIT_SECONDS)

    @property
    def _wanted(self) -> Query:
        preferences = self._workspace.state.preferences
        return Query.named(preferences.varied, preferences.effort)

    def _start(self, wait_seconds: float) -> None:
        self._job.cancel()
        document, question = self._workspace.document, self._wanted
        self.asked, self.question, self._asked_in = document, question, self._workspace.mode
        self.evaluation, self.fraction, self.problem = None, 0.0, ""
        latest: list[Evaluation] = []
        self._latest, self._variants = latest, ()
        try:
            self._variants = question.variants(document)
        except ValueError as error:
            self._refuse(error)
            return
        if known := question.remembered(document):
            latest.append(known)
            self._collect(1.0)
            return

        def task(progress: Progress) -> float:
            for evaluation in question.evaluations(document, progress):
                latest[:] = [evaluation]
            return 1.0

        self._stop_preparing()
        self._job.start(task, self._collect, self._refuse, wait_seconds)

    def cancel(self) -> None:
        """The splits that have finished stay on show."""
        self._job.cancel()
        self._ahead.cancel()
        self._prepared = self._workspace.scenes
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
        self._publish()
        self.changed.emit()

    def _refuse(self, error: Exception) -> None:
        self.problem = str(error)
        self._collect(self.fraction)

    def _publish(self) -> None:
        """Puts the answer in the Display, for Present and the exports."""
        answer = Answer(self._wanted)
        if self.question == answer.question and self.current:
            answer = Answer(self.question, self.evaluation, self.problem)
        if answer != self._workspace.state.answer:
            self._workspace.update(answer=answer)

    def _follow(self) -> None:
        if self._is_due():
            self._start(wait_seconds=0)
        elif self.busy and not self.current:
            self._job.cancel()
            self._collect(self.fraction)
        self._publish()
        self._prepare_scenes()

    def _is_due(self) -> bool:
        workspace, mode = self._workspace, self._workspace.mode
        preferences = workspace.state.preferences
        if mode.guide or not (preferences.details and preferences.page == EVALUATE.name):
            return False
        if mode.full_screen or mode.edited_scene is not None:
            is_same = self.asked is workspace.document and self._asked_in is mode
            return not is_same or self.question != self._wanted
        return self.current and self.question != self._wanted  # back from a scene with the same data

    def _prepare_scenes(self) -> None:
        """From the start of a lecture, so that the class does not wait for an answer."""
        index, scenes = self._workspace.mode.presented_scene, self._workspace.scenes
        if index is None:
            self._stop_preparing()
        elif self._ahead.busy:
            self._ahead.give_way()
        elif scenes is not self._prepared and not self.busy:
            self._prepared = scenes
            projects = [scene.project for scene in (*scenes[index:], *scenes[:index])]
            wanted = [(question, each.document) for each in projects if (question := kept_question(each))]

            def task(progress: Progress) -> None:
                for question, document in wanted:
                    question.answered(document, progress)

            if wanted:  # a scene that fails says so when it comes up
                self._ahead.start(task, lambda _done: None, lambda _error: None, wait_seconds=0)

    def _stop_preparing(self) -> None:
        self._ahead.cancel()
        self._prepared = ()
