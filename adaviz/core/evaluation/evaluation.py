"""Held-out error by round for several settings on the same splits, and how far it can be trusted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from adaviz.core.arrays import LARGEST, Floats
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.choosing import OutOfBagLosses, good_rounds, out_of_bag_losses, scale_of
from adaviz.core.evaluation.losses import Scorer, guess_losses, row_weights
from adaviz.core.evaluation.splits import Splits
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.core.run import Run
from adaviz.core.settings import Settings
from adaviz.core.training import train

SIGNIFICANCE = 0.05  # the level of the t tests: how often luck may pass for a lead
_NEGLIGIBLE = 0.1  # of an error
_ROUNDING = 1e-9  # of an error
_ROUNDS_A_REPORT = 8  # on small data, where a report would cost a good share of a round
_SMALL_CELLS = 20_000


class ErrorCurve(NamedTuple):
    """The mean over the splits, with its 95% interval. Index 0 is round 1."""

    settings: Settings
    mean: Floats
    low: Floats
    high: Floats
    good_rounds: tuple[int, int]  # the first and last of those about as good as the best

    @property
    def best_round(self) -> int:
        return int(self.mean.argmin()) + 1

    @property
    def least(self) -> float:
        return float(self.mean.min())

    @property
    def chosen_round(self) -> int:
        return self.good_rounds[0]

    @property
    def chosen_error(self) -> float:
        return float(self.mean[self.chosen_round - 1])


@dataclass(frozen=True, eq=False)
class Evaluation:
    splits: Splits
    variants: tuple[Settings, ...]
    errors: tuple[Floats, ...]  # for each split so far, variants by rounds
    guess_losses: Floats  # each group's part of the baseline
    losses: Floats | None  # variants by groups by rounds, once every split is done

    @property
    def finished(self) -> bool:
        return self.losses is not None

    @property
    def balanced(self) -> bool:
        return _judged_balanced(self.variants)

    @cached_property
    def curves(self) -> list[ErrorCurve]:
        classes, curves = self.splits.dataset.classes, []
        ceiling = 1 if classes else LARGEST
        for index, settings in enumerate(self.variants):
            mean, half_width = mean_and_half_width(
                self._by_split(index), self.splits.overlap, SIGNIFICANCE / 2
            )
            if classes:
                mean = np.minimum(mean.round(14), 1)  # so that of equal rounds the first is the best
            half_width = np.maximum(half_width, self._least_half_width)
            with np.errstate(over="ignore"):
                high = np.minimum(mean + half_width, ceiling)
            good = good_rounds(mean, self._tolerances[index])
            curves.append(ErrorCurve(settings, mean, np.maximum(mean - half_width, 0), high, good))
        return curves

    @property
    def best(self) -> int:
        """The variant with the least error; of equals, the one that needs the fewest rounds."""
        ranks = [(curve.least, curve.chosen_round) for curve in self.curves]
        return ranks.index(min(ranks))

    @cached_property
    def baseline(self) -> float:
        """The error of always giving the commonest class, or the mean."""
        if self.splits.recipe:  # only the samples so far have been measured
            return self._bounded(self._total(self.guess_losses) * len(self.splits) / len(self.errors))
        if self.balanced:
            return self._total(self.guess_losses)
        # A mean over the folds, as the curves are: it differs from a count of rows where folds are unequal.
        dataset, splits = self.splits.dataset, self.splits
        losses = guess_losses(dataset.targets, dataset.targets, dataset.is_regression)
        folds = map(splits.fold_numbers, range(splits.repeats))
        return self._total(np.array([losses / np.bincount(each)[each] / len(splits) for each in folds]))

    @cached_property
    def estimate(self) -> float:
        """The error to expect on new points from the best variant at its chosen round."""
        measured = self.curves[self.best].chosen_error
        optimism = max(self._total(self._out_of_bag.of_winner) - measured, 0.0)
        return self._bounded(measured + self.splits.inflation * optimism)

    @cached_property
    def beats_guessing(self) -> bool:
        """By more than the noise. Known only once finished."""
        return self._leads_guessing(self.estimate, self._out_of_bag.of_winner)

    def beats_guessing_at(self, t: int) -> bool:
        """The same of the first variant after round t. Nothing was chosen, so there is no choosing to allow for."""
        assert self.losses is not None
        return self._leads_guessing(float(self.curves[0].mean[t - 1]), self.losses[0, :, t - 1])

    def _leads_guessing(self, error: float, losses: Floats) -> bool:
        noise = self._critical_lead(self.guess_losses - losses, SIGNIFICANCE / 2)
        return self.baseline - error > noise + _ROUNDING * self.baseline

    @property
    def recommends(self) -> bool:
        """Whether to offer a variant and a round. Once it is known that nothing beats guessing, none is offered."""
        return not self.finished or self.beats_guessing

    @cached_property
    def clearly_beaten(self) -> list[int]:
        """The variants over which the best has a lead that is larger than the noise."""
        if not self.beats_guessing:
            return []
        return [index for index in range(len(self.variants)) if index != self.best and self._is_beaten(index)]

    def precomputed(self) -> Self:
        """Itself, with the slow figures cached, so that a window's thread need not wait for them."""
        _curves = self.curves
        if self.finished:
            _beaten = self.clearly_beaten
        return self

    def _is_beaten(self, index: int) -> bool:
        # Any variant might have led any other, so all ordered pairs share the significance level.
        count = len(self.variants)
        tail = SIGNIFICANCE / (count * (count - 1))
        rival, best = self.curves[index], self.curves[self.best]
        by_group = self._out_of_bag.of_variants[index] - self._out_of_bag.of_variants[self.best]
        lead = min(self._total(by_group), rival.least - best.least, rival.chosen_error - best.chosen_error)
        noise = self._critical_lead(by_group, tail)
        if not self.splits.recipe:  # rows do not show the luck of a training run, which folds do
            by_split = self._by_split(index)[:, rival.chosen_round - 1]
            by_split = by_split - self._by_split(self.best)[:, best.chosen_round - 1]
            noise = max(noise, float(mean_and_half_width(by_split, 0.0, tail)[1]))
        return lead > noise + _ROUNDING * rival.least

    def _critical_lead(self, differences: Floats, tail: float) -> float:
        """The lead that luck exceeds with probability `tail`, from the differences group by group."""
        groups = self.splits.groups
        degrees_of_freedom = max(len(groups.sizes) - len(groups.members()), 1)
        return max(
            student_t(degrees_of_freedom, tail) * float(self._standard_error(differences)),
            self._least_half_width,
        )

    @np.errstate(over="ignore")
    def _standard_error(self, losses: Floats) -> Floats:
        return self.splits.groups.standard_error(losses) * self.splits.inflation

    @cached_property
    def _tolerances(self) -> list[float]:
        if self.losses is None:
            return [0.0] * len(self.variants)
        return [self._tolerance(losses) for losses in self.losses]

    @np.errstate(over="ignore")
    def _tolerance(self, losses: Floats) -> float:
        """How far above the least error a round is still about as good."""
        best = losses[:, losses.sum(axis=0).argmin()]
        # A gap can be real and yet not matter, if it is small beside both the error and its uncertainty.
        negligible = min(float(self._standard_error(best)), _NEGLIGIBLE * self._total(best))
        noise_of_gaps = self._standard_error(losses - best[:, None])
        return max(negligible, float(np.quantile(noise_of_gaps, 0.5, method="lower")))

    @cached_property
    def _out_of_bag(self) -> OutOfBagLosses:
        assert self.losses is not None
        return out_of_bag_losses(
            self.losses, self._tolerances, self.splits.groups.bootstrap_counts(self.splits.seed)
        )

    @cached_property
    def _least_half_width(self) -> float:
        """Three mistakes on the rows that count most, by the rule of three: splits can agree exactly by luck."""
        dataset = self.splits.dataset
        if dataset.is_regression:
            return 0.0
        return 3 * float(row_weights(dataset, self.balanced).max()) * len(dataset) / self.splits.tested

    def _by_split(self, index: int) -> Floats:
        return np.array([split[index] for split in self.errors])

    @np.errstate(over="ignore")
    def _total(self, losses: Floats) -> float:
        return self._bounded(float(losses.sum()))

    def _bounded(self, error: float) -> float:
        if self.splits.dataset.classes:
            return min(round(error, 14), 1.0)  # rounded, so that equal counts are equal errors
        return min(error, LARGEST)


def evaluate(
    splits: Splits,
    variants: Sequence[Settings],
    columns: tuple[int, ...] | None = None,
    progress: Progress = ignore_progress,
    keep: Callable[[Run, Dataset], object] | None = None,
) -> Iterator[Evaluation]:
    """The evaluation so far, after each split. The variants have the same number of rounds.

    `keep` is given each run, with the rows that it was tested on.
    """
    errors: list[Floats] = []
    runs = len(splits) * len(variants)
    scorer = Scorer(splits, len(variants), variants[0].rounds, _judged_balanced(variants))
    for (rows, test), groups in zip(splits, splits.tested_groups(), strict=True):
        curves: list[Floats] = []
        stride = _ROUNDS_A_REPORT if rows.points.size < _SMALL_CELLS else 1
        tested = scorer.begin_split(rows, test, groups)
        for index, settings in enumerate(variants):
            done = len(errors) * len(variants) + index
            part = part_of(progress, done / runs, (done + 1) / runs)
            run = train(Document(rows, settings, columns), progress=part, stride=stride)
            curves.append(scorer.add(index, run, tested))
            if keep:
                keep(run, test)
        errors.append(np.array(curves))
        losses = scorer.losses if len(errors) == len(splits) else None
        yield Evaluation(splits, tuple(variants), tuple(errors), scorer.guess_losses.copy(), losses)


def _judged_balanced(variants: Sequence[Settings]) -> bool:
    """All are judged by one measure, so one that balances the classes decides for the rest."""
    return any(each.balance for each in variants)


@np.errstate(over="ignore")
def mean_and_half_width(values: Floats, overlap: float, tail: float) -> tuple[Floats, Floats]:
    """The mean over J splits, and half its interval: t · s · √(1/J + overlap).

    Folds share training rows, so they agree more than independent samples would. `overlap` allows for that.
    """
    count, unit = len(values), scale_of(values)
    scaled = values / unit
    mean = scaled.mean(axis=0) * unit
    if count < 2:
        return mean, np.zeros_like(mean)
    return mean, student_t(count - 1, tail) * scaled.std(axis=0, ddof=1) * np.sqrt(1 / count + overlap) * unit


def student_t(degrees_of_freedom: int, tail: float) -> float:
    from scipy.special import stdtrit  # slow to load, and the window's launch imports this module

    return float(stdtrit(degrees_of_freedom, 1 - tail))
