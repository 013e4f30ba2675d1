"""What every kind of export has in common. The window, the command and the library all make an `Export`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, NamedTuple, Self

from PySide6.QtGui import QImage

from adaviz.core.document import Document
from adaviz.core.effects import is_sum
from adaviz.core.frame import Cursor
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.core.project import Scene
from adaviz.core.run import Run
from adaviz.core.view import Axes, View, ViewKind
from adaviz.drawing.devices import Size
from adaviz.drawing.display import Display
from adaviz.drawing.fonts import font_advice
from adaviz.drawing.theme import AUTOMATIC, Theme
from adaviz.features.charts.evaluation import kept_question
from adaviz.features.export.overwriting import datasets_in_use, endangered
from adaviz.features.figures import drawings
from adaviz.features.figures.options import USUAL, FigureOptions
from adaviz.files.authorship import sealed
from adaviz.files.disk import explaining_write_errors, replacing
from adaviz.files.tables.options import resolve
from adaviz.language import _
from adaviz.workspace.editing import why_no_effects

LEAST_SIDE, MOST_SIDE = 200, 8_000
_PREPARING = 0.8  # of the progress, where there is any cross-validating to do
PREVIEW_CHARACTERS = 20_000  # a preview of text ends with the row or function that passes this


class Format(NamedTuple):
    name: str
    hint: str  # what the dialog says of it


@dataclass(frozen=True)
class ExportView:
    """One of the things that a kind can show: a choice of `--view`, and of Show in the dialog."""

    title: str
    # What the user can set, of: round, phase, axes, point, vary, folds, repeats, and the fields of FigureOptions.
    options: tuple[str, ...] = ()
    spans_rounds: bool = False  # it goes up to a round, where the others show one moment
    usual_rounds: int | None = None  # the most that it spans unless told
    needs_point: bool = False  # it has nothing to show until one point is selected
    is_chart: bool = False  # the dialog starts on the chart that is open in the window
    is_plane: bool = False  # asked for by name, it shows the plane even where all features are the default
    kind: ViewKind | None = None  # what it puts on the canvas; None for whichever view is on show

    @property
    def first_round(self) -> int:
        """The earliest that it can show, or end at."""
        return 1 if self.spans_rounds else 0

    @property
    def evaluates(self) -> bool:
        return "vary" in self.options

    def applies(self, run: Run) -> bool:
        """Whether the dialog offers it."""
        return self.kind != "effects" or is_sum(run.document)

    def shown(self, display: Display) -> Display:
        """With its own kind of picture on the canvas."""
        if self.kind is None:
            return display
        return replace(display, view=display.view.showing(self.kind))

    def uses_folds(self, display: Display) -> bool:
        """Whether it shows anything that cross-validation finds."""
        return display.shows_effects


@dataclass(frozen=True)
class Export(ABC):
    """A subclass is a kind of export. An instance is one export of that kind, ready to preview or write."""

    title: ClassVar[str]
    formats: ClassVar[Mapping[str, Format]]  # by suffix; the first is the default
    views: ClassVar[Mapping[str, ExportView]]  # by key; the first is the default
    default_size: ClassVar[Size | None] = None  # None where the user cannot choose a size
    themed: ClassVar[bool] = False
    can_be_copied: ClassVar[bool] = False  # to the clipboard
    shows_scenes: ClassVar[bool] = False  # those of a lecture, in place of the run on show

    key: str  # of the view
    display: Display  # at the moment to show, or at the last round to include
    size: Size | None = None
    theme: Theme = AUTOMATIC
    options: FigureOptions = USUAL
    scenes: tuple[Scene, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "display", self.view.shown(self.display))

    @abstractmethod
    def preview(self, room: Size) -> QImage | str:
        """A picture that fits in `room`, or the start of the file's text."""

    @abstractmethod
    def write_files(self, path: Path, progress: Progress) -> None:
        """The kind's own part of `write`. If `progress` raises, every file must stay as it was."""

    @classmethod
    def applicable_options(cls, key: str, suffix: str) -> set[str]:
        """The view's options, with size and theme. The dialog hides all others, and the command refuses them."""
        options = set(cls.views[key].options)
        if cls.default_size:
            options.add("size")
        if cls.themed:
            options.add("theme")
        return options

    @classmethod
    def has_choice_of_view(cls, suffix: str) -> bool:
        return len(cls.views) > 1

    @classmethod
    def usual_size(cls, key: str, display: Display) -> Size | None:
        return cls.default_size

    @classmethod
    def last_round(cls, display: Display) -> int:
        """The latest round that the dialog offers."""
        return display.last_round

    @classmethod
    def usual_last_round(cls, key: str, display: Display) -> int:
        """Where an export that spans rounds ends, unless told."""
        last = cls.last_round(display)
        return min(last, cls.views[key].usual_rounds or last)

    @property
    def view(self) -> ExportView:
        return self.views[self.key]

    @property
    def page_size(self) -> Size:
        """Only for a kind that has a size."""
        size = self.size or self.usual_size(self.key, self.display)
        assert size is not None
        return size

    def at(self, cursor: Cursor) -> Self:
        """At another moment. Chosen rounds set the moment themselves, and a span ends on a whole round."""
        if self.options.at:
            cursor = Cursor(self.options.at[-1])
        elif self.view.spans_rounds:
            cursor = Cursor(cursor.t)
        return replace(self, display=drawings.at(self.display, cursor))

    def prepared(self, progress: Progress = ignore_progress) -> Self:
        """With the cross-validation that its preview needs. That is remembered, and may run on another thread."""
        if self.shows_scenes:
            if self.scenes and (question := kept_question(self.scenes[0].project)):
                question.answered(self.scenes[0].project.document, progress)
        elif self.view.evaluates:
            return replace(self, display=drawings.with_answer(self.display, progress))
        elif self.view.uses_folds(self.display):
            return replace(self, display=drawings.with_folds(self.display, progress))
        return self

    def themed_display(self, scale: float = 1.0) -> Display:
        """In the export's colours, without what is only there while the user drags or hovers."""
        display = self.prepared().display
        theme = replace(self.theme, scale=scale, projected=self.shows_scenes)
        return replace(display, theme=theme, draft=None, alone=None, preview=False, tries_alpha=False)

    def image(self) -> QImage:
        """The picture at its full size. Only for a kind that can be copied."""
        picture = self.preview(self.page_size)
        assert isinstance(picture, QImage)
        return picture

    def file_stem(self, data_name: str) -> str:
        """The name to propose for the file."""
        if self.view.spans_rounds or self.view.evaluates or self.shows_scenes:
            return f"{data_name}-{self.key}"
        return f"{data_name}-{self.key}-{self.display.cursor.t}"

    def files(self, path: Path) -> list[Path]:
        """All that is written: `path`, then any file of pictures that goes beside it."""
        return [path]

    def table_rows(self) -> Iterable[list[str]]:
        """What a CSV file will hold, to compare with the one that it would replace."""
        return ()

    def notes(self, suffix: str) -> list[str]:
        """Which font to install, for a format that does not leave its text to the reader's fonts."""
        scenes = self.scenes if self.shows_scenes else ()
        words = [scene.title + scene.caption + scene.answer + scene.notes for scene in scenes]
        advice = font_advice(self.display.dataset, *words)
        if advice and suffix in (".png", ".gif", ".pdf"):
            return [advice]
        return []

    def check(self, suffix: str) -> None:
        """Raises ValueError with the reason why this cannot be written."""
        if suffix not in self.formats:
            raise ValueError(_("End the file's name in {suffixes}.", suffixes=", ".join(self.formats)))
        self.check_contents(suffix)

    def check_contents(self, suffix: str) -> None:
        """The part of `check` that a kind adds to."""
        if not len(self.display.dataset):
            raise ValueError(_("There are no points to export. Place some, or choose a data set."))
        if self.view.kind == "effects" and not self.display.has_effects:
            raise ValueError(why_no_effects(self.display))
        if self.display.cursor.t < self.view.first_round and not self.options.at:
            raise ValueError(_("There are no rounds to export. This needs at least one."))

    def endangered(self, path: Path, source: Path | None) -> list[Path]:
        """The files that `write` would replace, and that the user must agree to lose. Ask this first.

        Raises ValueError where it may not write at all. `source` is the file the data came from.
        """
        self.check(path.suffix.lower())
        datasets = datasets_in_use(self.display.dataset, self.scenes)
        sources = [source] if source else []
        return endangered(self.files(path), sources, datasets, self.table_rows())

    def write(self, path: Path, progress: Progress = ignore_progress) -> None:
        """In the format that the suffix names. Raises ValueError with a message for the user."""
        self.check(path.suffix.lower())
        reached = 0.0

        def report(fraction: float) -> None:
            nonlocal reached
            reached = _PREPARING * fraction
            progress(reached)

        report(0.0)
        prepared = self.prepared(report)
        with explaining_write_errors(path):
            prepared.write_files(path, part_of(progress, reached, 1))


def write_sealed(path: Path, contents: bytes) -> None:
    """With the checksum by which a later export knows that nobody has edited the file."""
    with replacing(path) as temporary:
        temporary.write_bytes(sealed(contents, path.suffix.lower()))


def start_of(pieces: Iterable[str]) -> str:
    """As much of a text as a preview needs, without making the rest."""
    text = ""
    for piece in pieces:
        if len(text) > PREVIEW_CHARACTERS:
            return text + "…"
        text += piece
    return text


def view_on(document: Document, names: Sequence[str | int]) -> View:
    """The plane of the features with these names, or with these positions from 0."""
    dataset = document.dataset
    words = [name if isinstance(name, str) else str(name + 1) for name in names]
    features = [resolve(word, dataset.features, "axes") for word in words]
    most = 1 if dataset.is_regression else 2
    if len(set(features)) != len(features) or len(features) > most:
        raise ValueError(_("The axes are one feature, or for classes two different ones."))
    return View.fitting(document, Axes(*features))


def parse_size(text: str) -> Size:
    """Reads a size such as 1600x1000."""
    found = re.fullmatch(r"\s*(\d{1,9})\s*[xX×*]\s*(\d{1,9})\s*", text)
    if not (found and all(LEAST_SIDE <= int(side) <= MOST_SIDE for side in found.groups())):
        message = _("Give the size in pixels, such as 1600x1000, with each side from {least} to {most}.")
        raise ValueError(message.format(least=LEAST_SIDE, most=MOST_SIDE))
    return Size(*map(int, found.groups()))
