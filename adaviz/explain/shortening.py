"""Shortening a user's long names, alone or inside any text, so that each can still mean only one thing."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, groupby, pairwise
from unicodedata import category, east_asian_width

from adaviz.core.dataset import Dataset, Origin
from adaviz.explain.names import class_name, feature_name
from adaviz.language import translates_names, unmarked

FEWEST_LETTERS, _MOST_LETTERS = 6, 120
_LETTER = r"[^\W\d_A-Z\u2e80-\ua4cf]"  # not a capital, which starts a word in camelCase, and not Chinese
# A name is cut between words, or if those are too long, between threes of letters. Never inside a number.
_PIECES = [
    re.compile(rf"[(\[（“]*(?:\d+(?:[.,]\d+)*|{letters}|.)(?:[^\w(\[（“]|_)*", re.DOTALL)
    for letters in (rf"[A-Z]+(?!{_LETTER})|[A-Z]?{_LETTER}+", rf"[A-Z]{{2,3}}|[A-Z]?{_LETTER}{{1,3}}")
]
_SEPARATORS = " _-,:;/，、："


def terminal_width(text: str) -> int:
    """Its width in a terminal: a Chinese character takes two cells, and a combining mark none."""
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Cf", "Mn"))


class Names:
    """The names that must not be confused: a table's columns, categories and classes."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._all = list(dict.fromkeys(map(unmarked, names)))
        self._long = [name for name in self._all if terminal_width(name) > FEWEST_LETTERS]
        self._long.sort(key=len, reverse=True)  # one may hold another
        self._plans: dict[tuple[str, int], tuple[list[str], list[int], int]] = {}
        self._forms: dict[tuple[str, int], str] = {}

    def __bool__(self) -> bool:
        return bool(self._long)

    def fitted(self, text: str, fits: Callable[[str], bool]) -> str:
        """The text with its names as long as `fits` allows, or as short as they go. Nothing else in it changes."""
        if fits(text) or not (found := self._found(text)):
            return text
        lengths = range(min(max(map(terminal_width, found)), _MOST_LETTERS), FEWEST_LETTERS, -1)
        too_long = bisect_left(lengths, True, key=lambda letters: fits(self.within(text, letters)))
        return self.within(text, lengths.start - too_long)

    def within(self, text: str, letters: int) -> str:
        """The text with no name in it longer than that."""
        if not (found := self._found(text)):
            return text
        return _any_of(found).sub(lambda match: self.short(match[0], letters), text)

    def key(self, text: str, letters: int) -> dict[str, str]:
        """For each name that `within` shortens in the text, its short form and its full one."""
        found = self._found(text)
        names = _any_of(found).findall(text) if found else []
        return {self.short(name, letters): name for name in names if terminal_width(name) > letters}

    def short(self, name: str, letters: int) -> str:
        """Whatever each … stood for, it could be no other name. Where that takes more room, it is numbered."""
        if terminal_width(name) <= letters:
            return name
        if (name, letters) not in self._forms:
            self._forms[name, letters] = self._cut(name, letters)
        return self._forms[name, letters]

    def meant(self, text: str) -> list[str]:
        """The full names of those that stand shortened in the text."""
        full = {form: name for (name, _letters), form in self._forms.items() if form in text}
        forms = sorted(full, key=len, reverse=True)
        found = re.findall("|".join(map(re.escape, forms)), text) if forms else []
        return list(dict.fromkeys(full[form] for form in found))

    def _cut(self, name: str, letters: int) -> str:
        for level in range(len(_PIECES)):
            pieces, order, needed = self._plan(name, level)
            forms = (_joined(pieces, order[:count]) for count in range(len(order), needed - 1, -1))
            if form := next((form for form in forms if terminal_width(form) <= letters), ""):
                return form
        number = f"…#{self._all.index(name) + 1}"
        while name and terminal_width(name + number) > letters:
            name = name[: min(len(name) - 1, letters)]
        return name + number

    def _found(self, text: str) -> tuple[str, ...]:
        """A name without letters is shortened only where it stands alone, since it might be a threshold."""
        found = (name for name in self._long if name in text)
        return tuple(name for name in found if name == text or any(map(str.isalpha, name)))

    def _plan(self, name: str, level: int) -> tuple[list[str], list[int], int]:
        """The name's pieces, the order in which they are kept, and how many it takes to tell it from the rest."""
        if (name, level) not in self._plans:
            pieces = _PIECES[level].findall(name)
            shared = [self._pairs[level][pair] for pair in pairwise(["", *pieces])]
            order = sorted(range(len(pieces)), key=shared.__getitem__)
            kept = self._telling(name, pieces, order)
            if level:  # a word reads best in one piece, from its start
                first = start = min(kept)
                while start and pieces[start][0].islower() and pieces[start - 1][-1].isalpha():
                    start -= 1
                order = [*range(first, start - 1, -1), *range(first, len(pieces)), *range(start, -1, -1)]
            order, needed = list(dict.fromkeys([*kept, *order]))[:_MOST_LETTERS], len(kept)
            self._plans[name, level] = pieces, order, needed
        return self._plans[name, level]

    def _telling(self, name: str, pieces: list[str], order: list[int]) -> list[int]:
        """A few pieces, early in `order`, that no other name has in the same places. Failing that, all."""

        def matching(kept: list[int], others: list[str]) -> list[str]:
            parts = _joined(pieces, kept).split("…")
            return [other for other in others if other != name and _could_be(parts, other)]

        kept, rivals = order[:1], matching(order[:1], self._all)
        for index in order[1:]:
            if rivals and len(left := matching([*kept, index], rivals)) < len(rivals):
                kept, rivals = [*kept, index], left
        if rivals:
            return order
        for index in kept[:-1]:  # a later piece may have made it needless
            if not matching(fewer := [each for each in kept if each != index], self._all):
                kept = fewer
        return kept

    @cached_property
    def _pairs(self) -> list[Counter[tuple[str, str]]]:
        """How many names have each piece after each other. What many share says least."""
        return [
            Counter(chain.from_iterable(set(pairwise(["", *pieces.findall(name)])) for name in self._long))
            for pieces in _PIECES
        ]


def _joined(pieces: list[str], kept: list[int]) -> str:
    """The kept pieces, with … for each run of others."""
    runs = groupby(range(len(pieces)), key=set(kept).__contains__)
    texts = ["".join(pieces[index] for index in run) if is_kept else "…" for is_kept, run in runs]
    return "".join([*(text.rstrip(_SEPARATORS) for text in texts[:-1]), texts[-1]])


def _could_be(parts: list[str], name: str) -> bool:
    """Whether the name is these parts with something between each two."""
    if len(parts) == 1:
        return name == parts[0]
    if not (name.startswith(parts[0]) and name.endswith(parts[-1])):
        return False
    end = len(parts[0])
    for part in parts[1:-1]:
        if (start := name.find(part, end + 1)) < 0:
            return False
        end = start + len(part)
    return end < len(name) - len(parts[-1])


def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"(?<![A-Za-z])(?:{'|'.join(map(re.escape, names))})(?![A-Za-z])")


NO_NAMES = Names()
_known: dict[object, Names] = {}


def names_of(dataset: Dataset) -> Names:
    """Its names as they are shown. Edits of the points keep the same object, and so what it has worked out."""
    origin = dataset.origin or Origin((), (), (), header=False)
    key = dataset.features, dataset.classes, dataset.target_name, origin, translates_names()
    if key not in _known:
        if len(_known) > 8:
            _known.clear()
        sources = [word for _column, word in origin.sources()] or [None] * len(dataset.features)
        names = [feature_name(dataset, index) for index, word in enumerate(sources) if word is None]
        for column, words in zip(origin.inputs, origin.levels, strict=True):
            names += [column, *words] if words else []
        names += [word for scale in origin.scales for word in scale.order]
        names += [class_name(dataset, index) for index in range(len(dataset.classes))]
        _known[key] = Names([*names, dataset.target_name]) or NO_NAMES
    return _known[key]
