import html
import re
import shutil
import subprocess
from base64 import b64decode
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adaviz.cli import main
from adaviz.core.catalogue import ALGORITHMS
from adaviz.core.dataset import Dataset
from adaviz.core.document import Document, Recipe
from adaviz.core.frame import Frame, Phase
from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.core.settings import Settings
from adaviz.core.training import train
from adaviz.drawing.formulas import formula_svg
from adaviz.explain.phases import explain_phase
from adaviz.features.figures.drawings import display_of
from adaviz.features.homework import content
from adaviz.features.homework.assignment import Assignment, exercises
from adaviz.features.homework.handouts import write_handout
from adaviz.features.homework.latex import escape, latex_source, pictures_path
from adaviz.features.homework.pdf import pdf_bytes, typeset_formula
from adaviz.features.lessons.generation import HARD, NORMAL

pytestmark = pytest.mark.usefixtures("qapp")
PICTURE = re.compile(r'src="data:image/svg\+xml;base64,([^"]*)"')


def written(path, *documents, blank=False):
    sheets = [
        (f"Sheet <{n}>", display_of(Project.of(document))) for n, document in enumerate(documents, start=1)
    ]
    write_handout(path, sheets, blank, content.USUAL_ROUNDS)
    return path.read_text("utf-8")


def words(page):
    return re.sub(r"<[^>]*>", "", page[page.index("<article") :].replace("</td>", " "))


def test_a_solution_has_the_books_fractions_and_needs_no_other_file(tmp_path):
    page = written(tmp_path / "a.html", PRESETS["five-points"].document())
    for expected in ("ε = 1/8 = 0.1250", "= 0.8959", "w after2/7 1/14 1/14 1/14 1/2"):
        assert expected in words(page)
    assert len(set(PICTURE.findall(page))) == 3
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:src|href)="([^"]*)"', page))


def test_latex_sheets_each_start_a_page_and_share_one_file_of_pictures(tmp_path):
    source = written(tmp_path / "a.tex", PRESETS["toy"].document(), PRESETS["ten-points"].document())
    assert "& 3/22" in source and r"\frac{2}{11}" in source
    assert source.count("\\closeleaf\n") == 2
    assert re.findall(r"\\plot\{[\d.]+\}\{page=(\d+)", source) == list("123456")
    assert b"/Count 6" in (tmp_path / "a-pictures.pdf").read_bytes()


@pytest.mark.parametrize("name", ["a.html", "a.tex"])
def test_a_worksheet_gives_no_answer(tmp_path, name):
    source = written(tmp_path / name, PRESETS["toy"].document(), blank=True)
    pictures = set(PICTURE.findall(source))
    shown = words(source) if pictures else source[source.index(r"\begin{document}") :]
    for answer in (
        "2.5",
        "8.5",
        "0.4236",
        "f(x)",
        "G₁",
        "G_",
        "ensemble after",
        "/14",
        "{14}",
        "1/10",
        "1 where",
        r"\wrong",
        "30",
    ):
        assert answer not in shown
    assert shown.count("Round ") == 3
    if pictures:
        (picture,) = (b64decode(data).decode() for data in pictures)
        assert "#7a2bd6" not in picture and "#c81e45" not in picture  # the learner, and its mistakes


def test_a_solution_ends_with_the_ensemble_written_out(tmp_path):
    document = PRESETS["ten-points"].document()
    last = words(written(tmp_path / "a.html", document)).partition("The ensemble after round 3")[2]
    assert last.startswith("f(x) = 0.4236·G₁(x) + 0.6496·G₂(x) + 0.7520·G₃(x)The answer is the sign")
    assert last.split("\n")[2] == "G₃(x) = −1 if x₁ ≤ 5.5, else +1"
    last = written(tmp_path / "a.tex", document).partition("The ensemble after round 3")[2]
    assert re.findall(r"([\d.]+)\\cdot G_\{(\d)\}", last) == [
        ("0.4236", "1"),
        ("0.6496", "2"),
        ("0.7520", "3"),
    ]


def test_the_ensemble_is_of_the_rounds_worked_and_large_trees_are_not_listed_twice(tmp_path):
    document = replace(PRESETS["spiral"].document(), settings=Settings(rounds=12, depth=4))
    last = words(written(tmp_path / "a.html", document)).partition("The ensemble after round 10")[2]
    assert last.count("·G") == 10 and "G₁₀(x)" in last
    assert "Each G is the learner of its round, above." in last and "G₁(x) =" not in last


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="needs LaTeX and poppler"
)
def test_every_form_of_the_ensemble_compiles_and_fits_the_page(tmp_path):
    kinds = [("iris", "discrete"), ("iris", "gradient-logistic"), ("wave", "r2")]
    runs = [
        train(
            replace(
                PRESETS[preset].document(),
                settings=Settings(algorithm=name, learner="stump", learning_rate=1e-4),
            )
        )
        for preset, name in kinds
    ]
    sheets = [content.sheet("", run, 50, False, False)._replace(summary=None) for run in runs]
    (tmp_path / "a.tex").write_text(latex_source(sheets, "nothing"), "utf-8")
    log = subprocess.check_output(["pdflatex", "-interaction=nonstopmode", "a.tex"], cwd=tmp_path)
    assert b"Overfull" not in log
    text = subprocess.check_output(["pdftotext", "-raw", "a.pdf", "-"], cwd=tmp_path).decode()
    text = "".join(text.split())
    assert "×10−5·[G50(x)=k]" in text and "+0.0001·G50(x)" in text and "G50(x)}" in text
    assert "U+" not in text


def test_limits_are_stated_on_the_page(tmp_path):
    document = replace(PRESETS["moons"].document(Recipe(count=1500)), settings=Settings(rounds=11))
    page = written(tmp_path / "a.html", document)
    assert "Rounds worked here: 10 of 11." in page and "follow 10 of the 1,500 training points" in page
    assert page.count("data:image/png") == 10


def test_a_run_with_no_rounds_says_why(tmp_path):
    with pytest.raises(ValueError, match="No stump beats chance"):
        written(tmp_path / "a.tex", PRESETS["xor4"].document())
    assert not list(tmp_path.glob("*a*.*"))


def test_picture_files_get_plain_and_different_names(tmp_path):
    names = {pictures_path(tmp_path / name).name for name in ("习题.tex", "答案.tex", "a b.tex", "ab.tex")}
    assert len(names) == 4 and all(re.fullmatch(r"[\w-]+\.pdf", name, re.ASCII) for name in names)


@given(st.text("\\{}$&#^_%~ab\n"))
def test_no_special_character_reaches_tex(text):
    ours = r"\\text(backslash|asciicircum|asciitilde)\{\}|\\[{}$&#_%]"
    assert not set(re.sub(ours, "", escape(text))) - set("ab ")


@pytest.mark.parametrize(("name", "escaped"), [("a.html", html.escape), ("a.tex", escape)])
def test_only_a_solution_lists_a_trees_leaves(tmp_path, name, escaped):
    document = replace(PRESETS["toy"].document(), settings=Settings(rounds=1, learner="tree", depth=2))
    leaves = [escaped(line) for line in explain_phase(Frame(train(document), 1), Phase.FIT).details]
    solution, worksheet = (written(tmp_path / name, document, blank=blank) for blank in (False, True))
    assert len(leaves) > 2
    assert all(line in solution and line not in worksheet for line in leaves)


def test_a_worksheet_says_which_label_is_plus_one_and_defines_each_blank(tmp_path):
    dataset = Dataset.from_arrays([[1], [2], [3], [4], [5]], ["yes", "no", "yes", "yes", "no"])
    weighted = replace(dataset, weights=dataset.points[:, 0])
    page = written(tmp_path / "a.html", Document(weighted, Settings(rounds=1)), blank=True)
    assert re.search(r"yes\S* counts as \+1 and \S*no\S* as −1", page) and "1/15 2/15 1/5 4/15 1/3" in words(
        page
    )
    asked = {*re.findall(r'"answer"><b>(.*?)</b>', page), *re.findall(r'"row">([^<]*)</th><td></td>', page)}
    assert asked - {"Name", "Student number"} == set(re.findall("<dt>(.*?)</dt>", page)) and len(asked) == 10
    assert "tie" not in words(page)


def test_ties_get_a_rule_and_the_solution_names_them(tmp_path):
    document = PRESETS["ten-points"].document()
    solution, worksheet = (written(tmp_path / "a.html", document, blank=blank) for blank in (False, True))
    assert all("Where stumps tie, take the feature listed first" in page for page in (solution, worksheet))
    assert re.findall("tie rule: (.*?)<", solution) == ["+1 where x₁ ≤ 8.5."] and "8.5" not in words(
        worksheet
    )


def test_a_three_round_solution_ends_with_round_three(tmp_path):
    assert main(["export", "moons", str(tmp_path / "a.html"), "--round", "3"]) == 0
    summary = (tmp_path / "a.html").read_text("utf-8").partition("<h2>Summary")[2]
    assert re.findall(r'"row">(\d+)', summary) == ["1", "2", "3"]
    assert "After round 3:" in summary and "50 rounds" not in summary


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_pdf_splits_what_is_taller_than_a_page_and_loses_no_line(tmp_path):
    document = PRESETS["toy"].document()
    made = content.sheet("<b>A & B", train(document), 1, False, False)
    lines = [f"line {number} ends" for number in range(200)]
    model = made.model._replace(definitions=[("G(x)", lines)])
    (tmp_path / "a.pdf").write_bytes(pdf_bytes([made._replace(model=model)], []))
    text = subprocess.check_output(["pdftotext", "-layout", "a.pdf", "-"], cwd=tmp_path).decode()
    # Qt also writes the line before a page's first, outside the clip.
    assert list(dict.fromkeys(re.findall(r"line \d+ ends", text))) == lines and text.startswith("<b>A & B")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_formula_is_made_of_glyphs_and_bars_that_a_pdf_can_draw(algorithm):
    dataset = PRESETS["wave" if ALGORITHMS[algorithm].regression else "toy"].document().dataset
    run = train(Document(dataset, Settings(rounds=1, algorithm=algorithm, learner="stump")))
    for step in content.section(Frame(run, 1), "", False, False).steps:
        made = typeset_formula(step.formula)
        glyphs = [(each.rawFont(), index) for each in made.runs for index in each.glyphIndexes()]
        inked = sum(not font.pathForGlyph(index).isEmpty() for font, index in glyphs)
        outlines = formula_svg(step.formula, "#000")
        assert (inked, len(made.bars)) == (outlines.count("<path"), outlines.count("<rect")), step.formula


@pytest.mark.parametrize("level", [NORMAL, HARD])
def test_every_round_of_a_solution_adds_up_the_weights_that_make_its_error(level):
    longest = 0
    for exercise in islice(exercises(Assignment(level, seed=1)), 5):
        for past in exercise.run.rounds:
            frame = Frame(exercise.run, past.number)
            (chain,) = content.section(frame, "", blank=False, doubled=False).steps[Phase.MEASURE].values
            terms = chain.text.split(" = ")[1].split(" + ")
            assert len(terms) == frame.learner_mistakes.sum()
            assert float(sum(map(Fraction, terms))) == pytest.approx(past.error)
            longest = max(longest, len(terms))
    assert longest > 4  # more than the card lists
