"""SAMME.R: Real AdaBoost's account, with an answer and a score for each class."""

from adaviz.explain.accounts.base import Explanation
from adaviz.explain.accounts.gentle import GentleAccount
from adaviz.explain.numbers import decimal, short
from adaviz.language import N_, _


class SammeRAccount(GentleAccount):
    symbols = (
        ("y", N_("A point's true class.")),
        ("W", N_("The weight of a class in the point's leaf; from naive Bayes, the class's probability.")),
        ("j", N_("One of the classes.")),
        ("∑", N_("Add up what follows: over the classes j, or over the training points i.")),
        ("argmax", N_("Take the class whose number is largest.")),
        ("F", N_("A class's score: the sum of the rules' answers for it.")),
    )

    def fit(self) -> Explanation:
        gloss = _("This rule, h, has a number for each class: the more of that class it finds, the higher.")
        formula = r"h_k = \tfrac{1}{2} (\ln(W_k + \delta) - \tfrac{1}{K} \sum_j \ln(W_j + \delta))"
        return self.fitted(formula, gloss)

    def measure(self) -> Explanation:
        gloss = _(
            "Its error, ε (epsilon), is the weight of the points where it favours a wrong class. This algorithm does not use it."
        )
        formula = r"\varepsilon_t = \sum_i w_i \, [\operatorname{argmax} \, h_t(x_i) \neq y_i]"
        return self.measured(formula, gloss, f"ε = {decimal(self.round.error)}")

    def reweight(self) -> Explanation:
        return (
            super()
            .reweight()
            ._replace(formula=r"w_i \leftarrow w_i \, e^{-2\alpha_t \, h_{y_i}(x_i)} \, / \, Z_t")
        )

    def combine(self) -> Explanation:
        return self.combined(
            r"F_k \leftarrow F_k + \alpha_t h_k, \;\; H = \underset{k}{\operatorname{argmax}} \; F_k",
            _("Each class has a score, F: the sum of the votes for it. The highest wins."),
            f"F ← F + {short(self.round.alpha)} · h",
        )
