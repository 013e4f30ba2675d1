"""The random forest."""

from adaviz.explain.code.listing import Listing, ShownRound, section, words
from adaviz.explain.code.texts.bagging import averaging_derivation, averaging_pseudocode
from adaviz.language import _


def pseudocode(shown: ShownRound) -> Listing:
    fit = _(
        "Draw N points with replacement, point i n times. Grow a tree, drawing √d of the d features for each cut."
    )
    return averaging_pseudocode(shown, fit)


def derivation(shown: ShownRound) -> Listing:
    reason = _(
        "Left to choose freely, most trees would cut the same strong feature first. "
        "Hiding features lowers ρ, at the price of slightly worse single trees."
    )
    return averaging_derivation(shown, section(None, _("Why random features?"), words(reason)))
