"""Why a row gets its answer: the start and one part a column, which add up to its score."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from math import floor, log10

import numpy as np

from adaviz.core.arrays import Floats
from adaviz.core.dataset import Dataset
from adaviz.core.effects import InputColumn
from adaviz.core.frame import Frame
from adaviz.explain.names import feature_name
from adaviz.explain.numbers import short
from adaviz.explain.readout import cut_text
from adaviz.explain.rules import class_label
from adaviz.explain.values import value_text
from adaviz.language import _, isolated, sentences

_MOST_PLACES = 12
_LARGEST_PLAIN = 1e9  # larger numbers are printed in scientific form


def column_name(dataset: Dataset, column: InputColumn) -> str:
    if column.words:
        return isolated(column.name)
    return isolated(feature_name(dataset, column.features.start))


def cell_text(dataset: Dataset, column: InputColumn, value: float) -> str:
    """One of `column.values`, as the table has it."""
    if not column.words:
        return value_text(dataset, column.features.start, value)
    if value < len(column.words):
        return isolated(column.words[int(value)])
    return _("none of its words")


def of_class(numbers: Floats, frame: Frame, shown_class: int) -> Floats:
    """With more than two classes there is a number for each, of which one is on show."""
    if len(frame.dataset.classes) > 2:
        return numbers[..., shown_class]
    return numbers


def places_for(size: float) -> int:
    """The decimal places that give a number of that size three digits."""
    if not 0 < size < _LARGEST_PLAIN:
        return 0
    return max(2 - floor(log10(size)), 0)


def rounded(value: float, places: int) -> str:
    if places > _MOST_PLACES or not abs(value) < _LARGEST_PLAIN:
        return short(value, 4)
    return f"{value:z,.{places}f}".replace("-", "−")


def _read(text: str) -> Decimal:
    return Decimal(text.replace("−", "-").replace(",", ""))


class Why:
    """One row under the ensemble on show. With `point` it is a what-if: the same row with other values."""

    def __init__(self, frame: Frame, row: int, shown_class: int, point: Floats | None = None) -> None:
        self.frame, self.row, self.shown_class = frame, row, shown_class
        self.run, self.dataset = frame.run, frame.dataset
        self.is_what_if = point is not None
        self.point = self.dataset.points[row] if point is None else point
        effects, t = self.run.by_column, frame.combined
        self.columns = effects.columns
        start, parts = effects.start(t), effects.parts(self.point[None], t)[:, 0]
        if self.is_what_if:
            self._scores = self.run.scores_at(self.point[None], t)
        else:  # the very number that its mistake is counted by
            self._scores = frame.scores[[row]]
        self.start = float(of_class(start, frame, shown_class))
        self.parts = of_class(parts, frame, shown_class)
        self.score = float(of_class(self._scores[0], frame, shown_class))
        self.answer = int(self.run.verdicts(self._scores, t)[0])  # a class; −1 for none

    @cached_property
    def ranked(self) -> list[int]:
        """The columns that add anything, largest part first."""
        order = np.argsort(-np.abs(self.parts), kind="stable")
        return list(order[self.parts[order] != 0].tolist())

    @cached_property
    def changed(self) -> list[int]:
        """The columns in which a what-if differs from the row."""
        differs = self.point != self.dataset.points[self.row]
        return sorted(set(self.run.by_column.column_of[differs].tolist()))

    @property
    def is_wrong(self) -> bool:
        """A what-if has no true class, so it is never wrong."""
        if self.is_what_if or not (self.dataset.classes and self.frame.combined):
            return False
        return bool(self.answer != self.dataset.targets[self.row])

    @cached_property
    def rival(self) -> int:
        """Of more than two classes, the best besides the one on show."""
        others = self._scores[0].copy()
        others[self.shown_class] = -np.inf
        return int(others.argmax())

    @cached_property
    def to_beat(self) -> float | None:
        """What the score is held against: the threshold, or the rival's score. In regression, nothing."""
        if len(self.dataset.classes) > 2:
            return float(self._scores[0, self.rival])
        if self.dataset.classes:
            return self.frame.cut
        return None

    @property
    def height(self) -> float:
        """Its place among all rows, as `scores_view.heights` has it: the score, margin or residual."""
        if len(self.dataset.classes) == 2:
            return self.score
        return float(self.run.algorithm.margins(self._scores, self.dataset.targets[[self.row]])[0])

    # The numbers as they are printed.

    @cached_property
    def places(self) -> int:
        """Enough for the largest part, and to show which side of `to_beat` the score is on."""
        size = float(np.abs(self.parts).max(initial=0)) or abs(self.start)
        if self.to_beat is None:
            return places_for(size)
        places = max(places_for(size) - 1, 2)
        if abs(self.score - self.to_beat) > self.run.tie(self.frame.combined):
            while places < _MOST_PLACES and abs(self.score - self.to_beat) <= 10.0**-places:
                places += 1
        return places

    def number(self, value: float) -> str:
        return rounded(value, self.places)

    def signed(self, value: float) -> str:
        text = self.number(value)
        if value > 0 and _read(text):
            return "+" + text
        return text

    def total(self, value: float) -> str:
        """A start or a score. Its sign matters only between two classes."""
        if len(self.dataset.classes) == 2:
            return self.signed(value)
        return self.number(value)

    def adds_up(self, parts: Sequence[float]) -> bool:
        """Whether a reader who adds these printed parts to the start gets the printed score."""
        printed = [_read(self.number(value)) for value in (self.start, *parts, self.score)]
        return all(each.is_finite() for each in printed) and sum(printed[:-1]) == printed[-1]

    def rest(self, named: Sequence[int]) -> float:
        """The sum of the other columns' parts."""
        return float(sum(np.delete(self.parts, named).tolist()))

    # The words.

    def value(self, j: int) -> float:
        return float(self.columns[j].values(self.point[None])[0])

    def is_missing(self, j: int) -> bool:
        gaps = self.dataset.gaps
        return (
            gaps is not None
            and j not in self.changed
            and bool(gaps[self.row, self.columns[j].features.start])
        )

    def name(self, j: int) -> str:
        return column_name(self.dataset, self.columns[j])

    def cell(self, j: int) -> str:
        """A missing value is not passed off as the median that stands in for it."""
        if self.is_missing(j):
            return _("missing")
        return cell_text(self.dataset, self.columns[j], self.value(j))

    def fact(self, j: int) -> str:
        return f"{self.name(j)} = {self.cell(j)}"

    def outcome(self) -> str:
        """What the model says, to follow a colon."""
        if self.dataset.is_regression:
            return _("the model says {answer}", answer=self.total(self.score))
        if not self.frame.combined:
            return _("no votes yet")
        if self.answer < 0:
            return _("the vote is tied")
        return _("the model says {answer}", answer=class_label(self.run, self.answer))

    def truth(self) -> str:
        """What the row really is, and whether the answer is right."""
        target = self.dataset.targets[self.row]
        if self.dataset.is_regression:
            text = self._miss(float(target))
        elif not self.frame.combined:
            text = _("It is really {truth}.", truth=class_label(self.run, target))
        elif self.is_wrong:
            text = _("A mistake: it is really {truth}.", truth=class_label(self.run, target))
        else:
            text = _("Right: it really is {truth}.", truth=class_label(self.run, target))
        if self.dataset.held_out[self.row]:
            return sentences(text, _("It was held out."))
        return text

    def _miss(self, target: float) -> str:
        truth, miss = self.number(target), self.number(abs(self.score - target))
        if truth == self.number(self.score):
            return _("It is really {truth}.", truth=truth)
        if abs(self.score - target) < _LARGEST_PLAIN and self.places <= _MOST_PLACES:
            miss = self.number(float(abs(_read(truth) - _read(self.number(self.score)))))
        if self.score > target:
            return _("It is really {truth}, so that is {miss} too high.", truth=truth, miss=miss)
        return _("It is really {truth}, so that is {miss} too low.", truth=truth, miss=miss)

    def as_it_is(self) -> str:
        """The real row's answer, to set beside a what-if."""
        if self.dataset.is_regression or not self.frame.combined:
            return _("With row {n}'s real values {outcome}.", n=self.row + 1, outcome=self.outcome())
        return _(
            "With row {n}'s real values the score is {score}, and {outcome}.",
            n=self.row + 1,
            score=self.total(self.score),
            outcome=self.outcome(),
        )

    def sentence(self) -> str:
        """The sum in words, with its largest parts by name."""
        if not self.ranked:
            text = _(
                "No column adds anything, so it stays at the start, {start}.", start=self.total(self.start)
            )
            return sentences(text, self._conclusion())
        named = self.ranked[:2]
        if len(self.ranked) == 3:
            named = self.ranked
        steps = [self._step(j) for j in named]
        parts = self.parts[named].tolist()
        if len(self.ranked) > len(named):
            parts.append(self.rest(named))
            amount = self.number(abs(parts[-1]))
            if parts[-1] < 0:
                steps.append(_("the rest take away {amount}", amount=amount))
            else:
                steps.append(_("the rest add {amount}", amount=amount))
        listed = steps[-1]
        if len(steps) > 1:
            listed = _("{first} and {last}", first=_(", ").join(steps[:-1]), last=steps[-1])
        score = self.total(self.score)
        if not self.adds_up(parts):
            score = _("about {number}", number=score)
        text = _(
            "From a start of {start}, {steps}, which makes {score}.",
            start=self.total(self.start),
            steps=listed,
            score=score,
        )
        return sentences(text, self._conclusion())

    def _step(self, j: int) -> str:
        amount = self.number(abs(self.parts[j]))
        if self.parts[j] < 0:
            return _("{column} takes away {amount}", column=self.name(j), amount=amount)
        return _("{column} adds {amount}", column=self.name(j), amount=amount)

    def _conclusion(self) -> str:
        """How the score gives the answer."""
        if self.to_beat is None or not self.frame.combined:
            return ""
        answer = class_label(self.run, max(self.answer, 0))
        is_level = abs(self.score - self.to_beat) <= self.run.tie(self.frame.combined)
        if is_level and self.answer < 0:
            return _("A tie gives no answer.")
        if is_level:
            return _("A tie goes to the first class in it, {name}.", name=answer)
        if len(self.dataset.classes) == 2:
            if self.answer:
                return _("Above {cut} means {answer}.", cut=cut_text(self.to_beat), answer=answer)
            return _("Below {cut} means {answer}.", cut=cut_text(self.to_beat), answer=answer)
        rival = {"rival": class_label(self.run, self.rival), "score": self.number(self.to_beat)}
        if self.answer == self.shown_class:
            return _("That beats the next best, {rival} with {score}.", **rival)
        return _("But {rival} has more, {score}.", **rival)
