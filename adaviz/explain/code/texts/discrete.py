"""Discrete AdaBoost."""

from math import exp

from adaviz.core.frame import Phase
from adaviz.explain.code import common
from adaviz.explain.code.common import Instruction
from adaviz.explain.code.listing import Listing, ListingBlock, ShownRound, formula, remark, section, words
from adaviz.explain.numbers import decimal
from adaviz.language import _


def pseudocode(shown: ShownRound) -> Listing:
    alpha = r"\tfrac{1}{2}\alpha_t" if shown.doubled else r"\alpha_t"
    scale = (r"\nu \," if shown.rate != 1 else "") + ("" if shown.doubled else r"\frac{1}{2}")
    phases = [
        common.weighted_fit(),
        Instruction(_("Add up the weights of the points that it gets wrong."), common.WRONG_WEIGHT),
        Instruction(
            _("Give it a vote: the smaller its error, the larger."),
            rf"\alpha_t \leftarrow {scale} \ln\frac{{1 - \varepsilon_t}}{{\varepsilon_t}}",
        ),
        common.exponential_reweight(alpha),
        common.added_vote(alpha),
    ]
    stop = _("If ε ≥ ½, the fitted rule is no better than chance: stop.")
    return common.outline(shown, phases, common.sign_output(), stop)


def derivation(shown: ShownRound) -> Listing:
    parts = common.stagewise, _log_odds, _fit, _measure, _vote, _reweight, _combine
    return tuple(part(shown) for part in parts)


def _log_odds(shown: ShownRound) -> ListingBlock:
    def figures() -> str:
        score = shown.frame.scores[shown.row : shown.row + 1]
        probability = shown.run.algorithm.probabilities(score)[0, 1]
        return common.at_point(shown, f"F = {decimal(score[0])},  P = {decimal(probability)}")

    return section(
        None,
        _("Why this loss? It aims at half the log-odds"),
        words(_("Take a place where the label is +1 with probability P. A score F there expects this loss:")),
        formula(r"P \, e^{-F} + (1 - P) \, e^{F}"),
        words(_("It is least where its slope is 0.")),
        formula(
            r"-P \, e^{-F} + (1 - P) \, e^{F} = 0 \quad \Rightarrow \quad F = \frac{1}{2} \ln\frac{P}{1 - P}"
        ),
        words(
            _(
                "That F is positive just where +1 is the likelier label, so its sign is the best possible answer. "
                "Read backwards, it turns any score into an estimate of P."
            )
        ),
        formula(r"P = 1 / (1 + e^{-2F})"),
        shown.figures(Phase.COMBINE, figures),
    )


def _fit(shown: ShownRound) -> ListingBlock:
    return section(
        Phase.FIT,
        _("Why the rule with the least weighted error?"),
        words(
            _("The product yh is +1 at a right point and −1 at a wrong one, so Z has only two kinds of term.")
        ),
        formula(
            r"Z = (1 - \varepsilon) \, e^{-\alpha} + \varepsilon \, e^{\alpha},"
            r" \quad \varepsilon = \sum_i w_i \, [h(x_i) \neq y_i]"
        ),
        words(_("For any α > 0, Z grows with ε. So the best rule is the one that makes ε least.")),
        words(
            _(
                "Another way, from Zhou Zhihua's Machine Learning: expand to second order, with α = 1 and y² = h² = 1."
            )
        ),
        formula(r"e^{-yh} \approx 1 - yh + \frac{y^2 h^2}{2} = \frac{3}{2} - yh"),
        words(_("The weighted mean of yh is 1 − 2ε, so again the least error wins.")),
        formula(r"Z \approx \frac{3}{2} - \sum_i w_i \, y_i \, h(x_i) = \frac{1}{2} + 2\varepsilon"),
        shown.figures(Phase.FIT, lambda: common.learner_figures(shown)),
        common.least_error_remark(shown),
    )


def _measure(shown: ShownRound) -> ListingBlock:
    return section(
        Phase.MEASURE,
        _("One number sums the rule up"),
        words(
            _("The wrong points weigh ε in all and the right ones 1 − ε. Z depends on nothing else but α.")
        ),
        formula(r"Z(\alpha) = (1 - \varepsilon) \, e^{-\alpha} + \varepsilon \, e^{\alpha}"),
        shown.figures(Phase.MEASURE, lambda: common.error_figures(shown)),
    )


def _vote(shown: ShownRound) -> ListingBlock:
    def figures() -> str:
        error, best = shown.round.error, decimal(shown.round.alpha / shown.rate)
        if common.is_floored(error):
            return f"α* = {best}"
        return f"α* = ½ ln({decimal(1 - error)} / {decimal(error)}) = {best}"

    return section(
        Phase.VOTE,
        _("Why this α?"),
        words(_("Z curves upwards everywhere, so it is least where its slope is 0.")),
        formula(r"\frac{dZ}{d\alpha} = -(1 - \varepsilon) \, e^{-\alpha} + \varepsilon \, e^{\alpha} = 0"),
        words(_("Gather the exponentials and take logarithms, to get the best step, α*.")),
        formula(
            r"e^{2\alpha} = \frac{1 - \varepsilon}{\varepsilon} \quad \Rightarrow \quad"
            r" \alpha^{*} = \frac{1}{2} \ln\frac{1 - \varepsilon}{\varepsilon}"
        ),
        shown.figures(Phase.VOTE, figures),
        remark(
            _("Its error is above ½, so the best step is negative: the ensemble counts the opposite rule."),
            shown.knows(Phase.VOTE) and shown.round.alpha < 0,
        ),
        *common.vote_remarks(shown),
    )


def _reweight(shown: ShownRound) -> ListingBlock:
    def normaliser() -> str:
        error, alpha = shown.round.error, shown.round.alpha
        right = 0.0 if common.is_floored(error) and alpha < 0 else 1 - error
        terms = f"{decimal(right)} × {decimal(exp(-alpha))} + {decimal(error)} × {decimal(exp(alpha))}"
        return f"Z = {terms} = {decimal(shown.round.normaliser)}"

    def share() -> str:
        wrong = shown.frame.weights_after[shown.frame.learner_mistakes].sum()
        return _("The mistakes now weigh {share}", share=decimal(wrong))

    return section(
        Phase.REWEIGHT,
        _("Why these weights?"),
        words(
            _(
                "A weight is a share of the loss. The vote multiplies each point's loss by its own factor, "
                "and the total by Z."
            )
        ),
        formula(
            r"w_i \leftarrow \frac{u_i \, e^{-y_i (F + \alpha h)}}{L(F) \cdot Z} = w_i \, e^{-\alpha \, y_i \, h(x_i)} / Z"
        ),
        words(_("Written out, Z is the new weight of the right points plus that of the wrong ones.")),
        formula(r"Z = (1 - \varepsilon) \, e^{-\alpha} + \varepsilon \, e^{\alpha}"),
        shown.figures(Phase.REWEIGHT, normaliser),
        words(_("At the best step the two terms are equal, so the mistakes end up with half the weight.")),
        formula(r"Z(\alpha^{*}) = 2\sqrt{\varepsilon \, (1 - \varepsilon)}"),
        shown.figures(Phase.REWEIGHT, share),
        remark(
            _("They weigh exactly half only if ν = 1 and 0 < ε < 1, which is not so in this round."),
            shown.rate != 1 or (shown.knows(Phase.REWEIGHT) and common.is_floored(shown.round.error)),
        ),
    )


def _combine(shown: ShownRound) -> ListingBlock:
    def figures() -> str:
        t = shown.frame.t
        edges = sum((0.5 - past.error) ** 2 for past in shown.run.rounds[:t])
        product = decimal(shown.product_of_normalisers(t))
        return f"∏Z = {product} ≤ exp(−2Σγ²) = exp(−2 × {decimal(edges)}) = {decimal(exp(-2 * edges))}"

    return section(
        Phase.COMBINE,
        _("Why can weak voters be strong together?"),
        words(
            _(
                "Say t voters each beat chance by an edge γ = ½ − ε, and err independently. Their majority fails "
                "only if half of them fail at once, which by Hoeffding's inequality soon becomes very unlikely."
            )
        ),
        formula(r"P(H \neq y) \leq e^{-2 t \gamma^2}"),
        words(
            _(
                "Rules fitted to the same points are not independent. Boosting reaches the same bound by reweighting."
            )
        ),
        *common.error_bound(shown),
        words(
            _(
                "At the best step each Z is √(1 − 4γ²), and 1 − x ≤ exp(−x). So any steady edge drives the training error to 0."
            )
        ),
        formula(r"Z_1 Z_2 \cdots Z_t \leq e^{-2 (\gamma_1^2 + \cdots + \gamma_t^2)}"),
        shown.figures(Phase.COMBINE, figures)
        if shown.rate == 1
        else remark(_("This last step needs ν = 1. The bound by ∏Z holds at any learning rate.")),
    )
