"""The model on show, cross-validated: its error on rows that it has not seen, and how far to trust each column."""

from dataclasses import dataclass
from typing import NamedTuple

from adaviz.core.dataset import Dataset
from adaviz.core.evaluation.evaluation import Evaluation, evaluate
from adaviz.core.evaluation.splits import Splits
from adaviz.core.presets import preset_of
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.run import Run

_FEW_POINTS = 12  # so few, as in a truth table, that cross-validation means nothing
_MOST_CELLS = 2_500_000  # the folds' runs each keep most of the table
_MOST_WORK = 3e8  # cells × rounds × levels of a tree


class Fold(NamedTuple):
    run: Run  # trained on the other folds
    test: Dataset


@dataclass(frozen=True, eq=False)
class Folds:
    evaluation: Evaluation
    each: tuple[Fold, ...]


def is_sample(run: Run) -> bool:
    """Whether its rows are a table's: not generated, drawn by hand, or a textbook's handful."""
    dataset, preset = run.document.dataset, preset_of(run.document.recipe)
    if (preset and preset.generated) or dataset.by_hand.all():
        return False
    return run.sample.training > _FEW_POINTS


def is_affordable(run: Run) -> bool:
    """Whether cross-validating it takes seconds, and not minutes."""
    document = run.document
    work = run.sample.training * len(document.training_features) * document.settings.rounds
    return document.dataset.points.size <= _MOST_CELLS and work <= _MOST_WORK


def wants_folds(run: Run) -> bool:
    """Whether it is cross-validated without being asked."""
    return bool(run.rounds) and run.stop is not None and is_sample(run) and is_affordable(run)


def cross_validated(run: Run, progress: Progress = ignore_progress) -> Folds | None:
    """On the folds of `adaviz evaluate`; None unless `wants_folds`."""
    if not wants_folds(run):
        return None
    document, each = run.document, []

    def keep(fold_run: Run, test: Dataset) -> None:
        each.append(Fold(fold_run, test))

    *_earlier, evaluation = evaluate(
        Splits.of(document), [document.settings], document.columns, progress, keep
    )
    return Folds(evaluation.precomputed(), tuple(each))
