"""adaviz evaluate"""

import json
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from adaviz.cli.arguments import add_source, given_settings, parse_share
from adaviz.cli.sources import Source, add_test, load, tell
from adaviz.cli.terminal import meter
from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.evaluation.candidates import algorithm_variants, variable_setting, variants_of
from adaviz.core.evaluation.evaluation import Evaluation, evaluate
from adaviz.core.evaluation.question import Query
from adaviz.core.evaluation.splits import Splits
from adaviz.core.settings import CONDITIONAL_SETTINGS, MAX_DEPTH, SETTINGS, Settings
from adaviz.core.training import require_trainable
from adaviz.explain.names import settings_name
from adaviz.explain.numbers import for_terminal
from adaviz.explain.report import padded
from adaviz.explain.shortening import terminal_width
from adaviz.explain.verdict import (
    error_text,
    figure_notes,
    guess_name,
    measure_name,
    method_text,
    rounds_text,
    row_names,
    verdict,
)
from adaviz.language import _, sentences

_WORDS = {"none": None, "true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def add_question(parser: ArgumentParser) -> None:
    """The flags that `load_question` reads, here and in `export`."""
    add = parser.add_argument_group(_("what to evaluate")).add_argument
    add(
        "--folds",
        type=int,
        metavar="K",
        help=_("how many folds, or samples of a generated preset (default 5)"),
    )
    add("--repeats", type=int, metavar="N", help=_("do it all N times, shuffled anew (default 1)"))
    add(
        "--vary",
        action="append",
        metavar="SETTING=A,B,C",
        help=_("compare values of one setting, such as rate=0.1,1 or depth=1,2,3"),
    )


def describe(parser: ArgumentParser) -> None:
    add_question(parser)
    parser.add_argument("--json", action="store_true", help=_("print every figure in full, as JSON"))
    add_test(parser)
    add_source(parser)


def run(arguments: Namespace) -> None:
    source, (setting, folds, repeats, variants) = load_question(arguments)
    document = source.document
    splits = Splits.of(document, folds, repeats)
    method = method_text(splits, document)
    tell(*source.notes)
    if arguments.json:
        tell(method)
    with meter(_("Evaluating…")) as progress:
        (evaluation,) = deque(evaluate(splits, variants, document.columns, progress), maxlen=1)
    if arguments.json:
        print(json.dumps(evaluation_json(evaluation), ensure_ascii=False, allow_nan=False))
        return
    table = [*_rows(evaluation, setting), ""]
    heading = [] if setting else [settings_name(document)]
    conclusion = sentences(verdict(evaluation, setting), figure_notes(evaluation))
    for line in (*heading, method, "", *table, conclusion):
        print(for_terminal(line))


def load_question(arguments: Namespace) -> tuple[Source, Query]:
    setting, values = _varied(arguments.vary) if arguments.vary else (None, [])
    source, variants = _load(arguments, setting, values)
    return source, Query(setting, given=tuple(variants)).with_effort(arguments.folds, arguments.repeats)


def _load(arguments: Namespace, setting: str | None, values: list[Any]) -> tuple[Source, list[Settings]]:
    if setting == "algorithm":
        given = given_settings(arguments)
        given.pop(setting, None)
        # The first algorithm says whether the labels are classes or numbers, but need not take every flag.
        first = {setting: values[0] if values[0] in ALGORITHMS else None}
        source = load(Namespace(**vars(arguments) | dict.fromkeys(CONDITIONAL_SETTINGS) | first))
        return source, algorithm_variants(source.document, values, given)
    source = load(arguments)
    if setting:
        return source, variants_of(source.document, setting, values)
    require_trainable(source.document)
    return source, [source.document.settings]


def _varied(given: list[str]) -> tuple[str, list[Any]]:
    if len(given) > 1:
        raise ValueError(_("Only one setting can be varied at a time."))
    name, _equals, listed = given[0].partition("=")
    setting = variable_setting(name)
    texts = [text.strip().lower() for text in listed.split(",")]
    if not all(texts):
        raise ValueError(_("--vary needs a setting and its values, as in learning-rate=0.1,0.3,1."))
    if SETTINGS[setting].is_share:
        with suppress(ValueError):
            texts = [str(parse_share(text)) if text.endswith(("%", "％")) else text for text in texts]
    return setting, list(dict.fromkeys(map(_value, texts)))


def _value(text: str) -> Any:
    """Whatever it looks like: Settings says what is wrong with it."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return _WORDS.get(text, text)


def _rows(evaluation: Evaluation, setting: str | None) -> Iterator[str]:
    least = _("least {measure}", measure=measure_name(evaluation))
    rows = [["", _("good rounds"), least, _("95% range")]]
    for name, curve in zip(row_names(evaluation, setting), evaluation.curves, strict=True):
        best = curve.best_round - 1
        mean, low, high = (error_text(evaluation, part[best]) for part in (curve.mean, curve.low, curve.high))
        rows.append([name, rounds_text(curve), mean, f"{low} – {high}"])
    rows.append([guess_name(evaluation), "", error_text(evaluation, evaluation.baseline), ""])
    if not evaluation.recommends:
        for row in rows:
            del row[1]  # the good rounds
    widths = [max(map(terminal_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [padded(cell, widths[index], left=index == 0) for index, cell in enumerate(row)]
        yield "   ".join(cells).rstrip()


def evaluation_json(evaluation: Evaluation) -> dict[str, Any]:
    """What --json prints."""
    results = [
        {
            "settings": _settings_json(curve.settings),
            "mean": curve.mean.tolist(),
            "low": curve.low.tolist(),
            "high": curve.high.tolist(),
            "best_round": curve.best_round,
            "good_rounds": list(curve.good_rounds) if evaluation.recommends else None,
        }
        for curve in evaluation.curves
    ]
    return {
        "results": results,
        "measure": _measure_key(evaluation),
        "estimate": evaluation.estimate,
        "baseline": evaluation.baseline,
        "beats_guessing": evaluation.beats_guessing,
        "winner": evaluation.best if evaluation.recommends else None,
        "clear_lead_over": evaluation.clearly_beaten,
    }


def _measure_key(evaluation: Evaluation) -> str:
    if evaluation.splits.dataset.is_regression:
        return "mean_squared_error"
    if evaluation.balanced:
        return "balanced_error"
    return "error"


def _settings_json(settings: Settings) -> dict[str, Any]:
    """With the learner and its depth spelt out, since defaults differ between algorithms."""
    depth = settings.tree_depth
    limit = depth if depth and depth <= MAX_DEPTH else None
    return asdict(settings) | {"learner": settings.learner_name, "depth": limit}
