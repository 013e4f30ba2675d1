"""The text of the phase card: what it holds for one phase, and the parts that all algorithms share."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple

from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.round import Round
from adaviz.explain.names import class_name
from adaviz.explain.readout import cut_text
from adaviz.explain.rules import leaf_rules, outcome_text, rule
from adaviz.language import N_, _, isolated, sentences

VOTE_LEAD = N_("The smaller its error, the larger its vote.")
SIGN_GLOSS = N_("Its score, F, adds up the votes of all the rules so far. The sign of F is its answer.")
SIGN_FORMULA = r", \quad H = \operatorname{sign} \, F_t"
PERFECT_ASIDE = N_("scikit-learn gives a perfect learner α = 1 instead.")


class Pointer(NamedTuple):
    """A sentence about the picture, shown only beside it and while `layer` is drawn."""

    text: str
    layer: Literal["strips", "mistakes", "boundary", "preview"] | None = None


class Explanation(NamedTuple):
    """What the card says of one phase of one round."""

    lead: str  # what happens, with no symbol, in a sentence that can be read at a glance
    gloss: str  # what its symbols stand for
    formula: str = ""  # LaTeX, symbols only
    figures: tuple[str, ...] = ()  # plain text with this round's numbers
    wrong_weight: tuple[float, float] | None = None  # its share before and after this phase
    rule: str = ""  # in Fit
    outcome: str = ""  # in Combine: how well the ensemble does
    events: tuple[str, ...] = ()  # this phase's findings, then any note that introduces something new
    pointers: tuple[Pointer, ...] = ()
    aside: str = ""  # what scikit-learn prints instead
    brief: str = ""  # the phase's one-line result, where the first of `values` is too long for that
    spell_out: Callable[[], Iterable[str]] = tuple  # makes `details` on demand: a deep tree has many leaves

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.rule, *self.figures, self.outcome)))

    @property
    def sentence(self) -> str:
        return sentences(self.lead, self.gloss)

    @property
    def details(self) -> tuple[str, ...]:
        """A line for each leaf of a tree."""
        return tuple(self.spell_out())

    @property
    def result(self) -> str:
        return self.brief or self.values[0]


class CardWriter:
    """Explains one round. A subclass has a method for each of its algorithm's phases: `fit`, `measure` and so on."""

    symbols: tuple[tuple[str, str], ...] = ()  # with their meanings, where those are not the usual ones

    def __init__(self, frame: Frame, doubled: bool) -> None:
        self.frame, self.run, self.doubled = frame, frame.run, doubled
        self.settings = frame.run.document.settings
        self.round: Round = frame.run.rounds[frame.t - 1]
        self.shrunk = self.settings.learning_rate != 1

    def explain(self, phase: Phase) -> Explanation:
        write: Callable[[], Explanation] = getattr(self, phase.name.lower())
        return write()

    def fitted(self, formula: str, gloss: str, lead: str = "") -> Explanation:
        """The Fit phase, with the rule that was found and the sample that it saw."""
        learner = self.round.learner
        explanation = Explanation(
            lead or self._fit_lead(),
            gloss,
            formula,
            rule=rule(self.run, learner),
            brief=rule(self.run, learner, brief=True),
            spell_out=partial(leaf_rules, self.run, learner),
        )
        if self.frame.t == 1:
            explanation = explanation._replace(events=self._starting_notes())
        if (drawn := self.run.drawn(self.frame.t)) is None:
            return explanation
        resampled = _("This rule, h, sees only points drawn at random. Heavy points are drawn more often.")
        return explanation._replace(
            gloss=resampled if self.settings.resample else gloss,
            figures=(
                _("{drawn} of the {count} points came up", drawn=int((drawn > 0).sum()), count=len(drawn)),
            ),
            pointers=(Pointer(_("Faded points were not drawn.")),),
        )

    def combined(self, formula: str, gloss: str, *figures: str) -> Explanation:
        """The Combine phase, with the ensemble's errors."""
        first = _("It starts the ensemble: all the rules together.")
        lead = first if self.frame.t == 1 else _("This rule joins the ensemble.")
        if not self.run.classes:
            pointers = [Pointer(_("The thick line is its prediction."), "boundary")]
        else:
            pointers = []
            if not all(_is_constant(past.learner) for past in self.run.rounds[: self.frame.t]):
                pointers.append(Pointer(_("The thick line is its boundary."), "boundary"))
            if self.round.train_error or (self.round.test_error and not self.run.sample.fresh):
                pointers.append(Pointer(_("Red crosses mark its mistakes."), "mistakes"))
        if cut := self.run.cut(self.frame.t):  # the sign of F is then not the answer
            formula = formula.removesuffix(SIGN_FORMULA)
            gloss = _(
                "Its score, F, adds up the votes so far. It says {name} where F is above the moved threshold, {cut}.",
                name=isolated(class_name(self.frame.dataset, 1)),
                cut=cut_text(cut),
            )
        events: tuple[str, ...] = ()
        if self.frame.t == 1 and self.run.sample.fresh:
            events = (_("The new points test it. They come from the same source, and are not drawn."),)
        outcome = outcome_text(self.run, self.round)
        return Explanation(
            lead, gloss, formula, figures, outcome=outcome, events=events, pointers=tuple(pointers)
        )

    def measured(self, formula: str, gloss: str, *figures: str) -> Explanation:
        """The Measure phase for classes, with the count of the learner's mistakes."""
        wrong, error = int(self.frame.learner_mistakes.sum()), self.round.error
        explanation = Explanation(
            _("It gets every training point right."), gloss, formula, figures, wrong_weight=(error, error)
        )
        if not wrong:
            return explanation
        return explanation._replace(
            lead=_(
                "It gets {wrong:,} of {count:,} points wrong.",
                wrong=wrong,
                count=self.run.sample.training,
            ),
            pointers=(Pointer(_("Red rings mark its mistakes."), "mistakes"),),
            brief=figures[-1],
        )

    def _starting_notes(self) -> tuple[str, ...]:
        if self.run.algorithm.log_loss:
            return (_("At first, F₀ gives each class its share of the points as its probability."),)
        if not self.run.algorithm.weighted:
            return ()
        if self.settings.balance:
            return (_("At first each class has the same total weight, so a rare class's points are heavy."),)
        if self.run.sample.prior is not None:
            return (_("At first each point has the weight, w, that the data gives it."),)
        return (_("At first every point has the same weight, w."),)

    def _fit_lead(self) -> str:
        learner = self.round.learner
        if _is_constant(learner):
            return _("The best rule gives one answer everywhere.")
        if isinstance(learner, Stump):
            return _("Find the best stump: a rule with one cut.")
        if self.settings.tree_depth:
            return _("Grow a small tree: a rule with a few cuts.")
        return _("Fit one simple rule to the points.")


def _is_constant(learner: Learner) -> bool:
    return isinstance(learner, Stump) and learner.feature is None
