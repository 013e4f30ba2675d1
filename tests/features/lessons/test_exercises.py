"""Exercises, checked against a search in exact fractions, and their marking."""

import math
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adaviz.core.frame import Frame
from adaviz.core.learners.stump import Stump
from adaviz.features.homework.assignment import Assignment, exercises
from adaviz.features.lessons import marking
from adaviz.features.lessons.exercises import exercise, read_number
from adaviz.features.lessons.expressions import read_answer
from adaviz.features.lessons.generation import EASY, HARD, LEVELS, NORMAL

SEVEN = exercise(7, EASY).run
# As version 0.1.0 handed them out: x₁, x₂ and the label of each point.
HANDED_OUT = {
    0: "11+ 25- 31- 32+ 43- 52+ 55- 65-",
    1: "14+ 23- 25+ 36- 55+ 61- 64+",
    2: "15+ 23- 25+ 44+ 54+ 64- 66-",
    3: "32- 41+ 44+ 51- 62- 63+ 66+",
    7: "11- 21+ 24+ 34+ 35+ 43+ 54- 63-",
    17: "12+ 16- 24- 25+ 32+ 33- 42+",
    42: "11+ 21- 23- 26- 41+ 45+ 52+ 53+",
    100: "25- 32+ 36+ 41- 46+ 61- 64- 66+",
    101: "13- 26- 46+ 52+ 62+ 64- 65+",
    129: "12- 16- 23- 24- 25+ 34+ 52+",
    200: "15+ 21+ 25+ 33+ 45- 46- 52- 64+",
    599: "13- 16- 24- 25- 34+ 42- 43+ 52+",
    9999: "11+ 14- 34- 42+ 45+ 55- 62+",
    123456: "11+ 22+ 34+ 42- 45- 62- 64+",
    20240901: "16- 23- 44- 51+ 52+ 53- 56+ 62+ 65-",
    999999999: "15+ 16- 34- 36- 43- 53- 63+",
}


def by_hand(dataset, rounds=3):
    """Each round's stump, ε and new weights. Fails on a tie."""
    points, labels = dataset.points.tolist(), dataset.targets.tolist()
    weights = [Fraction(1, len(points))] * len(points)
    for _round in range(rounds):
        stumps = []
        for feature in (0, 1):
            for threshold in sorted({point[feature] for point in points}):
                for below in (0, 1):
                    wrong = [
                        (below if p[feature] <= threshold else 1 - below) != y
                        for p, y in zip(points, labels, strict=True)
                    ]
                    error = sum(w for w, missed in zip(weights, wrong, strict=True) if missed)
                    stumps.append((error, (feature, threshold, below), wrong))
        (error, stump, wrong), runner_up = sorted(stumps)[:2]
        assert 0 < error < runner_up[0]
        weights = [
            w / (2 * (error if missed else 1 - error)) for w, missed in zip(weights, wrong, strict=True)
        ]
        yield stump, error, weights


@settings(max_examples=30)
@given(st.integers(0, 999_999_999), st.sampled_from([(EASY, 3, 60), (NORMAL, 3, 200), (HARD, 4, 500)]))
def test_any_exercise_is_tidy_and_its_true_answers_are_accepted(number, promise):
    level, rounds, longest = promise
    run = exercise(number, level).run
    assert len(run.rounds) == rounds and run.train_errors[-1] <= (0 if level is EASY else run.train_errors[0])
    for t, ((feature, threshold, below), error, weights) in enumerate(
        by_hand(run.document.dataset, rounds), start=1
    ):
        frame, alpha = Frame(run, t), math.log((1 - error) / error) / 2
        assert max(weight.denominator for weight in weights) <= longest
        for within in (0, 0.5, 0.99):
            assert marking.fault_in_stump(frame, Stump(feature, threshold + within, below, 1 - below)) is None
        for form in (lambda value: value, lambda value: round(float(value), 3)):
            assert marking.fault_in_error(frame, form(error)) is None
            assert marking.fault_in_weights(frame, [form(weight) for weight in weights]) is None
            assert marking.fault_in_alpha(frame, form(alpha)) is None
            assert marking.fault_in_alpha(frame, form(2 * alpha)) is None
        assert marking.fault_in_error(frame, float(error) + 0.002)


def spelt(made):
    dataset = made.run.document.dataset
    return " ".join(f"{a:g}{b:g}{'-+'[y]}" for (a, b), y in zip(dataset.points, dataset.targets, strict=True))


def test_a_number_always_gives_the_same_exercise():
    assert {number: spelt(exercise(*read_number(str(number)))) for number in HANDED_OUT} == HANDED_OUT
    assert spelt(exercise(7, NORMAL)) == "22- 31+ 33+ 52- 58+ 68- 71+ 73- 76- 77+ 84- 88-"
    assert spelt(exercise(7, HARD)) == "11- 13- 24+ 31+ 32+ 46- 65- 74+ 76- 78+ 81+ 82+ 87+"


@pytest.mark.parametrize("assignment", [Assignment(NORMAL, 1), Assignment(HARD, 1)])
def test_homework_for_a_class_of_200_has_200_sequences_of_alpha(assignment):
    assert len({tuple(each.run.alphas.round(4)) for each in islice(exercises(assignment), 200)}) == 200


@pytest.mark.parametrize("level", LEVELS.values(), ids=LEVELS)
def test_the_number_on_a_sheet_gives_that_sheet(level):
    sheets = list(islice(exercises(Assignment(level, 100)), 12))
    assert len(set(map(spelt, sheets))) == 12
    for sheet in sheets:
        again = exercise(*read_number(sheet.title.removeprefix("Exercise ")))
        assert (spelt(again), again.questions) == (spelt(sheet), sheet.questions)


def test_numbers_are_read_as_students_type_them():
    assert {read_number(typed) for typed in ("N7", " n 7", "Ｎ７", "N-007")} == {(7, NORMAL)}
    for typed in ("", "N", "-", "X7", "7.5", "BRTP", "1" * 20):
        with pytest.raises(ValueError, match="such as 7, N7 or H7"):
            read_number(typed)


def test_further_questions_allow_for_rounded_working_and_name_the_wrong_blank():
    new, bound, backwards = exercise(7, HARD).questions
    score, label = (each.value for each in new.wanted)
    assert marking.fault_in_question(new, [score + 0.002, label]) is None
    assert "“Class”" in marking.fault_in_question(new, [score, 1 - label])
    assert "Multiply" in marking.fault_in_question(bound, [bound.wanted[0].value + 0.02])
    error, alpha, weight = (each.value for each in backwards.wanted)
    assert "“B's weight”" in marking.fault_in_question(backwards, [error, alpha, 2 * weight])


def test_the_usual_slips_are_named():
    frame, root = Frame(SEVEN, 2), math.sqrt(6)  # ε = 1/7, from points 7 and 8
    before = [1 / 2] + [1 / 14] * 7

    def scaled(right, wrong):
        return [w * right for w in before[:6]] + [w * wrong for w in before[6:]]

    for fault, words in (
        (marking.fault_in_stump(frame, Stump(0, 1.5, 1, 0)), "wrong sides"),
        (marking.fault_in_stump(frame, Stump(0, 4.5, 1, 0)), "last round's stump"),
        (marking.fault_in_stump(frame, Stump(0, 40, 1, 0)), "one side"),
        (marking.fault_in_stump(frame, Stump(1, 1.5, 0, 1)), "weigh 3/14"),
        (marking.fault_in_error(frame, Fraction(6, 7)), "gets right"),
        (marking.fault_in_error(frame, 0.25), "every point alike"),
        (marking.fault_in_error(frame, 0.14), "three decimals"),
        (marking.fault_in_error(frame, 2.0), "how many"),
        (marking.fault_in_alpha(frame, 0.389), "base 10"),
        (marking.fault_in_alpha(frame, -0.896), "upside down"),
        (marking.fault_in_alpha(frame, 3.0), "logarithm is missing"),
        (marking.fault_in_weights(frame, before), "going in"),
        (marking.fault_in_weights(frame, scaled(1 / root, root)), "divide each"),
        (marking.fault_in_weights(frame, scaled(root, 1 / root)), "swapped"),
        (marking.fault_in_weights(frame, scaled(1 / 6, 6)), "conventions"),
        (marking.fault_in_weights(frame, [0.3, *scaled(7 / 12, 7 / 2)[1:]]), "point 1."),
    ):
        assert words in fault


@pytest.mark.parametrize("typed", ["1/4", " 0,25", "25%", "１／４", "2 ÷ 8", "½ ln(exp(0.5))", "−1/−4"])
def test_a_number_may_be_typed_in_many_ways(typed):
    assert float(read_answer(typed)) == pytest.approx(0.25)


@given(st.text(max_size=12) | st.text("0123456789/.e()ln-%", max_size=9))
def test_anything_typed_is_a_finite_number_or_refused(typed):
    try:
        value = read_answer(typed)
    except ValueError as error:
        assert "Type a number" in str(error)
    else:
        assert math.isfinite(value)
