"""Values taken from parsed JSON only once they are checked, with their place named in any refusal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from adaviz.core.arrays import LARGEST
from adaviz.language import _

Name = TypeVar("Name", bound=str)


class ProjectError(ValueError):
    """A project cannot be read or written; the message says why."""


def damaged(reason: str) -> ProjectError:
    return ProjectError(_("The project is damaged. {reason}", reason=reason))


class JsonValue(NamedTuple):
    value: Any
    place: str = ""  # such as data.blocks[0].labels

    def refusal(self, reason: str, /, **values: Any) -> ProjectError:
        return damaged(reason.format(field=self.place, **values))

    def part(self, key: str) -> JsonValue:
        if not isinstance(self.value, dict):
            raise self.refusal(_("{field} must be an object."))
        found = JsonValue(self.value.get(key), f"{self.place}.{key}".lstrip("."))
        if key not in self.value:
            raise found.refusal(_("{field} is missing."))
        return found

    def optional(self, key: str, usual: Any) -> JsonValue:
        return JsonValue({key: usual} | self.value, self.place).part(key)

    def entries(self, fewest: int = 0, most: int | None = None) -> list[JsonValue]:
        if not isinstance(self.value, list):
            raise self.refusal(_("{field} must be a list."))
        if len(self.value) < fewest:
            raise self.refusal(_("{field} has too few entries: the least is {limit:,}."), limit=fewest)
        if most is not None and len(self.value) > most:
            raise self.refusal(_("{field} has too many entries: the most is {limit:,}."), limit=most)
        return [JsonValue(value, f"{self.place}[{index}]") for index, value in enumerate(self.value)]

    def indices(self, count: int) -> tuple[int, ...]:
        """Positions among `count` things."""
        values = self.value
        if not isinstance(values, list) or not all(type(n) is int and 0 <= n < count for n in values):
            raise self.refusal(_("{field} must be a list of positions from 0, below {count:,}."), count=count)
        return tuple(values)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.refusal(_("{field} must be text."))
        return self.value

    def texts(self, fewest: int = 0, most: int | None = None) -> tuple[str, ...]:
        return tuple(entry.text() for entry in self.entries(fewest, most))

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.refusal(_("{field} must be true or false."))
        return self.value

    def whole(self, low: int, high: int) -> int:
        if type(self.value) is not int or not low <= self.value <= high:
            raise self.refusal(
                _("{field} must be a whole number from {low} to {high:,}."), low=low, high=high
            )
        return self.value

    def number(self, low: float = -LARGEST, high: float = LARGEST) -> float:
        if type(self.value) not in (int, float) or not low <= self.value <= high:
            raise self.refusal(_("{field} must be a number from {low:g} to {high:g}."), low=low, high=high)
        return float(self.value)

    def one_of(self, names: Iterable[Name]) -> Name:
        for name in names:
            if name == self.value:
                return name
        raise self.refusal(_("{field} must be one of {names}."), names=", ".join(names))
