"""A model of many features, with every mark true."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

import adaviz
from adaviz.cli import main
from adaviz.core.dataset import Dataset, Origin
from adaviz.core.document import Document
from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import Axes, View
from adaviz.drawing.display import Display
from adaviz.explain import report
from adaviz.explain.rules import rule
from adaviz.features.canvas.labels import corner_captions
from adaviz.features.canvas.painting import Blend, canvas_plot, paint_canvas
from adaviz.features.canvas.points import Markers
from adaviz.files.project import read_project
from adaviz.files.tables import read_table


def table(classes=2, **settings):
    """Few-valued features, of which the third and the sixth matter."""
    random = np.random.default_rng(1)
    points = random.integers(0, 5, (200, 6))
    values = 2 * points[:, 2] + points[:, 5] + random.normal(0, 0.8, 200)
    labels = np.digitize(values, np.linspace(0, 12, classes + 1)[1:-1]) if classes else values
    return Document(
        Dataset.from_arrays(points, labels, regression=not classes), Settings(rounds=12, **settings)
    )


def show_scores(show, document):
    ui = show(document)
    ui.press(ui.content.features.scores)
    assert ui.canvas.isVisible()
    return ui


def captions(ui):
    return [text for text, _box in corner_captions(ui.display, ui.canvas.plot)]


@pytest.mark.parametrize(
    "document", [table(), table(grid=4), table(algorithm="gentle"), table(4), table(3, depth=2)]
)
def test_spreading_leaves_every_point_on_its_own_side_of_the_threshold_and_of_zero(document):
    run, dataset = train(document), document.dataset
    for past in run.rounds:
        display = Display(Frame(run, past.number), View.whole(document))
        (xs, ys), node = display.places, getattr(past.learner, "root", past.learner)
        assert len(set(zip(xs, ys, strict=True))) == len(dataset)
        if node.feature is not None:
            assert display.view.axes.across == node.feature
            assert ((xs <= node.threshold) == (dataset.points[:, node.feature] <= node.threshold)).all()
        right = ys * (2 * dataset.targets - 1 if len(dataset.classes) == 2 else 1) > run.tie(past.number)
        assert (right != display.wrong).all()
        assert (~right).mean() == past.train_error
        assert display.view.y.low < ys.min() <= ys.max() < display.view.y.high


def test_in_combine_each_point_moves_by_its_vote(qapp):
    document = replace(table(), dataset=Dataset.from_arrays(*spheres()))
    run, rect = train(document), QRectF(0, 0, 800, 600)
    display, earlier = Display(Frame(run, 12), View.whole(document)), Frame(run, 12, Phase.REWEIGHT)
    image = QImage(800, 600, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        start, middle, end = (
            paint_canvas(painter, rect, display, Blend(earlier, share)) for share in (0, 0.5, 1)
        )
    plot, past = canvas_plot(display, rect), run.rounds[-1]
    votes = past.alpha * (2 * past.learner.predict(document.dataset.points) - 1)
    assert end.ys - start.ys == pytest.approx(plot.ys(votes) - plot.point(0, 0).y())
    assert middle.ys == pytest.approx((start.ys + end.ys) / 2)
    assert start.xs == pytest.approx(end.xs)


def spheres():
    points = np.random.default_rng(0).normal(size=(60, 8))
    return points, (points**2).sum(axis=1) > 7.3


def test_a_table_opens_on_the_model_that_the_library_trains(show):
    ui = show_scores(show, table())
    plain = adaviz.boost(ui.dataset.points, ui.dataset.targets, rounds=12)
    assert (ui.display.view.scores, ui.display.cursor, ui.run.alphas.tolist()) == (
        True,
        Cursor(12),
        plain.alphas.tolist(),
    )
    assert "which round 12 splits" in captions(ui)[0]


def test_two_features_starts_on_the_telling_pair_and_says_that_it_trains_on_them_alone(show):
    ui = show(table())
    ui.press(ui.content.features.two)
    assert (ui.display.view.axes, ui.workspace.document.columns) == (Axes(2, 5), (2, 5))
    assert "Trained on only 2 of 6 features" in captions(ui)
    xs, ys = ui.display.places
    assert len(set(zip(xs, ys, strict=True))) == 200
    drawn = ui.dataset.points.copy()
    drawn[:, 2], drawn[:, 5] = xs, ys
    assert (ui.run.predict(drawn) == ui.run.predict(ui.dataset.points)).all()
    ui.press(ui.content.features.scores)
    assert (ui.display.view.scores, ui.workspace.document.columns) == (True, None)
    ui.keys("Ctrl+Z")
    assert (ui.display.view.scores, ui.workspace.document.columns) == (False, (2, 5))


def test_points_are_selected_and_read_but_never_made_or_moved(show):
    ui = show_scores(show, replace(table(), dataset=Dataset.from_arrays(*spheres())))
    before, row = ui.dataset, int(ui.display.places[1].argmax())
    ui.click(ui.canvas.plot.rect.topRight().toPoint() + QPoint(-5, 5))
    ui.drag(ui.at_row(row), ui.at_row(row) + QPoint(40, 40))
    ui.keys("Alt+Left", "Return", "Return")
    assert (ui.dataset, ui.display.selection.tolist()) == (before, [row])
    lines = ui.canvas.readout(QPointF(ui.at_row(row)), Markers.of(ui.display, ui.canvas.plot))
    assert f"F = {ui.run.decision_function(before.points)[row]:+.4f}" in " ".join(lines)
    plot = ui.canvas.plot
    ui.drag(plot.rect.topLeft().toPoint() + QPoint(2, 2), ui.at(plot.x.at(0.999), 0))
    assert ui.display.selection.tolist() == np.flatnonzero(ui.display.frame.scores > 0).tolist()


@pytest.mark.parametrize(
    "document",
    [
        table(0, algorithm="gradient"),
        table(0, algorithm="r2"),
        table(3, depth=3),
        table(learner="naive-bayes"),
    ],
)
def test_every_phase_has_a_picture_of_its_own(show, document):
    ui = show_scores(show, document)
    ui.keys("Home")
    pictures = [ui.picture()]
    for _phase in Phase:
        ui.keys("Shift+Right")
        pictures.append(ui.picture())
    assert pictures[0] != pictures[-1] != pictures[-2]


def test_export_draws_the_scores_or_a_plane_when_asked(qapp, tmp_path):
    def text(*flags):
        assert main(["export", "wine", str(tmp_path / "a.svg"), *flags]) == 0
        return (tmp_path / "a.svg").read_text("utf-8")

    assert "margin:" in text("--view", "scores")
    assert "margin:" in text("--view", "scores", "--features", "1,2")
    assert "Slice" in text("--view", "canvas")
    assert "Trained on only 2 of 13" in text("--features", "1,2")


def test_words_read_as_words_and_two_of_one_column_are_no_pair():
    sky, wind = np.arange(24) % 3, np.arange(24) // 3 % 2
    origin = Origin(("sky", "wind", "y"), ("sky", "wind"), (("fog", "rain", "sun"), ("calm", "gale")), True)
    points = np.column_stack([np.eye(3)[sky], np.eye(2)[wind]])
    dataset = Dataset.from_arrays(points, np.where(sky == 2, "go", "stay"), features=origin.features)
    document = Document(replace(dataset, origin=origin))
    run = train(document)
    assert rule(run, run.rounds[0].learner) == "stay where sky is not sun, else go"
    assert rule(run, run.rounds[0].learner._replace(feature=3)) == "stay where wind is gale, else go"
    assert Axes.first_of(document) == (2, 3)


def test_explain_shows_the_features_that_the_stumps_use():
    points = np.column_stack([np.eye(10)[:, :5], np.arange(10)])
    dataset = Dataset.from_arrays(points, np.arange(10) > 4, features=[*"abcde", "pulse"])
    header = next(line for line in report.explanation(train(Document(dataset))) if "margin" in line)
    assert header.split()[-2:] == ["margin", "pulse"]


def test_no_point_is_placed_between_two_words(show):
    ui = show(
        Document(read_table("sky,wind,label\n" + "sun,calm,go\nfog,gale,stay\nrain,calm,stay\n" * 4).dataset)
    )
    ui.press(ui.content.features.two)
    before = ui.dataset
    ui.click(ui.at(0.52, 0.52))
    assert ui.dataset is before
    ui.click(ui.at_row(0))
    assert "sky: " in ui.message


def test_a_project_saved_by_train_opens_on_all_features(tmp_path):
    assert main(["train", "wine", "--save", str(tmp_path / "w.adaviz")]) == 0
    assert read_project(tmp_path / "w.adaviz").view.scores


def test_the_table_of_points_leads_with_the_feature_across(show):
    ui = show("wine", page="points", details=True)
    ui.keys("End")
    table = ui.content.details.pages["points"]

    def first_feature():
        return next(each.title for each in table.columns if each.title in ui.dataset.features)

    ui.workspace.update(view=ui.workspace.state.view._replace(scores=True, effects=False))
    for t in (1, 2, 3):
        ui.hover(ui.content.tiles.boxes()[len(ui.run.rounds) - t].center().toPoint(), ui.content.tiles)
        assert first_feature() == ui.dataset.features[ui.display.view.axes.across]
