import numpy as np
import pytest

from adaviz.core.dataset import Dataset
from adaviz.files.tables import Ambiguous, ReadOptions, Schema, TableError, read_matching, read_table

SCHEMA = read_table("id,size,colour,label\n1,1.5,red,no\n2,2.5,blue,yes\n3,3.5,red,yes").schema


def test_the_data_set_remembers_its_schema():
    reading = read_table("id,size,colour,label\n1,1.5,red,no\n2,2.5,blue,yes\n3,3.5,red,yes")
    assert Schema.of(reading.dataset) == reading.schema
    assert SCHEMA.origin.features == ("size", "colour=blue", "colour=red")


@pytest.mark.parametrize(
    "text",
    ["Label;extra;COLOUR;size\nYES;?;Red;7,5", "9,7.5,red,yes", "7.5,red,yes", "7.5,red,yes,"],
)
def test_columns_words_and_labels_are_matched(text):
    matched = read_matching(text, SCHEMA, need_labels=True)
    assert (matched.points.tolist(), matched.targets.tolist()) == ([[7.5, 0, 1]], [1])


@pytest.mark.parametrize("text", ["colour,size\nred,7", "9,7,red", "7,red", "9,7,red,unknown"])
def test_prediction_needs_no_label(text):
    matched = read_matching(text, SCHEMA, need_labels=False)
    assert (matched.points.tolist(), matched.targets) == ([[7, 0, 1]], None)


def test_rows_come_back_as_written():
    text = 'who,size,colour\n"Li, H",1.50,red\n\nBo,?,red\nAl,2,green\nTotal,3.5,'
    matched = read_matching(text, SCHEMA, need_labels=False)
    assert matched.header == ("who", "size", "colour")
    rows = [["Li, H", "1.50", "red"], ["Bo", "?", "red"], ["Al", "2", "green"], ["Total", "3.5", ""]]
    assert list(matched.rows) == list(matched.rows) == rows
    assert matched.usable.tolist() == [True, True, True, False]
    assert matched.points.tolist() == [[1.5, 0, 1], [2.5, 0, 1], [2, 0, 0]]
    assert "such as “green”, count as none of the training words: line 5." in matched.notes[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("size,label\n1,no", "lacks “colour”"),
        ("size,colour\n1,red", "no label column “label”"),
        ("size,colour,label\n1,red,maybe", "Line 2, column “label” has “maybe”, but .* “no” and “yes”"),
        (
            "size,colour,label\nbig,red,no\nsmall,red,no",
            "Line 2, column “size” has “big”, which is not a number",
        ),
        ("1,2,3,4,5,6", "has 6 columns. The training data has 2 feature columns and a label"),
    ],
)
def test_a_table_that_does_not_match_is_refused(text, message):
    with pytest.raises(TableError, match=message):
        read_matching(text, SCHEMA, need_labels=True)


def test_a_renamed_label_is_asked_for():
    text = "size,colour,truth\n1,red,yes"
    with pytest.raises(Ambiguous) as doubt:
        read_matching(text, SCHEMA, need_labels=True)
    assert doubt.value.choices == ("truth",)
    assert read_matching(text, SCHEMA, ReadOptions(label="truth"), need_labels=True).targets.tolist() == [1]


@pytest.mark.parametrize(
    "text", ["5,6,+1.0", "x2,x1,class\n6,5,1", "a,b,c\n5,6,1", "class,a,b\n1,5,6", "x,y,label\n5,6,1"]
)
def test_data_that_never_came_from_a_file(text):
    matched = read_matching(text, Schema.of(Dataset.empty()), need_labels=True)
    assert (matched.points.tolist(), matched.targets.tolist()) == ([[5, 6]], [1])


def test_position_never_overrules_a_name_or_the_label_option():
    schema = Schema.of(Dataset.empty())
    with pytest.raises(TableError, match="lacks “x1”"):
        read_matching("x2,other\n5,6", schema, need_labels=False)
    matched = read_matching("-1,5,1", schema, ReadOptions(label="1"), need_labels=True)
    assert (matched.points.tolist(), matched.targets.tolist()) == ([[5, 1]], [0])


def test_one_column_to_predict_from():
    schema = read_table("x,y\n1,5.5\n2,5.7\n3,5.9").schema
    for text in ["x\n4\n5.5", "4\n5.5"]:
        assert read_matching(text, schema, need_labels=False).points.tolist() == [[4], [5.5]]
    assert read_matching("4,6.5", schema, need_labels=True).targets.tolist() == [6.5]
    with pytest.raises(Ambiguous, match="separators or decimal marks"):
        read_matching("x\n4,5\n5,5", schema, need_labels=False)
    matched = read_matching("x\n4,5\n5,5", schema, ReadOptions(separator="semicolon"), need_labels=False)
    assert matched.points.tolist() == [[4.5], [5.5]]


def test_words_without_a_header_are_not_taken_for_one():
    schema = read_table("sky,wind,play\nsun,low,yes\nrain,high,no").schema
    matched = read_matching("sun,high\nrain,low", schema, need_labels=False)
    assert (matched.header, matched.points.tolist()) == (("sky", "wind"), [[0, 1, 1, 0], [1, 0, 0, 1]])


def test_libsvm_may_stop_short_of_the_last_feature():
    schema = read_table("1 1:1 3:1\n-1 2:1").schema
    assert read_matching("1 2:5", schema, need_labels=True).points.tolist() == [[0, 5, 0]]


def test_gaps_take_the_training_fill_also_where_training_had_none():
    schema, kept = SCHEMA.needing([0, 2])
    matched = read_matching("size,colour\n,red\n100,?", schema, need_labels=False)
    assert (kept, matched.points.tolist()) == ([0, 1, 2], [[2.5, 0, 1], [100, 0, 0]])
    assert np.isnan(matched.points_with_gaps).tolist() == [[True, False, False], [False] * 3]
    dropped = read_matching(
        "size,colour\n,red\n1,red", schema, ReadOptions(missing="drop"), need_labels=False
    )
    assert dropped.usable.tolist() == [False, True]


def test_words_mean_what_they_meant_in_training():
    schema = read_table("gene,zone,y\nAA,NA,NA\nAa,EU,EU\n,EU,EU").schema
    assert schema.origin.features == ("gene=AA", "gene=Aa", "gene=?", "zone=EU", "zone=NA")
    matched = read_matching("gene,zone,y\nAa,NA,NA\nn/a,NA,NA", schema, need_labels=True)
    assert (matched.points.tolist(), matched.targets.tolist()) == ([[0, 1, 0, 0, 1], [0, 0, 1, 0, 1]], [1, 1])
