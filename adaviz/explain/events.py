"""The reasons for what surprises a student about the ensemble, each given only when it has happened."""

import numpy as np

from adaviz.core.round import Round, Stop
from adaviz.core.run import Run
from adaviz.explain.numbers import decimal
from adaviz.explain.rules import training_mistakes
from adaviz.language import _


def combine_events(run: Run, past: Round) -> tuple[str, ...]:
    return tuple(
        filter(None, (_rise(run, past), _outvoted(run, past), _past_zero(run, past), _fresh(run, past)))
    )


def _fresh(run: Run, past: Round) -> str:
    if past.number > 1 or not run.sample.fresh:
        return ""
    return _("The new points test it. They come from the same source, and are not drawn.")


def _outvoted(run: Run, past: Round) -> str:
    """Of two discrete votes, the larger wins everywhere."""
    if (
        past.number != 2
        or not run.algorithm.is_discrete
        or not 0 < past.alpha < run.rounds[0].alpha - run.tie(2)
    ):
        return ""
    return _(
        "The boundary has not moved: the first rule's larger vote wins everywhere. It takes a third rule."
    )


def _rise(run: Run, past: Round) -> str:
    before = run.rounds[max(past.number - 2, 0)]
    if past.train_error <= before.train_error or not run.algorithm.weighted:
        return ""
    if not run.classes:
        if decimal(before.train_error) == decimal(past.train_error):
            return ""
        return _(
            "Training error rose from {before}: a rule serves the heavy points, and can pull the median off the rest.",
            before=decimal(before.train_error),
        )
    count = training_mistakes(run, before)
    if past.own or not run.algorithm.exponential_loss:
        return _(
            "Mistakes rose from {count:,}: boosting aims at a loss that measures how wrong points are, not how many.",
            count=count,
        )
    return _(
        "Mistakes rose from {count:,}: a rule is chosen for the heavy points, and its vote can tip light ones the wrong way.",
        count=count,
    )


def _past_zero(run: Run, past: Round) -> str:
    if past.train_error or not run.classes or run.algorithm.independent:
        return ""
    if past.number < len(run.rounds) or run.stop is None:
        return _(
            "Why go on with no mistakes? More rounds tend to turn narrow wins into clear ones, which often helps on new points."
        )
    first = int(np.argmax(run.train_errors == 0)) + 1
    if run.stop is not Stop.ROUNDS or first == past.number:
        return ""
    return _(
        "Mistakes first reached 0 in round {t}. Boosting went on, since more rounds tend to turn narrow wins into clear ones.",
        t=first,
    )
