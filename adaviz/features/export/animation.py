"""Training as an animated GIF, written frame by frame: Pillow's `save_all` would keep every frame until the end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, ClassVar

import numpy as np
from PIL import GifImagePlugin, Image
from PySide6.QtGui import QImage

from adaviz.core.arrays import Array
from adaviz.core.frame import Cursor, Phase
from adaviz.core.progress import Progress
from adaviz.drawing import devices
from adaviz.drawing.devices import TYPE_SCALE, Drawing, Size
from adaviz.drawing.display import Display
from adaviz.features.export.export import Export, Format
from adaviz.features.export.picture import CanvasView
from adaviz.features.figures.drawings import at, sheet_rounds, suits_square
from adaviz.files.authorship import sealed
from adaviz.files.disk import replacing
from adaviz.language import N_

_UNCHANGED = 0  # the transparent index; in the look-up table, a colour not met yet
_COLOURS, _COMMONEST = 255, 150
_KEEP_FRAME = 1  # GIF's disposal method
_AT_ONCE = 256  # colours; their distances to the palette then stay in the cache

_PHASE_MS, _SLOWEST_MS, _FASTEST_MS, _REST_MS = 1200, 1000, 100, 2500
_ALL_ROUNDS_MS = 20_000
_NO_AXES = ("round", "title", "legend")  # options


@dataclass(frozen=True)
class AnimationView(CanvasView):
    options: tuple[str, ...] = ("round", "axes", "title", "legend")
    spans_rounds: bool = True
    by_phase: bool = False


class AnimationExport(Export):
    title = N_("Animation")
    formats: ClassVar = {
        ".gif": Format("GIF", N_("Plays in a loop from round 0. The preview is its last frame."))
    }
    views: ClassVar[dict[str, AnimationView]] = {
        "rounds": AnimationView(N_("Round by round")),
        "phases": AnimationView(N_("Phase by phase"), usual_rounds=10, by_phase=True),
        "effects": AnimationView(N_("Effects view, round by round"), _NO_AXES, kind="effects"),
        "scores": AnimationView(N_("Scores view, round by round"), _NO_AXES, kind="scores"),
    }
    default_size = Size(960, 600)
    themed = True

    @classmethod
    def usual_size(cls, key: str, display: Display) -> Size | None:
        display = cls.views[key].shown(display)
        if display.shows_effects:
            return Size(1280, 800)
        if suits_square(display):
            return Size(720, 720)
        return cls.default_size

    def preview(self, room: Size) -> QImage:
        return devices.fitted_image(self._last_frame(), room)

    def write_files(self, path: Path, progress: Progress) -> None:
        with replacing(path) as temporary:
            gif = _gif(self._last_frame(), self.views[self.key].by_phase, progress)
            temporary.write_bytes(sealed(gif, ".gif"))

    def _last_frame(self) -> Drawing:
        return self.views[self.key].drawing(self.themed_display(TYPE_SCALE), self.page_size, self.options)


def palette_for(essential: Sequence[int], samples: Iterable[Array]) -> Array:
    """The essential and the commonest colours exactly, and a spread of the blends at their edges."""
    # The middle one of three equal neighbours lies in a flat area, where a wrong colour would show.
    flat, blended = [], []
    for pixels in samples:
        middle = pixels[:, 1:-1]
        even = (middle == pixels[:, 2:]) & (middle == pixels[:, :-2])
        flat.append(middle[::3][even[::3]])
        blended.append(middle[~even])
    colours, counts = np.unique(np.concatenate(flat), return_counts=True)
    exact = list(dict.fromkeys([*essential, *colours[np.argsort(-counts)].tolist()]))[:_COMMONEST]
    rest = _channels(np.unique(np.concatenate([colours, *blended]))).astype(np.uint8)
    spread = Image.fromarray(rest[None]).quantize(_COLOURS - len(exact), Image.Quantize.MAXCOVERAGE)
    return np.vstack([_channels(np.array(exact)), np.reshape(spread.getpalette() or (), (-1, 3))])[:_COLOURS]


class GifWriter:
    """Takes frames as rows of 0xRRGGBB. One palette serves all, so that nothing flickers."""

    def __init__(self, file: BinaryIO, size: tuple[int, int], palette: Array) -> None:
        self._file, self._palette = file, palette.astype(np.float32)
        # Pillow's own mapping keeps six bits a channel, which would tint the white.
        self._indices = np.zeros(1 << 24, dtype=np.uint8)
        self._shown = np.full(size[::-1], _UNCHANGED, dtype=np.uint8)
        screen = Image.new("P", size)
        screen.putpalette(bytes(3) + palette.astype(np.uint8).tobytes())
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0})[0])

    def add(self, pixels: Array, milliseconds: int) -> None:
        # Most of a picture is long runs of one colour, so each run is looked up once.
        flat = pixels.ravel()
        starts = np.append(0, np.flatnonzero(flat[1:] != flat[:-1]) + 1)
        colours = flat[starts]
        new = np.unique(colours[self._indices[colours] == _UNCHANGED])
        for start in range(0, len(new), _AT_ONCE):
            self._indices[new[start : start + _AT_ONCE]] = self._nearest(new[start : start + _AT_ONCE])
        indices = self._indices[colours].repeat(np.diff(starts, append=flat.size)).reshape(pixels.shape)
        changes, self._shown = indices * (indices != self._shown), indices
        self._file.writelines(
            GifImagePlugin.getdata(
                Image.fromarray(changes), duration=milliseconds, transparency=_UNCHANGED, disposal=_KEEP_FRAME
            )
        )

    def finish(self) -> None:
        self._file.write(b";")

    def _nearest(self, colours: Array) -> Array:
        products = _channels(colours).astype(np.float32) @ self._palette.T
        return np.asarray(((self._palette**2).sum(axis=1) - 2 * products).argmin(axis=1) + 1)


def _channels(colours: Array) -> Array:
    return np.column_stack([colours >> shift & 0xFF for shift in (16, 8, 0)])


def _gif(drawing: Drawing, by_phase: bool, progress: Progress) -> bytes:
    """From round 0 to the drawing's own round."""
    display = drawing.display
    phases = display.phases if by_phase else (Phase.COMBINE,)
    cursors = [Cursor(), *(Cursor(t, phase) for t in range(1, display.cursor.t + 1) for phase in phases)]
    file = BytesIO()
    writer = GifWriter(file, drawing.size, _palette(drawing, progress))
    for index, cursor in enumerate(cursors):
        writer.add(_pixels(drawing, cursor), _duration(index, len(cursors), by_phase))
        progress((index + 1) / len(cursors))
    writer.finish()
    return file.getvalue()


def _palette(drawing: Drawing, progress: Progress) -> Array:
    """From the theme's colours and a sample of the frames."""
    display, theme = drawing.display, drawing.display.theme
    samples = []
    for t in sheet_rounds(display.cursor.t, 4):
        samples.append(_pixels(drawing, Cursor(t)))
        progress(0.0)
    inks = [theme.panel, theme.ink, theme.muted, theme.line, theme.learner, theme.mistake]
    inks += theme.classes[: max(len(display.dataset.classes), 2)]
    return palette_for([int(ink[1:], 16) for ink in inks], samples)


def _pixels(drawing: Drawing, cursor: Cursor) -> Array:
    image = devices.image(drawing._replace(display=at(drawing.display, cursor)))
    return np.frombuffer(image.constBits(), np.uint32).reshape(drawing.size[::-1]) & 0xFFFFFF


def _duration(index: int, count: int, by_phase: bool) -> int:
    """Of one frame, in milliseconds."""
    if index == count - 1:
        return _REST_MS
    if index == 0 or by_phase:
        return _PHASE_MS
    return min(max(_ALL_ROUNDS_MS // count, _FASTEST_MS), _SLOWEST_MS)
