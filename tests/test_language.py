"""The catalogue is whole, and nothing that the user reads goes past it."""

import ctypes
import re
import sys
from dataclasses import replace
from html import unescape
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QMenu, QTextBrowser, QWidget

from adaviz.cli import COMMANDS, main
from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.frame import Phase
from adaviz.core.presets import PRESETS
from adaviz.core.settings import Settings
from adaviz.features.lessons.commands import start_lesson, start_practice
from adaviz.features.lessons.loading import shipped_lessons
from adaviz.language import system_language
from resources.locale import update

FIELD = re.compile(r"\{[^{} ][^{}]*\}|%(?:\(\w+\))?[sr]\b")
# Names, keys, file formats and mathematics.
KEPT = """
    adaviz AdaBoost LogitBoost Gentle SAMME scikit learn ESL ROC Harrington Freund Schapire Friedman Fisher English
    Language numpy for Python pyqtgraph Ctrl Alt Shift Esc Tab Home End Page Down Del Space Return Left Right
    PNG SVG PDF GIF HTML LaTeX CSV exp PgDown PgUp Bagging XGBoost LightGBM
    Mac Option The Company Ltd GNU LGPL Aeberhard Forina UCI Machine Learning Repository
"""
_TEXTS = (
    "text",
    "title",
    "windowTitle",
    "toolTip",
    "placeholderText",
    "accessibleName",
    "accessibleDescription",
)


def english_in(*texts):
    plain = unescape(re.sub(r"<[^>]*>", " ", "\n".join(texts)))
    plain = re.sub("Some text shows as boxes.*", "", plain)  # in English where there is no Chinese font
    return set(re.findall(r"[A-Za-z]{3,}", plain)) - set(KEPT.split())


def spaced_in(*texts):
    """Where a space follows full-width punctuation. A dot that separates items may have one."""
    return [
        found for text in texts for found in re.findall(r".{0,9}[。，、；：！？）》] (?![ ·]).{0,9}", text)
    ]


@pytest.fixture(scope="module", params=update.CATALOGUES, ids=lambda path: path.parts[-3])
def catalogue(request):
    return request.param, update.updated(update.read(request.param))


def test_every_message_is_translated(catalogue):
    assert [text for text, done in update.translations(catalogue[1]) if not done] == []


def test_the_compiled_catalogue_is_fresh(catalogue):
    path, messages = catalogue
    assert path.with_suffix(".mo").read_bytes() == update.compiled(messages), "run resources/locale/update.py"


def test_no_translation_has_a_space_after_its_punctuation(catalogue):
    assert spaced_in(*(done for _text, done in update.translations(catalogue[1]))) == []


def test_translations_keep_their_fields_and_mnemonics(catalogue):
    def marks(text):
        return sorted(FIELD.findall(text)), re.findall(r"&\w", text.upper()), text.count("\n")

    # On its button a bracketed letter would promise Alt+E, which opens Edit.
    pairs = [(text.replace("&Export", "Export"), done) for text, done in update.translations(catalogue[1])]
    assert [(text, done) for text, done in pairs if done and marks(text) != marks(done)] == []


@pytest.mark.parametrize(
    ("platform", "variables", "expected"),
    [
        ("linux", {"LANG": "zh_CN.UTF-8"}, "zh"),
        ("linux", {"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ("linux", {"LANG": "en_US.UTF-8", "LANGUAGE": "zh_CN:en"}, "zh"),
        ("linux", {}, "en"),
        ("darwin", {"LANG": "zh_CN.UTF-8"}, "zh"),
        ("win32", {}, "zh"),
        ("win32", {"LANG": "en_GB.UTF-8"}, "en"),
    ],
)
def test_the_system_language(monkeypatch, platform, variables, expected):
    with monkeypatch.context() as patch:
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            patch.setenv(name, variables.get(name, ""))
        patch.setattr(sys, "platform", platform)
        chinese_windows = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0804))
        patch.setattr(ctypes, "windll", chinese_windows, raising=False)
        assert system_language() == expected


@pytest.fixture
def read(monkeypatch):
    """Gives the text of a window's widgets and menus, and all that it paints."""
    painted, draw = [], QPainter.drawText
    monkeypatch.setattr(QPainter, "drawStaticText", lambda *given: painted.append(given[-1].text()))
    monkeypatch.setattr(QPainter, "drawText", lambda *given: (painted.append(given[-1]), draw(*given))[1])

    def texts_of(ui):
        ui.settle()
        painted.clear()
        ui.window.grab()
        for menu in ui.window.findChildren(QMenu):
            menu.aboutToShow.emit()
        texts = [re.sub(r"\w+…$", "", text) for text in painted]  # where a word is cut depends on the font
        for widget in ui.window.findChildren(QWidget):
            texts += [part.property(name) or "" for part in (widget, *widget.actions()) for name in _TEXTS]
            if isinstance(widget, QComboBox):
                texts += map(widget.itemText, range(widget.count()))
            if isinstance(widget, QTextBrowser):
                texts.append(widget.toPlainText())
        return texts

    return texts_of


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_phase_and_chart(show, read, algorithm):
    document = PRESETS["wave" if ALGORITHMS[algorithm].regression else "moons"].document()
    panels = dict.fromkeys(("advanced", "sidebar", "tools", "pacing", "details"), True)
    ui = show(replace(document, settings=Settings(rounds=3, algorithm=algorithm)), language="zh", **panels)
    texts = read(ui)
    for _phase in Phase:
        ui.keys("Shift+Right")
        texts += read(ui)
    ui.workspace.select(ui.dataset.training_rows[:1])
    ui.hover(ui.at_row(0))
    for page in (
        *ui.content.details.pages,
        "code-pseudocode",
        "code-derivation",
        "evaluate",
    ):  # not the Python
        ui.workspace.prefer(page=page)
        texts += read(ui)
    assert english_in(*texts) == set() and spaced_in(*texts) == []
    assert {"迭代次数", "各轮结果", "测试集比例"} <= set(texts)
    assert {"文件(&F)", "组合", "第 1 轮，共 3 轮"} <= set(texts)


def test_dialogs_with_the_buttons_that_qt_adds(show, read):
    ui, texts = show("toy", language="zh"), []
    ui.keys("End")
    actions = ui.window.session.actions
    exports = [key for key in actions if key.startswith("export-") and actions[key].isEnabled()]
    for command in (*exports, "type", "keys", "about"):
        ui.command(command)
        texts += read(ui)
        next(dialog for dialog in ui.window.findChildren(QDialog) if dialog.isVisible()).reject()
    assert english_in(*texts) == set()
    assert "确定" in texts


def test_the_menu_changes_the_language_and_back(show, read):
    ui = show("toy")
    ui.keys("Right")
    before = read(ui)
    assert "Reweight" in english_in(*before)
    ui.command("language-zh")
    ui.refocus()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert english_in(*read(ui)) == set()
    ui.command("present")
    assert english_in(*read(ui)) == set()
    ui.command("language-en")
    assert "Combine" in read(ui)
    assert QApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


@pytest.mark.parametrize("lesson", [*shipped_lessons(), None], ids=lambda it: it.title if it else "practice")
def test_lessons_and_practice(show, read, lesson):
    ui, texts = show("toy", language="zh"), []
    session, card = ui.window.session, ui.content.card
    start_lesson(session, lesson) if lesson else start_practice(session, 1)
    for _step in range(len(lesson.steps) if lesson else 4):
        texts += read(ui)
        if card.show_me.isVisible():
            ui.press(card.show_me)
            texts += read(ui)
        ui.press(card.forward)
    assert english_in(*texts) == set() and spaced_in(*texts) == []
    assert "看答案" in texts


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_train_explains_in_chinese(capsys, algorithm):
    data = "residuals" if ALGORITHMS[algorithm].regression else "toy"
    assert (
        main(["train", data, "--algorithm", algorithm, "--rounds", "2", "--explain", "--language", "zh"]) == 0
    )
    output = "".join(capsys.readouterr())
    assert english_in(output) == set() and "第 1 轮" in output
    assert spaced_in(output) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_argparse_follows_the_locale(capsys, monkeypatch, command):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    for arguments in (["--help"], []):
        with pytest.raises(SystemExit):
            main([command, *arguments])
    output, errors = capsys.readouterr()
    assert "显示本帮助并退出" in output and "错误：缺少必需的参数" in errors
    assert not {"usage", "options", "positional"} & english_in(output)


def test_handouts(qapp, tmp_path):
    assert main(["export", "toy", str(tmp_path / "solution.html"), "--language", "zh"]) == 0
    assert main(["exercise", str(tmp_path / "sheet.html"), "--language", "zh"]) == 0
    for name in ("solution", "sheet", "sheet-key", "sheet-solutions"):
        page = (tmp_path / f"{name}.html").read_text("utf-8")
        assert english_in(re.sub(r"(?s)<style>.*?</style>", "", page)) == set() and "训练误差" in page
        assert spaced_in(unescape(page)) == []
