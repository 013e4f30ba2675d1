"""A player's moments, colours and script, packed as HTML that can share a page with anything."""

import json
import re
import zlib
from base64 import b64encode
from html import escape
from string import Template
from typing import Any

from adaviz.drawing import devices
from adaviz.drawing.devices import Drawing
from adaviz.drawing.recorder import Pieces
from adaviz.drawing.theme import DARK, LIGHT, Theme
from adaviz.features.canvas.regions import palette
from adaviz.language import _, current_language
from adaviz.locate import RESOURCES

_COLOURS = ("window", "panel", "line", "ink", "muted", "learner", "learner_soft", "mistake", "held_out")


def fragment(data: dict[str, Any], pieces: Pieces, still: Drawing, description: str) -> str:
    """One player. `still` is the picture that remains where scripts are off."""
    theme = still.display.theme
    data = data | {
        "pieces": list(pieces.numbers),
        "style": _file("player.css"),
        "colours": {name: getattr(theme, name) for name in _COLOURS},
        "isDark": theme.is_dark,
        "darker": _dark_colours(pieces) if theme.follows_reader else None,
        "words": _words() | data.get("words", {}),
    }
    return Template(_file("player.html")).substitute(
        language=current_language(),
        data=b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode(),
        still=b64encode(devices.png(still)).decode(),
        description=escape(description),
        script=_file("player.js"),
    )


def whole_page(player: str, title: str) -> str:
    """It holds nothing that a host would take on, if it is pasted whole. The script adds that."""
    return Template(_file("page.html")).substitute(title=escape(title), player=player)


def _file(name: str) -> str:
    return (RESOURCES / "player" / name).read_text("utf-8")


def _dark_colours(pieces: Pieces) -> dict[str, str]:
    """The dark theme's colour for each light one in use, so that the moments are kept only once."""
    used = {*re.findall('="(#[0-9a-f]{6})', "".join(pieces.numbers)), *_all_colours(LIGHT)[: len(_COLOURS)]}
    darker: dict[str, str] = {}
    for light, dark in zip(_all_colours(LIGHT), _all_colours(DARK), strict=True):
        if light in used:
            darker.setdefault(light, dark)
    return darker


def _all_colours(theme: Theme) -> list[str]:
    shades = palette(theme, len(theme.classes)).ravel().tolist()
    named = [getattr(theme, name) for name in _COLOURS]
    return [*named, *theme.classes, *(f"#{shade & 0xFFFFFF:06x}" for shade in shades)]


def _words() -> dict[str, str]:
    return {
        "play": _("Play"),
        "pause": _("Pause"),
        "next": _("Next phase"),
        "previous": _("Previous phase"),
        "forward": _("Next round"),
        "back": _("Previous round"),
        "timeline": _("Error by round"),
        "chapters": _("Scenes"),
        "keys": _("Arrow keys: rounds · with Shift: phases · Space: play"),
    }
