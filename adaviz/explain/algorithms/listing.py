"""A listing is the lines of the Code page. Here are its parts, and the round whose numbers go into it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import prod
from typing import Literal, NamedTuple

from adaviz.core.frame import Frame, Phase
from adaviz.core.round import Round
from adaviz.core.run import Run


class ListingLine(NamedTuple):
    kind: Literal["heading", "words", "remark", "formula", "figures", "python"]
    text: str = ""  # a formula is LaTeX, symbols only
    value: str | None = None  # this round's numbers; empty until their phase is reached


class ListingBlock(NamedTuple):
    """Lines that are lit together, while their phase is on show."""

    phase: Phase | None
    lines: tuple[ListingLine, ...]
    indented: bool = False
    joined: bool = False  # with no gap above it


Listing = tuple[ListingBlock, ...]


@dataclass(frozen=True)
class ShownRound:
    """The round on show, as a listing needs it."""

    frame: Frame
    doubled: bool = False  # whether α is printed as scikit-learn and ESL do
    selected: int | None = None  # a row of the dataset
    drafting: bool = False  # the user is placing a stump, so the round's numbers are about to change

    @property
    def run(self) -> Run:
        return self.frame.run

    @property
    def round(self) -> Round:
        return self.run.rounds[self.frame.t - 1]

    @property
    def phase(self) -> Phase | None:
        if self.drafting:
            return Phase.FIT
        if not self.frame.t:
            return None
        return self.frame.phase

    @property
    def rate(self) -> float:
        return self.run.algorithm.learning_rate

    @property
    def row(self) -> int:
        """The point that serves as the example: the selected one, if it is trained on."""
        dataset = self.frame.dataset
        if self.selected is None or dataset.held_out[self.selected]:
            return int(dataset.held_out.argmin())
        return self.selected

    def product_of_normalisers(self, t: int) -> float:
        return prod((float(past.normaliser) for past in self.run.rounds[:t]), start=1.0)

    def knows(self, phase: Phase) -> bool:
        """Whether that phase's numbers may be shown yet. A lesson may be asking for them."""
        return self.frame.reached(phase) and not self.drafting

    def at(self, phase: Phase, numbers: Callable[[], str]) -> str:
        """The numbers once their phase is reached, and until then an empty string."""
        return numbers() if self.knows(phase) else ""

    def figures(self, phase: Phase, numbers: Callable[[], str]) -> ListingLine:
        """A line of this round's numbers."""
        return ListingLine("figures", value=self.at(phase, numbers))


def words(text: str) -> ListingLine:
    return ListingLine("words", text)


def remark(text: str, applies: bool = True) -> ListingLine | None:
    """A note on how this run departs from the plain case; None if it does not apply."""
    return ListingLine("remark", text) if text and applies else None


def formula(latex: str) -> ListingLine:
    return ListingLine("formula", latex)


def section(phase: Phase | None, heading: str, *lines: ListingLine | str | None) -> ListingBlock:
    """A heading with its lines. A plain text is a line of words, and None is left out."""
    body = [words(line) if isinstance(line, str) else line for line in lines if line]
    return ListingBlock(phase, (ListingLine("heading", heading), *body))
