"""Charts by round: the errors, their bound, ε and α."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.evaluation.folds import is_table
from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.core.interval import Interval
from adaviz.core.run import Run
from adaviz.drawing.chart import Chart, Dash, Figure, Mark, Series, from_zero
from adaviz.drawing.scales import round_axis
from adaviz.explain.findings import of_charts
from adaviz.explain.findings.unseen import guessing_error, judging_folds, unseen_errors
from adaviz.explain.names import differences, short_name
from adaviz.explain.rules import error_text, shown_alpha, tested_name, with_threshold
from adaviz.features.charts.kind import ChartKind, with_takeaway
from adaviz.language import N_, _, in_context, labelled

if TYPE_CHECKING:
    from adaviz.drawing.display import Display
    from adaviz.drawing.theme import Theme


def by_round(display: Display, title: str, y_name: str, y: Interval, series: list[Series]) -> Chart:
    """A chart with the rounds across and the cursor on it."""
    x = round_axis(display.last_round, display.log_rounds)
    return Chart(title, _("round"), y_name, x, y, series, now=position(display.cursor), reading=_("Round"))


def position(cursor: Cursor) -> float:
    """Where the cursor is on an axis of rounds. Each phase is a fifth of a round."""
    return cursor.t - (Phase.COMBINE - cursor.phase) / len(Phase)


def numbered(values: Array) -> tuple[Array, Array]:
    """The rounds from 1, and the values: a series' xs and ys."""
    return np.arange(1, len(values) + 1), values


def has_bound(run: Run) -> bool:
    """Whether ∏Z bounds the plotted error. With unequal starting weights it bounds a weighted one instead."""
    equal = run.sample.prior is None
    return equal and len(run.classes) == 2 and run.algorithm.exponential_loss


def log_bounds(run: Run) -> Floats:
    """ln ∏Z after each round."""
    return np.log([past.normaliser for past in run.rounds]).cumsum()


def errors(display: Display) -> list[Figure]:
    chart = error_curves(display)
    if display.pinned and (found := of_charts.compared_errors(display.pinned, display.frame)):
        chart = with_takeaway(chart, display, found.text, of_both=True)
    elif found := of_charts.lowest_error(display.frame):
        ink = display.theme.held_out if unseen_errors(display.frame) else display.theme.ink
        chart = with_takeaway(chart, display, found.text, Mark(found.x, found.y, ink))
    return [chart]


def error_curves(display: Display) -> Chart:
    """The ensemble's error by round. As the timeline it needs no takeaway, since the message bar is under it."""
    run = display.run
    if left := display.pinned:
        series = _curves_of(left, display.theme, "dashed", other=run)
        series += _curves_of(display.frame, display.theme, "line", other=left.run)
    else:
        series = _own_curves(display)
    series += _guessing(display)
    if run.classes:
        title = _("The ensemble's error by round")
        y_name = _("error") if len(series) > 1 else _("training error")
    else:
        title, y_name = _("Mean squared error by round"), _("mean squared error")
    least = 0.1 if run.classes or not run.rounds else 1e-9
    y = from_zero(*(curve.ys for curve in series), least=least)
    chart = by_round(display, with_threshold(title, run), y_name, y, series)
    chart = replace(chart, percent=bool(run.classes))
    if not (display.cursor.t or display.preview):
        # At round 0, a curve in view would say that training is over before Play is pressed.
        chart = replace(chart, fade=1.0)
    return chart


def timeline(display: Display) -> list[Figure]:
    """Of a table, its title says how well the ensemble on show predicts, which a message may be covering."""
    chart = error_curves(display)
    if display.pinned:
        return [chart]
    return [replace(chart, title=unseen_title(display) or chart.title)]


def unseen_title(display: Display) -> str:
    """A table's error on unseen rows at the round on show, and that of guessing. Empty where there is none to give."""
    frame, unseen = display.frame, unseen_errors(display.frame)
    if not (unseen and frame.combined and is_table(frame.run)) or display.guided or frame.run.threshold:
        return ""
    baseline = guessing_error(frame)
    assert baseline is not None
    error = error_text(frame.run, unseen.errors[frame.combined - 1])
    guessing = error_text(frame.run, baseline)
    if frame.run.classes:
        return _("Unseen: {error} wrong, guessing {guessing}", error=error, guessing=guessing)
    return _("Unseen: MSE {error}, guessing {guessing}", error=error, guessing=guessing)


def _own_curves(display: Display) -> list[Series]:
    theme, run = display.theme, display.run
    series = _curves_of(display.frame, theme, "line", None)
    if folds := judging_folds(display.frame):
        curve, count = folds.evaluation.curves[0], len(run.rounds)
        edges = np.array([curve.low[:count], curve.high[:count]])
        series.append(Series(_("95% range"), np.arange(1, count + 1), edges, theme.held_out, "band"))
    if run.classes and run.test_errors is not None and not run.sample.fresh:
        rounds, tested = numbered(run.test_errors)
        edges = _wilson_interval(tested, run.sample.tested)
        series.append(Series(_("95% range"), rounds, edges, theme.held_out, "band"))
    if run.oob_errors is not None:
        rounds, unseen = numbered(run.oob_errors)
        known = unseen >= 0
        series.append(Series(_("out of bag"), rounds[known], unseen[known], theme.ink, "dotted"))
    return series


def _guessing(display: Display) -> list[Series]:
    """The line that a table's error on unseen rows has to get below."""
    error = guessing_error(display.frame)
    if error is None or display.guided or not display.last_round:
        return []
    if display.pinned and guessing_error(display.pinned) not in (None, error):  # only one is balanced
        return []
    ends = np.array([0, display.last_round])
    style: Dash = "dotted" if display.pinned else "dashed"  # in a comparison, dashes are the other model
    return [Series(_("guessing"), ends, np.full(2, error), display.theme.muted, style)]


def _wilson_interval(errors: Floats, count: int, z: float = 1.96) -> Floats:
    """Where the true error lies, 95 times in 100, when `errors` were measured on `count` points."""
    centre = errors + z**2 / (2 * count)
    reach = z * np.sqrt(errors * (1 - errors) / count + z**2 / (4 * count**2))
    return (np.array([centre - reach, centre + reach]) / (1 + z**2 / count)).clip(0, 1)


def _curves_of(frame: Frame, theme: Theme, style: Dash, other: Run | None) -> list[Series]:
    """Beside another run they bear the model's name, and on paper every setting that differs."""
    run, name = frame.run, _(in_context("error", "training points"))
    curves = [Series(name, *numbered(run.train_errors), theme.ink, style)]
    if unseen := unseen_errors(frame):
        curves.append(Series(_unseen_name(run, other), *numbered(unseen.errors), theme.held_out, style))
    if other is None:
        return curves
    model, in_full = short_name(run.document, other.document), differences(run.document, other.document)
    return [
        curve._replace(name=labelled(model, curve.name), printed_name=f"{curve.name} · {in_full}")
        for curve in curves
    ]


def _unseen_name(run: Run, other: Run | None) -> str:
    if run.sample.tested:
        return tested_name(run)
    if run.document.settings.balance:
        return _("unseen rows, classes balanced")
    if other:  # the key has the models' names to fit in
        return _("unseen rows")
    return _("unseen rows (cross-validated)")


def bound(display: Display) -> list[Figure]:
    """The training error under its bound ∏Z."""
    theme, run = display.theme, display.run
    bounds = np.exp(log_bounds(run))
    title, name = _("Training error ≤ ∏Z = mean exp(−yF)"), _("training error")
    if run.threshold:  # the bound does not hold for another
        title, name = _("Training error at F = 0 ≤ ∏Z = mean exp(−yF)"), _("training error at F = 0")
    series = [
        Series(_("loss ∏Z"), *numbered(bounds), theme.muted, "dashed"),
        Series(name, *numbered(run.trained.train_errors), theme.ink),
    ]
    chart = by_round(display, title, _("error and loss"), from_zero(bounds), series)
    if found := of_charts.error_rose_as_loss_fell(display.frame, bounds):
        rose = Mark(found.x, found.y, theme.mistake, _("error rose"), towards=(4.5, -1.7))
        fell = Mark(found.x, bounds[int(found.x) - 1], theme.ink, _("loss fell"), towards=(1.5, -3.5))
        chart = with_takeaway(chart, display, found.text, fell, rose)
    elif found := of_charts.error_under_loss(display.frame, bounds):
        chart = with_takeaway(chart, display, found.text, Mark(found.x, found.y, theme.ink))
    return [chart]


def error_and_vote(display: Display) -> list[Figure]:
    """Each round's weighted error ε, and under it α where that follows from ε."""
    theme, run = display.theme, display.run
    weighted = np.array([past.error for past in run.rounds])
    series = [Series("ε", *numbered(weighted), theme.mistake)]
    chance = 1 - 1 / max(run.classes_present, 2)
    series.append(
        Series("", np.array([0, display.last_round]), np.full(2, chance), theme.muted, "dotted", _("chance"))
    )
    title = _("Weighted error ε (dotted: chance)")
    charts = [by_round(display, title, _("error ε"), from_zero(weighted, least=chance), series)]
    if run.algorithm.earned_votes:
        alphas = run.alphas * shown_alpha(run, 1.0, display.doubled_alpha)
        y = Interval(min(float(alphas.min()) * 1.1, 0), from_zero(alphas).high)
        bars = Series("α", *numbered(alphas), theme.ink, "bars")
        charts.append(by_round(display, _("Vote α"), _("vote α"), y, [bars]))
    if found := of_charts.least_weighted_error(display.frame):
        charts[0] = with_takeaway(charts[0], display, found.text, Mark(found.x, found.y, theme.mistake))
    return [*charts]


CHARTS = [
    ChartKind(
        name="errors",
        title=N_("Errors"),
        meaning=N_(
            "The ensemble's error after each round. A table with nothing held out is cross-validated: each fifth of "
            "its rows tests a model trained on the rest. Click or drag to go to a round."
        ),
        build=errors,
        present_key="1",
        export_options=("title", "legend", "log_rounds", "log_error"),
        needs_rounds=False,
        in_lessons=False,
        shows_both_models=True,
        uses_folds=True,
    ),
    ChartKind(
        name="bound",
        title=N_("Error bound"),
        meaning=N_(
            "The product of the normalisers Z is the exponential loss, and training error at F = 0 never exceeds it."
        ),
        build=bound,
        applies=has_bound,
        present_key="4",
        export_options=("title", "legend", "log_rounds", "log_error"),
    ),
    ChartKind(
        name="votes",
        title=N_("ε and α by round"),
        meaning=N_(
            "Each round's weighted error and its α. Where α is earned, the nearer to chance, the smaller it is."
        ),
        build=error_and_vote,
        applies=lambda run: run.algorithm.weighted,
        present_key="5",
        export_options=("title", "legend", "log_rounds"),
    ),
]
