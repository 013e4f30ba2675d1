"""Text as LaTeX prints it, whatever characters it holds."""

import re
import unicodedata

from adaviz.explain.direction import unmarked

CHINESE = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff01-\uff5e]")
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


def escape(text: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", unmarked(text))))


def _letter(letter: str) -> str:
    if letter in _ESCAPES:
        return _ESCAPES[letter]
    if not letter.isprintable():
        return " "
    if (letter < "\u0180" and letter not in _NOT_IN_T1) or CHINESE.match(letter):
        return letter
    return rf"\glyph{{{ord(letter):04X}}}{{{letter}}}"


def maths(text: str) -> str:
    """Our own symbols and figures, for maths mode."""
    text = text.replace("{", r"\{").replace("}", r"\}").replace("median", r"\operatorname{median}")
    text = _SUBSCRIPT.sub(lambda found: f"_{{{unicodedata.normalize('NFKC', found[0])}}}", text)
    text = _EXPONENT.sub(r"×10^{\1}", text)
    return "".join(_MATHS.get(letter, letter) + " " * (letter in "·×α") for letter in text)
