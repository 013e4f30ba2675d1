"""The label's drop-down, test tables and predictions, through the window."""

import csv

import openpyxl
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from adaviz.cli import main
from adaviz.features.importing.dialog import PreviewDialog
from adaviz.features.importing.panel import LabelChoice
from adaviz.features.importing.second_table import AmbiguityDialog
from adaviz.features.projects.unsaved import UnsavedWork
from adaviz.window.window import Window
from adaviz.workspace.editing import show_view
from tests.driver import Driver
from tests.features.projects.test_opening_and_saving import dialog, drop, finish, name_file, paste

HEADER = ["size", "mass", "age", "site", "label"]


def rows(count, start=0):
    return [
        [n + 0.5, n * 7 % 11 + 0.25, n * 5 % 13 + 0.75, "north" if n % 3 else "south", "v" if n >= 6 else "u"]
        for n in range(start, start + count)
    ]


def text_of(table):
    return "".join(",".join(map(str, row)) + "\n" for row in table)


@pytest.fixture
def write(tmp_path):
    def write_table(name, table):
        (tmp_path / name).write_text(text_of(table))
        return tmp_path / name

    return write_table


@pytest.fixture
def train(write):
    return write("train.csv", [HEADER, *rows(12)])


@pytest.fixture
def held(write):
    return write("test.csv", [HEADER, *rows(5, 3)])


@pytest.fixture
def ui(show, train):
    driver = show()
    drop(driver, train)
    return driver


@pytest.fixture
def book(tmp_path):
    made = openpyxl.Workbook()
    for sheet, count in ((made.active, 4), (made.create_sheet("later"), 7)):
        for row in [HEADER, *rows(count, 3)]:
            sheet.append(row)
    made.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def labels(ui):
    return ui.window.findChild(LabelChoice).choice


def relabel(ui, column):
    ui.choose(labels(ui), column)
    finish(ui)


def held_out(ui):
    return int(ui.dataset.held_out.sum())


def test_the_label_shows_only_for_a_table_and_its_choice_is_undone_in_one_step(ui):
    assert (labels(ui).isVisible(), labels(ui).currentText()) == (True, "label")
    relabel(ui, "site")
    assert (ui.dataset.class_names, labels(ui).currentText()) == (("north", "south"), "site")
    ui.keys("Ctrl+Z")
    assert labels(ui).currentText() == "label"
    ui.keys("Ctrl+Z")
    assert not labels(ui).isVisible()


def test_pasted_cells_without_names_are_relabelled_by_position(show):
    ui = show()
    paste(ui, text_of([row[0], "", *row[1:]] for row in rows(12)))
    assert labels(ui).currentText() == "Column 6"
    relabel(ui, labels(ui).itemData(3))
    assert (ui.dataset.class_names, labels(ui).currentText()) == (("north", "south"), "Column 5")


def test_a_table_that_has_gone_or_changed_keeps_its_label(ui, train, write):
    document = ui.workspace.document
    write(train.name, [["a", "b", "c", "d", "e"], *rows(12)])
    relabel(ui, "site")
    assert "There is no column “site”" in ui.message
    train.unlink()
    relabel(ui, "site")
    assert "There is no file" in ui.message
    assert (ui.workspace.document, labels(ui).currentText()) == (document, "label")


def test_a_project_says_why_its_label_stays(show, train, tmp_path):
    main(["train", str(train), "--save", str(tmp_path / "p.adaviz")])
    ui = show()
    drop(ui, tmp_path / "p.adaviz")
    offered = [labels(ui).itemText(index) for index in range(labels(ui).count())]
    assert offered == ["label", "Open the table to predict another column…"]
    assert labels(ui).currentText() == "label"


def test_another_label_offers_the_edits_back(ui):
    ui.workspace.select([0])
    ui.keys("Delete")
    relabel(ui, "site")
    assert "edits are not carried over" in ui.message
    ui.accept("Back to my")
    assert (len(ui.dataset), ui.dataset.target_name) == (11, "label")


def test_the_test_table_in_use_follows_the_label(ui, held, write):
    for path in (held, write("more.csv", [HEADER, *rows(8, 1)])):
        ui.command("open_test")
        name_file(ui, path)
    assert (held_out(ui), ui.window.isWindowModified()) == (8, False)
    ui.keys("Ctrl+Z")
    relabel(ui, "site")
    assert (ui.dataset.target_name, len(ui.dataset), held_out(ui)) == ("site", 17, 5)
    ui.keys("Ctrl+Z")
    assert (ui.dataset.target_name, held_out(ui)) == ("label", 5)


def test_a_dropped_table_with_the_same_columns_is_offered_as_test_set(ui, held):
    drop(ui, held)
    assert len(ui.dataset) == 12
    ui.accept("Use as test set")
    finish(ui)
    assert (len(ui.dataset), held_out(ui)) == (17, 5)
    ui.accept("Undo")
    drop(ui, held)
    ui.accept("Open it instead")
    finish(ui)
    assert (len(ui.dataset), held_out(ui)) == (5, 0)


def test_two_dropped_files_ask_which_is_the_test_set(show, train, held):
    ui = show()
    drop(ui, held, train)
    assert "test.csv" in ui.content.messages.buttons[0].text()
    ui.accept("test.csv")
    finish(ui)
    assert (len(ui.dataset), held_out(ui)) == (17, 5)


def test_a_test_workbook_asks_for_its_sheet(ui, book):
    ui.command("open_test")
    name_file(ui, book)
    question = dialog(ui, AmbiguityDialog)
    assert not question.ok_button.isEnabled()
    ui.choose(question.choice, "later")
    ui.press(question.ok_button)
    finish(ui)
    assert held_out(ui) == 7


def test_the_window_predicts_what_the_command_does(ui, write, tmp_path, capsys):
    new = write("new.csv", [HEADER[:4], [1, 2, 3, "north"], ["", "", "", "south"], [11, 2, 3, "north"]])
    show_view(ui.workspace, "plane")
    ui.keys("Ctrl+S")
    name_file(ui, tmp_path / "p.adaviz")
    drop(ui, new)
    ui.accept("Predict its rows")
    name_file(ui, tmp_path / "out")
    assert "only 2 of the 5 features" in ui.message
    assert main(["predict", str(tmp_path / "p.adaviz"), str(new)]) == 0
    printed = capsys.readouterr()
    assert "only 2 of the 5 features: “size”" in printed.err
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == printed.out
    assert [row[-1] for row in csv.reader(printed.out.splitlines())] == ["prediction", "u", "u", "v"]
    main(["predict", str(tmp_path / "p.adaviz"), str(new), "--missing", "drop"])
    assert [row[-1] for row in csv.reader(capsys.readouterr().out.splitlines())][1:] == ["u", "", "v"]


def test_predictions_replace_nothing_unasked_and_never_the_tables(ui, train, held, write, tmp_path):
    other = write("notes.txt.csv", [["mine"]])
    before = {path: path.read_text() for path in (train, held, other)}
    ui.command("predict")
    name_file(ui, held)
    for path in (train, held):
        dialog(ui, QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
        name_file(ui, path)
        assert "Choose another name" in ui.message
        ui.accept("Save as")
    name_file(ui, tmp_path / "notes.txt")
    assert dialog(ui, QFileDialog).selectedFiles() == [other.as_posix()]
    assert {path: path.read_text() for path in before} == before


def test_predictions_never_replace_the_tables_of_a_reopened_project(ui, train, held, write, tmp_path):
    project, train = tmp_path / "p.adaviz", train.rename(tmp_path / "unknown-to-the-window.csv")
    assert main(["train", str(train), "--test", str(held), "--save", str(project)]) == 0
    ui.window.documents.opener.open(project)
    finish(ui)
    before = {path: path.read_text() for path in (train, held)}
    ui.command("predict")
    name_file(ui, write("new.csv", [HEADER[:4], [1, 2, 3, "north"]]))
    for path in before:
        dialog(ui, QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
        name_file(ui, path)
        assert "trained or tested on" in ui.message
        ui.accept("Save as")
    assert {path: path.read_text() for path in before} == before


def launch(use, *arguments):
    """Runs the whole program, and gives what `use` made of its window."""
    results = []

    def visit():
        window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, Window) and w.isVisible())
        try:
            results.append(use(Driver(window)))
        finally:
            window.workspace.trainer.keep_going(False)
            window.deleteLater()

    QTimer.singleShot(0, visit)
    assert main([*map(str, arguments)]) == 0
    return results[0]


def test_the_command_opens_with_a_test_table(qapp, train, held):
    def use(ui):
        told = ui.message
        relabel(ui, "site")
        return "Testing on 5 points" in told, held_out(ui)

    assert launch(use, train, "--test", held) == (True, 5)


def test_the_command_opens_and_asks_and_keeps_its_flags(qapp, book, held):
    def use(ui):
        preview = dialog(ui, PreviewDialog)
        ui.choose(preview.choices["sheet"], "later")
        finish(ui)
        ui.press(preview.open_button)
        finish(ui)
        return len(ui.dataset), held_out(ui), ui.workspace.document.settings.rounds

    assert launch(use, book, "--rounds", 7, "--test", held) == (12, 5, 7)


def test_a_refusal_that_options_could_cure_opens_the_window(qapp, write, capsys):
    ragged = write("ragged.csv", [HEADER, *rows(12), [1, 2, 3, 4, 5, 6, 7], *rows(3)])
    notice = launch(lambda ui: ui.workspace.state.notice, ragged)
    assert "was not opened" in notice.text
    assert [offer.text for offer in notice.offers] == ["Details and options…"]
    assert main([str(ragged.with_name("gone.csv"))]) == 1
    assert "There is no file" in capsys.readouterr().err


def test_rows_left_out_are_in_the_message_however_narrow_the_window(show, write):
    ui = show(size=(800, 600))
    drop(ui, write("gaps.csv", [HEADER, *rows(6), [1, 2, 3, "north", ""], *rows(6, 6)]))
    assert "Left out 1 row" in ui.message


def test_the_preview_chooses_what_becomes_of_gaps_and_spellings(show, write):
    ui = show()
    drop(
        ui,
        write("gaps.csv", [HEADER, *rows(6), [1, "", 3, "north", "u"], [1, 2, 3, "North", "u"], *rows(6, 6)]),
    )
    assert (len(ui.dataset), len(ui.dataset.features)) == (14, 5)
    ui.accept("Details")
    preview = dialog(ui, PreviewDialog)
    assert preview.open_button.icon().isNull()  # as on every other button
    for option, value in (("missing", "drop"), ("merge_spellings", False)):
        ui.choose(preview.choices[option], value)
        finish(ui)
    ui.press(preview.open_button)
    assert (len(ui.dataset), len(ui.dataset.features)) == (13, 6)


def test_a_changed_setting_is_not_called_a_lost_edit(ui, tmp_path):
    unsaved = ui.window.session.service(UnsavedWork)
    unsaved.stored(unsaved.file, tmp_path / "p.adaviz", ui.workspace.file_contents())
    ui.configure(rounds=3)
    relabel(ui, "site")
    assert (ui.dataset.target_name, "not carried over" in ui.message) == ("site", False)
