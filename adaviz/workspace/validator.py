"""Cross-validates a table's runs in the background, once the edits have paused."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from adaviz.core.evaluation.folds import Folds, cross_validated, wants_folds
from adaviz.core.run import Run
from adaviz.workspace.jobs import Job
from adaviz.workspace.workspace import Workspace

REST_MS = 100


def awaited_run(workspace: Workspace) -> Run | None:
    """The first run on show whose folds are still to come. A lesson has its own numbers, and needs none."""
    if workspace.mode.guide or workspace.trainer.busy:
        return None
    untried = (run for run in workspace.trainer.runs if run not in workspace.folds)
    return next(filter(wants_folds, untried), None)


class Validator(QObject):
    """An edit cancels the work. A step does not, but the worker waits while it is painted."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._run: Run | None = None  # the one in hand
        self._job = Job(self)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._start)
        workspace.changed.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._rest.isActive() or self._job.busy

    def cancel(self) -> None:
        self._job.cancel()
        self._rest.stop()
        self._run = None

    def _follow(self) -> None:
        run = awaited_run(self._workspace)
        if run is not self._run:
            self.cancel()
            self._run = run
            if run:
                self._rest.start()
        elif self._job.busy:
            self._job.give_way()

    def _start(self) -> None:
        assert self._run is not None
        keep = partial(self._keep, self._run)
        self._job.start(partial(cross_validated, self._run), keep, lambda _error: keep(None), wait_seconds=0)

    def _keep(self, run: Run, folds: Folds | None) -> None:
        self._workspace.folds[run] = folds
        self._workspace.update()
