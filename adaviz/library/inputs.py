"""The caller's X and y as a Dataset, and back.

Anything but an array of finite numbers goes to the table reader, which is loaded only then.
"""

import sys
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import compress
from typing import Any, NoReturn

import numpy as np

from adaviz.core.algorithms.algorithm import Algorithm
from adaviz.core.algorithms.discrete import Discrete
from adaviz.core.arrays import Array, Bools, Floats
from adaviz.core.catalogue import only_classifies
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.labels import Label, decode_labels, encode_labels, label_name
from adaviz.core.training import MAX_CLASSES
from adaviz.core.validation import (
    checked_cells,
    checked_points,
    checked_weights,
    column_names,
    has_own_types,
    labels_with_gaps,
    numbers_are_classes,
)
from adaviz.language import _, ngettext, sentences


def dataset_from(
    X: Any,
    y: Any,
    algorithm: type[Algorithm] = Discrete,
    sample_weight: Any = None,
    *,
    every_row: bool = False,
) -> Dataset:
    """Rows with no label or of weight 0 are left out. A warning names what was left out unasked."""
    if isinstance(y, str):
        message = _("y must be the labels, not their column's name. Give df.drop(columns={y!r}), df[{y!r}].")
        raise ValueError(message.format(y=y))
    points = None if column_names(X) or has_own_types(X) else _numbers(X)
    rows = _count_rows(X) if points is None else len(points)
    labels, labelled = labels_with_gaps(y, rows)
    weights = None if sample_weight is None else checked_weights(sample_weight, rows)
    usable = labelled if weights is None else labelled & (weights > 0)
    (name,) = column_names(y) or [getattr(y, "name", None)]
    indexed = _indexed(X, y)
    if every_row and not labelled.all():
        _refuse(_("{row} of y is {value}: every row needs a label."), indexed, labels, labelled.argmin())
    notes = _unlabelled_notes(labelled, indexed, _("{rows} of the training set"))
    notes += _leak_notes(X, name, labels, labelled)

    targets: Array
    classes: tuple[Label, ...]
    if algorithm.regression:
        targets, classes = _quantities(labels, labelled, indexed), ()
    else:
        targets, classes = encode_labels(labels[labelled])
        _refuse_quantities(algorithm, labels[labelled], classes)
    if points is None or not np.isfinite(points).all():
        from adaviz.files.tables.arrays import read_features

        try:
            points, origin, left_out = read_features(X, name and str(name), usable)
        except ValueError as error:
            raise ValueError(_("The training set cannot be used. {reason}", reason=error)) from None
        features, name, notes = origin.features, origin.columns[-1], left_out + notes
    else:
        points = points if usable.all() else np.asfortranarray(points[usable])
        features, origin = tuple(f"x{j + 1}" for j in range(points.shape[1])), None
    unmarked = np.zeros(len(points), dtype=bool)
    dataset = Dataset(
        points,
        targets[usable[labelled]],
        classes=classes,
        features=features,
        held_out=unmarked,
        by_hand=unmarked,
        target_name=str(name or "y"),
    )
    if weights is not None:
        dataset = replace(dataset, weights=weights[usable])
    if origin:
        # Columns of plain numbers need no record of how they were read.
        if features != origin.columns[:-1] or origin.scales:
            dataset = replace(dataset, origin=origin)
        dataset = dataset.with_gaps_filled()
    warn(notes)
    return dataset


def _refuse_quantities(algorithm: type[Algorithm], labels: Array, classes: tuple[Label, ...]) -> None:
    """Refuse to classify labels that the table reader would take for a number to predict.

    Labels that are given as text are always classes.
    """
    if any(isinstance(label, str) for label in (*classes, *labels[:1])):
        return
    values = np.array(classes, dtype=float)
    if len(values) > MAX_CLASSES:
        raise ValueError(only_classifies(algorithm))
    if not numbers_are_classes(values, len(labels)):
        way_on = _("If its values do name classes, give them as text: y.astype(str).")
        raise ValueError(sentences(only_classifies(algorithm), way_on))


def points_for(dataset: Dataset, X: Any) -> Floats:
    """New rows in a trained dataset's features. X has the training columns, or the features, as `run.X` has."""
    points, has_gaps, notes = _matched(dataset, X)
    warn(notes)
    return dataset.filled(points) if has_gaps else points


def with_held_out(document: Document, test: Any) -> Document:
    """`test` is a pair (X_test, y_test), or None."""
    if test is None:
        return document
    from adaviz.core.edits import with_test

    dataset = document.dataset
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise ValueError(_("test must be a pair: test=(X_test, y_test)."))
    indexed = _indexed(*test)
    try:
        points, _has_gaps, notes = _matched(dataset, test[0])
        labels, labelled = labels_with_gaps(test[1], len(points))
        if not labelled.any():
            raise ValueError(_("It has no row with a label."))
        if dataset.classes:
            targets = _classes(dataset, labels, labelled, indexed)
        else:
            targets = _quantities(labels, labelled, indexed)
    except ValueError as error:
        raise ValueError(_("The test set cannot be used. {reason}", reason=error)) from None
    warn(_("In the test set: {note}", note=note) for note in notes)
    warn(_unlabelled_notes(labelled, indexed, _("{rows} of the test set")))
    return with_test(document, points[labelled], targets)


def training_rows(dataset: Dataset) -> tuple[Floats, Array]:
    """Copies of the training points, with a column for each feature, and of their own labels."""
    points, targets = dataset.points[dataset.training_rows], dataset.targets[dataset.training_rows]
    return points, decode_labels(targets, dataset.classes) if dataset.classes else targets


def _numbers(X: Any) -> Floats | None:
    """A private copy, if X is an array of numbers."""
    if isinstance(X, Mapping):
        raise ValueError(
            _(
                "X must be a table, not a dict. Give pd.DataFrame([X]) for one row, or pd.DataFrame(X) for columns."
            )
        )
    cells = checked_cells(X)
    return np.array(cells, dtype=np.float64, order="F") if cells.dtype.kind in "biuf" else None


def _count_rows(X: Any) -> int:
    rows = int(X.shape[0]) if hasattr(X, "shape") else len(X)
    if not rows:
        raise ValueError(_("There are no points to train on."))
    return rows


def _matched(dataset: Dataset, X: Any) -> tuple[Floats, bool, list[str]]:
    """The points, whether there may be NaN among them, and what to tell the caller."""
    is_encoded = column_names(X) in (None, dataset.features) and not has_own_types(X)
    if column_names(X) and dataset.origin and dataset.origin.scales:
        is_encoded = False  # a number under a date's name could be in any unit
    if is_encoded and (points := _numbers(X)) is not None:
        complete = bool(np.isfinite(points).all())
        if points.shape[1] == len(dataset.features) and (complete or not np.isinf(points).any()):
            return points, not complete, []
    from adaviz.files.tables.arrays import match_features
    from adaviz.files.tables.schema import Schema

    points, notes = match_features(X, Schema.of(dataset))
    return points, True, notes


def _indexed(X: Any, y: Any) -> Any:
    """Whichever of X and y has the pandas index by which messages name the rows."""
    return y if hasattr(y, "iloc") else X


def _refuse(message: str, indexed: Any, labels: Array, row: Any, **fields: str) -> NoReturn:
    from adaviz.files.tables.arrays import opening_row
    from adaviz.files.tables.errors import quoted

    value = quoted(label_name(labels[row : row + 1].tolist()[0]))
    raise ValueError(message.format(row=opening_row(indexed, row), value=value, **fields)) from None


def _quantities(labels: Array, labelled: Bools, indexed: Any) -> Floats:
    try:
        return checked_points(labels[labelled], "y")[:, 0]
    except ValueError:
        for row in np.flatnonzero(labelled):
            try:
                checked_points(labels[[row]])
            except ValueError:
                _refuse(_("{row} of y is {value}, which is not a finite number."), indexed, labels, row)
        raise


def _classes(dataset: Dataset, labels: Array, labelled: Bools, indexed: Any) -> Array:
    """Each label's position in the training classes. As in a test table, another spelling will do."""
    from adaviz.files.tables.errors import quoted_list
    from adaviz.files.tables.options import find_name

    indices, values = encode_labels(labels[labelled])
    known, names = dataset.classes, dataset.class_names
    found = [
        known.index(value) if value in known else find_name(label_name(value), names) for value in values
    ]
    if None in found:
        row = np.flatnonzero(labelled)[(indices == found.index(None)).argmax()]
        message = _("{row} of y is {value}, but the training classes are {classes}.")
        _refuse(message, indexed, labels, row, classes=quoted_list(names))
    return np.array(found, dtype=np.intp)[indices]


def _leak_notes(X: Any, name: Any, labels: Array, labelled: Bools) -> list[str]:
    """A warning for each DataFrame column that has the labels' name or their values."""
    if hasattr(X, "iter_columns"):  # polars
        columns = X.to_dict().items()
        note = _(
            "Column {name!r} of X seems to be the label, which gives the answer away. Give X.drop({name!r})."
        )
    elif column_names(X) and hasattr(X, "items"):
        columns = X.items()
        note = _(
            "Column {name!r} of X seems to be the label, which gives the answer away. Give X.drop(columns={name!r})."
        )
    else:
        return []
    wanted, notes = labels[labelled].tolist(), []
    for title, column in columns:
        pairs = zip(compress(column, labelled), wanted, strict=True)
        if title == name or all(str(cell) == str(label) for cell, label in pairs):
            notes.append(note.format(name=title))
    return notes


def _unlabelled_notes(labelled: Bools, indexed: Any, where: str) -> list[str]:
    if labelled.all():
        return []
    if not labelled.any():
        raise ValueError(_("No row has a label in y."))
    from adaviz.files.tables.arrays import row_names

    rows = np.flatnonzero(~labelled)
    note = ngettext(
        "Left out {count} row with no label in y: {places}.",
        "Left out {count} rows with no label in y: {places}.",
        len(rows),
        places=where.format(rows=row_names(indexed, rows)),
    )
    return [note]


def warn(notes: Iterable[str]) -> None:
    """Issue each as a warning from the caller's own line, however deep in adaviz this is."""
    for note in notes:
        level, frame = 1, sys._getframe()
        while frame.f_back and frame.f_globals.get("__name__", "").startswith("adaviz."):
            level, frame = level + 1, frame.f_back
        warnings.warn(note, stacklevel=level)
