"""The Jinja2 templates in resources/handouts. They escape every value that is not marked `safe`."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from adaviz.features.homework.parts import PAGE_DIGITS, column_widths
from adaviz.language import N_, _
from adaviz.locate import RESOURCES

if TYPE_CHECKING:
    from jinja2 import Environment

# The only words that templates add. They are here because messages are extracted from Python alone.
_HEADINGS = {
    "name": N_("Name"),
    "number": N_("Student number"),
    "summary": N_("Summary"),
    "questions": N_("Further questions"),
}


def new_environment() -> "Environment":
    """It escapes for HTML. Keep it, since it holds the compiled templates."""
    from jinja2 import Environment, FunctionLoader, StrictUndefined  # which the window's launch does not need

    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["heading"] = lambda key: _(_HEADINGS[key])
    environment.globals.update(column_widths=column_widths, PAGE_DIGITS=PAGE_DIGITS)
    # Calling a macro is slow, and the cells of a class's tables mostly repeat.
    environment.filters["cached"] = lru_cache(maxsize=4096)
    return environment


def _source(name: str) -> str:
    """Without the white space that is there only to make the template readable."""
    source = (RESOURCES / "handouts" / name).read_text("utf-8")
    if name == "pdf.html":
        return re.sub(r"\n *", "", source)
    if name.startswith("sheet."):
        return re.sub(r"\n +", "\n", source)
    return source
