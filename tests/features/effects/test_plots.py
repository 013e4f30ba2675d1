"""The grid of plots: what is drawn where, and the mouse and keys."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from adaviz.core.dataset import Dataset, Origin
from adaviz.core.document import Document
from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import View
from adaviz.drawing.display import Display
from adaviz.drawing.recorder import Pieces, Recorder
from adaviz.drawing.text import fitted
from adaviz.drawing.theme import LIGHT
from adaviz.explain.shortening import Names
from adaviz.features.canvas.painting import Blend
from adaviz.features.effects.functions import marker_places
from adaviz.features.effects.layout import page_of, round_split
from adaviz.features.effects.painting import divided, paint_effects

AREA = QRectF(0, 0, 780, 560)
pytestmark = pytest.mark.usefixtures("qapp")


def numbers(rows=120, columns=4, classes=("No", "Yes"), **chosen):
    random = np.random.default_rng(0)
    points = random.normal(size=(rows, columns))
    signal = 2 * points[:, 0] - points[:, 1:].sum(axis=1) / np.sqrt(columns) + random.normal(size=rows)
    labels = signal
    if classes:
        labels = np.array(classes)[signal.argsort().argsort() * len(classes) // rows]
    dataset = Dataset.from_arrays(points, labels, regression=not classes, target_name="price")
    return Document(dataset, Settings(**{"rounds": 12} | chosen))


def towns(count):
    """One column of words, of which the third and the last go with Yes."""
    words = tuple(f"town {k}" for k in range(count))
    chosen = np.append(np.arange(4 * count) % count, [2, count - 1] * 30)
    origin = Origin(("Town", "y"), ("Town",), (words,), True)
    labels = np.where(np.isin(chosen, [2, count - 1]), "Yes", "No")
    dataset = Dataset.from_arrays(np.eye(count)[chosen], labels, features=origin.features)
    return Document(replace(dataset, origin=origin), Settings(rounds=5))


def display_of(document, t=None, phase=Phase.COMBINE, **shown):
    run = train(document)
    view = View.whole(document)._replace(scores=True, effects=True, **shown)
    return Display(Frame(run, len(run.rounds) if t is None else t, phase), view)


def plots_of(display, page=0):
    return page_of(display, divided(AREA, LIGHT.em)[0], page)


def picture(display, blend=None, area=AREA):
    image = QImage(area.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.window))
    with QPainter(image) as painter:
        paint_effects(painter, area, display, blend)
    return image


def count_of(ink, image, rect):
    part = image.copy(rect.toRect())
    pixels = np.frombuffer(part.constBits(), np.uint8).reshape(-1, 4)[:, 2::-1].astype(int)
    return int((np.abs(pixels - QColor(ink).getRgb()[:3]).max(axis=1) < 40).sum())


def words_in(display, area=AREA):
    pieces = Pieces()
    Recorder.record(pieces, lambda painter: paint_effects(painter, area, display))
    return [
        piece.split(">")[1].removesuffix("</text") for piece in pieces.numbers if piece.startswith("<text")
    ]


def test_the_line_is_the_sum_of_that_columns_stumps_about_its_mean():
    display = display_of(numbers())
    (grid, plots), image, points = plots_of(display), picture(display), display.dataset.points
    plot = next(plot for plot in plots if plot.axis.index == 0)
    own = [past for past in display.run.rounds if past.learner.feature == 0]
    votes = sum(past.alpha * (2.0 * past.learner.predict(points) - 1) for past in own)
    ys = plot.zero - (votes - votes.mean()) / grid.scale.limit(display.frame.t) * grid.reach
    on_line = [
        count_of(LIGHT.ink, image, QRectF(x - 2, y - 2, 4, 4)) for x, y in zip(plot.row_xs, ys, strict=True)
    ]
    assert np.mean(np.array(on_line) > 0) > 0.9  # a violet threshold crosses it too
    assert ((plot.row_ys < plot.zero) == (display.dataset.targets == 1)).all()


@pytest.mark.parametrize("phase", Phase)
def test_each_phase_has_its_own_subject(phase):
    display = display_of(numbers(), 3, phase)
    image, column = picture(display), round_split(display).column
    for plot in plots_of(display)[1]:
        inside = plot.rect.adjusted(2, 2, -2, -2)
        is_own = plot.axis.index == column
        assert bool(count_of(LIGHT.learner, image, inside)) == is_own
        assert bool(count_of(LIGHT.mistake, image, inside)) == (is_own and Phase.FIT < phase < Phase.COMBINE)
        if is_own:
            assert bool(count_of(LIGHT.ink, image, inside)) == (phase is Phase.COMBINE)


def test_rows_change_size_in_reweight_and_not_before():
    displays = [display_of(numbers(), 2, phase) for phase in (Phase.MEASURE, Phase.VOTE, Phase.REWEIGHT)]
    other = next(
        plot for plot in plots_of(displays[0])[1] if plot.axis.index != round_split(displays[0]).column
    )
    measure, vote, reweight = (picture(display).copy(other.rect.toRect()) for display in displays)
    assert measure == vote != reweight


def test_in_combine_the_violet_step_travels_and_is_then_gone():
    display = display_of(numbers(), 3)
    rect = next(plot.rect for plot in plots_of(display)[1] if plot.axis.index == round_split(display).column)
    start = Frame(display.run, 3, Phase.REWEIGHT)
    halfway, end = picture(display, Blend(start, 0.5)), picture(display, Blend(start, 1.0))
    assert count_of(LIGHT.learner, halfway, rect) > count_of(LIGHT.learner, end, rect) + rect.width()
    assert end == picture(display)


def test_the_scale_widens_so_that_the_first_step_shows_and_every_function_fits():
    dataset = numbers(30).dataset
    display = display_of(Document(dataset, Settings(rounds=200)))
    effects, scale = display.run.by_column, plots_of(display)[0].scale
    peaks = [np.abs(effects.parts(dataset.points, t)).max() for t in range(effects.last + 1)]
    assert peaks[1] > scale.limit(1) / 5 and peaks[1] < scale.limit(effects.last) / 10
    assert all(peak <= scale.limit(t) * (1 + 1e-9) for t, peak in enumerate(peaks))


def test_every_one_of_800_columns_is_on_a_page_and_this_rounds_on_all():
    display = display_of(numbers(40, 800))
    grid, seen = plots_of(display)[0], set()
    for page in range(grid.pages):
        columns = [plot.axis.index for plot in plots_of(display, page)[1]]
        assert round_split(display).column in columns and len(set(columns)) == len(columns)
        seen.update(columns)
    assert len(seen) == 800
    unused = 800 - len({past.learner.feature for past in display.run.rounds})
    assert f"1–{grid.slots} of 800 columns · {unused} never used" in words_in(display)


def test_no_plot_moves_from_round_to_round():
    displays = [display_of(numbers(), t) for t in (0, 1, 12)]
    places = [[(plot.name, plot.rect) for plot in plots_of(display)[1]] for display in displays]
    assert places[0] == places[1] == places[2]


def test_of_100_words_those_that_matter_are_named_in_one_plot():
    (plot,) = plots_of(display_of(towns(100)))[1]
    labels = {label for _box, label in plot.ticks}
    assert plot.name == "Town" and {"town 2", "town 99", "others"} <= labels and len(labels) < 8


def test_skewed_values_are_spread_out_and_the_plot_says_so():
    document = numbers()
    dataset = replace(document.dataset, points=np.exp(3 * document.dataset.points))
    display = display_of(replace(document, dataset=dataset))
    plot = plots_of(display)[1][0]
    assert np.subtract(*np.quantile(plot.row_xs, [0.75, 0.25])) > plot.width / 4
    assert (np.diff(plot.row_xs[dataset.points[:, plot.axis.index].argsort()]) >= 0).all()
    assert "uneven axis" in words_in(display)


def test_the_least_and_greatest_rows_keep_clear_of_the_frame():
    for plot in plots_of(display_of(numbers(columns=12)))[1]:
        assert (np.array([plot.row_xs.min(), plot.row_xs.max()]) - plot.left) / plot.width == pytest.approx(
            [0.05, 0.95]
        )


def test_a_row_is_left_out_of_the_plot_whose_value_it_lacks():
    document = numbers()
    points = document.dataset.points.copy()
    points[:7, 0] = np.nan
    display = display_of(
        replace(document, dataset=replace(document.dataset, points=points).with_gaps_filled())
    )
    assert sorted(len(plot.row_xs) for plot in plots_of(display)[1]) == [113, 120, 120, 120]
    assert "7 missing" in words_in(display)


def test_a_sample_of_many_rows_keeps_a_rare_class():
    points = np.random.default_rng(0).normal(size=(20_000, 3))
    display = display_of(Document(Dataset.from_arrays(points, np.arange(20_000) < 5), Settings(rounds=2)))
    rows = plots_of(display)[0].rows
    assert len(rows) < 2_000 and set(range(5)) <= set(rows)
    assert f"dots: a sample of {len(rows):,}" in words_in(display)


def test_the_heading_says_which_way_is_which():
    assert {"Up: towards Yes", "Down: towards No"} <= set(words_in(display_of(numbers())))
    assert "Up: towards c" in words_in(display_of(numbers(classes=tuple("abc")), shown_class=2))
    assert "Up: higher price, in its units" in words_in(display_of(numbers(classes=(), algorithm="gradient")))
    assert "Each round will add a step to one plot" in words_in(display_of(numbers(), 0))


def test_on_a_phone_the_count_gives_way_to_the_heading():
    words = words_in(display_of(numbers(columns=13)), QRectF(0, 0, 360, 420))
    assert "What each column adds to the score" in words
    assert any(word.endswith(" of 13") for word in words)


@pytest.mark.parametrize(
    "names",
    [
        [f"a very long name of a sensor, number {k} (mean)" for k in range(12)],
        [f"sensor {a} with a very long description, reading {k}" for a in "AB" for k in (1, 2)],
        ["每个月的家庭平均可支配收入与支出之比" + end for end in "甲乙"],
    ],
)
def test_shortened_names_fit_and_stay_distinct(names):
    cut = [fitted(replace(LIGHT, names=Names(names)), name, 110) for name in names]
    assert len(set(cut)) == len(names)
    assert max(map(LIGHT.metrics().horizontalAdvance, cut)) <= 111


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from([-1.7e308, -1, 0, 5e-324, 1, 1 + 2e-16, 1e9, 1.7e308]), min_size=4, max_size=30),
    st.sampled_from([{}, {"grid": 3}, {"learner": "tree", "depth": 2}, {"resample": True}]),
    st.sampled_from(Phase),
    st.sampled_from([AREA, QRectF(0, 0, 200, 160), QRectF(0, 0, 480, 200)]),
)
def test_any_values_are_drawn_inside_their_plot_and_on_their_side_of_a_step(values, chosen, phase, area):
    points = np.column_stack([values, np.zeros(len(values)), values[::-1]])
    run = train(
        Document(Dataset.from_arrays(points, np.arange(len(values)) % 3 == 0), Settings(rounds=3, **chosen))
    )
    t = len(run.rounds)
    display = Display(
        Frame(run, t, phase if t else Phase.COMBINE), View.whole(run.document), selection=np.array([1])
    )
    picture(display, area=area)
    for plot in page_of(display, divided(area, LIGHT.em)[0], 0)[1]:
        assert ((plot.rect.left() <= plot.row_xs) & (plot.row_xs <= plot.rect.right())).all()
        if run.by_column.has_steps:
            steps = plot.xs(
                plot.axis.places(thresholds := run.by_column.function(plot.axis.index, t).thresholds)
            )
            is_above = points[:, [plot.axis.index]] > thresholds
            assert (np.where(is_above, 1, -1) * (plot.row_xs[:, None] - steps) >= -1e-6).all()


def test_the_read_out_gives_a_row_and_a_click_marks_it_in_every_plot(show):
    ui = show(numbers())
    view = ui.content.effects
    grid, plots = view.shown
    row = int(plots[0].row_xs.argmax())
    place = QPoint(round(plots[0].row_xs[row]), round(plots[0].row_ys[row]))
    ui.hover(place, view)
    title, fact, effect, *_rest = view.readout(view.pointer)
    part = ui.run.by_column.parts(ui.dataset.points[[row]], 12)[0, 0]
    assert (title, effect) == (f"Row {row + 1}", f"Effect +{part:.3g}, towards Yes") and "x₁ = " in fact

    ui.click(place, widget=view)
    assert ui.display.selected_row == row
    image = ui.picture(view)
    for x, y in marker_places(ui.display, grid, plots, ui.dataset.points[row], ui.display.frame):
        assert image.pixelColor(int(x), int(y)) == QColor(LIGHT.panel)
        assert count_of(
            LIGHT.ink, image.convertToFormat(QImage.Format.Format_RGB32), QRectF(x - 5, y - 5, 10, 10)
        )
    ui.click(QPoint(2, 2), widget=view)
    assert ui.display.selected_row is None


def test_between_the_lanes_the_read_out_gives_the_function(show):
    ui = show(towns(4))
    view = ui.content.effects
    (plot,) = view.shown[1]
    lines = view.readout(QPointF(plot.left + 0.6 * plot.width, plot.zero))
    assert lines[0] == "Town = town 2" and lines[1].endswith("towards Yes")


def test_dragging_the_marker_tries_another_value_and_edits_nothing(show):
    ui = show(numbers())
    view, before = ui.content.effects, ui.workspace.document
    ui.keys("N")
    grid, (plot, *_others) = view.shown
    ((x, y),) = marker_places(ui.display, grid, [plot], ui.display.selected_point, ui.display.frame)
    ui.drag(QPoint(round(x), round(y)), QPoint(round(plot.rect.right()) + 30, round(y)), widget=view)
    assert ui.display.selected_point[0] == ui.dataset.points[:, 0].max()
    assert ui.workspace.document is before


def test_the_wheel_the_buttons_and_the_keys_turn_the_pages(show):
    ui = show(numbers(40, 60))
    view = ui.content.effects
    assert view.onward.isVisible() and not view.back.isEnabled()
    ui.press(view.onward)
    ui.wheel(view.rect().center(), -1, view)
    assert view.page == 2
    view.setFocus()
    ui.keys("Up")
    assert view.page == 1
    ui.keys(*["Down"] * 9)
    assert view.page == view.shown[0].pages - 1 and not view.onward.isEnabled()
    ui.workspace.seek(Cursor(1))
    assert round_split(ui.display).column in [plot.axis.index for plot in view.shown[1]]
