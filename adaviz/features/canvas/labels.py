"""The words on the canvas: the axes' names, and what a learner says on each side."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from adaviz.core.arrays import Floats
from adaviz.core.learners.learner import Learner, Output
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Tree, TreePerClass
from adaviz.core.scores_view import first_split
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot
from adaviz.drawing.primitives import CENTRE, draw_box, pen
from adaviz.drawing.text import Writer, kept_inside, text_width
from adaviz.drawing.theme import colour
from adaviz.explain.names import axis_name, class_name, height_name
from adaviz.explain.numbers import signed
from adaviz.explain.readout import cut_name, cut_text
from adaviz.explain.rules import class_label, output_class, rule, shows_classes
from adaviz.features.canvas.learners import leaf_rects, stump_line
from adaviz.features.canvas.points import Markers, clearest
from adaviz.features.canvas.strips import uncovered
from adaviz.language import _, isolated

# Shares of the line by which a label may move to avoid the points.
_SHIFTS = (0, 0.1, 0.2, 0.3, 0.85, 0.75, 0.4, 0.5, 0.6)


def label_learner(painter: QPainter, display: Display, plot: Plot, markers: Markers) -> None:
    """Writes what the learner answers on each side, and a tag where the picture alone would puzzle."""
    learner = display.learner
    if learner is None or not (display.layers.learner or display.alone):
        return
    obstacles = _obstacles(display, plot, markers)
    line = stump_line(display, plot, learner) if isinstance(learner, Stump) else None
    if text := _tag(display, learner, line):
        writer, inner = Writer(painter, display.theme), uncovered(display, plot).adjusted(6, 6, -6, -6)
        anchors = [QPointF(inner.left() + x * inner.width(), inner.top()) for x in (0.5, 0.75, 1, 0.25)]
        box = clearest(obstacles, (writer.tag_box(text, anchor, inner, 0.5) for anchor in anchors))
        writer.tag(text, box, display.theme.panel, display.theme.learner)
    if display.dataset.is_regression:
        return
    if line is not None and isinstance(learner, Stump):
        _label_sides(painter, display, plot, obstacles, line, learner)
    elif isinstance(learner, Tree) and display.plane.exact and not display.view.scores:
        _label_leaves(painter, display, plot, obstacles, learner)


def _tag(display: Display, learner: Learner, line: QLineF | None) -> str:
    if display.alone and display.draft is None:
        text = rule(display.run, learner)
        return _("Round {t} alone: {rule}", t=display.alone, rule=text)
    if display.view.scores and display.document.settings.tree_depth is None:
        return _("This learner uses all features at once, so it has no line here")
    if line is not None or not isinstance(learner, Stump):
        return ""
    if learner.feature is None:
        return _("This stump gives one answer everywhere")
    if learner.feature in display.view.axes.features:
        return _("This stump's line is outside the view")
    return _("This stump's line is not on these axes")


def _label_sides(
    painter: QPainter, display: Display, plot: Plot, obstacles: Floats, line: QLineF, stump: Stump
) -> None:
    """A stump's two answers, side by side at the place along its line that hides the fewest points."""
    em, labels = display.theme.em, []
    greater = QPointF(1, 0) if line.dx() == 0 else QPointF(0, -1)
    for side, output in ((-greater, stump.below), (greater, stump.above)):
        width, height = _output_size(display, output)
        inward = QPointF(0, -1.1 * em) if line.dx() == 0 else QPointF(width / 2 + 4, 0)
        box = QRectF(0, 0, width, height)
        box.moveCenter(line.p2() + inward + QPointF(side.x() * (width / 2 + 5), side.y() * (height / 2 + 5)))
        labels.append((output, box))
    pair = labels[0][1].united(labels[1][1])
    places = (pair.translated((line.p1() - line.p2()) * share) for share in _SHIFTS)
    shift = clearest(obstacles, places).topLeft() - pair.topLeft()
    for output, box in labels:
        if plot.rect.contains(box.center() + shift):
            _draw_output(
                painter, display, kept_inside(box.translated(shift), plot.rect.adjusted(2, 2, -2, -2)), output
            )


def _label_leaves(painter: QPainter, display: Display, plot: Plot, obstacles: Floats, tree: Tree) -> None:
    """What a tree says in each leaf that has room, in its clearest corner."""
    for whole, output in leaf_rects(display, plot, tree):
        leaf = whole.adjusted(5, 5, -5, -5)
        width, height = _output_size(display, output)
        if leaf.width() > width and leaf.height() > height:
            lefts, tops = (leaf.left(), leaf.right() - width), (leaf.bottom() - height, leaf.top())
            corners = [QRectF(x, y, width, height) for y in tops for x in lefts]
            _draw_output(painter, display, clearest(obstacles, corners), output)


def _output_text(display: Display, output: Output) -> str:
    if shows_classes(display.run):
        return class_name(display.dataset, output_class(display.run, output))
    return signed(output, 2)


def _output_size(display: Display, output: float) -> tuple[float, float]:
    em = display.theme.em
    width = text_width(display.theme, _output_text(display, output), 0.95, bold=True)
    return min(width, 13.5 * em) + 1.2 * em, 1.5 * em


def _draw_output(painter: QPainter, display: Display, box: QRectF, output: float) -> None:
    """Framed in the class's colour, and without its shape, which would pass for a point."""
    theme = display.theme
    frame = pen(theme.class_colour(output_class(display.run, output)), 1.5 * theme.scale)
    draw_box(painter, box, colour(theme.panel, 0.92), frame, 0.3 * theme.em)
    text = _output_text(display, output)
    Writer(painter, theme).line(box.adjusted(3, 0, -3, 0), text, align=CENTRE, size=0.95, bold=True)


def _obstacles(display: Display, plot: Plot, markers: Markers) -> Floats:
    """Rows of x, y, half width and half height: the markers, and the corners' captions."""
    boxes = [box for _text, box in corner_captions(display, plot)]
    captions = [(box.center().x(), box.center().y(), box.width() / 2, box.height() / 2) for box in boxes]
    return np.concatenate([markers.obstacles(), np.transpose(captions)], axis=1)


def corner_captions(display: Display, plot: Plot) -> list[tuple[str, QRectF]]:
    """The axes' names, what a slice passes through, and a threshold that is not the usual one."""
    dataset, axes, theme = display.dataset, display.view.axes, display.theme
    inner = uncovered(display, plot).adjusted(
        0.5 * theme.em, 0.2 * theme.em, -0.5 * theme.em, -0.2 * theme.em
    )

    def caption(
        text: str, *, right: bool = False, low: bool = False, share: float = 0.4
    ) -> tuple[str, QRectF]:
        width, height = min(text_width(theme, text), share * inner.width()), 1.4 * theme.em
        left = inner.right() - width if right else inner.left()
        return text, QRectF(left, inner.bottom() - height if low else inner.top(), width, height)

    moved = []
    if display.cut:
        text = _("Threshold moved to {cut}", cut=cut_name(display.frame, display.cut))
        text, box = caption(text, share=1.0)
        moved.append((text, box.translated(0, box.height())))
    if display.view.scores:
        across, up = _split_axis_name(display), _score_axis_name(display)
        return [caption(across, right=True, low=True, share=0.7), caption(up, share=0.9), *moved]
    captions = [
        caption(axis_name(dataset, axes.across), right=True, low=True),
        caption(height_name(dataset, axes.up)),
    ]
    used, count = len(display.document.training_features), len(dataset.features)
    if display.is_slice:
        row = display.selected_row
        text = _("Slice through the medians") if row is None else _("Slice through point {n}", n=row + 1)
        captions.append(caption(text, low=True, share=0.58))
    elif used < count:
        text = _("Trained on only {used} of {count:,} features", used=used, count=count)
        captions.append(caption(text, low=True, share=0.58))
    return captions + moved


def _split_axis_name(display: Display) -> str:
    """In the Scores view, the feature across is the one that this round's learner splits first."""
    feature = axis_name(display.dataset, display.view.axes.across)
    t = display.alone or max(display.frame.t, 1)
    if t > len(display.run.rounds):
        return feature
    learner = display.run.rounds[t - 1].learner
    if not first_split(learner):
        return feature
    if isinstance(learner, TreePerClass):
        name = class_label(display.run, 0)
        return _("{feature}, which round {t}'s rule for {name} splits first", feature=feature, t=t, name=name)
    if isinstance(learner, Tree):
        return _("{feature}, which round {t}'s tree splits first", feature=feature, t=t)
    return _("{feature}, which round {t} splits", feature=feature, t=t)


def _score_axis_name(display: Display) -> str:
    dataset = display.dataset
    if dataset.is_regression:
        return _("residual: {label} minus the prediction", label=isolated(dataset.target_name))
    if not display.frame.combined and display.run.algorithm.baseline.any():
        return _("score: still at its start, spread out here to show every point")
    if not display.frame.combined:
        return _("score: still 0 for every point, spread out here to show them all")
    if len(dataset.classes) > 2:
        return _("margin: the true class's lead in the vote; below 0 is a mistake")
    name = class_label(display.run, 1)
    if display.cut:
        return _("score F: above {cut} the ensemble says {name}", cut=cut_text(display.cut), name=name)
    return _("score F: above 0 the ensemble says {name}", name=name)
