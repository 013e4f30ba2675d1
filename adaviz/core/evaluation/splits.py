"""The splits that an evaluation trains and tests on: folds of a table, or fresh samples of a preset."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Floats, Indices
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Recipe
from adaviz.core.evaluation.choosing import BOOTSTRAP_DRAWS, scale_of
from adaviz.core.presets import PRESETS, preset_of
from adaviz.core.sample import fold_numbers, usual_folds
from adaviz.language import _

MAX_SPLITS = 1_000
TEST_POINTS = 2_000  # for each fresh sample
MAX_GROUPS = 128  # losses are kept by group, so that their memory does not grow with the rows


class Groups(NamedTuple):
    """Independent parts of what was tested on: rows of one class, or whole fresh samples.

    A `losses` array has a line for each group, and the lines add up to the error.
    """

    strata: Indices  # each group's class, since the share of each class is taken as given; otherwise 0
    sizes: Indices

    def members(self) -> list[Indices]:
        """The groups of each stratum."""
        return [np.flatnonzero(self.strata == stratum) for stratum in np.unique(self.strata)]

    @np.errstate(over="ignore")
    def standard_error(self, losses: Floats) -> Floats:
        """Of the sum over the groups, for each column of `losses`."""
        unit = scale_of(losses)
        variance = np.zeros(losses.shape[1:])
        for members in self.members():
            count, scaled = len(members), losses[members] / unit
            if count > 1:
                shares = self.sizes[members] / self.sizes[members].sum()
                residuals = scaled - np.multiply.outer(shares, scaled.sum(axis=0))
                variance += (residuals**2).sum(axis=0) * count / (count - 1)
        error: Floats = np.sqrt(variance) * unit
        return error

    def bootstrap_counts(self, seed: int) -> Floats:
        """For each draw of the bootstrap, how many times it takes each group."""
        random = np.random.default_rng([seed, 4])
        counts = np.zeros((BOOTSTRAP_DRAWS, len(self.sizes)))
        for members in self.members():
            picks = random.choice(members, (BOOTSTRAP_DRAWS, len(members)))
            np.add.at(counts, (np.arange(BOOTSTRAP_DRAWS)[:, None], picks), 1)
        return counts


@dataclass(frozen=True, eq=False)
class Splits:
    dataset: Dataset  # without its held-out rows, which must stay a fair test of whatever is chosen
    folds: int
    repeats: int
    seed: int
    recipe: Recipe | None  # to draw fresh samples from; None to cross-validate

    @classmethod
    def of(cls, document: Document, folds: int | None = None, repeats: int = 1) -> Splits:
        """Raises ValueError, with a message for the user, if the folds or repeats are out of range."""
        dataset = document.dataset.rows(document.dataset.training_rows)
        recipe = document.recipe if _is_as_generated(dataset, document.recipe) else None
        if folds is None:
            folds = usual_folds(dataset)
        if folds < 2:
            raise ValueError(_("There must be at least 2 folds, not {folds}.", folds=folds))
        if repeats < 1:
            raise ValueError(_("There must be at least 1 repeat, not {repeats}.", repeats=repeats))
        if recipe is None and folds > len(dataset):
            message = _("{folds:,} folds need as many training points, and there are only {count:,}.")
            raise ValueError(message.format(folds=folds, count=len(dataset)))
        if folds * repeats > MAX_SPLITS:
            raise ValueError(_("Folds × repeats can be at most {limit:,}.", limit=MAX_SPLITS))
        return cls(dataset, folds, repeats, document.settings.seed, recipe)

    def __len__(self) -> int:
        return self.folds * self.repeats

    def __iter__(self) -> Iterator[tuple[Dataset, Dataset]]:
        """The rows to train on and the rows to test on. The missing values of both are filled from the former alone."""
        if self.recipe:
            yield from (_fresh_sample(self.recipe, number) for number in range(len(self)))
            return
        for repeat in range(self.repeats):
            numbers = self.fold_numbers(repeat)
            for fold in range(self.folds):
                split = self.dataset.holding_out(numbers == fold)
                split = replace(split, gaps=None)  # or taking rows would fill them again
                yield split.rows(~split.held_out), split.rows(split.held_out)

    @property
    def overlap(self) -> float:
        """Test rows over training rows, in Nadeau and Bengio's correction. Fresh samples share nothing."""
        if self.recipe:
            return 0.0
        return 1 / (self.folds - 1)

    @property
    def inflation(self) -> float:
        """The factor on standard errors. Cross-validation also trains on each row, which can double the variance."""
        return 1.0 if self.recipe else 2**0.5

    @property
    def tested(self) -> int:
        """How many different points are tested on."""
        return TEST_POINTS * len(self) if self.recipe else len(self.dataset)

    @cached_property
    def groups(self) -> Groups:
        sizes = np.bincount(self.group_numbers)
        strata = np.zeros(len(sizes), dtype=np.intp)
        if self.dataset.classes and not self.recipe:
            strata[self.group_numbers] = self.dataset.targets
        return Groups(strata, sizes)

    @cached_property
    def group_numbers(self) -> Indices:
        """Of each fresh sample, or else of each row, which stays in its group through all repeats."""
        if self.recipe:
            return np.arange(len(self)) % MAX_GROUPS
        order = np.random.default_rng([self.seed, 3]).permutation(len(self.dataset))
        classes = class_numbers(self.dataset)[order]
        present = np.flatnonzero(np.bincount(classes))
        numbers, used = np.empty(len(order), dtype=np.intp), 0
        for each in present:
            rows = order[classes == each]
            count = min(len(rows), MAX_GROUPS // len(present))
            numbers[rows] = used + np.arange(len(rows)) % count
            used += count
        return numbers

    def tested_groups(self) -> Iterator[Indices]:
        """For each split, the group of each row that it tests on."""
        if self.recipe:
            yield from (np.full(TEST_POINTS, group) for group in self.group_numbers)
            return
        for repeat in range(self.repeats):
            numbers = self.fold_numbers(repeat)
            yield from (self.group_numbers[numbers == fold] for fold in range(self.folds))

    def fold_numbers(self, repeat: int) -> Indices:
        """Each row's fold in that repeat."""
        return fold_numbers(self.dataset, self.folds, self.seed, repeat)


def class_numbers(dataset: Dataset) -> Indices:
    """Each row's class. In regression all rows are of one."""
    if dataset.is_regression:
        return np.zeros(len(dataset), dtype=np.intp)
    return dataset.targets


def _is_as_generated(training: Dataset, recipe: Recipe) -> bool:
    """Once a point is edited, the preset no longer says where such data comes from."""
    preset = preset_of(recipe)
    if preset is None or not preset.generated or training.weights is not None:
        return False
    made = preset.dataset(recipe)
    made = made.rows(made.training_rows)
    parts = "classes", "points", "targets"
    return all(np.array_equal(getattr(made, part), getattr(training, part)) for part in parts)


def _fresh_sample(recipe: Recipe, number: int) -> tuple[Dataset, Dataset]:
    # Beyond any seed of the user's, and that of the points that the timeline tests on.
    preset, seed = PRESETS[recipe.preset or ""], recipe.seed + 2**33 * (number + 1)
    sample = preset.dataset(replace(recipe, seed=seed))
    test = preset.dataset(replace(recipe, seed=seed + 2**32, count=TEST_POINTS, held_out=0))
    return sample.rows(sample.training_rows), test
