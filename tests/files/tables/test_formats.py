"""One table, saved and typed in the ways people do."""

import subprocess
import sys

import chardet
import openpyxl
import pytest

from adaviz.files.tables import Ambiguous, ReadOptions, TableError, preview, read_table

CLEAN = "a,b,label\n1.5,-2,u\n1234.5,4,v\n0.25,6,u\n"
ROWS = [["a", "b", "label"], [1.5, -2, "u"], [1234.5, 4, "v"], [0.25, 6, "u"]]


def assert_clean(reading):
    dataset = reading.dataset
    assert (dataset.features, dataset.classes) == (("a", "b"), ("u", "v"))
    assert dataset.points.tolist() == [[1.5, -2], [1234.5, 4], [0.25, 6]]
    assert dataset.targets.tolist() == [0, 1, 0]


def workbook(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


WRITINGS = {
    **{f"separator {mark!r}": CLEAN.replace(",", mark) for mark in [*",;\t| ，", ", ", " , ", "\t\t", " \t"]},
    **{
        f"line end {end!r}": CLEAN.replace("\n", end)
        for end in ["\r\n", "\r", "\n\n", ",\n", "\n,,\n", "\r\r\n"]
    },
    **{f"decimal comma {mark!r}": CLEAN.replace(",", mark).replace(".", ",") for mark in ";\t "},
    "byte order mark": "\ufeff" + CLEAN,
    "typographic minus": CLEAN.replace("-", "−"),
    "full-width digit": CLEAN.replace("6", "６"),
    "thousands comma": CLEAN.replace("1234.5", '"1,234.5"'),
    "thousands point": "a;b;label\n1,5;-2;u\n1.234,5;4;v\n0,25;6;u",
    "thousands space": "a;b;label\n1,5;-2;u\n1\u00a0234,5;4;v\n0,25;6;u",
    "currency and percent": CLEAN.replace("1.5", "$1.50").replace("0.25", "25%"),
    "quotes": CLEAN.replace("u", ' "u"').replace("v", "'v'").replace("1.5", '"1.5"'),
    "title": "My data, second try\n\n" + CLEAN,
    "export details": "Exported,today,\nRows,3,\n,,\n" + CLEAN,
    "group names": "size,,kind\n" + CLEAN,
    "units": CLEAN.replace("label", "label\ncm,(kg),"),
    "comments": "# made up\n" + CLEAN.replace("0.25", "# the last\n0.25"),
    "commented header": "# " + CLEAN.replace(",", " "),
    "total": CLEAN + "Total,8,\n",
    "footnote": CLEAN + "\nSource: made up\n",
    "declared separator": "sep=:\n" + CLEAN.replace(",", ":"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "markdown": "| a | b | label |\n|--|---:|---|\n| 1.5 | -2 | u |\n| 1234.5 | 4 | v |\n| .25 | 6 | u |",
    "row names": '"a" "b" "label"\n"1" 1.5 -2 "u"\n"2" 1234.5 4 "v"\n"3" 0.25 6 "u"',
    "arff": "% c\n@RELATION r\n@attribute a real\n@attribute 'b' real\n@attribute label {u,v}\n@data\n"
    "1.5,-2,'u'\n% c\n1234.5, 4, v\n1,1,?\n0.25,6,u",
}


@pytest.mark.parametrize("name", WRITINGS)
def test_every_writing_gives_the_clean_result(name):
    assert_clean(read_table(WRITINGS[name]))


def test_skipped_lines_are_named():
    notes = read_table(f"Title\n\n{CLEAN}Total,8,").notes
    assert notes[:2] == (
        "Skipped line 1, above the data.",
        "Skipped line 7, a total or remark below the data.",
    )


def test_aligned_columns_may_hold_spaces():
    dataset = read_table("leaf size   kind\n      1.5   red oak\n       12   elm\n      2.5   elm").dataset
    assert (dataset.features, dataset.classes) == (("leaf size",), ("elm", "red oak"))


@pytest.mark.parametrize(
    ("text", "as_point", "as_comma"),
    [
        ('a,y\n"1,234",u\n5,v', 1234, 1.234),
        ("a;y\n1.234;u\n5;v", 1.234, 1234),
        ("a\ty\n1,234\tu\n5\tv", 1234, 1.234),
    ],
)
def test_a_doubtful_decimal_mark_is_asked_for(text, as_point, as_comma):
    with pytest.raises(Ambiguous, match=r"“1.234”") as doubt:
        read_table(text)
    readings = [
        read_table(text, ReadOptions().choosing(doubt.value.option, mark)) for mark in doubt.value.choices
    ]
    assert [reading.dataset.points[0, 0] for reading in readings] == [as_point, as_comma]


def test_a_doubtful_header_is_asked_for():
    text = "0,1,2\n" + "0.5,1.5,1\n2.5,3.5,0\n" * 4
    with pytest.raises(Ambiguous, match="Line 1 could be the column names") as doubt:
        read_table(text)
    answers = [ReadOptions().choosing(doubt.value.option, choice) for choice in doubt.value.choices]
    assert [len(read_table(text, options).dataset) for options in answers] == [8, 9]
    assert preview(text).columns == ("0", "1", "2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "gbk"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "table"
    path.write_bytes("密度,含糖率,好瓜\r\n0.6,0.4,是\r\n0.2,0.1,否\r\n".encode(encoding))
    if encoding == "utf-16-le" and chardet.__version__.startswith("5."):  # which needs the byte order mark
        with pytest.raises(TableError, match="not a table"):
            read_table(path)
        return
    dataset = read_table(path).dataset
    assert (dataset.features, dataset.classes) == (("密度", "含糖率"), ("否", "是"))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ("身高", "体重")),
        ("gbk", ("密度", "含糖率")),
        ("gbk", ("色泽", "根蒂", "敲声")),
        ("utf-8", ("é", "x")),
        ("cp1252", ("Größe", "Maß")),
        ("cp1252", ("durée", "âge")),
        ("cp1251", ("рост", "вес")),
    ],
)
def test_excels_code_pages_above_rows_of_numbers(tmp_path, encoding, names):
    rows = ("1.5," * len(names) + "0\r\n") * 500
    (tmp_path / "table").write_bytes((",".join(names) + ",y\r\n" + rows).encode(encoding))
    assert read_table(tmp_path / "table").dataset.features == names


def test_a_stray_zero_byte_does_not_make_a_file_binary(tmp_path):
    (tmp_path / "table").write_bytes(CLEAN.replace("v", "v\0").encode())
    assert_clean(read_table(tmp_path / "table"))


def test_a_header_one_name_short_leaves_the_first_column_unnamed():
    dataset = read_table(";;; a remark\n\nA,B\n\n" + "SKY,1.5,0.25\nSEA,2.5,0.5\nSKY,3.5,0.75\n").dataset
    assert (dataset.features, dataset.classes) == (("A", "B"), ("SEA", "SKY"))


@pytest.mark.parametrize("encoding", ["ascii", "no-such-encoding", "hex"])
def test_a_wrong_encoding_is_named(tmp_path, encoding):
    path = tmp_path / "table"
    path.write_bytes("é,y\n1,u".encode())
    with pytest.raises(Ambiguous, match=f"cannot be read as {encoding}"):
        read_table(path, ReadOptions(encoding=encoding))


def test_libsvm_fills_in_zeros():
    dataset = read_table("+1 1:0.5 3:2 # c\n\n-1 qid:7 2:1\n-1\n").dataset
    assert dataset.points.tolist() == [[0.5, 0, 2], [0, 1, 0], [0, 0, 0]]
    assert (dataset.features, dataset.classes) == (("x1", "x2", "x3"), (-1, 1))
    with pytest.raises(TableError, match="Line 2 has “oops”"):
        read_table("1 1:2\n0 oops")


def test_a_workbook_with_notes_margins_and_numbers_as_text(tmp_path):
    rows = [[], [None, "Title"], *([None, *row] for row in ROWS), [None, 1.234, 5, None]]
    rows[3][1] = "1,5"
    reading = read_table(workbook(tmp_path, Notes=[["Read me"], ["first"]], Data=rows))
    assert_clean(reading)
    assert reading.notes[0] == "Read the sheet “Data”."
    assert reading.notes[-1].endswith("column “label”: row 7.")


def test_a_number_cell_keeps_its_value_beside_decimal_commas(tmp_path):
    path = workbook(tmp_path, Data=[["a", "y"], ["1,5", 'say\t"u"'], [1.234, "v\nw"]])
    dataset = read_table(path).dataset
    assert (dataset.points.tolist(), dataset.classes) == ([[1.5], [1.234]], ('say "u"', "v w"))


def test_a_doubtful_sheet_is_asked_for(tmp_path):
    path = workbook(tmp_path, Old=ROWS[:2], New=ROWS)
    with pytest.raises(Ambiguous) as doubt:
        read_table(path)
    assert (doubt.value.option, doubt.value.choices) == ("sheet", ("Old", "New"))
    assert_clean(read_table(path, ReadOptions(sheet="2")))
    shown = preview(path)
    assert (shown.sheets, shown.options.sheet, shown.rows) == (("Old", "New"), "Old", (("1.5", "-2", "u"),))


def test_preview_needs_no_label_and_survives_a_bad_row():
    shown = preview("0;1;0,5\n1;0;0,7\n1;1;1;1\n1;1;0,9\n0;0;0,1")
    assert (shown.options.separator, shown.options.header, shown.columns) == (";", False, ("1", "2", "3"))
    assert shown.rows == (("0", "1", "0,5"), ("1", "0", "0,7"))


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n" + bytes(range(256)), b"PK\x03\x04broken", b"%PDF-1.4\n1 0 obj"]
)
def test_other_files_are_not_tables(tmp_path, data):
    (tmp_path / "table.csv").write_bytes(data)
    with pytest.raises(TableError, match="not a table"):
        read_table(tmp_path / "table.csv")


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(TableError, match="There is no file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(TableError, match="is a folder"):
        read_table(tmp_path)


def test_importing_loads_no_heavy_library(pytestconfig):
    heavy = "{'chardet', 'python_calamine', 'pandas', 'scipy', 'psutil', 'PySide6'}"
    code = f"import sys, adaviz.files.tables; assert not {heavy} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=pytestconfig.rootpath)
