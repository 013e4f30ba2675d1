"""AdaBoost.R2, phase by phase."""

from math import exp

from adaviz.explain.accounts.base import PERFECT_ASIDE, VOTE_LEAD, Account, Explanation
from adaviz.explain.numbers import decimal
from adaviz.language import N_, _


class R2Account(Account):
    symbols = (("ε", N_("Epsilon, the rule's error: the weighted average of the points' losses.")),)

    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, is fitted to the values by least squares, trying hardest on the heavy points."
        )
        return self.fitted(
            r"h_t = \underset{h}{\operatorname{argmin}} \; \sum_i w_i \, (y_i - h(x_i))^2", gloss
        )

    def measure(self) -> Explanation:
        return Explanation(
            _("See how far it misses each point."),
            _(
                "Each miss is measured against the largest. Its error, ε (epsilon), is their weighted average."
            ),
            r"\varepsilon_t = \sum_i w_i L_i, \;\; L_i = \frac{|y_i - h_t(x_i)|}{\max_j |y_j - h_t(x_j)|}",
            (f"ε = {decimal(self.round.error)}",),
        )

    def vote(self) -> Explanation:
        return Explanation(
            _(VOTE_LEAD),
            _("Its vote, α (alpha), is how much it will count. At ε = ½ or more it gets none."),
            r"\alpha_t = \nu \ln\frac{1 - \varepsilon_t}{\varepsilon_t}",
            (f"α = {decimal(self.round.alpha)}",),
            aside="" if self.round.error else _(PERFECT_ASIDE),
        )

    def reweight(self) -> Explanation:
        grow = 1 / self.round.normaliser
        factors = _(
            "worst × {worst}, exact × {exact}",
            worst=decimal(grow),
            exact=decimal(grow * exp(-self.round.alpha)),
        )
        moves = self.round.alpha and self.round.error
        return Explanation(
            _("Weight moves to the points that it missed most.") if moves else _("The weights stay."),
            _("A point's weight, w, is how much it counts in the next round."),
            r"w_i \leftarrow w_i \, e^{-\alpha_t (1 - L_i)} \, / \, Z_t",
            (factors,),
        )

    def combine(self) -> Explanation:
        gloss = _("The prediction, F, is the median of all the answers so far, each counted by its vote.")
        return self.combined(r"F_t(x) = \operatorname{median}_\alpha \{h_1(x), \ldots, h_t(x)\}", gloss)
