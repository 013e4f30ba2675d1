"""A Run as a program or a notebook gets it: it can also draw itself, and write itself out."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, cast

from adaviz.core.arrays import Array, Floats
from adaviz.core.frame import Cursor, Phase
from adaviz.core.run import Run
from adaviz.features.figures.options import FigureOptions
from adaviz.language import _
from adaviz.library import child
from adaviz.library.child import drawn_in_child, get_ready
from adaviz.library.inputs import points_for, training_rows, warn

_IN_A_CELL = 0.6  # of an exported picture's size


class Result(Run):
    """A trained ensemble. As the value of a notebook's cell it is a player."""

    @classmethod
    def of(cls, run: Run) -> Result:
        return cls(*(getattr(run, part.name) for part in fields(Run)))

    @property
    def X(self) -> Any:
        """The training rows."""
        return training_rows(self.document.dataset)[0]

    @property
    def y(self) -> Array:
        """Their labels, or in regression their values."""
        return training_rows(self.document.dataset)[1]

    def table(self) -> dict[str, list[Any]]:
        """A column for each figure of a round, ready for `pandas.DataFrame`."""
        from adaviz.explain.report import round_table

        return round_table(self)

    def formula(self, t: int | None = None) -> str:
        """The ensemble after t rounds, written out."""
        from adaviz.explain.formula import formula_text

        return PrintedText(formula_text(self, self._round(t)))

    def picture(
        self,
        t: int | None = None,
        phase: str = "combine",
        view: str = "canvas",
        *,
        size: tuple[int, int] | None = None,
        axes: Sequence[str | int] | None = None,
        point: int | None = None,
        at: Iterable[int] | None = None,
        log_rounds: bool = False,
        log_error: bool = False,
        title: bool = True,
        legend: bool = True,
    ) -> Picture:
        """One moment of the canvas, or a chart. `point` is the row, from 0, that the story chart follows.

        `at` gives the rounds of a contact sheet or of the margin curves.
        """
        names = [each.name.lower() for each in Phase]
        if isinstance(given := cast(object, t), str):
            message = _("The first argument is a round's number. Write picture({name}={value!r}).")
            raise ValueError(message.format(name="phase" if given in names else "view", value=given))
        if phase not in names:
            raise ValueError(
                _("There is no phase {name!r}. Choose from: {names}.", name=phase, names=", ".join(names))
            )
        cursor = Cursor()
        if last := self._round(t):
            cursor = Cursor(last, Phase[phase.upper()])
        if at is not None and t is not None:
            raise ValueError(_("at= names every round to show, so leave out t."))
        if not all(isinstance(switch, bool) for switch in (title, legend)):
            raise TypeError(_("title= and legend= take True or False."))
        rounds = () if at is None else tuple(sorted(set(map(index, at))))
        options = FigureOptions(
            title=title, legend=legend, at=rounds, log_rounds=log_rounds or None, log_error=log_error
        )
        wanted = child.PictureChoice(
            self, cursor, view, size=size, axes=axes, point=point, options=options, scale=_IN_A_CELL
        )
        return Picture(wanted, drawn_in_child(child.png, wanted))

    def export(
        self,
        path: str | PathLike[str],
        view: str | None = None,
        *,
        replace: bool = False,
        vary: Mapping[str, Sequence[Any]] | None = None,
        folds: int | None = None,
        repeats: int | None = None,
    ) -> None:
        """As `adaviz export`: the name's ending sets the format. HTML is the player, unless `view` says.

        `vary`, `folds` and `repeats` are for the evaluate view, as in vary={"rate": [0.1, 1]}.
        """
        if not view:
            view = "player" if Path(path).suffix.lower() == ".html" else None
        choice = child.PictureChoice(self, None, view, vary=vary, folds=folds, repeats=repeats)
        warn(drawn_in_child(child.save, choice, Path(path).absolute(), replace))

    def __repr__(self) -> str:
        from adaviz.explain.report import in_brief

        return f"<Run: {in_brief(self)}>"

    def _repr_html_(self) -> str:
        return drawn_in_child(child.player, self)

    def _checked(self, table: Any) -> Floats:
        return points_for(self.document.dataset, table)


class PrintedText(str):
    """Shown by a notebook line by line, without quotes."""

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True, repr=False)
class Picture:
    choice: child.PictureChoice
    png: bytes

    def save(self, path: str | PathLike[str], *, replace: bool = False) -> None:
        """As PNG, SVG or PDF, by the name's ending."""
        warn(drawn_in_child(child.save, self.choice, Path(path).absolute(), replace))

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return f"<Picture: {self.choice.view}, {len(self.png):,} bytes of PNG>"


if "ipykernel" in sys.modules:  # there a Run is soon shown, and starting Qt takes twice as long as drawing it
    get_ready(child.rehearse)
