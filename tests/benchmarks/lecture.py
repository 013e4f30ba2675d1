"""The example lecture and one ten times as long: giving it, saving it and exporting it; and a Run in a notebook."""

import gc
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.datasets import make_moons

import adaviz
from adaviz.features.export.lecture import LectureExport
from adaviz.files.project import read_project, write_project
from adaviz.locate import EXAMPLE_LECTURE
from adaviz.workspace.transitions import open_project
from tests.benchmarks.window import discard, opened, seconds


def click(ui):
    """Until the picture is painted. A table's folds follow in the background, after a rest."""
    QTest.keyClick(ui.window, Qt.Key.Key_PageDown)
    QApplication.processEvents()


def lecture(project, folder):
    ui = opened(200)
    open_project(ui.workspace, project)
    ui.keys("F5")
    ui.refocus()
    gc.freeze()  # as a launch does
    clicks = []
    while "last scene" not in ui.message or not ui.content.messages.isVisible():
        clicks.append(seconds(partial(click, ui), 1))
        ui.settle()
    request, path = (
        LectureExport("scenes", ui.display, scenes=project.scenes),
        folder / "talk.adaviz",
    )
    times = {
        "A click, median": median(clicks),
        "A click, slowest": max(clicks),
        "Save": seconds(partial(write_project, path, project), 3),
        "Open": seconds(partial(read_project, path), 3),
        "Export as PDF": seconds(lambda: request.write(folder / "talk.pdf"), 1),
        "Export as a player": seconds(lambda: request.write(folder / "talk.html"), 1),
    }
    discard(ui)
    return times


def main():
    example = read_project(EXAMPLE_LECTURE)
    with tempfile.TemporaryDirectory() as folder:
        usual, long = (lecture(replace(example, scenes=example.scenes * n), Path(folder)) for n in (1, 10))
    print(
        f"| Lecture | {len(example.scenes)} scenes | {10 * len(example.scenes)} scenes |\n| --- | --- | --- |"
    )
    for what in usual:
        print(f"| {what} | {1000 * usual[what]:,.0f} ms | {1000 * long[what]:,.0f} ms |")
    print("\n| A Run as a cell's value | Time | Size |\n| --- | --- | --- |")
    for note, points, rounds in (
        (", starting Qt too", 200, 50),
        ("", 200, 50),
        ("", 2_000, 50),
        ("", 200, 500),
    ):
        run = adaviz.boost(*make_moons(points, noise=0.3, random_state=len(note)), rounds=rounds)
        taken = seconds(run._repr_html_, 1)
        print(
            f"| {points:,} points, {rounds} rounds{note} | {taken:.2f} s | {len(run._repr_html_()) // 1000} kB |"
        )


if __name__ == "__main__":
    main()
