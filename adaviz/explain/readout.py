"""What hovering tells about a point or a place, with the ensemble's answer there written out as a sum."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from adaviz.core.arrays import Floats
from adaviz.core.dataset import Dataset
from adaviz.core.frame import Frame, Phase
from adaviz.core.learners.learner import Learner
from adaviz.core.learners.stump import Stump
from adaviz.core.median import half_of_votes
from adaviz.core.run import Run
from adaviz.core.view import View, is_spread
from adaviz.explain.exact import exact_round
from adaviz.explain.names import axis_name, class_name
from adaviz.explain.numbers import both, decimal, percent, short, signed
from adaviz.explain.rules import class_label, output_class, output_name, shows_classes
from adaviz.explain.values import pointer_text, value_text
from adaviz.language import _, isolated, labelled

_MOST_TERMS, _FIRST_TERMS = 5, 3
_MOST_CLASSES = 3
_PLACES = range(2, 17)  # the fewest are used with which the printed numbers give the true answer


def cut_text(cut: float) -> str:
    """A threshold on F, written the same way everywhere."""
    return short(cut, 6)


def written_vote(run: Run, votes: Floats, winner: int, cut: float = 0.0) -> list[str]:
    """The votes as a sum, with its answer. `votes` is by round, or by class and round; `winner` is −1 for a tie."""
    if votes.ndim == 1:
        return [_two_classes(run, votes, winner, cut)]
    return _many_classes(run, votes, winner)


def written_sum(terms: Floats) -> list[str]:
    """A regression's prediction, and the terms that add up to it."""
    total = _("Prediction {value}", value=decimal(sum(terms.tolist())))
    shown = [short(term, 4) for term in _abridged(terms)]
    return [total, f"≈ {_joined(shown, len(terms))}"] if len(terms) > 1 else [total]


def _two_classes(run: Run, votes: Floats, winner: int, cut: float) -> str:
    terms = _abridged(votes)
    side = 0 if winner < 0 else 2 * winner - 1  # of the threshold, as `Decimal.compare` gives it
    printed_cut = Decimal(cut_text(cut).replace("−", "-"))
    places = next((p for p in _PLACES if _printed_sum(terms, p).compare(printed_cut) == side), None)
    total = "F" if places is None else _joined(_printed(terms, places), len(votes))
    if winner < 0 and cut:
        return _("{best} = {second}, so a tie", best=total, second=cut_text(cut))
    if winner < 0:
        return _("{sum} = 0, so a tie", sum=total)
    return _verdict(f"{total} {'<>'[winner]} {cut_text(cut)}", run, winner)


def _many_classes(run: Run, votes: Floats, winner: int) -> list[str]:
    totals = votes.sum(axis=1)
    ranked = [int(k) for k in np.argsort(-totals, kind="stable")[:_MOST_CLASSES]]
    cast = [votes[k][votes[k] != 0] for k in ranked]
    terms, leaders = [_abridged(each) for each in cast], totals[ranked[:2]]

    def agrees(places: int) -> bool:
        first, *others = (_printed_sum(each, places) for each in terms)
        best, second = (_printed_sum([total], places) for total in leaders)
        return first.compare(max(others)) == best.compare(second) == (winner >= 0)

    places = next(filter(agrees, _PLACES), _PLACES[-1])
    best, second = _printed(leaders.tolist(), places)
    tie = _("{best} = {second}, so a tie", best=best, second=second)
    return [
        tie if winner < 0 else _verdict(f"{best} > {second}", run, winner),
        *(
            labelled(class_label(run, k), _joined(_printed(shown, places), len(each)))
            for k, shown, each in zip(ranked, terms, cast, strict=True)
            if shown
        ),
    ]


def written_median(outputs: Floats, alphas: Floats) -> list[str]:
    """AdaBoost.R2's prediction, and the answers whose weighted median it is."""
    order = outputs.argsort()
    middle = np.argmax(alphas[order].cumsum() >= half_of_votes(alphas.sum()))
    total = _("Prediction {value}", value=decimal(outputs[order[middle]]))
    if len(outputs) == 1:
        return [total]
    if len(outputs) <= _MOST_TERMS:
        listed = ", ".join(map(decimal, outputs[order]))
        return [total, _("The weighted median of {outputs}", outputs=listed)]
    text = _(
        "The weighted median of {count:,} answers, from {least} to {most}",
        count=len(outputs),
        least=decimal(outputs.min()),
        most=decimal(outputs.max()),
    )
    return [total, text]


def _verdict(comparison: str, run: Run, winner: int) -> str:
    return _("{comparison}, so {answer}", comparison=comparison, answer=class_label(run, winner))


def _abridged(votes: Floats) -> list[float]:
    """All of a few votes; of many, the first ones and the sum of the rest."""
    if len(votes) <= _MOST_TERMS:
        return [float(vote) for vote in votes]
    return [*votes[:_FIRST_TERMS].tolist(), sum(votes[_FIRST_TERMS:].tolist())]


def _printed(terms: Sequence[float], places: int) -> list[str]:
    return [f"{term + 0.0:.{places}f}".replace("-", "−") for term in terms]


def _printed_sum(terms: Sequence[float], places: int) -> Decimal:
    """What a reader gets who adds up the rounded terms."""
    return sum((Decimal(f"{term:.{places}f}") for term in terms), Decimal(0))


def _joined(terms: list[str], count: int) -> str:
    text = " + ".join(terms).replace("+ −", "− ")
    if count == len(terms):
        return text
    return _("{sum} (the other {count:,})", sum=text, count=count - _FIRST_TERMS)


def row_place(dataset: Dataset, view: View, row: int) -> str:
    """Its coordinates; by name where the axes are only some of the features."""
    if not (is_spread(dataset) or any(map(dataset.scale, view.axes.features))):
        across, up = (float(values[row]) for values in view.axes.coordinates(dataset))
        return spot_name(
            dataset, view, (across,) if view.axes.up is None and dataset.classes else (across, up)
        )

    def value(feature: int) -> str:
        return value_text(dataset, feature, float(dataset.points[row, feature]))

    return f"({', '.join(f'{axis_name(dataset, each)}: {value(each)}' for each in view.axes.features)})"


def point_lines(frame: Frame, row: int, view: View) -> list[str]:
    """The tooltip's first lines: the point's place, class and weight."""
    dataset = frame.dataset
    title = _("Point {n} at {place}", n=row + 1, place=row_place(dataset, view, row))
    if not dataset.is_regression:
        title = labelled(title, isolated(class_name(dataset, dataset.targets[row])))
    if dataset.held_out[row]:
        return [title, _("Held out: never trained on, so it has no weight")]
    if frame.run.algorithm.log_loss:
        return [title, *_residual_lines(frame, row)]
    if not frame.run.algorithm.weighted:
        return [title]
    exact = exact_round(frame.run, frame.t)
    weights = exact.after if frame.phase >= Phase.REWEIGHT else exact.before
    weight = float(frame.weights[row])
    times = short(weight * len(dataset.training_rows), 3)
    fraction = weights[row] if weights else None
    return [title, _("Weight {weight} ({times} × the average)", weight=both(fraction, weight), times=times)]


def _residual_lines(frame: Frame, row: int) -> list[str]:
    """With more classes there is one for each: the point's own class, then those that it is most taken for."""
    run, dataset = frame.run, frame.dataset
    if not run.algorithm.answers_per_class:
        return [_("Residual {value}", value=signed(frame.residuals[row]))]
    t, own = frame.t, dataset.targets[row]
    if frame.phase < Phase.REWEIGHT:
        t -= 1
    residuals = -run.probabilities(run.scores(t)[[row]], t)[0]
    residuals[own] += 1
    others = [k for k in np.argsort(residuals, kind="stable") if k != own]
    return [
        _("Residual for {name}: {value}", name=isolated(class_name(dataset, k)), value=signed(residuals[k]))
        for k in (own, *others[:2])
    ]


def learner_answer(run: Run, learner: Learner, point: Floats, wrong: bool) -> str:
    """What one learner says of a point, which is given as an array of one row."""
    output = learner.predict(point)[0].tolist()
    answer = output_name(run, output)
    if run.classes and not shows_classes(run):
        answer = _("{output}, for {name}", output=answer, name=class_label(run, output_class(run, output)))
    if isinstance(learner, Stump):
        text = _("This stump says {answer}", answer=answer)
    else:
        text = _("This learner says {answer}", answer=answer)
    return _("{statement}: a mistake", statement=text) if wrong else text


def vote_lines(frame: Frame, outputs: Floats, cut: float = 0.0) -> list[str]:
    """The ensemble's answer where its learners say `outputs`, then how it comes about."""
    run = frame.run
    if not run.algorithm.additive:
        return written_median(outputs, run.alphas[: len(outputs)])
    votes = run.algorithm.votes(outputs.astype(np.intp) if run.algorithm.names_classes else outputs).T
    votes = votes * run.alphas[: len(outputs)]
    if run.algorithm.baseline.any():  # the first term of the sum
        votes = np.insert(votes, 0, run.algorithm.baseline, axis=-1)
    if not run.classes:
        return written_sum(votes)
    scores = np.array([votes.sum(axis=-1)])
    winner, tied = int(run.choices(scores, len(outputs))[0]), run.tied(scores, len(outputs))[0]
    lines = written_vote(run, votes, -1 if tied else winner, cut)
    if tied and run.algorithm.independent:
        lines.insert(1, _("A tie goes to the first class in it, {name}", name=class_label(run, winner)))
    if scores.ndim == 1:
        return [*lines, *score_lines(frame, scores, cut)]
    chances = run.probabilities(scores, frame.combined)[0]
    return [*lines, _probability(frame, chances, int(chances.argmax()))]


def cut_name(frame: Frame, cut: float) -> str:
    """A threshold as a score and as a probability."""
    chances = frame.run.probabilities(np.array([cut]), frame.combined)[0].clip(0, 1)
    return f"F = {cut_text(cut)}, {_probability(frame, chances, 1)}"


def _probability(frame: Frame, chances: Floats, index: int) -> str:
    return f"P({isolated(class_name(frame.dataset, index))}) {_equals(frame, chances[index])}"


def _equals(frame: Frame, chance: float) -> str:
    """As in “= 12%” or “< 0.1%”. Only bagging's share of the votes can be exactly 0 or 1."""
    text = percent(chance if frame.run.algorithm.independent else min(max(chance, 1e-9), 1 - 1e-9))
    return f"= {text}" if text[0].isdigit() else f"{text[0]} {text[1:]}"


def spot_name(dataset: Dataset, view: View, coordinates: tuple[float, ...]) -> str:
    """A place on the canvas. A coordinate beyond the features is the number to predict."""
    texts = [pointer_text(dataset, *pair) for pair in zip(view.axes.features, coordinates, strict=False)]
    texts += [short(value, 6) for value in coordinates[len(texts) :]]
    return f"({', '.join(texts)})"


def score_lines(frame: Frame, scores: Floats, cut: float = 0.0) -> list[str]:
    """One place's score and probability, from an array of one row's scores."""
    dataset, algorithm = frame.dataset, frame.run.algorithm
    if not frame.combined:
        return []
    if dataset.is_regression:
        return [_("Prediction {value}", value=decimal(scores[0]))]
    chances = frame.run.probabilities(scores, frame.combined)[0]
    tied = algorithm.winners(scores, frame.run.tie(frame.combined))[0] < 0
    if scores.ndim == 2:
        return [
            f"{isolated(class_name(dataset, k))}: F = {decimal(scores[0, k])}, P {_equals(frame, chances[k])}"
            for k in np.argsort(-chances, kind="stable")[:_MOST_CLASSES]
        ]
    score, probability = f"F = {signed(scores[0])}", _probability(frame, chances, 1)
    if tied:
        score = "F = 0" if cut else _("F = 0: a tied vote")
    if cut:
        return [score, probability, _("Threshold moved to {cut}", cut=cut_name(frame, cut))]
    return [score, probability]
