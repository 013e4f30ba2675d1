"""The window against scikit-learn and matplotlib, from an input event to the finished picture.

Animation is off, so that the repaint after each event is the final result; a frame of it is timed apart.
With the argument `edits`, only the edits are timed.
"""

import sys
import tempfile
from dataclasses import replace
from itertools import cycle, product
from statistics import median
from time import perf_counter

import numpy as np
from matplotlib.figure import Figure
from PySide6.QtCore import QAbstractAnimation, QEvent, QEventLoop, QPoint, QPointF
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn import ensemble
from sklearn.inspection import DecisionBoundaryDisplay

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Recipe
from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.core.settings import Settings
from adaviz.core.view import Layers
from adaviz.drawing.chart_layout import plot_of
from adaviz.window.launch import application
from adaviz.window.window import Window
from adaviz.workspace.editing import replace_data
from adaviz.workspace.preferences import Preferences, store_in
from tests.benchmarks.display import use_dense_display
from tests.driver import LEFT, PLAIN, Driver

SIZE = (1440, 900)
ALGORITHMS = {
    "AdaBoost": {},
    "Real AdaBoost": {"algorithm": "real"},
    "Gentle AdaBoost": {"algorithm": "gentle"},
    "LogitBoost": {"algorithm": "logit"},
    "Gradient boosting for classes": {"algorithm": "gradient-logistic"},
    "Bagging": {"algorithm": "bagging"},
    "Forest": {"algorithm": "forest"},
    "Gradient boosting": {"algorithm": "gradient", "preset": "wave"},
    "AdaBoost.R2": {"algorithm": "r2", "preset": "wave", "resample": True, "learning_rate": 0.1},
}
LEARNERS = {"stumps": {"learner": "stump"}, "depth 3": {"learner": "tree", "depth": 3}}
SLOWEST = {
    "Random forest": {"algorithm": "forest"},
    "Linear SVM": {"learner": "linear-svm", "resample": True},
}


def seconds(action, repeats):
    times = []
    for _ in range(repeats):
        start = perf_counter()
        action()
        QCursor.pos()  # which the display answers once it has the pixels
        times.append(perf_counter() - start)
    return median(times)


def opened(count, rounds=100, preset="moons", **settings):
    if not QApplication.instance():
        use_dense_display()
    application()
    store_in(tempfile.mkdtemp())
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


def figure_like(ours):
    """On the same display, with as many pixels."""
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg  # once PySide6 is there for it to find

    canvas = FigureCanvasQTAgg(Figure())
    canvas.resize(ours.size())
    canvas.show()
    QTest.qWaitForWindowExposed(canvas)
    return canvas, canvas.figure.add_subplot()


def peer(ui, repeats=3):
    """Seconds to refit and to redraw."""
    points, labels = ui.dataset.points, ui.dataset.targets
    model = ensemble.AdaBoostClassifier(n_estimators=100)
    canvas, axes = figure_like(ui.canvas)
    sizes = 20 * np.random.default_rng(0).exponential(size=len(points))

    def redraw():
        axes.clear()
        DecisionBoundaryDisplay.from_estimator(model, points, grid_resolution=200, ax=axes, alpha=0.4)
        axes.scatter(*points.T, c=labels, s=sizes)
        canvas.draw()

    timings = seconds(lambda: model.fit(points, labels), repeats), seconds(redraw, repeats)
    canvas.close()
    ui.refocus()
    return timings


def drag(ui, repeats, until_final):
    """Seconds from a move of the mouse until the point is there, or until the round on show is final too."""
    start = ui.at_row(int(ui.dataset.points[:, 0].argsort()[len(ui.dataset) // 2]))
    places = cycle(start + QPoint(10 + 3 * n, -2 * n) for n in range(20))

    def is_final():
        newest = ui.workspace.document.dataset if ui.canvas.moved is None else ui.canvas.moved
        return ui.display.dataset is newest and ui.display.cursor >= wanted

    def move():
        if not until_final:  # at worst, a slice of training has just begun
            QApplication.processEvents()
        QTest.mouseMove(ui.canvas, next(places))
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        while until_final and not is_final() and ui.workspace.trainer.busy:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)

    wanted = ui.display.cursor
    QTest.mousePress(ui.canvas, LEFT, PLAIN, start)
    taken = seconds(move, repeats)
    QTest.mouseRelease(ui.canvas, LEFT, PLAIN, start)
    assert ui.workspace.history.past, "the drag missed its point"
    ui.settle()
    return taken


def edit(ui, repeats=25):
    return drag(ui, repeats, until_final=True)


def follow(ui):
    return drag(ui, 40, until_final=False)


def step(ui, repeats=25):
    return seconds(lambda: ui.keys("Left"), repeats)


def scrub(ui):
    timeline = ui.content.timeline
    chart, box = timeline.chart_at(QPointF(100, 40))
    rect = plot_of(chart, box, ui.display.theme).rect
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
    ui.workspace.seek(Cursor(ui.display.last_round - 1))
    ui.workspace.seek(Cursor(ui.display.last_round), 1000)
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
    ui.workspace.update(view=ui.workspace.state.view.showing("scores"))
    ui.settle()
    ours = step(ui)
    canvas, axes = figure_like(ui.canvas)

    def redraw():
        axes.clear()
        axes.scatter(*ui.display.places, c=ui.dataset.targets, s=20 * count * ui.display.frame.weights)
        canvas.draw()

    timings = ours, seconds(redraw, 3)
    canvas.close()
    discard(ui)
    return timings


def report(what, ours, theirs, goal):
    print(
        f"| {what} | {1000 * ours:.1f} ms | {1000 * theirs:,.0f} ms | {theirs / ours:.1f}× | {goal}× |",
        flush=True,
    )


def heading(what, other):
    print(f"\n| {what} | adaviz | {other} | Ratio | Goal |\n| --- | --- | --- | --- | --- |")


def edits_against_the_peer():
    heading("Edit, 100 stumps", "scikit-learn + matplotlib")
    for count in (200, 2_000, 20_000):
        ui = opened(count)
        report(f"{count:,} points", edit(ui), sum(peer(ui)), 15)
        discard(ui)


def edit_against_stumps(what, stumps, goal, **settings):
    """The stumps' window is timed again beside each, since a machine's speed drifts."""
    stumps.window.show()
    stumps.refocus()
    usual = edit(stumps, 15)
    stumps.window.hide()
    ui = opened(len(stumps.dataset), **settings)
    ours = edit(ui, 15)
    print(
        f"| {what}, {len(ui.dataset):,} points, {len(ui.run.rounds)} rounds | {1000 * ours:.1f} ms "
        f"| {1000 * usual:.1f} ms | {ours / usual:.2f}× | within {goal}× |",
        flush=True,
    )
    discard(ui)


def edits_against_stumps():
    heading("Edit", "AdaBoost on stumps")
    for count, goal in ((200, 1.5), (2_000, 2)):
        stumps = opened(count)
        for algorithm, learner in product(ALGORITHMS, LEARNERS):
            if (algorithm, learner) != ("AdaBoost", "stumps"):
                settings = ALGORITHMS[algorithm] | LEARNERS[learner]
                edit_against_stumps(f"{algorithm}, {learner}", stumps, goal, **settings)
        if count == 200:
            edit_against_stumps("Forest, full trees", stumps, 3, algorithm="forest")
        discard(stumps)


def against_the_peer():
    heading("Window", "matplotlib")
    for count in (200, 2_000, 20_000):
        ui = opened(count)
        _refit, redraw = peer(ui)
        for measure in (step, scrub, zoom, zoom_timeline, animation_frame, hover):
            report(
                f"{measure.__name__.replace('_', ' ').capitalize()}, {count:,} points",
                measure(ui),
                redraw,
                15,
            )
        discard(ui)
    for count in (2_000, 100_000):
        report(f"Step in the Scores view, {count:,} × 20", *scores_view(count), 20)


def against_itself():
    print("\n| Window, 200 points | Time |\n| --- | --- |")
    times, models = {}, ALGORITHMS | {"AdaBoost, depth 3": LEARNERS["depth 3"]} | SLOWEST
    for name, settings in (models | {"AdaBoost, 5,000 rounds": {"rounds": 5_000}}).items():
        ui = opened(200, **settings)
        times[f"The point follows the hand: {name}"] = follow(ui)
        discard(ui)
    for rounds in (100, 10_000):
        ui = opened(200, rounds)
        ui.workspace.seek(Cursor(20))
        times[f"Edit at round 20 of {rounds:,}"] = edit(ui)
        discard(ui)
        ui = opened(200, rounds, **ALGORITHMS["AdaBoost.R2"] | {"learning_rate": 0.001})
        for measure in (step, zoom):
            times[f"AdaBoost.R2, {measure.__name__} at round {len(ui.run.rounds):,}"] = measure(ui)
        discard(ui)
    for what, taken in times.items():
        print(f"| {what} | {1000 * taken:.1f} ms |")


if __name__ == "__main__":
    edits_against_the_peer()
    edits_against_stumps()
    if sys.argv[1:] != ["edits"]:
        against_the_peer()
        against_itself()
