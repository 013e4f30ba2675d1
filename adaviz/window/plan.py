"""Which panels are on show and how tall, given what the user has opened and the size of the window."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from adaviz.core.view import is_spread
from adaviz.features.canvas import tiles
from adaviz.features.card import painting, panel
from adaviz.features.charts.evaluation import EVALUATE
from adaviz.features.code.source import CODE_PAGES
from adaviz.features.lectures.editor import edited_scene
from adaviz.features.lectures.words import has_words
from adaviz.features.lessons.practice import Practice
from adaviz.window.details import TIMELINE_PAGE
from adaviz.workspace.room import explains, is_narrow, shows_scenes, shows_sidebar
from adaviz.workspace.workspace import Workspace

# All in ems.
_SIDE_ROOM, _PACING = 21, 5  # what the right column needs beyond the full card, and more with the pace
_ROOM_FOR_CAPTION = 42  # ems of height
_SHORT = 50  # the height below which the card folds, and takes turns with the tables
_BESIDE_FOLDED = 8.7  # the margins, Play, and the row above the folded card
LOW_TIMELINE, TIMELINE = 11.5, 13.0  # its least height, and its usual one


class Plan(NamedTuple):
    """All that the arrangement of the panels depends on."""

    short: bool
    narrow: bool
    guided: bool
    comparing: bool
    sidebar: bool
    scenes: bool
    scene_bar: bool
    words: bool  # those of the scene being edited
    words_only: bool
    tools: bool
    features: bool
    tiles: bool
    tiles_needed: bool
    explanation: bool
    details: bool
    details_needed: bool
    wide_page: bool  # Code or Evaluate, which take the room of the phases too
    pacing: bool
    phases_height: int
    tiles_at_side: bool
    timeline: bool
    timeline_at_side: bool
    pacing_at_side: bool


class _RightColumn(NamedTuple):
    card_height: float  # ems
    fits_timeline: bool  # under the card
    fits_tiles: bool


def plan_for(workspace: Workspace, window: QWidget, step_needs_page: bool) -> Plan:
    """What the user has opened, and whatever else the step of a lesson is about."""
    mode, preferences, theme = workspace.mode, workspace.state.preferences, workspace.state.theme
    dataset = workspace.document.dataset
    needed_panel, needs_page, needs_tools = None, step_needs_page, False
    if mode.guide:
        staging = mode.guide.staging
        needed_panel = staging.panel
        needs_page = step_needs_page or staging.page != "points"
        needs_tools = needed_panel == "tools" or staging.tool in ("brush", "erase", "pan")

    scene = edited_scene(workspace)
    words_only = scene is not None and scene.words_only
    explanation = (explains(workspace) and not words_only) or needs_page or needed_panel == "phases"
    narrow = is_narrow(workspace, window)
    pacing = _PACING * preferences.pacing
    height = window.height() / theme.em
    short = height < _SHORT + pacing * narrow
    details = needs_page or (preferences.details and not (short and needed_panel == "phases"))

    if short:
        column = _short_column(height - pacing, preferences.tiles, details)
    else:
        has_room = height - painting.HEIGHT - _SIDE_ROOM - pacing >= 0
        column = _RightColumn(painting.HEIGHT, fits_timeline=has_room, fits_tiles=False)
    at_side = explanation and not details and column.fits_timeline
    repeats_timeline = explanation and details and preferences.page == TIMELINE_PAGE and not mode.guide
    needs_canvas = short and isinstance(mode.guide, Practice)  # whose thresholds must be read off it
    needs_room = short and scene is not None and not at_side  # for its words
    has_feature_bar = bool(dataset.origin) or is_spread(dataset) or workspace.state.view.scores
    return Plan(
        short=short,
        narrow=narrow,
        guided=mode.guide is not None,
        comparing=workspace.document.pinned is not None,
        sidebar=shows_sidebar(workspace, window) and mode.chooses_data,
        scenes=shows_scenes(workspace, window) and mode.reaches_lecture,
        scene_bar=scene is not None,
        words=words_only or (scene is not None and has_words(scene) and height >= _ROOM_FOR_CAPTION),
        words_only=words_only,
        tools=preferences.tools or needs_tools,
        features=has_feature_bar and mode.chooses_data,
        tiles=preferences.tiles,
        tiles_needed=needed_panel == "tiles",
        explanation=explanation,
        details=details,
        details_needed=needs_page,
        wide_page=details and preferences.page in (*CODE_PAGES, EVALUATE.name),
        pacing=preferences.pacing,
        phases_height=theme.px(column.card_height),
        tiles_at_side=at_side and column.fits_tiles,
        timeline=not (repeats_timeline or needs_canvas or needs_room),
        timeline_at_side=at_side,
        pacing_at_side=at_side or (explanation and (short or narrow)),
    )


def _short_column(height: float, wants_tiles: bool, details: bool) -> _RightColumn:
    """In a short window the card is folded, and grows only into what the timeline and the tiles leave."""
    spare = height - _BESIDE_FOLDED - panel.HEIGHT - LOW_TIMELINE
    fits_timeline = spare >= 0
    fits_tiles = wants_tiles and spare >= tiles.HEIGHT
    if details:
        return _RightColumn(panel.HEAD_HEIGHT, fits_timeline, fits_tiles)
    extra = spare + LOW_TIMELINE
    if fits_timeline:
        extra -= TIMELINE
    if fits_tiles:
        extra -= tiles.HEIGHT
    return _RightColumn(min(panel.HEIGHT + max(extra, 0), painting.HEIGHT), fits_timeline, fits_tiles)
