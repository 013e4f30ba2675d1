"""The lecturer's notes: on the other screen during Present, and on paper."""

from collections.abc import Sequence
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QScreen
from PySide6.QtWidgets import QWidget

from adaviz.core.project import Scene
from adaviz.drawing.devices import Drawing, Size
from adaviz.drawing.display import Display
from adaviz.drawing.primitives import LEFT, SMOOTH, draw_box, pen
from adaviz.drawing.prose import Prose, scalable_font, shrinking
from adaviz.drawing.text import Writer
from adaviz.drawing.theme import Theme, colour
from adaviz.features.lectures.slides import slide_drawing
from adaviz.language import _
from adaviz.workspace.controls.views import PictureView
from adaviz.workspace.workspace import Workspace

_SLIDE, _SLIDE_SHARE = Size(1280, 720), 0.5  # of the width of a page of notes
_LINES = 28  # of notes on a screen, to its height


@lru_cache(maxsize=4)
def _fitted(text: str, width: float, height: float, pixels: int) -> Prose:
    return shrinking(lambda size: Prose(text, width, scalable_font(size), airy=True), pixels, height)


def _paint_fitted(painter: QPainter, rect: QRectF, text: str, pixels: int, theme: Theme) -> None:
    prose = _fitted(text, rect.width(), rect.height(), pixels)
    zoom = rect.height() / max(prose.height, rect.height(), 1)
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(zoom, zoom)
    prose.paint(painter, QPointF(), theme.ink)
    painter.restore()


def notes_drawing(
    scenes: Sequence[Scene], index: int, display: Display, size: Size, revealed: bool
) -> Drawing:
    """A page with the slide, and the notes beside it."""
    slide = slide_drawing(scenes, index, display, _SLIDE, revealed)
    return Drawing(partial(_paint_page, slide, scenes[index].notes), display, size)


def _paint_page(slide: Drawing, notes: str, painter: QPainter, rect: QRectF, display: Display) -> None:
    theme, em = display.theme, display.theme.em
    rect, zoom = rect.adjusted(em, em, -em, -em), _SLIDE_SHARE * rect.width() / _SLIDE.width
    zoom = min(zoom, rect.height() / _SLIDE.height)
    box = QRectF(rect.left(), rect.top(), zoom * _SLIDE.width, zoom * _SLIDE.height)
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(zoom, zoom)
    slide.paint(painter)
    painter.restore()
    draw_box(painter, box, colour(theme.panel, 0), pen(theme.line), 0)
    _paint_fitted(painter, rect.adjusted(box.width() + 1.5 * em, 0, 0, 0), notes, theme.px(1), theme)


class NotesScreen(PictureView):
    """A window of its own, on a screen that does not show Present. It leaves the keys to Present."""

    def __init__(self, workspace: Workspace, present: QWidget) -> None:
        super().__init__(workspace, _("My notes"))
        self.setWindowTitle(_("My notes"))
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._present = present
        self._asked: bool | None = None  # None until the lecturer has chosen
        present.destroyed.connect(self.deleteLater)
        # The windows of an unplugged screen are moved to another, which may be the class's.
        QGuiApplication.instance().screenRemoved.connect(self._screens_changed)  # type: ignore[union-attr]
        for screen in QGuiApplication.screens():
            screen.geometryChanged.connect(self._screens_changed)

    def other_screen(self) -> QScreen | None:
        """A mirrored screen has the same place as the one that it mirrors."""
        if len(QGuiApplication.screens()) < 2:
            return None
        taken = self._present.window().screen().geometry()
        return next(
            (each for each in QGuiApplication.screens() if not each.geometry().intersects(taken)), None
        )

    def switch(self) -> None:
        if self.other_screen() is None:
            self.workspace.say(_("Notes need a second screen that does not mirror this one."))
        else:
            self._asked = not self.isVisible()
            self.place()

    def place(self) -> None:
        """Unasked, they come only to the main screen: any other may be the projector."""
        screen, workspace, wanted = self.other_screen(), self.workspace, self._asked
        if wanted is None:
            wanted = screen is QGuiApplication.primaryScreen() and any(
                each.notes for each in workspace.scenes
            )
        if not (
            screen and wanted and self._present.isVisible() and workspace.mode.presented_scene is not None
        ):
            self.hide()
        elif not (self.isVisible() and screen.geometry().contains(self.geometry().center())):
            self.setScreen(screen)
            self.setGeometry(screen.geometry())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
            self.show()

    def _screens_changed(self) -> None:
        self._asked = False
        self.hide()

    def paint(self, painter: QPainter) -> None:
        index, scenes, theme = self.workspace.mode.presented_scene, self.workspace.scenes, self.display.theme
        if index is None:
            return
        scene, line = scenes[index], self.height() / _LINES
        area, size = self.area.adjusted(2 * line, line, -2 * line, -line), line / theme.em
        painter.setRenderHint(SMOOTH)
        writer, band = Writer(painter, theme), QRectF(area.left(), area.top(), area.width(), 2 * line)
        writer.line(band, f"{index + 1} / {len(scenes)}   {scene.title}", size=1.2 * size, bold=True)
        if index + 1 < len(scenes):
            band.moveBottom(area.bottom())
            writer.line(
                band, _("Next scene: {title}", title=scenes[index + 1].title), theme.muted, LEFT, size
            )
        text = scene.notes
        if not self.workspace.mode.revealed:
            text += f"\n\n**{_('The next click reveals')}**\n{scene.answer}"
        _paint_fitted(painter, area.adjusted(0, 3 * line, 0, -3 * line), text, round(line), theme)
