"""What a right program was seen to do in its own way, and what could not be checked."""

from collections.abc import Iterator

from adaviz.core.frame import Phase
from adaviz.core.run import Run
from adaviz.explain.checking import formulas
from adaviz.explain.checking.diagnosis import Diagnosis
from adaviz.explain.checking.findings import describe_fit, update_formula
from adaviz.explain.checking.methods import Method
from adaviz.explain.checking.replay import Replay, Replayer
from adaviz.explain.numbers import short
from adaviz.language import N_, _

CONVENTIONS = {
    "best": N_("Stumps of least weighted error, the same as adaviz chooses."),
    "tied": N_("Stumps of least weighted error. Where several are tied, any of them is right."),
    "no-constant": N_("Stumps of least weighted error, but never one that gives every point the same class."),
    "grid": N_(
        "Stumps of least weighted error among evenly spaced thresholds; a grid of {size} steps gives them."
    ),
    "spaced": N_("Stumps of least weighted error among thresholds that are {spacing} apart."),
    "gini": N_("Stumps of least Gini impurity, as in scikit-learn."),
    "entropy": N_("Stumps of least entropy."),
    "tree": N_("Trees of depth {size}, split by Gini impurity."),
    "samme": N_("SAMME: with K classes, α has ln(K − 1) added."),
    "m1": N_("AdaBoost.M1: α has no ln(K − 1), so each learner needs ε below ½."),
    "doubled": N_("α without the ½, as in ESL, in scikit-learn and in Freund and Schapire's ln(1/β)."),
    "learning-rate": N_("A learning rate of {rate}."),
    "late-rate": N_("α as it is before the learning rate is applied."),
    "balanced": N_("Each class starts with the same total weight."),
    "unnormalised": N_("Weights that do not sum to 1. That is right as long as ε is divided by their sum."),
    "negative": N_("A learner worse than guessing, which a negative α turns round."),
    "discarded": N_("No vote for a learner that is worse than guessing."),
    "perfect": N_("A learner with no mistakes, whose α may be any positive number."),
    "rounded": N_("Rounded figures."),
    "inexact": N_("Tiny differences, as from float32 or from a guard such as ε + 1e-10."),
}


def conventions(replayer: Replayer, replay: Replay) -> dict[str, str]:
    """Each one's name and sentence, as far as the replay got."""
    method, names = replay.method, set(replay.seen)
    search = next(iter(replay.searches), None)
    if mismatch := replay.mismatch:  # these may be the mistake itself
        names.clear()
        if mismatch.phase is Phase.FIT or formulas.measure(mismatch.state) > 1 - 1 / replayer.samme.K:
            search = None
    if search:
        names.add(search.kind.replace("_", "-"))
    if replay.reach > (1, Phase.VOTE):
        names |= {
            name
            for name, holds in (
                ("m1" if method.m1 else "samme", replayer.samme.K > 2),
                ("doubled", method.doubled and any(entry.alpha for entry in replayer.rounds)),
                ("learning-rate", method.rate != 1),
                ("late-rate", method.late_rate),
                ("balanced", method.balanced),
            )
            if holds
        }
    if "rounded" in names:
        names.discard("inexact")
    values = {
        "size": search and search.size,
        "spacing": search and search.spacing,
        "rate": short(method.rate, 4),
    }
    return {name: _(text, **values) for name, text in CONVENTIONS.items() if name in names}


def suspicions(
    run: Run, replayer: Replayer, diagnosis: Diagnosis, learning_rate: float | None
) -> Iterator[str]:
    """What a student should still look at, though nothing is wrong for certain."""
    method = diagnosis.replay.method
    halved = method.factor == 0.5 or not any(entry.alpha for entry in replayer.rounds)
    if method.rate == 0.5 and halved and learning_rate is None:
        yield _(
            "These rounds are right only for a learning rate of 0.5; if you meant that, pass learning_rate=0.5. "
            "If not, the update is half as strong as it should be: an α with the ½ needs {update}.",
            update=update_formula(Method(), replayer.samme.K),
        )
    if diagnosis.not_best:
        yield _(
            "The stump of round {t} is not the best. That is right if you resample the rows or skip thresholds.",
            t=diagnosis.not_best.t,
        )
        yield from (f"  {line}" for line in describe_fit(run, replayer, diagnosis.not_best).lines)


def caveats(replayer: Replayer, diagnosis: Diagnosis) -> Iterator[str]:
    """What could not be checked."""
    if not diagnosis.replay.searches:
        yield _(
            "The learners are of a kind that adaviz cannot fit again, so it cannot tell whether each is the best."
        )
    if not any(entry.error or entry.alpha or entry.weights for entry in replayer.rounds):
        yield _('Only the predictions were checked. Add "error", "alpha" and "weights" to check the sums.')
