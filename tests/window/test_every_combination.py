"""Opens, steps and paints everything that the catalogue allows, and data that is awkward to draw."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Phase
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.features.canvas.regions import palette
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.charts.pages import arrange, paint_page

COMBINATIONS = [
    (preset, Settings(rounds=4, algorithm=name, learner=learner, resample=resample))
    for name, entry in ALGORITHMS.items()
    for preset in (["wave"] if entry.regression else ["moons", "iris"][: 1 + bool(entry.for_more_classes)])
    for learner in entry.learners
    for resample in (False, True)[: 1 + entry.weighted]
]
AWKWARD = {
    "one class": ([[0, 0], [1, 1]], [1, 1]),
    "equal points": ([[1, 1], [1, 1]], [0, 1]),
    "constant feature": ([[7, 0], [7, 1], [7, 2]], [0, 1, 0]),
    "one feature": ([0, 1, 2], [0, 1, 0]),
    "neighbouring floats": ([[1, 0], [np.nextafter(1, 2), 5e-324], [1, 1e-323]], [0, 1, 1]),
    "huge": ([[-1.7e308, 1.7e308], [1.7e308, 1.6e308], [0, -1e308], [1e308, 0]], [0, 1, 1, 0]),
}


def paint_every_chart(ui):
    image = QImage(300, 260, QImage.Format.Format_RGB32)
    for page in CHARTS.values():
        with QPainter(image) as painter:
            rect = QRectF(image.rect())
            paint_page(painter, rect, arrange(page, ui.display, rect), ui.display.theme, ui.window)


@pytest.mark.parametrize(
    ("preset", "settings"),
    COMBINATIONS,
    ids=lambda v: v if isinstance(v, str) else f"{v.algorithm}-{v.learner}-{v.resample}",
)
def test_every_allowed_combination(show, preset, settings):
    ui = show(replace(PRESETS[preset].document(), settings=settings))
    ui.keys("Home")
    ui.workspace.select(ui.dataset.training_rows[:1])
    pictures = [ui.picture()]
    for _phase in Phase:
        ui.keys("Shift+Right")
        pictures.append(ui.picture())
    assert pictures[0] != pictures[1] != pictures[5]
    ui.keys("End")
    ui.hover(ui.canvas.rect().center())
    paint_every_chart(ui)
    assert ui.display.frame.t == len(ui.run.rounds) > 0


@pytest.mark.parametrize(
    "settings",
    [{}, {"grid": 10}, {"learner": "naive-bayes"}, {"algorithm": "r2"}, {"algorithm": "gradient"}],
    ids=str,
)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_is_drawn_and_explained(show, name, settings):
    points, labels = AWKWARD[name]
    settings = Settings(learning_rate=2, rounds=5, **settings)
    regression = settings.algorithm_type.regression
    labels = np.array(labels) * 1.7e308 if regression and name == "huge" else labels
    ui = show(Document(Dataset.from_arrays(points, labels, regression=regression), settings))
    ui.keys("End")
    assert ui.content.messages.property("tone") == "notice"
    if ui.display.shows_effects:  # it has been painted; the gestures below are the canvas's
        ui.command("view-scores")
    ui.wheel(ui.at_row(0), -30)
    ui.keys("0")
    ui.drag(ui.at_row(1), ui.at_row(1) + QPoint(300, -200))
    ui.hover(ui.at_row(0))
    paint_every_chart(ui)
    assert np.isfinite(ui.dataset.points).all()
    assert "nan" not in ui.content.phases.accessibleDescription().split()


def test_the_pixels_change_colour_at_the_threshold_at_any_zoom(show):
    ui = show("ten-points")
    ui.keys("Right")
    ui.command("learner-layer")
    ui.command("boundary-layer")
    minus, plus, _tied = (set(shades.tolist()) for shades in palette(ui.display.theme, 2))
    for notches in (0, 40):
        ui.workspace.update(view=ui.display.view.zoomed(0.85**notches, ui.display.view.x.fraction(2.5)))
        edge, picture = ui.at(2.5, 0.5), ui.picture()
        assert QColor(picture.pixel(edge - QPoint(1, 0))).rgb() in plus
        assert QColor(picture.pixel(edge)).rgb() in minus
