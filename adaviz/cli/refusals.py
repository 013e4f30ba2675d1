"""Declining to write over a file, and naming the way out."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from adaviz.files.authorship import foreign_notice
from adaviz.language import _, sentences


def add_replace(parser: ArgumentParser) -> None:
    parser.add_argument("--replace", action="store_true", help=_("overwrite files that may hold other work"))


def refusal(loss: str) -> ValueError:
    return ValueError(sentences(loss, _("Choose another name, or add --replace.")))


def refuse_foreign(paths: Sequence[Path]) -> None:
    if paths:
        raise refusal(foreign_notice(paths))
