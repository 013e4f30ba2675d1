"""A survey's long names in the window."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QRectF
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from adaviz.core.document import Document
from adaviz.core.frame import Cursor
from adaviz.core.settings import Settings
from adaviz.drawing.text import text_width
from adaviz.explain.values import threshold_text
from adaviz.features.card.painting import arrange_banner
from adaviz.features.card.panel import Phases
from adaviz.files.tables.reader import read_table
from adaviz.workspace.controls.widgets import NameChoice
from adaviz.workspace.editing import show_view
from tests.surveys import CHINESE, ENGLISH, write_survey


@pytest.fixture(params=[ENGLISH, CHINESE], ids=["English", "Chinese"])
def survey(request, tmp_path):
    return Document(
        read_table(write_survey(tmp_path / "survey.csv", request.param)).dataset, Settings(rounds=5)
    )


def test_every_rule_keeps_its_threshold_on_the_card_and_the_banner(show, survey):
    ui = show(survey, size=(900, 500))
    card = ui.window.findChild(Phases)
    for t in range(1, 6):
        ui.workspace.seek(Cursor(t))
        display = ui.workspace.display
        stump = display.frame.round.learner
        for parts in (card.arranged().parts, arrange_banner(display, QRectF(0, 0, 850, 67))):
            passage, box, lines = next(part for part in parts if part.passage.role == "rule")
            assert (
                max(text_width(display.theme, line, bold=passage.bold) for line in lines) <= box.width() + 1
            )
            if not survey.dataset.origin.word(stump.feature):
                assert f"≤ {threshold_text(survey.dataset, stump.feature, stump.threshold)}" in passage.text


def test_resting_the_pointer_on_a_shortened_name_tells_it_in_full(show, survey):
    ui = show(survey, size=(900, 500))
    show_view(ui.workspace, "plane")
    ui.settle()
    ui.canvas.grab()  # so that it has a picture to keep
    name = survey.dataset.features[ui.workspace.display.view.axes.across]
    place = ui.canvas.plot.rect.bottomRight().toPoint() - QPoint(30, 10)
    QApplication.sendEvent(ui.canvas, QHelpEvent(QEvent.Type.ToolTip, place, ui.canvas.mapToGlobal(place)))
    assert name in QToolTip.text()
    QToolTip.hideText()


def test_a_drop_down_tells_its_choices_apart(show, survey):
    ui = show(survey, size=(900, 500))
    show_view(ui.workspace, "plane")
    ui.settle()
    across = next(each for each in ui.window.findChildren(NameChoice) if each.accessibleName() == "Across")
    shown = set()
    for index, name in enumerate(survey.dataset.features):
        across.setCurrentIndex(index)
        shown.add(across.shown_text)
        assert name in across.toolTip()
    assert len(shown) == len(survey.dataset.features)
