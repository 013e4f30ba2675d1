"""Several canvases in one picture: a contact sheet of rounds, and a strip of one round's phases."""

from dataclasses import replace
from math import ceil, sqrt

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter, QTransform

from adaviz.core.frame import Cursor, Frame, Phase, phases_of
from adaviz.core.interval import Interval
from adaviz.drawing.display import Display
from adaviz.drawing.plot import X_GUTTER, Y_GUTTER, Ticks, draw_border, draw_x_ticks, draw_y_ticks, ticks_for
from adaviz.drawing.primitives import CENTRE
from adaviz.drawing.text import Writer, text_width
from adaviz.drawing.theme import Theme
from adaviz.explain.names import axis_name
from adaviz.explain.phases import explain_phase, phase_name
from adaviz.explain.rules import error_name, error_text
from adaviz.explain.values import value_ticks
from adaviz.features.canvas.labels import corner_captions
from adaviz.features.canvas.painting import canvas_plot, paint_canvas, residual_plot
from adaviz.features.figures import drawings
from adaviz.features.figures.drawings import at, sheet_rounds, sides
from adaviz.features.figures.options import USUAL, FigureOptions
from adaviz.language import _

MOST_TILES = 12  # unless the user chooses the rounds
_TILE_AREA = 400 * 280
_CANVAS_AREA = 250 * 250  # of a phase; a smaller one is the same picture, reduced
_PHASE_WIDTH = 170  # the least in which a phase's result can be written


def tiled_rounds(display: Display, options: FigureOptions) -> list[int]:
    """The rounds that a contact sheet shows."""
    return list(options.at) or sheet_rounds(display.cursor.t, MOST_TILES // (2 if display.pinned else 1))


def contact_sheet(painter: QPainter, rect: QRectF, display: Display, options: FigureOptions = USUAL) -> None:
    """A small canvas for each of several rounds, in whichever grid gives the largest pictures."""
    display = display.without_effects()
    theme, em, across = display.theme, display.theme.em, 2 if display.pinned else 1
    if options.title:
        note = "" if display.pinned else drawings.model_name(display)
        rect = drawings.below_title(painter, rect, theme, _("The ensemble, round by round"), note, 0)
    if options.legend:
        rect = drawings.above_legend(painter, rect, display)
    rect = _above_axes(painter, rect, display, _("the feature that each round splits"))
    rounds = tiled_rounds(display, options)
    columns = _best_columns(rect, len(rounds), 1.2 * across)
    width, height = rect.width() / columns, rect.height() / ceil(len(rounds) / columns)
    zoom = min(sqrt(width * height / across / _TILE_AREA), 1.0)
    for index, t in enumerate(rounds):
        painter.save()
        painter.translate(rect.topLeft() + QPointF(index % columns * width, index // columns * height))
        painter.scale(zoom, zoom)
        tile = QRectF(0, 0, width / zoom - em / 2, height / zoom)
        for side, box in sides(at(_as_tile(display), Cursor(t)), tile):
            _paint_round(painter, box, side)
        painter.restore()


def _paint_round(painter: QPainter, rect: QRectF, display: Display) -> None:
    writer, em = Writer(painter, display.theme), display.theme.em
    if not display.pinned:  # a comparison's canvas has its own title
        line = QRectF(rect.left() + Y_GUTTER * em, 0, rect.width() - Y_GUTTER * em, 1.9 * em)
        title = _round_title(display.frame)
        writer.line(line, title, size=writer.fitting(title, line.width(), 1.15, True), bold=True)
        rect = rect.adjusted(0, line.height(), 0, 0)
    rect = rect.adjusted(0, 0, 0, -em / 3)
    if display.view.scores:  # there each round has its own axis
        foot = rect.adjusted(Y_GUTTER * em, rect.height() - 1.2 * em, 0, 0)
        writer.line(foot, axis_name(display.dataset, display.view.axes.across), display.theme.muted, CENTRE)
        rect.setBottom(foot.top())
    paint_canvas(painter, rect, display, tagged=False, captioned=False, numbered=())


def _round_title(frame: Frame) -> str:
    if frame.round is None:
        return _("Round {t}", t=0)
    error = error_text(frame.run, frame.round.train_error)
    return _("Round {t} · {measure} {error}", t=frame.t, measure=error_name(frame.run), error=error)


def strip(painter: QPainter, rect: QRectF, display: Display, options: FigureOptions = USUAL) -> None:
    """The phases of the display's round. A comparison has a row of them for each side."""
    display = at(_as_tile(display.without_effects()), Cursor(display.cursor.t))
    rows = [side for side, _box in sides(display, rect) if side.frame.t]
    if options.legend:
        rect = drawings.above_joint_legend(painter, rect, [each for side in rows for each in _phases(side)])
    rect = _above_axes(
        painter, rect, display, _("the feature that each side splits") if display.pinned else ""
    )
    height = rect.height() / len(rows)
    for index, side in enumerate(rows):
        row = QRectF(rect.left(), rect.top() + index * height, rect.width(), height)
        if options.title or display.pinned:  # nothing else tells two sides apart
            has_own_axis = side.pinned and side.view.scores
            feature = axis_name(side.dataset, side.view.axes.across) if has_own_axis else ""
            title = drawings.joined(_("Round {t}", t=side.frame.t), drawings.model_name(side))
            row = drawings.below_title(painter, row, display.theme, title, feature, Y_GUTTER)
        _paint_phases(painter, row, _phases(side), len(display.phases))


def _phases(display: Display) -> list[Display]:
    frames = (Frame(display.run, display.frame.t, phase) for phase in phases_of(display.run))
    return [replace(display, frame=frame, pinned=None) for frame in frames]


def _paint_phases(painter: QPainter, rect: QRectF, displays: list[Display], places: int) -> None:
    """In one row, unless the picture is so tall that two give larger canvases."""
    theme, em = displays[0].theme, displays[0].theme.em
    columns = places if rect.width() > 2.2 * rect.height() else _best_columns(rect, places, 1.0)
    zoom = min((rect.width() - Y_GUTTER * em) / columns / _PHASE_WIDTH, 1.0)
    gutter, gap = Y_GUTTER * em, 0.7 * em
    width = (rect.width() / zoom - gutter + gap) / columns - gap
    height = rect.height() / zoom / ceil(places / columns)
    results = [_result(each, width) for each in displays]
    head = 1.6 * em + max(drawings.wrapped_height(theme, result, width) for result in results) + 0.2 * em
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(zoom, zoom)
    for index, (display, result) in enumerate(zip(displays, results, strict=True)):
        box = QRectF(gutter + index % columns * (width + gap), index // columns * height, width, height)
        name = f"{index + 1}  {phase_name(display.run, display.frame.phase)}"
        ink = theme.learner if display.learner is not None else theme.ink
        Writer(painter, theme).line(QRectF(box.left(), box.top(), width, 1.7 * em), name, ink, bold=True)
        drawings.write_wrapped(painter, box.adjusted(0, 1.6 * em, 0, 0), theme, result)
        _paint_phase(painter, box.adjusted(0, head, 0, 0), display, first=not index % columns)
    painter.restore()


def _paint_phase(painter: QPainter, rect: QRectF, display: Display, first: bool) -> None:
    """The canvases of a row have one vertical axis, so only the first shows its numbers, left of `rect`."""
    theme, (across, up) = display.theme, display.view.axes
    inner = rect.adjusted(0, 0, 0, -X_GUTTER * theme.em)
    inner.setHeight(max(inner.height(), 8))
    zoom = min(sqrt(inner.width() * inner.height() / _CANVAS_AREA), 1.0)
    gutters = QMarginsF(Y_GUTTER * theme.em, 1, 1, X_GUTTER * theme.em)
    box = QRectF(QPointF(), inner.size() / zoom).marginsAdded(gutters)
    plot = canvas_plot(display, box)
    painter.save()
    painter.translate(inner.topLeft())
    painter.scale(zoom, zoom)
    # Its own axes would have numbers that are too small and too few.
    paint_canvas(painter, box, display, tagged=False, captioned=False, numbered=(), framed=False)
    painter.restore()
    placing = QTransform(zoom, 0, 0, zoom, inner.left(), inner.top())
    plot = plot._replace(rect=placing.mapRect(plot.rect))
    draw_border(painter, plot.rect, theme)
    if lower := residual_plot(display, box):
        lower = lower._replace(rect=placing.mapRect(lower.rect))
        draw_border(painter, lower.rect, theme)
        if first:
            draw_y_ticks(painter, lower, theme, _ticks(lower.y, lower.rect.height(), theme))

    def named_ticks(feature: int | None, axis: Interval, length: float) -> Ticks:
        return (
            () if feature is None else value_ticks(display.dataset, feature, axis, int(length / theme.em / 8))
        )

    named = named_ticks(across, plot.x, plot.rect.width())
    draw_x_ticks(painter, lower or plot, theme, named or _ticks(plot.x, inner.width(), theme))
    if first and not display.on_a_line:
        named = named_ticks(up, plot.y, plot.rect.height())
        if display.view.scores and display.dataset.classes and not display.frame.combined:
            named = ((0, "0"),)  # the points are only spread out
        draw_y_ticks(painter, plot, theme, named or _ticks(plot.y, plot.rect.height(), theme))


def _ticks(axis: Interval, length: float, theme: Theme) -> Ticks:
    return ticks_for(axis, length / theme.em, 2.6)


def _result(display: Display, width: float) -> str:
    """Broken at a comma, if it needs a second line."""
    phase = display.frame.phase
    work = explain_phase(display.frame, phase, display.doubled_alpha)
    if work.outcome:
        text = work.outcome
    elif phase is Phase.MEASURE:
        text = work.values[-1]
    else:
        text = work.result
    whole, *parts = (
        text_width(display.theme, each, drawings.NOTE_SIZE) for each in (text, *text.split(", ", 1))
    )
    return text.replace(", ", ",\n", 1) if max(parts) <= width < whole else text


def _as_tile(display: Display) -> Display:
    return replace(drawings.closely_framed(display), layers=replace(display.layers, strips="off"))


def _best_columns(rect: QRectF, count: int, aspect: float) -> int:
    def size(columns: int) -> float:
        rows = ceil(count / columns)
        filled = count / (rows * columns)  # a grid with gaps must be clearly larger to win
        return filled * min(rect.width() / columns / aspect, rect.height() / rows)

    return max(range(1, count + 1), key=size)


def _above_axes(painter: QPainter, rect: QRectF, display: Display, across: str) -> QRectF:
    """Names the axes once for all canvases. `across` is for a Scores view, where they may not share one."""
    fullest = max((side for side, _box in sides(display, rect)), key=lambda side: side.is_slice)
    name, up, *notes = (text for text, _box in corner_captions(fullest, canvas_plot(fullest, rect)))
    if display.view.scores and across:
        name = across
    names = [_("Across: {name}", name=name), *([_("Up: {name}", name=up)] if up else [])]
    text = "  ·  ".join([*names, *notes])
    height = drawings.wrapped_height(display.theme, text, rect.width()) + 0.2 * display.theme.em
    drawings.write_wrapped(painter, rect.adjusted(0, rect.height() - height, 0, 0), display.theme, text, True)
    return rect.adjusted(0, 0, 0, -height)
