"""Card, pseudocode and derivation of Gentle AdaBoost."""

from adaviz.core.frame import Phase
from adaviz.explain.algorithms import passages
from adaviz.explain.algorithms.card import SIGN_FORMULA, SIGN_GLOSS, CardWriter, Explanation
from adaviz.explain.algorithms.listing import Listing, ListingBlock, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.numbers import decimal, short
from adaviz.language import _


class Card(CardWriter):
    def fit(self) -> Explanation:
        gloss = _("This rule, h, answers with a number: the weighted mean of the labels, ±1, on each side.")
        return self.fitted(
            r"h_t = \underset{h}{\operatorname{argmin}} \; \sum_i w_i \, (y_i - h(x_i))^2", gloss
        )

    def measure(self) -> Explanation:
        gloss = _(
            "Its error, ε (epsilon), is the weight of the points where its sign is wrong. This algorithm does not use it."
        )
        latex = r"\varepsilon_t = \sum_i w_i \, [\operatorname{sign} \, h_t(x_i) \neq y_i]"
        return self.measured(latex, gloss, f"ε = {decimal(self.round.error)}")

    def vote(self) -> Explanation:
        return Explanation(
            _("Its answer already says how sure it is."),
            _("So α (alpha) is not earned here. It is a fixed step, set by the learning rate ν."),
            r"\alpha_t = \nu",
            (f"α = {short(self.round.alpha)}",),
        )

    def reweight(self) -> Explanation:
        lead = _("Weight moves to where it was most wrong.")
        if not self.frame.learner_mistakes.any():
            lead = _("With no mistakes, weight can only move to where it was least sure.")
        return Explanation(
            lead,
            _(
                "A point's weight, w, is how much it counts next. It shrinks most where the rule was sure and right."
            ),
            r"w_i \leftarrow w_i \, e^{-\alpha_t \, y_i \, h_t(x_i)} \, / \, Z_t",
            (f"Z = {decimal(self.round.normaliser)}",),
            self._wrong_weight(),
        )

    def combine(self) -> Explanation:
        latex = r"F_t = F_{t-1} + \alpha_t h_t" + SIGN_FORMULA
        return self.combined(latex, _(SIGN_GLOSS), f"F ← F + {short(self.round.alpha)} · h")

    def _wrong_weight(self) -> tuple[float, float]:
        return self.round.error, float(self.frame.weights_after[self.frame.learner_mistakes].sum())


def pseudocode(shown: ShownRound) -> Listing:
    fit = Instruction(_("Fit a rule to the labels by weighted least squares."), passages.least_squares("y"))
    return confident_pseudocode(shown, fit)


def derivation(shown: ShownRound) -> Listing:
    fit = passages.fit_section(
        shown,
        _("Why least squares?"),
        _("Take a Newton step: expand Z to second order in each point's answer, h, with α = 1 and y² = 1."),
        formula(
            r"Z \approx \sum_i w_i (1 - y_i h + \frac{h^2}{2}) = \frac{1}{2} + \frac{1}{2} \sum_i w_i (y_i - h)^2"
        ),
        _("So each leaf answers with the weighted mean of its labels, which is never beyond ±1."),
    )
    return confident_derivation(shown, fit)


def fixed_step() -> Instruction:
    return Instruction(_("The rule says how sure it is, so the step is fixed."), r"\alpha_t \leftarrow \nu")


def fixed_step_section(shown: ShownRound) -> ListingBlock:
    return section(
        Phase.VOTE,
        _("Why this α?"),
        _("The size of the step is already in h. The learning rate only scales it."),
        shown.figures(Phase.VOTE, lambda: f"α = ν = {decimal(shown.round.alpha)}"),
    )


def confident_pseudocode(shown: ShownRound, fit: Instruction) -> Listing:
    """For Gentle and Real AdaBoost, whose rules say how sure they are. They differ only in Fit."""
    phases = [
        fit,
        passages.reported_error(),
        fixed_step(),
        passages.exponential_reweight(),
        passages.added_vote(),
    ]
    return passages.outline(shown, phases, passages.sign_output())


def confident_derivation(shown: ShownRound, fit: ListingBlock) -> Listing:
    return (
        passages.stagewise(shown),
        fit,
        passages.unused_error(shown),
        fixed_step_section(shown),
        section(
            Phase.REWEIGHT,
            _("Why these weights?"),
            _("They stay shares of the loss: each takes its own factor, and all are divided by Z."),
            formula(passages.exponential_reweight().formula),
            shown.figures(Phase.REWEIGHT, lambda: f"Z = {decimal(shown.round.normaliser)}"),
        ),
        section(Phase.COMBINE, _("Why does the error fall?"), *passages.error_bound(shown)),
    )
