"""LogitBoost, which measures and combines as Gentle AdaBoost does."""

from adaviz.explain.accounts.base import Explanation
from adaviz.explain.accounts.gentle import GentleAccount
from adaviz.explain.numbers import percent
from adaviz.language import _


class LogitAccount(GentleAccount):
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
