"""What classes, features, settings and the two sides of a comparison are called."""

import re
from collections.abc import Iterable

from adaviz.core.catalogue import ALGORITHMS, LEARNERS, algorithm_for
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.learners.learner import FULL_DEPTH
from adaviz.core.presets import public_table_of
from adaviz.core.settings import SETTINGS, Settings, applies
from adaviz.core.training import takes_own_stumps
from adaviz.explain.numbers import parse_number, percent, short
from adaviz.language import _, in_context, isolated, labelled, ngettext, translates_names

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def class_name(dataset: Dataset, index: int) -> str:
    """A class as it is shown, with a true minus sign."""
    if dataset.class_names == ("-1", "1"):
        return ("−1", "+1")[index]
    return _shown(dataset, dataset.class_names[index])


def feature_name(dataset: Dataset, index: int) -> str:
    """A feature as it is shown: x1 becomes x₁."""
    name = dataset.features[index]
    return name.translate(_SUBSCRIPTS) if re.fullmatch(r"x\d+", name) else _shown(dataset, name)


def numbered_column(dataset: Dataset, number: int, name: str) -> str:
    """A column of a file without a header: its place there, and what the picture calls it."""
    column = _("Column {number}", number=number)
    if name in dataset.features:
        return f"{column} ({feature_name(dataset, dataset.features.index(name))})"
    return column


def _shown(dataset: Dataset, name: str) -> str:
    """The names in a built-in table are translated, and a user's own never are."""
    table = translates_names() and public_table_of(dataset)
    return _(in_context(table, name)) if table else name


def listed(names: Iterable[str]) -> str:
    """Joined with the language's own comma."""
    return _(", ").join(names)


def axis_name(dataset: Dataset, feature: int) -> str:
    """A one-hot feature's axis is named after its column, since its ticks name the category."""
    found = dataset.origin and dataset.origin.word(feature)
    return isolated(found[0] if found else feature_name(dataset, feature))


def height_name(dataset: Dataset, feature: int | None) -> str:
    """What the vertical axis shows: a feature, the target, or for classes on a line nothing."""
    if feature is not None:
        return axis_name(dataset, feature)
    return dataset.target_name if dataset.is_regression else ""


def algorithm_name(algorithm: str, dataset: Dataset) -> str:
    return _((algorithm_for(algorithm, dataset) or ALGORITHMS[algorithm]).title)


def learner_name(settings: Settings) -> str:
    if settings.tree_depth == FULL_DEPTH:
        return _("Tree of full depth")
    if applies(settings, "depth"):
        return _("Tree of depth {depth}", depth=settings.tree_depth)
    entry = LEARNERS.get(settings.learner_name)
    return _(entry.title) if entry else type(settings.learner).__name__


def settings_name(document: Document) -> str:
    """The algorithm, the learner and each setting that is not the default."""
    settings, said = document.settings, _settings_in_words(document)
    named = {name: settings.is_set(name) for name in SETTINGS.keys() - {"rounds", "seed", "target_error"}}
    named |= {"algorithm": True, "learner": True, "learning_rate": settings.learning_rate != 1}
    parts = [text for name, text in said.items() if named.get(name)]
    if len(document.dataset.features) > 2:
        parts.append(ngettext("{count} feature", "{count} features", len(document.training_features)))
    if document.own_stumps and takes_own_stumps(document):
        parts.append(said["own_stumps"])
    return " · ".join(parts)


def class_index(dataset: Dataset, typed: str) -> int:
    """The class that a user means, however they space, capitalise or sign it, by its shown name or its own."""
    names = [class_name(dataset, index) for index in range(len(dataset.classes))]
    for form in (str, lambda name: name.strip().casefold(), parse_number, lambda name: "".join(name.split())):
        for known in (names, dataset.class_names):
            if form(typed) is not None and form(typed) in (forms := [form(name) for name in known]):
                return forms.index(form(typed))
    raise ValueError(
        _(
            "“{text}” is not one of the classes: {classes}.",
            text=isolated(typed),
            classes=listed(map(isolated, names)),
        )
    )


def differences(document: Document, other: Document) -> str:
    """The settings of `document` that `other` does not share; its algorithm and learner if there are none."""
    own, others = _settings_in_words(document), _settings_in_words(other)
    differing = [text for name, text in own.items() if name in others and text != others[name]]
    return " · ".join(differing or [own["algorithm"], own["learner"]])


def short_name(document: Document, other: Document) -> str:
    """What a model is called beside another: the first thing that sets it apart."""
    own, others = (differences(*pair).split(" · ")[0] for pair in ((document, other), (other, document)))
    if own == others and document.pinned is None:  # just after Compare is chosen, they are alike
        return _("{model} (pinned)", model=own)
    return own


def _settings_in_words(document: Document) -> dict[str, str]:
    """Each setting that applies, in the order in which differences are named."""
    settings, features = document.settings, document.training_features
    said = {
        "algorithm": algorithm_name(settings.algorithm, document.dataset),
        "learner": learner_name(settings),
    }
    if applies(settings, "learning_rate"):
        said["learning_rate"] = _("learning rate {rate}", rate=short(settings.learning_rate))
    said["rounds"] = ngettext("{count} round", "{count} rounds", settings.rounds)
    if settings.criterion:
        said["criterion"] = _("by Gini") if settings.criterion_name == "gini" else _("by error")
    elif applies(settings, "criterion"):
        said["criterion"] = _("usual splits")
    if applies(settings, "grid"):
        said["grid"] = _("grid of {steps}", steps=settings.grid) if settings.grid else _("every threshold")
    if settings.resample:
        said["resample"] = _("resampled")
    elif applies(settings, "resample"):
        said["resample"] = _("reweighted")
    if applies(settings, "subsample"):
        said["subsample"] = _("subsample {share}", share=percent(settings.subsample))
    if applies(settings, "start"):
        said["start"] = _("from the mean") if settings.start == "mean" else _("first learner whole")
    said["balance"] = _("classes balanced") if settings.balance else _("classes as they come")
    if settings.draws_samples:
        said["seed"] = _("seed {seed}", seed=settings.seed)
    if settings.target_error is None:
        said["target_error"] = _("no target error")
    else:
        said["target_error"] = _("target error {error}", error=percent(settings.target_error))
    for name, setting in SETTINGS.items():  # one with no wording above goes by its label and its value
        if name not in (*said, "depth", "seed") and applies(settings, name):
            said[name] = labelled(_(setting.label), str(getattr(settings, name)))
    if len(features) > 2:
        said["features"] = ngettext("{count} feature", "{count} features", len(features))
    else:
        said["features"] = listed(isolated(feature_name(document.dataset, feature)) for feature in features)
    said["equal_votes"] = _("equal votes") if document.equal_votes else _("votes α")
    by_hand = document.own_stumps and takes_own_stumps(document)
    said["own_stumps"] = _("stumps chosen by hand") if by_hand else _("stumps found by search")
    return said
