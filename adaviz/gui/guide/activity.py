"""What a lesson and practice have in common: a row of steps, each shown on a card and answered there."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from adaviz.explain.lessons.lesson import Staging
from adaviz.gui.workspace.own_stump import can_draft, start_draft
from adaviz.gui.workspace.player import STEP_SECONDS, Player
from adaviz.gui.workspace.workspace import Offer, Workspace
from adaviz.language import _


class Blank(NamedTuple):
    """Something to fill in: typed, or picked from the options."""

    label: str
    options: tuple[str, ...] = ()


class StepText(NamedTuple):
    """The words of the current step."""

    heading: str
    title: str
    text: str
    ask: str = ""
    blanks: tuple[Blank, ...] = ()
    choices: tuple[str, ...] = ()
    verdict: str = ""
    explanation: str = ""
    caution: str = ""


class Activity(ABC):
    staging: Staging
    opens_details = False  # for a text that may speak of the table at any step
    sequel: Offer | None = None  # what to do after the last step; its text is not yet translated

    def __init__(self, workspace: Workspace, player: Player, count: int) -> None:
        self.workspace, self.player, self.count = workspace, player, count
        self.index = 0
        self.ready = False  # while a step is being set up, the workspace is between two
        self.settled: dict[int, bool] = {}  # by step: whether the learner did it, or was shown
        self.typed: dict[int, str] = {}  # by blank; here so that it outlives the widgets
        self.fault: str | None = None

    @property
    @abstractmethod
    def open(self) -> bool:
        """Whether the step waits for the learner."""

    @property
    def guarded(self) -> bool:
        """Whether the window must hold back what comes next."""
        return self.open

    @abstractmethod
    def sheet(self) -> StepText: ...

    @abstractmethod
    def wanted_staging(self) -> Staging: ...

    @abstractmethod
    def mark(self) -> str | None:
        """What is wrong with the typed answers; None if nothing. ValueError if they cannot be read."""

    @abstractmethod
    def follow(self) -> None:
        """After any change to the workspace."""

    def go(self, index: int) -> None:
        self.index, self.typed, self.fault = index, {}, None
        self.restage()

    def restage(self) -> None:
        self.ready = False
        self.stage(self.wanted_staging(), afresh=True)
        self.workspace.set_aside()  # so that undo cannot bring back another step's data
        self.ready = True
        self.workspace.update()

    def again(self) -> None:
        self.settled.pop(self.index, None)
        self.go(self.index)

    def go_on(self) -> None:
        if self.open:
            self.check()
        elif self.index < self.count - 1:
            self.go(self.index + 1)
        else:
            self.player.pause()
            (self.sequel.accept if self.sequel else self.workspace.take_back)()

    def turn_page(self, forward: bool) -> None:
        """For a clicker, which has only two keys: question, answer, next question, and the same way back."""
        if forward and self.open and (self.fault or not any(self.typed.values())):
            self.settle(earned=False)
        elif forward:
            self.go_on()
        elif self.settled.get(self.index) is False:
            self.again()
        elif self.index:
            self.go(self.index - 1)

    def with_attempt(self, explanation: str, attempt: str) -> str:
        """So that an answer that was shown can be compared with what had been typed."""
        if self.settled.get(self.index) or not attempt.strip():
            return explanation
        return "\n\n".join(filter(None, (_("You typed: {attempt}", attempt=attempt), explanation)))

    def check(self) -> None:
        try:
            self.fault = self.mark()
        except ValueError as error:
            self.fault = str(error)
        if self.fault is None:
            self.settle(earned=True)
        else:
            self.workspace.update()

    def settle(self, earned: bool) -> None:
        self.settled[self.index], self.fault = earned, None
        self.stage(self.wanted_staging(), afresh=False)

    def stage(self, staging: Staging, afresh: bool) -> None:
        """Unless `afresh`, the learner's edits stay, and the picture eases to the new moment."""
        self.staging, project, workspace = staging, staging.project, self.workspace
        tool = "inspect" if staging.tool == "stump" else staging.tool
        workspace.prefer(page=staging.page)
        if afresh:
            self.player.pause()
            workspace.open(project)
            workspace.update(tool=tool, trial_alpha=0.0)
        else:
            workspace.select([row for row in project.selection if row < len(workspace.document.dataset)])
            workspace.update(tool=tool, layers=project.layers)
            self.player.go(project.cursor, STEP_SECONDS)  # last, because any change ends the easing
        if staging.tool == "stump" and can_draft(workspace):
            start_draft(workspace)
