"""The horizontal axis of one column's plot. A place on it is a fraction, from 0 at the left to 1 at the right."""

import numpy as np

from adaviz.core.arrays import Floats, distinct
from adaviz.core.interval import Interval
from adaviz.core.jitter import repeated_levels, spread
from adaviz.core.run import Run
from adaviz.drawing.plot import Ticks, ticks_for
from adaviz.explain.values import value_text, value_ticks
from adaviz.language import _, isolated

_SAMPLE = 2_000  # rows, which are enough to lay out an axis
_MOST_SLOTS = 8  # values or words that each get an equal share of the axis
_MARGIN = 0.05
_CROWDED = 0.2  # the share of an axis below which its middle 80% of values would be hard to tell apart
_CROWDED_HALF = 0.1  # the same for any half of its values
_JITTER = 0.32  # of the distance to the next value
_LEAST_EMS = 13  # a narrower axis is ticked as if this wide, since one tick gives no scale
_BAND_CELLS = 32
_BAR_GAP = 0.1  # of a word's slot, on each side


class ColumnAxis:
    """The function is drawn as level cells, the same at every round, so that one round can blend into the next."""

    stops: Floats  # values that the pointer can pick
    lefts: Floats  # of each cell
    rights: Floats
    probes: Floats  # a value in each cell
    is_uneven = False
    _jitter: float
    _edges: Floats  # which no row is jittered across

    def __init__(self, run: Run, index: int) -> None:
        self.index, self.column = index, run.by_column.columns[index]
        self._dataset = dataset = run.document.dataset
        self.gaps = None
        if dataset.gaps is not None and dataset.gaps[:, self.column.features.start].any():
            self.gaps = dataset.gaps[:, self.column.features.start]

    def places(self, values: Floats) -> Floats:
        raise NotImplementedError

    def text(self, value: float) -> str:
        raise NotImplementedError

    def ticks(self, ems: float) -> Ticks:
        """Places and labels for an axis of this width."""
        raise NotImplementedError

    def below(self, feature: int, threshold: float) -> list[tuple[float, float, bool]]:
        """The stretches into which a split cuts the axis, and whether each is at or below the threshold."""
        raise NotImplementedError

    def row_places(self, points: Floats) -> Floats:
        return spread(self.places(self.column.values(points)), self._jitter, self._edges, 0)

    def nearest(self, place: float) -> float:
        return float(self.stops[np.abs(self.places(self.stops) - place).argmin()])


class NumberAxis(ColumnAxis):
    """Linear, unless the values are few, or so skewed that most rows would share a few pixels."""

    def __init__(self, run: Run, index: int) -> None:
        super().__init__(run, index)
        effects, values = run.by_column, self.column.values(self._dataset.points)
        sample = values[:: 1 + len(values) // _SAMPLE]
        whole = Interval.covering(values, 0)
        if len(values) and values.min() < values.max():  # exactly, so that no row falls outside
            whole = Interval(float(values.min()), float(values.max()))
        self.stops = distinct(np.append(sample, [values.min(), values.max()] if len(values) else whole))
        self._has_slots = 0 < len(self.stops) <= min(_MOST_SLOTS, len(sample) / 2)
        if self._has_slots:
            self._knots, self._at = self.stops, Interval(0, 1).centres(len(self.stops))
        else:
            self._knots, shares = self._knots_of(sample, whole)
            self._at = _MARGIN + (1 - 2 * _MARGIN) * shares
        levels = self.places(repeated_levels(sample))
        self._jitter = _JITTER * float(np.median(np.diff(levels))) if len(levels) > 1 else 0.0
        steps = np.empty(0)
        if effects.has_steps:
            steps = self.places(effects.function(index, effects.last).thresholds)
        self._edges = np.append(steps, [0, 1])
        edges = distinct(np.append(steps, np.linspace(0, 1, _BAND_CELLS + 1)).round(3))
        self.lefts, self.rights = edges[:-1], edges[1:]
        self.probes = self._values((self.lefts + self.rights) / 2)

    def _knots_of(self, sample: Floats, whole: Interval) -> tuple[Floats, Floats]:
        """Values and their shares of the way along. On an uneven axis those lie between the value's and its rank's."""
        if len(sample):
            deciles = np.quantile(self.stops, np.linspace(0, 1, 11), method="nearest")
            low, high = whole.fractions(np.quantile(sample, (0.1, 0.9), method="nearest"))
            quartiles = whole.fractions(np.quantile(sample, np.linspace(0, 1, 5), method="nearest"))
            is_crowded = high - low < _CROWDED or (quartiles[2:] - quartiles[:-2]).min() < _CROWDED_HALF
            self.is_uneven = bool(is_crowded and len(self.stops) > 2)
        if not self.is_uneven:
            return np.array(whole), np.array([0.0, 1.0])
        knots = distinct(deciles)
        return knots, 0.8 * np.linspace(0, 1, len(knots)) + 0.2 * whole.fractions(knots)

    def places(self, values: Floats) -> Floats:
        # Halved, so that no difference overflows.
        return np.interp(values / 2, self._knots / 2, self._at, left=0.0, right=1.0)

    def _values(self, places: Floats) -> Floats:
        values: Floats = 2 * np.interp(places, self._at, self._knots / 2)
        return values

    def text(self, value: float, digits: int = 6) -> str:
        return value_text(self._dataset, self.column.features.start, value, digits)

    def ticks(self, ems: float) -> Ticks:
        feature, whole = self.column.features.start, Interval(*self._knots[[0, -1]].tolist())
        if self._has_slots:
            ticks = tuple((value, self.text(value, 3)) for value in self.stops.tolist())
        elif self._dataset.scale(feature):
            ticks = value_ticks(self._dataset, feature, whole, int(ems / 5))
        elif self.is_uneven:
            values = map(self._round_near, np.linspace(_MARGIN, 1 - _MARGIN, max(int(ems / 3.5), 3)))
            ticks = tuple((value, self.text(value)) for value in values)
        else:
            # Neighbouring floats have no step between them.
            widened = Interval.around(whole.at(0.5), whole.half)
            ticks = ticks_for(widened, max(ems, _LEAST_EMS), 2.6)
            ticks = tuple(tick for tick in ticks if whole.low <= tick[0] <= whole.high)
        places = self.places(np.array([value for value, _label in ticks], dtype=float))
        return tuple(zip(places.tolist(), (label for _value, label in ticks), strict=True))

    def _round_near(self, place: float) -> float:
        """The value with the fewest digits that lies close to a place."""
        low, value, high = self._values(place + np.array([-0.08, 0, 0.08])).tolist()
        rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18))
        return next((each for each in rounded if low <= each <= high), value)

    def below(self, feature: int, threshold: float) -> list[tuple[float, float, bool]]:
        place = float(self.places(np.array([threshold]))[0])
        return [(0.0, place, True), (place, 1.0, False)]


class WordAxis(ColumnAxis):
    """A slot for each word. Of many, those that the model splits on go by effect, and the rest share the last."""

    def __init__(self, run: Run, index: int, shown_class: int) -> None:
        super().__init__(run, index)
        features, count = self.column.features, len(self.column.words)
        words = np.arange(count)
        if count > _MOST_SLOTS:
            importances = run.importances()
            assert importances is not None
            words = np.flatnonzero(importances[features.start : features.stop])
            points = np.zeros((len(words), len(self._dataset.features)))
            points[np.arange(len(words)), features.start + words] = 1
            heights = np.atleast_2d(run.by_column.parts(points, len(run.rounds))[index].T)[shown_class]
            words = words[np.argsort(-heights, kind="stable")]
        self._labels = [isolated(self.column.words[word]) for word in words.tolist()]
        self._slots = np.full(count + 1, len(words))
        self._slots[words] = np.arange(len(words))
        marks = self._dataset.points[:, features.start : features.stop]
        if len(words) < count or marks.sum() < len(marks):
            words = np.append(words, (self._slots == len(words)).argmax())
            self._labels.append(_("others"))
        self.stops = self.probes = words.astype(float)
        self._width = 1 / len(words)
        self._edges = np.linspace(0, 1, len(words) + 1)
        self.lefts = self._edges[:-1] + _BAR_GAP * self._width
        self.rights = self._edges[1:] - _BAR_GAP * self._width
        self._jitter = _JITTER * self._width

    def places(self, values: Floats) -> Floats:
        places: Floats = np.minimum((self._slots[values.astype(np.intp)] + 0.5) * self._width, 1.0)
        return places

    def text(self, value: float) -> str:
        slot = self._slots[int(value)]
        return self._labels[min(slot, len(self._labels) - 1)]

    def ticks(self, ems: float) -> Ticks:
        return tuple(zip(self.places(self.stops).tolist(), self._labels, strict=True))

    def below(self, feature: int, threshold: float) -> list[tuple[float, float, bool]]:
        left = self._slots[feature - self.column.features.start] * self._width
        right = left + self._width
        return [(0.0, left, threshold >= 0), (left, right, threshold >= 1), (right, 1.0, threshold >= 0)]


def column_axis(run: Run, index: int, shown_class: int) -> ColumnAxis:
    if run.by_column.columns[index].words:
        return WordAxis(run, index, shown_class)
    return NumberAxis(run, index)
