"""The card as a panel: whole, folded for a short window, or one phase for a projector."""

from itertools import islice

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from adaviz.core.frame import Cursor, Phase, phases_of
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import RIGHT, SMOOTH
from adaviz.drawing.text import Writer
from adaviz.explain.phases import phase_name, purpose
from adaviz.features.card import painting
from adaviz.features.card.hints import Hint, hint_at, paint_hint
from adaviz.features.card.painting import (
    CardLayout,
    current_explanation,
    current_phase,
    draw_background,
    draw_parts,
    explanation_of,
    name_phase,
    number_phase,
    phase_summary,
    place,
    place_phase,
    rule_passage,
    title_text,
)
from adaviz.language import _, labelled, sentences
from adaviz.workspace.controls.views import Easing, PictureView
from adaviz.workspace.controls.widgets import plain_tip
from adaviz.workspace.workspace import Workspace

HEIGHT, HEAD_HEIGHT = 21.0, 3.5  # ems: with the current phase in full, and with only the title and the rule
_TITLE, _ROW, _PAD, _BADGE = 1.9, 1.4, 0.7, 1.7

_MOST_LEAVES = 32  # in a tooltip


def _arrange_folded(display: Display, rect: QRectF) -> CardLayout:
    """A phase's box holds its number, or before the first round its line. The key None is the explanation's box."""
    theme, em, work = display.theme, display.theme.em, current_explanation(display)
    whole, listed = _is_whole(display, rect), phases_of(display.run)
    inner = rect.adjusted(_PAD * em, _TITLE * em, -_PAD * em, 0)
    parts = place([rule_passage(display, work, 3 if whole else 1)], inner, theme)
    words = QRectF(rect)
    words.setTop(parts[0].box.bottom() + 0.2 * em if parts else inner.top())
    boxes: dict[Phase | None, QRectF] = {}
    if whole and current_phase(display) is None:
        for phase in reversed(listed):
            line = phase_summary(display, phase, inner)
            height = max(_ROW * em, line.box.height())
            words.setBottom(words.bottom() - height)
            boxes[phase] = QRectF(rect.left(), words.bottom(), rect.width(), height)
            line.box.moveTop(words.bottom() + (height - line.box.height()) / 2)
            parts.append(line)
    else:
        for at, phase in enumerate(listed, -len(listed)):
            boxes[phase] = QRectF(rect.right() + at * _BADGE * em, rect.top(), _BADGE * em, _TITLE * em)
    if whole:
        boxes[None] = words
        parts += place_phase(display, work, words.adjusted(_PAD * em, 0.5 * em, -_PAD * em, -0.3 * em))
    return CardLayout(boxes, parts)


def _paint_folded(painter: QPainter, rect: QRectF, display: Display, progress: float) -> CardLayout:
    """The card for a short window: within a round, the phases shrink to their numbers in the title."""
    theme, em = display.theme, display.theme.em
    writer, current = Writer(painter, theme), current_phase(display)
    card, listed = _arrange_folded(display, rect), phases_of(display.run)
    painter.setRenderHint(SMOOTH)
    if None in card.boxes:
        draw_background(painter, card.boxes[None].adjusted(0.5, 1, -0.5, -1), display)

    title = QRectF(rect.left() + _PAD * em, rect.top(), rect.width() - _PAD * em, _TITLE * em)
    if current is None and None in card.boxes:  # each phase has a line
        for phase in listed:
            name_phase(painter, card.boxes[phase], display, phase)
    else:
        for phase in listed:
            number_phase(painter, card.boxes[phase], display, phase)
        title.setRight(card.boxes[listed[0]].left() - 0.3 * em)

    text = title_text(display)
    if current is not None:
        name = phase_name(display.run, current)
        writer.line(title, name, theme.learner, RIGHT, bold=True)
        title.setRight(title.right() - writer.width(name, bold=True) - 0.5 * em)
        if display.frame.t and writer.width(text, 1.1, bold=True) > title.width():
            text = _("Round {t}", t=f"{display.frame.t:,}")
    writer.line(title, text, size=1.1, bold=True)
    draw_parts(painter, card.parts, display, progress)
    return card


def _is_whole(display: Display, rect: QRectF) -> bool:
    return rect.height() > display.theme.px(HEAD_HEIGHT)


class Phases(PictureView):
    """The card beside the canvas. A click on a phase goes to it."""

    on_card = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("The phases of this round"))
        self._easing = Easing(self)
        self._folded = False
        self.set_height(workspace.state.theme.px(painting.HEIGHT))

    def set_height(self, pixels: int) -> None:
        """Below the height of the full card, the other phases fold into the title."""
        self._folded = pixels < self.workspace.state.theme.px(painting.HEIGHT)
        self.setFixedHeight(pixels)

    def arranged(self) -> CardLayout:
        if self._folded:
            return _arrange_folded(self.display, self.area)
        return painting.arrange(self.display, self.area)

    @property
    def hint(self) -> Hint | None:
        if self.pointer is None:
            return None
        return hint_at(self.display, self.arranged().parts, self.pointer)

    def paint(self, painter: QPainter) -> None:
        paint = _paint_folded if self._folded else painting.paint_phases
        paint(painter, self.area, self.display, self._easing.progress)
        if hint := self.hint:
            paint_hint(painter, self.area, self.display, hint)

    def refresh(self) -> None:
        work = current_explanation(self.display)
        pointers = (pointer.text for pointer in work.pointers)
        self.setAccessibleDescription(sentences(work.sentence, *work.values, *work.events, *pointers))
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        phase = self._phase_at(event.position())
        leads_away = phase is not None and self.display.frame.cursor != self._cursor_of(phase)
        tip = "" if self.hint else self._tip(phase, leads_away)
        self.setToolTip(plain_tip(tip))
        if not tip:
            QToolTip.hideText()  # or it would cover the hint
        self.setCursor(Qt.CursorShape.PointingHandCursor if leads_away else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (phase := self._phase_at(event.position())) is not None:
            self.workspace.step_to(self._cursor_of(phase))

    def _cursor_of(self, phase: Phase) -> Cursor:
        return Cursor(max(self.display.frame.t, 1), phase)

    def _tip(self, phase: Phase | None, leads_away: bool) -> str:
        """What the card has no room for: another phase's numbers, or all of a tree. The title stands for Fit."""
        frame, lines = self.display.frame, []
        about = Phase.FIT if phase is None else phase
        is_known = frame.reached(about) and not self.display.answering  # or it would tell the right stump
        if is_known and (leads_away or about is Phase.FIT):
            work = explanation_of(self.display, about)
            lines = [*work.values, *islice(work.spell_out(), _MOST_LEAVES)]
        if self._folded and phase is not None:  # a bare number
            lines.insert(0, labelled(phase_name(frame.run, phase), purpose(frame.run, phase)))
        if leads_away:
            lines.append(_("Click to go to this phase."))
        return "\n".join(lines)

    def _phase_at(self, position: QPointF) -> Phase | None:
        boxes = self.arranged().boxes
        return next((phase for phase, box in boxes.items() if box.contains(position)), None)


class Banner(PictureView):
    """The current phase above the canvas, in Present."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("The current phase"))
        self.setFixedHeight(workspace.state.theme.px(painting.BANNER_HEIGHT))

    def full_names(self, position: QPointF) -> list[str]:
        """By passage, since a name may run over two lines."""
        parts = painting.arrange_banner(self.display, self.area)
        text = "\n".join(part.passage.text for part in parts if part.box.contains(position))
        return self.display.theme.names.meant(text)

    def paint(self, painter: QPainter) -> None:
        display, area = self.display, self.area
        painting.paint_banner(painter, area, display)
        if not self.pointer:
            return
        if hint := hint_at(display, painting.arrange_banner(display, area), self.pointer):
            paint_hint(painter, area, display, hint)
