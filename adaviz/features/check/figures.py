"""A student's ε, α or weights, and how coarsely they were rounded."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Floats

COARSEST_UNIT = 0.01  # 0.3 is taken for 0.30: one decimal would let any mistake pass


class Figure(NamedTuple):
    """An error, a vote, or one round's weights."""

    value: Floats
    unit: Floats  # of each value's last digit; 0 where it was not rounded

    @property
    def is_rounded(self) -> bool:
        return bool(self.unit.any())


def figures_of(values: Sequence[Floats | None]) -> list[Figure | None]:
    """One quantity, round by round. Among figures at full precision, a short one such as 0.25 is exact."""
    figures = [None if value is None else Figure(value, _units(value)) for value in values]
    rounded = [figure.is_rounded for figure in figures if figure]
    # A hundred weights that stay equal only look rounded.
    equal = all(each.value.ndim and np.allclose(each.value, 1 / each.value.size) for each in figures if each)
    if 3 * sum(rounded) > len(rounded) and not equal:
        return figures
    return [figure and Figure(figure.value, np.zeros(())) for figure in figures]


@np.errstate(all="ignore")
def _units(values: Floats) -> Floats:
    """Whether they were rounded to some decimals or to some significant digits."""
    # A float32 has seven digits of its own, and noise after them.
    noise, digits = (1.2e-7, 5) if (values.astype(np.float32) == values).all() else (1e-14, 10)
    powers = 10 ** np.floor(np.log10(np.abs(values)))
    significant = _last_place(np.where(values == 0, 0, values / powers), range(1, digits), noise)
    if not significant:
        return np.zeros(())
    return np.asarray(np.clip(significant * powers, _last_place(values, range(2, 13), noise), COARSEST_UNIT))


def _last_place(values: Floats, places: range, noise: float) -> float:
    rough = values.flat[:8]  # these few rule most places out
    for place in places:
        if all((np.abs(part.round(place) - part) <= noise * np.abs(part)).all() for part in (rough, values)):
            return 10.0**-place
    return 0.0
