"""What the recorded rounds may mean: which class each prediction is, and which figure each number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array
from adaviz.core.dataset import Dataset
from adaviz.core.labels import Label, label_name
from adaviz.features.check.figures import Figure
from adaviz.features.check.rounds import GivenRound
from adaviz.language import _, isolated

NO_CLASS = -1  # for the 0 that sign() gives on a threshold
_SIGNS: tuple[Label, ...] = (-1, 1)
Code = dict[Label, int]  # from a prediction to its class


class RecordedRound(NamedTuple):
    h: Array  # classes, from 0
    error: Figure | None
    alpha: Figure | None
    weights: Figure | None


@dataclass(frozen=True)
class Transcript:
    """One interpretation of the student's rounds."""

    rounds: tuple[RecordedRound, ...]
    conventions: tuple[tuple[str, str], ...] = ()  # what it assumes: a name and a sentence
    names_bugs: bool = True  # False where it is too far-fetched to explain a mistake by
    caveats: tuple[str, ...] = ()  # what it leaves unchecked
    assumed: bool = False  # whether its predictions are adaviz's own


def transcripts(dataset: Dataset, given: Sequence[GivenRound]) -> list[Transcript]:
    """Every interpretation, the likeliest first."""
    return [each for plain in _as_classes(dataset, given) for each in (plain, *_recorded_otherwise(plain))]


def _as_classes(dataset: Dataset, given: Sequence[GivenRound]) -> list[Transcript]:
    """One for each way to read the predictions as classes."""
    classes = dataset.classes
    codes = [_code(classes) | _code(dataset.class_names), _code(tuple(range(len(classes))))]
    if len(classes) == 2:
        codes.insert(1, _code(_SIGNS))
    answers = {answer for entry in given for answer in entry.answers}
    code = min(codes, key=lambda code: len(answers - code.keys()))
    if len(classes) == 2 and answers == {-1, 0, 1}:
        code = _code(_SIGNS) | {0: NO_CLASS}
    plain = Transcript(tuple(_recorded(entry, t, code, dataset) for t, entry in enumerate(given, 1)))
    if len(classes) > 2 or code is codes[0] or NO_CLASS in code.values() or classes == _SIGNS:
        return [plain]
    # Which class a student calls +1 is their own choice. With 0 and 1 it is nearly always 1.
    name = isolated(dataset.class_names[0])
    rounds = tuple(entry._replace(h=1 - entry.h) for entry in plain.rounds)
    turned = Transcript(rounds, (("first-class-positive", _("The positive class is {name}.", name=name)),))
    if classes == (0, 1):
        return [plain, replace(turned, names_bugs=False)]
    return sorted([plain, turned], key=lambda each: (each.rounds[0].h != dataset.targets).sum())


def _code(labels: Sequence[Label]) -> Code:
    return {label: index for index, label in enumerate(labels)}


def _recorded(entry: GivenRound, t: int, code: Code, dataset: Dataset) -> RecordedRound:
    unknown = [answer not in code for answer in entry.answers]
    if any(unknown):
        row = int(np.take(unknown, entry.places).argmax())
        message = _("Round {t}: predictions[{row}] is {value}, which is none of the labels ({labels}).")
        if len(dataset.classes) == 2:
            message = _(
                "Round {t}: predictions[{row}] is {value}. Give the labels ({labels}) or ±1, not scores."
            )
        value, labels = label_name(entry.answers[entry.places[row]]), map(isolated, dataset.class_names)
        raise ValueError(message.format(t=t, row=row, value=isolated(value), labels=", ".join(labels)))
    classes = np.array([code[answer] for answer in entry.answers], dtype=np.int8)
    return RecordedRound(classes[entry.places], entry.error, entry.alpha, entry.weights)


def _recorded_otherwise(plain: Transcript) -> Iterator[Transcript]:
    """Right boosting that was written down in another way."""

    def taken(field: str, figures: Sequence[Figure | None], *conventions: tuple[str, str]) -> Transcript:
        rounds = [entry._replace(**{field: new}) for entry, new in zip(plain.rounds, figures, strict=True)]  # type: ignore[arg-type]
        return replace(plain, rounds=tuple(rounds), conventions=plain.conventions + conventions)

    weights = [entry.weights for entry in plain.rounds]
    uneven = [figure for figure in weights if figure and 0 < np.ptp(figure.value) < np.inf]
    if uneven and weights[0] and np.ptp(weights[0].value) == 0:
        sentence = _("The weights are those that go into each round.")
        yield taken("weights", [*weights[1:], None], ("weights-before", sentence))
    if len(uneven) > 1 and _proportional(uneven[-2], uneven[-1]):
        sentence = _(
            "Later rounds overwrote the weights that you recorded, so only the last were checked. "
            "Record w.copy() in place of w."
        )
        last_only = [figure if figure is uneven[-1] else None for figure in weights]
        all_alike = _proportional(
            uneven[0], uneven[-1]
        )  # a bug that settles down makes only the last ones alike
        yield replace(
            taken("weights", last_only), caveats=(sentence,), names_bugs=plain.names_bugs and all_alike
        )
    alphas, error = [entry.alpha for entry in plain.rounds], plain.rounds[0].error
    if alphas[0] and (not error or abs(alphas[0].value - error.value / (1 - error.value)) < 0.05):
        votes = [beta and Figure(-np.log(beta.value), beta.unit / beta.value) for beta in alphas]
        transcript = taken("alpha", votes, ("beta", _("“alpha” holds β = ε/(1 − ε), whose vote is ln(1/β).")))
        yield replace(transcript, names_bugs=False)


def _proportional(first: Figure, second: Figure) -> bool:
    return np.allclose(first.value / first.value.sum(), second.value / second.value.sum(), rtol=1e-6, atol=0)
