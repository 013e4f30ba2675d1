"""An exam's course line, its marks, and the equal work of its sheets."""

import re
import shutil
import subprocess
from itertools import islice, pairwise
from pathlib import Path

import pytest

from adaviz.cli import main
from adaviz.features.homework.assignment import Assignment, exercises
from adaviz.features.lessons.generation import LEVELS
from tests.features.homework import student
from tests.features.homework.student import articles, text_of

pytestmark = pytest.mark.usefixtures("qapp")
SEED, OLD_SEED = 123456789012345678901234, 12345678901234567890
COURSE = r"机器学习 R&D <b>50%</b> $x_1$ \par #2"
FILES = ("a", "a-key", "a-solutions")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(words, *more):
    assert main(["exercise", *words.split(), *more]) == 0


def marks(name):
    """The rows of each sheet's table of marks."""
    return [table for table in student.tables(Path(name).read_text("utf-8")) if table[0][0] == "Part"]


@pytest.mark.parametrize(
    ("level", "points", "thresholds", "mistakes", "weights", "denominators", "apart"),
    [
        ("easy", 9, 9, (6, 9), (3, 4), (44, 50), 4),
        ("normal", 13, 12, (11, 15), (4, 6), (100, 200), 20),
        ("hard", 12, 12, (14, 18), (5, 7), (150, 300), 20),
    ],
)
def test_a_student_meets_the_work_that_the_manual_states(
    level, points, thresholds, mistakes, weights, denominators, apart
):
    run(f"a.html --exam --count {apart + 2} --level {level} --seed {SEED}")
    sequences, tables = [], set()
    for sheet in articles(Path("a.html")):
        (features, labels, _weights), rounds = student.given(sheet), list(student.rounds(sheet))
        assert len(labels) == points
        assert sum(len(set(values)) - 1 for values in features.values()) == thresholds
        assert not any(each["tied"] for each in rounds)
        missed = sum(h != y for each in rounds for h, y in zip(each["h"], labels, strict=True))
        assert mistakes[0] <= missed <= mistakes[1]
        assert weights[0] <= len(set(rounds[-1]["w"])) <= weights[1]
        assert denominators[0] <= max(w.denominator for each in rounds for w in each["w"]) <= denominators[1]
        assert level != "easy" or rounds[-1]["wrong"] == 0
        sequences.append(tuple(each["error"] for each in rounds))
        tables.add(str(features))
    assert len(tables) == len(sequences)
    assert all(len(set(sequences[start : start + apart])) == apart for start in range(3))


def test_a_class_of_200_has_over_40_sequences_and_neighbours_share_no_alpha():
    sheets = islice(exercises(Assignment(LEVELS["normal"], SEED, exam=True)), 200)
    sequences = [tuple(each.run.alphas.round(4)) for each in sheets]
    assert len(set(sequences)) > 40 and max(map(sequences.count, sequences)) <= 6
    assert all(a != b for pair in pairwise(sequences) for a, b in zip(*pair, strict=True))


@pytest.mark.parametrize(
    ("seed", "level", "code", "points"),
    [
        (OLD_SEED, "easy", "VLGT", "13+ 16- 21+ 25+ 35- 44- 45- 62+ 65-"),  # as 0.2.0 printed them
        (OLD_SEED, "normal", "VLGT", "11- 12- 22+ 23+ 42+ 48- 58+ 64- 73- 77+ 81+ 86+"),
        (OLD_SEED, "hard", "VLGT", "17+ 18- 23+ 24+ 25- 38- 47+ 48+ 51- 53+ 71- 76- 77+"),
        (SEED, "easy", "PMKP", "11- 16- 18- 25- 35- 64+ 71- 78- 86+"),
        (SEED, "normal", "PMKP", "13+ 15+ 22+ 23- 38+ 43- 44- 45- 67- 71+ 74- 83+ 85-"),
        (SEED, "hard", "PMKP", "12- 13- 23- 31+ 37+ 42- 67+ 68- 71+ 75+ 78- 86-"),
    ],
)
def test_a_seed_always_gives_the_same_exam(seed, level, code, points, capsys):
    run(f"a.html --exam --count 3 --level {level} --seed {seed}")
    sheet = articles(Path("a.html"))[2]
    features, labels, _weights = student.given(sheet)
    printed = [f"{a}{b}{'-+'[y > 0]}" for a, b, y in zip(*features.values(), labels, strict=True)]
    assert f"Exam {code}, sheet 3" in sheet and printed == points.split()
    assert ("differ in work" in capsys.readouterr().err) == (seed == OLD_SEED)


@pytest.mark.parametrize(
    ("options", "worth"),
    [
        ("--exam", "10 10 10 4 2 36"),
        ("--exam --level hard", "10 10 10 10 4 2 6 52"),
        ("--exam --from toy --rounds 2 --marks 7.5,1,0.1,0.2", "7.5 1 0.1 0.2 8.8"),
        ("--level easy --marks 3，3，4", "3 3 4 10"),
    ],
)
def test_the_sheets_the_key_and_the_solutions_have_the_same_marks(options, worth):
    run(f"a.html --count 2 {options}")
    sheets, key, solutions = (marks(f"{name}.html") for name in FILES)
    parts, row, awarded = sheets[0]
    assert row[1:] == worth.split() and parts[-1] == "Total" and not any(awarded[1:])
    assert sheets == [[parts, row, awarded]] * 2 and solutions == [[parts, row]] * 2 == key * 2
    for name in ("a.html", "a-solutions.html"):
        text = text_of(articles(Path(name))[1])
        for part, each in zip(parts[1:-1], row[1:-1], strict=True):
            assert f"{part} ({each} {'mark' if each == '1' else 'marks'})" in text


def test_homework_has_a_course_and_a_line_for_the_student_but_no_marks():
    run("a.html --course", " Machine\nLearning ")
    text = text_of(articles(Path("a.html"))[0])
    assert "Machine Learning" in text and "Name" in text and "Student number" in text
    assert not re.search("[Mm]arks", text)


def test_the_course_stays_text_in_a_web_page():
    run("a.html --exam --level easy --course", COURSE)
    for name in FILES:
        assert COURSE in text_of(articles(Path(f"{name}.html"))[0])


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
@pytest.mark.parametrize("suffix", [".pdf", ".tex"])
def test_the_course_stays_text_on_paper(suffix):
    course = COURSE if suffix == ".pdf" else COURSE.removeprefix("机器学习 ")
    if suffix == ".tex" and not shutil.which("pdflatex"):
        pytest.skip("needs LaTeX")
    run(f"a{suffix} --exam --level easy --course", course)
    for name in FILES:
        if suffix == ".tex":
            subprocess.run(["pdflatex", "-interaction=nonstopmode", name], check=True, capture_output=True)
        assert "".join(course.split()) in "".join(
            subprocess.check_output(["pdftotext", f"{name}.pdf", "-"]).decode().split()
        )


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_sheet_with_the_longest_course_still_takes_one_leaf(level):
    run(f"a.pdf --exam --level {level} --seed {SEED} --course", "Machine Learning II " * 4)
    assert subprocess.check_output(["pdftotext", "a.pdf", "-"]).count(b"\f") == 2
