"""adaviz train"""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from adaviz.cli.arguments import add_source
from adaviz.cli.progress import meter, train_with_meter
from adaviz.cli.sources import Source, add_test, load, tell
from adaviz.core.document import Document
from adaviz.core.frame import Cursor
from adaviz.core.run import Run
from adaviz.core.training import require_trainable
from adaviz.core.view import Project
from adaviz.explain import report
from adaviz.explain.numbers import for_terminal
from adaviz.files.disk import same_file
from adaviz.files.project import SUFFIX, ProjectError, is_project, read_project, write_project
from adaviz.language import _


def describe(parser: ArgumentParser) -> None:
    add_test(parser)
    parser.add_argument("--save", metavar="OUT.adaviz", type=Path, help=_("keep it all as a project"))
    parser.add_argument("--replace", action="store_true", help=_("let --save overwrite other work"))
    forms = parser.add_mutually_exclusive_group()
    forms.add_argument("--json", action="store_true", help=_("print every figure in full, as JSON"))
    forms.add_argument("--explain", action="store_true", help=_("tell each round phase by phase"))
    add_source(parser)


def run(arguments: Namespace) -> None:
    if arguments.replace and not arguments.save:
        raise ValueError(_("--replace needs --save, to name the project."))
    if arguments.save:
        _check_destination(arguments)
    source = load(arguments)
    document = source.document
    require_trainable(document)
    if arguments.save and not arguments.replace and _would_lose_work(arguments, document):
        message = _("{file} holds other work, which would be lost. Choose another name, or add --replace.")
        raise ValueError(message.format(file=arguments.save))
    tell(source.notes)
    trained = train_with_meter(document)
    if arguments.save:
        _save(arguments.save, source, trained)
    if arguments.json:
        print(json.dumps(report.as_json(trained), ensure_ascii=False, indent=1, allow_nan=False))
        return
    for line in report.explanation(trained) if arguments.explain else report.summary(trained):
        print(for_terminal(line))


def _check_destination(arguments: Namespace) -> None:
    """Before any long work."""
    path = arguments.save
    tables = [table for table in (Path(arguments.file), arguments.test) if table and not is_project(table)]
    if any(same_file(path, table) for table in tables):
        raise ValueError(_("Saving to {file} would overwrite the table that is being read.", file=path))
    if path.suffix.lower() != SUFFIX:
        raise ValueError(
            _("A project's name must end in {suffix}, but this is {file}.", suffix=SUFFIX, file=path)
        )
    if not path.parent.is_dir():
        raise ValueError(_("There is no folder {folder}.", folder=path.parent))


def _would_lose_work(arguments: Namespace, new: Document) -> bool:
    """Settings do not count: trying others is what saving again is for."""
    path = arguments.save
    if not path.exists() or same_file(path, Path(arguments.file)):
        return False
    try:
        with meter(_("Reading…")) as progress:
            old = read_project(path, progress).document
    except ProjectError:  # damaged, or from a newer adaviz: there is no telling what it holds
        return True
    same_data = all(
        np.array_equal(getattr(old.dataset, part), getattr(new.dataset, part))
        for part in ("features", "class_names", "target_name", "points", "targets", "held_out", "by_hand")
    )
    same_stumps = not old.own_stumps or old.own_stumps == new.own_stumps
    return not (same_data and same_stumps and old.pinned in (None, new.pinned))


def _save(path: Path, source: Source, trained: Run) -> None:
    """A project keeps its picture; anything else opens at its last round."""
    document = trained.document
    project = source.project or replace(Project.of(document), cursor=Cursor(len(trained.rounds)))
    with meter(_("Saving…")) as progress:
        write_project(path, project, progress)
    tell([_("Saved {file}.", file=path)])
