"""Worked solutions and blank worksheets: draws their pictures and writes their files."""

from base64 import b64encode
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from adaviz.core.frame import Frame
from adaviz.core.view import Layers, Project, View
from adaviz.explain.remarks import ending
from adaviz.files.atomic import replacing
from adaviz.files.authorship import sealed
from adaviz.files.handouts import content
from adaviz.files.handouts.html import html_page
from adaviz.files.handouts.latex import latex_source, pictures_path
from adaviz.language import _
from adaviz.pictures.drawing.formulas import formula_svg
from adaviz.pictures.export import Steps, devices, finished
from adaviz.pictures.export.drawings import TYPE_SCALE, Drawing, Size, numbered_canvas, scene_of
from adaviz.pictures.scene import Scene
from adaviz.pictures.theme import LIGHT

SUFFIXES = (".html", ".tex")
_SIZE = Size(1080, 864)
_MOST_VECTOR_POINTS = 1_000  # beyond them, a page's pictures are smaller and quicker as PNG
_BARE = Layers("off", False, False, False, False, False, strips="off")


def write_handout(path: Path, sheets: Sequence[tuple[str, Project]], *, blank: bool) -> None:
    """Each title and project starts a new page of HTML or LaTeX, by the suffix. Needs `start_headless`."""
    scenes = [(title, scene_of(project)) for title, project in sheets]
    finished(handout_steps(path, scenes, blank, content.USUAL_ROUNDS))


def handout_files(path: Path) -> list[Path]:
    """All that a handout of this name is written to."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(_("A handout's name must end in .html or .tex, unlike {name}.", name=path.name))
    return [path, pictures_path(path)] if suffix == ".tex" else [path]


def handout_steps(path: Path, sheets: Sequence[tuple[str, Scene]], blank: bool, last: int) -> Steps:
    suffix = path.suffix.lower()
    with replacing(path) as temporary:
        if suffix == ".html":
            made = yield from _sheets(sheets, blank, last, _data_url)
            temporary.write_bytes(
                sealed(html_page(made, lambda latex: formula_svg(latex, LIGHT.ink)), suffix)
            )
            return
        with devices.pdf_pages(_SIZE) as (buffer, add):
            made = yield from _sheets(sheets, blank, last, lambda drawing: str(add(_flattened(drawing))))
        beside = pictures_path(path)
        temporary.write_bytes(sealed(latex_source(made, beside.name), suffix))
        with replacing(beside) as pictures:
            pictures.write_bytes(devices.contents(buffer))


def round_drawing(scene: Scene, t: int, blank: bool) -> Drawing:
    """A worksheet's picture has only the points, all of one size."""
    if not scene.run.rounds:
        raise ValueError(_("There are no rounds to work through. {reason}", reason=ending(scene.run).text))
    layers = _BARE if blank else replace(scene.layers, strips="off")
    theme = replace(LIGHT, scale=TYPE_SCALE)
    frame = Frame(scene.run, 0 if blank else t)
    view = View.fitting(scene.document) if blank and scene.view.scores else scene.view  # no scores yet
    shown = Scene(frame, view, layers, theme, doubled_alpha=scene.doubled_alpha)
    compose = partial(numbered_canvas, content.followed_rows(scene.run))
    return Drawing(compose, shown, _SIZE, 440 * 352 if blank else 480 * 384)


def _sheets(
    sheets: Sequence[tuple[str, Scene]], blank: bool, last: int, place: Callable[[Drawing], str]
) -> Generator[float, None, list[content.Sheet]]:
    made = []
    for index, (title, scene) in enumerate(sheets):
        run, doubled = scene.run, scene.doubled_alpha
        count, sections = min(last, len(run.rounds)), []
        picture = place(round_drawing(scene, 1, blank))
        for t in range(1, count + 1):
            if t > 1 and not blank:
                picture = place(round_drawing(scene, t, blank))
            sections.append(content.section(Frame(run, t), picture, blank, doubled))
            yield (index + t / count) / len(sheets)
        made.append(content.sheet(title, run, sections, blank, doubled))
    return made


def _is_crowded(drawing: Drawing) -> bool:
    return len(drawing.scene.dataset) > _MOST_VECTOR_POINTS


def _data_url(drawing: Drawing) -> str:
    kind, encode = ("png", devices.png) if _is_crowded(drawing) else ("svg+xml", devices.svg)
    return f"data:image/{kind};base64,{b64encode(encode(drawing)).decode()}"


def _flattened(drawing: Drawing) -> Drawing:
    """The same picture, as pixels if it is crowded."""
    if not _is_crowded(drawing):
        return drawing
    pixels = devices.image(drawing)
    return drawing._replace(compose=lambda painter, rect, _scene: painter.drawImage(rect, pixels))
