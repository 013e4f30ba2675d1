"""Trial runs, which find out whether another setting would help before it is advised."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto
from time import monotonic
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.dataset import Dataset
from adaviz.core.evaluation.folds import FEW_POINTS, Fold, Folds
from adaviz.core.evaluation.losses import last_losses
from adaviz.core.evaluation.splits import Splits
from adaviz.core.presets import fresh_points
from adaviz.core.run import Run
from adaviz.core.sample import usual_folds
from adaviz.core.settings import MAX_ROUNDS, Settings, adapted, applies
from adaviz.core.training import train

MOST_SECONDS = 5.0  # for all the trials of one finding
MOST_CELLS = 200_000  # a round cannot be interrupted, so on more data none is begun
_LEAST_GAIN = 0.05  # as a share of the error
# Reached by luck one time in a hundred. It is strict because several remedies are tried and folds overlap.
_STANDARD_ERRORS = 2.33


class Remedy(Enum):
    DEEPER_TREES = auto()
    MORE_ROUNDS = auto()
    FEWER_ROUNDS = auto()
    RESAMPLE = auto()
    LOWER_RATE = auto()


class Judge(Enum):
    """The points that a trial's error is measured on."""

    TEST_POINTS = auto()  # held out, or new from the same source
    FOLDS = auto()  # a table with none held out: each row, by a model that was trained without it
    TRAINING_POINTS = auto()  # a drawing, which is no sample of anything


class Trial(NamedTuple):
    remedy: Remedy
    settings: Settings
    judge: Judge
    before: float
    after: float


def remedies_at_end(run: Run) -> tuple[Remedy, ...]:
    """What is worth a trial where nothing in particular has gone wrong."""
    if run.train_errors[-1] > 0:  # stumps that fit every point are not too weak, and trees would load numba
        return Remedy.DEEPER_TREES, Remedy.MORE_ROUNDS
    return (Remedy.MORE_ROUNDS,)


def remedied(run: Run, remedy: Remedy, folds: Folds | None = None) -> Settings | None:
    """The run's settings with that remedy; None where it does not apply."""
    settings = run.document.settings
    match remedy:
        case Remedy.DEEPER_TREES if settings.uses_stumps:
            return adapted(settings, {"learner": "tree", "depth": 2})
        case Remedy.MORE_ROUNDS if settings.rounds < MAX_ROUNDS:
            return replace(settings, rounds=min(4 * settings.rounds, MAX_ROUNDS))
        case Remedy.FEWER_ROUNDS if run.rounds and run.test_errors is not None:
            return replace(settings, rounds=int(run.test_errors.argmin()) + 1)
        case Remedy.FEWER_ROUNDS if folds:
            errors = folds.evaluation.curves[0].mean[: len(run.rounds)]
            return replace(settings, rounds=int(errors.argmin()) + 1)
        case Remedy.RESAMPLE if applies(settings, "resample") and not settings.resample:
            return replace(settings, resample=True)
        case Remedy.LOWER_RATE if applies(settings, "learning_rate") and settings.learning_rate > 0.01:
            return replace(settings, learning_rate=float(f"{settings.learning_rate / 5:.2g}"))
    return None


def judge_of(run: Run) -> Judge:
    dataset = run.document.dataset
    if run.sample.tested:
        return Judge.TEST_POINTS
    if dataset.by_hand.all() or (dataset.classes and len(dataset) <= FEW_POINTS):
        return Judge.TRAINING_POINTS
    return Judge.FOLDS


def best_trial(
    run: Run,
    remedies: Iterable[Remedy],
    proceed: Callable[[], object] = lambda: None,
    folds: Folds | None = None,
) -> Trial | None:
    """Of the remedies that clearly lower the error, the one that lowers it most; of equals, the first.

    `proceed` is called before each round, and may raise to cancel. A remedy that is not tried in time is skipped.
    The run's `folds`, if it has them, save training them again.
    """
    document, judge, deadline = run.document, judge_of(run), monotonic() + MOST_SECONDS
    changes = {remedy: changed for remedy in remedies if (changed := remedied(run, remedy, folds))}
    if not changes or len(document.dataset) * len(document.training_features) > MOST_CELLS:
        return None

    def check_time(_fraction: float) -> None:
        proceed()
        if monotonic() > deadline:
            raise TimeoutError

    def trained(dataset: Dataset, settings: Settings) -> Run:
        fresh = fresh_points(document) if run.sample.fresh else None
        return train(replace(document, dataset=dataset, settings=settings), fresh, check_time)

    def losses(settings: Settings) -> Floats:
        if judge is not Judge.FOLDS:
            return own_losses(trained(document.dataset, settings), tested=judge is Judge.TEST_POINTS)
        if folds and settings is document.settings:
            return _fold_losses(folds.each)
        splits = Splits(document.dataset, usual_folds(document.dataset), 1, settings.seed, None)
        return _fold_losses([Fold(trained(rows, settings), test) for rows, test in splits])

    helpful = []
    try:
        before = losses(document.settings)
        for remedy, settings in changes.items():
            after = losses(settings)
            if is_clear_gain(before, after, allow_for_luck=judge is not Judge.TRAINING_POINTS):
                helpful.append(Trial(remedy, settings, judge, float(before.mean()), float(after.mean())))
    except TimeoutError:
        pass  # those that were finished still count
    return min(helpful, key=lambda trial: trial.after, default=None)


def _fold_losses(folds: Sequence[Fold]) -> Floats:
    """Counted as Evaluate and the timeline count them."""
    losses = np.concatenate([last_losses(run, test.points, test.targets) for run, test in folds], dtype=float)
    targets = np.concatenate([fold.test.targets for fold in folds])
    return weighed(losses, targets, folds[0].run.document.settings.balance)


def own_losses(run: Run, tested: bool) -> Floats:
    """After the last round, of the rows that it was tested on, or else of those that it was trained on."""
    rows = slice(run.sample.training, None) if tested else slice(run.sample.training)
    losses = point_losses(run, len(run.rounds), rows)
    return weighed(losses, run.sample.targets[rows], run.document.settings.balance)


def weighed(losses: Floats, targets: Array, balance: bool) -> Floats:
    """With Balance, scaled so that each class counts alike in their mean."""
    if not balance:
        return losses
    _names, index, counts = np.unique(targets, return_inverse=True, return_counts=True)
    scaled: Floats = losses * len(losses) / (len(counts) * counts[index])
    return scaled


@np.errstate(over="ignore", invalid="ignore")
def point_losses(run: Run, t: int, rows: slice) -> Floats:
    """What each of those rows of the sample adds to the error after round t: a mistake or a squared miss."""
    algorithm = run.algorithm
    scores, y = run.score_cache.scores(run.rounds, t)[rows], algorithm.y[rows]
    if not run.classes:
        return np.asarray(np.square(y - scores))
    if not t:  # every vote is tied, which would make any model look better than none
        return np.not_equal(algorithm.choices(scores, 0.0), run.sample.targets[rows]).astype(float)
    return algorithm.mistakes(scores, y, run.tie(t)).astype(float)


@np.errstate(over="ignore", invalid="ignore")
def is_clear_gain(before: Floats, after: Floats, allow_for_luck: bool = True) -> bool:
    """Whether the error fell by enough to matter, from each point's loss under two models."""
    gains = before - after
    luck = 0.0
    if allow_for_luck:
        luck = _STANDARD_ERRORS * gains.std() / np.sqrt(len(gains))
    return bool(gains.mean() > max(luck, _LEAST_GAIN * before.mean()))
