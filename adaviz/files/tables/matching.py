"""A test or prediction table, read the way the training table was."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from adaviz.core.arrays import Array, Bools, Floats
from adaviz.core.labels import label_name
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.files.tables.cells import key
from adaviz.files.tables.column import NUMBER, SourceColumn
from adaviz.files.tables.errors import Ambiguous, TableError, quoted, quoted_list
from adaviz.files.tables.features import as_trained
from adaviz.files.tables.grid import Declaration
from adaviz.files.tables.names import is_label_name
from adaviz.files.tables.options import AUTOMATIC, ReadOptions, resolve
from adaviz.files.tables.schema import Schema, build_points
from adaviz.files.tables.table import Table
from adaviz.language import _, ngettext, sentences


@dataclass(frozen=True)
class Matched:
    points: Floats  # one for each usable row, in the training features' order
    targets: Array | None  # indices into the training classes, or numbers; None unless labels were needed
    notes: tuple[str, ...]
    header: tuple[str, ...]  # as written, or the training names where the table has none
    rows: Iterable[list[str]]  # the cells as written, split again on each pass to spare memory
    usable: Bools  # one for each of `rows`
    points_with_gaps: Floats  # NaN where `points` has an imputed value


def read_matching(
    source: Path | str,
    schema: Schema,
    options: ReadOptions = AUTOMATIC,
    *,
    need_labels: bool,
    progress: Progress = ignore_progress,
) -> Matched:
    """Read a table into a training table's features. `need_labels` is for a test set, not for rows to predict."""
    known = {key(name) for name in schema.columns}
    table = Table.load(source, options, part_of(progress, 0, 0.9), known)
    found, notes = _match_columns(table, schema, need_labels)

    written = [found[name] for name in schema.inputs]
    names = {column: name for name, column in found.items()}
    header = table.layout.header or tuple(names.get(column, "") for column in table.columns)
    label = _label(table, schema, found).expecting(schema.classes) if need_labels else None
    table, inputs = as_trained(table, written, schema, part_of(progress, 0.9, 0.9))
    numeric = {column: not levels for column, levels in zip(inputs, schema.levels, strict=True)}
    if label is not None:
        numeric[label] = not schema.classes

    usable, row_notes = table.usable_rows(numeric, label)
    notes += unseen_category_notes(table, inputs, schema, usable)
    notes += table.missing_value_notes(numeric, usable)
    targets = None if label is None else _targets(table, label, schema, usable)
    kept = [column.rows(usable) for column in inputs]
    points = build_points(kept, schema.origin, part_of(progress, 0.9, 1))

    footer_rows = len(table.lines) - len(usable)
    return Matched(
        points=_imputed(points, schema),
        targets=targets,
        notes=(*table.notes, *notes, *row_notes),
        header=header,
        rows=table.layout,
        usable=np.pad(usable, (0, footer_rows)),
        points_with_gaps=points,
    )


def unseen_category_notes(
    table: Table, inputs: Iterable[SourceColumn], schema: Schema, usable: Bools
) -> list[str]:
    """A category that training never saw is 0 in every one-hot feature of its column."""
    notes = []
    for column, levels in zip(inputs, schema.levels, strict=True):
        if levels:
            unseen = usable & (column.indices_in(levels) < 0) & ~column.missing(numeric=False)
            if unseen.any():
                notes.append(
                    _(
                        "New words in {column}, such as {word}, count as none of the training words: {places}.",
                        column=table.title(column),
                        word=quoted(column.word(int(unseen.argmax()))),
                        places=table.where(unseen),
                    )
                )
    return notes


def match_names(names: Iterable[str], schema: Schema) -> dict[str, str]:
    """For each training column that is among `names`, its name there."""
    exact = set(names)
    # A column with the very name of one training column is no loose match for another.
    loose = {key(name): name for name in sorted(exact - set(schema.columns))}
    found = {name: name if name in exact else loose.get(key(name)) for name in schema.columns}
    return {name: written for name, written in found.items() if written is not None}


def _imputed(points: Floats, schema: Schema) -> Floats:
    """With the training rows' median for each missing number."""
    missing = np.isnan(points)
    if not missing.any():
        return points
    medians = np.zeros(points.shape[1])
    for feature, (name, _category) in enumerate(schema.origin.sources()):
        if missing[:, feature].any():
            medians[feature] = schema.fill(name)
    return np.where(missing, medians, points)


def _match_columns(
    table: Table, schema: Schema, need_labels: bool
) -> tuple[dict[str, SourceColumn], list[str]]:
    """The column for each training name, with at least all the inputs."""
    named = {column.name: column for column in table.columns if table.layout.header}
    found = {name: named[written] for name, written in match_names(named, schema).items()}
    absent = [name for name in schema.inputs if name not in found]
    if not absent:
        return found, []
    if table.layout.grid.sparse and all(re.fullmatch(r"x\d+", name) for name in absent):
        zeros, no_words = np.zeros(len(table)), np.full(len(table), NUMBER)
        return found | {name: SourceColumn(Declaration(name), zeros, no_words, ()) for name in absent}, []
    if not (table.layout.header and schema.header):
        placed = _by_position(table, schema, need_labels)
        if all(placed.get(name) is found[name] for name in found.keys() & {*schema.inputs, *schema.unused}):
            return placed, [_("Matched the columns by position.")] if named or schema.header else []
    raise TableError(
        _(
            "The table lacks {absent} of the training data's columns. It has {names}.",
            absent=quoted_list(absent),
            names=quoted_list(table.layout.names),
        )
    )


def _by_position(table: Table, schema: Schema, need_labels: bool) -> dict[str, SourceColumn]:
    """For a table laid out like the training table, or with only the columns it used, with or without the label."""
    positions = [position for position, column in enumerate(table.columns) if column.present] or [0]
    without_margins = table.columns[positions[0] : positions[-1] + 1]
    label = next((column for column in table.columns if is_label_name(column.name)), None)
    if need_labels and table.options.label and len(without_margins) >= len(schema.columns):
        label = _label(table, schema, {})

    with_label = _column_orders(schema)
    without_label = [[name for name in order if name != schema.label] for order in with_label]
    if label:  # it is placed already
        orders = without_label
    elif need_labels:
        orders = with_label
    else:
        orders = without_label + with_label

    for candidates in (without_margins, table.columns):
        columns = [column for column in candidates if column is not label]
        fitting = [dict(zip(order, columns, strict=True)) for order in orders if len(order) == len(columns)]
        if fitting:
            placed = _likeliest(fitting, schema)
            if label:
                placed[schema.label] = label
            return placed
    raise _wrong_width(len(without_margins), len(schema.inputs), need_labels)


def _column_orders(schema: Schema) -> list[list[str]]:
    """The training table's columns: all of them, its features and label, or only those that the model needs."""
    needed = {*schema.inputs, schema.label}
    subsets = (schema.columns, needed | set(schema.unused), needed)
    return [[name for name in schema.columns if name in subset] for subset in subsets]


def _wrong_width(width: int, inputs: int, need_labels: bool) -> TableError:
    found = ngettext("The table has {count} column.", "The table has {count} columns.", width)
    if need_labels:
        wanted = ngettext(
            "The training data has {count} feature column and a label.",
            "The training data has {count} feature columns and a label.",
            inputs,
        )
    else:
        wanted = ngettext(
            "The training data has {count} feature column.",
            "The training data has {count} feature columns.",
            inputs,
        )
    return TableError(sentences(found, wanted))


def _likeliest(placings: list[dict[str, SourceColumn]], schema: Schema) -> dict[str, SourceColumn]:
    """Dropping an identifier and dropping the label leave equally many columns, so the cells must decide."""
    if len(placings) == 1:
        return placings[0]
    scores = [_plausibility(placed, schema) for placed in placings]
    best = placings[scores.index(max(scores))]
    for placed, score in zip(placings, scores, strict=True):
        if score == max(scores) and any(placed[name] is not best[name] for name in schema.inputs):
            raise TableError(
                _(
                    "The table has fewer columns than the training data, and its cells do not show which are missing. "
                    "Add the missing ones, even if empty."
                )
            )
    return best


def _plausibility(placed: dict[str, SourceColumn], schema: Schema) -> tuple[bool, int, bool]:
    """In order of importance: no unknown class, many inputs that resemble their training column, and a label."""
    label = placed.get(schema.label) if schema.classes else None
    classes_known = True
    if label is not None:
        classes_known = bool((label.missing(numeric=False) | (label.indices_in(schema.classes) >= 0)).all())
    resembling = 0
    for name, categories in zip(schema.inputs, schema.levels, strict=True):
        column = placed[name]
        if categories:
            resembling += bool((column.indices_in(categories) >= 0).any())
        elif scale := schema.origin.scale(name):
            resembling += column.kind == scale.kind or bool((column.indices_in(scale.order) >= 0).any())
        else:
            median = schema.fill(name)
            resembling += bool((column.numbers <= median).any() and (column.numbers >= median).any())
    return classes_known, resembling, label is not None


def _label(table: Table, schema: Schema, found: dict[str, SourceColumn]) -> SourceColumn:
    """The training label's name comes first: the option may be its number there, and this table in another order."""
    if schema.label in found:
        return found[schema.label]
    if table.options.label:
        return table.columns[resolve(table.options.label, table.layout.names, "label")]
    spare = [column for column in table.columns if column not in found.values()]
    if len(spare) == 1 and not schema.header:
        return spare[0]
    message = _("The table has no label column {name}.", name=quoted(schema.label))
    message = sentences(message, _("Rows without labels cannot be tested on, but they can be predicted."))
    if spare:
        raise Ambiguous(message, "label", [column.name for column in spare])
    raise TableError(message)


def _targets(table: Table, label: SourceColumn, schema: Schema, usable: Bools) -> Array:
    if not schema.classes:
        return label.numbers[usable]
    indices = table.with_leading_zeros(label).indices_in(schema.classes)
    if (unknown := usable & (indices < 0)).any():
        classes = quoted_list([label_name(value) for value in schema.classes])
        message = _("{place}, {column} has {text}, but the training classes are {classes}.")
        raise TableError(message.format(**table.cell(int(unknown.argmax()), label), classes=classes))
    return indices[usable]
