"""What a stranger would conclude from the Effects view is true."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.settings import Settings
from adaviz.drawing.theme import LIGHT
from adaviz.features.canvas.tiles import tile_answers, tile_name
from adaviz.features.effects.layout import page_of
from adaviz.features.effects.painting import divided
from adaviz.features.effects.row_side import histogram_in
from tests.features.effects.test_plots import AREA, count_of, display_of, numbers, picture, plots_of, words_in

pytestmark = pytest.mark.usefixtures("qapp")


def with_points(document, points):
    return replace(document, dataset=replace(document.dataset, points=points).with_gaps_filled())


def test_the_histogram_has_the_crosses_and_no_bar_touches_the_boundary():
    display = display_of(numbers(600))
    image, box = picture(display), histogram_in(divided(AREA, LIGHT.em)[1], display).box
    x, y = round(box.center().x()), round(box.center().y())
    assert count_of(LIGHT.mistake, image, box.adjusted(0, 20, 0, -20))
    is_clear = [image.pixelColor(x + dx, y - 3).name() == LIGHT.panel.lower() for dx in (-4, -2, 1, 3)]
    assert is_clear == [False, True, True, False]


def test_with_no_histogram_every_plot_has_the_crosses():
    display, area = display_of(numbers()), QRectF(0, 0, 480, 400)
    image = picture(display, area=area)
    plots = page_of(display, divided(area, LIGHT.em)[0], 0)[1]
    assert all(count_of(LIGHT.mistake, image, plot.rect) for plot in plots)


def test_the_class_on_show_orders_the_plots_and_the_counts_agree():
    labels = np.arange(90) % 3
    points = np.random.default_rng(0).normal(size=(90, 13)) + 3 * np.eye(13)[labels]
    document = Document(Dataset.from_arrays(points, labels), Settings(rounds=4))
    displays = [display_of(document, shown_class=k) for k in range(3)]
    assert any(plots_of(display)[0].for_other_classes for display in displays)
    for k, display in enumerate(displays):
        grid, sizes = plots_of(display)[0], display.run.by_column.sizes(4)[:, k]
        assert (np.diff(sizes[grid.order]) <= 0).all() and grid.slots <= 6
        if grid.for_other_classes:
            assert "not used for this class" in words_in(display)
            assert f"{(sizes == 0).sum()} not used for this class" in words_in(display)


def test_a_skewed_column_with_gaps_says_both_and_owns_up_to_the_median():
    document = numbers(300)
    points = np.exp(1.1 * document.dataset.points)
    points[:7, 0] = np.nan
    words = " ".join(words_in(replace(display_of(with_points(document, points)), selection=np.array([0]))))
    assert all(note in words for note in ("7 missing", "uneven axis", "missing: median used"))


def test_a_few_extreme_rows_do_not_set_the_scale():
    points = np.random.default_rng(0).normal(size=(3000, 3))
    targets = np.sign(points[:, 0])
    targets[points[:, 1].argmax()] = 100
    dataset = Dataset.from_arrays(points, targets, regression=True)
    display = display_of(Document(dataset, Settings(algorithm="gradient", rounds=30)))
    scale = plots_of(display)[0].scale
    assert scale.limit(30) < 2 and scale.cut_off == {1}


def test_a_trees_tile_counts_its_columns_and_shows_each_answer():
    display = display_of(numbers(600, learner="tree", depth=3, rounds=30))
    for past in display.run.rounds:
        assert set(tile_answers(display, past.learner)) == set(past.learner.predict(display.dataset.points))
    first = display.run.rounds[0].learner
    assert tile_name(display, first) == f"{len(first.feature_shares())} columns"


def test_small_effects_have_enough_digits_to_be_ranked():
    points = np.random.default_rng(0).normal(size=(200, 3))
    dataset = Dataset.from_arrays(points, np.sign(points) @ [25, 1.4, 1.1], regression=True)
    display = display_of(Document(dataset, Settings(algorithm="gradient", rounds=30)))
    assert {f"{size:.1f}" for size in display.run.by_column.sizes(30)} <= set(words_in(display))
