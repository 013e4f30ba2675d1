"""adaviz predict"""

import csv
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from adaviz.cli.arguments import add_reading, read_options
from adaviz.cli.sources import reading_of, tell
from adaviz.cli.terminal import add_replace, meter, refuse_foreign, train_with_meter
from adaviz.core.training import require_trainable
from adaviz.features.export.overwriting import datasets_in_use, endangered
from adaviz.features.importing.applying import (
    predicted_rows,
    prediction_notes,
    read_new_rows,
    write_predictions,
)
from adaviz.files.disk import explaining_write_errors
from adaviz.files.project import is_project, read_project
from adaviz.language import _


def describe(parser: ArgumentParser) -> None:
    parser.add_argument(
        "project", metavar="PROJECT", type=Path, help=_("saved by the window or by train --save")
    )
    parser.add_argument("table", metavar="TABLE", type=Path, help=_("rows with the training table's columns"))
    parser.add_argument(
        "--out", metavar="OUT.csv", type=Path, help=_("save the predictions there, instead of printing them")
    )
    add_replace(parser)
    add_reading(parser, columns=False)


def run(arguments: Namespace) -> None:
    out: Path | None = arguments.out
    if arguments.replace and not out:
        raise ValueError(_("--replace needs --out, to name the file."))
    if out and out.suffix.lower() != ".csv":
        raise ValueError(_("End the file's name in {suffixes}.", suffixes=".csv"))
    if not is_project(arguments.project):
        message = _("{file} is not a project. Make one with: adaviz train FILE --save OUT.adaviz")
        raise ValueError(message.format(file=arguments.project))
    with reading_of(arguments.project) as progress:
        project = read_project(arguments.project, progress)
    document = project.document
    require_trainable(document)
    with reading_of(arguments.table) as progress:
        new = read_new_rows(document, arguments.table, read_options(arguments), progress)
    trained = train_with_meter(document).at_threshold(project.threshold)
    if not trained.rounds:
        raise ValueError(_("The project's run has no rounds, so it has nothing to predict with."))
    tell(*prediction_notes(trained, new))
    if out is None:
        csv.writer(sys.stdout, lineterminator="\n").writerows(predicted_rows(trained, new))
        return
    datasets = datasets_in_use(document.dataset, project.scenes)
    at_risk = endangered([out], [arguments.table], datasets, predicted_rows(trained, new))
    if not arguments.replace:
        refuse_foreign(at_risk)
    with explaining_write_errors(out), meter(_("Saving…")) as progress:
        write_predictions(out, trained, new, progress)
    tell(_("Saved {file}.", file=out))
