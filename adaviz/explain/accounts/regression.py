"""AdaBoost.R2 and gradient boosting."""

from math import exp

from adaviz.explain.accounts.working import PERFECT_ASIDE, VOTE_LEAD, Account, Explanation
from adaviz.explain.numbers import decimal, percent, short
from adaviz.language import _


class R2(Account):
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


class Gradient(Account):
    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, is fitted to the residuals, r: what the earlier rules have left unexplained."
        )
        return self.fitted(r"h_t \approx r_i = y_i - F_{t-1}(x_i)", gloss)

    def measure(self) -> Explanation:
        return Explanation(
            _("It explains {share} of what was left.", share=percent(max(1 - self.round.error, 0))),
            _("Its error, ε (epsilon), is the share of the squared residuals that it leaves."),
            r"\varepsilon_t = \sum_i (r_i - h_t(x_i))^2 \; / \; \sum_i r_i^2",
            (f"ε = {decimal(self.round.error)}",),
        )

    def vote(self) -> Explanation:
        first = self.frame.t == 1
        aside = _("scikit-learn starts from the mean instead, and scales the first rule too.")
        return Explanation(
            _("The first rule is taken whole.") if first else _("Every later rule takes the same step."),
            _("The step, α (alpha), is 1 for the first rule and the learning rate ν after that."),
            r"\alpha_1 = 1, \quad \alpha_t = \nu",
            (f"α = {short(self.round.alpha)}",),
            aside=aside if first and self.shrunk else "",
        )

    def reweight(self) -> Explanation:
        return Explanation(
            _("What it explained is taken off the residuals."),
            _("There are no weights here. A hard point gets attention by keeping a large residual, r."),
            r"r_i \leftarrow r_i - \alpha_t h_t(x_i)",
            (_("No weight changes"),),
        )

    def combine(self) -> Explanation:
        total = _(
            "Sum of squared errors {sum}", sum=decimal(self.round.train_error * self.run.sample.training)
        )
        gloss = _("The prediction, F, is the sum of all the answers so far, each times its step.")
        return self.combined(r"F_t = F_{t-1} + \alpha_t h_t", gloss, total)
