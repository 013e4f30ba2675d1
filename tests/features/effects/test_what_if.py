"""Selecting a row by its score and trying other values for it, with the mouse and keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from adaviz.core.document import Document
from adaviz.core.settings import Settings
from adaviz.features.effects.painting import divided
from adaviz.features.effects.row_side import histogram_in, waterfall_in
from adaviz.files.tables import read_table

AGE, TOWN, DAY = 0, 1, 2


def table(labels=("no", "yes")):
    random = np.random.default_rng(0)
    lines = ["age,town,day,noise,ill"]
    for _ in range(90):
        age, town, day = random.integers(20, 80), random.integers(3), random.integers(1, 29)
        risk = (age - 50) / 15 + (town - 1) + (day - 14) / 9 + random.normal(0, 0.5)
        label = labels[np.digitize(risk, [0] if len(labels) == 2 else [-0.7, 0.7])]
        lines.append(f"{age},{('Ayr', 'R&B', 'York')[town]},2024-03-{day:02},{random.random():.3f},{label}")
    return Document(read_table("\n".join(lines)).dataset, Settings(rounds=20))


class Side:
    def __init__(self, ui):
        self.ui, self.view = ui, ui.content.effects

    rect = property(lambda self: divided(self.view.area, self.ui.display.theme.em)[1])
    waterfall = property(lambda self: waterfall_in(self.rect, self.ui.display))
    why = property(lambda self: self.waterfall.why)
    field = property(lambda self: next((f for f in self.view.findChildren(QLineEdit) if f.isVisible()), None))

    def click(self, position):
        self.ui.click(position.toPoint(), widget=self.view)

    def click_histogram(self, across, down):
        box = histogram_in(self.rect, self.ui.display).box
        self.click(box.topLeft() + QPointF(across * box.width(), down * box.height()))

    def click_value(self, column):
        self.click(next(step.rect for step in self.waterfall.steps if step.column == column).center())

    def type_value(self, column, text):
        self.click_value(column)
        self.ui.type(self.field, text)

    def pick(self, start):
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text().startswith(start))
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        self.ui.settle()


@pytest.fixture
def side(show):
    side = Side(show(table()))
    side.click_histogram(0.98, 0.3)
    return side


def test_a_click_on_the_histogram_selects_a_row_from_there(side):
    ui = side.ui
    scores = ui.run.decision_function(ui.dataset.points)
    assert scores[ui.display.selected_row] == scores[ui.dataset.targets == 1].max()
    ui.keys("Home", "Right")
    for across, down, target in ((0.49, 0.3, 1), (0.51, 0.7, 0)):
        side.click_histogram(across, down)
        row = ui.display.selected_row
        assert ui.dataset.targets[row] == target and ui.display.frame.ensemble_mistakes[row]


def test_a_typed_value_changes_the_answer_and_nothing_else(side):
    ui = side.ui
    document, run, before = ui.workspace.document, ui.run, ui.picture(side.view)
    points = ui.dataset.points.copy()
    side.type_value(AGE, "21")
    side.type_value(DAY, "2024-03-01")
    side.click_value(TOWN)
    side.pick("Ayr")

    real = points[ui.display.selected_row]
    imagined = [21, 1, 0, 0, np.datetime64("2024-03-01").astype(int), real[-1]]
    start, parts = run.effects([imagined])
    assert [side.why.start, *side.why.parts] == pytest.approx([start, *(part[0] for part in parts.values())])
    assert side.why.score == pytest.approx(run.decision_function([imagined])[0])
    assert side.why.outcome() == "the model says no" and run.predict([real])[0] == "yes"
    assert ui.workspace.document is document and ui.run is run and (ui.dataset.points == points).all()
    assert not ui.window.isWindowModified() and not ui.window.session.actions["undo"].isEnabled()
    assert ui.picture(side.view) != before


def test_escape_or_one_click_puts_it_back(side):
    ui, row = side.ui, side.ui.display.selected_row
    for put_back in (lambda: ui.keys("Esc"), lambda: side.click(side.waterfall.foot.center())):
        side.type_value(AGE, "21")
        assert side.why.is_what_if
        put_back()
        assert ui.display.what_if is None and ui.display.selected_row == row
    side.type_value(AGE, "21")
    side.type_value(AGE, str(ui.dataset.points[row, 0]))
    assert ui.display.what_if is None


def test_it_follows_the_rounds_and_ends_with_the_selection_or_the_data(side):
    ui = side.ui
    side.type_value(AGE, "21")
    ui.keys("Left", "Left")
    assert side.why.point[0] == 21
    assert side.why.score == pytest.approx(ui.run.decision_function([side.why.point], 18)[0])
    side.click_histogram(0.02, 0.7)
    assert ui.display.what_if is None
    side.type_value(AGE, "99")
    ui.workspace.edit_points(ui.dataset.flipped(np.array([0])))
    assert ui.display.what_if is None


def test_a_bad_value_is_explained_and_escape_only_closes_the_field(side):
    ui = side.ui
    side.type_value(AGE, "21")
    for column, text, wanted in ((AGE, "old", "not a finite number"), (DAY, "soon", "not a date")):
        side.type_value(column, text)
        assert wanted in ui.message and side.field.text() == text
        ui.keys("Esc")
        assert side.field is None and side.why.changed == [AGE]


def test_the_keyboard_reaches_every_column(side):
    side.view.setFocus()
    side.ui.keys("Return")
    side.pick("town")
    side.pick("R&&B")
    assert side.why.fact(TOWN) == "town = R&B"
    side.ui.refocus()
    side.view.setFocus()
    side.ui.keys("Return")
    side.pick("noise")
    side.ui.type(side.field, "7")
    assert side.why.fact(3) == "noise = 7"


def test_with_more_classes_one_click_shows_the_answers_own_score(show):
    side = Side(show(table(("a", "b", "c"))))
    side.click_histogram(0.98, 0.7)
    answer = side.why.answer
    assert answer != side.ui.display.shown_class and "has more" in side.why.sentence()
    side.click(side.waterfall.foot.center())
    assert side.ui.display.shown_class == answer and "beats the next best" in side.why.sentence()
