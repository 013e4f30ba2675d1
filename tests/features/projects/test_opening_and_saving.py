"""Opening, saving and closing, through the window."""

import sys
import threading
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMenu, QMessageBox

from adaviz.cli import main
from adaviz.core.edits import with_pin, with_recipe
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.features.importing import opening
from adaviz.features.importing.dialog import PreviewDialog
from adaviz.features.lessons.commands import start_shipped_lesson
from adaviz.files.project import read_project, write_project
from adaviz.language import _
from adaviz.window.window import Window
from adaviz.workspace.editing import load_preset, show_view
from adaviz.workspace.preferences import load_preferences
from tests.driver import LEFT, PLAIN

TABLE = "id,a&b,<b>,label\n1,1.5,2,u\n2,2.5,1,v\n3,1,4,?\n4,0.5,3,u\n5,3.5,0.5,v\n"
Button = QMessageBox.StandardButton


@pytest.fixture
def table(tmp_path):
    (tmp_path / "a&b.csv").write_text(TABLE)
    return tmp_path / "a&b.csv"


def finish(ui):
    ui.settle()
    while ui.window.documents.busy or any(each.job.busy for each in ui.window.findChildren(PreviewDialog)):
        QTest.qWait(5)
    ui.settle()


def dialog(ui, kind=QDialog):
    finish(ui)
    return next((each for each in ui.window.findChildren(kind) if each.isVisible()), None)


def name_file(ui, path):
    field = dialog(ui, QFileDialog).findChild(QLineEdit, "fileNameEdit")
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)
    finish(ui)
    if ui.window.isVisible():
        ui.refocus()


def answer(ui, button):
    ui.press(dialog(ui, QMessageBox).button(button))


def drop(ui, *paths):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    entry = QPointF(50, 50) if __version_info__ >= (6, 12) else QPoint(50, 50)
    QApplication.sendEvent(ui.canvas, QDragEnterEvent(entry, copy, data, LEFT, PLAIN))
    QApplication.sendEvent(ui.canvas, QDropEvent(QPointF(50, 50), copy, data, LEFT, PLAIN))
    finish(ui)


def paste(ui, text):
    QApplication.clipboard().setText(text)
    ui.keys("Ctrl+V")
    finish(ui)


def add_point(ui):
    ui.click(
        ui.canvas.rect().center() + QPoint(len(ui.dataset) % 20 * 9, 9),
        modifiers=Qt.KeyboardModifier.ShiftModifier,
    )


def recent(ui):
    menu = next(each for each in ui.window.findChildren(QMenu) if each.title() == "Open recent")
    menu.aboutToShow.emit()
    return {action.text(): action for action in menu.actions() if action.text()}


def test_open_says_what_it_chose_and_left_out(show, table):
    ui = show()
    ui.keys("Ctrl+O")
    name_file(ui, table)
    assert (ui.dataset.features, len(ui.dataset)) == (("a&b", "<b>"), 4)
    assert "Left out 1 row" in ui.message
    assert "The label is column “label”" in ui.message
    assert (ui.window.windowTitle(), ui.window.isWindowModified()) == ("a&b.csv[*] — adaviz", False)
    assert next(iter(recent(ui))) == "a&&b.csv"


def test_the_preview_changes_the_label_and_the_features(show, table):
    ui = show()
    drop(ui, table)
    ui.accept("Details")
    preview = dialog(ui, PreviewDialog)
    assert "only numbers the rows" in preview.notes.toPlainText()
    ui.choose(preview.choices["label"], "<b>")
    finish(ui)
    preview.features.setCurrentRow(2)
    QTest.keyClick(preview.features, Qt.Key.Key_Space)
    finish(ui)
    ui.press(preview.open_button)
    assert (ui.dataset.target_name, ui.dataset.features, ui.dataset.is_regression) == ("<b>", ("a&b",), True)


def test_an_ambiguous_table_asks(show):
    ui = show()
    paste(ui, "p\tq\tlabel\n" + "".join(f"{n % 7}.5\t{n % 2}\tkind {n % 40}\n" for n in range(120)))
    preview = dialog(ui, PreviewDialog)
    assert (preview.open_button.isEnabled(), ui.workspace.document.recipe.preset) == (False, "moons")
    assert "Choose under “Predict”" in preview.notes.toPlainText()
    ui.choose(preview.choices["label"], "q")
    finish(ui)
    ui.press(preview.open_button)
    assert (ui.dataset.target_name, ui.dataset.targets.tolist()) == ("q", [0, 1] * 60)


def test_a_sheet_that_is_no_table_leaves_the_others_to_choose(show, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["x", 1, 2, 3, 4])
    book.active.append(["y", 0, 1, 0, 1])
    sheet = book.create_sheet("data")
    for row in (["colour", "size", "mass", "label"], ["red", 1.5, 1, "u"], ["blue", 2.5, 3, "v"]):
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    ui = show()
    drop(ui, tmp_path / "book.xlsx")
    preview = dialog(ui, PreviewDialog)
    for name, opens in (("Sheet", False), ("data", True)):
        ui.choose(preview.choices["sheet"], name)
        finish(ui)
        assert preview.open_button.isEnabled() == opens
    ui.press(preview.open_button)
    assert ui.dataset.origin.inputs == ("colour", "size", "mass")


def test_a_refusal_leaves_the_work_untouched(show, table, tmp_path):
    ui = show("toy")
    add_point(ui)
    document = ui.workspace.document
    (tmp_path / "cut.adaviz").write_text('{"format": ')
    for attempt, reason in (
        (lambda: drop(ui, tmp_path / "cut.adaviz"), "cut short"),
        (lambda: drop(ui, table, table, table), "Those are 3 files"),
        (lambda: drop(ui, tmp_path), "is a folder"),
        (lambda: paste(ui, ""), "no table to paste"),
        (lambda: paste(ui, TABLE.replace("2.5", "inf")), "Line 3"),
    ):
        attempt()
        assert reason in ui.message
        assert ui.workspace.document is document


def test_a_long_read_shows_progress_and_can_be_cancelled(show, table, monkeypatch):
    release, usual = threading.Event(), opening.read_table
    monkeypatch.setattr(opening, "read_table", lambda *arguments: release.wait(20) and usual(*arguments))
    ui = show()
    ui.window.documents.opener.open(table)
    ui.settle()
    assert ui.message == "Reading “a&b.csv”… 0%"
    ui.accept("Cancel")
    release.set()
    ui.window.documents.opener.job.finish()
    ui.settle()
    assert (len(ui.dataset), ui.message) == (120, "Cancelled. Your work is as it was.")


def test_a_saved_project_reopens_to_the_identical_picture(show, tmp_path):
    ui = show("iris")
    show_view(ui.workspace, "plane")
    add_point(ui)
    ui.workspace.edit(with_pin(ui.workspace.document, True))
    ui.wheel(QPoint(120, 90), 2)
    ui.keys("Right", "Right", "Shift+Right", "Shift+Right")
    ui.workspace.select([3])
    assert ui.window.isWindowModified()
    ui.keys("Ctrl+S")
    name_file(ui, tmp_path / "lecture.1")
    assert not ui.window.isWindowModified()
    other = show("toy")
    drop(other, tmp_path / "lecture.1.adaviz")
    assert other.picture() == ui.picture()
    assert (other.window.windowTitle(), other.window.isWindowModified()) == (
        "lecture.1.adaviz[*] — adaviz",
        False,
    )


def test_save_never_writes_other_data_over_the_file(show, tmp_path):
    ui, path = show("toy"), tmp_path / "toy.adaviz"
    ui.keys("Ctrl+S")
    name_file(ui, path)
    load_preset(ui.workspace, "rings")
    ui.keys("Ctrl+S")
    dialog(ui, QFileDialog).reject()
    ui.refocus()
    ui.keys("Ctrl+Z")
    add_point(ui)
    ui.keys("Ctrl+S")
    assert dialog(ui) is None
    assert len(read_project(path).document.dataset) == 11
    ui.keys("Ctrl+Z")
    assert ui.window.isWindowModified()
    write_project(path, Project.of(PRESETS["xor4"].document()))
    ui.keys("Ctrl+S")
    assert "something else has been written" in ui.message
    assert len(read_project(path).document.dataset) == 4
    ui.accept("Replace it")
    finish(ui)
    assert len(read_project(path).document.dataset) == 10


def test_playing_with_a_preset_is_not_work(show):
    ui = show()
    ui.configure(rounds=5)
    ui.workspace.edit(with_recipe(ui.workspace.document, replace(ui.workspace.document.recipe, noise=0.3)))
    add_point(ui)
    ui.keys("Ctrl+Z", "Ctrl+N")
    assert ui.window.close()


def test_closing_asks_about_each_piece_of_unsaved_work(show, tmp_path):
    ui = show("toy")
    add_point(ui)
    ui.keys("Ctrl+N")
    add_point(ui)
    assert next(iter(recent(ui))) == "Ten points (not saved)"
    assert not ui.window.close()
    answer(ui, Button.Cancel)
    assert not ui.window.close()
    answer(ui, Button.Save)
    name_file(ui, tmp_path / "new")
    assert len(read_project(tmp_path / "new.adaviz").document.dataset) == 1
    assert "earlier work on “Ten points”" in dialog(ui, QMessageBox).text()
    answer(ui, Button.Discard)
    assert not ui.window.isVisible()


def test_during_a_lesson_it_is_the_users_own_work_that_counts(show, table, tmp_path):
    ui = show("toy")
    add_point(ui)
    start_shipped_lesson(ui.window.session, 1)
    assert ui.window.isWindowModified()
    ui.keys("Ctrl+S")
    name_file(ui, tmp_path / "own")
    assert len(read_project(tmp_path / "own.adaviz").document.dataset) == 11
    drop(ui, table)
    ui.keys("Ctrl+Z")
    assert (ui.workspace.mode.guide, len(ui.dataset)) == (None, 11)


def launched(*arguments):
    """Runs the whole program, and gives what its window said."""
    seen = []

    def look():
        window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, Window) and w.isVisible())
        seen.append(window.content.messages.text.text())
        window.close()

    QTimer.singleShot(0, look)
    main(list(arguments))
    return seen[0]


def test_the_language_flag_is_not_remembered(qapp):
    launched("--language", "zh")
    assert load_preferences().language == "system"


def test_with_no_console_the_window_reports_a_bad_file(qapp, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert launched("gone.csv") == f"There is no file {Path('gone.csv')}."
    assert "unrecognized arguments" in launched("a.csv", "b.csv")


def test_the_file_dialog_takes_the_labels_that_qt_leaves_in_english_from_our_catalogue(show):
    ui = show("toy", language="zh")
    ui.window.documents.opener.ask()
    dialog = ui.window.findChild(QFileDialog)
    labels = [dialog.labelText(part) for part in (dialog.DialogLabel.LookIn, dialog.DialogLabel.FileType)]
    dialog.reject()
    assert labels == [_("&Look in:"), _("Files of &type:")]
