"""What reaches a lecture's file and the recovery copies, checked as the monkey checks it."""

import pytest
from PySide6.QtWidgets import QApplication

from adaviz.features.importing.opening import Opener
from tests.invariants import WorkLedger, drawing
from tests.monkey import Monkey

SHARED = "a,b,label\n0,0,no\n1,0,yes\n0,1,yes\n2,2,no\n"
PRIVATE = "patient id,a,b,label\nAnn,0,0,no\nBo,1,0,yes\nCy,0,1,yes\nDi,2,2,no\n"


def open_text(ui, text):
    opener = ui.window.session.service(Opener)
    opener.open(text)
    while ui.window.documents.busy:
        QApplication.processEvents()
    ui.settle()


@pytest.mark.parametrize(("text", "in_file"), [(SHARED, True), (PRIVATE, False)], ids=["same", "fuller"])
def test_a_scene_lets_only_its_own_table_into_the_file(show, tmp_path, text, in_file):
    ui = show("toy")
    ledger = WorkLedger(ui.window, tmp_path)
    open_text(ui, SHARED)
    ui.command("add-scene")
    ledger.check_tables(pressed="")
    open_text(ui, text)
    assert ui.dataset.points.tolist() == ui.workspace.scenes[0].project.document.dataset.points.tolist()
    ledger.check_tables(pressed="")
    assert (ui.workspace.file_contents().document is ui.workspace.document) == in_file


@pytest.mark.parametrize(("key", "scene"), [("next-scene", 1), ("scene-back", 0)])
def test_points_drawn_in_class_just_before_the_next_scene_are_kept(show, tmp_path, key, scene):
    ui = show("toy")
    for command in ("add-scene", "add-scene", "present", "previous-scene", "editing"):
        ui.command(command)
    monkey = Monkey(0, tmp_path)
    monkey.ui, monkey.ledger = ui, WorkLedger(ui.window, tmp_path)
    ui.click(ui.canvas.rect().center())
    assert len(drawing(ui.workspace.document)) == 1
    monkey.ledger.check_drawings()
    monkey.random.choices = lambda keys, k: [key]  # left to the seed, it changes with the monkey's list
    monkey.give_lecture()
    assert ui.workspace.mode.presented_scene == scene and not drawing(ui.workspace.document)
    monkey.ledger.check_drawings()
    assert max(map(len, monkey.ledger.drawn.values())) > 1
