"""Everything a run depends on: the unit of undo and of saving."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from adaviz.core.dataset import Dataset
from adaviz.core.learners.stump import Stump
from adaviz.core.settings import Settings


@dataclass(frozen=True)
class Recipe:
    """How the data was made, so that a slider can make it again."""

    preset: str | None = None
    count: int = 120
    noise: float = 0.15
    flipped: float = 0.0
    held_out: float = 0.0
    seed: int = 0


@dataclass(frozen=True)
class Pinned:
    """The other side of a comparison: another way to train on the same data."""

    settings: Settings
    columns: tuple[int, ...] | None = None
    own_stumps: Mapping[int, Stump] = field(default_factory=dict)
    equal_votes: bool = False


class WorkIdentity:
    """Shared by a document and its edits, and by no other: what tells one piece of work from the next."""


@dataclass(frozen=True, eq=False)
class Document:
    dataset: Dataset
    settings: Settings = field(default_factory=Settings)
    columns: tuple[int, ...] | None = None  # the features to train on; None for all
    own_stumps: Mapping[int, Stump] = field(default_factory=dict)  # the user's choices, by round
    recipe: Recipe = field(default_factory=Recipe)
    pinned: Pinned | None = None
    identity: WorkIdentity = field(default_factory=WorkIdentity, repr=False)
    equal_votes: bool = False  # each own stump gets one vote; only a lesson sets it, so it is never saved

    def pinned_document(self) -> Document | None:
        pinned = self.pinned
        if pinned is None:
            return None
        model = pinned.settings, pinned.columns, pinned.own_stumps
        return Document(self.dataset, *model, self.recipe, equal_votes=pinned.equal_votes)

    @property
    def training_features(self) -> tuple[int, ...]:
        return tuple(sorted(set(self.columns or range(len(self.dataset.features)))))
