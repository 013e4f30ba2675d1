"""Which module explains which algorithm: the one with the same name as the algorithm's own."""

from importlib import import_module
from typing import Protocol, cast

from adaviz.core.run import Run
from adaviz.explain.algorithms.card import CardWriter
from adaviz.explain.algorithms.listing import Listing, ShownRound


class AlgorithmTexts(Protocol):
    """What each such module has."""

    Card: type[CardWriter]

    def pseudocode(self, shown: ShownRound) -> Listing: ...

    def derivation(self, shown: ShownRound) -> Listing: ...


def texts_of(run: Run) -> AlgorithmTexts:
    """By the exact class: the texts of a class that it inherits from would be false of it."""
    name = type(run.algorithm).__module__.rpartition(".")[2]
    return cast(AlgorithmTexts, import_module(f"{__package__}.{name}"))
