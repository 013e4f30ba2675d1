"""The caller's X and y as a Dataset, and back.

Anything but an array of finite numbers goes to the table reader, which is loaded only then.
"""

import sys
import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.labels import Label, decode_labels, encode_labels, label_name
from adaviz.core.validation import (
    checked_cells,
    checked_points,
    checked_weights,
    column_names,
    labels_with_gaps,
    refuse_quantities,
)
from adaviz.language import _, ngettext


def dataset_from(X: Any, y: Any, regression: bool = False, sample_weight: Any = None) -> Dataset:
    """Rows with no label or of weight 0 are left out. A warning names what was left out unasked."""
    points = None if column_names(X) else _numbers(X)
    rows = _count_rows(X) if points is None else len(points)
    labels, labelled = labels_with_gaps(y, rows)
    weights = None if sample_weight is None else checked_weights(sample_weight, rows)
    usable = labelled if weights is None else labelled & (weights > 0)
    (name,) = column_names(y) or [getattr(y, "name", None)]
    notes = _unlabelled_notes(labelled)

    targets: Array
    classes: tuple[Label, ...]
    if regression:
        targets, classes = _quantities(labels, labelled), ()
    else:
        targets, classes = encode_labels(labels[labelled])
        refuse_quantities(classes, len(targets))
    if points is None or not np.isfinite(points).all():
        from adaviz.files.tables.given import read_features

        points, origin, left_out = read_features(X, name and str(name), usable)
        features, name, notes = origin.features, origin.columns[-1], left_out + notes
    else:
        points = points if usable.all() else np.asfortranarray(points[usable])
        features, origin = tuple(f"x{j + 1}" for j in range(points.shape[1])), None
    none = np.zeros(len(points), dtype=bool)
    dataset = Dataset(points, targets[usable[labelled]], classes, features, none, none, str(name or "y"))
    if weights is not None:
        dataset = replace(dataset, weights=weights[usable])
    if origin:
        # Plain columns need no record of how they were read.
        dataset = replace(
            dataset, origin=origin if features != origin.columns[:-1] else None
        ).with_gaps_filled()
    _warn(notes)
    return dataset


def points_for(dataset: Dataset, X: Any) -> Floats:
    """New rows in a trained dataset's features. X has the training columns, or the features, as `run.X` has."""
    points, has_gaps = _matched(dataset, X)
    return dataset.filled(points) if has_gaps else points


def with_held_out(document: Document, test: Any) -> Document:
    """`test` is a pair (X_test, y_test), or None."""
    if test is None:
        return document
    from adaviz.core.edits import with_test

    dataset = document.dataset
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise ValueError(_("test must be a pair: test=(X_test, y_test)."))
    try:
        points, _has_gaps = _matched(dataset, test[0])
        labels, labelled = labels_with_gaps(test[1], len(points))
        if not labelled.any():
            raise ValueError(_("It has no row with a label."))
        targets = _classes(dataset, labels, labelled) if dataset.classes else _quantities(labels, labelled)
    except ValueError as error:
        raise ValueError(_("The test set cannot be used. {reason}", reason=error)) from None
    _warn(_("In the test set: {note}", note=note) for note in _unlabelled_notes(labelled))
    return with_test(document, points[labelled], targets)


def training_rows(dataset: Dataset) -> tuple[Floats, Array]:
    """Copies of the training points, with a column for each feature, and of their own labels."""
    points, targets = dataset.points[dataset.training_rows], dataset.targets[dataset.training_rows]
    return points, decode_labels(targets, dataset.classes) if dataset.classes else targets


def _numbers(X: Any) -> Floats | None:
    """A private copy, if X is an array of numbers."""
    cells = checked_cells(X)
    return np.array(cells, dtype=np.float64, order="F") if cells.dtype.kind in "biuf" else None


def _count_rows(X: Any) -> int:
    rows = int(X.shape[0]) if hasattr(X, "shape") else len(X)
    if not rows:
        raise ValueError(_("There are no points to train on."))
    return rows


def _matched(dataset: Dataset, X: Any) -> tuple[Floats, bool]:
    """The points, and whether there may be NaN among them."""
    if column_names(X) in (None, dataset.features) and (points := _numbers(X)) is not None:
        complete = bool(np.isfinite(points).all())
        if points.shape[1] == len(dataset.features) and (complete or not np.isinf(points).any()):
            return points, not complete
    from adaviz.files.tables.given import match_features
    from adaviz.files.tables.schema import Schema

    points, notes = match_features(X, Schema.of(dataset))
    _warn(notes)
    return points, True


def _quantities(labels: Array, labelled: Bools) -> Floats:
    # With the gaps as 0 and not yet left out, a word is reported in its own row.
    return checked_points(labels if labelled.all() else np.where(labelled, labels, 0), "y")[labelled, 0]


def _classes(dataset: Dataset, labels: Array, labelled: Bools) -> Array:
    """Each label's position in the training classes. As in a test table, another spelling will do."""
    from adaviz.files.tables.options import find_name
    from adaviz.files.tables.wording import quoted, quoted_list

    indices, values = encode_labels(labels[labelled])
    known, names = dataset.classes, dataset.class_names
    found = [
        known.index(value) if value in known else find_name(label_name(value), names) for value in values
    ]
    if None in found:
        unknown = found.index(None)
        row = np.flatnonzero(labelled)[(indices == unknown).argmax()] + 1
        message = _("Row {row} of y is {value}, but the training classes are {classes}.")
        value = quoted(label_name(values[unknown]))
        raise ValueError(message.format(row=row, value=value, classes=quoted_list(names)))
    return np.array(found, dtype=np.intp)[indices]


def _unlabelled_notes(labelled: Bools) -> list[str]:
    if labelled.all():
        return []
    if not labelled.any():
        raise ValueError(_("No row has a label in y."))
    from adaviz.files.tables.wording import places

    rows = np.flatnonzero(~labelled) + 1
    note = ngettext(
        "Left out {count} row with no label in y: {places}.",
        "Left out {count} rows with no label in y: {places}.",
        len(rows),
        places=places("row", rows),
    )
    return [note]


def _warn(notes: Iterable[str]) -> None:
    """As from the caller's own line, however deep in adaviz this is."""
    for note in notes:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__name__", "").startswith("adaviz."):
            level, frame = level + 1, frame.f_back
        warnings.warn(note, stacklevel=level)
