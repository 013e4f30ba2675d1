"""Keeps each formula in a paragraph on one line, or breaks it where a typesetter would."""

import re
from collections.abc import Callable

_NO_BREAK_SPACE, _JOINER = "\N{NO-BREAK SPACE}", "\N{WORD JOINER}"
_RELATIONS, _SUMS, _PRODUCTS = "=≠≈∝≤≥<>", "+−-", "×·*/"
_TERM = r"[^\s\u2e80-\uffff]+"  # Chinese has no spaces, so its characters end a term too
_SIGN = rf" [{re.escape(_RELATIONS + _SUMS + _PRODUCTS)}] "
_FACTOR = r"(?<=[\d½)εαν]) (?=(?:ln|exp|sqrt)\b)|(?<=\bln) (?=[\d(])"  # the spaces in “½ ln 7”
_FORMULA = re.compile(rf"{_TERM}(?:(?:{_SIGN}|{_FACTOR}){_TERM})*")
_BREAK_WITHOUT_SPACE = re.compile(r"(?<=[/|)…])(?=\S)|(?<=\S)(?=[+−(])|(?<=[+−])(?=\S)|(?<=[( ]-)")


def keep_formulas_whole(text: str, fits: Callable[[str], bool]) -> str:
    """The same text to the eye. `fits` says whether a piece of it has room on one line."""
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
