"""adaviz [FILE]"""

from __future__ import annotations

import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adaviz.cli import COMMANDS
from adaviz.cli.arguments import add_source, given_settings, read_options
from adaviz.cli.sources import load
from adaviz.core.document import Document
from adaviz.core.presets import FIRST_PRESET
from adaviz.core.view import Project
from adaviz.files.tables.options import AUTOMATIC
from adaviz.gui.startup import require_qt
from adaviz.language import _

if TYPE_CHECKING:
    from adaviz.gui.window import Window


class _Version(Action):
    """argparse's own wants the text up front, and looking it up would slow every launch."""

    def __call__(self, parser: ArgumentParser, *_arguments: Any, **_keywords: Any) -> None:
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
    add_source(parser, optional=True)


def run(arguments: Namespace) -> None:
    path, options, flags = Path(arguments.file or ""), read_options(arguments), given_settings(arguments)
    if not (arguments.file or flags or options != AUTOMATIC):
        _launch(None, arguments.language)
        return
    if sys.stderr is None and path.is_file() and not flags:  # only the window could show progress, or ask
        _launch(None, arguments.language, lambda window: window.keeper.opener.open(path, options))
        return
    arguments.file = arguments.file or FIRST_PRESET
    source = load(arguments, for_window=True)

    def greet(window: Window) -> None:
        if source.reading:
            window.keeper.opener.came_from_table(path, options, source.reading)
        elif source.project:
            window.keeper.opener.came_from_project(path, as_saved=not (flags or options.features))

    _launch(source.project or source.document, arguments.language, greet)


def report(problem: str, language: str | None) -> None:
    """For a launch with no console to print to."""
    _launch(None, language, lambda window: window.workspace.say(problem, problem=True))


def _launch(
    start: Document | Project | None, language: str | None, greet: Callable[[Window], object] | None = None
) -> None:
    require_qt()
    from adaviz.gui.launch import launch

    launch(start, language, greet)
