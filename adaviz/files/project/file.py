"""Recognising, opening and saving a project file.

The reader and the writer need msgspec. They are imported on first use, so that launching and training on a
table do not wait for it.
"""

import json
import re
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from adaviz.core.document import Document
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.project import Project
from adaviz.core.training import MAX_CLASSES
from adaviz.files.disk import read_whole, replacing
from adaviz.files.tables.errors import MAX_COLUMNS
from adaviz.language import _

SUFFIX = ".adaviz"
FORMAT = "adaviz-project"
VERSION = 3
MAX_BYTES = 1_000_000_000

_OPENING = re.compile(rf'\ufeff?\s*\{{\s*"format"\s*:\s*"{FORMAT}"')


class ProjectError(ValueError):
    """A project cannot be read or written; the message says why."""


def is_project(source: Path | str) -> bool:
    """Whether a file or pasted text is a project: by its suffix, even if damaged, or else by how it begins."""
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
    """The project in a file or in pasted text, in any version of the format. `progress` may raise to cancel."""
    from adaviz.files.project.format import VersionEntry
    from adaviz.files.project.reader import project_from
    from adaviz.files.schema import SchemaError, convert

    root = _parse_json(_text_of(source), progress)
    if not isinstance(root, dict) or root.get("format") != FORMAT:
        raise ProjectError(_("This is not an adaviz project."))
    try:
        version = convert(root, VersionEntry).version
        if version > VERSION:
            message = _(
                "This project is in format {version}, from a newer adaviz; this one reads up to {known}. "
                "Update adaviz to open it."
            )
            raise ProjectError(message.format(version=version, known=VERSION))
        return project_from(root, version)
    except SchemaError as error:
        raise _damaged(str(error)) from error


def require_savable(document: Document) -> None:
    """Raise ProjectError if no project can hold it. Only data and learners passed from Python can fail this."""
    for model in (document, document.pinned_document() or document):
        if not isinstance(model.settings.learner, str | None):
            message = _(
                "A run with a scikit-learn estimator ({name}) cannot be saved, because a project holds no code. "
                "Choose one of the built-in learners first."
            )
            raise ProjectError(message.format(name=model.settings.learner_name))
    if len(document.dataset.classes) > MAX_CLASSES or len(document.dataset.features) > MAX_COLUMNS:
        message = _("A project holds at most {classes} classes and {features:,} features.")
        raise ProjectError(message.format(classes=MAX_CLASSES, features=MAX_COLUMNS))


def write_project(path: Path, project: Project, progress: Progress = ignore_progress) -> None:
    """Save it whole, or leave the old file as it was. `progress` may raise to cancel."""
    from adaviz.files.project.writer import json_pieces

    require_savable(project.document)
    header = {"format": FORMAT, "version": VERSION}
    try:
        with replacing(path) as temporary, temporary.open("wb") as file:
            for piece in json_pieces(header, project, progress):
                file.write(piece.encode())
                if file.tell() > MAX_BYTES:
                    message = _("The project would be larger than the limit of {limit:,} MB.")
                    raise ProjectError(message.format(limit=MAX_BYTES // 10**6))
    except OSError as error:
        raise ProjectError(_("{file} was not saved: {reason}.", file=path, reason=error.strerror)) from error


def _damaged(reason: str) -> ProjectError:
    return ProjectError(_("The project is damaged. {reason}", reason=reason))


def _text_of(source: Path | str) -> str:
    if isinstance(source, str):
        return source
    try:
        return read_whole(source, MAX_BYTES, ProjectError).decode("utf-8-sig")
    except UnicodeError as error:
        raise _damaged(_("It is not UTF-8 text.")) from error


def _parse_json(text: str, progress: Progress) -> Any:
    """With Python's parser, since msgspec's has no hook through which to report progress after each block."""
    position = 0

    def pack_points(fields: dict[str, Any]) -> dict[str, Any]:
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
        raise _damaged(_("The file is empty."))
    try:
        return json.loads(text, object_hook=pack_points)
    except json.JSONDecodeError as error:
        message = _("It is cut short, or is not JSON, at line {line}, column {column}.")
        raise _damaged(message.format(line=error.lineno, column=error.colno)) from error
    except (RecursionError, ValueError) as error:
        raise _damaged(_("It is nested too deeply, or has a number with too many digits.")) from error
