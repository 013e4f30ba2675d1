"""Qt for a command that draws but opens no window."""

import sys

from adaviz.pictures.startup import require_qt


def start_headless() -> None:
    """Call before importing anything that draws: a missing system library then gets a clear message."""
    require_qt(window=False)
    from PySide6.QtWidgets import QApplication

    if QApplication.instance():
        return
    # On Windows the offscreen platform cannot use the system's Chinese fonts, and the usual one shows nothing.
    platform = "windows" if sys.platform == "win32" else "offscreen"
    QApplication(["adaviz", "-platform", platform])  # a pyqtgraph scene needs more than QGuiApplication
