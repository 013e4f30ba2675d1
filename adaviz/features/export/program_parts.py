"""Pieces of an exported program: its learners, and reading a row. A user's text enters only through `literal`."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from textwrap import dedent, fill, indent
from typing import Any

import numpy as np

from adaviz.core.dataset import Dataset
from adaviz.core.learners.learner import Learner, Output
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Branch, Tree, TreePerClass
from adaviz.core.scale import MICROSECONDS_A_DAY, Scale
from adaviz.explain.values import threshold_text
from adaviz.files.tables.column import MISSING_WORD
from adaviz.files.tables.names import distinct_names
from adaviz.files.tables.schema import Schema
from adaviz.language import _, unmarked

INDENT = "    "
_WIDTH = 88

Node = Branch | int
# For a feature and a threshold, the source of each, and any comment to end their line.
SplitSource = Callable[[int, float], tuple[str, str, str]]

_GAPS = ("", MISSING_WORD, "na", "n/a", "#n/a", "<na>", "nan", "nat", "null")  # the usual ones


def literal(value: Any) -> str:
    """On one line, with every character that does not print escaped. Numbers keep all their digits."""
    if isinstance(value, str):
        text = str.__repr__(value)  # a subclass may print itself as anything
        return text if '"' in value or "'" in value else f'"{text[1:-1]}"'
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, bool) or value is None:
        return repr(value)
    if isinstance(value, int):
        return repr(int(value))
    return repr(float(value)) if math.isfinite(value) else f'float("{value}")'


def comment(text: str) -> str:
    return fill(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")


def docstring(*paragraphs: str) -> str:
    text = "\n\n".join(fill(paragraph, _WIDTH - 10) for paragraph in paragraphs if paragraph)
    return f'"""{text}\n"""' if "\n" in text else f'"""{text}"""'


def constant(name: str, value: Any, about: str) -> str:
    line = f"{name} = {literal(value)}"
    if len(line) > _WIDTH and isinstance(value, list | tuple):
        return collection(name, "[]", map(literal, value), about)
    return f"{comment(about)}\n{line}"


def collection(name: str, brackets: str, items: Iterable[str], about: str) -> str:
    """An item a line."""
    lines = "".join(f"\n{INDENT}{item}," for item in items)
    return f"{comment(about)}\n{name} = {brackets[0]}{lines}{lines and chr(10)}{brackets[1]}"


def function(signature: str, about: str, body: str) -> str:
    code = dedent(body).strip("\n")
    return f"def {signature}:\n" + indent(f"{docstring(about)}\n{code}", INDENT)


def answer_count(learner: Learner) -> int:
    """How many classes or numbers its leaves hold."""
    if isinstance(learner, TreePerClass):
        return sum(map(answer_count, learner.trees))
    assert isinstance(learner, Stump | Tree)
    splits = (
        np.isfinite(learner.thresholds).sum() if isinstance(learner, Tree) else learner.feature is not None
    )
    return int((splits + 1) * learner.outputs[0].size)


def learner_functions(
    name: str, learner: Learner, test: SplitSource, answer: Callable[[Output], str]
) -> Iterator[str]:
    """`answer` gives the source of a leaf's output."""
    if isinstance(learner, TreePerClass):
        names = [f"{name}_{k}" for k in range(1, len(learner.trees) + 1)]
        yield f"def {name}(x):\n{INDENT}return [{', '.join(f'{each}(x)' for each in names)}]"
        for each, tree in zip(names, learner.trees, strict=True):
            yield from learner_functions(each, tree, test, answer)
        return
    assert isinstance(learner, Stump | Tree)
    answers = [*map(answer, learner.outputs.tolist())]
    yield "\n".join([f"def {name}(x):", *_statements(_root(learner), test, answers)])


def _statements(root: Node, test: SplitSource, answers: list[str]) -> Iterator[str]:
    """Only the smaller side of a split is indented: Python allows 100 levels, and a tree may have more."""
    sizes: dict[int, int] = {}
    for branch in reversed(_branches(root)):
        sizes[id(branch)] = sizes.get(id(branch.below), 1) + sizes.get(id(branch.above), 1)
    waiting = [(root, INDENT)]
    while waiting:
        node, margin = waiting.pop()
        if isinstance(node, int):
            yield f"{margin}return {answers[node]}"
            continue
        value, threshold, remark = test(node.feature, node.threshold)
        below, above = node.below, node.above
        if isinstance(below, int) and isinstance(above, int):
            other = f" if {value} <= {threshold} else {answers[above]}"
            yield f"{margin}return {answers[below]}{other + remark if answers[below] != answers[above] else ''}"
        elif sizes.get(id(below), 1) <= sizes.get(id(above), 1):
            yield f"{margin}if {value} <= {threshold}:{remark}"
            waiting += (above, margin), (below, margin + INDENT)
        else:
            yield f"{margin}if {value} > {threshold}:{remark}"
            waiting += (below, margin), (above, margin + INDENT)


def _root(learner: Stump | Tree) -> Node:
    if isinstance(learner, Tree):
        return learner.root
    if learner.feature is None or learner.threshold is None:
        return 0
    return Branch(learner.feature, learner.threshold, 0, 1, 0.0)


def _branches(root: Node) -> list[Branch]:
    """Parents first."""
    branches = [root] if isinstance(root, Branch) else []
    for branch in branches:
        branches += [side for side in (branch.below, branch.above) if isinstance(side, Branch)]
    return branches


def feature_keys(dataset: Dataset) -> list[str]:
    """What a program calls each feature, as source."""
    return [*map(literal, distinct_names([*dataset.features]))]


def split_source(dataset: Dataset) -> SplitSource:
    """A threshold keeps its exact number, and a comment says which date or category that is."""
    keys = feature_keys(dataset)

    @cache
    def source(feature: int, threshold: float) -> tuple[str, str, str]:
        remark = ""
        if dataset.scale(feature):
            remark = f"  # {literal(unmarked(threshold_text(dataset, feature, threshold)))}"
        return f"x[{keys[feature]}]", literal(threshold), remark

    return source


def _scales(dataset: Dataset) -> dict[str, Scale]:
    """By the features' keys."""
    scales = zip(feature_keys(dataset), map(dataset.scale, range(len(dataset.features))), strict=True)
    return {key: scale for key, scale in scales if scale}


def imports(dataset: Dataset) -> str:
    return "import math\nfrom datetime import datetime, timedelta" if _scales(dataset) else "import math"


def _start(scale: Scale) -> str:
    if scale.kind == "ordered":
        return literal(scale.order)
    if scale.kind == "duration":
        return "timedelta(0)"
    return f'datetime.fromisoformat("1970-01-01 00:00{"+00:00" * scale.utc}")'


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
    if scales := _scales(dataset):
        about = _("These features count the days from a start, or the position among ordered categories.")
        constants.append(
            collection("SCALES", "{}", (f"{key}: {_start(scales[key])}" for key in scales), about)
        )
    return constants


def row_functions(dataset: Dataset) -> list[str]:
    gaps = constant("GAPS", _GAPS, _("Besides None, these mean that a value is missing."))
    functions = [gaps, _features(dataset), _in_order(dataset), _number(scaled=bool(_scales(dataset)))]
    if _scales(dataset):
        functions.append(_on_scale())
    if has_words(dataset):
        functions += _word_functions()
    return functions


def _features(dataset: Dataset) -> str:
    count, reading = len(dataset.features), "row = in_order(row, FEATURES)"
    message = _(
        "The row's length is {found}, but must be {count}: a value for each of the FEATURES.",
        count=count,
        found="{len(row)}",
    )
    if dataset.origin and has_words(dataset):
        columns = len(dataset.origin.inputs)
        message = _(
            "The row's length is {found}, but must be {columns} for the COLUMNS or {features} for the FEATURES.",
            columns=columns,
            features=count,
            found="{len(row)}",
        )
        # Where every column has just one word, the length cannot tell the two apart.
        worded = "" if columns != count else " and any(isinstance(value, str) for value in row)"
        reading = f"""row = in_order(row, COLUMNS, FEATURES)
        if len(row) == len(COLUMNS){worded}:
            row = encoded(row)"""
    return function(
        "features(row)",
        _("The row's numbers, by the names of the features."),
        f"""
        {reading}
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


def _on_scale() -> str:
    message = _(
        "{name} cannot be {value}. Give a category, a timedelta, or a date such as 2024-02-21, "
        "with a time zone only if the start in SCALES has one.",
        name="{name!r}",
        value="{value!r}",
    )
    return function(
        "on_scale(name, value)",
        _("A date, a duration or an ordered category as its number. A number stays as it is."),
        f"""
        scale, text = SCALES[name], str(getattr(value, "start_time", value)).strip()
        if isinstance(scale, list) and text in scale:
            return scale.index(text)
        kind = getattr(getattr(value, "dtype", None), "kind", "")  # of a numpy value
        if value is None or text.lower() in GAPS or isinstance(value, (int, float)) or kind in ("i", "f"):
            return value
        try:
            if isinstance(scale, datetime):
                value = datetime.fromisoformat(text.replace(" UTC", "+00:00"))
            elif kind == "m":
                value = value.astype("m8[us]").item()
            return float((value - scale) // timedelta(microseconds=1)) / {MICROSECONDS_A_DAY:_}
        except (TypeError, ValueError):
            raise ValueError(f{literal(message)}) from None
        """,
    )


def _number(*, scaled: bool) -> str:
    conversion = "value = on_scale(name, value) if name in SCALES else value" if scaled else ""
    message = _("{name} must be a finite number, not {value}.", name="{name!r}", value="{value!r}")
    return function(
        "number(name, value)",
        _("One feature's value, or its median if the value is missing."),
        f"""
        {conversion}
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
