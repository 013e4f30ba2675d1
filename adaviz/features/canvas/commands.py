"""The Edit menu: undo, the selection, the tools and editing by keyboard."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFormLayout, QLineEdit, QWidget

from adaviz.core import edits
from adaviz.core.frame import Cursor
from adaviz.drawing.display import NO_ROWS
from adaviz.explain.names import class_name, feature_name
from adaviz.explain.numbers import required_number
from adaviz.explain.values import parse_value, value_text
from adaviz.language import N_, _
from adaviz.workspace import editing
from adaviz.workspace.commands import Command, Menu, Session
from adaviz.workspace.controls.dialogs import Dialog
from adaviz.workspace.controls.keys import Keys
from adaviz.workspace.controls.table import TablePanel
from adaviz.workspace.controls.widgets import Choice, label
from adaviz.workspace.editing import offer_fit
from adaviz.workspace.own_stump import can_draft, start_draft
from adaviz.workspace.transitions import redo, undo
from adaviz.workspace.workspace import Workspace

_COARSE, _FINE = 0.04, 0.005  # of the view


def on_plane(session: Session) -> bool:
    """The Effects and Scores views fit themselves, and have no places to put points."""
    return not session.workspace.state.view.scores


class PointDialog(Dialog):
    """Edits the selected point, or adds one if none is."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        display, selected = workspace.display, workspace.display.selected_row
        super().__init__(_("New point") if selected is None else _("Point {n}", n=selected + 1), parent)
        self._workspace, self._row, dataset, axes = workspace, selected, display.dataset, display.view.axes
        form = QFormLayout(self)
        names = [feature_name(dataset, feature) for feature in axes.features]
        self.fields: list[QLineEdit] = []
        for name, values, feature in zip(
            names + [dataset.target_name] * dataset.is_regression,
            axes.coordinates(dataset),
            axes,
            strict=False,
        ):
            text = "" if self._row is None else repr(float(values[self._row]))
            if text and feature is not None and dataset.scale(feature):
                text = value_text(dataset, feature, float(text))
            self.fields.append(QLineEdit(text))
            self.fields[-1].setAccessibleName(name)
            form.addRow(label(name), self.fields[-1])
        self._classes = Choice(lambda _index: None)
        if dataset.classes:
            current = workspace.state.paint_class if self._row is None else int(dataset.targets[self._row])
            self._classes.offer(
                [(k, class_name(dataset, k), "") for k in range(len(dataset.classes))], current
            )
            self._classes.setAccessibleName(_("Class"))
            form.addRow(label(_("Class")), self._classes)
        self.problem = label(role="problem", wrap=True)
        form.addRow(self.problem)
        form.addRow(self.button_box())
        self.setMinimumWidth(display.theme.px(22))
        self.fields[0].selectAll()
        workspace.edited.connect(self.reject)  # a file may finish opening meanwhile, with other points

    def accept(self) -> None:
        display, chosen = self._workspace.display, self._classes.currentData()
        values = []
        for field, feature in zip(self.fields, display.view.axes, strict=False):
            try:
                if feature is None:
                    values.append(required_number(field.text()))
                else:
                    values.append(parse_value(display.dataset, feature, field.text()))
            except ValueError as error:
                self.problem.setText(str(error))
                field.setFocus()
                field.selectAll()
                self.adjustSize()
                return
        axes, (xs, ys) = display.view.axes, np.array([[values[0]], [values[-1]]])
        if self._row is None:
            row, dataset = len(display.dataset), axes.added(display.dataset, xs, ys, display.anchor, chosen)
        else:
            row, dataset = self._row, axes.moved(display.dataset, np.array([self._row]), xs, ys)
            if dataset.classes:
                dataset = dataset.with_targets(np.array([row]), chosen)
        super().accept()
        self._workspace.edit_points(dataset)
        offer_fit(self._workspace, row)


def choose_class(workspace: Workspace, index: int) -> None:
    tool = workspace.state.tool
    workspace.update(paint_class=index, tool=tool if tool == "brush" else "point", draft=None)


def _add_class(session: Session) -> None:
    workspace = session.workspace
    workspace.edit(edits.with_new_class(workspace.document))
    choose_class(workspace, len(workspace.document.dataset.classes) - 1)


def _clear(session: Session) -> None:
    workspace = session.workspace
    notice = workspace.undo_notice(_("Cleared. Click to place new points."))
    workspace.edit(edits.cleared(workspace.document), selection=NO_ROWS, cursor=Cursor(), notice=notice)


def _copy(session: Session) -> None:
    """The table on show, or else the points."""
    tables = session.window.findChildren(TablePanel)
    table = max(tables, key=lambda each: (each.isVisible(), each.objectName() == "points"))
    table.refresh()  # a hidden one has not kept up
    table.copy()


def deselect(session: Session) -> None:
    """A row whose values were changed to see the answer first gets its own back."""
    workspace = session.workspace
    if workspace.state.what_if is not None:
        workspace.update(what_if=None)
    else:
        workspace.update(selection=NO_ROWS, spot=None, draft=None, notice=None, tool="point")


def _takes_points(session: Session) -> bool:
    return session.workspace.display.takes_points


def _selected(session: Session) -> int:
    return len(session.workspace.state.selection)


def _points(session: Session) -> int:
    return len(session.workspace.document.dataset)


def _classes(session: Session) -> int:
    return len(session.workspace.document.dataset.classes)


def _tool(key: str, text: str, shortcut: str, icon: str, tip: str) -> Command:
    def choose(session: Session) -> None:
        session.workspace.update(tool=key, draft=None, notice=None, spot=None)

    return Command(
        key,
        text,
        choose,
        [shortcut],
        icon,
        tip,
        # Present has its own uses for the letters.
        enabled=lambda s: (
            (_takes_points(s) or key == "pan") and on_plane(s) and not s.workspace.mode.full_screen
        ),
        checked=lambda s: s.workspace.state.tool == key,
    )


def _nudge(key: str, text: str, across: int, up: int) -> Command:
    def move(session: Session) -> None:
        fine = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        step = _FINE if fine else _COARSE
        editing.nudge(session.workspace, across * step, up * step)

    return Command(
        key.lower(),
        text,
        move,
        [f"Alt+{key}", f"Alt+Shift+{key}"],
        tip=N_("with Shift, in small steps"),
        enabled=_takes_points,
    )


TOOLS = Menu(
    N_("&Tool"),
    [
        _tool(
            "point",
            N_("Place and drag"),
            "P",
            "cursor-default-click-outline",
            N_("click to add a point, drag one to move it"),
        ),
        _tool("brush", N_("Brush"), "B", "spray", N_("spray many points")),
        _tool("erase", N_("Eraser"), "E", "eraser", N_("rub points out")),
        _tool(
            "inspect", N_("Inspect"), "I", "selection-search", N_("pick a spot, or select points with a box")
        ),
        _tool(
            "pan",
            N_("Pan"),
            "H",
            "hand-back-left-outline",
            N_("move the view; two fingers or the middle button do too"),
        ),
        Command(
            "stump",
            N_("My stump"),
            lambda s: start_draft(s.workspace),
            ["M"],
            "arrow-split-vertical",
            N_("choose this round's threshold yourself. For discrete AdaBoost with stumps on two classes."),
            enabled=lambda s: can_draft(s.workspace),
            checked=lambda s: s.workspace.state.tool == "stump",
        ),
        None,
        Command(
            "next-class",
            N_("Next class"),
            lambda s: choose_class(s.workspace, (s.workspace.state.paint_class + 1) % _classes(s)),
            ["C"],
            enabled=lambda s: _classes(s) and on_plane(s),
        ),
        Command(
            "add-class",
            N_("Add a class"),
            _add_class,
            icon="plus",
            tip=N_("up to ten, boosted by SAMME"),
            enabled=lambda s: on_plane(s) and 0 < _classes(s) < edits.MOST_PAINTED_CLASSES,
        ),
    ],
)
KEYBOARD = Menu(
    N_("With the &keyboard"),
    [
        Command(
            "place",
            N_("Place a point at the crosshair"),
            lambda s: editing.place_at_crosshair(s.workspace),
            ["Return", "Enter"],
            enabled=_takes_points,
        ),
        Command(
            "next-point",
            N_("Select the next point"),
            lambda s: editing.select_neighbour(s.workspace, 1),
            ["N"],
            enabled=_points,
        ),
        Command(
            "previous-point",
            N_("Select the previous point"),
            lambda s: editing.select_neighbour(s.workspace, -1),
            ["Shift+N"],
            enabled=_points,
        ),
        _nudge("Left", N_("Move the crosshair or selection left"), -1, 0),
        _nudge("Right", N_("Move it right"), 1, 0),
        _nudge("Up", N_("Move it up"), 0, 1),
        _nudge("Down", N_("Move it down"), 0, -1),
    ],
)
EDIT = Menu(
    N_("&Edit"),
    [
        Command(
            "undo",
            N_("Undo"),
            lambda s: undo(s.workspace),
            [Keys.Undo],
            "undo",
            enabled=lambda s: s.workspace.history.past,
        ),
        Command(
            "redo",
            N_("Redo"),
            lambda s: redo(s.workspace),
            [Keys.Redo, "Ctrl+Y"],
            "redo",
            enabled=lambda s: s.workspace.history.future,
        ),
        None,
        Command("copy", N_("Copy the table"), _copy, [Keys.Copy]),
        None,
        Command(
            "type",
            N_("Type coordinates…"),
            lambda s: PointDialog(s.workspace, s.window).open(),
            ["T"],
            tip=N_("of the selected point, or of a new one"),
            enabled=_takes_points,
        ),
        Command(
            "flip",
            N_("Flip label"),
            lambda s: editing.flip_selection(s.workspace),
            ["F"],
            enabled=lambda s: _selected(s) and _classes(s),
        ),
        Command(
            "delete",
            N_("Delete"),
            lambda s: editing.delete_selection(s.workspace),
            ["Del", "Backspace"],
            enabled=_selected,
        ),
        Command(
            "select-all",
            N_("Select all"),
            lambda s: s.workspace.select(np.arange(_points(s))),
            [Keys.SelectAll],
            enabled=_points,
        ),
        Command("deselect", N_("Deselect"), deselect, ["Esc"]),
        Command(
            "clear",
            N_("Clear"),
            _clear,
            icon="trash-can-outline",
            tip=N_("remove all points"),
            enabled=_points,
        ),
        None,
        TOOLS,
        KEYBOARD,
    ],
)
