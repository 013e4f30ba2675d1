"""The window: holds a layout, and makes a new one when the language, theme or mode changes."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QLibraryInfo, QLocale, QSize, Qt, QTimer, QTranslator
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QApplication, QMainWindow

from adaviz.core.project import Project
from adaviz.drawing.theme import THEMES, Theme
from adaviz.features.evaluate.evaluator import Evaluator
from adaviz.features.importing.receiving import receive
from adaviz.features.lectures.presenting import first_keys, stop_presenting
from adaviz.features.lectures.slides import is_slide_page
from adaviz.language import set_language
from adaviz.locate import RESOURCES
from adaviz.window.documents import Documents
from adaviz.window.layout import WindowLayout
from adaviz.window.main_layout import MainLayout
from adaviz.window.present_layout import PresentationLayout
from adaviz.workspace.commands import Session
from adaviz.workspace.controls.keys import KeepOwnKeys
from adaviz.workspace.controls.style import apply_theme
from adaviz.workspace.playback import PlayTimer
from adaviz.workspace.preferences import (
    Preferences,
    load_preferences,
    remember_window_geometry,
    save_preferences,
    window_geometry,
)
from adaviz.workspace.room import largest_text
from adaviz.workspace.state import Notice
from adaviz.workspace.transitions import undo
from adaviz.workspace.validator import Validator
from adaviz.workspace.workspace import Workspace

_PRESENTING_EMS = 40  # of screen height
_TALLEST_MENU = 46  # ems; on a shorter screen the lines of menus stand closer


class _Look(NamedTuple):
    """What a layout is built for. When any of it changes, a new one is built."""

    theme: Theme
    language: str
    full_screen: bool


class Window(QMainWindow):
    content: WindowLayout

    def __init__(
        self, project: Project, preferences: Preferences | None = None, language: str | None = None
    ) -> None:
        """`language` is for this launch only, and is not remembered."""
        super().__init__()
        preferences, self._launch_language = preferences or load_preferences(), language
        preferences = replace(preferences, language=language or preferences.language)
        self.workspace = Workspace(project, preferences, is_slide_page)
        self.workspace.setParent(self)
        self.workspace.undo_wanted.connect(self._undo)
        set_language(self._look().language)  # the work is named before the first layout is built
        self.documents = Documents(self.workspace, self)
        self.evaluator = Evaluator(self.workspace, self)
        self.validator = Validator(self.workspace, self)
        services = self.documents, self.documents.opener, self.documents.unsaved_work, self.evaluator
        self.session = Session(self.workspace, self, (*services, PlayTimer(self.workspace, self)))
        self._translator = QTranslator(self)
        self._built: _Look | None = None
        self._keys = KeepOwnKeys(self)
        # A change is often asked for by a widget that the rebuild deletes, so it waits its turn.
        self._rebuild = QTimer(self, singleShot=True)
        self._rebuild.timeout.connect(self._build)
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(RESOURCES / "images" / "adaviz.svg")))
        self._build()
        self.resize(QSize(1440, 900).boundedTo(self.screen().availableSize()))
        self.restoreGeometry(window_geometry())
        self.workspace.changed.connect(self._check_look)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._check_look)

    def fit_text(self) -> None:
        """Text that was enlarged on another screen comes down to what this one can hold."""
        room = self.screen().availableSize()
        if self.workspace.state.preferences.text_scale > (largest := largest_text(room)):
            self.workspace.prefer(text_scale=largest)
            self._build()
            self.setMinimumSize(0, 0)  # Qt keeps the old least size until the next layout
            self.resize(room.boundedTo(self.size()))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source would delete its own
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        receive(self.session, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.pause()
        if not self.documents.close():
            stop_presenting(self.workspace)  # the question is not for the class
            event.ignore()
            return
        self.workspace.trainer.keep_going(False)
        self.evaluator.cancel()
        self.validator.cancel()
        preferences = self.workspace.user_preferences
        if preferences.language == self._launch_language:
            preferences = replace(preferences, language=load_preferences().language)
        save_preferences(preferences)
        if not self.isFullScreen():
            remember_window_geometry(self.saveGeometry())

    def _undo(self) -> None:
        undo(self.workspace)

    def _look(self) -> _Look:
        preferences, full_screen = self.workspace.state.preferences, self.workspace.mode.full_screen
        dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        theme = THEMES.get(preferences.theme, THEMES["dark" if dark else "light"])
        scale = preferences.text_scale
        if full_screen:
            scale = self.screen().size().height() / _PRESENTING_EMS / theme.em * scale**0.5
        language = preferences.language
        if language == "system":
            language = "zh" if QLocale.system().uiLanguages()[0].startswith("zh") else "en"
        return _Look(replace(theme, scale=scale, projected=full_screen), language, full_screen)

    def _check_look(self) -> None:
        if self._look() != self._built:
            self._rebuild.start()

    def _build(self) -> None:
        before = self._built
        self._built = theme, language, presenting = self._look()
        set_language(language)
        self.documents.show_title()
        QApplication.removeTranslator(self._translator)
        if language == "zh" and self._translator.load(
            "qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            QApplication.installTranslator(self._translator)
        if old := self.centralWidget():
            old.hide()
        notice = self.workspace.state.notice
        moved_on = before is not None and before != self._built._replace(theme=before.theme)
        if moved_on or not (notice and notice.problem):  # an error outlasts only a change of theme
            notice = (
                Notice(first_keys(self.workspace)) if presenting else self.documents.restorer.drawn_in_class()
            )
        self.workspace.update(theme=theme, notice=notice)
        self.setProperty("short", self.screen().availableSize().height() < _TALLEST_MENU * theme.em)
        apply_theme(self, theme)
        self.content = PresentationLayout(self.session) if presenting else MainLayout(self.session)
        self.setCentralWidget(self.content)
        self.setFocusProxy(self.content)
        self.content.setFocus()
        if presenting:
            self.setWindowState(self.windowState() | Qt.WindowState.WindowFullScreen)
        if self.isVisible():
            self.content.show()  # Qt would wait, and leave the window empty meanwhile
        if not presenting:  # only now, or Present's least size would stretch the window
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
