"""The part of the card that is filled in: blanks, or choices."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QLineEdit, QSizePolicy, QWidget

from adaviz.gui.controls.widgets import button, column, label
from adaviz.gui.guide.activity import Activity, Blank, StepText
from adaviz.gui.guide.prose import paragraph, write
from adaviz.pictures.theme import Theme

_MOST_IN_ONE_COLUMN = 4


class Answers(QWidget):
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
            write(caption, text, room)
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
        across = 1 + (len(content.blanks) > _MOST_IN_ONE_COLUMN)
        for index, blank in enumerate(content.blanks):
            line, place = divmod(index, across)
            self.controls.append(_control(activity.typed, index, blank))
            grid.addWidget(label(blank.label), line, 2 * place)
            grid.addWidget(self.controls[-1], line, 2 * place + 1)
            grid.setColumnStretch(2 * place + 1, 1)
        for index in range(len(content.choices)):
            # A button's own text cannot wrap.
            choice, caption = button(clicked=partial(_choose, activity, index), role="offer"), paragraph()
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
