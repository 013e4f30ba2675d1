"""A second table, matched to a model's data: to test the model on, or for it to predict."""

from pathlib import Path
from typing import NamedTuple

from adaviz.core.arrays import Array, Floats
from adaviz.core.dataset import Dataset
from adaviz.files.progress import Progress
from adaviz.files.tables import ReadOptions, Schema, read_matching


class GivenTest(NamedTuple):
    points: Floats  # NaN in the gaps
    targets: Array
    notes: tuple[str, ...]


def read_test(dataset: Dataset, source: Path | str, options: ReadOptions, progress: Progress) -> GivenTest:
    test = read_matching(source, Schema.of(dataset), options, need_labels=True, progress=progress)
    assert test.targets is not None
    return GivenTest(test.points, test.targets, test.notes)
