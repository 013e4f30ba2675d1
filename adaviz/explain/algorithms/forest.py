"""Card, pseudocode and derivation of the random forest, which differs from bagging only in Fit."""

from adaviz.explain.algorithms import bagging
from adaviz.explain.algorithms.listing import Listing, ShownRound, section
from adaviz.language import _


class Card(bagging.Card):
    def sample_gloss(self) -> str:
        features = len(self.run.document.training_features)
        if features == 1:
            return _("With one feature there is none to leave out, so a forest is just bagging.")
        return _(
            "N points are drawn with replacement, and each cut may use only {count} of the {features:,} features, "
            "drawn anew. The aim is trees that differ more.",
            count=self.run.algorithm.features_per_split(features),
            features=features,
        )


def pseudocode(shown: ShownRound) -> Listing:
    fit = _(
        "Draw N points with replacement, point i n times. Grow a tree, drawing √d of the d features for each cut."
    )
    return bagging.averaging_pseudocode(shown, fit)


def derivation(shown: ShownRound) -> Listing:
    reason = _(
        "Left to choose freely, most trees would cut the same strong feature first. "
        "Hiding features lowers ρ, at the price of slightly worse single trees."
    )
    return bagging.derivation(shown, section(None, _("Why random features?"), reason))
