"""What each symbol of the formulas means, in plain words."""

from adaviz.core.run import Run
from adaviz.explain.account import account_of
from adaviz.language import N_, _

_INDICATOR = N_("Counts as 1 if what is inside is true, and as 0 if not.")
_CHOICE = N_("Of all the rules tried, take the one that makes what follows smallest.")
_MEANINGS = {
    "h": N_("The weak learner: one simple rule. h(x) is its answer for the point x."),
    "t": N_("The number of this round. t − 1 is the round before."),
    "i": N_("The number of a training point."),
    "j": N_("The number of a training point."),
    "x": N_("A point's features: where it lies."),
    "y": N_("A point's true class, as −1 or +1."),
    "w": N_("A point's weight: how much it counts in this round. All the weights add up to 1."),
    "ε": N_("Epsilon, the rule's error: the total weight of the points that it gets wrong."),
    "α": N_("Alpha, the rule's vote: how much it counts in the ensemble."),
    "ν": N_("Nu, the learning rate. Below 1 it makes every step smaller."),
    "Z": N_("The total of the new weights. Dividing by it brings them back to a total of 1."),
    "F": N_("The ensemble's score: the sum of the votes of all the rules so far."),
    "H": N_("The ensemble's answer."),
    "K": N_("How many classes there are among the training points."),
    "k": N_("One of the classes."),
    "e": N_("The number 2.718… A positive power of it is more than 1, and a negative power less."),
    "W": N_("The total weight on one side of the cut: W₊ of class +1, and W₋ of class −1."),
    "δ": N_("Delta, half an average weight. It keeps the answer finite where a side has only one class."),
    "z": N_("What the rule aims for at a point: its class as ±1, larger the more wrong the ensemble is."),
    "p": N_("The ensemble's probability that the point is of class +1."),
    "L": N_("A point's loss: its miss as a share of the largest miss, from 0 to 1."),
    "r": N_("A point's residual: its true value minus the ensemble's prediction."),
    "∑": N_("Add up what follows, over all the training points."),
    "[": _INDICATOR,
    "]": _INDICATOR,
    "|": N_("The size of what is between the bars, without its sign."),
    "≠": N_("Differs from: here, the rule is wrong."),
    "←": N_("Becomes: the right side is the new value of the left."),
    "≈": N_("Is fitted to come as close as it can to."),
    "∝": N_("Is in proportion to. The weights are then scaled to a total of 1."),
    "∈": N_("Is one of."),
    "ln": N_("The natural logarithm: 0 at 1, positive above 1 and negative below."),
    "sign": N_("+1 for a positive number, and −1 for a negative one."),
    "argmin": _CHOICE,
    "argmax": N_("Take the class whose score is largest."),
    "max": N_("The largest over all the training points."),
    "median": N_("The middle answer: half of all the votes lie on each side of it."),
    "Gini": N_("Gini impurity: how mixed the classes are on each side of a cut, by weight."),
    "fit": N_("Train the weak learner on these points, classes and weights."),
}
_STEP = N_("Alpha, the step: the rule's answer is multiplied by it before it is added.")
_REGRESSION = {"y": N_("A point's true value: the number to predict."), "F": N_("The ensemble's prediction.")}
_BY_ERROR = N_(
    "Of all the stumps tried, take the one that makes what follows smallest. "
    "scikit-learn goes by Gini impurity instead, so it may take another."
)


def meaning(run: Run, symbol: str) -> str:
    """Empty for digits and the signs of arithmetic."""
    settings = run.document.settings
    meanings = _MEANINGS | ({} if run.classes else _REGRESSION) | dict(account_of(run).symbols)
    if not settings.algorithm_type.earned_votes:
        meanings["α"] = _STEP
    if settings.criterion_name == "error":
        meanings["argmin"] = _BY_ERROR
    return _(meanings[symbol]) if symbol in meanings else ""
