"""Which column is the label, which marks the held-out rows, and which are features."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Bools
from adaviz.core.labels import label_name
from adaviz.core.training import MAX_CLASSES
from adaviz.core.validation import numbers_are_classes
from adaviz.files.tables.cells import key
from adaviz.files.tables.column import SourceColumn
from adaviz.files.tables.errors import MAX_CATEGORIES, Ambiguous, TableError, quoted_list
from adaviz.files.tables.names import (
    LABEL_NAMES,
    find_predictions,
    is_coordinate_name,
    is_label_name,
    is_remarks_name,
    is_row_number_name,
)
from adaviz.files.tables.options import find_name, resolve
from adaviz.files.tables.parsing import MAX_WORDS
from adaviz.files.tables.table import Table
from adaviz.language import N_, _

CONVINCING_ROWS = 10  # fewer can count 1, 2, 3 or all differ by chance
MOST_OTHER_LABELS = 5
SERIAL_NUMBER = 100_000  # few things that are counted or measured in whole numbers are this large
_SPLIT_NAME = re.compile(
    r"(?:is[_.]?)?(?:(?P<train>train(?:ing)?)|test(?:ing)?|h[eo]ld[-_]?out)(?:[_.]?set)?"
)
_YES = ("1", "t", "true", "y", "yes")
_NO = ("0", "f", "false", "n", "no")
_TRAINING_WORDS = ("train", "training")
_TEST_WORDS = ("test", "testing", "val", "valid", "validation")


class SplitColumn(NamedTuple):
    """A column that splits the training rows from the held-out ones."""

    column: SourceColumn
    held_out: Bools


class Roles(NamedTuple):
    label: SourceColumn
    other_labels: list[SourceColumn] | None  # the other candidates; None unless the label is a guess
    inputs: list[SourceColumn]  # those that become features
    split: SplitColumn | None
    weight: SourceColumn | None  # each row's sample weight
    results: list[SourceColumn]  # what adaviz itself added, such as predictions
    left_out_notes: list[str]  # why any other column is no feature


def choose_roles(table: Table, file_name: str) -> Roles:
    """What each column of a training table is for. `file_name` has no suffix, and may be the label's name too."""
    split = _find_split_column(table)
    label, other_labels = _choose_label(table, split, file_name)
    results = _result_columns(table, label)
    weights = [column for column in table.columns if column.declared.role == "weight" and column is not label]
    weight = weights[0] if weights else None
    taken = [*results, *weights[:1]]
    if split:
        taken.append(split.column)
    inputs, notes = choose_features(table, label, taken)
    return Roles(label, other_labels, inputs, split, weight, results, left_out_notes=notes)


def looks_like_classes(column: SourceColumn) -> bool:
    """Whether, as the label, the column would hold classes rather than numbers to predict or names of rows."""
    if column.declared.numeric is not None:
        return not column.declared.numeric
    count, rows = column.count_values(numeric=column.is_numeric), column.present
    if count <= 2:
        return True
    if count > MAX_CLASSES:
        return False
    if not column.is_numeric:
        return count < rows or rows == 3
    values = column.distinct_numbers
    return numbers_are_classes(values, rows) or (is_label_name(column.name) and not (values % 1).any())


def _find_split_column(table: Table) -> SplitColumn | None:
    if table.export:
        if not table.export.held_out:
            return None
        marks = table.columns[table.export.held_out]
        return SplitColumn(marks, marks.numbers == 1)
    for column in _unassigned(table):
        if column.declared.role or _is_medical_test(table, column):
            continue
        if (held_out := _held_out_by(column)) is not None:
            return SplitColumn(column, held_out)
    return None


def _is_medical_test(table: Table, column: SourceColumn) -> bool:
    """A last column named `test` is the label, unless another is named as that."""
    if column is not table.columns[-1] or key(column.name) != "test":
        return False
    return not any(map(is_label_name, table.layout.names))


def _held_out_by(column: SourceColumn) -> Bools | None:
    """The held-out rows, if the column holds `train` and `test`, or yes and no under a name such as `is_test`."""
    name = _SPLIT_NAME.fullmatch(key(column.name))
    if not (name or column.words):
        return None
    if column.count_values(numeric=False) > len(_TRAINING_WORDS + _TEST_WORDS):
        return None
    means_held_out = dict.fromkeys(_TRAINING_WORDS, False) | dict.fromkeys(_TEST_WORDS, True)
    if name:
        yes_is_held_out = not name["train"]
        means_held_out |= dict.fromkeys(_YES, yes_is_held_out) | dict.fromkeys(_NO, not yes_is_held_out)
    values = column.values(numeric=False)
    meanings = [means_held_out.get(key(label_name(value))) for value in values]
    if set(meanings) != {True, False}:
        return None
    return np.array([*meanings, False], dtype=bool)[column.indices_in(values)]


def _choose_label(
    table: Table, split: SplitColumn | None, file_name: str
) -> tuple[SourceColumn, list[SourceColumn] | None]:
    """The label: as asked for, or by its name, or by its position. In that last case, also the other candidates."""
    if table.options.label:
        return _asked_label(table), None
    if table.export:
        return table.columns[table.export.label], None
    candidates = [column for column in _unassigned(table) if not (split and column is split.column)]
    if table.options.regression:
        numeric = [column for column in candidates if column.is_numeric or column.declared.role]
        candidates = numeric or candidates

    if named := _named_as_label(table, candidates, file_name):
        if len(named) > 1 and named[-1] is not candidates[-1]:
            names = [column.name for column in named]
            message = _("Columns {names} could each be the label.", names=quoted_list(names))
            raise Ambiguous(message, "label", names)
        return named[-1], None

    filled = [
        column
        for column in candidates
        if 2 * column.present >= len(table) and not is_remarks_name(column.name)
    ]
    if not filled:
        raise TableError(_("No column is left to be the label."))
    predictions = [table.columns[position] for position in find_predictions(table.layout.names)]
    original = [column for column in filled if column not in predictions]
    columns = original or filled
    columns = [column for column in columns if not _is_identifier(table, column)] or columns[-1:]
    label = _label_by_position(table, columns)
    if predictions and not _predicts(predictions[-1], label):  # then they are the only label there is
        return predictions[-1], None
    return label, _other_labels(columns, label)


def _asked_label(table: Table) -> SourceColumn:
    wanted, aliases = table.options.label or "", table.options.aliases
    known = wanted in aliases and not table.layout.header and len(aliases) == len(table.columns)
    names = aliases if known else table.layout.names
    return table.columns[resolve(wanted, names, "label")]


def _unassigned(table: Table) -> list[SourceColumn]:
    """The columns that neither the options nor the file have given a use, other than as the file's label."""
    taken = {find_name(name, table.layout.names) for name in table.options.features or ()}
    label = _asked_label(table) if table.options.label else None
    return [
        column
        for position, column in enumerate(table.columns)
        if position not in taken and column is not label and column.declared.role in (None, "label")
    ]


def _named_as_label(table: Table, columns: list[SourceColumn], file_name: str) -> list[SourceColumn]:
    if declared := [column for column in columns if column.declared.role == "label"]:
        return declared
    keys = {column: key(column.name) for column in columns if table.layout.header}
    for names in LABEL_NAMES:
        if named := [column for column in keys if names.fullmatch(keys[column])]:
            return named
    # Beside an x and another column, y is a coordinate.
    is_coordinate = "x" in map(key, table.layout.names) and len(table.columns) > 2
    if named := [column for column in keys if keys[column] == "y" and not is_coordinate]:
        return named[:1]
    like_file = [column for column in keys if keys[column] == key(file_name)]
    return [
        column
        for column in like_file
        if not (is_coordinate_name(column.name) or _is_identifier(table, column))
    ]


def _label_by_position(table: Table, columns: list[SourceColumn]) -> SourceColumn:
    """The last column, unless the first looks like classes and the last like one more feature."""
    first, last = columns[0], columns[-1]
    count = first.count_values(numeric=first.is_numeric)
    if table.options.regression or table.layout.grid.declared or count < 2 or not looks_like_classes(first):
        return last
    if first.is_numeric and count > 2 and table.layout.header:
        return last  # the first is a count, or its name would have said otherwise
    if not looks_like_classes(last):
        return first
    rest_are_counts = len(columns) > 3 and all(map(_holds_counts, columns[1:]))
    if rest_are_counts and not first.is_numeric and count > 2:
        return first
    return last


def _holds_counts(column: SourceColumn) -> bool:
    values = column.distinct_numbers
    return column.is_numeric and len(values) > 2 and not (values % 1).any()


def _other_labels(columns: list[SourceColumn], label: SourceColumn) -> list[SourceColumn]:
    """The other end, and then the columns of two values: those nearest to an end, if there are too many."""
    last = len(columns) - 1
    positions = []
    for position, column in enumerate(columns):
        count = column.count_values(numeric=column.is_numeric)
        can_be_label = count >= 2 and (column.is_numeric or count <= MAX_CLASSES)
        if column is not label and can_be_label and (count == 2 or position in (0, last)):
            positions.append(position)
    positions.sort(key=lambda position: min(position, last - position))
    return [columns[position] for position in sorted(positions[:MOST_OTHER_LABELS])]


def _predicts(prediction: SourceColumn, column: SourceColumn) -> bool:
    """Whether the predictions are of this column: they name its classes, or follow its numbers better than chance."""
    if not (prediction.is_numeric and column.is_numeric):
        said = set(prediction.values(numeric=False))
        return bool(said) and said <= set(column.values(numeric=False))
    both = np.isfinite(prediction.numbers) & np.isfinite(column.numbers)
    guesses, truths = prediction.numbers[both], column.numbers[both]
    if not both.any():
        return False
    if looks_like_classes(column) and np.isin(guesses, truths).all():
        return bool((guesses == truths).mean() > 1 / len(column.distinct_numbers))
    with np.errstate(all="ignore"):
        return bool(np.square(guesses - truths).mean() < truths.var())


def _result_columns(table: Table, label: SourceColumn) -> list[SourceColumn]:
    """What adaviz added to the data, unless the options ask for it."""
    positions = set(find_predictions(table.layout.names))
    if table.export:
        positions |= set(table.export.added)
        positions -= set(range(1, table.export.label + 1))  # the data may have a `prediction` of its own
    asked = [label, *_requested(table, label)]
    return [table.columns[at] for at in sorted(positions) if table.columns[at] not in asked]


def feature_names(table: Table, label: SourceColumn) -> dict[SourceColumn, str]:
    """Every column's name in the data set: x1, x2 … and y where the table gives none."""
    if table.layout.header:
        return {column: column.name for column in table.columns}
    others = [column for column in table.columns if column is not label and column.present]
    made_up = {column: f"x{number}" for number, column in enumerate(others, 1)} | {label: "y"}
    return {column: made_up[column] for column in table.columns if column in made_up}


def choose_features(
    table: Table, label: SourceColumn, taken: list[SourceColumn], always_kept: Collection[SourceColumn] = ()
) -> tuple[list[SourceColumn], list[str]]:
    """The feature columns, and a note for each that was left out unasked. Those `taken` have another role."""
    if table.options.features:
        return _requested(table, label), []
    others = [column for column in table.columns if column is not label and column not in taken]
    if not others:
        raise TableError(_("The table has only one column, but it needs a feature and a label."))
    reasons = {}  # why a column is left out
    for column in others:
        if column not in always_kept and (reason := _why_unusable(table, column, label)):
            reasons[column] = reason
    if not table.export:
        for column in others:
            is_last_feature = len(others) - len(reasons) == 1
            if column in reasons or column in always_kept or (is_last_feature and column.is_numeric):
                continue
            if reason := _why_uninformative(table, column):
                reasons[column] = reason

    def note(column: SourceColumn) -> str:
        return _(reasons[column], column=table.title(column), limit=MAX_CATEGORIES)

    features = [column for column in others if column not in reasons]
    if not features:
        if text := next(filter(_is_free_text, others), None):
            message = _(
                "No column can be a feature: {column} is free text or names, different in most rows. "
                "Add columns of numbers or repeated words, such as how often each word occurs."
            )
            raise TableError(message.format(column=table.title(text)))
        raise TableError(_("No column can be a feature. {reason}", reason=note(others[0])))
    # An empty column with no name is only a margin, and needs no note.
    header = dict(zip(table.columns, table.layout.header, strict=False))
    visible = [
        column
        for column in others
        if column in reasons and (column.present or header.get(column, "").strip())
    ]
    return features, [note(column) for column in visible]


def _requested(table: Table, label: SourceColumn) -> list[SourceColumn]:
    by_name = {name: column for column, name in feature_names(table, label).items()}
    columns = [
        by_name.get(name) or table.columns[resolve(name, table.layout.names, "features")]
        for name in table.options.features or ()
    ]
    columns = [column for column in columns if column is not label]
    if table.options.features and not columns:
        raise TableError(_("The label, {column}, cannot also be a feature.", column=table.title(label)))
    if column := next(filter(_has_too_many_categories, columns), None):
        raise TableError(
            _(
                "As a feature, {column} has more than {limit} different words.",
                column=table.title(column),
                limit=MAX_CATEGORIES,
            )
        )
    return list(dict.fromkeys(columns))


def _has_too_many_categories(column: SourceColumn) -> bool:
    return not (column.is_numeric or column.kind) and column.count_values(numeric=False) > MAX_CATEGORIES


def _why_unusable(table: Table, column: SourceColumn, label: SourceColumn) -> str:
    is_another_output = column.declared.role == label.declared.role == "label"
    if is_another_output or column.declared.role in ("ignored", "weight"):
        return N_("Left out {column}, which the file marks as no feature.")
    if _has_too_many_categories(column):
        return N_("Left out {column}, which has more than {limit} different words.")
    if not column.present:
        return N_("Left out {column}, which is empty.")
    # Undeclared, such a column is usually remarks beside the table.
    if 2 * column.present < len(column) and (
        not table.layout.grid.declared or table.options.missing == "drop"
    ):
        return N_("Left out {column}, which is mostly empty.")
    return ""


def _why_uninformative(table: Table, column: SourceColumn) -> str:
    if not column.kind and _is_identifier(table, column):
        if column.is_numeric:
            return N_("Left out {column}, which only numbers the rows.")
        return N_("Left out {column}, which only names the rows.")
    is_plain_number = column.is_numeric and not column.kind
    if not is_plain_number and len(column.distinct_numbers) < 2 and len(column.levels()) == 1:
        return N_("Left out {column}, which is the same in every row.")
    return ""


def _is_free_text(column: SourceColumn) -> bool:
    """Whether most rows have words of their own. Parsing stops telling words apart at `MAX_WORDS`."""
    if column.is_numeric:
        return False
    rows = min(len(column), MAX_WORDS)
    return column.count_values(numeric=False) > max(CONVINCING_ROWS, rows / 2)


def _is_identifier(table: Table, column: SourceColumn) -> bool:
    """Whether it only tells the rows apart. A few values may repeat, as when a patient comes twice."""
    named_as_id, rows = is_row_number_name(column.name), len(column)
    if not column.is_numeric:
        words = column.count_values(numeric=False)
        if words == rows and (named_as_id or words > 4):
            return True
        return _is_free_text(column)

    placed_as_id = column is table.columns[0] and len(table.columns) > 3 and rows >= CONVINCING_ROWS
    if not named_as_id and (not placed_as_id or is_coordinate_name(column.name)):
        return False
    values = column.distinct_numbers
    if len(values) <= 0.9 * column.present or (values % 1).any():
        return False
    if named_as_id:
        return True
    counts_rows = values[0] in (0, 1) and values[-1] <= 1.1 * rows and (np.diff(column.numbers) > 0).all()
    is_serial_number = not table.layout.header and values[len(values) // 2] >= SERIAL_NUMBER
    return bool(counts_rows or is_serial_number)
