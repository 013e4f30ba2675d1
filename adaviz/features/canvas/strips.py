"""The strips along the axes: why this threshold, or the step functions that add up to F."""

from functools import lru_cache
from math import ceil, floor, inf, log10

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QRegion, QTransform

from adaviz.core.arrays import LARGEST, Floats
from adaviz.core.interval import Interval
from adaviz.core.learners.stump import Stump, tie_tolerance
from adaviz.core.run import Run
from adaviz.drawing.display import Display
from adaviz.drawing.plot import Plot, draw_border
from adaviz.drawing.primitives import (
    CENTRE,
    RIGHT,
    draw_box,
    draw_curve,
    draw_dot,
    draw_segments,
    pen,
    saved,
    thinned,
)
from adaviz.drawing.text import Writer, kept_inside, text_width
from adaviz.drawing.theme import colour
from adaviz.explain.names import feature_name, subscript
from adaviz.explain.numbers import amount, short, signed
from adaviz.explain.values import pointer_text, threshold_text
from adaviz.features.canvas.points import Markers, clearest, draw_points
from adaviz.language import _, isolated, ngettext

THICKNESS = 3.2  # ems, with the gap
_GAP = 3
_HEADROOM = 1.6  # ems
_SMALL = 0.8  # ems: the numbers of a scale
_TAG, _TAG_LINE = 0.95, 1.25  # ems: a tag's type, and the height of its lines
_FEW = 60  # thresholds, up to which each gets a tick


def shown(display: Display) -> bool:
    return display.layers.strips != "off" and display.run.has_one_search and not display.pinned


def headroom(display: Display) -> int:
    """Pixels that the window keeps free above the plot for Fit's strip, which is thick in large type."""
    has_strip = display.run.has_one_search and display.dataset.classes and not display.pinned
    if display.theme.scale > 1 and has_strip and not shown(display):
        return display.theme.px(_HEADROOM)
    return 0


def strip_rects(display: Display, plot: Plot) -> dict[int, QRectF]:
    """Where each feature's strip lies: beside the plot, or in its margins if only Fit's search has called for it."""
    rect, features = plot.rect, display.view.axes.features
    if shown(display):
        thickness = round(THICKNESS * display.theme.em) - _GAP
        top = QRectF(rect.left(), rect.top() - _GAP - thickness, rect.width(), thickness)
        side = QRectF(rect.right() + _GAP, rect.top(), thickness, rect.height())
    elif display.traced is not None:
        inner = uncovered(display, plot)
        top = QRectF(rect.topLeft(), inner.topRight()).adjusted(0, -headroom(display), 0, 0)
        side = QRectF(inner.topRight(), rect.bottomRight())
    else:
        return {}
    return dict(zip(features, (top, side), strict=False))


def uncovered(display: Display, plot: Plot) -> QRectF:
    """The part of the plot that no strip lies in. Fit's strips take the room that the points leave, so nothing moves."""
    rect, em = plot.rect, display.theme.em
    if shown(display) or display.traced is None:
        return rect
    markers = Markers.of(display, plot)
    reach = 0.6 * markers.diameters + 2

    def thickness(room: float, least_ems: float, whole: float) -> int:
        return floor(max(min(room, 6 * em, whole / 4), least_ems * em))

    above = headroom(display)
    room = (markers.ys - reach).min() - rect.top() + above
    top = thickness(room, 2.2, rect.height()) - above  # two lines of text
    if display.view.axes.up is None:
        return rect.adjusted(0, top, 0, 0)
    return rect.adjusted(0, top, -thickness(rect.right() - (markers.xs + reach).max(), 1.5, rect.width()), 0)


def draw_strips(painter: QPainter, display: Display, plot: Plot) -> None:
    rects = strip_rects(display, plot)
    if not rects:
        return
    theme, inner, inset = display.theme, uncovered(display, plot), 0.42 * display.theme.em
    corner = QPointF(inner.right(), plot.rect.top() - headroom(display))
    painter.fillRect(QRectF(corner, QPointF(plot.rect.right(), inner.top())), QColor(theme.panel))
    tags = []
    for feature, rect in rects.items():
        across = feature == display.view.axes.across
        painter.fillRect(rect, QColor(theme.panel))
        draw_border(painter, rect, theme)
        if across:
            turn = QTransform.fromTranslate(rect.left(), rect.top())
            axis, length, thickness = plot.x, plot.rect.width(), rect.height()
        else:  # mirrored about the diagonal, so that low values lie next to the canvas here too
            turn = QTransform(0, -1, -1, 0, rect.right(), rect.bottom())
            axis, length, thickness = plot.y, plot.rect.height(), rect.width()
        strip = Plot(QRectF(0, inset, length, thickness - 2 * inset), axis, Interval(0, 1))
        with saved(painter, rect):
            painter.setTransform(turn, combine=True)
            if _shows_steps(display):
                _draw_steps(painter, display, strip, feature)
            elif dot := _draw_errors(painter, display, strip, feature):
                tags.append((turn.map(dot), across))
        _name_strip(painter, display, plot, rect, across)
    if inner != plot.rect:
        _draw_covered_points(painter, display, plot, inner)
    if display.traced is not None:
        for dot, across in tags:
            _draw_reading(painter, display, reading_box(display, plot, dot, across))


def _draw_covered_points(painter: QPainter, display: Display, plot: Plot, inner: QRectF) -> None:
    markers = Markers.of(display, plot)
    reach = markers.diameters
    covered = markers.only((markers.ys - reach < inner.top()) | (markers.xs + reach > inner.right()))
    with saved(painter):
        painter.setClipRegion(QRegion(plot.rect.toRect()) - QRegion(inner.toRect()))
        draw_points(painter, display, covered, subject=display)


def _name_strip(painter: QPainter, display: Display, plot: Plot, rect: QRectF, across: bool) -> None:
    """Its name, and the two ends of its scale."""
    writer, muted, em = Writer(painter, display.theme), display.theme.muted, display.theme.em
    inner = rect.adjusted(0.25 * em, 0, -0.25 * em, 0)
    top = QRectF(inner.left(), inner.top(), inner.width(), 1.1 * em)
    foot = top.translated(0, inner.height() - top.height())
    if _shows_steps(display):
        writer.line(top, f"f{subscript(1 if across else 2)}", muted, size=0.88)
    if across and not display.frame.t:
        writer.line(inner, _caption(display), muted, CENTRE, 0.92)
    if _shows_steps(display) or not candidates(display):
        return
    violet = display.theme.learner  # as the curve, or the numbers would pass for those of the axis
    low, high = (short(end, 3) for end in _scale(display))
    if across:
        writer.line(top, high, violet, size=_SMALL)
        writer.line(foot, low, violet, size=_SMALL)
        room = foot.adjusted(writer.width(low, _SMALL) + em, -0.2 * em, 0, -0.2 * em)
        writer.line(_caption_box(display, plot, room), _caption(display), violet, size=0.88)
    elif writer.width(low + high, _SMALL) + 3 < inner.width():  # otherwise the top strip's numbers serve both
        writer.line(foot, low, violet, size=_SMALL)
        writer.line(foot, high, violet, RIGHT, _SMALL)


def _caption_box(display: Display, plot: Plot, room: QRectF) -> QRectF:
    """The part of the top strip's foot that the curve stays highest above."""
    width = min(text_width(display.theme, _caption(display), 0.88) + 1, room.width())
    thresholds, costs = candidates(display).get(display.view.axes.across, (np.empty(0), np.empty(0)))
    xs = plot.xs(thresholds)

    def lowest_cost(left: float) -> float:
        margin = 3 * display.theme.em
        return float(costs[(xs > left - margin) & (xs < left + width + margin)].min(initial=inf))

    left = max(np.linspace(room.left(), room.right() - width, 5).tolist(), key=lowest_cost)
    return QRectF(left, room.top(), width, room.height())


def reading(display: Display) -> list[str]:
    """The cost of the stump on show, under its count of mistakes where the cost is their weight."""
    stump = display.learner
    assert isinstance(stump, Stump)
    values = {"name": _cost_name(display), "cost": amount(_cost_of(display, stump))}
    cost = "{name} = {cost}".format(**values)
    if display.draft is None:
        cost = _("least: {name} = {cost}", **values)
    if _cost_name(display) != "ε":
        return [cost]
    wrong = int(display.frame.mistakes_of(stump).sum())
    return [ngettext("{count} mistake", "{count} mistakes", wrong), cost]


def reading_box(display: Display, plot: Plot, dot: QPointF, across: bool) -> QRectF:
    """Where the line meets its strip. The winner's tag moves to the nearest place that hides no point."""
    em, lines, inner = display.theme.em, reading(display), uncovered(display, plot).adjusted(2, 2, -2, -2)
    width = max(text_width(display.theme, line, _TAG, bold=True) for line in lines) + 1.2 * em
    box = QRectF(0, 0, min(width, inner.width()), (_TAG_LINE * len(lines) + 0.4) * em)
    if across:
        box.moveCenter(QPointF(dot.x(), inner.top()))
    else:
        box.moveCenter(QPointF(inner.right(), dot.y()))
    box = kept_inside(box, inner)
    if display.draft is not None:  # a moving tag that dodged the points would jump about
        return box
    shifts = [QPointF(along, aside) * em for along in range(0, -17, -1) for aside in range(-5, 6)]
    if across:
        shifts = [QPointF(shift.y(), -shift.x()) for shift in shifts]
    places = (
        kept_inside(box.translated(shift), inner) for shift in sorted(shifts, key=QPointF.manhattanLength)
    )
    return clearest(Markers.of(display, plot).obstacles(), places)


def _draw_reading(painter: QPainter, display: Display, box: QRectF) -> None:
    theme, em, writer = display.theme, display.theme.em, Writer(painter, display.theme)
    draw_box(painter, box, colour(theme.learner, 0.94), None, 0.4 * em)
    for index, line in enumerate(reading(display)):
        row = QRectF(box.left(), box.top() + (0.2 + _TAG_LINE * index) * em, box.width(), _TAG_LINE * em)
        writer.line(row, line, theme.panel, CENTRE, _TAG, bold=True)


def strip_readout(display: Display, feature: int, value: float) -> list[str]:
    """The lines of the read-out for a pointer at `value` in that feature's strip."""
    lines, name = [_caption(display)], isolated(feature_name(display.dataset, feature))
    if _shows_steps(display):
        height = _step_function(display, feature, np.array([value]))[0]
        return [*lines, f"f({name} = {pointer_text(display.dataset, feature, value)}) = {signed(height)}"]
    if feature in candidates(display):
        threshold, cost = nearest_candidate(display, feature, value)
        rule = f"{name} ≤ {threshold_text(display.dataset, feature, threshold)}"
        lines.append(f"{rule}: {_cost_name(display)} = {amount(cost)}")
        lines.append(_("The dot is the winner; open dots tie with it"))
    return lines


def _shows_steps(display: Display) -> bool:
    return display.layers.strips == "steps" and len(display.dataset.classes) == 2


def _cost_name(display: Display) -> str:
    """What the search minimises is ε only if it goes by error, and on all the weighted points."""
    settings = display.document.settings
    if settings.criterion_name == "gini":
        return _("impurity")
    if settings.criterion_name == "squared":
        return _("squared error")
    if settings.resample or display.run.algorithm.independent:
        return _("error on the sample")
    return "ε"


def _caption(display: Display) -> str:
    if _shows_steps(display):
        return _("One step function for each feature: F is their sum")
    if _cost_name(display) == "ε":
        return _("weighted error ε of each cut")
    return _("{cost} of each cut", cost=_cost_name(display))


def candidates(display: Display) -> dict[int, tuple[Floats, Floats]]:
    """Thresholds and their costs, for the features in view and the winner's, which ties are measured against."""
    past = display.frame.round
    if past is None or not isinstance(past.learner, Stump):
        return {}
    own = display.document.training_features if past.own else [past.learner.feature or 0]
    return _searched(display.run.trained, past.number, frozenset([*display.view.axes.features, *own]))


@lru_cache(maxsize=2)  # one for each side of a comparison
def _searched(run: Run, t: int, features: frozenset[int]) -> dict[int, tuple[Floats, Floats]]:
    return {
        feature: pair for feature, pair in (run.candidate_errors(t, features) or {}).items() if len(pair[0])
    }


def nearest_candidate(display: Display, feature: int, value: float) -> tuple[float, float]:
    """Its threshold and its cost."""
    thresholds, costs = candidates(display)[feature]
    index = np.abs(thresholds / 2 - value / 2).argmin()
    return float(thresholds[index]), float(costs[index])


def _extremes(display: Display) -> tuple[float, float]:
    curves = [costs for _thresholds, costs in candidates(display).values()]
    return min(float(costs.min()) for costs in curves), max(float(costs.max()) for costs in curves)


def _scale(display: Display) -> Interval:
    """Round numbers on each side of the costs. From 0, a late round's curve would lie flat under ½."""
    least, most = _extremes(display)
    step = 10.0 ** floor(log10(max(most - least, most / 10, 1e-300) / 1.5))
    low, high = floor(least / step + 1e-9), ceil(most / step - 1e-9)
    return Interval(low * step, min(max(high, low + 1) * step, LARGEST))


def _cost_of(display: Display, stump: Stump) -> float:
    if _cost_name(display) == "ε":  # the user's own stump may face the worse way, or lie off the grid
        return display.frame.error_of(stump)
    assert stump.feature is not None and stump.threshold is not None
    return nearest_candidate(display, stump.feature, stump.threshold)[1]


def _draw_errors(painter: QPainter, display: Display, strip: Plot, feature: int) -> QPointF | None:
    """The curve, as far as the search has come. Returns the place of the stump on show, if it is on this strip."""
    theme, past, draft = display.theme, display.frame.round, display.draft
    features = display.view.axes.features
    traced = len(features) if display.traced is None else display.traced
    if feature not in candidates(display) or past is None or traced < features.index(feature):
        return None
    strip = strip._replace(y=_scale(display))
    thresholds, costs = candidates(display)[feature]
    xs, ys = strip.xs(thresholds), strip.ys(costs)
    if traced < len(features) and draft and draft.feature == feature and draft.threshold is not None:
        passed = thresholds <= draft.threshold
        xs, ys = xs[passed], ys[passed]
    ends = [[2 * theme.em, y, strip.rect.width(), y] for y in (strip.rect.top(), strip.rect.bottom())]
    draw_segments(painter, np.array(ends), pen(theme.line, 1, 0.6))
    draw_curve(painter, *thinned(xs, ys, strip.rect), pen(theme.learner, 1.4 * theme.scale))
    if len(thresholds) <= _FEW:  # few enough to tell apart
        draw_segments(painter, np.column_stack([xs - 2, ys, xs + 2, ys]), pen(theme.learner, 4))
    assert isinstance(past.learner, Stump)
    if traced >= len(features) and past.learner.feature is not None:  # a constant stump is on no curve
        _draw_least(painter, display, strip, feature, past.learner)

    stump = draft or past.learner
    if stump.feature != feature or stump.threshold is None or not (draft or display.traced is not None):
        return None
    dot = strip.point(stump.threshold, min(_cost_of(display, stump), strip.y.high))
    if not 0 <= dot.x() <= strip.rect.width():
        return None
    stem = [dot.x(), dot.y(), dot.x(), strip.rect.bottom() + theme.em]
    draw_segments(painter, np.array([stem]), pen(theme.learner, 2))
    draw_dot(painter, dot, 0.36 * theme.em, theme.learner, theme.panel)
    return dot


def _draw_least(painter: QPainter, display: Display, strip: Plot, feature: int, winner: Stump) -> None:
    """A dot on the winner, and open dots on whatever else has the least cost."""
    theme, (least, most) = display.theme, _extremes(display)
    thresholds, costs = candidates(display)[feature]
    xs, ys = strip.xs(thresholds), strip.ys(costs)
    tolerance = tie_tolerance(display.run.sample.training) * max(most, 1.0)
    ties = np.flatnonzero((costs <= least + tolerance) & (xs >= 0) & (xs <= strip.rect.width()))
    ties = ties[:: 1 + len(ties) // 1_000]
    # At most one open dot in each nine pixels.
    apart = {x // 9: QPointF(x, y) for x, y in zip(xs[ties].tolist(), ys[ties].tolist(), strict=True)}
    for centre in apart.values():
        draw_dot(painter, centre, 0.25 * theme.em, theme.panel, theme.learner)
    if winner.feature == feature and winner.threshold is not None:
        x = strip.point(winner.threshold, 0).x()
        y = ys[np.abs(xs - x).argmin()]
        draw_dot(painter, QPointF(x, y), 0.28 * theme.em, theme.learner, theme.learner)


def _step_function(display: Display, feature: int, values: Floats) -> Floats:
    """The stumps on this feature, added up. The first strip also takes what is constant on the canvas."""
    leaves = display.plane.leaves(display.frame.combined)
    upward = (leaves[:, 2] > -inf) | (leaves[:, 3] < inf)
    across = feature == display.view.axes.across
    leaves = leaves[upward != across]
    lows, highs = leaves.T[0:2] if across else leaves.T[2:4]
    votes = display.plane.votes(leaves)
    size = len(values) + 1
    starts, ends = values.searchsorted(lows, "right"), values.searchsorted(highs, "right")
    return (np.bincount(starts, votes, size) - np.bincount(ends, votes, size)).cumsum(dtype=float)[:-1]


def _draw_steps(painter: QPainter, display: Display, strip: Plot, feature: int) -> None:
    count, theme = round(strip.rect.width()), display.theme
    axes = zip(display.view.axes.features, (display.view.x, display.view.y), strict=False)
    functions = {other: _step_function(display, other, axis.centres(count)) for other, axis in axes}
    reach = max(float(np.abs(heights).max()) for heights in functions.values()) or 1.0
    strip, heights = strip._replace(y=Interval(-reach, reach)), functions[feature]
    xs, ys = np.linspace(0.5, count - 0.5, count), strip.ys(heights)
    bars = np.column_stack([xs, np.full(count, strip.rect.center().y()), xs, ys])
    for index, side in enumerate((heights < 0, heights > 0)):
        draw_segments(painter, bars[side], pen(theme.class_colour(index), 1, 0.4))
    draw_curve(painter, xs, ys, pen(theme.ink))
