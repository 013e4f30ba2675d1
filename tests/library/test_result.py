"""What a Run shows of itself: its pictures, its table and its one line."""

import io
import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_iris

import adaviz

TEN = [[x] for x in range(10)], [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


@pytest.fixture(scope="module")
def run():
    return adaviz.boost(*TEN, rounds=3)


def test_the_repr_says_what_was_trained_and_how_it_went(run):
    assert repr(run) == "<Run: Discrete AdaBoost · Decision stump · 10 points · 3 rounds · Training error 0%>"
    assert "1 round (perfect-learner)" in repr(adaviz.boost([1, 2], [0, 1]))


def test_the_table_has_the_books_figures(run):
    table = pd.DataFrame(run.table())
    assert table["round"].tolist() == [1, 2, 3] and table["threshold"].tolist() == [2.5, 8.5, 5.5]
    np.testing.assert_allclose(table["error"], [3 / 10, 3 / 14, 2 / 11])
    np.testing.assert_allclose(table["alpha"], [0.4236, 0.6496, 0.7520], atol=5e-5)
    assert table["rule"][0] == "+1 where x₁ ≤ 2.5, else −1" and "test_error" not in table
    assert "test_error" in adaviz.boost(*TEN, test=TEN, depth=2).table()
    assert pd.DataFrame(adaviz.boost([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).table()).empty


def test_each_moment_and_view_has_a_picture_of_its_own(run):
    pictures = [
        run.picture(),
        run.picture(0),
        run.picture(2),
        run.picture(2, "fit"),
        run.picture(view="errors"),
    ]
    pictures += [run.picture(view="story", point=point) for point in (0, 9)]
    assert len({each._repr_png_() for each in pictures}) == len(pictures)
    assert Image.open(io.BytesIO(run.picture(size=(500, 400))._repr_png_())).size == (500, 400)


def test_axes_are_named_or_counted_from_0():
    run = adaviz.boost(*load_iris(return_X_y=True, as_frame=True), rounds=2)
    named = run.picture(axes=["sepal length (cm)", "petal width (cm)"])
    assert named.png == run.picture(axes=[0, 3]).png != run.picture().png


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"t": 4}, "from 0 to 3"),
        ({"phase": "rest"}, "fit, measure"),
        ({"view": "plot"}, "canvas, effects, scores"),
        ({"view": "story"}, "point="),
        ({"axes": ["nope"]}, "no column “nope”, only “x1”"),
        ({"point": 10}, "from 0 to 9"),
        ({"size": (5, 5)}, "each side from 200"),
        ({"view": "importance"}, "does not apply"),
    ],
)
def test_a_picture_that_cannot_be_says_why(run, wanted, cause):
    with pytest.raises(ValueError, match=cause):
        run.picture(**wanted)


def test_files_go_where_the_caller_now_is_and_replace_only_our_own(run, tmp_path, monkeypatch):
    run.picture()
    monkeypatch.chdir(tmp_path)
    for _twice in range(2):
        run.picture(1).save("one.pdf")
        run.export("model.py")
        run.export("player.html")
    assert (tmp_path / "one.pdf").read_bytes().startswith(b"%PDF")
    assert [*map(runpy.run_path("model.py")["predict"], TEN[0])] == TEN[1]
    with (tmp_path / "model.py").open("a") as file:
        file.write("# my own note\n")
    with pytest.raises(FileExistsError, match="replace=True"):
        run.export("model.py")
    run.export("model.py", replace=True)
    assert "my own" not in (tmp_path / "model.py").read_text("utf-8")


def test_drawing_loads_no_qt_into_the_caller():
    code = "import adaviz, sys; r = adaviz.boost([1, 2, 3], [0, 1, 0]); r.picture(); r._repr_html_(); r.table(); r.formula()"
    code += "; sys.exit(any('PySide' in name for name in sys.modules))"
    assert subprocess.run([sys.executable, "-W", "error", "-c", code], check=False).returncode == 0
