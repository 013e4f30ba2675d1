"""The rounds of one document, and everything that follows from them."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from math import atanh, isfinite, tanh
from numbers import Integral
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from adaviz.core.algorithms.algorithm import Algorithm, task_for
from adaviz.core.arrays import Array, Bools, Floats, Indices
from adaviz.core.document import Document
from adaviz.core.effects import Effects, StumpEffects, TreeEffects, is_sum, no_sum_reason
from adaviz.core.labels import Label, decode_labels
from adaviz.core.learners.learner import Fitter, Task, ThresholdSearch
from adaviz.core.learners.stump import Stump
from adaviz.core.recount import Recount, cut_unit
from adaviz.core.round import Round, Stop
from adaviz.core.sample import Sample
from adaviz.core.score_cache import ScoreCache, ensemble_scores
from adaviz.core.validation import checked_points, require_width
from adaviz.language import _

_TIE_PER_VOTE = 1e-12  # a score within this share of the total vote is zero to rounding
_WIDEST_TIE = 1e-9  # or one vast vote of a diverging run would make ties at points that it never reached
_SUREST = 1 - 2**-53  # the largest mean vote whose log-odds are finite


def score_tie(total_vote: float) -> float:
    """The tolerance within which scores count as equal."""
    return min(_TIE_PER_VOTE * total_vote, _WIDEST_TIE)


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
    threshold: float = 0.0  # see `at_threshold`
    unmoved: Run | None = field(default=None, repr=False)  # the same at F = 0, where the threshold is moved

    @property
    def trained(self) -> Run:
        """The run at F = 0: what the stop was decided on, and what ∏Z bounds."""
        return self.unmoved or self

    def at_threshold(self, threshold: float) -> Run:
        """The same learners, saying the second of two classes only where F is above `threshold`.

        Errors, mistakes and predictions follow it; ε, α, the weights and the stop are training's, and stay.
        In bagging it is a mean vote, from −1 to 1. Only a run of two classes has a threshold.
        """
        if not isfinite(threshold):
            raise ValueError(_("The threshold must be a finite number, not {value!r}.", value=threshold))
        trained = self.trained
        if not threshold or len(self.classes) != 2:
            return trained
        seen = trained._at_thresholds.get(threshold)
        if seen is None:
            rounds = trained._recount.rounds_at(threshold)
            seen = replace(trained, rounds=rounds, threshold=threshold, unmoved=trained)
            trained._at_thresholds[threshold] = seen
        return seen

    def cut(self, t: int) -> float:
        """The threshold as a score after t rounds."""
        return self.threshold * cut_unit(self.algorithm, t)

    def choices(self, scores: Floats, t: int) -> Array:
        """The index of the class that `predict` gives for each score."""
        return self.algorithm.choices(scores - self.cut(t), self.tie(t))

    def verdicts(self, scores: Floats, t: int) -> Array:
        """As `choices`, but −1 for a tie in boosting, where it is a mistake whatever the label."""
        return self.algorithm.verdicts(scores - self.cut(t), self.tie(t))

    def tied(self, scores: Floats, t: int) -> Bools:
        """Which of the scores are ties."""
        tied: Bools = self.algorithm.winners(scores - self.cut(t), self.tie(t)) < 0
        return tied

    def mistakes(self, t: int) -> Bools:
        """Which rows of the dataset, held out or not, count as wrong."""
        y = self.algorithm.y[self.sample.positions]
        return self.algorithm.mistakes(self.scores(t) - self.cut(t), y, self.tie(t))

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
        return decode_labels(self.choices(scores, self._round(t)), self.classes)

    def predict_proba(self, X: Any, t: int | None = None) -> Floats:
        """One column a class, in the order of `classes`."""
        if not self.classes:
            raise ValueError(_("A regression has no classes, so it has no probabilities. Use predict."))
        return self.probabilities(self.decision_function(X, t), self._round(t))

    def probabilities(self, scores: Floats, t: int) -> Floats:
        """One column a class, from scores after t rounds."""
        return self.algorithm.probabilities(scores / max(t, 1) if self.algorithm.independent else scores)

    def importances(self, t: int | None = None) -> Floats | None:
        """Each feature's share of the work: all 0 before any split, None if the learner cannot say."""
        t = self._round(t)
        if self._importances is None:
            return None
        totals: Floats = self._importances[t]
        return totals / (totals.sum() or 1.0)

    def effects(self, X: Any, t: int | None = None) -> tuple[float | Floats, dict[str, Floats]]:
        """(start, parts), with a part for each column: start + sum(parts.values()) is `decision_function`."""
        effects, t = self.by_column, self._round(t)
        parts = dict(zip(effects.names, effects.parts(self._checked(X), t), strict=True))
        start = effects.start(t)
        return start if start.ndim else float(start), parts

    @cached_property
    def by_column(self) -> Effects:
        """The model as start + Σ fⱼ. Only where `is_sum` holds."""
        if self.unmoved:
            return self.unmoved.by_column
        if not is_sum(self.document):
            raise ValueError(no_sum_reason(self.document))
        kind = StumpEffects if self.document.settings.uses_stumps else TreeEffects
        return kind(self.document.dataset, self.algorithm, self.rounds)

    def drawn(self, t: int) -> Indices | None:
        """How many times round t drew each training row; None if it took them all."""
        if not self._round(t):
            return None
        return self.task(t).drawn if self.rounds[t - 1].draws else self.algorithm.drawn(t)

    def candidate_errors(
        self, t: int, features: Container[int] | None = None
    ) -> dict[int, tuple[Floats, Floats]] | None:
        """By feature, the thresholds that round t's stump could use and the cost of each."""
        if not (self.has_one_search and isinstance(self.fitter, ThresholdSearch)):
            return None
        if not 0 < t <= len(self.rounds) + 1:
            return None
        if features is None:
            features = range(self.sample.points.shape[1])
        return self.fitter.costs(self.task(t), features)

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
        """F for any points, unchecked and uncached."""
        return ensemble_scores(self.algorithm, self.rounds[:t], points)

    def tie(self, t: int) -> float:
        """The tolerance within which a score after t rounds counts as a tie."""
        return score_tie(self.total_vote(t))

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
        if not self.sample.tested:
            return None
        return np.array([past.test_error for past in self.rounds], dtype=float)

    @cached_property
    def oob_errors(self) -> Floats | None:
        """For bagging and forests. NaN while every point has been in every sample."""
        errors = [past.oob_error for past in self.rounds]
        return np.array(errors, dtype=float) if self.algorithm.independent else None

    @cached_property
    def _recount(self) -> Recount:
        return Recount(self.algorithm, self.rounds, [self.tie(past.number) for past in self.rounds])

    @cached_property
    def _at_thresholds(self) -> WeakValueDictionary[float, Run]:
        """Views tell that nothing has changed by getting the same object again."""
        return WeakValueDictionary()

    def __getstate__(self) -> dict[str, Any]:
        """Pickles the fields without the cached properties."""
        return {part.name: getattr(self, part.name) for part in fields(self)}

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

    def task(self, t: int) -> Task:
        """What round t's learner was fitted to, found by running Fit with a learner that only records its task."""
        sums = self.score_cache.sums(self.rounds, t - 1)
        algorithm, count = self.algorithm, self.sample.training
        asked: list[Task] = []

        def record_task(targets: Array, weights: Floats) -> Stump:
            asked.append(task_for(algorithm, targets, weights))
            return Stump(None, None, 0, 0)

        with np.errstate(over="ignore"):
            algorithm.fit(record_task, algorithm.y[:count], algorithm.weights(sums), sums[:count], t)
        draws = self.rounds[t - 1].draws if t <= len(self.rounds) else 0
        return algorithm.draws.draw(asked[0], t, draws) if draws else asked[0]

    def _round(self, t: int | None) -> int:
        """The checked t, with None as the last round."""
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


def at_threshold(runs: Sequence[Run], threshold: float) -> list[Run]:
    """The first run at `threshold`, and any that is compared with it at the same probability."""
    first = runs[0].algorithm
    return [run.at_threshold(_same_probability(threshold, first, run.algorithm)) for run in runs]


def _same_probability(threshold: float, given: Algorithm, wanted: Algorithm) -> float:
    """A mean vote is 2P − 1 = tanh(log-odds / 2)."""
    if given.independent and wanted.independent:
        return threshold
    if given.independent:
        return 2 * atanh(min(max(threshold, -_SUREST), _SUREST)) / wanted.log_odds_per_score
    log_odds = threshold * given.log_odds_per_score
    if wanted.independent:
        return tanh(log_odds / 2)
    return log_odds / wanted.log_odds_per_score
