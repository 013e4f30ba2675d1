"""What the views show at one round and phase."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats
from adaviz.core.dataset import Dataset
from adaviz.core.evaluation.folds import Folds
from adaviz.core.learners.learner import Learner
from adaviz.core.round import Round
from adaviz.core.run import Run


class Phase(IntEnum):
    FIT = 0
    MEASURE = 1
    VOTE = 2
    REWEIGHT = 3
    COMBINE = 4


def phases_of(run: Run) -> tuple[Phase, ...]:
    """The phases that the run's algorithm has: bagging has no Vote and no Reweight."""
    return (Phase.FIT, Phase.MEASURE, Phase.COMBINE) if run.algorithm.independent else tuple(Phase)


class Cursor(NamedTuple):
    """A moment of training. Round 0 has only its resting phase."""

    t: int = 0
    phase: Phase = Phase.COMBINE

    def by_phases(self, steps: int, phases: tuple[Phase, ...] = tuple(Phase)) -> Cursor:
        """That many phases later, or earlier if negative."""
        t, index = divmod(self.t * len(phases) + phases.index(self.phase) + steps, len(phases))
        return Cursor(t, phases[index]) if t > 0 else Cursor()

    def next_round(self) -> Cursor:
        """From the middle of a round, its own end."""
        return Cursor(self.t + (self.phase is Phase.COMBINE))

    def previous_round(self) -> Cursor:
        return Cursor(max(self.t - 1, 0))

    def within(self, run: Run) -> Cursor:
        """Itself, or the end of the run if that comes first."""
        return self if self.t <= len(run.rounds) else Cursor(len(run.rounds))


@dataclass(frozen=True, eq=False)
class Frame:
    """A run at one round and phase. Arrays have an entry for each row of the dataset, and are computed on demand."""

    run: Run
    t: int
    phase: Phase = Phase.COMBINE
    folds: Folds | None = None  # a table's cross-validation, once it is done

    def __post_init__(self) -> None:
        """During a phase that the algorithm does not have, it rests at the one before."""
        object.__setattr__(self, "phase", max(each for each in phases_of(self.run) if each <= self.phase))

    @property
    def cursor(self) -> Cursor:
        return Cursor(self.t, self.phase)

    @property
    def dataset(self) -> Dataset:
        return self.run.document.dataset

    @property
    def round(self) -> Round | None:
        return self.run.rounds[self.t - 1] if self.t else None

    @property
    def is_at_end(self) -> bool:
        """Whether training is over, and this is its last moment."""
        return self.run.stop is not None and self.cursor == Cursor(len(self.run.rounds))

    def reached(self, phase: Phase) -> bool:
        """Whether this round has got as far as that phase."""
        return self.t > 0 and self.phase >= phase

    @property
    def combined(self) -> int:
        """How many rounds the ensemble on show holds."""
        return self.t if self.phase is Phase.COMBINE else self.t - 1

    @property
    def weights(self) -> Floats:
        """The weights on show; held-out rows have none."""
        return self.weights_after if self.phase >= Phase.REWEIGHT else self.weights_before

    @cached_property
    def weights_before(self) -> Floats:
        return self._by_dataset_row(self.run.weights(max(self.t - 1, 0)))

    @cached_property
    def weights_after(self) -> Floats:
        return self._by_dataset_row(self.run.weights(self.t))

    @property
    def residuals(self) -> Floats:
        """Those on show, for classes: r = [y = +1] − p. Of more classes, that for each row's own: 1 − p."""
        return self.residuals_after if self.phase >= Phase.REWEIGHT else self.residuals_before

    @cached_property
    def residuals_before(self) -> Floats:
        return self._residuals(max(self.t - 1, 0))

    @cached_property
    def residuals_after(self) -> Floats:
        return self._residuals(self.t)

    @cached_property
    def drawn(self) -> Floats:
        """How many times this round's sample has each training row."""
        drawn = self.run.drawn(self.t)
        return self._by_dataset_row(np.ones(self.run.sample.training) if drawn is None else drawn)

    @cached_property
    def outputs(self) -> Array:
        """What this round's learner says of each row."""
        return self.run.rounds[self.t - 1].learner.predict(self.dataset.points)

    @cached_property
    def learner_mistakes(self) -> Bools:
        """The training rows that this round's learner gets wrong."""
        if not self.t:
            return np.zeros(len(self.dataset), dtype=bool)
        return self._wrong(self.outputs)

    @cached_property
    def ensemble_mistakes(self) -> Bools:
        """The rows, held-out ones too, that the ensemble on show gets wrong."""
        return self.run.mistakes(self.combined)

    @property
    def cut(self) -> float:
        """The score above which the ensemble on show says the second class: 0, unless the user has moved it."""
        return self.run.cut(self.combined)

    def mistakes_of(self, learner: Learner) -> Bools:
        """The training rows that any learner would get wrong."""
        return self._wrong(learner.predict(self.dataset.points))

    def error_of(self, learner: Learner) -> float:
        """The ε that any learner would have in this round."""
        return float(self.weights_before[self.mistakes_of(learner)].sum())

    @cached_property
    def scores(self) -> Floats:
        return self.run.scores(self.combined)

    @cached_property
    def margins(self) -> Floats:
        algorithm = self.run.algorithm
        return algorithm.margins(self.scores, algorithm.y[self.run.sample.positions])

    def _residuals(self, t: int) -> Floats:
        chances, dataset = self.run.probabilities(self.run.scores(t), t), self.dataset
        if self.run.algorithm.answers_per_class:
            residuals = 1 - chances[np.arange(len(dataset)), dataset.targets]
        else:
            residuals = (dataset.targets == 1) - chances[:, 1]
        return np.where(dataset.held_out, np.nan, residuals)

    def _wrong(self, outputs: Array) -> Bools:
        if self.run.algorithm.fits_residuals:  # a correction is neither right nor wrong by itself
            return np.zeros(len(outputs), dtype=bool)
        wrong: Bools = self.run.algorithm.output_classes(outputs) != self.dataset.targets
        return wrong & ~self.dataset.held_out

    def _by_dataset_row(self, training_values: Array) -> Floats:
        """Values of the training rows laid out by dataset row, with NaN for held-out rows."""
        values = np.full(len(self.dataset), np.nan)
        values[self.dataset.training_rows] = training_values
        return values
