"""Gradient boosting for more classes: the account of two, with a tree and a score for each class."""

from adaviz.explain.accounts.base import Explanation
from adaviz.explain.accounts.gradient_logistic import SHARED_SYMBOLS, GradientLogisticAccount
from adaviz.explain.numbers import short
from adaviz.language import N_, _


class GradientSoftmaxAccount(GradientLogisticAccount):
    symbols = (
        *SHARED_SYMBOLS,
        ("y", N_("A point's true class.")),
        ("p", N_("The ensemble's probability for a class.")),
        ("F", N_("A class's score. It starts from the class's share of the points.")),
    )

    def fit(self) -> Explanation:
        gloss = _(
            "Class k's residual, r, is 1 or 0 minus its probability, p. Each leaf of its rule takes a Newton step."
        )
        formula = r"h_k = \tfrac{K - 1}{K} \sum w \, r_k \; / \, \sum w \, p_k (1 - p_k)"
        return self.fitted(formula, gloss, _("Fit a rule to each class's residuals."))

    def combine(self) -> Explanation:
        return self.combined(
            r"F_k \leftarrow F_k + \alpha_t h_k, \quad p_k \propto e^{F_k}",
            _("Each class has a score, F: its start, plus every step so far. The highest wins."),
            f"F ← F + {short(self.round.alpha)} · h",
        )

    def residual_formula(self) -> str:
        return r"r_k = [y = k] - p_k"
