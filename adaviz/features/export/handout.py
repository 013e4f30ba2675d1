"""A worked solution or a blank worksheet, as an export. `features.homework` makes the pages."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from PySide6.QtGui import QImage

from adaviz.core.progress import Progress
from adaviz.core.run import Run
from adaviz.drawing.devices import Size
from adaviz.drawing.display import Display
from adaviz.features.export.export import Export, ExportView, Format
from adaviz.features.homework import handouts
from adaviz.features.homework.content import MOST_ROUNDS, USUAL_ROUNDS
from adaviz.language import N_, _


@dataclass(frozen=True)
class HandoutView(ExportView):
    options: tuple[str, ...] = ("round", "axes")
    spans_rounds: bool = True
    usual_rounds: int | None = USUAL_ROUNDS
    blank: bool = False


class HandoutExport(Export):
    title = N_("Handout")
    formats: ClassVar = {
        ".html": Format("HTML", N_("One page that needs no other file. The preview is page 1 of the PDF.")),
        ".tex": Format(
            "LaTeX", N_("Its pictures are saved beside it in one file. The preview is page 1 of the PDF.")
        ),
        ".pdf": Format("PDF", N_("Pages ready to print. The preview is the first.")),
    }
    views: ClassVar[dict[str, HandoutView]] = {
        "solution": HandoutView(N_("Worked solution")),
        "worksheet": HandoutView(N_("Blank worksheet"), blank=True),
    }

    @classmethod
    def last_round(cls, display: Display) -> int:
        return min(len(display.run.rounds), MOST_ROUNDS)

    def files(self, path: Path) -> list[Path]:
        return handouts.handout_files(path)

    def check_contents(self, suffix: str) -> None:
        super().check_contents(suffix)
        if self.display.frame.t > MOST_ROUNDS:
            raise ValueError(_("A handout works through at most {most} rounds.", most=MOST_ROUNDS))

    def preview(self, room: Size) -> QImage:
        display, blank = self.display, self.views[self.key].blank
        title = page_title(display.run, blank)
        return handouts.first_page(title, display, blank=blank, last=display.frame.t, room=room)

    def write_files(self, path: Path, progress: Progress) -> None:
        display, blank = self.display, self.views[self.key].blank
        sheets = [(page_title(display.run, blank), display)]
        handouts.write_handout(path, sheets, blank, display.frame.t, progress)


def page_title(run: Run, blank: bool) -> str:
    """Of a worksheet if `blank`, and otherwise of a worked solution or a player."""
    algorithm = run.algorithm
    if algorithm.weighted and blank:
        return _("AdaBoost worksheet")
    if algorithm.weighted:
        return _("AdaBoost, worked step by step")
    if blank:
        return _("{algorithm}: a worksheet", algorithm=_(algorithm.title))
    return _("{algorithm}, worked step by step", algorithm=_(algorithm.title))
