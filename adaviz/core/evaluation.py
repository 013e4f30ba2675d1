"""Held-out error by round for several settings on the same splits, and how far it can be trusted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import LARGEST, Floats
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.folds import Splits
from adaviz.core.learners.base import Learner
from adaviz.core.run import Run
from adaviz.core.settings import Settings
from adaviz.core.training import Training

_STUDENT = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)
_ROUNDS_A_REPORT = 8  # on small data, where a report would cost a good share of a round
_SMALL_CELLS = 20_000


class ErrorCurve(NamedTuple):
    """The mean over the splits, with its 95% interval. Index 0 is round 1."""

    settings: Settings
    mean: Floats
    low: Floats
    high: Floats

    @property
    def best_round(self) -> int:
        return int(self.mean.argmin()) + 1

    @property
    def least(self) -> float:
        return float(self.mean.min())


@dataclass(frozen=True, eq=False)
class Evaluation:
    splits: Splits
    variants: tuple[Settings, ...]
    errors: tuple[Floats, ...]  # for each split so far, variants by rounds

    @property
    def finished(self) -> bool:
        return len(self.errors) == len(self.splits)

    @cached_property
    def curves(self) -> list[ErrorCurve]:
        classes, curves = self.splits.dataset.classes, []
        for index, settings in enumerate(self.variants):
            mean, reach = mean_and_reach(np.array([each[index] for each in self.errors]), self.splits.overlap)
            mean = mean.round(14) if classes else mean  # so that of equal rounds the first is the best
            reach = np.maximum(reach, self._least_noise)
            with np.errstate(over="ignore"):
                high = np.minimum(mean + reach, 1 if classes else LARGEST)
            curves.append(ErrorCurve(settings, mean, np.maximum(mean - reach, 0), high))
        return curves

    @property
    def best(self) -> int:
        """The variant with the least error; of equals, the one that needs the fewest rounds."""
        ranks = [(curve.least, curve.best_round) for curve in self.curves]
        return ranks.index(min(ranks))

    def within_noise(self, index: int) -> bool:
        """Whether a variant cannot be told from the best, each at its best round, by their differences split by split."""
        this, best = ((each, self.curves[each].best_round - 1) for each in (index, self.best))
        differences = np.array([split[this] - split[best] for split in self.errors])
        mean, reach = mean_and_reach(differences, self.splits.overlap)
        return len(differences) < 2 or float(mean) <= max(float(reach), self._least_noise) * (1 + 1e-12)

    @property
    def _least_noise(self) -> float:
        """Three mistakes, by the rule of three: splits can agree exactly by luck."""
        return 3 / self.splits.tested if self.splits.dataset.classes else 0.0


def evaluate(
    splits: Splits,
    variants: Sequence[Settings],
    columns: tuple[int, ...] | None = None,
    progress: Callable[[float], object] = lambda fraction: None,
) -> Iterator[Evaluation]:
    """The evaluation so far, after each split. The variants have the same number of rounds."""
    errors: list[Floats] = []
    runs = len(splits) * len(variants)
    for rows, test in splits:
        curves: list[Floats] = []
        stride = _ROUNDS_A_REPORT if rows.points.size < _SMALL_CELLS else 1
        for settings in variants:
            done = len(errors) * len(variants) + len(curves)
            training = Training(Document(rows, settings, columns))
            while training.stop is None:
                if len(training.rounds) % stride == 0:
                    progress((done + len(training.rounds) / settings.rounds) / runs)
                training.step()
            curves.append(staged_errors(training.snapshot(), test))
        errors.append(np.array(curves))
        yield Evaluation(splits, tuple(variants), tuple(errors))


@np.errstate(over="ignore", invalid="ignore")
def staged_errors(run: Run, test: Dataset) -> Floats:
    """The error of `run.predict` after each round. A run that stopped early keeps its last."""
    algorithm, points = run.algorithm, np.asfortranarray(test.points)
    errors = np.empty(run.document.settings.rounds)

    def error(scores: Floats, t: int) -> float:
        if test.is_regression:
            return algorithm.ensemble_error(scores, test.targets, 0.0)
        return np.count_nonzero(algorithm.choices(scores, run.tie(t)) != test.targets) / len(points)

    if run.classes_present == 1:  # the only point of the other class is being tested on
        return np.full_like(errors, np.mean(test.targets != run.sample.present[0]))
    if not run.rounds:
        return np.full_like(errors, error(run.scores_at(points, 0), 0))
    F = algorithm.start(points)
    voters: list[tuple[Learner, float]] = []
    for t, past in enumerate(run.rounds, 1):
        F = algorithm.combine(F, past.alpha, algorithm.answers(past.learner.predict(points)))
        voters.append((past.learner, past.alpha))
        errors[t - 1] = error(algorithm.scores(F, voters), t)
    errors[len(voters) :] = errors[len(voters) - 1]
    return errors


@np.errstate(over="ignore")
def mean_and_reach(values: Floats, overlap: float) -> tuple[Floats, Floats]:
    """The mean over J splits, and half its 95% interval: t · s · √(1/J + overlap).

    Folds share training rows, so they agree more than independent samples would. `overlap` allows for that.
    """
    count = len(values)
    unit = np.ldexp(0.5, np.frexp(np.abs(values).max(axis=0))[1])  # so that squares cannot overflow
    scaled = values / unit
    mean = scaled.mean(axis=0) * unit
    if count < 2:
        return mean, np.zeros_like(mean)
    return mean, student_t(count - 1) * scaled.std(axis=0, ddof=1) * np.sqrt(1 / count + overlap) * unit


def student_t(freedom: int) -> float:
    """The 97.5% point of Student's t: from a table, then from its series in 1/freedom."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return 1.959964 + 2.372272 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
