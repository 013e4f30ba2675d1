"""Whatever is red is a mistake of the thing that is shaded, judged from the pixels."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Recipe
from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import Layers, View
from adaviz.drawing.display import Display
from adaviz.drawing.markers import draw_glyph
from adaviz.drawing.theme import DARK, LIGHT
from adaviz.explain.names import differences
from adaviz.features.canvas import legend_entries
from adaviz.features.canvas.painting import Blend, canvas_plot, paint_canvas
from adaviz.features.canvas.points import Markers
from adaviz.features.canvas.regions import palette
from adaviz.features.canvas.subjects import draw_background

pytestmark = pytest.mark.usefixtures("qapp")
RECT = QRectF(0, 0, 900, 700)
SHADING_ONLY = Layers(boundary=False, learner=False, earlier=False, strips="off")
MODELS = [
    ("moons", {}),
    ("moons", {"depth": 2}),
    ("moons", {"algorithm": "real"}),
    ("moons", {"algorithm": "gentle", "depth": 2}),
    ("moons", {"algorithm": "logit"}),
    ("rings", {"learner": "naive-bayes"}),
    ("iris", {}),
]


def display_of(name="moons", t=3, phase=Phase.COMBINE, layers=SHADING_ONLY, **model):
    preset = PRESETS[name]
    recipe = Recipe(held_out=0.25) if preset.generated else None
    document = replace(preset.document(recipe), settings=Settings(**model), columns=preset.axes)
    return Display(Frame(train(document), t, phase), View.fitting(document, preset.axes), layers=layers)


def pixels(draw, size=(900, 700)):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        draw(painter)
    return np.frombuffer(image.constBits(), np.uint32).reshape(size[::-1]).copy()


def count(picture, ink):
    return int((picture == QColor(ink).rgb()).sum())


def assert_marks_match_shading(display, rows):
    """Of the points that are clear of any edge."""
    plot = canvas_plot(display, RECT)
    display = replace(display, view=display.view._replace(x=plot.x, y=plot.y))

    def draw(painter):
        draw_background(painter, display, plot)

    ground, markers, shades = (
        pixels(draw),
        Markers.of(display, plot),
        palette(LIGHT, len(display.dataset.classes)),
    )
    wrong, judged = display.wrong, 0
    for row in rows:
        x, y = int(markers.xs[row]), int(markers.ys[row])
        for k, colours in enumerate(shades[:-1]):
            if np.isin(ground[y - 2 : y + 3, x - 2 : x + 3], colours).all():
                assert wrong[row] == (k != display.dataset.targets[row])
                judged += 1
    assert judged > 0.6 * len(rows)


@pytest.mark.parametrize(("name", "model"), MODELS)
@pytest.mark.parametrize("phase", list(Phase)[1:])
def test_a_point_is_marked_just_where_it_lies_on_another_colour(name, model, phase):
    display = display_of(name, 3, phase, **model)
    rows = range(len(display.dataset)) if phase is Phase.COMBINE else display.dataset.training_rows
    assert_marks_match_shading(display, rows)


@settings(max_examples=15)
@given(st.integers(1, 50))
def test_marks_and_shading_agree_in_any_round(t):
    assert_marks_match_shading(display_of(t=t), range(120))


@pytest.mark.parametrize("progress", [0.05, 0.3, 0.5, 0.9])
def test_in_mid_animation_the_boundary_parts_the_two_colours(progress, monkeypatch):
    monkeypatch.setattr("adaviz.features.canvas.points.draw_points", lambda *_: None)  # their edges blend
    display = display_of(t=3, layers=replace(SHADING_ONLY, boundary=True, mistakes=False))
    display = replace(display, view=display.view.zoomed(1.6))
    blend, plot = Blend(Frame(display.run, 2), progress), canvas_plot(display, RECT).rect.toRect()
    picture = pixels(lambda painter: paint_canvas(painter, RECT, display, blend, captioned=False))
    orange, blue = (np.isin(picture, shades) for shades in palette(LIGHT, 2)[:2])
    for one, other in ((orange, blue), (orange.T, blue.T)):
        assert not ((one[1:] & other[:-1]) | (other[1:] & one[:-1])).any()
    edge = np.s_[plot.top() + 5 : plot.bottom() - 5, plot.left() + 5]
    ink = np.flatnonzero(picture[edge] == QColor(LIGHT.ink).rgb())
    for y in ink:
        assert orange[edge][y - 7] != orange[edge][y + 7]


@pytest.mark.parametrize("progress", [0.05, 0.15, 0.4, 0.8])
def test_a_change_of_subject_never_shows_both(progress):
    display = display_of(t=3, layers=replace(SHADING_ONLY, mistakes=False, weights=False))
    earlier = replace(display, frame=Frame(display.run, 3, Phase.REWEIGHT))

    def orange(shown, blend=None):
        picture = pixels(
            lambda painter: paint_canvas(painter, RECT, shown, blend, tagged=False, captioned=False)
        )
        return (picture >> 16 & 0xFF) > (picture & 0xFF)

    moving = orange(display, Blend(earlier.frame, progress))
    assert (orange(earlier) != orange(display)).mean() > 0.1
    assert (moving != orange(earlier if progress < 0.25 else display)).mean() < 0.01


def test_nothing_is_red_in_fit_or_once_every_point_is_right():
    document = PRESETS["moons"].document()
    run, view = train(document), View.fitting(document)

    def reds(t, phase):
        display = Display(Frame(run, t, phase), view, layers=Layers(strips="off"))
        return count(pixels(lambda painter: paint_canvas(painter, RECT, display)), LIGHT.mistake)

    assert run.rounds[-1].train_error == 0
    assert reds(3, Phase.FIT) == reds(50, Phase.COMBINE) == 0
    assert reds(50, Phase.MEASURE) > 0 < reds(3, Phase.COMBINE)


def test_the_ensembles_held_out_mistakes_are_marked():
    display = display_of(t=50)
    wrong = display.run.predict(display.dataset.points) != np.array([-1, 1])[display.dataset.targets]
    assert display.wrong.tolist() == wrong.tolist()
    assert display.dataset.held_out[wrong].tolist() == [True] * 3


def test_the_strongest_line_is_the_subjects():
    def inks(phase):
        display = display_of(t=5, phase=phase, layers=Layers(strips="off"))
        picture = pixels(lambda painter: paint_canvas(painter, RECT, display, tagged=False, captioned=False))
        return count(picture, LIGHT.learner), count(picture, LIGHT.ink)

    (learner, no_boundary), (thin_learner, boundary) = inks(Phase.VOTE), inks(Phase.COMBINE)
    assert no_boundary == 0
    assert learner > 1_000 > thin_learner
    assert boundary > 1_000


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_each_of_32_classes_has_its_own_colour_shape_and_legend_entry(theme):
    grey = replace(LIGHT, classes=("#000000",))
    centre = QRectF(0, 0, 80, 80).center()
    shapes = [
        pixels(lambda p, k=k: draw_glyph(p, grey, centre, 36, k), (80, 80)) & 0xFF < 128 for k in range(32)
    ]
    for k, shape in enumerate(shapes):
        assert shape.sum() == pytest.approx(np.pi * 18**2, rel=0.08)
        assert all((shape ^ other).sum() > 0.12 * shape.sum() for other in shapes[:k]), k
    assert len({theme.class_colour(k) for k in range(32)} - {theme.mistake, theme.learner}) == 32
    document = Document(Dataset.from_arrays(np.arange(64), np.arange(64) // 2))
    display = Display(Frame(train(document), 0), View.fitting(document))
    assert [entry.text for entry in legend_entries.entries(display)][:32] == [str(k) for k in range(32)]


def test_orange_shading_keeps_its_hue_in_the_dark_and_is_no_brighter_than_the_blue():
    for orange, blue in palette(DARK, 2)[:2].T.tolist():
        hue, saturation, value, _alpha = QColor(orange).getHsvF()
        assert 28 < 360 * hue < 36
        assert saturation > 0.7
        assert QColor(DARK.panel).valueF() < value <= QColor(blue).valueF()


def test_rings_stay_round_in_a_comparison_whose_titles_say_what_differs(show):
    ui = show("rings")
    ui.keys("Ctrl+K")
    ui.configure(learning_rate=0.3)
    ui.settle()
    for canvas in (ui.canvas, ui.content.pinned_canvas):
        step = canvas.plot.point(1, 1) - canvas.plot.point(0, 0)
        assert step.x() == pytest.approx(-step.y())
    right, left = ui.workspace.document, ui.workspace.document.pinned_document()
    assert (differences(left, right), differences(right, left)) == ("learning rate 1", "learning rate 0.3")


def test_a_point_placed_in_the_margin_stays_in_view_when_the_canvas_narrows(show):
    ui = show(Document(Dataset.empty()))
    plot = ui.canvas.plot
    ui.click(ui.at(plot.x.at(0.98), 0))
    assert ui.canvas.plot.x == pytest.approx(plot.x)
    ui.keys("Ctrl+K")
    assert ui.canvas.plot.rect.contains(ui.at_row(0))


def test_an_edit_at_round_0_previews_what_will_be_learnt(show):
    ui = show()

    def shaded():
        image = ui.picture()
        return (
            image.pixelColor(ui.canvas.plot.rect.topRight().toPoint() + QPoint(-9, 9)).name() != LIGHT.panel
        )

    assert not shaded()
    ui.click(ui.at(-1.2, -0.7))
    assert (shaded(), ui.display.cursor, ui.display.wrong.any()) == (True, Cursor(0), False)
    assert "preview" in ui.content.legend.entries()[-1][0].text
    ui.keys("Right", "Home")
    assert not shaded()
