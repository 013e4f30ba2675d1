"""Columns whose values have an order, but are not numbers: dates, durations and ordered categories."""

from typing import Literal, NamedTuple

import numpy as np

from adaviz.core.arrays import Array, Floats

ScaleKind = Literal["date", "duration", "ordered"]
MICROSECONDS_A_DAY = 86_400_000_000


class Scale(NamedTuple):
    """Such a column is one feature: days since 1970-01-01, a number of days, or a position in `order`."""

    column: str
    kind: ScaleKind
    order: tuple[str, ...] = ()  # the ordered categories, lowest first
    utc: bool = False  # the dates came with time zones, and are counted in UTC
    day_first: bool | None = None  # how the table wrote a date such as 03/04/2024, if it did


def to_days(times: Array) -> Floats:
    """datetime64 or timedelta64 of any unit as days, to the microsecond. NaT becomes NaN."""
    microseconds = times.astype(f"{times.dtype.kind}8[us]").astype(np.int64)
    return np.where(np.isnat(times), np.nan, microseconds / MICROSECONDS_A_DAY)


def to_microseconds(days: float) -> int:
    """The inverse of `to_days`. A float of days is too coarse for single microseconds in far-off years."""
    whole, part = divmod(days, 1)
    for step in (1_000_000, 1000, 1):
        microseconds = int(whole) * MICROSECONDS_A_DAY + round(part * MICROSECONDS_A_DAY / step) * step
        if float(microseconds) / MICROSECONDS_A_DAY == days:
            break
    return microseconds
