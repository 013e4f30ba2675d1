"""Card, pseudocode and derivation of Real AdaBoost, which differs from Gentle AdaBoost only in Fit."""

from adaviz.explain.algorithms import gentle, passages
from adaviz.explain.algorithms.card import Explanation
from adaviz.explain.algorithms.listing import Listing, ShownRound, formula
from adaviz.explain.algorithms.passages import Instruction
from adaviz.language import _


class Card(gentle.Card):
    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, answers with a number: half the log-odds of the weights on each side. Purer is surer."
        )
        if self.settings.tree_depth is None:
            gloss = _(
                "This rule, h, answers with a number: half the log-odds of the two classes' probabilities, W."
            )
        return self.fitted(r"h_t = \frac{1}{2}\ln\frac{W_+ + \delta}{W_- + \delta}", gloss)


def pseudocode(shown: ShownRound) -> Listing:
    fit = Instruction(
        _(
            "Cut where the classes are purest. Each leaf answers from its two classes' weights, W, with δ = 1/(2N)."
        ),
        r"h_t \leftarrow \frac{1}{2} \ln\frac{W_{+} + \delta}{W_{-} + \delta}",
    )
    if shown.run.document.settings.tree_depth is None:
        fit = fit._replace(words=_("Estimate the two classes' probabilities, W, and answer with δ = 1/(2N):"))
    return gentle.confident_pseudocode(shown, fit)


def derivation(shown: ShownRound) -> Listing:
    fit = passages.fit_section(
        shown,
        _("Why half the log-odds in each leaf?"),
        _("A leaf whose two classes weigh W₊ and W₋, and which answers h, adds this to Z when α = 1:"),
        formula(r"W_{+} \, e^{-h} + W_{-} \, e^{h}"),
        _("It is least where its slope is 0."),
        formula(
            r"-W_{+} \, e^{-h} + W_{-} \, e^{h} = 0 \quad \Rightarrow \quad h = \frac{1}{2} \ln\frac{W_{+}}{W_{-}}"
        ),
        _(
            "Adding δ = 1/(2N) to both weights keeps a pure leaf finite. The cuts are chosen by Gini impurity."
        ),
    )
    return gentle.confident_derivation(shown, fit)
