"""The points and the rounds as columns, for the window, the terminal and files alike."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from adaviz.core.arrays import Array, Floats, saturating
from adaviz.core.dataset import Dataset
from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.stump import Stump
from adaviz.core.run import Run
from adaviz.explain.exact import MOST_POINTS, Weights, exact_round
from adaviz.explain.names import class_name, feature_name
from adaviz.explain.numbers import decimal, either, parse_number, short, signed
from adaviz.explain.rules import error_text, round_rule, shown_alpha, shows_classes, tested_name
from adaviz.explain.values import value_text
from adaviz.language import _, unmarked


@dataclass(frozen=True)
class Column:
    """One column of a table: its heading, its values and how each is shown."""

    key: str
    title: str
    meaning: str
    values: Callable[[], Array]  # numbers to sort by, NaN where blank; worked out when first needed
    show: Callable[[int, Any], str]  # from the row and its value
    words: bool = False  # the text is the content, not a rounding of the value
    feature: int | None = None

    def text(self, row: int) -> str:
        return self.texts([row])[0]

    def texts(self, rows: list[int]) -> list[str]:
        values = map(self.values().item, rows)
        return [
            "" if value != value else self.show(row, value) for row, value in zip(rows, values, strict=True)
        ]

    def in_full(self, row: int) -> str:
        """The cell with every digit, for files and the clipboard."""
        value = self.values()[row]
        return self.text(row) if self.words or value != value else repr(value.item())


def as_text(cell: str) -> str:
    """Marked so that a spreadsheet does not run it as a formula. Numbers stay numbers."""
    plain = cell.replace("−", "-")
    if "," not in plain and parse_number(plain) is not None:
        return plain
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def spreadsheet_rows(columns: Sequence[Column], rows: Iterable[int]) -> Iterable[list[str]]:
    """The heading and those rows, as cells that are safe to open in a spreadsheet."""
    yield [as_text(column.title) for column in columns]
    for row in rows:
        yield [_cell(column, row) for column in columns]


def _cell(column: Column, row: int) -> str:
    if not column.words:
        return column.in_full(row)
    is_marked = column.key == "rule" or column.feature is not None
    return as_text(unmarked(column.text(row)) if is_marked else column.text(row))


def spreadsheet_text(columns: Sequence[Column], rows: Iterable[int]) -> str:
    """Tab-separated, as spreadsheets expect of the clipboard."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(spreadsheet_rows(columns, rows))
    return text.getvalue()


def point_columns(frame: Frame, features: Iterable[int], draft: Stump | None = None) -> list[Column]:
    """A row for each point. A figure stays blank until its phase is reached. A `draft` stands in for the learner."""
    dataset = frame.dataset
    return [
        Column("row", "#", _("The point's row"), cache(lambda: np.arange(1, len(dataset) + 1)), _whole),
        _target_column(dataset),
        *_weight_columns(frame),
        *_columns_instead_of_weights(frame),
        _output_column(frame, draft),
        *_ensemble_columns(frame),
        *(_feature_column(dataset, feature) for feature in features),
    ]


def _blank_unless(known: bool, frame: Frame, values: Callable[[], Array]) -> Callable[[], Array]:
    if known:
        return cache(values)
    return cache(lambda: np.full(len(frame.dataset), np.nan))


def _class_names(dataset: Dataset) -> Callable[[int, int], str]:
    """Shows a class index, where −1 is a tie."""
    names = [*(class_name(dataset, index) for index in range(len(dataset.classes))), _("tied")]
    return lambda _row, index: names[int(index)]


def _target_column(dataset: Dataset) -> Column:
    meaning = _("Its label, or the value to predict")
    if dataset.is_regression:
        return Column("target", "y", meaning, lambda: dataset.targets, _short)
    return Column("target", "y", meaning, lambda: dataset.targets, _class_names(dataset), words=True)


def _weight_columns(frame: Frame) -> list[Column]:
    exact, count = exact_round(frame.run, frame.t), len(frame.dataset)
    places = 4 + (count > MOST_POINTS) + (count > 1_000)  # the more points, the lighter each

    def weight(fractions: Weights | None, row: int, value: float) -> str:
        return either(fractions[row] if fractions else None, value, places)

    return [
        Column(
            key="before",
            title=_("w before"),
            meaning=_("Its weight going into this round. A held-out point has none."),
            values=lambda: frame.weights_before,
            show=partial(weight, exact.before),
        ),
        Column(
            key="after",
            title=_("w after"),
            meaning=_("Its weight after this round's Reweight phase"),
            values=_blank_unless(frame.reached(Phase.REWEIGHT), frame, lambda: frame.weights_after),
            show=partial(weight, exact.after),
        ),
    ]


def _columns_instead_of_weights(frame: Frame) -> list[Column]:
    """Bagging's counts of draws, or the residuals of gradient boosting for classes."""
    algorithm = frame.run.algorithm
    if algorithm.independent:
        drawn = _blank_unless(frame.t > 0, frame, lambda: frame.drawn)
        return [Column("drawn", _("drawn"), _("How many times this round's sample has it"), drawn, _whole)]
    if not algorithm.log_loss:
        return []
    meaning = _("Its residual going into this round: its label, as 0 or 1, minus the probability of +1")
    if algorithm.answers_per_class:
        meaning = _("Its residual for its own class going into this round: 1 minus that class's probability")
    after = _blank_unless(frame.reached(Phase.REWEIGHT), frame, lambda: frame.residuals_after)
    return [
        Column("residual", _("r before"), meaning, lambda: frame.residuals_before, _signed),
        Column("next_residual", _("r after"), _("Its residual after this round"), after, _signed),
    ]


def residuals_around(frame: Frame) -> tuple[Floats, Floats]:
    """The residuals that this round's learner was fitted to, and those that its step leaves."""
    if frame.round is None or not frame.run.algorithm.fits_residuals:
        return frame.margins, frame.margins
    step = saturating(np.multiply, frame.outputs, frame.round.alpha)
    if frame.phase is Phase.COMBINE:
        return saturating(np.add, frame.margins, step), frame.margins
    return frame.margins, saturating(np.subtract, frame.margins, step)


def with_both_residuals(frame: Frame, columns: list[Column]) -> list[Column]:
    """For following a regression phase by phase, where the residuals change a phase before F does."""
    before = _blank_unless(frame.t > 0, frame, lambda: residuals_around(frame)[0])
    after = _blank_unless(frame.reached(Phase.REWEIGHT), frame, lambda: residuals_around(frame)[1])
    row, target, *rest = (column for column in columns if column.key != "margin")
    return [
        row,
        target,
        Column("residual", _("r before"), _("Its residual going into this round"), before, _signed),
        Column("next_residual", _("r after"), _("Its residual after this round"), after, _signed),
        *rest,
    ]


def _output_column(frame: Frame, draft: Stump | None) -> Column:
    algorithm = frame.run.algorithm

    def outputs() -> Array:
        if draft is not None:
            return draft.predict(frame.dataset.points)
        if algorithm.answers_per_class:
            return algorithm.output_classes(frame.outputs)
        return frame.outputs

    meaning, values = _("What this round's learner says of it"), _blank_unless(frame.t > 0, frame, outputs)
    if shows_classes(frame.run):
        return Column("output", "h", meaning, values, _class_names(frame.dataset), words=True)
    return Column("output", "h", meaning, values, _signed)


def _ensemble_columns(frame: Frame) -> list[Column]:
    """The score, or with more classes the winner; then the margin or residual."""
    dataset, run = frame.dataset, frame.run

    def with_ties_at_zero(scores: Floats) -> Floats:
        if dataset.is_regression:
            return scores
        return np.where(np.abs(scores) <= run.tie(frame.combined), 0.0, scores)

    voted = frame.combined > 0
    if dataset.is_regression and run.algorithm.fits_residuals:
        voted = frame.t > 0  # the first learner is fitted to what the start leaves
    if len(dataset.classes) > 2:
        winners = _blank_unless(voted, frame, lambda: run.verdicts(frame.scores, frame.combined))
        meaning = _("The class with the most votes so far")
        score = Column("score", "H", meaning, winners, _class_names(dataset), words=True)
    else:
        scores = _blank_unless(voted, frame, lambda: with_ties_at_zero(frame.scores))
        score = Column("score", "F", _("The ensemble's score for it so far"), scores, _signed)
    title = _("residual") if dataset.is_regression else _("margin")
    margins = _blank_unless(voted, frame, lambda: with_ties_at_zero(_margins_from_threshold(frame)))
    return [score, Column("margin", title, _margin_meaning(frame), margins, _signed)]


def _feature_column(dataset: Dataset, feature: int) -> Column:
    name = feature_name(dataset, feature)
    column = Column(f"x{feature}", name, name, lambda: dataset.points[:, feature], _short, feature=feature)
    if dataset.scale(feature):
        return replace(column, show=lambda _row, value: value_text(dataset, feature, value, 17), words=True)
    return column


def _margins_from_threshold(frame: Frame) -> Floats:
    algorithm = frame.run.algorithm
    return algorithm.margins(frame.scores - frame.cut, algorithm.y[frame.run.sample.positions])


def _margin_meaning(frame: Frame) -> str:
    if frame.dataset.is_regression:
        return _("The value minus the prediction")
    if frame.cut:
        return _("How far F is on the right side of the moved threshold; below zero is a mistake")
    if frame.run.algorithm.independent:
        return _("How far the vote is on the right side (yF); at zero the first of the tied classes wins")
    return _("How far the vote is on the right side (yF); zero or less is a mistake")


def meaningful(run: Run, columns: Iterable[Column]) -> list[Column]:
    """Without the weights where they never change. A file keeps them, so that every export has the same columns."""
    return [column for column in columns if run.algorithm.weighted or column.key not in ("before", "after")]


def round_columns(run: Run, doubled: bool = False) -> list[Column]:
    """A row for each round. `doubled` gives α as scikit-learn prints it."""

    def field(name: str) -> Callable[[], Array]:
        return cache(lambda: np.array([getattr(past, name) for past in run.rounds]))

    def words(row: int, _number: int) -> str:
        return round_rule(run, run.rounds[row])

    def error(row: int, value: float) -> str:
        return either(exact_round(run, row + 1).error, value)

    def share(_row: int, value: float) -> str:
        return error_text(run, value)

    columns = [Column("round", "t", _("The round"), field("number"), _whole)]
    if not run.algorithm.fits_residuals:
        columns.append(Column("error", "ε", _("The learner's weighted error"), field("error"), error))
    elif run.classes:
        columns.append(Column("error", "ε", _("The log loss on the training points"), field("error"), error))
    else:
        squares = cache(lambda: saturating(np.multiply, run.train_errors, run.sample.training))
        columns.append(
            Column("squares", "Σr²", _("The sum of squared errors on the training points"), squares, share)
        )
    if run.algorithm.earned_votes:
        alphas = cache(lambda: run.alphas * shown_alpha(run, 1.0, doubled))
        columns.append(Column("alpha", "α", _("The size of the learner's vote"), alphas, _decimal))
    if run.algorithm.exponential_loss:
        meaning = _("What the new weights are divided by, to sum to 1")
        columns.append(Column("normaliser", "Z", meaning, field("normaliser"), _decimal))
    title, meaning = _("train"), _("The ensemble's training error")
    if not run.classes:
        title, meaning = _("train MSE"), _("The ensemble's mean squared error on the training points")
    columns.append(Column("train", title, meaning, lambda: run.train_errors, share))
    if (unseen := run.oob_errors) is not None:
        meaning = _("The error when each point is judged only by the trees that did not draw it")
        columns.append(Column("oob", _("out of bag"), meaning, lambda: unseen, share))
    if (tested := run.test_errors) is not None:
        meaning = _("The ensemble's held-out error")
        if run.sample.fresh:
            meaning = _("The ensemble's error on new points from the same source")
        title = tested_name(run)
        if not run.classes:
            title = _("{points} MSE", points=title)
            meaning = _("The ensemble's mean squared error on points that it was not trained on")
        columns.append(Column("test", title, meaning, lambda: tested, share))
    return [*columns, Column("rule", _("rule"), _("The round's learner"), field("number"), words, words=True)]


def _whole(_row: int, value: int) -> str:
    return str(int(value))


def _decimal(_row: int, value: float) -> str:
    return decimal(value)


def _short(_row: int, value: float) -> str:
    return short(value, 6)


def _signed(_row: int, value: float) -> str:
    return signed(value)
