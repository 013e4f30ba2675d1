"""A run as text: in a line, as a table, as JSON, or told in full."""

from collections.abc import Iterator, Sequence
from typing import Any

from adaviz.core.frame import Frame, Phase, phases_of
from adaviz.core.learners.learner import Output
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Tree, TreePerClass
from adaviz.core.round import Round, Stop
from adaviz.core.run import Run
from adaviz.explain.columns import Column, meaningful, point_columns, round_columns
from adaviz.explain.exact import MOST_POINTS
from adaviz.explain.findings import cautions
from adaviz.explain.names import class_name, listed, settings_name
from adaviz.explain.numbers import percent
from adaviz.explain.phases import explain_phase, phase_name
from adaviz.explain.rules import errors_text, round_rule, training_mistakes, with_threshold
from adaviz.explain.shortening import terminal_width
from adaviz.explain.stopping import why_stopped
from adaviz.language import _, isolated, ngettext, unmarked

_MOST_FEATURES = 4  # shown beside each point
_EXTRA_COLUMNS = ("test_error", "oob_error", "normaliser", "feature", "threshold", "leaves")


def summary(run: Run) -> Iterator[str]:
    """What `adaviz train` prints: the settings, a row for each round, and how it ended."""
    yield from _heading(run)
    if run.rounds:
        yield from aligned(round_columns(run), len(run.rounds))
    yield from _ending(run)


def explanation(run: Run, doubled: bool = False) -> Iterator[str]:
    """What `adaviz train --explain` prints: every phase of every round."""
    dataset = run.document.dataset
    yield from _heading(run)
    yield from (explain_phase(Frame(run, 0), Phase.COMBINE).result, "")
    indent = max(terminal_width(phase_name(run, phase)) for phase in Phase) + 2
    for past in run.rounds:
        frame = Frame(run, past.number)
        yield _("Round {t}", t=past.number)
        for phase in phases_of(run):
            told, name = explain_phase(frame, phase, doubled), phase_name(run, phase)
            yield "  " + padded(name, indent, left=True) + told.lead
            for line in (told.gloss, *told.values, *told.details, *told.events):
                yield "  " + " " * indent + line
        yield ""
        if len(dataset) <= MOST_POINTS:
            columns = meaningful(run, point_columns(frame, _features_to_show(run, past)))
            yield from (line and "  " + line for line in aligned(columns, len(dataset)))
    yield from _ending(run)


def _features_to_show(run: Run, past: Round) -> Sequence[int]:
    """All, if they are few. Otherwise this round's, and then those that the rounds so far used most."""
    features, importances = run.document.training_features, run.importances(past.number)
    if len(features) <= _MOST_FEATURES or importances is None:
        return features[:_MOST_FEATURES]
    own = past.learner.feature_shares() or {}
    used = [feature for feature in features if feature in own or importances[feature]]
    return sorted(sorted(used, key=lambda each: (each not in own, -importances[each]))[:_MOST_FEATURES])


def as_json(run: Run) -> dict[str, Any]:
    """What `adaviz train --json` prints."""
    dataset, settings = run.document.dataset, run.document.settings
    moved = {"threshold": run.threshold} if run.threshold else {}
    return {
        **moved,
        "points": run.sample.training,
        "features": [dataset.features[feature] for feature in run.document.training_features],
        "classes": list(dataset.class_names),
        "stop": run.stop,
        "algorithm": settings.algorithm,
        "learner": settings.learner_name,
        "test_points": run.sample.tested,
        "test_points_are_new": bool(run.sample.fresh),
        "rounds": [_round_json(run, past) for past in run.rounds],
    }


def round_table(run: Run) -> dict[str, list[Any]]:
    """The figures of `as_json` by column, with each round's rule. A column that is all blank is left out."""
    rows = [_round_json(run, past) | {"rule": unmarked(round_rule(run, past))} for past in run.rounds]
    names = ["round", "rule", "error", "alpha", "train_error"]
    names += [name for name in _EXTRA_COLUMNS if any(row.get(name) is not None for row in rows)]
    return {name: [row.get(name) for row in rows] for name in names}


def in_brief(run: Run) -> str:
    """The run in one line."""
    count = run.sample.training
    parts = [
        with_threshold(settings_name(run.document), run),
        ngettext("{count} point", "{count} points", count),
    ]
    rounds = ngettext("{count} round", "{count} rounds", len(run.rounds))
    parts.append(rounds if run.stop is Stop.ROUNDS else f"{rounds} ({run.stop})")
    return unmarked(" · ".join([*parts, *(errors_text(run, past) for past in run.rounds[-1:])]))


def aligned(columns: Sequence[Column], count: int) -> Iterator[str]:
    """The lines of a table of `count` rows, padded for a terminal."""
    cells = [[column.title, *map(column.text, range(count))] for column in columns]
    # A rule has isolated its own names.
    cells = [
        texts if column.key == "rule" else [*map(isolated, texts)]
        for texts, column in zip(cells, columns, strict=True)
    ]
    widths = [max(map(terminal_width, texts)) for texts in cells]
    for line in zip(*cells, strict=True):
        parts = zip(line, widths, columns, strict=True)
        yield "  ".join(padded(text, width, column.key == "rule") for text, width, column in parts).rstrip()
    yield ""


def _heading(run: Run) -> Iterator[str]:
    dataset, count = run.document.dataset, run.sample.training
    yield with_threshold(settings_name(run.document), run)
    parts = [_("Training points: {count:,}", count=count)]
    if len(dataset) > count:
        parts.append(_("held out: {count:,}", count=len(dataset) - count))
    if run.sample.fresh:
        parts.append(_("new points to test on: {count:,}", count=run.sample.fresh))
    if dataset.classes:
        names = listed(isolated(class_name(dataset, index)) for index in range(len(dataset.classes)))
        parts.append(_("classes: {names}", names=names))
    yield from (" · ".join(parts), "")


def _ending(run: Run) -> Iterator[str]:
    yield why_stopped(run)
    yield from cautions(run, len(run.rounds))
    if run.rounds and not run.classes:
        yield errors_text(run, run.rounds[-1])
    elif run.rounds:
        last, count = run.rounds[-1], run.sample.training
        yield _("Training mistakes: {wrong:,} of {count:,}", wrong=training_mistakes(run, last), count=count)
        if last.oob_error is not None:
            yield _("Out of bag: {share} wrong", share=percent(last.oob_error))
        if last.test_error is not None:
            text = _("Held-out mistakes: {wrong:,} of {count:,}")
            if run.sample.fresh:
                text = _("Mistakes on new points: {wrong:,} of {count:,}")
            yield text.format(wrong=round(last.test_error * run.sample.tested), count=run.sample.tested)


def _round_json(run: Run, past: Round) -> dict[str, Any]:
    dataset, learner = run.document.dataset, past.learner

    def output(value: Output) -> Output:
        return dataset.class_names[int(value)] if run.algorithm.names_classes else value

    described: dict[str, Any] = dict.fromkeys(("feature", "threshold", "below", "above"))
    if isinstance(learner, Stump):
        feature = None if learner.feature is None else dataset.features[learner.feature]
        described.update(
            feature=feature,
            threshold=learner.threshold,
            below=output(learner.below),
            above=output(learner.above),
        )
    elif isinstance(learner, Tree | TreePerClass):
        described["leaves"] = len(learner.leaves())
    figures = {
        name: getattr(past, name) for name in ("error", "alpha", "train_error", "test_error", "normaliser")
    }
    if run.algorithm.independent:
        figures["oob_error"] = past.oob_error
    return {"round": past.number, **described, **figures}


def padded(text: str, width: int, left: bool) -> str:
    gap = " " * (width - terminal_width(text))
    return text + gap if left else gap + text
