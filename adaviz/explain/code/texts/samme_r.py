"""SAMME.R: Real AdaBoost for more classes."""

from adaviz.core.frame import Phase
from adaviz.explain.code import common
from adaviz.explain.code.common import Instruction
from adaviz.explain.code.listing import Listing, ShownRound, formula, section, words
from adaviz.explain.code.texts.gentle import fixed_step, fixed_step_section
from adaviz.explain.numbers import decimal
from adaviz.language import _

_REWEIGHT = r"w_i \leftarrow w_i \, e^{-2\alpha_t \, h_{y_i}(x_i)} / Z_t"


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
        fixed_step(),
        Instruction(
            _("Lower a weight by as much as its own class is favoured. Z makes them sum to 1."), _REWEIGHT
        ),
        Instruction(_("Add its vote to the score."), r"F_k(x) \leftarrow F_k(x) + \alpha_t \, h_k(x)"),
    ]
    return common.outline(shown, phases, common.highest_output())


def derivation(shown: ShownRound) -> Listing:
    return (
        section(
            None,
            _("The aim: an exponential loss for K classes"),
            words(
                _(
                    "The K scores add up to 0. A point's loss falls as its own class's rises; u is its starting weight."
                )
            ),
            formula(r"L = \sum_i u_i \, e^{-2 F_{y_i}(x_i)}"),
        ),
        section(
            Phase.FIT,
            _("Why logarithms?"),
            words(_("A leaf whose classes weigh W, and which answers h, adds this to Z when α = 1:")),
            formula(r"\sum_k W_k \, e^{-2 h_k}, \quad \sum_k h_k = 0"),
            words(_("The product of its terms is fixed, so their sum is least when they are all equal.")),
            formula(r"h_k = \frac{1}{2} (\ln W_k - \frac{1}{K} \sum_j \ln W_j)"),
            shown.figures(Phase.FIT, lambda: common.learner_figures(shown)),
            common.departure(shown),
        ),
        section(
            Phase.MEASURE,
            _("Why is ε not needed?"),
            words(_("The rule says how sure it is of every class. ε is just for comparison.")),
            shown.figures(Phase.MEASURE, lambda: common.error_figures(shown)),
        ),
        fixed_step_section(shown),
        section(
            Phase.REWEIGHT,
            _("Why these weights?"),
            words(_("They stay shares of the loss: each takes its own factor, and all are divided by Z.")),
            formula(_REWEIGHT),
            shown.figures(Phase.REWEIGHT, lambda: f"Z = {decimal(shown.round.normaliser)}"),
        ),
        common.plain_sum(
            shown, _("Earlier votes are never changed, so a class's score is the sum of the votes for it.")
        ),
    )
