"""A handout as LaTeX, whatever characters it holds. Its pictures are the pages of one PDF beside it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from markupsafe import Markup

from adaviz.features.homework.parts import Sheet
from adaviz.features.homework.templates import new_environment
from adaviz.language import unmarked

if TYPE_CHECKING:
    from jinja2 import Environment

_CHINESE = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff01-\uff5e]")
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho "
    "varsigma sigma tau upsilon varphi chi psi omega"
)
_MATHS = {
    **{chr(ord("α") + n): rf"\{name}" for n, name in enumerate(_GREEK.split()) if name != "-"},
    **{chr(ord("₀") + digit): f"_{digit}" for digit in range(10)},
    **{"−": "-", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "×": r"\times", "·": r"\cdot"},
    **{"←": r"\leftarrow", "→": r"\rightarrow", "½": r"\tfrac{1}{2}", "Δ": r"\Delta", "Σ": r"\Sigma"},
    **{"∏": r"\prod", "∞": r"\infty", "Ω": r"\Omega", "ₖ": "_k", "√": r"\surd", "÷": r"\div"},
}
_ESCAPES = {
    **{letter: rf"\{letter}" for letter in "#$%&_{}"},
    **{letter: rf"\({maths}\)" for letter, maths in _MATHS.items()},
    # After a row's end, [ and * would be read as its options; the others would form ligatures.
    **{letter: f"{{{letter}}}" for letter in "[]*"},
    **{letter: f"{letter}{{}}" for letter in "-<>"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "“": "``",
    "”": "''",
    "‘": "`",
    "’": "'",
    "…": r"\dots{}",
    "–": "--",
    "—": "---",
    "€": r"\texteuro{}",
}
_SUBSCRIPT = re.compile("[₀-₉ₖ]+(,[₀-₉]+)?")
_EXPONENT = re.compile(r"(?<=\d)e(−?\d+)")
_NOT_IN_T1 = "ĦħĸĿŀŉŦŧſ"  # of the Latin letters up to U+017F


@lru_cache(maxsize=4096)  # a class's sheets repeat most of their words and figures
def escape(text: str) -> str:
    """LaTeX that prints the text as it is."""
    return "".join(map(_letter, unicodedata.normalize("NFC", unmarked(text))))


def _letter(letter: str) -> str:
    if letter in _ESCAPES:
        return _ESCAPES[letter]
    if not letter.isprintable():
        return " "
    if (letter < "\u0180" and letter not in _NOT_IN_T1) or _CHINESE.match(letter):
        return letter
    return rf"\glyph{{{ord(letter):04X}}}{{{letter}}}"


def _maths(text: str) -> Markup:
    """Our own symbols and figures, for maths mode."""
    text = text.replace("{", r"\{").replace("}", r"\}").replace("median", r"\operatorname{median}")
    text = _SUBSCRIPT.sub(lambda found: f"_{{{unicodedata.normalize('NFKC', found[0])}}}", text)
    text = _EXPONENT.sub(r"×10^{\1}", text)
    text = re.sub("[·×α]", r"\g<0> ", text)  # a space ends the name of the command
    return Markup("".join(_MATHS.get(letter, letter) for letter in text))


def pictures_path(path: Path) -> Path:
    """A name that TeX reads anywhere, and that still differs between 习题.tex and 答案.tex."""
    stem = re.sub(r"[^A-Za-z0-9_-]", "", path.stem)
    if stem != path.stem:
        stem += f"{crc32(path.stem.encode(errors='replace')):08x}"
    return path.with_name(f"{stem}-pictures.pdf")


def latex_source(sheets: Sequence[Sheet], pictures: str) -> str:
    """Each section's picture is the options that select it from `pictures`, a file named by `pictures_path`."""
    return _environment().get_template("page.tex").render(sheets=sheets, pictures=pictures)


@cache
def _environment() -> "Environment":
    # Jinja's own delimiters are too like TeX's braces.
    environment = new_environment().overlay(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<%#",
        comment_end_string="#%>",
        finalize=_escaped,
    )
    environment.filters.update(maths=_maths)
    environment.tests.update(chinese=_CHINESE.search)
    return environment


def _escaped(value: object) -> Markup:
    """Jinja passes each value through this before it prints it. Markup is LaTeX already, such as a macro's output.

    `~` and `join` would escape for HTML beside Markup, so the LaTeX templates use loops instead.
    """
    if isinstance(value, Markup):
        return value
    return Markup(escape(str(value)))
