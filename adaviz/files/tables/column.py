"""One column's values, and whether it is numeric or categorical."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from adaviz.core.arrays import Bools, Floats, Indices, distinct
from adaviz.core.labels import Label, label_name, sorted_labels
from adaviz.core.scale import Scale, ScaleKind
from adaviz.files.tables.cells import is_abbreviation, is_missing, is_number, key, number, spelling_key
from adaviz.files.tables.dates import read_time
from adaviz.files.tables.grid import Declaration

NUMBER = -1  # the code of a cell that is no word; as an index, it picks an entry after the words'
MISSING_WORD = "?"  # always read as missing, so it is never a real word
OTHER_WORDS = "…"  # stands for all those past the parser's limit
FEW_VALUES = 10
STRAY_SHARE = 0.25  # of a column's values: up to this many other entries among them are strays


@dataclass(frozen=True, eq=False)
class SourceColumn:
    declared: Declaration
    numbers: Floats  # NaN where the cell is anything but a finite number
    codes: Indices  # each cell's index in `words`, or NUMBER
    words: tuple[str, ...]
    merge_spellings: bool | None = None
    scale: Scale | None = None  # what the numbers stand for, once dates and the like have become numbers

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def name(self) -> str:
        return self.declared.name

    def rows(self, which: Bools | slice) -> SourceColumn:
        if not isinstance(which, slice) and which.all():
            return self
        return replace(self, numbers=self.numbers[which], codes=self.codes[which])

    def expecting(self, values: tuple[Label, ...]) -> SourceColumn:
        """The column with these as real values, even any that looks like a missing one, as `NA` does."""
        return replace(self, declared=self.declared._replace(words=tuple(map(label_name, values))))

    def word(self, row: int) -> str:
        code = int(self.codes[row])
        return label_name(float(self.numbers[row])) if code == NUMBER else self.words[code]

    @cached_property
    def is_numeric(self) -> bool:
        """A few stray words do not make a column categorical, unless they repeat among few values, as `3+` does."""
        if self.declared.numeric is not None:
            return self.declared.numeric
        words = sum(self._plain_words.values())
        numbers = len(self) - words - int(self.missing(numeric=True).sum())
        if self.has_few_values_and_words and max(self._plain_words.values()) > 1:
            return False
        if words <= numbers and words <= max(1, numbers * STRAY_SHARE):
            return numbers > 0
        # Fractions are no categories, even among many words.
        return words <= 4 * numbers and bool((self.numbers % 1 > 0).any())

    @cached_property
    def _plain_words(self) -> dict[str, int]:
        """How often each word comes that is neither a number nor a missing value."""
        counts = self.word_counts.items()
        return {
            word: n for word, n in counts if not (is_number(word) or is_missing(word, among_numbers=True))
        }

    @cached_property
    def has_few_values_and_words(self) -> bool:
        """Such as 0, 1, 2 and `3+`, each in several rows."""
        if self.declared.numeric or not self._plain_words:
            return False
        values = len(self.distinct_numbers) + len(self._plain_words)
        return values <= FEW_VALUES and 2 * values <= len(self) - self.missing(numeric=True).sum()

    @cached_property
    def kind(self) -> ScaleKind | None:
        """Whether, as a feature, it holds dates, durations or ordered categories. A few strays do not matter."""
        if self.scale:
            return self.scale.kind
        if self.declared.date_pattern is not None:
            return "date"
        if self.declared.numeric is not None or not self._plain_words:
            return None
        kinds: Counter[ScaleKind | None] = Counter({None: int(np.count_nonzero(self.codes == NUMBER))})
        for word, count in self._plain_words.items():
            if word != OTHER_WORDS:
                time = read_time(word)
                kinds[time.kind if time else None] += count
        kind, count = kinds.most_common(1)[0]
        return kind if kinds.total() - count <= max(1, count * STRAY_SHARE) else None

    def strays(self) -> Bools:
        """The rows of a numeric column that have neither a value nor a usual mark of a missing one."""
        rows: Bools = (self.codes != NUMBER) & ~self.missing(numeric=True)
        return rows

    @cached_property
    def word_counts(self) -> dict[str, int]:
        if not self.words:
            return {}
        counts = np.bincount(self.codes + 1, minlength=len(self.words) + 1)[1:].tolist()
        return {word: count for word, count in zip(self.words, counts, strict=True) if count}

    def rows_with(self, words: Container[str]) -> Bools:
        """The rows that hold any of these words."""
        return np.array([*(word in words for word in self.words), False])[self.codes]

    def missing(self, *, numeric: bool) -> Bools:
        """The rows with a missing value. More words mean that in a numeric column, such as `-` and `none`."""
        if not self.words:
            return np.zeros(len(self), dtype=bool)
        if numeric:
            return self.rows_with({word for word in self.words if is_missing(word, among_numbers=True)})
        return self.rows_with(self._missing_words)

    @cached_property
    def _missing_words(self) -> set[str]:
        """The words for a missing value in a categorical column. Beside `EU` and `APAC`, `NA` is a category."""
        missing = {word for word in self.words if is_missing(word, among_numbers=False)}
        others = [word for word in self.words if word not in missing]
        mostly_abbreviations = 2 * sum(map(is_abbreviation, others)) >= max(1, len(others))
        if mostly_abbreviations and not self.declared.words:
            missing -= {word for word in missing if key(word) == "na" and is_abbreviation(word)}
        return missing - (set(self.declared.words) - {MISSING_WORD})

    @cached_property
    def present(self) -> int:
        """How many rows have a value."""
        return len(self) - int(self.missing(numeric=self.is_numeric).sum())

    @cached_property
    def distinct_numbers(self) -> Floats:
        return distinct(self.numbers[self.codes == NUMBER])

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """For each word's key, the ways it is written, commonest first."""
        found: dict[str, list[str]] = {}
        for word in sorted(self.word_counts, key=lambda word: -self.word_counts[word]):
            if word not in self._missing_words:
                same = word if word in self.declared.words else spelling_key(word, self.merge_spellings)
                found.setdefault(same, []).append(word)
        return found

    def count_values(self, *, numeric: bool) -> int:
        return len(self.distinct_numbers) + (0 if numeric else len(self.spellings))

    def values(self, *, numeric: bool) -> tuple[Label, ...]:
        """The different values, sorted: as numbers, or else all as text."""
        numbers = [_plain(value) for value in self.distinct_numbers.tolist()]
        if numeric:
            return tuple(numbers)
        return sorted_labels([*map(label_name, numbers), *(ways[0] for ways in self.spellings.values())])

    def levels(self) -> tuple[str, ...]:
        """The categories of a categorical feature. A missing value is one of them."""
        words = tuple(map(str, self.values(numeric=False)))
        return (*words, MISSING_WORD) if self.missing(numeric=False).any() else words

    def indices_in(self, values: tuple[Label, ...]) -> Indices:
        """Each row's position among `values`, or -1. Another spelling will do if it fits only one of them."""
        exact = {label_name(value): index for index, value in enumerate(values)}
        keys = [spelling_key(name, self.merge_spellings) for name in exact]
        loose = {same: keys.index(same) for same, count in Counter(keys).items() if count == 1}

        def position(word: str) -> int:
            if word in self._missing_words:
                return exact.get(MISSING_WORD, -1)
            if word in exact:
                return exact[word]
            if word.isdecimal() and (plain := word.lstrip("0") or "0") in exact:  # 007 is “7”, failing “007”
                return exact[plain]
            return loose.get(spelling_key(word, self.merge_spellings), -1)

        indices = np.array([*map(position, self.words), -1], dtype=np.intp)[self.codes]
        for name in sorted(exact, key=len, reverse=True):  # so that 1 is “1” rather than “01”
            if not math.isnan(value := number(name, ".")):
                indices[self.numbers == value] = exact[name]
        return indices


def _plain(value: float) -> Label:
    return int(value) if value.is_integer() and abs(value) < 2**53 else value
