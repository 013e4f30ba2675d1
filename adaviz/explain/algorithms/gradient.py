"""Card, pseudocode and derivation of gradient boosting for regression."""

import numpy as np

from adaviz.core.arrays import dot
from adaviz.core.frame import Frame, Phase
from adaviz.explain.algorithms import passages
from adaviz.explain.algorithms.card import CardWriter, Explanation
from adaviz.explain.algorithms.listing import Listing, ListingBlock, ShownRound, formula, remark, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.formula import figure
from adaviz.explain.numbers import amount, decimal, percent, short
from adaviz.language import N_, _, sentences

_SHARE = r"\sum_i w_i (r_i - h_t(x_i))^2 \; / \, \sum_i w_i \, r_i^2"


class Card(CardWriter):
    symbols = (("ε", N_("Epsilon, the share of the squared residuals that the rule leaves.")),)

    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, is fitted to the residuals, r: what the earlier rules have left unexplained."
        )
        explanation = self.fitted(r"h_t \approx r_i = y_i - F_{t-1}(x_i)", gloss)
        if self.frame.t > 1:
            return explanation
        return explanation._replace(
            gloss=sentences(self.start(), _("This rule, h, is fitted to the residuals, r."))
        )

    def start(self) -> str:
        mean = figure(float(self.run.algorithm.baseline))
        if self.run.sample.prior is not None:
            return _("The prediction starts at the weighted mean, F₀ = {mean}.", mean=mean)
        return _("The prediction starts at the mean, F₀ = {mean}.", mean=mean)

    def measure(self) -> Explanation:
        return Explanation(
            _("It explains {share} of what was left.", share=percent(max(1 - self.round.error, 0))),
            _("Its error, ε (epsilon), is the share of the squared residuals that it leaves."),
            r"\varepsilon_t = \sum_i (r_i - h_t(x_i))^2 \; / \; \sum_i r_i^2",
            (f"ε = {decimal(self.round.error)}",),
        )

    def vote(self) -> Explanation:
        return Explanation(
            _("Every rule takes the same step."),
            _("The step, α (alpha), is the learning rate ν: the share of the rule's answer that is added."),
            r"\alpha_t = \nu",
            (f"α = {short(self.round.alpha)}",),
        )

    def reweight(self) -> Explanation:
        lead = _("What it explained is taken off the residuals.")
        if self.shrunk:
            lead = _("Its answer, times the step, is taken off the residuals.")
        gloss = _("There are no weights here. A hard point gets attention by keeping a large residual, r.")
        if self.run.sample.prior is not None:
            gloss = _("No weight changes here. A hard point gets attention by keeping a large residual, r.")
        before, after = self._mean_residual(self.frame.t - 1), self._mean_residual(self.frame.t)
        figures = _("Mean |r|: {before} → {after}", before=amount(before), after=amount(after))
        return Explanation(lead, gloss, r"r_i \leftarrow r_i - \alpha_t h_t(x_i)", (figures,))

    def combine(self) -> Explanation:
        explanation = self.summed(
            _("The prediction, F, is the mean plus all the answers so far, each times its step.")
        )
        if self.frame.t == 1:
            return explanation._replace(lead=_("This rule is added to the mean."))
        return explanation

    def summed(self, gloss: str) -> Explanation:
        total = _(
            "Sum of squared errors {sum}", sum=amount(self.round.train_error * self.run.sample.training)
        )
        return self.combined(r"F_t = F_{t-1} + \alpha_t h_t", gloss, total)

    def _mean_residual(self, t: int) -> float:
        """The mean of |y − F| after t rounds, by the starting weights."""
        residuals = Frame(self.run, t).margins[self.frame.dataset.training_rows]
        return dot(self.run.algorithm.starting_weights, np.abs(residuals))


def pseudocode(shown: ShownRound) -> Listing:
    start = Instruction(
        _("F starts at the mean of y, {mean}.", mean=figure(float(shown.run.algorithm.baseline))),
        r"F \leftarrow \sum_i w_i \, y_i",
    )
    vote = Instruction(_("Shrink the rule by the learning rate."), r"\alpha_t \leftarrow \nu")
    return squared_error_pseudocode(shown, vote, start)


def derivation(shown: ShownRound) -> Listing:
    start = section(
        None,
        _("Why start at the mean?"),
        _("Of all constants it has the least loss: there the residuals add up to 0."),
        formula(r"\sum_i w_i \, (y_i - F_0) = 0, \quad F_0 = \sum_i w_i \, y_i"),
    )
    return squared_error_derivation(shown, start)


def squared_error_pseudocode(shown: ShownRound, vote: Instruction, start: Instruction | None) -> Listing:
    phases = [
        Instruction(
            _("Fit a rule to the residuals, r = y − F, by least squares."), passages.least_squares("r")
        ),
        Instruction(
            _("Note the share of the squared residuals that it leaves."),
            rf"\varepsilon_t \leftarrow {_SHARE}",
        ),
        vote,
        Instruction(
            _("The weights stay. A hard point keeps a large residual instead."), r"w_i \leftarrow w_i"
        ),
        passages.added_vote(),
    ]
    return passages.outline(
        shown, phases, Instruction(_("Output: the score itself."), "F(x)"), baseline=start
    )


def squared_error_derivation(shown: ShownRound, start: ListingBlock) -> Listing:
    def factor() -> str:
        alpha, error = shown.round.alpha, shown.round.error
        gain = alpha * (2 - alpha)
        return f"R = 1 − {decimal(gain)} × {decimal(1 - error)} = {decimal(1 - gain * (1 - error))}"

    has_leaves = shown.run.document.settings.tree_depth is not None and shown.run.algorithm.draws.share == 1
    return (
        section(
            None,
            _("The aim: lower the squared error"),
            _("Each round adds one rule to F and leaves the earlier ones alone. The weights never change."),
            formula(r"L(F) = \frac{1}{2} \sum_i w_i \, (y_i - F(x_i))^2"),
        ),
        start,
        passages.fit_section(
            shown,
            _("Why the residuals?"),
            _("They point straight downhill, so a rule fitted to them is a step of gradient descent."),
            formula(r"-\frac{\partial L}{\partial F(x_i)} = w_i \, (y_i - F(x_i)) = w_i \, r_i"),
        ),
        passages.used_error(
            shown,
            _("Its error is the share of the loss that a whole step along it would leave."),
            formula(rf"\varepsilon = {_SHARE}"),
        ),
        section(
            Phase.VOTE,
            _("Why this α?"),
            _(
                "Each leaf answers with its mean residual, so Σ w r h = Σ w h², and a step multiplies the loss by R."
            ),
            formula(r"R = 1 - \alpha \, (2 - \alpha)(1 - \varepsilon)"),
            _(
                "The best step is 1, and any step between 0 and 2 helps. A shorter one leaves work for later rules."
            ),
            shown.figures(Phase.VOTE, factor)
            if has_leaves
            else remark(_("R may differ: this learner has no leaves, or saw only a subsample.")),
        ),
        section(
            Phase.REWEIGHT,
            _("Why do the weights stay?"),
            _("A point that is fitted badly keeps a large residual, which draws the next rule to it."),
        ),
        passages.plain_sum(
            shown, _("Each step downhill starts where the last one ended, so F is its start plus the steps.")
        ),
    )
