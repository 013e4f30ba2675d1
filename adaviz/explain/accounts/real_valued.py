"""The variants whose learners output a confidence: Real AdaBoost, Gentle AdaBoost and LogitBoost."""

from adaviz.explain.accounts.working import SIGN_GLOSS, Account, Explanation
from adaviz.explain.numbers import decimal, percent, short
from adaviz.language import _


class RealValued(Account):
    """Gentle AdaBoost; the other two differ in a phase or two."""

    def fit(self) -> Explanation:
        gloss = _("This rule, h, answers with a number: the weighted mean of the labels, ±1, on each side.")
        return self.fitted(
            r"h_t = \underset{h}{\operatorname{argmin}} \; \sum_i w_i \, (y_i - h(x_i))^2", gloss
        )

    def measure(self) -> Explanation:
        gloss = _(
            "Its error, ε (epsilon), is the weight of the points where its sign is wrong. This algorithm does not use it."
        )
        formula = r"\varepsilon_t = \sum_i w_i \, [\operatorname{sign} \, h_t(x_i) \neq y_i]"
        return self.measured(formula, gloss, f"ε = {decimal(self.round.error)}")

    def vote(self) -> Explanation:
        return Explanation(
            _("Its answer already says how sure it is."),
            _("So α (alpha) is not earned here. It is a fixed step, set by the learning rate ν."),
            r"\alpha_t = \nu",
            (f"α = {short(self.round.alpha)}",),
        )

    def reweight(self) -> Explanation:
        return Explanation(
            _("Weight moves to where it was most wrong."),
            _(
                "A point's weight, w, is how much it counts next. It shrinks most where the rule was sure and right."
            ),
            r"w_i \leftarrow w_i \, e^{-\alpha_t \, y_i \, h_t(x_i)} \, / \, Z_t",
            (f"Z = {decimal(self.round.normaliser)}",),
            self._wrong_weight(),
        )

    def combine(self) -> Explanation:
        formula = r"F_t = F_{t-1} + \alpha_t h_t, \quad H = \operatorname{sign} \, F_t"
        return self.combined(formula, _(SIGN_GLOSS), f"F ← F + {short(self.round.alpha)} · h")

    def _wrong_weight(self) -> tuple[float, float]:
        return self.round.error, float(self.frame.weights_after[self.frame.learner_mistakes].sum())


class Real(RealValued):
    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, answers with a number: half the log-odds of the weights on each side. Purer is surer."
        )
        return self.fitted(r"h_t = \frac{1}{2}\ln\frac{W_+ + \delta}{W_- + \delta}", gloss)


class Logit(RealValued):
    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, is fitted to z by weighted least squares: a Newton step on the logistic loss. z is clipped to ±4."
        )
        return self.fitted(r"h_t \approx z_i = y_i \, (1 + e^{-2 y_i F(x_i)})", gloss)

    def vote(self) -> Explanation:
        return super().vote()._replace(formula=r"\alpha_t = \tfrac{1}{2}\nu")

    def reweight(self) -> Explanation:
        heaviest = self.frame.weights_after[self.frame.dataset.training_rows].max()
        return Explanation(
            _("Weight moves to the points that are most in doubt."),
            _(
                "A point's weight, w, is how much it counts next. One that is far on the wrong side is let go."
            ),
            r"w_i \propto p_i (1 - p_i), \quad p_i = \frac{1}{1 + e^{-2F(x_i)}}",
            (_("Largest weight {share}", share=percent(heaviest)),),
            self._wrong_weight(),
        )
