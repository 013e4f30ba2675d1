"""How an option is declared: the values that it takes, and its words in the window and on the command line.

The options themselves are the fields of `Settings` and of `Recipe`. The validation, the flags, the controls and
the keys of projects and lessons are all made from those declarations.

An option's kind is one of the four classes below. Its `checked` returns a value as a plain Python one, or raises
a ValueError that begins with the subject, such as "The seed".
"""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeVar

import numpy as np

from adaviz.language import N_, _


class WholeNumber(NamedTuple):
    low: int
    high: int
    step: int = 1  # of an arrow key or a slider

    def checked(self, value: object, subject: str) -> int:
        if isinstance(value, bool) or not isinstance(value, Integral) or not self.includes(int(value)):
            message = _("{setting} must be a whole number from {low} to {high:,}, not {value!r}.")
            raise ValueError(message.format(setting=subject, low=self.low, high=self.high, value=value))
        return int(value)

    def includes(self, value: float) -> bool:
        return self.low <= value <= self.high


class RealNumber(NamedTuple):
    low: float
    high: float
    step: float  # of an arrow key or a slider
    above_low: bool = False  # whether `low` itself is refused
    share: bool = False  # of the points, so that it may be written as a percentage
    refusal: str = ""  # for a {value} out of range, where there is more to say than the range

    def checked(self, value: object, subject: str) -> float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise ValueError(_("{setting} must be a number, not {value!r}.", setting=subject, value=value))
        number = float(value)  # a float32 would lower the precision of every α
        if self.includes(number):
            return number
        message = N_("{setting} must be from {low:g} to {high:g}, not {value:g}.")
        if self.above_low:
            message = N_("{setting} must be above {low:g} and at most {high:g}, not {value:g}.")
        raise ValueError(
            _(self.refusal or message, setting=subject, low=self.low, high=self.high, value=number)
        )

    def includes(self, value: float) -> bool:
        if self.above_low:
            return self.low < value <= self.high
        return self.low <= value <= self.high


class OnOrOff:
    def checked(self, value: object, subject: str) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise ValueError(
                _("{setting} must be True or False, not {value!r}.", setting=subject, value=value)
            )
        return bool(value)


class OneOf(NamedTuple):
    labels: Mapping[str, str]  # what the window shows, by the name that flags and files give

    def checked(self, value: object, subject: str) -> str:
        return one_of(value, subject, self.labels)


def one_of(value: object, subject: str, names: Collection[str]) -> str:
    """The value, or a ValueError that lists the names."""
    if not isinstance(value, str) or value not in names:
        message = _("{setting} must be one of {names}, not {value!r}.")
        raise ValueError(message.format(setting=subject, names=", ".join(names), value=value))
    return value


@dataclass(frozen=True, kw_only=True, eq=False)
class OptionDeclaration:
    """What settings and sliders have in common. Its words are English, and are translated when shown."""

    default: object
    kind: WholeNumber | RealNumber | OnOrOff | OneOf
    label: str  # of its control
    tip: str  # its control's tooltip
    help: str = ""  # for --help, if not the tip
    metavar: str = ""  # what stands for a number in --help, if not N, X or SHARE
    spelling: str = ""  # of its flag, if not its key
    name: str = ""  # of its field, and its keyword in the library and in lessons; see `declarations`

    @property
    def key(self) -> str:
        """Its name in a project file."""
        return self.name.replace("_", "-")

    @property
    def flag(self) -> str:
        return f"--{self.spelling or self.key}"

    @property
    def is_share(self) -> bool:
        return isinstance(self.kind, RealNumber) and self.kind.share

    def field(self) -> Any:
        """The dataclass field that this declares."""
        return dataclasses.field(default=self.default, metadata={OptionDeclaration: self})


_Declared = TypeVar("_Declared", bound=OptionDeclaration)


def declarations(owner: type[Any], kind: type[_Declared]) -> dict[str, _Declared]:
    """The options among a dataclass's fields, in their order, each with its field's name."""
    found = {}
    for field in fields(owner):
        declaration = field.metadata.get(OptionDeclaration)
        if isinstance(declaration, kind):
            found[field.name] = replace(declaration, name=field.name)
    return found
