"""Everything a painter needs, frozen. The window and the exports both build one and draw it."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property, lru_cache

import numpy as np

from adaviz.core import scores_view
from adaviz.core.alpha_loss import AlphaLoss, weights_with
from adaviz.core.arrays import Bools, Floats, Indices
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.effects import is_sum
from adaviz.core.evaluation.question import UNASKED, Answer
from adaviz.core.frame import Cursor, Frame, Phase, phases_of
from adaviz.core.jitter import room, spread
from adaviz.core.learners.learner import FULL_DEPTH, Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.plane import Plane
from adaviz.core.run import Run
from adaviz.core.view import Layers, View, ViewKind, is_spread
from adaviz.drawing.theme import LIGHT, Theme
from adaviz.explain.rules import shown_alpha
from adaviz.explain.shortening import Names, names_of

NO_ROWS: Indices = np.empty(0, dtype=np.intp)
_MOST_SWEPT = 5_000  # points; with more, working out every threshold's cost would hold up the step into Fit


@lru_cache(maxsize=8)  # the same object each time, or every picture would seem to have changed
def _with_names(theme: Theme, names: Names) -> Theme:
    return replace(theme, names=names)


@dataclass(frozen=True, eq=False)
class Display:
    frame: Frame
    view: View
    _: KW_ONLY
    layers: Layers = field(default_factory=Layers)
    theme: Theme = LIGHT
    selection: Indices = field(default_factory=lambda: NO_ROWS)
    what_if: tuple[float, ...] | None = None  # the selected row's features, as the user has changed them
    pinned: Frame | None = None  # the comparison's run at the same moment
    spot: tuple[float, float] | None = None  # a place being inspected, and the keyboard's crosshair
    draft: Stump | None = None  # the user's stump, not yet committed, or the search's candidate
    alone: int | None = None  # a round whose learner is shown by itself
    doubled_alpha: bool = False  # as scikit-learn and ESL print it
    trial_alpha: float = 0.0  # where the handle on the loss curve has been dragged
    tries_alpha: bool = False  # whether the points have the weights that this α would give
    traced: float | None = None  # on the screen in Fit: how many features the search has swept so far
    preview: bool = False  # whether round 0 hints at the finished ensemble
    guided: bool = False  # whether a lesson or practice is telling the user what to do
    in_scene: bool = False  # whether it is a lecture's scene, which goes by the clicker
    formulas: bool = True  # whether the card has them; a first lesson does without
    answering: bool = False  # whether the draft was typed as an exercise's answer, and cannot be dragged
    log_rounds: bool = False  # whether charts put the rounds on a logarithmic axis
    answer: Answer = UNASKED  # Evaluate's, about this document
    training: bool = False  # whether more rounds are on their way

    def __post_init__(self) -> None:
        if (names := names_of(self.dataset)) is not self.theme.names:
            object.__setattr__(self, "theme", _with_names(self.theme, names))
        if self.view.scores:  # its axes follow the round
            axes, x, y, *_rest = scores_view.view_of_round(self.run, self.alone or self.frame.t)
            object.__setattr__(self, "view", self.view._replace(axes=axes, x=x, y=y))

    @property
    def run(self) -> Run:
        return self.frame.run

    @property
    def document(self) -> Document:
        return self.frame.run.document

    @property
    def dataset(self) -> Dataset:
        return self.frame.dataset

    @property
    def learner(self) -> Learner | None:
        """The weak learner that the picture is about; None where it is about the ensemble."""
        if self.draft is not None:
            return self.draft
        if self.alone:
            return self.run.rounds[self.alone - 1].learner
        if self.frame.t and (self.frame.phase is not Phase.COMBINE or self.tries_alpha):
            return self.run.rounds[self.frame.t - 1].learner
        return None

    @property
    def shows_effects(self) -> bool:
        """Whether the Effects view takes the canvas's place. Where it cannot, the Scores view stands in."""
        return self.view.scores and self.view.effects and self.has_effects

    @property
    def has_effects(self) -> bool:
        """The model must be a sum, and alone: two grids of plots have no room side by side."""
        return self.pinned is None and is_sum(self.document)

    @property
    def view_kind(self) -> ViewKind:
        """What is on show, which is not always what the view asks for."""
        if self.shows_effects:
            return "effects"
        if self.view.scores:
            return "scores"
        return "plane"

    def without_effects(self) -> Display:
        """With the Scores view in place of Effects, for a picture that is too small for a plot a column."""
        return replace(self, view=self.view._replace(effects=False))

    @property
    def shown_class(self) -> int:
        """The view's, or the last if an edit has left fewer classes."""
        return min(self.view.shown_class, max(len(self.dataset.classes) - 1, 0))

    @property
    def takes_threshold(self) -> bool:
        return len(self.dataset.classes) == 2 and not self.guided

    @property
    def cut(self) -> float:
        return self.frame.cut

    @cached_property
    def wrong(self) -> Bools:
        """The rows marked in red: always the mistakes of whatever is shaded."""
        frame, learner = self.frame, self.learner
        if self.dataset.classes and learner is None and frame.t:
            return frame.ensemble_mistakes
        if self.dataset.classes and learner is not None:
            if self.draft is not None or self.alone:
                return frame.mistakes_of(learner)
            if frame.reached(Phase.MEASURE):
                return frame.learner_mistakes
        return np.zeros(len(self.dataset), dtype=bool)

    @property
    def has_search(self) -> bool:
        """Whether this is the Fit of a stump that was searched for, and may show it.

        Without the strips, a lesson keeps its answers, and a regression has no margin for the curve.
        """
        past = self.frame.round
        if past is None or self.frame.phase is not Phase.FIT or self.alone or not self.run.has_one_search:
            return False
        if self.shows_effects or (past.own and self.draft is None):
            return False
        if self.layers.strips == "steps":
            return False
        if self.layers.strips == "off" and (self.guided or self.dataset.is_regression):
            return False
        return isinstance(past.learner, Stump) and len(self.dataset) <= _MOST_SWEPT

    @property
    def tried_alpha(self) -> float:
        """The handle's α as the formulas have it: never doubled, and within the chart."""
        low, high = AlphaLoss.of(self.frame).alphas
        return min(max(self.trial_alpha / shown_alpha(self.run, 1.0, self.doubled_alpha), low), high)

    @cached_property
    def tried_weights(self) -> Floats | None:
        """While an α is being tried, the weights that it would give. They take the place of the frame's."""
        if self.tries_alpha:
            return weights_with(self.frame, self.tried_alpha)
        return None

    @property
    def shows_newest(self) -> bool:
        """Whether the ensemble's picture has the newest learner's lines. A full tree's would hide the boundary."""
        return self.document.settings.tree_depth != FULL_DEPTH

    @property
    def on_a_line(self) -> bool:
        """Whether the points have classes and one feature, so that height means nothing."""
        return self.view.axes.up is None and not (self.dataset.is_regression or self.view.scores)

    @property
    def takes_points(self) -> bool:
        """Whether a place on the canvas could be a point: not among scores, nor on a categorical axis."""
        origin = self.dataset.origin
        return not (self.view.scores or (origin and any(map(origin.word, self.view.axes.features))))

    @property
    def is_slice(self) -> bool:
        """Whether the model also uses features that are not on the axes."""
        return not (self.view.scores or set(self.document.training_features) <= set(self.view.axes.features))

    @cached_property
    def places(self) -> tuple[Floats, Floats]:
        """Where each row is drawn, across and up. Rows that would coincide are spread, never across a split."""
        view = self.view
        if view.scores:
            return self._places_by_score()
        xs, ys = view.axes.coordinates(self.dataset)
        if not is_spread(self.dataset):
            return xs, ys
        edges = self.plane.leaves(len(self.run.rounds)) if self.plane.exact else np.empty((0, 4))
        xs = spread(xs, room(xs), np.append(edges[:, 1], view.x), 0)
        if view.axes.up is not None:
            ys = spread(ys, room(ys), np.append(edges[:, 3], view.y), 1)
        return xs, ys

    def _places_by_score(self) -> tuple[Floats, Floats]:
        t, rounds = self.alone or max(self.frame.t, 1), self.run.rounds
        split = scores_view.first_split(rounds[t - 1].learner) if rounds else None
        xs, ys = scores_view.places(self.frame, self.view, split)
        if self.cut:  # spreading must not carry a point across the moved threshold
            scores, combined = self.frame.scores, self.frame.combined
            same_side = self.run.verdicts(ys, combined) == self.run.verdicts(scores, combined)
            ys = np.where(same_side, ys, scores)
        return xs, ys

    @property
    def selected_row(self) -> int | None:
        return int(self.selection[0]) if len(self.selection) == 1 else None

    @property
    def selected_point(self) -> Floats | None:
        """The selected row's features, with any that the user has changed to see the answer."""
        if self.selected_row is None:
            return None
        if self.what_if is not None:
            return np.array(self.what_if)
        point: Floats = self.dataset.points[self.selected_row]
        return point

    @property
    def last_round(self) -> int:
        return max(len(self.run.rounds), len(self.pinned.run.rounds) if self.pinned else 0)

    @property
    def cursor(self) -> Cursor:
        """The shared moment: of two compared runs, the shorter rests at its end."""
        return max(self.frame.cursor, (self.pinned or self.frame).cursor)

    @property
    def phases(self) -> tuple[Phase, ...]:
        """Those that either side of a comparison has."""
        return max(phases_of(self.run), phases_of((self.pinned or self.frame).run), key=len)

    @cached_property
    def anchor(self) -> tuple[float, ...]:
        """Where the features off the axes are held: at the selected point, or else at the medians."""
        if len(self.dataset.features) == len(self.view.axes.features):
            return (0.0,) * len(self.dataset.features)
        if self.is_slice and self.selected_row is not None:
            return tuple(self.dataset.points[self.selected_row].tolist())
        return _medians(self.dataset)

    @property
    def plane(self) -> Plane:
        return _plane(self.run.trained, self.view.axes, self.anchor)

    def place(self, x: float, y: float) -> tuple[float, ...]:
        """The coordinates that mean something: on a line or among scores, height is no feature."""
        return (x,) if self.on_a_line or self.view.scores else (x, y)

    def place_of(self, row: int) -> tuple[float, ...]:
        return self.place(*(float(values[row]) for values in self.view.axes.coordinates(self.dataset)))

    def point_at(self, x: float, y: float) -> Floats:
        """A table of one row, for a place on the canvas."""
        return self.view.axes.embed(np.array([x]), y, self.anchor)

    def scores_at(self, x: float, y: float) -> Floats:
        """The scores on show there, as a table of one row."""
        return self.plane.scores_at(self.point_at(x, y), self.frame.combined)

    def changes_since(self, other: Display) -> set[str]:
        """The names of the fields that are no longer the same objects."""
        names = (each.name for each in fields(self))
        return {name for name in names if getattr(self, name) is not getattr(other, name)}

    def pinned_side(self) -> Display:
        """The left half of a comparison, as a display of its own."""
        assert self.pinned is not None
        return replace(self, frame=self.pinned, pinned=self.frame, draft=None, alone=None, tries_alpha=False)


_plane = lru_cache(maxsize=2)(Plane)  # one for each side of a comparison


@lru_cache(maxsize=1)
def _medians(dataset: Dataset) -> tuple[float, ...]:
    if not len(dataset):
        return (0.0,) * len(dataset.features)
    # The lower middle value: a mean of two could overflow, or fall between a one-hot feature's 0 and 1.
    return tuple(np.quantile(dataset.points, 0.5, axis=0, method="lower").tolist())
