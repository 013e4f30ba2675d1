"""Uses the real window at random, and checks after each action that it shows the truth.

python -m tests.monkey ACTIONS [SEED]
"""

import gc
import os
import sys
import tempfile
import traceback
import warnings
from collections import deque
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from random import Random

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QAbstractAnimation, QEvent, QPoint, QPointF, QRectF, Qt, qInstallMessageHandler
from PySide6.QtGui import QColor, QImage, QNativeGestureEvent, QPainter, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMenu,
    QSlider,
    QToolButton,
)
from shiboken6 import isValid

from adaviz.core.frame import Frame
from adaviz.core.presets import PRESETS, fresh_points
from adaviz.core.training import Training
from adaviz.features.canvas.painting import paint_canvas
from adaviz.features.effects.painting import paint_effects
from adaviz.features.lectures.editor import WordsEditor
from adaviz.features.lectures.scenes import move_scene
from adaviz.window.launch import application
from adaviz.window.main_layout import MainLayout
from adaviz.window.window import Window
from adaviz.workspace.controls.table import TablePanel
from adaviz.workspace.controls.views import PictureView
from adaviz.workspace.editing import first_picture, load_preset
from adaviz.workspace.preferences import Preferences, store_in
from tests.driver import LEFT, MIDDLE, PLAIN, RIGHT, Driver
from tests.invariants import WorkLedger, check_effects

TYPED = ["", "0", "1", "2", "3", "7", "12", "0.5", "-1", "1e308", "nan", "3/14", "<b>", "2,5", "40"]
TABLES = {
    "plain.csv": "a,b,label\n0,0,no\n1,0,yes\n0,1,yes\n2,2,no\n3,1,no\n",
    "more.csv": "b,label,a\n1,yes,\n3,no,2\n",
    "names.csv": "<b>;50%_a&b;=1+1;c\n1,5;2;3;好\n2,5;1;1;坏\n0,5;4;2;好\n3;0;0;<i>\n",
    "numbers.txt": "".join(f"{n} {n * n % 7} {n * 0.37:.2f}\n" for n in range(40)),
    "wide.csv": "sky,age,same,dose,label\n"
    + "".join(f"{'abc'[n % 3]},{n * 7 % 31},1,{2 ** (n % 9)},{'ny'[n * n % 5 > n % 3]}\n" for n in range(30)),
    "broken.adaviz": "{",
}
CROWD = 400  # points past which the monkey starts afresh, to stay quick


@lru_cache(maxsize=2)
def fresh_training(document):
    return Training(document, fresh=fresh_points(document))


def fresh_frame(frame, document):
    training = fresh_training(document)
    while len(training.rounds) < len(frame.run.rounds) or (frame.run.stop and not training.stop):
        assert training.stop is None, "the window has more rounds than training gives"
        training.step()
    run = replace(training.snapshot(), rounds=tuple(training.rounds[: len(frame.run.rounds)]))
    run = run.at_threshold(frame.run.threshold)
    assert [past[2:] for past in run.rounds] == [past[2:] for past in frame.run.rounds]
    return Frame(run, frame.t, frame.phase, frame.folds)


class Monkey:
    def __init__(self, seed, folder):
        self.random, self.folder, self.recent = Random(seed), folder, deque(maxlen=12)
        self.pictures_compared, self.effects_compared, self.ui = 0, 0, None
        for name, text in TABLES.items():
            (folder / name).write_text(text, encoding="utf-8")
        self.habits = {
            self.command: 30,
            self.click_canvas: 12,
            self.hold_or_move: 12,
            self.press_button: 14,
            self.choose: 4,
            self.switch_model: 4,
            self.escape: 4,
            self.evaluate: 1,
            self.slide: 2,
            self.type_text: 3,
            self.poke_panel: 8,
            self.scroll: 2,
            self.trackpad: 2,
            self.prepare_lecture: 4,
            self.give_lecture: 1,
            self.open_or_save: 2,
            self.menu_entry: 1.5,
            self.move_threshold: 1,
            self.show_effects: 2,
            self.resize: 1,
            self.wait: 2,
            self.close_window: 0.15,
        }

    def act(self):
        if self.ui is None or not isValid(self.ui.window):
            window = Window(first_picture(PRESETS["moons"].document()), Preferences(speed=20.0))
            window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            window.show()
            self.ui, self.ledger = Driver(window), WorkLedger(window, self.folder)
        dialogs = self.visible(QDialog)
        habit = self.answer if dialogs else self.random.choices([*self.habits], self.habits.values())[0]
        if not dialogs and len(self.ui.dataset) > CROWD and self.random.random() < 0.3:
            habit = self.start_afresh
        self.recent.append(habit.__name__)
        habit()
        for _time in range(2):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)  # paints, without letting timers run
        if isValid(self.ui.window):
            self.check()
            self.ledger.check_drawings()
            self.ledger.check_tables(pressed=self.recent[-1])
            self.ledger.check_threshold()

    def check(self):
        ui = self.ui
        display, document, canvas = ui.display, ui.workspace.document, ui.canvas
        if ui.workspace.trainer.behind:  # a drag has run ahead of training
            assert (
                len(display.dataset) == len(document.dataset)
                and display.document.settings == document.settings
            )
            return
        assert display.document is document
        assert (display.pinned is None) == (document.pinned is None)
        assert all(0 <= row < len(document.dataset) for row in display.selection)
        fresh = replace(display, frame=fresh_frame(display.frame, document))
        if display.pinned:
            assert display.pinned.dataset is document.dataset
            fresh = replace(fresh, pinned=fresh_frame(display.pinned, display.pinned.run.document))
        check_effects(ui)
        if ui.content.effects.isVisible():
            self.compare_effects(display, fresh)
        for scenes in self.visible(QListWidget):
            if scenes.objectName() == "scenes" and scenes.selectedItems():
                assert ui.workspace.scenes[scenes.currentRow()].holds(document), (
                    "a scene not on show is highlighted"
                )
        page = ui.content.details.evaluate
        if any(result.isVisible() for result in page.rows):
            assert page.evaluator.asked.dataset is document.dataset, "an old evaluation looks current"
        for table in self.visible(TablePanel) if not ui.workspace.trainer.busy else ():
            assert [c.text(0) for c in table.columns if len(table.order)] == [
                c.text(0) for c in table.build() if len(table.order)
            ]
        if (
            canvas.isVisible()
            and canvas.moved is None
            and all(each.state() == each.State.Stopped for each in canvas.findChildren(QAbstractAnimation))
        ):
            assert canvas._drawn[0] is display, "the canvas has not caught up"
            swept = (
                canvas.sweep.display
            )  # in Fit the canvas adds the search, and any candidate under the pointer
            fresh = replace(fresh, traced=swept.traced, draft=swept.draft)
            shown, expected = (QImage(canvas.size(), QImage.Format.Format_RGB32) for _time in range(2))
            with QPainter(shown) as painter:
                canvas.paint_display(painter)
            expected.fill(QColor(display.theme.window))
            with QPainter(expected) as painter:
                paint_canvas(painter, canvas.area, fresh, tagged=swept.draft is display.draft)
            assert shown == expected, "the canvas is not what a fresh computation draws"
            self.pictures_compared += 1

    def compare_effects(self, display, fresh):
        pictures = []
        for each in (display, fresh):
            pictures.append(QImage(self.ui.content.effects.size(), QImage.Format.Format_RGB32))
            pictures[-1].fill(QColor(display.theme.window))
            with QPainter(pictures[-1]) as painter:
                paint_effects(painter, QRectF(pictures[-1].rect()), each)
        assert pictures[0] == pictures[1], "the Effects view is not what a fresh computation draws"
        self.effects_compared += 1

    def visible(self, kind, within=None):
        return [w for w in (within or self.ui.window).findChildren(kind) if w.isVisible() and w.isEnabled()]

    def pictures(self):
        shown = self.visible(PictureView)
        assert shown, "nothing is on show"
        return shown

    def any_of(self, things):
        return self.random.choice(things) if things else None

    def somewhere(self, widget):
        return QPoint(
            self.random.randint(1, max(widget.width(), 2)), self.random.randint(1, max(widget.height(), 2))
        )

    def start_afresh(self):
        self.ui.window.session.actions["new"].trigger()

    def command(self):
        """Moves through time most often, and rebuilds the window least."""
        actions = self.ui.window.session.actions
        rare = (
            "theme",
            "language",
            "larger",
            "smaller",
            "present",
            "new",
            "clear",
            "export",
            "open",
            "predict",
            "save",
            "keys",
            "about",
        )
        usual = ("forward", "next-phase", "play", "undo", "point")
        keys = [key for key in actions if key != "quit"]
        odds = [0.2 if key.startswith(rare) else 6 if key in usual else 1 for key in keys]
        key = self.random.choices(keys, odds)[0]
        self.recent.append(key)
        if QApplication.activeWindow() is self.ui.window and not actions[key].shortcut().isEmpty():
            QTest.keySequence(self.ui.content.picture, actions[key].shortcut())
        else:
            actions[key].trigger()

    def click_canvas(self):
        canvas, button = self.ui.content.picture, self.random.choice([LEFT, LEFT, RIGHT, MIDDLE])
        QTest.mouseClick(canvas, button, PLAIN, self.somewhere(canvas))

    def hold_or_move(self):
        """A drag is spread over several actions, so that anything can happen in the middle of one."""
        ui, roll = self.ui, self.random.random()
        picture = ui.content.picture
        if roll < 0.3 and ui.display.shows_effects:
            QTest.mousePress(picture, LEFT, PLAIN, self.somewhere(picture))
        elif roll < 0.3 and len(ui.dataset):
            QTest.mousePress(picture, LEFT, PLAIN, ui.at_row(self.random.randrange(len(ui.dataset))))
        elif roll > 0.85:
            QTest.mouseRelease(picture, LEFT, PLAIN, self.somewhere(picture))
        QTest.mouseMove(picture, self.somewhere(picture))

    def press_button(self, within=None):
        buttons = [
            b for b in self.visible(QAbstractButton, within) if not (isinstance(b, QToolButton) and b.menu())
        ]
        if button := self.any_of([b for b in buttons if not b.objectName().startswith("qt_")]):
            self.recent.append(button.text())
            button.click()

    def choose(self, within=None):
        if (choice := self.any_of(self.visible(QComboBox, within))) and choice.count():
            for _time in range(self.random.randint(1, 2)):
                QTest.keyClick(choice, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home]))

    def switch_model(self):
        """Straight to any entry that is allowed, which the arrow keys would seldom reach."""
        if isinstance(self.ui.content, MainLayout) and self.ui.content.model.isVisible():
            choice = self.ui.content.model.choices[self.random.choice(["algorithm", "learner"])]
            allowed = [index for index in range(choice.count()) if choice.model().item(index).isEnabled()]
            choice.activated.emit(self.random.choice(allowed))

    def escape(self):
        """Or it would spend most of its time presenting, or with the panels folded away."""
        actions = self.ui.window.session.actions
        actions.get("leave", actions["deselect"]).trigger()
        if self.random.random() < 0.3:
            self.ui.workspace.prefer(sidebar=True, explanation=True, tools=True, details=True, pacing=True)

    def evaluate(self):
        """The page is too deep in a menu to be reached often by chance."""
        self.ui.workspace.prefer(explanation=True, details=True, page="evaluate")
        self.press_button(self.ui.content.details.evaluate)

    def move_threshold(self):
        """The ROC chart is too deep in a menu to be reached often by chance."""
        if self.ui.display.takes_threshold:
            self.ui.workspace.update(threshold=self.random.choice([-0.5, 0.25]))

    def show_effects(self):
        """Of whatever is on show, or of a table, and mostly with a row to explain."""
        workspace, actions = self.ui.workspace, self.ui.window.session.actions
        if workspace.mode.chooses_data and not workspace.only_points and self.random.random() < 0.3:
            load_preset(workspace, self.random.choice(["iris", "wine"]))
        for key in ("view-effects", self.random.choice(["next-point", "next-point", "next-score"])):
            actions[key].trigger()

    def slide(self):
        if slider := self.any_of(self.visible(QSlider)):
            slider.setValue(self.random.randint(0, slider.maximum() * 3 // 4))

    def type_text(self, within=None):
        if field := self.any_of(self.visible(QLineEdit, within)):
            field.setText(self.random.choice(TYPED))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def poke_panel(self):
        tables = [table.view for table in self.visible(TablePanel)]
        parts = [part.viewport() for view in tables for part in (view, view.horizontalHeader())]
        widget = self.any_of(self.pictures() + parts)
        QTest.mouseMove(widget, position := self.somewhere(widget))
        if self.random.random() < 0.6:
            QTest.mouseClick(widget, LEFT, PLAIN, position)

    def scroll(self):
        widget = self.any_of(self.pictures())
        self.ui.turn_wheel(self.somewhere(widget), self.random.randint(-4, 4), widget)

    def trackpad(self):
        widget = self.any_of(self.pictures())
        at, shift = QPointF(self.somewhere(widget)), QPoint(*self.random.choices(range(-60, 60), k=2))
        if self.random.random() < 0.5:
            phase = self.random.choice([Qt.ScrollPhase.ScrollUpdate, Qt.ScrollPhase.ScrollMomentum])
            event = QWheelEvent(at, at, shift, shift * 2, Qt.MouseButton.NoButton, PLAIN, phase, False)
        else:
            kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
            event = QNativeGestureEvent(kind, device, 2, at, at, at, shift.x() / 50, QPointF())
        QApplication.sendEvent(widget, event)

    def prepare_lecture(self):
        workspace, actions = self.ui.workspace, self.ui.window.session.actions
        if not (scenes := self.any_of(self.visible(QListWidget))) or not scenes.count():
            actions["add-scene"].trigger()
        elif (editors := self.visible(WordsEditor)) and self.random.random() < 0.5:
            editors[0].open(self.random.choice(list(editors[0].tabs)))
            editors[0].field.insertPlainText(
                self.random.choice([*TYPED, "$x^2$", "$x^$", "\n- ", "$$", "a " * 99])
            )
        elif self.random.random() < 0.7:
            QTest.mouseClick(
                scenes.viewport(), LEFT, PLAIN, QPoint(30, self.random.randrange(25 * scenes.count()))
            )
        elif self.random.random() < 0.4:
            actions["delete-scene"].trigger()
        elif workspace.scenes:
            move_scene(workspace, *self.random.choices(range(len(workspace.scenes)), k=2))

    def open_or_save(self):
        self.ui.window.session.actions[self.random.choice(["open", "open_test", "save", "save"])].trigger()

    def give_lecture(self):
        """A few clicks of the mouse and the clicker, which must leave every scene as it was."""
        workspace, actions = self.ui.workspace, self.ui.window.session.actions
        if "click-on" not in actions:
            actions["present"].trigger()
            return
        scenes = workspace.scenes
        keys = ["click-on", "click-on", "click-back", "next-scene", "try-settings", "scene-back", "notes"]
        for key in self.random.choices(keys, k=4):
            document, pointing = workspace.document, workspace.only_points
            QTest.mouseClick(self.ui.content.picture, LEFT, PLAIN, self.somewhere(self.ui.content.picture))
            assert workspace.document is document or not pointing, "the pointer edited the points"
            self.ledger.check_drawings()  # with editing on, the next key may put this drawing away
            if workspace.mode.trying:
                self.ui.keys(*self.random.choices(["Tab", "+", "-"], k=3))
            actions[key].trigger()
        assert workspace.scenes == scenes

    def menu_entry(self):
        """Those made as their menu opens: lessons, charts and recent files."""
        if menu := self.any_of(self.ui.content.findChildren(QMenu)):
            menu.aboutToShow.emit()
            tabled = self.ui.window.session.actions.values()
            if action := self.any_of(
                [a for a in menu.actions() if a not in tabled and a.text() and not a.menu()]
            ):
                self.recent.append(action.text())
                action.trigger()

    def resize(self):
        self.ui.window.resize(self.random.randint(700, 1400), self.random.randint(500, 800))

    def wait(self):
        QTest.qWait(30)

    def close_window(self):
        self.ui.window.close()

    def answer(self):
        dialog, roll = self.visible(QDialog)[-1], self.random.random()
        self.recent.append(type(dialog).__name__)
        if isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            projects = sorted(path.name for path in self.folder.glob("out*.adaviz"))
            if saving:  # a new name for each project, so that the monkey never chooses to overwrite one
                name = f"out{len(projects)}.{dialog.defaultSuffix().lstrip('.')}"
            else:
                name = self.random.choice([*TABLES, *projects[-2:]])
            dialog.hide()
            dialog.fileSelected.emit(str(self.folder / name))
            if isValid(dialog):
                dialog.reject()
        elif roll < 0.03:
            self.close_window()
        elif roll < 0.2:
            dialog.reject()
        else:
            self.random.choice([self.press_button, self.press_button, self.choose, self.type_text])(dialog)


def resident_megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main(count, seed=0):
    application()
    faults = []
    warnings.simplefilter("error", RuntimeWarning)
    sys.excepthook = lambda *fault: faults.append("".join(traceback.format_exception(*fault)))
    qInstallMessageHandler(lambda _kind, _where, text: "This plugin does not" in text or faults.append(text))
    with tempfile.TemporaryDirectory() as folder:
        store_in(folder)
        monkey = Monkey(seed, Path(folder))
        for number in range(1, count + 1):
            try:
                monkey.act()
            except Exception:
                faults.append(traceback.format_exc())
            if faults:
                return f"Action {number} of seed {seed}, after {[*monkey.recent]}:\n{faults[0]}"
            if number % 2_500 == 0 and sys.platform == "linux":
                print(
                    f"{number:,} actions, {resident_megabytes():.0f} MB, {len(QApplication.allWidgets())} widgets",
                    flush=True,
                )
        for window in QApplication.topLevelWidgets():
            window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    compared = (
        f"{monkey.pictures_compared:,} pictures of the canvas and {monkey.effects_compared:,} of Effects"
    )
    print(f"No fault in {count:,} actions; {compared} were compared.")
    return faults[0] if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
