"""`adaviz train`: prints the rounds, and may save the work as a project."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from adaviz.cli.arguments import add_source
from adaviz.cli.sources import Source, add_test, load, tell
from adaviz.cli.terminal import meter, refusal, train_with_meter
from adaviz.core.dataset import Dataset
from adaviz.core.frame import Cursor
from adaviz.core.presets import fresh_points
from adaviz.core.project import Project
from adaviz.core.run import Run
from adaviz.core.training import require_trainable
from adaviz.core.view import Layers, View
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
    if arguments.save and not arguments.replace:
        loss = _what_would_be_lost(arguments.save, source, Path(arguments.file))
        if loss:
            raise refusal(loss)
    tell(*source.notes)
    trained = train_with_meter(document, fresh_points(document))
    if source.project:
        trained = trained.at_threshold(source.project.threshold)
    if arguments.save:
        _save(arguments.save, source, trained)
    if arguments.json:
        print(json.dumps(report.as_json(trained), ensure_ascii=False, indent=1, allow_nan=False))
        return
    for line in report.explanation(trained) if arguments.explain else report.summary(trained):
        print(for_terminal(line))


def _check_destination(arguments: Namespace) -> None:
    """Refuse a bad --save before the reading and training, which may be long."""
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


def _what_would_be_lost(path: Path, source: Source, source_path: Path) -> str:
    """What saving there would lose, if anything. Settings do not count: trying others is what saving again is for."""
    if not path.exists():
        return ""
    other_work = _("{file} holds other work, which would be lost.", file=path)
    try:
        with meter(_("Reading…")) as progress:
            saved = read_project(path, progress)
    except ProjectError:  # damaged, or from a newer adaviz: there is no telling what it holds
        return other_work
    old, new = saved.document, source.document
    if saved.scenes and not (source.project and same_file(path, source_path)):
        return _("{file} has the scenes of a lecture, which would be lost.", file=path)
    if not _keeps_data(old.dataset, new.dataset):
        if old.dataset.held_out.any() and new.dataset.has_given_test:
            return _("{file} has other data or other held-out points, which would be lost.", file=path)
        return other_work
    if any(new.own_stumps.get(t) != stump for t, stump in old.own_stumps.items()):
        return _("{file} has stumps that you chose yourself, which would be lost.", file=path)
    if old.pinned not in (None, new.pinned):
        return other_work
    return ""


def _keeps_data(old: Dataset, new: Dataset) -> bool:
    """Whether the data is the same, but for test rows added at the end."""
    if len(new) < len(old) or not new.held_out[len(old) :].all():
        return False
    old, start = (dataset.rows(np.arange(len(old))) for dataset in (old, new))
    names = "features", "class_names", "target_name"
    parts = "points", "targets", "held_out", "by_hand", "weights", "gaps", "has_given_test"
    return all(np.array_equal(getattr(old, part), getattr(start, part)) for part in (*names, *parts))


def _save(path: Path, source: Source, trained: Run) -> None:
    """A project keeps its picture; anything else opens at its last round."""
    document = trained.document
    project = source.project or Project(
        document, View.whole(document), Cursor(len(trained.rounds)), Layers(strips="off")
    )
    with meter(_("Saving…")) as progress:
        write_project(path, project, progress)
    tell(_("Saved {file}.", file=path))
