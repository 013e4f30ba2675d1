"""Turning a caller's arrays into checked ones. Rows and columns in messages count from 1."""

import math
from typing import Any

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.labels import Label
from adaviz.language import _


def column_names(table: Any) -> tuple[str, ...] | None:
    """A DataFrame's column names, unless they are only positions."""
    columns = list(getattr(table, "columns", ()))
    return tuple(map(str, columns)) if any(isinstance(name, str) for name in columns) else None


def checked_points(table: Any, name: str = "X") -> Floats:
    """A private, column-major, finite (rows, features) copy. A flat sequence is one feature."""
    if hasattr(table, "toarray"):
        table = table.toarray()
    try:
        cells = np.asarray(table)
    except ValueError as error:
        raise ValueError(_("The rows of {name} differ in length.", name=name)) from error
    if cells.ndim == 1:
        cells = cells[:, None]
    if cells.ndim != 2 or cells.shape[1] == 0:
        raise ValueError(
            _("{name} must be rows by features, but its shape is {shape}.", name=name, shape=cells.shape)
        )
    if cells.dtype.kind in "cMm":
        raise ValueError(_("{name} must hold real numbers, not {kind}.", name=name, kind=cells.dtype))
    try:
        points = np.array(cells, dtype=np.float64, order="F")
    except (TypeError, ValueError, OverflowError):
        points = np.vectorize(_number_or_nan, otypes=[np.float64])(cells)
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        message = _("Row {row}, column {column} of {name} is {value}: every value must be a finite number.")
        raise ValueError(message.format(row=row + 1, column=column + 1, name=name, value=cells[row, column]))
    return points


def checked_labels(column: Any, rows: int) -> Array:
    """One label for each row, none of them missing."""
    labels = np.asarray(column)
    if labels.dtype.kind == "U" and not isinstance(column, np.ndarray):
        labels = np.asarray(column, dtype=object)  # or a NaN among words would become the word "nan"
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.shape != (rows,):
        message = _("y needs one label for each of the {rows} rows, but its shape is {shape}.")
        raise ValueError(message.format(rows=rows, shape=labels.shape))
    if labels.dtype.kind in "fO":
        known = np.isfinite(labels) if labels.dtype.kind == "f" else np.array([*map(_is_label, labels)], bool)
        if not known.all():
            row = int(known.argmin())
            raise ValueError(
                _("Row {row} of y is {value}: every row needs a label.", row=row + 1, value=labels[row])
            )
    elif labels.dtype.kind not in "biuUT":
        raise ValueError(_("y must hold numbers or text, not {kind}.", kind=labels.dtype))
    return labels


def refuse_quantities(classes: tuple[Label, ...], rows: int) -> None:
    """Fractions that seldom repeat are measurements. A few that do, such as 0.5 and 1.5, may name classes."""
    has_fractions = any(isinstance(label, float) and not label.is_integer() for label in classes)
    if has_fractions and len(classes) > max(2, rows / 2):
        message = _(
            "y looks like quantities, not classes: its {rows:,} rows have {count:,} different numbers. "
            'Use a regression algorithm: algorithm="r2" or algorithm="gradient".'
        )
        raise ValueError(message.format(rows=rows, count=len(classes)))


def _number_or_nan(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _is_label(cell: Any) -> bool:
    return isinstance(cell, str) or math.isfinite(_number_or_nan(cell))


def checked_weights(sample_weight: Any, rows: int) -> Floats:
    table = checked_points(
        np.full(rows, sample_weight) if np.isscalar(sample_weight) else sample_weight, "sample_weight"
    )
    if table.shape != (rows, 1):
        raise ValueError(_("sample_weight needs one weight for each of the {rows} rows.", rows=rows))
    if (table < 0).any() or not table.any():
        raise ValueError(_("sample_weight must have no negative weight, and at least one above zero."))
    return table[:, 0].copy()
