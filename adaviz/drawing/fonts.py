"""Text that no installed font can draw: the room that a browser will need for it, and which font to install."""

from functools import cache, lru_cache
from unicodedata import category, east_asian_width, name

from PySide6.QtGui import QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextOption

from adaviz.core.dataset import Dataset
from adaviz.drawing.theme import BASE_PIXELS, sized_font
from adaviz.language import N_, _

_ADVICE = N_("Some text shows as boxes. Install the font {font} (Linux: {package}) and restart.")


@cache
def _is_missing(letter: str) -> bool:
    is_visible = category(letter)[0] not in "CZ" and "VARIATION SELECTOR" not in name(letter, "")
    return is_visible and not sized_font(BASE_PIXELS, False)[1].inFontUcs4(ord(letter))


@lru_cache(maxsize=256)
def missing_letters(text: str) -> str:
    if text.isascii():
        return ""
    return "".join(filter(_is_missing, dict.fromkeys(text)))


def _stand_in(letter: str) -> str:
    if east_asian_width(letter) in "WF":
        return "\N{EM DASH}"
    if category(letter) == "Mn":
        return "\N{ZERO WIDTH SPACE}"
    return "D"


def measurable(text: str) -> str:
    """With a letter of about its width for each missing one, which Qt would measure as a narrow box."""
    return text.translate({ord(letter): _stand_in(letter) for letter in missing_letters(text)})


def broken(text: str, font: QFont, width: float, mode: QTextOption.WrapMode) -> tuple[str, ...]:
    """The text in lines of that width, with each missing letter as wide as in `measurable`."""
    layout, advance = QTextLayout(text, font), QFontMetricsF(font).horizontalAdvance
    missing, ranges, start = missing_letters(text), [], 0
    for letter in text:
        units = 1 + (ord(letter) > 0xFFFF)  # Qt counts in UTF-16
        if letter in missing:
            style, span = QTextCharFormat(), QTextLayout.FormatRange()
            style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            style.setFontLetterSpacing(advance(_stand_in(letter)) - advance(letter))
            span.start, span.length, span.format = start, units, style
            ranges.append(span)
        start += units
    layout.setFormats(ranges)
    option, lines, encoded = QTextOption(), [], text.encode("utf-16-le", "replace")
    option.setWrapMode(mode)
    layout.setTextOption(option)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        lines.append(encoded[start : start + 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
    return tuple(lines)


def font_advice(dataset: Dataset, *texts: str) -> str:
    """What to install, if the data's names, adaviz's own words or these texts cannot be drawn."""
    names = [*dataset.features, *dataset.class_names, dataset.target_name]
    if dataset.origin:
        names += [word for scale in dataset.origin.scales for word in scale.order]
    own_words = _("Play")
    missing = missing_letters("".join([own_words, *names, *texts]))
    if not missing:
        return ""
    message = _(_ADVICE)
    if missing_letters(message):  # the advice itself must be legible
        message = _ADVICE
    font, package = _font_for(missing[0])
    return message.format(font=font, package=package)


def _font_for(letter: str) -> tuple[str, str]:
    """Its name and Debian's package. Noto has a font for each script, whose name starts those of its letters."""
    is_wide = east_asian_width(letter) in "WFH"
    if is_wide and category(letter) == "So":
        return "Noto Color Emoji", "fonts-noto-color-emoji"
    if is_wide:
        return "Noto Sans CJK", "fonts-noto-cjk"
    if category(letter)[0] in "LM":
        return f"Noto Sans for {name(letter, 'this script').split()[0].title()}", "fonts-noto-core"
    return "Noto Sans Symbols", "fonts-noto-core"
