"""Handouts as they come out of a printer, and on a phone."""

import html
import re
import shutil
import subprocess
from base64 import b64decode
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from PySide6.QtGui import QFont

from adaviz.cli import main
from adaviz.features.homework import pdf
from adaviz.features.homework.parts import Sheet

pytestmark = [
    pytest.mark.usefixtures("qapp"),
    pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler"),
]
FORMATS = [
    "pdf",
    "html",
    pytest.param("tex", marks=pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")),
]
WIDE_FONTS = ["DejaVu Sans", "DejaVu Sans Mono"]
NUMBER = re.compile(r"\d+(?:(?:[.,/-]|e−?)\d+)+")
WORD = re.compile(r'<word xMin="(\S+)" yMin="\S+" xMax="(\S+)" yMax="\S+">(.*?)</word>')
MARGIN, A4_WIDTH = 39, 595  # points
LONG = "Satisfaction with the speed of delivery in {} (weighted mean)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    draw = Random(1)
    lines = [",".join(["day", *(LONG.format(2010 + n) for n in range(11)), "outcome"])]
    amounts = ["size,price"]
    for _row in range(30):
        day = f"2024-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}"
        values = [f"{draw.uniform(-9, 9) * 10 ** (n - 4):.9g}" for n in range(11)]
        lines.append(",".join([day, *values, draw.choice(["WOULD RECOMMEND US WARMLY", "no"])]))
        amounts.append(f"{draw.uniform(0, 1e-5):.7g},{draw.uniform(-9e5, 9e5):.2f}")
    Path("limits.csv").write_text("\n".join(lines))
    Path("amounts.csv").write_text("\n".join(amounts))


@pytest.fixture
def printed(request):
    """Puts a handout on A4, and gives the name of that PDF."""

    def on_paper(name, font=WIDE_FONTS[0]):
        path = Path(name)
        if path.suffix == ".tex":
            assert b"Overfull" not in subprocess.check_output(["pdflatex", "-interaction=nonstopmode", name])
        if path.suffix == ".html":
            with request.getfixturevalue("browser").new_page(offline=True) as page:
                page.goto(path.resolve().as_uri())
                page.add_style_tag(content=f"html {{ font-family: '{font}' }}")
                page.emulate_media(media="print")
                page.set_viewport_size({"width": 688, "height": 1000})
                # Chromium would shrink a page that is too wide, and so hide the fault.
                assert page.evaluate("document.documentElement.scrollWidth") == 688
                page.pdf(path=path.with_suffix(".pdf"), format="A4")
        return path.with_suffix(".pdf")

    return on_paper


def use_in_pdf(monkeypatch, family, stretch=100):
    def font(pixels, usual=pdf._font):
        chosen = QFont(usual(pixels))
        chosen.setFamilies([family, *chosen.families()[1:]])
        chosen.setLetterSpacing(QFont.SpacingType.PercentageSpacing, stretch)
        return chosen

    monkeypatch.setattr(pdf, "_font", font)


def numbers_on(path):
    """Those that are whole, apart from their neighbours, and inside the margins."""
    found = Counter()
    for left, right, word in WORD.findall(
        subprocess.check_output(["pdftotext", "-bbox", path, "-"]).decode()
    ):
        if float(left) >= MARGIN - 2 and float(right) <= A4_WIDTH - MARGIN + 2:
            found.update(NUMBER.findall(word))
    return found


def numbers_in(name):
    """Stacked fractions and the exponents of an equation are left out, since they are not one word on paper."""
    body = Path(name).read_text("utf-8").partition("<article")[2]
    body = re.sub(r'<p class="equation">.*?</p>', "", body)
    return Counter(NUMBER.findall(html.unescape(re.sub("<[^>]*>", " ", body))))


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("words", "font"),
    [
        ("limits.csv --round 3", WIDE_FONTS[0]),
        ("limits.csv --round 2 --depth 2 --language zh", WIDE_FONTS[1]),
        ("limits.csv --round 1 --view worksheet", WIDE_FONTS[0]),
        ("amounts.csv --round 2", WIDE_FONTS[0]),
    ],
)
def test_no_number_breaks_touches_another_or_leaves_the_page(printed, monkeypatch, suffix, words, font):
    use_in_pdf(monkeypatch, font)
    table, *options = words.split()
    for name in ("words.html", f"a.{suffix}"):
        assert main(["export", table, name, "--view", "solution", *options]) == 0
    expected = numbers_in("words.html")
    assert expected.total() > 200
    assert not expected - numbers_on(printed(f"a.{suffix}", font))


def test_a_pdf_narrows_a_table_in_a_font_wider_than_any_it_allows_for(monkeypatch):
    use_in_pdf(monkeypatch, WIDE_FONTS[0], stretch=112)
    for name in ("a.html", "a.pdf"):
        assert main(["exercise", name, "--seed", "1"]) == 0
    assert not numbers_in("a-solutions.html") - numbers_on("a-solutions.pdf")


def test_a_pdf_keeps_a_fraction_whole_after_a_chinese_comma():
    text = "甲乙−1，11/14" * 150
    Path("a.pdf").write_bytes(pdf.pdf_bytes([Sheet("", False, "", text, [])], []))
    assert numbers_on("a.pdf")["11/14"] == 150


def test_long_names_stay_distinct_and_are_given_in_full_once():
    assert main(["export", "limits.csv", "a.html", "--round", "3"]) == 0
    page = Path("a.html").read_text("utf-8")
    key = dict(re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", page))
    for year in range(2010, 2021):
        (short,) = (short for short, full in key.items() if full == LONG.format(year))
        assert f'"row">{short}</th>' in page and page.count(LONG.format(year)) == 1


def owners(path, pattern):
    """The number of the sheet that each page's footer names."""
    pages = subprocess.check_output(["pdftotext", "-layout", path, "-"]).decode().split("\f")[:-1]
    return [int(re.search(pattern, page.strip().splitlines()[-1])[1]) for page in pages]


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(
    ("words", "sheet_pages", "solution_pages"),
    [
        ("--level easy", {2}, {2}),
        ("--level normal --language zh", {2}, {2}),
        ("--level normal --exam --course Learning", {2}, {2}),
        ("--level hard --exam --course Learning", {2}, {2, 4}),
        ("--from ten-points --rounds 6", {4}, {4}),
    ],
)
def test_no_two_students_share_a_leaf(printed, suffix, words, sheet_pages, solution_pages):
    seed = ["--seed", "12345678901234567890"] if "--exam" in words else []
    assert main(["exercise", f"a.{suffix}", "--count", "2", *words.split(), *seed]) == 0
    for name, lengths in (("a", sheet_pages), ("a-solutions", solution_pages)):
        pages = owners(printed(f"{name}.{suffix}"), r"(\d+)")
        assert pages[0::2] == pages[1::2] and len(set(pages)) == 2
        assert set(Counter(pages).values()) <= lengths


SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll('article :not(i)')]
    .filter(each => [...each.childNodes].some(node => node.nodeType == 3 && node.data.trim()))
    .map(each => parseFloat(getComputedStyle(each).fontSize)))"""
# The size on screen of each text of an SVG that is this wide.
PICTURE_TYPE = """([svg, width]) => {
    const holder = document.body.appendChild(document.createElement('div'));
    holder.innerHTML = svg;
    holder.querySelector('svg').style = `width: ${width}px; height: auto`;
    const sizes = [...holder.querySelectorAll('text')].map(each =>
        parseFloat(getComputedStyle(each).fontSize) * Math.hypot(each.getScreenCTM().a, each.getScreenCTM().b));
    holder.remove();
    return sizes;
}"""


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("export limits.csv a.html --round 2", "a.html"),
        ("export iris a.html --round 2 --view worksheet --language zh", "a.html"),
        ("export wave a.html --round 2", "a.html"),
        ("exercise a.html --exam --level hard", "a.html"),
        ("exercise a.html --exam --level hard", "a-key.html"),
    ],
)
def test_a_phone_shows_no_small_type_and_keeps_the_row_names(browser, command, name):
    assert main(command.split()) == 0
    with browser.new_page(offline=True) as page:
        page.goto(Path(name).resolve().as_uri())
        for width, height in ((360, 640), (412, 915), (640, 360), (740, 360), (915, 412)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") == width
            assert page.evaluate(SMALLEST_TYPE) >= 11
            for picture in page.locator("img").all()[:2]:
                svg = b64decode(picture.get_attribute("src").partition(",")[2]).decode()
                assert min(page.evaluate(PICTURE_TYPE, [svg, picture.bounding_box()["width"]])) >= 11
        page.set_viewport_size({"width": 360, "height": 640})
        table = page.locator(".points").last
        table.evaluate("each => each.scrollLeft = 1000")
        assert table.evaluate("each => each.scrollLeft") > 0
        row_name, last = (
            table.locator("tbody th").last.bounding_box(),
            table.locator("td").last.bounding_box(),
        )
        assert row_name["x"] == pytest.approx(table.bounding_box()["x"], abs=1)
        assert row_name["x"] + row_name["width"] <= last["x"] <= 360 - last["width"]
