"""Pieces of Python source. A user's text enters a program only through `literal`."""

import math
from collections.abc import Iterable
from textwrap import dedent, fill, indent
from typing import Any

INDENT = "    "
_WIDTH = 88


def literal(value: Any) -> str:
    """On one line, with every character that does not print escaped. Numbers keep all their digits."""
    if isinstance(value, str):
        text = str.__repr__(value)  # a subclass may print itself as anything
        return text if '"' in value or "'" in value else f'"{text[1:-1]}"'
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, bool) or value is None:
        return repr(value)
    if isinstance(value, int):
        return repr(int(value))
    return repr(float(value)) if math.isfinite(value) else f'float("{value}")'


def comment(text: str) -> str:
    return fill(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")


def docstring(*paragraphs: str) -> str:
    text = "\n\n".join(fill(paragraph, _WIDTH - 10) for paragraph in paragraphs if paragraph)
    return f'"""{text}\n"""' if "\n" in text else f'"""{text}"""'


def constant(name: str, value: Any, about: str) -> str:
    line = f"{name} = {literal(value)}"
    if len(line) > _WIDTH and isinstance(value, list | tuple):
        return collection(name, "[]", map(literal, value), about)
    return f"{comment(about)}\n{line}"


def collection(name: str, brackets: str, items: Iterable[str], about: str) -> str:
    """An item a line."""
    lines = "".join(f"\n{INDENT}{item}," for item in items)
    return f"{comment(about)}\n{name} = {brackets[0]}{lines}{lines and chr(10)}{brackets[1]}"


def function(signature: str, about: str, body: str) -> str:
    code = dedent(body).strip("\n")
    return f"def {signature}:\n" + indent(f"{docstring(about)}\n{code}", INDENT)
