"""The outline of all pseudocode, and the passages that are true of several algorithms."""

from typing import NamedTuple

from adaviz.core.algorithms.algorithm import CHANCE_TOLERANCE, LEAST_ERROR
from adaviz.core.frame import Phase, phases_of
from adaviz.explain.algorithms.listing import (
    Listing,
    ListingBlock,
    ListingLine,
    ShownRound,
    formula,
    remark,
    section,
    words,
)
from adaviz.explain.exact import exact_round
from adaviz.explain.numbers import both, decimal, either, percent, short
from adaviz.explain.rules import rule, shown_alpha
from adaviz.language import N_, _, sentences

WRONG_WEIGHT = r"\varepsilon_t \leftarrow \sum_i w_i \, [h_t(x_i) \neq y_i]"


class Instruction(NamedTuple):
    """One step of pseudocode, in words and in LaTeX."""

    words: str
    formula: str


def outline(
    shown: ShownRound,
    phases: list[Instruction],
    output: Instruction,
    stop: str = "",
    baseline: Instruction | None = None,
) -> Listing:
    """A whole pseudocode from an instruction for each phase. `stop` follows Measure; `baseline` is F's start, if not 0."""
    run, settings = shown.run, shown.run.document.settings
    turn = shown.at(Phase.FIT, lambda: f"t = {shown.frame.t:,}")
    blocks = [
        _inputs(shown),
        _start(shown, baseline or Instruction("", r"F \leftarrow 0")),
        ListingBlock(None, (ListingLine("heading", _("For each round t = 1, …, T:"), turn),)),
    ]
    stops = {Phase.MEASURE: stop}
    if (target := settings.target_error) is not None:
        stops[Phase.COMBINE] = _("If the training error is down to {error}: stop.", error=percent(target))
    for phase, instruction in zip(phases_of(run), phases, strict=True):
        value = _result(shown, phase) if shown.knows(phase) else ""
        lines = (
            words(instruction.words),
            ListingLine("formula", instruction.formula, value),
            departure(shown) if phase is Phase.FIT else remark(stops.get(phase, "")),
        )
        blocks.append(ListingBlock(phase, tuple(filter(None, lines)), indented=True))
    ending = [words(output.words), formula(output.formula)]
    if shown.selected is None:
        ending.append(ListingLine("remark", _("Click a point on the canvas to follow its numbers here.")))
    return (*blocks, ListingBlock(None, tuple(ending)))


def _inputs(shown: ShownRound) -> ListingBlock:
    run = shown.run
    given = _("Input: N points x with their labels y, the number of rounds T and the learning rate ν.")
    if run.algorithm.regression:
        given = _("Input: N points x with their values y, the number of rounds T and the learning rate ν.")
    sizes = f"N = {run.sample.training:,},  T = {run.document.settings.rounds:,}"
    if run.algorithm.independent:
        given = _("Input: N points x with their labels y, and the number of trees T.")
    else:
        sizes += f",  ν = {short(shown.rate)}"
    return ListingBlock(None, (words(given), ListingLine("figures", value=sizes)))


def _start(shown: ShownRound, baseline: Instruction) -> ListingBlock:
    run = shown.run
    text, latex = _("Start with equal weights."), r"w_i \leftarrow 1/N"
    if run.document.settings.balance:
        text, latex = _("Start with weights, u, that give each class the same total."), r"w_i \leftarrow u_i"
    elif run.sample.prior is not None:
        text, latex = _("Start with the data's own weights, u, scaled to sum to 1."), r"w_i \leftarrow u_i"
    if run.algorithm.additive:
        latex += rf", \quad {baseline.formula}"
    return ListingBlock(None, (words(sentences(text, baseline.words)), formula(latex)))


def _result(shown: ShownRound, phase: Phase) -> str:
    match phase:
        case Phase.FIT:
            return learner_figures(shown)
        case Phase.MEASURE:
            return error_figures(shown)
        case Phase.VOTE:
            return f"α = {decimal(shown_alpha(shown.run, shown.round.alpha, shown.doubled))}"
        case Phase.REWEIGHT:
            return weight_figures(shown)
        case Phase.COMBINE:
            return score_figures(shown)


def learner_figures(shown: ShownRound) -> str:
    return f"h: {rule(shown.run, shown.round.learner)}"


def error_figures(shown: ShownRound) -> str:
    return f"ε = {both(exact_round(shown.run, shown.frame.t).error, shown.round.error)}"


def weight_figures(shown: ShownRound) -> str:
    """The example point's weight, or residual, before and after the round."""
    frame, row, exact = shown.frame, shown.row, exact_round(shown.run, shown.frame.t)
    if shown.run.algorithm.log_loss:
        figures = f"r = {decimal(frame.residuals_before[row])} → {decimal(frame.residuals_after[row])}"
        return _for_own_class(shown, figures)
    before = either(exact.before[row] if exact.before else None, frame.weights_before[row])
    after = either(exact.after[row] if exact.after else None, frame.weights_after[row])
    normaliser = f",  Z = {decimal(shown.round.normaliser)}" if shown.run.algorithm.exponential_loss else ""
    return at_point(shown, f"w = {before} → {after}") + normaliser


def score_figures(shown: ShownRound) -> str:
    """The example point's score before and after the round; of more classes, that for its own."""
    before, after = (shown.run.scores(t)[shown.row] for t in (shown.frame.t - 1, shown.frame.t))
    if after.ndim:
        own = shown.frame.dataset.targets[shown.row]
        before, after = before[own], after[own]
    return _for_own_class(shown, f"F = {decimal(before)} → {decimal(after)}")


def _for_own_class(shown: ShownRound, figures: str) -> str:
    if len(shown.run.classes) > 2:
        return _("Point {number}, for its own class: {figures}", number=shown.row + 1, figures=figures)
    return at_point(shown, figures)


def at_point(shown: ShownRound, figures: str) -> str:
    return _("Point {number}: {figures}", number=shown.row + 1, figures=figures)


def departure(shown: ShownRound) -> ListingLine | None:
    """A remark where this round's learner was not simply fitted to the weights: chosen by hand, or from a sample."""
    if shown.frame.t and shown.round.own:
        return remark(_("This round's stump was chosen by hand, and is kept whatever its error."))
    if (share := shown.run.algorithm.draws.share) < 1:
        return remark(_("Each round is fitted to a random {share} of the points.", share=percent(share)))
    text = _(
        "Resampling is on: the rule is fitted to N points drawn by weight, so it may not be the best one."
    )
    return remark(text, shown.run.document.settings.resample)


def least_error_remark(shown: ShownRound) -> ListingLine | None:
    settings = shown.run.document.settings
    text = _("This learner does not search for the least error itself. What follows holds for any rule.")
    return departure(shown) or remark(text, not (settings.uses_stumps and settings.criterion_name == "error"))


def weighted_fit() -> Instruction:
    return Instruction(
        _("Fit a weak rule to the weighted points."), r"h_t \leftarrow \operatorname{fit}(x, y, w)"
    )


def least_squares(target: str) -> str:
    return (
        rf"h_t \leftarrow \underset{{h}}{{\operatorname{{argmin}}}} \; \sum_i w_i \, ({target}_i - h(x_i))^2"
    )


def added_vote(alpha: str = r"\alpha_t") -> Instruction:
    return Instruction(_("Add its vote to the score."), rf"F(x) \leftarrow F(x) + {alpha} \, h_t(x)")


def exponential_reweight(alpha: str = r"\alpha_t") -> Instruction:
    return Instruction(
        _("Raise the weights of its mistakes and lower the rest. Z makes them sum to 1."),
        rf"w_i \leftarrow w_i \, e^{{-{alpha} \, y_i \, h_t(x_i)}} / Z_t",
    )


def reported_error() -> Instruction:
    return Instruction(
        _("Note the weight where its sign is wrong. No later step uses this."),
        r"\varepsilon_t \leftarrow \sum_i w_i \, [\operatorname{sign} \, h_t(x_i) \neq y_i]",
    )


def fit_section(shown: ShownRound, heading: str, *lines: ListingLine | str) -> ListingBlock:
    """The derivation's Fit, which ends with this round's rule."""
    found = shown.figures(Phase.FIT, lambda: learner_figures(shown))
    return section(Phase.FIT, heading, *lines, found, departure(shown))


def measure_section(shown: ShownRound, heading: str, *lines: ListingLine | str) -> ListingBlock:
    """The derivation's Measure, which ends with this round's ε."""
    return section(Phase.MEASURE, heading, *lines, shown.figures(Phase.MEASURE, lambda: error_figures(shown)))


def used_error(shown: ShownRound, *lines: ListingLine | str) -> ListingBlock:
    return measure_section(shown, _("One number sums the rule up"), *lines)


def unused_error(shown: ShownRound, reason: str = "") -> ListingBlock:
    usual = _("The rule answers with a number, and its sign is only part of that. ε is just for comparison.")
    return measure_section(shown, _("Why is ε not needed?"), reason or usual)


def plain_sum(shown: ShownRound, reason: str) -> ListingBlock:
    return section(
        Phase.COMBINE,
        _("Why a sum?"),
        reason,
        shown.figures(Phase.COMBINE, lambda: score_figures(shown)),
    )


def sign_output() -> Instruction:
    return Instruction(_("Output: the sign of the score."), r"H(x) = \operatorname{sign} \, F(x)")


def highest_output() -> Instruction:
    return Instruction(
        _("Output: the class with the highest score."),
        r"H(x) = \underset{k}{\operatorname{argmax}} \; F_k(x)",
    )


def stagewise(shown: ShownRound) -> ListingBlock:
    """The opening of the derivation, for the two-class algorithms that lower the exponential loss."""
    return section(
        None,
        _("The aim: lower one loss, a round at a time"),
        _(
            "A count of mistakes has no slope to follow, so boosting lowers the exponential loss, L, instead. "
            "The starting weights, u, sum to 1: each is 1/N unless the data gives them."
        ),
        formula(r"L(F) = \sum_i u_i \, e^{-y_i F(x_i)}"),
        _("That is where the weights come from: each is a point's share of the loss so far."),
        formula(r"w_i = u_i \, e^{-y_i F(x_i)} / L(F)"),
        _(
            "Forward stagewise fitting never goes back to an earlier vote. Each round adds one rule, h, "
            "with one vote, α, and the loss splits into the old loss times a new factor, Z."
        ),
        formula(r"L(F + \alpha h) = L(F) \cdot Z, \quad Z = \sum_i w_i \, e^{-\alpha \, y_i \, h(x_i)}"),
        shown.figures(
            Phase.FIT,
            lambda: _(
                "Before this round: L = {loss}", loss=decimal(shown.product_of_normalisers(shown.frame.t - 1))
            ),
        ),
    )


def error_bound(shown: ShownRound) -> tuple[ListingLine | str, ...]:
    """Training error ≤ ∏Z, for the two-class algorithms that lower the exponential loss."""

    def figures() -> str:
        wrong = shown.run.trained.mistakes(shown.frame.combined)[~shown.frame.dataset.held_out]
        error, bound = shown.run.weights(0)[wrong].sum(), shown.product_of_normalisers(shown.frame.t)
        text = N_("Training error {error} ≤ ∏Z = {bound}")
        if shown.run.threshold:
            text = N_("At F = 0, training error {error} ≤ ∏Z = {bound}")
        return _(text, error=decimal(error), bound=decimal(bound))

    return (
        _(
            "A wrong point has yF ≤ 0, so its loss is at least 1. The training error, counted by the starting "
            "weights, is therefore at most L, which starts at 1 and is multiplied by Z each round."
        ),
        formula(r"\sum_i u_i \, [y_i F(x_i) \leq 0] \; \leq \; L(F) = Z_1 Z_2 \cdots Z_t"),
        shown.figures(Phase.COMBINE, figures),
    )


def is_floored(error: float) -> bool:
    """Whether α came from the limit on ε, and not from ε itself."""
    return error < LEAST_ERROR or error >= 1 - CHANCE_TOLERANCE


def vote_remarks(shown: ShownRound) -> tuple[ListingLine | None, ...]:
    """For the algorithms whose α is ν times the best step."""

    def shrunk() -> str:
        alpha = shown.round.alpha
        return f"α = {short(shown.rate)} × {decimal(alpha / shown.rate)} = {decimal(alpha)}"

    lines = [
        remark(
            _("The loss has no lowest point when ε is 0 or 1, so ε is kept 1e−16 away from both."),
            shown.knows(Phase.VOTE) and is_floored(shown.round.error),
        )
    ]
    if shown.rate != 1:
        lines.append(remark(_("The vote that is cast is ν times the best step: α = ν α*.")))
        lines.append(shown.figures(Phase.VOTE, shrunk))
    if shown.doubled:
        lines.append(remark(_("The derivation keeps the ½. The rest of the window prints twice this α.")))
    return tuple(lines)
