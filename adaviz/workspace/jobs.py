"""Long work that leaves the window responsive. Each job gives its task a `Progress`, and cancels through it."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from adaviz.core.progress import Progress
from adaviz.files.tables.errors import quoted
from adaviz.files.tables.options import TableSource
from adaviz.language import _
from adaviz.workspace.state import Offer
from adaviz.workspace.workspace import Workspace

Result = TypeVar("Result")
Task = Callable[[Progress], Result]
Done = Callable[[Result], object]
WAIT_SECONDS = 0.05
LONGEST_REST_SECONDS = 0.3
PAINT_DELAY_MS = 10  # by when a repaint has begun; a timer then waits for its end
SLICE_SECONDS = 0.03  # for which a ForegroundJob works before it handles events


@dataclass
class _SharedProgress:
    """All that the two threads share."""

    fraction: float = 0.0
    cancelled: bool = False
    may_work: Event = field(default_factory=Event)

    def report(self, fraction: float) -> None:
        self.may_work.wait(LONGEST_REST_SECONDS)
        if self.cancelled:
            raise CancelledError
        self.fraction = fraction


class _Pending(NamedTuple):
    future: Future[Any]
    done: Done[Any]
    refused: Done[Exception]


class Job(QObject):
    """Works on another thread, one task at a time: starting another cancels the last. A short one finishes within `start`.

    A task must hold no Qt object: the worker may be the last to let go of it, which crashes the program.
    """

    advanced = Signal(float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="files")
        self._shared = _SharedProgress()
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._collect)
        self._rest = QTimer(self, singleShot=True, interval=PAINT_DELAY_MS)
        # Not to the event's own method: PySide would disconnect that from whichever thread drops the event.
        self._rest.timeout.connect(self._resume)
        self._pending: _Pending | None = None

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def start(
        self,
        task: Task[Result],
        done: Done[Result],
        refused: Done[Exception],
        wait_seconds: float = WAIT_SECONDS,
    ) -> None:
        self.cancel()
        self._shared = _SharedProgress()
        self._shared.may_work.set()
        future = self._worker.submit(task, self._shared.report)
        self._pending = _Pending(future, done, refused)
        self._poll.start()
        wait([future], wait_seconds)
        self._collect()

    def cancel(self) -> None:
        self._shared.cancelled = True
        self._resume()
        self._pending = None
        self._poll.stop()

    def finish(self) -> None:
        """Cancel, and wait until the task has let go of its files."""
        self.cancel()
        self._worker.submit(int).result()

    def give_way(self) -> None:
        """The worker rests through the next repaint: sharing Python with it makes painting five times slower."""
        self._shared.may_work.clear()
        self._rest.start()

    def _resume(self) -> None:
        self._shared.may_work.set()

    def _collect(self) -> None:
        assert self._pending
        future, done, refused = self._pending
        if not future.done():
            self.give_way()
            self.advanced.emit(self._shared.fraction)
            return
        self.cancel()
        _deliver(future.result, done, refused)


def _deliver(outcome: Callable[[], Result], done: Done[Result], refused: Done[Exception]) -> None:
    """An error that the user can do something about goes to `refused`. Any other is a bug, and is raised."""
    try:
        result = outcome()
    except (ValueError, OSError) as error:
        refused(error)
    except MemoryError:
        refused(ValueError(_("There is not enough memory.")))
    else:
        done(result)


class ForegroundJob(QObject):
    """A task that paints, and so must stay on the window's thread: it shares the painters' caches and Qt's items.

    The window handles its events inside the task's calls of `progress`. Use it only from a modal dialog, so that
    nothing is edited meanwhile. It runs once, and deleting it cancels it.
    """

    advanced = Signal(float)
    stopped = Signal()  # however the task ended, unless it was cancelled

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._cancelled = cancelled = Event()
        self._events_due = 0.0
        self.destroyed.connect(lambda: cancelled.set())
        application = QCoreApplication.instance()
        assert application is not None
        application.aboutToQuit.connect(self.cancel)

    def start(self, task: Task[Result], done: Done[Result], refused: Done[Exception]) -> None:
        """Returns at once, so that whatever asked for the task, such as a file chooser, can close first."""
        QTimer.singleShot(0, self, lambda: self._run(task, done, refused))

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, task: Task[Result], done: Done[Result], refused: Done[Exception]) -> None:
        def outcome() -> Result:
            try:
                self._report(0.0)
                return task(self._report)
            finally:
                if not self._cancelled.is_set():
                    self.stopped.emit()

        with suppress(CancelledError):
            _deliver(outcome, done, refused)

    def _report(self, fraction: float) -> None:
        if not self._cancelled.is_set() and perf_counter() >= self._events_due:
            self.advanced.emit(fraction)
            QCoreApplication.processEvents()
            self._events_due = perf_counter() + SLICE_SECONDS
        if self._cancelled.is_set():
            raise CancelledError


class AnnouncedJob(Job):
    """With its progress, and a way to cancel, in the message bar."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.caption = ""
        self._workspace = workspace
        self.advanced.connect(self._announce)

    def read(
        self, table: TableSource, task: Task[Result], done: Done[Result], refused: Done[Exception]
    ) -> None:
        self.caption = _("Reading {name}…", name=quoted(table.name))
        self.start(task, done, refused)

    def save(self, path: Path, task: Task[None], done: Done[None], refused: Done[Exception]) -> None:
        self.caption = _("Saving {name}…", name=quoted(path.name))
        self.start(task, done, refused)

    def _announce(self, fraction: float) -> None:
        text, notice = f"{self.caption} {int(20 * fraction) * 5}%", self._workspace.state.notice
        if notice is None or notice.text != text:  # each message repaints the window, so not every percent
            self._workspace.say(text, Offer(_("Cancel"), self._cancel_by_user))

    def _cancel_by_user(self) -> None:
        self.cancel()
        self._workspace.say(_("Cancelled. Your work is as it was."))
