"""Where the card's lines break, by Qt's own rules."""

import pytest
from PySide6.QtCore import QTextBoundaryFinder

from adaviz.explain.markup import keep_formulas_whole
from adaviz.features.lessons.commands import start_lesson
from adaviz.features.lessons.loading import build_lesson
from adaviz.files.lessons import parse_lesson


def plain(text):
    return text.replace("\N{WORD JOINER}", "").replace("\N{NO-BREAK SPACE}", " ")


def said(label):
    return plain(label.text())


def pieces(text):
    """Between the places at which a line may end."""
    finder, start = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, text), 0
    while (end := finder.toNextBoundary()) > 0:
        yield plain(text[start:end]).strip()
        start = end


@pytest.mark.parametrize(
    "formula",
    [
        "α = ½ ln((1 − ε)/ε)",
        "(1 − ε) exp(−α) + ε exp(α)",
        "P(+1) = 1/(1 + exp(−2F))",
        "F = α₁h₁ + α₂h₂",
        "x₁ ≤ 2.5",
        "0.5*ln(9/1)",
        "exp(-y*F)/Z",
        "yF/Σ|α|",
        "3/14",
        "α = ½ ln 7 = 0.9730",
    ],
)
def test_a_formula_is_one_piece_and_the_words_around_it_are_not(formula):
    kept = keep_formulas_whole(f"So now {formula} holds too", lambda piece: True)
    assert list(pieces(kept)) == ["So", "now", formula, "holds", "too"]
    assert formula in pieces(keep_formulas_whole(f"于是{formula}成立", lambda piece: True))


@pytest.mark.parametrize(
    ("room", "lines"),
    [(28, ["L", "= (1 − ε) exp(−α) + ε exp(α)"]), (20, ["L", "= (1 − ε) exp(−α)", "+ ε exp(α)"])],
)
def test_a_formula_too_long_for_a_line_breaks_at_its_loosest_signs(room, lines):
    kept = keep_formulas_whole("L = (1 − ε) exp(−α) + ε exp(α)", lambda piece: len(piece) <= room)
    assert list(pieces(kept)) == lines


def test_the_card_never_cuts_a_long_formula_in_a_users_file(show):
    driver, long = show(), " + ".join(["α exp(−yF)"] * 12)
    text = f"Take ε = 3/14 in {long}"
    start_lesson(
        driver.window.session,
        build_lesson(parse_lesson(f'title = "T"\n[[step]]\ntitle = "A"\ndata = "toy"\ntext = "{text}"')),
    )
    driver.settle()
    shown = driver.content.card.text
    (painted,) = shown.prose(shown.width()).texts
    assert plain(painted) == text and {"ε = 3/14", "+ α exp(−yF)"} <= set(pieces(painted))
    assert max(map(shown.fontMetrics().horizontalAdvance, pieces(painted))) <= shown.width()


def test_a_lesson_has_the_markup_of_captions_beside_its_figures(show):
    driver, text = show(), r"**Now** $\frac{1}{2}$ of {weight(1, 0)} <b>"
    lesson = parse_lesson(f'title = "T"\n[[step]]\ntitle = "A"\ndata = "toy"\ntext = \'{text}\'')
    start_lesson(driver.window.session, build_lesson(lesson))
    driver.settle()
    assert [plain(each) for each in driver.content.card.text.prose(300).texts] == ["Now   of 1/10 <b>"]
