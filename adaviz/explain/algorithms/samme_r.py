"""Card, pseudocode and derivation of SAMME.R, which is Real AdaBoost for more classes."""

from adaviz.core.frame import Phase
from adaviz.explain.algorithms import gentle, passages
from adaviz.explain.algorithms.card import Explanation
from adaviz.explain.algorithms.listing import Listing, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.numbers import decimal, short
from adaviz.language import N_, _

_REWEIGHT = r"w_i \leftarrow w_i \, e^{-2\alpha_t \, h_{y_i}(x_i)} / Z_t"


class Card(gentle.Card):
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
        latex = r"h_k = \tfrac{1}{2} (\ln(W_k + \delta) - \tfrac{1}{K} \sum_j \ln(W_j + \delta))"
        return self.fitted(latex, gloss)

    def measure(self) -> Explanation:
        gloss = _(
            "Its error, ε (epsilon), is the weight of the points where it favours a wrong class. This algorithm does not use it."
        )
        latex = r"\varepsilon_t = \sum_i w_i \, [\operatorname{argmax} \, h_t(x_i) \neq y_i]"
        return self.measured(latex, gloss, f"ε = {decimal(self.round.error)}")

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


def pseudocode(shown: ShownRound) -> Listing:
    phases = [
        Instruction(
            _("Estimate how much of each class, W, there is at each place. With δ = 1/(2N), answer:"),
            r"h_k \leftarrow \frac{1}{2} (\ln(W_k + \delta) - \frac{1}{K} \sum_j \ln(W_j + \delta))",
        ),
        Instruction(
            _("Note the weight where it favours a wrong class. No later step uses this."),
            r"\varepsilon_t \leftarrow \sum_i w_i \, [\operatorname{argmax} \, h(x_i) \neq y_i]",
        ),
        gentle.fixed_step(),
        Instruction(
            _("Lower a weight by as much as its own class is favoured. Z makes them sum to 1."), _REWEIGHT
        ),
        Instruction(_("Add its vote to the score."), r"F_k(x) \leftarrow F_k(x) + \alpha_t \, h_k(x)"),
    ]
    return passages.outline(shown, phases, passages.highest_output())


def derivation(shown: ShownRound) -> Listing:
    return (
        section(
            None,
            _("The aim: an exponential loss for K classes"),
            _(
                "The K scores add up to 0. A point's loss falls as its own class's rises; u is its starting weight."
            ),
            formula(r"L = \sum_i u_i \, e^{-2 F_{y_i}(x_i)}"),
        ),
        passages.fit_section(
            shown,
            _("Why logarithms?"),
            _("A leaf whose classes weigh W, and which answers h, adds this to Z when α = 1:"),
            formula(r"\sum_k W_k \, e^{-2 h_k}, \quad \sum_k h_k = 0"),
            _("The product of its terms is fixed, so their sum is least when they are all equal."),
            formula(r"h_k = \frac{1}{2} (\ln W_k - \frac{1}{K} \sum_j \ln W_j)"),
        ),
        passages.unused_error(
            shown, _("The rule says how sure it is of every class. ε is just for comparison.")
        ),
        gentle.fixed_step_section(shown),
        section(
            Phase.REWEIGHT,
            _("Why these weights?"),
            _("They stay shares of the loss: each takes its own factor, and all are divided by Z."),
            formula(_REWEIGHT),
            shown.figures(Phase.REWEIGHT, lambda: f"Z = {decimal(shown.round.normaliser)}"),
        ),
        passages.plain_sum(
            shown, _("Earlier votes are never changed, so a class's score is the sum of the votes for it.")
        ),
    )
