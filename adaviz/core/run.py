"""The rounds of one document, and everything that follows from them."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from adaviz.core.algorithms.base import Algorithm, task_for
from adaviz.core.arrays import Array, Floats, Indices
from adaviz.core.document import Document
from adaviz.core.labels import Label, decode_labels
from adaviz.core.learners.base import Fitter, Task, ThresholdSearch
from adaviz.core.learners.stump import Stump
from adaviz.core.round import Round, Stop
from adaviz.core.sample import Sample
from adaviz.core.score_cache import ScoreCache, ensemble_scores
from adaviz.core.validation import checked_points, require_width
from adaviz.language import _

TIE_PER_VOTE = 1e-12  # a score within this share of the total vote is zero to rounding


@dataclass(frozen=True, eq=False)
class Run:
    """A trained ensemble. Wherever `t` is taken it means "after t rounds" and defaults to the last."""

    document: Document = field(repr=False)
    rounds: tuple[Round, ...] = field(repr=False)
    stop: Stop | None  # None while training goes on
    algorithm: Algorithm = field(repr=False)
    sample: Sample = field(repr=False)
    score_cache: ScoreCache = field(repr=False)
    fitter: Fitter | None = field(repr=False)  # None before the first step

    @property
    def classes(self) -> tuple[Label, ...]:
        return self.document.dataset.classes

    @property
    def classes_present(self) -> int:
        """K: how many classes have training points."""
        return self.algorithm.K

    def weights(self, t: int | None = None) -> Floats:
        """The weights that round t + 1 trains on, in the order of the training rows; they sum to 1."""
        sums = self.score_cache.sums(self.rounds, self._round(t))
        return self.algorithm.weights(sums) if self.sample.training else np.empty(0)

    def decision_function(self, X: Any, t: int | None = None) -> Floats:
        """F for each row: above 0 votes for the second of two classes; more classes have a column each."""
        return self.scores_at(self._checked(X), self._round(t))

    def predict(self, X: Any, t: int | None = None) -> Array:
        """Each row's class, the first of them where the vote is tied; in regression, its value."""
        scores = self.decision_function(X, t)
        if not self.classes:
            return scores
        return decode_labels(self.algorithm.choices(scores, self.tie(self._round(t))), self.classes)

    def predict_proba(self, X: Any, t: int | None = None) -> Floats:
        """One column a class, in the order of `classes`."""
        if not self.classes:
            raise ValueError(_("A regression has no classes, so it has no probabilities. Use predict."))
        return self.probabilities(self.decision_function(X, t), self._round(t))

    def probabilities(self, scores: Floats, t: int) -> Floats:
        return self.algorithm.probabilities(scores / max(t, 1) if self.algorithm.independent else scores)

    def importances(self, t: int | None = None) -> Floats | None:
        """Each feature's share of the work: all 0 before any split, None if the learner cannot say."""
        t = self._round(t)
        if self._importances is None:
            return None
        totals: Floats = self._importances[t]
        return totals / (totals.sum() or 1.0)

    def drawn(self, t: int) -> Indices | None:
        """How many times round t drew each training row; None if it took them all."""
        if not self._round(t):
            return None
        return self._task(t).drawn if self.rounds[t - 1].draws else self.algorithm.drawn(t)

    def candidate_errors(
        self, t: int, features: Container[int] | None = None
    ) -> dict[int, tuple[Floats, Floats]] | None:
        """By feature, the thresholds that round t's stump could use and the cost of each."""
        if not (
            self.has_one_search and isinstance(self.fitter, ThresholdSearch) and 0 < t <= len(self.rounds) + 1
        ):
            return None
        return self.fitter.costs(
            self._task(t), range(self.sample.points.shape[1]) if features is None else features
        )

    @property
    def has_one_search(self) -> bool:
        """Whether each round is one stump, and the best of all that the features allow."""
        algorithm, features = self.algorithm, len(self.document.training_features)
        several = algorithm.fits_residuals and algorithm.answers_per_class
        return (
            self.document.settings.uses_stumps
            and not several
            and algorithm.features_per_split(features) == features
        )

    def scores(self, t: int) -> Floats:
        """F for every row of the dataset, held out or not."""
        return self.score_cache.scores(self.rounds, t)[self.sample.positions]

    def scores_at(self, points: Floats, t: int) -> Floats:
        return ensemble_scores(self.algorithm, self.rounds[:t], points)

    def tie(self, t: int) -> float:
        return TIE_PER_VOTE * self.total_vote(t)

    def total_vote(self, t: int) -> float:
        """Σ|α|; with real-valued votes on classes, Σ α max|h|. No class score can be larger."""
        return float(self._total_votes[t])

    @cached_property
    def alphas(self) -> Floats:
        return np.array([past.alpha for past in self.rounds])

    @cached_property
    def train_errors(self) -> Floats:
        return np.array([past.train_error for past in self.rounds])

    @cached_property
    def test_errors(self) -> Floats | None:
        return (
            np.array([past.test_error for past in self.rounds], dtype=float) if self.sample.tested else None
        )

    @cached_property
    def oob_errors(self) -> Floats | None:
        """For bagging and forests. NaN while every point has been in every sample."""
        errors = [past.oob_error for past in self.rounds]
        return np.array(errors, dtype=float) if self.algorithm.independent else None

    @cached_property
    def _total_votes(self) -> Floats:
        return np.cumsum([0.0, *(past.reach for past in self.rounds)])

    @cached_property
    def _importances(self) -> Floats | None:
        """Running totals, by round and feature."""
        if not self.rounds and self.document.settings.tree_depth is None:
            return None
        totals = np.zeros((len(self.rounds) + 1, len(self.document.dataset.features)))
        for past in self.rounds:
            shares = past.learner.feature_shares()
            if shares is None:
                return None
            for feature, share in shares.items():
                totals[past.number, feature] = past.influence * share
        return totals.cumsum(axis=0)

    def _task(self, t: int) -> Task:
        """What round t's learner was fitted to."""
        sums = self.score_cache.sums(self.rounds, t - 1)
        algorithm, count = self.algorithm, self.sample.training
        asked: list[Task] = []

        def note(targets: Array, weights: Floats) -> Stump:
            asked.append(task_for(algorithm, targets, weights))
            return Stump(None, None, 0, 0)

        with np.errstate(over="ignore"):
            algorithm.fit(note, algorithm.y[:count], algorithm.weights(sums), sums[:count], t)
        draws = self.rounds[t - 1].draws if t <= len(self.rounds) else 0
        return algorithm.draws.draw(asked[0], t, draws) if draws else asked[0]

    def _round(self, t: int | None) -> int:
        if t is None:
            return len(self.rounds)
        if not isinstance(t, Integral) or not 0 <= t <= len(self.rounds):
            message = _("t must be a whole number from 0 to {last}, not {value!r}.")
            raise ValueError(message.format(last=len(self.rounds), value=t))
        return int(t)

    def _checked(self, table: Any) -> Floats:
        points = checked_points(table)
        require_width(points.shape[1], len(self.document.dataset.features))
        return points
