"""Tries a finding's remedies in the background, and only while the window is at rest."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer, Signal

from adaviz.core.frame import Frame
from adaviz.core.progress import Progress
from adaviz.core.run import Run
from adaviz.explain.findings import Finding
from adaviz.explain.findings.trials import Remedy, Trial, best_trial
from adaviz.workspace.jobs import Job
from adaviz.workspace.workspace import Workspace

REST_MS = 300

# Kept with the run and not with a widget, since widgets are rebuilt. None where nothing helped.
_tried: WeakKeyDictionary[Run, dict[tuple[Remedy, ...], Trial | None]] = WeakKeyDictionary()


def helpful_trial(run: Run, finding: Finding) -> Trial | None:
    """The best of the finding's remedies; None if none helped, or they are not tried yet."""
    return _tried.get(run, {}).get(finding.remedies)


class Adviser(QObject):
    """Any change cancels the trial, so that no edit or step shares the processor with it."""

    advised = Signal()

    def __init__(self, workspace: Workspace, wanted: Callable[[], Finding | None], parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._wanted = workspace, wanted
        self._job = Job(self)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._try)
        workspace.changed.connect(self.wait_for_rest)

    @property
    def busy(self) -> bool:
        return self._rest.isActive() or self._job.busy

    def wait_for_rest(self) -> None:
        self._job.cancel()
        self._rest.start()

    def stop(self) -> None:
        self._job.cancel()
        self._rest.stop()

    def _try(self) -> None:
        run, finding = self._workspace.display.run, self._wanted()
        if not (finding and finding.remedies) or finding.remedies in _tried.get(run, {}):
            return
        keep = partial(self._keep, run, finding.remedies)
        task = partial(_trial, self._workspace.display.frame, finding.remedies)
        self._job.start(task, keep, lambda _error: keep(None), wait_seconds=0)

    def _keep(self, run: Run, remedies: tuple[Remedy, ...], trial: Trial | None) -> None:
        _tried.setdefault(run, {})[remedies] = trial
        self.advised.emit()


def _trial(frame: Frame, remedies: tuple[Remedy, ...], progress: Progress) -> Trial | None:
    return best_trial(frame.run, remedies, partial(progress, 0.0), frame.folds)
