"""Pictures, animations, handouts and tables, drawn by the same code as the screen."""

from collections.abc import Generator
from typing import TypeVar, cast

# An export yields the share it has done. Closing it early cancels it and leaves no file.
Steps = Generator[float, None, None]
T = TypeVar("T")


def finished(steps: Generator[float, None, T]) -> T:
    """What the steps return, where nobody watches their progress."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return cast("T", end.value)
