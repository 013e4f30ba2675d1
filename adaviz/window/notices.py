"""The one most useful sentence for the moment, with the next things to try."""

from dataclasses import replace
from functools import partial

from adaviz.core.compiled import loader
from adaviz.core.edits import with_own_stump
from adaviz.core.frame import Cursor, Phase
from adaviz.core.learners.stump import Stump
from adaviz.core.round import Stop
from adaviz.core.settings import adapted
from adaviz.drawing.display import Display
from adaviz.drawing.fonts import font_advice
from adaviz.explain.findings import Finding, Kind, findings, top_finding
from adaviz.explain.findings.advice import evidence, offer_text
from adaviz.explain.findings.finding import about_model
from adaviz.explain.findings.trials import Trial
from adaviz.explain.names import class_name, feature_name, short_name
from adaviz.explain.readout import cut_name, row_place, score_lines, spot_name
from adaviz.explain.stopping import why_stopped
from adaviz.features.canvas import sweep
from adaviz.features.canvas.commands import choose_class
from adaviz.features.charts.catalogue import CHARTS
from adaviz.features.importing.opening import Opener
from adaviz.features.lectures.editor import MARKUP_HINT, edited_scene
from adaviz.features.lectures.presenting import scene_on_show
from adaviz.features.model.comparisons import rivals_difference
from adaviz.language import N_, _, ngettext, sentences
from adaviz.window.adviser import helpful_trial
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.keys import key_name
from adaviz.workspace.editing import change_settings, choose_axes, why_no_effects
from adaviz.workspace.own_stump import draft_notice
from adaviz.workspace.room import explains, open_sidebar, shows_sidebar
from adaviz.workspace.state import Notice, Offer
from adaviz.workspace.validator import awaited_run
from adaviz.workspace.workspace import Workspace

_ALL_WELL = (Kind.FINISHED, Kind.AVERAGED, Kind.BEATS_GUESSING)
_HINTS = {
    "point": N_("Click the canvas to add a point, or drag one to move it. Space plays and pauses."),
    "brush": N_("Drag to spray points. C chooses the next class."),
    "erase": N_("Drag over points to erase them."),
    "inspect": N_("Click a point or an empty spot for its story. Drag a box to select many points."),
    "pan": N_("Drag to move the view. A pinch or the wheel zooms with any tool."),
}


def current_notice(session: Session) -> Notice | None:
    """What the message bar says now, if anything."""
    workspace, notice = session.workspace, _most_urgent(session)
    if advice := _missing_font(workspace):  # first, since the rest may be boxes
        notice = notice or Notice("")
        notice = notice._replace(text=sentences(advice, notice.text))
    unnoticed = workspace.only_points and not workspace.trainer.busy  # a later scene's concern
    if unnoticed or not loader.compiling.is_set():
        return notice
    if notice is None:
        return Notice(loader.compiling_notice())
    return notice._replace(text=sentences(notice.text, loader.compiling_notice()))


def _missing_font(workspace: Workspace) -> str:
    words: tuple[str, ...] = ()
    if scene := edited_scene(workspace) or scene_on_show(workspace):
        words = scene.title, scene.caption, scene.answer
    return font_advice(workspace.display.dataset, *words)


def _most_urgent(session: Session) -> Notice | None:
    workspace = session.workspace
    if workspace.trainer.out_of_memory and not workspace.state.notice:
        return Notice(_("There is not enough memory to train this model. Your work is kept."), problem=True)
    if workspace.state.notice:
        return _with_warning(session, workspace.state.notice)
    if _shows_only_words(workspace):
        return None
    if workspace.only_points:  # the lecturer does the talking; only an empty picture needs its reason
        run = workspace.display.run
        return None if run.rounds or run.stop is None else Notice(why_stopped(run))
    if workspace.state.draft is not None:
        return draft_notice(workspace)
    notice = _training(workspace) or _selection(session) or _moved_threshold(workspace)
    if notice or workspace.state.playing:  # while playing, findings would come and go too quickly to read
        return notice
    return (
        _hidden_stump(workspace)
        or _lessons_stump(workspace)
        or _comparing(session)
        or _testing(workspace)
        or _finding(session)
        or _own_stump(workspace)
        or _other_alpha(workspace)
        or _error_rose(workspace)
        or _editing(workspace)
    )


def _shows_only_words(workspace: Workspace) -> bool:
    scene = edited_scene(workspace) or scene_on_show(workspace)
    return scene is not None and scene.words_only


def _with_warning(session: Session, notice: Notice) -> Notice:
    """A table's first picture must not pass for a good model when it does no better than guessing."""
    tells_reading = any(offer.accept == session.service(Opener).review for offer in notice.offers)
    if tells_reading and session.workspace.at_end:
        found = top_finding(session.workspace.display.frame)
        if found and found.kind is Kind.LIKE_GUESSING:
            warning = _("Its lead over guessing could be luck.")  # the timeline's title has the figures
            if found.figures["error"] >= found.figures["guessing"]:
                warning = _("It does not beat guessing.")
            return notice._replace(text=sentences(notice.text, warning))
    return notice


def _editing(workspace: Workspace) -> Notice | None:
    if not workspace.state.editing:
        return None
    if workspace.display.view.scores:
        return Notice(_("Editing is on: a click selects a point. E switches it off."))
    return Notice(_("Editing is on: a click adds a point. E switches it off."))


def idle_hint(workspace: Workspace) -> str:
    """What the bar says when there is no notice: how to use the tool in hand."""
    if _shows_only_words(workspace):
        return _(MARKUP_HINT)
    if text := sweep.hint(workspace):
        return text
    tool = workspace.state.tool
    if workspace.display.shows_effects:
        return _(
            "Play shows the plots being learnt, and ← and → step by round. Rest the pointer on one to read it."
        )
    if workspace.state.view.effects:
        return why_no_effects(workspace.display)
    if not workspace.display.takes_points:
        return _(
            "Rest the pointer on a point to see its votes, or click to select it. Space plays and pauses."
        )
    if tool == "inspect" and workspace.mode.guide:
        return _("Rest the pointer on a point, or anywhere on the canvas, to read its numbers.")
    if tool == "point" and workspace.display.cursor.t and not workspace.state.playing:
        return _(
            "Press Play to go on, or ← and → to step by round. Move a point, and it learns again at once."
        )
    return _(_HINTS[tool])


def _training(workspace: Workspace) -> Notice | None:
    trainer, run = workspace.trainer, workspace.display.run
    unfinished = [each for each in trainer.runs if each.stop is None]
    if trainer.busy and unfinished:
        done, count = min(len(each.rounds) for each in unfinished), run.document.settings.rounds
        text = _("Training: {done} of {count} rounds…", done=f"{done:,}", count=f"{count:,}")
        return Notice(text, (Offer(_("Stop"), partial(trainer.keep_going, False)),))
    if unfinished:
        text = why_stopped(unfinished[0])
        return Notice(text, (Offer(_("Go on"), partial(trainer.keep_going, True)),))
    return None


def _testing(workspace: Workspace) -> Notice | None:
    """Stands in for the finding on how well it predicts, until that is known."""
    run = awaited_run(workspace)
    if run is None or run.sample.tested or not workspace.at_end:
        return None
    return Notice(_("Testing the model on rows that it has not seen…"))


def _selection(session: Session) -> Notice | None:
    display = session.workspace.display
    if display.spot is not None:
        parts = [
            spot_name(display.dataset, display.view, display.place(*display.spot)),
            *score_lines(display.frame, display.scores_at(*display.spot), display.cut),
        ]
        how = _(
            "{left} and the other arrows move the crosshair; {enter} places a point",
            left=key_name("Alt+Left"),
            enter=key_name("Return"),
        )
        text = "  ·  ".join([*parts, how])
        keys = ["deselect"]
    elif display.shows_effects and display.what_if is not None:
        return Notice(_("You are trying other values for this row. The data is unchanged."))
    elif display.shows_effects and display.selected_row is not None:
        text = _("Row {n} is selected.", n=display.selected_row + 1)
        keys = ["flip", "delete", "deselect"]
    elif (index := display.selected_row) is not None:
        text = _("Point {n} at {place}", n=index + 1, place=row_place(display.dataset, display.view, index))
        keys = ["flip", "type", "delete", "deselect"]
    elif len(display.selection):
        text = ngettext("{count} point selected", "{count} points selected", len(display.selection))
        keys = ["flip", "delete", "deselect"]
    else:
        return None
    actions = [session.actions[key] for key in keys]
    offers = [Offer(action.iconText(), action.trigger) for action in actions if action.isEnabled()]
    if len(display.selection) < 2 and (story := _chart_offer(session.workspace, "story", _("Its story"))):
        offers.insert(0, story)
    return Notice(text, tuple(offers))


def _can_show_chart(workspace: Workspace, key: str) -> bool:
    return (
        explains(workspace) and workspace.mode.offers_detours and CHARTS[key].applies(workspace.display.run)
    )


def _chart_offer(workspace: Workspace, key: str, text: str) -> Offer | None:
    """A button that opens the chart. None if it cannot be shown, or is open already."""
    preferences = workspace.state.preferences
    if not _can_show_chart(workspace, key) or (preferences.details and preferences.page == key):
        return None
    return Offer(text, partial(workspace.prefer, details=True, page=key))


def _moved_threshold(workspace: Workspace) -> Notice | None:
    display = workspace.display
    if not display.cut:
        return None
    text = _(
        "The threshold is moved to {cut}. Every error and prediction counts by it; training is unchanged.",
        cut=cut_name(display.frame, display.cut),
    )
    return Notice(text, (Offer(_("Back to F = 0"), partial(workspace.update, threshold=0.0)),))


def _hidden_stump(workspace: Workspace) -> Notice | None:
    past, axes = workspace.display.frame.round, workspace.state.view.axes
    if not (past and isinstance(past.learner, Stump) and workspace.display.is_slice):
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
    workspace, display = session.workspace, session.workspace.display
    if not (display.pinned and display.run.rounds) or not workspace.mode.offers_detours:
        return None
    unfold = Offer(_("Show the explanation too"), session.actions["explanation"].trigger)
    offers = [] if explains(session.workspace) else [unfold]
    offers.append(Offer(_("Stop comparing"), session.actions["compare"].trigger))
    difference = rivals_difference(display.document)
    if found := _finding(session):
        return Notice(sentences(difference, found.text), (*found.offers, *offers))
    editing = _("You are editing “{model}”.", model=short_name(display.document, display.pinned.run.document))
    caution = _("One sample can mislead: Run › Evaluate tests a difference.")
    return Notice(sentences(difference or editing, caution), tuple(offers))


def _finding(session: Session) -> Notice | None:
    workspace, display = session.workspace, session.workspace.display
    if _could_give_away(workspace):
        return None
    found = _own_finding(workspace)
    if found is None:
        return _rivals_finding(display)
    text, offers = found.text, _offers(session, found)
    if trial := helpful_trial(display.run, found):
        text = sentences(text, evidence(display.run, trial))
        offers = (*offers, Offer(offer_text(trial), partial(_adopt, workspace, trial)))
    if display.pinned:
        text = about_model(text, display.document, display.pinned.run.document)
    return Notice(text, offers)


def _other_alpha(workspace: Workspace) -> Notice | None:
    """At Vote, the way to the chart in which α can be dragged."""
    display = workspace.display
    at_vote = display.frame.round and (display.frame.phase is Phase.VOTE or display.tries_alpha)
    if not (at_vote and _can_show_chart(workspace, "alpha")):
        return None
    if offer := _chart_offer(workspace, "alpha", _("Try another α")):
        return Notice(_("Why this vote, and not a larger or a smaller one?"), (offer,))
    return Notice(_("Drag the open dot in the chart: the points take the weights that its α would give."))


def _error_rose(workspace: Workspace) -> Notice | None:
    """The card says that it rose, and the chart of the bound shows why that is no failure."""
    offer, frame = _chart_offer(workspace, "bound", _("See why")), workspace.display.frame
    if offer and any(found.kind is Kind.MISTAKES_ROSE_LOSS_FELL for found in findings(frame)):
        return Notice(_("The training error rose in this round, yet boosting made progress."), (offer,))
    return None


def _could_give_away(workspace: Workspace) -> bool:
    """While a question or a task is open, any finding could be its answer."""
    guide = workspace.mode.guide
    if guide is None:
        return False
    lacks_data = workspace.display.run.stop in (Stop.NO_POINTS, Stop.ONE_CLASS, Stop.UNSUITED)
    return guide.guarded or (guide.open and not lacks_data)


def _own_finding(workspace: Workspace) -> Finding | None:
    """Of the user's model. In a comparison, that it has finished is no news: the timeline shows both."""
    display = workspace.display
    found = top_finding(display.frame)
    if found and display.pinned and found.kind in _ALL_WELL:
        return None
    return found


def _rivals_finding(display: Display) -> Notice | None:
    if display.pinned is None:
        return None
    found = top_finding(display.pinned)
    if found is None or found.kind in _ALL_WELL:
        return None
    return Notice(about_model(found.text, display.pinned.run.document, display.document))


def finding_to_try(workspace: Workspace) -> Finding | None:
    """The finding whose remedies could be offered now. None in a lesson or lecture, which give their own advice."""
    if workspace.mode.guide or workspace.only_points or workspace.state.playing or workspace.trainer.busy:
        return None
    if awaited_run(workspace):  # the finding may change, and a trial reuses the folds
        return None
    return _own_finding(workspace)


def _lessons_stump(workspace: Workspace) -> Notice | None:
    guide, past = workspace.mode.guide, workspace.display.frame.round
    if not (guide and past and past.own) or guide.staging.tool == "stump":
        return None
    if guide.staging.project.document.own_stumps.get(past.number) != past.learner:
        return None
    return Notice(_("The lesson chose the stump of round {t}, in place of the search.", t=past.number))


def _own_stump(workspace: Workspace) -> Notice | None:
    past = workspace.display.frame.round
    if not (past and past.own):
        return None
    offer = Offer(
        _("Use the best stump instead"),
        lambda: workspace.edit(with_own_stump(workspace.document, past.number, None)),
    )
    text = _("Round {t} uses your stump, and boosting carries on from it.", t=past.number)
    return Notice(text, () if workspace.mode.guide else (offer,))


def _offers(session: Session, found: Finding) -> tuple[Offer, ...]:
    """The finding's buttons that promise no lower error, and so need no trial."""
    workspace = session.workspace
    hidden = not (shows_sidebar(workspace, session.window) or workspace.mode.full_screen)
    if workspace.display.run.stop is Stop.UNSUITED and hidden:
        return (Offer(_("Show the model settings"), partial(open_sidebar, workspace, session.window)),)
    dataset, placing = workspace.document.dataset, workspace.state.paint_class
    if workspace.display.run.stop is Stop.ONE_CLASS and placing in dataset.targets[dataset.training_rows]:
        other = (placing + 1) % len(dataset.classes)  # for those with no right button to click
        text = _("Place {name} next", name=class_name(dataset, other))
        return (Offer(text, partial(choose_class, workspace, other)),)
    if found.kind is Kind.HEAVY_POINTS and found.rows is not None:
        return (Offer(_("Show them"), partial(workspace.select, found.rows)),)
    if found.kind is Kind.STOPPED and workspace.display.run.stop is Stop.TARGET_ERROR:
        unlimited = adapted(workspace.document.settings, {"target_error": None})
        return (Offer(_("Train past it"), partial(change_settings, workspace, unlimited)),)
    return ()


def _adopt(workspace: Workspace, trial: Trial) -> None:
    """Takes the trial's settings and goes to its last round, where its error was measured."""
    workspace.edit(replace(workspace.document, settings=trial.settings), cursor=Cursor(trial.settings.rounds))
