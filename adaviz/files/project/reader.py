"""From a project file's parsed JSON to a Project, in any version of the format.

A `place` is the path of a key for use in messages, such as data.blocks[0].
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from adaviz.core.arrays import LARGEST
from adaviz.core.dataset import Dataset, Origin
from adaviz.core.document import Document, Pinned, Recipe
from adaviz.core.frame import Cursor, Phase
from adaviz.core.interval import Interval
from adaviz.core.learners.stump import Stump
from adaviz.core.presets import PRESETS
from adaviz.core.project import ChartChoice, Project, Scene
from adaviz.core.scale import Scale
from adaviz.core.settings import Settings, applies
from adaviz.core.view import Axes, Layers, View
from adaviz.files.project.format import (
    BlockEntry,
    CursorEntry,
    DataEntry,
    ModelEntry,
    ProjectEntry,
    RecipeEntry,
    SceneEntry,
    SettingsEntry,
    StateEntry,
    StumpEntry,
    ViewEntry,
)
from adaviz.files.schema import PHASE_NAMES, SchemaError, convert, given_values
from adaviz.language import _


def project_from(root: dict[str, Any], version: int) -> Project:
    """Raises SchemaError, naming the key, for whatever breaks a rule of the format."""
    _add_newer_keys(root, version)
    entry = convert(root, ProjectEntry)
    dataset = _dataset(entry.data, "data")
    if version == 1:  # held-out rows that no share accounts for were a given test set
        dataset = replace(dataset, test_given=not entry.recipe.held_out and bool(dataset.held_out.any()))
    datasets = [dataset, *(_dataset(data, f"more-data[{n}]") for n, data in enumerate(entry.more_data))]
    scenes = [_scene(scene, datasets, version, f"scenes[{n}]") for n, scene in enumerate(entry.scenes)]
    return replace(_state(entry, dataset, version, prefix=""), scenes=tuple(scenes))


def _add_newer_keys(root: dict[str, Any], version: int) -> None:
    """Give an older file the keys that were added since, so that one schema serves all versions."""
    if version < 2:
        root.update({"scenes": [], "more-data": []})
        for view in _objects(root.get("view")):
            view["scores"] = False
        for data in _objects(root.get("data")):
            data["test-given"] = False
            for block in _objects(data.get("blocks")):
                block.update(gaps=[], weights=None)
    if version < 3:
        for state in (root, *_objects(root.get("scenes"))):
            state["threshold"] = 0.0


def _objects(value: Any) -> list[dict[str, Any]]:
    """A JSON object, or those in a list. Anything else is left for the schema to refuse."""
    if not isinstance(value, list):
        value = [value]
    return [each for each in value if isinstance(each, dict)]


def _scene(entry: SceneEntry, datasets: list[Dataset], version: int, place: str) -> Scene:
    _require_position(entry.data, len(datasets), f"{place}.data")
    project = _state(entry, datasets[entry.data], version, prefix=f"{place}.")
    return Scene(
        entry.title,
        project,
        entry.walk,
        _cursor(entry.end),
        caption=entry.caption,
        answer=entry.answer,
        notes=entry.notes,
        words_only=entry.words_only,
    )


def _state(entry: StateEntry, dataset: Dataset, version: int, prefix: str) -> Project:
    model = _model(entry.model, dataset, version, f"{prefix}model")
    pinned = None
    if entry.comparison is not None:
        pinned = _model(entry.comparison, dataset, version, f"{prefix}comparison")
    document = Document(
        dataset,
        settings=model.settings,
        columns=model.columns,
        own_stumps=model.own_stumps,
        recipe=_recipe(entry.recipe, dataset),
        pinned=pinned,
    )
    chart = ChartChoice()
    if entry.chart is not None:
        chart = ChartChoice(**given_values(entry.chart))
    _require_positions(entry.selection, len(dataset), f"{prefix}selection")
    return Project(
        document,
        view=_view(entry.view, dataset, f"{prefix}view"),
        cursor=_cursor(entry.cursor),
        layers=Layers(**given_values(entry.layers)),
        selection=tuple(sorted(set(entry.selection))),
        chart=chart,
        threshold=entry.threshold,
    )


def _dataset(data: DataEntry, place: str) -> Dataset:
    if len(set(data.classes)) < len(data.classes):
        raise SchemaError(_("{field} has the same entry twice.", field=f"{place}.classes"))
    _require_finite([label for label in data.classes if isinstance(label, int)], f"{place}.classes")
    count = sum(len(block.labels) for block in data.blocks)
    for index, block in enumerate(data.blocks):
        _check_block(block, data, f"{place}.blocks[{index}]")
    weights = [weight for block in data.blocks for weight in block.weights or ()]
    if 0 < len(weights) < count:
        raise SchemaError(_("{field} must have weights in every block or in none.", field=f"{place}.blocks"))

    points = np.empty((count, len(data.features)), order="F")
    targets = np.empty(count, dtype=np.intp if data.classes else float)
    held_out = np.zeros(count, dtype=bool)
    by_hand = np.zeros(count, dtype=bool)
    gaps = np.zeros(points.shape, dtype=bool)
    start = 0
    for block in data.blocks:
        rows = slice(start, start + len(block.labels))
        points[rows] = block.points
        targets[rows] = block.labels
        held_out[rows][block.held_out] = True
        by_hand[rows][block.by_hand] = True
        gaps[rows].reshape(-1)[block.gaps] = True
        start = rows.stop
    return Dataset(
        points=points,
        targets=targets,
        classes=tuple(data.classes),
        features=tuple(data.features),
        held_out=held_out,
        by_hand=by_hand,
        target_name=data.label,
        origin=_origin(data, f"{place}.table"),
        test_given=data.test_given,
        weights=np.array(weights) if weights else None,
        gaps=gaps if gaps.any() else None,
    )


def _check_block(block: BlockEntry, data: DataEntry, place: str) -> None:
    points = block.points
    is_table = isinstance(points, np.ndarray) and points.shape[1:] == (len(data.features),)
    if not is_table or not np.isfinite(points).all():
        message = _("{field} must be rows with a finite number for each feature.", field=f"{place}.points")
        raise SchemaError(message)
    for key, values in (("labels", block.labels), ("weights", block.weights)):
        if values is not None and len(values) != len(points):
            raise SchemaError(_("{field} must have one entry for each point.", field=f"{place}.{key}"))
    if data.classes:
        _require_positions(block.labels, len(data.classes), f"{place}.labels")
    else:
        _require_finite(block.labels, f"{place}.labels")
    _require_positions(block.held_out, len(points), f"{place}.held-out")
    _require_positions(block.by_hand, len(points), f"{place}.by-hand")
    _require_positions(block.gaps, points.size, f"{place}.gaps")


def _origin(data: DataEntry, place: str) -> Origin | None:
    table = data.table
    if table is None:
        return None
    origin = Origin(
        columns=tuple(table.columns),
        inputs=tuple(entry.column for entry in table.inputs),
        levels=tuple(tuple(entry.words) for entry in table.inputs),
        header=table.header,
        scales=tuple(Scale(**given_values(entry)) for entry in table.scales),
    )
    used = {*origin.inputs, data.label}
    are_distinct = len(used) == len(origin.inputs) + 1
    if origin.features != tuple(data.features) or not are_distinct or not used <= set(origin.columns):
        raise SchemaError(_("{field} does not agree with the features and the label.", field=place))
    single = {name for name, word in origin.sources() if word is None}
    for index, scale in enumerate(origin.scales):
        if scale.column not in single or bool(scale.order) != (scale.kind == "ordered"):
            field = f"{place}.scales[{index}]"
            raise SchemaError(_("{field} does not agree with the features and the label.", field=field))
    return origin


def _model(entry: ModelEntry, dataset: Dataset, version: int, place: str) -> Pinned:
    features = len(dataset.features)
    columns = None
    if entry.features is not None:
        _require_positions(entry.features, features, f"{place}.features")
        columns = tuple(entry.features)
    own_stumps = {}
    for index, stump in enumerate(entry.own_stumps):
        own_stumps[stump.round] = _stump(stump, features, f"{place}.own-stumps[{index}]")
    if len(own_stumps) < len(entry.own_stumps):
        raise SchemaError(_("{field} has the same entry twice.", field=f"{place}.own-stumps"))
    return Pinned(_settings(entry.settings, version, f"{place}.settings"), columns, own_stumps)


def _settings(entry: SettingsEntry, version: int, place: str) -> Settings:
    try:
        settings = Settings(**given_values(entry))
    except ValueError as error:
        raise SchemaError(_("In {field}: {reason}", field=place, reason=str(error)[:200])) from error
    if version < 3 and applies(settings, "start"):  # there was no other start
        return replace(settings, start="learner")
    return settings


def _stump(entry: StumpEntry, features: int, place: str) -> Stump:
    if (entry.feature is None) != (entry.threshold is None):
        raise SchemaError(_("{field} must have both a feature and a threshold, or neither.", field=place))
    if entry.feature is not None:
        _require_position(entry.feature, features, f"{place}.feature")
    return Stump(entry.feature, entry.threshold, entry.below, entry.above)


def _recipe(entry: RecipeEntry, dataset: Dataset) -> Recipe:
    """The points are all in the file, so a preset that is gone or does not fit them costs only its sliders."""
    recipe = Recipe(**given_values(entry))
    if recipe.preset in PRESETS:
        made = PRESETS[recipe.preset].dataset(Recipe())
        same_columns = made.features == dataset.features and made.is_regression == dataset.is_regression
        if same_columns and len(made.classes) <= len(dataset.classes):
            return recipe
    return replace(recipe, preset=None)


def _view(entry: ViewEntry, dataset: Dataset, place: str) -> View:
    _require_position(entry.across, len(dataset.features), f"{place}.across")
    if entry.up is not None:
        _require_position(entry.up, len(dataset.features), f"{place}.up")
        if entry.up == entry.across or dataset.is_regression:
            message = _("{field} must be another feature than the one across, and null in regression.")
            raise SchemaError(message.format(field=f"{place}.up"))
    return View(
        axes=Axes(entry.across, entry.up),
        x=_interval(entry.x, f"{place}.x"),
        y=_interval(entry.y, f"{place}.y"),
        scores=entry.scores,
        effects=entry.effects,
        shown_class=min(entry.shown_class, max(len(dataset.classes) - 1, 0)),
    )


def _interval(ends: list[float], place: str) -> Interval:
    axis = Interval(*ends)
    if axis.half < max(math.ulp(axis.low), math.ulp(axis.high), 1e-301):
        raise SchemaError(_("{field} must run from a lower number to a clearly higher one.", field=place))
    return axis


def _cursor(entry: CursorEntry) -> Cursor:
    if entry.round == 0:  # it has no phases
        return Cursor()
    return Cursor(entry.round, Phase(PHASE_NAMES.index(entry.phase)))


def _require_position(position: int, count: int, place: str) -> None:
    if not 0 <= position < count:
        raise SchemaError(_("{field} must be from {low} to {high}.", field=place, low=0, high=count - 1))


def _require_positions(positions: Sequence[float], count: int, place: str) -> None:
    if not positions:
        return
    if set(map(type, positions)) != {int} or min(positions) < 0 or max(positions) >= count:
        message = _("{field} must be a list of positions from 0, below {count:,}.", field=place, count=count)
        raise SchemaError(message)


def _require_finite(numbers: Sequence[float], place: str) -> None:
    """A whole number in JSON can be too large for a float, and msgspec's bounds on one stop at 64 bits."""
    if max(map(abs, numbers), default=0) > LARGEST:
        low, high = f"{-LARGEST:g}", f"{LARGEST:g}"
        raise SchemaError(_("{field} must be from {low} to {high}.", field=place, low=low, high=high))
