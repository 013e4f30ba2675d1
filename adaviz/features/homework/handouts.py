"""Worked solutions and blank worksheets: draws their pictures and writes their files."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from adaviz.core.frame import Frame
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.core.view import Layers, View
from adaviz.drawing import devices
from adaviz.drawing.devices import Drawing, Size
from adaviz.drawing.display import Display
from adaviz.drawing.theme import LIGHT
from adaviz.explain.stopping import why_stopped
from adaviz.features.canvas.painting import paint_canvas
from adaviz.features.figures.drawings import above_joint_legend
from adaviz.features.homework import content
from adaviz.features.homework.html import html_page
from adaviz.features.homework.latex import latex_source, pictures_path
from adaviz.features.homework.parts import Section, Sheet
from adaviz.features.homework.pdf import first_page_image, pdf_bytes
from adaviz.files.authorship import sealed
from adaviz.files.disk import replacing
from adaviz.language import _

Place = Callable[[Drawing], str]  # keeps a picture, and returns what its format calls it
MakeSheets = Callable[[Place, Progress], list[Sheet]]

SUFFIXES = (".html", ".tex", ".pdf")
_SIZE, _WITH_LEGEND = Size(1080, 800), Size(1080, 1080)
# A picture is laid out 440 pixels wide. At these scales its smallest type has 11 px on a phone of 360.
_AREA, _TYPE_SCALE, _LEGEND_SCALE = 440 * 300, 1.33, 1.4
_MOST_VECTOR_POINTS = 1_000  # beyond them, a page's pictures are smaller and quicker as PNG
_POINTS_ONLY = Layers(
    regions="off", boundary=False, learner=False, mistakes=False, earlier=False, weights=False, strips="off"
)


def handout_files(path: Path) -> list[Path]:
    """All that a handout of this name is written to."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(
            _("A handout's name must end in .pdf, .html or .tex, unlike {name}.", name=path.name)
        )
    if suffix == ".tex":
        return [path, pictures_path(path)]
    return [path]


def write_handout(
    path: Path,
    sheets: Sequence[tuple[str, Display]],
    blank: bool,
    last: int,
    progress: Progress = ignore_progress,
) -> None:
    """A worksheet or a worked solution, up to round `last`, for each title and display in `sheets`."""

    def make_sheets(place: Place, progress: Progress) -> list[Sheet]:
        made = []
        for index, (title, display) in enumerate(sheets):
            part = part_of(progress, index / len(sheets), (index + 1) / len(sheets))
            made.append(make_sheet(title, display, place, blank=blank, last=last, progress=part))
        return made

    write_together(handout_files(path), [(path, make_sheets, progress)])


def write_together(
    files: Sequence[Path], handouts: Sequence[tuple[Path, MakeSheets, Progress]], seal: bool = True
) -> None:
    """None of the files is replaced until all are ready. Without a seal, no command replaces one unasked."""
    with ExitStack() as stack:
        temporaries = {each: stack.enter_context(replacing(each)) for each in files}
        for handout in handouts:
            for each, data in _contents(*handout).items():
                temporaries[each].write_bytes(sealed(data, each.suffix.lower()) if seal else data)


def _contents(path: Path, make_sheets: MakeSheets, progress: Progress) -> dict[Path, bytes]:
    """What goes in each file, in the format that the suffix names."""
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        drawings: list[Drawing] = []
        sheets = make_sheets(partial(_keep, drawings), part_of(progress, 0, 0.2))
        return {path: pdf_bytes(sheets, drawings, part_of(progress, 0.2, 1))}
    if suffix == ".html":
        return {path: html_page(make_sheets(_data_url, progress)).encode()}
    with devices.pdf_pages(_WITH_LEGEND) as (buffer, add_page):

        def place(drawing: Drawing) -> str:
            unused = (_WITH_LEGEND.height - drawing.size.height) * 72 // 96  # points, at the foot of its page
            return f"page={add_page(_flattened(drawing))},trim=0 {unused} 0 0"

        sheets = make_sheets(place, progress)
    if not any(sheet.sections for sheet in sheets):  # an answer key has no pictures
        return {path: latex_source(sheets, "nothing").encode()}
    beside = pictures_path(path)
    return {path: latex_source(sheets, beside.name).encode(), beside: devices.contents(buffer)}


def _keep(drawings: list[Drawing], drawing: Drawing) -> str:
    """A PDF's pictures are painted once the pages are laid out."""
    drawings.append(_flattened(drawing))
    return str(len(drawings) - 1)


def make_sheet(
    title: str, display: Display, place: Place, *, blank: bool, last: int, progress: Progress
) -> Sheet:
    """One sheet, up to round `last`."""
    count, sections = _rounds_worked(display, last), []
    for section in _sections(display, blank, count, place):
        sections.append(section)
        progress(len(sections) / count)
    return content.sheet(title, display.run, count, blank, display.doubled_alpha)._replace(sections=sections)


def first_page(title: str, display: Display, *, blank: bool, last: int, room: Size) -> QImage:
    """The first page of the PDF, as large as fits in `room`. Rounds on later pages are not worked out."""
    drawings, count = list[Drawing](), _rounds_worked(display, last)
    sheet = content.sheet(title, display.run, count, blank, display.doubled_alpha)
    return first_page_image(sheet, _sections(display, blank, count, partial(_keep, drawings)), drawings, room)


def _round_drawing(display: Display, t: int, blank: bool, count: int) -> Drawing:
    """A worksheet's picture has only the points, all of one size. Round 1 has the legend for all `count` rounds."""
    view, layers, rounds = display.view, replace(display.layers, strips="off"), range(1, count + 1)
    if blank:
        t, layers, rounds = 0, _POINTS_ONLY, range(1)
        if view.scores:  # there are none before training
            view = View.fitting(display.document)

    def shown(t: int, scale: float) -> Display:
        frame, theme = Frame(display.run, t), replace(LIGHT, scale=scale)
        whole = Display(frame, view, layers=layers, theme=theme, doubled_alpha=display.doubled_alpha)
        return whole.without_effects()

    def compose(painter: QPainter, rect: QRectF, picture: Display) -> None:
        if t <= 1:
            rect = above_joint_legend(painter, rect, [shown(each, _LEGEND_SCALE) for each in rounds])
        paint_canvas(painter, rect, picture, tagged=False, numbered=content.followed_rows(display.run))

    return Drawing(compose, shown(t, _TYPE_SCALE), _WITH_LEGEND if t == 1 else _SIZE, _AREA)


def _rounds_worked(display: Display, last: int) -> int:
    run = display.run
    if not run.rounds:
        raise ValueError(_("There are no rounds to work through. {reason}", reason=why_stopped(run)))
    return min(last, len(run.rounds))


def _sections(display: Display, blank: bool, count: int, place: Place) -> Iterator[Section]:
    """One for each round. A worksheet's all have the same picture."""
    for t in range(1, count + 1):
        if t == 1 or not blank:
            picture = place(_round_drawing(display, t, blank, count))
        yield content.section(Frame(display.run, t), picture, blank, display.doubled_alpha)


def _is_crowded(drawing: Drawing) -> bool:
    return len(drawing.display.dataset) > _MOST_VECTOR_POINTS


def _data_url(drawing: Drawing) -> str:
    if _is_crowded(drawing):
        return "data:image/png;base64," + b64encode(devices.png(drawing)).decode()
    return "data:image/svg+xml;base64," + b64encode(devices.svg(drawing)).decode()


def _flattened(drawing: Drawing) -> Drawing:
    """The same picture, as pixels if it is crowded."""
    if not _is_crowded(drawing):
        return drawing
    pixels = devices.image(drawing)
    return drawing._replace(compose=lambda painter, rect, _display: painter.drawImage(rect, pixels))
