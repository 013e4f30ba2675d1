"""In words: what a right program did in its own way."""

from adaviz.explain.numbers import short
from adaviz.features.check.bugs import measure
from adaviz.features.check.diagnosis import Examiner
from adaviz.language import N_, _

CONVENTIONS = {
    "best": N_("Stumps of least weighted error. Where several are tied, any of them is right."),
    "book-grid": N_(
        "Stumps of least weighted error on a grid of 10 steps, as in Machine Learning in Action."
    ),
    "grid": N_("Stumps of least weighted error on your grid."),
    "resampled": N_("Stumps about as good as those fitted to rows drawn by weight."),
    "gini": N_("Stumps of least Gini impurity, as in scikit-learn."),
    "entropy": N_("Stumps of least entropy."),
    "samme": N_("SAMME: with K classes, α has ln(K − 1) added."),
    "m1": N_("AdaBoost.M1: α has no ln(K − 1), so each learner needs ε below ½."),
    "doubled": N_("α without the ½, as in ESL, in scikit-learn and in Freund and Schapire's ln(1/β)."),
    "learning-rate": N_("A learning rate of {rate}."),
    "late-rate": N_("α as it is before the learning rate is applied."),
    "balanced": N_("Each class starts with the same total weight."),
    "unnormalised": N_("Weights that do not sum to 1. That is right as long as ε is divided by their sum."),
    "negative": N_("A learner worse than guessing, with a negative vote or none."),
    "perfect": N_("A learner with no mistakes, whose α may be any positive number."),
    "rounded": N_("Small differences, as from rounding on the way or from a guard such as ε + 1e-5."),
}


def conventions(examiner: Examiner) -> dict[str, str]:
    """Each one's name and sentence."""
    (method, states, _mismatch), replayer = examiner.replay, examiner.replayer
    K, totals = replayer.samme.K, [entry.weights.value.sum() for entry in replayer.rounds if entry.weights]
    holds = {
        examiner.verdict.convention: True,
        "m1" if method.m1 else "samme": K > 2,
        "doubled": method.doubled,
        "learning-rate": method.rate != 1,
        "late-rate": method.late_rate,
        "balanced": method.balanced,
        "unnormalised": any(abs(total - 1) > 0.05 for total in totals),
        "negative": any(measure(state) > 1 - 1 / K + state.slack for state in states),
        "perfect": any(not state.wrong.any() for state in states),
        "rounded": method.rough,
    }
    return {
        name: _(text, rate=short(method.rate, 4)) for name, text in CONVENTIONS.items() if holds.get(name)
    }
