"""A table's error on unseen rows, in the real window."""

import json
import time
from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from adaviz.cli import main
from adaviz.core.document import Document
from adaviz.core.frame import Cursor
from adaviz.core.settings import Settings
from adaviz.explain.numbers import percent
from adaviz.features.charts.panel import Timeline
from adaviz.features.charts.results import importance
from adaviz.workspace import validator
from tests.benchmarks.noise_columns import table

UNSEEN = "unseen rows (cross-validated)"


def timeline(ui):
    return ui.window.findChild(Timeline).chart_at(QPointF(1, 1))[0]


def curves(ui):
    return {series.name: series.ys for series in timeline(ui).series}


def at_end(show, dataset, rounds=20):
    ui = show(Document(dataset, Settings(rounds)))
    ui.keys("End")
    ui.settle()
    return ui


def until(condition):
    while not condition():
        time.sleep(0.001)
        QApplication.processEvents()


def test_the_timeline_has_the_numbers_of_the_command(show, tmp_path, capsys):
    dataset, path = table(150, 0), tmp_path / "table.csv"
    rows = np.column_stack([dataset.points, dataset.targets])
    np.savetxt(path, rows, "%.17g", ",", header="a,b,c,d,e,f,label", comments="")
    main(["evaluate", str(path), "--rounds", "20", "--json"])
    printed = json.loads(capsys.readouterr().out)
    mean = printed["results"][0]["mean"]

    ui = at_end(show, dataset)
    assert curves(ui)[UNSEEN] == pytest.approx(mean)
    assert curves(ui)["guessing"] == pytest.approx([printed["baseline"]] * 2)
    assert f"gets {percent(mean[-1])} wrong, against {percent(printed['baseline'])}" in ui.message
    folds = ui.display.frame.folds
    ui.keys("Left")
    assert timeline(ui).title == f"Unseen: {percent(mean[-2])} wrong, guessing {percent(printed['baseline'])}"
    assert ui.display.frame.folds is folds


def test_held_out_rows_keep_their_own_curve_and_get_a_baseline_and_bands(show):
    dataset = table(200, 0).holding_out(np.arange(200) < 50)
    ui = at_end(show, dataset)
    commonest = np.bincount(dataset.targets[50:]).argmax()
    assert set(curves(ui)) == {"training points", "held out", "95% range", "guessing"}
    assert curves(ui)["guessing"][0] == pytest.approx((dataset.targets[:50] != commonest).mean())
    assert ui.display.frame.folds.reach(20, {0: np.zeros(1)}) > 0


def test_a_generated_preset_is_left_as_it_is(show):
    ui = show("moons")
    ui.keys("End")
    assert set(curves(ui)) == {"training points", "new points"} and not ui.workspace.folds


def test_an_edit_cancels_the_work_and_a_step_does_not_and_no_old_curve_is_shown(show, monkeypatch):
    ui = at_end(show, table(100, 0))
    first, real = curves(ui)[UNSEEN], validator.cross_validated
    begun, finished, may_finish = [], [], Event()

    def slow(run, progress):
        begun.append(run)
        while not may_finish.wait(0.001):
            progress(0.0)
        result = real(run, progress)
        finished.append(run)
        return result

    monkeypatch.setattr(validator, "cross_validated", slow)
    try:
        for count in (1, 2):
            flipped = ui.dataset.flipped(np.arange(10 * count))
            ui.workspace.edit(replace(ui.workspace.document, dataset=flipped))
            until(lambda count=count: len(begun) == count)
            assert UNSEEN not in curves(ui) and ui.message.startswith("Testing the model")
        ui.workspace.seek(Cursor(3))
    finally:
        may_finish.set()
    ui.settle()
    assert len(begun) == 2 and finished == [ui.run]
    assert (curves(ui)[UNSEEN] == real(ui.run).evaluation.curves[0].mean).all()
    assert (curves(ui)[UNSEEN] != first).any()


def test_both_sides_of_a_comparison_are_cross_validated(show):
    ui = at_end(show, table(100, 0))
    ui.command("compare")
    ui.configure(learning_rate=0.3)
    ui.settle()
    assert sum("unseen rows" in name for name in curves(ui)) == 2


def test_importance_puts_a_real_column_of_two_values_above_the_noise_that_has_more_votes(show):
    ui = at_end(show, table(300, 0), rounds=50)
    votes = ui.run.importances()
    assert votes[3:].max() > votes[1]
    (ranking,) = importance(ui.display)
    assert [name for name, _share in ranking.shares[:2]] == ["x₁", "x₂"]
    assert {"x₄", "x₅", "x₆"} <= ranking.doubtful and not {"x₁", "x₂"} & ranking.doubtful
    assert "May be noise" in ranking.takeaway
