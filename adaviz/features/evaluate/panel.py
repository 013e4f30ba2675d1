"""The Evaluate page: a question, its curves, and the answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from adaviz.core.evaluation.candidates import why_fixed
from adaviz.core.evaluation.evaluation import ErrorCurve, Evaluation
from adaviz.explain.verdict import (
    error_text,
    figure_notes,
    guess_name,
    method_text,
    row_names,
    variant_names,
    verdict,
)
from adaviz.features.charts.evaluation import curve_ink
from adaviz.features.evaluate.chart import EvaluationChartView
from adaviz.features.evaluate.evaluator import Evaluator
from adaviz.language import N_, _, in_context, sentences
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import Choice, ProgressBar, button, column, label, plain_tip, row
from adaviz.workspace.workspace import Workspace

_QUESTIONS = {
    None: (in_context("setting", "Rounds"), N_("How many rounds are best with the current settings?")),
    "learning_rate": (N_("Rate"), N_("Does a slower learning rate do better?")),
    "depth": (N_("Depth"), N_("Do deeper trees do better than stumps?")),
    "learner": (N_("Learner"), N_("Which weak learner does best?")),
    "algorithm": (N_("Algorithm"), N_("Does another algorithm do better?")),
}
_EFFORTS = {"quick": N_("Quick"), "careful": N_("Careful"), "thorough": N_("Thorough")}
_LEAST_CHART = 10  # ems; below that the page scrolls


class ResultRow(QWidget):
    """One curve's key, its best figures and its button. Pointing at it shows its band."""

    def __init__(self, adopt: Callable[[], None], pointed: Callable[[bool], None], ink: str) -> None:
        super().__init__()
        self._pointed = pointed
        self.name = label(wrap=True)
        self.figures = label(role="hint")
        self.use = button(_("Use"), adopt, "offer")
        dot = label("●")
        dot.setStyleSheet(f"color: {ink}")
        row(dot, self.name, self.figures, self.use, spacing=6, parent=self).setStretchFactor(self.name, 1)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._pointed(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed(False)


class EvaluatePage(WorkspaceView):
    def __init__(self, workspace: Workspace, evaluator: Evaluator, export: Callable[[], None]) -> None:
        super().__init__(workspace)
        self.evaluator = evaluator
        self.setAccessibleName(_("Evaluate"))
        self.questions = {
            setting: button(_(title), partial(evaluator.ask, setting))
            for setting, (title, _meaning) in _QUESTIONS.items()
        }
        for question in self.questions.values():
            question.setCheckable(True)
            question.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.effort = Choice(evaluator.choose_effort)
        self.effort.setAccessibleName(_("How many times to train and test"))
        self.effort.setToolTip(self.effort.accessibleName())
        self.effort.setMinimumContentsLength(7)
        self.chart = EvaluationChartView(workspace, evaluator)
        self.chart.setMinimumHeight(workspace.state.theme.px(_LEAST_CHART))
        self.rows: list[ResultRow] = []
        self._rows = column(spacing=1)
        self.guess = label(role="hint", wrap=True)
        self.verdict, self.method = label(wrap=True), label(role="hint", wrap=True)
        self.verdict.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.verdict.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.progress = ProgressBar(textVisible=False)
        self.progress.setFixedHeight(6)
        self.cancel = button(_("Cancel"), evaluator.cancel)
        self.again = button(_("Evaluate again"), lambda: evaluator.ask(evaluator.setting))
        self.export = button(_("Export…"), export, "quiet")
        status, foot = row(self.verdict, self.cancel, self.again), row(self.method, self.effort, spacing=8)
        status.setStretchFactor(self.verdict, 1)
        foot.setStretchFactor(self.method, 1)
        heading = row(label(_("Evaluate: which is best?"), "heading"), None, self.export)
        questions = row(*self.questions.values())
        parts = heading, questions, status, self.progress, self.chart, self._rows, self.guess, foot
        whole = column(*parts, spacing=6, parent=self)
        whole.setStretchFactor(self.chart, 1)
        whole.setContentsMargins(4, 4, 4, 2)
        evaluator.changed.connect(self._follow)

    def refresh(self) -> None:
        evaluator, document = self.evaluator, self.workspace.document
        evaluation, busy, current = evaluator.evaluation, evaluator.busy, evaluator.current
        for setting, question in self.questions.items():
            question.setChecked(current and setting == evaluator.setting)
        efforts = [(name, _(title), "") for name, title in _EFFORTS.items()]
        self.effort.offer(efforts, self.workspace.state.preferences.effort)
        moved = bool(self.workspace.display.run.threshold)
        if not self.is_new(
            document, evaluation, busy, evaluator.fraction, evaluator.problem, evaluator.asked, moved
        ):
            return
        for setting, question in self.questions.items():
            reason = why_fixed(document.settings, setting) if setting else ""
            question.setEnabled(not reason)
            question.setToolTip(plain_tip(reason or _(_QUESTIONS[setting][1])))
        finished = bool(evaluation and evaluation.finished and current)
        self.export.setVisible(finished and self.workspace.mode.guide is None)
        self.verdict.setText(self._status())
        self.progress.show_progress(int(100 * evaluator.fraction), 100)
        self.progress.setVisible(busy)
        self.cancel.setVisible(busy)
        refused = bool(evaluator.problem and current)
        self.again.setVisible(evaluator.asked is not None and not (busy or finished or refused))
        method = ""
        if evaluation and current:
            method = sentences(method_text(evaluation.splits, document), figure_notes(evaluation))
            if moved:
                method = sentences(method, _("It counts at F = 0, not at the moved threshold."))
        self.method.setText(method)
        self._show_rows()
        self.chart.update()

    def _status(self) -> str:
        evaluator, evaluation = self.evaluator, self.evaluator.evaluation
        if evaluator.asked is None:
            return _(
                "Choose what to vary. Each value is trained several times, and tested on points it has not seen."
            )
        if not evaluator.current:
            return _("The data or the settings have changed since this evaluation.")
        if evaluator.problem:
            return evaluator.problem
        if evaluator.busy:
            return sentences(_("Evaluating…"), f"{evaluator.fraction:.0%}")
        if evaluation is None:
            return _("Cancelled.")
        if not evaluation.finished:
            text = _("Cancelled after {done} of {total} splits, so there is no verdict.")
            return text.format(done=len(evaluation.errors), total=len(evaluation.splits))
        return verdict(evaluation, evaluator.setting)

    def _show_rows(self) -> None:
        evaluation, setting = self.evaluator.evaluation, self.evaluator.setting
        count = len(evaluation.variants) if evaluation and self.evaluator.current else 0
        for index in range(len(self.rows), count):
            ink = curve_ink(self.workspace.state.theme, index)
            self.rows.append(
                ResultRow(partial(self.evaluator.adopt, index), partial(self._point, index), ink)
            )
            self._rows.addWidget(self.rows[-1])
        for index, result in enumerate(self.rows):
            result.setVisible(index < count)
        self.guess.setVisible(bool(count))
        if not (evaluation and count):
            return
        baseline = error_text(evaluation, evaluation.baseline)
        self.guess.setText(f"--  {guess_name(evaluation)} · {baseline}")
        names, long_names = variant_names(evaluation, setting), row_names(evaluation, setting)
        for result, curve, name, long_name in zip(
            self.rows, evaluation.curves, names, long_names, strict=False
        ):
            result.name.setText(long_name)
            result.name.setToolTip(plain_tip(long_name))
            result.figures.setText(_figures(evaluation, curve))
            result.use.setVisible(evaluation.recommends)
            result.use.setAccessibleName(_("Use {name}, up to round {t}", name=name, t=curve.chosen_round))
            result.use.setToolTip(plain_tip(result.use.accessibleName()))

    def _point(self, index: int, inside: bool) -> None:
        self.chart.point_out(index if inside else None)


def _figures(evaluation: Evaluation, curve: ErrorCurve) -> str:
    error = error_text(evaluation, curve.least)
    if not evaluation.recommends:
        return _("least {error}", error=error)
    first, last = curve.good_rounds
    if first == last:
        return _("least {error} · round {first}", error=error, first=first)
    return _("least {error} · rounds {first}–{last}", error=error, first=first, last=last)
