"""The one most useful sentence for the moment, with the next things to try."""

from functools import partial

from adaviz.core.edits import with_own_stump
from adaviz.core.frame import Cursor
from adaviz.core.learners.stump import Stump
from adaviz.core.round import Stop
from adaviz.core.settings import MAX_ROUNDS
from adaviz.explain.names import class_name, feature_name
from adaviz.explain.readout import cut_name, place_name, row_place, score_lines
from adaviz.explain.remarks import Remark, Remedy, ending, remark
from adaviz.gui.actions.commands import Session
from adaviz.gui.actions.edit import choose_class
from adaviz.gui.actions.room import explains, open_sidebar, shows_sidebar
from adaviz.gui.controls.keys import key_name
from adaviz.gui.workspace.editing import choose_axes
from adaviz.gui.workspace.own_stump import draft_notice
from adaviz.gui.workspace.state import Notice, Offer
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import N_, _, ngettext
from adaviz.pictures.charts.pages import PAGES

_HINTS = {
    "point": N_("Click the canvas to add a point, or drag one to move it. Space plays and pauses."),
    "brush": N_("Drag to spray points. C chooses the next class."),
    "erase": N_("Drag over points to erase them."),
    "inspect": N_("Click a point or an empty spot for its story. Drag a box to select many points."),
    "pan": N_("Drag to move the view. A pinch or the wheel zooms with any tool."),
}


def current_notice(session: Session) -> Notice | None:
    workspace = session.workspace
    if workspace.state.notice:
        return workspace.state.notice
    if workspace.only_points:  # the lecturer does the talking; only an empty picture needs its reason
        run = workspace.scene.run
        return None if run.rounds or run.stop is None else Notice(ending(run).text)
    if workspace.state.draft is not None:
        return draft_notice(workspace)
    notice = _training(workspace) or _selection(session) or _moved_threshold(workspace)
    if notice or workspace.state.playing:  # while playing, remarks would come and go too quickly to read
        return notice
    return (
        _hidden_stump(workspace)
        or _lessons_stump(workspace)
        or _comparing(session)
        or _remark(session)
        or _own_stump(workspace)
        or _editing(workspace)
    )


def _editing(workspace: Workspace) -> Notice | None:
    return (
        Notice(_("Editing is on: a click adds a point. E switches it off."))
        if workspace.state.editing
        else None
    )


def idle_hint(workspace: Workspace) -> str:
    tool = workspace.state.tool
    if not workspace.scene.takes_points:
        return _(
            "Rest the pointer on a point to see its votes, or click to select it. Space plays and pauses."
        )
    if tool == "inspect" and workspace.activity:
        return _("Rest the pointer on a point, or anywhere on the canvas, to read its numbers.")
    if tool == "point" and workspace.scene.cursor.t and not workspace.state.playing:
        return _(
            "Press Play to go on, or ← and → to step by round. Move a point, and it learns again at once."
        )
    return _(_HINTS[tool])


def _training(workspace: Workspace) -> Notice | None:
    trainer, run = workspace.trainer, workspace.scene.run
    unfinished = [each for each in trainer.runs if each.stop is None]
    if trainer.busy and unfinished:
        done, count = min(len(each.rounds) for each in unfinished), run.document.settings.rounds
        text = _("Training: {done} of {count} rounds…", done=f"{done:,}", count=f"{count:,}")
        return Notice(text, (Offer(_("Stop"), partial(trainer.keep_going, False)),))
    if unfinished:
        text = ending(unfinished[0]).text
        return Notice(text, (Offer(_("Go on"), partial(trainer.keep_going, True)),))
    return None


def _selection(session: Session) -> Notice | None:
    scene = session.workspace.scene
    if scene.spot is not None:
        parts = [
            place_name(scene.place(*scene.spot)),
            *score_lines(scene.frame, scene.scores_at(*scene.spot), scene.cut),
        ]
        how = _(
            "{left} and the other arrows move the crosshair; {enter} places a point",
            left=key_name("Alt+Left"),
            enter=key_name("Return"),
        )
        text = "  ·  ".join([*parts, how])
        keys = ["deselect"]
    elif (index := scene.selected_row) is not None:
        text = _("Point {n} at {place}", n=index + 1, place=row_place(scene.dataset, scene.view, index))
        keys = ["flip", "type", "delete", "deselect"]
    elif len(scene.selection):
        text = ngettext("{count} point selected", "{count} points selected", len(scene.selection))
        keys = ["flip", "delete", "deselect"]
    else:
        return None
    actions = [session.actions[key] for key in keys]
    offers = [Offer(action.iconText(), action.trigger) for action in actions if action.isEnabled()]
    state = session.workspace.state
    told = state.preferences.details and state.preferences.page == "story"
    can_tell = explains(session.workspace) and not (state.presenting or session.workspace.activity)
    if can_tell and not told and len(scene.selection) < 2 and PAGES["story"].applies(scene.run):
        offers.insert(0, Offer(_("Its story"), partial(session.workspace.prefer, details=True, page="story")))
    return Notice(text, tuple(offers))


def _moved_threshold(workspace: Workspace) -> Notice | None:
    scene = workspace.scene
    if not scene.cut:
        return None
    text = _(
        "The threshold is moved to {cut}. The canvas and the confusion matrix follow it; "
        "the errors on the card and the timeline are still for F = 0.",
        cut=cut_name(scene.frame, scene.cut),
    )
    return Notice(text, (Offer(_("Back to F = 0"), partial(workspace.update, threshold=0.0)),))


def _hidden_stump(workspace: Workspace) -> Notice | None:
    past, axes = workspace.scene.frame.round, workspace.state.view.axes
    if not (past and isinstance(past.learner, Stump) and workspace.scene.is_slice):
        return None
    if past.learner.feature is None or past.learner.feature in axes.features:
        return None
    name = feature_name(workspace.document.dataset, past.learner.feature)
    show = partial(choose_axes, workspace, axes._replace(across=past.learner.feature))
    return Notice(
        _("This round's stump splits on {feature}, which is not on the axes.", feature=name),
        (Offer(_("Show it"), show),),
    )


def _comparing(session: Session) -> Notice | None:
    workspace, scene = session.workspace, session.workspace.scene
    if not (scene.pinned and scene.run.rounds) or workspace.activity or workspace.state.presenting:
        return None
    unfold = Offer(_("Show the explanation too"), session.actions["explanation"].trigger)
    offers = [] if explains(session.workspace) else [unfold]
    offers.append(Offer(_("Stop comparing"), session.actions["compare"].trigger))
    if scene.run.stop is not Stop.ROUNDS and (found := _remark(session)):
        return Notice(found.text, (*found.offers, *offers))
    text = _(
        "Your model and its sum are on the right. One sample can mislead: Run › Evaluate tests a difference."
    )
    return Notice(text, tuple(offers))


def _remark(session: Session) -> Notice | None:
    workspace = session.workspace
    found, activity = remark(workspace.scene.frame), workspace.activity
    if found and activity and activity.guarded:  # a remedy could be the answer to the open question
        return Notice(found.text)
    return found and Notice(found.text, _remedies(session, found))


def _lessons_stump(workspace: Workspace) -> Notice | None:
    activity, past = workspace.activity, workspace.scene.frame.round
    if not (activity and past and past.own) or activity.staging.tool == "stump":
        return None
    if activity.staging.project.document.own_stumps.get(past.number) != past.learner:
        return None
    return Notice(_("The lesson chose the stump of round {t}, in place of the search.", t=past.number))


def _own_stump(workspace: Workspace) -> Notice | None:
    past = workspace.scene.frame.round
    if not (past and past.own):
        return None
    offer = Offer(
        _("Use the best stump instead"),
        lambda: workspace.edit(with_own_stump(workspace.document, past.number, None)),
    )
    text = _("Round {t} uses your stump, and boosting carries on from it.", t=past.number)
    return Notice(text, () if workspace.activity else (offer,))


def _remedies(session: Session, found: Remark) -> tuple[Offer, ...]:
    workspace = session.workspace
    more = min(4 * workspace.document.settings.rounds, MAX_ROUNDS)
    hidden = not (shows_sidebar(workspace, session.window) or workspace.state.presenting)
    if workspace.scene.run.stop is Stop.UNSUITED and hidden:
        return (Offer(_("Show the model settings"), partial(open_sidebar, workspace, session.window)),)
    dataset, placing = workspace.document.dataset, workspace.state.paint_class
    if workspace.scene.run.stop is Stop.ONE_CLASS and placing in dataset.targets[dataset.training_rows]:
        other = (placing + 1) % len(dataset.classes)  # for those with no right button to click
        text = _("Place {name} next", name=class_name(dataset, other))
        return (Offer(text, partial(choose_class, workspace, other)),)
    match found.remedy:
        case Remedy.DEEPER_TREES:
            return (Offer(_("Use trees of depth 2"), partial(_deepen, workspace)),)
        case Remedy.RESAMPLE:
            return (Offer(_("Try resampling"), partial(workspace.configure, resample=True)),)
        case Remedy.SHOW_POINTS:
            return (Offer(_("Show them"), partial(workspace.select, found.rows)),)
        case Remedy.GO_PAST_TARGET:
            return (Offer(_("Train past it"), partial(workspace.configure, target_error=None)),)
        case Remedy.MORE_ROUNDS if more > workspace.document.settings.rounds:
            text = _("Train {count} rounds", count=f"{more:,}")
            return (Offer(text, partial(workspace.configure, rounds=more)),)
    return ()


def _deepen(workspace: Workspace) -> None:
    workspace.configure(learner="tree", depth=2)
    workspace.seek(Cursor(max(workspace.state.cursor.t, 1)))
