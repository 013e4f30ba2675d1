"""Figures for a paper: named axes, chosen rounds, log axes, and the strip of phases."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PySide6.QtCore import QRectF

import adaviz
from adaviz.core.document import Pinned
from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS
from adaviz.core.project import ChartChoice, Project
from adaviz.core.settings import Settings
from adaviz.drawing.scales import Decades
from adaviz.drawing.theme import LIGHT
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.figures.drawings import display_of, printed_page
from adaviz.features.figures.options import FigureOptions, parse_rounds
from adaviz.files.project import write_project
from tests.features.export.test_command import export, texts  # noqa: F401

# ruff: noqa: F811

AXES = {
    "errors": ["round", "training error"],
    "alpha": ["vote α", "loss factor"],
    "story": ["round", "round", "weight", "score F"],
    "bound": ["round", "error and loss"],
    "votes": ["round", "round", "error ε", "vote α"],
    "margins": ["margin yF/Σ|α|, as a share of the vote", "points up to it"],
    "losses": ["margin yF", "loss"],
    "slope": ["score F", "loss"],
    "confusion": ["true", "voted"],
    "roc": ["false positive rate", "true positive rate"],
    "importance": ["share", "feature"],
}
COMPARED = replace(
    PRESETS["moons"].document(), pinned=Pinned(Settings(algorithm="bagging", learner="tree", rounds=3))
)


def charts(document, key, t, **options):
    display = display_of(replace(Project.of(document), cursor=Cursor(t)))
    return [
        chart
        for chart, _box in printed_page(
            CHARTS[key], QRectF(0, 0, 800, 500), display, FigureOptions(**options)
        )
    ]


def pixels(path):
    with Image.open(path) as picture:
        return np.array(picture.convert("RGB"), int)


def share_in(path, ink):
    return (np.abs(pixels(path) - list(bytes.fromhex(ink[1:]))).max(axis=2) < 20).mean()


@pytest.mark.parametrize("size", ["330x250", "1600x200"])
@pytest.mark.parametrize("key", CHARTS)
def test_every_chart_names_both_axes(export, key, size):
    written = texts(export(f"toy a.svg --view {key} --size {size}" + " --point 3" * (key == "story")))
    assert all(written.count(name) >= AXES[key].count(name) for name in AXES[key])
    assert "drag me" not in written


@pytest.mark.parametrize("key", ["errors", "bound", "votes", "story --point 3"])
def test_a_chart_by_round_has_no_cursor(export, key):
    assert share_in(export(f"toy a.png --round 2 --view {key}"), LIGHT.learner) == 0


def test_a_chart_by_round_ends_at_the_round(qapp):
    (chart,) = charts(PRESETS["moons"].document(), "bound", 7)
    assert chart.x.high == 7 and [curve.xs[-1] for curve in chart.series] == [7, 7]


def test_titles_give_the_round_and_an_unusual_model(export):
    assert "Round 2 · Gentle AdaBoost" in texts(export("toy a.svg --view roc --round 2 --algorithm gentle"))
    assert "Gentle AdaBoost" in " ".join(texts(export("toy a.svg --algorithm gentle")))
    assert "AdaBoost" not in " ".join(texts(export("toy a.svg")))


def test_margin_curves_are_those_of_the_chosen_rounds(qapp):
    document = PRESETS["toy"].document()
    (chart,) = charts(document, "margins", 3, at=(1, 3))
    first, third = chart.keyed
    assert (first.name, third.name) == ("round 1", "round 3")
    # The textbook's first stump gets 3 of 10 wrong; each of the three stumps misses 3 different points.
    assert set(first.ys.tolist()) == {0.3, 1.0}
    alphas = 0.5 * np.log([7 / 3, 11 / 3, 19 / 3])
    margins = np.append(np.repeat(1 - 2 * alphas / alphas.sum(), 3), 1)
    assert third.ys == pytest.approx([(margins <= level).mean() for level in third.xs])


def test_curves_differ_without_their_colours(qapp):
    for key, options, count in (("errors", {}, 4), ("margins", {"at": (1, 2, 3, 4, 5, 6)}, 6)):
        (chart,) = charts(COMPARED, key, 6, **options)
        assert len({curve.style for curve in chart.keyed}) == count
    assert "Bagging" in charts(COMPARED, "errors", 6)[0].keyed[0].name


def test_a_sheet_shows_the_chosen_rounds(export):
    written = texts(export("moons a.svg --view sheet --at 50,1,5,5"))
    assert [text.split()[1] for text in written if text.startswith("Round")] == ["1", "5", "50"]


def test_log_axes(export, tmp_path):
    written = texts(export("moons a.svg --view bound --rounds 200 --log-rounds --log-error"))
    assert {"round (log scale)", "error and loss (log scale)", "100", "10⁻⁴"} <= set(written)
    write_project(
        tmp_path / "out" / "p.adaviz", replace(Project.of(COMPARED), chart=ChartChoice(log_rounds=True))
    )
    assert "round (log scale)" in texts(export("p.adaviz a.svg --view errors"))
    assert "round" in texts(export("p.adaviz a.svg --view errors --no-log-rounds"))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.one_of(st.just(0.0), st.floats(1e-290, 1e290)), min_size=1, max_size=6), st.integers(1, 12)
)
def test_a_log_axis_holds_its_values_and_its_ticks(values, most):
    axis = Decades.holding(np.array(values))
    assert all(0 < axis.fraction(value) < 1 if value else axis.fraction(value) < 0 for value in values)
    assert all(-0.01 <= axis.fraction(tick) <= 1.01 for tick in axis.ticks(most))
    assert axis.fraction(axis.low**0.5 * axis.high**0.5) == pytest.approx(0.5)


@settings(derandomize=True, max_examples=30)
@given(st.lists(st.integers(0, 10_000), min_size=1), st.sampled_from([",", ", ", " ", "，"]))
def test_rounds_are_read_in_any_order(rounds, separator):
    assert parse_rounds(separator.join(map(str, rounds))) == tuple(sorted(set(rounds)))


@pytest.mark.parametrize(
    ("view", "title", "entry"),
    [
        ("canvas", "The ensemble after", "size = weight"),
        ("sheet", "The ensemble, round by round", "size = weight"),
        ("strip", "Round 3", "size = weight"),
        ("bound", "Training error ≤", "loss ∏Z"),
    ],
)
def test_title_and_legend_can_each_go_and_leave_their_room(export, view, title, entry):
    for flag, gone, kept in (("--no-title", title, entry), ("--no-legend", entry, title)):
        written = " ".join(texts(export(f"toy a.svg --view {view} {flag}")))
        assert gone not in written and kept in written
    if view != "bound":
        full, bare = (
            pixels(export(f"toy a.png --view {view} {flags}")) for flags in ("", "--no-title --no-legend")
        )
        assert (np.ptp(bare, axis=2) > 20).mean() > 1.05 * (np.ptp(full, axis=2) > 20).mean()


def test_a_strip_titles_each_phase_with_its_result(export):
    written = [" ".join(text.split()) for text in texts(export("toy a.svg --view strip --round 2"))]
    wanted = [
        "1 Fit",
        "+1 where x₁ ≤ 8.5",
        "2 Measure",
        "ε = 3/14 = 0.2143",
        "3 Vote",
        "α = ½ ln(11/3) = 0.6496",
    ]
    wanted += ["4 Reweight", "wrong × 7/3, right × 7/11", "5 Combine", "3 of 10 points wrong"]
    assert [text for text in written if text in wanted] == wanted
    assert written.count("its own mistakes") == written.count("ensemble's mistakes") == 1
    assert pixels(export("toy a.png --view strip")).shape == (640, 1920, 3)


def test_a_strip_has_each_sides_own_phases(export, tmp_path):
    write_project(tmp_path / "out" / "p.adaviz", replace(Project.of(COMPARED), cursor=Cursor(5)))
    written = texts(export("p.adaviz a.svg --view strip"))
    assert [text.split()[1] for text in written if text.endswith(("Vote", "Combine"))] == [
        "Combine",
        "Vote",
        "Combine",
    ]
    assert [text[:7] for text in written if text.startswith("Round")] == ["Round 3", "Round 5"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--at 1,2", "--at does not apply"),
        ("--view roc --log-rounds", "--log-rounds does not apply"),
        ("--view votes --log-error", "--log-error does not apply"),
        ("--view confusion --no-legend", "--no-legend does not apply"),
        ("--view strip --phase fit", "--phase does not apply"),
        ("--view strip --round 0", "Round 0 has no phases"),
        ("--view sheet --at 1,x", "such as 1,5,50"),
        ("--view sheet --at 1,51", "from 0 to 50"),
        ("--view sheet --at 1 --round 2", "leave out --round"),
        ("--view margins --at 0,1", "from 1 to 50"),
        ("--view margins --at 1,2,3,4,5,6,7", "at most 6"),
    ],
)
def test_refusals(export, capsys, flags, message):
    assert not export(f"moons a.png {flags}", status=1).exists()
    assert message in capsys.readouterr().err


def test_the_library_takes_the_same_options(tmp_path):
    run = adaviz.boost([[x] for x in range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1], rounds=3)
    run.picture(view="margins", at=range(1, 4), title=False).save(tmp_path / "a.svg")
    written = texts(tmp_path / "a.svg")
    assert {"round 1", "round 2", "round 3"} <= set(written) and "Margins" not in " ".join(written)
    run.picture(2, view="strip").save(tmp_path / "a.png")
    assert pixels(tmp_path / "a.png").shape == (384, 1152, 3)
    with pytest.raises(ValueError, match="log_rounds= does not apply"):
        run.picture(log_rounds=True)
