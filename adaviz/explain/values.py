"""A feature's values as its column has them: numbers, words, dates, durations or ordered categories."""

import math
from datetime import timedelta

import numpy as np

from adaviz.core.arrays import Floats
from adaviz.core.dataset import Dataset
from adaviz.core.interval import Interval
from adaviz.core.jitter import repeated_levels
from adaviz.core.scale import MICROSECONDS_A_DAY, Scale, to_days, to_microseconds
from adaviz.core.view import is_spread
from adaviz.explain.numbers import required_number, short
from adaviz.language import _, isolated, ngettext

_MOST_LEVELS = 8
_MOST_DAYS = 1e8  # beyond this, microseconds overflow
_ROUNDINGS = (MICROSECONDS_A_DAY, 60_000_000, 1_000_000, 1000, 1)  # microseconds, from a day down
# The steps between a date axis's ticks, longest first: numpy's unit, how many of it, and its length in days.
_DATE_STEPS = (
    *(("Y", count, 365.25) for count in (1000, 500, 200, 100, 50, 20, 10, 5, 2, 1)),
    *(("M", count, 30.44) for count in (6, 3, 2, 1)),
    *(("D", count, 1) for count in (14, 7, 4, 2, 1)),
    *(("m", count, 1 / 1440) for count in (720, 360, 180, 60, 30, 15, 5, 2, 1)),
    *(("s", count, 1 / 86400) for count in (30, 15, 5, 2, 1)),
)


def value_text(dataset: Dataset, feature: int, value: float, digits: int = 6) -> str:
    """One value: a date, a duration, a category, or a number to so many digits."""
    if scale := dataset.scale(feature):
        return _on_scale(scale, value) or short(value, digits)
    one_hot = dataset.origin and dataset.origin.word(feature)
    if one_hot and value == 1:
        return isolated(one_hot[1])
    if one_hot and value == 0:
        return isolated(other_word(dataset, feature) or "") or _("not {word}", word=isolated(one_hot[1]))
    return short(value, digits)


def pointer_text(dataset: Dataset, feature: int, value: float) -> str:
    """As `value_text` for any place on an axis: the nearest category, day or second stands for it."""
    scale = dataset.scale(feature)
    if not scale or not abs(value) < _MOST_DAYS:
        return short(value, 6)
    if scale.kind == "ordered":
        return _on_scale(scale, min(max(round(value), 0), len(scale.order) - 1))
    steps = 86_400 if (dataset.points[:, feature] % 1).any() else 1
    return _on_scale(scale, round(value * steps) / steps)


def parse_value(dataset: Dataset, feature: int, text: str) -> float:
    """What the user typed for a feature. Raises a ValueError for them to read."""
    if scale := dataset.scale(feature):
        from adaviz.files.tables.dates import (
            typed_value,  # the library loads the table reader only if it must
        )

        return typed_value(scale, text)
    return required_number(text)


def other_word(dataset: Dataset, feature: int) -> str | None:
    """For a one-hot feature of a column with just two categories, the other category."""
    origin = dataset.origin
    if not (origin and (found := origin.word(feature))):
        return None
    others = [word for word in origin.levels[origin.inputs.index(found[0])] if word != found[1]]
    return others[0] if len(others) == 1 else None


def threshold_text(dataset: Dataset, feature: int, threshold: float) -> str:
    """As briefly as leaves every point on its own side. A number has at least five digits."""
    values = dataset.points[:, feature]
    if scale := dataset.scale(feature):
        for rounded in _rounded_down(scale, values, threshold):
            if _same_sides(values, rounded, threshold) and (text := _on_scale(scale, rounded, values)):
                return text
    for digits in range(5, 17):
        if _same_sides(values, float(f"{threshold:.{digits}g}"), threshold):
            whole = 1e5 <= abs(threshold) < 1e12  # 123456.5 reads better than 1.2346e5
            return short(threshold, max(digits, 13 * whole))
    return short(threshold, 17)


def value_ticks(
    dataset: Dataset, feature: int, axis: Interval | None = None, most: int = 5
) -> tuple[tuple[float, str], ...]:
    """An axis's own ticks: categories, dates, or the few values of a jittered feature. None for plain numbers.

    Of dates and ordered categories there are at most `most`, within `axis` or else among the feature's values.
    """
    values = dataset.points[:, feature]
    if (scale := dataset.scale(feature)) and len(values):
        return _scale_ticks(scale, axis or Interval(float(values.min()), float(values.max())), max(most, 2))
    if dataset.origin and dataset.origin.word(feature):
        return (0, value_text(dataset, feature, 0)), (1, value_text(dataset, feature, 1))
    if not is_spread(dataset):
        return ()
    levels = repeated_levels(values)
    if not 1 < len(levels) <= _MOST_LEVELS:
        return ()
    halves = levels / 2  # so that no difference overflows
    if np.diff(halves).min() <= (halves[-1] - halves[0]) / 12:  # the labels would collide
        return ()
    return tuple((level, short(level, 4)) for level in levels.tolist())


def _same_sides(values: Floats, one: float, other: float) -> bool:
    low, high = sorted((one, other))
    return low == high or not ((values > low) & (values <= high)).any()


def _rounded_down(scale: Scale, values: Floats, threshold: float) -> list[float]:
    """To a category, or to a day, a minute and so on. Downwards, so that ≤ holds for new rows of that precision too."""
    if scale.kind == "ordered":
        return [math.floor(threshold)]
    if not abs(threshold) < _MOST_DAYS:
        return []
    roundings = _ROUNDINGS[1:] if (values % 1).any() else _ROUNDINGS
    microseconds = to_microseconds(threshold)
    if microseconds / MICROSECONDS_A_DAY > threshold:  # that was the nearest, and may be the next row's
        microseconds -= 1
    return [float(microseconds // step * step) / MICROSECONDS_A_DAY for step in roundings]


def _on_scale(scale: Scale, value: float, among: Floats | None = None) -> str:
    """Empty where the scale has no such value. Midnight is spelt out `among` times of day."""
    if not abs(value) < _MOST_DAYS:
        return ""
    if scale.kind == "ordered":
        is_category = value % 1 == 0 and 0 <= value < len(scale.order)
        return isolated(scale.order[int(value)]) if is_category else ""
    microseconds = to_microseconds(value)
    if scale.kind == "duration":
        return _duration(microseconds)
    moment = np.datetime64(microseconds, "us")
    text = str(np.datetime_as_string(moment, "auto")).replace("T", " ")
    if value % 1 == 0 and among is not None and (among % 1).any():
        text += " 00:00"
    return f"{text} UTC" if scale.utc else text


def _duration(microseconds: int) -> str:
    """Such as 3 days, 4:30:00 or 1 day 0:00:05."""
    days, rest = divmod(abs(microseconds), MICROSECONDS_A_DAY)
    parts = []
    if days or not rest:
        parts.append(ngettext("{count} day", "{count} days", days))
    if rest:
        parts.append(str(timedelta(microseconds=rest)))
    return ("−" if microseconds < 0 else "") + " ".join(parts)


def _scale_ticks(scale: Scale, axis: Interval, most: int) -> tuple[tuple[float, str], ...]:
    low, high = max(axis.low, -_MOST_DAYS), min(axis.high, _MOST_DAYS)
    if low > high:
        return ()
    if scale.kind == "ordered":
        shown = range(max(0, math.ceil(low)), min(len(scale.order), math.floor(high) + 1))
        return tuple((at, _on_scale(scale, at)) for at in shown[:: math.ceil(len(shown) / most) or 1])
    if scale.kind == "duration" and high - low > most:
        return tuple((at, _on_scale(scale, at)) for at in Interval(low, high).ticks(most, 1))
    ticks = np.array([], "M8[D]")
    for unit, count, days in _DATE_STEPS:
        if (high - low) / (count * days) > most + 1:
            break
        ends = np.array([to_microseconds(low), to_microseconds(high)], "M8[us]").astype(f"M8[{unit}]")
        first, last = ends.astype(np.int64).tolist()
        zero = -1970 if unit == "Y" else 0  # so that years are round
        finer = np.arange(first - (first - zero) % count, last + 1, count).astype(f"M8[{unit}]")
        finer = finer[(low <= to_days(finer)) & (to_days(finer) <= high)]
        if len(ticks) < len(finer) <= most:
            ticks = finer
    places = to_days(ticks).tolist()
    if scale.kind == "duration":
        return tuple((at, _on_scale(scale, at)) for at in places)
    return tuple(zip(places, _date_labels(np.datetime_as_string(ticks).tolist()), strict=True))


def _date_labels(stamps: list[str]) -> list[str]:
    """Among times of day, a date stands for its midnight, or else comes before the first time."""
    labels = [stamp.partition("T")[2] or stamp for stamp in stamps]
    midnights = [at for at, label in enumerate(labels) if not label.strip("0:")]
    for at in midnights:
        labels[at] = stamps[at].partition("T")[0]
    if stamps and not midnights:
        labels[0] = stamps[0].replace("T", " ")
    return labels
