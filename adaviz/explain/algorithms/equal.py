"""Card, pseudocode and derivation of the plain majority vote that a lesson sets beside AdaBoost's."""

from dataclasses import replace

from adaviz.core.frame import Phase
from adaviz.explain.algorithms import discrete, passages
from adaviz.explain.algorithms.card import Explanation
from adaviz.explain.algorithms.listing import Listing, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.language import _


class Card(discrete.Card):
    def vote(self) -> Explanation:
        return Explanation(_("Every rule gets the same vote."), "", r"\alpha_t = 1", ("α = 1",))

    def reweight(self) -> Explanation:
        return Explanation(_("The weights stay."), "", figures=(_("No weight changes"),))


def pseudocode(shown: ShownRound) -> Listing:
    phases = [
        passages.weighted_fit(),
        Instruction(_("Add up the weights of the points that it gets wrong."), passages.WRONG_WEIGHT),
        Instruction(_("Give it one vote."), r"\alpha_t \leftarrow 1"),
        Instruction(_("The weights stay."), r"w_i \leftarrow w_i"),
        passages.added_vote(),
    ]
    # This α has no ½ to leave out.
    return passages.outline(replace(shown, doubled=False), phases, passages.sign_output())


def derivation(shown: ShownRound) -> Listing:
    reason = _("Equal votes are not derived from a loss. They are here to compare with AdaBoost's.")
    return (
        section(
            Phase.VOTE,
            _("Why this α?"),
            reason,
            formula(r"H(x) = \operatorname{sign} \, \sum_t h_t(x)"),
        ),
    )
