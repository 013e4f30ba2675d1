"""What a handout says, whatever its format. A blank sheet holds no answers, so no format can leak one."""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np

from adaviz.core.frame import Frame, Phase, phases_of
from adaviz.core.round import Stop
from adaviz.core.run import Run
from adaviz.explain.columns import Column, meaningful, point_columns, round_columns
from adaviz.explain.exact import MOST_POINTS, exact_round, is_textbook
from adaviz.explain.findings import cautions
from adaviz.explain.formula import definitions, equations, formula_notes
from adaviz.explain.names import settings_name
from adaviz.explain.numbers import either
from adaviz.explain.phases import Explanation, explain_phase, phase_name
from adaviz.explain.rules import class_label, outcome_text, with_threshold
from adaviz.explain.shortening import names_of
from adaviz.explain.stopping import why_stopped
from adaviz.features.homework.parts import (
    PAGE_DIGITS,
    FinalModel,
    PhaseEntry,
    Section,
    Sheet,
    Table,
    Term,
    Text,
    column_widths,
)
from adaviz.features.homework.ties import tie_note, tie_rule
from adaviz.features.homework.variants import MOST_FEATURES
from adaviz.language import _, ngettext, sentences

USUAL_ROUNDS, MOST_ROUNDS = 10, 50
_FOLLOWED_POINTS = 10  # of more than MOST_POINTS
_MOST_DEFINING_LINES = MOST_ROUNDS  # so stumps are always listed again
_MOST_ACROSS, _NAME_LETTERS = 14, 24
_MOST_ROOMY_ROUNDS = 3


def signs(run: Run) -> str:
    """Which label is +1. Empty unless there are two classes."""
    if len(run.classes) != 2:
        return ""
    negative, positive = class_label(run, 0), class_label(run, 1)
    if (negative, positive) == ("−1", "+1"):
        return _("The label y is +1 (circle) or −1 (diamond).")
    positive, negative = shortened(run, positive), shortened(run, negative)
    return _(
        "Of the labels y, {positive} counts as +1 and {negative} as −1.", positive=positive, negative=negative
    )


def shortened(run: Run, text: str) -> str:
    """The text with the table's long names cut to the one length that a handout gives them."""
    return names_of(run.document.dataset).within(text, _NAME_LETTERS)


def _full_names(run: Run, count: int) -> list[Term]:
    """For each name that is shortened in the table of data or in the rules of `count` rounds."""
    names, rows = names_of(run.document.dataset), followed_rows(run)
    if not names:
        return []
    texts = [text for column in _given_columns(run) for text in (column.title, *column.texts(rows))]
    texts += [line for definition in definitions(run, count) for line in definition.lines]
    key = {short: full for text in texts for short, full in names.key(text, _NAME_LETTERS).items()}
    return [Term(short, full) for short, full in key.items()]


def _precision(run: Run, rounds: int) -> str:
    if exact_round(run, rounds).after:
        return _("Give ε and the weights as fractions, and other figures to three decimals.")
    return _("Give figures to three decimals.")


def _terms(run: Run, asked: Sequence[Column], doubled: bool) -> list[Term]:
    """For the columns that the sheet leaves blank. Plain AdaBoost has fuller words than the window's tips."""
    fuller = _textbook(doubled) if is_textbook(run) and run.algorithm.is_discrete else {}
    found = [Term("h", _learner(run))]
    for column in asked:
        if column.key not in ("row", "target", "output"):
            found.append(
                Term(column.title, fuller.get(column.key) or _("{tip}.", tip=column.meaning.rstrip(".。")))
            )
    return [*found, Term(_("training error"), _training_error(run))]


def _textbook(doubled: bool) -> dict[str, str]:
    if doubled:
        alpha = _("Twice the vote of h that minimises the exponential loss: the convention without the ½.")
        score = _("The sum, over the rounds so far, of each h times half its α.")
    else:
        alpha = _(
            "The vote of h that minimises the exponential loss: the convention with the ½, not twice that."
        )
        score = _("The sum, over the rounds so far, of each h times its α.")
    return {
        "error": _("The total weight of the points that h gets wrong."),
        "alpha": alpha,
        "normaliser": _(
            "The total weight once wrong points have grown and right ones shrunk, before normalising."
        ),
        "before": _("A point's weight going into the round."),
        "after": _("Its weight coming out. Both rows sum to 1."),
        "score": score,
    }


def _learner(run: Run) -> str:
    settings, row = run.document.settings, _("In the table, give its answer for each point.")
    if not settings.uses_stumps:
        return sentences(_("The round's learner."), row)
    stump = _("The round's stump: one answer where a feature is at most a threshold, and another above.")
    if settings.grid:
        thresholds = _(
            "Thresholds divide each feature's range into {steps} equal steps, and go one step below it.",
            steps=settings.grid,
        )
    else:
        thresholds = _("Thresholds lie halfway between neighbouring values.")
    if settings.criterion_name != "error":
        choice = _("Take the one with the least squared error.")
        if settings.criterion_name == "gini":
            choice = _("Take the one with the least weighted Gini impurity.")
    elif settings.grid:
        choice = _("Take the one with the least ε.")
    else:
        choice = _("Take the one with the least ε; one answer everywhere also counts.")
    return sentences(stump, thresholds, choice, row)


def _training_error(run: Run) -> str:
    if not run.classes:
        return _("The mean squared error of the ensemble so far.")
    if run.threshold:
        share = _("The share of the points, unweighted, that the ensemble so far gets wrong.")
        return with_threshold(share, run)
    if run.algorithm.independent:
        return _(
            "The share of the points that the ensemble so far gets wrong. A tie goes to the first class."
        )
    if len(run.classes) > 2:
        return _(
            "The share of the points, unweighted, that the ensemble so far gets wrong. A tied vote is wrong."
        )
    return _("The share of the points, unweighted, whose F has the wrong sign or is 0.")


def section(frame: Frame, picture: str, blank: bool, doubled: bool) -> Section:
    """One round. `doubled` is whether α is printed without the ½, here and below."""
    rows = followed_rows(frame.run)
    lines = [_worked_line(frame, column, rows, blank) for column in _worked_columns(frame)]
    steps = _questions(frame) if blank else _steps(frame, doubled)
    return Section(_("Round {t}", t=frame.t), picture, steps, split_to_fit(lines))


def _worked_line(frame: Frame, column: Column, rows: list[int], blank: bool) -> list[Text]:
    if blank and column.key not in ("row", "target", "drawn"):
        return [Text(column.title), *[Text("")] * len(rows)]
    title, *cells = line_of(frame.run, column, rows)
    if column.key == "output" and frame.run.classes:
        mistakes = frame.learner_mistakes[rows].tolist()
        cells = [cell._replace(wrong=wrong) for cell, wrong in zip(cells, mistakes, strict=True)]
    return [title, *cells]


def sheet(title: str, run: Run, count: int, blank: bool, doubled: bool) -> Sheet:
    """All that a sheet of `count` rounds says before and after their sections."""
    opening = Sheet(
        title=title,
        blank=blank,
        subtitle=settings_name(run.document),
        introduction=_introduction(run, count, blank),
        data=split_to_fit([line_of(run, column, followed_rows(run)) for column in _given_columns(run)]),
        full_names=_full_names(run, 0 if blank else count),
        roomy=count <= _MOST_ROOMY_ROUNDS,
    )
    if blank:
        asked = [*_asked_columns(run), *_worked_columns(Frame(run, 1))]
        return opening._replace(formulas=_formulas(run, doubled), terms=_terms(run, asked, doubled))
    return opening._replace(
        summary=_summary(run, count, doubled),
        conclusion=_conclusion(run, count),
        model=_final_model(run, count, doubled),
    )


def _given_columns(run: Run) -> list[Column]:
    features = run.document.training_features[:MOST_FEATURES]
    row, target, starting_weight, *rest = point_columns(Frame(run, 0), features)
    given = [row, *(column for column in rest if column.feature is not None), target]
    if run.document.dataset.weights is not None:
        given.append(starting_weight)
    return given


def _formulas(run: Run, doubled: bool) -> list[PhaseEntry]:
    """Those of the first round whose learner was searched for, not chosen by the teacher."""
    searched = next((past.number for past in run.rounds if not past.own), 1)
    frame = Frame(run, searched)
    return [
        PhaseEntry(phase_name(run, phase), explain_phase(frame, phase, doubled).formula, ())
        for phase in phases_of(run)
    ]


def _summary(run: Run, count: int, doubled: bool) -> Table:
    columns = [line_of(run, column, list(range(count))) for column in round_columns(run, doubled)]
    return [list(row) for row in zip(*columns, strict=True)]


def _conclusion(run: Run, count: int) -> str:
    parts = [_("After round {t}: {outcome}.", t=count, outcome=outcome_text(run, run.rounds[count - 1]))]
    if count == len(run.rounds) and run.stop is not Stop.ROUNDS:
        parts.append(why_stopped(run))
    return sentences(*parts, *cautions(run, count))


def followed_rows(run: Run) -> list[int]:
    """The rows that the tables show. They are evenly spread, since picking the heaviest would give an answer away."""
    rows = run.document.dataset.training_rows
    if len(rows) > MOST_POINTS:
        rows = rows[np.linspace(0, len(rows) - 1, _FOLLOWED_POINTS).astype(int)]
    return [int(row) for row in rows]


def _introduction(run: Run, count: int, blank: bool) -> str:
    parts = []
    if blank:
        parts.append(
            ngettext(
                "Work through {count} round. Draw the learner and fill in the blanks.",
                "Work through {count} rounds. Draw each learner and fill in the blanks.",
                count,
            )
        )
    parts.append(_starting_weights(run, blank))
    if not blank and run.classes:
        parts.append(
            _("Each picture shows the ensemble after its round. The table underlines that round's mistakes.")
        )
    if not blank and count < len(run.rounds):
        parts.append(_("Rounds worked here: {count} of {all:,}.", count=count, all=len(run.rounds)))
    parts += [signs(run), tie_rule(run, count)]
    if blank:
        parts.append(_precision(run, count))
    return sentences(*parts, *_omissions(run))


def _starting_weights(run: Run, blank: bool) -> str:
    if not run.algorithm.weighted:
        return ""
    if run.document.settings.balance:
        return _("The points start with weights that give each class the same total.")
    if run.sample.prior is not None:
        return _("The points start with unequal weights, as the data gives them.")
    if blank:
        return _("All weights start equal.")
    return _("Each training point starts with the weight 1/{count}.", count=run.sample.training)


def _omissions(run: Run) -> Iterator[str]:
    """What the tables have no room for."""
    points, features = run.sample.training, len(run.document.training_features)
    if points > MOST_POINTS:
        yield _(
            "The tables follow {count} of the {all:,} training points.", count=_FOLLOWED_POINTS, all=points
        )
    if features > MOST_FEATURES:
        yield _("The first {count} of {all:,} features are listed.", count=MOST_FEATURES, all=features)


def _final_model(run: Run, t: int, doubled: bool) -> FinalModel:
    notes, listed, lines = formula_notes(run, t, doubled), [], 0
    for definition in definitions(run, t):
        listed.append(definition._replace(lines=[shortened(run, line) for line in definition.lines]))
        lines += len(definition.lines)
        if lines > _MOST_DEFINING_LINES:
            notes, listed = [*notes, _("Each G is the learner of its round, above.")], []
            break
    title = _("The ensemble after round {t}", t=t)
    return FinalModel(title, equations(run, t, doubled), sentences(*notes), listed)


def _steps(frame: Frame, doubled: bool) -> list[PhaseEntry]:
    run, steps = frame.run, []
    for phase in phases_of(run):
        work = explain_phase(frame, phase, doubled)
        values = list(work.values)
        if phase is Phase.MEASURE and run.algorithm.names_classes and run.algorithm.weighted:
            values = [_error_chain(frame, values)]
        texts = tuple(Text(shortened(run, value), figures=phase is not Phase.FIT) for value in values)
        # Once given, a sentence or a formula is not repeated round after round.
        given: tuple[str, ...] = ()
        if frame.t > 1:
            before = explain_phase(Frame(run, frame.t - 1), phase, doubled)
            given = (*_sentences(before), before.formula)
        sentence = shortened(run, sentences(*(each for each in _sentences(work) if each not in given)))
        formula = "" if work.formula in given else work.formula
        tie = tie_note(run, frame.t) if phase is Phase.FIT else ""
        details = tuple(shortened(run, line) for line in (*work.details, tie) if line)
        steps.append(PhaseEntry(phase_name(run, phase), formula, texts, sentence, details))
    return steps


def _error_chain(frame: Frame, figures: list[str]) -> str:
    """As on paper: ε = 1/10 + 1/10 = 1/5. The card has room for few terms; a sheet adds all that it lists."""
    wrong = np.flatnonzero(frame.learner_mistakes)
    if len(wrong) > 1 and frame.run.sample.training <= MOST_POINTS:
        exact = exact_round(frame.run, frame.t).before
        terms = (either(exact[row] if exact else None, frame.weights_before[row]) for row in wrong)
        figures = [f"ε = {' + '.join(terms)}", figures[-1]]
    return "ε" + "".join(figure.removeprefix("ε") for figure in figures)


def _sentences(work: Explanation) -> tuple[str, ...]:
    return work.lead, work.gloss, *work.events


def _questions(frame: Frame) -> list[PhaseEntry]:
    """A stump that the teacher chose cannot be worked out, so it is given."""
    own = frame.round is not None and frame.round.own
    given = (Text(shortened(frame.run, explain_phase(frame, Phase.FIT).result)),) if own else ()
    asked = [column.title for column in _asked_columns(frame.run)]
    return [PhaseEntry("h", "", given), *(PhaseEntry(name, "", ()) for name in (*asked, _("training error")))]


def _asked_columns(run: Run) -> list[Column]:
    return [column for column in round_columns(run) if column.key in ("error", "alpha", "normaliser")]


def _worked_columns(frame: Frame) -> list[Column]:
    keys = ["row", "target", "before", "residual", "drawn", "output", "after", "next_residual", "score"]
    if frame.dataset.is_regression:
        keys.append("margin")
    by_key = {column.key: column for column in meaningful(frame.run, point_columns(frame, ()))}
    return [by_key[key] for key in keys if key in by_key]


def line_of(run: Run, column: Column, rows: list[int]) -> list[Text]:
    """A column's title and its values for those rows. Points run across the page, as in the textbooks."""
    return [Text(shortened(run, text)) for text in (column.title, *column.texts(rows))]


def split_to_fit(table: Table) -> list[Table]:
    """As few tables of equal width as fit across the page. Each repeats the first cell of every line."""
    names, *points = column_widths(table)
    most_across = max(1, min(int((PAGE_DIGITS - names) / max(points)), _MOST_ACROSS))
    across = ceil(len(points) / ceil(len(points) / most_across))
    starts = range(1, len(points) + 1, across)
    return [[[line[0], *line[start : start + across]] for line in table] for start in starts]
