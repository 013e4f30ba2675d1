"""Card, pseudocode and derivation of bagging. It has three phases, since nothing earns a vote or is reweighted."""

from adaviz.core.frame import Phase
from adaviz.explain.algorithms import passages
from adaviz.explain.algorithms.card import SIGN_FORMULA, CardWriter, Explanation
from adaviz.explain.algorithms.listing import Listing, ListingBlock, ShownRound, formula, section
from adaviz.explain.algorithms.passages import Instruction
from adaviz.explain.numbers import decimal, percent
from adaviz.language import N_, _


class Card(CardWriter):
    symbols = (
        ("y", N_("A point's true class.")),
        ("n", N_("How many times a point was drawn for this round's sample.")),
        ("w", N_("A point's starting weight, which never changes here. All the weights add up to 1.")),
        ("fit", N_("Grow the tree on these points, each counted as often as it was drawn.")),
    )

    def fit(self) -> Explanation:
        lead = _("Grow a tree on a random sample.")
        if self.settings.uses_stumps:
            lead = _("Fit a stump to a random sample.")
        explanation = self.fitted(r"h_t = \operatorname{fit}(x, y, n)", "", lead)
        return explanation._replace(gloss=self.sample_gloss())

    def measure(self) -> Explanation:
        gloss = _("Its error, ε (epsilon), is only reported. Every tree gets one vote, however good it is.")
        latex = r"\varepsilon_t = \sum_i w_i \, [h_t(x_i) \neq y_i]"
        explanation = self.measured(latex, gloss, f"ε = {decimal(self.round.error)}")
        return explanation._replace(wrong_weight=None)

    def combine(self) -> Explanation:
        latex = r"F_t = F_{t-1} + h_t" + SIGN_FORMULA
        if len(self.run.classes) > 2:
            latex = r"F_k \leftarrow F_k + [h_t = k], \;\; H = \underset{k}{\operatorname{argmax}} \; F_k"
        out_of_bag = _("No point is out of bag yet")
        if self.round.oob_error is not None:
            out_of_bag = _("Out of bag: {share} wrong", share=percent(self.round.oob_error))
        explanation = self.combined(latex, _("Each tree has one vote, and the majority wins."), out_of_bag)
        if self.frame.t == 1:
            return explanation
        note = _(
            "Out of bag, each point is judged only by the trees that did not draw it. That is a test for free."
        )
        return explanation._replace(events=(note,))

    def sample_gloss(self) -> str:
        return _(
            "N points are drawn with replacement: a bootstrap sample. This tree knows nothing of the others."
        )


def pseudocode(shown: ShownRound) -> Listing:
    return averaging_pseudocode(
        shown, _("Draw N points with replacement, point i n times. Grow a tree on them.")
    )


def averaging_pseudocode(shown: ShownRound, fit: str) -> Listing:
    two = len(shown.run.classes) == 2
    vote = r"F(x) \leftarrow F(x) + h_t(x)" if two else r"F_k(x) \leftarrow F_k(x) + [h_t(x) = k]"
    phases = [
        Instruction(fit, r"h_t \leftarrow \operatorname{fit}(x, y, n)"),
        Instruction(_("Note how much it gets wrong. No later step uses this."), passages.WRONG_WEIGHT),
        Instruction(_("Give it one vote."), vote),
    ]
    return passages.outline(shown, phases, passages.sign_output() if two else passages.highest_output())


def derivation(shown: ShownRound, *more: ListingBlock) -> Listing:
    """`more` is what a forest adds."""

    def left_out() -> str:
        drawn = shown.run.drawn(shown.frame.t)
        assert drawn is not None
        return _("Left out this round: {share}", share=percent(float((drawn == 0).mean())))

    return (
        section(
            None,
            _("The aim: average the noise away"),
            _(
                "A deep tree changes a lot with its sample. Say each tree's answer at a place has variance σ², "
                "and any two have correlation ρ. The mean of T of them has this variance:"
            ),
            formula(r"\rho \, \sigma^2 + (1 - \rho) \, \sigma^2 / T"),
            _("More trees remove the second term, so they do not overfit. The first term stays."),
        ),
        *more,
        section(
            Phase.FIT,
            _("Why a bootstrap sample?"),
            _("It stands in for new data. With equal weights, N draws miss a point with this chance:"),
            formula(r"(1 - 1/N)^N \approx 1/e \approx 0.368"),
            shown.figures(Phase.FIT, left_out),
        ),
        passages.unused_error(
            shown, _("All the trees are made in the same way, so none is expected to be better than another.")
        ),
        passages.plain_sum(
            shown, _("A majority is a mean of the votes, and the mean is what has less variance.")
        ),
    )
