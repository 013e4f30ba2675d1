"""The card that explains the round, and its one-phase form for a hall."""

from itertools import islice

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from adaviz.core.frame import Cursor, Phase
from adaviz.explain.account import working
from adaviz.gui.followers import Easing, Picture
from adaviz.gui.painting import phases
from adaviz.gui.painting.canvas import Blend
from adaviz.gui.player import STEP_SECONDS, Player
from adaviz.gui.widgets import plain_tip
from adaviz.gui.workspace import Workspace
from adaviz.language import _

_MOST_LEAVES = 32  # in a tooltip


class Phases(Picture):
    on_card = True

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__(workspace, _("The phases of this round"))
        self._player, self._easing = player, Easing(self)
        self.setFixedHeight(workspace.state.theme.px(phases.HEIGHT))

    def paint(self, painter: QPainter) -> None:
        frame, progress = self.scene.frame, self._easing.progress
        eased = Blend.at(self._easing.frames[0], frame, progress).sizes if progress < 1 else 1.0
        phases.paint_phases(painter, self.area, self.scene, eased)

    def refresh(self) -> None:
        work = phases.current_working(self.scene)
        self.setAccessibleDescription(" ".join([*work.values, work.caption]))
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        phase = self._phase_at(event.position())
        tip = "" if phase is None else _("Click to go to this phase.")
        if phase is not None and self.scene.frame.reached(phase):
            work = working(self.scene.frame, phase, self.scene.doubled_alpha)
            tip = "\n".join([*work.values, *islice(work.spell_out(), _MOST_LEAVES), tip])
        self.setToolTip(plain_tip(tip))
        self.setCursor(Qt.CursorShape.ArrowCursor if phase is None else Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (phase := self._phase_at(event.position())) is not None:
            self._player.go(Cursor(max(self.scene.frame.t, 1), phase), STEP_SECONDS)

    def _phase_at(self, position: QPointF) -> Phase | None:
        return next(
            (p for p, box in phases.arrange(self.scene, self.area).items() if box.contains(position)), None
        )


class Banner(Picture):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("The current phase"))
        self.setFixedHeight(workspace.state.theme.px(4.6))

    def paint(self, painter: QPainter) -> None:
        phases.paint_banner(painter, self.area, self.scene)
