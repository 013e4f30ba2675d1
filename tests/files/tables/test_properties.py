import csv
import io
from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from adaviz.files.tables import ReadOptions, TableError, preview, read_matching, read_table

CELLS = ["0", "1", "2", "-1.5", "1,5", "1,234", "1e308", "inf", "nan", "", " ", "?", "-", "a", "A", "x", "y"]
CELLS += ["NA", "train", "test", "d", "c", "class", "weight"]
CELLS += ["label", "id", "Total", "cm", '"', '"a"', "#", "# a", "1:2", "---", "\0", "é", "@relation", "@data"]
ROWS = st.integers(1, 4).flatmap(
    lambda width: st.lists(
        st.lists(st.sampled_from(CELLS), min_size=width, max_size=width) | st.lists(st.sampled_from(CELLS)),
        max_size=8,
    )
)
TABLES = st.builds(lambda rows, mark: "\n".join(map(mark.join, rows)), ROWS, st.sampled_from(",;\t |"))
OPTIONS = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    label=st.sampled_from([None, "1", "y"]),
    features=st.sampled_from([None, ("2",), ("x1", "3")]),
    separator=st.sampled_from([None, ",", "aligned", "\0", "é"]),
    header=st.none() | st.booleans(),
    decimal=st.sampled_from([None, ".", ","]),
    missing=st.sampled_from([None, "drop"]),
    merge_spellings=st.none() | st.booleans(),
    regression=st.none() | st.booleans(),
)
SCHEMA = read_table("x,kind,y\n1,a,0\n2,b,1").schema


def check(source, options):
    with suppress(TableError):
        preview(source, options)
    with suppress(TableError):
        matched = read_matching(source, SCHEMA, options, need_labels=False)
        assert [len(cells) for cells in matched.rows] == [len(matched.header)] * len(matched.usable)
        assert matched.points.shape == (matched.usable.sum(), 3)
        assert np.isfinite(matched.points).all()
    with suppress(TableError):
        dataset = read_table(source, options).dataset
        assert dataset.points.shape == (len(dataset.targets), len(dataset.features))
        assert np.isfinite(dataset.points).all()
        assert np.isfinite(dataset.targets).all()
        assert dataset.is_regression or set(dataset.targets) == set(range(len(dataset.classes)))


@settings(max_examples=30, deadline=None)
@given(
    st.sampled_from([b"", b"\x1f\x8b", b"\xff\xfe", b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"]),
    st.binary(),
)
def test_any_bytes_give_a_result_or_a_table_error(tmp_path_factory, signature, data):
    path = tmp_path_factory.getbasetemp() / "any-bytes"
    path.write_bytes(signature + data)
    check(path, ReadOptions())


@settings(max_examples=200)
@given(TABLES | st.text(), OPTIONS)
def test_any_text_gives_a_result_or_a_table_error(text, options):
    check(text, options)


FLOATS = st.floats(allow_nan=False, allow_infinity=False)


@given(
    st.lists(st.tuples(FLOATS, FLOATS, st.sampled_from(["u", "v, w"])), min_size=1), st.sampled_from(",\t |")
)
def test_what_csv_writes_reads_back_exactly(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("a", "b", "label"), *rows])
    dataset = read_table(text.getvalue()).dataset
    labels = [dataset.classes[index] for index in dataset.targets]
    assert list(zip(*dataset.points.T.tolist(), labels, strict=True)) == rows


ARFF_ROWS = st.lists(
    st.lists(st.sampled_from([*"012uv?{}'%,", "-1", "'u'", "{2}", "{0}"]), max_size=6).map(" ".join)
)


@settings(derandomize=True)
@given(ARFF_ROWS, OPTIONS)
def test_any_arff_rows_give_a_result_or_a_table_error(rows, options):
    check("\n".join(["@relation r\n@attribute x real\n@attribute y {u,v}\n@data", *rows]), options)


@settings(derandomize=True)
@given(st.lists(st.tuples(st.none() | st.integers(-9, 9), st.sampled_from(["sun", "rain", ""])), max_size=3))
def test_gaps_cost_no_row_and_the_table_matches_itself(rows):
    rows = [(1, "sun"), (2, "rain"), (4, "sun"), *rows]
    text = "a,sky,label\n" + "".join(
        f"{'' if a is None else a},{sky},{i % 2}\n" for i, (a, sky) in enumerate(rows)
    )
    reading = read_table(text)
    median = np.median([a for a, _sky in rows if a is not None])
    assert reading.dataset.points[:, 0].tolist() == [median if a is None else a for a, _sky in rows]
    assert np.array_equal(
        read_matching(text, reading.schema, need_labels=True).points, reading.dataset.points
    )
