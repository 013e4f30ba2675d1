"""A run or a lecture as a web player: which moments it holds, and how one leads to the next."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtGui import QImage

from adaviz.core.frame import Cursor, Phase
from adaviz.core.learners.learner import FULL_DEPTH
from adaviz.core.progress import Progress, ignore_progress
from adaviz.core.project import Scene
from adaviz.core.round import Stop
from adaviz.drawing import devices
from adaviz.drawing.devices import AREA, TYPE_SCALE, Drawing, Size
from adaviz.drawing.display import Display
from adaviz.drawing.prose import prose_html
from adaviz.drawing.recorder import Pieces
from adaviz.drawing.theme import Theme
from adaviz.explain.phases import phase_name
from adaviz.explain.stopping import why_stopped
from adaviz.features.export.export import Export, ExportView, Format, write_sealed
from adaviz.features.export.handout import page_title
from adaviz.features.export.player_html import fragment, whole_page
from adaviz.features.export.player_moments import Moments
from adaviz.features.figures import drawings
from adaviz.features.lectures import slides
from adaviz.language import N_, _, sentences
from adaviz.workspace.playback import Click, clicks_of, story_step

_LEAST_ROUNDS, _MOST_ROUNDS = 6, 200
_MOST_IN_A_CELL, _MOST_SLOW_IN_A_CELL = 50, 10  # a notebook's user is waiting
_BYTES = 560_000  # of compressed moments for a desk: under 1 MB as text, with the still picture
_LECTURE_SECONDS = 3.0  # that Play stays at each of a lecture's stops
_READING_SPEED = 15  # letters a second, for which it stays longer at new words
_STILL = Size(880, 550)


@dataclass(frozen=True)
class PlayerView(ExportView):
    options: tuple[str, ...] = ("round", "point")
    spans_rounds: bool = True

    def uses_folds(self, display: Display) -> bool:
        return True  # on its timeline


class PlayerExport(Export):
    title = N_("Player")
    formats: ClassVar = {
        ".html": Format(
            "HTML",
            N_(
                "One page that steps and plays through the run, offline and on a phone. The preview is its last round."
            ),
        )
    }
    views: ClassVar = {
        "player": PlayerView(N_("Canvas"), ("round", "axes", "point")),
        "effects": PlayerView(N_("Effects view"), kind="effects"),
        "scores": PlayerView(N_("Scores view"), kind="scores"),
    }
    themed = True

    @classmethod
    def has_choice_of_view(cls, suffix: str) -> bool:
        return False  # the window exports the view that is on show

    def preview(self, room: Size) -> QImage:
        return devices.fitted_image(_still(self.themed_display()), room)

    def write_files(self, path: Path, progress: Progress) -> None:
        player = run_player(self.themed_display(), progress=progress)
        title = page_title(self.display.run, blank=False)
        write_sealed(path, whole_page(player, title).encode())


def run_player(display: Display, in_cell: bool = False, progress: Progress = ignore_progress) -> str:
    """From round 0 to the display's own round, as a fragment that can share a page with others.

    In a notebook's cell it opens on the result, and has no pictures for phones, which take time to draw.
    """
    last, pieces, phases = display.cursor.t, Pieces(), display.phases
    drawn = Moments(
        replace(display, preview=bool(last) and not display.view.scores), pieces, phones=not in_cell
    )
    rounds = _rounds_that_fit(drawn, last, in_cell)
    cursors = [Cursor(), *(Cursor(t, phase) for t in rounds if t for phase in phases)]
    places = {cursor: index for index, cursor in enumerate(cursors)}
    for share in drawn.draw(cursors):
        progress(share)
    moments = []
    for cursor in cursors:
        # Where rounds are left out, Play goes to the next that is kept, at the phase it was bound for.
        target, seconds = story_step(cursor, phases)
        t = cursors[min(bisect_left(cursors, target), len(cursors) - 1)].t
        stepping = {
            "play": bisect_left(cursors, Cursor(t, target.phase)),
            "seconds": round(seconds, 2),
            "rests": cursor.phase is Phase.COMBINE,
            "next": _next_words(display, cursor, cursor.by_phases(1, phases)),
            "chapter": 0,
            "phase": cursor.phase.name.lower(),
        }
        moments.append(_linked(drawn.at(cursor), places) | stepping)
    data = {
        "moments": moments,
        "chapters": [drawn.chapter()],
        "inCell": in_cell,
        "note": _note_on_rounds(display, len(rounds)),
    }
    return fragment(data, pieces, _still(display), sentences(*drawings.caption(display)))


def _rounds_that_fit(drawn: Moments, last: int, in_cell: bool) -> list[int]:
    """As many as keep the page small, and a notebook quick."""
    display = drawn.display
    slow_to_shade = display.document.settings.tree_depth in (None, FULL_DEPTH) and not display.view.scores
    if not in_cell:
        most = _MOST_ROUNDS
    elif slow_to_shade:
        most = _MOST_SLOW_IN_A_CELL
    else:
        most = _MOST_IN_A_CELL
    # Round 1 brings what all rounds share. The last has the most regions, so no other adds more than it does.
    drawn.bytes_added_by(min(last, 1))
    affordable = _BYTES // drawn.bytes_added_by(last)
    return drawings.sheet_rounds(last, min(max(affordable, _LEAST_ROUNDS), most))


def _note_on_rounds(display: Display, shown: int) -> str:
    last = display.cursor.t
    # Only the window can take the advice that follows the first sentence.
    if display.run.stop in (Stop.NO_POINTS, Stop.ONE_CLASS):
        return re.split("(?<=[.。])", why_stopped(display.run))[0]
    if not last:
        return why_stopped(display.run)
    if shown < last:
        return _(
            "To keep this page small, it shows {shown} of the {count:,} rounds.", shown=shown, count=last
        )
    return ""


def _still(display: Display) -> Drawing:
    """The picture that the page shows where scripts are off."""
    large = replace(display, theme=replace(display.theme, scale=TYPE_SCALE))
    return Drawing(
        drawings.canvas, large, _STILL, AREA * (2 if display.pinned or display.shows_effects else 1)
    )


def lecture_player(scenes: Sequence[Scene], theme: Theme, progress: Progress) -> str:
    """The same player, with a chapter for each scene and a moment for each click. It never holds the notes."""
    pieces, chapters, stills = Pieces(), [], list[Drawing]()
    moments: list[dict[str, Any]] = []
    for index, (scene, display, stops) in enumerate(slides.trained(scenes, theme, progress)):
        slides.require_few_stops(scene, stops)
        stills = stills or [slides.slide_drawing(scenes, index, display, _STILL)]
        clicks = clicks_of(scene, stops)
        chapter: dict[str, Any] = {"layouts": []}
        shown: list[dict[str, Any]] = [{} for _click in clicks]
        if not scene.words_only:
            drawn = Moments(display, pieces, scene)
            for share in drawn.draw(stops):
                progress((index + share) / len(scenes))
            places = {click.cursor: len(moments) + count for count, click in enumerate(clicks)}
            chapter, shown = drawn.chapter(), [_linked(drawn.at(*click), places) for click in clicks]
        words = {"caption": prose_html(scene.caption), "answer": prose_html(scene.answer)}
        chapters.append(chapter | words | {"title": f"{index + 1}. {scene.title}"})
        for count, moment in enumerate(shown):
            stepping = {"play": len(moments) + 1, "rests": True, "chapter": index}
            moments.append(moment | stepping | _at_click(scene, display, clicks, count))
        progress((index + 1) / len(scenes))
    words = {
        "next": _("Next step"),
        "previous": _("Previous step"),
        "keys": _("Arrow keys: step · Space: play"),
    }
    data = {"moments": moments, "chapters": chapters, "words": words}
    return fragment(data, pieces, stills[0], scenes[0].title)


def _at_click(scene: Scene, display: Display, clicks: Sequence[Click], count: int) -> dict[str, Any]:
    """Whether a question is still open, what Next says, and how long Play waits before the click."""
    click, new_words = clicks[count], ""
    if not count:
        new_words = scene.caption
    elif not clicks[count - 1].revealed:
        new_words = scene.answer
    if not click.revealed:
        following = _("Show the answer")
    elif count + 1 < len(clicks):
        following = _next_words(display, click.cursor, clicks[count + 1].cursor)
    else:
        following = _("Next scene")
    wait = _LECTURE_SECONDS + len(new_words) // _READING_SPEED
    return {"asks": not click.revealed, "next": following, "wait": wait}


def _linked(moment: dict[str, Any], places: dict[Cursor, int]) -> dict[str, Any]:
    return moment | {"links": [[*box, places[to]] for *box, to in moment["links"] if to in places]}


def _next_words(display: Display, cursor: Cursor, following: Cursor) -> str:
    if following.t == cursor.t or following.phase is not Phase.COMBINE:
        return _("Next: {phase}", phase=phase_name(display.run, following.phase))
    return _("Next: {phase}", phase=_("Round {t}", t=following.t))
