"""The one child process in which the library draws. Qt is imported only there, inside each function.

The caller may have loaded another Qt for its own plots, or may do so later, and two cannot share a process.
"""

from __future__ import annotations

import atexit
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from adaviz.core.document import Document
from adaviz.core.evaluation.candidates import variable_setting, variants_of
from adaviz.core.evaluation.question import Answer, Query
from adaviz.core.frame import Cursor, Frame
from adaviz.core.run import Run
from adaviz.core.view import Layers, View
from adaviz.features.figures.options import USUAL, FigureOptions
from adaviz.language import _

if TYPE_CHECKING:
    from adaviz.features.export.export import Export
    from adaviz.library.process import Child

T = TypeVar("T")

_drawing: list[Child] = []  # at most one
_drawing_lock = Lock()


def drawn_in_child(function: Callable[..., T], *arguments: Any) -> T:
    """Calls the function in the drawing process. That stays for the next call, since starting Qt is slow."""
    from adaviz.library.process import Child  # not at the top, which every launch would wait for

    with _drawing_lock:
        if _drawing and _drawing[0].ended:  # it was idle for long, interrupted or killed
            _drawing.pop().close()
        if not _drawing:
            _drawing.append(Child())
        _drawing[0].call(_start_qt)  # before the arguments' own modules load there, and set Qt's variables
        return _drawing[0].call(function, *arguments)


def get_ready(function: Callable[[], object]) -> None:
    """Warms up the drawing process with this call, without waiting. An error will show when something is really drawn."""

    def quietly() -> None:
        with suppress(Exception):
            drawn_in_child(function)

    Thread(target=quietly, daemon=True).start()


def _start_qt() -> None:
    from adaviz.drawing.application import start_headless

    start_headless()


@atexit.register
def _stop_drawing() -> None:
    if _drawing and not _drawing_lock.locked():
        _drawing.pop().close()


if sys.platform != "win32":
    # A forked copy of the caller must let go of the pipes, and draw in a process of its own.
    os.register_at_fork(after_in_child=_stop_drawing)


class PictureChoice(NamedTuple):
    """What to draw, in a form that can be sent to the other process."""

    run: Run
    cursor: Cursor | None = None  # None for the export's usual one
    view: str | None = None
    size: tuple[int, int] | None = None
    axes: Sequence[str | int] | None = None
    point: int | None = None
    options: FigureOptions = USUAL
    scale: float = 1.0  # of the view's usual size, where no size is given
    vary: Mapping[str, Sequence[Any]] | None = None  # with the next two, the question of the evaluate view
    folds: int | None = None
    repeats: int | None = None


def png(choice: PictureChoice) -> bytes:
    from adaviz.drawing import devices
    from adaviz.features.export.picture import PictureExport

    export = _export(choice, ".png")
    assert isinstance(export, PictureExport)
    export.check(".png")
    return devices.png(export.drawing())


def player(run: Run) -> str:
    """The HTML that a notebook's cell shows."""
    from adaviz.features.export.player import run_player

    export = _export(PictureChoice(run, view="player"), ".html")
    return run_player(export.themed_display(), in_cell=True)


def rehearse() -> None:
    """Loads and typesets what the first player will need."""
    from adaviz.core.presets import PRESETS
    from adaviz.core.training import train

    document = PRESETS["toy"].document()
    player(train(replace(document, settings=replace(document.settings, rounds=2))))


def save(choice: PictureChoice, path: Path, replacing: bool) -> list[str]:
    """Returns what to warn the caller of."""
    from adaviz.files.authorship import foreign_notice

    export = _export(choice, path.suffix.lower())
    if (endangered := export.endangered(path, None)) and not replacing:
        raise FileExistsError(
            _("{problem} Pass replace=True to write over it.", problem=foreign_notice(endangered))
        )
    export.write(path)
    return export.notes(path.suffix.lower())


def _question(document: Document, choice: PictureChoice) -> Query:
    question = Query(given=(document.settings,))
    if choice.vary is not None:
        entries = list(choice.vary.items()) if isinstance(choice.vary, Mapping) else []
        if len(entries) != 1 or isinstance(entries[0][1], str | int | float) or not len(entries[0][1]):
            raise ValueError(
                _("vary= takes one setting and its values, as in {example}.", example='{"rate": [0.1, 1]}')
            )
        name, values = entries[0]
        setting = variable_setting(name)
        question = Query(setting, given=tuple(variants_of(document, setting, dict.fromkeys(values))))
    if not all(isinstance(each, Integral | None) for each in (choice.folds, choice.repeats)):
        raise TypeError(_("folds= and repeats= take whole numbers."))
    return question.with_effort(choice.folds, choice.repeats)


def _export(choice: PictureChoice, suffix: str) -> Export:
    from adaviz.drawing.devices import Size
    from adaviz.drawing.display import Display
    from adaviz.features.export.export import parse_size, view_on
    from adaviz.features.export.kinds import kind_for

    document = choice.run.document
    kind, key = kind_for(suffix, choice.view)
    given = [name for name in USUAL._fields if getattr(choice.options, name) != getattr(USUAL, name)]
    given += [name for name in ("vary", "folds", "repeats") if getattr(choice, name) is not None]
    for name in given:
        if name not in kind.applicable_options(key, suffix):
            raise ValueError(_("{name}= does not apply to the {view} view.", name=name, view=key))
    view = view_on(document, choice.axes) if choice.axes else View.whole(document)
    display = Display(Frame(choice.run, 0), view, layers=Layers(strips="off"))
    if kind.views[key].evaluates:
        display = replace(display, answer=Answer(_question(document, choice)))
    if choice.point is not None:
        rows = document.dataset.training_rows
        if choice.point not in range(len(rows)):
            raise ValueError(_("point must be a row of run.X, from 0 to {last}.", last=len(rows) - 1))
        display = replace(display, selection=rows[[choice.point]])
    elif kind.views[key].needs_point:
        raise ValueError(_("The story chart follows one point. Choose it with point=."))
    size = None
    if choice.size:
        size = parse_size("x".join(map(str, choice.size)))
    elif full := kind.usual_size(key, display):
        size = Size(*(round(choice.scale * side) for side in full))
    export = kind(key, display, size=size, options=choice.options)
    return export.at(choice.cursor or Cursor(kind.usual_last_round(key, display)))
