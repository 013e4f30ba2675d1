"""A second Python process, which runs functions for this one. `serving.py` is its end.

A pool of workers would not do: it dies of the caller's Ctrl+C, and outlives a caller that is killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any, TypeVar

import cloudpickle

from adaviz.language import _, current_language
from adaviz.library.serving import LAST_SECONDS, READY

T = TypeVar("T")

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from adaviz.library.serving import serve; serve()"
# What OpenCV, IPython and the like set for the caller's own Qt would lead ours astray.
_OUR_QT = {"QT_API": "pyside6", "PYQTGRAPH_QT_LIB": "PySide6"}
_THEIR_QT = ("QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR")


class Child:
    """It ends when it is closed, and when this process ends in any way."""

    def __init__(self) -> None:
        inherited = {name: value for name, value in os.environ.items() if name not in _THEIR_QT}
        self._ready = False
        self._process = subprocess.Popen(
            [sys.executable, "-W", "ignore", "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=inherited | _OUR_QT,
            # Out of reach of the caller's Ctrl+C, on Unix and on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    @property
    def ended(self) -> bool:
        return self._process.poll() is not None

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Returns or raises what the function does there. An interrupted call ends the process."""
        request = cloudpickle.dumps((current_language(), function, arguments))  # a notebook's classes too
        replies: list[bytes] = []
        waiter = Thread(target=self._exchange, args=[request, replies], daemon=True)
        try:
            waiter.start()
            while waiter.is_alive():
                waiter.join(0.1)  # on Windows, Ctrl+C cannot cut a wait short
        except BaseException:
            self.close()
            raise
        if not replies:
            self.close()
            message = _("adaviz's second process ended unexpectedly, with the exit code {code}.")
            raise ChildProcessError(message.format(code=self._process.returncode))
        result: T
        result, error = pickle.loads(replies[0])
        if error:
            raise error
        return result

    def close(self) -> None:
        """The end of its input tells the process to put any unsaved work on disk and go."""
        assert self._process.stdin and self._process.stdout
        try:
            with suppress(OSError):
                self._process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(LAST_SECONDS)
        finally:
            self._process.kill()
            self._process.wait()
            self._process.stdout.close()

    def _exchange(self, request: bytes, replies: list[bytes]) -> None:
        """Adds no reply if the process ends first."""
        sending, receiving = self._process.stdin, self._process.stdout
        assert sending and receiving
        with suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
            pickle.dump(request, sending)
            sending.flush()
            # Python's own start, as through a sitecustomize file, may have printed something first.
            self._ready = self._ready or any(line.endswith(READY) for line in receiving)
            replies.append(pickle.load(receiving))
