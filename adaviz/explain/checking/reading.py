"""The rounds as a student's program hands them over, checked for their form."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices
from adaviz.core.labels import Label, encode_labels
from adaviz.explain.checking.figures import Figure, figures_of
from adaviz.language import _

KEYS = ("predictions", "error", "alpha", "weights")


class GivenRound(NamedTuple):
    answers: tuple[Label, ...]  # the different values among its predictions
    places: Indices  # each row's prediction, as a place in `answers`
    error: Figure | None
    alpha: Figure | None
    weights: Figure | None


def read_rounds(rounds: Any, rows: int) -> list[GivenRound]:
    """Nothing is read after a figure that is not finite, since all that follows from it is noise."""
    if hasattr(rounds, "columns"):  # a DataFrame, which has NaN for the weights that a round lacks
        rounds = [
            {key: cell for key, cell in row.items() if key != "weights" or not isinstance(cell, float)}
            for row in rounds.to_dict("records")
        ]
    if isinstance(rounds, Mapping | str) or not isinstance(rounds, Iterable):
        raise ValueError(_("rounds must be a list with one dict for each round."))
    predictions, numbers = [], []
    for t, entry in enumerate(rounds, 1):
        _require_keys(entry, t)
        predictions.append(_predictions(entry["predictions"], t, rows))
        numbers.append([_numbers(entry.get(key), key, t, rows) for key in KEYS[1:]])
        if not all(values is None or np.isfinite(values).all() for values in numbers[-1]):
            break
    if not predictions:
        raise ValueError(_("rounds is empty. Add one dict for each round."))
    errors, alphas, weights = map(figures_of, zip(*numbers, strict=True))
    return [
        GivenRound(answers, places, *figures)
        for (places, answers), *figures in zip(predictions, errors, alphas, weights, strict=True)
    ]


def as_column(values: Any) -> Any:
    """A single row, as the matrices of Machine Learning in Action often are, stands for a column."""
    shape: tuple[int, ...] = getattr(values, "shape", ())
    return values.T if len(shape) == 2 and shape[0] == 1 else values


def _require_keys(entry: Any, t: int) -> None:
    if not isinstance(entry, Mapping):
        message = _('Round {t} must be a dict such as {{"predictions": h}}, not {kind}.')
        raise ValueError(message.format(t=t, kind=type(entry).__name__))
    for key in entry:
        if key in KEYS:
            continue
        if close := get_close_matches(str(key).lower(), KEYS, 1, 0.5):
            message = _("Round {t} has the unknown key {key!r}. Did you mean {close!r}?")
            raise ValueError(message.format(t=t, key=key, close=close[0]))
        message = _("Round {t} has the unknown key {key!r}. The keys are {keys}.")
        raise ValueError(message.format(t=t, key=key, keys=", ".join(KEYS)))
    if entry.get("predictions") is None:
        raise ValueError(_('Round {t} needs "predictions": what its weak learner says for each row.', t=t))


def _predictions(given: Any, t: int, rows: int) -> tuple[Indices, tuple[Label, ...]]:
    column = _for_each_row(_array(given, "predictions", t), "predictions", t, rows)
    try:
        return encode_labels(column)
    except TypeError:
        raise ValueError(_('Round {t}: "predictions" must hold labels or ±1.', t=t)) from None


def _numbers(given: Any, key: str, t: int, rows: int) -> Floats | None:
    if given is None:
        return None
    cells = _array(given, key, t)
    try:
        values = cells.astype(np.float64, casting="unsafe" if cells.dtype.kind == "O" else "same_kind")
    except (TypeError, ValueError, OverflowError):
        raise ValueError(_('Round {t}: "{key}" must be made of real numbers.', t=t, key=key)) from None
    if key == "weights":
        return _for_each_row(values, key, t, rows)
    if values.size != 1:
        message = _('Round {t}: "{key}" must be one number, but its shape is {shape}.')
        raise ValueError(message.format(t=t, key=key, shape=values.shape))
    return values.reshape(())


def _array(given: Any, key: str, t: int) -> Array:
    try:
        return np.asarray(given)
    except ValueError:
        raise ValueError(_('Round {t}: the parts of "{key}" differ in length.', t=t, key=key)) from None


def _for_each_row(cells: Array, key: str, t: int, rows: int) -> Array:
    if cells.shape in ((rows,), (rows, 1), (1, rows)):
        return cells.ravel()
    if cells.shape == (rows, rows):
        message = _(
            'Round {t}: "{key}" has the shape {shape}. A column combined with a flat array does that: '
            "call .ravel() on both."
        )
    else:
        message = _(
            'Round {t}: "{key}" needs one value for each of the {rows:,} rows, but its shape is {shape}.'
        )
    raise ValueError(message.format(t=t, key=key, rows=rows, shape=cells.shape))
