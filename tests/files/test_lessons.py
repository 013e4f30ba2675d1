"""The lesson reader and its formulas."""

import copy
import re
import tomllib
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaviz import language
from adaviz.core.presets import PRESETS
from adaviz.core.training import train
from adaviz.features.lessons.lesson import filled, formula
from adaviz.features.lessons.loading import build_lesson, load_lesson, shipped_lessons
from adaviz.features.lessons.quantities import QUANTITIES, Live
from adaviz.files.lessons import parse_lesson, read_lesson, shipped_paths, translatable
from adaviz.files.lessons.format import DOCUMENT_KEYS, VIEW_KEYS, lesson_file
from adaviz.locate import RESOURCES

START = 'title = "T"\n[[step]]\ntitle = "A"\ndata = "toy"\n[[step]]\ntitle = "B"\n'
TABLES = [tomllib.loads(path.read_text("utf-8")) for path in sorted((RESOURCES / "lessons").iterdir())]
TEN = Live(train(PRESETS["ten-points"].document()))


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("rond = 2", "“rond” is not one of"),
        ("round = true", "must be a whole number"),
        ("point_at = [11]", "from 1 to 10"),
        ('phase = "fit"', "Round 0 has no phases"),
        ("settings = { rounds = 0 }", "number of rounds"),
        ('settings = { algorithm = "r2" }', "predicts numbers"),
        ('text = "{eror(1)}"', "no quantity called “eror”"),
        ('text = "{error}"', "must hold 1"),
        ('text = "{error(1)"', "between { and }"),
        ("claims = \"__import__('os')\"", "cannot be read"),
        ('claims = "rounds.real"', "cannot be read"),
        ('claims = "9 ** 9 ** 9"', "cannot be read"),
        ('ask = "?"', "just one of"),
        ('ask = "?"\ngoal = "now == 1"', "needs “then”"),
        ('ask = "?"\nanswer = "1"\nthen = { flip = 1 }', "“flip” is not one of"),
        ('compare = "equal-votes"', "a stump for every round"),
        ("data = { points = [[1, 2], [3]], labels = [1, 2] }", ""),
        ("data = { points = [1, nan], labels = [1, 2] }", ""),
    ],
)
def test_a_fault_names_its_step(lines, problem):
    with pytest.raises(ValueError, match=f"^Step 2: .*{re.escape(problem)}"):
        build_lesson(parse_lesson(START + lines))


@pytest.mark.parametrize("content", [b"", b"\xff\xfe", b"a = [" * 5000, b"#" * 600_000, None], ids=range(5))
def test_a_file_that_is_no_lesson_is_refused_by_name(tmp_path, content):
    if content is not None:
        (tmp_path / "x.toml").write_bytes(content)
    with pytest.raises(ValueError, match=r"^x\.toml: \S"):
        load_lesson(tmp_path / "x.toml")


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


KEYS = st.sampled_from(
    [*DOCUMENT_KEYS, *VIEW_KEYS, "points", "labels", "values", "preset", "depth", "learner"]
)
ATOMS = st.booleans() | st.integers(-2, 12) | st.just(10**400) | st.floats() | st.text(max_size=6)
VALUES = st.recursive(
    ATOMS | st.sampled_from(list(PRESETS)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.sampled_from(TABLES), st.randoms(use_true_random=False), KEYS, VALUES)
def test_a_damaged_lesson_is_read_or_refused(table, random, new_key, value):
    table = copy.deepcopy(table)
    node, key = random.choice(list(places(table)))
    node[new_key if isinstance(node, dict) and random.random() < 0.4 else key] = value
    with suppress(ValueError):
        build_lesson(lesson_file(table))


WORDS = [
    *QUANTITIES,
    "pinned",
    "ln",
    "exp",
    *"()(),+-*/<019. ",
    "==",
    " and ",
    " not ",
    "1e308",
    "or",
    "if",
    "j",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=7).map("".join))
def test_a_formula_is_refused_or_can_be_shown(source):
    try:
        formula(source)
    except ValueError:
        return
    assert filled(f"{{{source}}} {{{source}:%}}", TEN)


@pytest.mark.parametrize("preset", ["toy", "moons", "iris", "wave", "xor4"])
def test_every_quantity_has_a_value_or_none_on_any_data(preset):
    live = Live(train(PRESETS[preset].document()))
    for name, (kinds, _work_out) in QUANTITIES.items():
        for number in ("0", "1", "2", "1.5", "999"):
            assert filled(f"{{{name}({', '.join([number] * len(kinds))})}}", live)


def test_figures_are_the_textbooks():
    text = "{error(2)} {alpha(3)} {weight(7, 1)} {train_error(1):%} {-mistakes(2)} {error(9)} {1/0}"
    assert filled(text, TEN) == "3/14 0.752 1/6 30% −3 … …"
    assert formula("1/3 + 1/6").value(TEN.look_up) == Fraction(1, 2)


def test_text_is_translated_before_it_is_filled_in(monkeypatch):
    step = shipped_lessons()[1].steps[0]
    assert {step.text, step.slips[0].hint, "One round by hand"} <= set(
        translatable(read_lesson(shipped_paths()[1]))
    )
    monkeypatch.setattr(language._translations, "gettext", {step.text: "共 {points} 个点"}.get)
    assert filled(step.text, TEN) == "共 10 个点"


def test_the_manual_has_a_true_example_and_every_name():
    docs = Path(__file__).parents[2] / "docs"
    manual = (docs / "lessons.md").read_text("utf-8")
    (step,) = build_lesson(parse_lesson(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])).steps
    assert step.untrue(TEN) == [] and step.solution(TEN) == "3/10"
    reference = (docs / "reference.md").read_text("utf-8").partition("## The lesson file")[2]
    assert all(f"`{name}" in reference for name in (*QUANTITIES, *DOCUMENT_KEYS, *VIEW_KEYS))
