"""adaviz exercise"""

from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path

from adaviz.cli.refusals import add_replace, refuse_foreign
from adaviz.cli.sources import tell
from adaviz.core.view import Project
from adaviz.explain.practice.exercise import LAST_NUMBER, exercises
from adaviz.files.authorship import foreign_among, require_replaceable
from adaviz.language import _
from adaviz.pictures.export.headless import start_headless


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "out",
        metavar="OUT",
        type=Path,
        help=_("the worksheets, as .html or .tex; the key and the solutions go beside them"),
    )
    add("--seed", type=int, default=1, metavar="N", help=_("the first exercise's number (default 1)"))
    add("--count", type=int, default=1, metavar="N", help=_("how many different worksheets (default 1)"))
    add_replace(parser)


def run(arguments: Namespace) -> None:
    out: Path = arguments.out
    if not 0 < arguments.count <= LAST_NUMBER:
        raise ValueError(_("--count must be from 1 to {last}.", last=LAST_NUMBER))
    start_headless()
    from adaviz.files.handouts.key import write_key
    from adaviz.pictures.export.handouts import handout_files, write_handout

    paths = handout_files(out)
    key, solutions = (out.with_stem(f"{out.stem}-{ending}") for ending in ("key", "solutions"))
    paths += [key, *handout_files(solutions)]
    require_replaceable(paths, None)
    if not arguments.replace:
        refuse_foreign(foreign_among(paths))
    worked = list(islice(exercises(arguments.seed), arguments.count))
    chosen = [(number, Project.of(each.document)) for number, each in worked]
    write_handout(out, [(_("Exercise {number}", number=n), project) for n, project in chosen], blank=True)
    write_key(key, worked)
    write_handout(
        solutions,
        [(_("Exercise {number}: answers", number=n), project) for n, project in chosen],
        blank=False,
    )
    text = _("Wrote {worksheets}, a key to mark from in {key}, and worked solutions in {solutions}.")
    tell([text.format(worksheets=out, key=key, solutions=solutions)])
