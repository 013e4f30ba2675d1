"""A label taken by its position, and the other ways to read it that are offered."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaviz.cli import main
from adaviz.files.tables import ReadOptions, TableError, read_table

CELLS = {
    "amount": lambda i: i * 37 % 41 * 10 + 500,
    "fraction": lambda i: i * 7 % 41 + 0.5,
    "count": lambda i: i % 4 + 1,
    "flag": lambda i: i // 3 % 2,
    "answer": lambda i: ("no", "yes")[i // 2 % 2],
    "word": lambda i: ("ash", "elm", "oak")[i % 3],
    "text": lambda i: f"call me on {i}",
}


def table(*kinds, names=None, rows=40):
    """The columns are named a, b, c …, unless `names` gives others or is empty."""
    header = "abcdefghijkl"[: len(kinds)] if names is None else names
    lines = [header, *([str(CELLS[kind](i)) for kind in kinds] for i in range(rows))]
    return "".join(",".join(line) + "\n" for line in lines if line)


@pytest.mark.parametrize(
    ("kinds", "label", "others"),
    [
        ("amount count fraction", "c", "a"),
        ("fraction answer amount", "c", "ab"),
        ("fraction flag word word", "d", "ab"),
        ("count fraction amount", "c", "a"),
        ("word count count count", "a", "d"),
        ("word fraction fraction count", "d", "a"),
        ("word count count flag", "d", "a"),
        ("answer fraction amount", "a", "c"),
        ("text fraction answer text", "c", "b"),
        ("fraction flag flag flag flag flag flag flag answer", "i", "abcgh"),
    ],
)
def test_the_guess_and_the_other_candidates(kinds, label, others):
    reading = read_table(table(*kinds.split()))
    assert (reading.schema.label, reading.doubt.others) == (label, tuple(others))
    assert "a guess" in reading.highlights[0]


def test_with_no_names_a_few_whole_numbers_in_front_are_the_label():
    reading = read_table(table("count", "fraction", "amount", names=""))
    assert (reading.dataset.classes, reading.doubt.others) == ((1, 2, 3, 4), ("3",))


@pytest.mark.parametrize(("names", "label"), [(["a", "target", "c"], None), ("abc", "b")])
def test_a_label_that_is_named_or_asked_for_is_no_guess(names, label):
    reading = read_table(table("flag", "answer", "amount", names=names), ReadOptions(label=label))
    assert reading.doubt is None and "guess" not in "".join(reading.notes)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(sorted(CELLS.keys() - {"text"})), min_size=2, max_size=9))
def test_every_offer_can_be_taken_and_settles_the_guess(kinds):
    text = table(*kinds)
    doubt = read_table(text).doubt
    assert 1 <= len(doubt.others) <= 5 and doubt.label not in doubt.others
    for other in doubt.others:
        reading = read_table(text, ReadOptions(label=other))
        assert reading.schema.label == other and not (reading.doubt and reading.doubt.others)
    if doubt.regression is not None:
        reading = read_table(text, ReadOptions(label=doubt.label, regression=doubt.regression))
        assert (reading.dataset.is_regression, reading.doubt) == (doubt.regression, None)


def test_the_terminal_gives_flags_that_work(tmp_path, capsys):
    path = tmp_path / "t.csv"
    path.write_text(table("amount", "answer", "count", names=["list price", "sold", "rooms"]))
    main(["train", str(path), "--rounds", "1"])
    said = capsys.readouterr().err
    assert "--label 1 (“list price”), --label sold." in said and "--algorithm gradient" in said
    main(["train", str(path), "--rounds", "1", "--label", "sold"])
    assert "--" not in capsys.readouterr().err


def test_a_declared_number_with_few_values_is_offered_as_classes():
    text = "@relation r\n@attribute a real\n@attribute class real\n@data\n"
    reading = read_table(text + table("fraction", "flag", names=""))
    assert reading.dataset.is_regression and reading.doubt == ("class", (), False)


@pytest.mark.parametrize("rows", [30, 2500])
def test_free_text_is_neither_the_label_nor_the_only_feature(rows):
    with pytest.raises(TableError, match="column “b” is free text"):
        read_table(table("answer", "text", rows=rows))


def test_a_class_of_one_row_is_named_with_its_line():
    text = table("fraction", "answer") + "3.5,\n1.5,yse\n"
    assert "The class “yse” has only one row: line 43." in read_table(text).highlights
    both = "The classes “yse” and “n” have only one row each: lines 43 and 44."
    assert both in read_table(text + "2.5,n\n").highlights
    assert "only one row" not in "".join(read_table("a,b\n1,u\n2,v\n3,v").notes)
