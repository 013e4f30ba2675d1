"""What `adaviz.explore` hands to the window."""

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from sklearn.datasets import load_wine

import adaviz
from adaviz.gui import launch
from adaviz.gui.window import Window
from tests.driver import Driver


@pytest.fixture
def opened(monkeypatch):
    documents = []
    monkeypatch.setattr(launch, "launch", documents.append)
    return documents


def test_settings_without_data_apply_to_the_usual_data(opened):
    adaviz.explore()
    adaviz.explore(rounds=7, depth=2)
    bare, document = opened[0], opened[1]
    assert bare is None
    assert (document.recipe.preset, document.settings.rounds, document.settings.tree_depth) == ("moons", 7, 2)


def test_the_window_shows_the_model_that_boost_trains_and_returns_when_closed(qtbot):
    table, labels = load_wine(return_X_y=True, as_frame=True)
    runs = []

    def look_and_close():
        (window,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, Window) and w.isVisible())
        Driver(window).settle()
        runs.append(window.workspace.scene.run)
        window.close()

    QTimer.singleShot(0, look_and_close)
    adaviz.explore(table, labels, rounds=5)
    assert runs[0].rounds == adaviz.boost(table, labels, rounds=5).rounds
    assert runs[0].document.dataset.features[0] == "alcohol"


@pytest.mark.parametrize(("settings", "problem"), [({"round": 7}, "no setting"), ({"rounds": 0}, "from 1")])
def test_bad_settings_are_refused_even_without_data(opened, settings, problem):
    with pytest.raises(ValueError, match=problem):
        adaviz.explore(**settings)
    assert not opened


def test_a_classifier_refuses_quantities_and_names_the_regression_algorithms():
    xs, ys = [1, 2, 3, 4, 5, 6], [5.56, 5.7, 5.91, 6.4, 6.8, 7.05]
    with pytest.raises(ValueError, match=r"quantities, not classes.*r2.*gradient"):
        adaviz.boost(xs, ys)
    assert adaviz.boost(xs, ys, algorithm="gradient").classes == ()
    assert len(adaviz.boost(xs, [0.5, 0.5, 1.5, 1.5, 2.5, 2.5]).classes) == 3


def test_a_sample_weight_counts_as_that_many_copies_of_its_row():
    table, labels = load_wine(return_X_y=True)
    copies = np.arange(len(labels)) % 3
    weighted = adaviz.boost(table, labels, sample_weight=copies, rounds=10)
    copied = adaviz.boost(table.repeat(copies, axis=0), labels.repeat(copies), rounds=10)
    assert weighted.alphas == pytest.approx(copied.alphas)
    assert weighted.weights(0) == pytest.approx(copies[copies > 0] / copies.sum())


@pytest.mark.parametrize("weights", [[1, 2], [1, -1, 1], [0, 0, 0], [1, float("nan"), 1]])
def test_bad_sample_weights_are_refused_by_name(weights):
    with pytest.raises(ValueError, match="sample_weight"):
        adaviz.boost([1, 2, 3], [0, 1, 0], sample_weight=weights)
