"""A table as a data set to train on, and a quick look at one for choosing how to read it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np

from adaviz.core.arrays import Array, Bools
from adaviz.core.dataset import Dataset
from adaviz.core.labels import Label, label_name, sorted_classes
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.core.training import MAX_CLASSES
from adaviz.files.tables.cells import key
from adaviz.files.tables.column import SourceColumn
from adaviz.files.tables.errors import Ambiguous, TableError, quoted, quoted_list
from adaviz.files.tables.features import as_features
from adaviz.files.tables.layout import find_layout
from adaviz.files.tables.options import AUTOMATIC, LabelDoubt, ReadOptions
from adaviz.files.tables.roles import CONVINCING_ROWS, Roles, choose_roles, feature_names, looks_like_classes
from adaviz.files.tables.schema import Schema, build_points, origin_of
from adaviz.files.tables.sources import open_grid
from adaviz.files.tables.table import Table
from adaviz.language import _, ngettext

PREVIEW_ROWS = 20


@dataclass(frozen=True)
class Reading:
    dataset: Dataset
    notes: tuple[str, ...]
    schema: Schema
    # With the reader's choices, except `features` and `regression`, which follow the label.
    options: ReadOptions
    # The notes not to be missed: the label, the held-out rows, and rows or results left out.
    highlights: tuple[str, ...]
    columns: tuple[str, ...]  # all of the table's, as `label` and `features` take them
    doubt: LabelDoubt | None


def read_table(
    source: Path | str, options: ReadOptions = AUTOMATIC, progress: Progress = ignore_progress
) -> Reading:
    """Read a file, or pasted text given as a str. `progress` may raise to cancel."""
    table = Table.load(source, options, part_of(progress, 0, 0.9))
    file_name = source.name.partition(".")[0] if isinstance(source, Path) else ""
    roles = choose_roles(table, file_name)
    regression = _is_regression(table, roles.label)
    table, inputs = as_features(table, roles.inputs, part_of(progress, 0.9, 0.9))
    read = dict(zip(roles.inputs, inputs, strict=True))
    others = roles.other_labels and [read.get(column, column) for column in roles.other_labels]
    roles = roles._replace(inputs=inputs, other_labels=others)

    numeric = {column: column.is_numeric for column in roles.inputs}
    numeric[roles.label] = regression or _has_numeric_classes(table, roles.label)
    usable, row_notes = table.usable_rows(numeric, roles.label)
    if roles.weight:
        usable, weight_notes = _without_zero_weights(table, roles.weight, usable)
        row_notes += weight_notes

    dataset = _dataset(table, roles, usable, regression=regression, progress=part_of(progress, 0.9, 1))

    row_notes = [*_lone_class_notes(table, dataset, usable), *row_notes]
    highlights = [_label_note(table, roles, dataset.classes), *_result_notes(roles.results, dataset)]
    notes = [*table.notes, *highlights, *_role_notes(table, roles)]
    for column in numeric:
        notes += _spelling_notes(table, column.rows(usable))
    notes += table.missing_value_notes(numeric, usable)
    return Reading(
        dataset=dataset,
        notes=(*notes, *row_notes),
        schema=Schema.of(dataset),
        options=_settled_options(table, roles.label),
        highlights=(*highlights, *row_notes),
        columns=table.layout.names,
        doubt=_doubt(table, roles, dataset),
    )


@dataclass(frozen=True)
class Preview:
    sheets: tuple[str, ...]  # none for text
    options: ReadOptions  # with the sheet, separator, encoding and header that were found
    columns: tuple[str, ...]  # as `label` and `features` take them: "1", "2" … where there is no header
    rows: tuple[tuple[str, ...], ...]


def preview(source: Path | str, options: ReadOptions = AUTOMATIC) -> Preview:
    """The first rows, as written. Where the sheet or the header is in doubt, this takes the first choice."""
    try:
        grid = open_grid(source, options, ignore_progress)
        layout = find_layout(grid)
    except Ambiguous as doubt:
        if doubt.option not in ("sheet", "header") or not doubt.choices:
            raise
        return preview(source, options.choosing(doubt.option, doubt.choices[0]))
    rows: list[tuple[str, ...]] = []
    with suppress(TableError):  # the rows above a faulty one still help to choose the options
        for cells in islice(layout, PREVIEW_ROWS):
            rows.append(tuple(cells))
    return Preview(grid.sheets, replace(grid.options, header=bool(layout.header)), layout.names, tuple(rows))


def _is_regression(table: Table, label: SourceColumn) -> bool:
    if table.options.regression is not None:
        return table.options.regression
    if table.export and label is table.columns[table.export.label] and table.export.regression is not None:
        return table.export.regression
    return label.is_numeric and not looks_like_classes(label)


def _has_numeric_classes(table: Table, label: SourceColumn) -> bool:
    """If so, a word among them is a typing error. In an export, it is a class that the user added."""
    if table.export or label.declared.numeric is False:
        return not label.spellings
    return label.is_numeric


def _without_zero_weights(table: Table, weight: SourceColumn, usable: Bools) -> tuple[Bools, list[str]]:
    """A row of weight 0 would never count, so it is left out, with a note."""
    wrong = usable & ~(weight.numbers >= 0) & ~weight.missing(numeric=True)
    if wrong.any():
        message = _("{place} has the weight {text}, but a weight must be a number from 0 up.")
        raise TableError(message.format(**table.cell(int(wrong.argmax()), weight)))
    zero = usable & (weight.numbers == 0)
    if (zero == usable).all():
        raise TableError(_("Every row has the weight 0."))
    if not zero.any():
        return usable, []
    return usable & ~zero, [_("Left out {places}, of weight 0.", places=table.where(zero))]


def _dataset(table: Table, roles: Roles, usable: Bools, *, regression: bool, progress: Progress) -> Dataset:
    """The usable rows, with categorical columns one-hot encoded and missing numbers imputed."""
    targets, classes = _targets(table, roles.label, usable, regression=regression)
    names = feature_names(table, roles.label)
    if roles.weight:  # a table to predict will have no such column
        names.pop(roles.weight, None)
    origin = origin_of(names, roles.inputs, usable, header=bool(table.layout.header))
    points = build_points([column.rows(usable) for column in roles.inputs], origin, progress)

    no_rows = np.zeros(len(targets), dtype=bool)
    held_out = roles.split.held_out[usable] if roles.split else no_rows
    weights = None
    if roles.weight:
        weights = np.nan_to_num(roles.weight.numbers[usable], nan=1)  # a missing weight is 1
    dataset = Dataset(
        points=points,
        targets=targets,
        classes=classes,
        features=origin.features,
        held_out=held_out,
        by_hand=no_rows,
        target_name=names[roles.label],
        origin=origin,
        test_given=bool(held_out.any()),
        weights=weights,
    )
    may_lack_numbers = any(column.is_numeric and column.words for column in roles.inputs)
    if may_lack_numbers:
        return dataset.with_gaps_filled()
    return dataset


def _targets(
    table: Table, label: SourceColumn, usable: Bools, *, regression: bool
) -> tuple[Array, tuple[Label, ...]]:
    """Each row's index into the classes, and the classes; or in regression each row's number, and no classes."""
    if regression:
        return label.rows(usable).numbers.copy(), ()
    as_written = table.with_leading_zeros(label).rows(usable)
    numeric = _has_numeric_classes(table, label) and not as_written.spellings
    classes = _classes(table, as_written, numeric=numeric)
    return as_written.indices_in(classes), classes


def _classes(table: Table, label: SourceColumn, *, numeric: bool) -> tuple[Label, ...]:
    if label.count_values(numeric=numeric) > MAX_CLASSES:
        raise Ambiguous(
            _(
                "The label, {column}, has more values than the limit of {limit} classes.",
                column=table.title(label),
                limit=MAX_CLASSES,
            ),
            "label",
            table.layout.names,
        )
    return sorted_classes(list(label.values(numeric=numeric)))


def _settled_options(table: Table, label: SourceColumn) -> ReadOptions:
    """Those that would read the table in the same way again."""
    aliases: tuple[str, ...] = ()
    if not table.layout.header:
        names = feature_names(table, label)
        aliases = tuple(names.get(column, "") for column in table.columns)
    return replace(table.options, label=label.name, aliases=aliases)


def _doubt(table: Table, roles: Roles, dataset: Dataset) -> LabelDoubt | None:
    label, other_kind = roles.label, None
    if table.options.regression is None and label.is_numeric and not table.export:
        count = len(label.distinct_numbers)
        if dataset.is_regression and count <= min(MAX_CLASSES, len(dataset) / 2):
            other_kind = False
        elif not dataset.is_regression and count > 2:
            other_kind = True
    if other_kind is None and not roles.other_labels:
        return None
    return LabelDoubt(label.name, tuple(column.name for column in roles.other_labels or ()), other_kind)


def _label_note(table: Table, roles: Roles, classes: tuple[Label, ...]) -> str:
    column = table.title(roles.label)
    if roles.other_labels is not None:
        column = _("{column} (a guess, from its position)", column=column)
    if not classes:
        return _("The label is {column}, read as a number to predict.", column=column)
    return ngettext(
        "The label is {column}, with {count} class: {names}.",
        "The label is {column}, with {count} classes: {names}.",
        len(classes),
        column=column,
        names=quoted_list([label_name(value) for value in classes]),
    )


def _lone_class_notes(table: Table, dataset: Dataset, usable: Bools) -> list[str]:
    """A class with a single row is often a typing error."""
    if dataset.is_regression or len(dataset) < CONVINCING_ROWS:
        return []
    lone = np.flatnonzero(np.bincount(dataset.targets) == 1)
    if not len(lone):
        return []
    rows = usable.copy()
    rows[usable] = np.isin(dataset.targets, lone)
    note = ngettext(
        "The class {names} has only one row: {places}.",
        "The classes {names} have only one row each: {places}.",
        len(lone),
        names=quoted_list([label_name(dataset.classes[index]) for index in dataset.targets[rows[usable]]]),
        places=table.where(rows),
    )
    return [note]


def _result_notes(results: list[SourceColumn], dataset: Dataset) -> list[str]:
    notes = []
    if results:
        names = quoted_list([column.name for column in results])
        notes.append(_("Left out what adaviz added to the data: {names}.", names=names))
    if held_out := int(dataset.held_out.sum()):
        notes.append(
            ngettext(
                "{count} point is held out, as marked.", "{count} points are held out, as marked.", held_out
            )
        )
    return notes


def _role_notes(table: Table, roles: Roles) -> list[str]:
    """What became of the columns other than the label and the numeric features."""
    notes = [*roles.left_out_notes]
    if roles.split and not table.export:
        notes.append(
            _("Read {column} as the mark of the held-out rows.", column=table.title(roles.split.column))
        )
    if roles.weight:
        notes.append(_("The rows start with the weights that the file gives them."))
    if categorical := [column for column in roles.inputs if not column.is_numeric]:
        names = feature_names(table, roles.label)
        message = _("Turned the text in {names} into a column of 0 and 1 for each word.")
        notes.append(message.format(names=quoted_list([names[column] for column in categorical])))
    return notes


def _spelling_notes(table: Table, column: SourceColumn) -> list[str]:
    """Which spellings were merged into one category, and which similar ones were kept apart."""
    notes = []
    similar: dict[str, list[str]] = {}
    for commonest, *others in column.spellings.values():
        similar.setdefault(key(commonest), []).append(commonest)
        if others:
            message = _("Read {spellings} as {word} in {column}.")
            notes.append(
                message.format(
                    spellings=quoted_list(others), word=quoted(commonest), column=table.title(column)
                )
            )
    if column.merge_spellings is None and not column.declared.words:
        for words in similar.values():
            if len(words) > 1:
                message = _("Kept {spellings} apart in {column}. Use --merge-spellings if they are one word.")
                notes.append(message.format(spellings=quoted_list(words), column=table.title(column)))
    return notes
