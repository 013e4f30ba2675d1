"""Numbers as people read them."""

import math
from fractions import Fraction

from adaviz.language import _

_ASCII = str.maketrans("−₀₁₂₃₄₅₆₇₈₉", "-0123456789")


def decimal(value: float, places: int = 4) -> str:
    """To fixed places, or to its first digits where those would hide the value."""
    if math.isnan(value):
        return ""
    if value == 0 or 10.0 ** (1 - places) <= abs(value) < 1e6:
        return f"{value + 0.0:.{places}f}".replace("-", "−")
    if 0.001 <= abs(value) < 1:
        return _typeset(f"{value:#.2g}")
    return _typeset(f"{value:.{min(max(places - 2, 1), 2)}e}")


def amount(value: float) -> str:
    """A size in the data's own units, such as a squared error: 788,123,456 rather than 7.88e8."""
    if 1e4 <= abs(value) < 1e15:
        return f"{value:,.0f}".replace("-", "−")
    if 100 <= abs(value) < 1e4:
        return f"{value:,.1f}".replace("-", "−")
    return decimal(value)


def signed(value: float, places: int = 4) -> str:
    """As `decimal`, with + before a positive number."""
    return ("+" if value > 0 else "") + decimal(value, places)


def short(value: float, digits: int = 10) -> str:
    """A coordinate or a setting, with no trailing zeros and no rounding error."""
    return _typeset(f"{value + 0.0:.{digits}g}")


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly that."""
    if 0 < share < 0.0005 or 0.9995 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def either(exact: Fraction | None, value: float, places: int = 4) -> str:
    """The exact fraction if there is one, otherwise the decimal."""
    return decimal(value, places) if exact is None else str(exact)


def both(exact: Fraction | None, value: float) -> str:
    """The exact fraction with its decimal, as in 3/14 = 0.2143; or the decimal alone."""
    return f"{exact} = {decimal(value)}" if exact is not None and exact.denominator > 1 else decimal(value)


def tick_labels(values: list[float]) -> list[str]:
    """With the fewest digits that still say where each tick is."""
    step = values[1] - values[0] if len(values) > 1 else math.inf
    digits = next(
        (d for d in range(6, 17) if all(abs(float(f"{v:.{d}g}") - v) <= step / 100 for v in values)), 17
    )
    return [short(value, digits) for value in values]


def parse_number(text: str) -> float | None:
    """A typed number, which may have a true minus sign or a decimal comma. None if it is not finite."""
    typed = text.strip().replace("−", "-")
    whole, comma, rest = typed.partition(",")
    if comma and (len(rest) != 3 or whole.lstrip("+-") in ("", "0")):  # 1,234 could be either
        typed = f"{whole}.{rest}"
    try:
        value = float(typed)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def required_number(text: str) -> float:
    """As `parse_number`, but raises a ValueError for the user to read."""
    if (value := parse_number(text)) is None:
        raise ValueError(_("“{text}” is not a finite number. Type one such as 12 or 0.5.", text=text))
    return value


def for_terminal(text: str) -> str:
    """Minus signs and subscripts that can be searched for and pasted."""
    return text.translate(_ASCII)


def _typeset(text: str) -> str:
    return text.replace("e+", "e").replace("e0", "e").replace("e-0", "e-").replace("-", "−")
