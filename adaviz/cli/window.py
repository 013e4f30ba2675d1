"""`adaviz [FILE]`: opens the window."""

from __future__ import annotations

import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adaviz.cli import COMMANDS
from adaviz.cli.arguments import add_source, given_settings, given_sliders, read_options
from adaviz.cli.sources import add_test, load_untested, tested
from adaviz.core.document import Document
from adaviz.core.presets import FIRST_PRESET
from adaviz.core.project import Project
from adaviz.core.settings import Settings, adapted
from adaviz.drawing.application import require_qt
from adaviz.features.importing.applying import GivenTest
from adaviz.features.importing.requests import OpenRequest
from adaviz.files.tables import NotATable, TableError
from adaviz.files.tables.options import AUTOMATIC, TableSource
from adaviz.language import _

if TYPE_CHECKING:
    from adaviz.window.window import Window


class _Version(Action):
    """argparse's own wants the text up front, and looking it up would slow every launch."""

    def __call__(self, parser: ArgumentParser, *_arguments: Any, **_keywords: object) -> None:
        from importlib.metadata import version

        print(f"adaviz {version('adaviz')}")
        parser.exit()


def describe(parser: ArgumentParser) -> None:
    commands = "".join(f"\n  adaviz {name:<9} {_(meaning)}" for name, meaning in COMMANDS.items())
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.description = (
        _("Open the window to see how AdaBoost works. Other commands, each with --help:") + commands
    )
    parser.add_argument("--version", action=_Version, nargs=0, help=_("print the version"))
    add_test(parser)
    add_source(parser, optional=True)


def run(arguments: Namespace) -> None:
    options, flags, sliders = read_options(arguments), given_settings(arguments), given_sliders(arguments)
    launch = partial(_launch, arguments.language)
    if not (
        arguments.file or flags or sliders or options != AUTOMATIC or arguments.test or arguments.test_sheet
    ):
        launch()
        return
    arguments.file = arguments.file or FIRST_PRESET
    path = Path(arguments.file)
    test = arguments.test and TableSource(arguments.test, replace(options, sheet=arguments.test_sheet))
    request = OpenRequest(TableSource(path, options), test, flags)
    has_console = sys.stderr is not None
    if not has_console and path.is_file() and not (flags or sliders):  # only the window can show progress
        launch(greet=lambda window: window.documents.opener.read(request))
        return
    try:
        source = load_untested(arguments)
    except ValueError as error:
        if sliders:  # the import dialog, which would ask how to read the table, cannot carry them
            raise
        refusal = _fixable_error(error)
        adapted(Settings(), flags)  # a bad flag is refused now, not after the import dialog
        launch(greet=lambda window: window.documents.opener.refuse(request, refusal))
        return
    outcome: GivenTest | Exception | None
    try:
        source = tested(source, arguments)
        outcome = source.test
    except ValueError as error:
        outcome = _fixable_error(error)

    def greet(window: Window) -> None:
        opener = window.documents.opener
        if source.reading:
            opener.came_from_table(request, source.reading, outcome)
            return
        if source.project:
            opener.came_from_project(path, as_saved=not (flags or sliders or options.features or source.test))
        if test and outcome:
            opener.tests.announce(test, outcome)

    launch(source.project or source.document, greet)


def _fixable_error(error: ValueError) -> TableError:
    """The reader's own refusal, if the window's options could fix it. Any other is raised again."""
    for cause in (error, error.__cause__):
        if isinstance(cause, TableError) and not isinstance(cause, NotATable):
            return cause
    raise error


def report(problem: str, language: str | None) -> None:
    """Show an error in the window, for a launch with no console to print to."""
    _launch(language, greet=lambda window: window.workspace.say(problem, problem=True))


def _launch(
    language: str | None,
    start: Document | Project | None = None,
    greet: Callable[[Window], object] | None = None,
) -> None:
    require_qt()
    from adaviz.window.launch import launch

    launch(start, language, greet)
