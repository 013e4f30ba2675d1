"""The Effects view's place in the window, in Present and in exports."""

import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from adaviz.cli import main
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Cursor
from adaviz.core.settings import Settings
from adaviz.explain.findings import Kind, top_finding
from adaviz.features.canvas.tiles import tile_answers, tile_name
from adaviz.features.export.picture import PictureExport
from adaviz.features.importing.opening import Opener
from adaviz.files.project import read_project, write_project


def table(classes=2, **settings):
    """Only the dose matters, and it is skewed."""
    points = np.random.default_rng(0).normal(size=(60, 4))
    points[:, 2] = np.exp(np.arange(60) / 4)
    labels = np.arange(60) * classes // 60 if classes else np.arange(60.0)
    names = ["age", "noise", "dose", "other"]
    dataset = Dataset.from_arrays(points, labels, features=names, regression=not classes)
    return Document(dataset, Settings(rounds=4, **settings))


def on_show(ui):
    """By the widgets, not by the state."""
    bar = ui.content.features
    assert ui.content.effects.isVisible() == bar.effects.isChecked() != ui.canvas.isVisible()
    (checked,) = (each.text() for each in (bar.effects, bar.scores, bar.two) if each.isChecked())
    return checked


def enabled(ui, *keys):
    return [key for key in keys if ui.window.session.actions[key].isEnabled()]


def test_a_table_opens_on_effects_and_the_other_views_are_one_click_away(show):
    ui = show(table(3))
    bar, run = ui.content.features, ui.run
    assert (on_show(ui), ui.display.cursor) == ("Effects", Cursor(4))
    assert ui.content.effects.hasFocus()
    ui.press(bar.scores)
    assert (on_show(ui), ui.run) == ("Scores", run)
    assert ui.canvas.hasFocus()
    ui.press(bar.two)
    assert (on_show(ui), len(ui.workspace.document.columns)) == ("Two features", 2)
    ui.press(bar.effects)
    assert (on_show(ui), ui.workspace.document.columns) == ("Effects", None)
    ui.keys("Ctrl+Z")
    assert on_show(ui) == "Two features"


def test_chosen_features_outlast_a_change_between_effects_and_scores(show):
    ui = show(replace(table(), columns=(0, 2, 3)))
    bar = ui.content.features
    ui.press(bar.scores)
    assert (ui.workspace.document.columns, bar.count.text()) == ((0, 2, 3), "3 of 4 features")
    ui.press(bar.slice)
    assert (on_show(ui), ui.workspace.document.columns, bar.count.isVisible()) == ("Scores", None, False)


@pytest.mark.parametrize(
    ("document", "change"),
    [
        (table(), {"learner": "naive-bayes"}),
        (table(), {"learner": "linear-svm"}),
        (table(0, algorithm="gradient"), {"algorithm": "r2"}),
    ],
)
def test_scores_stands_in_while_the_model_is_no_sum(show, document, change):
    ui = show(document)
    ui.configure(**change)
    assert (on_show(ui), ui.content.features.effects.isEnabled()) == ("Scores", "algorithm" in change)
    assert "no sum" in ui.content.features.effects.toolTip()
    ui.keys("Ctrl+Z")
    assert on_show(ui) == "Effects"


def test_a_comparison_is_in_scores(show):
    ui = show(table())
    ui.command("compare")
    assert (on_show(ui), ui.content.pinned_canvas.isVisible()) == ("Scores", True)
    with pytest.raises(ValueError, match="one model at a time"):
        PictureExport("effects", ui.display).check(".png")
    ui.command("compare")
    assert on_show(ui) == "Effects"


@pytest.mark.parametrize("preset", ["moons", "ten-points", "wave"])
def test_the_menu_reaches_effects_on_a_plane_and_one_click_goes_back(show, preset):
    ui = show(preset)
    view, document = ui.display.view, ui.workspace.document
    assert not ui.content.features.isVisible()
    ui.command("view-effects")
    assert on_show(ui) == "Effects"
    assert ui.display.cursor == Cursor(len(ui.run.rounds)), "at round 0 every plot would be flat"
    ui.press(ui.content.features.two)
    assert (ui.display.view, ui.workspace.document, ui.canvas.isVisible()) == (view, document, True)


def test_commands_of_the_canvas_are_not_offered(show):
    ui = show(table())
    idle = [
        "fit",
        "zoom-in",
        "point",
        "brush",
        "pan",
        "stump",
        "strips",
        "type",
        "place",
        "next-class",
        "add-class",
        "next-score",
    ]
    assert not enabled(ui, *idle, "regions-sign", "earlier-layer", "boundary-layer", "strips-errors")
    assert {entry.layer for entry, _box in ui.content.legend.entries()} == {
        "",
        "weights",
        "learner",
        "mistakes",
    }


def test_the_class_is_chosen_in_the_bar_or_by_key_and_saved(show, tmp_path):
    ui = show(table(3))
    ui.choose(ui.content.features.shown_class, 2)
    write_project(tmp_path / "a.adaviz", ui.workspace.project())
    ui.keys("K")
    assert (ui.display.shown_class, ui.content.features.shown_class.currentData()) == (0, 0)
    again = show(read_project(tmp_path / "a.adaviz"))
    assert (on_show(again), again.display.shown_class) == ("Effects", 2)


def test_a_what_if_outlasts_steps_and_ends_with_its_row(show):
    ui = show(table(3))

    def try_values():
        ui.workspace.update(selection=np.array([5]), what_if=(1.0, 2.0, 3.0, 4.0))

    try_values()
    ui.keys("Left")
    assert ui.display.selected_point.tolist() == [1, 2, 3, 4]
    ui.keys("Esc")
    assert (ui.display.what_if, ui.display.selected_row) == (None, 5)
    for end in ("next-point", "flip", "view-scores"):
        try_values()
        ui.command(end)
        assert ui.display.what_if is None, end


def test_present_shows_effects_and_the_clicker_steps(show):
    ui = show(table(3))
    ui.command("present")
    assert (ui.content.effects.isVisible(), ui.canvas.isVisible()) == (True, False)
    ui.keys("Left")
    assert ui.display.cursor < Cursor(4)


def test_a_tile_names_its_column_and_shows_both_sides_of_a_skewed_one(show):
    display = show(table()).display
    stump = display.run.rounds[0].learner
    answers = tile_answers(display, stump).tolist()
    assert (tile_name(display, stump), answers) == ("dose", sorted(answers))
    assert sum(answers) == len(answers) / 2
    assert tile_answers(display, stump._replace(threshold=1.1)).tolist()[:2] == [0, 1]  # one row is below


@pytest.mark.parametrize("suffix", [".png", ".gif", ".html"])
def test_an_export_of_a_table_is_effects_unless_scores_is_named(qapp, tmp_path, suffix):
    def exported(view):
        """Its pixels; of a player, those of its still picture."""
        out, flags = tmp_path / f"{view}{suffix}", ["--rounds", "2"]
        if view:
            flags += ["--view", view]
        assert main(["export", "iris", str(out), *flags]) == 0
        contents = out.read_bytes()
        if suffix == ".html":
            contents = b64decode(re.search(rb"image/png;base64,([^\"]+)", contents)[1])
        return np.asarray(Image.open(BytesIO(contents)).convert("RGB").resize((320, 200)), dtype=float)

    usual = exported("player" if suffix == ".html" else None)
    assert np.abs(usual - exported("effects")).mean() < 0.5  # cached text may lie a part of a pixel aside
    assert np.abs(usual - exported("scores")).mean() > 5


def test_a_table_of_noise_opens_with_a_warning(show, tmp_path):
    points = np.random.default_rng(3).normal(size=(40, 3)).round(2)
    rows = [f"{a},{b},{c},{'ny'[n % 2]}" for n, (a, b, c) in enumerate(points)]
    (tmp_path / "noise.csv").write_text("\n".join(["a,b,c,label", *rows]))
    ui = show("toy")
    ui.window.session.service(Opener).open(tmp_path / "noise.csv")
    while ui.window.documents.busy:
        ui.settle()
    ui.settle()
    found = top_finding(ui.display.frame)
    assert found.kind is Kind.LIKE_GUESSING
    assert (
        "noise.csv" in ui.message
        and "It does not beat guessing." in ui.message
        and "does not beat" in found.text
    )


def test_effects_of_a_model_that_is_no_sum_are_refused(qapp, tmp_path, capsys):
    command = ["export", "iris", str(tmp_path / "a.png"), "--learner", "naive-bayes", "--rounds", "2"]
    assert main([*command, "--view", "effects"]) != 0
    assert "no sum" in capsys.readouterr().err
    assert main(command) == 0
