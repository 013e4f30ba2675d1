"""adaviz export"""

from __future__ import annotations

import filecmp
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from adaviz.cli.arguments import add_source
from adaviz.cli.evaluate import add_question, load_question
from adaviz.cli.sources import Source, add_test, load, tell
from adaviz.cli.terminal import add_replace, meter, refuse_foreign, train_with_meter
from adaviz.core.evaluation.question import Answer, Query
from adaviz.core.frame import Cursor, Phase
from adaviz.core.presets import first_view
from adaviz.core.project import Project
from adaviz.core.training import require_trainable
from adaviz.core.view import Layers
from adaviz.drawing.application import start_headless
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.charts.evaluation import kept_question
from adaviz.features.figures.options import FigureOptions, parse_rounds
from adaviz.language import _, current_language, set_language
from adaviz.locate import EXAMPLE_LECTURE

if TYPE_CHECKING:
    from adaviz.drawing.display import Display
    from adaviz.features.export.export import Export, ExportView

# The flags that apply only to some views.
_FLAGS = (
    "at",
    "log-rounds",
    "log-error",
    "no-title",
    "no-legend",
    "round",
    "phase",
    "size",
    "theme",
    "axes",
    "point",
    "vary",
    "folds",
    "repeats",
)


def describe(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(_("what to export")).add_argument
    views = _(
        "the first is the default. Pictures: canvas, effects, scores, sheet, strip, {charts}. "
        "GIF: rounds, phases, effects, scores. "
        "HTML, LaTeX and PDF: solution, worksheet. HTML: player, effects, scores. "
        "A lecture, as PDF or HTML: scenes, clicks, notes. CSV: points, rounds. Python: model",
        charts=", ".join([*CHARTS, "evaluate"]),
    )
    add("--view", metavar="V", help=views)
    add("--scene", type=int, metavar="N", help=_("of a lecture, from 1: export that scene, in any view"))
    add("--round", type=int, metavar="T", help=_("the round to show, or the last to include"))
    add("--phase", choices=[phase.name.lower() for phase in Phase], help=_("of that round (default combine)"))
    add(
        "--size",
        metavar="WxH",
        help=_(
            "in pixels (default 1600x1000, 1920x640 for a strip, 960x600 for GIF; square for square data)"
        ),
    )
    add("--axes", metavar="A,B", help=_("the features across and up"))
    add(
        "--point",
        type=int,
        metavar="N",
        help=_("the row to select, for the canvas, Effects and the story chart"),
    )
    add("--theme", choices=["light", "dark"], help=_("default light; a player follows its reader"))
    add = parser.add_argument_group(_("figures")).add_argument
    add(
        "--at",
        metavar="T,T,…",
        help=_("the rounds of a contact sheet or of the margin curves, such as 1,5,50"),
    )
    add("--log-rounds", action=BooleanOptionalAction, help=_("put a chart's rounds on a log axis"))
    flag = partial(add, action="store_true", default=None)
    flag("--log-error", help=_("put the error on a log axis, in the errors and bound charts"))
    flag("--no-title", help=_("leave out the title"))
    flag("--no-legend", help=_("leave out the legend"))
    add_question(parser)
    add_replace(parser)
    add_test(parser)
    add_source(parser)
    parser.add_argument(
        "out", metavar="OUT", type=Path, help=_("a .png, .svg, .pdf, .gif, .html, .tex, .csv or .py file")
    )


def run(arguments: Namespace) -> None:
    start_headless()
    from adaviz.drawing.theme import AUTOMATIC, THEMES
    from adaviz.features.export.export import parse_size
    from adaviz.features.export.kinds import kind_for
    from adaviz.features.export.lecture import LectureExport
    from adaviz.features.figures import drawings
    from adaviz.features.lectures.commands import translated

    out: Path = arguments.out
    kind, key = kind_for(out.suffix.lower(), arguments.view)
    size = None if arguments.size is None else parse_size(arguments.size)
    options = _options(arguments)
    question = Query()
    if kind.views[key].evaluates:
        source, question = _load_question(arguments)
    else:
        source = load(arguments)
    scenes = source.project.scenes if source.project else ()
    if scenes and filecmp.cmp(arguments.file, EXAMPLE_LECTURE, shallow=False):
        set_language(current_language())  # its tables' columns too, as in the window
        scenes = tuple(map(translated, scenes))
    names_picture = arguments.round is not None or (arguments.scene and arguments.view)
    if scenes and not names_picture and LectureExport.is_default_for(out.suffix.lower(), arguments.view):
        kind, key = LectureExport, next(iter(LectureExport.views))
    _refuse_idle_flags(arguments, kind, key)
    if arguments.scene and not kind.shows_scenes and scenes[0].words_only:
        raise ValueError(_("Scene {number} is only words. Export it as PDF or HTML.", number=arguments.scene))
    if not kind.shows_scenes:
        require_trainable(source.document)
    project = _project(source, arguments, kind.views[key])
    tell(*source.notes)
    display = replace(drawings.display_of(project, train_with_meter), answer=Answer(question))
    if kind.views[key].spans_rounds:
        usual = Cursor(kind.usual_last_round(key, display))
    elif source.project:
        usual = display.cursor
    else:
        usual = Cursor(display.last_round)
    theme = THEMES.get(arguments.theme, AUTOMATIC)
    export = kind(key, display, size=size, theme=theme, options=options, scenes=scenes)
    _write(export.at(_cursor(arguments, display, usual)), arguments)


def _load_question(arguments: Namespace) -> tuple[Source, Query]:
    """That of `adaviz evaluate`, unless the project or scene keeps one and nothing else is varied."""
    source, question = load_question(arguments)
    if (kept := kept_question(source.project)) and not arguments.vary:
        question = kept.with_effort(arguments.folds, arguments.repeats)
    return source, question


def _write(export: Export, arguments: Namespace) -> None:
    endangered = export.endangered(arguments.out, Path(arguments.file))
    if not arguments.replace:
        refuse_foreign(endangered)
    with meter(_("Exporting…")) as progress:
        export.write(arguments.out, progress)
    tell(*export.notes(arguments.out.suffix.lower()))
    for beside in export.files(arguments.out)[1:]:
        tell(_("Its pictures are in {name}: keep the two together.", name=beside.name))


def _refuse_idle_flags(arguments: Namespace, kind: type[Export], key: str) -> None:
    applicable = kind.applicable_options(key, arguments.out.suffix.lower())
    for flag in _FLAGS:
        name = flag.replace("-", "_")
        if getattr(arguments, name) is not None and name.removeprefix("no_") not in applicable:
            message = _("--{flag} does not apply to the {view} view of a {suffix} file.")
            raise ValueError(message.format(flag=flag, view=key, suffix=arguments.out.suffix))


def _options(arguments: Namespace) -> FigureOptions:
    if arguments.at is not None and (arguments.round is not None or arguments.phase):
        raise ValueError(_("--at names every round to show, so leave out --round and --phase."))
    return FigureOptions(
        title=not arguments.no_title,
        legend=not arguments.no_legend,
        at=() if arguments.at is None else parse_rounds(arguments.at),
        log_rounds=arguments.log_rounds,
        log_error=bool(arguments.log_error),
    )


def _project(source: Source, arguments: Namespace, view: ExportView) -> Project:
    document, dataset = source.document, source.document.dataset
    # The strips answer the Fit phase's question, and would only crowd any other picture.
    layers = Layers(strips="errors" if arguments.phase == "fit" else "off")
    project = source.project or Project(document, first_view(document), layers=layers)
    if arguments.view and view.is_plane:
        project = replace(project, view=project.view.showing("plane"))
    if arguments.axes is not None:
        from adaviz.features.export.export import view_on

        project = replace(project, view=view_on(document, arguments.axes.split(",")))
    if arguments.point is not None:
        if not 1 <= arguments.point <= len(dataset):
            raise ValueError(_("--point must be from 1 to {count}.", count=len(dataset)))
        project = replace(project, selection=(arguments.point - 1,))
    if view.needs_point and len(project.selection) != 1:
        raise ValueError(_("The story chart follows one point. Choose it with --point."))
    return project


def _cursor(arguments: Namespace, display: Display, usual: Cursor) -> Cursor:
    cursor = usual if arguments.round is None else Cursor(arguments.round)
    if not 0 <= cursor.t <= display.last_round:
        raise ValueError(_("--round must be from 0 to {last}, where this run ends.", last=display.last_round))
    if arguments.phase and not cursor.t:
        raise ValueError(_("Round 0 has no phases. Choose a later one with --round."))
    return Cursor(cursor.t, Phase[arguments.phase.upper()]) if arguments.phase else cursor
