"""The Code page: the algorithm as pseudocode, Python or a derivation, lit at the current phase."""

from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QSizePolicy

from adaviz.core.frame import Cursor, Phase, phases_of
from adaviz.drawing.formulas import formula_ems
from adaviz.explain.algorithms.listing import Listing, ShownRound
from adaviz.explain.phases import phase_name
from adaviz.features.code.painting import PlacedBlock, arrange_listing, paint_listing
from adaviz.features.code.source import CODE_PAGES, FACES
from adaviz.language import _, sentences
from adaviz.workspace.controls.views import PictureView, WorkspaceView
from adaviz.workspace.controls.widgets import button, column, label, row
from adaviz.workspace.workspace import Workspace

_ONE_ROW = 34  # ems that the buttons and the round need to stand side by side
_TYPESET_EVERY = 60  # milliseconds


class CodePage(WorkspaceView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setAccessibleName(_("Code"))
        self.page = next(iter(CODE_PAGES))  # the last that was on show
        self.buttons = {}
        for page, face in CODE_PAGES.items():
            self.buttons[face] = button(_(FACES[face].title), partial(workspace.prefer, page=page), "flat")
            self.buttons[face].setToolTip(_(FACES[face].meaning))
            self.buttons[face].setCheckable(True)
        self.moment, self.view = label(role="heading"), ListingView(workspace)
        self.moment.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.moment.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always on, or the bar would come and go as the lines rewrap around it.
        self.scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setWidget(self.view)
        self._top = row(row(*self.buttons.values(), spacing=2), self.moment)
        self._top.setStretchFactor(self.moment, 1)
        self._top.setContentsMargins(0, 0, 6, 0)
        column(self._top, self.scroller, parent=self).setStretchFactor(self.scroller, 1)
        self._followed: tuple[str, Phase | None] | None = None

    def refresh(self) -> None:
        display, page = self.workspace.display, self.workspace.state.preferences.page
        self.page = page if page in CODE_PAGES else self.page
        face = CODE_PAGES[self.page]
        for key, each in self.buttons.items():
            each.setChecked(key == face)
        shown = ShownRound(
            display.frame,
            doubled=display.doubled_alpha,
            selected=display.selected_row,
            drafting=display.draft is not None,
        )
        moment = _("Before the first round")
        if shown.phase is not None:
            moment = _(
                "Round {t}: {phase}",
                t=f"{max(display.frame.t, 1):,}",
                phase=phase_name(display.run, shown.phase),
            )
        self.moment.setText(moment)
        self.view.show_face(face, shown)
        before, self._followed = self._followed, (face, shown.phase)
        if before is None or before[0] != face:
            self.scroller.verticalScrollBar().setValue(0)  # a reader starts at the beginning
            if self.workspace.mode.full_screen:  # but a class looks at the lit lines, once they are laid out
                QTimer.singleShot(0, self, partial(self._scroll_to, shown.phase))
        elif before != self._followed and not self.view.clicking:
            self._scroll_to(shown.phase)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= self.workspace.state.theme.px(_ONE_ROW)
        self._top.setDirection(QBoxLayout.Direction.LeftToRight if wide else QBoxLayout.Direction.TopToBottom)

    def _scroll_to(self, phase: Phase | None) -> None:
        box = next((placed.box for placed in self.view.blocks if placed.block.phase is phase), None)
        if box is not None:
            bar, height = self.scroller.verticalScrollBar(), self.scroller.viewport().height()
            bar.setValue(round(min(max(bar.value(), box.bottom() + 2 - height), box.top() - 2)))


class ListingView(PictureView):
    on_card = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("The lines of the algorithm"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.blocks: list[PlacedBlock] = []
        self.clicking = False  # the page must not scroll away under the pointer
        self._listing: Listing = ()
        self._shown: tuple[str, ShownRound] | None = None
        self._formulas: list[str] = []
        self._typesetter = QTimer(self, singleShot=True, interval=_TYPESET_EVERY)
        self._typesetter.timeout.connect(self._typeset_one)

    def show_face(self, face: str, shown: ShownRound) -> None:
        if (face, shown) == self._shown:
            return
        self._shown, self._listing = (face, shown), FACES[face].listing(shown)
        if self.is_new(face, type(shown.run.algorithm)):
            lines = [line for block in self._listing for line in block.lines]
            self._formulas = [line.text for line in reversed(lines) if line.kind == "formula"]
            self._typesetter.start()
        self.setAccessibleDescription(_spoken(self._listing, shown.phase))
        self._arrange()

    def refresh(self) -> None:
        """Nothing to do: `CodePage` calls `show_face`."""

    def paint(self, painter: QPainter) -> None:
        if self._shown:
            visible, hovered = QRectF(self.visibleRegion().boundingRect()), self._phase_at(self.pointer)
            paint_listing(painter, visible, self.blocks, self.display.theme, self._shown[1].phase, hovered)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self.pointer = self._phase_at(self.pointer), event.position()
        phase = self._phase_at(self.pointer)
        if phase is not before:
            self.setCursor(Qt.CursorShape.ArrowCursor if phase is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (phase := self._phase_at(event.position())) is not None:
            self.clicking = True
            self._go(phase)
            self.clicking = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The digits are those on the badges. The arrows go on to the scroll area."""
        phases = phases_of(self.display.run)
        if (index := event.key() - Qt.Key.Key_1) in range(len(phases)):
            self._go(phases[index])
        else:
            super().keyPressEvent(event)

    def _go(self, phase: Phase) -> None:
        self.workspace.step_to(Cursor(max(self.display.frame.t, 1), phase))

    def _arrange(self) -> None:
        self.blocks = arrange_listing(self._listing, self.width(), self.display.theme)
        self.setMinimumHeight(ceil(self.blocks[-1].box.bottom()) + 2 if self.blocks else 0)
        self.update()

    def _phase_at(self, position: QPointF | None) -> Phase | None:
        if position is None or not self.display.run.rounds:
            return None
        return next((placed.block.phase for placed in self.blocks if placed.box.contains(position)), None)

    def _typeset_one(self) -> None:
        """Typesets a formula before it is scrolled to. One at a time, since each takes longer than a frame."""
        if self._formulas and self.isVisible():
            formula_ems(self._formulas.pop(), self.display.theme)
            self._typesetter.start()


def _spoken(listing: Listing, phase: Phase | None) -> str:
    """That phase's lines for a screen reader, which cannot read LaTeX."""
    parts = []
    for block in listing:
        if block.phase is not phase:
            continue
        for line in block.lines:
            if line.kind != "formula":
                parts.append(line.text.strip())
            parts.append(line.value or "")
    return sentences(*filter(None, parts))
