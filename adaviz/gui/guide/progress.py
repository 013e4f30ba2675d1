"""How far the user has come in the shipped lessons, remembered between launches. Lessons count from 1."""

from adaviz.files.lessons import shipped_paths
from adaviz.gui.workspace.preferences import settings_store


def remember(number: int, index: int, finished: bool) -> None:
    """A lesson keeps its tick when it is taken again."""
    store = settings_store()
    store.setValue("lessons/latest", number)
    store.setValue(f"lessons/step{number}", 0 if finished else index)
    if finished:
        store.setValue(f"lessons/finished{number}", 1)


def is_finished(number: int) -> bool:
    return _stored(f"finished{number}") == 1


def step_left(number: int) -> int:
    """The index of the step at which to resume; 0 if the lesson is not part-way."""
    return _stored(f"step{number}")


def next_lesson() -> int | None:
    """The first unfinished lesson from the latest one on, going round; None once all are finished."""
    latest = _stored("latest")
    numbers = sorted(range(1, len(shipped_paths()) + 1), key=lambda number: number < latest)
    return next((number for number in numbers if not is_finished(number)), None)


def _stored(key: str) -> int:
    """0 for whatever is not a count, since the file can be edited by hand."""
    try:
        return max(int(str(settings_store().value(f"lessons/{key}"))), 0)
    except ValueError:
        return 0
