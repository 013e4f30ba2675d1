"""A lecture's scenes, as PDF slides or as a player."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from PySide6.QtGui import QImage

from adaviz.core.progress import Progress, ignore_progress
from adaviz.drawing import devices
from adaviz.drawing.devices import TYPE_SCALE, Drawing, Size
from adaviz.features.export.export import Export, ExportView, Format, write_sealed
from adaviz.features.export.player import PlayerExport, lecture_player
from adaviz.features.export.player_html import whole_page
from adaviz.features.figures import drawings
from adaviz.features.lectures import slides
from adaviz.features.lectures.notes import notes_drawing
from adaviz.language import N_, _
from adaviz.workspace.playback import clicks_of


@dataclass(frozen=True)
class LectureView(ExportView):
    every_click: bool = False
    with_notes: bool = False


class LectureExport(Export):
    title = N_("Lecture")
    formats: ClassVar = {
        ".pdf": Format("PDF", N_("Slides, as Present shows them. The preview is the first.")),
        ".html": Format(
            "HTML", N_("One page that steps through the scenes as the clicker does, offline and on a phone.")
        ),
    }
    views: ClassVar[dict[str, LectureView]] = {
        "scenes": LectureView(N_("A page for each scene")),
        "clicks": LectureView(N_("A page for each click"), every_click=True),
        "notes": LectureView(N_("My notes beside each scene, not for the class"), with_notes=True),
    }
    default_size = Size(1280, 720)
    themed = True
    shows_scenes = True

    @classmethod
    def is_default_for(cls, suffix: str, view: str | None) -> bool:
        """Whether a project that has scenes is exported as a lecture, though no view of one is named."""
        stands_in_for = (None, *PlayerExport.views)
        return suffix in cls.formats and view in stands_in_for

    @classmethod
    def applicable_options(cls, key: str, suffix: str) -> set[str]:
        options = super().applicable_options(key, suffix)
        if suffix == ".html":  # the player fits any screen
            options.remove("size")
        return options

    @classmethod
    def has_choice_of_view(cls, suffix: str) -> bool:
        return suffix == ".pdf"  # the player has every click

    def check_contents(self, suffix: str) -> None:
        if not self.scenes:
            raise ValueError(
                _("There are no scenes to export. Add some in the window, under View › Lecture.")
            )

    def preview(self, room: Size) -> QImage:
        return devices.fitted_image(next(self._pages(ignore_progress)), room)

    def _pages(self, progress: Progress) -> Iterator[Drawing]:
        """One for each click, or for each scene where its walk ends. A question has a page before its answer."""
        scenes, view = self.scenes, self.views[self.key]
        theme = self.themed_display(TYPE_SCALE).theme
        page_of = notes_drawing if view.with_notes else slides.slide_drawing
        for index, (scene, display, stops) in enumerate(slides.trained(scenes, theme, progress)):
            if view.every_click:
                slides.require_few_stops(scene, stops)
            clicks = clicks_of(scene, stops)
            if view.with_notes or (clicks[0].revealed and not view.every_click):
                clicks = clicks[-1:]
            elif not view.every_click:
                clicks = [clicks[0], clicks[-1]]
            for count, (cursor, revealed) in enumerate(clicks, start=1):
                yield page_of(scenes, index, drawings.at(display, cursor), self.page_size, revealed)
                progress((index + count / len(clicks)) / len(scenes))

    def write_files(self, path: Path, progress: Progress) -> None:
        if path.suffix.lower() == ".pdf":
            with devices.pdf_pages(self.page_size) as (buffer, add):
                for page in self._pages(progress):
                    add(page)
            contents = devices.contents(buffer)
        else:
            player = lecture_player(self.scenes, self.themed_display().theme, progress)
            contents = whole_page(player, self.scenes[0].title).encode()
        write_sealed(path, contents)
