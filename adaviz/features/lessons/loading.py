"""From a lesson's file to a Lesson that can be taken: its formulas parsed, and each step staged.

Import this only when a lesson is wanted: it loads msgspec, which launch should not wait for.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Pinned, Recipe
from adaviz.core.frame import Cursor, Phase
from adaviz.core.learners.stump import Stump
from adaviz.core.options import one_of
from adaviz.core.presets import PRESETS, suited
from adaviz.core.project import Project, Staging
from adaviz.core.settings import Settings
from adaviz.core.training import require_trainable, takes_own_stumps
from adaviz.core.view import Axes, View
from adaviz.explain.names import class_index
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.lessons.lesson import FIELD, Lesson, Reply, Step, figures_in, formula
from adaviz.files.lessons import read_lesson, shipped_paths
from adaviz.files.lessons.format import (
    AnswerKeys,
    LessonFile,
    PointsKeys,
    SettingsKeys,
    StagingKeys,
    StepKeys,
    StumpKeys,
    as_list,
    step_error,
)
from adaviz.files.lessons.reader import naming_file
from adaviz.files.schema import PHASE_NAMES, given_values
from adaviz.language import _

PAGES = ("points", "rounds", *(chart.name for chart in CHARTS.values() if chart.in_lessons))
TOOLS = ("inspect", "point", "brush", "erase", "pan", "stump")
PANELS = ("canvas", "tools", "tiles", "timeline", "transport", "phases", "page", "messages")


def staged(entry: StagingKeys, before: Staging | None) -> Staging:
    """New data starts afresh; otherwise all that is not named stays, but for the tool and the pointers."""
    _require_one_of("tool", entry.tool, TOOLS)
    _require_one_of("page", entry.page, PAGES)
    _require_one_of("watch", entry.watch, PANELS)
    if before is None or entry.data is not None:
        before = Staging(_new_project(entry))
    document = _document(entry, before.project.document)
    if (entry.tool == "stump" or entry.stumps is not None) and not takes_own_stumps(document):
        raise ValueError(_("Own stumps need two classes, discrete AdaBoost and the stump learner."))
    layers = before.project.layers
    if entry.layers is not None:
        layers = replace(layers, **given_values(entry.layers))
    if entry.formulas is not None:
        before = before._replace(formulas=entry.formulas)
    project = replace(
        before.project,
        document=document,
        cursor=_cursor(entry, before.project.cursor),
        layers=layers,
        selection=_indices("select", entry.select, len(document.dataset)),
    )
    return Staging(
        project,
        page=entry.page or before.page,
        tool=entry.tool or "inspect",
        panel=entry.watch,
        points=_indices("point_at", entry.point_at, len(document.dataset)),
        formulas=before.formulas,
    )


def _new_project(entry: StagingKeys) -> Project:
    data = entry.data_keys()
    if isinstance(data, PointsKeys):
        document = _own_data(data)
        if document.dataset.is_regression or len(document.dataset.features) == 1:
            return Project.of(document, Axes(0))
        return Project.of(document, Axes(0, 1))
    values = given_values(data)
    if "preset" not in values:
        raise ValueError(_("{field} is missing.", field="“preset”"))
    _require_one_of("preset", values["preset"], PRESETS)
    preset = PRESETS[values["preset"]]
    document = preset.document(replace(Recipe(held_out=preset.held_out), **values))
    if entry.train_on is not None:
        return Project.of(document, preset.axes)
    view = View.whole(document, preset.axes)
    return Project(document, view._replace(effects=False))  # a lesson points at things on the canvas


def _own_data(data: PointsKeys) -> Document:
    points = [as_list(row) for row in data.points]
    if data.values is not None:
        dataset = Dataset.from_arrays(points, as_list(data.values), regression=True)
        return Document(dataset, suited(Settings(), dataset))
    if data.labels is None:
        raise ValueError(_("{field} is missing.", field="“labels”"))
    if len({type(label) for label in data.labels}) > 1:
        raise ValueError(_("“labels” must be all text or all whole numbers."))
    return Document(Dataset.from_arrays(points, data.labels))


def _document(entry: StagingKeys, document: Document) -> Document:
    dataset = document.dataset
    if entry.settings is not None:
        document = replace(document, settings=Settings(**given_values(entry.settings)))
    if entry.train_on is not None:
        columns = _indices("train_on", entry.train_on, len(dataset.features))
        document = replace(document, columns=columns or None)
    if rows := _indices("flip", entry.flip, len(dataset)):
        if dataset.is_regression:
            raise ValueError(_("Only points with classes can be flipped."))
        document = replace(document, dataset=dataset.flipped(np.array(rows)))
    if entry.stumps is not None:
        stumps = {stump.round: _stump(stump, document) for stump in as_list(entry.stumps)}
        document = replace(document, own_stumps=stumps)
    if entry.compare is not None:
        document = replace(document, pinned=_pinned(entry.compare, document))
    require_trainable(document)
    if compared := document.pinned_document():
        require_trainable(compared)
    return document


def _pinned(compare: SettingsKeys | str | bool, document: Document) -> Pinned | None:
    if compare is False:
        return None
    if compare is True:
        raise ValueError(_("{field} must be {kind}.", field="“compare”", kind=_("a table in { }")))
    if not isinstance(compare, str):
        return Pinned(Settings(**given_values(compare)), document.columns)
    # "equal-votes"
    has_every_stump = all(t in document.own_stumps for t in range(1, document.settings.rounds + 1))
    if not takes_own_stumps(document) or not has_every_stump:
        raise ValueError(_("Equal votes need “stumps” to give a stump for every round."))
    return Pinned(document.settings, document.columns, document.own_stumps, equal_votes=True)


def _stump(entry: StumpKeys, document: Document) -> Stump:
    below = class_index(document.dataset, str(entry.below))
    (feature,) = _indices("feature", entry.feature, len(document.dataset.features))
    if feature not in document.training_features:
        raise ValueError(_("A stump's feature must be one that is trained on."))
    return Stump(feature, entry.threshold, below, 1 - below)


def _cursor(entry: StagingKeys, before: Cursor) -> Cursor:
    t, phase = before
    if entry.round is not None:
        t, phase = entry.round, Phase.COMBINE
    if entry.phase is not None:
        phase = Phase(PHASE_NAMES.index(entry.phase))
    if t == 0 and phase is not Phase.COMBINE:
        raise ValueError(_("Round 0 has no phases. Name a later round."))
    return Cursor(t, phase)


def _indices(key: str, numbers: int | list[int] | None, count: int) -> tuple[int, ...]:
    """A lesson numbers points and features from 1."""
    distinct = sorted(set(as_list(numbers)))
    if not all(1 <= number <= count for number in distinct):
        raise ValueError(_("{field} must be from {low} to {high}.", field=f"“{key}”", low=1, high=count))
    return tuple(number - 1 for number in distinct)


def _require_one_of(key: str, name: str | None, names: Collection[str]) -> None:
    if name is not None:
        one_of(name, key, names)


@cache
def shipped_lessons() -> tuple[Lesson, ...]:
    """The lessons that come with adaviz, in order."""
    return tuple(map(load_lesson, shipped_paths()))


def load_lesson(path: Path) -> Lesson:
    """Raises ValueError, naming the file and the step."""
    file = read_lesson(path)
    with naming_file(path):
        return build_lesson(file)


def build_lesson(file: LessonFile) -> Lesson:
    """Raises ValueError, naming the step, for a formula that cannot be read or a step that cannot be shown."""
    steps: list[Step] = []
    before = None
    for number, entry in enumerate(file.steps, start=1):
        try:
            step = _step(entry, before)
        except ValueError as error:
            raise step_error(number, error) from None
        steps.append(step)
        before = step.outcome
    return Lesson(file.title, file.about, tuple(steps))


def _step(entry: StepKeys, before: Staging | None) -> Step:
    staging = outcome = staged(entry, before)
    if entry.then is not None:
        outcome = staged(entry.then, staging)
    for text in entry.texts():
        _check_figures(text)
    return Step(
        title=entry.title,
        text=entry.text,
        staging=staging,
        outcome=outcome,
        claims=tuple(map(formula, as_list(entry.claims))),
        ask=entry.ask or "",
        answers=tuple(map(formula, as_list(entry.answer))),
        percent=entry.percent,
        also=tuple(map(_answer, as_list(entry.also))),
        slips=tuple(map(_answer, as_list(entry.slips))),
        choices=tuple(Reply(each.text, formula(each.when), each.hint) for each in as_list(entry.choices)),
        goal=None if entry.goal is None else formula(entry.goal),
        hint=entry.hint,
        explain=entry.explain,
        texts=tuple(entry.texts()),
    )


def _answer(entry: AnswerKeys) -> Reply:
    return Reply("", formula(entry.answer), entry.hint)


def _check_figures(text: str) -> None:
    figures_in(text)
    if {"{", "}"} & set(FIELD.sub("", text)):
        raise ValueError(_("A figure in the text must be a formula between { and }, or end in :%}."))
