"""How to train. Each setting is declared here, once, as a field of `Settings`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from adaviz.core.algorithms.algorithm import Algorithm
from adaviz.core.catalogue import ALGORITHMS, ESTIMATOR, LEARNERS, LearnerKind
from adaviz.core.learners.estimator import require_estimator
from adaviz.core.options import (
    OneOf,
    OnOrOff,
    OptionDeclaration,
    RealNumber,
    WholeNumber,
    declarations,
    one_of,
)
from adaviz.language import N_, _, in_context

MAX_ROUNDS = 10_000
MAX_GRID = 10_000
MAX_LEARNING_RATE = 2.0
MIN_DEPTH, MAX_DEPTH = 2, 6


@dataclass(frozen=True, kw_only=True, eq=False)
class Setting(OptionDeclaration):
    """The declaration of one field of `Settings`. It may be None only if that is its default."""

    subject: str = ""  # what a refusal calls it, if not by its name
    applies: Callable[["Settings"], bool] | None = None  # by the algorithm and the fields above; None: always
    why_not: str = ""  # the reason given where it does not apply, which may name the {algorithm}
    usual: Callable[["Settings"], object] | None = None  # the value that None stands for, if there is one
    advanced: bool = True  # whether the model panel folds it away

    @property
    def can_be_empty(self) -> bool:
        """Whether None is a value in its own right, as "no target error" is."""
        return self.default is None and self.usual is None

    def checked(self, value: object) -> object:
        """The value as a plain Python one, or a ValueError that says what is wrong with it."""
        if value is None and self.default is None:
            return None
        return self.kind.checked(value, _(self.subject or self.name))


@dataclass(frozen=True)
class Settings:
    """How to train. A setting that would have no effect is refused.

    Change one with `adapted`, which resets any other that depended on it.
    A project that was saved before a setting existed gets its default, which must therefore train as before.
    """

    rounds: int = Setting(
        default=50,
        kind=WholeNumber(1, MAX_ROUNDS),
        label=in_context("setting", "Rounds"),
        tip=N_("How many learners to train, up to 10,000"),
        help=N_("how many rounds (default 50)"),
        subject=N_("The number of rounds"),
        advanced=False,
    ).field()
    learning_rate: float = Setting(
        default=None,  # replaced at once by the usual rate
        kind=RealNumber(
            0,
            MAX_LEARNING_RATE,
            step=0.1,
            above_low=True,
            refusal=N_(
                "The learning rate must be above 0 and at most 2, not {value:g}: "
                "at 0 nothing is learnt, and above 2 every round raises the loss."
            ),
        ),
        label=N_("Learning rate"),
        tip=N_("ν multiplies every vote: above 0, at most 2"),
        help=N_("above 0, at most 2 (default 1; 0.1 for gradient-logistic)"),
        metavar="R",
        subject=N_("The learning rate"),
        applies=lambda settings: not settings.algorithm_type.independent,
        why_not=N_("{algorithm} gives every tree one vote, so it has no learning rate."),
        usual=lambda settings: settings.algorithm_type.usual_rate,
        advanced=False,
    ).field()
    algorithm: str = Setting(
        default="discrete",
        kind=OneOf({name: algorithm.title for name, algorithm in ALGORITHMS.items()}),
        label=N_("Algorithm"),
        tip=N_("The boosting algorithm"),
        help=N_("default discrete; r2 and gradient predict a number"),
        subject=N_("The algorithm"),
        advanced=False,
    ).field()
    learner: Any = Setting(  # noqa: RUF009 (it is a field). The library also takes a scikit-learn estimator
        default=None,
        kind=OneOf({name: learner.title for name, learner in LEARNERS.items()}),
        label=N_("Weak learner"),
        tip=N_("The weak learner that each round fits"),
        help=N_("default stump; tree for gradient-logistic, bagging, forest and r2"),
        advanced=False,
    ).field()
    # The window chooses the depth with the learner, so it has no words of its own there.
    depth: int | None = Setting(
        default=None,
        kind=WholeNumber(MIN_DEPTH, MAX_DEPTH),
        label="",
        tip="",
        help=N_("of a tree, from 2 to 6"),
        metavar="D",
        subject=N_("A tree's depth (depth 1 is the stump)"),
        applies=lambda settings: settings.learner_name == "tree",
        why_not=N_("Only a tree has a depth."),
        advanced=False,
    ).field()
    criterion: str | None = Setting(
        default=None,
        kind=OneOf({"error": N_("Error"), "gini": N_("Gini")}),
        label=N_("Split by"),
        tip=N_("What the search for a split minimises"),
        help=N_("default error for stumps, gini for trees"),
        subject=N_("The criterion"),
        applies=lambda settings: bool(
            settings.learner_kind.criterion and not settings.algorithm_type.criterion
        ),
        why_not=N_("A criterion can be chosen only for the stumps and trees of discrete AdaBoost."),
        usual=lambda settings: settings.criterion_name,
    ).field()
    grid: int | None = Setting(
        default=None,
        kind=WholeNumber(1, MAX_GRID),
        label=N_("Grid steps"),
        tip=N_(
            "Try only this many evenly spaced thresholds, as Harrington does. Empty tries every midpoint."
        ),
        help=N_("try S evenly spaced steps, not every midpoint"),
        metavar="S",
        subject=N_("The number of grid steps"),
        applies=lambda settings: settings.uses_stumps and settings.criterion_name == "error",
        why_not=N_(
            "The grid of thresholds is only for discrete AdaBoost's stumps, chosen by weighted error."
        ),
    ).field()
    target_error: float | None = Setting(
        default=None,
        kind=RealNumber(0, 1, step=0.01, share=True),
        label=N_("Target error"),
        tip=N_("Stop once training error is at most this, from 0 to 1. Empty goes on to the last round."),
        help=N_("stop once training error is at most E"),
        metavar="E",
        subject=N_("The target error"),
        applies=lambda settings: not settings.algorithm_type.regression,
        why_not=N_(
            "A target error is a share of points in the wrong class, so it does not apply to regression."
        ),
    ).field()
    seed: int = Setting(
        default=0,
        kind=WholeNumber(0, 2**32 - 1),
        label=N_("Seed"),
        tip=N_("Another seed gives other generated points, held-out points and draws"),
        help=N_("for random draws and generated presets (default 0)"),
        subject=N_("The seed"),
    ).field()
    resample: bool = Setting(
        default=False,
        kind=OnOrOff(),
        label=N_("Resample by weight"),
        tip=N_("Fit each learner to points drawn at random by weight"),
        help=N_("draw points by weight instead of reweighting"),
        applies=lambda settings: settings.algorithm_type.weighted,
        why_not=N_("{algorithm} does not weight the points, so it has nothing to resample by."),
    ).field()
    subsample: float = Setting(
        default=1.0,
        kind=RealNumber(
            0,
            1,
            step=0.1,
            above_low=True,
            share=True,
            refusal=N_("The subsample is a share above 0 and at most 1, not {value:g}."),
        ),
        label=N_("Subsample"),
        tip=N_(
            "The share of the points, drawn anew each round, that a learner is fitted to: above 0, at most 1"
        ),
        help=N_("of the points for each round of gradient boosting"),
        subject=N_("The subsample"),
        applies=lambda settings: settings.algorithm_type.fits_residuals,
        why_not=N_("Only gradient boosting takes a subsample."),
    ).field()
    balance: bool = Setting(
        default=False,
        kind=OnOrOff(),
        label=N_("Balance the classes"),
        tip=N_("Give each class the same starting weight, however rare it is"),
        help=N_("give each class the same starting weight"),
        applies=lambda settings: not settings.algorithm_type.regression,
        why_not=N_("A regression has no classes to balance."),
        advanced=False,
    ).field()
    start: str = Setting(
        default="mean",
        kind=OneOf({"mean": N_("Mean"), "learner": N_("First learner")}),
        label=N_("Start at"),
        tip=N_(
            "Start at the mean, as Friedman and scikit-learn do, or take the first learner whole, as Li Hang does"
        ),
        help=N_("of gradient boosting for numbers: the mean (default), or the first learner whole"),
        subject=N_("The start"),
        applies=lambda settings: (
            settings.algorithm_type.regression and settings.algorithm_type.fits_residuals
        ),
        why_not=N_("Only gradient boosting for numbers has a choice of start."),
    ).field()

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            if name != "learner":  # which learners will do depends on the other settings
                object.__setattr__(self, name, setting.checked(getattr(self, name)))
        if self.learning_rate is None:
            object.__setattr__(self, "learning_rate", float(self.algorithm_type.usual_rate))
        self._check_learner()
        for name in CONDITIONAL_SETTINGS:
            if self.is_set(name) and not applies(self, name):
                raise ValueError(why_not(self, name))

    def is_set(self, name: str) -> bool:
        """Whether it is other than its default."""
        if name == "learning_rate":
            return self.learning_rate != self.algorithm_type.usual_rate
        return bool(getattr(self, name) != SETTINGS[name].default)

    @property
    def learner_name(self) -> str:
        """A name in LEARNERS, or an estimator's class name."""
        if isinstance(self.learner, str):
            return self.learner
        if self.learner is not None:
            return type(self.learner).__name__
        if self.depth is not None:
            return "tree"
        return self.algorithm_type.learners[0]

    @property
    def tree_depth(self) -> int | None:
        """1 for a stump; None for a learner that makes no splits."""
        if self.learner_name == "stump":
            return 1
        if self.learner_name == "tree":
            return self.depth or self.algorithm_type.depth
        return None

    @property
    def uses_stumps(self) -> bool:
        return self.tree_depth == 1

    @property
    def draws_samples(self) -> bool:
        return self.resample or self.subsample < 1 or self.algorithm_type.independent

    @property
    def criterion_name(self) -> str | None:
        """One of error, gini and squared; None for a learner that makes no splits."""
        if self.learner_kind.criterion is None:
            return None
        return self.algorithm_type.criterion or self.criterion or self.learner_kind.criterion

    @property
    def algorithm_type(self) -> type[Algorithm]:
        return ALGORITHMS[self.algorithm]

    @property
    def learner_kind(self) -> LearnerKind:
        if isinstance(self.learner, str | None):
            return LEARNERS[self.learner_name]
        return ESTIMATOR

    def _check_learner(self) -> None:
        if self.learner is None:
            return
        algorithm = self.algorithm_type
        title = _(algorithm.title)
        if algorithm.takes_estimators and not isinstance(self.learner, str):
            weighted = algorithm.weighted and not self.resample
            require_estimator(self.learner, algorithm.asks, weighted, title)
        else:
            one_of(self.learner, _("The learner of {algorithm}", algorithm=title), algorithm.learners)


SETTINGS = declarations(Settings, Setting)
CONDITIONAL_SETTINGS = tuple(name for name, setting in SETTINGS.items() if setting.applies)  # may not apply

# Settings by name, as flags, keywords, files and controls give them. `Settings` checks the values.
GivenSettings = Mapping[str, Any]


def applies(settings: Settings, name: str) -> bool:
    """Whether that setting would have any effect beside the others."""
    condition = SETTINGS[name].applies
    return condition is None or condition(settings)


def why_not(settings: Settings, name: str) -> str:
    """The reason to give where a setting does not apply."""
    return _(SETTINGS[name].why_not, algorithm=_(settings.algorithm_type.title))


def adapted(settings: Settings, given: GivenSettings) -> Settings:
    """With the given settings. Any that then does not apply, given or not, goes back to its default."""
    changes = dict(given)
    if "learner" not in changes and changes.get("depth") is not None:
        changes["learner"] = "tree"
    # These are reset, then put back one at a time, so that each is judged by those before it.
    # Resampling is first because it decides whether an estimator that takes no weights will do.
    defaults: GivenSettings = {
        name: SETTINGS[name].default for name in ("resample", "learner", *CONDITIONAL_SETTINGS)
    }
    result = replace(settings, **{**changes, **defaults})
    for name in defaults:
        if name in changes:
            value = changes[name]
        elif settings.is_set(name):
            value = getattr(settings, name)
        else:
            continue
        try:
            result = replace(result, **{name: value})
        except ValueError:
            if name in changes and applies(result, name):
                raise
    return result


def overridden(settings: Settings, given: GivenSettings) -> Settings:
    """As `adapted`, but a given setting that does not apply is refused, with the reason."""
    return replace(adapted(settings, given), **given)
