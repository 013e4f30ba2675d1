"""Tables longer than one block, and past the limits."""

import pytest

from adaviz.files.tables import TableError, read_table

ROWS = 40_000


def long_table(**changes):
    lines = ["a,b,label", *(f"{i / 2},{i % 7},{'uv'[i % 2]}" for i in range(ROWS))]
    for line, text in changes.items():
        lines[int(line.removeprefix("line")) - 1] = text
    return "\n".join(lines)


def test_late_oddities_are_read_and_numbered_like_early_ones(tmp_path):
    path = tmp_path / "long.csv"
    text = long_table(line10001='1,2,"u\n"', line25000="", line30000="1,1,?", line40001="−1,2,é")
    path.write_bytes(text.encode())
    reading = read_table(path)
    assert len(reading.dataset) == ROWS - 2
    assert reading.dataset.points[-2:].tolist() == [[19999, 39998 % 7], [-1, 2]]
    assert reading.dataset.classes == ("u", "v", "é")
    assert reading.notes[-1].endswith("line 30001.")


def test_a_late_infinity_is_refused():
    with pytest.raises(TableError, match="Line 35000, column “b” has “1e999”"):
        read_table(long_table(line35000="1,1e999,u"))


def test_progress_rises_to_one():
    fractions = []
    read_table(long_table(), progress=fractions.append)
    assert len(fractions) > 4
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)


@pytest.mark.parametrize("kind", [KeyboardInterrupt, ValueError, OSError])
def test_progress_cancels_with_its_own_exception(kind):
    def cancel(_fraction):
        raise kind("stop")

    with pytest.raises(kind, match=r"^stop$"):
        read_table(long_table(), progress=cancel)


@pytest.mark.parametrize(
    ("line", "repeats", "message"),
    [
        ("1,2\n", 2_000_001, "limit of 2,000,000 lines"),
        ("1," * 25 + "1\n", 1_000_000, "limit of 25,000,000 cells"),
        ("1," * 10_000 + "1\n", 2, "limit of 10,000 columns"),
        ("1 4000000000:1\n", 1, "limit of 10,000 columns"),
        ("1,", 2_000_000, "a line has over 1,000,000 characters"),
    ],
    ids=["lines", "cells", "columns", "libsvm", "line"],
)
def test_limits(line, repeats, message):
    with pytest.raises(TableError, match=message):
        read_table(line * repeats)
