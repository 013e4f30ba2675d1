import time
from dataclasses import replace
from threading import Semaphore

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from adaviz.core.evaluation.evaluation import evaluate
from adaviz.core.presets import PRESETS
from adaviz.drawing.chart_layout import plot_of
from tests.benchmarks.evaluation_verdicts import noise


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)
        QApplication.processEvents()
    QApplication.processEvents()


def ask(ui, setting):
    page = ui.content.details.evaluate
    ui.press(page.questions[setting])
    wait_until(lambda: not page.evaluator.busy)
    return page


@pytest.fixture
def ui(show):
    return show(details=True, page="evaluate")


@pytest.fixture
def gate(monkeypatch):
    """Each release lets one more split finish."""
    gate = Semaphore(0)

    def gated(*arguments):
        for evaluation in evaluate(*arguments):
            gate.acquire(timeout=10)
            yield evaluation

    monkeypatch.setattr("adaviz.core.evaluation.question.evaluate", gated)
    yield gate
    gate.release(100)


def test_it_is_under_more(show):
    ui = show(details=True)
    details = ui.content.details
    assert not details.evaluate.isVisible()
    details.more.menu().aboutToShow.emit()
    details.more.menu().actions()[-1].trigger()
    assert details.evaluate.isVisible() and details.more.isChecked()


def test_a_click_on_a_dot_adopts_its_setting_and_round_as_one_step(ui):
    before, page = ui.workspace.document, ask(ui, "learning_rate")
    verdict, curve = page.verdict.text(), page.evaluator.evaluation.curves[0]
    chart, box = page.chart.chart_at(QPointF(1, 1))
    assert "noise" in verdict and len(chart.marks) == 3
    ui.click(
        plot_of(chart, box, ui.display.theme).point(curve.chosen_round, curve.chosen_error).toPoint(),
        widget=page.chart,
    )
    assert (ui.workspace.document.settings.learning_rate, ui.display.cursor.t) == (0.1, curve.chosen_round)
    assert page.verdict.text() == verdict
    ui.keys("Ctrl+Z")
    assert ui.workspace.document is before and page.verdict.text() == verdict


def test_each_algorithm_has_its_own_learner_until_the_user_chooses_one(show):
    ui = show("wave", details=True, page="evaluate")
    page = ask(ui, "algorithm")
    assert [each.tree_depth for each in page.evaluator.evaluation.variants] == [3, 1]
    ui.press(ask(ui, "depth").rows[1].use)
    assert [each.tree_depth for each in ask(ui, "algorithm").evaluator.evaluation.variants] == [2, 2]


def test_results_look_current_only_while_they_are(ui):
    page = ask(ui, None)
    for edit in (lambda: ui.click(ui.at(1.2, 0.8)), lambda: ui.configure(learning_rate=0.5)):
        edit()
        assert "have changed" in page.verdict.text() and not page.rows[0].isVisible()
        assert not page.chart.chart_at(QPointF(1, 1))[0].marks
        ui.keys("Ctrl+Z")
        assert page.rows[0].isVisible()
    ui.click(ui.at(1.2, 0.8))
    ui.press(page.again)
    wait_until(lambda: not page.evaluator.busy)
    assert "5-fold cross-validation on 121" in page.method.text()


def test_curves_come_split_by_split_outlast_a_theme_and_can_be_cancelled(ui, gate):
    ui.press(ui.content.details.evaluate.questions["depth"])
    ui.workspace.prefer(theme="dark")
    wait_until(lambda: ui.display.theme.is_dark)
    page = ui.content.details.evaluate
    gate.release(2)
    wait_until(lambda: page.evaluator.evaluation and len(page.evaluator.evaluation.errors) == 2)
    assert page.progress.isVisible() and len(page.chart.chart_at(QPointF(1, 1))[0].marks) == 3
    ui.press(page.cancel)
    assert "2 of 5" in page.verdict.text() and not page.progress.isVisible()


def test_an_edit_stops_the_work(ui, gate):
    page = ui.content.details.evaluate
    ui.press(page.questions[None])
    ui.click(ui.at(1.2, 0.8))
    assert not page.evaluator.busy and page.again.isVisible()


def test_it_says_why_it_cannot_evaluate(show):
    document = PRESETS["moons"].document()
    ui = show(replace(document, dataset=document.dataset.rows([0, 2])), details=True, page="evaluate")
    assert "two classes" in ask(ui, "depth").verdict.text()


def test_guessing_is_drawn_and_nothing_beats_it_on_noise(show):
    document = noise(0)
    page = ask(show(document, details=True, page="evaluate"), "learning_rate")
    chart = page.chart.chart_at(QPointF(1, 1))[0]
    (line,) = (each for each in chart.series if each.name == "Guessing")
    share = document.dataset.targets.mean()
    assert line.ys == pytest.approx(min(share, 1 - share)) and chart.y.high > line.ys[0]
    assert page.verdict.text().startswith("Nothing beats guessing") and "lead" not in page.verdict.text()
    assert page.guess.isVisible()


def test_with_balance_the_measure_is_named(show):
    ui = show("rare", details=True, page="evaluate")
    ui.configure(balance=True)
    page = ask(ui, None)
    assert "balanced error" in page.verdict.text()
    assert "balanced error" in page.chart.chart_at(QPointF(1, 1))[0].title
