"""What is saved: a document with the picture of it, and a lecture's scenes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from adaviz.core.document import Document
from adaviz.core.frame import Cursor
from adaviz.core.view import Axes, Layers, View

Walk = Literal["none", "phases", "rounds", "strides"]
Varied = Literal["rounds", "learning_rate", "depth", "learner", "algorithm"]
Effort = Literal["quick", "careful", "thorough"]
MOST_SCENES = 500


class ChartChoice(NamedTuple):
    """The chart or Code page that goes with the canvas."""

    page: str | None = None
    alone: bool = False  # in Present, in place of the canvas
    log_rounds: bool = False
    varied: str = "rounds"  # Evaluate's question: one of Varied, and one of Effort
    effort: str = "quick"


@dataclass(frozen=True, eq=False)
class Project:
    """A document and the picture of it: all that is needed to come back to the same place."""

    document: Document
    view: View
    cursor: Cursor = field(default_factory=Cursor)
    layers: Layers = field(default_factory=Layers)
    selection: tuple[int, ...] = ()
    chart: ChartChoice = field(default_factory=ChartChoice)
    scenes: tuple[Scene, ...] = ()  # of a lecture
    threshold: float = 0.0  # where it has been moved to on the ROC curve, as in Display

    @classmethod
    def of(cls, document: Document, axes: Axes | None = None) -> Project:
        return cls(document, View.fitting(document, axes))


@dataclass(frozen=True, eq=False)
class Scene:
    """One part of a lecture: what is on show, and what is said of it, and how far a clicker walks."""

    title: str
    project: Project  # with no scenes of its own
    walk: Walk = "none"
    end: Cursor = field(default_factory=Cursor)
    # These three are in the markup of explain/markup.py.
    caption: str = ""
    answer: str = ""  # if there is one, the scene is a question, and its first click reveals this
    notes: str = ""  # which the class never sees
    words_only: bool = False  # the caption is the whole slide, with no picture and no walk

    def holds(self, document: Document) -> bool:
        """Whether it has the same data and models."""
        parts = "dataset", "settings", "columns", "own_stumps", "pinned"
        return all(getattr(self.project.document, part) == getattr(document, part) for part in parts)


class Staging(NamedTuple):
    """What the window shows, and what is pointed at."""

    project: Project
    page: str = "points"
    tool: str = "inspect"
    panel: str | None = None
    points: tuple[int, ...] = ()  # rows
    new_point: tuple[float, ...] | None = None  # the features of one that is not in the data
    formulas: bool = True  # whether the card of phases has them
