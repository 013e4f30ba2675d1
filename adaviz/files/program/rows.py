"""The part of a program that reads a row: its numbers, words and gaps."""

from adaviz.core.dataset import Dataset, Origin
from adaviz.files.program.syntax import collection, constant, function, literal
from adaviz.files.tables.column import MISSING_WORD
from adaviz.files.tables.names import distinct_names
from adaviz.files.tables.schema import Schema
from adaviz.language import _

_GAPS = ("", MISSING_WORD, "na", "n/a", "#n/a", "<na>", "nan", "nat", "null")  # the usual ones


def feature_keys(dataset: Dataset) -> list[str]:
    """What a program calls each feature, as source."""
    return [*map(literal, distinct_names([*dataset.features]))]


def has_words(dataset: Dataset) -> bool:
    return dataset.origin is not None and any(dataset.origin.levels)


def row_constants(dataset: Dataset) -> list[str]:
    fills = (f"{key}: {literal(dataset.fill(index))}" for index, key in enumerate(feature_keys(dataset)))
    about = _("The features in training order, each with the median that fills a gap.")
    constants = [collection("FEATURES", "{}", fills, about)]
    if dataset.origin and has_words(dataset):
        columns = zip(distinct_names([*dataset.origin.inputs]), dataset.origin.levels, strict=True)
        items = (f"{literal(name)}: {literal(words or None)}" for name, words in columns)
        about = _("The table's columns, each with its words, or None if it holds numbers.")
        constants.insert(0, collection("COLUMNS", "{}", items, about))
    return constants


def row_functions(dataset: Dataset) -> list[str]:
    gaps = constant("GAPS", _GAPS, _("Besides None, these mean that a value is missing."))
    if dataset.origin and has_words(dataset):
        return [gaps, _features_or_columns(dataset.origin), _in_order(dataset), _number(), *_word_functions()]
    return [gaps, _features(len(dataset.features)), _in_order(dataset), _number()]


def _features(count: int) -> str:
    message = _(
        "The row's length is {found}, but must be {count}: a value for each of the FEATURES.",
        count=count,
        found="{len(row)}",
    )
    return function(
        "features(row)",
        _("The row's numbers, by the names of the features."),
        f"""
        row = in_order(row, FEATURES)
        if len(row) != len(FEATURES):
            raise ValueError(f{literal(message)})
        return {{name: number(name, value) for name, value in zip(FEATURES, row)}}
        """,
    )


def _features_or_columns(origin: Origin) -> str:
    columns, features = len(origin.inputs), len(origin.features)
    message = _(
        "The row's length is {found}, but must be {columns} for the COLUMNS or {features} for the FEATURES.",
        columns=columns,
        features=features,
        found="{len(row)}",
    )
    # Where every column has just one word, the length cannot tell the two apart.
    worded = "" if columns != features else " and any(isinstance(value, str) for value in row)"
    return function(
        "features(row)",
        _("The row's numbers, by the names of the features."),
        f"""
        row = in_order(row, COLUMNS, FEATURES)
        if len(row) == len(COLUMNS){worded}:
            row = encoded(row)
        if len(row) != len(FEATURES):
            raise ValueError(f{literal(message)})
        return {{name: number(name, value) for name, value in zip(FEATURES, row)}}
        """,
    )


def _in_order(dataset: Dataset) -> str:
    message = _("The row has no value named {name}.", name="{missing[0]!r}")
    # A model that was trained without names has none to hold against those of a Series.
    named = "isinstance(key, str)" if Schema.of(dataset).header else "key in layouts[0]"
    return function(
        "in_order(row, *layouts)",
        _("The row's values: by name if it has names, as a dict or a pandas Series does."),
        f"""
        keyed = row._asdict() if hasattr(row, "_asdict") else row
        given = dict(keyed) if hasattr(keyed, "keys") else {{}}
        if not isinstance(row, dict) and not any({named} for key in given):
            return list(row)
        given = {{str(key).strip(): value for key, value in given.items()}} | given
        for names in layouts:
            if all(name in given for name in names):
                return [given[name] for name in names]
        missing = [name for name in layouts[0] if name not in given]
        raise ValueError(f{literal(message)})
        """,
    )


def _number() -> str:
    message = _("{name} must be a finite number, not {value}.", name="{name!r}", value="{value!r}")
    return function(
        "number(name, value)",
        _("One feature's value, or its median if the value is missing."),
        f"""
        if value is None or str(value).strip().lower() in GAPS:
            return FEATURES[name]
        try:
            if math.isfinite(float(value)):
                return float(value)
        except (TypeError, ValueError, OverflowError):
            pass
        raise ValueError(f{literal(message)})
        """,
    )


def _word_functions() -> list[str]:
    return [
        function(
            "encoded(row)",
            _("Each word of a column becomes a feature: 1 if the row has it, else 0."),
            """
            values = []
            for words, value in zip(COLUMNS.values(), row):
                if words is None:
                    values.append(value)
                else:
                    found = word(value, words)
                    values += [int(each == found) for each in words]
            return values
            """,
        ),
        function(
            "word(value, words)",
            _("Which of the words it is, or None for a new one. A gap is the word “?”."),
            f"""
            text = "" if value is None else str(value).removesuffix(" 00:00:00")
            if text in words:
                return text
            if text.strip().lower() in GAPS:
                return {literal(MISSING_WORD)}
            alike = [each for each in words if spelling(each) == spelling(text)]
            return alike[0] if len(alike) == 1 else None
            """,
        ),
        function(
            "spelling(text)",
            _("Spaces do not matter. Nor do capitals, except in a code such as mW or AaBb."),
            """
            try:
                return float(text)
            except ValueError:
                text = "".join(text.split()).removesuffix(".")
                plain = text.casefold()
                is_code = (len(plain) <= 2 and plain != "no") or plain[::2] == plain[1::2]
                return text if is_code else plain
            """,
        ),
    ]
