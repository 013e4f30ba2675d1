"""What the rounds may mean: which class a prediction names, and when the weights were recorded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Array
from adaviz.core.dataset import Dataset
from adaviz.core.labels import Label, label_name
from adaviz.explain.checking.figures import Figure
from adaviz.explain.checking.reading import GivenRound
from adaviz.explain.direction import isolated
from adaviz.language import _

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
    """One way to take the rounds."""

    rounds: tuple[RecordedRound, ...]
    conventions: tuple[tuple[str, str], ...] = ()  # what taking them so supposes: a name and a sentence
    names_bugs: bool = True  # False where it is too far-fetched to explain a mistake by
    caveats: tuple[str, ...] = ()  # what taking them so leaves unchecked


def transcripts(dataset: Dataset, given: Sequence[GivenRound]) -> list[Transcript]:
    """One for each way to read the predictions as classes, the likelier first."""
    classes = dataset.classes
    codes = [_code(classes) | _code(dataset.class_names), _code(tuple(range(len(classes))))]
    if len(classes) == 2:
        codes.insert(1, _code(_SIGNS))
    answers = {answer for entry in given for answer in entry.answers}
    if not (covering := [code for code in codes if answers <= code.keys()]):
        return [
            Transcript(
                tuple(
                    _recorded(entry, _own_code(entry, t, codes, dataset)) for t, entry in enumerate(given, 1)
                )
            )
        ]
    plain = Transcript(tuple(_recorded(entry, covering[0]) for entry in given))
    if len(classes) > 2 or covering[0] is codes[0]:
        return [plain]
    # Which class a student calls +1 is their own choice. With 0 and 1 it is nearly always 1.
    name = isolated(dataset.class_names[0])
    rounds = tuple(entry._replace(h=1 - entry.h) for entry in plain.rounds)
    turned = Transcript(rounds, (("first-class-positive", _("The positive class is {name}.", name=name)),))
    if classes in (_SIGNS, (0, 1)):
        return [plain] if classes == _SIGNS else [plain, replace(turned, names_bugs=False)]
    return [plain, turned] if (plain.rounds[0].h == dataset.targets).mean() >= 0.5 else [turned, plain]


def _code(labels: Sequence[Label]) -> Code:
    return {label: index for index, label in enumerate(labels)}


def _own_code(entry: GivenRound, t: int, codes: list[Code], dataset: Dataset) -> Code:
    """For a round among others that are written differently."""
    if len(dataset.classes) == 2:
        codes = [*codes[:2], codes[1] | {0: NO_CLASS}]
    closest = min(codes, key=lambda code: len(set(entry.answers) - code.keys()))
    unknown = [answer not in closest for answer in entry.answers]
    if not any(unknown):
        return closest
    row = int(np.take(unknown, entry.places).argmax())
    message = (
        _("Round {t}: predictions[{row}] is {value}. Give the labels ({labels}) or ±1, not scores.")
        if len(dataset.classes) == 2
        else _("Round {t}: predictions[{row}] is {value}, which is none of the labels ({labels}).")
    )
    value, labels = label_name(entry.answers[entry.places[row]]), map(isolated, dataset.class_names)
    raise ValueError(message.format(t=t, row=row, value=isolated(value), labels=", ".join(labels)))


def _recorded(entry: GivenRound, code: Code) -> RecordedRound:
    classes = np.array([code[answer] for answer in entry.answers], dtype=np.int8)
    return RecordedRound(classes[entry.places], entry.error, entry.alpha, entry.weights)


def recorded_otherwise(plain: Transcript) -> Iterator[Transcript]:
    """Right boosting that was written down in another way."""

    def taken(field: str, figures: Sequence[Figure | None], *conventions: tuple[str, str]) -> Transcript:
        rounds = [entry._replace(**{field: new}) for entry, new in zip(plain.rounds, figures, strict=True)]  # type: ignore[arg-type]
        return Transcript(tuple(rounds), plain.conventions + conventions, plain.names_bugs)

    weights = [entry.weights for entry in plain.rounds]
    uneven = [figure for figure in weights if figure and np.ptp(figure.value) > 0]
    if uneven and weights[0] and np.ptp(weights[0].value) == 0:
        sentence = _("The weights are those that go into each round.")
        yield taken("weights", [*weights[1:], None], ("weights-before", sentence))
    if len(uneven) > 1 and _proportional(uneven[-2], uneven[-1]):
        sentence = _(
            "Later rounds overwrote the weights that you recorded, so only the last were checked. "
            "Record w.copy() in place of w."
        )
        yield replace(
            taken("weights", [w if w is uneven[-1] else None for w in weights]), caveats=(sentence,)
        )
    alphas, error = [entry.alpha for entry in plain.rounds], plain.rounds[0].error
    if alphas[0] and (not error or abs(alphas[0].value - error.value / (1 - error.value)) < 0.05):
        votes = [beta and Figure(-np.log(beta.value), beta.unit / beta.value) for beta in alphas]
        transcript = taken("alpha", votes, ("beta", _("“alpha” holds β = ε/(1 − ε), whose vote is ln(1/β).")))
        yield replace(transcript, names_bugs=False)


def _proportional(first: Figure, second: Figure) -> bool:
    return np.allclose(first.value / first.value.sum(), second.value / second.value.sum(), rtol=1e-6, atol=0)
