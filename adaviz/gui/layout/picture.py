"""The canvas with the rows that belong under it."""

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from adaviz.gui.controls.widgets import column
from adaviz.gui.panels.legend import Legend
from adaviz.gui.panels.tiles import Tiles
from adaviz.pictures.canvas import legend
from adaviz.pictures.drawing.plot import Y_GUTTER

_USEFUL_CANVAS = 14  # ems of height


class PictureColumn(QWidget):
    """Where the canvas would get too low, the tiles and then the legend fold away."""

    def __init__(self, canvases: QLayout, key: Legend, tiles: Tiles) -> None:
        super().__init__()
        self._legend, self._tiles = key, tiles
        self._has_tiles = self._needs_tiles = False
        self.tile_place = column()
        column(canvases, key, self.tile_place, spacing=0, parent=self).setStretchFactor(canvases, 1)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)

    def keep_tiles(self, wanted: bool, needed: bool) -> None:
        """Tiles that are `needed` stay however short the room is."""
        self._has_tiles, self._needs_tiles = wanted, needed
        self._fold()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fold()
        return super().event(event)

    def _fold(self) -> None:
        scene = self._legend.scene
        room = self.height() - _USEFUL_CANVAS * scene.theme.em
        room -= legend.height(scene, QRectF(self.rect()).adjusted(Y_GUTTER * scene.theme.em, 0, 0, 0))
        if self._has_tiles:
            self._tiles.setVisible(self._needs_tiles or room >= self._tiles.height())
        self._legend.setVisible(room >= 0)
