"""Gradient boosting's second plot, which holds the residuals and the learner."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from pytest import approx
from sklearn.ensemble import GradientBoostingRegressor

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.core.settings import Settings
from adaviz.core.view import View
from adaviz.drawing.recorder import Pieces
from adaviz.drawing.theme import LIGHT
from adaviz.features.canvas import legend_entries, residuals
from adaviz.features.canvas.painting import Blend, canvas_plot, paint_canvas, residual_plot
from adaviz.features.canvas.tiles import tile_scale
from adaviz.features.export.player_moments import Moments
from adaviz.features.figures.drawings import at, display_of
from tests.driver import MIDDLE, RIGHT

pytestmark = pytest.mark.usefixtures("qapp")
RECT = QRectF(0, 0, 700, 600)
HALF_STEPS = Settings(algorithm="gradient", learner="stump", learning_rate=0.5, rounds=4)


def shown(document, t, phase=Phase.COMBINE):
    return display_of(Project(document, View.whole(document), Cursor(t, phase)))


def wave(settings=HALF_STEPS):
    return replace(PRESETS["wave"].document(), settings=settings)


def violet(display, blend=None):
    """Where the pixels have the learner's own colour, by row and column."""
    display = replace(display, layers=replace(display.layers, strips="off"))
    image = QImage(RECT.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint_canvas(painter, RECT, display, blend)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    return (pixels & 0xFFFFFF) == int(LIGHT.learner[1:], 16)


def levels(display):
    """The heights, in the lower plot, of the long violet lines."""
    plot = residual_plot(replace(display, layers=replace(display.layers, strips="off")), RECT)
    found = violet(display)
    rows = np.flatnonzero((found[:, 8:] & found[:, 4:-4] & found[:, :-8]).sum(axis=1) > 60)
    lines = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)
    return [plot.values(QPointF(0, line.mean() + 0.5))[1] for line in lines]


def test_the_second_stump_of_the_book_has_one_cut_and_the_books_answers():
    display = shown(PRESETS["residuals"].document(), 2, Phase.FIT)
    assert levels(display) == approx([0.22, -0.52], abs=0.02)
    book = [-0.68, -0.54, -0.33, 0.16, 0.56, 0.81, -0.01, -0.21, 0.09, 0.14]
    assert residuals.on_show(display) == approx(book, abs=0.006)


def test_vote_shrinks_the_learner_by_the_rate():
    whole, shrunk = (levels(shown(wave(), 1, phase)) for phase in (Phase.MEASURE, Phase.VOTE))
    assert len(whole) == 2 and shrunk == approx(np.multiply(whole, 0.5), abs=0.02)


@pytest.mark.parametrize("seed", range(5))
def test_the_residuals_are_those_of_scikit_learn_and_none_is_out_of_view(seed):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(40, 1)), random.standard_cauchy(40) + 50
    model = GradientBoostingRegressor(learning_rate=0.5, n_estimators=4, max_depth=1).fit(X, y)
    left = [y - y.mean(), *(y - each for each in model.staged_predict(X))]
    first = shown(Document(Dataset.from_arrays(X, y, regression=True), HALF_STEPS), 0)
    for cursor in (Cursor(t, phase) for t in range(1, 5) for phase in Phase):
        display = at(first, cursor)
        wanted = left[cursor.t - (cursor.phase < Phase.REWEIGHT)]
        assert residuals.on_show(display) == approx(wanted)
        up, _zoom = residuals.scale(display)
        assert up.low < wanted.min() and wanted.max() < up.high


def test_the_scale_stays_until_the_residuals_have_halved():
    first = shown(wave(replace(HALF_STEPS, rounds=30)), 0)
    start, zooms = np.abs(residuals.on_show(first)).max(), set()
    for t in range(1, 31):
        display = at(first, Cursor(t, Phase.FIT))
        up, zoom = residuals.scale(display)
        assert up.half * zoom == approx(1.2 * start)
        assert residuals.scale(at(first, Cursor(t)))[0] == approx(up)  # it never changes within a round
        zooms.add(zoom)
    assert zooms == {1, 2}


@pytest.mark.parametrize("ys", [[], [3.0], [2.0, 2.0, 2.0], [-1e308, 1e308, 0, 5], [0, 1e-310, 0]])
@pytest.mark.parametrize("start", ["mean", "learner"])
def test_any_values_can_be_painted(ys, start):
    whole = Dataset.from_arrays(np.arange(len(ys) + 2.0), [*ys, 0, 1], regression=True)
    dataset = whole.without(np.arange(len(ys), len(whole)))
    first = shown(Document(dataset, replace(HALF_STEPS, start=start, learning_rate=2)), 0)
    for phase in Phase:
        display = at(first, Cursor(1, phase))
        before = Frame(display.run, *display.cursor.by_phases(-1))
        assert violet(display, Blend(before, 0.6)).any() <= bool(display.frame.t)
        assert 0 < residual_plot(display, RECT).y.half < np.inf


def test_in_combine_the_step_travels_up_to_the_ensemble():
    display = shown(wave(), 2)
    start, resting = Frame(display.run, 2, Phase.REWEIGHT), violet(display)
    heights = [np.nonzero(violet(display, Blend(start, p)) & ~resting)[0].mean() for p in (0.02, 0.25, 0.7)]
    assert heights[0] > residual_plot(display, RECT).rect.top()
    assert heights[0] > heights[1] > heights[2]
    assert heights[2] < canvas_plot(display, RECT).rect.bottom()


def test_adaboost_r2_has_one_plot_unless_it_is_compared_with_gradient_boosting():
    alone = shown(wave(Settings(algorithm="r2", rounds=3)), 2)
    assert residual_plot(alone, RECT) is None
    compared = replace(alone, pinned=shown(wave(), 2).frame)
    assert canvas_plot(compared, RECT) == canvas_plot(compared.pinned_side(), RECT)
    assert residual_plot(compared, RECT) == residual_plot(compared.pinned_side(), RECT)


def test_tiles_share_one_scale():
    for t in (1, 3, 6):
        display = shown(PRESETS["residuals"].document(), t)
        assert tile_scale(display) == approx((-0.52, 8.91), abs=0.01)


def test_the_player_shows_the_shrinking():
    moments = Moments(shown(wave(), 1), Pieces())
    measure, vote = (moments.at(Cursor(1, phase))["pictures"] for phase in (Phase.MEASURE, Phase.VOTE))
    assert measure != vote


def test_the_legend_names_what_each_phase_draws():
    first = shown(wave(), 2)
    assert [
        [entry.text for entry in legend_entries.entries(at(first, Cursor(2, phase)))] for phase in Phase
    ] == [
        ["this stump", "residuals so far", "ensemble so far"],
        ["this stump", "what it leaves", "ensemble so far"],
        ["this stump", "α × this stump", "ensemble so far"],
        ["α × this stump", "new residuals", "ensemble so far"],
        ["ensemble", "its residuals", "just added", "new stump"],
    ]


@pytest.fixture
def book(show):
    ui = show("residuals")
    ui.workspace.seek(Cursor(2, Phase.MEASURE))
    ui.settle()
    return ui


def below(ui, x, residual):
    return residual_plot(ui.display, ui.canvas.area).point(x, residual).toPoint()


@pytest.mark.parametrize("tool", ["point", "brush", "erase", "inspect"])
def test_no_tool_edits_in_the_lower_plot(book, tool):
    book.workspace.update(tool=tool)
    before = book.dataset
    book.click(below(book, 8.5, 0.6))
    book.click(below(book, 8.5, 0.6), RIGHT)
    book.drag(below(book, 6, 0.81), below(book, 3, 0.3))
    assert book.dataset is before and book.display.spot is None


def test_a_residual_is_read_and_selected_and_the_upper_plot_still_takes_points(book):
    place = below(book, 6, 0.81)
    lines = book.canvas.readout(QPointF(place), None)
    assert lines[0] == "Residual +0.8133" and lines[1].startswith("Point 6") and lines[2] == "h = +0.2200"
    book.click(place)
    assert book.display.selection.tolist() == [5]
    book.drag(below(book, 0.3, -0.1), below(book, 3.5, -0.78))
    assert book.display.selection.tolist() == [0, 1, 2]
    book.click(book.at(2.5, 8))
    assert (book.dataset.points[-1, 0], book.dataset.targets[-1]) == approx((2.5, 8), abs=0.05)


def test_the_lower_plot_pans_across_and_zooms_about_the_pointer(book):
    before, place = book.display.view, below(book, 4, 0.5)
    book.drag(place, place + QPoint(60, 40), button=MIDDLE)
    assert book.display.view.y == approx(before.y) and book.display.view.x.low < before.x.low
    place = below(book, 4, 0.5)
    book.wheel(place, 2)
    assert book.display.view.x.half < before.x.half
    assert below(book, 4, 0).x() == approx(place.x(), abs=1)
    assert book.display.view.y.at(0.5) == approx(before.y.at(0.5))
