"""adaviz predict"""

import csv
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from adaviz.cli.arguments import add_reading, read_options
from adaviz.cli.progress import train_with_meter
from adaviz.cli.sources import reading_of, tell
from adaviz.core.training import require_trainable
from adaviz.files.applying import predicted_rows, read_new_rows
from adaviz.files.project import is_project, read_project
from adaviz.language import _


def describe(parser: ArgumentParser) -> None:
    parser.add_argument(
        "project", metavar="PROJECT", type=Path, help=_("saved by the window or by train --save")
    )
    parser.add_argument("table", metavar="TABLE", type=Path, help=_("rows with the training table's columns"))
    add_reading(parser, columns=False)


def run(arguments: Namespace) -> None:
    if not is_project(arguments.project):
        message = _("{file} is not a project. Make one with: adaviz train FILE --save OUT.adaviz")
        raise ValueError(message.format(file=arguments.project))
    with reading_of(arguments.project) as progress:
        document = read_project(arguments.project, progress).document
    require_trainable(document)
    with reading_of(arguments.table) as progress:
        new = read_new_rows(document, arguments.table, read_options(arguments), progress)
    trained = train_with_meter(document)
    if not trained.rounds:
        raise ValueError(_("The project's run has no rounds, so it has nothing to predict with."))
    tell(new.notes)
    csv.writer(sys.stdout, lineterminator="\n").writerows(predicted_rows(trained, new))
