"""What the right-hand side of the Effects view prints, held against the run's own predictions."""

import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from PySide6.QtCore import QRectF

from adaviz.core.dataset import Dataset
from adaviz.core.document import Document
from adaviz.core.frame import Frame, Phase
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.core.view import View
from adaviz.drawing.display import Display
from adaviz.drawing.recorder import Pieces, Recorder
from adaviz.explain.why import Why
from adaviz.features.effects.row_side import paint_side
from adaviz.features.effects.scores import tally_of

pytestmark = pytest.mark.usefixtures("qapp")
NUMBER = r"[+−]?\d[\d,]*(?:\.\d+)?"
MODELS = [
    (2, {}),
    (2, {"learner": "tree", "depth": 3}),
    (2, {"algorithm": "real"}),
    (2, {"algorithm": "gradient-logistic"}),
    (2, {"algorithm": "bagging"}),
    (4, {}),
    (4, {"algorithm": "forest"}),
    (0, {"algorithm": "gradient"}),
]


def trained(classes, settings, columns=6, unit=1000.0):
    random = np.random.default_rng(classes)
    X = random.normal(size=(80, columns)).round(1)
    y = X @ random.normal(size=columns) + random.normal(size=80)
    if classes:
        y = np.array(list("abcd"))[np.digitize(y, np.quantile(y, np.arange(1, classes) / classes))]
    else:
        y = unit * (y / 10)
    dataset = Dataset.from_arrays(X, y, regression=not classes).holding_out(np.arange(80) % 4 == 0)
    return train(Document(dataset, Settings(**{"rounds": 12} | settings)))


def written(frame, row=None, size=(234, 560), hints=False, **fields):
    """Each text that is painted, in order."""
    texts = []

    class Reader(Recorder):
        def write(self, x, baseline, text, *style):
            assert -1 <= x <= size[0] + 1 and 0 <= baseline <= size[1], text
            texts.append(text)

    view = View.whole(frame.run.document)._replace(scores=True, effects=True)
    selection = np.array([] if row is None else [row], dtype=np.intp)
    display = Display(frame, view, selection=selection, **fields)
    Reader.record(Pieces(), lambda painter: paint_side(painter, QRectF(0, 0, *size), display, hints))
    return texts


def read(text):
    return Decimal(text.replace("−", "-").replace(",", ""))


@pytest.mark.parametrize(("classes", "settings"), MODELS)
def test_the_parts_and_the_answer_are_the_runs_own(classes, settings):
    run = trained(classes, settings)
    dataset, random = run.document.dataset, np.random.default_rng(1)
    for _ in range(25):
        t, row, k = (int(random.integers(*span)) for span in ((1, 13), (0, 80), (0, classes or 1)))
        point = None
        if random.random() < 0.5:
            point = np.where(random.random(6) < 0.4, random.normal(size=6), dataset.points[row])
        why = Why(Frame(run, t), row, k, point)
        start, parts = run.effects([why.point], t)
        parts, score = (
            np.array([part[0] for part in parts.values()]),
            run.decision_function([why.point], t)[0],
        )
        if classes > 2:
            start, parts, score = start[k], parts[:, k], score[k]
        assert [why.start, *why.parts, why.score] == pytest.approx([start, *parts, score], abs=1e-9)
        if classes and why.answer >= 0:
            assert why.outcome() == f"the model says {run.predict([why.point], t)[0]}"
        if classes and point is None:
            assert why.truth().startswith("A mistake") == run.mistakes(t)[row]
            assert ("held out" in why.truth()) == dataset.held_out[row]


@pytest.mark.parametrize(("classes", "settings"), MODELS)
def test_the_printed_parts_add_up_or_say_that_they_are_rounded(classes, settings):
    run, exact = trained(classes, settings, columns=30), set()
    for row in range(30):
        frame = Frame(run, 12 - row % 6)
        texts = written(frame, row, size=(234, 440))
        after_start = texts[texts.index("Start, the mean") + 1 :]
        terms = after_start[
            : next(at for at, text in enumerate(after_start) if not re.fullmatch(NUMBER, text))
        ]
        total = texts[next(at for at, text in enumerate(texts) if re.match(r"Score\b|Prediction", text)) + 1]
        assert (sum(map(read, terms)) == read(total.removeprefix("≈ "))) == ("≈" not in total)
        assert f"{30 - (len(terms) - 2)} other columns" in texts
        exact.add("≈" not in total)

        sentence = Why(frame, row, 0).sentence()
        if found := re.match(rf"From a start of ({NUMBER}),(.*) makes (about )?({NUMBER})", sentence):
            steps = re.findall(rf"(adds?|takes? away) ({NUMBER})", found[2])
            added = read(found[1]) + sum(read(size) * (-1 if "away" in way else 1) for way, size in steps)
            assert (added == read(found[4])) == (not found[3])
    assert True in exact


@pytest.mark.parametrize(("classes", "settings"), MODELS[:-1])
@pytest.mark.parametrize("threshold", [0, 0.4])
def test_the_wrong_side_holds_just_the_mistakes(classes, settings, threshold):
    run = trained(classes, settings).at_threshold(threshold)
    dataset = run.document.dataset
    for t in (1, 2, 12):
        counts = [re.search(r"(\d+) of (\d+)", text) for text in written(Frame(run, t))]
        counts = np.array([[int(found[1]), int(found[2])] for found in counts if found]).reshape(2, 2, 2)
        past = run.rounds[t - 1]
        assert counts.sum(axis=0).tolist() == [
            [round(60 * past.train_error), 60],
            [round(20 * past.test_error), 20],
        ]
        upper = dataset.targets == (1 if classes == 2 else 0)
        assert counts[0, :, 0].sum() == (run.mistakes(t) & upper).sum()
        assert tally_of(run, t, 0).counts.sum() == 80


def test_until_combine_it_shows_the_round_before():
    run = trained(2, {})
    before, during = written(Frame(run, 4), 3), written(Frame(run, 5, Phase.REWEIGHT), 3)
    assert (before[0], during[0]) == ("Scores of all rows", "Scores before this round")
    assert before[1:] == during[1:] != written(Frame(run, 5), 3)[1:]
    assert not any("wrong" in text or "says" in text for text in written(Frame(run, 0), 3))


def test_a_tied_vote_is_a_mistake_and_no_answer():
    dataset = Dataset.from_arrays([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]], list("abbb"))
    run = train(Document(dataset, Settings(rounds=1)))
    frame = Frame(run.at_threshold(float(run.scores(1)[3])), 1)
    why = Why(frame, 3, 0)
    assert (why.outcome(), why.truth()) == ("the vote is tied", "A mistake: it is really b.")
    assert why.sentence().endswith("A tie gives no answer.")


def test_a_score_near_the_threshold_is_printed_on_its_own_side():
    run = trained(2, {})
    cut = float(run.scores(12)[5]) - 2e-4
    why = Why(Frame(run.at_threshold(cut), 12), 5, 0)
    score, printed_cut = re.search(rf"({NUMBER})\. Above ({NUMBER}) means b", why.sentence()).groups()
    assert read(score) > read(printed_cut)


def test_a_missing_value_is_called_missing():
    X = np.array([[1.0, 0, 0], [2, 0, 0], [np.nan, 0, 0], [4, 0, 0], [5, 0, 0]])
    dataset = Dataset.from_arrays(X[[0, 1, 3, 4]], list("aabb")).extended(X[[2]], [0]).with_gaps_filled()
    frame = Frame(train(Document(dataset, Settings(rounds=1))), 1)
    assert "missing" in written(frame, 4)
    assert any(text.startswith("really missing") for text in written(frame, 4, what_if=(9.0, 0.0, 0.0)))


def test_in_regression_it_says_how_far_off_it_is():
    run = trained(0, {"algorithm": "gradient"})
    misses = run.document.dataset.targets - run.scores(12)
    for row in range(8):
        size, way = re.search(rf"({NUMBER}) too (high|low)", Why(Frame(run, 12), row, 0).truth()).groups()
        assert float(read(size)) * (1 if way == "low" else -1) == pytest.approx(misses[row], abs=1)
    means = [float(read(text.split()[-1])) for text in written(Frame(run, 12)) if "mean miss" in text]
    assert sum(bool(re.fullmatch(r"−?\d+", text)) for text in written(Frame(run, 12), size=(234, 200))) >= 3
    held_out = run.document.dataset.held_out
    assert means == pytest.approx([abs(misses[rows]).mean() for rows in (~held_out, held_out)], abs=0.5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("unit", [1e-200, 1e-7, 1e12, 1e300, 1e308])
def test_any_size_of_number_can_be_shown(unit):
    frame = Frame(trained(0, {"algorithm": "gradient"}, unit=unit), 12)
    assert not any("nan" in text or "inf" in text for text in written(frame, 1) + written(frame))
    why = Why(frame, 1, 0)
    assert float(read(why.total(why.score))) == pytest.approx(why.score, rel=0.02, abs=0)


@pytest.mark.parametrize("threshold", [-1e300, 1e-300, 1e17])
def test_any_threshold_can_be_shown(threshold):
    run = trained(2, {}).at_threshold(threshold)
    answer = run.predict(run.document.dataset.points[[1]])[0]
    assert f"Row 2: the model says {answer}" in written(Frame(run, 12), 1)


@pytest.mark.parametrize("size", [(200, 130), (216, 220), (216, 260), (240, 330), (360, 900)])
def test_it_keeps_within_any_room(size):
    frame = Frame(trained(2, {}, columns=30), 12)
    changed = tuple(frame.dataset.points[1] + 1)
    for row, what_if in ((None, None), (1, None), (1, changed)):
        texts = written(frame, row, size, True, what_if=what_if)
        if row is None:
            assert texts[0] == "Scores of all rows"
        else:
            assert any("the model says" in text for text in texts)
            assert any(text.endswith(" = ") or text.startswith("From a start") for text in texts)


def test_long_names_can_be_told_apart():
    run = trained(2, {})
    names = tuple(f"a very long sensor name, reading number {j} (mean)" for j in range(6))
    frame = Frame(train(replace(run.document, dataset=replace(run.document.dataset, features=names))), 12)
    for row in (None, 1):
        cut = [text for text in written(frame, row) if "…" in text]
        assert len(set(cut)) == len(cut) > 2


def test_an_export_invites_no_click():
    frame = Frame(trained(2, {}), 12)
    for row in (None, 1):
        assert any("Click" in text for text in written(frame, row, hints=True))
        assert not any("Click" in text for text in written(frame, row))
