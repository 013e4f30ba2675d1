"""The phases of a round: the current one as a card with its arithmetic, the others as a line each."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from adaviz.core.frame import Phase, phases_of
from adaviz.drawing.display import Display
from adaviz.drawing.formulas import draw_formula, formula_ems
from adaviz.drawing.passages import Passage, Placed, draw_badge, stack, wrapped
from adaviz.drawing.primitives import SMOOTH, draw_box, pen
from adaviz.drawing.text import Writer, text_width
from adaviz.drawing.theme import Theme, colour
from adaviz.explain.findings.finding import about_model
from adaviz.explain.numbers import percent
from adaviz.explain.phases import (
    Explanation,
    explain_answer,
    explain_draft,
    explain_phase,
    phase_name,
    purpose,
    without_formulas,
)
from adaviz.explain.rules import rule
from adaviz.explain.shortening import FEWEST_LETTERS
from adaviz.features.canvas import strips
from adaviz.language import _, sentences

HEIGHT, BANNER_HEIGHT = 30.0, 5.6  # ems
_MOST_LEAVES = 8  # of a tree, written on the card; the tooltip has more
_TITLE, _ROW, _FORMULA, _BAR, _PAD, _BADGE = 2.1, 1.7, 3.4, 1.2, 0.7, 1.8
_BANNER_FORMULA = 2.9


class CardLayout(NamedTuple):
    """Where everything goes. The phase None is round 0."""

    boxes: dict[Phase | None, QRectF]
    parts: list[Placed]


def explanation_of(display: Display, phase: Phase) -> Explanation:
    """A phase of the round on show, with formulas unless a lesson does without them."""
    work = explain_phase(display.frame, phase, display.doubled_alpha)
    if display.formulas:
        return work
    return without_formulas(work, phase)


def current_explanation(display: Display) -> Explanation:
    """What the card says now, without any sentence that points at something that is not drawn."""
    if display.draft is not None and display.answering:
        return explain_answer(display.frame, display.draft)
    if display.draft is not None:
        return explain_draft(display.frame, display.draft)
    work = explanation_of(display, current_phase(display) or display.frame.phase)
    if display.guided:  # these would give a lesson's answers away, or contradict what it asks for
        work = work._replace(events=(), pointers=work.pointers if display.frame.t else ())
    if display.in_scene and not display.frame.t:  # they ask for Play, which the class does not get
        work = work._replace(pointers=())
    if display.pinned:
        sides = display.document, display.pinned.run.document
        work = work._replace(events=tuple(about_model(text, *sides) for text in work.events))
    if display.dataset.is_regression and display.view.scores and display.frame.t:
        work = work._replace(pointers=())  # they speak of curves, and the Scores view draws none
    drawn = {
        None: True,
        "strips": display.has_search or (strips.shown(display) and display.layers.strips == "errors"),
        "mistakes": display.layers.mistakes and not display.alone,
        "boundary": display.layers.boundary and not display.alone,
        "preview": display.preview,
    }
    if display.shows_effects:
        drawn |= {"strips": False, "boundary": False, "preview": False}
    return work._replace(pointers=tuple(pointer for pointer in work.pointers if drawn[pointer.layer]))


def place(passages: Iterable[Passage], rect: QRectF, theme: Theme) -> list[Placed]:
    """As `stack`, once the user's names are short enough for each passage's lines."""
    return stack([_with_short_names(passage, rect.width(), theme) for passage in passages], rect, theme)


@lru_cache(maxsize=256)
def _with_short_names(passage: Passage, width: float, theme: Theme) -> Passage:
    """Names may add one line to a passage, unless it has a limit of its own."""
    if passage.height or not theme.names:
        return passage

    def lines(text: str) -> int:
        return len(wrapped(text, width, theme, passage.size, passage.bold))

    most = passage.most_lines or lines(theme.names.within(passage.text, FEWEST_LETTERS)) + 1
    return passage._replace(text=theme.names.fitted(passage.text, lambda text: lines(text) <= most))


def arrange(display: Display, rect: QRectF, hints: bool = True) -> CardLayout:
    """The rule, then a line for each phase. The current phase takes all the room that the others leave."""
    theme, em = display.theme, display.theme.em
    work, current = current_explanation(display), current_phase(display)
    inner = rect.adjusted(_PAD * em, _TITLE * em, -_PAD * em, 0)
    parts = place([rule_passage(display, work, most_lines=4)], inner, theme)
    top = parts[0].box.bottom() + 0.4 * em if parts else inner.top()

    phases = phases_of(display.run)
    rows = {phase: phase_summary(display, phase, inner) for phase in phases if phase is not current}
    padding = (_ROW - 1.3) * em
    heights = {phase: max(_ROW * em, row.box.height() + padding) for phase, row in rows.items()}
    room = rect.bottom() - top - sum(heights.values())

    def place_explanation(top: float, heading: float) -> list[Placed]:
        body = QRectF(inner.left(), top + heading, inner.width(), room - heading - 0.5 * em)
        return place_phase(display, work, body, hints)

    boxes: dict[Phase | None, QRectF] = {}
    if current is None:  # round 0 has an introduction above the phases
        parts += place_explanation(top, heading=0.8 * em)
        height = min(parts[-1].box.bottom() + em - top, room)
        boxes[None] = QRectF(rect.left(), top, rect.width(), height)
        top += height
    for phase in phases:
        if phase is current:
            parts += place_explanation(top, heading=(_ROW + 0.4) * em)
            height = room  # however little it says, so that the box stays still during Play
        else:
            height = heights[phase]
            rows[phase].box.moveTop(top + (height - rows[phase].box.height()) / 2)
            parts.append(rows[phase])
        boxes[phase] = QRectF(rect.left(), top, rect.width(), height)
        top += height
    return CardLayout(boxes, parts)


def paint_phases(
    painter: QPainter, rect: QRectF, display: Display, progress: float = 1.0, hints: bool = True
) -> CardLayout:
    """The whole card. `progress`, from 0 to 1, moves the bar of wrong weight to where reweighting leaves it.

    `hints` say what the mouse can do, so they are for the window.
    """
    writer, em = Writer(painter, display.theme), display.theme.em
    card = arrange(display, rect, hints)
    painter.setRenderHint(SMOOTH)
    title = QRectF(rect.left() + _PAD * em, rect.top(), rect.width(), (_TITLE - 0.2) * em)
    writer.line(title, title_text(display), size=1.3, bold=True)
    for phase, box in card.boxes.items():
        top = box.top()
        if phase is current_phase(display):
            draw_background(painter, box.adjusted(0.5, 2, -0.5, -2), display)
            top += 0.35 * em
        if phase is not None:
            name_phase(painter, QRectF(box.left(), top, box.width(), _ROW * em), display, phase)
    draw_parts(painter, card.parts, display, progress)
    return card


def number_phase(painter: QPainter, box: QRectF, display: Display, phase: Phase) -> str:
    """Draws its badge, and returns the colour for its name."""
    theme, ink = display.theme, None
    if phase is current_phase(display):
        ink = theme.learner
    elif display.draft is None and display.frame.reached(phase):
        ink = theme.ink
    draw_badge(painter, theme, box, 0.6, phases_of(display.run).index(phase) + 1, ink)
    return ink or theme.muted


def name_phase(painter: QPainter, line: QRectF, display: Display, phase: Phase) -> None:
    """Its badge and its name, at the start of a line across the card."""
    em, line = display.theme.em, line.translated(_PAD * display.theme.em, 0)
    ink = number_phase(painter, QRectF(line.left(), line.top(), 1.3 * em, line.height()), display, phase)
    name = phase_name(display.run, phase)
    Writer(painter, display.theme).line(line.translated(_BADGE * em, 0), name, ink, bold=True)


def arrange_banner(display: Display, rect: QRectF) -> list[Placed]:
    """Side by side: the moment, the words, and the formula with its numbers."""
    theme, em = display.theme, display.theme.em
    work = current_explanation(display)
    inner = rect.adjusted(em, 0.1 * em, 0, -0.1 * em)
    first = max(text_width(theme, title_text(display)) + 1.5 * em, 9.5 * em)
    rest = inner.width() - first
    columns = [
        (_banner_moment(display), first),
        (_banner_words(display, work), 0.58 * rest),
        (_banner_numbers(display, work), 0.42 * rest),
    ]
    parts = []
    for column, width in columns:
        placed = place(column, QRectF(inner.left(), inner.top(), width - em, inner.height()), theme)
        down = (inner.bottom() - placed[-1].box.bottom()) / 2 if placed else 0
        parts += [part._replace(box=part.box.translated(0, down)) for part in placed]
        inner.setLeft(inner.left() + width)
    return parts


def _banner_moment(display: Display) -> list[Passage]:
    theme, current = display.theme, current_phase(display)
    name = _("Start") if current is None else phase_name(display.run, current)
    return [
        Passage("title", title_text(display), theme.muted),
        Passage("phase", name, theme.learner, size=1.35, bold=True, gap=0),
    ]


def _banner_words(display: Display, work: Explanation) -> list[Passage]:
    newest = rule_passage(display, work, most_lines=2)._replace(gap=0)
    if current_phase(display) is Phase.COMBINE:  # from the back row it would pass for the ensemble's own rule
        newest = newest._replace(text=_("New rule: {rule}", rule=newest.text), bold=False)
    # There is room for one note. Round 1 introduces the symbols; after it, an event matters more.
    note = work.gloss
    if work.events and display.frame.t > 1:
        note = work.events[0]
    return [
        Passage("lead", work.lead, size=1.05, bold=True),
        newest,
        Passage("gloss", note, size=0.88, gap=0.1, optional=1),
    ]


def _banner_numbers(display: Display, work: Explanation) -> list[Passage]:
    numbers = [Passage("outcome", work.outcome, size=0.92, bold=True)]
    if work.formula:
        height = min(formula_ems(work.formula, display.theme), _BANNER_FORMULA)
        numbers.append(Passage("formula", work.formula, gap=0.1, height=height))
    figures = work.figures[-1:] if current_phase(display) is Phase.MEASURE else work.figures
    for index, figure in enumerate(figures):
        numbers.append(Passage("figure", figure, size=0.92, gap=0, optional=index + bool(work.outcome)))
    return numbers


def paint_banner(painter: QPainter, rect: QRectF, display: Display) -> None:
    """The current phase alone, laid out wide, for a hall."""
    painter.setRenderHint(SMOOTH)
    draw_background(painter, rect.adjusted(1, 1, -1, -1), display)
    draw_parts(painter, arrange_banner(display, rect), display, 1.0)


def current_phase(display: Display) -> Phase | None:
    """The phase that the card explains; None before the first round."""
    if display.draft is not None:
        return Phase.FIT
    if not display.frame.t:
        return None
    if display.tries_alpha:  # the canvas shows neither the ensemble nor the round's own weights
        return min(display.frame.phase, Phase.VOTE)
    return display.frame.phase


def title_text(display: Display) -> str:
    if not display.frame.t:
        return _("Before the first round")
    coming = display.training and display.run.stop is None
    count = display.document.settings.rounds if coming else len(display.run.rounds)
    return _("Round {t} of {count}", t=f"{display.frame.t:,}", count=f"{count:,}")


def rule_passage(display: Display, work: Explanation, most_lines: int) -> Passage:
    past = display.frame.round
    text = work.rule
    if past and not text:
        text = rule(display.run, past.learner)
    return Passage("rule", text, display.theme.learner, bold=True, most_lines=most_lines)


def phase_summary(display: Display, phase: Phase, inner: QRectF) -> Placed:
    """Beside the name of a phase that is not the current one: its result, or until then its purpose."""
    theme, em = display.theme, display.theme.em
    known = phase is not Phase.FIT and display.draft is None and display.frame.reached(phase)
    if known:
        text, ink = explanation_of(display, phase).result, theme.ink
    else:
        text, ink = purpose(display.run, phase), theme.muted
    names = [text_width(theme, phase_name(display.run, each), bold=True) for each in Phase]
    spare = inner.width() - (_BADGE + 0.2) * em - text_width(theme, text, 0.92)
    indent = max(min(max(names), spare), names[phase])  # a long line starts further left
    box = inner.adjusted(indent + (_BADGE + 0.6) * em, 0, 0.5 * em, 0)
    return place([Passage("summary", text, ink, size=0.92)], box, theme)[0]


def place_phase(display: Display, work: Explanation, rect: QRectF, hints: bool = True) -> list[Placed]:
    """The current phase, with all of a tree's leaves or none: a part would pass for the whole tree."""
    theme, texts = display.theme, tuple(islice(work.spell_out(), _MOST_LEAVES + 1))
    if len(texts) <= _MOST_LEAVES:
        optional = 3 if display.frame.t == 1 and hints else 1  # in round 1 the gloss matters more
        leaf = Passage("leaf", "", theme.learner, 0.92, optional=optional)
        leaves = [leaf._replace(text=text, gap=0 if n else 0.35) for n, text in enumerate(texts)]
        parts = place(phase_passages(display, work, leaves), rect, theme)
        if not texts or any(part.passage.role == "leaf" for part in parts):
            return parts
    offer = Passage("hint", _("Point here to list its leaves."), theme.muted, optional=3)
    return place(phase_passages(display, work, [offer] if hints else []), rect, theme)


def phase_passages(display: Display, work: Explanation, leaves: Iterable[Passage] = ()) -> Iterator[Passage]:
    """The current phase's explanation: words, then symbols, then numbers."""
    theme, started = display.theme, current_phase(display) is not None
    yield Passage("lead", work.lead, size=1.2, bold=True)
    yield Passage("outcome", work.outcome, bold=True, gap=0.35)
    yield Passage("gloss", work.gloss, gap=0.35, optional=2)
    if work.formula:
        height = min(formula_ems(work.formula, theme), _FORMULA)
        yield Passage("formula", work.formula, gap=0.55, height=height)
    if started:
        for index, figure in enumerate(work.figures):
            yield Passage("figure", figure, gap=0 if index else 0.35)
    yield from leaves
    if work.wrong_weight is not None:
        yield Passage("bar", gap=0.3, height=_BAR)
    for event in work.events:
        yield Passage("event", event, optional=4 if work.rule else 1)
    pointers = sentences(*(pointer.text for pointer in work.pointers))
    yield Passage("pointer", pointers, theme.muted if started else None, bold=not started, optional=6)
    yield Passage("aside", work.aside, theme.muted, optional=5)


def draw_background(painter: QPainter, rect: QRectF, display: Display) -> None:
    theme = display.theme
    draw_box(painter, rect, colour(theme.learner_soft), pen(theme.learner, 1, 0.55), 0.6 * theme.em)


def draw_parts(painter: QPainter, parts: list[Placed], display: Display, progress: float) -> None:
    """Writes the placed text, and draws the formulas and the bar."""
    writer = Writer(painter, display.theme)
    for part in parts:
        if part.passage.role == "formula":
            draw_formula(painter, part.box, part.passage.text, display.theme)
        elif part.passage.role == "bar" and (shares := current_explanation(display).wrong_weight):
            _draw_bar(painter, part.box, display, shares[0] + progress * (shares[1] - shares[0]))
        else:
            part.write(writer)


def _draw_bar(painter: QPainter, rect: QRectF, display: Display, wrong: float) -> None:
    theme, writer = display.theme, Writer(painter, display.theme)
    text = _("{share} of the weight is wrong", share=percent(round(wrong, 4)))
    writer.line(rect, text, theme.mistake, size=0.88)
    indent = writer.width(_("{share} of the weight is wrong", share="00.0%"), 0.88) + 0.6 * theme.em
    track = rect.adjusted(indent, 0.3 * theme.em, 0, -0.3 * theme.em)
    draw_box(painter, track, colour(theme.muted, 0.3), None, 2)
    track.setWidth(track.width() * wrong)
    draw_box(painter, track, colour(theme.mistake), None, 2)
