"""What the user has chosen about the window itself, remembered between launches."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, get_args

from PySide6.QtCore import QSettings

from adaviz.core.view import ChartChoice
from adaviz.pictures.slide import SLIDE_PAGES

TEXT_SCALES = (0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
SPEEDS = (0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0, 20.0, 60.0)  # steps a second
PACES = ("story", "rounds", "phases")  # the last two play at a constant speed
Strips = Literal["errors", "steps", "off"]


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
    scenes: bool = False


# What is chosen of these in Present lasts only as long as it does.
OF_PANELS = {"details", "page", "page_alone", "log_rounds", "explanation", "compared_explanation"}
OF_PANELS |= {"sidebar", "tools", "tiles", "pacing", "scenes"}


def showing(chart: ChartChoice) -> dict[str, Any]:
    """The preferences that put it on show."""
    page = {"page": chart.page} if chart.page else {}
    return {"details": bool(chart.page), "page_alone": chart.alone, "log_rounds": chart.log_rounds, **page}


def chart_on_show(preferences: Preferences) -> ChartChoice:
    page = preferences.page if preferences.details and preferences.page in SLIDE_PAGES else None
    return ChartChoice(page, bool(page) and preferences.page_alone, preferences.log_rounds)


def settings_store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "adaviz", "adaviz")


def load_preferences() -> Preferences:
    store = settings_store()
    stored: dict[str, Any] = {
        field.name: store.value(field.name, field.default, type(field.default))
        for field in fields(Preferences)
    }
    choices = ("text_scale", TEXT_SCALES), ("speed", SPEEDS), ("pace", PACES), ("strips", get_args(Strips))
    for name, allowed in choices:
        if stored[name] not in allowed:
            del stored[name]
    return Preferences(**stored)


def save_preferences(preferences: Preferences) -> None:
    store = settings_store()
    for name, value in asdict(preferences).items():
        store.setValue(name, value)
