"""What surrounds the boosting loop: resampling, the user's own stumps, testing, stopping and checkpoints."""

import numpy as np

from adaviz.core.algorithms.algorithm import Algorithm, Ensemble, RoundResult, task_for
from adaviz.core.algorithms.equal import EqualVote
from adaviz.core.algorithms.gradient_from_learner import GradientFromLearner
from adaviz.core.arrays import LARGEST, Array, Floats
from adaviz.core.boosting import boosting
from adaviz.core.catalogue import ALGORITHMS, algorithm_for, only_classifies, usual_algorithm
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.learners.fitters import has_numpy_search
from adaviz.core.learners.learner import Fitter, Learner, Problem
from adaviz.core.out_of_bag import OutOfBag
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.round import Round, Stop
from adaviz.core.run import Run, score_tie
from adaviz.core.sample import Resampler, Sample
from adaviz.core.score_cache import ScoreCache
from adaviz.language import _

MAX_CLASSES = 32
MAX_DRAWS = 20  # resamples that a round may try before it gives up

# See `Training._refreshed`.
REFRESH_ROUNDS = 8  # too few for a weight that has underflowed to matter again
SAFE_VOTE = 20.0  # a larger vote could make many weights underflow at once


def require_trainable(document: Document) -> None:
    """Refuse data from which nothing can be learnt, or not by this algorithm."""
    dataset, entry = document.dataset, document.settings.algorithm_type
    targets, classes = dataset.targets[dataset.training_rows], len(dataset.classes)
    if not len(targets):
        raise ValueError(_("There are no points to train on."))
    if entry.regression != dataset.is_regression:
        raise ValueError(unsuited_reason(document))
    if classes and targets.min() == targets.max():
        message = _("Every training point is of class {name}. Boosting needs at least two classes.")
        raise ValueError(message.format(name=dataset.class_names[targets[0]]))
    if classes > MAX_CLASSES:
        message = _(
            "There are {count:,} classes, and at most {limit} are supported. "
            "If the labels are quantities, use a regression algorithm: r2 or gradient."
        )
        raise ValueError(message.format(count=classes, limit=MAX_CLASSES))
    if algorithm_for(document.settings.algorithm, dataset) is None:
        raise ValueError(unsuited_reason(document))


def unsuited_reason(document: Document) -> str:
    """Why `algorithm_for` finds no form of the chosen algorithm for this data."""
    dataset, entry = document.dataset, document.settings.algorithm_type
    if entry.regression:
        return _("{algorithm} predicts numbers, but these points have classes.", algorithm=_(entry.title))
    if dataset.is_regression:
        return only_classifies(entry)
    message = _("{algorithm} is for two classes, but there are {count}. Use the discrete algorithm.")
    return message.format(algorithm=_(entry.title), count=len(dataset.classes))


def train(
    document: Document, fresh: Dataset | None = None, progress: Progress = ignore_progress, stride: int = 1
) -> Run:
    """Trains to the end, reporting progress every `stride` rounds. `fresh` is as in `Training`."""
    training = Training(document, fresh)
    while training.stop is None:
        if len(training.rounds) % stride == 0:
            progress(len(training.rounds) / document.settings.rounds)
        training.step()
    return training.snapshot()


class Training:
    """A run in progress. `step` adds one round until `stop` is set.

    `fresh` points are only tested on, where the data holds none out.
    """

    def __init__(self, document: Document, fresh: Dataset | None = None) -> None:
        self.document = document
        self.rounds: list[Round] = []
        self.stop: Stop | None = None
        dataset, settings = document.dataset, document.settings
        self._sample = sample = Sample.of(dataset, fresh, settings.balance)
        self._own_stumps = document.own_stumps if takes_own_stumps(document) else {}
        self._resampler = Resampler(sample, document.training_features, settings.seed, settings.subsample)
        algorithm = _algorithm_class(document)(sample, settings.learning_rate, self._resampler)
        self._algorithm = algorithm
        self._out_of_bag = OutOfBag(algorithm) if algorithm.independent else None
        self._score_cache = ScoreCache(algorithm, sample.points, settings.rounds)
        self._points, self._test_points = np.split(sample.points, [sample.training])
        self._y, self._test_y = np.split(algorithm.y, [sample.training])
        self._loop = boosting(algorithm, self._weak_learner, self._points, self._y, refresh=self._refreshed)
        self._fitter: Fitter | None = None
        self._voters: list[tuple[Learner, float]] = []
        self._weights = np.empty(0)  # going into the round in progress
        self._draws = 0  # resamples that it has taken
        self._total_vote = 0.0
        self._F: Ensemble = algorithm.first_sums(sample.training)
        self._test_F: Ensemble = algorithm.start(self._test_points) if sample.tested else None
        if not sample.training:
            self.stop = Stop.NO_POINTS
        elif len(sample.present) == 1:
            self.stop = Stop.ONE_CLASS
        elif algorithm_for(settings.algorithm, dataset) is None:
            self.stop = Stop.UNSUITED

    @np.errstate(over="ignore", invalid="ignore")  # an overflow is clipped, or recomputed by `_refreshed`
    def step(self) -> None:
        """Runs the loop for one round, records it, and sets `stop` if it was the last."""
        algorithm, settings, t = self._algorithm, self.document.settings, len(self.rounds) + 1
        result, own = next(self._loop), t in self._own_stumps
        if not (own or self._beats_chance(result.h, result.error)):
            self.stop = Stop.NO_BETTER_THAN_CHANCE
            return
        self._record(result, t)
        if algorithm.is_perfect(result, self._y):
            self.stop = Stop.PERFECT_LEARNER
        elif settings.target_error is not None and self.rounds[-1].train_error <= settings.target_error:
            self.stop = Stop.TARGET_ERROR
        elif t == settings.rounds:
            self.stop = Stop.ROUNDS

    def snapshot(self) -> Run:
        """The rounds so far, unaffected by later steps."""
        return Run(
            document=self.document,
            rounds=tuple(self.rounds),
            stop=self.stop,
            algorithm=self._algorithm,
            sample=self._sample,
            score_cache=self._score_cache,
            fitter=self._fitter,
        )

    def _record(self, result: RoundResult, t: int) -> None:
        algorithm = self._algorithm
        reach = algorithm.reach(result)
        self._F = result.F
        self._total_vote += reach
        train_error, test_error = self._errors(result, t)
        oob_error = None
        if self._out_of_bag:
            oob_error = self._out_of_bag.with_learner(result.h, self._weights == 0).error(algorithm)
        record = Round(
            number=t,
            learner=result.learner,
            error=result.error,
            alpha=result.alpha,
            normaliser=float(result.Z) if result.Z <= LARGEST else LARGEST,
            train_error=train_error,
            test_error=test_error,
            own=t in self._own_stumps,
            reach=reach,
            influence=algorithm.influence(result, self._weights, self.rounds[-1].error if t > 1 else None),
            draws=self._draws,
            oob_error=oob_error,
        )
        self.rounds.append(record)

    def _refreshed(self, weights: Floats) -> Floats:
        """The loop's last step: its own weights, or when due the same ones recomputed through logarithms.

        Multiplying round after round can underflow a weight to 0, from where it could never grow again.
        Resampling needs this in every round, since a draw is later replayed from the recomputed weights.
        """
        last = self.rounds[-1]
        due = last.number % REFRESH_ROUNDS == 0 or last.reach > SAFE_VOTE or self.document.settings.resample
        if due and self._algorithm.weighted:
            return self._algorithm.weights(self._score_cache.sums(self.rounds, last.number))
        return weights

    def _weak_learner(self, targets: Array, weights: Floats) -> Learner:
        """The user's own stump, or else a fitted learner. A resample is drawn again until it beats chance."""
        algorithm, t = self._algorithm, len(self.rounds) + 1
        fitter, task = self._fitter or self._make_fitter(), task_for(algorithm, targets, weights)
        self._weights, self._draws = weights, 0
        if t in self._own_stumps or not self.document.settings.resample:
            return self._own_stumps.get(t) or fitter.fit(task)
        while True:
            self._draws += 1
            learner = fitter.fit(self._resampler.draw(task, t, self._draws))
            h = algorithm.answers(learner.predict(self._points))
            error = algorithm.measure(self._y, h, weights, self._F)
            if self._draws == MAX_DRAWS or self._beats_chance(h, error):
                return learner

    def _beats_chance(self, h: Array, error: float) -> bool:
        return self._algorithm.beats_chance(error, self._y, h, self._weights, self._F, len(self.rounds) + 1)

    def _errors(self, result: RoundResult, t: int) -> tuple[float, float | None]:
        """The ensemble's training error and test error after round t."""
        algorithm, tie = self._algorithm, score_tie(self._total_vote)
        self._voters.append((result.learner, result.alpha))
        scores, test_error = [algorithm.scores(result.F, self._voters)], None
        if self._sample.tested:
            h = algorithm.answers(result.learner.predict(self._test_points))
            self._test_F = algorithm.combine(self._test_F, result.alpha, h)
            scores.append(algorithm.scores(self._test_F, self._voters))
            test_error = algorithm.ensemble_error(scores[1], self._test_y, tie)
        self._score_cache.remember(t, scores)
        return algorithm.ensemble_error(scores[0], self._y, tie), test_error

    def _make_fitter(self) -> Fitter:
        """Sorting is slow on large data, so it waits for the first step."""
        settings = self.document.settings
        features = self.document.training_features
        problem = Problem(
            points=self._points,
            features=features,
            classes=self._sample.classes,
            depth=settings.tree_depth,
            criterion=settings.criterion_name,
            grid=settings.grid,
            estimator=settings.learner,
            seed=settings.seed,
            confidence=self._algorithm.confidence,
            features_per_split=self._algorithm.features_per_split(len(features)),
        )
        self._fitter = settings.learner_kind.fitter(problem)
        return self._fitter


def _algorithm_class(document: Document) -> type[Algorithm]:
    dataset, settings = document.dataset, document.settings
    suited = algorithm_for(settings.algorithm, dataset)
    if suited is None:  # the run will have no rounds, but the views still need an algorithm to ask
        return algorithm_for(usual_algorithm(dataset), dataset) or ALGORITHMS[settings.algorithm]
    if settings.start == "learner":
        return GradientFromLearner
    if document.equal_votes and document.own_stumps and takes_own_stumps(document):
        return EqualVote
    return suited


def needs_compiled_search(document: Document) -> bool:
    """Whether training will load it, so that a caller who must not wait can have it loaded first."""
    settings = document.settings
    if not settings.algorithm_type.additive:  # the running median is compiled too, whatever the learner
        return True
    if settings.learner_name == "stump":
        return not has_numpy_search(settings.criterion_name, len(document.dataset.classes))
    return settings.learner_name == "tree"


def takes_own_stumps(document: Document) -> bool:
    """Whether a stump chosen by hand can replace a round's search, with these settings."""
    algorithm = algorithm_for(document.settings.algorithm, document.dataset)
    return bool(algorithm and algorithm.takes_own_stumps) and document.settings.uses_stumps
