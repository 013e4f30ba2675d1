"""Cutting long names to fit, so that they can still be told apart."""

from itertools import chain

from PySide6.QtCore import Qt

from adaviz.drawing.theme import Theme


def shortened(
    theme: Theme, names: list[str], room: float, size: float = 1.0, bold: bool = False
) -> list[str]:
    """Each loses its end. Those that would then read alike lose what they share."""
    metrics = theme.metrics(size, bold)
    cut = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) for name in names]
    alike: dict[str, list[int]] = {}
    for index, text in enumerate(cut):
        alike.setdefault(text, []).append(index)
    groups = [group for group in alike.values() if len(group) > 1]
    # All together if that will do, so that one group's names do not come to read like another's.
    for group in [list(chain(*groups)), *groups] if groups else []:
        for forms in _forms([names[index] for index in group]):
            texts = [metrics.elidedText(form, Qt.TextElideMode.ElideMiddle, room) for form in forms]
            if len(set(texts)) == len(texts):
                break
        for index, text in zip(group, texts, strict=True):
            cut[index] = text
        if len(set(cut)) == len(cut):
            break
    return cut


def _forms(names: list[str]) -> list[list[str]]:
    """The names whole, without the end that they share, and without the start too."""
    first = _shared(names)
    last = _shared([name[first:][::-1] for name in names])
    ended = [name[: len(name) - last] + "…" * bool(last) for name in names]
    return [names, ended, ["…" * bool(first) + name[first:] for name in ended]]


def _shared(names: list[str]) -> int:
    """The length of their common start."""
    differences = (at for at, letters in enumerate(zip(*names, strict=False)) if len(set(letters)) > 1)
    return next(differences, min(map(len, names)))
