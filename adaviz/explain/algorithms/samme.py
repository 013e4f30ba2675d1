"""Card, pseudocode and derivation of SAMME, which is discrete AdaBoost for more classes."""

from math import exp

from adaviz.core.frame import Phase
from adaviz.explain.algorithms import discrete, passages
from adaviz.explain.algorithms.card import Explanation
from adaviz.explain.algorithms.listing import Listing, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.numbers import decimal
from adaviz.language import N_, _


class Card(discrete.Card):
    symbols = (
        ("y", N_("A point's true class.")),
        ("F", N_("A class's score: the sum of the votes of the rules that name it.")),
    )

    def log_odds(self, numbers: str) -> tuple[str, str]:
        latex = super().log_odds(numbers)[0]
        return rf"\left({latex} + \ln(K - 1)\right)", f"({numbers} + ln {self.run.classes_present - 1})"

    def factors(self) -> tuple[str, float, float]:
        twice = r"\alpha_t" if self.doubled else r"2\alpha_t"
        return rf"{twice} [h_t(x_i) \neq y_i]", exp(2 * self.round.alpha), 1.0

    def combine(self) -> Explanation:
        return self.combined(
            rf"F_k \leftarrow F_k + {self.vote_symbol} [h_t = k], \;\; H = \underset{{k}}{{\operatorname{{argmax}}}} \; F_k",
            _("Each class has a score, F: the sum of the votes for it. The highest wins."),
            _("The class it names gains {alpha}", alpha=decimal(self.round.alpha)),
        )


def pseudocode(shown: ShownRound) -> Listing:
    alpha, twice = (r"\tfrac{1}{2}\alpha_t", r"\alpha_t") if shown.doubled else (r"\alpha_t", r"2\alpha_t")
    scale = (r"\nu \," if shown.rate != 1 else "") + ("" if shown.doubled else r"\frac{1}{2}")
    phases = [
        passages.weighted_fit(),
        Instruction(_("Add up the weights of the points that it gets wrong."), passages.WRONG_WEIGHT),
        Instruction(
            _("Give it a vote, which is positive if it beats guessing among K classes."),
            rf"\alpha_t \leftarrow {scale} \ln\frac{{(K - 1)(1 - \varepsilon_t)}}{{\varepsilon_t}}",
        ),
        Instruction(
            _("Raise the weights of its mistakes. Z makes all the weights sum to 1."),
            rf"w_i \leftarrow w_i \, e^{{{twice} [h_t(x_i) \neq y_i]}} / Z_t",
        ),
        Instruction(
            _("Add its vote to the score of the class that it names."),
            rf"F_k(x) \leftarrow F_k(x) + {alpha} [h_t(x) = k]",
        ),
    ]
    return passages.outline(
        shown,
        phases,
        passages.highest_output(),
        _("If ε ≥ 1 − 1/K, the rule is no better than chance: stop."),
    )


def derivation(shown: ShownRound) -> Listing:
    def normaliser() -> str:
        error = shown.round.error
        terms = f"{decimal(1 - error)} + {decimal(error)} × {decimal(exp(2 * shown.round.alpha))}"
        return f"Z = {terms} = {decimal(shown.round.normaliser)}"

    return (
        section(
            None,
            _("The aim: an exponential loss for K classes"),
            _(
                "A point's loss falls as the score of its own class rises above the mean score, M. "
                "Its weight is its share of the loss so far, and u is its starting weight."
            ),
            formula(r"L = \sum_i u_i \, e^{-2 (F_{y_i}(x_i) - M(x_i))}"),
        ),
        section(
            Phase.FIT,
            _("Why the rule with the least weighted error?"),
            _(
                "A vote α raises M by α/K everywhere, and a point's own score by α only where the rule is right. "
                "The loss is multiplied by a factor, R, which for any α > 0 grows with ε."
            ),
            formula(r"R = e^{2\alpha / K} ((1 - \varepsilon) \, e^{-2\alpha} + \varepsilon)"),
            shown.figures(Phase.FIT, lambda: passages.learner_figures(shown)),
            passages.least_error_remark(shown),
        ),
        passages.used_error(
            shown,
            _("It does not matter which wrong class the rule names: only the weight of its mistakes counts."),
        ),
        section(
            Phase.VOTE,
            _("Why this α?"),
            _("R is least where its slope is 0. That gives the best step, α*."),
            formula(
                r"\varepsilon = (K - 1)(1 - \varepsilon) \, e^{-2\alpha} \;\; \Rightarrow \;\;"
                r" \alpha^{*} = \frac{1}{2} \ln\frac{(K - 1)(1 - \varepsilon)}{\varepsilon}"
            ),
            shown.figures(
                Phase.VOTE,
                lambda: f"K = {shown.run.classes_present},  α* = {decimal(shown.round.alpha / shown.rate)}",
            ),
            *passages.vote_remarks(shown),
        ),
        section(
            Phase.REWEIGHT,
            _("Why these weights?"),
            _("A wrong point's loss grows by exp(2α) beside a right one's. Z restores the total to 1."),
            formula(r"Z = 1 - \varepsilon + \varepsilon \, e^{2\alpha}"),
            shown.figures(Phase.REWEIGHT, normaliser),
        ),
        passages.plain_sum(
            shown, _("Earlier votes are never changed, so a class's score is the sum of the votes for it.")
        ),
    )
