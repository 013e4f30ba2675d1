"""Real AdaBoost."""

from adaviz.core.frame import Phase
from adaviz.explain.code import common
from adaviz.explain.code.common import Instruction
from adaviz.explain.code.listing import Listing, ShownRound, formula, section, words
from adaviz.explain.code.texts.gentle import confident_derivation, confident_pseudocode
from adaviz.language import _


def pseudocode(shown: ShownRound) -> Listing:
    fit = Instruction(
        _(
            "Cut where the classes are purest. Each leaf answers from its two classes' weights, W, with δ = 1/(2N)."
        ),
        r"h_t \leftarrow \frac{1}{2} \ln\frac{W_{+} + \delta}{W_{-} + \delta}",
    )
    if shown.run.document.settings.tree_depth is None:
        fit = fit._replace(words=_("Estimate the two classes' probabilities, W, and answer with δ = 1/(2N):"))
    return confident_pseudocode(shown, fit)


def derivation(shown: ShownRound) -> Listing:
    fit = section(
        Phase.FIT,
        _("Why half the log-odds in each leaf?"),
        words(_("A leaf whose two classes weigh W₊ and W₋, and which answers h, adds this to Z when α = 1:")),
        formula(r"W_{+} \, e^{-h} + W_{-} \, e^{h}"),
        words(_("It is least where its slope is 0.")),
        formula(
            r"-W_{+} \, e^{-h} + W_{-} \, e^{h} = 0 \quad \Rightarrow \quad h = \frac{1}{2} \ln\frac{W_{+}}{W_{-}}"
        ),
        words(
            _(
                "Adding δ = 1/(2N) to both weights keeps a pure leaf finite. The cuts are chosen by Gini impurity."
            )
        ),
        shown.figures(Phase.FIT, lambda: common.learner_figures(shown)),
        common.departure(shown),
    )
    return confident_derivation(shown, fit)
