"""Each kind of export is one class, and all of them report progress and cancel in the same way."""

import ast
from dataclasses import replace
from pathlib import Path

import pytest

import adaviz
from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS
from adaviz.core.progress import part_of
from adaviz.core.project import Project
from adaviz.features.export.kinds import KINDS
from adaviz.features.figures.drawings import display_of
from adaviz.files.project import read_project
from adaviz.locate import EXAMPLE_LECTURE

SOURCE = Path(adaviz.__file__).parent
CALLERS = [
    *SOURCE.glob("features/export/*.py"),
    *(SOURCE / name for name in ("cli/export.py", "library/child.py", "library/result.py")),
]
NAMES = {name for key, kind in KINDS.items() for name in (key, kind.title, *kind.views)}
CLASSES = {kind.__name__ for kind in KINDS.values()}


def names_compared(source):
    """The names of kinds and views that stand in a comparison, a `case` or an `isinstance` that decides."""
    tests = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.MatchValue | ast.MatchClass):
            tests.append(node)
        elif isinstance(node, ast.If | ast.IfExp):
            tests += [
                call
                for call in ast.walk(node.test)
                if isinstance(call, ast.Call) and ast.unparse(call.func) in ("isinstance", "issubclass")
            ]
    parts = [part for test in tests for part in ast.walk(test)]
    words = {part.value for part in parts if isinstance(part, ast.Constant)}
    variables = {part.id for part in parts if isinstance(part, ast.Name)}
    return (NAMES & words) | (CLASSES & variables)


def test_nothing_compares_the_name_of_a_kind_or_a_view():
    found = {path.name: names_compared(path.read_text("utf-8")) for path in CALLERS}
    assert {name: names for name, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "branch",
    ['key == "strip"', "kind is TableExport", 'key in ("x", "handout")', "isinstance(x, PlayerExport)"],
)
def test_such_a_comparison_would_be_found(branch):
    assert names_compared(f"if {branch}: pass")


class Cancelled(Exception):
    pass


@pytest.mark.parametrize(("key", "suffix"), [(key, each) for key in KINDS for each in KINDS[key].formats])
def test_progress_rises_and_cancelling_at_its_last_report_leaves_no_file(qapp, tmp_path, key, suffix):
    kind, folder = KINDS[key], tmp_path / "out"
    folder.mkdir()
    display = display_of(replace(Project.of(PRESETS["toy"].document()), cursor=Cursor(1)))
    export = kind(next(iter(kind.views)), display, scenes=read_project(EXAMPLE_LECTURE).scenes[1:2])
    reports = []
    export.write(tmp_path / f"whole{suffix}", reports.append)
    assert reports == sorted(reports) and reports[0] == 0 and reports[-1] == pytest.approx(1)

    def cancel_at_the_end(_fraction):
        reports.pop()
        if not reports:
            raise Cancelled

    with pytest.raises(Cancelled):
        export.write(folder / f"a{suffix}", cancel_at_the_end)
    assert list(folder.iterdir()) == []


def test_a_stage_reports_within_its_part():
    reports = []
    stage = part_of(part_of(reports.append, 0.5, 1), 0, 0.5)
    for fraction in (0, 0.5, 1):
        stage(fraction)
    assert reports == [0.5, 0.625, 0.75]
