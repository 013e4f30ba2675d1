"""A learner and its round in words, and how well the ensemble does."""

from collections.abc import Iterable, Iterator
from functools import reduce
from math import inf

import numpy as np

from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.learner import Learner, Output
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Tree, TreePerClass
from adaviz.core.round import Round
from adaviz.core.run import Run
from adaviz.explain.exact import exact_round
from adaviz.explain.names import class_name, feature_name, learner_name
from adaviz.explain.numbers import amount, both, decimal, percent, signed
from adaviz.explain.values import other_word, threshold_text
from adaviz.language import _, in_context, isolated, labelled, ngettext


def output_class(run: Run, output: Output) -> int:
    """The class that one of a learner's outputs stands for."""
    return int(run.algorithm.output_classes(np.array([output]))[0])


def class_label(run: Run, index: int) -> str:
    """A class as it stands in a sentence, where a bare 2 would read as a quantity."""
    name = class_name(run.document.dataset, index)
    if name[:1].isdigit():
        return _("class {name}", name=isolated(name))
    if name in ("−1", "+1"):
        return name
    return _(in_context("a class in a sentence", "{name}"), name=isolated(name))


def shows_classes(run: Run) -> bool:
    """Whether an output is shown as a class: the one that it names, or of its numbers for each the highest."""
    return run.algorithm.names_classes or run.algorithm.answers_per_class


def output_name(run: Run, output: Output) -> str:
    """One of a learner's outputs in words: a class or a number."""
    if isinstance(output, list):
        name = class_label(run, output_class(run, output))
        return _("{name} ({score})", name=name, score=signed(max(output), 2))
    return class_label(run, int(output)) if run.algorithm.names_classes else signed(output, 3)


def _verdict(run: Run, output: Output) -> str:
    """What a rule does on one side. Chinese needs a verb here, and has one for classes and one for numbers."""
    if shows_classes(run):
        return _(in_context("a rule names a class", "{output}"), output=output_name(run, output))
    return _(in_context("a rule gives a number", "{output}"), output=output_name(run, output))


def all_of(tests: Iterable[str]) -> str:
    """Conditions that all hold, joined as the language joins them."""
    joined = in_context("both conditions hold", "{first}, {second}")
    return reduce(lambda first, second: _(joined, first=first, second=second), tests)


def rule(run: Run, learner: Learner, brief: bool = False) -> str:
    """A learner in one line. `brief` leaves out a stump's other side, where that can only be the other class."""
    if isinstance(learner, TreePerClass):
        return _("{count} rules, one for each class", count=len(learner.trees))
    if isinstance(learner, Tree):
        return ngettext("A tree with {count} leaf", "A tree with {count} leaves", len(learner.leaves()))
    if not isinstance(learner, Stump):
        return learner_name(run.document.settings)
    below, above = _verdict(run, learner.below), _verdict(run, learner.above)
    if learner.feature is None or learner.threshold is None:
        return _("{output} everywhere (constant)", output=below)
    test = condition(run, learner.feature, -inf, learner.threshold)
    if brief and len(run.classes) == 2 and run.algorithm.names_classes:
        return _("{below} where {test}", below=below, test=test)
    return _("{below} where {test}, else {above}", below=below, test=test, above=above)


def leaf_rules(run: Run, learner: Learner) -> Iterator[str]:
    """A tree, leaf by leaf. Other learners have nothing more to say than their `rule`."""
    if isinstance(learner, TreePerClass):
        for index, tree in enumerate(learner.trees):
            for text in [*leaf_rules(run, tree)] or [rule(run, tree)]:
                yield labelled(class_label(run, index), text)
    elif isinstance(learner, Tree):
        for bounds, output in learner.leaves():
            if bounds:
                test = all_of(condition(run, *bound) for bound in bounds)
                yield _("{below} where {test}", below=_verdict(run, output), test=test)


def condition(run: Run, feature: int, low: float, high: float) -> str:
    """low < x[feature] ≤ high, as it is read: by its category if the feature is one-hot."""
    dataset = run.document.dataset
    name = isolated(feature_name(dataset, feature))
    one_hot = dataset.origin and dataset.origin.word(feature)
    only_zero, only_one = low < 0 <= high < 1, 0 <= low < 1 <= high
    if one_hot and (only_zero or only_one):
        column, category = one_hot
        value = category if only_one else other_word(dataset, feature)
        if value is None:
            return _("{column} is not {word}", column=isolated(column), word=isolated(category))
        return _("{column} is {word}", column=isolated(column), word=isolated(value))
    if high == inf:
        return f"{name} > {threshold_text(dataset, feature, low)}"
    lower = "" if low == -inf else f"{threshold_text(dataset, feature, low)} < "
    return f"{lower}{name} ≤ {threshold_text(dataset, feature, high)}"


def shown_alpha(run: Run, alpha: float, doubled: bool) -> float:
    """α as it is printed: with `doubled`, discrete AdaBoost's is twice ours, as in scikit-learn."""
    return 2 * alpha if doubled and run.algorithm.is_discrete else alpha


def error_text(run: Run, error: float) -> str:
    """A share of the points for classes, a mean squared error for regression."""
    return amount(error) if run.document.dataset.is_regression else percent(error)


def error_name(run: Run) -> str:
    """The measure, as it stands in a sentence. A regression's `error_text` is never printed without it."""
    return _("mean squared error") if run.document.dataset.is_regression else _("error")


def threshold_note(run: Run) -> str:
    """Says that the threshold is moved, as a probability, which is the same in every round. Empty at F = 0."""
    if not run.threshold:
        return ""
    chance = float(run.probabilities(np.array([run.threshold]), 1)[0, 1].clip(0, 1))
    name = isolated(class_name(run.document.dataset, 1))
    return _("Threshold moved to {cut}", cut=f"P({name}) = {percent(chance)}")


def with_threshold(title: str, run: Run) -> str:
    """The title, with a note of any moved threshold: for errors that may be seen without the canvas."""
    return " · ".join(filter(None, (title, threshold_note(run))))


def tested_name(run: Run) -> str:
    """What `test_error` is called: “new points” or “held out”."""
    return _(in_context("error", "new points") if run.sample.fresh else in_context("error", "held out"))


def errors_text(run: Run, past: Round) -> str:
    """The ensemble's errors after that round."""
    if not run.classes:
        return outcome_text(run, past)
    train = error_text(run, past.train_error)
    if past.test_error is None:
        return _("Training error {train}", train=train)
    test = error_text(run, past.test_error)
    if run.sample.fresh:
        return _("Error: {train} training, {test} on new points", train=train, test=test)
    return _("Error: {train} training, {test} held out", train=train, test=test)


def training_mistakes(run: Run, past: Round) -> int:
    return round(past.train_error * run.sample.training)


def outcome_text(run: Run, past: Round) -> str:
    """How the ensemble does after that round, counting points where the picture marks them."""
    sample, test = run.sample, past.test_error
    if not run.classes:
        train = amount(past.train_error)
        if test is None:
            return _("Mean squared error {train}", train=train)
        if sample.fresh:
            return _("Mean squared error {train}, and {test} on new points", train=train, test=amount(test))
        return _("Mean squared error {train}, and {test} held out", train=train, test=amount(test))
    counts = {"wrong": training_mistakes(run, past), "count": sample.training, "tested": sample.tested}
    if test is None:
        return _("{wrong:,} of {count:,} points wrong", **counts)
    if sample.fresh:
        return _(
            "{wrong:,} of {count:,} points wrong, and {share} of {tested:,} new points",
            share=percent(test),
            **counts,
        )
    return _(
        "{wrong:,} of {count:,} training points wrong, and {missed:,} of {tested:,} held out",
        missed=round(test * sample.tested),
        **counts,
    )


def tested_meaning(run: Run) -> str:
    """What `tested_name` stands for; empty where nothing is tested."""
    if run.sample.fresh:
        return _(
            "{count:,} more points from the same source as this data. "
            "They are never shown or trained on, so they test what the ensemble has really learnt.",
            count=run.sample.fresh,
        )
    text = _(
        "The hollow points. They are never trained on, so they test what the ensemble has really learnt."
    )
    return text if run.sample.tested else ""


def round_rule(run: Run, past: Round) -> str:
    """As `rule`, and saying so if the stump was chosen by hand."""
    text = rule(run, past.learner)
    return _("Chosen by hand: {rule}", rule=text) if past.own else text


def headline(frame: Frame, doubled: bool = False) -> str:
    """The round in one line, as far as its phase has got."""
    if not frame.run.sample.training:
        return _("Error by round")
    if frame.round is None:
        if frame.run.document.settings.balance:
            return _("Round 0: each class has the same total weight")
        if frame.run.sample.prior is None:
            return _("Round 0: every point has the same weight")
        return _("Round 0: the weights that the data gives")
    text = _("Round {t}: {rule}", t=frame.t, rule=round_rule(frame.run, frame.round))
    if frame.reached(Phase.MEASURE) and frame.run.algorithm.weighted:
        text += f" · ε = {both(exact_round(frame.run, frame.t).error, frame.round.error)}"
    if frame.reached(Phase.VOTE) and frame.run.algorithm.earned_votes:
        text += f" · α = {decimal(shown_alpha(frame.run, frame.round.alpha, doubled))}"
    return text
