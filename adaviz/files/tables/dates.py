"""What one cell says as a date or a duration, in days.

The patterns only decide what is handed to a parser: dateutil would also make a date of `May`, `3` or `1-2`.
"""

import math
import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from adaviz.core.scale import MICROSECONDS_A_DAY, Scale, ScaleKind
from adaviz.files.tables.cells import tidy
from adaviz.files.tables.errors import quoted, quoted_list
from adaviz.language import _, unmarked

_EPOCH = datetime(1970, 1, 1)
_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.+Z-]*)?")
_CLOCK = re.compile(
    r"(?:T|,? |(?<=日))(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?))?)$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"\d{4}([-/.])\d\d?\1\d\d?|\d{4}年\d\d?月\d\d?日")
_MONTH_ONLY = re.compile(r"(19|20)\d\d([-/]\d\d|年\d\d?月)")
_YEAR_LAST = re.compile(r"\d\d?([-/.])\d\d?\1\d{4}")
_DAY = r"\d\d?(st|nd|rd|th)?"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_MONTH_BY_NAME = re.compile(
    rf"([a-z]+,? )?({_DAY}[- ]{_MONTH},?|{_MONTH} {_DAY},?)[- ]\d{{4}}|{_MONTH}[- ]\d{{4}}", re.IGNORECASE
)
_SHORT_YEAR = re.compile(rf"\d\d?(/\d\d?/|-\d\d-|\.\d\d\.|-{_MONTH}-)\d\d", re.IGNORECASE)
# As pandas, Python and adaviz write one: 3 days 04:30:00, -1 day, 23:00:00 or 4:30:00.
_DURATION = re.compile(
    r"(?=.)(?:(?P<days>-?\d{1,8}) ?(?:days?|天),? ?)?"
    r"(?:(?P<sign>[+-]?)(?P<hours>\d{1,8}):(?P<minutes>[0-5]\d):(?P<seconds>[0-5]\d(?:\.\d+)?))?"
)
# The fields of Java's patterns, in which ARFF declares a date, as strptime has them.
_JAVA_FIELDS = {"yyyy": "%Y", "yy": "%y", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"}
_JAVA_FIELDS |= {"HH": "%H", "H": "%H", "mm": "%M", "ss": "%S", "SSS": "%f", "Z": "%z", "XXX": "%z"}


class Time(NamedTuple):
    """A date or a duration under each reading of 03/04/2024. One that gives no date is NaN."""

    kind: ScaleKind
    day_first: float
    month_first: float
    utc: bool = False
    year_last: bool = False  # so written that the order of day and month matters


def read_time(cell: str, pattern: str = "") -> Time | None:
    """None unless the cell is a date or a duration. `pattern` is the one that an ARFF file declares."""
    try:
        if pattern and (layout := _strptime_layout(pattern)):
            return _date(datetime.strptime(cell.strip(), layout))
        if _ISO.fullmatch(cell):  # the commonest form, many times faster than the others
            return _date(datetime.fromisoformat(cell))
    except ValueError:
        pass
    text = tidy(cell).replace("−", "-")
    try:
        return _duration(text) or _written_date(text)
    except (ValueError, OverflowError):
        return None


def has_short_year(cell: str) -> bool:
    """Like 03/04/05, which shows neither its century nor which number is the year."""
    return bool(_SHORT_YEAR.fullmatch(_CLOCK.sub("", cell)))


def typed_value(scale: Scale, text: str) -> float:
    """A date, duration or ordered category that the user typed. A ValueError says what to type instead."""
    text = tidy(unmarked(text))
    if scale.kind == "ordered":
        if text in scale.order:
            return scale.order.index(text)
        raise ValueError(
            _("{text} is not one of {words}.", text=quoted(text), words=quoted_list(scale.order))
        )
    time = read_time(text)
    if time and time.kind == scale.kind and not time.year_last:
        return time.day_first
    if scale.kind == "date":
        raise ValueError(_("{text} is not a date such as 2024-02-21 or 2024-02-21 14:30.", text=quoted(text)))
    raise ValueError(_("{text} is not a duration such as 3 days or 4:30:00.", text=quoted(text)))


def _days(span: timedelta) -> float:
    """To the last bit as `to_days` has it, so that a file and a frame agree."""
    return float(span // timedelta.resolution) / MICROSECONDS_A_DAY


def _date(moment: datetime) -> Time:
    utc = moment.tzinfo is not None
    days = _days(moment - (_EPOCH.replace(tzinfo=UTC) if utc else _EPOCH))
    return Time("date", days, days, utc)


def _duration(text: str) -> Time | None:
    if not (parts := _DURATION.fullmatch(text)):
        return None
    clock = timedelta(
        hours=int(parts["hours"] or 0),
        minutes=int(parts["minutes"] or 0),
        seconds=float(re.sub(r"(?<=\.\d{6})\d+", "", parts["seconds"] or "0")),
    )
    days = _days(timedelta(int(parts["days"] or 0)) + (-clock if parts["sign"] == "-" else clock))
    return Time("duration", days, days)


def _written_date(text: str) -> Time | None:
    day, *clock = _CLOCK.split(text)

    def reading(day_first: bool) -> Time | None:
        moment = _day(day, day_first)
        if moment and clock:
            moment = datetime.combine(moment, _parsed(clock[0].upper()).timetz())
        return _date(moment) if moment else None

    if not _YEAR_LAST.fullmatch(day):
        return reading(False)
    readings = reading(True), reading(False)
    if not any(readings):
        return None
    day_first, month_first = (each.day_first if each else math.nan for each in readings)
    return Time("date", day_first, month_first, any(each and each.utc for each in readings), year_last=True)


@lru_cache(maxsize=50_000)  # a column of times has few different days
def _day(text: str, day_first: bool) -> datetime | None:
    numbers = " ".join(re.findall(r"\d+", text))
    try:
        if _YEAR_FIRST.fullmatch(text):
            return datetime.strptime(numbers, "%Y %m %d")
        if _MONTH_ONLY.fullmatch(text):
            return datetime.strptime(numbers, "%Y %m")
        if _YEAR_LAST.fullmatch(text):
            return datetime.strptime(numbers, "%d %m %Y" if day_first else "%m %d %Y")
        return _parsed(text) if _MONTH_BY_NAME.fullmatch(text) else None
    except ValueError:
        return None


@lru_cache(maxsize=100_000)
def _parsed(text: str) -> datetime:
    """For names of months, and AM and PM, which strptime would take from the system's language."""
    from dateutil.parser import parse

    moment: datetime = parse(text, default=_EPOCH)
    return moment


@lru_cache
def _strptime_layout(pattern: str) -> str:
    """Empty where the pattern has a field that is not known here."""
    layout = ""
    for piece in re.finditer(r"'([^']*)'|([A-Za-z])\2*|.", pattern):
        if not piece[2]:
            layout += piece[0].strip("'").replace("%", "%%")
        elif piece[0] in _JAVA_FIELDS and _JAVA_FIELDS[piece[0]] not in layout:
            layout += _JAVA_FIELDS[piece[0]]
        else:
            return ""
    return layout
