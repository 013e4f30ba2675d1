from dataclasses import replace

import pytest

from adaviz.files.tables import Ambiguous, ReadOptions, TableError, read_table


def read(text, **options):
    return read_table(text, ReadOptions(**options))


def labels(dataset):
    return [dataset.classes[index] for index in dataset.targets]


def table(header, row, count=12):
    return "\n".join([header, *map(row, range(count))])


@pytest.mark.parametrize(
    ("name", "shape", "classes"),
    [
        ("ex2data2.txt", (117, 2), (0, 1)),
        ("synth.tr", (250, 2), (0, 1)),
        ("synth.te", (1000, 2), (0, 1)),
        ("iris.data", (150, 4), ("Iris-setosa", "Iris-versicolor", "Iris-virginica")),
        ("wine.data", (178, 13), (1, 2, 3)),
        ("data_banknote_authentication.txt", (1372, 4), (0, 1)),
        ("watermelon3_0a_Ch.txt", (17, 2), (0, 1)),
        ("watermelon3_0_Ch.csv", (17, 19), ("否", "是")),
        ("weather.numeric.arff", (14, 7), ("no", "yes")),
        ("heart_scale", (270, 13), (-1, 1)),
        ("horseColicTraining2.txt", (299, 21), (-1, 1)),
        ("horseColicTest2.txt", (67, 21), (-1, 1)),
    ],
)
def test_public_files_open_with_no_options(public_data, name, shape, classes):
    reading = read_table(public_data / name)
    assert (reading.dataset.points.shape, reading.dataset.classes) == (shape, classes)
    assert read_table(public_data / name, reading.options).schema == reading.schema


@pytest.mark.parametrize(
    ("text", "features", "label", "expected"),
    [
        (table("x,y", lambda i: f"{i},{(1, -1)[i % 2]}", 10), ("x",), "y", [1, -1] * 5),
        (table("id,y", lambda i: f"{i},{(1, -1)[i % 2]}", 10), ("id",), "y", [1, -1] * 5),
        (table("", lambda i: f"{i} {(1, -1)[i % 2]}", 10), ("x1",), "y", [1, -1] * 5),
        (table("y,x", lambda i: f"{i % 2},{i}", 10), ("x",), "y", [0, 1] * 5),
        (table("", lambda i: f"{i + 1},{i * 7 % 5},{i % 2}", 10), ("x1", "x2"), "y", [0, 1] * 5),
        ("x,y,label\n1,2,a\n3,4,b", ("x", "y"), "label", ["a", "b"]),
        ("x,y,out\n0,0,0\n0,1,1\n1,0,1\n1,1,0", ("x", "y"), "out", [0, 1, 1, 0]),
        ("0,0,-1\n0,1,1\n1,0,1\n1,1,-1", ("x1", "x2"), "y", [-1, 1, 1, -1]),
        ("y,x1,x2\n0,0,0\n1,0,1\n1,1,0\n0,1,1", ("x1", "x2"), "y", [0, 1, 1, 0]),
        ("1,2,a\n3,4,a\n3,5,a", ("x1", "x2"), "y", ["a"] * 3),
        ("1,2,a", ("x1", "x2"), "y", ["a"]),
        ("1,2,0\n1,4,1\n5,6,2", ("x1", "x2"), "y", [0, 1, 2]),
        ("x,class\n1,10\n2,20\n3,30", ("x",), "class", [10, 20, 30]),
        ("x,label,checked\n1,u,yes\n2,v,yes", ("x",), "label", ["u", "v"]),
        ("1 +\n2 -\n3 +", ("x1",), "y", ["+", "-", "+"]),
        ("Class,a,b\nu,1,0\nv,2,1\nu,3,1", ("a", "b"), "Class", ["u", "v", "u"]),
        ("class,age,survived\n1,20,0\n2,30,1", ("class", "age"), "survived", [0, 1]),
        ("kind,a,b\nu,.1,.5\nv,.2,.6\nu,.3,.7", ("a", "b"), "kind", ["u", "v", "u"]),
        ("x,y,spam\n1,2,spam\n3,4,ham\n5,6,spam", ("x", "y"), "spam", ["spam", "ham", "spam"]),
        ("sky,play\nsun,no\nrain,yes\nsun,no", ("sky=rain", "sky=sun"), "play", ["no", "yes", "no"]),
        ("sun,no\nrain,yes\nsun,no", ("x1=rain", "x1=sun"), "y", ["no", "yes", "no"]),
        ("a,a,,y\n1,2,3.5,u\n4,5,6,v", ("a", "a (2)", "column 3"), "y", ["u", "v"]),
        ("<b>,50%_a&b,=1+1\n1,2,<i>\n3,4,=2", ("<b>", "50%_a&b"), "=1+1", ["<i>", "=2"]),
        ("0,1,label\n.5,.7,u\n.1,.2,v", ("0", "1"), "label", ["u", "v"]),
    ],
)
def test_small_tables(text, features, label, expected):
    dataset = read(text).dataset
    assert (dataset.features, dataset.target_name, labels(dataset)) == (features, label, expected)


def test_spellings_of_a_number_are_one_class():
    dataset = read("1,1.0\n2,+1\n3,1\n4,−1").dataset
    assert repr(labels(dataset)) == "[1, 1, 1, -1]"
    assert read("1,0.5\n2,1.5\n3,.5").dataset.classes == (0.5, 1.5)


def test_spellings_of_a_word_are_one_class():
    reading = read("x,label\n1,Très bon\n2,très bon\n3, très  bon \n4,tre\u0300sbon.\n5,mal")
    assert labels(reading.dataset) == ["très bon"] * 4 + ["mal"]
    assert reading.notes[-1] == "Read “Très bon” and “trèsbon.” as “très bon” in column “label”."


@pytest.mark.parametrize("separator", [",", "  "])
def test_extreme_and_neighbouring_floats_are_exact(separator):
    values = [1.7976931348623157e308, -1.7976931348623155e308, 5e-324, 1.0, 1.0000000000000002]
    text = "\n".join(f"{value!r}{separator}{i % 2}" for i, value in enumerate(values))
    assert read(text, separator=separator).dataset.points[:, 0].tolist() == values


def test_dropped_rows_are_counted_and_named():
    reading = read("a,b,label\n1,2,u\n,2,u\n\n3,?,v\n4,5,NA\n6,7,v\n8,9,u", missing="drop")
    assert reading.dataset.points.tolist() == [[1, 2], [6, 7], [8, 9]]
    assert reading.notes[-1] == (
        "Left out 3 rows with a missing value in columns “a”, “b” and “label”: lines 3, 5 and 6."
    )


def test_a_gap_in_an_unused_column_costs_no_row():
    assert len(read("a,b,label\n1,,u\n2,3,v", features=("a",), missing="drop").dataset) == 2


@pytest.mark.parametrize("cell", ["inf", "-Infinity", "1e999"])
def test_values_that_are_not_finite_are_refused(cell):
    with pytest.raises(TableError, match=f"Line 3, column “b” has “{cell}”, which is not a finite number"):
        read(f"a,b,label\n1,2,u\n3,{cell},v\n5,6,u")
    with pytest.raises(TableError, match="Line 1, column 2"):
        read(f"3,{cell},0\n1,2,1\n5,6,0")


@pytest.mark.parametrize("cell", ["about 3", "1_000", "10²", "(2.5)"])
def test_a_stray_word_does_not_make_a_column_text(cell):
    reading = read(f"a,label\n{cell},u\n1,v\n2,u\n3,v")
    assert reading.dataset.gaps.tolist() == [[True], [False], [False], [False]]
    assert f"Read “{cell}” in column “a” as missing, since it is not a number: line 2." in reading.highlights


def test_a_column_of_numbers_and_many_words_is_text():
    dataset = read(table("doors,label", lambda i: f"{('2', '4', 'more')[i % 3]},{i % 2}")).dataset
    assert dataset.features == ("doors=2", "doors=4", "doors=more")
    assert dataset.points[:3].tolist() == [[1, 0, 0], [0, 1, 0], [0, 0, 1]]


def test_columns_that_tell_nothing_are_left_out_with_a_note():
    reading = read(table(",name,a,remark,label", lambda i: f"{i},n{i},{i / 2},{'odd' * (i == 3)},{i % 2}"))
    assert reading.dataset.features == ("a",)
    assert reading.notes[1:] == (
        "Left out column “column 1”, which only numbers the rows.",
        "Left out column “name”, which only names the rows.",
        "Left out column “remark”, which is mostly empty.",
    )


def test_numbers_to_predict_are_noticed():
    reading = read("x,y\n1,5.56\n2,5.70\n3,5.91")
    assert reading.dataset.is_regression
    assert reading.dataset.targets.tolist() == [5.56, 5.70, 5.91]
    assert reading.notes == ("The label is column “y”, read as a number to predict.",)
    assert read("1,0\n2,1\n3,0", regression=True).dataset.is_regression
    with pytest.raises(TableError, match="“u”, which is not a number"):
        read("x,y\n1,u\n2,v", label="y", regression=True)


def test_a_doubtful_label_is_asked_for():
    text = table("class,outcome,c", lambda i: f"{i % 2},{i % 3},{i / 7}")
    with pytest.raises(Ambiguous) as doubt:
        read(text)
    assert (doubt.value.option, doubt.value.choices) == ("label", ("class", "outcome"))
    assert read(text, label="Outcome").dataset.classes == read(text, label="2").dataset.classes == (0, 1, 2)


def test_a_middle_column_is_never_the_label_by_its_looks():
    dataset = read(table("area,rooms,price", lambda i: f"{i / 3},{i % 3},{i * 1000}")).dataset
    assert (dataset.target_name, dataset.is_regression) == ("price", True)


def test_the_file_name_can_name_the_label(tmp_path):
    (tmp_path / "go out.csv").write_text(table("sky,GoOut,wind", lambda i: f"{'uvw'[i % 3]},{i % 2},{i % 3}"))
    assert read_table(tmp_path / "go out.csv").dataset.target_name == "GoOut"


def test_a_first_column_that_also_looks_like_classes_is_mentioned():
    reading = read(table("", lambda i: f"{'km'[i % 2]},{i / 2},{'pqr'[i % 3]}"))
    assert reading.dataset.classes == ("p", "q", "r")
    assert "a guess" in reading.notes[0] and reading.doubt.others == ("1",)


@pytest.mark.parametrize("header", ["a,b,c,d", ""])
def test_any_column_can_be_made_the_label_one_after_another(header):
    text = table(header, lambda i: f"{i % 3},{i / 7},{'uv'[i % 2]},{i % 4}")
    reading = read(text)
    for position, classes in [(0, (0, 1, 2)), (2, ("u", "v")), (1, ()), (3, (0, 1, 2, 3))]:
        reading = read_table(text, replace(reading.options, label=reading.schema.columns[position]))
        assert (reading.dataset.classes, len(reading.schema.inputs)) == (classes, 3)
        assert reading.schema.columns.index(reading.schema.label) == position


@pytest.mark.parametrize(
    ("header", "first", "kept"),
    [
        ("", lambda i: 900_000 + min(i, 28) * 7919 % 1000, False),  # one patient came twice
        ("", lambda i: i + 1 + (i > 9), False),  # one row was deleted
        ("row.names,kind,a,b", lambda i: 50 - i, False),
        ("Sample code number,kind,a,b", lambda i: 50 - i, False),
        ("", lambda i: 900 + i * 37 % 100, True),
        ("people,kind,a,b", lambda i: 900_000 + i * 37, True),
    ],
)
def test_identifiers_are_left_out_and_quantities_are_not(header, first, kept):
    reading = read(table(header, lambda i: f"{first(i)},{'PQ'[i % 2]},{i / 7},{i / 9}", 30))
    assert (reading.schema.columns[0] in reading.schema.inputs) == kept
    assert reading.dataset.classes == (() if kept else ("P", "Q"))


@pytest.mark.parametrize(
    ("name", "test", "train"),
    [("test", 1, 0), ("train", "F", "T"), ("is_train", "no", "yes"), ("split", "Test", "train")],
)
def test_a_flag_column_marks_the_held_out_rows(name, test, train):
    text = table(f"a,label,{name}", lambda i: f"{i / 2},{i % 2},{train if i % 3 else test}")
    dataset = read(text).dataset
    assert (dataset.features, dataset.has_given_test) == (("a",), True)
    assert dataset.held_out.tolist() == [True, False, False] * 4
    assert not read(text, label=name).dataset.held_out.any()


def test_a_last_train_is_a_flag_but_a_last_test_is_a_result():
    names = [
        read(table(f"a,b,{name}", lambda i: f"{i / 2},{i / 3},{i % 2}")).schema.label
        for name in ("train", "test")
    ]
    assert names == ["b", "test"]


@pytest.mark.parametrize("gap", ["", "?", "NA", "NaN"])
def test_only_a_missing_label_costs_a_row(gap):
    reading = read(f"a,sky,label\n1,sun,u\n{gap},rain,v\n4,{gap},u\n100,sun,{gap}\n9,sun,v")
    assert reading.dataset.features == ("a", "sky=rain", "sky=sun", "sky=?")
    assert reading.dataset.points.tolist() == [[1, 0, 1, 0], [4, 1, 0, 0], [4, 0, 0, 1], [9, 0, 1, 0]]
    assert reading.highlights[-1] == "Left out 1 row with a missing value in column “label”: line 5."
    assert (
        "Filled 1 missing number in column “a” with the median of the training rows: line 3." in reading.notes
    )


def test_a_heading_between_rows_is_no_class():
    reading = read("class,a,b\nu,1,2\nv,3,4\nSecond day\nu,5,6\nv,,\nv,7,8")
    assert (reading.dataset.classes, len(reading.dataset)) == (("u", "v"), 5)
    assert reading.highlights[-1].endswith("line 4.")


def test_remarks_are_not_the_label():
    assert (
        read(table("a,b,Remarks", lambda i: f"{i / 2},{i / 3},{('ok', 'late')[i % 2]}")).schema.label == "b"
    )


def test_held_out_rows_do_not_move_the_fill():
    assert read("a,y,set\n1,u,train\n3,v,train\n99,u,test\n,v,test").dataset.points[3, 0] == 2


@pytest.mark.parametrize(
    ("others", "is_value"),
    [("EU APAC", True), ("EU. elsewhere", True), ("TRUE FALSE", False), ("M F", False), ("red blue", False)],
)
def test_na_is_a_value_only_among_codes(others, is_value):
    words = [*others.split(), "NA"]
    assert ("NA" in read(table("a,label", lambda i: f"{i / 2},{words[i % 3]}")).dataset.classes) == is_value


@pytest.mark.parametrize(
    ("words", "merge", "count"),
    [
        ("AA Aa aa", None, 3),
        ("AaBb AABB", None, 2),
        ("yes Yes no NO", None, 2),
        ("AA Aa aa", True, 1),
        ("yes Yes", False, 2),
    ],
)
def test_spellings_merge_where_they_are_plainly_one_word(words, merge, count):
    text = "a,label\n" + "".join(f"1.5,{word}\n" for word in words.split())
    assert len(read(text, merge_spellings=merge).dataset.classes) == count


def test_features_are_taken_in_the_order_asked():
    assert read("a,b,c,y\n1,2,3,u\n4,5,6,v", features=("c", "1")).dataset.points.tolist() == [[3, 1], [6, 4]]
    assert read("u,1,2\nv,3,4", label="1", features=("x2",)).dataset.points.tolist() == [[2], [4]]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n", {}, "empty"),
        ("x,y,label\n", {}, "no rows of data"),
        ("x 0 1 2\ny 1 1 -1", {}, "Transpose it"),
        ("x\n1\n2", {}, "only one column"),
        ("a,b,y\n1,2,u\n1,5,2,v\n3,4,u\n5,6,u", {}, "Line 3 has 4 cells, but the table has 3 columns"),
        ("a,b,y\n1,2,u\n1,v\n3,4,u\n5,6,u", {}, "Line 3 has 2 cells"),
        ('a,y\n1,u\n2,"v\n3,u\n4,v', {}, "Line 3 has a quotation mark that is never closed"),
        ("leaf size kind\n1 u\n2 v", {}, "Line 1 has 3 names for 2 columns"),
        ('{"a": [1, 2],\n "b": [3, 4]}', {}, "not a table"),
        ("a,y\n1,u\n2,v", {"label": "z"}, "There is no column “z”, only “a” and “y”"),
        ("a,y\n1,u\n2,v", {"label": "y", "features": ("y",)}, "cannot also be a feature"),
        ("a,y\n1,u\n2,v", {"separator": "::"}, "cannot be the separator"),
        ("a,y\n1,u\n2,v", {"decimal": "x"}, "a point or a comma"),
        ("a,label\n1,\n2,", {}, "Every row has a missing value, in column “label”"),
        (table("a,label", lambda i: f"1,c{i}", 33), {}, "limit of 32 classes"),
    ],
)
def test_refusals_name_the_cause(text, options, message):
    with pytest.raises(TableError, match=message):
        read(text, **options)
