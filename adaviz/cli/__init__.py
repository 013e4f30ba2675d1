"""The command line: flags in, text out, and no logic of its own.

Each command is a module, loaded only when asked for, with `describe` and `run`.
"""

import argparse
import gc
import io
import os
import sys
from argparse import ArgumentParser
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from adaviz.core.presets import PRESETS
from adaviz.language import LANGUAGES, N_, _, set_language, system_language

_GARBAGE_OBJECTS = 20_000
COMMANDS = {
    "train": N_("train on a table or a preset and print the rounds"),
    "evaluate": N_("cross-validate, and compare the values of a setting"),
    "predict": N_("apply a saved project to the rows of a table"),
    "export": N_("write a picture, an animation, a handout or a table, with no display"),
    "exercise": N_("write different worksheets for a class, and their answer key"),
}

# argparse passes its own words through its `_`, which `main` points at our catalogue. These are the ones users meet.
N_("usage: ")
N_("positional arguments")
N_("options")
N_("show this help message and exit")
N_("%(prog)s: error: %(message)s\n")
N_("argument %(argument_name)s: %(message)s")
N_("unrecognized arguments: %s")
N_("the following arguments are required: %s")
N_("not allowed with argument %s")
N_("ignored explicit argument %r")
N_("expected one argument")
N_("ambiguous option: %(option)s could match %(matches)s")
N_("invalid %(type)s value: %(value)r")
N_("invalid choice: %(value)r (choose from %(choices)s)")


class _ArgumentParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if sys.stderr is None:  # as under adaviz-gui on Windows, where argparse's complaint would go nowhere
            raise ValueError(message)
        super().error(message)


def main(arguments: list[str] | None = None) -> int:
    """Run the command that the arguments name, or open the window, and return the exit status."""
    if arguments is None:  # adaviz is the whole process, not a call from another program
        # Collecting garbage while the modules load would take a tenth of the launch.
        gc.set_threshold(_GARBAGE_OBJECTS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    vars(argparse)["_"] = _
    set_language(system_language())
    chosen, words = _shared().parse_known_args(arguments)
    # With their own names, columns are printed as flags must name them.
    set_language(chosen.language or system_language(), own_names=True)

    name = None
    if words and words[0] in COMMANDS:
        name = words.pop(0)
    command = import_module(f"adaviz.cli.{name or 'window'}")
    parser = _ArgumentParser(
        prog=f"adaviz {name or ''}".strip(), parents=[_shared()], description=name and _(COMMANDS[name])
    )
    command.describe(parser)
    try:
        if name is None and words:
            _check_spelling(words[0])
        command.run(parser.parse_args(words, chosen))
        if sys.stdout:
            sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError, MemoryError) as error:
        problem = str(error)
        if isinstance(error, MemoryError):
            problem = _("There is not enough memory.")
        if sys.stderr is None:
            import_module("adaviz.cli.window").report(problem, chosen.language)
        else:
            print(f"adaviz: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _shared() -> ArgumentParser:
    parser = ArgumentParser(prog="adaviz", add_help=False, allow_abbrev=False)
    parser.add_argument("--language", choices=LANGUAGES)
    return parser


def _check_spelling(word: str) -> None:
    """A mistyped command would be taken for a file, and its file for one argument too many."""
    if word.isalpha() and word.lower() not in PRESETS and not Path(word).exists():
        for guess in get_close_matches(word.lower(), COMMANDS, n=1, cutoff=0.7):
            raise ValueError(
                _("There is no command “{word}”. Did you mean “{guess}”?", word=word, guess=guess)
            )
