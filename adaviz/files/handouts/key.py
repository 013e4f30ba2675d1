"""A key to mark exercises from: one small table each, and no pictures."""

from collections.abc import Sequence
from pathlib import Path

from adaviz.core.run import Run
from adaviz.explain.exact import exact_round
from adaviz.explain.names import subscript
from adaviz.explain.numbers import decimal
from adaviz.explain.practice.marking import fractions_of
from adaviz.explain.rules import rule
from adaviz.files.atomic import replacing
from adaviz.files.authorship import sealed
from adaviz.files.handouts.content import Sheet, Table, Text
from adaviz.files.handouts.html import html_page
from adaviz.files.handouts.latex import latex_source
from adaviz.language import _

_ON_A_PAGE = 6  # fits both A4 and Letter


def write_key(path: Path, exercises: Sequence[tuple[int, Run]]) -> None:
    """As LaTeX if the name ends in .tex, or as HTML if in .html."""
    pages = [_page(exercises[start : start + _ON_A_PAGE]) for start in range(0, len(exercises), _ON_A_PAGE)]
    text = latex_source(pages, "nothing") if path.suffix.lower() == ".tex" else html_page(pages, str)
    with replacing(path) as temporary:
        temporary.write_bytes(sealed(text, path.suffix.lower()))


def _page(exercises: Sequence[tuple[int, Run]]) -> Sheet:
    return Sheet(
        title=_("Answer key"),
        blank=False,
        subtitle=_("Any threshold in the same gap is right. Books that leave out the ½ get 2α."),
        introduction=_("The weights are those after the round."),
        data=[_table(number, run) for number, run in exercises],
    )


def _table(number: int, run: Run) -> Table:
    weights = (f"w{subscript(row + 1)}" for row in range(len(run.document.dataset)))
    heading = _("Exercise {number}", number=number), "h", "ε", "α", "2α", "Z", *weights
    table = [[Text(title) for title in heading]]
    for past in run.rounds:
        exact = exact_round(run, past.number)
        figures = (
            exact.error,
            *map(decimal, (past.alpha, 2 * past.alpha, past.normaliser)),
            *fractions_of(exact.after),
        )
        words = _("Round {t}", t=past.number), rule(run, past.learner, brief=True)
        table.append([*map(Text, words), *(Text(str(figure), figures=True) for figure in figures)])
    return table
