"""adaviz exercise"""

from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path
from unicodedata import category

from adaviz.cli.arguments import add_reading, add_sliders, given_sliders, read_options
from adaviz.cli.sources import load_untested, tell
from adaviz.cli.terminal import add_replace, meter, refuse_foreign
from adaviz.core.progress import part_of
from adaviz.core.run import Run
from adaviz.drawing.application import start_headless
from adaviz.explain.names import settings_name
from adaviz.features.export.overwriting import endangered
from adaviz.features.homework.assignment import (
    EXAM_SEEDS,
    UNEQUAL_EXAM_SEEDS,
    Assignment,
    exercises,
    secret_seed,
)
from adaviz.features.homework.marks import Marks, fullest, read_marks, usual_marks
from adaviz.features.homework.variants import MOST_VARIANT_ROUNDS, USUAL_VARIANT_ROUNDS, original_run
from adaviz.features.lessons.generation import LEVELS, NORMAL
from adaviz.files.disk import explaining_write_errors
from adaviz.files.tables import ReadOptions
from adaviz.language import _

MOST_SHEETS = 2_000
_LONGEST_COURSE = 80  # letters


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "out",
        metavar="OUT",
        type=Path,
        help=_("the worksheets, as .pdf, .html or .tex; the key and the solutions go beside them"),
    )
    add("--count", type=int, default=1, metavar="N", help=_("how many different worksheets (default 1)"))
    add("--level", choices=LEVELS, default=NORMAL.name, help=_("default normal"))
    add(
        "--exam",
        action="store_true",
        help=_("marks, equal work, no formulas, and sheets that students cannot open or make again"),
    )
    add(
        "--course",
        default="",
        metavar="TEXT",
        help=_("a line above each title, such as the course and the date"),
    )
    add(
        "--marks",
        metavar="N,N,…",
        help=_("marks for each round, then each further question (a normal exam has 10,10,10,4,2)"),
    )
    add(
        "--seed",
        type=int,
        metavar="N",
        help=_("the first exercise's number (default 1), or the seed in an exam's key"),
    )
    add(
        "--from", dest="file", metavar="FILE", help=_("make variants of a table, a saved project or a preset")
    )
    add("--rounds", type=int, metavar="N", help=_("how many rounds a variant has (default 3)"))
    add_replace(parser)
    add_sliders(parser)
    add_reading(parser, columns=True)


def run(arguments: Namespace) -> None:
    out: Path = arguments.out
    if not 0 < arguments.count <= MOST_SHEETS:
        raise ValueError(_("--count must be from 1 to {last}.", last=MOST_SHEETS))
    seed, course = _seed(arguments), _course(arguments.course)
    start_headless()
    from adaviz.features.homework.class_set import companions, homework_files, write_homework

    sources = [Path(arguments.file)] if arguments.file else []
    at_risk = endangered(homework_files(out), sources)
    if not arguments.replace:
        refuse_foreign(at_risk)
    assignment = Assignment(LEVELS[arguments.level], seed, arguments.exam, _original(arguments), course)
    with meter(_("Exporting…")) as progress:
        chosen = []
        for exercise in islice(exercises(assignment), arguments.count):
            chosen.append(exercise)
            progress(0.2 * len(chosen) / arguments.count)
        marks: Marks = {}
        if arguments.marks is not None:
            marks = read_marks(arguments.marks, fullest(chosen))
        elif arguments.exam:
            marks = usual_marks(fullest(chosen))
        with explaining_write_errors(out):
            write_homework(out, assignment, chosen, marks, part_of(progress, 0.2, 1))
    key, solutions = companions(out)
    text = _("Wrote {worksheets}, a key to mark from in {key}, and worked solutions in {solutions}.")
    tell(text.format(worksheets=out, key=key, solutions=solutions))
    if arguments.exam:
        tell(
            _(
                "This is exam {code}. Keep its key: only that has the seed to make it again.",
                code=assignment.code,
            )
        )
    elif not arguments.file:
        tell(_("Students can open these sheets by number and see the answers. For marks, add --exam."))
    if seed in UNEQUAL_EXAM_SEEDS and not arguments.file:
        tell(_("A seed of 20 digits makes the exam that adaviz 0.2.0 made, whose sheets differ in work."))


def _course(typed: str) -> str:
    course = " ".join(typed.split())
    if len(course) > _LONGEST_COURSE or any(category(letter) in ("Cc", "Cs") for letter in course):
        raise ValueError(_("--course must be plain text of at most {most} characters.", most=_LONGEST_COURSE))
    return course


def _seed(arguments: Namespace) -> int:
    seed: int | None = arguments.seed
    if seed is None:
        return secret_seed() if arguments.exam else 1
    is_secret = seed in EXAM_SEEDS or seed in UNEQUAL_EXAM_SEEDS
    if arguments.exam and not is_secret:
        if seed > UNEQUAL_EXAM_SEEDS.start:
            raise ValueError(
                _("An exam's seed has 24 digits, and that one has {count}.", count=len(str(seed)))
            )
        raise ValueError(
            _(
                "A student could guess that seed. Leave out --seed for a new exam, or give all the digits in an exam's key."
            )
        )
    if is_secret and not arguments.exam:
        raise ValueError(_("That is the seed of an exam. Add --exam to make it again."))
    return seed


def _original(arguments: Namespace) -> Run | None:
    if arguments.file is None:
        if given_sliders(arguments):
            raise ValueError(_("--points, --noise, --flipped and --held-out need --from."))
        if arguments.rounds is not None or read_options(arguments) != ReadOptions():
            raise ValueError(_("--rounds and the options for reading a table need --from."))
        return None
    rounds = USUAL_VARIANT_ROUNDS if arguments.rounds is None else arguments.rounds
    if not 0 < rounds <= MOST_VARIANT_ROUNDS:
        raise ValueError(_("--rounds must be from 1 to {last}.", last=MOST_VARIANT_ROUNDS))
    # Here the seed chooses the variants, and is no setting of the model.
    reading = vars(arguments) | {"seed": None, "rounds": None, "test": None, "test_sheet": None}
    document, notes, *_rest = load_untested(Namespace(**reading))
    original = original_run(document, rounds)
    tell(*notes)
    if document.dataset.held_out.any():
        tell(_("The held-out rows are left out."))
    if document.dataset.weights is not None:
        tell(_("The starting weights are left out."))
    if settings_name(document) != settings_name(original.document):
        tell(
            _(
                "Variants use plain AdaBoost with stumps, whatever the settings of {name}.",
                name=arguments.file,
            )
        )
    return original
