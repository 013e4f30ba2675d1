"""The markup of captions, notes and lessons: lines, lists, **bold** and $formulas$. All else is text."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

_DISPLAYED = re.compile(r"(?<![\\$])\$\$(?!\$)(\s*[^\s$][^$]*)\$\$")
# Pandoc's rule, which leaves prices alone: no space just inside either dollar, and no digit after the second.
_INLINE = r"(?<![\\$])\$(?![\s$])(?P<formula>(?:\\.|[^$\\])+)(?<!\s)\$(?![\d$])"
_BOLD = r"(?<![0-9A-Za-z)*])\*\*(?![\s*])(?P<bold>.+?)(?<![\s*])\*\*(?![0-9A-Za-z*])"
_SPAN = re.compile(f"{_INLINE}|{_BOLD}")
FORMULAS = f"{_DISPLAYED.pattern}|{_INLINE}"
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_ITEM = re.compile(r"(?:[-*•]|(?P<number>\d{1,2}\.)) +(?=\S)")

# Of formulas in plain text, such as α = ½ ln 7.
_NO_BREAK_SPACE, _JOINER = "\N{NO-BREAK SPACE}", "\N{WORD JOINER}"
_RELATIONS, _SUMS, _PRODUCTS = "=≠≈∝≤≥<>→", "+−-", "×·*/"
_TERM = r"[^\s\u2e80-\uffff]+"  # Chinese has no spaces, so its characters end a term too
_SIGN = rf" [{re.escape(_RELATIONS + _SUMS + _PRODUCTS)}] "
_FACTOR = r"(?<=[\d½)εαν]) (?=(?:ln|exp|sqrt)\b)|(?<=\bln) (?=[\d(])"  # the spaces in “½ ln 7”
_FORMULA = re.compile(rf"{_TERM}(?:(?:{_SIGN}|{_FACTOR}){_TERM})*")
_BREAK_WITHOUT_SPACE = re.compile(r"(?<=[/|)…])(?=\S)|(?<=\S)(?=[+−(])|(?<=[+−])(?=\S)|(?<=[( ]-)")


class Span(NamedTuple):
    text: str
    kind: Literal["text", "bold", "formula"] = "text"


class Block(NamedTuple):
    """One line as typed, or a displayed formula, which is its only span."""

    spans: tuple[Span, ...]
    marker: str = ""  # the bullet or number of an item
    displayed: bool = False
    apart: bool = False  # after an empty line


def blocks(text: str) -> list[Block]:
    found = []
    for index, piece in enumerate(_DISPLAYED.split(_UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text))):
        if index % 2:
            found.append(Block((Span(" ".join(piece.split()), "formula"),), displayed=True))
        else:
            found += _lines(piece)
    return found


def _lines(text: str) -> Iterator[Block]:
    lines = [line.strip() for line in text.splitlines()]
    for index, line in enumerate(lines):
        marker = ""
        if item := _ITEM.match(line):
            marker, line = item["number"] or "•", line[item.end() :]
        if line:
            yield Block(tuple(_spans(line, "text")), marker, apart=index > 0 and not lines[index - 1])


def _spans(line: str, kind: Literal["text", "bold"]) -> Iterator[Span]:
    start = 0
    for found in _SPAN.finditer(line):
        yield from _plain(line[start : found.start()], kind)
        if found["formula"]:
            yield Span(found["formula"], "formula")
        else:
            yield from _spans(found["bold"], "bold")
        start = found.end()
    yield from _plain(line[start:], kind)


def _plain(text: str, kind: Literal["text", "bold"]) -> Iterator[Span]:
    if text:
        yield Span(text.replace("\\$", "$"), kind)


def keep_formulas_whole(text: str, fits: Callable[[str], bool]) -> str:
    """The text with no-break spaces in its formulas. `fits` says whether a piece has room on one line."""
    return _FORMULA.sub(lambda found: _kept_whole(found[0], fits, (_RELATIONS, _SUMS, _PRODUCTS)), text)


def _kept_whole(formula: str, fits: Callable[[str], bool], breaks: tuple[str, ...]) -> str:
    """One that is too long may break before its loosest signs."""
    if fits(formula):
        return _BREAK_WITHOUT_SPACE.sub(_JOINER, formula).replace(" ", _NO_BREAK_SPACE)
    if not breaks:
        return formula
    return " ".join(_kept_whole(part, fits, breaks[1:]) for part in _split(formula, breaks[0]))


def _split(formula: str, signs: str) -> list[str]:
    """Before each of these signs that stands outside all brackets."""
    parts: list[str] = []
    for word in formula.split(" "):
        if not parts or (word in set(signs) and parts[-1].count("(") <= parts[-1].count(")")):
            parts.append(word)
        else:
            parts[-1] += f" {word}"
    return parts
