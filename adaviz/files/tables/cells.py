"""What one cell says: a number, a word, or a missing value."""

import math
import re
import unicodedata
from collections.abc import Iterable

# Not NFKC, which would turn 10² into 102.
_TO_ASCII = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−–—‐‑‒", "-")
    | {"’": "'"}
)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\u202a-\u202e\ufeff]")
_NUMBER_WITH = {
    mark: re.compile(
        rf"(?P<sign>[+-]?) ?(?:[$€£¥] ?)?(?=[{mark}]?\d)(?P<whole>\d*|[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+)"
        rf"(?:[{mark}](?P<fraction>\d*))?(?:[eE](?P<exponent>[+-]?\d+)|(?P<percent> ?%)| ?[$€£¥])?"
    )
    for mark, group in (".,", ",.")
}
_FORMULA_GUARD = re.compile(r"^' ?(?=[-=+@])")
_MISSING = re.compile(r"\??|n/?a|n\.a|<na>|nan|null|#(n/a|div/0!|value!|ref!|name\?|num!|null!)")
_MISSING_AMONG_NUMBERS = re.compile(r"-+|\.|none|missing")  # elsewhere these can be classes
_ABBREVIATION = re.compile(r"(?!(YES|NO|TRUE|FALSE)$)[A-Z]{2,5}")
_CODE = re.compile(r"(?!no$)..?|((.)\2)+")  # such as mW and MW, or the genotypes AaBb and AABB


def tidy(cell: str) -> str:
    """Without invisible characters, extra spaces, leftover quotes, or the ' that stops a spreadsheet's formula."""
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
    if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”"):
        return text[1:-1].strip()
    return _FORMULA_GUARD.sub("", text)


def key(word: str) -> str:
    """What spellings of one word share, whatever their capitals, spaces or final full stop."""
    return _bare(word).casefold()


def spelling_key(word: str, merge: bool | None) -> str:
    """The same for the spellings that count as one word. Unless told, capitals matter in a code."""
    if merge is None and _CODE.fullmatch(key(word)):
        return _bare(word)
    return word if merge is False else key(word)


def is_abbreviation(word: str) -> bool:
    return bool(_ABBREVIATION.fullmatch(_bare(word)))


def _bare(word: str) -> str:
    text = tidy(word).translate(_TO_ASCII).replace(" ", "")
    return text.removesuffix(".") or text


def is_missing(word: str, *, among_numbers: bool) -> bool:
    """Whether the word stands for a missing value."""
    folded = key(word)
    return bool(_MISSING.fullmatch(folded) or (among_numbers and _MISSING_AMONG_NUMBERS.fullmatch(folded)))


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number."""
    text = tidy(cell).translate(_TO_ASCII)
    values = {}
    for mark, pattern in _NUMBER_WITH.items():
        if parts := pattern.fullmatch(text):
            whole = "".join(filter(str.isdecimal, parts["whole"]))
            exponent = parts["exponent"] or 0
            if parts["percent"]:
                exponent = -2
            values[mark] = float(f"{parts['sign']}{whole}.{parts['fraction'] or 0}e{exponent}")
    return values


def is_number(cell: str) -> bool:
    """Under either decimal mark; infinity counts, so that it is refused and not taken for a word."""
    return bool(readings(cell)) or key(cell).lstrip("+-") in ("inf", "infinity", "∞")


def needs_decimal_mark(cell: str) -> bool:
    """Like 1,234, whose value depends on the decimal mark."""
    return len(set(readings(cell).values())) > 1


def number(cell: str, decimal: str | None) -> float:
    """The cell's value, or NaN where it is none, or depends on a decimal mark that is not known."""
    if "_" not in cell and not (decimal == "," and "." in cell):
        try:  # the commonest forms, several times faster than `readings`
            return float(cell.replace("−", "-").replace(decimal or ".", "."))
        except ValueError:
            pass
    values = readings(cell)
    if decimal in values:
        return values[decimal]
    return next(iter(values.values())) if len(set(values.values())) == 1 else math.nan


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the cells that can be read only one way, if they agree."""
    marks = {mark for values in map(readings, cells) if len(values) == 1 for mark in values}
    return marks.pop() if len(marks) == 1 else None
