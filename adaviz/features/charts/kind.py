"""The entry that declares a chart."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar, cast

from adaviz.core.run import Run
from adaviz.drawing.chart import Chart, Figure, Mark
from adaviz.explain.findings.finding import about_model

if TYPE_CHECKING:
    from adaviz.drawing.display import Display

Figures = list[Figure] | str  # from the top down, or the reason why there is nothing to show
ExportOption = Literal["title", "legend", "log_rounds", "log_error", "at"]  # the fields of FigureOptions
AnyFigure = TypeVar("AnyFigure", bound=Figure)


def with_takeaway(
    figure: AnyFigure, display: Display, text: str, *marks: Mark, of_both: bool = False
) -> AnyFigure:
    """With its sentence, and marks on what that means. In a lesson they would give the answers away."""
    if display.guided or not text:
        return figure
    if display.pinned and not of_both:
        text = about_model(text, display.document, display.pinned.run.document)
    told: Figure = replace(figure, takeaway=text)
    if isinstance(told, Chart):
        told = replace(told, marks=(*marks, *told.marks))  # a handle stays the last
    return cast("AnyFigure", told)


class ChosenRounds(NamedTuple):
    """How a chart with the export option "at" draws several rounds at once."""

    build: Callable[[Display, Sequence[int]], Figures]
    most: int


@dataclass(frozen=True, kw_only=True)
class ChartKind:
    """All that the window, Present, scenes, lessons and exports know of a chart."""

    name: str  # in projects, lessons, `--view` and the library
    title: str  # marked with N_, like the meaning
    meaning: str  # the tooltip
    build: Callable[[Display], Figures]
    applies: Callable[[Run], bool] = lambda run: True
    present_key: str | None = None  # without one, it is in Present's menu only
    export_options: tuple[ExportOption, ...] = ("title", "legend")

    # Few charts need the rest.
    has_tab: bool = False  # otherwise it is under More
    needs_rounds: bool = True  # False if it has something to show of a run without rounds
    in_lessons: bool = True  # False if it would give the outcome away
    follows_point: bool = False  # then an export must choose one
    shows_both_models: bool = False  # of a comparison, so that an export's caption names neither
    uses_folds: bool = False  # then an export cross-validates first
    evaluates: bool = False  # then it shows the answer to a question, and is about no one round
    handle: Literal["trial_alpha", "threshold"] | None = None  # what dragging its open dot sets
    chosen_rounds: ChosenRounds | None = None
    # The round that an export's caption names. None if the title says it.
    captioned_round: Callable[[Display], int | None] = lambda display: display.frame.combined
    # Below 1, an export is magnified, so that a few numbers or bars do not leave the page half empty.
    page_share: Callable[[Display], float] = lambda display: 1.0
