"""What adaviz writes as a table reopens as the data it was made from."""

from pathlib import Path

import numpy as np
import pytest

from adaviz.cli import main
from adaviz.core.presets import PRESETS
from adaviz.files.project import read_project
from adaviz.files.tables import ReadOptions, read_table
from adaviz.language import set_language

TABLES = [
    "#,h,margin,=x,Ergebnis\n7,1.5,4,2,=1+1\n7,2.5,3,9,=1+1\n3,3.5,8,4,-\n5,4.5,1,1,=1+1\n2,5.5,2,3,-\n",
    "prediction,size,Ergebnis\n9.5,1.5,0\n3.5,2.5,0\n7.5,3.5,1\n1.5,4.5,1\n",
    "size,colour,Preis\n1.5,red,10.5\n2.5,blue,21.5\n3.5,red,29.5\n4.5,blue,44.5\n",
]


@pytest.fixture(autouse=True)
def folder(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_same(found, wanted):
    for part in ("features", "target_name", "class_names", "points", "targets", "held_out"):
        assert np.array_equal(getattr(found, part), getattr(wanted, part)), part


@pytest.mark.parametrize("flags", ["", "--language zh", "--round 0"])
@pytest.mark.parametrize("preset", ["moons", "iris", "wave", "residuals", "ten-points"])
def test_a_presets_points(preset, flags):
    assert main(f"train {preset} --rounds 2 --save m.adaviz".split()) == 0
    assert main(f"export m.adaviz a.csv {flags}".split()) == 0
    set_language("en")
    reading = read_table(Path("a.csv"))
    assert_same(reading.dataset, read_project(Path("m.adaviz")).document.dataset)
    assert "added to the data: “#”" in reading.highlights[1] and "“prediction”" in reading.highlights[1]


@pytest.mark.parametrize("table", TABLES)
def test_a_users_table_after_export_and_predict(table, capsys):
    Path("t.csv").write_text(table)
    wanted = read_table(table).dataset
    assert main(["export", "t.csv", "a.csv"]) == main(["train", "t.csv", "--save", "m.adaviz"]) == 0
    assert_same(read_table(Path("a.csv")).dataset, wanted)
    capsys.readouterr()
    if not table.startswith("prediction"):  # which `predict` renames
        assert main(["predict", "m.adaviz", "t.csv"]) == 0
        assert_same(read_table(capsys.readouterr().out).dataset, wanted)


def test_predictions_are_the_label_where_there_is_no_other_or_when_asked():
    assert read_table("a,b,prediction\n1.5,2.5,u\n3.5,1.5,v\n").dataset.target_name == "prediction"
    table = "a,kind,prediction\n1.5,u,u\n3.5,v,v\n"
    assert read_table(table).dataset.features == ("a",)
    assert read_table(table, ReadOptions(label="prediction")).dataset.target_name == "prediction"


def test_the_window_keeps_the_held_out_marks(show, qtbot):
    assert main(["export", "iris", "a.csv"]) == 0
    ui = show("toy")
    ui.window.documents.opener.open(Path("a.csv"))
    qtbot.waitUntil(lambda: len(ui.dataset) == 150)
    assert ui.dataset.features == PRESETS["iris"].document().dataset.features
    assert ui.dataset.held_out.any()
