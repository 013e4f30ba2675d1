import pytest
import shiboken6
from PIL import Image
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from adaviz.cli import main
from adaviz.features.export.dialog import ExportDialog
from tests.features.evaluate.test_page import wait_until


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def opened(driver, kind):
    driver.command(f"export-{kind}")
    driver.settle()
    return driver.window.findChild(ExportDialog)


def previewed(dialog):
    """The text or the picture, or None."""
    if dialog.preview.text.isVisible():
        return dialog.preview.text.toPlainText()
    return None if dialog.preview.picture.isNull() else dialog.preview.picture.toImage()


def answer_question(driver, dialog, answer):
    box = next(box for box in dialog.findChildren(QMessageBox) if box.isVisible())
    driver.press(next(button for button in box.buttons() if answer in button.text()))


def save(driver, dialog, path):
    QTest.mouseClick(dialog.save, Qt.MouseButton.LeftButton)
    chooser = dialog.findChild(QFileDialog)
    QTest.qWaitForWindowActive(chooser)
    chooser.focusWidget().setText(str(path))
    QTest.keyClick(chooser.focusWidget(), Qt.Key.Key_Return)


def test_a_picture_is_light_even_from_a_dark_window(show, folder, qtbot):
    driver = show("toy", theme="dark")
    driver.keys("Right", "Right")
    dialog = opened(driver, "picture")
    assert dialog.round.value() == 2
    driver.type(dialog.size_field.lineEdit(), "wide")
    assert "such as 1600x1000" in dialog.problem.text() and not dialog.save.isEnabled()
    dialog.size_field.setEditText("900x300")
    driver.settle()
    assert dialog.preview.picture.width() / dialog.preview.picture.height() == pytest.approx(3, abs=0.02)
    save(driver, dialog, folder / "slide")
    qtbot.waitUntil(lambda: "slide.png" in driver.message)
    with Image.open(folder / "slide.png") as picture:
        assert (picture.size, picture.convert("RGB").getpixel((0, 0))) == ((900, 300), (255, 255, 255))


@pytest.mark.parametrize(
    ("kind", "name", "mark"), [("player", "page.html", "data-adaviz"), ("program", "model.py", "def predict")]
)
def test_a_player_and_a_model_come_from_the_window_too(show, folder, qtbot, kind, name, mark):
    driver = show("toy")
    driver.command("compare")
    dialog = opened(driver, kind)
    assert previewed(dialog) and not dialog.subject.isVisible()
    save(driver, dialog, folder / name)
    qtbot.waitUntil(lambda: name in driver.message)
    assert mark in (folder / name).read_text("utf-8")


@pytest.mark.parametrize("preset", ["toy", "iris", "residuals"])
def test_every_subject_has_its_own_preview(show, preset):
    driver = show(preset)
    driver.keys("End")
    driver.workspace.select([1])
    driver.workspace.update(view=driver.display.view._replace(scores=False))  # Canvas is whichever is on show
    previews = []
    for kind in ("picture", "handout", "table"):
        dialog = opened(driver, kind)
        for index in range(dialog.subject.count()):
            wait_until(dialog.save.isEnabled)  # some cross-validate first
            assert not dialog.problem.text()
            picture = previewed(dialog)
            assert picture not in previews and picture
            previews.append(picture)
            if index + 1 < dialog.subject.count():
                QTest.keyClick(dialog.subject, Qt.Key.Key_Down)
                driver.settle()
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_copy(show):
    driver = show("toy")
    driver.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().image().size().toTuple() == (1200, 1200)
    QApplication.clipboard().clear()


@pytest.mark.parametrize("how", ["cancel", "close the window"])
def test_an_interrupted_export_keeps_the_old_file(show, folder, qtbot, how):
    (folder / "a.gif").write_text("old")
    driver = show("moons")
    dialog = opened(driver, "animation")
    files_meanwhile = []

    def interrupt():
        """From a timer, which fires only if the window handles events while it exports."""
        if dialog.progress.value() <= 0:
            QTimer.singleShot(0, interrupt)
            return
        files_meanwhile.extend(folder.iterdir())
        if how == "cancel":
            QTest.mouseClick(dialog.cancel, Qt.MouseButton.LeftButton)
        else:
            shiboken6.delete(dialog)  # as its parent's deletion does

    dialog.export_to(folder / "a.gif")
    QTimer.singleShot(0, interrupt)
    answer_question(driver, dialog, "Replace")
    qtbot.waitUntil(lambda: bool(files_meanwhile))
    assert len(files_meanwhile) == 2
    if how == "cancel":
        assert "cancelled" in driver.message
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.parametrize(("kind", "name"), [("table", "a.csv"), ("program", "a.py")])
def test_a_preview_of_text_is_the_start_of_the_file(show, folder, qtbot, kind, name):
    driver = show("moons")
    driver.keys("End")
    dialog = opened(driver, kind)
    text = previewed(dialog)
    dialog.export_to(folder / name)
    qtbot.waitUntil(lambda: "Saved" in driver.message)
    assert len(text) > 2000
    assert (folder / name).read_text("utf-8-sig").startswith(text.removesuffix("…"))


def test_a_failed_write_can_be_tried_again(show, folder, qtbot):
    driver = show("toy")
    dialog = opened(driver, "handout")
    dialog.export_to(folder / "missing" / "a.html")
    qtbot.waitUntil(lambda: "Could not write" in dialog.problem.text())
    save(driver, dialog, folder / "a.html")
    qtbot.waitUntil((folder / "a.html").exists)


def test_an_earlier_export_is_replaced_after_one_question(show, folder, qtbot):
    driver, path = show("toy"), folder / "a.py"
    assert not main(["export", "iris", str(path)])
    earlier = path.read_bytes()
    dialog = opened(driver, "program")
    save(driver, dialog, path)
    driver.settle()
    assert path.read_bytes() == earlier
    answer_question(driver, dialog, "Yes")
    qtbot.waitUntil(lambda: "Saved" in driver.message)
    assert path.read_bytes() != earlier


def test_an_empty_canvas_says_so(show):
    driver = show("toy")
    driver.keys("Ctrl+N")
    dialog = opened(driver, "table")
    assert "no points" in dialog.problem.text() and not dialog.save.isEnabled()


def test_the_open_table_is_never_written_over(show, folder, qtbot):
    (table := folder / "mine.csv").write_text(text := "a,b,class\n1,2,x\n2,1,y\n3,3,x\n4,1,y\n")
    driver = show("toy")
    driver.window.documents.opener.open(table)
    qtbot.waitUntil(lambda: len(driver.dataset) == 4)
    dialog = opened(driver, "table")
    save(driver, dialog, table)  # refused at once, with no question first
    qtbot.waitUntil(lambda: "the data came from" in dialog.problem.text())
    assert table.read_text() == text


@pytest.mark.parametrize(
    ("kind", "named", "theirs"), [("handout", "a.tex", "a-pictures.pdf"), ("table", "data.csv", "data.csv")]
)
def test_another_file_is_replaced_only_at_the_users_word(show, folder, qtbot, kind, named, theirs):
    (folder / theirs).write_text("mine")
    driver = show("toy")
    dialog = opened(driver, kind)
    for answer in ("Cancel", "Replace"):
        assert [path.read_text() for path in folder.iterdir()] == ["mine"]
        dialog.export_to(folder / named)
        box = next(box for box in dialog.findChildren(QMessageBox) if box.isVisible())
        assert theirs in box.text()
        driver.press(next(button for button in box.buttons() if answer in button.text()))
    qtbot.waitUntil(lambda: "Saved" in driver.message)
    assert (folder / theirs).read_bytes() != b"mine"


def test_the_dialog_starts_on_the_open_chart_and_offers_what_applies(show):
    driver = show("toy")
    driver.keys("End")
    driver.workspace.prefer(details=True, page="margins")
    dialog = opened(driver, "picture")
    rows = dialog.figure
    assert dialog.subject.currentData() == "margins"
    assert rows.at.isVisible() and not rows.boxes["log_rounds"].isVisible()
    driver.type(rows.at, "1, 9")
    driver.settle()
    assert "from 1 to 3" in dialog.problem.text() and not dialog.save.isEnabled()
    rows.at.setText("1, 2")
    QTest.keyClick(rows.boxes["title"], Qt.Key.Key_Space)
    driver.settle()
    assert dialog.request().options[:3] == (False, True, (1, 2)) and not dialog.round.isEnabled()
    while dialog.subject.currentData() != "strip":
        QTest.keyClick(dialog.subject, Qt.Key.Key_Up)
    driver.settle()
    assert not rows.at.isVisible() and dialog.round.isEnabled() and dialog.save.isEnabled()
    assert (dialog.request().size, dialog.request().options.at) == ((1920, 640), ())
