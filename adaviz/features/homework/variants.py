"""Variants of a lecturer's own table: other numbers in another order, with the same arithmetic and the same ties."""

from dataclasses import replace
from decimal import Decimal

import numpy as np

from adaviz.core.arrays import Floats
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.run import Run
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.explain.exact import LONGEST_DENOMINATOR, MOST_POINTS, exact_round
from adaviz.explain.names import feature_name
from adaviz.features.homework.ties import tied_stumps
from adaviz.features.lessons.exercises import column_groups
from adaviz.features.lessons.generation import Draw, below, shuffled
from adaviz.language import _, ngettext

USUAL_VARIANT_ROUNDS, MOST_VARIANT_ROUNDS, MOST_FEATURES = 3, 8, 12
_MOST_DIGITS = 5  # a variant may add one, and a sheet prints six
_SHIFTS, _TRIES = 30, 12


def original_run(document: Document, rounds: int) -> Run:
    """Plain AdaBoost on the training rows, from equal weights. ValueError says why they cannot be worked by hand."""
    dataset = replace(document.dataset.rows(document.dataset.training_rows), weights=None)
    _require_small(dataset, document.training_features)
    run = train(Document(_narrowed(dataset, document.training_features), Settings(rounds=rounds)))
    for t in range(1, rounds + 1):
        if t > len(run.rounds):
            problem = _("No stump beats chance in round {t} of this table.", t=t)
        elif run.rounds[t - 1].error == 0:
            raise ValueError(
                _("One stump gets every point of this table right, so there is nothing to boost.")
            )
        elif exact_round(run, t).after is None:
            problem = _(
                "Round {t} of this table has denominators above {most:,}.", t=t, most=LONGEST_DENOMINATOR
            )
        else:
            continue
        if t == 1:
            raise ValueError(problem)
        raise ValueError(_("{problem} Ask for fewer with --rounds {fewer}.", problem=problem, fewer=t - 1))
    return run


def variant(original: Run, draw: Draw) -> Run:
    """Mirroring can change which stump wins a tie, and with it the later rounds. Such a draw is passed over."""
    difficulty = _difficulty(original)
    document = original.document
    for _try in range(_TRIES):
        run = train(replace(document, dataset=_disguised(document.dataset, draw, reorder=True)))
        if _difficulty(run) == difficulty:
            return run
    return train(replace(document, dataset=_disguised(document.dataset, draw, reorder=False)))


def _difficulty(run: Run) -> list[object]:
    """What makes one table as hard as another."""
    return [
        (
            exact_round(run, t).error,
            sorted(filter(None, exact_round(run, t).after or ())),
            len(tied_stumps(run, t)),
        )
        for t in range(1, len(run.rounds) + 1)
    ]


def _disguised(dataset: Dataset, draw: Draw, reorder: bool) -> Dataset:
    """Unless it may `reorder` a column's values, every tie falls as before."""
    points = dataset.points.copy(order="F")
    for group in column_groups(dataset):
        if (scale := dataset.scale(group[0])) and scale.kind == "ordered":
            continue  # there are no other categories to move to
        if not (dataset.origin and dataset.origin.word(group[0])):
            points[:, group[0]] = _moved(points[:, group[0]], draw, reorder and draw() < 0.5)
        elif reorder:
            points[:, group] = points[:, np.take(group, shuffled(draw, len(group)))]
    targets = 1 - dataset.targets if below(draw, 2) else dataset.targets
    return replace(dataset, points=points, targets=targets).rows(np.array(shuffled(draw, len(dataset))))


def _moved(values: Floats, draw: Draw, mirrored: bool) -> list[float]:
    """Perhaps mirrored, then stretched and shifted by whole steps of the last digit, so no value gains decimals."""
    steps, unit = _steps(values)
    low, high = min(steps), max(steps)
    stretch, shift = 1 + below(draw, 2), below(draw, max(_SHIFTS, (high - low) // 4))
    return [
        float((low + shift + stretch * (high - step if mirrored else step - low)) * unit) for step in steps
    ]


def _steps(values: Floats) -> tuple[list[int], Decimal]:
    """The values as whole multiples of their last decimal place."""
    exact = [Decimal(f"{value:.14g}").normalize() for value in values]
    unit = Decimal(10) ** min((int(each.as_tuple().exponent) for each in exact if each), default=0)
    return [int(each / unit) for each in exact], unit


def _narrowed(dataset: Dataset, features: tuple[int, ...]) -> Dataset:
    if len(features) == len(dataset.features):
        return dataset
    names, origin = tuple(dataset.features[each] for each in features), dataset.origin
    if origin:
        kept = [source for index, source in enumerate(origin.sources()) if index in features]
        inputs = tuple(dict.fromkeys(name for name, _word in kept))
        levels = tuple(
            tuple(word for name, word in kept if name == each and word is not None) for each in inputs
        )
        origin = origin._replace(inputs=inputs, levels=levels)
    return replace(dataset, points=dataset.points[:, features], features=names, origin=origin, gaps=None)


def _require_small(dataset: Dataset, features: tuple[int, ...]) -> None:
    if dataset.is_regression:
        raise ValueError(_("Variants need a table with two classes, and this one has a number to predict."))
    if len(dataset.classes) != 2:
        raise ValueError(
            _("Variants need a table with two classes, not {count}.", count=len(dataset.classes))
        )
    if len(set(dataset.targets)) != 2:
        raise ValueError(_("Variants need training points of both classes."))
    if len(dataset) > MOST_POINTS:
        message = _(
            "This table has {count:,} rows. Variants are worked by hand, so they take at most {most}."
        )
        raise ValueError(message.format(count=len(dataset), most=MOST_POINTS))
    if len(features) > MOST_FEATURES:
        message = _(
            "This table has {count:,} features, counting each word as one. Choose at most {most} with --features."
        )
        raise ValueError(message.format(count=len(features), most=MOST_FEATURES))
    if dataset.gaps is not None and (gaps := int(dataset.gaps[:, features].sum())):
        raise ValueError(
            ngettext(
                "This table has {count} gap. Fill it in, or leave its row out with --missing drop.",
                "This table has {count} gaps. Fill them in, or leave their rows out with --missing drop.",
                gaps,
            )
        )
    for feature in features:
        if max(map(abs, _steps(dataset.points[:, feature])[0])) >= 10**_MOST_DIGITS:
            message = _("The values of “{name}” are too long to work by hand. Round them to {most} digits.")
            raise ValueError(message.format(name=feature_name(dataset, feature), most=_MOST_DIGITS))
