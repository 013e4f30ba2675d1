"""Card, pseudocode and derivation of AdaBoost.R2."""

from math import exp

from adaviz.core.frame import Phase
from adaviz.explain.algorithms import passages
from adaviz.explain.algorithms.card import PERFECT_ASIDE, VOTE_LEAD, CardWriter, Explanation
from adaviz.explain.algorithms.listing import Listing, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.numbers import decimal
from adaviz.language import N_, _

_LOSS = r"L_i = |y_i - h_t(x_i)| \, / \, \max_j |y_j - h_t(x_j)|"
_VOTE = r"\alpha_t \leftarrow \nu \ln\frac{1 - \varepsilon_t}{\varepsilon_t}"
_MEDIAN = r"F(x) \leftarrow \operatorname{median}_{\alpha}(h_1(x), \ldots, h_t(x))"


class Card(CardWriter):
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


def pseudocode(shown: ShownRound) -> Listing:
    phases = [
        Instruction(_("Fit a rule to the values by weighted least squares."), passages.least_squares("y")),
        Instruction(
            _("Average its losses. A point's loss, L, is its miss as a share of the largest miss."),
            r"\varepsilon_t \leftarrow \sum_i w_i \, L_i",
        ),
        Instruction(_("Give it a vote: the smaller its error, the larger."), _VOTE),
        Instruction(
            _("Lower the weights of the points that it fits well. Z makes them sum to 1."),
            r"w_i \leftarrow w_i \, e^{-\alpha_t (1 - L_i)} / Z_t",
        ),
        Instruction(_("Take the median of the rules so far, counting each by its vote."), _MEDIAN),
    ]
    stop = _("If ε ≥ ½, stop. A first rule is kept even then, with α = 0.")
    return passages.outline(shown, phases, Instruction(_("Output: that median."), "F(x)"), stop)


def derivation(shown: ShownRound) -> Listing:
    def bound() -> str:
        past = shown.round
        most = past.error + (1 - past.error) * exp(-past.alpha)
        return f"Z = {decimal(past.normaliser)} ≤ {decimal(most)}"

    return (
        section(
            None,
            _("An analogy, not the descent of a loss"),
            _("AdaBoost.R2 carries the formulas for two classes over to numbers. No one loss leads to them."),
        ),
        passages.fit_section(
            shown,
            _("Why least squares?"),
            _(
                "Any rule that tries hardest on the heavy points would do. A leaf's weighted mean is a simple one."
            ),
        ),
        passages.measure_section(
            shown,
            _("A mistake becomes a matter of degree"),
            _(
                "In place of 0 for right and 1 for wrong, a point has a loss between them. ε is the weighted mean."
            ),
            formula(_LOSS),
        ),
        section(
            Phase.VOTE,
            _("Why this α?"),
            _(
                "It is the vote for two classes without the ½, since only one side's weights move. From ε = ½ it is 0."
            ),
            formula(_VOTE),
            shown.figures(Phase.VOTE, lambda: f"α = {decimal(shown.round.alpha)}"),
        ),
        section(
            Phase.REWEIGHT,
            _("Why these weights?"),
            _(
                "The worst point keeps its weight and an exact one shrinks most, as a wrong and a right point "
                "would. The exponential lies below its chord, which bounds the total."
            ),
            formula(
                r"Z = \sum_i w_i \, e^{-\alpha (1 - L_i)} \leq \varepsilon + (1 - \varepsilon) \, e^{-\alpha}"
            ),
            shown.figures(Phase.REWEIGHT, bound),
        ),
        section(
            Phase.COMBINE,
            _("Why the median?"),
            _("It is a majority vote on numbers: it can be far off only where rules with half the vote are."),
            formula(_MEDIAN),
            shown.figures(Phase.COMBINE, lambda: passages.score_figures(shown)),
        ),
    )
