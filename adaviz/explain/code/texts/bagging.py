"""Bagging."""

from adaviz.core.frame import Phase
from adaviz.explain.code import common
from adaviz.explain.code.common import Instruction
from adaviz.explain.code.listing import Listing, ListingBlock, ShownRound, formula, section, words
from adaviz.explain.numbers import percent
from adaviz.language import _


def pseudocode(shown: ShownRound) -> Listing:
    return averaging_pseudocode(
        shown, _("Draw N points with replacement, point i n times. Grow a tree on them.")
    )


def derivation(shown: ShownRound) -> Listing:
    return averaging_derivation(shown)


def averaging_pseudocode(shown: ShownRound, fit: str) -> Listing:
    two = len(shown.run.classes) == 2
    vote = r"F(x) \leftarrow F(x) + h_t(x)" if two else r"F_k(x) \leftarrow F_k(x) + [h_t(x) = k]"
    phases = [
        Instruction(fit, r"h_t \leftarrow \operatorname{fit}(x, y, n)"),
        Instruction(_("Note how much it gets wrong. No later step uses this."), common.WRONG_WEIGHT),
        Instruction(_("Give it one vote."), vote),
    ]
    return common.outline(shown, phases, common.sign_output() if two else common.highest_output())


def averaging_derivation(shown: ShownRound, *more: ListingBlock) -> Listing:
    def left_out() -> str:
        drawn = shown.run.drawn(shown.frame.t)
        assert drawn is not None
        return _("Left out this round: {share}", share=percent(float((drawn == 0).mean())))

    return (
        section(
            None,
            _("The aim: average the noise away"),
            words(
                _(
                    "A deep tree changes a lot with its sample. Say each tree's answer at a place has variance σ², "
                    "and any two have correlation ρ. The mean of T of them has this variance:"
                )
            ),
            formula(r"\rho \, \sigma^2 + (1 - \rho) \, \sigma^2 / T"),
            words(_("More trees remove the second term, so they do not overfit. The first term stays.")),
        ),
        *more,
        section(
            Phase.FIT,
            _("Why a bootstrap sample?"),
            words(_("It stands in for new data. With equal weights, N draws miss a point with this chance:")),
            formula(r"(1 - 1/N)^N \approx 1/e \approx 0.368"),
            shown.figures(Phase.FIT, left_out),
        ),
        section(
            Phase.MEASURE,
            _("Why is ε not needed?"),
            words(
                _("All the trees are made in the same way, so none is expected to be better than another.")
            ),
            shown.figures(Phase.MEASURE, lambda: common.error_figures(shown)),
        ),
        common.plain_sum(
            shown, _("A majority is a mean of the votes, and the mean is what has less variance.")
        ),
    )
