"""Keeps a right-to-left name from reordering the sentence around it."""

from unicodedata import bidirectional

_LEFT_TO_RIGHT, _ISOLATE, _END_ISOLATE = "\u200e", "\u2068", "\u2069"
_CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_UNMARK = dict.fromkeys(map(ord, _CONTROLS))


def isolated(name: str) -> str:
    """A user's name, ready to stand in a line with other words or numbers. Most need no change."""
    if name.isascii():
        return name
    name = unmarked(name)  # its own controls could reach beyond it
    if not any(bidirectional(letter) in ("R", "AL", "AN") for letter in name):
        return name
    # The outer marks still hold where isolates are not understood, or a line breaks inside one.
    return f"{_LEFT_TO_RIGHT}{_ISOLATE}{name}{_END_ISOLATE}{_LEFT_TO_RIGHT}"


def unmarked(text: str) -> str:
    return text.translate(_UNMARK)
