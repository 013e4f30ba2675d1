"""From a Project to the JSON text of its file."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct, to_builtins

from adaviz.core.dataset import Dataset, Origin
from adaviz.core.document import Document, Pinned
from adaviz.core.frame import Cursor
from adaviz.core.labels import Label
from adaviz.core.progress import Progress
from adaviz.core.project import Project, Scene
from adaviz.files.project.format import (
    BlockEntry,
    ChartEntry,
    CursorEntry,
    DataEntry,
    InputEntry,
    LayersEntry,
    ModelEntry,
    RecipeEntry,
    ScaleEntry,
    SettingsEntry,
    StateEntry,
    StumpEntry,
    TableEntry,
    ViewEntry,
)
from adaviz.files.schema import PHASE_NAMES

Entry = TypeVar("Entry", bound=Struct)

BLOCK_CELLS = 20_000  # parsed in a few milliseconds, after which other threads get their turn


def json_pieces(header: dict[str, Any], project: Project, progress: Progress) -> Iterator[str]:
    """The file's text, with the data a block at a time, so that it is never all in memory."""
    # Scenes often share their data, with each other or with the project.
    states = [project, *(scene.project for scene in project.scenes)]
    datasets = list(dict.fromkeys(state.document.dataset for state in states))
    placeholder = os.urandom(16).hex()  # stands for a dataset's blocks; no user's text can be taken for it
    outline = header | _outline(project, datasets, placeholder)
    # Escaped to ASCII: one wider character would double the memory that reading the whole text takes.
    opening, *closings = json.dumps(outline, indent=1).split(f'"{placeholder}"')
    yield opening
    done, total = 0, sum(map(len, datasets))
    for dataset, closing in zip(datasets, closings, strict=True):
        yield "["
        block_rows = max(1, BLOCK_CELLS // (len(dataset.features) + 1))
        for start in range(0, len(dataset), block_rows):
            progress((done + start) / total)
            if start:
                yield ","
            yield _block_text(dataset, slice(start, start + block_rows))
        done += len(dataset)
        yield f"\n  ]{closing}"
    progress(1)
    yield "\n"


def _outline(project: Project, datasets: list[Dataset], placeholder: str) -> dict[str, Any]:
    """All but the blocks. Only a lecture has the keys `scenes` and `more-data`."""
    outline = _json_object(_state(project))
    data, *more_data = (_json_object(_data(dataset)) | {"blocks": placeholder} for dataset in datasets)
    if not project.scenes:
        return outline | {"data": data}
    scenes = [_scene(scene, datasets.index(scene.project.document.dataset)) for scene in project.scenes]
    return outline | {"scenes": scenes, "data": data, "more-data": more_data}


def _json_object(entry: object) -> dict[str, Any]:
    fields: dict[str, Any] = to_builtins(entry, enc_hook=np.generic.item)
    return fields


def _entry(kind: type[Entry], source: object, **others: object) -> Entry:
    """Each key is the attribute of the same name in `source`, unless it is among `others`."""
    same = {name: getattr(source, name) for name in kind.__struct_fields__ if name not in others}
    return kind(**same, **others)


def _block_text(dataset: Dataset, rows: slice) -> str:
    block = BlockEntry(
        points=None,
        labels=dataset.targets[rows].tolist(),
        held_out=np.flatnonzero(dataset.held_out[rows]).tolist(),
        by_hand=np.flatnonzero(dataset.by_hand[rows]).tolist(),
        gaps=[] if dataset.gaps is None else np.flatnonzero(dataset.gaps[rows]).tolist(),
        weights=None if dataset.weights is None else dataset.weights[rows].tolist(),
    )
    # The points are put in afterwards, since msgspec would copy every row.
    fields = _json_object(block) | {"points": dataset.points[rows].tolist()}
    lines = (f'"{key}": {json.dumps(value, allow_nan=False)}' for key, value in fields.items())
    return "\n   {" + ",\n    ".join(lines) + "}"


def _scene(scene: Scene, data: int) -> dict[str, Any]:
    own_keys = {
        "title": scene.title,
        "caption": scene.caption,
        "answer": scene.answer,
        "notes": scene.notes,
        "words-only": scene.words_only,
        "walk": scene.walk,
        "end": _json_object(_cursor(scene.end)),
        "data": data,
    }
    return own_keys | _json_object(_state(scene.project))


def _state(project: Project) -> StateEntry:
    document, view = project.document, project.view
    return StateEntry(
        model=_model(document),
        comparison=_model(document.pinned) if document.pinned else None,
        recipe=RecipeEntry(**asdict(document.recipe)),
        view=_entry(ViewEntry, view, **view.axes._asdict(), x=[*map(float, view.x)], y=[*map(float, view.y)]),
        cursor=_cursor(project.cursor),
        layers=LayersEntry(**asdict(project.layers)),
        selection=list(project.selection),
        threshold=float(project.threshold),
        chart=ChartEntry(**project.chart._asdict()),
    )


def _cursor(cursor: Cursor) -> CursorEntry:
    return CursorEntry(round=cursor.t, phase=PHASE_NAMES[cursor.phase])


def _model(model: Document | Pinned) -> ModelEntry:
    stumps = [
        _entry(StumpEntry, stump, round=t, below=int(stump.below), above=int(stump.above))
        for t, stump in sorted(model.own_stumps.items())
    ]
    features = list(model.columns) if model.columns else None
    return ModelEntry(SettingsEntry(**asdict(model.settings)), features, stumps)


def _data(dataset: Dataset) -> DataEntry:
    classes, table = [*map(_class, dataset.classes)], dataset.origin and _table(dataset.origin)
    return _entry(DataEntry, dataset, label=dataset.target_name, classes=classes, table=table, blocks=[])


def _class(label: object) -> Label:
    """Data from Python may have classes of any type, such as dates. Those are saved as text."""
    if isinstance(label, Label):
        return label
    return str(label)


def _table(origin: Origin) -> TableEntry:
    inputs = [*map(InputEntry, origin.inputs, map(list, origin.levels))]
    scales = [ScaleEntry(**scale._asdict()) for scale in origin.scales]
    return _entry(TableEntry, origin, inputs=inputs, scales=scales)
