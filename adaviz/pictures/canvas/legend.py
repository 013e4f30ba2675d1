"""What each mark on the canvas means."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from adaviz.core.frame import Phase
from adaviz.explain.names import class_name
from adaviz.language import _
from adaviz.pictures.canvas.learners import learner_pen
from adaviz.pictures.canvas.regions import PLAIN_SHADE, SHADES, boundary_pens, palette, preview_pen, trace_pen
from adaviz.pictures.drawing.glyphs import MarkerStyle, draw_glyph
from adaviz.pictures.drawing.primitives import SMOOTH, draw_dot, pen
from adaviz.pictures.drawing.text import Writer, text_width
from adaviz.pictures.scene import Scene

ROW = 1.7  # ems
_SIZE, _MARK, _GAP = 0.92, 1.6, 0.8


class Entry(NamedTuple):
    layer: str  # the field of Layers that it switches; empty for a class
    mark: QPen | str | int  # a line, the name of a drawing, or a class's index
    text: str
    meaning: str = ""


def entries(scene: Scene) -> list[Entry]:
    """Only the marks of the moment on show."""
    if scene.learner is not None:
        measured = scene.frame.phase is not Phase.FIT or scene.draft is not None or bool(scene.alone)
        return [
            *_of_points(scene),
            *_of_learner(scene, measured, not scene.frame.combined or bool(scene.alone)),
        ]
    if scene.preview:
        meaning = _("The finished ensemble, trained again after each of your edits.")
        preview = Entry(
            "boundary", preview_pen(scene.theme), _("preview: press Play to see it learnt"), meaning
        )
        return [*_of_points(scene), preview]
    return [*_of_points(scene), *(_of_ensemble(scene) if scene.frame.t else ())]


def _of_points(scene: Scene) -> Iterator[Entry]:
    dataset = scene.dataset
    for index in range(len(dataset.classes)):
        yield Entry("", index, class_name(dataset, index))
    if dataset.held_out.any():
        yield Entry(
            "held_out",
            "hollow",
            _("held out"),
            _("Hollow points are never trained on: they test the result."),
        )
    if scene.run.algorithm.weighted:
        meaning = _("A marker's area is its weight, on one scale for all rounds, between a floor and a cap.")
        yield Entry("weights", "sizes", _("size = weight"), meaning)


def _of_scores(scene: Scene, learner_phase: bool, measured: bool = True) -> Iterator[Entry]:
    theme, classes, depth = scene.theme, len(scene.dataset.classes), scene.document.settings.tree_depth
    meaning = _("Where this round's learner first divides the points.")
    split = Entry(
        "learner",
        learner_pen(theme, learner_phase),
        _("this stump") if depth == 1 else _("first split"),
        meaning,
    )
    if learner_phase:
        yield from [split] if depth else ()
        if classes and depth == 1:
            yield Entry(
                "regions", "sides", _("its answer"), _("The class that this learner alone gives each place.")
            )
        if classes and measured:
            yield Entry(
                "mistakes",
                "ring",
                _("its own mistakes"),
                _("The training points that this learner gets wrong."),
            )
        return
    name = _("boundary") if classes else _("exact prediction")
    yield Entry("boundary", boundary_pens(theme)[-1], name, _("The height 0."))
    if classes:
        yield Entry(
            "mistakes", "cross", _("ensemble's mistakes"), _("The points that the whole ensemble gets wrong.")
        )
    yield from [split] if depth else ()


def _of_learner(scene: Scene, measured: bool = True, first: bool = False) -> Iterator[Entry]:
    if scene.view.scores:
        yield from _of_scores(scene, True, measured)
        return
    theme, regression = scene.theme, scene.dataset.is_regression
    name = _("this stump") if scene.document.settings.uses_stumps else _("this learner")
    yield Entry("learner", learner_pen(theme, True), name, _("The simple rule of the round on show."))
    if not regression:
        yield Entry(
            "regions", "sides", _("its answer"), _("The class that this learner alone gives each place.")
        )
    if measured and regression:
        yield Entry(
            "mistakes", pen(theme.mistake), _("its residuals"), _("How far each point is from its curve.")
        )
    elif measured:
        yield Entry(
            "mistakes", "ring", _("its own mistakes"), _("The training points that this learner gets wrong.")
        )
    elif regression and scene.run.algorithm.additive:
        meaning = _("What the ensemble so far gets wrong, which this learner is fitted to.")
        yield Entry("mistakes", pen(theme.muted), _("residuals so far"), meaning)
    if not first:
        yield Entry("boundary", trace_pen(theme), _("ensemble so far"), _("Before this learner joins it."))


def _of_ensemble(scene: Scene) -> Iterator[Entry]:
    if scene.view.scores:
        yield from _of_scores(scene, False)
        return
    theme, stumps = scene.theme, scene.document.settings.uses_stumps
    line = boundary_pens(theme)[-1]
    if scene.dataset.is_regression:
        yield Entry("boundary", line, _("ensemble"), _("What all learners so far predict together."))
        yield Entry(
            "mistakes", pen(theme.mistake), _("its residuals"), _("How far each point is from its curve.")
        )
    else:
        yield Entry(
            "boundary",
            line,
            _("boundary"),
            _("Where the vote of all learners so far changes sides."),
        )
        meaning = _(
            "The class that wins the vote. By confidence, a stronger colour means a larger lead. Grey is a tie."
        )
        if scene.layers.regions == "confidence":
            yield Entry("regions", "confidence", _("stronger = surer"), meaning)
        else:
            yield Entry("regions", "sides", _("its answer"), meaning)
        yield Entry(
            "mistakes", "cross", _("ensemble's mistakes"), _("The points that the whole ensemble gets wrong.")
        )
    if scene.dataset.classes or not scene.run.algorithm.additive:
        newest = _("new stump") if stumps else _("new learner")
        yield Entry("learner", learner_pen(theme, False), newest, _("The learner that has just joined."))
    if scene.dataset.classes:
        meaning = _("The learners of earlier rounds: darker for a larger vote.")
        yield Entry("earlier", pen(theme.ink, 1, 0.35), _("earlier"), meaning)


def is_on(scene: Scene, entry: Entry) -> bool:
    return getattr(scene.layers, entry.layer, True) not in (False, "off")


def arrange(scene: Scene, rect: QRectF, only_on: bool = False) -> list[tuple[Entry, QRectF]]:
    """In as many rows as it takes, from the top of `rect`."""
    return _placed(scene, rect, entries(scene), only_on)


def height(scene: Scene, rect: QRectF, only_on: bool = False) -> float:
    """Enough for any moment of the run, so that the canvas above never moves."""
    points = list(_of_points(scene))
    moments = ([*points, *_of_ensemble(scene)], [*points, *_of_learner(scene)])
    boxes = [box for shown in moments for _entry, box in _placed(scene, rect, shown, only_on)]
    return max((box.bottom() - rect.top() for box in boxes), default=0)


def _placed(scene: Scene, rect: QRectF, shown: list[Entry], only_on: bool) -> list[tuple[Entry, QRectF]]:
    em, placed = scene.theme.em, []
    left, top = rect.left(), rect.top()
    for entry in shown:
        if only_on and not is_on(scene, entry):
            continue
        width = (
            min(text_width(scene.theme, entry.text, _SIZE), (20 if entry.layer else 12) * em)
            + (_MARK + 0.3) * em
        )
        if left + width > rect.right() and left > rect.left():
            left, top = rect.left(), top + ROW * em
        placed.append((entry, QRectF(left, top, width, ROW * em)))
        left += width + _GAP * em
    return placed


def paint_legend(painter: QPainter, rect: QRectF, scene: Scene, only_on: bool = False) -> None:
    theme, writer = scene.theme, Writer(painter, scene.theme)
    painter.save()
    painter.setRenderHint(SMOOTH)
    for entry, box in arrange(scene, rect, only_on):
        painter.setOpacity(1.0 if is_on(scene, entry) else 0.45)
        _draw_mark(painter, scene, entry.mark, QRectF(box.left(), box.top(), _MARK * theme.em, box.height()))
        writer.line(box.adjusted((_MARK + 0.3) * theme.em, 0, 0, 0), entry.text, theme.muted, size=_SIZE)
    painter.restore()


def _draw_mark(painter: QPainter, scene: Scene, mark: QPen | str | int, box: QRectF) -> None:
    theme, em, centre = scene.theme, scene.theme.em, box.center()
    if isinstance(mark, QPen):
        painter.setPen(mark)
        painter.drawLine(QLineF(box.left(), centre.y(), box.right(), centre.y()))
    elif isinstance(mark, int):
        draw_glyph(painter, theme, centre + QPointF(0.25 * em, 0), 0.85 * em, mark)
    elif mark == "sizes":
        draw_dot(painter, centre - QPointF(0.55 * em, 0), 0.14 * em, theme.muted, theme.muted)
        draw_dot(painter, centre + QPointF(0.3 * em, 0), 0.4 * em, theme.muted, theme.muted)
    elif mark == "hollow":
        draw_dot(painter, centre, 0.3 * em, theme.panel, theme.muted)
    elif mark in ("ring", "cross"):
        draw_glyph(painter, theme, centre + QPointF(0.2 * em, 0), em, 0, MarkerStyle[mark.upper()])
    else:
        shades = palette(theme, len(scene.dataset.classes))
        strong, weak = (int(PLAIN_SHADE * SHADES),) * 2 if mark == "sides" else (SHADES - 1, SHADES // 4)
        swatches = [shades[0, strong], shades[0, weak], shades[1, weak], shades[1, strong]]
        swatches = swatches if len(scene.dataset.classes) == 2 else list(shades[:-1, strong][:4])
        width = box.width() / len(swatches)
        for index, shade in enumerate(swatches):
            painter.fillRect(
                QRectF(box.left() + index * width, centre.y() - em / 2, width + 0.5, em), QColor(int(shade))
            )
