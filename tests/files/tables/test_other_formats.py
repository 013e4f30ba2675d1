"""Formats that are only named, arrays with other names, and Orange files as a spreadsheet leaves them."""

import gzip
import io
import json
import pickle
import sqlite3

import numpy as np
import pytest
from PIL import Image

from adaviz.files.tables import NotATable, read_table

RECORDS = [{"size": n + 0.5, "kind": "uv"[n % 2]} for n in range(6)]


def saved(save):
    stream = io.BytesIO()
    save(stream)
    return stream.getvalue()


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("create table points (size, kind)")
    data = connection.serialize()
    connection.close()
    return data


@pytest.mark.parametrize(
    ("name", "data", "said"),
    [
        ("t.parquet", b"PAR1\x15\x04\x00,1,2\n3,4,5\nPAR1", "Parquet files.*read_parquet"),
        ("t.DTA", b"<stata_dta><header><release>118</release>\x02\x00", "Stata files.*CSV"),
        ("t.RData", gzip.compress(b"RDX3\nX\n\x00\x00\x00\x03"), "R files.*write.csv"),
        ("t.pkl", pickle.dumps(RECORDS), "pickle files.*CSV"),
        ("t.json", json.dumps(RECORDS, indent=1).encode(), "JSON files.*CSV"),
        ("t.jsonl.gz", gzip.compress(json.dumps(RECORDS[0]).encode()), "JSON files.*CSV"),
        ("t.sqlite", database(), "SQLite files.*CSV"),
        ("t.npy", saved(lambda file: np.save(file, np.eye(3))), "NumPy .npy files.*npz"),
        ("t.png", saved(lambda file: Image.new("L", (4, 4)).save(file, "png")), "image files.*spreadsheet"),
        ("t.pdf", b"%PDF-1.4\n1 0 obj\n", "PDF files.*spreadsheet"),
        ("t.docx", b"PK\x03\x04 no workbook", "Word files.*spreadsheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named_with_the_way_out(tmp_path, name, data, said):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(NotATable, match=said):
        read_table(tmp_path / name)


def test_a_table_is_read_whatever_its_suffix(tmp_path):
    (tmp_path / "in.dta").write_text("0.5 0.1 1\n0.2 0.7 -1\n0.9 0.3 1\n")
    assert read_table(tmp_path / "in.dta").dataset.classes == (-1, 1)


def test_the_only_arrays_that_fit_are_the_features_and_the_label(tmp_path):
    points, kinds = np.arange(12.0).reshape(6, 2), np.array([0, 1, 1, 0, 1, 0])
    np.savez(tmp_path / "one.npz", samples=points, kinds=kinds, names=["u", "v"], seed=3)
    reading = read_table(tmp_path / "one.npz")
    assert (reading.dataset.points == points).all() and (reading.dataset.targets == kinds).all()
    assert reading.notes[0] == "Read the array “samples” as the features, and “kinds” as the label."
    np.savez(tmp_path / "two.npz", samples=points, kinds=kinds, folds=kinds)
    with pytest.raises(NotATable, match="needs arrays named X and y"):
        read_table(tmp_path / "two.npz")


ORANGE = ["girth\tmass\tkind", "c\tc\td", "\t\tclass", *(f"{n}.5\t{n * 3}\t{'uv'[n % 2]}" for n in range(6))]


@pytest.mark.parametrize(
    ("position", "line"),
    [(1, "cm\tkg\t"), (1, "-\t-\t"), (3, "(cm)\t(kg)\t"), (9, "Total\t45\t"), (0, "# Saved: today")],
)
def test_an_orange_file_may_have_units_a_total_or_a_comment(position, line):
    reading = read_table("\n".join([*ORANGE[:position], line, *ORANGE[position:]]))
    assert reading.dataset.points.tolist() == [[n + 0.5, n * 3] for n in range(6)]
    assert reading.dataset.classes == ("u", "v")
    assert reading.notes[0].startswith(f"Skipped line {position + 1}, ")


def test_sizes_in_an_orange_file_are_no_units():
    rows = ["s\tm", "m\tl", "l\tl", "s\tm"]
    assert len(read_table("\n".join(["shirt\tcoat", "d\td", "\tclass", *rows])).dataset) == 4
