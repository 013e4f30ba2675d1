"""Redraws the manual's pictures: python docs/pictures.py. The player's needs Chromium."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright
from PySide6.QtCore import QSettings

from adaviz.cli import main
from adaviz.core.frame import Cursor, Phase
from adaviz.core.presets import PRESETS, opening
from adaviz.core.view import Layers, Project
from adaviz.files.project import read_project
from adaviz.gui.launch import application
from adaviz.gui.window import Window
from adaviz.gui.workspace.preferences import Preferences
from adaviz.gui.workspace.scenes import show_scene
from adaviz.locate import EXAMPLE_LECTURE

IMAGES = Path(__file__).parent / "images"


def export(source, path, flags):
    assert main(["export", source, str(path), "--replace", "--language", "en", *flags.split()]) == 0


def photograph(name, project, act=lambda window: None, size=(1366, 768), **preferences):
    window = Window(project, Preferences(theme="light", language="en", animate=False, **preferences))
    window.resize(*size)
    window.show()
    act(window)
    for _ in range(3):
        app.processEvents()
    window.grab().save(str(IMAGES / name))


def photograph_player(page_file):
    export("moons", page_file, "--view player")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 940, "height": 560})
        page.goto(page_file.as_uri())
        for _ in range(12):
            page.get_by_role("button", name="Next round").click()
        page.locator(".adaviz-player").screenshot(path=IMAGES / "player.png", animations="disabled")


os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
app = application()
with tempfile.TemporaryDirectory() as folder:
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    export("moons", IMAGES / "training.gif", "--round 16 --size 720x460")
    moons = replace(Project.of(opening(PRESETS["moons"])), layers=Layers(strips="off"))
    photograph("window.png", replace(moons, cursor=Cursor(3, Phase.REWEIGHT)))
    photograph("scenes.png", read_project(EXAMPLE_LECTURE), lambda w: show_scene(w.workspace, 5), scenes=True)
    photograph_player(Path(folder, "player.html"))
