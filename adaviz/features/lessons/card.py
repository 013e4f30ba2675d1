"""The card on which a step is read and answered."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from adaviz.drawing.theme import Theme
from adaviz.features.lessons.activity import Activity, Blank, StepText
from adaviz.language import _
from adaviz.workspace.controls.paragraph import Paragraph
from adaviz.workspace.controls.style import icon
from adaviz.workspace.controls.views import WorkspaceView
from adaviz.workspace.controls.widgets import ProgressBar, button, button_text, column, label, plain_tip, row
from adaviz.workspace.workspace import Workspace

# Rules for this card alone; the names in braces come from the theme.
_STYLE = """
QScrollArea QLabel, QLineEdit, QComboBox {{ font-size: {body}px; }}
QScrollArea QLabel[role="title"] {{ font-size: {title}px; font-weight: 600; }}
QLabel[role="ask"] {{ font-weight: 600; }}
QLabel[role="verdict"] {{ font-weight: 600; color: {theme.held_out}; }}
QLabel[role="caution"] {{ background: {theme.window}; border-radius: 5px; padding: 5px; }}
QProgressBar {{ background: {theme.line}; border: none; border-radius: 2px; max-height: 4px; }}
QProgressBar::chunk {{ background: {theme.ink}; border-radius: 2px; }}
"""


class Answers(QWidget):
    """The blanks to fill in, or the buttons of the choices."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.controls: list[QWidget] = []
        self._theme, self._box, self._form = theme, column(parent=self), QWidget()
        self._captions: list[QLabel] = []
        self._typed: dict[int, str] | None = None
        self._shape: object = None

    def offer(self, activity: Activity, content: StepText, width: int) -> None:
        room = width - self._theme.px(4)
        shape = (content.blanks, len(content.choices))
        if self._typed is not activity.typed or self._shape != shape:
            self._typed, self._shape = activity.typed, shape
            self._rebuild(activity, content)
        for control, caption, text in zip(self.controls, self._captions, content.choices, strict=False):
            caption.setText(text)
            control.setAccessibleName(text)
            control.setFixedHeight(caption.heightForWidth(room) + self._theme.px(1))

    def next_empty(self, current: QWidget | None) -> QWidget | None:
        """The first blank still to be typed in, going round from the current control."""
        if current is None or current not in self.controls:
            return None
        start = self.controls.index(current)
        others = self.controls[start + 1 :] + self.controls[:start]
        return next(
            (each for each in others if isinstance(each, QLineEdit) and not each.text().strip()), None
        )

    def _rebuild(self, activity: Activity, content: StepText) -> None:
        self._form.hide()
        self._form.deleteLater()
        self._form, self.controls, self._captions = QWidget(), [], []
        grid = QGridLayout(self._form)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(5)
        for index, blank in enumerate(content.blanks):
            self.controls.append(_control(activity.typed, index, blank))
            grid.addWidget(label(blank.label), index, 0)
            grid.addWidget(self.controls[-1], index, 1)
            grid.setColumnStretch(1, 1)
        for index in range(len(content.choices)):
            # A button's own text cannot wrap.
            choice, caption = button(clicked=partial(_choose, activity, index), role="offer"), Paragraph()
            caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            column(caption, parent=choice).setContentsMargins(self._theme.px(0.7), 0, self._theme.px(0.7), 0)
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(choice, index, 0)
            self.controls.append(choice)
            self._captions.append(caption)
        self._box.addWidget(self._form)
        self._form.show()
        self.setVisible(bool(self.controls))


def _control(typed: dict[int, str], index: int, blank: Blank) -> QWidget:
    made: QComboBox | QLineEdit
    if blank.options:
        made = QComboBox()
        made.addItems(blank.options)
        made.setCurrentIndex(int(typed.get(index, 0)))
        made.currentIndexChanged.connect(lambda chosen: typed.update({index: str(chosen)}))
    else:
        made = QLineEdit(typed.get(index, ""))
        made.textChanged.connect(lambda text: typed.update({index: text}))
    made.setAccessibleName(blank.label)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


def _choose(activity: Activity, index: int) -> None:
    activity.typed[0] = str(index)
    activity.check()


class LessonCard(WorkspaceView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        theme = workspace.state.theme
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        size = 1.0 if workspace.mode.full_screen else 1.1  # prose to read, not labels to glance at
        self.setStyleSheet(_STYLE.format(theme=theme, body=theme.px(size), title=theme.px(1.2 * size)))
        self.heading, self.title, self.text, self.ask = map(Paragraph, ("hint", "title", "", "ask"))
        self.fault, self.verdict, self.explanation = map(Paragraph, ("problem", "verdict", ""))
        self.caution = label(role="caution", wrap=True)
        self.caution.setMinimumWidth(1)
        self.answers = Answers(theme)
        self.progress = ProgressBar(textVisible=False)
        self.progress.setAccessibleName(_("Progress"))
        self.again = button(clicked=lambda: self.activity.again(), role="flat")
        self.leave = button(clicked=workspace.return_to_own_work, role="flat")
        self.back = button(clicked=lambda: self.activity.go(self.activity.index - 1), role="step")
        for each, picture, name in (
            (self.again, "restore", _("Restart this step")),
            (self.leave, "close", _("Leave, and go back to your own work")),
            (self.back, "chevron-left", _("Previous step")),
        ):
            each.setIcon(icon(picture, theme.ink, theme))
            each.setAccessibleName(name)
            each.setToolTip(plain_tip(name))
        self.show_me = button(_("Show me"), lambda: self.activity.settle(solved=False), "step")
        self.forward = button(clicked=lambda: self.activity.go_on(), role="primary")
        self.forward.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

        body = QWidget()
        parts = self.title, self.text, self.ask, self.answers, self.fault, self.verdict, self.explanation
        column(*parts, None, spacing=theme.px(0.9), parent=body)
        self.scroller = QScrollArea(widgetResizable=True)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroller.setAccessibleName(_("This step"))
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroller.setWidget(body)
        self.scroller.verticalScrollBar().rangeChanged.connect(self._show_response)
        top = row(self.heading, self.again, self.leave, spacing=0)
        foot = row(self.back, self.show_me, self.forward)
        top.setStretchFactor(self.heading, 1)
        layout = column(top, self.progress, 3, self.scroller, self.caution, foot, parent=self)
        layout.setContentsMargins(theme.px(0.8), 5, theme.px(0.8), theme.px(0.7))

    @property
    def activity(self) -> Activity:
        assert isinstance(self.workspace.mode.guide, Activity)
        return self.workspace.mode.guide

    def refresh(self) -> None:
        if self.workspace.mode.guide is None:
            return
        activity = self.activity
        content = activity.step_text()
        for part, text in (
            (self.heading, content.heading),
            (self.title, content.title),
            (self.text, content.text),
            (self.ask, content.ask),
            (self.fault, self.workspace.state.fault if activity.open else ""),
            (self.verdict, content.verdict),
            (self.explanation, content.explanation),
            (self.caution, content.caution),
        ):
            part.setText(text or "")
            part.setVisible(bool(text))
        self.progress.show_progress(activity.index + 1, activity.count)
        self.progress.setToolTip(
            _("Step {number} of {count}", number=activity.index + 1, count=activity.count)
        )
        self.back.setEnabled(activity.index > 0)
        self.show_me.setVisible(activity.open)
        self.forward.setEnabled(not activity.open or bool(content.blanks))
        self.forward.setText(button_text(_("Check") if content.blanks else self._next_text()))
        self.answers.offer(activity, content, self.width())
        if self.is_new(activity, activity.index, activity.open, self.answers.controls):
            self.scroller.verticalScrollBar().setValue(0)
            self._take_focus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The height of the choices depends on the width."""
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter, from anywhere on the card."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused = self.focusWidget()
            if blank := self.answers.next_empty(focused):
                blank.setFocus()
            elif isinstance(focused, QAbstractButton):
                focused.click()
            else:
                self.forward.click()
        else:
            super().keyPressEvent(event)

    def _take_focus(self) -> None:
        """A task is done with the window's own keys; otherwise the card is where the next key belongs."""
        if first := next(iter(self.answers.controls), None):
            if isinstance(first, QAbstractButton):  # a focused choice would look like a suggestion
                self.scroller.setFocus()
            else:
                first.setFocus()
            for before, after in pairwise([self.scroller, *self.answers.controls, self.back]):
                self.setTabOrder(before, after)
        elif self.activity.open:
            if focused := QApplication.focusWidget():
                focused.clearFocus()  # a disabled button passes it on as Tab does, which frames the canvas
            self.window().setFocus()
        elif not QApplication.mouseButtons() and not self.workspace.state.playing:
            self.forward.setFocus()

    def _show_response(self, _top: int, bottom: int) -> None:
        if self.fault.text() or self.verdict.text():
            self.scroller.verticalScrollBar().setValue(bottom)

    def _next_text(self) -> str:
        activity = self.activity
        if activity.index < activity.count - 1:
            return _("Continue")
        return _(activity.afterwards.text) if activity.afterwards else _("Finish")
