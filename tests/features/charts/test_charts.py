import ast
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QImage, QPainter
from PySide6.QtWidgets import QApplication, QToolTip
from scipy.ndimage import minimum_filter
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, roc_auc_score

import adaviz
from adaviz.core.document import Recipe
from adaviz.core.frame import Cursor
from adaviz.core.interval import Interval
from adaviz.core.presets import PRESETS
from adaviz.drawing import devices
from adaviz.drawing.chart import Chart, Series
from adaviz.drawing.chart_layout import plot_of
from adaviz.drawing.devices import Size
from adaviz.drawing.plotting import ChartPlot
from adaviz.drawing.primitives import thinned
from adaviz.drawing.scales import LogInterval, in_view
from adaviz.drawing.theme import LIGHT
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.export.picture import PictureExport
from adaviz.features.lessons.commands import start_lesson
from adaviz.features.lessons.loading import shipped_lessons
from tests.driver import MIDDLE
from tests.window.test_time import on_timeline


def shown(view):
    chart, box = view.chart_at(QPointF(100, 40))
    return plot_of(chart, box, view.display.theme)


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def painted(chart, owner, size=(400, 300)):
    image, plot = QImage(*size, QImage.Format.Format_RGB32), ChartPlot(owner)
    image.fill("white")
    with QPainter(image) as painter:
        plot.paint(painter, QRectF(image.rect()), chart, LIGHT)
    return pixels(image)


def test_a_thinned_rising_curve_never_falls():
    xs = np.linspace(0, 100, 5_000)
    thin_xs, thin_ys = thinned(xs, -np.floor(xs / 7), QRectF(0, 0, 100, 50))
    assert len(thin_xs) < 110
    assert (np.diff(thin_ys) <= 0).all()


def test_the_alpha_chart_has_its_minimum_at_alpha_and_a_handle(show):
    ui = show("iris", page="alpha", details=True)
    ui.keys("Home", "Right", "Right")
    view = ui.content.details.pages["alpha"]
    chart, box = view.chart_at(QPointF(100, 100))
    loss = chart.series[0]
    assert loss.xs[loss.ys.argmin()] == pytest.approx(ui.run.rounds[1].alpha, abs=0.03)
    ui.click(plot_of(chart, box, ui.display.theme).point(0.5, 1).toPoint(), widget=view)
    assert view.chart_at(QPointF(100, 100))[0].marks[-1].x == pytest.approx(0.5, abs=0.02)
    unfocused = ui.picture(view)
    view.setFocus(Qt.FocusReason.TabFocusReason)
    assert ui.picture(view) != unfocused
    ui.keys("Up", "Up")
    assert ui.display.trial_alpha > 0.55


def test_the_charts_agree_with_the_run_and_with_scikit_learn(show):
    ui = show(PRESETS["blobs"].document(Recipe(held_out=0.25)))
    ui.keys(*["Right"] * 6)
    row = int(ui.dataset.training_rows[3])
    ui.workspace.select([row])
    weights, votes = CHARTS["story"].build(ui.display)
    assert weights.series[0].ys[:9] == pytest.approx([ui.run.weights(t)[3] for t in range(9)])
    assert votes.series[-1].ys[5] == pytest.approx(ui.display.frame.scores[row])
    held = ui.dataset.rows(ui.dataset.held_out)
    scores = ui.run.decision_function(held.points, 6)
    assert CHARTS["roc"].build(ui.display)[0].title.endswith(f"{roc_auc_score(held.targets, scores):.3f}")
    assert (
        CHARTS["confusion"].build(ui.display)[0].counts == confusion_matrix(held.targets, scores > 0)
    ).all()


def test_hovering_the_timeline_reads_its_curves(show):
    ui = show("five-points")
    chart, before = ui.content.timeline.chart_at(QPointF(100, 40))[0], ui.picture(ui.content.timeline)
    ui.hover(on_timeline(ui, 2), ui.content.timeline)
    assert ui.picture(ui.content.timeline) != before
    assert chart.readout(2.2) == ["Round 2", "training points: 20%"]


def test_a_charts_tooltip_keeps_off_its_readout(show):
    ui = show()
    timeline, tips = ui.content.timeline, []
    for position in (timeline.area.center().toPoint(), QPoint(2, 2)):
        QApplication.sendEvent(
            timeline, QHelpEvent(QEvent.Type.ToolTip, position, timeline.mapToGlobal(position))
        )
        tips.append(QToolTip.isVisible())
    QToolTip.hideText()
    assert tips == [False, True]


def test_the_wheel_zooms_about_the_pointer_and_a_button_leads_back(show):
    ui = show()
    ui.keys("End")
    timeline, place = ui.content.timeline, on_timeline(ui, 20)
    whole, before = shown(timeline), ui.picture(timeline)
    assert not timeline.show_all.isVisible()
    ui.wheel(place, 5, timeline)
    close = shown(timeline)
    assert close.x.half < whole.x.half / 3 and close.y.low == 0
    assert close.values(QPointF(place))[0] == pytest.approx(20, abs=0.2)
    ui.wheel(QPoint(20, place.y()), 3, timeline)
    assert shown(timeline).x == pytest.approx(close.x) and shown(timeline).y.high < close.y.high * 0.6
    ui.press(timeline.show_all)
    assert not timeline.show_all.isVisible() and ui.picture(timeline) == before


def test_a_zoomed_timeline_scrubs_pans_and_follows_the_cursor(show):
    ui = show()
    timeline = ui.content.timeline
    ui.wheel(on_timeline(ui, 20), 5, timeline)
    close = shown(timeline).x
    ui.drag(on_timeline(ui, 18), on_timeline(ui, 23), widget=timeline)
    assert (ui.display.cursor, shown(timeline).x) == (Cursor(23), close)
    ui.drag(on_timeline(ui, 22), on_timeline(ui, 18), button=MIDDLE, widget=timeline)
    assert ui.display.cursor == Cursor(23) and shown(timeline).x.low == pytest.approx(close.low + 4, abs=0.2)
    ui.keys("End")
    assert shown(timeline).x == pytest.approx((50 - 2 * close.half, 50))


def test_zoom_stops_at_a_few_rounds_and_at_the_whole(show):
    ui = show()
    timeline, place = ui.content.timeline, on_timeline(ui, 20)
    for notches, rounds in ((1, 3.4), (-1, 50)):
        for _turn in range(30):
            ui.turn_wheel(place, notches, timeline)
        assert 2 * shown(timeline).x.half == pytest.approx(rounds, abs=0.4)
    assert not timeline.show_all.isVisible()


def test_a_plain_drag_pans_a_chart_that_has_nothing_else_to_drag(show):
    ui = show(page="margins", details=True)
    ui.keys("End")
    view = ui.content.details.pages["margins"]
    middle = shown(view).rect.center().toPoint()
    ui.wheel(middle, 4, view)
    before = shown(view)
    ui.drag(middle, middle + QPoint(30, 30), widget=view)
    assert shown(view).x.low < before.x.low and shown(view).y.low > before.y.low


def test_on_the_log_axis_equal_ratios_are_equally_far_apart_and_scrubbing_agrees(show):
    ui = show()
    ui.command("log_rounds")
    first, second, third = (on_timeline(ui, t).x() for t in (1, 7, 31))
    assert second - first == pytest.approx(third - second, abs=1.5)
    ui.drag(on_timeline(ui, 30), on_timeline(ui, 3), widget=ui.content.timeline)
    assert ui.display.cursor == Cursor(3)
    assert LogInterval(0, 50).ticks(6) == [0, 1, 2, 5, 10, 20, 50]
    assert LogInterval(0, 10_000).ticks(6) == [0, 1, 10, 100, 1_000, 10_000]


def test_a_zoomed_timeline_fits_its_height_and_keeps_its_rounds_on_the_log_axis(show):
    ui = show()
    ui.keys("End")
    view = ui.content.timeline
    whole = shown(view)
    ui.wheel(on_timeline(ui, 40), 4, view)
    before = shown(view)
    assert 0 == before.y.low < before.y.high < 0.7 * whole.y.high
    ui.command("log_rounds")
    assert isinstance(shown(view).x, LogInterval) and shown(view).x == pytest.approx(before.x)


def test_held_out_error_has_the_band_of_its_sampling_noise(show):
    ui = show(PRESETS["blobs"].document(Recipe(held_out=0.25)))
    chart, count = CHARTS["errors"].build(ui.display)[0], int(ui.dataset.held_out.sum())
    expected = binomtest(round(ui.run.test_errors[2] * count), count).proportion_ci(method="wilson")
    assert chart.series[-1].ys[:, 2] == pytest.approx(expected, abs=1e-4)
    assert chart.readout(3)[-1].startswith("95% range: ") and " – " in chart.readout(3)[-1]
    assert "band" not in [series.style for series in CHARTS["errors"].build(show().display)[0].series]


def test_the_timeline_has_no_curve_until_a_round_is_shown(show):
    ui = show()
    box = ui.content.timeline.findChild(ChartPlot).box

    def curves():
        return sum(isinstance(item, pg.PlotCurveItem) and item.isVisible() for item in box.allChildren())

    assert curves() == 0
    ui.keys("Right")
    assert curves() == 2


def test_names_in_a_key_and_on_an_axis_stay_text(show):
    xs, owner, names = np.arange(3.0), QObject(), ["<b>a</b>", "x &lt; y"]
    series = [Series(name, xs, xs, "#ff0000") for name in names]
    chart, display = Chart("", "<i>", "<img src=a>", Interval(0, 2), Interval(0, 2), series), show().display

    def compose(painter, rect, _display):
        ChartPlot(owner).paint(painter, rect, chart, LIGHT)

    svg = ElementTree.fromstring(devices.svg(devices.Drawing(compose, display, Size(400, 300))))
    written = {text.text.strip() for text in svg.iterfind(".//{*}text")}
    assert {text for text in written if not text[0].isdigit()} == {*names, "<i>", "<img src=a>"}


@pytest.mark.parametrize("style", ["line", "dashed", "bars", "band"])
@pytest.mark.parametrize("axis", [Interval, LogInterval])
@pytest.mark.parametrize(
    "values", [[], [3.0], [2.0] * 9, [-1.7e308, 1.7e308, 0], [1, 5e-324], np.sin(np.arange(10_000))], ids=len
)
def test_extreme_values_are_drawn(qapp, values, axis, style):
    values, owner = np.array(values), QObject()
    ys = np.array([np.full(len(values), -9.0), values]) if style == "band" else values
    series = [Series("", np.arange(len(values)) + 1, ys, "#ff0000", style)]
    y = Interval.covering(np.append(values, [0, 1]))
    chart = Chart("", "x", "y", axis(0, max(len(values), 1)), y, series)
    painted(chart, owner, (10, 10))
    painted(replace(chart, x=in_view(chart.x, Interval(0.5, 0.5001))), owner)
    picture = painted(chart, owner)
    red = bool((picture[..., 2] - picture[..., 0] > 20).any())
    assert red == (len(values) > (style == "band"))


@pytest.mark.parametrize("key", ["errors", "votes", "losses"])
@pytest.mark.parametrize(
    ("suffix", "command"),
    [(".svg", "rsvg-convert -o out.png in.svg"), (".pdf", "pdftoppm -r 96 -png -singlefile in.pdf out")],
)
def test_a_vector_chart_looks_like_the_png_in_another_renderer(show, tmp_path, key, suffix, command):
    if not shutil.which(command.split()[0]):
        pytest.skip("the renderer is not installed")
    ui = show(PRESETS["blobs"].document(Recipe(held_out=0.25)))
    drawing = PictureExport(key, ui.display, Size(1600, 1000)).at(Cursor(20)).drawing()
    (tmp_path / f"in{suffix}").write_bytes(devices.ENCODERS[suffix](drawing))
    subprocess.run(command.split(), cwd=tmp_path, check=True)
    theirs, ours = pixels(QImage(tmp_path / "out.png")), pixels(devices.image(drawing))
    # Renderers smooth edges and space letters differently, so ink need only be near the other's ink.
    for one, other in ((theirs, ours), (ours, theirs)):
        stray = (one.min(axis=2) < 150) & (minimum_filter(other.min(axis=2), 13) > 200)
        assert stray.sum() < 30


def test_only_public_names_of_pyqtgraph_are_used_and_its_options_are_left_alone():
    used = set()
    for path in Path(adaviz.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module == "pyqtgraph":
                used |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not (node.module or "").startswith("pyqtgraph"), path
            elif isinstance(node, ast.alias):
                assert not node.name.startswith("pyqtgraph."), path
            elif isinstance(node, ast.Attribute) and path.name == "plotting.py":
                owner = ast.unparse(node.value)
                used |= {node.attr} if owner == "pg" else set()
                if node.attr.startswith("_") and node.attr != "__init__":
                    assert owner == "self" and not hasattr(pg.AxisItem, node.attr), node.attr
    assert "AxisItem" in used and not any("Config" in name for name in used)
    assert all(callable(getattr(pg, name)) and not name.startswith("_") for name in used)


def test_what_a_lesson_covers_stays_inside_a_zoomed_timeline(show):
    ui = show()
    start_lesson(ui.window.session, shipped_lessons()[4])
    ui.settle()
    timeline = ui.content.timeline
    ui.wheel(on_timeline(ui, 150), 8, timeline)
    assert timeline.hidden().width() == pytest.approx(shown(timeline).rect.width(), abs=3)
    ui.press(timeline.show_all)
    ui.wheel(on_timeline(ui, 1), 14, timeline)
    assert timeline.hidden() is None


def test_the_margins_of_a_lesson_have_their_dot_but_no_words(show):
    ui = show("rings")
    ui.keys("End")
    (chart,) = CHARTS["margins"].build(replace(ui.display, guided=True))
    narrowest = ui.display.frame.margins.min() / ui.run.alphas.sum()
    assert (chart.marks[-1].x, chart.marks[-1].text, chart.takeaway) == (pytest.approx(narrowest), "", "")
