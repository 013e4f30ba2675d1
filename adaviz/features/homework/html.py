"""A handout as one page of HTML that needs no other file, no script and no network."""

import re
from collections.abc import Sequence
from functools import cache
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup, escape

from adaviz.drawing.formulas import formula_svg
from adaviz.drawing.theme import LIGHT
from adaviz.features.homework.parts import Sheet
from adaviz.features.homework.templates import new_environment
from adaviz.language import current_language

if TYPE_CHECKING:
    from jinja2 import Environment

_SVG = re.compile(r'<svg[^>]*viewBox="(\S+ \S+ (\S+) (\S+))"[^>]*>(.*)</svg>', re.DOTALL)
_FORMULA_UNITS = 14  # to the em
_DATE = re.compile(r"\d+(?:[-/]\d+)+")  # or fraction; a browser would break it at a hyphen or a slash


def html_page(sheets: Sequence[Sheet]) -> str:
    """Each section's picture is a data URL."""
    template = _environment().get_template("page.html")
    return template.render(sheets=sheets, language=current_language(), formulas=_Formulas())


@cache
def _environment() -> "Environment":
    environment = new_environment()
    environment.filters.update(unbroken=_unbroken, css=_css_text, leaves=_leaves)
    return environment


def _unbroken(text: str) -> Markup:
    return Markup(_DATE.sub(r'<span class="number">\g<0></span>', str(escape(text))))


def _css_text(text: str) -> str:
    return "".join(f"\\{ord(letter):06x}" for letter in text)


def _leaves(sheet: Sheet) -> int:
    """How many a sheet of one of the levels needs: two rounds go on a page, and a solution has its summary too."""
    return max(1, ceil((len(sheet.sections) + (not sheet.blank)) / 4))


class _SvgSymbol(NamedTuple):
    name: str
    view_box: str
    width: str
    height: str
    outlines: str  # SVG

    @property
    def ems(self) -> float:
        return float(self.width) / _FORMULA_UNITS


class _Formulas:
    """Each is typeset and stored once, however many rounds and sheets use it."""

    def __init__(self) -> None:
        self.symbols: dict[str, _SvgSymbol] = {}

    def symbol(self, latex: str) -> _SvgSymbol:
        if latex not in self.symbols:
            found = _SVG.search(formula_svg(latex, LIGHT.ink))
            assert found is not None
            self.symbols[latex] = _SvgSymbol(f"formula{len(self.symbols)}", *found.groups())
        return self.symbols[latex]
