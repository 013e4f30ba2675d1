"""What Evaluate is asked, and its answer. That is a pure function of a document and a question, and is remembered."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.evaluation.candidates import usual_variants
from adaviz.core.evaluation.evaluation import Evaluation, evaluate
from adaviz.core.evaluation.splits import Splits
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.settings import Settings

LEAST_ROUNDS = 100  # or adopting an early round would leave the next question nothing to look at
_EFFORTS = {"quick": (None, 1), "careful": (10, 1), "thorough": (10, 5)}  # folds and repeats
_MOST_KEPT = 12  # of one dataset; each has a copy of it

_kept: WeakKeyDictionary[Dataset, dict[object, Evaluation]] = WeakKeyDictionary()


class Query(NamedTuple):
    setting: str | None = None  # the one that is varied; None for only the rounds
    folds: int | None = None  # None for the usual number
    repeats: int = 1
    given: tuple[Settings, ...] = ()  # the settings to compare, if not the usual ones

    @classmethod
    def named(cls, varied: str, effort: str) -> "Query":
        """From the two words that a project keeps."""
        return cls(None if varied == "rounds" else varied, *_EFFORTS[effort])

    def with_effort(self, folds: int | None, repeats: int | None) -> "Query":
        """None leaves either as it is."""
        if folds is None:
            folds = self.folds
        if repeats is None:
            repeats = self.repeats
        return self._replace(folds=folds, repeats=repeats)

    def variants(self, document: Document) -> tuple[Settings, ...]:
        """Raises ValueError if it cannot be asked of this document."""
        if self.given:
            return self.given
        settings = replace(document.settings, rounds=max(document.settings.rounds, LEAST_ROUNDS))
        return tuple(usual_variants(replace(document, settings=settings), self.setting))

    def remembered(self, document: Document) -> Evaluation | None:
        return _kept.get(document.dataset, {}).get(self._key(document))

    def evaluations(self, document: Document, progress: Progress) -> Iterator[Evaluation]:
        """The evaluation so far, after each split."""
        splits = Splits.of(document, self.folds, self.repeats)
        for evaluation in evaluate(splits, self.variants(document), document.columns, progress):
            yield evaluation.precomputed()
        latest = [*_kept.get(document.dataset, {}).items(), (self._key(document), evaluation)]
        _kept[document.dataset] = dict(latest[-_MOST_KEPT:])

    def answered(self, document: Document, progress: Progress = ignore_progress) -> "Answer":
        try:
            evaluation = self.remembered(document)
            if evaluation is None:
                *_unfinished, evaluation = self.evaluations(document, progress)
        except ValueError as error:
            return Answer(self, problem=str(error))
        return Answer(self, evaluation)

    def _key(self, document: Document) -> object:
        splits = self.folds, self.repeats, document.settings.seed, document.recipe
        return self.variants(document), document.training_features, splits


class Answer(NamedTuple):
    """A question, with as much as is known so far."""

    question: Query = Query()
    evaluation: Evaluation | None = None
    problem: str = ""  # why it cannot be answered

    @property
    def is_final(self) -> bool:
        return bool(self.problem or (self.evaluation and self.evaluation.finished))


UNASKED = Answer()
