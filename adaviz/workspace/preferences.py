"""All that is remembered between launches: preferences, the window's place, files and progress in the lessons."""

import os
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal, TypedDict, get_args

from PySide6.QtCore import QByteArray, QSettings

from adaviz.core.project import ChartChoice, Effort, Project, Varied
from adaviz.drawing.theme import THEMES
from adaviz.files.lessons import shipped_paths
from adaviz.language import LANGUAGES
from adaviz.locate import config_folder

TEXT_SCALES = (0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
SPEEDS = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 60.0)  # steps a second
PACES = ("story", "rounds", "phases")  # the last two play at a constant speed
Strips = Literal["errors", "steps", "off"]
_CHOICES = {
    "theme": tuple(THEMES),
    "language": LANGUAGES,
    "text_scale": TEXT_SCALES,
    "speed": SPEEDS,
    "pace": PACES,
    "strips": get_args(Strips),
    "varied": get_args(Varied),
    "effort": get_args(Effort),
}
_MOST_EMS = 1000  # wider than any screen
_MOST_RECENT = 10


@dataclass(frozen=True)
class Preferences:
    theme: str = "system"
    language: str = "system"
    text_scale: float = 1.0
    animate: bool = True
    doubled_alpha: bool = False
    log_rounds: bool = False
    speed: float = 1.5
    pace: str = "story"
    sidebar: bool = False
    tools: bool = False
    pacing: bool = False
    details: bool = False
    strips: Strips = "off"  # for data that brings no layers of its own
    explanation: bool = True
    compared_explanation: bool = False  # the same during a comparison, whose two canvases need the room
    explanation_ems: float = 0.0  # the panel's width, once the user has dragged it
    advanced: bool = False
    tiles: bool = True
    page: str = "points"
    page_alone: bool = False  # in Present, in place of the canvas
    varied: str = "rounds"  # Evaluate's question
    effort: str = "quick"
    scenes: bool = False


class PreferenceChanges(TypedDict, total=False):
    """Fields of the Preferences to be replaced."""

    theme: str
    language: str
    animate: bool
    tools: bool
    pacing: bool
    text_scale: float
    doubled_alpha: bool
    log_rounds: bool
    speed: float
    pace: str
    sidebar: bool
    details: bool
    strips: Strips
    explanation: bool
    compared_explanation: bool
    explanation_ems: float
    advanced: bool
    tiles: bool
    page: str
    page_alone: bool
    varied: str
    effort: str
    scenes: bool


# The preferences that a menu switches on and off, and those that it chooses a word for.
Switch = Literal[
    "animate",
    "doubled_alpha",
    "log_rounds",
    "sidebar",
    "tools",
    "pacing",
    "details",
    "explanation",
    "compared_explanation",
    "tiles",
]
Selector = Literal["theme", "language"]

# What is chosen of these lasts only as long as a scene is edited, or Present or a lesson goes on.
OF_CHART = frozenset({"details", "page", "page_alone", "log_rounds", "explanation", "compared_explanation"})
OF_CHART |= {"varied", "effort"}
OF_PANELS = OF_CHART | {"sidebar", "tools", "tiles", "pacing", "scenes"}
OF_LESSONS = frozenset({"doubled_alpha", "explanation", "tiles", "details", "page"})


def with_chart(preferences: Preferences, chart: ChartChoice) -> Preferences:
    """The preferences that show this chart, or no chart if it has no page."""
    page, preferences = chart.page or preferences.page, _with_question(preferences, chart)
    return replace(
        preferences, details=bool(chart.page), page=page, page_alone=chart.alone, log_rounds=chart.log_rounds
    )


def _with_question(preferences: Preferences, chart: ChartChoice) -> Preferences:
    if chart.page != "evaluate":
        return preferences
    return replace(preferences, varied=chart.varied, effort=chart.effort)


def with_panels_of(preferences: Preferences, project: Project) -> Preferences:
    """A project opens its chart and its list of scenes, but closes nothing that the user has open."""
    if project.chart.page:
        preferences = replace(
            _with_question(preferences, project.chart), details=True, page=project.chart.page
        )
    if project.chart.log_rounds:
        preferences = replace(preferences, log_rounds=True)
    if project.scenes:
        preferences = replace(preferences, scenes=True)
    return preferences


def with_values_of(preferences: Preferences, source: Preferences, names: frozenset[str]) -> Preferences:
    return replace(preferences, **{name: getattr(source, name) for name in names})


def store_in(folder: Path | str) -> None:
    """Keep everything under this folder from now on, in place of the user's."""
    os.environ["XDG_CONFIG_HOME"] = str(folder)


def settings_store() -> QSettings:
    """The file itself. Other modules use the functions below, so that every key is named here."""
    return QSettings(str(config_folder() / "adaviz.ini"), QSettings.Format.IniFormat)


def load_preferences() -> Preferences:
    """Whatever is missing or makes no sense gets its default, since the file can be edited by hand."""
    _drop_binary_values(Path(settings_store().fileName()))
    store, stored = settings_store(), {}
    for field in fields(Preferences):
        with suppress(ValueError):
            stored[field.name] = _parsed(field.name, type(field.default), store.value(field.name))
    return Preferences(**stored)


def _parsed(name: str, kind: type, stored: object) -> Any:
    if not isinstance(stored, str | int | float):
        raise ValueError(name)
    if kind is bool:
        return bool(("false", "true").index(str(stored).lower()))
    value = kind(stored)
    if name in _CHOICES and value not in _CHOICES[name]:
        raise ValueError(name)
    if name == "explanation_ems" and not 0 <= value <= _MOST_EMS:
        raise ValueError(name)
    return value


def _drop_binary_values(path: Path) -> None:
    """We write none, and Qt aborts on reading a damaged one."""
    with suppress(OSError):
        lines = path.read_bytes().splitlines(keepends=True)
        if (kept := [line for line in lines if b"@Variant(" not in line]) != lines:
            path.write_bytes(b"".join(kept))


def save_preferences(preferences: Preferences) -> None:
    store = settings_store()
    for name, value in asdict(preferences).items():
        store.setValue(name, value)


def recent_files() -> list[Path]:
    stored = settings_store().value("recent", [], list)
    if not isinstance(stored, list):
        return []
    return [Path(name) for name in stored if isinstance(name, str) and name]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    settings_store().setValue("recent", [*map(str, paths)][:_MOST_RECENT])


def forget_recent_files() -> None:
    settings_store().remove("recent")


def usual_folder() -> Path:
    """Where file choosers start: that of the latest file, or else the working directory."""
    # Path.is_dir raises for a folder that is forbidden, or whose name is too long.
    return next(filter(os.path.isdir, (path.parent for path in recent_files())), Path())


def export_folder() -> Path:
    """Where the last export went."""
    stored = settings_store().value("export-folder")
    if isinstance(stored, str) and os.path.isdir(stored):  # noqa: PTH112 (as in usual_folder)
        return Path(stored)
    return usual_folder()


def remember_export_folder(folder: Path) -> None:
    settings_store().setValue("export-folder", str(folder))


def recovery_folder() -> Path:
    """Where copies of unsaved work are kept."""
    return config_folder() / "recovery"


def window_geometry() -> QByteArray:
    """For `QWidget.restoreGeometry`, which ignores the empty one of a first launch."""
    stored = settings_store().value("geometry")
    if isinstance(stored, QByteArray):
        return stored
    return QByteArray()


def remember_window_geometry(geometry: QByteArray) -> None:
    settings_store().setValue("geometry", geometry)


def practice_level() -> str:
    """The name of the level last chosen, if any."""
    return str(settings_store().value("practice/level", ""))


def remember_practice_level(name: str) -> None:
    settings_store().setValue("practice/level", name)


def remember_lesson(number: int, index: int, finished: bool) -> None:
    """A lesson keeps its tick when it is taken again."""
    store = settings_store()
    store.setValue("lessons/latest", number)
    store.setValue(f"lessons/step{number}", 0 if finished else index)
    if finished:
        store.setValue(f"lessons/finished{number}", 1)


def is_finished(number: int) -> bool:
    return _lesson_count(f"finished{number}") == 1


def step_left(number: int) -> int:
    """The index of the step at which to resume; 0 if the lesson is not part-way."""
    return _lesson_count(f"step{number}")


def next_lesson() -> int | None:
    """The first unfinished lesson from the latest one on, going round; None once all are finished."""
    latest = _lesson_count("latest")
    numbers = sorted(range(1, len(shipped_paths()) + 1), key=lambda number: number < latest)
    return next((number for number in numbers if not is_finished(number)), None)


def _lesson_count(key: str) -> int:
    """0 for whatever is not a count, since the file can be edited by hand."""
    try:
        return max(int(str(settings_store().value(f"lessons/{key}"))), 0)
    except ValueError:
        return 0
