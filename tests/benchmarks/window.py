"""The window against scikit-learn and matplotlib, from an input event to the finished picture.

Animation is off, so that the repaint after each event is the final result; a frame of it is timed apart.
"""

import os
import tempfile
from dataclasses import replace
from itertools import cycle
from statistics import median
from time import perf_counter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QAbstractAnimation, QPoint, QPointF, QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.ensemble import AdaBoostClassifier
from sklearn.inspection import DecisionBoundaryDisplay

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Recipe
from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.core.view import Layers, Project
from adaviz.gui.launch import application
from adaviz.gui.window import Window
from adaviz.gui.workspace.editing import replace_data
from adaviz.gui.workspace.preferences import Preferences
from tests.driver import LEFT, PLAIN, Driver

SIZE = (1440, 900)


def seconds(action, repeats):
    times = []
    for _ in range(repeats):
        start = perf_counter()
        action()
        times.append(perf_counter() - start)
    return median(times)


def opened(count, rounds=100, preset="moons", **settings):
    application()
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, tempfile.mkdtemp())
    document = PRESETS[preset].document(Recipe(count=count, noise=0.3, seed=count))
    project = Project.of(replace(document, settings=Settings(rounds=rounds, **settings)))
    window = Window(replace(project, layers=Layers(strips="off")), Preferences(animate=False))
    window.resize(*SIZE)
    window.show()
    ui = Driver(window)
    ui.refocus()
    ui.keys("End")
    return ui


def discard(ui):
    ui.window.hide()
    ui.window.deleteLater()


def peer(ui, repeats=3):
    """Seconds to refit and to redraw, on a figure the size of our canvas."""
    points, labels = ui.dataset.points, ui.dataset.targets
    model = AdaBoostClassifier(n_estimators=100)
    figure = Figure(figsize=(ui.canvas.width() / 100, ui.canvas.height() / 100), dpi=100)
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()
    sizes = 20 * np.random.default_rng(0).exponential(size=len(points))

    def redraw():
        axes.clear()
        DecisionBoundaryDisplay.from_estimator(model, points, grid_resolution=200, ax=axes, alpha=0.4)
        axes.scatter(*points.T, c=labels, s=sizes)
        canvas.draw()

    return seconds(lambda: model.fit(points, labels), repeats), seconds(redraw, repeats)


def edit(ui, repeats=25):
    start = ui.at_row(int(ui.dataset.points[:, 0].argsort()[len(ui.dataset) // 2]))
    places = cycle(start + QPoint(10 + 3 * n, -2 * n) for n in range(20))
    QTest.mousePress(ui.canvas, LEFT, PLAIN, start)
    taken = seconds(lambda: ui.hover(next(places)), repeats)
    QTest.mouseRelease(ui.canvas, LEFT, PLAIN, start)
    assert ui.workspace.history.past, "the drag missed its point"
    return taken


def step(ui, repeats=25):
    return seconds(lambda: ui.keys("Left"), repeats)


def scrub(ui):
    timeline = ui.content.timeline
    chart, box = timeline.chart_at(QPointF(100, 40))
    rect = chart.plot(box, ui.scene.theme).rect
    places = iter(
        QPoint(int(rect.left() + rect.width() * (n * 0.618 % 1)), int(rect.center().y()))
        for n in range(1, 99)
    )
    QTest.mousePress(timeline, LEFT, PLAIN, next(places))
    taken = seconds(lambda: ui.hover(next(places), timeline), 25)
    QTest.mouseRelease(timeline, LEFT, PLAIN, next(places))
    return taken


def animation_frame(ui):
    ui.workspace.prefer(animate=True)
    ui.workspace.seek(Cursor(ui.scene.last_round - 1))
    ui.workspace.seek(Cursor(ui.scene.last_round), 1000)
    moments = iter(range(60_000, 250_000, 5_000))  # while both sizes and regions are on the move

    def frame():
        moment = next(moments)
        for easing in ui.content.findChildren(QAbstractAnimation):
            easing.setCurrentTime(moment)
        QApplication.processEvents()

    taken = seconds(frame, 25)
    ui.workspace.prefer(animate=False)
    return taken


def zoom(ui):
    notches = cycle((1, -1))
    return seconds(lambda: ui.wheel(ui.canvas.rect().center(), next(notches)), 15)


def zoom_timeline(ui):
    timeline, notches = ui.content.timeline, cycle((1, -1))
    return seconds(lambda: ui.wheel(timeline.rect().center(), next(notches), timeline), 16)


def hover(ui):
    places = cycle(ui.canvas.rect().center() + QPoint(7 * n, 3 * n) for n in range(20))
    return seconds(lambda: ui.hover(next(places)), 25)


def scores_view(count, features=20):
    """Seconds for a step, and for matplotlib to draw the same scatter."""
    points = np.random.default_rng(0).normal(size=(count, features))
    ui = opened(200)
    replace_data(ui.workspace, Document(Dataset.from_arrays(points, (points**2).sum(axis=1) > features)))
    ui.settle()
    figure = Figure(figsize=(ui.canvas.width() / 100, ui.canvas.height() / 100), dpi=100)
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()

    def redraw():
        axes.clear()
        axes.scatter(*ui.scene.places, c=ui.dataset.targets, s=20 * count * ui.scene.frame.weights)
        canvas.draw()

    timings = step(ui), seconds(redraw, 3)
    discard(ui)
    return timings


def report(what, ours, theirs, goal):
    print(
        f"| {what} | {1000 * ours:.1f} ms | {1000 * theirs:,.0f} ms | {theirs / ours:.1f}× | {goal}× |",
        flush=True,
    )


def main():
    print("| Window | adaviz | scikit-learn + matplotlib | Ratio | Goal |\n| --- | --- | --- | --- | --- |")
    for count in (200, 2_000, 20_000, 100_000):
        ui = opened(count)
        refit, redraw = peer(ui, 3 if count < 100_000 else 1)
        if count < 100_000:
            report(f"Edit, {count:,} points", edit(ui), refit + redraw, 20)
        for measure in (
            (step, scrub, zoom_timeline, animation_frame) if count < 100_000 else (step, zoom, hover)
        ):
            report(
                f"{measure.__name__.replace('_', ' ').capitalize()}, {count:,} points",
                measure(ui),
                redraw,
                10,
            )
        discard(ui)
        if count < 100_000:
            ui = opened(count, rounds=5_000)
            report(f"Jump among 5,000 rounds, {count:,} points", scrub(ui), redraw, 10)
            discard(ui)
    for count in (2_000, 100_000):
        report(f"Step in the Scores view, {count:,} × 20", *scores_view(count), 10)


if __name__ == "__main__":
    main()
