"""Card, pseudocode and derivation of discrete AdaBoost, in exact fractions while those are short."""

from fractions import Fraction
from math import exp

import numpy as np

from adaviz.core.algorithms.algorithm import LEAST_ERROR
from adaviz.core.frame import Frame, Phase
from adaviz.explain.algorithms import passages
from adaviz.explain.algorithms.card import (
    PERFECT_ASIDE,
    SIGN_FORMULA,
    SIGN_GLOSS,
    VOTE_LEAD,
    CardWriter,
    Explanation,
    Pointer,
)
from adaviz.explain.algorithms.listing import Listing, ListingBlock, ShownRound, formula, remark, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.exact import exact_round
from adaviz.explain.numbers import both, decimal, either, short
from adaviz.explain.rules import shown_alpha
from adaviz.language import N_, _

_MOST_TERMS = 4


class Card(CardWriter):
    symbols: tuple[tuple[str, str], ...] = (
        (
            "F",
            N_(
                "The ensemble's score: the sum of the votes of all the rules so far. "
                "scikit-learn's decision_function prints 2F divided by the sum of the α."
            ),
        ),
    )

    def __init__(self, frame: Frame, doubled: bool) -> None:
        super().__init__(frame, doubled)
        self.exact = exact_round(self.run, frame.t)
        self.alpha = decimal(shown_alpha(self.run, self.round.alpha, doubled))
        self.vote_symbol = r"\tfrac{1}{2}\alpha_t" if doubled else r"\alpha_t"
        # A perfect learner's α comes from a floor on ε, not from the fraction.
        self.fraction = self.exact.error if self.exact.error not in (0, 1) else None

    def fit(self) -> Explanation:
        if self.round.own:
            return self.fitted(
                r"h_t \in \{-1, +1\}",
                _("A stump, h, is a rule that makes a single cut. This one takes the place of the search."),
                _("This stump was chosen by hand."),
            )
        if self.settings.criterion_name == "gini":
            gloss = _(
                "The winner, h, cuts where the two sides are purest, counting each point by its weight."
            )
            explanation = self.fitted(
                r"h_t = \underset{h}{\operatorname{argmin}} \; \operatorname{Gini}_w(h)", gloss
            )
        elif self.settings.uses_stumps:
            gloss = _("Many cuts are tried. The winner, h, leaves the least weight on the wrong side.")
            explanation = self.fitted(
                r"h_t = \underset{h}{\operatorname{argmin}} \; \sum_i w_i \, [h(x_i) \neq y_i]", gloss
            )
            if not self.settings.resample:
                explanation = explanation._replace(
                    pointers=(Pointer(_("The violet curves give each cut's error."), "strips"),)
                )
        else:
            gloss = _(
                "This rule, h, is fitted to the weighted points, so it tries hardest on the heavy ones."
            )
            explanation = self.fitted(r"h_t = \operatorname{fit}(x, y, w)", gloss)
        return explanation

    def measure(self) -> Explanation:
        wrong = np.flatnonzero(self.frame.learner_mistakes)
        figures = [f"ε = {both(self.exact.error, self.round.error)}"]
        if 1 < len(wrong) <= _MOST_TERMS:
            exact, weights = self.exact.before, self.frame.weights_before
            terms = " + ".join(either(exact[row] if exact else None, weights[row]) for row in wrong)
            figures.insert(0, f"ε = {terms}")
        gloss = _("Its error, ε (epsilon), is the total weight of the points that it gets wrong.")
        return self.measured(r"\varepsilon_t = \sum_i w_i \, [h_t(x_i) \neq y_i]", gloss, *figures)

    def vote(self) -> Explanation:
        error = self.round.error
        odds = f"{decimal(max(1 - error, LEAST_ERROR))} / {decimal(max(error, LEAST_ERROR))}"
        ratio = str((1 - self.fraction) / self.fraction) if self.fraction else odds
        latex, numbers = self.log_odds(f"ln({ratio})" if "/" in ratio else f"ln {ratio}")
        if not self.doubled:
            latex, numbers = rf"\frac{{1}}{{2}}{latex}", f"½ {numbers}"
        if self.shrunk:
            latex, numbers = rf"\nu \cdot {latex}", f"{short(self.settings.learning_rate)} · {numbers}"
        lead, aside = VOTE_LEAD, ""
        gloss = _("Its vote, α (alpha), is how much it will count. A rule no better than chance gets 0.")
        if error < LEAST_ERROR:
            gloss = _("With no error its vote, α, would be infinite, so it is worked out from ε = 1e−16.")
            aside = "" if error else _(PERFECT_ASIDE)
        elif self.round.alpha < 0:
            lead = N_("Worse than chance earns a negative vote.")
            gloss = _("With its vote, α, below 0, the ensemble counts the opposite of what it says.")
        elif self.round.alpha and not self.doubled:
            aside = _(
                "Without the ½, as in scikit-learn: {twice}",
                twice=decimal(2 * self.round.alpha),
            )
        return Explanation(
            _(lead),
            gloss,
            rf"\alpha_t = {latex}",
            (f"α = {numbers} = {self.alpha}",),
            aside=aside,
            brief="" if self.fraction else f"α = {self.alpha}",
        )

    def reweight(self) -> Explanation:
        alpha, error, normaliser = self.round.alpha, self.round.error, self.round.normaliser
        exponent, grow, shrink = self.factors()
        exact: list[Fraction | None] = [None, None]
        if self.fraction:
            exact = [1 / (2 * self.fraction), 1 / (2 * (1 - self.fraction))]
        wrong, right = either(exact[0], grow / normaliser), either(exact[1], shrink / normaliser)
        values = (
            _("wrong × {wrong}, right × {right}", wrong=wrong, right=right),
            _("These include dividing by Z = {z}", z=decimal(normaliser)),
        )
        lead = _("Its mistakes get heavier, the others lighter.")
        gloss = _("A point's weight, w, is how much it counts in the next round.")
        if not self.frame.learner_mistakes.any():
            values = _("No weight changes"), f"Z = {decimal(normaliser)}"
            lead = _("With no mistakes, the weights stay.")
            gloss = _("All the weights, w, shrink alike, and dividing by their total restores them.")
        elif error == 1:
            lead = _("With every point wrong, the weights stay.")
        elif alpha < 0:
            lead = _("Its vote is negative, so its mistakes get lighter.")
        elif alpha == 0:
            lead = _("With no vote, the weights stay.")
        latex = rf"w_i \leftarrow w_i \, e^{{{exponent}}} \, / \, Z_t"
        return Explanation(lead, gloss, latex, values, (error, error * grow / normaliser))

    def combine(self) -> Explanation:
        alpha = decimal(self.round.alpha)
        return self.combined(
            rf"F_t = F_{{t-1}} + {self.vote_symbol} h_t" + SIGN_FORMULA,
            _(SIGN_GLOSS),
            f"F ← F + {alpha} · h".replace("+ −", "− "),
        )

    def log_odds(self, numbers: str) -> tuple[str, str]:
        """What α is half of: as a formula, and with this round's numbers."""
        return r"\ln\frac{1 - \varepsilon_t}{\varepsilon_t}", numbers

    def factors(self) -> tuple[str, float, float]:
        """The exponent of the weight update, and what it makes of a wrong and of a right point."""
        return rf"-{self.vote_symbol} \, y_i \, h_t(x_i)", exp(self.round.alpha), exp(-self.round.alpha)


def pseudocode(shown: ShownRound) -> Listing:
    alpha = r"\tfrac{1}{2}\alpha_t" if shown.doubled else r"\alpha_t"
    scale = (r"\nu \," if shown.rate != 1 else "") + ("" if shown.doubled else r"\frac{1}{2}")
    phases = [
        passages.weighted_fit(),
        Instruction(_("Add up the weights of the points that it gets wrong."), passages.WRONG_WEIGHT),
        Instruction(
            _("Give it a vote: the smaller its error, the larger."),
            rf"\alpha_t \leftarrow {scale} \ln\frac{{1 - \varepsilon_t}}{{\varepsilon_t}}",
        ),
        passages.exponential_reweight(alpha),
        passages.added_vote(alpha),
    ]
    stop = _("If ε ≥ ½, the fitted rule is no better than chance: stop.")
    return passages.outline(shown, phases, passages.sign_output(), stop)


def derivation(shown: ShownRound) -> Listing:
    parts = passages.stagewise, _log_odds, _fit, _measure, _vote, _reweight, _combine
    return tuple(part(shown) for part in parts)


def _log_odds(shown: ShownRound) -> ListingBlock:
    def figures() -> str:
        score = shown.frame.scores[shown.row : shown.row + 1]
        probability = shown.run.algorithm.probabilities(score)[0, 1]
        return passages.at_point(shown, f"F = {decimal(score[0])},  P = {decimal(probability)}")

    return section(
        None,
        _("Why this loss? It aims at half the log-odds"),
        _("Take a place where the label is +1 with probability P. A score F there expects this loss:"),
        formula(r"P \, e^{-F} + (1 - P) \, e^{F}"),
        _("It is least where its slope is 0."),
        formula(
            r"-P \, e^{-F} + (1 - P) \, e^{F} = 0 \quad \Rightarrow \quad F = \frac{1}{2} \ln\frac{P}{1 - P}"
        ),
        _(
            "That F is positive just where +1 is the likelier label, so its sign is the best possible answer. "
            "Read backwards, it turns any score into an estimate of P."
        ),
        formula(r"P = 1 / (1 + e^{-2F})"),
        shown.figures(Phase.COMBINE, figures),
    )


def _fit(shown: ShownRound) -> ListingBlock:
    return section(
        Phase.FIT,
        _("Why the rule with the least weighted error?"),
        _("The product yh is +1 at a right point and −1 at a wrong one, so Z has only two kinds of term."),
        formula(
            r"Z = (1 - \varepsilon) \, e^{-\alpha} + \varepsilon \, e^{\alpha},"
            r" \quad \varepsilon = \sum_i w_i \, [h(x_i) \neq y_i]"
        ),
        _("For any α > 0, Z grows with ε. So the best rule is the one that makes ε least."),
        _(
            "Another way, from Zhou Zhihua's Machine Learning: expand to second order, with α = 1 and y² = h² = 1."
        ),
        formula(r"e^{-yh} \approx 1 - yh + \frac{y^2 h^2}{2} = \frac{3}{2} - yh"),
        _("The weighted mean of yh is 1 − 2ε, so again the least error wins."),
        formula(r"Z \approx \frac{3}{2} - \sum_i w_i \, y_i \, h(x_i) = \frac{1}{2} + 2\varepsilon"),
        shown.figures(Phase.FIT, lambda: passages.learner_figures(shown)),
        passages.least_error_remark(shown),
    )


def _measure(shown: ShownRound) -> ListingBlock:
    return passages.used_error(
        shown,
        _("The wrong points weigh ε in all and the right ones 1 − ε. Z depends on nothing else but α."),
        formula(r"Z(\alpha) = (1 - \varepsilon) \, e^{-\alpha} + \varepsilon \, e^{\alpha}"),
    )


def _vote(shown: ShownRound) -> ListingBlock:
    def figures() -> str:
        error, best = shown.round.error, decimal(shown.round.alpha / shown.rate)
        if passages.is_floored(error):
            return f"α* = {best}"
        return f"α* = ½ ln({decimal(1 - error)} / {decimal(error)}) = {best}"

    return section(
        Phase.VOTE,
        _("Why this α?"),
        _("Z curves upwards everywhere, so it is least where its slope is 0."),
        formula(r"\frac{dZ}{d\alpha} = -(1 - \varepsilon) \, e^{-\alpha} + \varepsilon \, e^{\alpha} = 0"),
        _("Gather the exponentials and take logarithms, to get the best step, α*."),
        formula(
            r"e^{2\alpha} = \frac{1 - \varepsilon}{\varepsilon} \quad \Rightarrow \quad"
            r" \alpha^{*} = \frac{1}{2} \ln\frac{1 - \varepsilon}{\varepsilon}"
        ),
        shown.figures(Phase.VOTE, figures),
        remark(
            _("Its error is above ½, so the best step is negative: the ensemble counts the opposite rule."),
            shown.knows(Phase.VOTE) and shown.round.alpha < 0,
        ),
        *passages.vote_remarks(shown),
    )


def _reweight(shown: ShownRound) -> ListingBlock:
    def normaliser() -> str:
        error, alpha = shown.round.error, shown.round.alpha
        right = 0.0 if passages.is_floored(error) and alpha < 0 else 1 - error
        terms = f"{decimal(right)} × {decimal(exp(-alpha))} + {decimal(error)} × {decimal(exp(alpha))}"
        return f"Z = {terms} = {decimal(shown.round.normaliser)}"

    def share() -> str:
        wrong = shown.frame.weights_after[shown.frame.learner_mistakes].sum()
        return _("The mistakes now weigh {share}", share=decimal(wrong))

    return section(
        Phase.REWEIGHT,
        _("Why these weights?"),
        _(
            "A weight is a share of the loss. The vote multiplies each point's loss by its own factor, "
            "and the total by Z."
        ),
        formula(
            r"w_i \leftarrow \frac{u_i \, e^{-y_i (F + \alpha h)}}{L(F) \cdot Z} = w_i \, e^{-\alpha \, y_i \, h(x_i)} / Z"
        ),
        _("Written out, Z is the new weight of the right points plus that of the wrong ones."),
        formula(r"Z = (1 - \varepsilon) \, e^{-\alpha} + \varepsilon \, e^{\alpha}"),
        shown.figures(Phase.REWEIGHT, normaliser),
        _("At the best step the two terms are equal, so the mistakes end up with half the weight."),
        formula(r"Z(\alpha^{*}) = 2\sqrt{\varepsilon \, (1 - \varepsilon)}"),
        shown.figures(Phase.REWEIGHT, share),
        remark(
            _("They weigh exactly half only if ν = 1 and 0 < ε < 1, which is not so in this round."),
            shown.rate != 1 or (shown.knows(Phase.REWEIGHT) and passages.is_floored(shown.round.error)),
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
        _(
            "Say t voters each beat chance by an edge γ = ½ − ε, and err independently. Their majority fails "
            "only if half of them fail at once, which by Hoeffding's inequality soon becomes very unlikely."
        ),
        formula(r"P(H \neq y) \leq e^{-2 t \gamma^2}"),
        _(
            "Rules fitted to the same points are not independent. Boosting reaches the same bound by reweighting."
        ),
        *passages.error_bound(shown),
        _(
            "At the best step each Z is √(1 − 4γ²), and 1 − x ≤ exp(−x). So any steady edge drives the training error to 0."
        ),
        formula(r"Z_1 Z_2 \cdots Z_t \leq e^{-2 (\gamma_1^2 + \cdots + \gamma_t^2)}"),
        shown.figures(Phase.COMBINE, figures)
        if shown.rate == 1
        else remark(_("This last step needs ν = 1. The bound by ∏Z holds at any learning rate.")),
    )
