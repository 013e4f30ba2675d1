"""A round explained phase by phase. The window, the terminal and the handouts all read it from here."""

from fractions import Fraction
from functools import lru_cache

from adaviz.core.algorithms.logit import Logit
from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.stump import Stump
from adaviz.core.round import Stop
from adaviz.core.run import Run
from adaviz.explain.algorithms.card import CardWriter, Pointer
from adaviz.explain.algorithms.card import Explanation as Explanation
from adaviz.explain.algorithms.table import texts_of
from adaviz.explain.findings import of_phase
from adaviz.explain.numbers import both, decimal
from adaviz.explain.rules import rule
from adaviz.language import N_, _

_PHASE_NAMES = (N_("Fit"), N_("Measure"), N_("Vote"), N_("Reweight"), N_("Combine"))
_PURPOSES = (
    N_("Find a simple rule"),
    N_("How wrong is it?"),
    N_("How large is its vote?"),
    N_("Move weight to its mistakes"),
    N_("Add it to the ensemble"),
)


def phase_name(run: Run, phase: Phase) -> str:
    if phase is Phase.REWEIGHT and run.algorithm.fits_residuals:
        return _("Residuals")
    return _(_PHASE_NAMES[phase])


def purpose(run: Run, phase: Phase) -> str:
    """What a phase is for, shown in place of its result until it is reached."""
    if phase is Phase.REWEIGHT and run.algorithm.fits_residuals:
        return _("What is left to explain?")
    if phase is Phase.FIT and run.algorithm.independent:
        return _("Learn from a sample")
    return _(_PURPOSES[phase])


def explain_draft(frame: Frame, stump: Stump) -> Explanation:
    """The Fit phase while the user is choosing its stump."""
    error = frame.error_of(stump)
    return Explanation(
        _("Drag the line to make your own stump."),
        _(
            "Its error, ε, is the weight on the wrong side. Make it as small as you can, then use it in this round."
        ),
        figures=(f"ε = {decimal(error)}",),
        wrong_weight=(error, error),
        rule=_("Your stump: {rule}", rule=rule(frame.run, stump)),
    )


def explain_answer(frame: Frame, stump: Stump) -> Explanation:
    """The Fit phase while a stump that was typed, and cannot be dragged, is on show."""
    wrong, count = int(frame.mistakes_of(stump).sum()), frame.run.sample.training
    lead = _("It gets {wrong:,} of {count:,} points wrong.", wrong=wrong, count=count)
    gloss = _("Its error, ε (epsilon), is the total weight of the points that it gets wrong.")
    return explain_draft(frame, stump)._replace(lead=lead, gloss=gloss)


def without_formulas(explanation: Explanation, phase: Phase) -> Explanation:
    """For a first lesson: the words and what came out, without the algebra or other programs' conventions."""
    figures = explanation.figures
    if phase is Phase.REWEIGHT:
        figures = figures[:1]  # the rest is about the normaliser
    elif phase is Phase.COMBINE and explanation.outcome:
        figures = ()
    return explanation._replace(formula="", aside="", figures=figures)


def explain_phase(frame: Frame, phase: Phase, doubled: bool = False) -> Explanation:
    """One phase of the frame's round. `doubled` gives α as scikit-learn and ESL print it."""
    if not frame.t:
        return _start(frame)
    explanation = _card(frame, doubled).explain(phase)
    return explanation._replace(events=(*of_phase(frame, phase), *explanation.events))


@lru_cache(maxsize=1)  # the five phases of a frame are asked for in a row
def _card(frame: Frame, doubled: bool) -> CardWriter:
    return card_writer_of(frame.run)(frame, doubled)


def card_writer_of(run: Run) -> type[CardWriter]:
    """The class that writes the card of the run's algorithm."""
    return texts_of(run).Card


def _introduction(run: Run) -> str:
    """What the algorithm's name means, and what carries over from one round to the next."""
    algorithm = run.algorithm
    if algorithm.independent:
        return _(
            "Many trees, each grown on its own random sample, vote on the class. Together they are the ensemble."
        )
    if algorithm.fits_residuals:
        return _(
            "Gradient boosting adds up simple rules, one a round, into an ensemble. "
            "Each rule is fitted to what the ensemble still misses."
        )
    if isinstance(algorithm, Logit):
        return _(
            "LogitBoost adds up simple rules, one a round, into an ensemble. "
            "The points' weights adapt: those that it is unsure of count more."
        )
    if algorithm.regression:
        return _(
            "AdaBoost means adaptive boosting. Each round adds a simple rule to an ensemble, "
            "and the points' weights adapt to how far off that rule is."
        )
    return _(
        "AdaBoost means adaptive boosting. Each round adds a simple rule to an ensemble, "
        "and the points' weights adapt to that rule's mistakes."
    )


def _start(frame: Frame) -> Explanation:
    """Round 0."""
    run, count = frame.run, frame.run.sample.training
    gloss = _introduction(run)
    if run.classes:
        lead = _("Each mark is a point, and its colour is its class.")
        advice = _("Click to place points of one class, and right-click for the other. Then press Play.")
    else:
        lead = _("Each mark is a point, and its height is the value to predict.")
        advice = _("Click to place some points. Then press Play.")
    if not count:
        empty = not len(frame.dataset)
        lead = _("The canvas is empty: draw your own data.") if empty else _("Every point is held out.")
        return Explanation(lead, gloss, figures=(_("No training points yet"),), pointers=(Pointer(advice),))
    pointers = []
    if run.rounds:
        pointers = [
            Pointer(_("The faint picture shows where it will end up."), "preview"),
            Pointer(_("Press Play to watch it learn.")),
        ]
    elif run.stop is Stop.ONE_CLASS:
        pointers = [Pointer(_("It needs two classes: right-click to place the other. Then press Play."))]
    weight = _("Every weight is {weight}", weight=both(Fraction(1, count), 1 / count))
    if not run.algorithm.weighted and run.sample.prior is None:
        weight = _("Every point counts alike")
    elif run.document.settings.balance:
        weight = _("Each class starts with the same total weight")
    elif run.sample.prior is not None:
        weight = _("The weights start as the data gives them")
    return Explanation(lead, gloss, figures=(weight,), pointers=tuple(pointers))
