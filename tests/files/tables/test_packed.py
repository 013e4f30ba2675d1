"""Compressed and binary files: they open, or are refused without harm."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import psutil
import pytest
import xlwt
from scipy import sparse
from scipy.io import savemat

from adaviz.files.tables import ReadOptions, TableError, read_table, sources

X, Y = np.array([[0.1, 2], [np.nan, 4], [0.3, 6]]), np.array([1, -1, 1])


def test_gzip(tmp_path, monkeypatch):
    path, packed = tmp_path / "t.gz", gzip.compress(b"a,y\n" + b"1.5,u\n2.5,v\n" * 1000)
    path.write_bytes(packed)
    assert read_table(path).dataset.points[:, 0].tolist() == [1.5, 2.5] * 1000
    monkeypatch.setattr(sources, "most_unpacked", lambda size: 100 * size)
    with pytest.raises(TableError, match="MB to unpack"):
        read_table(path)
    path.write_bytes(packed[:-20])
    with pytest.raises(TableError, match="damaged or incomplete"):
        read_table(path)


@pytest.mark.parametrize(
    ("name", "x", "y", "classes"),
    [
        ("t.npz", X, Y, (-1, 1)),
        ("t.npz", X, np.array([b"v", b"u", b"v"]), ("u", "v")),
        ("t.mat", X.T, Y, (-1, 1)),
        ("t.mat", sparse.csc_array(X), np.array(["v", "u", "v"], dtype=object), ("u", "v")),
    ],
)
def test_arrays(tmp_path, name, x, y, classes):
    if name == "t.mat":
        savemat(tmp_path / name, {"X": x, "y": y, "other": 1})
    else:
        np.savez(tmp_path / name, X=x, y=y)
    dataset = read_table(tmp_path / name).dataset
    assert dataset.points.tolist() == [[0.1, 2], [0.2, 4], [0.3, 6]]
    assert (dataset.classes, dataset.targets.tolist()) == (classes, [1, 0, 1])


def test_test_arrays_are_held_out(tmp_path):
    np.savez(tmp_path / "t.npz", X_train=X, y_train=Y, X_test=X[:1], y_test=Y[:1])
    dataset = read_table(tmp_path / "t.npz").dataset
    assert (dataset.features, dataset.held_out.tolist()) == (("x1", "x2"), [False, False, False, True])


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"a": X}, "needs arrays named X and y. It has “a”"),
        ({"X": X, "y": np.arange(5)}, r"shapes are \(3, 2\) and \(5,\)"),
        ({"X": X, "y": Y.astype(object)}, "Python objects"),
    ],
)
def test_arrays_that_are_no_table(tmp_path, arrays, message):
    np.savez(tmp_path / "t.npz", **arrays)
    with pytest.raises(TableError, match=message):
        read_table(tmp_path / "t.npz")


def test_a_huge_declared_shape(tmp_path):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        header, {"descr": "<f8", "fortran_order": False, "shape": (10**9, 10**6)}
    )
    with zipfile.ZipFile(tmp_path / "t.npz", "w") as archive:
        for name in ("X.npy", "y.npy"):
            archive.writestr(name, header.getvalue())
    with pytest.raises(TableError, match="MB to unpack"):
        read_table(tmp_path / "t.npz")
    savemat(tmp_path / "t.mat", {"X": sparse.csc_array((10**9, 100)), "y": Y})
    with pytest.raises(TableError, match="more than the limit"):
        read_table(tmp_path / "t.mat")


STRAY = "spans too many cells to read.* stray cell .* Copy only the table"


def far_xlsx(path, cell):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("stray")):
        for row in (["a", "label"], [1.5, "u"], [2.5, "v"]):
            sheet.append(row)
    book.active["XFD900000"].number_format = "0.00"
    book["stray"][cell] = 1
    book.save(path)


@pytest.mark.parametrize("cell", ["CV900000", "ZZ30000", "XFD3"])
def test_a_far_away_cell_is_refused_with_advice_but_far_away_formatting_is_not(tmp_path, cell):
    far_xlsx(tmp_path / "far.xlsx", cell)
    assert len(read_table(tmp_path / "far.xlsx", ReadOptions(sheet="1")).dataset) == 2
    with pytest.raises(TableError, match=STRAY):
        read_table(tmp_path / "far.xlsx", ReadOptions(sheet="stray"))


def test_a_far_away_cell_in_xls(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    sheet.write(0, 0, 1)
    sheet.write(65535, 255, "note")
    book.save(tmp_path / "far.xls")
    with pytest.raises(TableError, match=STRAY):
        read_table(tmp_path / "far.xls")


@pytest.mark.parametrize("columns", [94, 1023])
def test_a_far_away_cell_in_ods(tmp_path, columns):
    one = '<table:table-cell office:value-type="float" office:value="1"/>'
    rows = (
        f'<table:table-row>{one}</table:table-row><table:table-row table:number-rows-repeated="1000000">'
        "<table:table-cell/></table:table-row>"
        f'<table:table-row><table:table-cell table:number-columns-repeated="{columns}"/>{one}</table:table-row>'
    )
    with zipfile.ZipFile(tmp_path / "far.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="data">{rows}</table:table>')
    with pytest.raises(TableError, match=STRAY):
        read_table(tmp_path / "far.ods")


def test_a_sheet_of_known_size_is_refused_with_that_size(tmp_path):
    far_xlsx(tmp_path / "far.xlsx", "XFD3")
    with pytest.raises(TableError, match="3 rows by 16,384 columns"):
        read_table(tmp_path / "far.xlsx", ReadOptions(sheet="stray"))


def test_another_archive_is_not_blamed_on_a_stray_cell(tmp_path):
    with zipfile.ZipFile(tmp_path / "letter.bin", "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    with pytest.raises(TableError, match="some other archive"):
        read_table(tmp_path / "letter.bin")


def test_cancelling_leaves_no_process(tmp_path):
    def cancel(_fraction):
        raise KeyboardInterrupt

    far_xlsx(tmp_path / "far.xlsx", "C3")
    before = psutil.Process().children()
    with pytest.raises(KeyboardInterrupt):
        read_table(tmp_path / "far.xlsx", progress=cancel)
    assert psutil.Process().children() == before
