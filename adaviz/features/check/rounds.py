"""Reads `rounds` in any of its forms, and refuses what is malformed."""

from collections.abc import Mapping
from difflib import get_close_matches
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats, Indices
from adaviz.core.labels import Label, encode_labels
from adaviz.core.validation import require_collected
from adaviz.features.check.figures import Figure, figures_of
from adaviz.language import _

KEYS = ("predictions", "error", "alpha", "weights")


class GivenRound(NamedTuple):
    answers: tuple[Label, ...]  # the different values among its predictions; none if they were not recorded
    places: Indices  # each row's prediction, as a place in `answers`
    error: Figure | None
    alpha: Figure | None
    weights: Figure | None


def read_rounds(rounds: Any, rows: int) -> list[GivenRound]:
    """Nothing is read after a figure that is not finite, since all that follows from it is noise."""
    entries = _entries(rounds)
    has_predictions = any(
        isinstance(entry, Mapping) and entry.get("predictions") is not None for entry in entries
    )
    predictions: list[tuple[Indices, tuple[Label, ...]]] = []
    numbers = []
    for t, entry in enumerate(entries, 1):
        _require_keys(entry, t, has_predictions)
        if has_predictions:
            predictions.append(_predictions(entry["predictions"], t, rows))
        else:
            predictions.append((np.zeros(0, np.intp), ()))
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


def _entries(rounds: Any) -> list[Any]:
    """A dict for each round, from those, a frame, a dict of lists or the α's alone."""
    require_collected(rounds)
    if hasattr(rounds, "columns") and hasattr(rounds, "to_dict"):  # pandas or polars
        rounds = {key: list(rounds[key]) for key in rounds.columns}
        if "weights" in rounds:  # pandas has NaN for the weights that a round lacks
            rounds["weights"] = [None if isinstance(cell, float) else cell for cell in rounds["weights"]]
    if isinstance(rounds, Mapping) and all(map(_is_list, rounds.values())):
        return _from_columns({key: list(column) for key, column in rounds.items()})
    if not _is_list(rounds):
        raise ValueError(
            _("rounds must be a list with one dict for each round, a dict of lists, or a list of α.")
        )
    entries = list(as_column(rounds))
    if all(map(_is_number, entries)):
        return [{"alpha": alpha} for alpha in entries]
    if len(entries) > 1 and all(entry is entries[0] for entry in entries):
        raise ValueError(
            _(
                "Every round is the same dict, which holds only the last one's figures. Make a new dict in each round."
            )
        )
    return entries


def _from_columns(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    lengths = {key: len(column) for key, column in columns.items()}
    if lengths.get("weights", 0) - 1 in lengths.values():
        del columns["weights"][0]  # the starting weights
    if len(set(map(len, columns.values()))) > 1:
        listed = ", ".join(f"{key}: {length}" for key, length in lengths.items())
        raise ValueError(_("The lists in rounds differ in length ({lengths}).", lengths=listed))
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def _is_number(value: Any) -> bool:
    """Also in an array or matrix of its own."""
    return isinstance(value, Number) or getattr(value, "size", 0) == 1


def _is_list(values: Any) -> bool:
    return np.iterable(values) and not isinstance(values, Mapping | str)


def as_column(values: Any) -> Any:
    """A single row, as the matrices of Machine Learning in Action often are, stands for a column."""
    shape: tuple[int, ...] = getattr(values, "shape", ())
    return np.transpose(values) if len(shape) == 2 and shape[0] == 1 else values


def _require_keys(entry: Any, t: int, has_predictions: bool) -> None:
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
    if entry.get("predictions") is None and (has_predictions or all(cell is None for cell in entry.values())):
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
