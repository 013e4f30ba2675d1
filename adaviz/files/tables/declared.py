"""Text formats that declare their columns: Weka's ARFF and its dialect KEEL, LIBSVM's and Orange's.

No library fits. SciPy reads no ARFF strings or sparse rows, and liac-arff no weights; scikit-learn's libsvm
reader is slow to import and names no line in an error; Orange's own comes only with the whole of Orange.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal

from adaviz.core.progress import Progress
from adaviz.files.tables.cells import tidy
from adaviz.files.tables.errors import TableError, check_size, quoted
from adaviz.files.tables.grid import HEAD_LINES, HEAD_ROWS, Declaration, Grid, Row, escaped, usual_size
from adaviz.files.tables.names import is_unit
from adaviz.files.tables.options import find_name
from adaviz.language import _

PROGRESS_EVERY = 2000  # lines

# A quoted or bare word, a brace, a comment, or a quote that is never closed. Commas and blanks only separate.
_ARFF_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|[^\s,{}%'"][^\s,{}%]*|[{}'"]|%.*""")
_ARFF_TYPES = {"numeric": True, "real": True, "integer": True, "string": False, "date": False}
_KEEL_MISSING = "<null>"
_LIBSVM_ROW = re.compile(r"[-+.\deE]+(\s+qid:\d+)?(?P<pairs>(\s+\d+:[^\s:,;]+)*)\s*(#|$)")
_ORANGE_STRINGS = ("s", "string", "text")
_ORANGE_TYPES: dict[str, bool | None] = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), True),
    **dict.fromkeys(("d", "discrete", "categorical", *_ORANGE_STRINGS), False),
    **dict.fromkeys(("t", "time", ""), None),
}
# Of several flags, the earliest here counts.
_ORANGE_ROLES: dict[str, Literal["label", "weight", "ignored"]] = {
    "ignore": "ignored",
    "i": "ignored",
    "meta": "ignored",
    "m": "ignored",
    "weight": "weight",
    "w": "weight",
    "class": "label",
    "c": "label",
}
_ORANGE_PREFIX = re.compile(r"(?P<letters>[cimw]?[CDST]|[CDST]?[cimw])#(?P<name>.+)")  # as in cD#kind
_ORANGE_SPACE = re.compile(r"(?<!\\) +")  # one after a backslash is part of the word


def arff(grid: Grid) -> Grid | None:
    """The grid with its attributes as declarations and its rows as CSV. None if the text is neither ARFF nor KEEL."""
    if not next(_content(grid), "").lower().startswith("@relation"):
        return None
    columns, data_line = _arff_header(grid)
    body = grid.without_first(data_line)
    weighted = any(
        "{" in text and _split_weight(_tokens(text, line))[1] for line, text in enumerate(body.lines(), 1)
    )

    def lines() -> Iterator[str]:
        for line, text in enumerate(body.lines(), 1):
            has_grammar = weighted or "'" in text or '"' in text or "%" in text or "{" in text or "<" in text
            if not has_grammar and text.count(",") == len(columns) - 1:  # most rows, which are CSV already
                yield text
            else:
                yield ",".join(map(escaped, _arff_cells(text, line, columns, weighted=weighted)))

    declared = tuple(columns)
    if weighted:
        declared += (Declaration("{weight}", numeric=True, role="weight"),)
    return replace(
        grid,
        lines=lines,
        separator=",",
        declared=declared,
        may_have_footer=False,
        options=replace(grid.options, decimal="."),
    )


def _arff_header(grid: Grid) -> tuple[list[Declaration], int]:
    """The attributes, and the number of the @data line."""
    columns: list[Declaration] = []
    inputs: list[str] = []
    outputs: list[str] = []
    for line, text in enumerate(grid.lines(), 1):
        keyword = text.lstrip().lower()
        if keyword.startswith("@attribute"):
            columns.append(_attribute(_tokens(text, line)[1:], line))
            check_size(1, len(columns))
        elif keyword.startswith("@input"):
            inputs += _listed(text, line, columns)
        elif keyword.startswith("@output"):
            outputs += _listed(text, line, columns)
        elif columns and keyword.startswith("@data"):
            return _with_roles(columns, inputs, outputs), line
    raise TableError(_("This ARFF file lacks its @attribute lines or its @data line."))


def _arff_cells(text: str, line: int, columns: list[Declaration], *, weighted: bool) -> list[str]:
    """A dense or sparse row's cells, with its weight last if any row of the file has one."""
    tokens = _tokens(text, line)
    if not tokens:
        return []
    tokens, weight = _split_weight(tokens)
    cells = _dense(tokens, columns, line) if tokens[0] == "{" else [*map(_unquoted, tokens)]
    if weighted:
        cells.append(weight or "1")
    return cells


def _content(grid: Grid) -> Iterator[str]:
    """The first lines that are neither empty nor comments."""
    return (text for text in map(str.strip, islice(grid.lines(), HEAD_LINES)) if text and text[0] not in "%#")


def _tokens(text: str, line: int) -> list[str]:
    tokens = [token for token in _ARFF_TOKEN.findall(text) if token[0] != "%"]
    if "'" in tokens or '"' in tokens:
        raise TableError(_("Line {line} has a quotation mark that is never closed.", line=line))
    return tokens


def _unquoted(token: str) -> str:
    if token == _KEEL_MISSING:
        return "?"
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], token[1:-1])


def _attribute(tokens: list[str], line: int) -> Declaration:
    name, kind, *words = [*tokens, "", ""]
    if kind == "{" and "}" in words:
        return Declaration(
            _unquoted(name), False, tuple(tidy(_unquoted(word)) for word in words[: words.index("}")])
        )
    if kind.startswith("["):  # KEEL's manual lists words in square brackets too
        return Declaration(_unquoted(name), False)
    kind = kind.partition("[")[0]  # KEEL adds a range, as in real[0.5, 4.0]
    if kind.lower() not in _ARFF_TYPES:
        message = _(
            "Line {line} declares the type {text}. ARFF is read with numeric, string, date and {{…}} types."
        )
        raise TableError(message.format(line=line, text=quoted(kind)))
    if kind.lower() == "date":
        return Declaration(_unquoted(name), False, date_pattern=words[0] and _unquoted(words[0]))
    return Declaration(_unquoted(name), _ARFF_TYPES[kind.lower()])


def _listed(text: str, line: int, columns: list[Declaration]) -> list[str]:
    """The attributes on KEEL's @inputs or @outputs line."""
    declared = [column.name for column in columns]
    names = []
    for name in map(_unquoted, _tokens(text, line)[1:]):
        position = find_name(name, declared)
        if position is None:
            message = _("Line {line} names {name}, which no @attribute line above it declares.")
            raise TableError(message.format(line=line, name=quoted(name)))
        names.append(declared[position])
    return names


def _with_roles(columns: list[Declaration], inputs: list[str], outputs: list[str]) -> list[Declaration]:
    """Where only one of the two lists is given, the other is all the rest."""
    if inputs and not outputs:
        outputs = [column.name for column in columns if column.name not in inputs]
    marked = []
    for column in columns:
        if column.name in outputs:
            marked.append(column._replace(role="label"))
        elif inputs and column.name not in inputs:
            marked.append(column._replace(role="ignored"))
        else:
            marked.append(column)
    return marked


def _split_weight(tokens: list[str]) -> tuple[list[str], str]:
    """A row's values, and the weight in braces that may follow them."""
    if len(tokens) > 3 and (tokens[-3], tokens[-1]) == ("{", "}"):
        return tokens[:-3], tokens[-2]
    return tokens, ""


def _dense(tokens: list[str], columns: list[Declaration], line: int) -> list[str]:
    """From `{index value, …}`, which leaves out zeros and each column's first word."""
    cells = [column.words[0] if column.words else "0" for column in columns]
    for index, value in zip(tokens[1:-1:2], tokens[2::2], strict=False):
        if not (index.isdecimal() and len(index) < 20 and int(index) < len(cells)) or value == "}":
            raise TableError(
                _(
                    "Line {line} has {text} where sparse ARFF needs an index and a value.",
                    line=line,
                    text=quoted(index),
                )
            )
        cells[int(index)] = _unquoted(value)
    return cells


def libsvm(grid: Grid, progress: Progress) -> Grid | None:
    """None if the text is not `label index:value …`. A row of zeros is only its label, so the first pair decides."""
    rows = map(_LIBSVM_ROW.match, islice(_content(grid), HEAD_ROWS))
    if not next((row for row in rows if row is None or row["pairs"]), None):
        return None
    lowest = highest = 1
    for line, text in enumerate(grid.lines(), 1):
        indices = [lowest, highest, *_pairs(text, line)[1]]
        lowest, highest = min(indices), max(indices)
        if line % PROGRESS_EVERY == 1:
            check_size(grid.line_count, highest - lowest + 2)
            progress(0)
    check_size(grid.line_count, highest - lowest + 2)
    features = range(lowest, highest + 1)

    def lines() -> Iterator[str]:
        for line, text in enumerate(grid.lines(), 1):
            label, values = _pairs(text, line)
            yield label and " ".join([label, *(values.get(index, "0") for index in features)])

    declared = (Declaration("label", role="label"), *(Declaration(f"x{index}") for index in features))
    return replace(
        grid,
        lines=lines,
        declared=declared,
        sparse=True,
        may_have_footer=False,
        options=replace(grid.options, decimal="."),
    )


def _pairs(text: str, line: int) -> tuple[str, dict[int, str]]:
    label, *pairs = text.partition("#")[0].split() or [""]
    values: dict[int, str] = {}
    for pair in pairs:
        index, _colon, value = pair.partition(":")
        if index.isdecimal() and len(index) < 20 and value and int(index) not in values:
            values[int(index)] = value
        elif index != "qid":
            raise TableError(
                _(
                    "Line {line} has {text} where libsvm needs a new index:value pair.",
                    line=line,
                    text=quoted(pair),
                )
            )
    return label, values


def orange(grid: Grid) -> Grid:
    """With the declarations of an Orange header, of three rows or of one; otherwise as it is."""
    head = grid.head()
    if not head or grid.options.header is False:
        return grid
    width = usual_size([row.reach for row in head])
    top = next(row for row in head if row.reach >= width)  # below any title
    blank = [""] * len(top.cells)
    rows = {row.line: [cell.strip() for cell in (row.cells + blank)[: len(blank)]] for row in head}
    names = rows[top.line]
    above_types = [top.line]  # the row of names, or else one of units under it
    under = next((row for row in head if row.line > top.line), None)
    if under and all(map(is_unit, under.filled)):
        above_types.append(under.line)
    for above in above_types:
        for types_line, flags_line in _places_of_types_and_flags(above, [*rows]):
            types, flags = rows.get(types_line, blank), rows.get(flags_line, blank)
            data = [cells for line, cells in rows.items() if line > flags_line]
            if _are_types_and_flags(types, flags, data):
                columns = map(_orange_column, names, types, map(_orange_words, flags))
                return _below_header(grid, head, (top.line, types_line, flags_line), tuple(columns))
    if any(map(_ORANGE_PREFIX.fullmatch, names)):
        return _below_header(grid, head, (top.line,), tuple(map(_prefixed_column, names)))
    return grid


def _places_of_types_and_flags(names_line: int, filled_lines: list[int]) -> Iterator[tuple[int, int]]:
    """Either of the two rows may be blank, and a stray blank line may lie between them."""
    below = [line for line in filled_lines if line > names_line]
    if len(below) >= 2:
        yield below[0], below[1]
        yield below[0], below[0] + 1
        if below[0] > names_line + 1:
            yield below[0] - 1, below[0]


def _below_header(
    grid: Grid, head: list[Row], header_lines: tuple[int, ...], declared: tuple[Declaration, ...]
) -> Grid:
    """Without the header, any titles above it, and any row of units within or under it."""
    last_line = header_lines[-1]
    data = [row for row in head if row.line > last_line]
    if len(data) > 1 and _is_units(data[0], data[1:]):
        last_line = data[0].line
    skipped = [row.line for row in head if row.line <= last_line and row.line not in header_lines]
    return replace(grid.noting_skipped(skipped).without_first(last_line), declared=declared)


def _is_units(row: Row, below: list[Row]) -> bool:
    """Sizes such as `s`, `m` and `l` look like units too, but they come again."""
    repeated = {cell for other in below for cell in other.filled} & set(row.filled)
    return all(map(is_unit, row.filled)) and not repeated


def _are_types_and_flags(types: list[str], flags: list[str], data: list[list[str]]) -> bool:
    """Rows of data can look like them, so this wants some evidence."""
    roles = [word for cell in flags for word in _orange_words(cell) if "=" not in word]
    lists = {column: _orange_words(kind) for column, kind in enumerate(types) if kind not in _ORANGE_TYPES}
    if any(word not in _ORANGE_ROLES for word in roles) or any(len(words) < 2 for words in lists.values()):
        return False
    if all(len(cell) == 1 for cell in flags):  # a row of one-letter codes
        return False
    if any(_ORANGE_TYPES.get(kind) is not None for kind in types):
        return True
    if lists and "class" not in roles:
        return all(any(row[column] in words for row in data) for column, words in lists.items())
    return bool(roles)


def _orange_words(cell: str) -> list[str]:
    return [word.replace("\\ ", " ") for word in _ORANGE_SPACE.split(cell) if word]


def _prefixed_column(cell: str) -> Declaration:
    """A capital gives the type, and a small letter the role."""
    found = _ORANGE_PREFIX.fullmatch(cell)
    if not found:
        return Declaration(cell)
    kind = "".join(filter(str.isupper, found["letters"])).lower()
    return _orange_column(found["name"], kind, [*filter(str.islower, found["letters"])])


def _orange_column(name: str, kind: str, flags: list[str]) -> Declaration:
    role = next((role for flag, role in _ORANGE_ROLES.items() if flag in flags), None)
    if kind in _ORANGE_STRINGS and role is None:  # Orange never learns from free text
        role = "ignored"
    if kind in _ORANGE_TYPES:
        return Declaration(name, _ORANGE_TYPES[kind], role=role)
    return Declaration(name, False, tuple(map(tidy, _orange_words(kind))), role)
