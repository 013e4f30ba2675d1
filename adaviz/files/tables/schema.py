"""How a training table's columns became features: all that is needed to read another table alike."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from adaviz.core.arrays import Bools, Floats
from adaviz.core.dataset import Dataset, Origin
from adaviz.core.labels import Label
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.scale import Scale
from adaviz.files.tables.column import SourceColumn
from adaviz.files.tables.errors import TableError, check_size
from adaviz.language import _


@dataclass(frozen=True)
class Schema:
    """A data set's `Origin`, with its label as it is now."""

    columns: tuple[str, ...]  # all of the table's
    inputs: tuple[str, ...]  # those that became features
    levels: tuple[tuple[str, ...], ...]  # each input's categories; none for a numeric one
    label: str
    classes: tuple[Label, ...]  # none where the label is a number to predict
    header: bool
    unused: tuple[str, ...] = ()  # feature columns that a model does without
    scales: tuple[Scale, ...] = ()
    # The value imputed for an input's missing numbers. A function, as most tables never need the medians.
    fill: Callable[[str], float] = field(kw_only=True, compare=False, repr=False)

    @property
    def origin(self) -> Origin:
        return Origin(self.columns, self.inputs, self.levels, self.header, self.scales)

    def needing(self, features: Collection[int]) -> tuple[Schema, list[int]]:
        """With only the inputs behind these features, and the positions here of the features that it keeps."""
        levels = dict(zip(self.inputs, self.levels, strict=True))
        sources = [name for name, _word in self.origin.sources()]
        used = {sources[feature] for feature in features}
        kept = {name: words for name, words in levels.items() if name in used}
        unused = tuple(name for name in levels if name not in used)
        narrowed = replace(self, inputs=tuple(kept), levels=tuple(kept.values()), unused=unused)
        return narrowed, [feature for feature, name in enumerate(sources) if name in used]

    @classmethod
    def of(cls, dataset: Dataset) -> Schema:
        """Data that never came from a file is laid out as its features, then its label."""
        names, label = dataset.features, dataset.target_name
        plain = Origin((*names, label), names, ((),) * len(names), header=False)
        origin = dataset.origin or plain

        def fill(name: str) -> float:
            return dataset.fill([*origin.sources()].index((name, None)))

        return cls(**origin._asdict(), label=label, classes=dataset.classes, fill=fill)


def build_points(columns: Sequence[SourceColumn], origin: Origin, progress: Progress) -> Floats:
    """As `encode_points`, within the limits of what is read from a file."""
    try:
        check_size(len(columns[0]), len(origin.features))
    except TableError as error:
        raise TableError(_("Text features take a column for each word. {problem}", problem=error)) from error
    return encode_points(columns, origin, progress)


def origin_of(
    names: Mapping[SourceColumn, str], inputs: Sequence[SourceColumn], usable: Bools, header: bool
) -> Origin:
    """How these columns become features. A column's categories are those in its usable rows."""
    levels = tuple(() if column.is_numeric else column.rows(usable).levels() for column in inputs)
    scales = tuple(column.scale._replace(column=names[column]) for column in inputs if column.scale)
    return Origin(tuple(names.values()), tuple(names[column] for column in inputs), levels, header, scales)


def encode_points(
    columns: Sequence[SourceColumn], origin: Origin, progress: Progress = ignore_progress
) -> Floats:
    """The feature matrix. A numeric column keeps NaN for a missing value, and a categorical one is one-hot encoded."""
    width = len(origin.features)
    points = np.empty((len(columns[0]), width), order="F")
    feature = 0
    for column, categories in zip(columns, origin.levels, strict=True):
        progress(feature / width)
        if categories:
            one_hot = np.arange(len(categories))[:, None] == column.indices_in(categories)
            points[:, feature : feature + len(categories)] = one_hot.T
            feature += len(categories)
        else:
            points[:, feature] = column.numbers
            feature += 1
    progress(1)
    return points
