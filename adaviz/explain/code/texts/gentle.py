"""Gentle AdaBoost."""

from adaviz.core.frame import Phase
from adaviz.explain.code import common
from adaviz.explain.code.common import Instruction
from adaviz.explain.code.listing import Listing, ListingBlock, ShownRound, formula, section, words
from adaviz.explain.numbers import decimal
from adaviz.language import _


def pseudocode(shown: ShownRound) -> Listing:
    fit = Instruction(_("Fit a rule to the labels by weighted least squares."), common.least_squares("y"))
    return confident_pseudocode(shown, fit)


def derivation(shown: ShownRound) -> Listing:
    fit = section(
        Phase.FIT,
        _("Why least squares?"),
        words(
            _(
                "Take a Newton step: expand Z to second order in each point's answer, h, with α = 1 and y² = 1."
            )
        ),
        formula(
            r"Z \approx \sum_i w_i (1 - y_i h + \frac{h^2}{2}) = \frac{1}{2} + \frac{1}{2} \sum_i w_i (y_i - h)^2"
        ),
        words(_("So each leaf answers with the weighted mean of its labels, which is never beyond ±1.")),
        shown.figures(Phase.FIT, lambda: common.learner_figures(shown)),
        common.departure(shown),
    )
    return confident_derivation(shown, fit)


def fixed_step() -> Instruction:
    return Instruction(_("The rule says how sure it is, so the step is fixed."), r"\alpha_t \leftarrow \nu")


def fixed_step_section(shown: ShownRound) -> ListingBlock:
    return section(
        Phase.VOTE,
        _("Why this α?"),
        words(_("The size of the step is already in h. The learning rate only scales it.")),
        shown.figures(Phase.VOTE, lambda: f"α = ν = {decimal(shown.round.alpha)}"),
    )


def confident_pseudocode(shown: ShownRound, fit: Instruction) -> Listing:
    """Real AdaBoost shares all but Fit, as its code does."""
    phases = [fit, common.reported_error(), fixed_step(), common.exponential_reweight(), common.added_vote()]
    return common.outline(shown, phases, common.sign_output())


def confident_derivation(shown: ShownRound, fit: ListingBlock) -> Listing:
    return (
        common.stagewise(shown),
        fit,
        common.unused_error(shown),
        fixed_step_section(shown),
        section(
            Phase.REWEIGHT,
            _("Why these weights?"),
            words(_("They stay shares of the loss: each takes its own factor, and all are divided by Z.")),
            formula(common.exponential_reweight().formula),
            shown.figures(Phase.REWEIGHT, lambda: f"Z = {decimal(shown.round.normaliser)}"),
        ),
        section(Phase.COMBINE, _("Why does the error fall?"), *common.error_bound(shown)),
    )
