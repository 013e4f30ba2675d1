"""The ensemble and each of its learners written out as the books do, with their f and G for our F and h."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from adaviz.core.learners.learner import Learner, Output
from adaviz.core.learners.smooth import SmoothLearner
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Tree, TreePerClass
from adaviz.core.run import Run
from adaviz.explain.names import feature_name, learner_name, listed, subscript
from adaviz.explain.numbers import decimal, short
from adaviz.explain.rules import all_of, class_label, condition, shown_alpha
from adaviz.language import N_, _, isolated, labelled

_SCORE_DIGITS = 5  # places to which a smooth learner's score is right

_WIDTH = 88  # of a line, in characters


class Definition(NamedTuple):
    name: str  # such as G₁(x)
    lines: list[str]  # what it equals: a tree has a line for each leaf


def definitions(run: Run, t: int) -> Iterator[Definition]:
    """G₁ to Gₜ written out. Of two classes, they call the first −1 and the second +1."""
    writer = _Definer(run)
    for past in run.rounds[:t]:
        yield from writer.define(f"G{subscript(past.number)}", past.learner)


def figure(value: float) -> str:
    """To four places as in the books, but never with fewer than four digits of its own."""
    if value == 0 or 0.1 <= abs(value) < 1e6:
        return decimal(value)
    return short(value, 4 if abs(value) < 1 else 12)


def added(terms: Iterable[str]) -> list[str]:
    """Each term after the first gets the sign that joins it on."""
    first, *rest = [*terms] or ["0"]
    return [first, *(f"− {term[1:]}" if term.startswith("−") else f"+ {term}" for term in rest)]


class _Definer:
    """Writes out each kind of learner."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.condition = cache(partial(condition, run))  # cached, since it looks at every point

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
        if origin and origin.word(stump.feature):  # so that "else" covers an unseen category too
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
        heading = _("the class with the highest score:")
        if learner.confidence:
            heading = _("{formula}, where a class's probability p is in proportion to exp of its score:")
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
                centre = mean - linear / quadratic / 2 * deviation
                width = deviation / math.sqrt(-2 * quadratic)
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
        text = N_("what this round's {name} predicts")
        if self._run.algorithm.confidence:
            text = N_("{formula}, where a class's probability p comes from this round's {name}")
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


class Equation(NamedTuple):
    """A left side and its terms. It never holds a user's text, so it needs no escaping."""

    name: str
    terms: list[str]  # what it equals; a line may break between them


def formula_text(run: Run, t: int, doubled: bool = False) -> str:
    """The ensemble after t rounds, how its answer follows, and each learner. `doubled` prints 2α."""
    paragraphs = (
        [line for name, terms in equations(run, t, doubled) for line in _aligned(name, _lines(name, terms))],
        formula_notes(run, t, doubled),
        [line for definition in definitions(run, t) for line in _aligned(*definition)],
    )
    # A line break in a user's name would pass for one of ours.
    return "\n\n".join("\n".join(" ".join(line.splitlines()) for line in each) for each in paragraphs if each)


def equations(run: Run, t: int, doubled: bool = False) -> list[Equation]:
    """f(x); and where that is a median, the votes too."""
    algorithm, alphas = run.algorithm, [shown_alpha(run, past.alpha, doubled) for past in run.rounds[:t]]
    learners = [f"G{subscript(number)}(x)" for number in range(1, t + 1)]
    if t and not algorithm.additive:
        median = Equation("f(x)", _listed(learners, "median{", "}"))
        return [median, Equation("α", _listed([*map(decimal, alphas)], "(", ")"))]
    if _counts_votes_by_class(run):
        learners = [f"[{learner} = k]" for learner in learners]
    terms = [_times(run, alpha, learner) for alpha, learner in zip(alphas, learners, strict=True)]
    name = "fₖ(x)" if _counts_votes_by_class(run) else "f(x)"
    if _starts_at_mean(run):
        return [Equation(name, added([figure(float(algorithm.baseline)), *terms]))]
    if not algorithm.log_loss and (t or not algorithm.answers_per_class):
        return [Equation(name, added(terms))]
    start = [figure(round(score, 12)) for score in algorithm.first_sums(1).ravel().tolist()]
    *first, last = _listed(start, "(", ")") if algorithm.answers_per_class else start
    return [Equation(name, [*first, *added([last, *terms])])]


def formula_notes(run: Run, t: int, doubled: bool = False) -> list[str]:
    """How the answer follows from f, and what else a reader needs to use it."""
    algorithm, notes = run.algorithm, [*_answer(run, t, doubled)]
    if not t:
        notes.append(_("There are no rounds, so f(x) is the same everywhere."))
    elif algorithm.independent and not run.threshold:
        notes.append(_("Every learner has one vote, so the majority wins."))
    elif run.document.settings.start == "learner" and algorithm.learning_rate != 1:
        notes.append(_("The first learner is the starting point, and is taken whole."))
    if _starts_at_mean(run) and run.sample.prior is None:
        notes.append(_("The sum opens with the mean of the training values."))
    elif _starts_at_mean(run):
        notes.append(_("The sum opens with the weighted mean of the training values."))
    elif algorithm.log_loss:
        notes.append(_("The sum opens with the starting score, which comes from the classes' shares."))
    if algorithm.learning_rate != 1 and (run.alphas[:t] != 1).any():
        notes.append(
            _("The learning rate, {rate}, is already included.", rate=short(algorithm.learning_rate))
        )
    if t and run.document.dataset.gaps is not None:
        notes.append(_("A missing number counts as the median of its feature in training."))
    if t and isinstance(run.rounds[0].learner, SmoothLearner):
        notes += _scale_notes(run)
    if shown_alpha(run, 1, doubled) == 2:
        link = _("The votes are doubled, as in scikit-learn and ESL: f is the 2F of adaviz, and G its h.")
    else:
        link = _("The books write f and G for what adaviz calls F and h.")
    return [*notes, link]


def _scale_notes(run: Run) -> Iterator[str]:
    """What is multiplied, where a feature is no number."""
    dataset = run.document.dataset
    for feature in run.document.training_features:
        scale, name = dataset.scale(feature), isolated(feature_name(dataset, feature))
        if scale and scale.kind == "date":
            yield _("{name} counts days since 1970-01-01.", name=name)
        elif scale and scale.kind == "duration":
            yield _("{name} counts days.", name=name)
        elif scale:
            yield _("{name} counts from 0: {order}.", name=name, order=listed(map(isolated, scale.order)))


def _answer(run: Run, t: int, doubled: bool) -> Iterator[str]:
    classes = [class_label(run, index) for index in range(len(run.classes))]
    if not run.algorithm.additive:
        yield _("The prediction is f(x), the median of the learners' answers, each counted by its vote in α.")
        yield _("That is the least answer with half of the votes at or below it.")
    elif not classes:
        yield _("The prediction is f(x).")
    elif run.cut(t):
        text = N_("The threshold is moved: the answer is {positive} if f(x) > {cut}, else {negative}.")
        cut = short(shown_alpha(run, run.cut(t), doubled))
        yield _(text, positive=classes[1], negative=classes[0], cut=cut)
    elif classes == ["−1", "+1"]:
        yield _("The answer is the sign of f(x): +1 if f(x) > 0, else −1.")
    elif len(classes) <= 2:
        text = N_("The answer is the sign of f(x): {positive} (+1) if f(x) > 0, else {negative} (−1).")
        yield _(text, positive=classes[-1], negative=classes[0])
    else:
        if _counts_votes_by_class(run):
            yield _("fₖ(x) is the score of class k. A bracket counts as 1 if it is true, and as 0 if not.")
        else:
            yield _("f(x) and each G(x) hold a score for each class.")
        yield _("The answer is the class with the highest score (argmax), or the first of those that tie.")
        yield _("The classes, in order: {classes}.", classes=listed(classes))


def _starts_at_mean(run: Run) -> bool:
    return run.algorithm.regression and run.algorithm.additive and run.document.settings.start == "mean"


def _counts_votes_by_class(run: Run) -> bool:
    return len(run.classes) > 2 and run.algorithm.names_classes


def _times(run: Run, alpha: float, learner: str) -> str:
    """A vote is printed as in the tables; a fixed step as it was set, and not at all if it is 1."""
    if run.algorithm.earned_votes:
        return f"{decimal(alpha)}·{learner}"
    return learner if alpha == 1 else f"{short(alpha)}·{learner}"


def _listed(items: list[str], opening: str, closing: str) -> list[str]:
    terms = [*(f"{item}," for item in items[:-1]), items[-1] + closing]
    return [opening + terms[0], *terms[1:]]


def _lines(name: str, terms: list[str]) -> list[str]:
    lines, room = terms[:1], _WIDTH - len(f"{name} = ")
    for term in terms[1:]:
        if len(lines[-1]) + len(term) < room:
            lines[-1] += f" {term}"
        else:
            lines.append(term)
    return lines


def _aligned(name: str, lines: list[str]) -> list[str]:
    left = f"{name} = "
    return [left + lines[0], *(" " * len(left) + line for line in lines[1:])]
