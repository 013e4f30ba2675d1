"""A stretch of one axis. Works in halves, so that even −1e308 to 1e308 does not overflow."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import LARGEST, Array, Floats

_FEW = 30  # so few values get a wider margin: their markers are large, and a textbook's thresholds may lie outside them
# In lengths of the interval: further values are clamped to this, off screen and safe for a painter.
_FAR = 1e4


class Interval(NamedTuple):
    low: float
    high: float

    @classmethod
    def around(cls, centre: float, half: float) -> Interval:
        half = min(max(half, 4 * math.ulp(centre), 1e-300), LARGEST)
        return cls(max(centre - half, -LARGEST), min(centre + half, LARGEST))

    @classmethod
    def covering(cls, values: Array, margin: float = 0.14) -> Interval:
        """Around all the values, with a margin."""
        if not len(values):
            return cls(-2.0, 2.0)
        tight = cls(float(values.min()), float(values.max()))
        if tight.low == tight.high:
            return cls.around(tight.low, max(1.0, abs(tight.low) / 10))
        if margin and len(values) <= _FEW:
            margin = 0.28
        return cls.around(tight.at(0.5), tight.half * (1 + margin))

    @property
    def half(self) -> float:
        """Half its length."""
        return self.high / 2 - self.low / 2

    def at(self, fraction: float) -> float:
        """The value at that fraction of the way from low to high."""
        return min(max(2 * (self.low / 2 + fraction * self.half), -LARGEST), LARGEST)

    def tidy_at(self, fraction: float) -> float:
        """As `at`, rounded to the precision of a mouse click."""
        value = self.at(fraction)
        return round(value, 3 - math.floor(math.log10(self.half))) + 0.0 if abs(value) < 1e300 else value

    def nudged(self, values: Floats, fraction: float) -> Floats:
        """The values moved along by a fraction of its length."""
        distance = Interval(-self.half, self.half).tidy_at(0.5 + fraction)
        with np.errstate(over="ignore"):
            return (values + distance).clip(-LARGEST, LARGEST)

    def centres(self, count: int) -> Floats:
        """The middles of `count` equal parts."""
        return 2 * (self.low / 2 + (np.arange(count) + 0.5) / count * self.half)

    def fractions(self, values: Array | float) -> Floats:
        """How far along each value lies: 0 at low, 1 at high."""
        with np.errstate(over="ignore"):
            shares: Floats = (np.asarray(values) / 2 - self.low / 2) / self.half
        return np.minimum(np.maximum(shares, -_FAR), _FAR)

    def fraction(self, value: float) -> float:
        """As `fractions`, for one value and without numpy's overhead."""
        share = (float(value) / 2 - self.low / 2) / self.half
        if share < -_FAR:
            return -_FAR
        if share > _FAR:
            return _FAR
        return share

    def zoomed(self, factor: float, about: float = 0.5) -> Interval:
        """Scaled by `factor`, with the value at the fraction `about` staying put."""
        return Interval.around(self.at(about + (0.5 - about) * factor), self.half * factor)

    def shifted(self, fraction: float) -> Interval:
        return Interval.around(self.at(0.5 + fraction), self.half)

    def ticks(self, most: int, least_step: float = 0.0) -> list[float]:
        """At most about `most` round values, at steps of 1, 2 or 5 times a power of ten."""
        wanted = max(self.half / max(most, 2.5) * 2, least_step, math.ulp(max(-self.low, self.high)))
        power = 10.0 ** math.floor(math.log10(wanted))
        step = min(next(power * n for n in (1, 2, 5, 10) if power * n >= wanted * (1 - 1e-9)), 1e308)
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return sorted({index * step for index in range(first, last + 1)})
