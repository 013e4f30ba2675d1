"""What the message bar says of a table that has just been read."""

from adaviz.files.tables import Reading
from adaviz.files.tables.wording import quoted
from adaviz.language import ngettext, sentences
from adaviz.pictures.theme import Theme

_TAKEN_EMS = 46  # of the window's width, by the message's offers and the buttons beside it
_MOST_NOTES = 6


def summary(name: str, reading: Reading, added: str, theme: Theme, width: int) -> str:
    """The highlights and `added` always, then as many other notes as two lines hold. The preview has them all."""
    count = len(reading.dataset)
    opened = ngettext(
        "Read {count} point from {name}.", "Read {count} points from {name}.", count, name=quoted(name)
    )
    notes = [note for note in dict.fromkeys(reading.notes) if note not in reading.highlights]
    room = 1.9 * (width - theme.px(_TAKEN_EMS))  # less what wrapping wastes
    for shown in range(min(len(notes), _MOST_NOTES), -1, -1):
        left = len(notes) - shown
        more = ngettext("The details have {count} more note.", "The details have {count} more notes.", left)
        text = sentences(opened, *reading.highlights[::-1], *notes[:shown], more if left else "", added)
        if theme.metrics().horizontalAdvance(text[:1000]) <= room:
            break
    return text
