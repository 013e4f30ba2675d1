"""Projects on the command line: train --save, predict, and test tables."""

import io
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from adaviz.cli import main
from adaviz.cli import terminal as progress
from adaviz.core.document import Pinned
from adaviz.core.edits import with_new_class
from adaviz.core.learners.stump import Stump
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.core.training import train
from adaviz.files.project import read_project, write_project

TRAIN = "id,size,colour,kind\n1,1.5,red,=no\n2,2.5,blue,=no\n3,3.5,red,yes\n4,4.5,blue,yes\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("train.csv").write_text(TRAIN)

    def run(line, status=0):
        code, printed = main(line.split()), capsys.readouterr()
        assert code == status, printed.err
        return printed

    return run


def test_predict_matches_columns_and_keeps_every_row(run):
    run("train train.csv --save m.adaviz")
    Path("new.csv").write_text("colour,prediction,size\nred,=1+1,1\nblue,b,?\ngreen,c,9\nred,d,oops\n")
    printed = run("predict m.adaviz new.csv")
    assert printed.out.splitlines() == [
        "colour,prediction (3),size,prediction",
        "red,'=1+1,1,'=no",
        "blue,b,?,'=no",
        "green,c,9,yes",
        "red,d,oops,'=no",
    ]
    assert "Read “oops” in column “size” as missing, since it is not a number: line 5." in printed.err


def test_predict_after_a_class_was_added_by_hand(run):
    run("train train.csv --save m.adaviz")
    project = read_project(Path("m.adaviz"))
    document = with_new_class(project.document)
    document = replace(document, dataset=document.dataset.extended(np.array([[9.0, 0, 1]]), np.array([2])))
    write_project(Path("m.adaviz"), replace(project, document=document))
    Path("new.csv").write_text("size,colour\n9,red\n3.5,red\n")
    assert run("predict m.adaviz new.csv").out.split()[1:] == ["9,red,A", "3.5,red,yes"]


def test_saving_and_predicting_load_no_qt(run):
    lines = "main('train train.csv --save m.adaviz'.split()), main('predict m.adaviz train.csv'.split())"
    code = f"import sys; from adaviz.cli import main; sys.exit(any([{lines}, 'PySide6' in sys.modules]))"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_a_project_trains_as_it_was_saved_unless_flags_say_otherwise(run):
    first = run("train iris --rounds 7 --depth 2 --json --save m.adaviz").out
    assert run("train m.adaviz --json").out == first
    rounds = json.loads(first)["rounds"]
    assert json.loads(run("train m.adaviz --json --rounds 3").out)["rounds"] == rounds[:3]
    run("train m.adaviz --features 3,4 --save m.adaviz")
    project = read_project(Path("m.adaviz"))
    assert (project.document.columns, project.view.axes, project.cursor.t) == ((2, 3), (2, 3), 7)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train train.csv --save train.csv", "would overwrite the table"),
        ("train train.csv --save other.csv", "must end in .adaviz"),
        ("train train.csv --save no/m.adaviz", "no folder no"),
        ("predict train.csv train.csv", "train.csv is not a project"),
        ("predict gone.adaviz train.csv", "no file gone.adaviz"),
        ("trian train.csv", "Did you mean “train”?"),
        ("train mons", "Did you mean “moons”?"),
        ("train qqq", "The presets are moons"),
        ("train moons --label 1", "takes no options for reading"),
    ],
)
def test_mistakes_get_one_line(run, line, message):
    printed = run(line, status=1)
    assert message in printed.err
    assert (printed.out, printed.err.count("\n"), Path("train.csv").read_text()) == ("", 1, TRAIN)


@pytest.mark.parametrize(
    "test", ["kind,size\nyes,4\nyes,1\n", "4,yes\n1,yes\n", "7,4,red,yes\n8,1,red,yes\n"]
)
def test_label_and_features_are_about_the_training_table(run, test):
    Path("test.csv").write_text(test)
    result = json.loads(run("train train.csv --label 4 --features 2 --test test.csv --json").out)
    assert (result["features"], result["rounds"][0]["test_error"]) == (["size"], 0.5)


def test_a_workbook_may_hold_both_tables(run):
    book = openpyxl.Workbook()
    for name, rows in (("a", [[1.5, "u"], [2.5, "v"]]), ("b", [[1.5, "v"], [2.5, "u"]])):
        sheet = book.create_sheet(name)
        for row in (["size", "label"], *rows):
            sheet.append(row)
    for name in ("one.xlsx", "two.xlsx"):
        book.save(name)
    line = "train one.xlsx --json --sheet a --test"
    assert "Choose with --test-sheet" in run(f"{line} one.xlsx", status=1).err
    assert json.loads(run(f"{line} one.xlsx --test-sheet b").out)["rounds"][0]["test_error"] == 1
    assert json.loads(run(f"{line} two.xlsx").out)["rounds"][0]["test_error"] == 0


def test_only_a_terminal_gets_progress(run, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    assert run("train moons").err == ""
    monkeypatch.setattr(sys, "stderr", Terminal())
    run("train moons")
    assert "\rTraining… 50%" in sys.stderr.getvalue()
    assert sys.stderr.getvalue().endswith(" \r")


def test_predict_needs_only_the_columns_that_were_trained_on(run):
    run("train iris --features 3,4 --save m.adaviz")
    names = read_project(Path("m.adaviz")).document.dataset.features
    for table in (f"{names[3]},{names[2]}\n0.2,1.4\n2.3,6\n", "1.4,0.2\n6,2.3\n", "5,3,1.4,0.2\n7,3,6,2.3\n"):
        Path("new.csv").write_text(table)
        lines = run("predict m.adaviz new.csv").out.splitlines()
        assert [line.split(",")[-1] for line in lines] == ["prediction", "setosa", "virginica"]
    Path("new.csv").write_text(f"{names[0]},{names[1]}\n5,3\n")
    assert "lacks" in run("predict m.adaviz new.csv", status=1).err


def test_a_text_column_that_was_not_trained_on_is_not_needed(run):
    run("train train.csv --save m.adaviz")
    run("train m.adaviz --features size --save m.adaviz")
    Path("new.csv").write_text("size,colour\n1,\n4,\n")
    assert run("predict m.adaviz new.csv").out.split()[1:] == ["1,,'=no", "4,,yes"]


@pytest.mark.parametrize("work", ["data", "point", "stump", "comparison", "damaged"])
def test_save_keeps_other_work_unless_told(run, work):
    path = Path("m.adaviz")
    run("train toy --save m.adaviz")
    run("train toy --rounds 2 --save m.adaviz")
    project = read_project(path)
    document = project.document
    changes = {
        "data": {"dataset": document.dataset.flipped(np.array([0]))},
        "point": {"dataset": document.dataset.extended(np.ones((1, 2)), np.array([0]))},
        "stump": {"own_stumps": {1: train(document).rounds[1].learner}},
        "comparison": {"pinned": Pinned(document.settings)},
    }
    if work in changes:
        write_project(path, replace(project, document=replace(document, **changes[work])))
        for _again in range(2):
            run("train m.adaviz --save copy.adaviz")
    else:
        path.write_text("{")
    before = path.read_bytes()
    assert "--replace" in run("train toy --save m.adaviz", status=1).err
    assert path.read_bytes() == before
    run("train toy --save m.adaviz --replace")
    assert path.read_bytes() != before


def test_saving_over_itself_keeps_own_stumps_unless_told(run):
    path, toy = Path("own.adaviz"), PRESETS["toy"].document()
    write_project(path, Project.of(replace(toy, own_stumps={1: Stump(0, 4.5, 0, 1)})))
    run("train own.adaviz --features 1 --rounds 2 --save own.adaviz")
    before, line = path.read_bytes(), "train own.adaviz --features 2 --save own.adaviz"
    assert "stumps that you chose" in run(line, status=1).err
    assert path.read_bytes() == before and read_project(path).document.own_stumps
    run(f"{line} --replace")
    assert not read_project(path).document.own_stumps


@pytest.mark.parametrize("first", ["moons --held-out 0.25", "toy --test a.csv"])
def test_saving_over_itself_keeps_held_out_rows_unless_told(run, first):
    Path("a.csv").write_text("x1,x2,y\n1,1,1\n2,2,-1\n")
    Path("b.csv").write_text("x1,x2,y\n3,3,1\n")
    run(f"train {first} --save own.adaviz")
    before, line = Path("own.adaviz").read_bytes(), "train own.adaviz --test b.csv --save own.adaviz"
    assert "held-out points" in run(line, status=1).err
    assert Path("own.adaviz").read_bytes() == before
    run(f"{line} --replace")
    assert read_project(Path("own.adaviz")).document.dataset.held_out.sum() == 1


def test_a_first_test_set_may_be_added_and_the_command_repeated(run):
    Path("a.csv").write_text("x1,x2,y\n1,1,1\n2,2,-1\n")
    run("train toy --save own.adaviz")
    for _again in range(2):
        run("train own.adaviz --test a.csv --save own.adaviz")
    assert len(read_project(Path("own.adaviz")).document.dataset) == 12
    assert "--replace" in run("train toy --save own.adaviz", status=1).err


@pytest.mark.parametrize("part", ["weights", "gaps", "test_given"])
def test_weights_gaps_and_a_given_test_set_are_work_too(run, part):
    document = PRESETS["iris"].document()
    dataset = document.dataset
    medians = dataset.points == [dataset.fill(feature) for feature in range(4)]
    value = {"weights": np.arange(1.0, 151), "gaps": medians, "test_given": True}[part]
    write_project(Path("m.adaviz"), Project.of(replace(document, dataset=replace(dataset, **{part: value}))))
    run("train m.adaviz --rounds 2 --save m.adaviz")
    assert "--replace" in run("train iris --save m.adaviz", status=1).err
