"""Text in the markup of `explain/markup.py`, as HTML."""

from html import escape
from itertools import groupby

from adaviz.drawing.formulas import TypedFormula, typed_formula
from adaviz.explain.markup import Block, Span, blocks


def prose_html(text: str) -> str:
    """Safe in any page. Formulas are SVG of class `formula`, sized in ems and in the text's colour."""
    parts = []
    for is_list, group in groupby(blocks(text), lambda block: bool(block.marker)):
        html = "".join(map(_block_html, group))
        if is_list:
            html = f"<ul>{html}</ul>"
        parts.append(html)
    return "".join(parts)


def _block_html(block: Block) -> str:
    inside = "".join(_span_html(span, block) for span in block.spans)
    if block.marker:
        return f"<li style=\"list-style-type:'{block.marker} '\">{inside}</li>"
    if block.displayed:
        return f'<p class="displayed">{inside}</p>'
    return f"<p>{inside}</p>"


def _span_html(span: Span, block: Block) -> str:
    shown = _shown(span, block)
    if isinstance(shown, TypedFormula):
        return shown.html()
    if span.kind == "bold":
        return f"<b>{escape(shown)}</b>"
    return escape(shown)


def _shown(span: Span, block: Block) -> str | TypedFormula:
    """A formula that cannot be set is shown as it was typed."""
    if span.kind != "formula":
        return span.text
    formula = typed_formula(span.text, block.displayed)
    if isinstance(formula, TypedFormula):
        return formula
    dollars = "$" * (1 + block.displayed)
    return dollars + span.text + dollars
