"""In words: what was expected beside what was found."""

from typing import NamedTuple

import numpy as np

from adaviz.core.arrays import Bools, Floats, dot
from adaviz.core.frame import Phase
from adaviz.core.run import Run
from adaviz.explain.numbers import short
from adaviz.explain.rules import rule
from adaviz.features.check.replay import Method, Mismatch, Replayer
from adaviz.features.check.searches import Stumps
from adaviz.features.check.transcripts import NO_CLASS
from adaviz.language import _, ngettext


class Discrepancy(NamedTuple):
    expected: Floats | float | None
    found: Floats | float | None
    lines: list[str]
    cause: str  # for when no known bug explains it


def describe(run: Run, replayer: Replayer, stumps: Stumps, method: Method, mismatch: Mismatch) -> Discrepancy:
    if mismatch.phase is Phase.FIT:
        return _fit(run, replayer, stumps, mismatch)
    entry = replayer.rounds[mismatch.t - 1]
    figure = {Phase.MEASURE: entry.error, Phase.VOTE: entry.alpha, Phase.REWEIGHT: entry.weights}[
        mismatch.phase
    ]
    assert figure is not None
    wrong = entry.h != replayer.samme.y
    if mismatch.phase is Phase.REWEIGHT:
        finding = _weights(np.asarray(mismatch.expected), figure.value, wrong)
    elif mismatch.phase is Phase.VOTE:
        finding = _alpha(mismatch, method, float(figure.value))
    else:
        finding = _error(mismatch, float(figure.value))
    if np.isfinite(figure.value).all():
        return finding
    return finding._replace(cause="not-finite" if wrong.any() else "unguarded")


def _fit(run: Run, replayer: Replayer, stumps: Stumps, mismatch: Mismatch) -> Discrepancy:
    state = mismatch.state
    if state.h.min() == NO_CLASS:
        found_text = f"predictions[{state.h.argmin()}] = 0"
        return Discrepancy(None, None, _beside(_("−1 or +1 for every row"), found_text), "no-class")
    candidates = stumps.best(stumps.standard, state.weights, 1)
    errors = {stump: dot(state.weights, stump.predict(stumps.points) != state.y) for stump in candidates}
    best = min(errors, key=errors.__getitem__)
    expected, found = errors[best], dot(state.weights, state.wrong)
    least, error = _apart(expected, found)
    if len(places := np.transpose(stumps.places(state.h))):
        own = stumps.at(*places[0])
        found_text = _("{rule}, with ε = {error}", rule=rule(run, own), error=error)
    else:
        found_text = _("a learner with ε = {error}", error=error)
    lines = _beside(
        _("a learner as good as {rule}, with ε = {error}", rule=rule(run, best), error=least), found_text
    )
    if mismatch.t > 1 and np.array_equal(state.h, replayer.rounds[0].h):
        lines.append(_("These are round 1's predictions again."))
    if mismatch.t > 1 and replayer.rounds[mismatch.t - 2].weights is None:
        lines.append(
            _('The weights may have gone wrong earlier. Add "error", "alpha" and "weights" to see where.')
        )
    return Discrepancy(expected, found, lines, "not-best")


def update_formula(method: Method, classes: int) -> str:
    """The one that goes with the method's α."""
    signed = classes == 2 and not method.doubled
    times = method.rate / method.factor / (2 if signed else 1)
    alpha = "α" if times == 1 else f"{short(times, 4)} α"
    return f"w · exp(−{alpha} y h)" if signed else f"w · exp({alpha} · (h != y))"


def _error(mismatch: Mismatch, found: float) -> Discrepancy:
    state, expected = mismatch.state, float(mismatch.expected)
    right, given = _apart(expected, found)
    text = ngettext(
        "ε = {error}, the weight of the learner's {count} mistake",
        "ε = {error}, the weight of the learner's {count} mistakes",
        int(state.wrong.sum()),
        error=right,
    )
    return Discrepancy(expected, found, _beside(text, f"ε = {given}"), "other-error")


def _alpha(mismatch: Mismatch, method: Method, found: float) -> Discrepancy:
    state, expected = mismatch.state, float(mismatch.expected)
    right, given = _apart(expected, found)
    formula = (
        "ln((1 − ε)/ε)"
        if state.samme.K == 2 or (method.m1 and state.error <= 0.5)
        else "ln((K − 1)(1 − ε)/ε)"
    )
    factor = {0.5: "½ ", 1.0: ""}.get(method.factor, f"{short(method.factor, 4)} ")
    text = _(
        "α = {formula} = {alpha}, for ε = {error}",
        formula=factor + formula,
        alpha=right,
        error=short(state.error, 4),
    )
    if not state.wrong.any():
        text = _("a finite α above 0, for ε = 0")
    # 1 - e / e is 0, which leaves the logarithm of a guard such as 1e-10.
    power = found / method.factor / np.log(10)
    cause = "brackets" if power < -3 and abs(power - np.round(power)) < 1e-4 else "other-alpha"
    if np.isclose(found, -expected, rtol=0.05):
        cause = "inverted-ratio"
    return Discrepancy(expected, found, _beside(text, f"α = {given}"), cause)


def _weights(expected: Floats, found: Floats, wrong: Bools) -> Discrepancy:
    """Shows the row that is furthest off among the mistakes, and among the rest."""
    total, lines, shown = found.sum(), [], found
    if np.allclose(found / total, expected, rtol=1e-9, atol=0):
        lines.append(_("Your weights sum to {total}.", total=_apart(1, total)[1]))
    elif 0 < total < np.inf and abs(total - 1) > 0.02:  # more than rounding
        shown = found / total
        lines.append(
            _("Your weights sum to {total}, and are shown as shares of that.", total=short(total, 4))
        )
    gaps = np.nan_to_num(np.abs(shown - expected), nan=np.inf)
    texts = (
        (wrong, _("weights[{row}], which the learner got wrong: expected {expected}, found {found}")),
        (~wrong, _("weights[{row}], which the learner got right: expected {expected}, found {found}")),
    )
    table = []
    for rows, text in texts:
        if rows.any():
            row = int(np.where(rows, gaps, -1).argmax())
            right, given = _apart(expected[row], shown[row])
            table.append(text.format(row=row, expected=right, found=given))
    return Discrepancy(expected, found, table + lines, "other-weights")


def _beside(expected: str, found: str) -> list[str]:
    return [_("Expected: {expected}", expected=expected), _("Found:    {found}", found=found)]


def _apart(expected: float, found: float) -> tuple[str, str]:
    """With enough digits to tell them apart."""
    for digits in range(4, 10):
        if (texts := (short(expected, digits), short(found, digits)))[0] != texts[1]:
            return texts
    return short(expected, 4), short(found, 4)
