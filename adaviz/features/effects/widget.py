"""The Effects view as a widget."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from adaviz.features.effects.painting import paint_effects
from adaviz.language import _
from adaviz.workspace.controls.views import PictureView
from adaviz.workspace.workspace import Workspace


class EffectsView(PictureView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _("Effects"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 160)

    def paint(self, painter: QPainter) -> None:
        paint_effects(painter, self.area, self.display)
