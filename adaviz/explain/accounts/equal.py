"""The plain majority vote that a lesson sets beside AdaBoost's."""

from adaviz.explain.accounts.base import Explanation
from adaviz.explain.accounts.discrete import DiscreteAccount
from adaviz.language import _


class EqualVoteAccount(DiscreteAccount):
    def vote(self) -> Explanation:
        return Explanation(_("Every rule gets the same vote."), "", r"\alpha_t = 1", ("α = 1",))

    def reweight(self) -> Explanation:
        return Explanation(_("The weights stay."), "", figures=(_("No weight changes"),))
