"""What the window has been asked to read, and the choices of how."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any, NamedTuple

from adaviz.files.tables import ReadOptions
from adaviz.files.tables.options import TableSource
from adaviz.language import _


class OpenRequest(NamedTuple):
    table: TableSource  # or a project
    test: TableSource | None = None
    settings: Mapping[str, Any] = MappingProxyType({})  # from the command line
    again: bool = False  # the table on show, read another way


def with_label(options: ReadOptions, label: str) -> ReadOptions:
    """Options that predict this column. It is no longer a feature, and classes or numbers is decided anew."""
    features = tuple(name for name in options.features or () if name != label)
    return replace(options, label=label, features=features or None, regression=None)


def alike(options: ReadOptions, training: ReadOptions) -> ReadOptions:
    """A second table treats missing values and spellings as the training table does. Its layout may be another."""
    return replace(options, missing=training.missing, merge_spellings=training.merge_spellings)


def choice_titles() -> dict[str, dict[Any, str]]:
    """For each option with fixed choices, their titles. They are spelt as an `Ambiguous` has them."""
    return {
        "regression": {False: _("Classes"), True: _("A number")},
        "missing": {"fill": _("Fill them in"), "drop": _("Leave out their rows")},
        "merge_spellings": {
            None: _("Automatic"),
            True: _("“Yes” and “yes” are one"),
            False: _("“Yes” and “yes” differ"),
        },
        "separator": {
            "tab": _("Tab"),
            "semicolon": _("Semicolon"),
            "bar": _("Bar"),
            "comma": _("Comma"),
            "full-width comma": _("Full-width comma"),
            "space": _("Spaces"),
            "aligned": _("Two or more spaces"),
        },
        "decimal": {".": _("Point: 1.5"), ",": _("Comma: 1,5")},
        "dates": {"day-first": _("Day first: 31/12/2024"), "month-first": _("Month first: 12/31/2024")},
        "header": {"yes": _("Column names"), "no": _("Data")},
    }
