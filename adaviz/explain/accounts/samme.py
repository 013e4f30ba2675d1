"""SAMME: discrete AdaBoost's account, with the vote, the update and the scores of more classes."""

from math import exp

from adaviz.explain.accounts.base import Explanation
from adaviz.explain.accounts.discrete import DiscreteAccount
from adaviz.explain.numbers import decimal
from adaviz.language import N_, _


class SammeAccount(DiscreteAccount):
    symbols = (
        ("y", N_("A point's true class.")),
        ("F", N_("A class's score: the sum of the votes of the rules that name it.")),
    )

    def log_odds(self, numbers: str) -> tuple[str, str]:
        formula = super().log_odds(numbers)[0]
        return rf"\left({formula} + \ln(K - 1)\right)", f"({numbers} + ln {self.run.classes_present - 1})"

    def factors(self) -> tuple[str, float, float]:
        twice = r"\alpha_t" if self.doubled else r"2\alpha_t"
        return rf"{twice} [h_t(x_i) \neq y_i]", exp(2 * self.round.alpha), 1.0

    def combine(self) -> Explanation:
        return self.combined(
            rf"F_k \leftarrow F_k + {self.vote_symbol} [h_t = k], \;\; H = \underset{{k}}{{\operatorname{{argmax}}}} \; F_k",
            _("Each class has a score, F: the sum of the votes for it. The highest wins."),
            _("The class it names gains {alpha}", alpha=decimal(self.round.alpha)),
        )
