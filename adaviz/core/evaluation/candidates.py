"""The settings that an evaluation compares: those of a document, with one of them varied."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from adaviz.core.catalogue import ALGORITHMS, algorithm_for, usual_algorithm
from adaviz.core.document import Document
from adaviz.core.settings import CONDITIONAL_SETTINGS, Settings, adapted, applies, overridden, why_not
from adaviz.core.training import require_trainable
from adaviz.language import _

VARIABLE = tuple(field.name for field in fields(Settings) if field.name != "rounds")
_RATES, _DEPTHS = (0.1, 0.3, 1.0), (1, 2, 4)


def variable_setting(name: str) -> str:
    """The setting of that name, as a flag or a keyword spells it. ValueError if it cannot be varied."""
    setting = name.strip().lower().replace("-", "_")
    setting = "learning_rate" if setting == "rate" else setting
    if setting == "rounds":
        raise ValueError(_("Every round is evaluated anyway. Use --rounds to say how many."))
    if setting not in VARIABLE:
        names = ", ".join(each.replace("_", "-") for each in VARIABLE)
        raise ValueError(_("“{name}” is not a setting. --vary takes {names}.", name=name, names=names))
    return setting


def variants_of(document: Document, setting: str, values: Iterable[Any]) -> list[Settings]:
    """ValueError where a value is wrong, means nothing beside the other settings, or does not suit the data."""
    if reason := why_fixed(document.settings, setting):
        raise ValueError(reason)
    variants = [_with_value(document.settings, setting, value) for value in values]
    for settings in variants:
        require_trainable(replace(document, settings=settings))
    return variants


def algorithm_variants(document: Document, names: Iterable[Any], given: dict[str, Any]) -> list[Settings]:
    """Each algorithm takes those of the given settings that apply to it. One that applies to none is refused."""
    variants = [adapted(document.settings, {**given, "algorithm": name}) for name in names]
    for option in given:
        if option in CONDITIONAL_SETTINGS and not any(applies(each, option) for each in variants):
            raise ValueError(why_not(variants[0], option))
    for settings in variants:
        require_trainable(replace(document, settings=settings))
    return variants


def why_fixed(settings: Settings, setting: str) -> str:
    """Why that setting cannot be varied, if it cannot. A depth brings its own learner."""
    if setting in CONDITIONAL_SETTINGS and setting != "depth" and not applies(settings, setting):
        return why_not(settings, setting)
    return ""


def usual_variants(document: Document, setting: str | None) -> list[Settings]:
    """A few values worth trying, always with the current one."""
    current = document.settings
    require_trainable(document)
    if setting is None:
        return [current]
    values: dict[str, Iterable[Any]] = {
        "learning_rate": sorted({*_RATES, current.learning_rate}),
        "depth": _DEPTHS,
        "algorithm": _rivals(document),
        "learner": current.algorithm_type.learners,
    }
    variants = variants_of(document, setting, values[setting])
    if not any(same_model(current, variant) for variant in variants):
        variants.append(current)
    if setting == "depth":
        variants.sort(key=lambda each: each.tree_depth or 0)
    return variants


def same_model(one: Settings, other: Settings) -> bool:
    """Whether they train the same rounds, though one may name a default that the other leaves open."""
    plain = [
        replace(each, rounds=1, learner=None, depth=None, grid=None, criterion=None) for each in (one, other)
    ]
    parts = "learner_name", "tree_depth", "criterion_name", "grid"
    return plain[0] == plain[1] and all(getattr(one, part) == getattr(other, part) for part in parts)


def _with_value(settings: Settings, setting: str, value: Any) -> Settings:
    changes = {setting: value}
    if setting == "depth" and value == 1:
        changes = {"learner": "stump", "depth": None}
    elif setting == "depth" and value is None:
        changes["learner"] = "tree"
    return overridden(settings, changes)


def _rivals(document: Document) -> list[str]:
    """Those that reweight the points are much alike, so the usual one and the current one stand for them all."""
    dataset = document.dataset
    suited = {name: kind for name in ALGORITHMS if (kind := algorithm_for(name, dataset))}
    kept = usual_algorithm(dataset), document.settings.algorithm
    few = [name for name, kind in suited.items() if name in kept or not kind.weighted]
    return few if len(few) > 1 else list(suited)
