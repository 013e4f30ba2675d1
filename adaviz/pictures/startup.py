"""Finding out, before Qt would abort the process, whether a window can be opened here."""

import ctypes
import os
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

from adaviz.language import _
from adaviz.locate import RESOURCES


class CannotOpenWindow(OSError):
    pass


def require_qt(window: bool = True) -> None:
    """Raises CannotOpenWindow with what to do. Qt's own message blames xcb-cursor whatever the cause."""
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "xcb") or "xcb"
    on_x11 = window and platform.startswith("xcb") and not os.environ.get("WAYLAND_DISPLAY")
    if on_x11 and not os.environ.get("DISPLAY"):
        raise CannotOpenWindow(_no_display())
    spec = find_spec("PySide6")
    assert spec is not None and spec.origin is not None
    platforms = Path(spec.origin).parent / "Qt" / "plugins" / "platforms"
    plugin = platforms / ("libqxcb.so" if on_x11 else "libqoffscreen.so")
    try:
        if plugin.exists():  # a distribution's own PySide6 keeps its plugins elsewhere, with their libraries
            ctypes.CDLL(str(plugin))
    except OSError as error:
        raise CannotOpenWindow(
            _(
                "Qt needs a system library that is missing ({cause}). On Debian or Ubuntu, run:\n"
                "  sudo apt-get install {packages}",
                cause=str(error).partition(":")[0],
                packages=" ".join(tomllib.loads((RESOURCES / "debian-packages.toml").read_text())),
            )
        ) from error
    if on_x11 and plugin.exists() and not _display_answers():
        raise CannotOpenWindow(_no_display())


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    # Left open on success: an X server whose last client leaves resets, and would turn Qt away meanwhile.
    if failed:
        xcb.xcb_disconnect(connection)
    return not failed


def _no_display() -> str:
    return _(
        "There is no display to open a window on. Run adaviz from a desktop, or over SSH with `ssh -X`. "
        "`adaviz train` and `adaviz export` work without one."
    )
