"""What an exported picture is made of: the screen's own painters, with a caption and a legend."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt
from PySide6.QtGui import QPainter

from adaviz.core.evaluation.folds import Folds, cross_validated
from adaviz.core.evaluation.question import Answer, Query
from adaviz.core.frame import Cursor, Frame, Phase
from adaviz.core.presets import fresh_points
from adaviz.core.progress import Progress, ignore_progress, part_of
from adaviz.core.project import Project
from adaviz.core.run import Run, at_threshold
from adaviz.core.training import train
from adaviz.drawing.chart import Chart, Figure
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Y_GUTTER
from adaviz.drawing.primitives import RIGHT
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.names import algorithm_name, differences, learner_name
from adaviz.explain.numbers import decimal
from adaviz.explain.phases import explain_phase, phase_name, purpose
from adaviz.explain.rules import errors_text, headline, rule
from adaviz.explain.verdict import method_text
from adaviz.features.canvas import legend, legend_entries
from adaviz.features.canvas.painting import paint_canvas
from adaviz.features.charts import pages
from adaviz.features.charts.errors import unseen_title
from adaviz.features.charts.kind import ChartKind
from adaviz.features.charts.pages import printed, up_to_round, with_log_height
from adaviz.features.effects.painting import paint_effects
from adaviz.features.figures.options import USUAL, FigureOptions
from adaviz.language import _, ngettext

NOTE_SIZE = 0.9
_LINE = 1.5  # ems
_MOST_WIDENING = 1.1  # of an axis, to keep circles round
_SQUARE_BELOW = 1.45  # width to height of the data
_ROOM_FOR_MODEL = 45  # ems; a narrower caption names the model on a line of its own

_folds: WeakKeyDictionary[Run, Folds | None] = WeakKeyDictionary()  # a preview is drawn many times


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def model_name(display: Display) -> str:
    """Empty for plain AdaBoost on stumps. In a comparison, what sets this side apart."""
    if display.pinned:
        return differences(display.document, display.pinned.run.document)
    settings = display.document.settings
    if display.run.algorithm.is_discrete and len(display.run.classes) <= 2 and settings.uses_stumps:
        return ""
    learner = "" if settings.uses_stumps else learner_name(settings)
    return joined(algorithm_name(settings.algorithm, display.dataset), learner)


def below_title(
    painter: QPainter, rect: QRectF, theme: Theme, title: str, note: str, indent: float
) -> QRectF:
    """Paints a title and a note, on one line if both fit, and returns the room below. `indent` is in ems."""
    writer, em = Writer(painter, theme), theme.em
    line = QRectF(rect.left() + indent * em, rect.top(), rect.width() - (indent + 0.3) * em, _LINE * em)
    writer.line(line, title, size=writer.fitting(title, line.width(), 1.05, True), bold=True)
    if writer.width(title, 1.05, True) + writer.width(note, NOTE_SIZE) + 2 * em <= line.width():
        writer.line(line, note, theme.muted, RIGHT, NOTE_SIZE)
    elif note:
        line.translate(0, 0.85 * line.height())
        writer.line(line, note, theme.muted, size=writer.fitting(note, line.width(), NOTE_SIZE))
    return rect.adjusted(0, line.bottom() - rect.top(), 0, 0)


def wrapped_height(theme: Theme, text: str, width: float) -> float:
    return (
        theme.metrics(NOTE_SIZE).boundingRect(QRectF(0, 0, width, 0), Qt.TextFlag.TextWordWrap, text).height()
    )


def write_wrapped(painter: QPainter, rect: QRectF, theme: Theme, text: str, centred: bool = False) -> None:
    align = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
    painter.setFont(theme.font(NOTE_SIZE))
    painter.setPen(colour(theme.ink))
    painter.drawText(rect, align.value | Qt.TextFlag.TextWordWrap.value, text)


def above_legend(painter: QPainter, rect: QRectF, display: Display) -> QRectF:
    """Paints the legend at the foot, and returns the room above."""
    room, theme = rect.adjusted(Y_GUTTER * display.theme.em, 0, 0, 0), display.theme

    def needed(sized: Display) -> float:
        return legend.height(sized, room, only_on=True)

    # Slightly smaller type is better than a second row for one entry.
    sizes = [replace(display, theme=replace(theme, scale=theme.scale * share)) for share in (1, 0.92, 0.84)]
    fitted = min(sizes, key=lambda sized: round(needed(sized) / sized.theme.em))
    height = needed(fitted)
    legend.paint_legend(painter, room.translated(0, room.height() - height), fitted, only_on=True)
    return rect.adjusted(0, 0, 0, -height)


def above_joint_legend(painter: QPainter, rect: QRectF, displays: Sequence[Display]) -> QRectF:
    """One legend for several moments, with each mark once."""
    display = replace(displays[0], theme=replace(displays[0].theme, scale=0.88 * displays[0].theme.scale))
    entries: dict[str, legend_entries.Entry] = {}
    for entry in (entry for each in displays for entry in legend_entries.entries(each)):
        entries.setdefault(entry.text, entry)
    room, shown = rect.adjusted(Y_GUTTER * displays[0].theme.em, 0, 0, 0), list(entries.values())
    height = max(
        (box.bottom() - room.top() for _entry, box in legend.arrange(display, room, True, shown)), default=0
    )
    legend.paint_legend(painter, room.translated(0, room.height() - height), display, True, shown)
    return rect.adjusted(0, 0, 0, -height)


def display_of(project: Project, train: Callable[..., Run] = train) -> Display:
    """Trains a project, and gives what the window would show of it."""
    pinned, fresh = project.document.pinned_document(), fresh_points(project.document)
    runs = [train(document, fresh=fresh) for document in (project.document, pinned) if document]
    frame, *other = (Frame(run, 0) for run in at_threshold(runs, project.threshold))
    display = Display(
        frame,
        project.view,
        layers=project.layers,
        selection=np.array(project.selection, dtype=np.intp),
        pinned=other[0] if other else None,
        log_rounds=project.chart.log_rounds,
        answer=Answer(Query.named(project.chart.varied, project.chart.effort)),
    )
    return at(display, project.cursor)


def at(display: Display, cursor: Cursor) -> Display:
    """The same display at another moment. A run that ends sooner stays at its end."""

    def moved(frame: Frame) -> Frame:
        return Frame(frame.run, *cursor.within(frame.run), frame.folds)

    return replace(
        display, frame=moved(display.frame), pinned=display.pinned and moved(display.pinned), draft=None
    )


def with_folds(display: Display, progress: Progress = ignore_progress) -> Display:
    """Cross-validated, as the window does in the background, so that a picture never depends on timing."""

    def tested(frame: Frame, part: Progress) -> Frame:
        run = frame.run.trained
        if run not in _folds:
            _folds[run] = frame.folds or cross_validated(run, part)
        return replace(frame, folds=_folds[run])

    if display.pinned is None:
        return replace(display, frame=tested(display.frame, progress))
    frame = tested(display.frame, part_of(progress, 0, 0.5))
    return replace(display, frame=frame, pinned=tested(display.pinned, part_of(progress, 0.5, 1)))


def with_answer(display: Display, progress: Progress = ignore_progress) -> Display:
    """With Evaluate's question answered in full."""
    if display.answer.is_final:
        return display
    return replace(display, answer=display.answer.question.answered(display.document, progress))


def ready_for(page: ChartKind | None, display: Display, progress: Progress = ignore_progress) -> Display:
    """With all that a slide needs, for its canvas and for that page."""
    if page and page.follows_point and display.selected_row is None and len(display.dataset):
        display = replace(display, selection=np.zeros(1, dtype=np.intp))  # a slide cannot be clicked
    if page and page.evaluates:
        display = with_answer(display, progress)
    if display.shows_effects or (page and page.uses_folds):
        display = with_folds(display, progress)
    return display


def closely_framed(display: Display) -> Display:
    """A figure needs no empty room to add points in, so its data fills it, whatever its shape."""
    return replace(display, view=display.view._replace(most_widening=_MOST_WIDENING))


def suits_square(display: Display) -> bool:
    """Whether the data could fill a wide picture only by stretching its circles."""
    view = display.view
    return not (view.scores or display.pinned) and view.filling(_SQUARE_BELOW).x != view.x


def canvas(painter: QPainter, rect: QRectF, display: Display, options: FigureOptions = USUAL) -> None:
    """One moment, with its caption above and its legend below."""
    if options.legend:
        rect = above_legend(painter, rect, display)
    for side, box in sides(closely_framed(display), rect):
        room = _below_caption(painter, box, side) if options.title else box
        paint_picture(painter, room, side, tagged=False)


def paint_picture(painter: QPainter, rect: QRectF, display: Display, tagged: bool = True) -> None:
    """The canvas, or the Effects view in its place."""
    if display.shows_effects:
        paint_effects(painter, rect, display)
    else:
        paint_canvas(painter, rect, display, tagged=tagged)


def _below_caption(painter: QPainter, rect: QRectF, display: Display) -> QRectF:
    """Paints the caption, and returns the room below. Its height is fixed, so an animation's canvas stays put."""
    em, writer = display.theme.em, Writer(painter, display.theme)
    line = QRectF(rect.left() + Y_GUTTER * em, rect.top(), rect.width() - Y_GUTTER * em, 1.5 * em)
    title, detail = caption(display)
    model = "" if display.pinned else model_name(display)
    texts = [title, joined(model, detail)]
    if model and line.width() < _ROOM_FOR_MODEL * em:
        texts = [title, detail, model]
    size = writer.fitting(title, line.width(), 1.1, True)
    writer.line(line, title, size=size, bold=True)
    for text in texts[1:]:
        line.translate(0, line.height())
        writer.line(line, text, display.theme.muted, size=writer.fitting(text, line.width(), min(size, 0.95)))
    return rect.adjusted(0, len(texts) * line.height() + 0.3 * em, 0, 0)


def chart(
    page: ChartKind, painter: QPainter, rect: QRectF, display: Display, options: FigureOptions = USUAL
) -> None:
    """Raises ValueError if there is nothing to show."""
    placed = []
    for index, (figure, box) in enumerate(printed_page(page, rect, display, options)):
        room = box
        if options.title:
            note = "" if index else _chart_note(page, figure, display, options)
            room = below_title(painter, box, display.theme, figure.title, note, 0.3)
        placed.append((replace(figure, title=""), room))
    pages.paint_page(painter, rect, placed, display.theme, QObject())


def printed_page(
    page: ChartKind, rect: QRectF, display: Display, options: FigureOptions
) -> list[tuple[Figure, QRectF]]:
    """A chart by round ends at the display's round, or at round 0 is whole."""
    if options.at and (chosen := page.chosen_rounds):
        page = replace(page, build=lambda shown: chosen.build(shown, options.at))
    arranged = pages.arrange(page, display, rect, takeaway=options.title)
    if isinstance(arranged, str):
        raise ValueError(arranged)
    log = display.log_rounds if options.log_rounds is None else options.log_rounds
    bars = any(each.style == "bars" for f, _box in arranged if isinstance(f, Chart) for each in f.series)

    def on_paper(figure: Figure) -> Figure:
        if not isinstance(figure, Chart):
            return replace(figure, printed=True)
        if page.evaluates:
            figure = up_to_round(figure, len(figure.series[0].xs), log, bars)
        elif figure.by_round:
            figure = up_to_round(figure, display.cursor.t or max(display.last_round, 1), log, bars)
        if options.log_error:
            figure = with_log_height(figure)
        return replace(printed(figure), has_key=options.legend)

    return [(on_paper(figure), box) for figure, box in arranged]


def _chart_note(page: ChartKind, figure: Figure, display: Display, options: FigureOptions) -> str:
    """The round and the model, where the chart itself does not give them."""
    question, evaluation, _problem = display.answer
    if page.evaluates and evaluation:
        keys_name_model = question.setting in (None, "algorithm", "learner", "depth")
        model = "" if keys_name_model else model_name(display)
        return joined(model, method_text(evaluation.splits, display.document))
    t = page.captioned_round(display)
    has_rounds = len(options.at) > 1 or (isinstance(figure, Chart) and figure.by_round)
    moment = "" if has_rounds or t is None else _("Round {t}", t=t)
    return joined(moment, "" if display.pinned and page.shows_both_models else model_name(display))


def sheet_rounds(last: int, count: int) -> list[int]:
    """Every round if they fit; otherwise closest together at the start, where most changes."""
    if last <= count:
        return list(range(1, last + 1)) or [0]
    rounds = [1]
    for left in range(count - 1, 0, -1):
        rounds.append(max(round(rounds[-1] * (last / rounds[-1]) ** (1 / left)), rounds[-1] + 1))
    return rounds


def sides(display: Display, rect: QRectF) -> list[tuple[Display, QRectF]]:
    """Each model on show with its part of `rect`: one, or the two halves of a comparison."""
    if not display.pinned:
        return [(display, rect)]
    half = rect.adjusted(0, 0, -(rect.width() + display.theme.em) / 2, 0)
    return [(display.pinned_side(), half), (display, half.translated(rect.width() - half.width(), 0))]


def caption(display: Display) -> tuple[str, str]:
    """A picture's title, and the line of detail under it."""
    frame = display.frame
    if display.draft is not None:
        title = _("Your stump: {rule}", rule=rule(frame.run, display.draft))
        return title, f"ε = {decimal(frame.error_of(display.draft))}"
    work = explain_phase(frame, frame.phase, display.doubled_alpha)
    line = headline(frame, display.doubled_alpha)
    if frame.round is None:
        return line, work.values[-1]
    if frame.phase is Phase.COMBINE:
        title = ngettext("The ensemble after {count} round", "The ensemble after {count} rounds", frame.t)
        if not display.pinned:
            title = joined(title, errors_text(frame.run, frame.round))
        if not frame.run.sample.tested:  # or the training error would stand alone, and flatter
            title = joined(title, unseen_title(display))
        return title, line
    result = work.values[0] if frame.phase is Phase.REWEIGHT else purpose(frame.run, frame.phase)
    return line, _("{phase}: {result}", phase=phase_name(frame.run, frame.phase), result=result)
