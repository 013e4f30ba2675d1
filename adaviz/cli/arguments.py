"""The flags that commands share: how to train, and how to read a table."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.document import SLIDERS
from adaviz.core.options import OneOf, OnOrOff, OptionDeclaration, RealNumber, WholeNumber
from adaviz.core.presets import PRESETS
from adaviz.core.settings import SETTINGS
from adaviz.files.tables import ReadOptions
from adaviz.files.tables.options import DATE_ORDERS, MISSING_CHOICES
from adaviz.language import _


def add_source(parser: ArgumentParser, optional: bool = False) -> None:
    """FILE, with the flags of the settings, the sliders and the table reader."""
    meaning = _("a table, a saved project, or a preset: {presets}", presets=", ".join(PRESETS))
    parser.add_argument("file", metavar="FILE", nargs="?" if optional else None, help=meaning)
    _add_options(parser, _("settings"), SETTINGS.values())
    add_sliders(parser)
    add_reading(parser, columns=True)


def add_sliders(parser: ArgumentParser) -> None:
    _add_options(parser, _("the data's sliders"), SLIDERS.values())


def _add_options(parser: ArgumentParser, title: str, options: Iterable[OptionDeclaration]) -> None:
    """A flag for each. Its value is None unless it is given, so that a project's own value stays."""
    add = parser.add_argument_group(title).add_argument
    for option in options:
        meaning = _(option.help or option.tip).replace("%", "%%")  # argparse formats it with %
        match option.kind:
            case OnOrOff() if option.default:
                add(option.flag, action=BooleanOptionalAction, help=meaning)
            case OnOrOff():
                add(option.flag, action="store_const", const=True, help=meaning)
            case OneOf(labels):
                add(option.flag, choices=labels, help=meaning)
            case WholeNumber():
                add(option.flag, type=int, metavar=option.metavar or "N", help=meaning)
            case RealNumber(share=True):
                add(option.flag, type=_share, metavar=option.metavar or "SHARE", help=meaning)
            case RealNumber():
                add(option.flag, type=float, metavar=option.metavar or "X", help=meaning)


def parse_share(text: str) -> float:
    """0.15 from "0.15" or "15%". ValueError for what is neither."""
    text = text.strip()
    if text.endswith(("%", "％")):
        return float(f"{text[:-1].rstrip()}e-2")  # dividing by 100 would round twice: 0.7% would not be 0.007
    return float(text)


def _share(text: str) -> float:
    try:
        return parse_share(text)
    except ValueError:
        raise ArgumentTypeError(_("“{text}” is not a share, such as 0.15 or 15%.", text=text)) from None


def add_reading(parser: ArgumentParser, columns: bool) -> None:
    """The table reader's flags; with `columns`, also those that choose the label and the features."""
    add = parser.add_argument_group(_("reading a table (all found by themselves, as a rule)")).add_argument
    if columns:
        add("--label", metavar="COLUMN", help=_("the column to predict: a name, or a number from 1"))
        add("--classes", action="store_true", help=_("take the label's numbers as names of classes"))
        add(
            "--features",
            metavar="A,B",
            type=lambda text: tuple(text.split(",")),
            help=_("the columns to train on"),
        )
    add(
        "--missing",
        choices=MISSING_CHOICES,
        help=_("fill gaps in the features (default), or drop their rows"),
    )
    add(
        "--merge-spellings",
        action=BooleanOptionalAction,
        help=_("whether words that differ only in capitals, spaces or a full stop are one"),
    )
    add("--sheet", help=_("of a workbook"))
    add("--separator", help=_("a character, or comma, semicolon, tab or space"))
    add("--decimal", choices=[".", ","], metavar="MARK", help=_("the decimal mark: . or ,"))
    add("--dates", choices=DATE_ORDERS, help=_("how to read a date such as 03/04/2024"))
    add("--encoding", help=_("such as utf-8 or gbk"))
    add("--header", action=BooleanOptionalAction, help=_("whether the first row names the columns"))


def given_settings(arguments: Namespace) -> dict[str, Any]:
    """The settings that have a flag in this command line, by their names in Settings."""
    return _given_options(arguments, SETTINGS.values())


def given_sliders(arguments: Namespace) -> dict[str, Any]:
    """The sliders that have a flag in this command line, by their names in Recipe."""
    return _given_options(arguments, SLIDERS.values())


def _given_options(arguments: Namespace, options: Iterable[OptionDeclaration]) -> dict[str, Any]:
    given = {}
    for option in options:
        value = getattr(arguments, option.flag.removeprefix("--").replace("-", "_"), None)
        if value is not None:
            given[option.name] = value
    return given


def read_options(arguments: Namespace) -> ReadOptions:
    """How to read the table. Naming a classifier does not turn a number to predict into classes: only --classes does."""
    algorithm, regression = getattr(arguments, "algorithm", None), None
    if getattr(arguments, "classes", False):
        regression = False
    elif algorithm and ALGORITHMS[algorithm].regression:
        regression = True
    given = {
        field.name: getattr(arguments, field.name) for field in fields(ReadOptions) if field.name in arguments
    }
    return ReadOptions(**given, regression=regression)
