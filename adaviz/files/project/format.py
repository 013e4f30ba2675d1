"""The keys of a project file, with their types and ranges, in the order in which they are written.

A key is its field's name with hyphens for underscores, and is fixed for good once released. A field with a
default is optional. Rules that involve more than one key are the reader's.
"""

import math
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, defstruct, field

from adaviz.core.arrays import LARGEST
from adaviz.core.project import MOST_SCENES, Effort, Varied, Walk
from adaviz.core.scale import ScaleKind
from adaviz.core.settings import MAX_ROUNDS
from adaviz.core.training import MAX_CLASSES
from adaviz.files.schema import PhaseName, recipe_types, setting_types
from adaviz.files.tables.errors import MAX_COLUMNS, MAX_LINES

Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]  # finite
Share = Annotated[float, Meta(ge=0, le=1)]
Weight = Annotated[float, Meta(ge=math.ulp(0), le=LARGEST)]
Span = Annotated[list[Number], Meta(min_length=2, max_length=2)]
Side = Annotated[int, Meta(ge=0, le=1)]  # the class on one side of a stump


class JsonObject(Struct, rename="kebab"):
    """A JSON object of the file. Unknown keys are ignored."""


def _entry_of(name: str, types: Mapping[str, Any], required: Collection[str]) -> Any:
    """An entry with a key for each option. Those that version 1 did not have are optional."""
    fields: list[Any] = [(key, types[key]) for key in required]
    fields += [(key, kind, UNSET) for key, kind in types.items() if key not in required]
    return defstruct(name, fields, bases=(JsonObject,))


# Settings knows which of them may be null.
_SETTING_TYPES = {name: kind | None for name, kind in setting_types().items()}
_SETTINGS_OF_VERSION_1 = (
    "algorithm",
    "learner",
    "rounds",
    "learning_rate",
    "depth",
    "criterion",
    "grid",
    "target_error",
    "resample",
    "seed",
)
SettingsEntry: Any = _entry_of("SettingsEntry", _SETTING_TYPES, required=_SETTINGS_OF_VERSION_1)

# These keep wider ranges than their sliders have, since saved files may hold such values.
_RECIPE_OF_VERSION_1 = {
    "preset": str | None,
    "count": Annotated[int, Meta(ge=1, le=MAX_LINES)],
    "noise": Annotated[float, Meta(ge=0, le=1000)],
    "flipped": Share,
    "held_out": Share,
    "seed": Annotated[int, Meta(ge=0, le=2**32 - 1)],
}
RecipeEntry: Any = _entry_of(
    "RecipeEntry", recipe_types() | _RECIPE_OF_VERSION_1, required=_RECIPE_OF_VERSION_1
)


class VersionEntry(JsonObject):
    """Read first, since a later version may have other keys."""

    version: Annotated[int, Meta(ge=1, le=2**31)]


class StumpEntry(JsonObject):
    round: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
    feature: int | None
    threshold: Number | None
    below: Side
    above: Side


class ModelEntry(JsonObject):
    settings: SettingsEntry
    features: Annotated[list[int], Meta(min_length=1)] | None
    own_stumps: list[StumpEntry]


class ViewEntry(JsonObject):
    across: int
    up: int | None
    x: Span
    y: Span
    scores: bool
    effects: bool = False
    shown_class: Annotated[int, Meta(ge=0, lt=MAX_CLASSES)] = 0


class CursorEntry(JsonObject):
    round: Annotated[int, Meta(ge=0, le=MAX_ROUNDS)]
    phase: PhaseName


class LayersEntry(JsonObject, kw_only=True):
    """The fields of Layers."""

    regions: Literal["confidence", "sign", "off"]
    strips: Literal["errors", "steps", "off"]
    weight_values: bool = False
    flipped: bool = False
    boundary: bool
    learner: bool
    mistakes: bool
    earlier: bool = field(name="earlier-learners")
    weights: bool
    held_out: bool


class ChartEntry(JsonObject):
    page: str | None
    alone: bool
    log_rounds: bool
    varied: Varied = "rounds"
    effort: Effort = "quick"


class InputEntry(JsonObject):
    column: str
    words: list[str]


class ScaleEntry(JsonObject):
    """The fields of Scale."""

    column: str
    kind: ScaleKind
    order: tuple[str, ...] = ()
    utc: bool = False
    day_first: bool | None = None


class TableEntry(JsonObject):
    columns: list[str]
    header: bool
    inputs: list[InputEntry]
    scales: list[ScaleEntry] = field(default_factory=list)


class BlockEntry(JsonObject):
    points: Any  # already an array, unless it is damaged
    labels: list[int | Number]
    held_out: list[int]
    by_hand: list[int]
    gaps: list[int]
    weights: list[Weight] | None


class DataEntry(JsonObject):
    features: Annotated[list[str], Meta(min_length=1, max_length=MAX_COLUMNS)]
    label: str
    classes: Annotated[list[str | bool | int | Number], Meta(max_length=MAX_CLASSES)]
    table: TableEntry | None
    test_given: bool
    blocks: list[BlockEntry]


class StateEntry(JsonObject, kw_only=True):
    """The keys that the project and each of its scenes have: the models, and what is on show."""

    model: ModelEntry
    comparison: ModelEntry | None
    recipe: RecipeEntry
    view: ViewEntry
    cursor: CursorEntry
    layers: LayersEntry
    selection: list[int]
    threshold: Number
    chart: ChartEntry | None = None


class SceneEntry(StateEntry):
    title: str
    walk: Walk
    end: CursorEntry
    data: int  # 0 for the project's own, or n for the nth of more_data
    caption: str = ""
    answer: str = ""
    notes: str = ""
    words_only: bool = False


class ProjectEntry(StateEntry, kw_only=True):
    scenes: Annotated[list[SceneEntry], Meta(max_length=MOST_SCENES)] = field(default_factory=list)
    data: DataEntry
    more_data: Annotated[list[DataEntry], Meta(max_length=MOST_SCENES)] = field(default_factory=list)
