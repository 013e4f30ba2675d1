"""What a column's name says about its purpose, and which columns adaviz itself added to a table."""

import gettext
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from adaviz.files.tables.cells import key
from adaviz.language import LANGUAGES
from adaviz.locate import RESOURCES

PREDICTION = "prediction"
UNNAMED = "column {}"
# The surest first: a table of passengers may have a `class` beside its `label`.
LABEL_NAMES = (
    re.compile(r"(class_?)?labels?|target|标签|标记|目标"),
    re.compile(
        r"class|classe|clase|klasse|outcome|response|species|diagnosis|survived|saleprice|类别|分类|类|好瓜"
    ),
)
_ROW_NUMBER = re.compile(
    r"(?i:#|id|no\.?|nr\.?|number|index|idx|row|%?row[ ._]?names?|(unnamed:|column) \d+|.*[ ._](id|no\.?|number))"
    r"|.*[a-z]I[dD]|编号|序号"
)
_REMARKS = re.compile(r"(remark|comment|note)s|remark|comment|备注")
_COORDINATE = re.compile(r"[xyt]_?\d*")
_UNIT = re.compile(r"[(\[].*[)\]]|[-%°]|[kcmµμ]?[mgls]|°[cf]|units?|years?|days?|min|text|number")
_REPEAT = re.compile(r"( \(\d+\))+$")  # what `distinct_names` adds


def is_label_name(name: str) -> bool:
    return any(names.fullmatch(key(name)) for names in LABEL_NAMES)


def is_row_number_name(name: str) -> bool:
    return bool(_ROW_NUMBER.fullmatch(name))


def is_remarks_name(name: str) -> bool:
    return bool(_REMARKS.fullmatch(key(name)))


def is_coordinate_name(name: str) -> bool:
    return bool(_COORDINATE.fullmatch(key(name)))


def is_unit(cell: str) -> bool:
    return bool(_UNIT.fullmatch(key(cell)))


def distinct_names(names: list[str]) -> tuple[str, ...]:
    """With a name for each nameless column, and a number on each repeated one."""
    found: dict[str, None] = {}
    for position, given in enumerate(names, 1):
        name = given or UNNAMED.format(position)
        while name in found:
            name += f" ({position})"
        found[name] = None
    return tuple(found)


class ExportedColumns(NamedTuple):
    """Positions in an exported table of points."""

    label: int
    held_out: int | None
    added: tuple[int, ...]  # the row numbers, the held-out marks and the results
    regression: bool | None


def find_export(header: Sequence[str]) -> ExportedColumns | None:
    """None unless adaviz exported the table.

    The results are found by the pair of weights and then by position, since the data may have its own `margin`.
    """
    titles = [_english().get(title, title) for title in map(_title, header)]
    pairs = [start for start in range(2, len(titles)) if titles[start : start + 2] == ["w before", "w after"]]
    if not pairs:
        return None
    start, end = pairs[-1], pairs[-1] + 2
    held_out = None
    if titles[start - 1] == "held out":
        start -= 1
        held_out = start
    while end < len(titles) and titles[end] in ("h", "F", "margin", "residual", PREDICTION):
        end += 1

    added = tuple(range(start, end))
    if titles[0] == "#":
        added = (0, *added)
    regression = None
    if "residual" in titles[start:end]:
        regression = True
    elif "margin" in titles[start:end]:
        regression = False
    return ExportedColumns(label=start - 1, held_out=held_out, added=added, regression=regression)


def find_predictions(header: Sequence[str]) -> list[int]:
    """Where `predict` may have left its column, on this run and earlier ones."""
    if header[-1] != PREDICTION:
        return []
    return [position for position, name in enumerate(header) if _title(name) == PREDICTION]


def _title(name: str) -> str:
    return _REPEAT.sub("", name)


@cache
def _english() -> dict[str, str]:
    """A table may have been exported in another language than the one in use, or with an earlier translation."""
    return {"留出": "held out"} | {
        gettext.translation("adaviz", RESOURCES / "locale", [code], fallback=True).gettext(title): title
        for code in LANGUAGES
        for title in ("held out", "w before", "w after", "margin", "residual")
    }
