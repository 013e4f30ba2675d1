"""A stray entry among numbers is a gap that a note names, or makes a column of few values one of words."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaviz.files.tables import Ambiguous, ReadOptions, TableError, read_matching, read_table


def table(cells, separator=","):
    rows = [f'"{cell}"{separator}{"uv"[row % 2]}' for row, cell in enumerate(cells)]
    return "\n".join([f"a{separator}label", *rows])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 19), st.sampled_from(["900 - 950", "12 kg", "<5", "refused", "1,23,456", "2024-01-01"]))
def test_a_stray_is_an_empty_cell_with_a_note(row, stray):
    cells = [3 * value + 0.5 for value in range(20)]
    with_stray = read_table(table([*cells[:row], stray, *cells[row + 1 :]]))
    with_gap = read_table(table([*cells[:row], "", *cells[row + 1 :]]))
    assert with_stray.dataset.points.tolist() == with_gap.dataset.points.tolist()
    assert np.flatnonzero(with_stray.dataset.gaps).tolist() == [row]
    note = f"Read “{stray}” in column “a” as missing, since it is not a number: line {row + 2}."
    assert note in with_stray.highlights


@pytest.mark.parametrize("strays", [1, 3])
def test_few_values_with_a_stray_are_words(strays):
    dataset = read_table(table([0, 1, 2] * 8 + ["3+"] * strays)).dataset
    assert dataset.features == ("a=0", "a=1", "a=2", "a=3+")


def test_a_stray_label_costs_its_row_unless_it_is_a_class():
    rows = "x,label\n" + "".join(f"{x}.5,{x % 2}\n" for x in range(12))
    reading = read_table(rows + "3,l")
    assert (reading.dataset.classes, len(reading.dataset)) == ((0, 1), 12)
    assert "Read “l” in column “label” as missing, since it is not a number: line 14." in reading.highlights
    assert read_table(rows + "3,2+\n4,2+").dataset.class_names == ("0", "1", "2+")


def test_a_header_that_comes_again_is_no_row():
    part = "x,z,label\n" + "".join(f"{x}.5,{x * x},{'uv'[x % 2]}\n" for x in range(12))
    dataset = read_table(part * 3, ReadOptions(header=True)).dataset
    assert (len(dataset), dataset.classes, dataset.gaps) == (36, ("u", "v"), None)


def test_other_ways_to_write_numbers_do_not_become_gaps():
    plain = [value + 0.5 for value in range(12)]
    dataset = read_table(table([*plain, "1,5", "1,234.5", "1 000", "$3"])).dataset
    assert (dataset.points[12:, 0].tolist(), dataset.gaps) == ([1.5, 1234.5, 1000, 3], None)
    with pytest.raises(Ambiguous, match="“1,234”, whose value depends"):
        read_table(table([*range(20, 40), "oops", "1,234"]))
    with pytest.raises(TableError, match=r"Line 14, column “a” has “1 kg”.* There are 6 such entries"):
        read_table(table([*plain, *(f"{value} kg" for value in range(1, 7))]))


@pytest.mark.parametrize("need_labels", [False, True])
def test_a_stray_in_a_second_table_gets_the_median(need_labels):
    schema = read_table(table([1.5, 2.5, 7.5])).schema
    matched = read_matching(table([4, "about 3", 9]), schema, need_labels=need_labels)
    assert (matched.points[:, 0].tolist(), matched.usable.all()) == ([4, 2.5, 9], True)
    assert "Read “about 3” in column “a” as missing, since it is not a number: line 3." in matched.notes
    dropped = read_matching(table([4, "?x", 9]), schema, ReadOptions(missing="drop"), need_labels=need_labels)
    assert dropped.usable.tolist() == [True, False, True]


def test_a_code_among_words_keeps_its_zeros():
    reading = read_table(table(["007", "7", "010", "none", "b"] * 4))
    assert set(reading.dataset.features) == {"a=007", "a=7", "a=010", "a=none", "a=b"}
    points = read_matching(table(["007", "7", "10", "07"]), reading.schema, need_labels=True).points
    assert [reading.dataset.features[at] for at in points.argmax(axis=1)] == ["a=007", "a=7", "a=010", "a=7"]
