"""The window and the commands while the compiled search is not there yet."""

import subprocess
import sys
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtWidgets import QApplication
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import GaussianNB

from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.compiled import loader
from adaviz.core.presets import PRESETS
from adaviz.core.project import Scene
from adaviz.core.settings import Settings
from adaviz.core.training import Training, needs_compiled_search
from adaviz.features.evaluate.evaluator import Evaluator
from adaviz.features.export.commands import open_export
from adaviz.features.export.dialog import ExportDialog
from adaviz.features.lectures.presenting import start_presenting, turn_scene
from adaviz.workspace.editing import first_picture, load_preset

TREES = replace(PRESETS["moons"].document(), settings=Settings(depth=2, rounds=5))
FIRST_SCREEN = """
import sys, time
from adaviz.cli import main
from adaviz.core.presets import FIRST_PRESET, PRESETS
from adaviz.window.launch import application
from adaviz.window.window import Window
from adaviz.workspace.editing import first_picture
from adaviz.workspace.preferences import Preferences
from tests.driver import Driver

assert main(["train", "ten-points"]) == 0
app = application()
window = Window(first_picture(PRESETS[FIRST_PRESET].document()), Preferences(animate=False))
window.show()
ui = Driver(window)
ui.refocus()
ui.keys("Space", "End")
assert ui.workspace.at_end
while ui.content.messages.adviser.busy:
    time.sleep(0.001)
    app.processEvents()
window.grab()
assert "numba" not in sys.modules
"""


@pytest.fixture
def compiler(monkeypatch):
    """Nothing is in the cache, and compiling lasts until the test sets this event."""
    finished = threading.Event()

    def fill_cache(_abandoned):
        assert threading.current_thread() is not threading.main_thread()
        finished.wait(30)

    monkeypatch.setattr(loader, "_search", None)
    monkeypatch.setattr(loader, "_from_cache", lambda: None)
    monkeypatch.setattr(loader, "_fill_cache", fill_cache)
    yield finished
    finished.set()
    loader.preload().join()


def lecture():
    scenes = [first_picture(document) for document in (PRESETS["toy"].document(), TREES)]
    return replace(scenes[0], scenes=tuple(Scene("A scene", project) for project in scenes))


def test_the_first_screen_and_the_ten_points_need_no_numba(pytestconfig):
    subprocess.run([sys.executable, "-c", FIRST_SCREEN], check=True, cwd=pytestconfig.rootpath)


def test_the_trainer_knows_which_models_need_the_search(monkeypatch):
    search, asked, tried = loader.tree_search(), [], set()
    monkeypatch.setattr(loader, "tree_search", lambda: asked.append(True) or search)
    learners = [{}, {"depth": 1}, {"depth": 2}, {"criterion": "gini"}, {"learner": "naive-bayes"}]
    learners += [{"learner": "linear-svm"}, {"learner": Ridge()}, {"learner": GaussianNB()}]
    for preset, algorithm, learner in product(("toy", "iris", "residuals"), ALGORITHMS, learners):
        try:
            document = replace(PRESETS[preset].document(), settings=Settings(algorithm=algorithm, **learner))
        except ValueError:
            continue
        if (training := Training(document)).stop is None:
            asked.clear()
            training.step()
            assert needs_compiled_search(document) == bool(asked), (preset, algorithm, learner)
            tried.add(bool(asked))
    assert tried == {True, False}


def test_trees_wait_with_a_notice_and_stumps_do_not_wait_for_them(show, compiler, qtbot):
    ui = show("toy")
    ui.workspace.edit(TREES)
    qtbot.waitUntil(lambda: "Compiling" in ui.message)
    assert (ui.run.document, ui.run.rounds, ui.display.training) == (TREES, (), True)
    ui.workspace.edit(PRESETS["moons"].document())
    ui.configure(rounds=1500)
    ui.settle()
    assert len(ui.run.rounds) == 1500
    load_preset(ui.workspace, "iris")
    assert not ui.run.rounds
    compiler.set()
    ui.settle()
    assert ui.run.rounds
    assert "Compiling" not in ui.message


def test_evaluate_says_what_it_is_waiting_for(show, compiler, qtbot):
    ui = show("toy")
    evaluator = ui.window.session.service(Evaluator)
    evaluator.ask("depth")
    qtbot.waitUntil(lambda: "Compiling" in ui.message)
    compiler.set()
    qtbot.waitUntil(lambda: "Compiling" not in ui.message)
    evaluator.cancel()


def test_a_lecture_preloads_it_and_tells_the_class_only_if_a_scene_waits(show, compiler, qtbot):
    ui = show(lecture())
    start_presenting(ui.workspace, 0)
    assert loader.compiling.wait(10)
    ui.settle()
    assert "Compiling" not in ui.message
    turn_scene(ui.workspace, forward=True)
    QApplication.processEvents()
    assert "Compiling" in ui.message
    compiler.set()
    ui.settle()
    assert len(ui.run.rounds) == 5


def test_the_export_of_a_lecture_waits_in_its_dialog(show, compiler, qtbot):
    ui = show(lecture())
    open_export("lecture", ui.window.session)
    dialog = ui.window.findChild(ExportDialog)
    qtbot.waitUntil(lambda: "Compiling" in dialog.problem.text())
    assert not dialog.save.isEnabled()
    compiler.set()
    qtbot.waitUntil(dialog.save.isEnabled)
    assert not dialog.preview.picture.isNull()


def test_abandoning_ends_the_compiler_and_a_later_call_starts_again(monkeypatch):
    monkeypatch.setattr(loader, "_search", None)
    monkeypatch.setattr(loader, "_from_cache", lambda: None)
    monkeypatch.setattr(loader, "COMPILER_ARGUMENTS", ["-c", "import time; time.sleep(600)"])
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(loader.tree_search)
        assert loader.compiling.wait(10)
        loader.abandon()
        assert isinstance(waiting.exception(), CancelledError)
    monkeypatch.setattr(loader, "COMPILER_ARGUMENTS", ["-c", ""])
    assert loader.tree_search().grow_tree
