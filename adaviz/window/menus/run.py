"""The Run menu: moving through time, and comparing two runs."""

from functools import partial

from PySide6.QtWidgets import QMenu

from adaviz.core.edits import with_pin
from adaviz.core.evaluation.folds import wants_folds
from adaviz.core.frame import Cursor
from adaviz.features.model.comparisons import QUESTIONS, Question, with_rival
from adaviz.language import N_, _, sentences
from adaviz.window.menus.view import switch
from adaviz.workspace.commands import Command, Menu, Session
from adaviz.workspace.controls.keys import key_name
from adaviz.workspace.controls.widgets import button_text, plain_tip
from adaviz.workspace.playback import PlayTimer
from adaviz.workspace.room import open_sidebar, show_explanation
from adaviz.workspace.state import Notice, Offer


def _started(session: Session) -> bool:
    return session.workspace.display.cursor.t > 0


def _unfinished(session: Session) -> bool:
    return not session.workspace.at_end


def _move(key: str, text: str, shortcut: str, icon: str, unit: str, forward: bool) -> Command:
    run = partial(_go, unit=unit, forward=forward)
    return Command(key, text, run, [shortcut], icon, enabled=_unfinished if forward else _started)


def _go(session: Session, unit: str, forward: bool) -> None:
    """By a phase or a round, or over the whole run."""
    workspace, cursor = session.workspace, session.workspace.display.cursor
    if unit == "phase":
        workspace.step_to(cursor.by_phases(1 if forward else -1, workspace.display.phases))
    elif unit == "round":
        workspace.step_to(cursor.next_round() if forward else cursor.previous_round())
    else:
        workspace.seek(Cursor(workspace.display.last_round if forward else 0))


def _turn_page(session: Session, forward: bool) -> None:
    if guide := session.workspace.mode.guide:
        guide.turn_page(forward)
    elif (_unfinished if forward else _started)(session):
        _go(session, "phase", forward)


def _pin(session: Session, pinning: bool) -> None:
    workspace = session.workspace
    workspace.edit(with_pin(workspace.document, pinning))
    if pinning:
        open_sidebar(workspace, session.window)


def _ask(session: Session, question: Question) -> None:
    """Before round 2 the sides may not differ at all, so from there it goes to the end."""
    workspace, t = session.workspace, session.workspace.display.cursor.t
    document, run, notice = with_rival(workspace.document, question), workspace.display.run, None
    if run.rounds and run.rounds[0].test_error is None and not wants_folds(run):
        text = _(
            "These are training errors, which flatter the more flexible model. Evaluate can judge fairly."
        )
        text = sentences(_(question.difference), text)
        notice = Notice(text, (Offer(_("Stop comparing"), partial(_pin, session, False)),))
    cursor = Cursor(t if t > 1 else document.settings.rounds)
    workspace.edit(document, cursor=cursor, playing=False, preview=False, draft=None, notice=notice)


def _evaluate(session: Session) -> None:
    show_explanation(session.workspace, True)
    session.workspace.prefer(details=True, page="evaluate")


def _fill_compare(session: Session, menu: QMenu) -> None:
    document = session.workspace.document
    for question in QUESTIONS:
        action = menu.addAction(_(question.text), partial(_ask, session, question))
        action.setToolTip(plain_tip(_(question.difference)))
        try:
            with_rival(document, question)
        except ValueError as reason:
            action.setText(f"{action.text()}\t{button_text(str(reason))}")
            action.setEnabled(False)
    menu.addSeparator()
    pin = menu.addAction(_("&Pin these settings"), partial(_pin, session, True))
    pin.setToolTip(plain_tip(_("Then change any, and see both side by side")))
    stop = menu.addAction(_("Stop comparing"), partial(_pin, session, False))
    stop.setEnabled(document.pinned is not None)
    keyed, key = stop if document.pinned else pin, session.actions["compare"].shortcut()
    keyed.setText(f"{keyed.text()}\t{key_name(key)}")


COMPARE = Menu(
    N_("&Compare"),
    [
        Command(
            "compare",
            N_("Compare"),
            lambda s: _pin(s, s.workspace.document.pinned is None),
            ["Ctrl+K"],
            "compare",
            N_("pin the current settings, change any, and see both side by side"),
            checked=lambda s: s.workspace.document.pinned,
        )
    ],
    _fill_compare,
)

RUN = Menu(
    N_("&Run"),
    [
        Command(
            "play",
            N_("Play or pause"),
            lambda s: s.service(PlayTimer).toggle(),
            ["Space"],
            "play",
            enabled=lambda s: s.workspace.display.last_round,
        ),
        switch(
            "pacing",
            N_("Speed"),
            icon="speedometer",
            tip=N_("how Play moves, and buttons that step by round"),
        ),
        None,
        _move("next-phase", N_("Next phase"), "Shift+Right", "menu-right", "phase", forward=True),
        _move("previous-phase", N_("Previous phase"), "Shift+Left", "menu-left", "phase", forward=False),
        _move("forward", N_("Next round"), "Right", "chevron-right", "round", forward=True),
        _move("back", N_("Previous round"), "Left", "chevron-left", "round", forward=False),
        Command(
            "page-down",
            N_("Next phase or lesson step"),
            partial(_turn_page, forward=True),
            ["PgDown"],
            in_menu=False,
        ),
        Command(
            "page-up",
            N_("Previous phase or lesson step"),
            partial(_turn_page, forward=False),
            ["PgUp"],
            in_menu=False,
        ),
        _move("first", N_("Back to the start"), "Home", "page-first", "run", forward=False),
        _move("last", N_("Last round"), "End", "page-last", "run", forward=True),
        None,
        COMPARE,
        Command(
            "evaluate",
            N_("&Evaluate"),
            _evaluate,
            tip=N_("cross-validate, to choose the rounds and the settings"),
        ),
    ],
)
