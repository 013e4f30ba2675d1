"""Qt's work, done in another process.

The caller may have loaded another Qt for its own plots, or may do so later, and two cannot share a process.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from adaviz.language import current_language, set_language

T = TypeVar("T")
_IDLE_SECONDS = 600  # after which the process that draws gives its memory back


def drawn_in_child(function: Callable[..., T], *arguments: Any) -> T:
    """The process stays for the next call, since starting Qt takes longer than most drawings."""
    result: T = _drawing_process().submit(_draw, current_language(), function, *arguments).result()
    return result


@cache
def _drawing_process() -> Any:
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(1, timeout=_IDLE_SECONDS)


def _draw(language: str, function: Callable[..., T], *arguments: Any) -> T:
    from adaviz.pictures.export.headless import start_headless

    set_language(language)
    start_headless()
    return function(*arguments)
