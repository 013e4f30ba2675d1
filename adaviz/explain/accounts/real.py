"""Real AdaBoost, which differs from Gentle AdaBoost only in Fit."""

from adaviz.explain.accounts.base import Explanation
from adaviz.explain.accounts.gentle import GentleAccount
from adaviz.language import _


class RealAccount(GentleAccount):
    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, answers with a number: half the log-odds of the weights on each side. Purer is surer."
        )
        if self.settings.tree_depth is None:
            gloss = _(
                "This rule, h, answers with a number: half the log-odds of the two classes' probabilities, W."
            )
        return self.fitted(r"h_t = \frac{1}{2}\ln\frac{W_+ + \delta}{W_- + \delta}", gloss)
