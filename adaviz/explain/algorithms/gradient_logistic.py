"""Card, pseudocode and derivation of gradient boosting for two classes."""

import numpy as np

from adaviz.core.frame import Phase
from adaviz.explain.algorithms import passages
from adaviz.explain.algorithms.card import CardWriter, Explanation, Pointer
from adaviz.explain.algorithms.listing import Listing, ListingBlock, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.findings.of_round import log_loss_before
from adaviz.explain.numbers import decimal, short
from adaviz.language import N_, _

# Those that mean the same for two classes and for more.
SHARED_SYMBOLS = (
    ("ε", N_("Epsilon, the log loss: the mean of −ln of the probability given to each point's true class.")),
    ("r", N_("A point's residual: 1 if it is of the class and 0 if not, minus the probability p.")),
    ("w", N_("A point's starting weight, which never changes here. All the weights add up to 1.")),
    ("∑", N_("Add up what follows: in Fit over the points of one leaf, otherwise over all of them.")),
)

NEWTON = r"\sum_i w_i \, r_i \; / \, \sum_i w_i \, p_i \, (1 - p_i)"


class Card(CardWriter):
    symbols: tuple[tuple[str, str], ...] = (
        *SHARED_SYMBOLS,
        (
            "F",
            N_("The ensemble's score: the log-odds of +1. It starts at the log-odds among all the points."),
        ),
    )

    def fit(self) -> Explanation:
        gloss = _(
            "A residual, r, is the label, as 0 or 1, minus its probability, p. Each leaf of h takes a Newton step."
        )
        latex = r"h_t = \sum w_i \, r_i \; / \, \sum w_i \, p_i \, (1 - p_i)"
        return self.fitted(latex, gloss, _("Fit a rule to what is still unexplained."))

    def measure(self) -> Explanation:
        before = log_loss_before(self.run, self.frame.t)
        rises = self.round.error > before * (1 + 1e-9)
        return Explanation(
            _("Adding it will raise the loss.") if rises else _("Adding it will lower the loss."),
            _("The log loss, ε, is large where the ensemble gives a point's true class a small probability."),
            r"\varepsilon_t = -\sum_i w_i \ln p_{y_i}",
            (_("Log loss {before} → {after}", before=decimal(before), after=decimal(self.round.error)),),
            brief=_("log loss {loss}", loss=decimal(self.round.error)),
        )

    def vote(self) -> Explanation:
        return Explanation(
            _("Every rule takes the same share of its step."),
            _("The share, α (alpha), is the learning rate ν."),
            r"\alpha_t = \nu",
            (f"α = {short(self.round.alpha)}",),
            aside=_(
                "XGBoost and LightGBM add to this: they also choose the cuts by curvature, and bin the features "
                "for speed. By default only XGBoost penalises large steps."
            ),
        )

    def reweight(self) -> Explanation:
        weights, rows = self.run.algorithm.starting_weights, self.frame.dataset.training_rows
        before, after = (
            decimal(float(np.dot(weights, np.abs(each[rows]))))
            for each in (self.frame.residuals_before, self.frame.residuals_after)
        )
        return Explanation(
            _("The residuals are worked out again."),
            _("No weight changes here. A hard point gets attention by keeping a large residual, r."),
            self.residual_formula(),
            (_("Mean |r| of the true class: {before} → {after}", before=before, after=after),),
            pointers=(Pointer(_("A marker's size shows its residual, without the sign.")),),
            brief=_("mean |r| {value}", value=after),
        )

    def combine(self) -> Explanation:
        return self.combined(
            r"F_t = F_{t-1} + \alpha_t h_t, \quad p = 1 / (1 + e^{-F})",
            _(
                "Its score, F, is the log-odds of +1: the start, plus every step so far. Its sign is the answer."
            ),
            f"F ← F + {short(self.round.alpha)} · h",
        )

    def residual_formula(self) -> str:
        return r"r_i = [y_i = +1] - p_i"


def pseudocode(shown: ShownRound) -> Listing:
    fit = _("Fit a tree to r = [y = +1] − p, where p = 1/(1 + exp(−F)). Each leaf answers, over its points:")
    start = Instruction(_("F starts at the log-odds of +1."), r"F \leftarrow \ln(W_{+} / W_{-})")
    return log_loss_pseudocode(
        shown, Instruction(fit, rf"h_t \leftarrow {NEWTON}"), start, passages.sign_output()
    )


def derivation(shown: ShownRound) -> Listing:
    aim = section(
        None,
        _("The aim: make the labels likely"),
        _(
            "Read the score as the log-odds of +1. A point's loss is −ln of the probability given to its label."
        ),
        formula(r"p = 1 / (1 + e^{-F}), \quad \ell = \ln(1 + e^{-yF})"),
        _("The best constant score gives p the share of +1 among all the points, so F starts there."),
        formula(r"-\frac{d\ell}{dF} = [y = +1] - p = r, \quad \frac{d^2\ell}{dF^2} = p \, (1 - p)"),
    )
    return log_loss_derivation(shown, aim, rf"h = {NEWTON}")


def log_loss_pseudocode(
    shown: ShownRound, fit: Instruction, start: Instruction, output: Instruction
) -> Listing:
    phases = [
        fit,
        Instruction(
            _("Note the log loss that its step will leave. No later step uses this."),
            r"\varepsilon_t \leftarrow -\sum_i w_i \ln p_{y_i}",
        ),
        Instruction(_("Take a fixed share of each leaf's step."), r"\alpha_t \leftarrow \nu"),
        Instruction(
            _("The weights stay. A hard point keeps a large residual instead."),
            r"r_k \leftarrow [y = k] - p_k",
        ),
        passages.added_vote(),
    ]
    return passages.outline(shown, phases, output, baseline=start)


def log_loss_derivation(shown: ShownRound, aim: ListingBlock, leaf: str) -> Listing:
    return (
        aim,
        passages.fit_section(
            shown,
            _("Why the residuals?"),
            _("They point straight downhill, so a rule fitted to them is a step of gradient descent."),
            _("The tree only groups the points. Each leaf then takes a Newton step: slope over curvature."),
            formula(leaf),
        ),
        passages.used_error(
            shown,
            _(
                "A correction is neither right nor wrong by itself, so it is judged by the loss that it leaves."
            ),
        ),
        section(
            Phase.VOTE,
            _("Why this α?"),
            _("Where p is near 0 or 1 the curvature is tiny, and a whole Newton step overshoots."),
            shown.figures(Phase.VOTE, lambda: f"α = ν = {decimal(shown.round.alpha)}"),
        ),
        section(
            Phase.REWEIGHT,
            _("Why do the weights stay?"),
            _("A point that is fitted badly keeps a large residual, which draws the next rule to it."),
            _("A residual is never beyond ±1, while AdaBoost's weights have no limit."),
        ),
        passages.plain_sum(
            shown, _("Each Newton step starts where the last one ended, so F is its start plus the steps.")
        ),
        section(
            None,
            _("What XGBoost and LightGBM add"),
            _(
                "With G and C a leaf's sums of r and of p(1 − p), they choose the cut that most raises the total of "
                "the leaves' scores, S. A penalty, λ, keeps steps small: by default it is 1 in XGBoost, and 0 in LightGBM."
            ),
            formula(r"h = \frac{G}{C + \lambda}, \quad S = \frac{G^2}{C + \lambda}"),
            _(
                "Both bin the features for speed, and learn a side for missing values. LightGBM grows its best leaf "
                "first. Both can sample the features, as a forest does, but neither does by default."
            ),
        ),
    )
