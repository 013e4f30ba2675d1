"""Qt for a command that draws but opens no window."""

import os
import sys
from pathlib import Path

from adaviz.pictures.startup import require_qt


def start_headless() -> None:
    """Call before importing anything that draws: a missing system library then gets a clear message."""
    require_qt(window=False)
    from PySide6.QtGui import QFont, QGuiApplication
    from PySide6.QtWidgets import QApplication

    if QGuiApplication.instance():
        return
    if sys.platform == "win32":  # there the offscreen platform has no fonts but those of this folder
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["SYSTEMROOT"], "Fonts")))
    QApplication(["adaviz", "-platform", "offscreen"])  # a pyqtgraph scene needs more than QGuiApplication
    if sys.platform == "win32":
        QGuiApplication.setFont(QFont(["Segoe UI", "Microsoft YaHei", "Segoe UI Symbol"]))
