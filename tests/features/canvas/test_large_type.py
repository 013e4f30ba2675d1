"""The canvas in Present's large type."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from adaviz.core.frame import Frame, Phase
from adaviz.core.interval import Interval
from adaviz.core.presets import PRESETS
from adaviz.core.training import train
from adaviz.core.view import View
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import LIGHT
from adaviz.features.canvas import strips
from adaviz.features.canvas.painting import canvas_plot, low_plot_ticks, paint_canvas
from adaviz.features.canvas.points import Markers
from adaviz.features.effects.row_ranking import paint_ranking

pytestmark = pytest.mark.usefixtures("qapp")
LARGE, AREA = replace(LIGHT, scale=1.5), QRectF(0, 0, 1270, 400)


def display_of(preset, phase, **chosen):
    document = PRESETS[preset].document()
    document = replace(document, settings=replace(document.settings, rounds=3, **chosen))
    return Display(Frame(train(document), 2, phase), View.whole(document), theme=LARGE)


@pytest.fixture
def written(monkeypatch):
    """Paints, and gives each line of text with its rectangle."""

    def paint(painting, *arguments):
        lines, image = [], QImage(1270, 400, QImage.Format.Format_RGB32)
        monkeypatch.setattr(Writer, "line", lambda _self, rect, text, *_, **__: lines.append((text, rect)))
        with QPainter(image) as painter:
            painting(painter, *arguments)
        return lines

    return paint


@pytest.mark.parametrize("preset", ["moons", "toy", "rings", "blobs"])
def test_fits_strip_holds_no_point_and_has_no_axis_number_beside_it(preset, written):
    display = replace(display_of(preset, Phase.FIT), traced=2)
    plot = canvas_plot(display, AREA)
    markers, foot = Markers.of(display, plot), strips.strip_rects(display, plot)[0].bottom()
    assert (markers.ys - markers.diameters / 2).min() >= foot
    numbers = [
        rect for _text, rect in written(paint_canvas, AREA, display) if rect.right() < plot.rect.left()
    ]
    assert numbers and min(rect.center().y() for rect in numbers) >= foot


@settings(max_examples=100, derandomize=True)
@given(st.floats(1e-6, 1e6), st.floats(0.5, 2), st.integers(40, 200))
def test_a_low_plot_has_a_scale(reach, skew, height):
    plot = Plot(QRectF(0, 0, 500, height), Interval(0, 1), Interval(-reach, skew * reach))
    assert len({label for _value, label in low_plot_ticks(plot, LARGE.em)}) >= 2


def test_a_resamples_counts_keep_off_the_points(written):
    display = display_of("moons", Phase.MEASURE, algorithm="bagging")
    markers = Markers.of(display, canvas_plot(display, AREA))
    labels = [rect.center() for text, rect in written(paint_canvas, AREA, display) if text.startswith("×")]
    assert len(labels) == np.count_nonzero(display.run.drawn(2) > 1)
    on_points = [
        at for at in labels if ((abs(markers.xs - at.x()) < 10) & (abs(markers.ys - at.y()) < 6)).any()
    ]
    assert len(on_points) <= 1


def test_a_low_ranking_gives_up_its_words_for_bars(written):
    display = display_of("wine", Phase.COMBINE)
    texts = [text for text, _rect in written(paint_ranking, QRectF(0, 0, 330, 190), display, True)]
    assert len(set(texts) & set(display.dataset.features)) >= 2


@pytest.mark.parametrize("preset", ["five-points", "toy", "watermelon"])
def test_a_small_canvas_cuts_off_no_points_number(preset, written):
    display, area = display_of(preset, Phase.COMBINE), QRectF(0, 0, 312, 200)
    labels = [
        rect for _text, rect in written(partial(paint_canvas, captioned=False, framed=False), area, display)
    ]
    assert len(labels) == len(display.dataset)
    assert all(map(canvas_plot(display, area).rect.adjusted(-0.1, -0.1, 0.1, 0.1).contains, labels))
