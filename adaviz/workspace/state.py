"""What the user is looking at and doing, as one frozen value."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypedDict

import numpy as np

from adaviz.core.arrays import Indices
from adaviz.core.document import Document
from adaviz.core.evaluation.question import UNASKED, Answer
from adaviz.core.frame import Cursor
from adaviz.core.learners.stump import Stump
from adaviz.core.project import Project
from adaviz.core.training import takes_own_stumps
from adaviz.core.view import Layers, View
from adaviz.drawing.display import NO_ROWS
from adaviz.drawing.theme import LIGHT, Theme
from adaviz.workspace.preferences import Preferences


class Offer(NamedTuple):
    """A button in the message bar."""

    text: str
    accept: Callable[[], object]


class Notice(NamedTuple):
    """A sentence for the message bar, with the next things to try."""

    text: str
    offers: tuple[Offer, ...] = ()
    problem: bool = False


@dataclass(frozen=True, eq=False)
class State:
    """Everything besides the document. Undo restores only the view and the threshold."""

    view: View
    cursor: Cursor  # where the user asked to be; a shorter run shows its last round meanwhile
    layers: Layers
    selection: Indices
    preferences: Preferences  # those in force; a mode may have borrowed some from the user's
    theme: Theme = LIGHT
    tool: str = "point"
    paint_class: int = 1
    spot: tuple[float, float] | None = None  # the keyboard's crosshair, or a place being inspected
    what_if: tuple[float, ...] | None = None  # the selected row's features, as the user has changed them
    draft: Stump | None = None  # the user's stump, not yet committed
    alone: int | None = None  # a round whose learner is shown by itself
    trial_alpha: float = 0.0  # where the handle on the loss curve has been dragged
    threshold: float = 0.0  # as in Run.at_threshold; see `keeps_threshold` for how long it lasts
    preview: bool = False  # once a point is edited, round 0 hints at what will be learnt
    answer: Answer = UNASKED  # Evaluate's, which the Evaluator keeps true of the document
    notice: Notice | None = None
    editing: bool = False  # in Present, where the mouse otherwise only points
    blank: bool = False  # in Present, a black screen
    playing: bool = False
    fault: str | None = None  # what is wrong with the answer given on a lesson's card


class Changes(TypedDict, total=False):
    """Fields of the State to be replaced."""

    view: View
    cursor: Cursor
    layers: Layers
    selection: Indices
    preferences: Preferences
    theme: Theme
    tool: str
    paint_class: int
    spot: tuple[float, float] | None
    what_if: tuple[float, ...] | None
    draft: Stump | None
    alone: int | None
    trial_alpha: float
    threshold: float
    preview: bool
    answer: Answer
    notice: Notice | None
    editing: bool
    blank: bool
    playing: bool
    fault: str | None


def picture_of(project: Project) -> Changes:
    """The changes that show a project as it was saved."""
    return Changes(
        view=project.view,
        cursor=project.cursor,
        layers=project.layers,
        selection=np.array(project.selection, dtype=np.intp),
        threshold=project.threshold,
        spot=None,
        what_if=None,
        draft=None,
        preview=False,
        paint_class=1,
    )


def keeps_threshold(before: Document, after: Document) -> bool:
    """A moved threshold outlasts edits of the points and Compare. Other settings put F on another scale."""
    same_problem = after.identity is before.identity and after.dataset.classes == before.dataset.classes
    return same_problem and after.settings == before.settings


def after_edit(state: State, before: Document, after: Document, changes: Changes) -> State:
    """The state with `changes` made, and without whatever no longer fits the document."""
    state = replace(state, notice=None, alone=None, trial_alpha=0.0)
    if not keeps_threshold(before, after):
        state = replace(state, threshold=0.0)
    if after.dataset is not before.dataset:
        state = replace(state, what_if=None)
    state = replace(state, **changes)
    if "selection" not in changes and len(before.dataset) != len(after.dataset):
        state = replace(state, selection=NO_ROWS)
    classes = len(after.dataset.classes)
    if state.paint_class >= classes:
        state = replace(state, paint_class=0 if classes == 1 else 1)
    if state.tool == "stump" and (state.draft is None or "view" in changes or not takes_own_stumps(after)):
        state = replace(state, tool="point", draft=None)
    return state
