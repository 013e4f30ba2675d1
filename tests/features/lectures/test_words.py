"""A scene's caption, answer and notes: typing them, presenting them and handing them out."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from adaviz.cli import main
from adaviz.core.frame import Cursor
from adaviz.core.project import ChartChoice, Scene
from adaviz.drawing.prose import faults, prose_html
from adaviz.drawing.theme import LIGHT
from adaviz.features.lectures.words import paint_words, words_of
from adaviz.files.project import read_project, write_project
from adaviz.workspace.transitions import open_project

ODD = r"<b> & $5 and $10, $\frac{1}{$"


@pytest.fixture
def editing(show):
    driver = show("toy")
    driver.keys("Ctrl+L", "Return")
    driver.press(driver.content.scenes.words)
    return driver


def type_in(driver, text, part=None):
    if part:
        driver.press(driver.content.words.tabs[part])
    assert QApplication.focusWidget() is driver.content.words.field
    QTest.keyClicks(driver.content.words.field, text)
    driver.settle()


def lecture_of(driver, *changes):
    project = driver.workspace.project()
    return replace(project, scenes=tuple(replace(Scene("Title", project), **each) for each in changes))


def present(driver, *changes):
    open_project(driver.workspace, lecture_of(driver, *changes))
    driver.keys("F5")
    driver.refocus()
    driver.workspace.update(notice=None)
    driver.settle()


def test_typing_is_one_undo_step_and_is_saved_without_leaving_the_field(editing, tmp_path):
    workspace, field = editing.workspace, editing.content.words.field
    type_in(editing, "Why? " + ODD)
    assert editing.content.words_preview.isVisible()
    assert editing.content.words.problem.text() == r"The braces in $\frac{1}{$ do not match."
    type_in(editing, "Because", "answer")
    type_in(editing, "Wait", "notes")
    editing.keys("Ctrl+Z")
    assert (workspace.scenes[0].answer, workspace.scenes[0].notes, field.toPlainText()) == ("Because", "", "")
    editing.keys("Ctrl+Y")
    editing.click(QPoint(8, 8), widget=editing.content.scenes.words_only)
    assert not editing.content.canvas.isVisible()
    write_project(tmp_path / "l.adaviz", workspace.file_contents())
    (scene,) = read_project(tmp_path / "l.adaviz").scenes
    assert (scene.caption, scene.answer, scene.notes, scene.words_only) == (
        "Why? " + ODD,
        "Because",
        "Wait",
        True,
    )
    editing.keys(*["Ctrl+Z"] * 4)
    assert workspace.scenes[0].caption == "" and editing.content.canvas.isVisible()


def test_words_alone_are_unsaved_work_and_outlast_present(editing, tmp_path):
    unsaved = editing.window.documents.unsaved_work
    unsaved.stored(unsaved.file, tmp_path / "l.adaviz", editing.workspace.file_contents())
    assert not unsaved.lost_by_closing()
    type_in(editing, "e q r ?", "notes")
    editing.keys("F5")
    assert editing.workspace.mode.full_screen and editing.workspace.scenes[0].notes == "e q r ?"
    assert unsaved.lost_by_closing()


def test_the_editor_says_when_the_words_get_too_small(editing):
    editor, sizes = editing.content.words, []
    for count in (10, 200, 2000):
        editor.field.setPlainText("word " * count)
        sizes.append(words_of(editing.workspace.scenes[0]).pixels)
        assert ("too small" in editor.problem.text()) == (count > 200)
    assert sizes[0] > sizes[1] >= 18 > sizes[2]


def test_nothing_on_screen_depends_on_the_answer_or_the_notes_until_the_click(show):
    driver = show("toy")
    driver.workspace.prefer(details=True, page="errors")
    question = {"caption": "Which?", "walk": "rounds", "end": Cursor(1)}
    present(driver, question | {"answer": "One", "notes": "Secret"}, question | {"answer": "Other"})
    content = driver.content
    below_heading = content.rect().adjusted(0, content.words.y(), 0, 0)
    asked = content.grab(below_heading).toImage()
    assert driver.workspace.scenes[0].project.chart == ChartChoice("errors")
    assert not content.banner.isVisible() and not content.page.isVisible()
    assert "One" not in content.words.accessibleDescription()
    driver.keys("PgDown")
    assert content.grab(below_heading).toImage() != asked and content.page.isVisible()
    assert driver.display.cursor == Cursor() and "One" in content.words.accessibleDescription()
    driver.keys("PgUp")
    assert content.grab(below_heading).toImage() == asked
    driver.keys("PgDown", "PgDown", "PgDown")
    assert driver.workspace.mode.presented_scene == 1 and content.grab(below_heading).toImage() == asked


def test_a_caption_covers_nothing_and_words_take_the_whole_slide(show):
    driver = show("toy")
    present(driver, {"caption": "long " * 2000}, {"caption": "- a", "words_only": True, "walk": "rounds"}, {})
    content = driver.content
    words, canvas = (
        QRect(each.mapTo(content, QPoint()), each.size()) for each in (content.words, content.canvas)
    )
    assert not words.intersects(canvas) and words.height() < 0.3 * content.height()
    driver.keys("PgDown")
    assert not content.canvas.isVisible() and content.words.height() > 0.85 * content.height()
    driver.keys("PgDown")
    assert content.canvas.isVisible() and not content.words.isVisible()
    driver.keys("S")
    assert "second screen" in driver.message and not content.notes.isVisible()


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        (r"\alpah", r"unknown command \alpah"),
        ("x^", "incomplete"),
        (r"\text{错}", "“错”"),
        (r"\,", "incomplete"),
    ],
)
def test_a_broken_formula_is_named_and_shown_as_typed(formula, said):
    (fault,) = faults(f"a ${formula}$")
    assert said in fault and prose_html(f"a ${formula}$") == f"<p>a ${formula}$</p>"


@pytest.mark.parametrize(
    "formula",
    [
        r"\epsilon_t < \tfrac12",
        r"\begin{aligned}a&=b\\c&>d\end{aligned}",
        r"\left\{x\right.",
        r"a\setminus b",
    ],
)
def test_usual_latex_is_set(formula):
    assert not list(faults(f"$${formula}$$")) and "<svg" in prose_html(f"${formula}$")


PIECES = [
    *"$$${}^_&<\"' \n*x错😀\0\ud800",
    "$$",
    "- ",
    "**",
    r"\frac",
    r"\sqrt",
    r"\color{",
    r"\text{",
    r"\hspace{9e9em}",
]


def test_any_text_paints_and_gives_only_our_own_tags(show):
    project = show("toy").workspace.project()

    @settings(max_examples=60)
    @given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.booleans())
    def check(text, words_only):
        image = QImage(320, 180, QImage.Format.Format_RGB32)
        scene = Scene("T", project, caption=text, answer=f"${text}$", words_only=words_only)
        with QPainter(image) as painter:
            paint_words(painter, QRectF(image.rect()), LIGHT, scene, revealed=True)
        page = ElementTree.fromstring(f"<p>{prose_html(text + scene.answer)}</p>".encode())
        assert {each.tag for each in page.iter()} <= {"p", "ul", "li", "b", "svg", "path", "rect"}

    check()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_the_pdf_has_the_words_as_text_and_notes_only_when_asked(show, tmp_path):
    source = tmp_path / "l.adaviz"
    question = {"caption": f"Which? {ODD}", "answer": "Seventeen", "notes": "Secret"}
    write_project(source, lecture_of(show("toy"), question, {"caption": "- Goodbye", "words_only": True}))

    def pages(name, *options):
        assert not main(["export", str(source), str(tmp_path / name), *options])
        text = subprocess.check_output(["pdftotext", tmp_path / name, "-"], encoding="utf-8")
        return text.split("\f")[:-1]

    asked, answered, last = slides = pages("slides.pdf")
    assert f"Which? {ODD}" in asked and "Seventeen" not in asked
    assert "Which?" in answered and "Seventeen" in answered and "Goodbye" in last
    assert "Secret" not in "".join(slides + pages("clicks.pdf", "--view", "clicks"))
    assert ["Secret" in page for page in pages("notes.pdf", "--view", "notes")] == [True, False]
    assert not main(["export", str(source), str(tmp_path / "l.html"), "--view", "notes"])
    assert "Secret" not in (tmp_path / "l.html").read_text("utf-8")


TWO_SCREENS = """
import sys
from adaviz.window.launch import application
from adaviz.window.window import Window
from adaviz.workspace.preferences import Preferences, store_in
from adaviz.files.project import read_project
from pathlib import Path

app = application()
store_in(Path(sys.argv[1]).parent)
window = Window(read_project(Path(sys.argv[1])), Preferences())
for screen in app.screens():
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.show()
    for key in ("present", "notes", "leave"):
        window.session.actions[key].trigger()
        for _ in range(3):
            app.processEvents()
        notes = [each for each in app.topLevelWidgets() if each.isVisible() and each is not window]
        print(app.screenAt(notes[0].geometry().center()).name() if notes else "-")
"""


@pytest.mark.parametrize(("left", "shown"), [(1280, "- projector - laptop - -"), (0, "- - - - - -")])
def test_notes_come_unasked_only_to_the_main_screen_and_never_to_a_mirror(show, tmp_path, left, shown):
    size = {"y": 0, "width": 1280, "height": 720}
    screens = [size | {"name": "laptop", "x": 0}, size | {"name": "projector", "x": left}]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    write_project(tmp_path / "l.adaviz", lecture_of(show("toy"), {"notes": "Secret"}))
    paths = os.pathsep.join(sys.path)
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen:configfile=screens.json", "PYTHONPATH": paths}
    command = [sys.executable, "-c", TWO_SCREENS, tmp_path / "l.adaviz"]
    said = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert said.split() == shown.split()
