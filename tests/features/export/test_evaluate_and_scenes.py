"""`--view evaluate`, `--scene`, and exports that cross-validate."""

from concurrent.futures import CancelledError
from dataclasses import replace
from threading import Event

import pytest

import adaviz
from adaviz.cli import main
from adaviz.core.evaluation.evaluation import evaluate
from adaviz.core.frame import Cursor
from adaviz.core.project import Scene
from adaviz.features.export.dialog import ExportDialog
from adaviz.features.export.lecture import LectureExport
from adaviz.features.export.picture import PictureExport
from adaviz.features.figures.drawings import display_of
from adaviz.files.project import write_project
from tests.features.charts.test_slide_pages import lecture, project
from tests.features.evaluate.test_page import ask, wait_until
from tests.features.export.test_command import export, rows, texts  # noqa: F401 (a fixture)


def test_the_chart_has_the_verdict_of_the_command(export, capsys):  # noqa: F811
    flags = "--vary rate=0.1,0.2,0.3,0.4,0.5,0.6,0.7,1 --folds 3 --rounds 12"
    assert main(["evaluate", "moons", *flags.split()]) == 0
    verdict = capsys.readouterr().out.splitlines()[-2]
    written = " ".join(texts(export(f"moons a.svg --view evaluate {flags}")))
    assert verdict in written and "3 fresh samples" in written


def test_a_scene_is_exported_where_its_walk_ends_and_with_its_question(export, tmp_path):  # noqa: F811
    walking = Scene("Walk", project("ten-points", cursor=Cursor()), "rounds", Cursor(2))
    asking = Scene("Ask", project("moons", "evaluate", varied="learning_rate", effort="careful"))
    write_project(tmp_path / "l.adaviz", replace(project("wave"), scenes=(walking, asking)))
    assert any("after 2 rounds" in text for text in texts(export("../l.adaviz a.svg --scene 1")))
    assert len(rows(export("../l.adaviz a.csv --scene 1"))) == 10
    written = " ".join(texts(export("../l.adaviz b.svg --scene 2 --view evaluate")))
    assert "Learning rate 0.3" in written and "10 fresh samples" in written
    assert b"/Count 1\n" in export("../l.adaviz c.pdf --scene 2").read_bytes()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("../l.adaviz a.png --scene 0", "from 1 to 2"),
        ("../l.adaviz a.png --scene 3", "from 1 to 2"),
        ("toy a.png --scene 1", "needs a lecture"),
        ("toy a.png --vary rate=1,2", "--vary does not apply"),
        ("toy a.png --view evaluate --round 2", "--round does not apply"),
        ("toy a.png --view evaluate --folds 11", "11 folds need"),
        ("toy a.png --view evaluate --repeats 0", "at least 1 repeat"),
    ],
)
def test_refusals(export, tmp_path, capsys, line, message):  # noqa: F811
    write_project(tmp_path / "l.adaviz", lecture(project("toy"), project("toy")))
    assert not export(line, status=1).exists()
    assert message in capsys.readouterr().err


def test_the_library_asks_the_same_way(tmp_path):
    dataset = project("moons").document.dataset
    run = adaviz.boost(dataset.points, dataset.targets, rounds=8)
    run.export(tmp_path / "a.svg", "evaluate", vary={"rate": [0.25, 1]}, folds=3)
    written = " ".join(texts(tmp_path / "a.svg"))
    assert "Learning rate 0.25" in written and "3-fold" in written
    with pytest.raises(ValueError, match="one setting and its values"):
        run.export(tmp_path / "b.svg", "evaluate", vary="rate")
    with pytest.raises(ValueError, match="folds= does not apply"):
        run.export(tmp_path / "b.svg", folds=3)


@pytest.mark.parametrize("view", ["evaluate", "errors", "importance", "effects", "scenes"])
def test_cross_validation_reports_and_stops(qapp, tmp_path, view):
    reported = []

    def stop_early(fraction):
        reported.append(fraction)
        if len(reported) == 6:
            raise CancelledError

    display = display_of(project("wine"))
    if view == "scenes":
        request = LectureExport(view, display, scenes=lecture(project("wine", "evaluate")).scenes)
    else:
        request = PictureExport(view, display)
    with pytest.raises(CancelledError):
        request.write(tmp_path / "a.pdf", stop_early)
    assert reported == sorted(reported) and 0 < reported[-1] < 0.5
    assert not (tmp_path / "a.pdf").exists()


def test_the_page_exports_what_it_shows(show, tmp_path):
    ui = show(details=True, page="evaluate")
    page = ask(ui, "learning_rate")
    ui.press(page.export)
    dialog = ui.window.findChild(ExportDialog)
    dialog.request().write(tmp_path / "a.svg")
    assert page.verdict.text() in " ".join(texts(tmp_path / "a.svg"))


def test_the_dialog_stays_alive_while_it_evaluates(show, monkeypatch):
    released = Event()

    def held(*arguments):
        released.wait(10)
        return evaluate(*arguments)

    monkeypatch.setattr("adaviz.core.evaluation.question.evaluate", held)
    ui = show()
    ui.command("export-picture")
    dialog = ui.window.findChild(ExportDialog)
    ui.choose(dialog.subject, "evaluate")
    wait_until(dialog.progress.isVisible)
    assert not dialog.save.isEnabled() and dialog.preview.picture.isNull()
    released.set()
    wait_until(dialog.save.isEnabled)
    assert not (dialog.progress.isVisible() or dialog.preview.picture.isNull())
