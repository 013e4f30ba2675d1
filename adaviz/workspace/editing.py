"""Edits that several controls share: menus, the message bar, the tables and the keyboard."""

from dataclasses import replace
from typing import Any

import numpy as np

from adaviz.core import edits
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS, first_view, preset_of
from adaviz.core.project import Project
from adaviz.core.settings import Settings, adapted
from adaviz.core.view import Axes, Layers, View, ViewKind
from adaviz.drawing.display import NO_ROWS, Display
from adaviz.explain.names import class_index
from adaviz.explain.numbers import required_number
from adaviz.explain.values import parse_value
from adaviz.language import _, ngettext
from adaviz.workspace.own_stump import commit_draft, move_draft
from adaviz.workspace.preferences import Strips
from adaviz.workspace.state import Changes, Notice, Offer
from adaviz.workspace.workspace import Workspace


def first_picture(document: Document, strips: Strips = "off") -> Project:
    """How the window first shows data. Before any round Effects has nothing to show, so it opens on the last."""
    view = first_view(document)
    return Project(
        document, view, Cursor(document.settings.rounds if view.scores else 0), Layers(strips=strips)
    )


def show_view(workspace: Workspace, kind: ViewKind) -> None:
    """Going to the plane trains on its axes alone, and leaving it trains on all features."""
    view, columns = workspace.state.view, workspace.document.columns
    if kind == "plane":
        columns = view.axes.features
    elif not view.scores:
        columns = None
    if kind == "effects" and not workspace.display.run.algorithm.additive:
        _change_to_gradient(workspace, columns, view.showing(kind))
    else:
        _show_columns(workspace, columns, view.showing(kind))
    if kind == "effects" and not (view.scores or workspace.state.cursor.t):  # every plot would be flat
        workspace.update(cursor=Cursor(workspace.document.settings.rounds))


def _change_to_gradient(workspace: Workspace, columns: tuple[int, ...] | None, view: View) -> None:
    document = edits.with_columns(workspace.document, columns)
    document = replace(document, settings=adapted(document.settings, {"algorithm": "gradient"}))
    text = _("Changed to gradient boosting: AdaBoost.R2 is a median, and no sum over the columns.")
    workspace.edit(document, view=view, spot=None, draft=None, notice=workspace.undo_notice(text))


def can_show_effects(display: Display) -> bool:
    """At once, or by changing AdaBoost.R2 to gradient boosting."""
    return display.pinned is None and display.document.settings.tree_depth is not None


def why_no_effects(display: Display) -> str:
    """Empty if the Effects view can be shown."""
    if display.has_effects:
        return ""
    if display.pinned:
        return _("Effects shows one model at a time, so a comparison has the Scores view.")
    if not display.run.algorithm.additive:
        return _(
            "This model is a median, and no sum over the columns. Effects changes it to gradient boosting."
        )
    return _("This learner is no sum over the columns. For Effects, choose stumps or trees.")


def choose_shown_class(workspace: Workspace, index: int) -> None:
    workspace.update(view=workspace.state.view._replace(shown_class=index))


def _show_columns(workspace: Workspace, columns: tuple[int, ...] | None, view: View) -> None:
    document = workspace.document
    changes: Changes = {"view": view, "spot": None, "draft": None, "tool": "point"}
    changed = edits.with_columns(document, columns)
    if changed.training_features == document.training_features:
        workspace.update(**changes)
        return
    if len(changed.own_stumps) < len(document.own_stumps):
        changes["notice"] = workspace.undo_notice(
            _("Your own stumps on the other features are no longer used.")
        )
    workspace.edit(changed, **changes)


def replace_data(workspace: Workspace, document: Document, cursor: Cursor | None = None) -> None:
    """Keeps the layers, a given round and any lecture."""
    state, project = workspace.state, first_picture(document)
    layers = replace(state.layers, strips=state.preferences.strips)
    shown = replace(project, cursor=cursor or project.cursor, layers=layers)
    workspace.show(shown, notice=replacing_notice(workspace))


def replacing_notice(workspace: Workspace) -> Notice | None:
    """Where edits of the user's are about to be replaced, Undo is offered."""
    old = workspace.document
    edited_scene = workspace.mode.edited_scene
    if any(scene.holds(old) for index, scene in enumerate(workspace.scenes) if index != edited_scene):
        return None
    if own := int(old.dataset.by_hand.sum()):
        return workspace.undo_notice(
            ngettext("This replaced {count} point of yours.", "This replaced {count} points of yours.", own)
        )
    if edited_scene is not None:
        return workspace.undo_notice(_("This replaced the data of scene {number}.", number=edited_scene + 1))
    edited = old.own_stumps or workspace.history.changed_points(old)
    return workspace.undo_notice(_("This replaced your edits.")) if edited else None


def load_preset(workspace: Workspace, name: str) -> None:
    """From one generated shape to another the round stays, so that they can be compared."""
    preset, current = PRESETS[name], preset_of(workspace.document.recipe)
    cursor = Cursor(workspace.state.cursor.t) if current and current.shape and preset.shape else None
    replace_data(workspace, edits.with_preset(workspace.document, preset), cursor)


def new_canvas(workspace: Workspace) -> None:
    replace_data(workspace, edits.with_dataset(workspace.document, Dataset.empty()))
    workspace.update(tool="point")


def choose_axes(workspace: Workspace, axes: Axes) -> None:
    document = workspace.document
    among = document.columns is None or set(axes.features) <= set(document.columns)
    _show_columns(workspace, document.columns if among else axes.features, View.fitting(document, axes))


def switch_layer(workspace: Workspace, name: str) -> None:
    """Turns a field of `Layers` on or off. The shading goes round its three kinds."""
    layers = workspace.state.layers
    now = getattr(layers, name)
    following: Any = {"confidence": "sign", "sign": "off", "off": "confidence"}.get(now, not now)
    workspace.update(layers=replace(layers, **{name: following}))


def change_settings(workspace: Workspace, settings: Settings, gesture: object = None) -> None:
    """One undo step, unless nothing changes. `adapted` makes settings that suit each other."""
    if settings != workspace.document.settings:
        workspace.edit(replace(workspace.document, settings=settings), gesture)


def flip_selection(workspace: Workspace) -> None:
    workspace.edit_points(workspace.document.dataset.flipped(workspace.state.selection))


def delete_selection(workspace: Workspace) -> None:
    workspace.edit_points(workspace.document.dataset.without(workspace.state.selection), selection=NO_ROWS)


def set_cell(workspace: Workspace, row: int, feature: int | None, typed: str) -> None:
    """One of a point's coordinates, or with no feature its label."""
    dataset, rows = workspace.document.dataset, np.array([row])
    try:
        if feature is not None:
            dataset = dataset.with_values(rows, feature, parse_value(dataset, feature, typed))
        else:
            target = required_number(typed) if dataset.is_regression else class_index(dataset, typed)
            dataset = dataset.with_targets(rows, target)
    except ValueError as error:
        workspace.say(str(error), problem=True)
    else:
        workspace.edit_points(dataset)
        offer_fit(workspace, row)


def offer_fit(workspace: Workspace, row: int) -> None:
    """The view never moves by itself, so say if a typed point is outside it."""
    display = workspace.display
    if display.view.scores or row >= len(display.dataset):  # an exercise has refused the new point
        return
    place = zip((display.view.x, display.view.y), display.place_of(row), strict=False)
    if not all(axis.low <= value <= axis.high for axis, value in place):
        workspace.say(
            _("That point is outside the view."), Offer(_("Fit the view"), lambda: fit_view(workspace))
        )


def fit_view(workspace: Workspace) -> None:
    view = workspace.state.view
    fitted = View.fitting(workspace.document, view.axes)
    workspace.update(view=view._replace(x=fitted.x, y=fitted.y), notice=None)


def nudge(workspace: Workspace, across: float, up: float) -> None:
    """For the arrow keys: moves the user's stump, or the selected points, or else the crosshair."""
    state, dataset = workspace.state, workspace.document.dataset
    view, rows = state.view, state.selection
    if len(rows) and state.draft is None:
        xs, ys = (values[rows] for values in view.axes.coordinates(dataset))
        moved = view.axes.moved(dataset, rows, view.x.nudged(xs, across), view.y.nudged(ys, up))
        workspace.edit_points(moved, gesture=rows)  # one undo step until another selection is made
        return
    x, y = state.spot or (view.x.at(0.5), view.y.at(0.5))
    if state.draft is not None and state.draft.threshold is not None:
        x = y = state.draft.threshold
    fractions = np.clip([view.x.fraction(x) + across, view.y.fraction(y) + up], 0, 1).tolist()
    place = (
        view.x.tidy_at(fractions[0]),
        0.0 if workspace.display.on_a_line else view.y.tidy_at(fractions[1]),
    )
    if state.draft is None:
        workspace.update(spot=place, notice=None)
    else:
        move_draft(workspace, place)


def place_at_crosshair(workspace: Workspace) -> None:
    display = workspace.display
    if display.draft is not None:
        commit_draft(workspace)
    elif display.spot is None:
        workspace.select([])
        nudge(workspace, 0, 0)
    else:
        xs, ys = np.array([display.spot]).T
        workspace.edit_points(
            display.view.axes.added(
                workspace.document.dataset, xs, ys, display.anchor, workspace.state.paint_class
            )
        )


def select_neighbour(workspace: Workspace, step: int) -> None:
    """The next point from left to right, or in the Effects view the table's next row."""
    display = workspace.display
    order = np.arange(len(display.dataset))
    if not display.shows_effects:
        order = np.argsort(display.view.axes.coordinates(display.dataset)[0], kind="stable")
    place = int((order == display.selection[0]).argmax()) + step if len(display.selection) else min(step, 0)
    workspace.select([order[place % len(order)]])
