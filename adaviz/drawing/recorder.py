"""A stand-in for QPainter that keeps what is drawn as pieces of SVG, for the player.

Hundreds of moments share most of their pieces, so each is kept once. Qt's own SVG writer repeats the whole
state for every shape, which takes several times the time and twenty times the room.
"""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple, cast

import numpy as np
from PySide6.QtCore import QBuffer, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPainterPath, QPen, QTransform

from adaviz.core.arrays import Array, Floats, Indices

STEPS = 4  # to a pixel, in a marker's place; player.js divides by the same
_CAPS = {
    Qt.PenCapStyle.SquareCap: ' stroke-linecap="square"',
    Qt.PenCapStyle.RoundCap: ' stroke-linecap="round"',
}
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
_VERBS = {QPainterPath.ElementType.MoveToElement: "M", QPainterPath.ElementType.LineToElement: "L"}
_VERBS |= {QPainterPath.ElementType.CurveToElement: "C", QPainterPath.ElementType.CurveToDataElement: " "}


class Pieces:
    """What the recordings of one player share."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}  # of each piece, in order
        self.markers: dict[int, int] = {}  # the piece that draws each sprite

    def number(self, piece: str) -> int:
        return self.numbers.setdefault(piece, len(self.numbers))


def _packed(numbers: Array) -> str:
    return b64encode(numbers.astype("<i2").tobytes()).decode()


class _PainterState(NamedTuple):
    pen: QPen | None = None
    brush: QColor | None = None
    opacity: float = 1.0
    closing: str = ""  # the tags opened since the last `save`


class Recorder:
    """Has only those of QPainter's methods that the canvas and the card call."""

    def __init__(self, pieces: Pieces) -> None:
        self._pieces = pieces
        self._drawn: list[str] = []
        self._state = _PainterState()
        self._saved: list[_PainterState] = []

    @classmethod
    def record(cls, pieces: Pieces, paint: Callable[[QPainter], object]) -> list[int]:
        return [pieces.number(piece) for piece in cls(pieces)._run(paint)]

    def _run(self, paint: Callable[[QPainter], object]) -> list[str]:
        self.save()
        paint(cast("QPainter", self))
        self.restore()
        return self._drawn

    def stamp(
        self, xs: Floats, ys: Floats, sprites: Indices, depths: Array, draw: Callable[[QPainter, int], object]
    ) -> None:
        """Records markers as "*" and a JSON list: the piece with their places, their kinds, and each one's kind.

        A kind is a piece and its depth, by which the player sorts them. Places are kept apart and in one order,
        since most moments change only the sizes. Arrays are of 16-bit numbers, in base64.
        """
        known = self._pieces.markers
        for sprite in set(sprites.tolist()) - known.keys():
            drawn = Recorder(self._pieces)._run(lambda painter, sprite=sprite: draw(painter, sprite))  # type: ignore[misc]
            known[sprite] = self._pieces.number("".join(drawn))
        order = np.lexsort((ys, xs))
        places = self._pieces.number(_packed(np.rint([xs[order] * STEPS, ys[order] * STEPS])))
        used, first, codes = np.unique(sprites, return_index=True, return_inverse=True)
        kinds = [
            (known[sprite], depth)
            for sprite, depth in zip(used.tolist(), depths[first].tolist(), strict=True)
        ]
        self._drawn.append("*" + json.dumps([places, kinds, _packed(codes[order])], separators=(",", ":")))

    def write(
        self, x: float, baseline: float, text: str, share: float, pixels: int, bold: bool, ink: str
    ) -> None:
        """With that share of the text left of x, however wide the reader's font makes it."""
        style = f' font-size="{pixels}"' + ' font-weight="600"' * bold + self._faded()
        place = f'x="{x:.1f}" y="{baseline:g}" text-anchor="{_ANCHORS[share]}"'
        self._drawn.append(f'<text {place} fill="{ink}"{style}>{escape(text)}</text>')

    def embed(self, rect: QRectF, svg: str) -> None:
        """A picture of its own, fitted to `rect`."""
        inside, view = svg.partition(">")[2], re.search('viewBox="[^"]*"', svg)
        self._drawn += [f'<svg {_box(rect)} {view[0] if view else ""} fill="#000">', inside]

    def fill_boxes(self, boxes: Array) -> None:
        """Rows of left, top, width, height and a pixel value."""
        box = '<rect x="%g" y="%g" width="%g" height="%g" fill="#%06x"/>'
        rows = [(x, y, width, height, int(value) & 0xFFFFFF) for x, y, width, height, value in boxes.tolist()]
        self._drawn.append(f'<g shape-rendering="crispEdges">{"".join(box % row for row in rows)}</g>')

    def segments(self, rows: Floats) -> None:
        """Rows of x0, y0, x1, y1."""
        self._path("M%g %gL%g %g" * len(rows) % tuple(rows.round(1).ravel().tolist()), None, self._state.pen)

    def curve(self, xs: Floats, ys: Floats, stroke: QPen) -> None:
        places = tuple(np.column_stack([xs, ys]).round(1).ravel().tolist())
        self._path("M" + "%g %g " * len(xs) % places, None, stroke)

    def save(self) -> None:
        self._saved.append(self._state)
        self._state = self._state._replace(closing="")

    def restore(self) -> None:
        self._drawn += [self._state.closing] * bool(self._state.closing)
        self._state = self._saved.pop()

    def setPen(self, pen: QPen | Qt.PenStyle) -> None:
        self._state = self._state._replace(pen=pen if isinstance(pen, QPen) else None)

    def setBrush(self, brush: QColor | Qt.BrushStyle) -> None:
        self._state = self._state._replace(brush=brush if isinstance(brush, QColor) else None)

    def setOpacity(self, opacity: float) -> None:
        self._state = self._state._replace(opacity=opacity)

    def setRenderHint(self, *_hint: object) -> None:
        """The browser smooths as it sees fit."""

    def setLayoutDirection(self, _direction: object) -> None:
        """The style sheet sets it."""

    def setClipRect(self, rect: QRectF) -> None:
        """Clips by a nested <svg>. A clip path would need an id, which another player on the page might have too."""
        self._open(f'<svg {_box(rect)} viewBox="{" ".join(f"{n:.1f}" for n in _numbers(rect))}">', "</svg>")

    def setTransform(self, by: QTransform, combine: bool) -> None:
        assert combine
        self._open(
            f'<g transform="matrix({by.m11()} {by.m12()} {by.m21()} {by.m22()} {by.dx()} {by.dy()})">', "</g>"
        )

    def translate(self, *offset: float | QPointF) -> None:
        by = QPointF(*offset)
        self.setTransform(QTransform.fromTranslate(by.x(), by.y()), True)

    def rotate(self, degrees: float) -> None:
        self.setTransform(QTransform().rotate(degrees), True)

    def fillRect(self, rect: QRectF, fill: QColor) -> None:
        self._shape(f"rect {_box(rect.normalized())}", fill, None)

    def drawRoundedRect(self, rect: QRectF, radius: float, _same: float) -> None:
        self._shape(f'rect {_box(rect.normalized())} rx="{radius:.1f}"', self._state.brush, self._state.pen)

    def drawEllipse(self, centre: QPointF, radius: float, _same: float) -> None:
        circle = f'circle cx="{centre.x():.1f}" cy="{centre.y():.1f}" r="{radius:.2f}"'
        self._shape(circle, self._state.brush, self._state.pen)

    def drawLine(self, line: QLineF | QPointF, end: QPointF | None = None) -> None:
        self.drawPolyline([line.p1(), line.p2()] if isinstance(line, QLineF) else [line, end or QPointF()])

    def drawPolyline(self, points: list[QPointF]) -> None:
        self._path("M" + " ".join(f"{at.x():.1f} {at.y():.1f}" for at in points), None, self._state.pen)

    def fillPath(self, path: QPainterPath, fill: QColor) -> None:
        self._path(_outline(path), fill, None)

    def strokePath(self, path: QPainterPath, stroke: QPen) -> None:
        self._path(_outline(path), None, stroke)

    def drawImage(self, rect: QRectF, image: QImage) -> None:
        self._drawn.append(image_tag(rect, image, "png"))

    def _open(self, tag: str, closing: str) -> None:
        self._drawn.append(tag)
        self._state = self._state._replace(closing=closing + self._state.closing)

    def _path(self, outline: str, fill: QColor | None, stroke: QPen | None) -> None:
        self._shape(f'path d="{outline}"', fill, stroke)

    def _shape(self, shape: str, fill: QColor | None, stroke: QPen | None) -> None:
        style = f' fill="#{_rgba(fill):08x}"' if fill is not None else ""
        if stroke is not None:
            width = stroke.widthF()
            style += f' stroke="#{_rgba(stroke.color()):08x}" stroke-width="{width:.2f}"'
            style += _CAPS.get(stroke.capStyle(), "")
            if dashes := stroke.dashPattern():
                style += f' stroke-dasharray="{" ".join(f"{dash * width:.1f}" for dash in dashes)}"'
        self._drawn.append(f"<{shape}{style}{self._faded()}/>")

    def _faded(self) -> str:
        return f' opacity="{self._state.opacity}"' if self._state.opacity < 1 else ""


def image_tag(rect: QRectF, image: QImage, kind: str) -> str:
    buffer = QBuffer()
    QImageWriter(buffer, kind.encode()).write(image)
    data = b64encode(buffer.data().data()).decode()
    return f'<image {_box(rect)} preserveAspectRatio="none" href="data:image/{kind};base64,{data}"/>'


def _rgba(colour: QColor) -> int:
    alpha, rgb = divmod(colour.rgba(), 1 << 24)
    return rgb << 8 | alpha


def _numbers(rect: QRectF) -> tuple[float, ...]:
    return cast("tuple[float, ...]", rect.getRect())


def _box(rect: QRectF) -> str:
    return 'x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"'.format(*_numbers(rect))


def _outline(path: QPainterPath) -> str:
    """Of a marker, which is a closed shape."""
    elements = [cast("Any", path.elementAt(index)) for index in range(path.elementCount())]
    return "".join(f"{_VERBS[each.type]}{each.x:.2f} {each.y:.2f}" for each in elements) + "z"
