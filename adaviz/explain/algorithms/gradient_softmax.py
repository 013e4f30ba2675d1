"""Card, pseudocode and derivation of gradient boosting for more classes, with a tree for each."""

from adaviz.explain.algorithms import gradient_logistic, passages
from adaviz.explain.algorithms.card import Explanation
from adaviz.explain.algorithms.listing import Listing, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.numbers import short
from adaviz.language import N_, _

_LEAF = rf"\frac{{K - 1}}{{K}} {gradient_logistic.NEWTON}"


class Card(gradient_logistic.Card):
    symbols = (
        *gradient_logistic.SHARED_SYMBOLS,
        ("y", N_("A point's true class.")),
        ("p", N_("The ensemble's probability for a class.")),
        ("F", N_("A class's score. It starts from the class's share of the points.")),
    )

    def fit(self) -> Explanation:
        gloss = _(
            "Class k's residual, r, is 1 or 0 minus its probability, p. Each leaf of its rule takes a Newton step."
        )
        latex = r"h_k = \tfrac{K - 1}{K} \sum w \, r_k \; / \, \sum w \, p_k (1 - p_k)"
        return self.fitted(latex, gloss, _("Fit a rule to each class's residuals."))

    def combine(self) -> Explanation:
        return self.combined(
            r"F_k \leftarrow F_k + \alpha_t h_k, \quad p_k \propto e^{F_k}",
            _("Each class has a score, F: its start, plus every step so far. The highest wins."),
            f"F ← F + {short(self.round.alpha)} · h",
        )

    def residual_formula(self) -> str:
        return r"r_k = [y = k] - p_k"


def pseudocode(shown: ShownRound) -> Listing:
    fit = _(
        "For each class k, fit a tree to r = [y = k] − p, where p ∝ exp(F). Each leaf answers, over its points:"
    )
    start = Instruction(
        _("F starts from each class's share, W."), r"F_k \leftarrow \ln W_k - \frac{1}{K} \sum_j \ln W_j"
    )
    return gradient_logistic.log_loss_pseudocode(
        shown, Instruction(fit, rf"h_k \leftarrow {_LEAF}"), start, passages.highest_output()
    )


def derivation(shown: ShownRound) -> Listing:
    aim = section(
        None,
        _("The aim: make the labels likely"),
        _("Each class's probability grows with its score. A point's loss is −ln of that of its own class."),
        formula(r"p_k = e^{F_k} / \sum_j e^{F_j}, \quad \ell = -\ln p_y"),
        formula(r"-\frac{\partial\ell}{\partial F_k} = [y = k] - p_k = r"),
        _(
            "All K scores move at once, though only their differences count, so each step is cut to (K − 1)/K."
        ),
    )
    return gradient_logistic.log_loss_derivation(shown, aim, f"h_k = {_LEAF}")
