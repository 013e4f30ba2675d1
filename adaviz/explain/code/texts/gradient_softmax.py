"""Gradient boosting for more classes."""

from adaviz.explain.code import common
from adaviz.explain.code.common import Instruction
from adaviz.explain.code.listing import Listing, ShownRound, formula, section, words
from adaviz.explain.code.texts.gradient_logistic import NEWTON, log_loss_derivation, log_loss_pseudocode
from adaviz.language import _

_LEAF = rf"\frac{{K - 1}}{{K}} {NEWTON}"


def pseudocode(shown: ShownRound) -> Listing:
    fit = _(
        "For each class k, fit a tree to r = [y = k] − p, where p ∝ exp(F). Each leaf answers, over its points:"
    )
    start = Instruction(
        _("F starts from each class's share, W."), r"F_k \leftarrow \ln W_k - \frac{1}{K} \sum_j \ln W_j"
    )
    return log_loss_pseudocode(
        shown, Instruction(fit, rf"h_k \leftarrow {_LEAF}"), start, common.highest_output()
    )


def derivation(shown: ShownRound) -> Listing:
    aim = section(
        None,
        _("The aim: make the labels likely"),
        words(
            _(
                "Each class's probability grows with its score. A point's loss is −ln of that of its own class."
            )
        ),
        formula(r"p_k = e^{F_k} / \sum_j e^{F_j}, \quad \ell = -\ln p_y"),
        formula(r"-\frac{\partial\ell}{\partial F_k} = [y = k] - p_k = r"),
        words(
            _(
                "All K scores move at once, though only their differences count, so each step is cut to (K − 1)/K."
            )
        ),
    )
    return log_loss_derivation(shown, aim, f"h_k = {_LEAF}")
