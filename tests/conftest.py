import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from adaviz.core.compiled import loader
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.language import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # there the offscreen platform has no fonts but those of this folder
    FONTS = Path(os.environ["SYSTEMROOT"], "Fonts")
    os.environ["QT_QPA_FONTDIR"] = str(FONTS)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    if hasattr(config, "workerinput"):
        os.environ.pop("PYTHONIOENCODING", None)  # the tests' own processes get the system's
        return
    loader.tree_search()  # otherwise the first test to grow a tree would wait, and print a notice
    if config.getoption("numprocesses"):
        # A worker is sent this folder's name in UTF-8, which on Windows it would read in the code page.
        os.environ["PYTHONIOENCODING"] = "utf-8"


@pytest.fixture(scope="session", autouse=sys.platform == "win32")
def windows_fonts(qapp):
    """The offscreen platform would take any font for the usual one, and passes over collections like YaHei."""
    from PySide6.QtGui import QFont, QFontDatabase

    for collection in FONTS.glob("msyh*.ttc"):
        QFontDatabase.addApplicationFont(str(collection))
    qapp.setFont(QFont(["Segoe UI", "DejaVu Sans"]))


@pytest.fixture
def public_data():
    """The folder of public data sets, which may not be redistributed with the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not beside this checkout")
    return folder


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Tests speak English, and never touch the user's own preferences or recovered work."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    set_language("en")


@pytest.fixture
def show(qtbot):
    """Opens the window on a preset's name, a Document or a Project, and returns its Driver."""
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    from adaviz.window.window import Window
    from adaviz.workspace.editing import first_picture
    from adaviz.workspace.preferences import Preferences
    from tests.driver import Driver

    QApplication.setStyle("Fusion")
    windows = []

    def open_window(what="moons", size=(1280, 720), **preferences):
        what = PRESETS[what].document() if isinstance(what, str) else what
        project = what if isinstance(what, Project) else first_picture(what)
        usual = {"animate": False, "language": "en", "theme": "light"}
        windows.append(Window(project, Preferences(**usual | preferences)))
        windows[-1].resize(*size)
        windows[-1].show()
        driver = Driver(windows[-1])
        driver.refocus()
        return driver

    yield open_window
    for window in windows:
        window.deleteLater()  # not closed, which could ask about unsaved work
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
