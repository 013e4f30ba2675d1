"""The one table of algorithms and weak learners, and of which settings go with which."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from adaviz.core.algorithms.base import Algorithm
from adaviz.core.algorithms.discrete import Discrete
from adaviz.core.algorithms.gentle import Gentle
from adaviz.core.algorithms.gradient import Gradient
from adaviz.core.algorithms.logit import Logit
from adaviz.core.algorithms.r2 import R2
from adaviz.core.algorithms.real import Real
from adaviz.core.algorithms.samme import Samme
from adaviz.core.learners.base import Asks, Fitter, Problem
from adaviz.core.learners.estimator import EstimatorFitter
from adaviz.core.learners.naive_bayes import NaiveBayesFitter
from adaviz.core.learners.stump_search import stump_search
from adaviz.core.learners.svm import SvmFitter
from adaviz.core.learners.tree_search import TreeSearch
from adaviz.language import N_, _

if TYPE_CHECKING:
    from adaviz.core.dataset import Dataset
    from adaviz.core.settings import Settings


@dataclass(frozen=True)
class AlgorithmEntry:
    title: str
    algorithm: type[Algorithm]
    learners: tuple[str, ...] = ("stump", "tree")  # the default first
    many_class_variant: type[Algorithm] | None = None
    criterion: str | None = "squared"  # what its stumps and trees minimise; None leaves the choice open
    depth: int = 2  # of its trees, unless one is set
    regression: bool = False
    weighted: bool = True  # whether the points have weights, to show and to resample by
    earned_votes: bool = False  # whether α is worked out from ε, not a fixed step
    exponential_loss: bool = False

    @property
    def many_classes(self) -> bool:
        return self.many_class_variant is not None

    @property
    def names_classes(self) -> bool:
        """Whether its learners output a class; the others output a number."""
        return self.algorithm.asks is Asks.CLASSES

    def variant_for(self, dataset: Dataset) -> type[Algorithm] | None:
        """None where the algorithm does not suit the data."""
        if self.regression != dataset.is_regression:
            return None
        return self.many_class_variant if len(dataset.classes) > 2 else self.algorithm


@dataclass(frozen=True)
class LearnerEntry:
    title: str
    fitter: Callable[[Problem], Fitter]
    criterion: str | None = None  # its default; None for a learner that makes no splits


ALGORITHMS = {
    "discrete": AlgorithmEntry(
        N_("Discrete AdaBoost"),
        Discrete,
        ("stump", "tree", "naive-bayes", "linear-svm"),
        many_class_variant=Samme,
        criterion=None,
        earned_votes=True,
        exponential_loss=True,
    ),
    "real": AlgorithmEntry(N_("Real AdaBoost"), Real, criterion="gini", exponential_loss=True),
    "gentle": AlgorithmEntry(N_("Gentle AdaBoost"), Gentle, exponential_loss=True),
    "logit": AlgorithmEntry(N_("LogitBoost"), Logit),
    "r2": AlgorithmEntry(
        N_("AdaBoost.R2"), R2, ("tree", "stump"), depth=3, regression=True, earned_votes=True
    ),
    "gradient": AlgorithmEntry(N_("Gradient boosting"), Gradient, depth=3, regression=True, weighted=False),
}

LEARNERS = {
    "stump": LearnerEntry(N_("Decision stump"), stump_search, "error"),
    "tree": LearnerEntry(N_("Decision tree"), TreeSearch, "gini"),
    "naive-bayes": LearnerEntry(N_("Naive Bayes"), NaiveBayesFitter),
    "linear-svm": LearnerEntry(N_("Linear SVM"), SvmFitter),
}
ESTIMATOR = LearnerEntry(N_("scikit-learn estimator"), EstimatorFitter)  # passed as an object, not by name

CRITERIA = {"error": N_("Weighted error"), "gini": N_("Gini impurity")}

# Each option: where it applies, and the reason given elsewhere.
OPTIONS: dict[str, tuple[Callable[[Settings], bool], str]] = {
    "depth": (lambda settings: settings.learner_name == "tree", N_("Only a tree has a depth.")),
    "criterion": (
        lambda settings: not settings.algorithm_entry.criterion and bool(settings.learner_entry.criterion),
        N_("A criterion can be chosen only for the stumps and trees of discrete AdaBoost."),
    ),
    "grid": (
        lambda settings: settings.learner_name == "stump" and settings.criterion_name == "error",
        N_("The grid of thresholds is only for discrete AdaBoost's stumps, chosen by weighted error."),
    ),
    "resample": (
        lambda settings: settings.algorithm_entry.weighted,
        N_("{algorithm} does not weight the points, so it has nothing to resample by."),
    ),
    "target_error": (
        lambda settings: not settings.algorithm_entry.regression,
        N_("A target error is a share of points in the wrong class, so it does not apply to regression."),
    ),
}


def applies(settings: Settings, option: str) -> bool:
    return OPTIONS[option][0](settings)


def why_not(settings: Settings, option: str) -> str:
    """The reason to give where an option does not apply."""
    return _(OPTIONS[option][1], algorithm=_(settings.algorithm_entry.title))


def adapted(settings: Settings, **changes: Any) -> Settings:
    """Make the changes, and reset whatever they leave without a meaning."""
    if "learner" not in changes and changes.get("depth") is not None:
        changes["learner"] = "tree"
    # Cleared, then put back one at a time, so that each is judged by those before it.
    parts: dict[str, Any] = {"resample": False, "learner": None}
    parts |= {option: None for option in OPTIONS if option not in parts}
    result = replace(settings, **(changes | parts))
    for part in parts:
        value = changes.get(part, getattr(settings, part))
        try:
            result = replace(result, **{part: value})
        except ValueError:
            if part in changes and (part == "learner" or applies(result, part)):
                raise
    return result
