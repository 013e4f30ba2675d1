"""What the legend says: an entry for each mark that the canvas shows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtGui import QPen

from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import TreePerClass
from adaviz.core.run import Run
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import pen
from adaviz.explain.findings.finding import about_model
from adaviz.explain.names import class_name
from adaviz.explain.readout import cut_text
from adaviz.features.canvas import flipped, residuals
from adaviz.features.canvas.learners import learner_pen
from adaviz.features.canvas.points import shown_frame
from adaviz.features.canvas.regions import boundary_pens, preview_pen, so_far_pen
from adaviz.features.canvas.regression import STEP_OPACITY, curve_so_far_pen, learns_residuals
from adaviz.language import _, sentences


class Entry(NamedTuple):
    layer: str  # the field of Layers that it switches; empty for a class
    mark: QPen | str | int  # a line, the name of a drawing, or a class's index
    text: str
    meaning: str = ""


def entries(display: Display) -> list[Entry]:
    """The marks of the moment on show."""
    shown = list(point_entries(display))
    if display.shows_effects:
        shown += _of_effects(display, display.learner is not None)
    elif display.learner is not None:
        shown += _of_learners(display)
    elif display.preview:
        meaning = _("The finished ensemble, trained again after each of your edits.")
        text = _("preview: press Play to see it learnt")
        shown.append(Entry("boundary", preview_pen(display.theme), text, meaning))
    elif display.frame.t:
        shown += _of_ensemble(display, tied=_shows_tie(display), has_earlier=display.frame.t > 1)
    if not display.frame.t and learns_residuals(display):
        shown += _so_far(display)
    return shown


def point_entries(display: Display) -> Iterator[Entry]:
    dataset = display.dataset
    for index in range(len(dataset.classes)):
        yield Entry("", index, class_name(dataset, index))
    if display.shows_effects and dataset.is_regression:
        yield Entry("", 1, _("above the mean"), _("The rows whose value to predict is above its mean."))
        yield Entry("", 0, _("below the mean"), _("The rows whose value to predict is not above its mean."))
    if dataset.held_out.any():
        yield Entry(
            "held_out",
            "hollow",
            _("held out"),
            _("Hollow points are never trained on: they test the result."),
        )
    other = display.pinned or display.frame
    yield from _by_model(display, _sizes(other.run), _sizes(display.run))
    yield from _by_model(display, _flipped(display, other), _flipped(display, display.frame))


def _flipped(display: Display, frame: Frame) -> Entry | None:
    if display.shows_effects or not (text := flipped.legend_text(display, frame)):
        return None
    return Entry("flipped", "square", text, _("Points that bear another class than they were drawn from."))


def _by_model(display: Display, left: Entry | None, right: Entry | None) -> Iterator[Entry]:
    """One entry for a mark that means the same on both sides of a comparison, and otherwise one for each."""
    if left and right and left.text == right.text:
        yield right
        return
    own, other = display.document, (display.pinned or display.frame).run.document
    if left:
        yield left._replace(text=about_model(left.text, other, own))
    if right:
        yield right._replace(text=about_model(right.text, own, other))


def _sizes(run: Run) -> Entry | None:
    if run.algorithm.log_loss:
        meaning = _(
            "A marker's area is its residual without the sign: how far the probability of its own class is from 1."
        )
        return Entry("weights", "sizes", _("size = |residual|"), meaning)
    meaning = _("A marker's area is its weight, on one scale for all rounds, between a floor and a cap.")
    unequal = run.algorithm.weighted or run.sample.prior is not None
    return Entry("weights", "sizes", _("size = weight"), meaning) if unequal else None


def _of_effects(display: Display, about_learner: bool) -> Iterator[Entry]:
    """The marks of the Effects view."""
    theme, frame = display.theme, display.frame
    if display.document.settings.uses_stumps:
        meaning = _("What the column adds to the score of a row with that value. It averages 0.")
        yield Entry("", pen(theme.ink, 2), _("effect"), meaning)
    else:
        meaning = _("What the column adds to one row's score. In a tree that depends on other columns too.")
        yield Entry("", "dot", _("effect in one row"), meaning)
    if frame.folds and display.document.settings.uses_stumps:
        meaning = _("Two standard errors either way, from how the effect varies in cross-validation.")
        yield Entry("", pen(theme.ink, 0.7 * theme.em, 0.15), _("uncertainty"), meaning)
    if about_learner or frame.t:
        yield from _first_split(display, strong=about_learner)
    if not display.dataset.classes:
        return
    if about_learner:
        yield from (entry for entry in _learner_answers(display) if entry.layer == "mistakes")
    elif frame.t:
        yield _ensemble_mistakes()


def _ensemble_mistakes() -> Entry:
    meaning = _("The points that the whole ensemble gets wrong.")
    return Entry("mistakes", "cross", _("ensemble's mistakes"), meaning)


def _of_learners(display: Display) -> Iterator[Entry]:
    """While the picture is about a learner. In a comparison, the same mark may mean another thing on the left."""
    on_left: list[Entry] = []
    if display.pinned and (left := display.pinned_side()).learner is not None and not display.alone:
        on_left = list(_of_learner(left))
    on_right = list(_of_learner(display))
    if display.dataset.is_regression:  # there the two sides may draw their learners in different ways
        for entry in on_left:
            if all(each.mark != entry.mark for each in on_right):
                yield from _by_model(display, entry, None)
    for entry in on_right:
        twin = next((each for each in on_left if each.mark == entry.mark), entry)
        yield from _by_model(display, twin, entry)


def _of_learner(display: Display) -> Iterator[Entry]:
    if display.document.settings.draws_samples and display.frame.phase < Phase.REWEIGHT:
        yield Entry("", "faded", _("not drawn"))
    if learns_residuals(display):
        yield from _of_residual_learner(display)
        return
    if display.view.scores:
        yield from _first_split(display, strong=True)
    else:
        yield _learner_line(display)
    if display.dataset.classes:
        yield from _learner_answers(display)
    if display.view.scores or display.alone:
        return
    if display.dataset.is_regression and display.frame.phase is not Phase.FIT:
        yield _residuals(display)
    yield from _so_far(display)


def _so_far(display: Display) -> Iterator[Entry]:
    meaning = _("Before this learner joins it.")
    stroke = so_far_pen(display.theme)
    if display.dataset.is_regression:
        stroke = curve_so_far_pen(display.theme)
    if shown_frame(display).combined:
        yield Entry("boundary", stroke, _("ensemble so far"), meaning)
    elif display.dataset.is_regression and display.run.algorithm.baseline.any():
        yield Entry("boundary", stroke, _("the mean"), meaning)


def _learner_line(display: Display) -> Entry:
    name = _("this stump") if _are_stumps(display) else _("this learner")
    return Entry(
        "learner", learner_pen(display.theme, strong=True), name, _("The simple rule of the round on show.")
    )


def _learner_answers(display: Display) -> Iterator[Entry]:
    shaded = not display.view.scores or isinstance(display.learner, Stump)
    if display.run.algorithm.log_loss:
        if shaded:
            meaning = _(
                "The class that this learner moves the score towards. It corrects the ensemble, and is no answer."
            )
            yield Entry("regions", "sides", _("where it pushes"), meaning)
        return
    if shaded:
        yield Entry(
            "regions", "sides", _("its answer"), _("The class that this learner alone gives each place.")
        )
    if display.frame.phase is not Phase.FIT or display.draft is not None or display.alone:
        meaning = _("The training points that this learner gets wrong.")
        yield Entry("mistakes", "ring", _("its own mistakes"), meaning)


def _of_residual_learner(display: Display) -> Iterator[Entry]:
    theme, frame, whole = display.theme, shown_frame(display), _learner_line(display)
    if frame.phase < Phase.VOTE:
        yield whole
    else:
        if frame.phase is Phase.VOTE and frame.run.alphas[frame.t - 1] != 1:
            yield whole._replace(mark=learner_pen(theme, strong=False))
        yield _step(display, f"α × {whole.text}")
    if frame.phase is Phase.FIT:
        meaning = _("What the ensemble so far gets wrong, which this learner is fitted to.")
        yield Entry("mistakes", pen(theme.muted), _("residuals so far"), meaning)
    elif frame.phase is Phase.MEASURE:
        yield _residuals(display)._replace(text=_("what it leaves"))
    elif frame.phase is Phase.REWEIGHT:
        yield Entry(
            "mistakes", pen(theme.muted), _("new residuals"), _("What the next learner will be fitted to.")
        )
    yield from _so_far(display)


def _step(display: Display, text: str) -> Entry:
    meaning = _("The learner times the learning rate: taken off the residuals, and added to the ensemble.")
    return Entry("learner", pen(display.theme.learner, 0.7 * display.theme.em, STEP_OPACITY), text, meaning)


def _of_ensemble(display: Display, *, tied: bool, has_earlier: bool) -> Iterator[Entry]:
    theme, classes, line = display.theme, display.dataset.classes, boundary_pens(display.theme)[-1]
    mistakes = _ensemble_mistakes()
    moved = _("Where F passes the moved threshold, {cut}.", cut=cut_text(display.cut)) if display.cut else ""
    if display.view.scores:
        name = _("boundary") if classes else _("exact prediction")
        yield Entry("boundary", line, name, moved or _("The height 0."))
        if classes:
            yield mistakes
        yield from _first_split(display, strong=False)
        return
    if classes:
        meaning = moved or _("Where the vote of all learners so far changes sides.")
        thin = _("Around a thin region it is a hairline: the thinner, the fainter.")
        yield Entry("boundary", line, _("boundary"), sentences(meaning, thin))
        yield _shading(display, tied)
        yield mistakes
    else:
        yield Entry("boundary", line, _("ensemble"), _("What all learners so far predict together."))
        yield _residuals(display)
        if residuals.shown(display):
            yield _step(display, _("just added"))
    if display.shows_newest:
        newest = _("new stump") if _are_stumps(display) else _("new learner")
        yield Entry(
            "learner", learner_pen(theme, strong=False), newest, _("The learner that has just joined.")
        )
    if classes and has_earlier:
        meaning = _("The learners of earlier rounds: darker for a larger vote.")
        yield Entry("earlier", pen(theme.ink, 1, 0.35), _("earlier"), meaning)


def _shading(display: Display, tied: bool) -> Entry:
    """A tie takes the place of the usual words, so that it needs no further row, which would move the canvas."""
    if tied:
        meaning = _(
            "In grey no class leads the vote, so a point there counts as a mistake. "
            "Elsewhere the colour is that of the class that wins."
        )
        return Entry("regions", "tie", _("grey = tied vote"), meaning)
    if display.cut:
        name = _("stronger = further")
        meaning = _("The answer at the moved threshold. By confidence, a stronger colour is further from it.")
    elif display.run.algorithm.independent:
        name = _("stronger = surer")
        meaning = _(
            "The class that wins the vote. By confidence, a stronger colour means a larger lead. "
            "A tie goes to the first class."
        )
    else:
        name = _("stronger = surer")
        meaning = _(
            "The class that wins the vote. By confidence, a stronger colour means a larger lead. Grey is a tie."
        )
    if display.layers.regions == "confidence":
        return Entry("regions", "confidence", name, meaning)
    return Entry("regions", "sides", _("its answer"), meaning)


def _shows_tie(display: Display) -> bool:
    """Whether a point lies in a grey region. A slice's shading is not that of its points."""
    if not display.dataset.classes or display.layers.regions == "off" or display.is_slice:
        return False
    for frame in filter(None, (display.frame, display.pinned)):
        wrong = frame.scores[frame.ensemble_mistakes]  # a tie is a mistake, and those are few
        if frame.t and (frame.run.verdicts(wrong, frame.combined) < 0).any():
            return True
    return False


def _are_stumps(display: Display) -> bool:
    """Whether each learner on show is one stump, on both sides of a comparison."""
    for run in (display.run, (display.pinned or display.frame).run):
        one_per_class = run.rounds and isinstance(run.rounds[0].learner, TreePerClass)
        if one_per_class or not run.document.settings.uses_stumps:
            return False
    return True


def _first_split(display: Display, strong: bool) -> Iterator[Entry]:
    if display.document.settings.tree_depth:
        name = _("this stump") if _are_stumps(display) else _("first split")
        meaning = _("Where this round's learner first divides the points.")
        yield Entry("learner", learner_pen(display.theme, strong), name, meaning)


def _residuals(display: Display) -> Entry:
    meaning = _("How far each point is from its curve.")
    return Entry("mistakes", pen(display.theme.mistake), _("its residuals"), meaning)


def is_on(display: Display, entry: Entry) -> bool:
    return getattr(display.layers, entry.layer, True) not in (False, "off")


def longest_moments(display: Display) -> Iterator[Iterator[Entry]]:
    if display.shows_effects:
        for phase in (Phase.VOTE, Phase.COMBINE):
            moment = replace(
                display, frame=replace(display.frame, t=min(len(display.run.rounds), 1), phase=phase)
            )
            yield _of_effects(moment, phase is Phase.VOTE)
        return
    yield _of_ensemble(display, tied=False, has_earlier=True)
    if display.dataset.classes and not display.run.algorithm.independent:
        yield _of_ensemble(display, tied=True, has_earlier=True)
    if not display.run.rounds or (display.pinned and not display.pinned.run.rounds):
        return
    t = max(display.frame.t, 2)  # from round 2 there is an ensemble so far
    phases = [Phase.FIT, Phase.VOTE]
    if learns_residuals(display):
        phases.append(Phase.REWEIGHT)
    for phase in phases:
        frame = _frame_near(display.run, t, phase)
        pinned = _frame_near(display.pinned.run, t, phase) if display.pinned else None
        yield _of_learners(replace(display, frame=frame, pinned=pinned, alone=None))


def _frame_near(run: Run, t: int, phase: Phase) -> Frame:
    return Frame(run, min(t, len(run.rounds)), phase)
