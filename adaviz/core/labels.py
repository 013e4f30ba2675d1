"""Class labels: their order and how they print."""

import math

import numpy as np

from adaviz.core.arrays import Array, Indices, distinct

Label = str | int | float | bool


def label_name(label: Label) -> str:
    """The shortest spelling: -1, not -1.0."""
    if isinstance(label, float):
        return repr(label + 0.0).removesuffix(".0")
    return str(label)


def decode_labels(indices: Array, classes: tuple[Label, ...]) -> Array:
    """The labels themselves. Numbers among words stay numbers."""
    mixed = len({type(label) for label in classes}) > 1
    return np.array(classes, dtype=object if mixed else None).take(indices)


def sorted_classes(labels: list[Label]) -> tuple[Label, ...]:
    """Numerically where every label is a number or spells one, otherwise as text."""
    try:
        if all(math.isfinite(float(label)) for label in labels):
            return tuple(sorted(labels, key=lambda label: (float(label), str(label))))
    except (TypeError, ValueError):
        pass
    return tuple(sorted(labels, key=str))


def encode_labels(labels: Array) -> tuple[Indices, tuple[Label, ...]]:
    """Each label as an index into the sorted classes, and those classes."""
    if labels.dtype.kind in "biuf":
        # Not return_inverse: it sorts indices, several times slower on long columns.
        values = distinct(labels)
        return np.searchsorted(values, labels), tuple(values.tolist())
    listed = [label.item() if isinstance(label, np.generic) else label for label in labels.tolist()]
    classes = sorted_classes(list(set(listed)))
    index = {label: position for position, label in enumerate(classes)}
    return np.array([index[label] for label in listed], dtype=np.intp), classes
