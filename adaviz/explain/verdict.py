"""An evaluation in words: how it was made, and what it shows."""

from collections.abc import Iterator

from adaviz.core.document import Document
from adaviz.core.evaluation.evaluation import ErrorCurve, Evaluation
from adaviz.core.evaluation.splits import TEST_POINTS, Splits
from adaviz.core.settings import Settings
from adaviz.core.training import takes_own_stumps
from adaviz.explain.names import algorithm_name, learner_name, listed
from adaviz.explain.numbers import amount, percent, short
from adaviz.language import _, ngettext, sentences

_LAST_ROUNDS = 0.95  # a best round beyond this share of them may only be where the looking stopped


def variant_names(evaluation: Evaluation, setting: str | None) -> list[str]:
    """Each named by its value of the setting that is varied."""
    variants, dataset = evaluation.variants, evaluation.splits.dataset
    if setting == "learning_rate":
        return [_("Learning rate {rate}", rate=short(each.learning_rate)) for each in variants]
    if setting in ("depth", "learner"):
        return [learner_name(each) for each in variants]
    if setting is None or setting == "algorithm":
        return [algorithm_name(each.algorithm, dataset) for each in variants]
    flag = setting.replace("_", "-")
    return [f"{flag}={str(getattr(each, setting)).lower()}" for each in variants]


def row_names(evaluation: Evaluation, setting: str | None) -> list[str]:
    """As `variant_names`, with each algorithm's learner and rate, to which it may owe its lead."""
    names = variant_names(evaluation, setting)
    if setting != "algorithm":
        return names
    return [
        f"{name} · {_learner_and_rate(each)}" for name, each in zip(names, evaluation.variants, strict=True)
    ]


def _learner_and_rate(settings: Settings) -> str:
    if settings.learning_rate == 1:
        return learner_name(settings)
    return f"{learner_name(settings)} · ν = {short(settings.learning_rate)}"


def error_text(evaluation: Evaluation, error: float) -> str:
    if evaluation.splits.dataset.classes:
        return percent(error)
    return amount(error)


def method_text(splits: Splits, document: Document) -> str:
    """What was trained and tested on, and what was left out."""
    count = len(splits.dataset)
    if splits.recipe:
        how = _("{samples} fresh samples of {count:,} points, each tested on {tested:,} more.")
    elif splits.dataset.classes:
        how = _("Stratified {folds}-fold cross-validation on {count:,} points.")
    else:
        how = _("{folds}-fold cross-validation on {count:,} points.")
    parts = [how.format(samples=len(splits), folds=splits.folds, count=count, tested=TEST_POINTS)]
    if splits.repeats > 1 and not splits.recipe:
        parts.append(_("Repeated {repeats} times.", repeats=splits.repeats))
    if document.dataset.has_given_test:
        parts.append(_("The test set takes no part."))
    elif not splits.recipe and (held := len(document.dataset) - count):
        parts.append(
            ngettext(
                "The {count} held-out point takes no part.", "The {count} held-out points take no part.", held
            )
        )
    if document.own_stumps and takes_own_stumps(document):
        parts.append(_("Your own stumps are ignored."))
    return sentences(*parts)


def measure_name(evaluation: Evaluation) -> str:
    if evaluation.splits.dataset.is_regression:
        return _("mean squared error")
    if evaluation.balanced:
        return _("balanced error")
    return _("error")


def rounds_text(curve: ErrorCurve) -> str:
    first, last = curve.good_rounds
    if first == last:
        return str(first)
    return f"{first}–{last}"


def verdict(evaluation: Evaluation, setting: str | None) -> str:
    return sentences(*verdict_parts(evaluation, setting))


def verdict_parts(evaluation: Evaluation, setting: str | None) -> list[str]:
    """The most important first. Where nothing beats guessing there is no winner to name, and no round to advise."""
    figures = {
        "measure": measure_name(evaluation),
        "estimate": error_text(evaluation, evaluation.estimate),
        "baseline": error_text(evaluation, evaluation.baseline),
    }
    expected = _("On new points, expect the {measure} to be {estimate}, against {baseline} for guessing.")
    expected = expected.format(**figures)
    least = error_text(evaluation, evaluation.curves[evaluation.best].least)
    if least != figures["estimate"]:  # in one part with it, so that a slide has both or neither
        expected = sentences(expected, _("The least measured, {least}, is partly luck.", least=least))
    if evaluation.estimate >= evaluation.baseline:
        return [_("Nothing beats guessing."), expected]
    if not evaluation.beats_guessing:
        return [_("Nothing beats guessing by more than the noise."), expected]
    names = variant_names(evaluation, setting)
    lead = sentences(*_lead(evaluation, names))  # a winner is never named without how sure that is
    return list(filter(None, (lead, expected, *_advice_on_rounds(evaluation, names))))


def guess_name(evaluation: Evaluation) -> str:
    if evaluation.splits.dataset.is_regression:
        return _("Guessing: always the mean")
    if evaluation.balanced:
        return _("Guessing: always one class")
    return _("Guessing: always the commonest class")


def _lead(evaluation: Evaluation, names: list[str]) -> Iterator[str]:
    curves, best = evaluation.curves, evaluation.best
    others = [index for index, curve in enumerate(curves) if curve.least > curves[best].least]
    tied = [name for index, name in enumerate(names) if index not in others]
    if len(tied) > 1:
        yield _(
            "{names} tie: any difference is within the noise. Take {name}.",
            names=_in_a_sentence(tied),
            name=names[best],
        )
    elif others:
        yield _("{name} does best.", name=names[best])
    if not others:
        return
    close = [names[index] for index in others if index not in evaluation.clearly_beaten]
    if not close:
        yield _("Its lead is larger than the noise.")
    elif len(close) == len(others):
        text = _("Its lead over {names} is within the noise, so another sample could change the order.")
        yield text.format(names=_in_a_sentence(close))
    else:
        text = _("Its lead over {names} is within the noise; over the rest it is clear.")
        yield text.format(names=_in_a_sentence(close))


def _advice_on_rounds(evaluation: Evaluation, names: list[str]) -> Iterator[str]:
    curves = evaluation.curves
    first, last = curves[evaluation.best].good_rounds
    if first == last:
        yield _("Round {t} is the best.", t=first)
    else:
        yield _("Rounds {first} to {last} are about equally good, so take {first}.", first=first, last=last)
    if _is_still_falling(curves[evaluation.best]):
        yield _("More rounds may do better still.")
    elif late := [name for name, curve in zip(names, curves, strict=True) if _is_still_falling(curve)]:
        yield _("{names} may still improve with more rounds.", names=_in_a_sentence(late))


def _is_still_falling(curve: ErrorCurve) -> bool:
    """Its least is at the end, and the first half of the rounds is not as good."""
    rounds = len(curve.mean)
    return curve.best_round > _LAST_ROUNDS * rounds and curve.chosen_round > rounds / 2


def _in_a_sentence(names: list[str]) -> str:
    *most, last = names
    if not most:
        return last
    return _("{items} and {last}", items=listed(most), last=last)


def figure_notes(evaluation: Evaluation) -> str:
    """What the figures mean."""
    return _("Balanced error is the mean of the classes' error rates.") if evaluation.balanced else ""
