"""The player, in a real browser."""

import io
import json
import re
import zlib
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import adaviz
from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.core.training import train
from adaviz.core.view import View
from adaviz.drawing.devices import Drawing, Size
from adaviz.files.project import write_project

TEN = list(range(10)), [1, 1, 1, -1, -1, -1, 1, 1, 1, -1]


def moons(count=120, **settings):
    from sklearn.datasets import make_moons

    return adaviz.boost(*make_moons(count, noise=0.3, random_state=0), **settings)


def contents(html):
    return json.loads(zlib.decompress(b64decode(re.search('data-adaviz="([^"]*)"', html)[1])))


def moment(page, index=0):
    return page.locator(".av-timeline").nth(index).get_attribute("aria-valuetext")


def test_the_keys_are_the_windows_and_the_card_has_the_books_numbers(visit, exported):
    page = visit(exported("ten-points", "--rounds", "3"))
    walk = [
        ("ArrowLeft", "Round 0"),
        ("ArrowRight", "Round 1 · Combine"),
        ("PageDown", "Round 2 · Fit"),
        ("Shift+ArrowRight", "Round 2 · Measure"),
        ("ArrowRight", "Round 2 · Combine"),
        ("PageUp", "Round 2 · Reweight"),
        ("ArrowLeft", "Round 1 · Combine"),
        ("End", "Round 3 · Combine"),
        ("ArrowRight", "Round 3 · Combine"),
    ]
    for key, expected in walk:
        page.keyboard.press(key)
        assert moment(page) == expected, key
    card = page.locator(".av-card").text_content()
    assert "2/11" in card and "0.7520" in card


def test_the_mouse_steps_scrubs_and_picks_a_phase(visit, exported):
    page = visit(exported("moons"))
    page.get_by_role("button", name="Next: Fit").click()
    page.get_by_role("button", name="Next round").click()
    assert moment(page) == "Round 1 · Combine"
    box = page.locator(".av-timeline").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    assert 15 < int(moment(page).split()[1]) < 30
    page.mouse.move(box["x"] + box["width"] + 50, 5)
    page.mouse.up()
    assert moment(page) == "Round 50 · Combine"
    page.locator(".av-card").get_by_text("Measure", exact=True).click()
    assert moment(page) == "Round 50 · Measure"


def test_play_goes_to_the_end_and_any_step_stops_it(visit, exported):
    page = visit(exported("moons", "--rounds", "400"))
    assert "of the 400 rounds" in page.locator(".av-note").text_content()
    page.clock.install()
    page.keyboard.press("Space")
    page.clock.run_for(3100)
    assert moment(page) == "Round 1 · Measure"
    page.keyboard.press("PageDown")
    page.clock.run_for(10_000)
    assert moment(page) == "Round 1 · Vote"
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(90_000)
    assert moment(page) == "Round 400 · Combine" and page.get_by_role("button", name="Play").is_visible()


def test_on_a_phone_it_fits_and_answers_fingers(visit, exported):
    page = visit(exported("toy"), viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Next round").tap()
    touch = page.context.new_cdp_session(page)
    for kind, places in (("Start", [300]), ("Move", [200]), ("Move", [100]), ("End", [])):
        points = [{"x": x, "y": 150} for x in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert moment(page) == "Round 2 · Fit"
    assert all(
        min(each.bounding_box()[side] for side in ("width", "height")) >= 40
        for each in page.locator("button").all()
    )


def test_players_on_one_page_leave_each_other_and_the_page_alone(visit):
    one = adaviz.boost(*TEN, rounds=3)._repr_html_()
    page = visit(f"<button id=own>own</button>{one}{one}{moons(rounds=5)._repr_html_()}")
    page.evaluate(
        "window.seen = []; document.addEventListener('keydown', event => seen.push(event.key), true)"
    )
    page.keyboard.press("Home")
    page.locator(".av-canvas").nth(1).click()
    for key in ("ArrowLeft", "Enter", "s"):
        page.keyboard.press(key)
    assert page.evaluate("seen") == ["Home", "Enter", "s"]  # a notebook listens so
    assert [moment(page, index)[:7] for index in range(3)] == ["Round 3", "Round 2", "Round 5"]
    assert (
        page.evaluate("document.querySelectorAll('[id]').length") == 1
        and page.locator("#own").bounding_box()["height"] < 30
    )


def test_without_scripts_a_still_picture_remains(visit):
    page = visit(adaviz.boost(*TEN, rounds=3)._repr_html_(), java_script_enabled=False)
    still = page.locator(".adaviz-player img")
    assert still.bounding_box()["height"] > 300 and "after 3 rounds" in still.get_attribute("alt")
    assert not page.locator("button").count()


def test_names_stay_text(visit):
    import pandas as pd

    name = '</script><img src=x onerror="console.log(1)">'
    run = adaviz.boost(pd.DataFrame({name: TEN[0]}), ["<b>$a" if y > 0 else "&lt;" for y in TEN[1]], rounds=2)
    page = visit(run._repr_html_())
    text = page.locator(".av-canvas").text_content()
    assert "</script>" in text and "<b>$a" in text and "&lt;" in text


@pytest.mark.parametrize("keys", [["PageDown"] * 7, ["End"]], ids=["learner", "ensemble"])
def test_the_canvas_is_the_windows(visit, exported, keys):
    from adaviz.core.frame import Cursor, Phase
    from adaviz.core.project import Project
    from adaviz.core.view import Layers, View
    from adaviz.drawing import devices
    from adaviz.features.canvas.painting import paint_canvas
    from adaviz.features.figures import drawings

    page = visit(exported("toy"), reduced_motion="reduce")
    for key in keys:
        page.keyboard.press(key)
    width, height = (
        round(float(page.locator(".av-canvas > g > rect").first.get_attribute(n)))
        for n in ("width", "height")
    )
    page.locator(".av-canvas").evaluate(f"canvas => canvas.style.width = '{width}px'")
    theirs = np.array(Image.open(io.BytesIO(page.locator(".av-canvas").screenshot())).convert("RGB"))
    document = PRESETS["toy"].document()
    cursor = Cursor(2, Phase.MEASURE) if len(keys) > 1 else Cursor(10_000)
    display = drawings.display_of(Project(document, View.whole(document), cursor, Layers(strips="off")))
    png = devices.png(Drawing(paint_canvas, display, Size(width, height), zoom=1))
    ours = np.array(Image.open(io.BytesIO(png)).convert("RGB"))
    plot = np.s_[4 : height - 24, 40 : width - 4]
    assert (np.abs(ours[plot].astype(int) - theirs[plot]).max(axis=-1) > 24).mean() < 0.04


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_is_drawn_at_every_phase(exported, algorithm):
    preset = "wave" if ALGORITHMS[algorithm].regression else "moons"
    moments = contents(exported(preset, "--algorithm", algorithm, "--rounds", "2").read_text("utf-8"))[
        "moments"
    ]
    assert [each["round"] for each in moments if each["rests"]] == [0, 1, 2]
    assert len({tuple(each["card"]) for each in moments}) == len(moments) >= 7


@pytest.mark.parametrize(
    "make",
    [
        lambda: moons(200),
        lambda: moons(2_000),
        lambda: moons(300, rounds=5_000),
        lambda: moons(algorithm="forest"),
        lambda: moons(learner="naive-bayes"),
        lambda: adaviz.boost(
            PRESETS["wine"].document().dataset.points, PRESETS["wine"].document().dataset.targets
        ),
    ],
)
def test_a_cell_is_under_a_megabyte_and_says_if_it_is_thinned(make):
    run = make()
    html = run._repr_html_()
    data = contents(html)
    rounds = sorted({each["round"] for each in data["moments"]})
    assert len(html.encode()) < 1_000_000 and rounds[:4] == [0, 1, 2, 3] and rounds[-1] == len(run.rounds)
    assert bool(data["note"]) == (len(rounds) <= len(run.rounds))


def test_a_run_of_no_rounds_says_why(visit):
    page = visit(adaviz.boost([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])._repr_html_())
    assert "chance" in page.locator(".av-note").text_content()


@pytest.mark.filterwarnings("ignore:Proactor event loop")  # Jupyter's own, on Windows
def test_the_example_notebook_runs_with_no_display(tmp_path, monkeypatch):
    import nbformat
    from nbclient import NotebookClient

    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(Path(__file__).parents[3] / "docs" / "notebook.ipynb", 4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": str(tmp_path)}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.get("data", {}) for output in outputs]
    assert any("data-adaviz" in each.get("text/html", "") for each in shown) and any(
        "image/png" in each for each in shown
    )
    assert any(each.get("text/plain", "").startswith("f(x) = 0.4236·G₁(x)") for each in shown)
    assert not [output for output in outputs if output.get("name") == "stderr"]


def test_a_moved_threshold_is_named_in_full_and_counted_by(visit, exported, tmp_path):
    document, path = PRESETS["rare"].document(), tmp_path / "moved.adaviz"
    write_project(path, Project(document, View.fitting(document), Cursor(8), threshold=-1.0))
    run, dataset = train(document), document.dataset
    wrong = ((run.decision_function(dataset.points, 8) > -1) != dataset.targets).sum()
    assert wrong != round(120 * run.train_errors[7])
    file = exported(str(path), "--round", "8")
    page = visit(file, viewport={"width": 1280, "height": 720})
    note = page.get_by_text(re.compile(r"Threshold moved to P\(.*\) = 1[12][.\d]*%")).last
    box = note.bounding_box()
    assert box["y"] + box["height"] <= 720
    timeline = page.locator(".av-timeline").text_content()
    assert "Error by round" in timeline and "…" not in timeline
    page.keyboard.press("End")
    assert f"{wrong} of 120" in page.locator(".av-card").text_content()
