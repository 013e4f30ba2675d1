"""Labelled rows of controls, for the sidebar."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSlider, QWidget

from adaviz.drawing.primitives import RIGHT
from adaviz.drawing.theme import Theme
from adaviz.workspace.controls.widgets import label, plain_tip, row


class Form(QFormLayout):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.fields: dict[str, QWidget] = {}
        self.setContentsMargins(2, 0, 2, 0)
        self.setVerticalSpacing(theme.px(0.3))
        self.setHorizontalSpacing(theme.px(0.5))
        self.setFieldGrowthPolicy(self.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, key: str, title: str, meaning: str, field: QWidget) -> None:
        self.fields[key] = field
        field.setToolTip(plain_tip(meaning))
        if isinstance(field, QCheckBox):
            field.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if title:
            (field.focusProxy() or field).setAccessibleName(title)
            caption = label(title, "hint")
            caption.setToolTip(field.toolTip())
            self.addRow(caption, field)
        else:
            self.addRow(field)

    def show_rows(self, visible: Mapping[str, bool]) -> None:
        for key, shown in visible.items():
            self.setRowVisible(self.fields[key], shown)


class ListSlider(QWidget):
    """A slider over a list of values, with the value beside it. `chosen` gets one token for a whole drag."""

    def __init__(
        self,
        theme: Theme,
        values: Sequence[float],
        text: Callable[[Any], str],
        chosen: Callable[[Any, object], None],
    ) -> None:
        super().__init__()
        self._values, self._text, self._chosen = values, text, chosen
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, len(values) - 1)
        self.slider.setPageStep(max(len(values) // 10, 1))
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(self._moved)
        self.setFocusProxy(self.slider)
        self.reading = label()
        self.reading.setAlignment(RIGHT)
        self.reading.setFixedWidth(theme.px(3.6))
        row(self.slider, self.reading, spacing=0, parent=self)

    def show_value(self, value: float) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(min(range(len(self._values)), key=lambda n: abs(self._values[n] - value)))
        self.reading.setText(self._text(value))

    def _moved(self, index: int) -> None:
        self._chosen(self._values[index], self.slider.gesture)


class _Slider(QSlider):
    gesture: object = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.gesture = object()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.gesture = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the sidebar must not change the data
