"""Card, pseudocode and derivation of LogitBoost."""

from math import log

import numpy as np

from adaviz.core.algorithms.logit import MAX_RESPONSE
from adaviz.core.arrays import Floats, dot
from adaviz.core.frame import Phase
from adaviz.explain.algorithms import gentle, passages
from adaviz.explain.algorithms.card import Explanation
from adaviz.explain.algorithms.listing import Listing, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.numbers import decimal, percent
from adaviz.language import _, ngettext

_CLIPPED_MARGIN = -log(MAX_RESPONSE - 1) / 2  # below it, 1 + exp(−2yF) is beyond the clip


class Card(gentle.Card):
    def fit(self) -> Explanation:
        gloss = _(
            "This rule, h, is fitted to z by weighted least squares: a Newton step on the logistic loss, "
            "except that z is clipped to ±4."
        )
        explanation = self.fitted(r"h_t \approx z_i = y_i \, (1 + e^{-2 y_i F(x_i)})", gloss)
        clipped = int((self._margins(self.frame.t - 1) < _CLIPPED_MARGIN).sum())
        if not clipped:
            return explanation
        event = ngettext(
            "The clip cuts z at {count} badly wrong point, so it pulls less than the loss asks.",
            "The clip cuts z at {count} badly wrong points, so they pull less than the loss asks.",
            clipped,
        )
        return explanation._replace(events=(*explanation.events, event))

    def vote(self) -> Explanation:
        return super().vote()._replace(formula=r"\alpha_t = \tfrac{1}{2}\nu")

    def reweight(self) -> Explanation:
        heaviest = self.frame.weights_after[self.frame.dataset.training_rows].max()
        return Explanation(
            _("Weight moves to the points that are most in doubt."),
            _(
                "A point's weight, w, is how much it counts next. It is least where the ensemble is surest, right or wrong."
            ),
            r"w_i \propto p_i (1 - p_i), \quad p_i = \frac{1}{1 + e^{-2F(x_i)}}",
            (_("Largest weight {share}", share=percent(heaviest)),),
            self._wrong_weight(),
        )

    def combine(self) -> Explanation:
        explanation, t = super().combine(), self.frame.t
        loss = _(
            "Logistic loss {before} → {after}",
            before=decimal(self._loss(t - 1)),
            after=decimal(self._loss(t)),
        )
        return explanation._replace(figures=(loss,))

    def _margins(self, t: int) -> Floats:
        """yF of the training points after t rounds."""
        algorithm, count = self.run.algorithm, self.run.sample.training
        scores = self.run.score_cache.scores(self.run.rounds, t)
        return algorithm.margins(scores[:count], algorithm.y[:count])

    def _loss(self, t: int) -> float:
        return dot(self.run.algorithm.starting_weights, np.logaddexp(0, -2 * self._margins(t)))


def pseudocode(shown: ShownRound) -> Listing:
    phases = [
        Instruction(
            _("Fit a rule by weighted least squares to z = y (1 + exp(−2yF)), clipped to ±4."),
            passages.least_squares("z"),
        ),
        passages.reported_error(),
        Instruction(_("Take half a step, because F is half the log-odds."), r"\alpha_t \leftarrow \nu / 2"),
        Instruction(
            _(
                "Weigh each point by its doubt: p is its probability of +1 with this vote, and u its starting weight."
            ),
            r"w_i \propto u_i \, p_i \, (1 - p_i)",
        ),
        passages.added_vote(),
    ]
    return passages.outline(shown, phases, passages.sign_output())


def derivation(shown: ShownRound) -> Listing:
    return (
        section(
            None,
            _("The aim: make the labels likely"),
            _(
                "Read the score as a probability, p, of +1. A point's loss is −ln of the probability given to its true label."
            ),
            formula(r"p = 1 / (1 + e^{-2F}), \quad \ell = \ln(1 + e^{-2yF})"),
        ),
        passages.fit_section(
            shown,
            _("Why least squares?"),
            _("Newton's method moves each score by minus the slope of its loss, over the curvature."),
            formula(r"\frac{2y / (1 + e^{2yF})}{4p \, (1 - p)} = \frac{z}{2}, \quad z = y \, (1 + e^{-2yF})"),
            _(
                "One rule cannot make all those moves. To second order, the best compromise is a least-squares "
                "fit to z, weighted by the curvature."
            ),
            _(
                "At a badly wrong point the curvature is tiny, and a huge z makes up for it. Clipping z to ±4 undoes "
                "that, so the point is nearly ignored. The clip, not the loss, makes LogitBoost slow to fit a wrong label."
            ),
        ),
        passages.unused_error(shown),
        section(
            Phase.VOTE,
            _("Why this α?"),
            _("The rule follows z, but Newton's step is z/2. The learning rate scales that."),
            shown.figures(Phase.VOTE, lambda: f"α = ν/2 = {decimal(shown.round.alpha)}"),
        ),
        section(
            Phase.REWEIGHT,
            _("Why these weights?"),
            _("They are the curvature at the new scores, times the starting weights, u. It peaks at p = ½."),
            formula(r"w_i \propto u_i \, p_i \, (1 - p_i)"),
            shown.figures(Phase.REWEIGHT, lambda: passages.weight_figures(shown)),
        ),
        passages.plain_sum(
            shown,
            _(
                "Each step starts where the last one ended, so F is the sum of the steps. "
                "The loss need not fall: a step can overshoot, or leave a clipped point ever more wrong."
            ),
        ),
    )
