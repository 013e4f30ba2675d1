"""How good the ensemble on show is: its confusions, its ROC curve, and the features it leans on."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.effects import columns_of, is_sum
from adaviz.core.interval import Interval
from adaviz.core.run import Run
from adaviz.drawing.chart import Chart, Mark, Matrix, Ranking, Series
from adaviz.explain.findings import of_charts
from adaviz.explain.names import axis_name, class_name
from adaviz.explain.numbers import decimal
from adaviz.explain.readout import cut_name, cut_text
from adaviz.features.charts.kind import ChartKind, Figures, with_takeaway
from adaviz.language import N_, _

if TYPE_CHECKING:
    from adaviz.drawing.display import Display


def _test_scores(display: Display) -> tuple[Floats, Array, str]:
    """The scores and classes of the points that were not trained on, if there are any, and their name."""
    run, sample = display.run, display.run.sample
    scores = run.score_cache.scores(run.rounds, display.frame.combined)
    if not sample.tested:
        return scores, sample.targets, _("training points")
    name = _("new points") if sample.fresh else _("held-out points")
    return scores[sample.training :], sample.targets[sample.training :], name


def _too_early() -> str:
    return _("Step to the end of the first round to see this.")


def confusion(display: Display) -> Figures:
    frame, dataset, count = display.frame, display.dataset, len(display.dataset.classes)
    if not frame.combined:
        return _too_early()
    scores, targets, which = _test_scores(display)
    winners = display.run.verdicts(scores, frame.combined)
    counts = np.zeros((count, count + bool((winners < 0).any())), dtype=int)
    np.add.at(counts, (targets, winners), 1)
    names = [class_name(dataset, index) for index in range(count)]
    note = _("Threshold moved to {cut}", cut=cut_name(frame, display.cut)) if display.cut else ""
    found = of_charts.commonest_confusion(counts, names)
    matrix = with_takeaway(
        Matrix(_("Confusion on {points}", points=which), names, counts, note), display, found.text
    )
    if matrix.takeaway:
        matrix = replace(matrix, marked=(found.x, found.y))
    return [matrix]


class Roc:
    """The curve's corners, from the one where no point is called positive to the one where all are."""

    def __init__(self, display: Display) -> None:
        scores, targets, self.points = _test_scores(display)
        order = np.argsort(-scores)
        scores, positive = scores[order], targets[order] == 1
        self.defined = bool(positive.any() and not positive.all())
        self._tie = display.run.tie(display.frame.combined)
        ends = np.diff(scores, append=-np.inf) < -self._tie  # equal scores move together
        self._levels = scores[ends]
        self.false, self.true = (
            np.append(0, hits.cumsum()[ends] / max(hits.sum(), 1)) for hits in (~positive, positive)
        )

    def corner(self, cut: float) -> int:
        return int((self._levels - cut > self._tie).sum())

    def cut(self, corner: int) -> float:
        """The roundest threshold that gives this corner: 0 if that does, and otherwise clear of every score."""
        if corner == self.corner(0.0):
            return 0.0
        levels = self._levels
        beyond = 0.1 * float(np.abs(levels).max()) or 0.1
        high, low = np.concatenate([[levels[0] + beyond], levels, [levels[-1] - beyond]])[corner : corner + 2]
        middle = float(high + low) / 2
        tidy = (round(middle, places) for places in range(16))
        return next((each for each in tidy if abs(each - middle) <= (high - low) / 4), middle)

    def step(self, cut: float, direction: int) -> int:
        """The corner a little further up or down the curve. It never skips the usual one."""
        start, usual, along = self.corner(cut), self.corner(0.0), self.false + self.true
        wanted = along[start] + direction / 50
        end = along.searchsorted(wanted) if direction > 0 else along.searchsorted(wanted, "right") - 1
        return usual if (start - usual) * (end - usual) < 0 else min(max(int(end), 0), len(along) - 1)


def movable_roc(display: Display) -> Roc | None:
    """The curve, if it has a handle."""
    if not (display.takes_threshold and display.frame.combined):
        return None
    curve = Roc(display)
    return curve if curve.defined else None


def _threshold_marks(display: Display, curve: Roc) -> tuple[Mark, ...]:
    """The open dot lies over a full one, which is what an export keeps."""

    def mark(cut: float, ink: str, text: str = "") -> Mark:
        corner = curve.corner(cut)
        return Mark(float(curve.false[corner]), float(curve.true[corner]), ink, text)

    now = mark(display.cut, display.theme.ink, f"F = {cut_text(display.cut)}")
    usual = [mark(0.0, display.theme.muted)] if display.cut else []
    return *usual, now, now._replace(text="", hollow=True)


def roc(display: Display) -> Figures:
    if not display.frame.combined:
        return _too_early()
    curve, theme = Roc(display), display.theme
    false, true, which = curve.false, curve.true, curve.points
    if not curve.defined:
        return _("The curve needs both classes among the {points}.", points=which)
    diagonal = np.array([0.0, 1.0])
    ink = theme.held_out if display.run.sample.tested else theme.ink
    series = [
        Series("", diagonal, diagonal, theme.muted, "dotted", _("chance")),
        Series(_("true positive rate"), false, true, ink, printed_name=which),
    ]
    title = _("ROC on {points}: area {area}", points=which, area=decimal(float(np.trapezoid(true, false)), 3))
    names = _("false positive rate"), _("true positive rate")
    marks = _threshold_marks(display, curve) if display.takes_threshold else ()
    chart = Chart(title, *names, x=Interval(-0.01, 1), y=Interval(0, 1.03), series=series, marks=marks)
    corner = curve.corner(display.cut)
    found = of_charts.rates_at_threshold(display.frame, false[corner], true[corner])
    return [with_takeaway(chart, display, found.text)]


def importance(display: Display) -> Figures:
    t = display.frame.combined
    if not t:
        return _too_early()
    columns, sizes = columns_of(display.dataset), _column_sizes(display.run, t)
    if sizes is None:
        return _("Only stumps and trees choose between features.")
    trained_on, shares = set(display.document.training_features), sizes / (sizes.sum() or 1)
    order = [j for j in np.argsort(-shares, kind="stable") if trained_on.intersection(columns[j].features)]
    names = {j: axis_name(display.dataset, columns[j].features.start) for j in order}
    ranked = [(names[j], float(shares[j])) for j in order]
    folds = display.frame.folds
    doubtful = frozenset(names[j] for j in order if folds and j in folds.doubtful and shares[j])
    title = _("Share of the votes in {t} rounds, by feature", t=t)
    if is_sum(display.document):
        title = _("How far each column moves the score, after round {t}", t=t)
    ranking = Ranking(title, ranked, doubtful)
    return [with_takeaway(ranking, display, of_charts.leading_feature(ranked, doubtful).text)]


def _column_sizes(run: Run, t: int) -> Floats | None:
    """The mean |fⱼ|, which orders the Effects view. A model that is no sum has only its votes to go by."""
    if is_sum(run.document):
        sizes = run.by_column.sizes(t)
        total: Floats = (sizes / (sizes.max() or 1)).reshape(len(sizes), -1).sum(axis=1)
        return total
    votes = run.importances(t)
    if votes is None:
        return None
    return np.array([votes[column.features].sum() for column in columns_of(run.document.dataset)])


CHARTS = [
    ChartKind(
        name="confusion",
        title=N_("Confusion matrix"),
        meaning=N_(
            "How many points of each true class (rows) are voted into each class (columns). Precision is the share "
            "of a column that is right, recall the share of a row, and F1 their harmonic mean."
        ),
        build=confusion,
        applies=lambda run: bool(run.classes),
        present_key="8",
        export_options=("title",),
        page_share=lambda display: 0.4 if len(display.dataset.classes) <= 4 else 1.0,
    ),
    ChartKind(
        name="roc",
        title=N_("ROC curve"),
        meaning=N_(
            "True positive rate against false positive rate as the threshold on F is lowered. "
            "Drag the open dot, where there is one, to move the threshold."
        ),
        build=roc,
        applies=lambda run: len(run.classes) == 2,
        present_key="9",
        handle="threshold",
    ),
    ChartKind(
        name="importance",
        title=N_("Feature importance"),
        meaning=N_(
            "Each column's share of how far a row's score is moved, on average. AdaBoost.R2 is no sum, so its votes "
            "are counted instead, which overrates a column with many values."
        ),
        build=importance,
        uses_folds=True,
        applies=lambda run: (
            len(run.document.training_features) > 1 and run.document.settings.tree_depth is not None
        ),
        present_key="0",
        export_options=("title",),
        captioned_round=lambda display: None,
        page_share=lambda display: 0.6 if len(display.document.training_features) <= 8 else 1.0,
    ),
]
