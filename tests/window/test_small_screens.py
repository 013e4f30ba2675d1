"""Every state fits a 1366×768 laptop at 150%, in both languages and with a wider font."""

import sys
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QFont
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QMenuBar,
    QScrollArea,
    QStyle,
    QStyleOptionComboBox,
    QToolButton,
    QWidget,
)

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Cursor, Phase
from adaviz.drawing.text import text_width
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.code.source import CODE_PAGES
from adaviz.features.lessons.commands import start_lesson, start_practice
from adaviz.features.lessons.generation import LEVELS
from adaviz.features.lessons.loading import shipped_lessons
from adaviz.features.presets.gallery import Thumbnail
from adaviz.workspace.editing import load_preset
from adaviz.workspace.state import Offer

SMALL, MAXIMISED = (900, 500), (900, 440)  # the second leaves room for a title bar and a task bar
EVERYTHING = {"sidebar": True, "tools": True, "pacing": True}


def widen_font(percent):
    font = QApplication.font()
    font.setStretch(percent)
    QApplication.setFont(font)
    for name, module in list(sys.modules.items()):  # measures of text are kept
        for value in vars(module).values() if name.startswith(("adaviz.drawing", "adaviz.features")) else ():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


@pytest.fixture(
    params=[(SMALL, "en", 115), (MAXIMISED, "en", QFont.Stretch.AnyStretch), (MAXIMISED, "zh", 115)],
    ids=["wide", "maximised", "chinese"],
)
def laptop(request, show):
    size, language, stretch = request.param
    widen_font(int(stretch))

    def open_window(what="moons", **preferences):
        ui = show(what, size=size, language=language, **preferences)
        ui.size = size
        return ui

    yield open_window
    widen_font(int(QFont.Stretch.AnyStretch))


def name_of(widget):
    words = widget.text() if isinstance(widget, QLabel | QAbstractButton) else widget.accessibleName()
    return f"{type(widget).__name__} {words[:30]!r} {widget.geometry().getRect()} in {type(widget.parent()).__name__}"


def is_cut(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return bool(widget.text()) and widget.heightForWidth(widget.width()) > widget.height()
    if isinstance(widget, Thumbnail):
        return widget.sizeHint().height() > widget.height()
    if isinstance(widget, QLabel | QAbstractButton | QMenuBar):
        # A tool button asks for a space on either side of its words, and can do without.
        spare = widget.fontMetrics().horizontalAdvance("  ") + 3 if isinstance(widget, QToolButton) else 0
        return (
            widget.sizeHint().width() - spare > widget.width()
            or widget.fontMetrics().height() > widget.height()
        )
    if isinstance(widget, QComboBox) and widget.window().inherits("QMainWindow"):
        option = QStyleOptionComboBox()
        widget.initStyleOption(option)
        field = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, widget
        needed = widget.fontMetrics().horizontalAdvance(widget.currentText()[:10])  # the list has the rest
        return needed > widget.style().subControlRect(*field).width()
    return False


def faults(top, overlays=()):
    """Widgets that stick out of their parents, lie on one another, or are too small for their words."""
    shown = [
        w for w in top.findChildren(QWidget) if w.isVisible() and w.window() is top and w not in overlays
    ]
    found, families = [f"cut: {name_of(w)}" for w in shown if is_cut(w)], {}
    for widget in shown:
        parent, box = widget.parentWidget(), widget.geometry()
        if isinstance(parent.parent(), QScrollArea):
            box.moveTop(0)
            box.setHeight(1)
        elif isinstance(parent, QAbstractScrollArea) or box.isEmpty():
            continue
        if not parent.rect().contains(box):
            found.append(f"outside: {name_of(widget)}")
        families.setdefault(parent, []).append(widget)
    for one, other in (pair for family in families.values() for pair in combinations(family, 2)):
        if one.geometry().intersects(other.geometry()):
            found.append(f"overlap: {name_of(one)} and {name_of(other)}")
    return found


def check(ui, state=""):
    for _ in range(3):  # a layout passes a change up one level at a time
        ui.settle()
    content = ui.content
    overlays = [getattr(content, name, None) for name in ("pointers", "flying_tile", "spotlight")]
    assert ui.window.size().toTuple() == ui.size, state
    assert faults(ui.window, overlays) == [], state
    assert not ui.canvas.isVisible() or min(ui.canvas.size().toTuple()) >= 10 * ui.display.theme.em, state


def check_dialog(ui):
    ui.settle()
    dialog = next(each for each in ui.window.findChildren(QDialog) if each.isVisible())
    assert dialog.size().boundedTo(QSize(*ui.size)) == dialog.size(), dialog.windowTitle()
    assert faults(dialog) == [], dialog.windowTitle()
    dialog.reject()
    ui.refocus()


def paste_table(ui, qtbot):
    rows = "".join(f"{n * n % 11},{n % 5},{n % 7},{'abc'[n % 3]}\n" for n in range(30))
    QApplication.clipboard().setText(f"blood pressure,cholesterol level,age in years,diagnosis\n{rows}")
    ui.command("paste")
    qtbot.waitUntil(lambda: len(ui.dataset) == 30)


def test_the_audit_sees_what_is_cut(show):
    ui = show()
    ui.content.toolbar.more.setFixedWidth(20)
    ui.content.legend.move(-5, 0)
    assert {fault.split(":")[0] for fault in faults(ui.window)} == {"cut", "outside", "overlap"}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_first_screen_is_mostly_canvas_and_leaves_nothing_out(show, language):
    ui = show(size=SMALL, language=language)
    content = ui.content
    assert (
        ui.canvas.width() * (ui.canvas.height() + content.legend.height() + content.tiles.height())
        >= 0.45 * 900 * 500
    )
    parts = content.tiles, content.timeline, content.legend, content.invitation.button, content.open_details
    assert all(part.isVisible() for part in (*parts, *content.preset_bar.thumbnails.values()))


@pytest.mark.parametrize(
    ("preset", "settings"),
    [
        ("moons", {}),
        ("wine", {"learner": "tree", "depth": 2, "resample": True}),
        ("wave", {}),
        ("moons", {"algorithm": "forest"}),
        ("moons", {"algorithm": "gradient-logistic"}),
    ],
)
def test_every_phase_fits_its_card(laptop, preset, settings):
    ui = laptop(preset)
    ui.configure(rounds=3, **settings)
    card, theme = ui.content.phases, ui.display.theme
    for cursor in (Cursor(0), *(Cursor(t, phase) for t in (1, 2) for phase in ui.display.phases)):
        ui.workspace.seek(cursor)
        check(ui, cursor)
        parts = card.arranged().parts
        assert "lead" in [part.passage.role for part in parts]
        for passage, box, lines in parts:
            assert card.area.contains(box), passage
            assert all(
                text_width(theme, line, passage.size, passage.bold) <= box.width() + 1 for line in lines
            )


def test_a_folded_phase_is_a_click_away_and_the_tables_take_turns_with_the_card(show):
    ui = show(size=SMALL)
    content, whole = ui.content, ui.content.phases.height()
    for switch, phase in ((content.open_details, Phase.VOTE), (content.details.fold, Phase.MEASURE)):
        ui.press(switch)
        ui.click(content.phases.arranged().boxes[phase].center().toPoint(), widget=content.phases)
        assert ui.display.cursor == Cursor(1, phase)
        assert content.details.isVisible() == (content.phases.height() < whole / 4)
        assert content.details.isHidden() or content.details.height() > 0.6 * 500
    assert content.phases.height() == whole


def test_a_large_window_shrinks_at_once_and_unfolds_again(show):
    ui = show("wine", size=(1600, 900), details=True, **EVERYTHING)
    before, ui.size = ui.picture(ui.window), SMALL
    ui.window.resize(*SMALL)
    check(ui)
    ui.size = 1600, 900
    ui.window.resize(*ui.size)
    check(ui)
    assert ui.picture(ui.window) == before


def test_every_panel_and_page(laptop):
    ui = laptop()
    for key in ("sidebar", "tools", "pacing", "strips", "forward", "next-point", "deselect", "details"):
        ui.command(key)
        check(ui, key)
    for page in ("rounds", *CHARTS, *CODE_PAGES):
        ui.workspace.prefer(page=page)
        check(ui, page)
    for key in ("stump", "deselect", "explanation", "sidebar"):
        ui.command(key)
        check(ui, key)


def test_the_settings_of_every_kind_of_data(laptop):
    ui = laptop(advanced=True, **EVERYTHING)
    for preset in ("toy", "rare", "wave", "iris"):
        load_preset(ui.workspace, preset)
        check(ui, preset)


def test_evaluate(laptop, qtbot):
    ui = laptop(**EVERYTHING)
    ui.configure(rounds=3)
    ui.command("evaluate")
    check(ui)
    ui.press(ui.content.details.evaluate.questions["algorithm"])
    qtbot.waitUntil(lambda: not ui.window.evaluator.busy, timeout=60_000)
    assert ui.content.details.evaluate.rows
    check(ui)


def test_a_comparison_has_a_panel_on_one_side_only(laptop):
    ui = laptop(tools=True, pacing=True)
    content = ui.content
    for key, panel in (
        ("compare", content.sidebar),
        ("explanation", content.explanation),
        ("sidebar", content.sidebar),
        ("explanation", content.explanation),
        ("scenes", content.scenes),
    ):
        ui.command(key)
        check(ui, key)
        assert [
            each for each in (content.sidebar, content.explanation, content.scenes) if each.isVisible()
        ] == [panel]


def test_a_table_of_many_features(laptop, qtbot):
    ui = laptop()
    paste_table(ui, qtbot)
    check(ui, "scores")
    ui.press(ui.content.features.two)
    check(ui, "two")
    for key in ("sidebar", "tools", "pacing", "evaluate"):
        ui.command(key)
        check(ui, key)


def test_ten_classes(laptop):
    points = np.random.default_rng(0).random((40, 2))
    ui = laptop(Document(Dataset.from_arrays(points, np.arange(40) % 10)))
    check(ui)
    ui.command("evaluate")
    check(ui)


def test_the_list_of_scenes(laptop):
    ui = laptop(tools=True)
    ui.command("example-lecture")
    for index in range(len(ui.workspace.scenes)):
        ui.content.scenes.list.setCurrentRow(index)
        check(ui, index)


def walk(ui):
    activity = ui.workspace.mode.guide
    for index in range(activity.count):
        activity.go(index)
        check(ui, (activity.step_text().heading, index))
        watched = ui.content.panels.get(activity.staging.panel)
        assert watched is None or watched.isVisible()
        if activity.open:
            activity.settle(solved=False)
            check(ui, (activity.step_text().heading, index, "answered"))


def test_every_step_of_every_lesson_and_of_practice(laptop):
    ui = laptop()
    for lesson in shipped_lessons():
        start_lesson(ui.window.session, lesson)
        walk(ui)
    start_practice(ui.window.session, 7, LEVELS["hard"])
    walk(ui)


def test_a_long_message_with_offers(laptop):
    ui = laptop(**EVERYTHING)
    offers = [
        Offer(text, print) for text in ("Use the best stump instead", "Table details and options…", "Undo")
    ]
    ui.workspace.say("A sentence of several words. " * 12, *offers)
    check(ui)


def test_every_dialog(laptop, qtbot):
    ui = laptop()
    ui.command("add-scene")
    ui.keys("Return")
    exports = [key for key in ui.window.session.actions if key.startswith("export-")]
    for key in ("keys", "about", "type", *exports):
        ui.command(key)
        check_dialog(ui)
    paste_table(ui, qtbot)
    for key in ("table_options", "quit"):
        ui.command(key)
        check_dialog(ui)


def test_every_menu(laptop, monkeypatch):
    ui = laptop()
    on_screen(ui, monkeypatch, 911, 464)
    ui.command("theme-dark")  # which builds the menus again
    menus = [action.menu() for action in ui.content.findChild(QMenuBar).actions()]
    for menu in menus:
        menu.aboutToShow.emit()
        menus += [action.menu() for action in menu.actions() if action.menu()]
        assert menu.sizeHint().height() <= 464, menu.title()


def on_screen(ui, monkeypatch, *size):
    screen = SimpleNamespace(size=lambda: QSize(*size), availableSize=lambda: QSize(*size))
    monkeypatch.setattr(ui.window, "screen", lambda: screen)


def test_present(laptop, monkeypatch):
    ui = laptop()
    ui.size = SMALL
    on_screen(ui, monkeypatch, *SMALL)
    monkeypatch.setattr(ui.window, "setWindowState", lambda _state: ui.window.resize(*SMALL))
    ui.command("example-lecture")
    ui.command("present")
    for index in range(len(ui.workspace.scenes)):
        check(ui, index)
        if ui.window.session.actions["try-settings"].isEnabled():
            ui.command("try-settings")
            check(ui, (index, "trying"))
        ui.command("next-scene")
    start_practice(ui.window.session, 7, LEVELS["hard"])
    walk(ui)


@pytest.mark.parametrize(("screen", "largest"), [((911, 464), 1.0), ((1280, 672), 1.3), ((1920, 1032), 2.0)])
def test_larger_text_goes_as_far_as_fits(show, monkeypatch, screen, largest):
    size = screen[0], screen[1] - 24
    ui = show("wine", size=size, details=True, **EVERYTHING)
    ui.size = size
    on_screen(ui, monkeypatch, *screen)
    for _ in range(6):
        ui.command("larger")
    assert ui.workspace.state.preferences.text_scale == largest
    check(ui)


def test_text_enlarged_on_another_screen_comes_down_to_what_fits(show, monkeypatch):
    ui = show(size=(1920, 1080), text_scale=2.0)
    on_screen(ui, monkeypatch, 1280, 672)
    ui.window.fit_text()
    ui.size = 1280, 672
    check(ui)
    assert ui.display.theme.scale == 1.3
