"""What is a formula, a list or bold, and what stays as it was typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adaviz.explain.markup import Block, Span, blocks


@pytest.mark.parametrize(
    "text",
    [
        "<b>a</b> &amp; b",
        "$",
        "$$",
        "$$$",
        "$5 and $10",
        "$5-$10",
        "US$ 5 or 6$",
        "x**2 + y**2",
        "a*b*c",
        "-1",
        "2.5 cm",
    ],
)
def test_text_stays_text(text):
    assert blocks(text) == [Block((Span(text),))]


def test_formulas_lists_and_bold():
    text = "For \\$5 or $10, **take $x_1$**\n\n- one\n12. two $$a\n+ b$$ so"
    assert blocks(text) == [
        Block((Span("For $5 or $10, "), Span("take ", "bold"), Span("x_1", "formula"))),
        Block((Span("one"),), "•", apart=True),
        Block((Span("two"),), "12."),
        Block((Span("a + b", "formula"),), displayed=True),
        Block((Span("so"),)),
    ]


@given(st.text("ab$*\\- \n{}"))
def test_no_letter_is_lost(text):
    kept = "".join(span.text for block in blocks(text) for span in block.spans)
    assert [each for each in kept if each.isalpha()] == [each for each in text if each.isalpha()]
