"""Runs one activity at a time, and keeps answers off the screen until they are given."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer

from adaviz.gui.guide.activity import Activity
from adaviz.gui.workspace.player import Player
from adaviz.gui.workspace.workspace import Workspace
from adaviz.language import _

_BORROWED = ("page", "doubled_alpha", "explanation", "tiles", "details")  # preferences that an activity sets


class Guide(QObject):
    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__(workspace)
        self.activity: Activity | None = None
        self._workspace, self._player = workspace, player
        self._preferences: dict[str, Any] = {}
        self._tool = ""
        workspace.changed.connect(self._follow)

    def start(self, activity: Activity) -> None:
        workspace = self._workspace
        if self.activity is None:
            self._preferences = {name: getattr(workspace.state.preferences, name) for name in _BORROWED}
            self._tool = "point" if workspace.state.tool == "stump" else workspace.state.tool
        self.activity = None
        workspace.set_aside()
        details = self._preferences["details"] or activity.opens_details
        workspace.prefer(doubled_alpha=False, explanation=True, tiles=True, details=details)
        self.activity = activity
        activity.go(activity.index)

    def leave(self) -> None:
        self._player.pause()
        self._workspace.take_back()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A closing window saves the preferences, so those that were borrowed go back first."""
        if event.type() == QEvent.Type.Close and self.activity:
            self.leave()
        return False

    def _follow(self) -> None:
        activity, workspace = self.activity, self._workspace
        if activity and workspace.aside is None:
            self.activity = None
            workspace.prefer(**self._preferences)
            workspace.update(tool=self._tool)
        elif activity and activity.ready:
            if workspace.state.preferences.doubled_alpha:
                workspace.prefer(doubled_alpha=False)
                workspace.say(_("Lessons and practice keep the ½ in α. You can double it once you leave."))
            activity.follow()
            if activity.guarded:
                self._guard(activity)

    def _guard(self, activity: Activity) -> None:
        workspace, staging = self._workspace, activity.staging
        state, limit = workspace.state, staging.project.cursor
        if workspace.scene.cursor > limit or (state.draft is not None and staging.tool != "stump"):
            self._player.go(limit)
        elif state.preferences.page not in (staging.page, "points"):
            workspace.prefer(page=staging.page)
        else:
            if state.alone and state.alone > workspace.scene.frame.combined:
                workspace.update(alone=None)  # a tile under the pointer would tell its α
            return
        # Queued, so that it replaces whatever the refused command goes on to say.
        text = _("That would give the answer away. Answer on the card, or press Show me.")
        if not activity.open:
            text = _("That would give the next answer away. Press Continue on the card.")
        QTimer.singleShot(0, self, lambda: workspace.say(text))
