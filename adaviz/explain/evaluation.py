"""An evaluation in words: how it was made, and what it shows."""

from dataclasses import fields
from typing import Any

from adaviz.core.document import Document
from adaviz.core.evaluation import Evaluation
from adaviz.core.folds import TEST_POINTS, Splits
from adaviz.core.settings import MAX_DEPTH, Settings
from adaviz.core.training import takes_own_stumps
from adaviz.explain.names import algorithm_name, learner_name, listed
from adaviz.explain.numbers import percent, short
from adaviz.language import _, ngettext, sentences

_LAST_ROUNDS = 0.95  # a best round beyond this share of them may only be where the looking stopped


def variant_names(evaluation: Evaluation, setting: str | None) -> list[str]:
    variants, dataset = evaluation.variants, evaluation.splits.dataset
    if setting == "learning_rate":
        return [_("Learning rate {rate}", rate=short(each.learning_rate)) for each in variants]
    if setting in ("depth", "learner"):
        return [learner_name(each) for each in variants]
    if setting in (None, "algorithm"):
        return [algorithm_name(each.algorithm, dataset) for each in variants]
    return [
        f"{setting.replace('_', '-')}={str(getattr(each, setting)).lower()}" for each in variants if setting
    ]


def side_notes(evaluation: Evaluation, setting: str | None) -> list[str]:
    """What else comes with each algorithm, since it may owe its lead to deeper trees or a slower rate."""
    if setting != "algorithm":
        return [""] * len(evaluation.variants)
    return [
        learner_name(each) + ("" if each.learning_rate == 1 else f" · ν = {short(each.learning_rate)}")
        for each in evaluation.variants
    ]


def error_text(evaluation: Evaluation, error: float) -> str:
    return percent(error) if evaluation.splits.dataset.classes else short(error, 4)


def method(splits: Splits, document: Document) -> str:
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


def verdict(evaluation: Evaluation, setting: str | None) -> str:
    names, best = variant_names(evaluation, setting), evaluation.best
    curve = evaluation.curves[best]
    error, t = error_text(evaluation, curve.least), curve.best_round
    others = [index for index in range(len(names)) if index != best]
    close = [names[index] for index in others if evaluation.within_noise(index)]
    if not others:
        low, high = (error_text(evaluation, float(edge[t - 1])) for edge in (curve.low, curve.high))
        text = _("The error is least at round {t}: {error}, with a 95% range of {low} to {high}.")
        parts = [text.format(t=t, error=error, low=low, high=high)]
    else:
        parts = [_("{name} has the least error: {error} at round {t}.", name=names[best], error=error, t=t)]
        if not close:
            parts.append(_("Its lead is larger than the noise."))
        elif len(close) == len(others):
            text = _("Its lead over {names} is within the noise, so another sample could change the order.")
            parts.append(text.format(names=listed(close)))
        else:
            parts.append(
                _(
                    "Its lead over {names} is within the noise; over the rest it is clear.",
                    names=listed(close),
                )
            )
    if t > _LAST_ROUNDS * len(curve.mean):
        parts.append(_("More rounds may do better still."))
    elif late := [
        names[n] for n in others if evaluation.curves[n].best_round > _LAST_ROUNDS * len(curve.mean)
    ]:
        parts.append(_("{names} may still improve with more rounds.", names=listed(late)))
    if any(each.balance for each in evaluation.variants):
        parts.append(
            _("This error counts every point alike. Balancing trades some of it for a rare class's recall.")
        )
    return sentences(*parts)


def caveat() -> str:
    return _("Each best round was picked on these same points, so its error is a little optimistic.")


def evaluation_json(evaluation: Evaluation) -> dict[str, Any]:
    results = [
        {
            "settings": _settings_json(curve.settings),
            "mean": curve.mean.tolist(),
            "low": curve.low.tolist(),
            "high": curve.high.tolist(),
            "best_round": curve.best_round,
        }
        for curve in evaluation.curves
    ]
    return {"results": results}


def _settings_json(settings: Settings) -> dict[str, Any]:
    """With the learner and its depth spelt out, since defaults differ between algorithms."""
    given = {field.name: getattr(settings, field.name) for field in fields(settings)}
    depth = settings.tree_depth
    return given | {
        "learner": settings.learner_name,
        "depth": depth if depth and depth <= MAX_DEPTH else None,
    }
