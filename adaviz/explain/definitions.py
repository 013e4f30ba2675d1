"""Each learner written out, so that its answer can be worked out by hand."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from adaviz.core.learners.base import Learner, Output
from adaviz.core.learners.per_class import TreePerClass
from adaviz.core.learners.smooth import SmoothLearner
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Tree
from adaviz.core.run import Run
from adaviz.explain.direction import isolated
from adaviz.explain.names import feature_name, learner_name, subscript
from adaviz.explain.numbers import decimal, short
from adaviz.explain.rules import all_of, class_label, condition
from adaviz.language import N_, _, labelled

_SCORE_DIGITS = 5  # places to which a smooth learner's score is right


class Definition(NamedTuple):
    name: str  # such as G₁(x)
    lines: list[str]  # what it equals: a tree has a line for each leaf


def definitions(run: Run, t: int) -> Iterator[Definition]:
    """Of the first t learners. Of two classes, they call the first −1 and the second +1."""
    writer = _Definer(run)
    for past in run.rounds[:t]:
        yield from writer.define(f"G{subscript(past.number)}", past.learner)


def figure(value: float) -> str:
    """To four places as in the books, but never with fewer than four digits of its own."""
    return (
        decimal(value) if value == 0 or 0.1 <= abs(value) < 1e6 else short(value, 4 if abs(value) < 1 else 12)
    )


def added(terms: Iterable[str]) -> list[str]:
    """Each term after the first gets the sign that joins it on."""
    first, *rest = [*terms] or ["0"]
    return [first, *(f"− {term[1:]}" if term.startswith("−") else f"+ {term}" for term in rest)]


class _Definer:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.condition = cache(partial(condition, run))  # which looks at every point

    def define(self, name: str, learner: Learner) -> Iterator[Definition]:
        if isinstance(learner, TreePerClass):
            names = [f"{name},{subscript(k)}" for k in range(1, len(learner.trees) + 1)]
            yield Definition(f"{name}(x)", [f"({', '.join(f'{each}(x)' for each in names)})"])
            for each, tree in zip(names, learner.trees, strict=True):
                yield from self.define(each, tree)
            return
        if isinstance(learner, Stump):
            lines = [self._stump(learner)]
        elif isinstance(learner, Tree):
            lines = self._tree(learner)
        elif isinstance(learner, SmoothLearner):
            lines = self._smooth(learner)
        else:
            lines = self._estimator()
        yield Definition(f"{name}(x)", lines)

    def _answer(self, output: Output) -> str:
        if isinstance(output, list):
            return f"({', '.join(map(figure, output))})"
        return self._class(output) if self._run.algorithm.names_classes else figure(output)

    def _class(self, index: int) -> str:
        return class_label(self._run, index) if len(self._run.classes) > 2 else ("−1", "+1")[index]

    def _stump(self, stump: Stump) -> str:
        below, above = self._answer(stump.below), self._answer(stump.above)
        if stump.feature is None or stump.threshold is None:
            return _case(below, [])
        origin = self._run.document.dataset.origin
        if origin and origin.word(stump.feature):  # so that "else" covers a new word too
            return _either(above, self.condition(stump.feature, stump.threshold, math.inf), below)
        return _either(below, self.condition(stump.feature, -math.inf, stump.threshold), above)

    def _tree(self, tree: Tree) -> list[str]:
        return [
            _case(self._answer(output), [self.condition(*bound) for bound in bounds])
            for bounds, output in tree.leaves()
        ]

    def _smooth(self, learner: SmoothLearner) -> list[str]:
        seen = np.flatnonzero(learner.constant > -1e100).tolist()  # the others have no chance at all
        if not learner.confidence and len(seen) == len(learner.constant) == 2 and not learner.quadratic.any():
            lead = self._linear(learner, np.diff(learner.constant).item(), np.diff(learner.linear, axis=0)[0])
            return [_either("+1", f"{lead} > 0", "−1")]
        heading = (
            _("{formula}, where a class's probability p is in proportion to exp of its score:")
            if learner.confidence
            else _("the class with the highest score:")
        )
        scores = (self._score(learner, k) if k in seen else "−∞" for k in range(len(learner.constant)))
        return [
            heading.format(formula=self._confidence()),
            *(labelled(self._class(k), score) for k, score in enumerate(scores)),
        ]

    def _score(self, learner: SmoothLearner, k: int) -> str:
        """Squares are written about their own centres: multiplied out, a narrow one needs many digits."""
        if not learner.quadratic[k].any():
            return self._linear(learner, learner.constant[k], learner.linear[k])
        constant, squares = float(learner.constant[k]), []
        terms = zip(learner.linear[k].tolist(), learner.quadratic[k].tolist(), strict=True)
        for (linear, quadratic), (name, mean, deviation) in zip(terms, self._scales(learner), strict=True):
            if math.isfinite(deviation):
                constant -= linear**2 / quadratic / 4
                centre, width = (
                    mean - linear / quadratic / 2 * deviation,
                    deviation / math.sqrt(-2 * quadratic),
                )
                offset = " ".join(added([name, _to_within(-centre, width)])).removesuffix(" + 0")
                squares.append(f"−½·(({offset})/{short(width, _SCORE_DIGITS + 1)})²")
        return " ".join(added([figure(constant), *squares]))

    def _linear(self, learner: SmoothLearner, constant: float, slopes: Iterable[float]) -> str:
        constant, products = float(constant), []
        for slope, (name, mean, deviation) in zip(map(float, slopes), self._scales(learner), strict=True):
            if math.isfinite(deviation) and slope:
                constant -= slope * (mean / deviation)
                products.append(f"{_to_within(slope / deviation, 1 / max(abs(mean), deviation))}·{name}")
        return " ".join(added([_to_within(constant, 1.0), *products]))

    def _scales(self, learner: SmoothLearner) -> Iterator[tuple[str, float, float]]:
        """Each feature's name, mean and standard deviation, which is infinite if it never varies."""
        features, *columns = learner.scaling
        for feature, (unit, mean, deviation) in zip(features, np.hstack(columns).tolist(), strict=True):
            name = isolated(feature_name(self._run.document.dataset, feature))
            yield name if name.isalnum() else f"[{name}]", mean * unit, max(deviation * unit, math.ulp(0))

    def _estimator(self) -> list[str]:
        text = (
            N_("{formula}, where a class's probability p comes from this round's {name}")
            if self._run.algorithm.confidence
            else N_("what this round's {name} predicts")
        )
        return [_(text, formula=self._confidence(), name=learner_name(self._run.document.settings))]

    def _confidence(self) -> str:
        """The algorithm's `confidence`, in symbols."""
        delta = short(0.5 / self._run.sample.training, 4)
        if self._run.algorithm.answers_per_class:
            return _("{formula} for each class, less the mean of those", formula=f"½·ln(p + {delta})")
        return f"½·ln((p(+1) + {delta})/(p(−1) + {delta}))"


def _either(answer: str, test: str, other: str) -> str:
    """It follows an equals sign, so unlike a rule it has the answer first in every language."""
    return _("{answer} if {test}, else {other}", answer=answer, test=test, other=other)


def _case(answer: str, tests: list[str]) -> str:
    if not tests:
        return _("{answer} everywhere", answer=answer)
    return _("{answer} if {test}", answer=answer, test=all_of(tests))


def _to_within(value: float, scale: float) -> str:
    """With the digits that keep its error a tiny share of `scale`."""
    ratio = min(abs(value) / scale, 1e12) if scale else 1e12
    if not ratio >= 10.0**-_SCORE_DIGITS:
        return "0"
    return short(value, _SCORE_DIGITS + max(math.ceil(math.log10(ratio)), 0))
