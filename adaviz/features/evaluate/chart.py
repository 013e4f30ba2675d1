"""An evaluation's curves, as a chart and as a panel."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from adaviz.core.evaluation.evaluation import Evaluation
from adaviz.drawing.chart import Chart, Mark, Series, from_zero
from adaviz.drawing.chart_layout import plot_of
from adaviz.drawing.scales import round_axis
from adaviz.drawing.theme import Theme
from adaviz.features.charts.pages import Arranged
from adaviz.features.charts.panel import ChartView
from adaviz.features.evaluate.evaluator import Evaluator
from adaviz.explain.verdict import variant_names
from adaviz.language import _
from adaviz.workspace.controls.widgets import plain_tip
from adaviz.workspace.workspace import Workspace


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


class EvaluationChartView(ChartView):
    """A click on a curve's dot adopts it."""

    def __init__(self, workspace: Workspace, evaluator: Evaluator) -> None:
        super().__init__(workspace, "errors")
        self._evaluator, self.on_card = evaluator, True
        self._pointed: int | None = None
        self.setAccessibleName(_("Mean held-out error"))
        evaluator.changed.connect(self._explain_dots)
        self._explain_dots()

    def _explain_dots(self) -> None:
        evaluation = self._evaluator.evaluation
        if evaluation and not evaluation.recommends:
            tip = _("The band is the 95% range of one curve.")
        else:
            tip = _(
                "A dot marks the first of each curve's equally good rounds. "
                "The band is the 95% range of one curve, and is darker over those rounds."
            )
        self.setToolTip(plain_tip(tip))

    def point_out(self, index: int | None) -> None:
        """Gives that curve the band, which is otherwise the best one's."""
        self._pointed = index
        self.update()

    def arranged(self) -> Arranged:
        evaluator, evaluation = self._evaluator, self._evaluator.evaluation
        if evaluation is None:
            return ""
        banded = self._pointed
        if banded is None or banded >= len(evaluation.variants):
            banded = evaluation.best
        chart = evaluation_chart(
            evaluation,
            variant_names(evaluation, evaluator.setting),
            self.display.theme,
            banded=banded,
            current=evaluator.current,
            log_rounds=self.display.log_rounds,
        )
        return [(chart.zoomed(self._across, self._up), self.area)]

    def dot_at(self, position: QPointF) -> int | None:
        """The curve whose dot is nearest, if it is within an em."""
        found = self.chart_at(position)
        if found is None:
            return None
        chart, box = found
        plot = plot_of(chart, box, self.display.theme)
        distances = [QLineF(position, plot.point(mark.x, mark.y)).length() for mark in chart.marks]
        if not distances or min(distances) > self.display.theme.em:
            return None
        return distances.index(min(distances))

    def readout(self, position: QPointF) -> list[str]:
        evaluation, dot = self._evaluator.evaluation, self.dot_at(position)
        if evaluation and dot is not None:
            name = variant_names(evaluation, self._evaluator.setting)[dot]
            return [name, _("Click to use it, up to round {t}", t=evaluation.curves[dot].chosen_round)]
        if not self._evaluator.current:
            return []
        return super().readout(position)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (dot := self.dot_at(event.position())) is not None:
            self._evaluator.adopt(dot)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self.point_out(dot := self.dot_at(event.position()))
        self.setCursor(Qt.CursorShape.ArrowCursor if dot is None else Qt.CursorShape.PointingHandCursor)
