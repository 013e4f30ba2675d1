"""A last action before a signal ends the program, as at a logout or Ctrl+C."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from PySide6.QtCore import QSocketNotifier

_ENDING = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def before_termination(action: Callable[[], object]) -> Iterator[None]:
    """Within Qt's event loop, each of those signals runs `action` and then does what it would have done."""
    if threading.current_thread() is not threading.main_thread():  # no other may handle signals
        yield
        return
    usual = {number: signal.getsignal(number) for number in _ENDING}
    received: list[signal.Signals] = []

    def note(number: int, _frame: object) -> None:
        """No more than that, since a handler may run in the middle of an edit."""
        if number == signal.SIGINT and number in received:  # a second Ctrl+C, at a window that is stuck
            pass_on(signal.SIGINT)
        else:
            received.append(signal.Signals(number))

    def pass_on(number: signal.Signals) -> None:
        handler = usual[number]
        # Python's own handler of Ctrl+C raises an exception, which cannot leave Qt's event loop.
        if callable(handler) and handler is not signal.default_int_handler:
            handler(number, None)
        elif sys.platform == "win32":  # where any raised signal gives the status 3
            os._exit(128 + number)
        else:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    def respond() -> None:
        while received:
            number = received.pop(0)
            try:
                action()
            finally:
                pass_on(number)

    try:
        with _waking(respond), ExitStack() as restoring:
            for number, handler in usual.items():
                if handler not in (None, signal.SIG_IGN):  # None was set from C, and could not be put back
                    signal.signal(number, note)
                    restoring.callback(signal.signal, number, handler)
            yield
    finally:
        for number in received:  # it came as the loop was ending
            signal.raise_signal(number)


@contextmanager
def _waking(woken: Callable[[], None]) -> Iterator[None]:
    """Python handles no signal while Qt idles. Each one writes to this socket, so nothing has to poll."""
    reader, writer = socket.socketpair()
    with reader, writer:
        reader.setblocking(False)
        writer.setblocking(False)
        usual = signal.set_wakeup_fd(writer.fileno())

        def wake() -> None:
            with suppress(OSError):
                numbers = reader.recv(4096)
                if usual != -1:  # asyncio learns of its signals in the same way
                    os.write(usual, numbers)
            woken()

        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(wake)
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(usual)
