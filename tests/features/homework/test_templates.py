"""What the templates and the preview promise."""

import io
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageFilter
from PySide6.QtGui import QTextDocumentFragment

from adaviz.core.presets import PRESETS
from adaviz.core.project import Project
from adaviz.drawing.devices import Size
from adaviz.explain.formula import Definition, Equation
from adaviz.features.figures.drawings import display_of
from adaviz.features.homework import content, pdf
from adaviz.features.homework.handouts import first_page, write_handout
from adaviz.features.homework.html import html_page
from adaviz.features.homework.latex import escape, latex_source
from adaviz.features.homework.parts import (
    FinalModel,
    KeyEntry,
    PhaseEntry,
    PrintedQuestion,
    Section,
    Sheet,
    Term,
    Text,
)

pytestmark = pytest.mark.usefixtures("qapp")
NAME = r"<i>\x&{{7}}<<7>>%_1/2 NAME"


def sheet_of(text, blank):
    """With that text wherever a user's name can stand."""
    table = [[Text(text), Text(text)], [Text(text), Text(text, wrong=True)]]
    step = PhaseEntry(text, "x", (Text(text),), text, (text,))
    return Sheet(
        title=text,
        blank=blank,
        subtitle=text,
        introduction=text,
        data=[table],
        sections=[Section(text, "1", [step], [table])],
        formulas=[step],
        terms=[Term(text, text)],
        summary=table,
        conclusion=text,
        model=FinalModel(text, [Equation("f", ["1"])], text, [Definition("G", [text, text])]),
        questions=[PrintedQuestion(text, text, [(text, text)], text)],
        entries=[KeyEntry(text, [table, table], [Term(text, text)])],
        course=text,
        marks=table,
        full_names=[Term(text, text)],
    )


@pytest.mark.parametrize("blank", [False, True])
def test_every_field_stays_text_in_every_format(blank):
    sheet = sheet_of(NAME, blank)
    source = latex_source([sheet], "nothing")
    assert source.count(escape(NAME)) == source.count("NAME") > 30
    page = html_page([sheet]).replace('<span class="number">1/2</span>', "1/2")
    assert page.count(r"&lt;i&gt;\x&amp;{{7}}&lt;&lt;7&gt;&gt;%_1/2 NAME") == page.count("NAME") > 30
    rich = "".join(pdf._blocks(sheet, sheet.sections))
    shown = QTextDocumentFragment.fromHtml(rich).toPlainText().replace("\xa0", " ")
    assert shown.count(NAME) == rich.count("NAME") > 30


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
def test_the_preview_looks_like_the_first_page_of_the_file(tmp_path):
    def blurred(image):
        return np.asarray(image.convert("L").filter(ImageFilter.GaussianBlur(4)), dtype=float).ravel()

    display = display_of(Project.of(PRESETS["toy"].document()))
    write_handout(tmp_path / "a.pdf", [("Toy", display)], False, 3)
    first_page("Toy", display, blank=False, last=3, room=Size(600, 2000)).save(str(tmp_path / "a.png"))
    with Image.open(tmp_path / "a.png") as preview:
        assert preview.width == 600 and preview.height == pytest.approx(600 * 2**0.5, abs=2)
        page = subprocess.check_output(["pdftoppm", "-l", "1", "-r", "96", tmp_path / "a.pdf"])
        printed = Image.open(io.BytesIO(page)).resize(preview.size)
        assert np.corrcoef(blurred(preview), blurred(printed))[0, 1] > 0.95


def test_the_preview_works_out_no_round_of_a_later_page(monkeypatch):
    worked, section = [], content.section

    def noted(frame, *rest):
        worked.append(frame.t)
        return section(frame, *rest)

    monkeypatch.setattr(content, "section", noted)
    display = display_of(Project.of(PRESETS["moons"].document()))
    first_page("Moons", display, blank=False, last=50, room=Size(200, 200))
    assert worked in ([1, 2], [1, 2, 3])  # the last is the one that did not fit
