"""Data to start from: seeded shapes, textbooks' worked examples and two classic tables."""

from __future__ import annotations

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from adaviz.core.arrays import Floats
from adaviz.core.catalogue import GRADIENT_BOOSTINGS, algorithm_for, usual_algorithm
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Recipe
from adaviz.core.settings import Settings, adapted
from adaviz.core.view import Axes, View
from adaviz.language import N_, _
from adaviz.locate import RESOURCES

if TYPE_CHECKING:  # numpy loads its random module on first use, which `adaviz train FILE` never makes
    from numpy.random import Generator

FIRST_PRESET = "moons"  # what the window opens on when it is given no data
FRESH_POINTS = 4_000  # enough to know an error of 5% to within a third of a percentage point

Shape = Callable[["Generator", Floats, Recipe], Floats]  # noiseless points for the given ±1 labels
Curve = Callable[[Floats, Recipe], Floats]  # the noiseless y at each x


@dataclass(frozen=True)
class Preset:
    """Made by one of `shape` (two classes), `curve` (regression) and `table` (fixed rows)."""

    name: str
    title: str
    about: str
    shape: Shape | None = None
    curve: Curve | None = None
    table: Callable[[], Dataset] | None = None
    settings: Settings | None = None  # a book's own, where there is a book
    held_out: float = 0.0  # generated data needs none, since new points test it better
    one_in: int = 2  # one in this many of a shape's points is of class +1
    own_sliders: tuple[str, ...] = ()  # fields of Recipe that only the presets which name them have
    axes: Axes | None = None  # the two features most worth looking at

    @property
    def generated(self) -> bool:
        """Whether its points are drawn at random, so that the sliders can vary them."""
        return self.table is None

    def dataset(self, recipe: Recipe) -> Dataset:
        """The points for this recipe, with its share of them held out."""
        if self.table is not None:
            return split(self.table(), recipe)
        # A stream for each purpose, so that one slider leaves the others' effects in place.
        placing, jitter, flipping = np.random.default_rng(recipe.seed).spawn(3)
        noise = recipe.noise * jitter.normal(size=(recipe.count, 2))
        if self.curve is not None:
            xs = placing.uniform(0, 6, recipe.count).round(4)
            ys = (self.curve(xs, recipe) + noise[:, 0]).round(4)
            return split(Dataset.from_arrays(xs, ys, regression=True), recipe)
        assert self.shape is not None
        signs = np.where(np.arange(recipe.count) % self.one_in, -1.0, 1.0)
        points = (self.shape(placing, signs, recipe) + noise).round(4)
        shuffled = flipping.random(recipe.count).argsort()
        signs[shuffled[: round(recipe.flipped * recipe.count)]] *= -1
        dataset = Dataset.from_arrays(points, signs)
        return split(replace(dataset, targets=(signs > 0).astype(np.intp), classes=(-1, 1)), recipe)

    def document(self, recipe: Recipe | None = None) -> Document:
        """The experiment of this name, in the window, on the command line and in lessons alike."""
        recipe = replace(recipe or Recipe(held_out=self.held_out), preset=self.name)
        settings = self.settings or Settings()
        if self.curve:  # on these, AdaBoost.R2's first tree is already about as good as its last ensemble
            settings = Settings(algorithm="gradient")
        return Document(self.dataset(recipe), settings, recipe=recipe)


def why_no_slider(document: Document, slider: str) -> str:
    """The reason that one of SLIDERS cannot vary this data, or nothing if it can."""
    dataset, preset = document.dataset, preset_of(document.recipe)
    if slider == "held_out":
        if dataset.has_given_test:
            return _("This data has a test set of its own.")
        if dataset.by_hand.all():
            return _("Points placed by hand are never held out.")
        return ""
    owners = [name for name, each in PRESETS.items() if slider in each.own_sliders]
    if owners and document.recipe.preset not in owners:
        return _("Only these presets have it: {names}.", names=", ".join(owners))
    if not (preset and preset.generated):
        names = ", ".join(name for name, each in PRESETS.items() if each.generated)
        return _("Only these presets are generated: {names}.", names=names)
    if slider == "flipped" and dataset.is_regression:
        return _("A regression has no labels to flip.")
    return ""


def fresh_points(document: Document) -> Dataset | None:
    """New points from the source of generated data, to test on where none are held out."""
    preset = preset_of(document.recipe)
    if preset is None or not preset.generated or document.dataset.held_out.any():
        return None
    count = FRESH_POINTS
    if not document.settings.algorithm_type.additive:
        count //= 10  # a weighted median needs a sort at each point, which would slow every edit
    fresh, dataset = _fresh(replace(document.recipe, count=count, held_out=0)), document.dataset
    if (fresh.features, fresh.is_regression) != (dataset.features, dataset.is_regression):
        return None  # a project file may name a preset that its points did not come from
    return fresh


@lru_cache(maxsize=1)
def _fresh(recipe: Recipe) -> Dataset:
    # No setting has a seed this large, so no training point is among them.
    return PRESETS[recipe.preset or ""].dataset(replace(recipe, seed=recipe.seed + 2**32))


def preset_of(recipe: Recipe) -> Preset | None:
    """The preset that the data came from; None for a table or a drawing."""
    return PRESETS.get(recipe.preset or "")


def first_view(document: Document) -> View:
    """On the axes that its preset prefers, unless the features have been chosen."""
    preset = preset_of(document.recipe)
    if preset and document.columns is None:
        return View.whole(document, preset.axes)
    return View.whole(document)


def suited(settings: Settings, dataset: Dataset) -> Settings:
    """The same settings if their algorithm can learn this data, or else with the usual one for it."""
    if algorithm_for(settings.algorithm, dataset):
        return settings
    if settings.algorithm_type.regression != dataset.is_regression:
        algorithm = usual_algorithm(dataset)
        if settings.algorithm in GRADIENT_BOOSTINGS and dataset.is_regression:
            algorithm = "gradient"
        return Settings(rounds=settings.rounds, seed=settings.seed, algorithm=algorithm)
    return adapted(settings, {"algorithm": usual_algorithm(dataset)})


def split(dataset: Dataset, recipe: Recipe) -> Dataset:
    """Hold out the recipe's share of the points, never one placed by hand. A given test set stays as it is."""
    if dataset.has_given_test:
        return dataset
    eligible = np.flatnonzero(~dataset.by_hand)
    order = np.random.default_rng([recipe.seed, 1]).random(len(eligible)).argsort()
    held_out = np.zeros(len(dataset), dtype=bool)
    held_out[eligible[order[: round(recipe.held_out * len(eligible))]]] = True
    return replace(dataset, test_given=False).holding_out(held_out)


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(random: Generator, labels: Floats, recipe: Recipe) -> Floats:
    return np.outer(labels, [0.5, 0.4]) + 0.33 * random.normal(size=(len(labels), 2))


def _rare(random: Generator, labels: Floats, recipe: Recipe) -> Floats:
    return np.outer(labels, [0.45, 0.35]) + 0.5 * random.normal(size=(len(labels), 2))


def _moons(random: Generator, labels: Floats, recipe: Recipe) -> Floats:
    arcs: Floats = labels[:, None] * (_polar(1.0, np.pi * random.random(len(labels))) - [0.5, 0.25])
    return arcs


def _rings(random: Generator, labels: Floats, recipe: Recipe) -> Floats:
    return _polar(np.where(labels > 0, 0.5, 1.2), 2 * np.pi * random.random(len(labels)))


def _xor(random: Generator, labels: Floats, recipe: Recipe) -> Floats:
    points: Floats = random.uniform(-1, 1, (len(labels), 2))
    points += 0.15 * np.sign(points)
    points[:, 1] = np.copysign(points[:, 1], points[:, 0] * labels)
    return points


def _spiral(random: Generator, labels: Floats, recipe: Recipe) -> Floats:
    along = np.sqrt(random.uniform(0.01, 1, len(labels)))
    return _polar(2.4 * along * labels, 2.5 * np.pi * along)


def _diagonal(random: Generator, labels: Floats, recipe: Recipe) -> Floats:
    points: Floats = np.sort(random.uniform(-1.4, 1.4, (len(labels), 2)), axis=1) + np.array([-0.12, 0.12])
    return np.where(labels[:, None] > 0, points, points[:, ::-1])


def _outlier(random: Generator, labels: Floats, recipe: Recipe) -> Floats:
    centres = np.outer(labels, [0.9, 0.6])
    points = centres + 0.25 * random.normal(size=(len(labels), 2))
    points[0] = -centres[0]
    return points


def _rows(points: list[Any], targets: list[Any], regression: bool = False) -> Callable[[], Dataset]:
    return lambda: Dataset.from_arrays(points, targets, regression=regression)


def _public(name: str) -> Callable[[], Dataset]:
    @cache
    def load() -> Dataset:
        header, *rows = csv.reader((RESOURCES / "data" / f"{name}.csv").read_text("utf-8").splitlines())
        cells = np.array(rows)
        return Dataset.from_arrays(cells[:, :-1], cells[:, -1], features=header[:-1], target_name=header[-1])

    return load


@cache
def _watermelons() -> Dataset:
    """Data set 3.0α of Zhou Zhihua, Machine Learning (2016). The good melons are +1."""
    good = [(697, 460), (774, 376), (634, 264), (608, 318), (556, 215), (403, 237), (481, 149), (437, 211)]
    bad = [
        (666, 91),
        (243, 267),
        (245, 57),
        (343, 99),
        (639, 161),
        (657, 198),
        (360, 370),
        (593, 42),
        (719, 103),
    ]
    points = np.array(good + bad) / 1000
    labels = ["good"] * len(good) + ["bad"] * len(bad)
    return Dataset.from_arrays(points, labels, features=["density", "sugar"], target_name="melon")


PUBLIC_TABLES: dict[str, Callable[[], Dataset]] = {
    "iris": _public("iris"),
    "wine": _public("wine"),
    "watermelon": _watermelons,
}


def public_table_of(dataset: Dataset) -> str | None:
    """Which of PUBLIC_TABLES the data is, however its points have been edited. A table that a user opens is none."""
    if dataset.origin is None:
        for name, load in PUBLIC_TABLES.items():
            if (dataset.features, dataset.target_name) == (load().features, load().target_name):
                return name
    return None


PRESETS = {
    preset.name: preset
    for preset in (
        Preset("moons", N_("Moons"), N_("Two interlocking half circles"), _moons),
        Preset("blobs", N_("Two clouds"), N_("Two clouds that overlap a little"), _blobs),
        Preset("rings", N_("Rings"), N_("One class surrounds the other"), _rings),
        Preset("spiral", N_("Spiral"), N_("Two arms wound around each other"), _spiral),
        Preset("diagonal", N_("Diagonal"), N_("A slanted border, which stumps build as stairs"), _diagonal),
        Preset("outlier", N_("Outlier"), N_("One point on the wrong side draws all the weight"), _outlier),
        Preset(
            "rare",
            N_("Rare class"),
            N_("One point in ten is of class +1, and easily overlooked"),
            _rare,
            one_in=10,
        ),
        Preset("xor", N_("XOR corners"), N_("Opposite corners agree: stumps can only memorise this"), _xor),
        Preset(
            "xor4",
            N_("Four corners"),
            N_("Four points on which no stump beats chance"),
            table=_rows([[-1, -1], [1, 1], [-1, 1], [1, -1]], [1, 1, -1, -1]),
        ),
        Preset(
            "five-points",
            N_("Five points"),
            N_("The five points of Harrington, Machine Learning in Action, chapter 7"),
            table=_rows([[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]], [1, 1, -1, -1, 1]),
            settings=Settings(grid=10, target_error=0),
        ),
        Preset(
            "ten-points",
            N_("Ten in a row"),
            N_("The ten points on a line of Li Hang, Statistical Learning Methods, example 8.1"),
            table=_rows([*range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]),
            settings=Settings(target_error=0),
        ),
        Preset(
            "toy",
            N_("Ten points"),
            N_("Ten points that give the three rounds of Freund and Schapire's toy example"),
            table=_rows(
                [[1, 5], [2, 2], [6, 8], [7, 9], [8, 7], [3, 1], [4, 6], [6, 5], [9, 8], [10, 2]],
                [1] * 5 + [-1] * 5,
            ),
            settings=Settings(target_error=0),
        ),
        Preset(
            "watermelon",
            N_("Watermelons"),
            N_("Good melons (+1) by density and sugar: Zhou Zhihua, Machine Learning, data set 3.0α"),
            table=PUBLIC_TABLES["watermelon"],
            settings=Settings(grid=10, rounds=11),
        ),
        Preset(
            "residuals",
            N_("Ten values"),
            N_("Boosting on residuals: Li Hang, Statistical Learning Methods, example 8.2"),
            table=_rows(
                [*range(1, 11)], [5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05], regression=True
            ),
            settings=Settings(algorithm="gradient", learner="stump", rounds=6, start="learner"),
        ),
        Preset(
            "iris",
            N_("Iris flowers"),
            N_("Fisher's irises: 3 classes, 4 features"),
            table=PUBLIC_TABLES["iris"],
            held_out=0.25,
            axes=Axes(2, 3),
        ),
        Preset(
            "wine",
            N_("Wine"),
            N_("Italian wines: 3 classes, 13 features"),
            table=PUBLIC_TABLES["wine"],
            held_out=0.25,
            axes=Axes(6, 9),
        ),
        Preset(
            "wave",
            N_("Wave"),
            N_("Regression: a smooth curve"),
            curve=lambda x, recipe: np.sin(x) + np.sin(3 * x) / 2,
        ),
        Preset(
            "steps", N_("Steps"), N_("Regression: sudden jumps"), curve=lambda x, recipe: x // 1.5 % 3 - x / 6
        ),
    )
}
