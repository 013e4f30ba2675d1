"""From FILE and the flags to a document."""

from __future__ import annotations

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from adaviz.cli.arguments import given_settings, given_sliders, read_options
from adaviz.cli.terminal import meter
from adaviz.core.catalogue import ALGORITHMS, only_classifies
from adaviz.core.dataset import Dataset
from adaviz.core.document import SLIDERS, Document, Recipe, Slider
from adaviz.core.edits import with_columns, with_recipe, with_test
from adaviz.core.presets import PRESETS, suited, why_no_slider
from adaviz.core.progress import Progress
from adaviz.core.project import Project
from adaviz.core.settings import Settings, overridden
from adaviz.core.training import MAX_CLASSES
from adaviz.core.view import View
from adaviz.files.disk import same_file
from adaviz.files.project import is_project, read_project
from adaviz.files.tables import Ambiguous, Reading, ReadOptions, TableError, read_table
from adaviz.files.tables.errors import quoted
from adaviz.files.tables.options import resolve
from adaviz.language import _, sentences

if TYPE_CHECKING:
    from adaviz.features.importing.applying import GivenTest


class Source(NamedTuple):
    """What a command works on, with the notes to print about how it was read."""

    document: Document
    notes: tuple[str, ...] = ()
    project: Project | None = None  # where FILE is one; its document is `document`
    reading: Reading | None = None  # where FILE is a table
    test: GivenTest | None = None  # already part of `document`


def add_test(parser: ArgumentParser) -> None:
    """The flags of a test table, which `load` applies."""
    parser.add_argument("--test", metavar="FILE", type=Path, help=_("a table to measure held-out error on"))
    parser.add_argument("--test-sheet", metavar="SHEET", help=_("the test table's sheet, in a workbook"))


def load(arguments: Namespace) -> Source:
    """FILE with all that the flags say: the settings, the sliders and the test table."""
    return tested(load_untested(arguments), arguments)


def load_untested(arguments: Namespace) -> Source:
    """FILE with the settings and the sliders, but without the test table."""
    if arguments.test_sheet and not arguments.test:
        raise ValueError(_("--test-sheet needs --test, to name the workbook."))
    source = _opened(arguments)
    document = _varied(source.document, arguments)
    if given := given_settings(arguments):
        document = replace(document, settings=overridden(document.settings, given))
    return source._replace(document=document, project=source.project and _showing(source.project, document))


def _opened(arguments: Namespace) -> Source:
    """The preset, project or table that FILE names. A file wins over a preset of the same name."""
    path, preset = Path(arguments.file), None
    if not path.is_file():
        preset = PRESETS.get(arguments.file.lower())
    is_bare_word = not path.suffix and path.name == arguments.file
    if preset is None and is_bare_word and not path.exists():
        raise ValueError(_unknown(arguments.file))
    seed = Settings(seed=arguments.seed or 0).seed  # checked before numpy is given it
    with reading_of(path) as progress:
        project = read_project(path, progress) if not preset and is_project(path) else None
        if (scene := getattr(arguments, "scene", None)) is not None:
            project = _scene_of(project, scene)
        if project:
            return Source(_narrowed(project.document, arguments), project=project)
        if preset:
            return Source(_narrowed(preset.document(Recipe(held_out=preset.held_out, seed=seed)), arguments))
        reading = read_table(path, read_options(arguments), progress)
    _refuse_classifier(given_settings(arguments).get("algorithm"), reading.dataset)
    document = Document(reading.dataset, suited(Settings(), reading.dataset), recipe=Recipe(seed=seed))
    return Source(document, (*reading.notes, *_other_readings(reading)), reading=reading)


def _scene_of(lecture: Project | None, number: int) -> Project:
    """That scene, from 1, where its walk ends, and as a lecture of its own."""
    if not (lecture and lecture.scenes):
        raise ValueError(_("--scene needs a lecture: a project that has scenes."))
    if not 1 <= number <= len(lecture.scenes):
        message = _("--scene must be from 1 to {count}, the number of scenes in this lecture.")
        raise ValueError(message.format(count=len(lecture.scenes)))
    scene = lecture.scenes[number - 1]
    cursor = scene.project.cursor
    if scene.walk != "none":
        cursor = max(cursor, scene.end)
    return replace(scene.project, cursor=cursor, scenes=(scene,))


def _other_readings(reading: Reading) -> list[str]:
    """The flags that would settle a doubt about the label."""
    doubt, notes = reading.doubt, []
    if doubt is None:
        return []
    if doubt.others:
        flags = [_label_flag(name, reading.columns) for name in doubt.others]
        notes.append(_("The label could also be another column: {flags}.", flags=_(", ").join(flags)))
    if doubt.regression:
        notes.append(_("To predict the label as a number instead of classes, add --algorithm gradient."))
    elif doubt.regression is not None:
        notes.append(_("If its values do name classes, add --classes."))
    return notes


def _label_flag(name: str, columns: tuple[str, ...]) -> str:
    """By number where the name would need quoting, which each shell does in its own way."""
    if re.fullmatch(r"\w[\w.-]{0,30}", name):
        return f"--label {name}"
    return f"--label {columns.index(name) + 1} ({quoted(name)})"


def tested(source: Source, arguments: Namespace) -> Source:
    """With the test table, if there is one."""
    path, options = arguments.test, read_options(arguments)
    if path is None:
        return source
    from adaviz.features.importing.applying import read_test  # most commands can start without it

    with reading_of(path, "--test-sheet") as progress:
        read = partial(read_test, source.document.dataset, path, progress=progress)
        try:
            test = read(replace(options, sheet=arguments.test_sheet))
        except Ambiguous as doubt:
            # --sheet may suit a second workbook laid out like the first, but in the first it is the training data.
            if doubt.option != "sheet" or arguments.test_sheet or same_file(path, Path(arguments.file)):
                raise
            test = read(options)
    document = with_test(source.document, test.points, test.targets)
    notes = (_("{file}: {problem}", file=path.name, problem=note) for note in test.notes)
    project = source.project and replace(source.project, document=document, selection=())
    return source._replace(document=document, notes=(*source.notes, *notes), project=project, test=test)


@contextmanager
def reading_of(path: Path, sheet_flag: str = "--sheet") -> Iterator[Progress]:
    """Shows progress, and names the flag that would settle an ambiguous table."""
    try:
        with meter(_("Reading…")) as progress:
            yield progress
    except Ambiguous as error:
        flags = {"header": _("--header or --no-header"), "sheet": sheet_flag}
        flag = flags.get(error.option, f"--{error.option}")
        raise ValueError(
            _("{file}: {problem} Choose with {flag}.", file=path.name, problem=error, flag=flag)
        ) from error
    except TableError as error:
        if str(path) in str(error):
            raise
        raise ValueError(_("{file}: {problem}", file=path.name, problem=error)) from error


def tell(*notes: str) -> None:
    """Print to standard error, which keeps the notes out of piped results."""
    for note in notes:
        print(note, file=sys.stderr)


def _unknown(word: str) -> str:
    for guess in get_close_matches(word.lower(), PRESETS, n=1):
        return _("There is no file or preset “{word}”. Did you mean “{guess}”?", word=word, guess=guess)
    return _(
        "There is no file or preset “{word}”. The presets are {names}.", word=word, names=", ".join(PRESETS)
    )


def _refuse_classifier(algorithm: str | None, dataset: Dataset) -> None:
    if algorithm is None or ALGORITHMS[algorithm].regression or not dataset.is_regression:
        return
    reason = only_classifies(ALGORITHMS[algorithm])
    if len(set(dataset.targets.tolist())) <= MAX_CLASSES:
        reason = sentences(reason, _("If its values do name classes, add --classes."))
    raise ValueError(reason)


def _narrowed(document: Document, arguments: Namespace) -> Document:
    """A preset or a project takes --features, but the other options for reading only for a test table."""
    options = read_options(arguments)
    reads_a_table = replace(options, features=None, regression=None) != ReadOptions()
    if reads_a_table and not arguments.test:
        raise ValueError(_("A preset or a project is not a table, so it takes no options for reading one."))
    if not options.features:
        return document
    columns = (resolve(name, document.dataset.features, "features") for name in options.features)
    return with_columns(document, tuple(dict.fromkeys(columns)))


def _varied(document: Document, arguments: Namespace) -> Document:
    """With the data that the window's sliders would give."""
    sliders = given_sliders(arguments)
    if not sliders:
        return document
    if "held_out" in sliders and arguments.test:
        raise ValueError(_("Give --held-out or --test, not both."))
    for name, value in sliders.items():
        slider = SLIDERS[name]
        if reason := why_no_slider(document, name):
            raise ValueError(_("{flag} does not apply here. {reason}", flag=slider.flag, reason=reason))
        if not slider.kind.includes(value):
            raise ValueError(_out_of_range(slider, value))
    recipe = replace(document.recipe, **sliders)
    if arguments.seed is not None:
        recipe = replace(recipe, seed=arguments.seed)
    return with_recipe(document, recipe)


def _out_of_range(slider: Slider, value: float) -> str:
    message = _("{flag} must be from {low} to {high:,}, not {value}.")
    refusal = message.format(flag=slider.flag, low=slider.kind.low, high=slider.kind.high, value=value)
    if slider.is_share and value >= 1 and slider.kind.includes(value / 100):
        return sentences(refusal, _("For a percentage, write {value:g}%.", value=value))
    return refusal


def _showing(project: Project, document: Document) -> Project:
    """The saved view stays unless --features took away one of its axes."""
    if document.recipe != project.document.recipe:  # the rows may be others
        project = replace(project, selection=())
    in_view = set(project.view.axes.features) <= set(document.training_features)
    if not in_view and document.columns != project.document.columns:
        project = replace(project, view=View.whole(document))
    return replace(project, document=document)
