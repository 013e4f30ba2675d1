"""How good the ensemble on show is: its confusions, its ROC curve, and the features it leans on."""

from collections import defaultdict

import numpy as np

from adaviz.core.arrays import Array, Floats
from adaviz.core.interval import Interval
from adaviz.explain.names import axis_name, class_name
from adaviz.explain.numbers import decimal
from adaviz.language import _
from adaviz.pictures.charts.figures import Chart, Figure, Series
from adaviz.pictures.charts.grids import Matrix, Ranking
from adaviz.pictures.scene import Scene


def _judged(scene: Scene) -> tuple[Floats, Array, str]:
    """The scores and classes of the points that were not trained on, if there are any, and their name."""
    sample, scores = scene.run.sample, scene.run.score_cache.scores(scene.run.rounds, scene.frame.combined)
    if not sample.tested:
        return scores, sample.targets, _("training points")
    name = _("new points") if sample.fresh else _("held-out points")
    return scores[sample.training :], sample.targets[sample.training :], name


def _too_early() -> str:
    return _("Step to the end of the first round to see this.")


def confusion(scene: Scene) -> list[Figure] | str:
    frame, dataset, count = scene.frame, scene.dataset, len(scene.dataset.classes)
    if not frame.combined:
        return _too_early()
    scores, targets, which = _judged(scene)
    winners = scene.run.algorithm.winners(scores, scene.run.tie(frame.combined))
    counts = np.zeros((count, count + bool((winners < 0).any())), dtype=int)
    np.add.at(counts, (targets, winners), 1)
    names = [class_name(dataset, index) for index in range(count)]
    return [Matrix(_("Confusion on {points}", points=which), names, counts)]


def roc(scene: Scene) -> list[Figure] | str:
    frame, theme = scene.frame, scene.theme
    if not frame.combined:
        return _too_early()
    scores, targets, which = _judged(scene)
    order = np.argsort(-scores)
    scores, positive = scores[order], targets[order] == 1
    if positive.all() or not positive.any():
        return _("The curve needs both classes among the {points}.", points=which)
    ends = np.diff(scores, append=-np.inf) < -scene.run.tie(frame.combined)  # equal scores move together
    false, true = (np.append(0, hits.cumsum()[ends] / hits.sum()) for hits in (~positive, positive))
    diagonal = np.array([0.0, 1.0])
    ink = theme.held_out if scene.run.sample.tested else theme.ink
    series = [
        Series("", diagonal, diagonal, theme.muted, "dotted"),
        Series(_("true positive rate"), false, true, ink),
    ]
    title = _("ROC on {points}: area {area}", points=which, area=decimal(float(np.trapezoid(true, false)), 3))
    names = _("false positive rate"), _("true positive rate")
    return [Chart(title, *names, Interval(-0.01, 1), Interval(0, 1.03), series)]


def importance(scene: Scene) -> list[Figure] | str:
    t = scene.frame.combined
    shares = scene.run.importances(t) if t else None
    if shares is None:
        return _("Only stumps and trees choose between features.") if t else _too_early()
    by_column: dict[str, float] = defaultdict(float)  # a column's words are one feature to the reader
    for feature in scene.document.training_features:
        by_column[axis_name(scene.dataset, feature)] += float(shares[feature])
    ranked = sorted(by_column.items(), key=lambda entry: -entry[1])
    return [Ranking(_("Share of the votes in {t} rounds, by feature", t=t), ranked)]
