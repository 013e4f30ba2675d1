"""An evaluation's curves as a panel, whose dots can be clicked."""

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from adaviz.drawing.chart_layout import plot_of
from adaviz.explain.verdict import variant_names
from adaviz.features.charts.evaluation import evaluation_chart
from adaviz.features.charts.pages import Arranged
from adaviz.features.charts.panel import ChartView
from adaviz.features.evaluate.evaluator import Evaluator
from adaviz.language import _
from adaviz.workspace.controls.widgets import plain_tip
from adaviz.workspace.workspace import Workspace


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
