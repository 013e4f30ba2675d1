"""Uses the window as a person does: with mouse and key events."""

import time

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from adaviz.core.settings import adapted
from adaviz.workspace.editing import change_settings

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN = Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, window):
        self.window, self.workspace = window, window.workspace

    content = property(lambda self: self.window.content)
    canvas = property(lambda self: self.content.canvas)
    display = property(lambda self: self.workspace.display)
    run = property(lambda self: self.display.run)
    dataset = property(lambda self: self.workspace.document.dataset)
    message = property(lambda self: self.content.messages.text.text())

    def settle(self):
        """Until training has finished and everything is painted."""
        QApplication.processEvents()
        while self.workspace.trainer.busy or self.window.validator.busy:
            time.sleep(0.001)  # unlike QTest.qWait, this lets the worker thread run
            QApplication.processEvents()
        QApplication.processEvents()

    def at(self, x, y=0.0):
        return self.canvas.plot.point(x, y).toPoint()

    def at_row(self, row):
        return self.at(*(values[row] for values in self.display.places))

    def click(self, position, button=LEFT, modifiers=PLAIN, widget=None):
        QTest.mouseClick(widget or self.canvas, button, modifiers, position)
        self.settle()

    def press(self, widget):
        self.click(widget.rect().center(), widget=widget)

    def drag(self, *positions, button=LEFT, widget=None):
        widget = widget or self.canvas
        QTest.mousePress(widget, button, PLAIN, positions[0])
        for position in positions[1:]:
            QTest.mouseMove(widget, position)
        QTest.mouseRelease(widget, button, PLAIN, positions[-1])
        self.settle()

    def hover(self, position, widget=None):
        QTest.mouseMove(widget or self.canvas, position)
        self.settle()

    def wheel(self, position, notches, widget=None):
        self.turn_wheel(position, notches, widget)
        self.settle()

    def turn_wheel(self, position, notches, widget=None):
        at, turn, still = QPointF(position), QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(at, at, QPoint(), turn, still, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(widget or self.canvas, event)

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
            self.settle()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def choose(self, choice, value):
        """Through the combo box's own list."""
        choice.showPopup()
        choice.view().setCurrentIndex(choice.model().index(choice.findData(value), 0))
        QTest.keyClick(choice.view(), Qt.Key.Key_Return)
        choice.hidePopup()
        self.refocus()

    def refocus(self):
        """With no window manager, nothing hands the focus back after a dialog or a list."""
        self.settle()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        self.settle()

    def command(self, key):
        self.window.session.actions[key].trigger()
        self.settle()

    def configure(self, **settings):
        """As the model panel would."""
        change_settings(self.workspace, adapted(self.workspace.document.settings, settings))

    def accept(self, text):
        """One of the message bar's offers."""
        self.press(next(b for b in self.content.messages.buttons if b.isVisible() and text in b.text()))

    def picture(self, widget=None):
        return (widget or self.canvas).grab().toImage()
