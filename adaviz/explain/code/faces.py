"""The three faces of the Code page."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from adaviz.explain.code import texts
from adaviz.explain.code.listing import Listing, ListingBlock, ShownRound, words
from adaviz.explain.code.source import python_listing
from adaviz.language import N_, _


class CodeFace(NamedTuple):
    title: str
    meaning: str
    listing: Callable[[ShownRound], Listing]


def _written(name: str, absent: str, shown: ShownRound) -> Listing:
    """The algorithm's own text or none: that of a class it inherits from would be false of it."""
    write = _writer(type(shown.run.algorithm).__module__.rpartition(".")[2], name)
    return write(shown) if write else (ListingBlock(None, (words(_(absent)),)),)


@cache
def _writer(algorithm: str, name: str) -> Callable[[ShownRound], Listing] | None:
    module = f"{texts.__name__}.{algorithm}"
    return getattr(import_module(module), name, None) if find_spec(module) else None


FACES = {
    "pseudocode": CodeFace(
        N_("Pseudocode"),
        N_("The algorithm as a book would print it."),
        partial(
            _written, "pseudocode", N_("This algorithm has no pseudocode yet. Python shows what it does.")
        ),
    ),
    "python": CodeFace(
        N_("Python"), N_("The code that trained this model, read from its own file."), python_listing
    ),
    "derivation": CodeFace(
        N_("Derivation"),
        N_("Where each formula comes from."),
        partial(
            _written, "derivation", N_("This algorithm has no derivation yet. Python shows what it does.")
        ),
    ),
}
# Each face is a page beside the charts, so it is remembered as any other page is.
CODE_PAGES = {f"code-{face}": face for face in FACES}
