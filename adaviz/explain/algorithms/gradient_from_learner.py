"""Card, pseudocode and derivation of gradient boosting that takes its first learner whole."""

from adaviz.explain.algorithms import gradient
from adaviz.explain.algorithms.card import Explanation
from adaviz.explain.algorithms.listing import Listing, ShownRound, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.numbers import percent, short
from adaviz.language import _


class Card(gradient.Card):
    def start(self) -> str:
        return _("F₀ is 0, so the first residuals are the values themselves.")

    def measure(self) -> Explanation:
        explanation = super().measure()
        if self.frame.t > 1:
            return explanation
        # Or it would be read as R², which starts from the mean.
        share = percent(max(1 - self.round.error, 0))
        return explanation._replace(
            lead=_("It explains {share} of the squares, counted from zero.", share=share)
        )

    def vote(self) -> Explanation:
        lead, aside = _("Every later rule takes the same step."), ""
        if self.frame.t == 1:
            lead = _("The first rule is taken whole.")
            if self.shrunk:
                aside = _("scikit-learn starts from the mean instead, and scales the first rule too.")
        return Explanation(
            lead,
            _("The step, α (alpha), is 1 for the first rule and the learning rate ν after that."),
            r"\alpha_1 = 1, \quad \alpha_t = \nu",
            (f"α = {short(self.round.alpha)}",),
            aside=aside,
        )

    def combine(self) -> Explanation:
        gloss = _("The prediction, F, is the sum of all the answers so far, each times its step.")
        return self.summed(gloss)


def pseudocode(shown: ShownRound) -> Listing:
    vote = Instruction(
        _("Take the first rule whole, and later ones by the learning rate."),
        r"\alpha_1 \leftarrow 1, \quad \alpha_t \leftarrow \nu",
    )
    return gradient.squared_error_pseudocode(shown, vote, start=None)


def derivation(shown: ShownRound) -> Listing:
    reason = _("F starts at 0, which says nothing of the data, so the first rule is not shrunk towards it.")
    return gradient.squared_error_derivation(
        shown, section(None, _("Why take the first rule whole?"), reason)
    )
