"""From a file or pasted text to a project."""

import json
import re
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from adaviz.core.view import Project
from adaviz.files.disk import read_whole
from adaviz.files.progress import Progress, ignore_progress
from adaviz.files.project import contents
from adaviz.files.project.fields import JsonValue, ProjectError, damaged
from adaviz.files.project.format import FORMAT, MAX_BYTES, SUFFIX, VERSION
from adaviz.language import _

_OPENING = re.compile(rf'\ufeff?\s*\{{\s*"format"\s*:\s*"{FORMAT}"')


def is_project(source: Path | str) -> bool:
    """By its name, so that a damaged one is refused as a project, or else by how it begins."""
    if isinstance(source, str):
        return bool(_OPENING.match(source))
    if source.suffix.lower() == SUFFIX:
        return True
    with suppress(OSError):  # the table reader will say what is wrong
        if source.is_file():  # looking into a pipe would use it up
            with source.open("rb") as file:
                return is_project(file.read(200).decode(errors="ignore"))
    return False


def read_project(source: Path | str, progress: Progress = ignore_progress) -> Project:
    """`progress` may raise to cancel."""
    root = JsonValue(_parsed(source if isinstance(source, str) else _text(source), progress))
    if not isinstance(root.value, dict) or root.value.get("format") != FORMAT:
        raise ProjectError(_("This is not an adaviz project."))
    version = root.part("version").whole(1, 2**31)
    if version > VERSION:
        message = _(
            "This project is in format {version}, from a newer adaviz; this one reads up to {known}. Update adaviz to open it."
        )
        raise ProjectError(message.format(version=version, known=VERSION))
    return contents.project(root, version)


def _text(path: Path) -> str:
    try:
        return read_whole(path, MAX_BYTES, ProjectError).decode("utf-8-sig")
    except UnicodeError as error:
        raise damaged(_("It is not UTF-8 text.")) from error


def _parsed(text: str, progress: Progress) -> Any:
    position = 0

    def pack(fields: dict[str, Any]) -> dict[str, Any]:
        """Each block's points become an array at once: lists of floats take five times the memory."""
        nonlocal position
        if "points" in fields:
            position = text.find('"points"', position + 1)
            progress(max(position, 0) / len(text))
            with suppress(TypeError, ValueError, OverflowError):  # refused later, once the version is known
                if set(map(type, chain.from_iterable(fields["points"]))) <= {int, float}:
                    fields["points"] = np.array(fields["points"], dtype=np.float64)
        return fields

    if not text or text.isspace():
        raise damaged(_("The file is empty."))
    try:
        return json.loads(text, object_hook=pack)
    except json.JSONDecodeError as error:
        message = _("It is cut short, or is not JSON, at line {line}, column {column}.")
        raise damaged(message.format(line=error.lineno, column=error.colno)) from error
    except (RecursionError, ValueError) as error:
        raise damaged(_("It is nested too deeply, or has a number with too many digits.")) from error
