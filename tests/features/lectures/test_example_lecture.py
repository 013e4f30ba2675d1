"""Every number and claim in the example lecture, against its scene's run. Scenes are counted from 1."""

import re
from dataclasses import replace
from math import exp, log

import numpy as np
from pytest import approx
from scipy.optimize import linprog

from adaviz.core.frame import Cursor, Phase
from adaviz.drawing.formulas import Fault, typed_formula
from adaviz.drawing.theme import LIGHT
from adaviz.explain.markup import blocks
from adaviz.features.lectures import slides
from adaviz.features.lectures.commands import translated
from adaviz.files.project import read_project
from adaviz.language import set_language
from adaviz.locate import EXAMPLE_LECTURE
from tests.explain import plain_boosting as plain
from tests.features.lessons.test_causes import signed, trained

SCENES = dict(enumerate(read_project(EXAMPLE_LECTURE).scenes, 1))


def words(scene):
    return "\n".join([scene.title, scene.caption, scene.answer, scene.notes])


def says(number, *pieces):
    assert [piece for piece in pieces if piece not in words(SCENES[number])] == []


def shown(number):
    document = SCENES[number].project.document
    return *signed(document.dataset), trained(document)


def answers(run, X):
    return np.array([np.where(past.learner.predict(X), 1, -1) for past in run.rounds])


def test_a_number_of_one_round_is_shown_only_in_that_round():
    rounds = {number: (scene.project.cursor.t, scene.end.t) for number, scene in SCENES.items()}
    assert [rounds[number] for number in (3, 4, 5, 6, 7, 11)] == [(1, 1)] * 4 + [(2, 2), (1, 1)]
    assert [rounds[number] for number in (8, 12, 14, 15)] == [(1, 3), (1, 50), (50, 500), (20, 500)]
    assert SCENES[6].project.cursor < SCENES[6].end == Cursor(1, Phase.REWEIGHT)
    assert all(SCENES[number].holds(SCENES[2].project.document) for number in range(3, 12))


def test_every_formula_can_be_set_and_every_scene_has_words():
    for scene in SCENES.values():
        assert scene.caption and scene.notes
        for span in (span for block in blocks(words(scene)) for span in block.spans):
            if span.kind == "formula":
                assert not isinstance(typed_formula(span.text, False), Fault)
            else:
                assert "$" not in span.text


def test_the_chinese_lecture_has_the_same_formulas_and_numbers():
    set_language("zh")
    for scene in SCENES.values():
        english, other = words(scene), words(translated(scene))
        assert not set(english.splitlines()) & set(other.splitlines()) - {""}
        for pattern in (r"\$.*?\$", r"\d+[./]\d+|\d\d+"):
            assert set(re.findall(pattern, other)) == set(re.findall(pattern, english))


def test_no_line_separates_the_points_and_the_best_stumps_tie_at_three_mistakes():
    X, y, run = shown(2)
    sides = y[:, None] * np.column_stack([X, np.ones(len(y))])
    assert linprog(np.zeros(3), -sides, -np.ones(len(y)), bounds=(None, None)).status == 2  # infeasible
    stumps = [
        np.where(values <= cut, side, -side) for values in X.T for cut in set(values) for side in (1, -1)
    ]
    assert sorted((stump != y).sum() for stump in stumps)[:2] == [3, 3] and len(y) == 10
    assert (answers(run, X)[0] == np.where(X[:, 0] <= 2.5, 1, -1)).all()
    says(3, r"+1 if $x_1 \le 2.5$")


def test_the_first_round():
    X, y, run = shown(6)
    wrong, alpha, after = answers(run, X)[0] != y, run.alphas[0], run.weights(1)
    assert run.weights(0) == approx(0.1) and alpha == approx(log(0.7 / 0.3) / 2)
    says(4, f"_1 = {run.weights(0)[wrong].sum():.1f}$")
    says(5, f"_1 = {alpha:.3f}$", "scene 11")
    assert after[wrong] == approx([1 / 6] * 3) and after[~wrong] == approx(1 / 14)
    total = 0.3 * exp(alpha) + 0.7 * exp(-alpha)
    says(6, "1/6 each", "1/14", f"{exp(alpha):.3f} and {exp(-alpha):.3f}", f"Z is {total:.3f}")


def test_the_second_and_third_rounds():
    X, y, run = shown(7)
    wrong = answers(run, X) != y
    assert wrong.sum(axis=1).tolist() == [3, 3, 3] and not (wrong[0] & wrong[1]).any()
    assert [run.weights(t)[wrong[t]].sum() for t in (1, 2)] == approx([3 / 14, 3 / 22])
    assert run.weights(2)[wrong[1]].min() > run.weights(2)[~wrong[1]].max()
    assert run.train_errors == approx([0.3, 0.3, 0])
    says(7, "= 3/14", f"_2 = {run.alphas[1]:.3f}$")
    says(18, "3/22", f"{run.alphas[2]:.3f}")


def test_the_new_point_is_won_by_the_two_weaker_stumps():
    _X, _y, run = shown(9)
    point = np.array([[2.0, 4.0]])
    assert answers(run, point).ravel().tolist() == [1, 1, -1]
    first, second, third = run.alphas
    says(9, f"{first:.2f} + {second:.2f} - {third:.2f} = {run.decision_function(point)[0]:.2f}")
    for t, past in enumerate(run.rounds, 1):
        stump, sign = past.learner, r"\le" if past.learner.below else ">"
        rule = f"$h_{t}$ says +1 if $x_{stump.feature + 1} {sign} {stump.threshold}$"
        says(9, rf"{rule}, with $\alpha_{t} = {run.alphas[t - 1]:.2f}$")


def test_the_vote_is_where_the_loss_is_least():
    X, y, run = shown(11)
    trials = np.linspace(0, 2, 2001)
    losses = np.exp(-np.outer(trials, y * answers(run, X)[0])).mean(axis=1)
    assert losses == approx(0.7 * np.exp(-trials) + 0.3 * np.exp(trials))
    says(11, f"at {trials[losses.argmin()]:.3f} in round 1")


def test_many_stumps_follow_the_moons_and_stay_under_the_bound():
    X, y, run = shown(12)
    margins = y * plain.scores(plain.adaboost(X, y, 50), X)
    assert run.train_errors == approx((margins <= 0).mean(axis=1))
    assert run.test_errors[49] < 0.03 and (np.diff(run.train_errors) > 0).any()
    says(12, f"{len(y)} points", f"{run.test_errors[0]:.0%} with one stump", "under 3% with 50")
    losses, errors = np.exp(-margins).mean(axis=1), np.array([past.error for past in run.rounds])
    assert losses == approx(np.cumprod(2 * np.sqrt(errors * (1 - errors))))
    assert (run.train_errors < losses).all() and SCENES[13].holds(run.document)
    says(13, f"from round {np.flatnonzero(run.train_errors)[-1] + 2} on")


def test_the_margins_scene_has_no_mistake_and_its_least_margin_grows():
    X, y, run = shown(14)
    assert not run.train_errors[19:].any()
    margins = [y * run.decision_function(X, t) / run.alphas[:t].sum() for t in (50, 100, 200, 500)]
    least = [each.min() for each in margins]
    assert least == sorted(least) and np.median(margins[-1]) <= np.median(margins[0])
    says(14, f"{least[0]:.0%} to {least[-1]:.0%}", f"{run.test_errors[49]:.1%} to {run.test_errors[499]:.1%}")


def test_flipped_labels_gain_weight_and_are_learnt():
    (X, y, run), (clean_points, clean_labels) = shown(15), signed(SCENES[14].project.document.dataset)
    flipped = y != clean_labels
    assert (clean_points == X).all() and run.train_errors[499] == 0
    assert run.weights(20)[flipped].mean() > 2 * run.weights(20)[~flipped].mean()
    says(
        15,
        f"with {flipped.mean():.0%} of",
        f"is {run.test_errors[19]:.1%}.",
        f"No, {run.test_errors[499]:.1%}",
    )
    slow = trained(replace(run.document, settings=replace(run.document.settings, learning_rate=0.1)))
    says(15, f"0.1 gives {slow.test_errors[499]:.0%} at round 500")


def test_cross_validation_prefers_stopping_early(qapp):
    ((_scene, display, _stops),) = slides.trained([SCENES[16]], LIGHT)
    errors = np.mean(display.answer.evaluation.errors, axis=0)[0]
    assert SCENES[16].project.document.recipe == SCENES[15].project.document.recipe
    assert errors.argmin() < 50 and errors.min() < errors[499] - 0.03


def test_the_wines():
    document = SCENES[17].project.document
    dataset, run = document.dataset, trained(document)
    held = dataset.held_out
    right = (run.predict(dataset.points[held]) == np.array(dataset.classes)[dataset.targets[held]]).sum()
    says(17, f"{len(dataset)} wines", f"{len(dataset.features)} measurements", f"on {(~held).sum()} of")
    says(17, f"{len(run.rounds)} stumps get {right} of the other {held.sum()} right")
    says(17, f"of class {dataset.classes[SCENES[17].project.view.shown_class]}")
