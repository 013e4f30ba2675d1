"""The one boosting loop."""

from __future__ import annotations

from adaviz.core.algorithms.equal import EqualVote
from adaviz.core.arrays import Floats
from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.learners.base import Fitter, Problem
from adaviz.core.median import RunningMedian
from adaviz.core.resampling import Resampler
from adaviz.core.round import Round, Stop
from adaviz.core.run import TIE_PER_VOTE, Run
from adaviz.core.sample import Sample
from adaviz.core.score_cache import ScoreCache
from adaviz.language import _

MAX_CLASSES = 32
MAX_DRAWS = 20  # resamples that a round may try before it gives up

# Some variants update the weights in place for speed. They are rederived from the scores before one
# that underflowed could matter again, and after a negative α, which loses digits in the update.
REFRESH_ROUNDS = 8


def require_trainable(document: Document) -> None:
    """Refuse data from which nothing can be learnt, or not by this algorithm."""
    dataset, entry = document.dataset, document.settings.algorithm_entry
    targets, classes, title = dataset.targets[dataset.training_rows], len(dataset.classes), _(entry.title)
    if not len(targets):
        raise ValueError(_("There are no points to train on."))
    if entry.regression != dataset.is_regression:
        message = (
            _("{algorithm} predicts numbers, but these points have classes.")
            if entry.regression
            else _("{algorithm} predicts classes, but these points have numbers. Use r2 or gradient.")
        )
        raise ValueError(message.format(algorithm=title))
    if classes and targets.min() == targets.max():
        message = _("Every training point is of class {name}. Boosting needs at least two classes.")
        raise ValueError(message.format(name=dataset.class_names[targets[0]]))
    if classes > MAX_CLASSES:
        message = _(
            "There are {count:,} classes, and at most {limit} are supported. "
            "If the labels are quantities, use a regression algorithm: r2 or gradient."
        )
        raise ValueError(message.format(count=classes, limit=MAX_CLASSES))
    if entry.variant_for(dataset) is None:
        message = _("{algorithm} is for two classes, but there are {count}. Use the discrete algorithm.")
        raise ValueError(message.format(algorithm=title, count=classes))


def train(document: Document, fresh: Dataset | None = None) -> Run:
    training = Training(document, fresh)
    while training.stop is None:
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
        self._sample = sample = Sample.of(dataset, fresh)
        # Where the chosen algorithm does not suit the data, one that does answers for the empty run.
        suited = (entry.variant_for(dataset) for entry in (settings.algorithm_entry, *ALGORITHMS.values()))
        equal = document.equal_votes and takes_own_stumps(document)
        self._algorithm = (EqualVote if equal else next(filter(None, suited)))(sample, settings.learning_rate)
        self._score_cache = ScoreCache(self._algorithm, sample.points, settings.rounds)
        self._sums = self._score_cache.sums((), 0)
        self._weights: Floats | None = None
        self._total_vote = 0.0
        self._resampler = Resampler(sample, document.training_features, settings.seed)
        self._own_stumps = document.own_stumps if takes_own_stumps(document) else {}
        self._fitter: Fitter | None = None
        self._median: RunningMedian | None = None
        if not sample.training:
            self.stop = Stop.NO_POINTS
        elif len(sample.present) == 1:
            self.stop = Stop.ONE_CLASS
        elif settings.algorithm_entry.variant_for(dataset) is None:
            self.stop = Stop.UNSUITED

    def step(self) -> None:
        sample, algorithm, settings = self._sample, self._algorithm, self.document.settings
        count, number = sample.training, len(self.rounds) + 1
        weights = algorithm.weights(self._sums) if self._weights is None else self._weights
        fitter, own = self._fitter or self._prepare(), self._own_stumps.get(number)
        task, sums = algorithm.task(self._sums, weights), self._sums[:count]

        for draws in range(1, MAX_DRAWS + 1) if settings.resample and own is None else (0,):
            learner = own or fitter.fit(self._resampler.draw(task, number, draws) if draws else task)
            outputs = learner.predict(sample.points)
            verdict = algorithm.judge(outputs[:count], task, sums, number == 1)
            if own or not verdict.at_chance:
                break
        else:
            self.stop = Stop.NO_BETTER_THAN_CHANCE
            return
        error, alpha, normaliser, reach, influence = verdict[:5]

        algorithm.add(self._sums, outputs, alpha)
        self._score_cache.remember(number, self._sums)
        self._total_vote += reach
        # A draw is replayed from the derived weights, so it has to be made from them too.
        refresh = number % REFRESH_ROUNDS == 0 or alpha < 0 or settings.resample
        self._weights = None if refresh else verdict.weights
        scores = self._sums
        if self._median is not None:
            scores = self._median.add(learner, outputs, alpha)
            self._score_cache.remember_median(number, scores)
        errors = algorithm.errors(scores, TIE_PER_VOTE * self._total_vote)
        self.rounds.append(
            Round(number, learner, error, alpha, normaliser, *errors, bool(own), reach, influence, draws)
        )

        if verdict.perfect:
            self.stop = Stop.PERFECT_LEARNER
        elif settings.target_error is not None and self.rounds[-1].train_error <= settings.target_error:
            self.stop = Stop.TARGET_ERROR
        elif number == settings.rounds:
            self.stop = Stop.ROUNDS

    def snapshot(self) -> Run:
        """The rounds so far, unaffected by later steps."""
        parts = self._algorithm, self._sample, self._score_cache, self._fitter, self._resampler
        return Run(self.document, tuple(self.rounds), self.stop, *parts)

    def _prepare(self) -> Fitter:
        """Sorting is slow on large data, so it waits for the first step."""
        sample, settings = self._sample, self.document.settings
        if not self._algorithm.additive:
            self._median = RunningMedian(sample.points, settings.rounds)
        problem = Problem(
            sample.points[: sample.training],
            self.document.training_features,
            sample.classes,
            settings,
            self._algorithm.confidence,
        )
        self._fitter = settings.learner_entry.fitter(problem)
        return self._fitter


def takes_own_stumps(document: Document) -> bool:
    """Whether the user's own stumps apply: only in two-class discrete boosting with stumps."""
    settings, classes = document.settings, document.dataset.classes
    return settings.algorithm == "discrete" and settings.learner_name == "stump" and len(classes) == 2
