"""The parts of a handout, which the templates for HTML, LaTeX and PDF each lay out."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from adaviz.explain.formula import Definition, Equation

_FRACTION = re.compile(r"(\d+)/(\d+)")
_SHORT_VALUE = 42  # letters
PAGE_DIGITS = 120  # across A4, in the type of a table. Each format keeps its digits that narrow.


class Text(NamedTuple):
    text: str
    figures: bool = False  # our own numbers, whose fractions may be stacked; a user's 1/2 stays as typed
    wrong: bool = False

    @property
    def is_short(self) -> bool:
        """Whether it should move to the next line whole, rather than break."""
        return len(self.text) <= _SHORT_VALUE

    def pieces(self) -> list[tuple[str, str, str]]:
        """Stretches of plain text, each with the numerator and denominator that follow it. The last has none."""
        if not self.figures:
            return [(self.text, "", "")]
        parts = [*_FRACTION.split(self.text), "", ""]
        return list(zip(parts[0::3], parts[1::3], parts[2::3], strict=True))


Table = list[list[Text]]  # the first row is the heading


@lru_cache(maxsize=4096)
def width_in_digits(text: str) -> float:
    """Of a cell with its padding, in a wide font such as DejaVu Sans, since the reader's is not known."""
    return 1 + sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " .,:/-()fijlrt":
        return 0.55
    if letter in "mwMW%@…" or east_asian_width(letter) in "WF":
        return 1.6
    if letter.isascii() and (letter.isdigit() or letter.islower()):
        return 1
    return 1.32


def column_widths(table: Table) -> list[float]:
    """In digits."""
    return [max(width_in_digits(cell.text) for cell in column) for column in zip(*table, strict=True)]


class PhaseEntry(NamedTuple):
    name: str
    formula: str  # LaTeX; empty if the round before had the same
    values: tuple[Text, ...]
    sentence: str = ""
    details: tuple[str, ...] = ()  # a line each, such as a tree's leaves


class Section(NamedTuple):
    title: str
    picture: str  # whatever the format needs to show it
    steps: list[PhaseEntry]
    tables: list[Table]

    @property
    def blanks(self) -> list[tuple[str, str]]:
        """On a worksheet: the label of each line to write on, and what is already written there."""
        return [(step.name, "".join(value.text for value in step.values)) for step in self.steps]


class Term(NamedTuple):
    name: str
    meaning: str


class PrintedQuestion(NamedTuple):
    title: str
    text: str
    answers: list[tuple[str, str]]  # labels and values; a blank sheet has no values
    working: str = ""


class KeyEntry(NamedTuple):
    """All the answers to one sheet."""

    title: str
    tables: list[Table]
    notes: list[Term]


class FinalModel(NamedTuple):
    title: str
    equations: list[Equation]
    note: str
    definitions: list[Definition]


class Sheet(NamedTuple):
    title: str
    blank: bool
    subtitle: str
    introduction: str
    data: list[Table]
    sections: Sequence[Section] = ()
    formulas: Sequence[PhaseEntry] = ()  # a worksheet gives them once, to leave room for writing
    terms: Sequence[Term] = ()
    summary: Table | None = None
    conclusion: str = ""
    model: FinalModel | None = None
    questions: Sequence[PrintedQuestion] = ()
    entries: Sequence[KeyEntry] = ()
    course: str = ""  # the teacher's words, above the title
    marks: Table | None = None  # a ruled grid under the title; a row of empty cells is for the marker
    full_names: Sequence[Term] = ()  # of those that the sheet shortens
    roomy: bool = False  # whether a worksheet's leaf has space for taller rows
