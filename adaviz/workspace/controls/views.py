"""The bases of every widget that shows the workspace."""

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QFocusEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QToolTip, QWidget

from adaviz.core.frame import Frame
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import draw_box, pen
from adaviz.drawing.text import shortened_lines
from adaviz.drawing.theme import colour
from adaviz.workspace.controls.widgets import plain_tip
from adaviz.workspace.workspace import Workspace


class WorkspaceView(QWidget):
    """Refreshes when the workspace changes, but only while it can be seen: hidden panels cost nothing."""

    shows_all_rounds = False  # then it keeps its picture while the last of them arrive, and does not flicker

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._last_values: object = None
        workspace.changed.connect(self._follow)

    def refresh(self) -> None:
        raise NotImplementedError

    def is_new(self, *values: object) -> bool:
        """Whether they differ from those of the last call, so that a refresh can skip needless work."""
        last, self._last_values = self._last_values, values
        return values != last

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self) -> None:
        trainer = self.workspace.trainer
        if self.isVisible() and not (trainer.behind or (self.shows_all_rounds and trainer.settling)):
            self.refresh()


class PictureView(WorkspaceView):
    """A widget that is one painting function of the display."""

    on_card = False

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace)
        self.pointer: QPointF | None = None
        self._tabbed_to = False
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # or each frame repaints all behind it too

    @property
    def display(self) -> Display:
        return self.workspace.display

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paint_ground(self, painter: QPainter) -> None:
        theme = self.display.theme
        painter.fillRect(self.rect(), colour(theme.panel if self.on_card else theme.window))

    def refresh(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_ground(painter)
            self.paint(painter)
            if self._tabbed_to and self.hasFocus():
                ink = self.display.theme.ink
                draw_box(painter, self.area.adjusted(1, 1, -1, -1), colour(ink, 0), pen(ink, 2))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (names := self.full_names(QPointF(event.pos()))):
            tip = "<br>".join(filter(None, (plain_tip("\n".join(names)), self.toolTip())))
            QToolTip.showText(event.globalPos(), tip.replace("</qt><br><qt>", "<hr>"), self)
            return True
        return super().event(event)

    def full_names(self, position: QPointF) -> list[str]:
        """Of the names that are shortened there. It paints again to see, so that no frame pays for it."""
        names = self.display.theme.names
        if not names:
            return []
        self.forget_picture()
        pointer, self.pointer = self.pointer, None
        with shortened_lines() as lines:
            self.grab()
        self.pointer = pointer
        return names.meant("\n".join(text for box, text in lines if box.contains(position)))

    def forget_picture(self) -> None:
        """For a view that keeps what it painted."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The frame is for those who came by keyboard; after a click it would only be noise."""
        self._tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.update()


class Easing(QVariantAnimation):
    """Runs from 0 to 1 after a step. Any other change ends it at once."""

    def __init__(self, picture: PictureView) -> None:
        super().__init__(picture)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self.frames: list[Frame] = []
        self.valueChanged.connect(picture.refresh)
        picture.workspace.changed.connect(self.stop)
        picture.workspace.stepped.connect(self._begin)

    @property
    def progress(self) -> float:
        return float(self.currentValue()) if self.state() == self.State.Running else 1.0

    def _begin(self, frames: list[Frame], seconds: float) -> None:
        self.frames = frames
        self.setDuration(round(1000 * seconds))
        self.start()
