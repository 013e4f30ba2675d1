"""A trained model as a Python module. It does the run's arithmetic in the run's order, so that both predict alike."""

from collections.abc import Iterator
from itertools import accumulate, chain
from pathlib import Path
from typing import ClassVar

import numpy as np

from adaviz.core.arrays import LARGEST
from adaviz.core.learners.learner import Output
from adaviz.core.learners.stump import Stump
from adaviz.core.learners.tree import Tree
from adaviz.core.median import half_of_votes
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.run import Run
from adaviz.drawing.devices import Size
from adaviz.drawing.display import Display
from adaviz.explain.names import learner_name, settings_name
from adaviz.features.export.export import Export, ExportView, Format, start_of, write_sealed
from adaviz.features.export.program_parts import (
    answer_count,
    collection,
    comment,
    constant,
    docstring,
    function,
    has_words,
    imports,
    learner_functions,
    literal,
    row_constants,
    row_functions,
    split_source,
)
from adaviz.language import N_, _, ngettext, sentences

FIRST_LINE = "# A trained model, exported from adaviz."
MOST_ANSWERS = 500_000  # at which Python takes 2.5 GB to compile the module


class ProgramExport(Export):
    title = N_("Model")
    formats: ClassVar = {
        ".py": Format("Python", N_("A function that predicts as the ensemble does, and needs no library."))
    }
    views: ClassVar = {"model": ExportView(N_("Model"), ("round",), spans_rounds=True)}

    @classmethod
    def last_round(cls, display: Display) -> int:
        return len(display.run.rounds)

    def file_stem(self, data_name: str) -> str:
        return super().file_stem(data_name).replace("-", "_")  # so that it can be imported

    def check_contents(self, suffix: str) -> None:
        super().check_contents(suffix)
        require_exportable(self.display.run, self.display.frame.t)

    def preview(self, room: Size) -> str:
        return start_of(_pieces(self.display.run, self.display.frame.t, ignore_progress))

    def write_files(self, path: Path, progress: Progress) -> None:
        write_sealed(path, program_source(self.display.run, self.display.frame.t, progress).encode())


def require_exportable(run: Run, t: int | None = None) -> None:
    """ValueError, with the reason, unless the first t rounds can be written as Python."""
    settings = run.document.settings
    if settings.tree_depth is None:
        message = _("Only stumps and trees can be written as Python, and this learner is {name}.")
        raise ValueError(message.format(name=learner_name(settings)))
    for fitting, count in enumerate(accumulate(answer_count(past.learner) for past in run.rounds[:t])):
        if count > MOST_ANSWERS:
            message = _(
                "This model is too large to write as Python: its leaves hold more than {limit:,} answers. "
                "Use smaller trees, or at most {rounds:,} of its rounds."
            )
            raise ValueError(message.format(limit=MOST_ANSWERS, rounds=fitting))


def program_source(run: Run, t: int, progress: Progress = ignore_progress) -> str:
    """A module whose `predict(row)` answers as the run does after t rounds."""
    require_exportable(run, t)
    return "".join(_pieces(run, t, progress))


def _pieces(run: Run, t: int, progress: Progress) -> Iterator[str]:
    """The text, a function at a time, so that a preview need not make all of a large model."""
    dataset = run.document.dataset
    head = [f"{FIRST_LINE}\n{_introduction(run, t)}", imports(dataset), *row_constants(dataset)]
    if not run.algorithm.additive:
        constants, functions = _median(run, t)
    elif not run.classes:
        constants, functions = _number(run, t)
    elif len(run.classes) <= 2:
        constants, functions = _two_classes(run, t)
    else:
        constants, functions = _many_classes(run, t)
    yield "\n\n".join([*head, *constants]) + "\n"
    for definition in chain(functions, _rounds(run, t, progress), row_functions(dataset)):
        yield f"\n\n{definition}\n"


def _introduction(run: Run, t: int) -> str:
    document = run.document
    if has_words(document.dataset):
        usage = [
            _(
                "predict(row) takes a list with a value for each of the COLUMNS, or a dict or Series by their names."
            ),
            _("It also takes the FEATURES, in which each word has become a 0 or a 1."),
        ]
    else:
        usage = [
            _(
                "predict(row) takes a list with a value for each of the FEATURES, or a dict or Series by their names."
            )
        ]
    if len(document.training_features) < len(document.dataset.features):
        usage.append(_("The model was trained on only some of them, and the others may be None."))
    return docstring(
        ngettext("An ensemble of {count} round.", "An ensemble of {count} rounds.", t),
        settings_name(document),
        sentences(*usage),
        _("As in the books, f is the ensemble and G1, G2, … are its learners: the F and h of adaviz."),
    )


def _two_classes(run: Run, t: int) -> tuple[list[str], list[str]]:
    constants = [
        constant("CLASSES", run.classes, _("The first class counts as −1, and the second as +1.")),
        constant("TIE", run.tie(t), _("A score this close to 0 is a tie, which the first class wins.")),
    ]
    about, score = _("The row's class, by the sign of f(x)."), "f(features(row))"
    if run.cut(t):
        constants.append(constant("THRESHOLD", run.cut(t), _("Moved from 0 on the ROC curve.")))
        about, score = _("The row's class, by the sign of f(x) − THRESHOLD."), f"{score} - THRESHOLD"
    predict = function("predict(row)", about, f"return CLASSES[-1] if {score} > TIE else CLASSES[0]")
    return constants, [predict, _sum(run, "score += alpha * G(x)")]


def _many_classes(run: Run, t: int) -> tuple[list[str], list[str]]:
    constants = [
        constant("CLASSES", run.classes, _("The classes, in order.")),
        constant("TIE", run.tie(t), _("Scores this close are tied, and the first of their classes wins.")),
    ]
    predict = function(
        "predict(row)",
        _("The row's class: the one with the highest score."),
        """
        scores = f(features(row))
        best = max(scores.values())
        return next(label for label in CLASSES if scores[label] >= best - TIE)
        """,
    )
    start = "dict.fromkeys(CLASSES, 0.0)"
    if run.algorithm.baseline.any():
        constants.append(
            constant("START", run.algorithm.baseline.tolist(), _("The scores before any round."))
        )
        start = "dict(zip(CLASSES, START))"
    if run.algorithm.answers_per_class:
        about = _("Each class's score. A learner answers with a number for each class.")
        add = "for label, answer in zip(CLASSES, G(x)):\n        scores[label] += alpha * answer"
    else:
        about = _("Each class's score: the sum of the votes of the learners that name it.")
        add = "scores[G(x)] += alpha"
    body = f"scores = {start}\nfor alpha, G in ROUNDS:\n    {add}\nreturn scores"
    return constants, [predict, function("f(x)", about, body)]


def _number(run: Run, t: int) -> tuple[list[str], list[str]]:
    if not _may_overflow(run, t):
        return [], [_predict_number(), _sum(run, "score += alpha * G(x)")]
    finite = function(
        "finite(value)",
        _("The largest float stands in for whatever overflows."),
        "return math.nextafter(value, 0) if math.isinf(value) else value",
    )
    return [], [_predict_number(), _sum(run, "score = finite(score + finite(alpha * G(x)))"), finite]


def _median(run: Run, t: int) -> tuple[list[str], list[str]]:
    half = half_of_votes(float(run.alphas[:t].sum()))
    median = function(
        "f(x)",
        _("The weighted median: the least answer with half of the votes at or below it."),
        """
        votes = 0.0
        for answer, alpha in sorted((G(x), alpha) for alpha, G in ROUNDS):
            votes += alpha
            if votes >= HALF:
                return answer
        return 0.0
        """,
    )
    about = _("Half of all the votes, less a little for rounding.")
    return [constant("HALF", half, about)], [_predict_number(), median]


def _predict_number() -> str:
    return function("predict(row)", _("The number predicted for the row."), "return f(features(row))")


def _sum(run: Run, add: str) -> str:
    """A loop, since `sum` rounds differently from Python 3.12 on."""
    start = literal(float(run.algorithm.baseline))
    about = _("The score: the sum of the learners' answers, each times its α.")
    if run.algorithm.baseline.any():
        start += f"  {comment(_('The score before any round.'))}"
        about = _("The score: its start plus the learners' answers, each times its α.")
    return function("f(x)", about, f"score = {start}\nfor alpha, G in ROUNDS:\n    {add}\nreturn score")


def _may_overflow(run: Run, t: int) -> bool:
    reach = abs(float(run.algorithm.baseline))
    for past in run.rounds[:t]:
        assert isinstance(past.learner, Stump | Tree)
        reach += past.alpha * float(np.abs(past.learner.outputs).max())
    return not reach < LARGEST / 2


def _rounds(run: Run, t: int, progress: Progress) -> Iterator[str]:
    """Each learner as a function, then the list of them all."""
    algorithm, rounds = run.algorithm, run.rounds[:t]
    test = split_source(run.document.dataset)
    named = ["-1", "+1"]
    if len(run.classes) > 2:  # `True if … else False` would look like a slip
        named = [
            f"CLASSES[{k}]" if isinstance(each, bool) else literal(each) for k, each in enumerate(run.classes)
        ]

    def answer(output: Output) -> str:
        return named[output] if algorithm.names_classes else literal(output)

    for past in rounds:
        yield from learner_functions(f"G{past.number}", past.learner, test, answer)
        progress(past.number / len(rounds))
    pairs = (f"({literal(past.alpha)}, G{past.number})" for past in rounds)
    yield collection("ROUNDS", "[]", pairs, _("Each round's α and its learner."))
