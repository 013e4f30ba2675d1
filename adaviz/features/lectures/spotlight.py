"""What only Present shows: the scene's title and words, the pointer's spotlight and the blank screen."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSlider, QWidget

from adaviz.drawing.primitives import SMOOTH, pen
from adaviz.features.charts.panel import ChartView
from adaviz.features.lectures.presenting import scene_on_show
from adaviz.features.lectures.slides import HEADING, paint_heading
from adaviz.features.lectures.words import paint_words, words_of
from adaviz.language import _, sentences
from adaviz.workspace.controls.views import PictureView, WorkspaceView
from adaviz.workspace.workspace import Workspace

_RING, _SPOT = 1.3, 4.5  # ems of radius: around a moving pointer, and left bright while its button is held
_RESTING_MS = 3000  # after which the ring goes, so that it does not sit on the picture all lecture
_MOUSE = (QEvent.Type.MouseMove, QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class SceneHeading(PictureView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("The scene's title"))
        self.setFixedHeight(workspace.state.theme.px(HEADING))

    def paint(self, painter: QPainter) -> None:
        index, scene = self.workspace.mode.presented_scene, scene_on_show(self.workspace)
        if index is not None and scene:
            paint_heading(painter, self.area, self.display.theme, scene, index, len(self.workspace.scenes))


class SceneWords(PictureView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("Caption"))

    def refresh(self) -> None:
        scene, revealed = scene_on_show(self.workspace), self.workspace.mode.revealed
        if scene and self.is_new(words_of(scene), revealed):
            self.setAccessibleDescription(sentences(scene.caption, scene.answer * revealed))
            self.update()

    def paint(self, painter: QPainter) -> None:
        if scene := scene_on_show(self.workspace):
            paint_words(painter, self.area, self.display.theme, scene, self.workspace.mode.revealed)


class Spotlight(WorkspaceView):
    """Lies over everything, and lets the mouse through to it."""

    def __init__(
        self, workspace: Workspace, parent: QWidget, ask_for_menu: Callable[[QPoint], object]
    ) -> None:
        super().__init__(workspace)
        self.setParent(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.pointer: QPoint | None = None
        self.held = False
        self._ask_for_menu = ask_for_menu
        self._resting = QTimer(self, singleShot=True, interval=_RESTING_MS)
        self._resting.timeout.connect(lambda: self._move_to(self.pointer if self.held else None, self.held))

    def follow(self, part: QWidget) -> None:
        for each in (part, *part.findChildren(QWidget)):
            each.setMouseTracking(True)
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return event.type() == QEvent.Type.ToolTip and self.workspace.only_points
        pressing = event.type() in _MOUSE[1:]
        if self.workspace.state.blank:
            if pressing:
                self.workspace.update(blank=False)
            return True
        if not self.workspace.only_points:
            return False
        at = event.globalPosition().toPoint()
        if pressing and event.button() == Qt.MouseButton.RightButton:
            self._ask_for_menu(at)
            return True
        drags = isinstance(watched, ChartView | QAbstractButton | QComboBox | QSlider)
        self._move_to(self.mapFromGlobal(at), not drags and bool(event.buttons() & Qt.MouseButton.LeftButton))
        self._resting.start()
        return False

    def refresh(self) -> None:
        if self.is_new(self.workspace.state.blank, self.workspace.only_points):
            self.pointer = None
            self.raise_()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.workspace.state.theme
        with QPainter(self) as painter:
            if self.workspace.state.blank:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)
            elif self.pointer is not None and self.held:
                shade = QRadialGradient(QPointF(self.pointer), _SPOT * theme.em)
                shade.setStops([(0.92, QColor(0, 0, 0, 0)), (1.0, QColor(0, 0, 0, 140))])
                painter.fillRect(self.rect(), shade)
            elif self.pointer is not None:
                painter.setRenderHint(SMOOTH)
                for stroke in (pen(theme.panel, 0.4 * theme.em, 0.7), pen(theme.ink, 0.18 * theme.em, 0.8)):
                    painter.setPen(stroke)
                    painter.drawEllipse(QPointF(self.pointer), _RING * theme.em, _RING * theme.em)

    def _move_to(self, pointer: QPoint | None, held: bool) -> None:
        reach = self.workspace.state.theme.px(_SPOT if held else _RING + 0.4)
        for place in (each for each in (self.pointer, pointer) if each is not None):
            self.update(QRect(place, place).adjusted(-reach, -reach, reach, reach))
        if held != self.held:
            self.update()
        self.pointer, self.held = pointer, held
