"""The Run menu: moving through time, and comparing two runs."""

from adaviz.core.edits import with_pin
from adaviz.core.frame import Cursor
from adaviz.gui.actions.commands import Command, Menu, Session
from adaviz.gui.actions.view import option
from adaviz.language import N_


def _started(session: Session) -> bool:
    return session.workspace.scene.cursor.t > 0


def _unfinished(session: Session) -> bool:
    return not session.workspace.at_end


def _step_round(session: Session, forward: bool) -> None:
    cursor = session.workspace.scene.cursor
    session.workspace.step_to(cursor.next_round() if forward else cursor.previous_round())


def _step_phase(session: Session, forward: bool) -> None:
    session.workspace.step_to(session.workspace.scene.cursor.by_phases(1 if forward else -1))


def _turn_page(session: Session, forward: bool) -> None:
    if activity := session.workspace.activity:
        activity.turn_page(forward)
    elif (_unfinished if forward else _started)(session):
        _step_phase(session, forward)


def _compare(session: Session) -> None:
    workspace = session.workspace
    pinning = workspace.document.pinned is None
    workspace.edit(with_pin(workspace.document, pinning))
    if pinning:
        workspace.prefer(sidebar=True)


RUN = Menu(
    N_("&Run"),
    [
        Command(
            "play",
            N_("Play or pause"),
            lambda s: s.workspace.toggle_play(),
            ["Space"],
            "play",
            enabled=lambda s: s.workspace.scene.last_round,
        ),
        None,
        option("pace", "story", N_("Play slowly at first, then faster")),
        option("pace", "rounds", N_("Play round by round, at a constant speed")),
        option("pace", "phases", N_("Play phase by phase, at a constant speed")),
        None,
        Command(
            "forward",
            N_("Next round"),
            lambda s: _step_round(s, forward=True),
            ["Right"],
            "chevron-right",
            enabled=_unfinished,
        ),
        Command(
            "back",
            N_("Previous round"),
            lambda s: _step_round(s, forward=False),
            ["Left"],
            "chevron-left",
            enabled=_started,
        ),
        Command(
            "next-phase",
            N_("Next phase"),
            lambda s: _step_phase(s, forward=True),
            ["Shift+Right"],
            "menu-right",
            enabled=_unfinished,
        ),
        Command(
            "previous-phase",
            N_("Previous phase"),
            lambda s: _step_phase(s, forward=False),
            ["Shift+Left"],
            "menu-left",
            enabled=_started,
        ),
        Command(
            "page-down", N_("Next phase or lesson step"), lambda s: _turn_page(s, forward=True), ["PgDown"]
        ),
        Command(
            "page-up", N_("Previous phase or lesson step"), lambda s: _turn_page(s, forward=False), ["PgUp"]
        ),
        Command(
            "first",
            N_("Back to the start"),
            lambda s: s.workspace.seek(Cursor()),
            ["Home"],
            "page-first",
            enabled=_started,
        ),
        Command(
            "last",
            N_("Last round"),
            lambda s: s.workspace.seek(Cursor(s.workspace.scene.last_round)),
            ["End"],
            "page-last",
            enabled=_unfinished,
        ),
        None,
        Command(
            "compare",
            N_("Compare"),
            _compare,
            ["Ctrl+K"],
            "compare",
            N_("pin the current settings, change any, and see both side by side"),
            checked=lambda s: s.workspace.document.pinned,
        ),
    ],
)
