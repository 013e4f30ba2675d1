"""The language of everything the user reads."""

import gettext
import os
import re
import sys
from typing import Any

from adaviz.locate import RESOURCES

LANGUAGES = ("en", "zh")

_translations = gettext.NullTranslations()
_current = "en"


def system_language() -> str:
    """By the variables that gettext reads, which macOS terminals set too, or by Windows's display language."""
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    chosen = next(filter(None, names), "")
    if sys.platform == "win32" and not chosen:
        from ctypes import windll
        from locale import windows_locale

        chosen = windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return "zh" if chosen.lower().startswith("zh") else "en"


def set_language(code: str) -> None:
    global _translations, _current
    _translations = gettext.translation("adaviz", RESOURCES / "locale", [code], fallback=True)
    _current = code


def current_language() -> str:
    return _current


def _(message: str, /, **values: Any) -> str:
    """Translate, then fill in the {fields}."""
    text = _translations.gettext(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """As `_`, for a sentence about a {count} of things."""
    return _translations.ngettext(singular, plural, count).format(count=f"{count:,}", **values)


def sentences(*parts: str) -> str:
    """One after another. Chinese punctuation brings its own space."""
    return re.sub(r"(?<=[。！？]) ", "", " ".join(filter(None, parts)))


def N_(message: str) -> str:
    """Mark a message in a table; `_` translates it when it is shown."""
    return message
