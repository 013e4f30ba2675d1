"""The View menu: zoom, layers, panels and appearance."""

from dataclasses import replace
from functools import partial
from typing import Literal

from adaviz.core.flipped import flipped_rows
from adaviz.core.view import ViewKind
from adaviz.features.canvas import strips
from adaviz.features.canvas.commands import on_plane
from adaviz.features.export.commands import open_export
from adaviz.features.lectures.commands import lecture_menu
from adaviz.features.lectures.presenting import resume_presenting
from adaviz.language import N_, _
from adaviz.workspace.commands import Command, Menu, Session
from adaviz.workspace.controls.keys import key_name
from adaviz.workspace.editing import can_show_effects, choose_shown_class, fit_view, show_view, switch_layer
from adaviz.workspace.preferences import TEXT_SCALES, PreferenceChanges, Selector, Strips, Switch
from adaviz.workspace.room import explains, largest_text, open_sidebar, show_explanation, shows_sidebar


def switch(name: Switch, text: str, *shortcuts: str, icon: str = "", tip: str = "") -> Command:
    """A preference that is on or off."""

    def is_on(session: Session) -> bool:
        return bool(getattr(session.workspace.state.preferences, name))

    def toggle(session: Session) -> None:
        changes = PreferenceChanges()
        changes[name] = not is_on(session)
        session.workspace.prefer(**changes)

    return Command(name, text, toggle, shortcuts, icon=icon, tip=tip, checked=is_on)


def option(name: Selector, value: str, text: str) -> Command:
    """One of the values of a preference."""
    changes = PreferenceChanges()
    changes[name] = value
    return Command(
        f"{name}-{value}",
        text,
        lambda s: s.workspace.prefer(**changes),
        checked=lambda s: getattr(s.workspace.state.preferences, name) == value,
    )


def _view(kind: ViewKind, text: str, tip: str) -> Command:
    def can_show(session: Session) -> bool:
        workspace = session.workspace
        if kind == "effects" and not can_show_effects(workspace.display):
            return False
        return workspace.mode.chooses_data and (kind == "plane" or len(workspace.document.dataset) > 0)

    def show(session: Session) -> None:
        if kind != "plane" or not on_plane(session):  # a slice stays as it is
            show_view(session.workspace, kind)

    return Command(
        f"view-{kind}",
        text,
        show,
        tip=tip,
        enabled=can_show,
        checked=lambda s: s.workspace.display.view_kind == kind,
    )


def _on_canvas(session: Session) -> bool:
    """The Effects view has no shading, boundary or strips."""
    return not session.workspace.display.shows_effects


def _has_class_scores(session: Session) -> bool:
    display = session.workspace.display
    return display.shows_effects and len(display.dataset.classes) > 2


def _show_next_class(session: Session) -> None:
    display = session.workspace.display
    choose_shown_class(session.workspace, (display.shown_class + 1) % len(display.dataset.classes))


def _layer(name: str, text: str, in_effects: bool = False) -> Command:
    return Command(
        f"{name}-layer",
        text,
        lambda s: switch_layer(s.workspace, name),
        enabled=lambda s: in_effects or _on_canvas(s),
        checked=lambda s: getattr(s.workspace.state.layers, name),
    )


def _shading(text: str, kind: Literal["confidence", "sign", "off"]) -> Command:
    return Command(
        f"regions-{kind}",
        text,
        lambda s: s.workspace.update(layers=replace(s.workspace.state.layers, regions=kind)),
        enabled=_on_canvas,
        checked=lambda s: s.workspace.state.layers.regions == kind,
    )


def _show_strips(session: Session, kind: Strips) -> None:
    workspace = session.workspace
    workspace.prefer(strips=kind)
    workspace.update(layers=replace(workspace.state.layers, strips=kind))


def _strips(text: str, kind: Strips) -> Command:
    return Command(
        f"strips-{kind}",
        text,
        lambda s: _show_strips(s, kind),
        enabled=_on_canvas,
        checked=lambda s: s.workspace.state.layers.strips == kind,
    )


def _has_strips(session: Session) -> bool:
    return session.workspace.state.layers.strips != "off"


def _can_have_strips(session: Session) -> bool:
    display = session.workspace.display
    return _on_canvas(session) and strips.shown(
        replace(display, layers=replace(display.layers, strips="errors"))
    )


def _has_sidebar(session: Session) -> bool:
    return shows_sidebar(session.workspace, session.window)


def _switch_sidebar(session: Session) -> None:
    if _has_sidebar(session):
        session.workspace.prefer(sidebar=False)
    else:
        open_sidebar(session.workspace, session.window)


def _zoom(session: Session, factor: float) -> None:
    """About the crosshair, if there is one, which lets the keyboard reach any part of the plane."""
    view, spot = session.workspace.state.view, session.workspace.state.spot
    about = (view.x.fraction(spot[0]), view.y.fraction(spot[1])) if spot else (0.5, 0.5)
    session.workspace.update(view=view.zoomed(factor, *about))


def _resize_text(session: Session, steps: int) -> None:
    index = TEXT_SCALES.index(session.workspace.state.preferences.text_scale) + steps
    scale = TEXT_SCALES[min(max(index, 0), len(TEXT_SCALES) - 1)]
    room = session.window.screen().availableSize().expandedTo(session.window.size())
    if steps > 0 and scale > largest_text(room):
        text = _(
            "Larger text would not fit this screen. Present ({key}) has larger type still.",
            key=key_name("F5"),
        )
        session.workspace.say(text)
    else:
        session.workspace.prefer(text_scale=scale)


LAYERS = Menu(
    N_("&Layers"),
    [
        _layer("weights", N_("Weights as sizes"), in_effects=True),
        _layer("weight_values", N_("Weights as numbers")),
        _layer("learner", N_("This round's learner"), in_effects=True),
        _layer("mistakes", N_("Mistakes"), in_effects=True),
        _layer("earlier", N_("Earlier learners")),
        _layer("boundary", N_("The ensemble's boundary")),
        _layer("held_out", N_("Held-out points"), in_effects=True),
        _layer("flipped", N_("Flipped labels"))._replace(
            enabled=lambda s: _on_canvas(s) and len(flipped_rows(s.workspace.document)) > 0
        ),
        None,
        _shading(N_("Shade by confidence"), "confidence"),
        _shading(N_("Shade by sign"), "sign"),
        _shading(N_("No shading"), "off"),
    ],
)
STRIPS = Menu(
    N_("What the &strips show"),
    [
        _strips(N_("Error of every threshold"), "errors"),
        _strips(N_("Step functions that add up to F"), "steps")._replace(
            enabled=lambda s: _on_canvas(s) and len(s.workspace.document.dataset.classes) == 2
        ),
        _strips(N_("No strips"), "off"),
    ],
)
VIEW = Menu(
    N_("&View"),
    [
        Menu(
            N_("Sho&w"),
            [
                _view(
                    "plane", N_("The points by their features"), N_("one or two features, with the boundary")
                ),
                _view("effects", N_("Effects"), N_("what each column adds to the score")),
                _view(
                    "scores", N_("Scores"), N_("each point's score, along the feature that the round splits")
                ),
                None,
                Command(
                    "next-score",
                    N_("The next class's score"),
                    _show_next_class,
                    ["K"],
                    enabled=_has_class_scores,
                ),
            ],
        ),
        Command(
            "fit",
            N_("Fit the view"),
            lambda s: fit_view(s.workspace),
            ["0"],
            "fit-to-screen-outline",
            enabled=on_plane,
        ),
        Command("zoom-in", N_("Zoom in"), lambda s: _zoom(s, 0.8), ["+", "="], enabled=on_plane),
        Command("zoom-out", N_("Zoom out"), lambda s: _zoom(s, 1.25), ["-"], enabled=on_plane),
        None,
        LAYERS,
        Command(
            "strips",
            N_("Threshold strips"),
            lambda s: _show_strips(s, "off" if _has_strips(s) else "errors"),
            icon="chart-bell-curve",
            tip=N_(
                "the error of every stump that could be chosen, along the axes. For stumps, outside Compare."
            ),
            enabled=_can_have_strips,
            checked=_has_strips,
        ),
        STRIPS,
        switch("doubled_alpha", N_("α as scikit-learn and ESL print it (doubled)")),
        switch("log_rounds", N_("Rounds on a log axis")),
        None,
        switch(
            "sidebar",
            N_("Data and model panel"),
            "F9",
            icon="tune-variant",
            tip=N_("all the presets, their sliders, and the algorithm's settings"),
        )._replace(run=_switch_sidebar, checked=_has_sidebar),
        switch(
            "tools",
            N_("More tools"),
            icon="toolbox-outline",
            tip=N_("brush, eraser, your own stump, undo, speed, Present and Export"),
        ),
        Command(
            "explanation",
            N_("Explanation panel"),
            lambda s: show_explanation(s.workspace, not explains(s.workspace)),
            ["F10"],
            checked=lambda s: explains(s.workspace),
        ),
        switch(
            "details",
            N_("Tables and charts"),
            icon="table-large",
            tip=N_("every point's weight, every round's figures, and the theory"),
        )._replace(enabled=lambda s: explains(s.workspace)),
        switch("tiles", N_("The ensemble as a sum")),
        Command(
            "present",
            N_("Present"),
            lambda s: resume_presenting(s.workspace),
            ["F5"],
            "presentation",
            N_("full screen, in type for the back row; a lecture goes on where you left off"),
        ),
        lecture_menu(export=partial(open_export, "lecture")),
        None,
        Menu(
            N_("&Theme"),
            [
                option("theme", "system", N_("As the system")),
                option("theme", "light", N_("Light")),
                option("theme", "dark", N_("Dark")),
            ],
        ),
        Menu(
            N_("Language (语言)"),
            [
                option("language", "system", N_("As the system")),
                option("language", "en", "English"),
                option("language", "zh", "简体中文"),
            ],
        ),
        Command("larger", N_("Larger text"), lambda s: _resize_text(s, 1), ["Ctrl++", "Ctrl+="]),
        Command("smaller", N_("Smaller text"), lambda s: _resize_text(s, -1), ["Ctrl+-"]),
        switch("animate", N_("Animation")),
    ],
)
