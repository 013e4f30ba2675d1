"""An evaluation's curves, and with its verdict the chart of a scene or an export."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from adaviz.core.evaluation.evaluation import Evaluation
from adaviz.core.evaluation.question import Query
from adaviz.core.project import Project
from adaviz.drawing.chart import Chart, Mark, Series, from_zero
from adaviz.drawing.scales import round_axis
from adaviz.explain.verdict import row_names, verdict_parts
from adaviz.features.charts.kind import ChartKind, Figures, with_takeaway
from adaviz.language import N_, _, sentences

if TYPE_CHECKING:
    from adaviz.drawing.display import Display
    from adaviz.drawing.theme import Theme


def curve_ink(theme: Theme, index: int) -> str:
    """Not blue, orange, violet or red, which mean other things."""
    inks = theme.held_out, theme.classes[4], theme.classes[5], theme.ink, theme.classes[3], theme.classes[7]
    return inks[index % len(inks)]


def evaluation_chart(
    evaluation: Evaluation, names: list[str], theme: Theme, *, banded: int, current: bool, log_rounds: bool
) -> Chart:
    """Only one curve has its band, since several would hide each other. Out of date, all are grey."""
    curves, classes = evaluation.curves, bool(evaluation.splits.dataset.classes)
    rounds = np.arange(1, len(curves[0].mean) + 1)
    inks = [curve_ink(theme, index) if current else theme.line for index in range(len(curves))]
    series = [
        Series(name, rounds, curve.mean, ink) for name, curve, ink in zip(names, curves, inks, strict=True)
    ]
    baseline = np.full(len(rounds), evaluation.baseline)
    series.append(Series(_("Guessing"), rounds, baseline, theme.muted if current else theme.line, "dashed"))
    marks: tuple[Mark, ...] = ()
    if current:
        band = np.array([curves[banded].low, curves[banded].high])
        series.append(Series("", rounds, band, inks[banded], "band"))
        if evaluation.recommends:
            first, last = curves[banded].good_rounds
            good = slice(first - 1, last)
            series.append(Series("", rounds[good], band[:, good], inks[banded], "band"))
            marks = tuple(
                Mark(curve.chosen_round, curve.chosen_error, ink)
                for curve, ink in zip(curves, inks, strict=True)
            )
    # The first rounds may be far worse than the rest, and would flatten the part that matters.
    tops = [
        np.append(curve.mean[len(rounds) // 10 :], curve.high[curve.chosen_round - 1]) for curve in curves
    ]
    y = from_zero(*tops, baseline, least=0.05 if classes else 1e-300)
    return Chart(
        title=_title(evaluation, current),
        x_name=_("round"),
        y_name=_("error"),
        x=round_axis(len(rounds), log_rounds),
        y=y,
        series=series,
        marks=marks,
        percent=classes,
        reading=_("Round"),
        whole_x=True,
        has_key=False,
    )


def _title(evaluation: Evaluation, current: bool) -> str:
    if not current:
        return _("Out of date")
    if evaluation.balanced:
        return _("Mean held-out balanced error")
    if evaluation.splits.dataset.classes:
        return _("Mean held-out error")
    return _("Mean held-out squared error")


def kept_question(project: Project | None) -> Query | None:
    """The question of a project or scene that shows Evaluate."""
    if project is None or project.chart.page != EVALUATE.name:
        return None
    return Query.named(project.chart.varied, project.chart.effort)


def answer(display: Display) -> Figures:
    """The curves grow split by split, and the verdict comes with the last."""
    question, evaluation, problem = display.answer
    if problem:
        return problem
    if evaluation is None:
        method = _("Each value is trained several times, and tested on points it has not seen.")
        return sentences(_("Evaluating…"), method)
    names, best = row_names(evaluation, question.setting), evaluation.best
    chart = evaluation_chart(
        evaluation, names, display.theme, banded=best, current=True, log_rounds=display.log_rounds
    )
    if evaluation.finished:
        parts, marks = verdict_parts(evaluation, question.setting), list(chart.marks)
    else:
        done, total, marks = len(evaluation.errors), len(evaluation.splits), []
        parts = [_("Evaluating…"), _("{done} of {total} splits so far.", done=done, total=total)]
    if marks:  # no tooltip says what the dots are
        marks[best] = marks[best]._replace(text=_("Round {t}", t=round(marks[best].x)), towards=(1.5, -2.5))
    told = (with_takeaway(chart, display, sentences(*parts[:count])) for count in range(len(parts), 0, -1))
    whole, *briefer = (each.takeaway for each in told)
    return [replace(chart, marks=tuple(marks), has_key=True, takeaway=whole, briefer=tuple(briefer))]


EVALUATE = ChartKind(
    name="evaluate",
    title=N_("Evaluate"),
    meaning=N_("Choose the rounds, rate, depth or algorithm by cross-validation."),
    build=answer,
    export_options=("title", "legend", "log_rounds"),
    needs_rounds=False,
    evaluates=True,
    captioned_round=lambda display: None,
)
