"""Marks hide no point and overstate nothing, and the table agrees with the picture."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from adaviz.core.frame import Cursor, Phase
from adaviz.features.canvas import strips
from adaviz.features.canvas.points import Markers
from adaviz.features.canvas.regions import _borders


def test_the_flipped_slider_marks_the_flipped_points(show):
    ui = show(sidebar=True)
    for name, marked in (("noise", False), ("flipped", True)):
        ui.content.data.sliders[name].slider.setValue(25)
        assert ui.display.layers.flipped == marked


def test_comparing_leaves_the_sidebar_where_it_was(show, qtbot):
    ui = show(sidebar=True)
    ui.keys("Ctrl+K")
    qtbot.wait(60)
    assert ui.display.pinned and ui.content.sidebar.verticalScrollBar().value() == 0


@pytest.mark.parametrize("height", [1, 4, 30])
def test_the_ends_of_a_thin_region_are_as_faint_as_its_sides(height):
    winners = np.pad([[1]], 1)
    xs, ys = np.array([0, 50, 100, 150]), np.array([0, 50, 50 + height, 150])
    for _segments, widths in (_borders(winners, xs, ys, 9), _borders(winners.T, ys, xs, 9)):
        assert widths.tolist() == [min(height, 9)] * 2


def test_the_winner_counts_its_mistakes_and_neither_its_tag_nor_the_strips_touch_a_point(show):
    ui = show()
    ui.workspace.seek(Cursor(1, Phase.FIT))
    display, plot = ui.canvas.sweep.display, ui.canvas.plot
    stump = display.learner
    wrong = (stump.predict(ui.dataset.points) != ui.dataset.targets).sum()
    assert strips.reading(display) == [f"{wrong} mistakes", f"least: ε = {wrong / 120:.4f}"]
    assert strips.reading(replace(display, draft=stump))[0] == f"{wrong} mistakes"

    markers = Markers.of(display, plot)
    r = markers.diameters.max() / 2
    dot = QPointF(plot.rect.right(), plot.point(0, stump.threshold).y())
    assert not len(markers.inside(strips.reading_box(display, plot, dot, False).adjusted(-r, -r, r, r)))
    assert len(markers.inside(strips.uncovered(display, plot).adjusted(r, r, -r, -r))) == 120


def test_the_table_has_the_new_residuals_when_the_plot_has(show):
    ui = show("wave", details=True, page="points")
    table, y = ui.window.findChild(object, "points"), ui.dataset.targets
    left = y - ui.run.decision_function(ui.dataset.points, 1)
    for phase in Phase:
        ui.workspace.seek(Cursor(1, phase))
        columns = {column.title: column.values() for column in table.build()}
        assert columns["r before"] == pytest.approx(y - y.mean())
        if phase >= Phase.REWEIGHT:
            assert columns["r after"] == pytest.approx(left)
        else:
            assert np.isnan(columns["r after"]).all()
