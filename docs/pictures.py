"""Redraws the manual's pictures: python docs/pictures.py"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings

from adaviz.cli import main
from adaviz.core.frame import Cursor, Phase
from adaviz.core.presets import PRESETS, opening
from adaviz.core.view import Layers, Project
from adaviz.gui.launch import application
from adaviz.gui.window import Window
from adaviz.gui.workspace.preferences import Preferences

IMAGES = Path(__file__).parent / "images"

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
app = application()
main(
    [
        "export",
        "moons",
        str(IMAGES / "training.gif"),
        "--replace",
        "--round",
        "16",
        "--size",
        "720x460",
        "--language",
        "en",
    ]
)
with tempfile.TemporaryDirectory() as folder:
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    project = Project.of(opening(PRESETS["moons"]))
    project = replace(project, cursor=Cursor(3, Phase.REWEIGHT), layers=Layers(strips="off"))
    window = Window(project, Preferences(theme="light", language="en"))
    window.resize(1366, 768)
    window.show()
    app.processEvents()
    window.grab().save(str(IMAGES / "window.png"))
