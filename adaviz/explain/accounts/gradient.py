"""Gradient boosting, phase by phase."""

from adaviz.explain.accounts.base import Account, Explanation
from adaviz.explain.numbers import decimal, percent, short
from adaviz.language import N_, _


class GradientAccount(Account):
    symbols = (("ε", N_("Epsilon, the share of the squared residuals that the rule leaves.")),)

    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, is fitted to the residuals, r: what the earlier rules have left unexplained."
        )
        return self.fitted(r"h_t \approx r_i = y_i - F_{t-1}(x_i)", gloss)

    def measure(self) -> Explanation:
        lead = N_("It explains {share} of what was left.")
        if self.frame.t == 1:  # or it would be read as R², which starts from the mean
            lead = N_("It explains {share} of the squares, counted from zero.")
        return Explanation(
            _(lead, share=percent(max(1 - self.round.error, 0))),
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
