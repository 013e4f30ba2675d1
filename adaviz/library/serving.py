"""The other end of `process.py`: runs the functions that arrive on standard input, until that ends."""

import os
import pickle
import signal
import time
import traceback
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import BinaryIO

import cloudpickle

from adaviz.language import set_language

READY = b"adaviz is ready\n"
LAST_SECONDS = 10  # for putting unsaved work on disk
IDLE_SECONDS = 600  # after which the process gives its memory back


def serve() -> None:
    # The pipes are set aside, so that nothing printed or read by other code can get into them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # even if the caller ignores it
    waiting: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[requests, waiting], daemon=True).start()
    with suppress(Empty, BrokenPipeError):
        replies.write(READY)
        while True:
            pickle.dump(_answer(waiting.get(timeout=IDLE_SECONDS)), replies)
            replies.flush()
    os._exit(0)  # the usual way out would wait for the listener's file


def _listen(requests: BinaryIO, waiting: SimpleQueue[bytes]) -> None:
    """The input ends when the caller is done, interrupted or dead. A window takes SIGTERM as it does a logout."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            waiting.put(pickle.load(requests))
    signal.raise_signal(signal.SIGTERM)
    time.sleep(LAST_SECONDS)
    os._exit(1)


def _answer(request: bytes) -> bytes:
    """The result and the exception, one of them None."""
    answer: bytes
    try:
        language, function, arguments = pickle.loads(request)
        set_language(language)
        answer = cloudpickle.dumps((function(*arguments), None))
    except Exception as error:
        if not isinstance(error, ValueError | OSError):  # no refusal, so where it happened matters
            error.add_note(traceback.format_exc())
        # Our own kinds of refusal take arguments that pickling would drop.
        answer = cloudpickle.dumps((None, ValueError(str(error)) if isinstance(error, ValueError) else error))
    return answer
