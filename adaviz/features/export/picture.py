"""A still picture as PNG, SVG or PDF: the canvas, a contact sheet, a strip of phases, or a chart."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from adaviz.core.progress import Progress
from adaviz.core.run import Run
from adaviz.drawing import devices
from adaviz.drawing.devices import AREA, TYPE_SCALE, Drawing, Size
from adaviz.drawing.display import Display
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.charts.evaluation import EVALUATE
from adaviz.features.charts.kind import ChartKind
from adaviz.features.export.export import Export, ExportView, Format
from adaviz.features.figures import drawings, sheets
from adaviz.features.figures.options import FigureOptions
from adaviz.files.disk import replacing
from adaviz.language import N_, _

MOST_VECTOR_MARKERS = 25_000
MOST_CHOSEN_TILES = 36
_SIZE, _SQUARE = Size(1600, 1000), Size(1200, 1200)
_LEAST_ZOOM = 0.75  # at 96 pixels to the inch, an axis's numbers are then 7 points high
_LEAST_TILED_ZOOM = 0.8 * _LEAST_ZOOM  # several canvases need the room
_EFFECTS_AREA = 1200 * 750
# The options of a view with no axes to choose.
_OF_ALL_FEATURES = ("round", "phase", "point", "title", "legend")


class CanvasView(ExportView):
    """One moment of the canvas. The other views of a picture say how they differ from it."""

    shows_draft = True  # the stump that a student has given in practice

    def paint(self, painter: QPainter, rect: QRectF, display: Display, options: FigureOptions) -> None:
        drawings.canvas(painter, rect, display, options)

    def usual_size(self, display: Display) -> Size:
        if self.is_plane and drawings.suits_square(display):
            return _SQUARE
        return _SIZE

    def layout_area(self, display: Display, size: Size) -> float:
        """In the painters' pixels. The larger it is, the smaller the type in a picture of this size."""
        if display.shows_effects:  # many plots
            return _legible_area(size, _LEAST_ZOOM, _EFFECTS_AREA)
        return _legible_area(size, _LEAST_ZOOM) * _side_count(display)  # two sides have two captions

    def canvas_count(self, display: Display, options: FigureOptions) -> int:
        """How many times the points of one side are drawn. The Effects view draws only a sample of many."""
        return 0 if display.shows_effects else 1

    def check(self, display: Display, options: FigureOptions) -> None:
        """Raises ValueError if it cannot show the rounds that are asked for."""

    def drawing(self, display: Display, size: Size, options: FigureOptions) -> Drawing:
        return Drawing(partial(self.paint, options=options), display, size, self.layout_area(display, size))


class SmallCanvasesView(CanvasView):
    """Several moments. Each is too small for a plot a column, so the Scores view stands in for Effects."""

    shows_draft = False

    def uses_folds(self, display: Display) -> bool:
        return False


class SheetView(SmallCanvasesView):
    def paint(self, painter: QPainter, rect: QRectF, display: Display, options: FigureOptions) -> None:
        sheets.contact_sheet(painter, rect, display, options)

    def layout_area(self, display: Display, size: Size) -> float:
        return _legible_area(size, _LEAST_TILED_ZOOM)

    def canvas_count(self, display: Display, options: FigureOptions) -> int:
        return len(sheets.tiled_rounds(display, options))

    def check(self, display: Display, options: FigureOptions) -> None:
        _check_chosen_rounds(options.at, first=0, last=display.last_round, most=MOST_CHOSEN_TILES)


class StripView(SmallCanvasesView):
    @property
    def first_round(self) -> int:
        return 1

    def paint(self, painter: QPainter, rect: QRectF, display: Display, options: FigureOptions) -> None:
        sheets.strip(painter, rect, display, options)

    def usual_size(self, display: Display) -> Size:
        width = 1920 if len(display.phases) > 3 else 1440
        height = 1080 if display.pinned else 640
        return Size(width, height)

    def layout_area(self, display: Display, size: Size) -> float:
        return _legible_area(size, _LEAST_TILED_ZOOM) * _side_count(display)

    def canvas_count(self, display: Display, options: FigureOptions) -> int:
        return len(display.phases)

    def check(self, display: Display, options: FigureOptions) -> None:
        if display.last_round and not display.cursor.t:
            raise ValueError(_("Round 0 has no phases. Choose a later one."))


@dataclass(frozen=True)
class ExportedChart(CanvasView):
    """All that sets one chart apart from another comes from the chart's own entry."""

    shows_draft = False

    is_chart: bool = True
    chart: ChartKind = field(kw_only=True)

    @classmethod
    def of(cls, chart: ChartKind) -> "ExportedChart":
        if chart.evaluates:
            return cls(chart.title, ("vary", "folds", "repeats", *chart.export_options), chart=chart)
        options = ("round", "phase", *chart.export_options)
        if chart.follows_point:
            options += ("point",)
        by_round = "log_rounds" in options
        return cls(chart.title, options, spans_rounds=by_round, needs_point=chart.follows_point, chart=chart)

    def applies(self, run: Run) -> bool:
        return self.chart.applies(run)

    def uses_folds(self, display: Display) -> bool:
        return self.chart.uses_folds

    def paint(self, painter: QPainter, rect: QRectF, display: Display, options: FigureOptions) -> None:
        drawings.chart(self.chart, painter, rect, display, options)

    def layout_area(self, display: Display, size: Size) -> float:
        return min(_legible_area(size, _LEAST_ZOOM), self.chart.page_share(display) * AREA)

    def canvas_count(self, display: Display, options: FigureOptions) -> int:
        return 0

    def check(self, display: Display, options: FigureOptions) -> None:
        if chosen := self.chart.chosen_rounds:
            _check_chosen_rounds(options.at, first=1, last=len(display.run.rounds), most=chosen.most)


class PictureExport(Export):
    title = N_("Picture")
    formats: ClassVar = {
        ".png": Format("PNG", N_("Pixels, for slides and the web.")),
        ".svg": Format("SVG", N_("Vector: sharp at any size, and editable.")),
        ".pdf": Format("PDF", N_("Vector: sharp at any size, for LaTeX and print.")),
    }
    views: ClassVar[dict[str, CanvasView]] = {
        "canvas": CanvasView(
            N_("Canvas"), ("round", "phase", "axes", "point", "title", "legend"), is_plane=True
        ),
        "effects": CanvasView(N_("Effects view"), _OF_ALL_FEATURES, kind="effects"),
        "scores": CanvasView(N_("Scores view"), _OF_ALL_FEATURES, kind="scores"),
        "sheet": SheetView(
            N_("Contact sheet of rounds"), ("round", "axes", "title", "legend", "at"), spans_rounds=True
        ),
        "strip": StripView(N_("Phases of one round"), ("round", "axes", "title", "legend")),
        **{key: ExportedChart.of(chart) for key, chart in CHARTS.items()},
        EVALUATE.name: ExportedChart.of(EVALUATE),
    }
    default_size = _SIZE
    themed = True
    can_be_copied = True

    @classmethod
    def usual_size(cls, key: str, display: Display) -> Size:
        return cls.views[key].usual_size(display)

    @property
    def view(self) -> CanvasView:
        return self.views[self.key]

    def check_contents(self, suffix: str) -> None:
        display = self.display
        if len(display.dataset):  # otherwise the lack of points is the thing to say
            self.view.check(display, self.options)
        super().check_contents(suffix)
        markers = len(display.dataset) * self.view.canvas_count(display, self.options) * _side_count(display)
        if suffix != ".png" and markers > MOST_VECTOR_MARKERS:
            message = _("A vector picture holds at most {most:,} markers. Export this one as PNG.")
            raise ValueError(message.format(most=MOST_VECTOR_MARKERS))

    def drawing(self) -> Drawing:
        themed = self.themed_display(TYPE_SCALE)
        if self.display.answering and self.view.shows_draft:
            themed = replace(themed, draft=self.display.draft)  # or it would show the right answer instead
        return self.view.drawing(themed, self.page_size, self.options)

    def preview(self, room: Size) -> QImage:
        return devices.fitted_image(self.drawing(), room)

    def write_files(self, path: Path, progress: Progress) -> None:
        with replacing(path) as temporary:
            temporary.write_bytes(devices.ENCODERS[path.suffix.lower()](self.drawing()))
            progress(1.0)  # a picture is drawn in one piece, so this is the only chance to cancel


def _legible_area(size: Size, least_zoom: float, most: float = AREA) -> float:
    return min(most, size.width * size.height / least_zoom**2)


def _side_count(display: Display) -> int:
    return 2 if display.pinned else 1


def _check_chosen_rounds(rounds: tuple[int, ...], first: int, last: int, most: int) -> None:
    if not all(first <= t <= last for t in rounds):
        raise ValueError(
            _("Choose rounds from {first} to {last}, where this run ends.", first=first, last=last)
        )
    if len(rounds) > most:
        raise ValueError(_("This picture has room for at most {most} rounds.", most=most))
