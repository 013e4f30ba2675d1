"""Points, Rounds, Evaluate and Effects as a scene's chart, and curves that can be projected."""

import math
from dataclasses import replace
from threading import Semaphore

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF

from adaviz.core.evaluation.evaluation import evaluate
from adaviz.core.evaluation.question import Query
from adaviz.core.frame import Cursor, Phase
from adaviz.core.presets import PRESETS
from adaviz.core.project import ChartChoice, Project, Scene
from adaviz.drawing.table import excerpt_of
from adaviz.drawing.theme import LIGHT
from adaviz.explain.verdict import verdict
from adaviz.features.charts.catalogue import PAGES
from adaviz.features.charts.pages import arrange
from adaviz.features.figures.drawings import at, display_of, with_answer
from adaviz.files.project import read_project, write_project
from adaviz.workspace.transitions import edit_scene
from tests.features.evaluate.test_page import ask, wait_until

ROOM = QRectF(0, 0, 420, 260)


def project(preset, page=None, cursor=None, **question):
    shown = Project.of(PRESETS[preset].document())
    return replace(shown, cursor=cursor or Cursor(3), chart=ChartChoice(page, **question))


def lecture(*projects):
    return replace(project("toy"), scenes=tuple(Scene("Title", each) for each in projects))


def on_slide(page, display, room=ROOM):
    """The rows that have room, their cells by heading, and the note."""
    (table,) = PAGES[page].build(display)
    places, columns, note, _theme = excerpt_of(table, room, LIGHT)
    cells = {column.title: [column.texts[place] for place in places] for column, _width in columns}
    return [table.rows[place] for place in places], cells, note


def test_a_small_table_is_whole_and_has_the_books_weights(qapp):
    display = display_of(project("ten-points", cursor=Cursor(1, Phase.REWEIGHT)))
    rows, cells, note = on_slide("points", display, QRectF(0, 0, 800, 400))
    assert (rows, note) == (list(range(10)), "")
    assert cells["w after"] == ["1/14"] * 6 + ["▲ 1/6"] * 3 + ["1/14"]


def test_a_long_table_keeps_the_heaviest_of_both_kinds_through_the_round(qapp):
    display = display_of(project("moons"))
    phases = [on_slide("points", at(display, Cursor(3, phase))) for phase in Phase]
    rows, _cells, note = phases[0]
    assert all((each[0], list(each[1])) == (rows, list(phases[0][1])) for each in phases)
    assert note.startswith(f"{len(rows)} of 120 points")
    weights, wrong = display.frame.weights_before, display.frame.learner_mistakes
    shown = np.isin(np.arange(120), rows)
    for side in (wrong, ~wrong):
        assert weights[side & shown].min() >= weights[side & ~shown].max()


def test_a_selected_point_is_always_in_the_table(qapp):
    display = display_of(project("moons"))
    lightest = int(display.frame.weights_before.argmin())
    assert lightest in on_slide("points", replace(display, selection=np.array([lightest])))[0]


def test_rounds_end_at_the_one_on_show_and_keep_its_later_figures_back(qapp):
    rows, cells, note = on_slide("rounds", display_of(project("moons", cursor=Cursor(30, Phase.MEASURE))))
    assert rows[-1] == 29 and note.startswith(f"Rounds {rows[0] + 1} to 30 of 50.")
    assert cells["ε"][-1] and not cells["α"][-1]
    error, alpha = float(cells["ε"][-2]), float(cells["α"][-2])
    assert alpha == pytest.approx(math.log((1 - error) / error) / 2, abs=2e-3)


def test_a_rule_is_whole_or_gives_way_to_the_errors(qapp):
    display = display_of(project("moons", cursor=Cursor(20)))
    assert "rule" in on_slide("rounds", display, QRectF(0, 0, 500, 260))[1]
    narrow = on_slide("rounds", display, QRectF(0, 0, 260, 260))[1]
    assert "rule" not in narrow and "train" in narrow


@settings(max_examples=25)
@given(
    st.sampled_from(["toy", "wine", "wave", "residuals"]),
    st.sampled_from(["points", "rounds"]),
    st.integers(0, 6),
    st.integers(250, 900),
    st.integers(120, 600),
)
def test_what_is_shown_fits_and_what_is_not_is_told(qapp, preset, page, t, width, height):
    (table,) = PAGES[page].build(display_of(project(preset, cursor=Cursor(t))))
    places, columns, note, theme = excerpt_of(table, QRectF(0, 0, width, height), LIGHT)
    assert places and (len(places) + 1) * 1.5 * theme.em <= height
    assert sum(each + theme.em for _column, each in columns) <= width
    assert (f"of {table.count}" in note) == (len(places) < table.count)
    assert ("left out" in note) == (len(columns) < len(table.columns))


def test_a_low_slide_shortens_the_verdict_but_keeps_its_caution(qapp):
    display = with_answer(display_of(project("moons", "evaluate", varied="learning_rate")))
    ((tall, _box),), ((low, _box),) = (
        arrange(PAGES["evaluate"], display, QRectF(0, 0, 340, height)) for height in (500, 170)
    )
    assert tall.takeaway == verdict(display.answer.evaluation, "learning_rate")
    assert tall.takeaway.startswith(low.takeaway + " ") and "the noise" in low.takeaway


def test_a_scene_keeps_its_question_and_its_numbers(show, tmp_path):
    ui = show(lecture(project("moons", "evaluate")))
    edit_scene(ui.workspace, 0)
    ui.choose(ui.content.details.evaluate.effort, "careful")
    said = ask(ui, "learning_rate").verdict.text()
    write_project(tmp_path / "talk.adaviz", ui.workspace.file_contents())
    kept = read_project(tmp_path / "talk.adaviz").scenes[0].project
    evaluation = Query.named(kept.chart.varied, kept.chart.effort).answered(kept.document).evaluation
    assert evaluation is not ui.display.answer.evaluation and len(evaluation.errors) == 10
    assert verdict(evaluation, "learning_rate") == said
    ui.workspace.return_to_own_work()
    assert ui.workspace.state.preferences.effort == "quick"


def test_the_answer_is_ready_before_its_scene_comes_up(show):
    later = project("moons", "evaluate", varied="learning_rate")
    ui = show(lecture(project("toy"), later))
    ui.keys("F5")
    ui.refocus()
    wait_until(lambda: Query.named(later.chart.varied, later.chart.effort).remembered(later.document))
    ui.keys("PgDown")
    (chart, _box), *_rest = ui.content.page.currentWidget().arranged()
    assert "guessing" in chart.takeaway and len(chart.keyed) == 4


def test_until_then_the_class_sees_the_curves_grow_and_an_edit_starts_again(show, monkeypatch):
    gate = Semaphore(0)

    def gated(*arguments):
        for evaluation in evaluate(*arguments):
            gate.acquire(timeout=10)
            yield evaluation

    monkeypatch.setattr("adaviz.core.evaluation.question.evaluate", gated)
    ui = show(lecture(project("moons", "evaluate")))
    ui.keys("F5")
    ui.refocus()
    page = ui.content.page.currentWidget()
    assert page.arranged().startswith("Evaluating…")
    gate.release(2)
    wait_until(lambda: ui.display.answer.evaluation and len(ui.display.answer.evaluation.errors) == 2)
    assert page.arranged()[0][0].takeaway == "Evaluating… 2 of 5 splits so far."
    gate.release(100)
    wait_until(lambda: ui.display.answer.is_final)
    ui.configure(learning_rate=0.5)
    wait_until(lambda: ui.display.answer.is_final)
    assert [each.learning_rate for each in ui.display.answer.evaluation.variants] == [0.5]


@pytest.mark.parametrize("rounds", [20, 1500])
def test_a_projected_curve_is_thick_however_crowded(show, rounds):
    shown = project("moons", "errors", Cursor(rounds), alone=True)
    document = replace(shown.document, settings=replace(shown.document.settings, rounds=rounds))
    ui = show(lecture(replace(shown, document=document)))
    ui.keys("F5")
    ui.refocus()
    wait_until(lambda: not ui.workspace.trainer.busy)
    page, theme = ui.content.page.currentWidget(), ui.display.theme
    image = page.grab().toImage()
    x = round(0.8 * image.width())
    below_key = range(theme.px(3), image.height())
    inked = sum(image.pixelColor(x, y).name() == theme.held_out for y in below_key)
    assert inked >= int(theme.em / 8)
