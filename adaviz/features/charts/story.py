"""One point's story: its weight over the rounds, and the votes that add up to its score."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np

from adaviz.core.arrays import LARGEST, Array, Floats, saturating
from adaviz.core.interval import Interval
from adaviz.core.run import Run
from adaviz.drawing.chart import Chart, Mark, Series, from_zero
from adaviz.explain.findings import of_charts
from adaviz.explain.findings.finding import ChartFinding
from adaviz.explain.names import class_name
from adaviz.explain.numbers import decimal, short, signed
from adaviz.explain.readout import spot_name
from adaviz.explain.rules import class_label, with_threshold
from adaviz.features.charts.errors import by_round, has_bound, log_bounds, numbered
from adaviz.features.charts.kind import ChartKind, Figures, with_takeaway
from adaviz.language import N_, _, isolated

if TYPE_CHECKING:
    from adaviz.drawing.display import Display

_SAMPLED_WEIGHTS = 400_000  # rows times rounds, where each round's weights must be worked out whole


def story(display: Display) -> Figures:
    row, dataset, run = display.selected_row, display.dataset, display.run
    if display.spot is not None:
        point, row = tuple(display.point_at(*display.spot)[0].tolist()), None
        name = spot_name(dataset, display.view, display.place(*display.spot))
    elif row is not None:
        point, name = tuple(dataset.points[row].tolist()), _("point {n}", n=row + 1)
    else:
        return _(
            "Click a point to follow its weight and its votes. For an empty spot, use Inspect, under More tools."
        )
    votes = _votes_chart(display, point, name)
    if row is not None and len(run.classes) == 2 and display.frame.combined:
        score = signed(display.frame.scores[row])
        if display.frame.ensemble_mistakes[row]:
            title = _("Its votes add up to F = {score}: wrong", score=score)
        else:
            title = _("Its votes add up to F = {score}: right", score=score)
        votes = replace(votes, title=with_threshold(title, run))
    if row is None or dataset.held_out[row] or not run.algorithm.weighted:
        return [_told(votes, display, of_charts.largest_vote(display.frame, _votes(run.trained, point)))]
    found = of_charts.weight_of_point(display.frame, row, _votes(run.trained, point))
    return [_told(_weight_chart(display, row), display, found), votes]


def _told(chart: Chart, display: Display, found: ChartFinding | None) -> Chart:
    if found is None:
        return chart
    return with_takeaway(chart, display, found.text, Mark(found.x, found.y, display.theme.ink))


def _weight_chart(display: Display, row: int) -> Chart:
    theme, run = display.theme, display.run
    rounds, weights = _weights(run.trained, row)
    equal = np.full(2, 1 / run.sample.training)
    series = [
        Series(_("weight"), rounds, weights, theme.ink),
        Series("", rounds[[0, -1]], equal, theme.muted, "dotted", printed_name="1/N"),
    ]
    weight = decimal(display.frame.weights[row])
    title = _("Point {n}: weight {weight} (dotted: 1/N)", n=row + 1, weight=weight)
    return by_round(display, title, _("weight"), from_zero(weights), series)


def _votes_chart(display: Display, point: tuple[float, ...], name: str) -> Chart:
    theme, run, t = display.theme, display.run, display.frame.combined
    votes = _votes(run.trained, point)
    if votes.ndim == 2:
        return _class_totals_chart(display, votes, name)
    rounds = numbered(votes)[0]
    series = _vote_series(display, rounds, votes)
    score = short(float(run.algorithm.baseline), 4)
    if run.algorithm.additive:
        with np.errstate(over="ignore"):
            totals = (votes.cumsum() + run.algorithm.baseline).clip(-LARGEST, LARGEST)
        series.append(Series("F", rounds, totals, theme.ink))
        y_name, y = _("score F"), Interval.covering(np.concatenate([votes, totals, [0.0]]))
        if t:
            score = signed(float(totals[t - 1]))
    else:
        y_name, y = _("each learner"), Interval.covering(votes)
        if t:
            score = signed(float(run.scores_at(np.array([point]), t)[0]))
    title = _("Votes for {name}: F = {score}", name=name, score=score)
    return by_round(display, title, y_name, y, series)


def _vote_series(display: Display, rounds: Array, votes: Floats) -> list[Series]:
    """Each round's vote, in the colour of the class that it is for."""
    theme, run = display.theme, display.run
    if not run.classes:
        style: Literal["bars", "dotted"] = "bars" if run.algorithm.additive else "dotted"
        return [Series("", rounds, votes, theme.muted, style, printed_name=_("each learner"))]
    series = []
    for k, side in enumerate((votes < 0, votes > 0)):
        name = _("vote for {name}", name=class_label(run, k))
        series.append(Series("", rounds[side], votes[side], theme.class_colour(k), "bars", printed_name=name))
    return series


def _class_totals_chart(display: Display, votes: Floats, name: str) -> Chart:
    """With more than two classes: the scores of the three that end highest."""
    totals = votes.cumsum(axis=0) + display.run.algorithm.baseline
    leaders = sorted(np.argsort(-totals[-1])[:3].tolist())
    series = []
    for k in leaders:
        label = isolated(class_name(display.dataset, k))
        series.append(Series(label, *numbered(totals[:, k]), display.theme.class_colour(k)))
    y = Interval.covering(totals[:, leaders]) if totals.min() < 0 else from_zero(totals)
    return by_round(display, _("Votes for {name}", name=name), _("votes"), y, series)


@lru_cache(maxsize=1)
def _votes(run: Run, point: tuple[float, ...]) -> Floats:
    """What each round adds to the scores, or for a median what each learner says."""
    table = np.array([point])
    outputs = np.concatenate([past.learner.predict(table) for past in run.rounds])
    if not run.algorithm.additive:
        return outputs
    return saturating(np.multiply, run.algorithm.votes(outputs).T, run.alphas).T


@lru_cache(maxsize=1)
def _weights(run: Run, row: int) -> tuple[Array, Floats]:
    dataset, count = run.document.dataset, len(run.rounds)
    if has_bound(run):  # w = exp(−yF) / (N ∏Z), which needs no other point
        margins = _votes(run, tuple(dataset.points[row].tolist())).cumsum() * (2 * dataset.targets[row] - 1)
        return np.arange(count + 1), np.exp(np.append(0, -margins - log_bounds(run))) / run.sample.training
    samples = min(max(_SAMPLED_WEIGHTS // len(dataset), 8), 100)
    rounds = np.unique(np.linspace(0, count, samples + 1).round().astype(int))
    position = dataset.training_rows.searchsorted(row)
    return rounds, np.array([run.weights(int(t))[position] for t in rounds])


CHARTS = [
    ChartKind(
        name="story",
        title=N_("Story"),
        meaning=N_(
            "The selected point's weight by round, and the votes (bars) that add up to its score (line)."
        ),
        build=story,
        present_key="3",
        export_options=("title", "legend", "log_rounds"),
        has_tab=True,
        follows_point=True,
    ),
]
