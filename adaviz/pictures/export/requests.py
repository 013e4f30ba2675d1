"""The table of what can be exported, and one order for it. The window and the command share both."""

import re
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from adaviz.core.document import Document
from adaviz.core.frame import Cursor
from adaviz.core.view import Axes, View
from adaviz.explain.tables import Column, round_columns
from adaviz.files.atomic import replacing
from adaviz.files.authorship import foreign_among, require_replaceable, sealed
from adaviz.files.handouts.content import MOST_ROUNDS, USUAL_ROUNDS
from adaviz.files.program import program_source, require_exportable
from adaviz.files.spreadsheet import point_table, would_lose_data, write_csv
from adaviz.files.tables.options import resolve
from adaviz.language import N_, _
from adaviz.pictures.charts.pages import PAGES
from adaviz.pictures.export import Steps, devices, drawings, handouts
from adaviz.pictures.export.animation import animation_steps
from adaviz.pictures.export.drawings import Compose, Drawing, Size
from adaviz.pictures.export.player import player_page, player_steps
from adaviz.pictures.scene import Scene
from adaviz.pictures.theme import LIGHT, Theme

LEAST_SIDE, MOST_SIDE = 200, 8_000
MOST_VECTOR_MARKERS = 25_000


class ExportView(NamedTuple):
    title: str
    compose: Compose | None = None
    spans_rounds: bool = False  # it goes up to a round, where the others show one moment


class ExportKind(NamedTuple):
    title: str
    suffixes: tuple[str, ...]
    subjects: dict[str, ExportView]  # the first is the default
    size: Size | None = None
    themed: bool = False


PICTURE = ExportKind(
    N_("Picture"),
    tuple(devices.ENCODERS),
    {
        "canvas": ExportView(N_("Canvas"), drawings.canvas),
        "scores": ExportView(N_("Scores view"), drawings.canvas),
        "sheet": ExportView(N_("Contact sheet of rounds"), drawings.contact_sheet, True),
        **{key: ExportView(page.title, partial(drawings.chart, page)) for key, page in PAGES.items()},
    },
    Size(1600, 1000),
    themed=True,
)
ANIMATION = ExportKind(
    N_("Animation"),
    (".gif",),
    {
        "rounds": ExportView(N_("Round by round"), drawings.canvas, True),
        "phases": ExportView(N_("Phase by phase"), drawings.canvas, True),
    },
    Size(960, 600),
    themed=True,
)
HANDOUT = ExportKind(
    N_("Handout"),
    handouts.SUFFIXES,
    {
        "solution": ExportView(N_("Worked solution"), spans_rounds=True),
        "worksheet": ExportView(N_("Blank worksheet"), spans_rounds=True),
    },
)
TABLE = ExportKind(
    N_("Table"),
    (".csv",),
    {"points": ExportView(N_("Points and weights")), "rounds": ExportView(N_("Rounds"), spans_rounds=True)},
)
PLAYER = ExportKind(
    N_("Player"), (".html",), {"player": ExportView(N_("Player"), drawings.canvas, True)}, themed=True
)
PROGRAM = ExportKind(N_("Model"), (".py",), {"model": ExportView(N_("Model"), spans_rounds=True)})
KINDS = {
    "picture": PICTURE,
    "animation": ANIMATION,
    "handout": HANDOUT,
    "player": PLAYER,
    "table": TABLE,
    "program": PROGRAM,
}


def subject_for(suffix: str, view: str | None) -> tuple[ExportKind, str]:
    """What a file with this ending holds: that view, or with none its first."""
    kinds = {key: kind for kind in KINDS.values() if suffix in kind.suffixes for key in kind.subjects}
    if not kinds:
        suffixes = dict.fromkeys(each for kind in KINDS.values() for each in kind.suffixes)
        raise ValueError(_("End the file's name in {suffixes}.", suffixes=", ".join(suffixes)))
    key = next(iter(kinds)) if view is None else view
    if key not in kinds:
        message = _("A {suffix} file has no view “{view}”. Choose from: {views}.")
        raise ValueError(message.format(suffix=suffix, view=view, views=", ".join(kinds)))
    return kinds[key], key


def view_on(document: Document, names: Sequence[str | int]) -> View:
    """The plane of the features with these names, or with these positions from 0."""
    dataset = document.dataset
    features = [
        resolve(name if isinstance(name, str) else str(name + 1), dataset.features, "axes") for name in names
    ]
    if len(set(features)) != len(features) or len(features) > (1 if dataset.is_regression else 2):
        raise ValueError(_("The axes are one feature, or for classes two different ones."))
    return View.fitting(document, Axes(*features))


def parse_size(text: str) -> Size:
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if not (found and all(LEAST_SIDE <= int(side) <= MOST_SIDE for side in found.groups())):
        message = _("Give the size in pixels, such as 1600x1000, with each side from {least} to {most}.")
        raise ValueError(message.format(least=LEAST_SIDE, most=MOST_SIDE))
    return Size(*map(int, found.groups()))


def usual_last_round(kind: ExportKind, key: str, scene: Scene) -> int:
    """Where an export that spans rounds ends, unless told."""
    if kind is HANDOUT:
        return min(len(scene.run.rounds), USUAL_ROUNDS)
    return min(scene.last_round, USUAL_ROUNDS) if key == "phases" else scene.last_round


@dataclass(frozen=True)
class ExportRequest:
    kind: ExportKind
    key: str
    scene: Scene  # at the moment to show, or at the last round to include
    size: Size | None = None
    theme: Theme = LIGHT

    @property
    def title(self) -> str:
        algorithm = self.scene.run.algorithm
        if not algorithm.weighted:
            title = (
                _("{algorithm}: a worksheet")
                if self.key == "worksheet"
                else _("{algorithm}, worked step by step")
            )
            return title.format(algorithm=_(algorithm.title))
        return _("AdaBoost worksheet") if self.key == "worksheet" else _("AdaBoost, worked step by step")

    def at(self, cursor: Cursor) -> "ExportRequest":
        return replace(self, scene=drawings.at(self.scene, cursor))

    def shown(self, scale: float = 1.0) -> Scene:
        """The scene, without what follows the hand."""
        return replace(
            self.scene, theme=replace(self.theme, scale=scale), draft=None, alone=None, preview=False
        )

    def drawing(self) -> Drawing:
        compose, size = self.kind.subjects[self.key].compose, self.size or self.kind.size or PICTURE.size
        assert compose is not None and size is not None
        scene = self.shown(drawings.TYPE_SCALE)
        if self.key == "scores":
            scene = replace(scene, view=scene.view._replace(scores=True))
        # Two canvases need room for two captions; a small matrix would leave the page half empty.
        room = 2.0 if scene.pinned and compose is drawings.canvas else 1.0
        if self.key == "confusion" and len(scene.dataset.classes) <= 4:
            room = 0.4
        return Drawing(compose, scene, size, room * drawings.AREA)

    def table(self) -> tuple[list[Column], int]:
        """The columns, and how many rows."""
        scene = self.scene
        if self.key == "points":
            return point_table(scene.frame), len(scene.dataset)
        return round_columns(scene.run, scene.doubled_alpha), scene.frame.t

    def check(self, suffix: str) -> None:
        """Raises ValueError with the reason why this cannot be written."""
        scene = self.scene
        if suffix not in self.kind.suffixes:
            raise ValueError(_("End the file's name in {suffixes}.", suffixes=", ".join(self.kind.suffixes)))
        if not len(scene.dataset):
            raise ValueError(_("There are no points to export. Place some, or choose a data set."))
        if self.kind.subjects[self.key].spans_rounds and not scene.cursor.t:
            raise ValueError(_("There are no rounds to export. This needs at least one."))
        if self.kind is PROGRAM:
            require_exportable(scene.run, scene.frame.t)
        if self.kind is HANDOUT and scene.frame.t > MOST_ROUNDS:
            raise ValueError(_("A handout works through at most {most} rounds.", most=MOST_ROUNDS))
        sides = 2 if scene.pinned else 1
        copies = {"canvas": sides, "scores": sides, "sheet": min(scene.cursor.t, drawings.MOST_TILES)}
        if suffix in (".svg", ".pdf") and len(scene.dataset) * copies.get(self.key, 0) > MOST_VECTOR_MARKERS:
            message = _("A vector picture holds at most {most:,} markers. Export this one as PNG.")
            raise ValueError(message.format(most=MOST_VECTOR_MARKERS))

    def endangered(self, path: Path, source: Path | None) -> list[Path]:
        """The files that `steps` would replace and that need the user's word. Ask this first.

        Raises ValueError where it may not write at all. `source` is the file the data came from.
        """
        self.check(path.suffix.lower())
        paths = handouts.handout_files(path) if self.kind is HANDOUT else [path]
        require_replaceable(paths, source)
        if self.kind is TABLE:
            return paths if would_lose_data(path, *self.table()) else []
        return foreign_among(paths)

    def steps(self, path: Path) -> Steps:
        """Raises ValueError with a message for the user."""
        suffix = path.suffix.lower()
        self.check(suffix)
        try:
            yield 0.0
            if self.kind is PICTURE:
                with replacing(path) as temporary:
                    temporary.write_bytes(devices.ENCODERS[suffix](self.drawing()))
                    yield 1.0  # a last chance to cancel
            elif self.kind is ANIMATION:
                yield from animation_steps(path, self.drawing(), self.key == "phases")
            elif self.kind is HANDOUT:
                sheets = [(self.title, self.scene)]
                yield from handouts.handout_steps(path, sheets, self.key == "worksheet", self.scene.frame.t)
            elif self.kind is TABLE:
                yield from write_csv(path, *self.table())
            else:
                text = yield from self._text()
                with replacing(path) as temporary:
                    temporary.write_bytes(sealed(text, suffix))
        except OSError as error:
            raise ValueError(
                _("Could not write {path}: {cause}.", path=path, cause=error.strerror)
            ) from error

    def _text(self) -> Generator[float, None, str]:
        if self.kind is PROGRAM:
            return program_source(self.scene.run, self.scene.frame.t)
        player = yield from player_steps(self.shown())
        return player_page(player, self.title, self.theme.window)
