"""Long names stay distinct, and nothing else in a text is touched."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaviz.explain.shortening import FEWEST_LETTERS, Names, terminal_width

WORDS = [
    "How satisfied are you with ",
    "the ",
    "price ",
    "not ",
    "(2023)",
    "(2024)",
    "a",
    "_",
    "1",
    "12",
    "…",
]
WORDS += ["满意", "程度", "（甲）", "Spend", "unterschiedlichsten", "é", ".*", " "]
NAMES = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map("".join), max_size=8, unique=True
)
LETTERS = st.integers(FEWEST_LETTERS, 40)
QUESTIONS = [
    f"How satisfied are you with the {topic} ({year})"
    for topic in ("price", "delivery speed")
    for year in (2023, 2024)
]


@settings(max_examples=200, derandomize=True)
@given(NAMES, st.lists(LETTERS, min_size=8, max_size=8))
def test_names_fit_and_stay_distinct_even_where_each_has_another_room(texts, rooms):
    names = Names(texts)
    forms = [names.short(text, room) for text, room in zip(texts, rooms, strict=False)]
    assert len(set(forms)) == len(texts)
    for text, form, room in zip(texts, forms, rooms, strict=False):
        assert terminal_width(form) <= room
        if terminal_width(text) <= room:
            assert form == text
        elif "#" not in form:
            pattern = ".+".join(map(re.escape, form.split("…")))
            assert [other for other in texts if re.fullmatch(pattern, other)] == [text]


def test_what_tells_a_name_apart_is_kept():
    names = Names(QUESTIONS)
    assert [names.short(name, 18) for name in QUESTIONS] == [
        "How…price (2023)",
        "How…price (2024)",
        "…delivery…(2023)",
        "…delivery…(2024)",
    ]


@pytest.mark.parametrize("room", range(44, 130, 7))
@pytest.mark.parametrize("threshold", ["−0.123456789", "2023-08-23"])
def test_a_rule_keeps_its_sign_threshold_and_classes(room, threshold):
    classes = ["Would recommend us to a friend", "Would not recommend us to a friend"]
    names = Names([*QUESTIONS, *classes, threshold])  # a category may look like a threshold
    rule = f"{classes[0]} where {QUESTIONS[2]} ≤ {threshold}, else {classes[1]}"
    text = names.fitted(rule, lambda text: len(text) <= room + 2)
    assert len(text) <= room + 2
    parts = re.fullmatch(f"(.+) where (.+) ≤ {threshold}, else (.+)", text).groups()
    assert [(names.meant(part) or [part])[0] for part in parts] == [classes[0], QUESTIONS[2], classes[1]]


def test_the_key_lists_each_shortened_name_once():
    names = Names([*QUESTIONS, "age in years"])
    text = f"{QUESTIONS[0]} ≤ 1, age in years > 2, {QUESTIONS[0]} > 0"
    assert names.key(text, 18) == {"How…price (2023)": QUESTIONS[0]}
