"""Redraws the manual's pictures: python docs/pictures.py. Needs Chromium and pdftoppm."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import chdir, contextmanager
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright
from PySide6.QtCore import QPoint, QRect

from adaviz.cli import main
from adaviz.core.frame import Cursor, Phase
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.core.view import Layers, View
from adaviz.features.lectures.presenting import present_scene
from adaviz.features.lessons.commands import start_shipped_lesson
from adaviz.features.model.comparisons import QUESTIONS, with_rival
from adaviz.files.project import read_project
from adaviz.locate import EXAMPLE_LECTURE
from adaviz.window.launch import application
from adaviz.window.window import Window
from adaviz.workspace.preferences import Preferences, store_in
from adaviz.workspace.transitions import edit_scene

IMAGES = Path(__file__).resolve().parent / "images"
SCREEN = {"name": "laptop", "width": 1366, "height": 768, "logicalDpi": 96}
SMALL = (1100, 640)


def run(command):
    assert main([*command.split(), "--language", "en"]) == 0


def project_of(document, t, phase=Phase.COMBINE):
    return Project(document, View.whole(document), Cursor(t, phase), Layers(strips="off"))


def settle(window):
    for _ in range(3):
        app.processEvents()
        while window.workspace.trainer.busy or window.evaluator.busy or window.validator.busy:
            time.sleep(0.01)
            app.processEvents()


@contextmanager
def photographed(name, project, size=SMALL, part=lambda window: window, **preferences):
    """A window to act on, whose picture is taken afterwards."""
    window = Window(project, Preferences(theme="light", language="en", animate=False, **preferences))
    window.resize(*size)
    window.show()
    settle(window)
    yield window
    settle(window)
    shown = part(window)
    window.grab(QRect(shown.mapTo(window, QPoint()), shown.size())).save(name)
    window.hide()


def draw_windows():
    moons, lecture = PRESETS["moons"].document(), read_project(EXAMPLE_LECTURE)
    with photographed("window.png", project_of(moons, 3, Phase.REWEIGHT), (1366, 768)):
        pass
    wine = project_of(PRESETS["wine"].document(), 6)
    with photographed("scores.png", replace(wine, view=wine.view.showing("scores"))):
        pass
    wine = project_of(PRESETS["wine"].document(), 50)
    wine = replace(wine, view=wine.view.showing("effects")._replace(shown_class=1))
    with photographed("effects.png", wine, (1280, 720), lambda window: window.content.effects) as window:
        window.workspace.select([70])
    with photographed("compare.png", project_of(with_rival(moons, QUESTIONS[1]), 50)):
        pass
    with photographed("lesson.png", project_of(moons, 0)) as window:
        start_shipped_lesson(window.session, 2)
    with photographed("scenes.png", lecture, (1366, 768), scenes=True) as window:
        edit_scene(window.workspace, 11)
    with photographed("present.png", lecture) as window:
        present_scene(window.workspace, 7, at_end=True)
    with photographed(
        "evaluate.png",
        project_of(moons, 0),
        (1366, 640),
        lambda window: window.content.details,
        details=True,
        page="evaluate",
        explanation_ems=44,
    ) as window:
        window.content.details.evaluate.questions["learning_rate"].click()


def draw_exports():
    run("export moons training.gif --round 16 --size 720x460")
    run("export toy strip.png --view strip --round 2 --size 1440x480")
    run("export moons margins.png --view margins --at 1,5,50 --size 600x375")
    run("exercise homework.pdf --count 1")
    subprocess.run(
        ["pdftoppm", "-png", "-singlefile", "-r", "96", "-H", "590", "homework.pdf", "homework"], check=True
    )


def draw_player():
    run("export moons player.html --view player")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 940, "height": 560})
        page.goto(Path("player.html").resolve().as_uri())
        for _ in range(12):
            page.get_by_role("button", name="Next round").click()
        page.locator(".adaviz-player").screenshot(path="player.png", animations="disabled")


with tempfile.TemporaryDirectory() as folder, chdir(folder):
    # Present fills the screen, so the screen needs a known size.
    Path("screens.json").write_text(json.dumps({"screens": [SCREEN]}))
    os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=screens.json"
    app = application()
    store_in(folder)
    draw_exports()
    draw_windows()
    draw_player()
    shutil.copy("training.gif", IMAGES)
    for picture in Path().glob("*.png"):  # a palette makes each about a third of the size
        with Image.open(picture) as image:
            paletted = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
            paletted.save(IMAGES / picture.name, optimize=True)
