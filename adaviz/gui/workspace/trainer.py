"""Training that never holds up the window for long."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from adaviz.core.document import Document
from adaviz.core.presets import fresh_points
from adaviz.core.run import Run
from adaviz.core.training import Training

SLICE_SECONDS = 0.05
LONGEST_SLICE = 0.5
WAIT_SECONDS = 0.04  # for the worker: with the repaint after it, still under a tenth of a second
_QUICK_CELLS = 50_000

_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="training")


class Trainer(QObject):
    """Works in slices, and waits for the first: most runs finish within it. The rest go to a worker thread.

    The worker rests between slices, so that painting does not have to share Python with it.
    """

    advanced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.runs: list[Run] = []
        self._trainings: list[Training] = []
        self._slice: Future[None] | None = None
        self._poll = QTimer(self, interval=10)
        self._poll.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._poll.isActive()

    @property
    def longest(self) -> Run:
        return max(self.runs, key=lambda run: len(run.rounds))

    def start(self, documents: list[Document]) -> None:
        """Drops whatever was being trained."""
        self._trainings = [Training(document, fresh=fresh_points(document)) for document in documents]
        self._slice = None
        quick = all(map(_has_quick_rounds, documents))
        if quick:  # handing over to another core would cost a tenth of a frame
            self._advance(self._trainings, SLICE_SECONDS)
        self._poll.start()
        self._publish()
        if self.busy and not quick:
            self._slice = _worker.submit(self._advance, self._trainings, 0.8 * WAIT_SECONDS)
            if wait([self._slice], WAIT_SECONDS).done:
                self._finish_slice()

    def keep_going(self, going: bool) -> None:
        """Stop, keeping the rounds so far, or go on from them."""
        if going and any(run.stop is None for run in self.runs):
            self._poll.start()
        else:
            self._poll.stop()
        self.advanced.emit()

    def _advance(self, trainings: list[Training], seconds: float) -> None:
        deadline = perf_counter() + seconds
        unfinished = [training for training in trainings if training.stop is None]
        while unfinished and trainings is self._trainings and perf_counter() < deadline:
            for training in unfinished:
                training.step()
                if training.stop is not None:
                    unfinished = [other for other in unfinished if other is not training]

    def _collect(self) -> None:
        if self._slice is None:
            # Where showing progress is slow, show it less often.
            seconds = min(max(2 * (perf_counter() - self._published), SLICE_SECONDS), LONGEST_SLICE)
            self._slice = _worker.submit(self._advance, self._trainings, seconds)
        elif self._slice.done():
            self._finish_slice()
            self.advanced.emit()

    def _finish_slice(self) -> None:
        finished, self._slice = self._slice, None
        self._publish()
        assert finished is not None
        if finished.exception():
            self._poll.stop()
        finished.result()

    def _publish(self) -> None:
        self._published = perf_counter()
        self.runs = [training.snapshot() for training in self._trainings]
        if all(run.stop is not None for run in self.runs):
            self._poll.stop()


def _has_quick_rounds(document: Document) -> bool:
    settings, dataset = document.settings, document.dataset
    trees = len(dataset.classes) if settings.algorithm_type.fits_residuals and len(dataset.classes) > 2 else 1
    cells = len(dataset) * len(document.training_features) * trees
    return settings.tree_depth is not None and cells * settings.tree_depth <= _QUICK_CELLS
