"""`adaviz exercise`: homework, exams and variants, with their keys."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from adaviz.cli import main
from tests.features.homework import student
from tests.features.homework.student import articles, number, text_of

pytestmark = pytest.mark.usefixtures("qapp")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
MELONS = """colour,density,<b>sugar,ripe
green,0.697,0.46,yes
dark,0.774,0.376,yes
dark,0.634,0.264,no
green,0.608,0.318,yes
pale,0.556,0.215,yes
green,0.403,0.237,yes
dark,0.666,0.091,no
green,0.243,0.267,no
pale,0.245,0.057,no
pale,0.639,0.161,no
dark,0.437,0.111,yes
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    here = tmp_path / "class"
    here.mkdir()
    (here / "melons.csv").write_text(MELONS)
    monkeypatch.chdir(here)


def run(words):
    return main(["exercise", *words.split()])


def read(name):
    if name.endswith(".pdf"):
        return subprocess.check_output(["pdftotext", "-layout", name, "-"]).decode()
    return Path(name).read_text("utf-8")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def close(values):
    return pytest.approx([float(value) for value in values], abs=5.1e-5)


def check_stump(printed, stump, sign):
    name, threshold, below = stump
    if "≤" in printed:
        side, feature, cut = re.match(r"(.*) where (.*) ≤ ([^,]*)", printed).groups()
        assert (feature, number(cut), sign[side]) == stump
    elif name is None:
        assert sign[printed.partition(" everywhere")[0]] == below
    else:
        assert threshold == 0.5 and name.partition("=")[2] in printed


@pytest.mark.parametrize(
    ("options", "questions"),
    [
        ("--level easy", 0),
        ("", 2),
        ("--level hard --seed 500", 3),
        ("--exam --seed 12345678901234567890", 2),
        ("--exam --seed 123456789012345678901234 --level easy", 0),
        ("--exam --seed 123456789012345678901234", 2),
        ("--exam --seed 123456789012345678901234 --level hard", 3),
        ("--from toy --level hard", 3),
        ("--from ten-points", 2),
        ("--from five-points --level easy", 0),
        ("--from melons.csv --rounds 4", 2),
        ("--from melons.csv --features colour,density --rounds 2", 2),
    ],
)
def test_the_key_has_every_answer_that_a_student_gets_from_the_sheet_alone(options, questions):
    assert run(f"a.html --count 5 {options}") == 0
    entries = read("a-key.html").split('<section class="key">')[1:]
    for sheet, entry in zip(articles(Path("a.html")), entries, strict=True):
        assert re.search("<h1>(.*?)<", sheet)[1] == re.search("<h2>(.*?)<", entry)[1]
        (_heading, *printed), *strips = student.tables(entry)
        rows, sign = student.by_heading(strips), student.signs(sheet)
        notes = {
            text_of(name).partition(" (")[0]: text_of(text)
            for name, text in re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", entry)
        }
        for (t, stump, error, *figures, wrong), own in zip(printed, student.rounds(sheet), strict=True):
            check_stump(stump, own["stump"], sign)
            assert (number(error), number(wrong)) == (own["error"], own["wrong"])
            assert [*map(float, figures)] == close([own["alpha"], 2 * own["alpha"], own["Z"]])
            h, w, scores = (rows[name + "₀₁₂₃₄"[int(t)]] for name in "hwF")
            assert [sign[each] for each in h] == own["h"] and [*map(number, w)] == own["w"]
            assert [float(number(each)) for each in scores] == close(own["F"])
            named = notes.pop(f"Round {t}", "").partition("rule: ")[2].removesuffix(".")
            for each, tied in zip(filter(None, named.split("; ")), own["tied"], strict=True):
                check_stump(each, tied, sign)
        answers = student.further(sheet)
        assert answers.keys() == notes.keys() and len(answers) == questions
        for title, values in answers.items():
            texts = [part.rpartition(" = ")[2] for part in notes[title].split(",  ")]
            assert [float(sign.get(text) or number(text)) for text in texts] == close(values)


@pytest.mark.parametrize("suffix", [".html", ".tex", pytest.param(".pdf", marks=needs_poppler)])
def test_answers_are_only_in_the_key_and_the_solutions(suffix):
    assert run(f"class{suffix} --level easy --seed 6 --count 2") == 0
    sheets, key, solutions = (read(f"class{name}{suffix}") for name in ("", "-key", "-solutions"))
    assert set(re.findall(r"Exercise (\d+)", sheets)) == {"6", "7"}
    assert "0.9730" in key and "0.9730" in solutions and "0.9730" not in sheets


def test_variants_are_as_hard_as_the_table_and_differ_in_stumps_and_order():
    assert run("a.html --from toy --count 12") == 0
    worked = [list(student.rounds(sheet)) for sheet in articles(Path("a.html"))]
    assert {tuple(str(each["error"]) for each in sheet) for sheet in worked} == {("3/10", "3/14", "3/22")}
    for part in ("stump", "w"):
        assert len({str([each[part] for each in sheet]) for sheet in worked}) == 12
    assert "Exercise" not in read("a.html") and "Variant 12" in read("a.html")


def test_a_project_gives_variants_of_its_own_points(capsys):
    assert main(["train", "melons.csv", "--features", "2,3", "--depth", "2", "--save", "a.adaviz"]) == 0
    assert run("a.html --from a.adaviz") == 0
    assert list(student.given(articles(Path("a.html"))[0])[0]) == ["density", "<b>sugar"]
    assert "plain AdaBoost with stumps" in capsys.readouterr().err


@pytest.mark.parametrize("source", ["", "--from toy", "--level easy"])
def test_only_the_seed_in_its_key_makes_an_exam_again(source):
    assert run(f"a.html --exam --count 2 {source}") == run(f"b.html --exam --count 2 {source}") == 0
    first, other = ([student.given(sheet) for sheet in articles(Path(name))] for name in ("a.html", "b.html"))
    assert not any(sheet in other for sheet in first)
    (seed,) = re.findall(r"--seed (\d{24})", read("a-key.html"))
    assert seed not in read("a.html") + read("a-solutions.html")
    assert run(f"c.html --exam --count 3 --seed {seed} {source}") == 0
    assert [student.given(sheet) for sheet in articles(Path("c.html"))][:2] == first


def test_an_exam_keeps_the_definitions_and_leaves_out_the_formulas():
    assert run("exam.html --exam --level hard") == run("home.html --level hard") == 0
    exam, home = read("exam.html"), read("home.html")
    for formula in ('class="formula"', "<symbol", "√", "2ε", "Multiply"):
        assert formula in home and formula not in exam
    assert re.findall("<dl.*</dl>", exam) == re.findall("<dl.*</dl>", home) != []


@pytest.mark.parametrize("suffix", [".html", ".tex", ".pdf"])
def test_no_command_replaces_an_exam_unasked(suffix, capsys):
    assert run(f"a{suffix}") == run(f"a{suffix} --exam") == 0
    Path(f"a{suffix}").unlink()  # sent to the printer
    before = files()
    assert run(f"a{suffix} --exam") == run(f"a{suffix}") == main(["export", "toy", f"a-key{suffix}"]) == 1
    assert files() == before and "--replace" in capsys.readouterr().err
    assert run(f"a{suffix} --exam --replace") == 0
    assert files()[f"a-key{suffix}"] != before[f"a-key{suffix}"]


@needs_poppler
def test_a_pdf_is_a4_and_vector_and_gives_each_student_one_leaf():
    assert run("a.pdf --count 3 --level hard") == run("a.html --count 3 --level hard") == 0
    pages = read("a.pdf").split("\f")[:-1]
    assert [re.search(r"(H\d+) · page (\d)", page).groups() for page in pages] == [
        (name, page) for name in re.findall(r"<h1>Exercise (H\d+)", read("a.html")) for page in "12"
    ]
    assert b"(A4)" in subprocess.check_output(["pdfinfo", "a.pdf"])
    assert b"/Subtype /Image" not in files()["a.pdf"] + files()["a-solutions.pdf"]
    figures = re.compile(r"\d+/\d+|\d\.\d{4}")
    web = text_of(read("a-key.html").partition("<article")[2].replace("<", " <"))
    assert figures.findall(read("a-key.pdf")) == figures.findall(web)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles_and_fits_the_page():
    assert run("a.tex --level hard") == 0
    for name in ("a", "a-key", "a-solutions"):
        assert b"Overfull" not in subprocess.check_output(["pdflatex", "-interaction=nonstopmode", name])
        assert "glyph{" not in read(f"{name}.tex").partition(r"\begin{document}")[2]


@pytest.mark.parametrize(
    ("words", "table", "reason"),
    [
        ("a.docx", "", ".pdf, .html or .tex"),
        ("a.html --count 0", "", "--count"),
        ("a.html --seed -1", "", "from 0 to"),
        ("no/a.tex", "", "Could not write"),
        ("a.pdf --exam --seed 1", "", "could guess"),
        ("a.pdf --seed 12345678901234567890", "", "Add --exam"),
        ("a.pdf --seed 123456789012345678901234", "", "Add --exam"),
        ("a.pdf --exam --seed 12345678901234567890123", "", "that one has 23"),
        ("a.pdf --course " + "x" * 81, "", "at most 80"),
        ("a.pdf --course a\x1bb", "", "plain text"),
        ("a.pdf --exam --marks 20", "", "(Round 1, Round 2, Round 3, A new point, The bound)"),
        ("a.pdf --level easy --marks 1,2,3,4", "", "such as 10,10,10."),
        *((f"a.pdf --level easy --marks 1,2,{bad}", "", "--marks") for bad in ("", "0", "-1", "nan", "1000")),
        ("a.pdf --label 2", "", "need --from"),
        ("a.pdf --from iris", "", "two classes, not 3"),
        ("a.pdf --from wave", "", "a number to predict"),
        ("a.pdf --from moons", "", "at most 30"),
        ("a.pdf --from xor4", "", "beats chance in round 1"),
        ("a.pdf --from toy --rounds 0", "", "from 1 to 8"),
        (
            "a.pdf --from t.csv --rounds 8",
            " ".join(f"{x},{y}" for x, y in enumerate("aababbaaabbabaabbbaba")),
            "Ask for fewer",
        ),
        ("a.pdf --from t.csv", "1,a 2,a 3,b 4,b", "nothing to boost"),
        ("a.pdf --from t.csv", "1,a ,b 3,a 4,b 5,b", "--missing drop"),
        ("a.pdf --from t.csv", "1.2345678,a 2,b 3,a 4,b", "Round them"),
    ],
)
def test_bad_arguments_get_a_reason_and_write_nothing(capsys, words, table, reason):
    Path("t.csv").write_text("\n".join(["x,y", *table.split()]))
    before = files()
    assert run(words) == 1
    error = capsys.readouterr().err
    assert error.count("\n") == 1 and reason in error and files() == before
