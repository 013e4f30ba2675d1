"""Turning a caller's arrays into checked ones. Rows and columns in messages count from 1."""

import math
from typing import Any, NoReturn

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats
from adaviz.language import _


def require_collected(table: Any) -> None:
    """Refuses a query that has not been run. It might be costly, or give other rows each time."""
    if type(table).__name__ == "LazyFrame":
        raise ValueError(_("A LazyFrame has no rows yet. Call its collect() first."))


def column_names(table: Any) -> tuple[str, ...] | None:
    """A DataFrame's column names, unless they are only positions."""
    require_collected(table)
    columns = list(getattr(table, "columns", ()))
    return tuple(map(str, columns)) if any(isinstance(name, str) for name in columns) else None


def has_own_types(table: Any) -> bool:
    """Whether a DataFrame or Series has polars's times or ordered categories, which numpy could take for numbers."""
    dtypes = [table.dtype] if hasattr(table, "dtype") else getattr(table, "dtypes", ())
    return any(
        getattr(dtype, "ordered", False) or (hasattr(dtype, "is_temporal") and dtype.is_temporal())
        for dtype in dtypes
    )


def checked_cells(table: Any, name: str = "X") -> Array:
    """As (rows, columns), whatever the cells hold. A flat sequence is one column."""
    require_collected(table)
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
    return cells


def checked_points(table: Any, name: str = "X") -> Floats:
    """A private, column-major, finite (rows, features) copy."""
    cells = checked_cells(table, name)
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


def require_width(found: int, expected: int) -> None:
    """Refuses rows with another number of features than in training."""
    if found != expected:
        message = _(
            "X must have {expected} columns, as in training, but has {found}. "
            "Give a single point as a table of one row."
        )
        raise ValueError(message.format(expected=expected, found=found))


def checked_labels(column: Any, rows: int) -> Array:
    """One label for each row, none of them missing."""
    labels, known = labels_with_gaps(column, rows)
    if not known.all():
        _refuse_label(labels, int(known.argmin()))
    return labels


def labels_with_gaps(column: Any, rows: int) -> tuple[Array, Bools]:
    """One label for each row, and which rows have one that is not None, NaN or the like."""
    require_collected(column)
    labels = np.asarray(column)
    if labels.dtype.kind == "U" and not isinstance(column, np.ndarray):
        labels = np.asarray(column, dtype=object)  # or a NaN among words would become the word "nan"
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.shape != (rows,):
        message = _("y needs one label for each of the {rows} rows, but its shape is {shape}.")
        raise ValueError(message.format(rows=rows, shape=labels.shape))
    if labels.dtype.kind in "biuUT":
        return labels, np.ones(rows, dtype=bool)
    if labels.dtype.kind not in "fO":
        raise ValueError(_("y must hold numbers or text, not {kind}.", kind=labels.dtype))
    known = np.isfinite(labels) if labels.dtype.kind == "f" else np.array([*map(_is_label, labels)], bool)
    for row in np.flatnonzero(~known).tolist():
        if not is_missing(labels[row]):
            _refuse_label(labels, row)
    return labels, known


def is_missing(cell: Any) -> bool:
    """Whether it is a missing value: None, NaN, or pandas's NA or NaT, told by their text so as not to load pandas."""
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "NaN", "<NA>", "NaT")


def _refuse_label(labels: Array, row: int) -> NoReturn:
    raise ValueError(_("Row {row} of y is {value}: every row needs a label.", row=row + 1, value=labels[row]))


def numbers_are_classes(values: Floats, rows: int) -> bool:
    """Whether a label's distinct numbers, in order, name classes: two, or whole ones that repeat or count up."""
    count = len(values)
    if count <= 2:
        return True
    repeats = count < rows or rows == 3
    is_numbering = values[0] in (-1, 0, 1) and values[-1] == values[0] + count - 1
    return bool((values % 1 == 0).all() and (2 * count <= rows or (is_numbering and repeats)))


def _number_or_nan(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _is_label(cell: Any) -> bool:
    return isinstance(cell, str) or math.isfinite(_number_or_nan(cell))


def checked_weights(sample_weight: Any, rows: int) -> Floats:
    """One weight for each row, none negative and not all zero."""
    table = checked_points(
        np.full(rows, sample_weight) if np.isscalar(sample_weight) else sample_weight, "sample_weight"
    )
    if table.shape != (rows, 1):
        raise ValueError(_("sample_weight needs one weight for each of the {rows} rows.", rows=rows))
    if (table < 0).any() or not table.any():
        raise ValueError(_("sample_weight must have no negative weight, and at least one above zero."))
    return table[:, 0].copy()
