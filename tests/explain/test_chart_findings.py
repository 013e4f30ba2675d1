"""Each chart's sentence is a claim. Its numbers are read back, and worked out again from `predict` and the scores."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from adaviz.core.frame import Frame
from adaviz.core.view import View
from adaviz.drawing.display import Display
from adaviz.features.charts.catalogue import CHARTS
from tests.explain.test_findings import Measured, opened, tied_run

approx = pytest.approx


@pytest.fixture(scope="module")
def measured():
    runs = [
        opened("moons", rounds=50),
        opened("moons", {"flipped": 0.15, "held_out": 0.25}, rounds=15),
        opened("toy", rounds=20),
        opened("rare", {"count": 60}, algorithm="real", rounds=8),
        opened("blobs", {"count": 60}, algorithm="logit", rounds=8),
        opened("blobs", {"count": 60}, algorithm="bagging", rounds=6),
        opened("iris", rounds=8),
        opened("wave", algorithm="gradient", rounds=6),
        opened("wave", algorithm="r2", rounds=6),
        tied_run(),
    ]
    return [Measured(run) for run in runs]


def display_of(run, t, **fields):
    return Display(Frame(run, t), View.fitting(run.document), **fields)


def told(name, measured, **fields):
    """The figure that has the sentence, and the sentence's numbers, at every round of every run."""
    for m in measured:
        for t in range(1, len(m.run.rounds) + 1):
            if CHARTS[name].applies(m.run):
                [figure] = [f for f in CHARTS[name].build(display_of(m.run, t, **fields)) if f.takeaway]
                yield m, t, figure, numbers(figure.takeaway)


def numbers(text):
    text = re.sub("“.*?”", "", text).replace("−", "-").replace(",", "")
    found = re.findall(r"(-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?)(%?)", text)
    return [float(number) / (100 if sign else 1) for number, sign in found]


def about(*values):
    return approx(values, abs=6e-4, rel=6e-3)


def test_errors_names_the_lowest_so_far(measured):
    for m, t, chart, said in told("errors", measured):
        tested = bool(len(m.test[1]))
        errors = [m.error(each, tested) for each in range(1, t + 1)]
        expected = [t, errors[-1]]
        if "lowest" in chart.takeaway:
            expected += [np.argmin(errors) + 1, min(errors)]
        else:
            assert errors[-1] == approx(min(errors), abs=1e-3)
        assert said == about(*expected)
        assert chart.marks[0].y == approx(min(errors), abs=1e-3)


def test_the_bound_shows_a_round_where_the_error_rose_and_the_loss_fell(measured):
    rises = 0
    for m, t, chart, said in told("bound", measured):
        rose = [r for r in range(2, t + 1) if m.error(r) > m.error(r - 1) and m.loss(r) < m.loss(r - 1)]
        if not rose:
            assert said == about(t, m.loss(t), m.error(t))
            continue
        r, rises = int(said[0]), rises + 1
        assert r in rose and (r == t or t not in rose)
        assert said == about(
            r, m.error(r - 1), m.error(r), m.loss(r - 1), m.loss(r), m.loss(r) / m.loss(r - 1)
        )
        assert said[1] < said[2] and said[3] > said[4]
        marks = {mark.text: (mark.x, mark.y) for mark in chart.marks}
        assert marks == {"error rose": approx((r, m.error(r))), "loss fell": approx((r, m.loss(r)))}
    assert rises


def test_the_least_epsilon_got_the_largest_vote(measured):
    discrete = [m for m in measured if m.run.algorithm.is_discrete]
    for m, t, chart, (r, error) in told("votes", discrete):
        errors = [m.run.weights(each - 1)[m.learner_wrong(each)].sum() for each in range(1, t + 1)]
        assert [error, errors[int(r) - 1], chart.marks[0].y] == about(*[min(errors)] * 3)
        assert ("largest vote" in chart.takeaway) == (np.ptp(errors) > 1e-9)


def test_margins_marks_the_points_that_lose_or_the_narrowest_win(measured):
    seen = set()
    for m, t, chart, said in told("margins", measured):
        now, mark = m.leads(t) / m.run.total_vote(t), chart.marks[-1]
        if (lost := now < 1e-10).any():
            assert said == about(lost.sum(), lost.mean(), 0) and (mark.x, mark.y) == approx((0, lost.mean()))
            seen.add("lost")
            continue
        assert [said[-1], mark.x, *numbers(mark.text)] == about(*[now.min()] * 3)
        if "Since" in chart.takeaway:
            first = m.first_clean()
            then = m.leads(first) / m.run.total_vote(first)
            assert said == about(first, then.min(), now.min())
            assert ("grown" in chart.takeaway) == (now.min() > then.min())
            if "median" in chart.takeaway:
                assert np.median(now) < np.median(then)
                seen.add("median")
    assert seen == {"lost", "median"}


def test_losses_gives_the_loss_of_the_worst_point(measured):
    for m, t, chart, said in told("losses", measured):
        worst = m.leads(t).min()
        loss = np.exp(-worst) if m.run.algorithm.exponential_loss else np.log1p(np.exp(-2 * worst))
        assert [said[0], chart.marks[0].x] == about(loss, worst)
        assert ("No training point is wrong" in chart.takeaway) == (not m.error(t))


def untied(measured):
    return [m for m in measured if m.run.classes and len(m.test[1]) and not m.run.algorithm.independent]


def confusions(m, t):
    points, targets = m.test
    return confusion_matrix(np.array(m.run.classes)[targets], m.run.predict(points, t))


def test_confusion_outlines_the_commonest_mistake(measured):
    for m, t, matrix, said in told("confusion", untied(measured)):
        counts, (column, row) = confusions(m, t), matrix.marked
        most = (counts - np.diag(counts.diagonal())).max()
        if not most:
            assert "Every point is on the diagonal" in matrix.takeaway
            continue
        assert said == [most, counts[row].sum()] and row != column and counts[row, column] == most
        assert re.findall("“(.*?)”", matrix.takeaway) == [matrix.names[row], matrix.names[column]]


def test_roc_reads_its_dot(measured):
    for m, t, _chart, said in told("roc", untied(measured)):
        counts = confusions(m, t)
        false, true = counts[:, 1] / counts.sum(axis=1)
        assert said == about(true, false)


def test_importance_names_the_feature_that_moves_the_score_most(measured):
    for m, t, ranking, said in told("importance", measured[:2]):
        points = m.training[0]
        parts = np.zeros((2, len(points)))
        for past in m.run.rounds[:t]:
            parts[past.learner.feature or 0] += past.alpha * (2.0 * past.learner.predict(points) - 1)
        sizes = np.abs(parts - parts.mean(axis=1, keepdims=True)).mean(axis=1)
        assert said == about(sizes.max() / sizes.sum())
        if "No one feature leads" in ranking.takeaway:
            assert said == about(0.5)
        else:
            assert "x" + "₁₂"[sizes.argmax()] in ranking.takeaway


def test_a_story_gives_the_points_weight_or_its_votes(measured):
    for m in measured:
        row = m.rows[3]
        for _m, t, chart, said in told("story", [m], selection=np.array([row])):
            if not m.run.algorithm.weighted:
                scores = [m.run.predict(m.training[0][[3]], r)[0] for r in range(t + 1)]
                if not m.run.classes:
                    steps = np.diff(scores)
                    assert said == about(np.abs(steps).argmax() + 1, steps[np.abs(steps).argmax()])
                continue
            weight = m.run.weights(t)[3]
            assert [said[0], said[-1], chart.marks[0].y] == about(t, weight * len(m.rows), weight)
            if "wrong" in chart.takeaway:
                assert said[1] == sum(m.learner_wrong(r)[3] for r in range(1, t + 1))


def test_a_spots_story_names_the_leading_class():
    run = opened("iris", rounds=8)
    display = display_of(run, 8, spot=(5.0, 1.5))
    scores = run.decision_function(display.point_at(5.0, 1.5))[0]
    [chart] = CHARTS["story"].build(display)
    assert run.classes[scores.argmax()] in chart.takeaway
    assert numbers(chart.takeaway) == about(8, np.diff(np.sort(scores))[-1])


def test_a_comparison_gives_both_errors_under_the_models_names():
    slow, usual = opened("moons", learning_rate=0.1, rounds=9), opened("moons", rounds=9)
    display = display_of(usual, 9, pinned=Frame(slow, 9))
    [chart] = CHARTS["errors"].build(display)
    assert numbers(chart.takeaway) == about(
        Measured(slow).error(9, True), 0.1, Measured(usual).error(9, True), 1
    )
    assert [each.name for each in chart.series] == [
        f"learning rate {rate}: {points} points" for rate in (0.1, 1) for points in ("training", "new")
    ]
    assert CHARTS["margins"].build(display)[0].takeaway.startswith("learning rate 1: ")


@pytest.mark.parametrize("name", CHARTS)
def test_no_chart_answers_a_lessons_question(name, measured):
    for m in measured:
        if CHARTS[name].applies(m.run):
            display = display_of(m.run, len(m.run.rounds), selection=np.array([3]))
            figures = CHARTS[name].build(replace(display, guided=True))
            assert isinstance(figures, str) or not any(figure.takeaway for figure in figures)
