from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider, QWidget

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Recipe
from adaviz.core.frame import Cursor, Phase
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.drawing.theme import THEMES
from adaviz.features.canvas.labels import corner_captions
from adaviz.workspace.controls import table as table_module


def cells(table, key):
    column = [shown.key for shown in table.columns].index(key)
    return [table.model.index(line, column).data() for line in range(len(table.order))]


def cell_centre(table, line, key):
    index = table.model.index(line, [shown.key for shown in table.columns].index(key))
    table.view.scrollTo(index)
    return table.view.visualRect(index).center()


def test_presets_and_clear_can_be_undone_with_their_view(show):
    ui = show(sidebar=True)
    ui.click(ui.at(1.5, 0.9))
    mine, view = ui.dataset, ui.display.view
    ui.press(ui.content.sidebar.presets.thumbnails["toy"])
    assert "1 point of yours" in ui.message
    ui.command("clear")
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert (ui.dataset, ui.display.view) == (mine, view)


def test_a_slider_drag_is_one_undo_step(show):
    ui = show(sidebar=True)
    slider = ui.content.data.sliders["count"].slider
    middle = slider.rect().center()
    ui.drag(middle, middle + QPoint(10, 0), middle + QPoint(25, 0), widget=slider)
    assert len(ui.dataset) > 120
    ui.keys("Ctrl+Z")
    assert len(ui.dataset) == ui.workspace.document.recipe.count == 120


def test_a_learning_rate_above_two_is_refused_with_the_reason(show):
    ui = show(sidebar=True)
    field = ui.content.model.numbers["learning_rate"]
    ui.type(field, "2")
    ui.type(field, "2.5")
    assert "at most 2" in ui.message
    assert (field.text(), ui.workspace.document.settings.learning_rate) == ("2", 2)
    ui.keys("Right")
    assert ui.display.frame.t == 1


def test_the_advanced_settings_reach_the_run(show):
    ui = show(sidebar=True)
    model = ui.content.model
    ui.press(model.advanced)
    ui.type(model.numbers["grid"], "10")
    ui.type(model.numbers["target_error"], "0.05")
    ui.type(model.numbers["seed"], "3")
    ui.click(QPoint(8, model.switches["resample"].height() // 2), widget=model.switches["resample"])
    assert ui.workspace.document.settings == Settings(grid=10, target_error=0.05, seed=3, resample=True)
    ui.choose(model.choices["criterion"], "gini")
    ui.type(model.numbers["target_error"], "")
    assert ui.workspace.document.settings == Settings(criterion="gini", seed=3, resample=True)


def test_the_tables_hold_the_books_figures_and_wait_for_their_phase(show):
    ui = show("five-points", details=True)
    points, rounds = (ui.content.details.pages[key] for key in ("points", "rounds"))
    ui.keys("End")
    assert cells(points, "before") == ["2/7", "1/14", "1/14", "1/14", "1/2"]
    assert cells(points, "score") == ["+1.1757", "+2.5620", "−0.7702", "−0.7702", "+0.6161"]
    ui.keys("Shift+Left", "Shift+Left", "Shift+Left")
    assert cells(points, "after") == [""] * 5
    ui.press(ui.content.details.tabs["rounds"])
    assert cells(rounds, "error") == ["1/5", "1/8", "1/7"]
    assert cells(rounds, "alpha") == ["0.6931", "0.9730", ""]
    ui.click(cell_centre(rounds, 0, "error"), widget=rounds.view.viewport())
    assert ui.display.cursor == Cursor(1)


def test_the_points_table_sorts_selects_edits_and_copies(show):
    ui = show("five-points", details=True)
    table = ui.content.details.pages["points"]
    ui.keys("End")
    header = table.view.horizontalHeader()
    ui.click(QPoint(header.sectionViewportPosition(2) + 20, 8), widget=header.viewport())
    assert cells(table, "row")[:2] == ["5", "1"]
    ui.click(cell_centre(table, 0, "x0"), widget=table.view.viewport())
    assert ui.display.selected_row == 4
    ui.keys("Ctrl+C")
    copied = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert (len(copied), copied[1][:2], float(copied[1][2])) == (6, ["5", "+1"], pytest.approx(0.5))
    ui.keys("F2")
    ui.type(table.view.findChild(QLineEdit), "1.75")
    assert ui.dataset.points[4].tolist() == [1.75, 1]
    table.model.setData(table.model.index(0, 1), "7")
    assert "not one of the classes" in ui.message


@pytest.mark.parametrize(("preset", "algorithm"), [("moons", "real"), ("residuals", "gradient")])
def test_no_number_in_a_table_is_clipped(show, preset, algorithm):
    ui = show(preset, size=(1920, 1080), details=True)
    ui.configure(algorithm=algorithm)
    table = ui.content.details.pages["points"]
    ui.keys("End")
    for index, shown in enumerate(table.columns):
        table.view.scrollTo(table.model.index(0, index))
        ui.settle()
        widest = max(map(table.view.fontMetrics().horizontalAdvance, cells(table, shown.key)[:10]))
        assert table.view.columnViewportPosition(index) >= 0
        assert table.view.columnWidth(index) >= widest + 4


def test_copying_a_very_long_table_is_refused_in_favour_of_the_export(show):
    ui = show(PRESETS["moons"].document(Recipe(count=10_001)), details=True)
    QApplication.clipboard().setText("untouched")
    ui.keys("Ctrl+C")
    assert ("Export" in ui.message, QApplication.clipboard().text()) == (True, "untouched")


def test_my_stump_is_kept_through_edits_and_can_be_undone(show):
    ui = show("ten-points")
    ui.keys("M")
    ui.drag(ui.at(4), ui.at(8.5, 0.5))
    assert "worse than chance" in ui.message
    ui.accept("Swap sides")
    assert "ε = 0.3000; the best stump has ε = 0.3000" in ui.message
    ui.accept("Use in round 1")
    assert (ui.run.rounds[0].own, ui.run.rounds[1].learner.threshold) == (True, 2.5)
    ui.click(ui.at(-0.8, 0.5))
    assert ui.run.rounds[0].learner.threshold == pytest.approx(8.5, abs=0.02)
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert not ui.run.rounds[0].own


def test_a_stump_worse_than_chance_gets_a_negative_vote_and_a_word(show):
    ui = show("ten-points")
    ui.keys("M")
    ui.click(ui.at(2.5))
    ui.keys("Return")
    assert (ui.display.cursor, ui.run.rounds[0].alpha) == (
        (1, Phase.MEASURE),
        pytest.approx(-0.4236, abs=1e-4),
    )
    assert "α is negative" in ui.message


def test_one_click_lets_trees_solve_xor(show, qtbot):
    ui = show("xor4")
    assert "No stump beats chance" in ui.message
    qtbot.waitUntil(lambda: "In a trial run" in ui.message)
    ui.accept("depth 2")
    assert ui.display.frame.round.train_error == 0


def test_more_features_are_explored_two_at_a_time_or_all_together(show):
    ui = show("wine")
    ui.press(ui.content.features.two)
    ui.choose(ui.content.features.axes[0], 12)
    assert (ui.display.view.axes, ui.workspace.document.training_features) == ((12, 9), (9, 12))
    ui.press(ui.content.features.slice)
    t = next(r.number for r in ui.run.rounds if r.learner.feature not in (9, 12, None))
    ui.workspace.seek(Cursor(t))
    assert ui.display.is_slice
    narrow = ui.canvas.plot._replace(rect=QRectF(0, 0, 150, 150))
    assert corner_captions(ui.display, narrow)[-1][0] == "Slice through the medians"
    ui.accept("Show it")
    assert ui.display.view.axes.across == ui.run.rounds[t - 1].learner.feature


def test_a_third_class_can_be_painted(show):
    ui = show("toy", sidebar=True)
    ui.command("add-class")
    ui.click(ui.at(5, 3))
    assert ui.dataset.class_names[ui.dataset.targets[-1]] == "C"
    assert ui.content.model.choices["algorithm"].currentText() == "SAMME"


def test_a_comparison_follows_edits_on_either_side(show):
    ui = show()
    ui.keys("Ctrl+K", "Right")
    ui.choose(ui.content.model.choices["algorithm"], "gentle")
    ui.click(ui.content.pinned_canvas.plot.point(1.5, 0.9).toPoint(), widget=ui.content.pinned_canvas)
    assert ui.workspace.document.settings.algorithm == "gentle"
    assert ui.display.pinned.run.alphas.tolist() == train(Document(ui.dataset)).alphas.tolist()
    assert (len(ui.dataset), ui.display.pinned.t) == (121, 1)


def test_hidden_panels_cost_nothing(show, monkeypatch):
    ui = show(explanation=False, details=True)
    loads = []
    monkeypatch.setattr(table_module.TablePanel, "_load", lambda *_: loads.append(1))
    ui.keys("Right")
    assert (ui.display.frame.t, loads) == (1, [])


@pytest.mark.parametrize("preset", ["moons", "iris", "wave"])
def test_the_canvas_keeps_its_share_of_a_small_window(show, preset):
    ui = show(preset)
    assert ui.window.size().toTuple() == (1280, 720)
    assert ui.content.picture.width() * ui.content.picture.height() >= 0.5 * 1280 * 720


def test_names_stay_text(show):
    dataset = Dataset.from_arrays([[0, 0], [1, 1]], ["<b>", "a&b"], features=["=1+1", "<i>"])
    ui = show(Document(dataset), details=True)
    chips = ui.content.top.classes.chips
    assert (chips[1].text(), "&lt;b&gt;" in chips[0].toolTip()) == ("a&&b", True)
    ui.keys("Ctrl+C")
    assert "\t'=1+1\t<i>" in QApplication.clipboard().text()


def test_every_control_has_a_name_and_can_be_reached_by_tab(show):
    ui = show(sidebar=True, tools=True, details=True, pacing=True)
    ui.press(ui.content.model.advanced)
    kinds = (QAbstractButton, QComboBox, QLineEdit, QSlider)
    controls = [w for w in ui.content.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]
    assert len(controls) > 40
    for control in controls:
        assert control.accessibleName() or control.text()
        assert control.focusPolicy() & Qt.FocusPolicy.TabFocus
    ui.content.sidebar.presets.thumbnails["toy"].setFocus(Qt.FocusReason.TabFocusReason)
    ui.keys("Space")
    assert (len(ui.dataset), ui.workspace.state.playing) == (10, False)


def test_theme_text_size_and_presenting_keep_the_work_and_the_keys(show):
    ui = show()
    ui.keys("Right", "Ctrl+=")
    ui.command("theme-dark")
    assert ui.display.theme == replace(THEMES["dark"], scale=1.15)
    ui.keys("F5")
    ui.refocus()
    ui.keys("PgDown")
    assert (ui.window.isFullScreen(), ui.display.cursor) == (True, (2, Phase.FIT))
    ui.keys("Esc")
    assert not ui.window.isFullScreen()
    assert (ui.dataset.points == PRESETS["moons"].document().dataset.points).all()


@pytest.mark.parametrize("theme", THEMES.values())
def test_text_meets_wcag_aa(theme):
    def luminance(name):
        channels = np.array([int(name[i : i + 2], 16) for i in (1, 3, 5)]) / 255
        linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    for ink in (theme.ink, theme.muted, theme.learner, theme.mistake, theme.held_out):
        for ground in (theme.window, theme.panel, theme.learner_soft):
            darker, lighter = sorted(map(luminance, (ink, ground)))
            assert lighter / darker >= 4.5, (ink, ground)
