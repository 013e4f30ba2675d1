"""The vertical scale that all the plots share."""

import numpy as np

from adaviz.core.arrays import Floats
from adaviz.core.effects import Effects
from adaviz.core.interval import Interval
from adaviz.explain.numbers import short

_ZOOMS = (16, 8, 4, 2, 1)
_FIRST_STRETCH = 4  # rounds
_MOST_ROWS = 0.995  # the share of the rows whose effects always fit
_HEADROOM = 1.25


class SharedScale:
    """It holds the whole run. Early steps would vanish on that, so it starts zoomed in and widens by doubling."""

    def __init__(self, effects: Effects, columns: frozenset[int], shown_class: int) -> None:
        self._effects, self._columns, self._class = effects, columns, shown_class
        self._whole = float(np.atleast_1d(effects.limit)[shown_class]) or 1.0
        self._peaks: dict[int, float] = {}
        self.cut_off: frozenset[int] = frozenset()  # the columns that end up beyond the scale
        if columns and len(effects.dot_rows) * (1 - _MOST_ROWS) >= 1:
            self._leave_out_extremes()

    def _leave_out_extremes(self) -> None:
        """Or the effects of a few rows would flatten every other plot."""
        effects, columns = self._effects, sorted(self._columns)
        dots = np.abs(np.atleast_3d(effects.dots(effects.last)[columns])[..., self._class])
        usual = _HEADROOM * float(np.quantile(dots, _MOST_ROWS, axis=1, method="higher").max())
        peaks = dots.max(axis=1).tolist()
        if effects.has_steps:
            peaks = [self._largest(effects.function(j, effects.last).heights) for j in columns]
        if 0 < _HEADROOM * usual < max(peaks):
            self._whole = usual
            self.cut_off = frozenset(j for j, peak in zip(columns, peaks, strict=True) if peak > usual)

    def limit(self, t: int) -> float:
        """The effect at a plot's top in round t. It looks ahead to the next power of two, and so seldom changes."""
        rounds = [_FIRST_STRETCH]
        while rounds[-1] < t:
            rounds.append(2 * rounds[-1])
        if rounds[-1] >= self._effects.last:
            return self._whole
        peak = max(map(self._peak, [*rounds, max(t - 1, 0), t]))
        return next((self._whole / zoom for zoom in _ZOOMS if peak <= self._whole / zoom), self._whole)

    def ticks(self, t: int) -> list[tuple[float, str]]:
        """Shares of the limit, and their labels."""
        return _ticks(self.limit(t))

    def all_labels(self) -> list[str]:
        """Of any round, so that the plots never shift to make room."""
        return [label for zoom in _ZOOMS for _share, label in _ticks(self._whole / zoom)]

    def _peak(self, t: int) -> float:
        if t not in self._peaks:
            effects = self._effects
            if effects.has_steps:
                heights = [effects.function(j, t).heights for j in self._columns]
            else:
                heights = list(effects.dots(t))
            self._peaks[t] = max(map(self._largest, heights), default=0.0)
        return self._peaks[t]

    def _largest(self, heights: Floats) -> float:
        return float(np.abs(np.atleast_2d(heights.T)[self._class]).max(initial=0))


def _ticks(limit: float) -> list[tuple[float, str]]:
    top = max(Interval(0, limit).ticks(5))
    return [(top / limit, "+" + short(top, 6)), (0.0, "0"), (-top / limit, short(-top, 6))]
